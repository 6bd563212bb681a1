//! A run of the campaign that is kept in `campaign.toml` as it goes.

use deflection_platform::unique_name;
use deflection_store::SavedRun;

use crate::{Facts, GameKind, RunStart, prelude::*};

/// Whether a game is a run through the sectors, and not a scenario that only borrows its ships.
pub fn is_run(setup: &Setup) -> bool {
    let scenario = &setup.scenario;
    Facts::of(scenario.mode).has_sectors && scenario.waves && scenario.goal.is_none()
}

/// A run that counts towards the Dyson sphere, and is saved as it goes. A scenario, practice and a
/// run under changed rules have none.
pub struct KeptRun {
    /// As it last stood.
    pub(super) latest: SavedRun,
    /// Whether `campaign.toml` has it, once that has been tried.
    pub(crate) is_saved: Option<bool>,
    /// Once it has ended, the salvage in the sphere before and after.
    pub homecoming: Option<[u32; 2]>,
}

impl KeptRun {
    /// The kept run of a game that is about to start, if it has one.
    pub(super) fn of(kind: &GameKind, setup: &Setup, unranked: Option<Unranked>) -> Option<Self> {
        let GameKind::Campaign(start) = kind else {
            return None;
        };
        let latest = SavedRun {
            id: match start {
                RunStart::Saved(saved) => saved.id.clone(),
                _ => unique_name(),
            },
            seed: setup.scenario.seed,
            difficulty: setup.sheet.difficulty(),
            is_daily: start.is_daily(),
            unranked,
            run: setup.scenario.run.clone()?,
        };
        (unranked != Some(Unranked::ChangedRules)).then_some(Self {
            latest,
            is_saved: None,
            homecoming: None,
        })
    }

    /// Whether it could be continued if it were left now.
    pub fn can_be_continued(&self) -> bool {
        self.is_saved == Some(true) && self.homecoming.is_none()
    }

    pub(crate) fn save(&mut self, store: &mut Store) -> Option<SavedCampaign> {
        let was_saved = self.is_saved.replace(false);
        let saved = store.update(|campaign: &mut SavedCampaign| campaign.keep(&self.latest))?;
        let is_saved = saved.current.as_ref() == Some(&self.latest);
        if !is_saved && was_saved != Some(false) {
            store.warnings.push(if saved.has_ended(&self.latest.id) {
                "This run has ended in another copy of the game, so it is not saved".into()
            } else {
                "Another run is saved, so this one cannot be continued later".into()
            });
        }
        self.is_saved = Some(is_saved);
        Some(saved)
    }

    pub(crate) fn end(
        &mut self,
        store: &mut Store,
        known: &SavedCampaign,
    ) -> Option<SavedCampaign> {
        let mut before = known.brought_home;
        let saved = store.update(|campaign: &mut SavedCampaign| {
            before = campaign.brought_home;
            campaign.end(&self.latest.id, self.latest.salvage());
        });
        let after = saved.as_ref().map_or(before, |saved| saved.brought_home);
        self.homecoming = Some([before, after]);
        saved
    }
}
