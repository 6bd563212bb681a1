//! `campaign.toml`.

use std::collections::{BTreeMap, BTreeSet};

use deflection_platform::Folder;
use deflection_rules::Source;
use serde::{Deserialize, Serialize};

use super::{Ending, SavedCampaign, SavedRun};
use crate::{
    Saved, Store,
    saved::{Opened, Unusable, parse_versioned},
};

/// The newest format that this release knows. Format 1 has `ended` in place of `endings`, and no mods.
const VERSION: u64 = 2;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    version: u64,
    brought_home: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<u32>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    feats: BTreeSet<String>,
    #[serde(skip_serializing)]
    ended: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    current: Option<SavedRun>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    online: Vec<SavedRun>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    endings: BTreeMap<String, Ending>,
    /// The last line. A file that is cut short before it may still be TOML.
    end: Option<End>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct End {}

impl Saved for SavedCampaign {
    const NAME: &'static str = "campaign.toml";

    fn folder(store: &Store) -> &Folder {
        &store.data
    }

    fn owns_key(key: &str) -> bool {
        matches!(key, "brought_home" | "current")
    }

    fn read(source: Source) -> Result<Opened<Self>, Unusable> {
        let (file, mut mistakes) = parse_versioned::<File>(source, VERSION)?;
        if file.end.is_none() {
            mistakes.push("its last line is not [end]".to_owned());
        }
        let ended = file.ended.into_iter().map(|id| (id, Ending::UNKNOWN));
        let mut value = Self {
            brought_home: file.brought_home,
            endings: ended.chain(file.endings).collect(),
            feats: file.feats,
            level: file.level.unwrap_or(0),
            current: file.current,
            online: file.online,
        };
        if let Some(saved) = value.current.as_mut().filter(|_| file.version == 1) {
            saved.owe_mods();
        }
        value.brought_home = value.brought_home.max(value.attributed());
        value.reopen_saved();
        Ok(Opened::with_mistakes(value, mistakes))
    }

    fn write(&self, _: &[u8]) -> Result<String, String> {
        let file = File {
            version: VERSION,
            brought_home: self.brought_home,
            level: Some(self.level).filter(|level| *level > 0),
            feats: self.feats.clone(),
            ended: Vec::new(),
            current: self.current.clone(),
            online: self.online.clone(),
            endings: self.endings.clone(),
            end: Some(End {}),
        };
        toml::to_string(&file).map_err(|error| error.to_string())
    }

    fn redo(&mut self, old: &Self, new: &Self) {
        if self.current == old.current {
            self.current.clone_from(&new.current);
        }
        if self.online == old.online {
            self.online.clone_from(&new.online);
        }
        self.merge(new);
    }
}
