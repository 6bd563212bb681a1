//! The help pages, and the notes that name enemies, from `assets/help.toml`. The file describes
//! each key.

use std::{collections::BTreeMap, sync::LazyLock};

use deflection_canvas::Pen;
use deflection_gunnery::Aimer;
use serde::Deserialize;

/// All that `assets/help.toml` holds.
pub static HELP: LazyLock<Help> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../assets/help.toml")).expect("the embedded help is valid")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Help {
    pub notes: Notes,
    pub pages: Vec<Page>,
    aimers: BTreeMap<String, AimerNotes>,
    plain_names: BTreeMap<String, String>,
}

impl Help {
    /// What an aimer or a law of this name is called in play.
    pub fn plain_name<'a>(&'a self, name: &'a str) -> &'a str {
        self.plain_names.get(name).map_or(name, String::as_str)
    }

    /// What there is to say of an aimer; nothing, if the file lacks it.
    pub fn aimer(&self, aimer: Aimer) -> &AimerNotes {
        static NOTHING: AimerNotes = AimerNotes {
            advice: String::new(),
            assumed: String::new(),
            failed: String::new(),
        };
        self.aimers.get(aimer.name()).unwrap_or(&NOTHING)
    }
}

/// What an aimer assumes and how to beat it, and why one of its shots missed.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AimerNotes {
    pub advice: String,
    pub assumed: String,
    pub failed: String,
}

/// Each is the line of help for one row of a menu, or for one command.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Notes {
    pub classic: String,
    pub hunter: String,
    pub orbit: String,
    pub warnings_volume: String,
    pub cheats: String,
    pub fairness_study: String,
    /// The names of the Dyson sphere's stages.
    pub sphere_stages: Vec<String>,
}

/// A page of "How to play".
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Page {
    pub title: String,
    #[serde(default)]
    pub lists_laws: bool,
    #[serde(default)]
    pub lists_aimers: bool,
    /// The appearances whose names and advice it begins with.
    #[serde(default)]
    pub enemies: Vec<deflection_rules::Kind>,
    #[serde(default)]
    pub topics: Vec<Topic>,
}

/// A name, and what there is to know.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Topic {
    pub name: String,
    pub text: String,
    pub icon: Option<TopicIcon>,
}

/// Shapes drawn over each other, beside a topic.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TopicIcon {
    pub shapes: Vec<String>,
    pub radius: f32,
    pub pen: Pen,
}
