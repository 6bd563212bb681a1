//! A run of the campaign that is kept in `campaign.toml` as it goes.

use deflection_game::run::Run;
use deflection_platform::unique_name;
use deflection_store::{Ending, Refusal, SavedRun};

use crate::{Facts, GameKind, RunStart, prelude::*, saving::Standing};

/// Whether a game is a run through the sectors, and not a scenario that only borrows its ships.
pub fn is_run(setup: &Setup) -> bool {
    let scenario = &setup.scenario;
    Facts::of(scenario.mode).has_sectors && scenario.waves && scenario.goal.is_none()
}

/// A run that counts towards the Dyson sphere, and is saved as it goes. A scenario, practice and a
/// run under changed rules have none.
pub struct KeptRun {
    /// The run as it last stood in play.
    pub(super) latest: SavedRun,
    /// The run as this copy of the game last loaded or saved it.
    known: SavedRun,
    /// Whether `campaign.toml` has it, once that has been tried.
    is_saved: Option<bool>,
    /// Why it was not saved, if that is because of what the file holds.
    refusal: Option<Refusal>,
    /// The further save that the player was last offered, and whether they have answered.
    further: Option<(SavedRun, bool)>,
    /// Once it has ended, the salvage in the sphere before and after.
    pub homecoming: Option<[u32; 2]>,
    /// The level that winning it has opened, if that was closed.
    pub opened_level: Option<u32>,
}

impl KeptRun {
    /// The kept run of a game that is about to start, if it has one.
    pub(super) fn of(kind: &GameKind, setup: &Setup, unranked: Option<Unranked>) -> Option<Self> {
        let (saved, id, players) = match kind {
            GameKind::Campaign(RunStart::Saved(saved)) => {
                (Some(&**saved), saved.id.clone(), Vec::new())
            }
            GameKind::Campaign(_) => (None, unique_name(), Vec::new()),
            GameKind::Online(game) => (None, game.id.clone(), game.players.clone()),
            _ => return None,
        };
        let latest = SavedRun {
            id,
            players,
            seed: setup.scenario.seed,
            difficulty: setup.sheet.difficulty(),
            is_daily: kind.day().is_some(),
            unranked,
            run: setup.scenario.run.clone()?,
        };
        (unranked != Some(Unranked::ChangedRules)).then(|| Self {
            known: saved.unwrap_or(&latest).clone(),
            latest,
            is_saved: None,
            refusal: None,
            further: None,
            homecoming: None,
            opened_level: None,
        })
    }

    /// The run as it last stood in this copy of the game.
    pub fn latest(&self) -> &SavedRun {
        &self.latest
    }

    /// Whether it could be continued from here if it were left now.
    pub fn can_be_continued(&self) -> bool {
        self.is_saved == Some(true) && self.homecoming.is_none()
    }

    /// Whether another copy of the game has saved it further on.
    pub fn is_overtaken(&self) -> bool {
        self.refusal == Some(Refusal::Overtaken)
    }

    /// The other copy's further save of this run, until the player has declined it.
    pub fn further_save(&self) -> Option<&SavedRun> {
        let (saved, is_answered) = self.further.as_ref()?;
        (self.is_overtaken() && !is_answered && self.homecoming.is_none()).then_some(saved)
    }

    /// Notes that the player would rather play on here.
    pub fn decline_further_save(&mut self) {
        self.further
            .iter_mut()
            .for_each(|(_, is_answered)| *is_answered = true);
    }

    /// Saves the run if it has changed, and ends it as soon as it is won or lost. With `must_check`, it looks
    /// at the file in any case. Says whether it did.
    pub(crate) fn follow(
        &mut self,
        run: &Run,
        unranked: Option<Unranked>,
        standing: Standing,
        must_check: bool,
        store: &mut Store,
    ) -> bool {
        let has_changed = *run != self.latest.run || unranked != self.latest.unranked;
        if has_changed {
            (self.latest.run, self.latest.unranked) = (run.clone(), unranked);
        }
        match standing.ending(unranked) {
            Some(ending) if has_changed || self.homecoming.is_none() => self.end(ending, store),
            None if has_changed || must_check || self.is_saved.is_none() => self.save(store),
            _ => return false,
        }
        true
    }

    fn save(&mut self, store: &mut Store) {
        let (before, mut saved) = (self.refusal, store.load::<SavedCampaign>());
        let has_it = |saved: &SavedCampaign, run: &SavedRun| saved.saved(&run.id) == Some(run);
        self.refusal = saved.refusal(&self.latest, &self.known);
        let mut is_written = self.is_saved != Some(false);
        if self.refusal.is_none() && !(is_written && has_it(&saved, &self.latest)) {
            let keep = |campaign: &mut SavedCampaign| {
                self.refusal = campaign.keep(&self.latest, &self.known);
                saved = campaign.clone();
            };
            is_written = store.update(keep).is_some();
        }
        let has_it = has_it(&saved, &self.latest);
        self.is_saved = Some(is_written && has_it);
        if has_it {
            self.known = self.latest.clone();
        }
        let offered = self.further.as_ref().map(|(offered, _)| offered);
        match self.refusal {
            Some(refusal) if self.latest.is_online() => {
                let notice = match refusal {
                    Refusal::Ended => {
                        "This run has ended here before. It is saved again once it gets further than that"
                    }
                    _ => {
                        "You have a later save of this run, which is kept until this game gets further"
                    }
                };
                (store.warnings).extend((before != self.refusal).then(|| notice.into()));
            }
            Some(Refusal::Overtaken) if saved.current.as_ref() != offered => {
                self.further = saved.current.map(|further| (further, false));
            }
            refusal if refusal == before => {}
            Some(Refusal::Ended) => (store.warnings)
                .push("This run has ended in another copy of the game, so it is not saved".into()),
            Some(Refusal::AnotherRun) => (store.warnings)
                .push("Another run is saved, so this one cannot be continued later".into()),
            _ => {}
        }
    }

    fn end(&mut self, ending: Ending, store: &mut Store) {
        let brought = self.homecoming.map(|[before, after]| after - before);
        let (mut homecoming, mut goes_on) = ([0; 2], false);
        store.update(|campaign: &mut SavedCampaign| {
            let before = campaign.brought_home.saturating_sub(brought.unwrap_or(0));
            campaign.end(&self.latest.id, ending);
            homecoming = [before, campaign.brought_home];
            goes_on = campaign.saved(&self.latest.id).is_some();
        });
        self.homecoming = Some(homecoming);
        if goes_on && brought.is_none() {
            let notice = if self.latest.is_online() {
                "You have a later save of this run, so you can host it again"
            } else {
                "Another copy of the game has taken this run further, so you can continue it"
            };
            store.warnings.push(notice.into());
        }
    }
}
