//! The campaign's run: how it starts, the choices that it waits for, and keeping it in
//! `campaign.toml` as it goes.

use bevy::prelude::*;
use deflection_game::{
    Command, Difficulty, LoadError, Mode, Setup,
    rules::{RuleSheet, Rules},
    run::{Offer, Pick, Run, RunShip},
    scenario::Pilot,
};
use deflection_platform::{File, unique_name};
use deflection_store::{SavedCampaign, SavedRun, Store};

use crate::{CurrentGame, GameKind, Overrides, Unranked, kind::daily_seed};

/// Where a run begins.
#[derive(Debug, Clone)]
pub enum RunStart {
    /// At the first sector, with the key of each player's ship. An empty key means the first ship.
    New {
        ships: Vec<String>,
        difficulty: Difficulty,
    },
    /// The same at normal, in the first ship, with the UTC date as its seed.
    Daily,
    /// The daily run of another date, by its seed. It goes on the usual table.
    #[allow(dead_code, reason = "only a page has links")]
    OtherDaily(u64),
    /// Where it was last saved.
    Saved(Box<SavedRun>),
}

impl RunStart {
    /// What `--mode campaign` plays: the saved run, unless another seed or difficulty is asked for.
    pub(super) fn of_command_line(saved: Option<SavedRun>, overrides: &Overrides) -> Self {
        let is_meant = |run: &SavedRun| {
            overrides.seed.is_none_or(|it| it == run.seed)
                && overrides.difficulty.is_none_or(|it| it == run.difficulty)
        };
        match saved.filter(is_meant) {
            Some(run) => Self::Saved(run.into()),
            None => Self::New {
                ships: vec![String::new()],
                difficulty: overrides.difficulty.unwrap_or_default(),
            },
        }
    }

    /// A new run of the same sort.
    pub(super) fn again(&self) -> Self {
        match self {
            Self::Saved(saved) if saved.is_daily => Self::Daily,
            Self::Saved(saved) => Self::New {
                ships: saved.run.ships.iter().map(|it| it.model.clone()).collect(),
                difficulty: saved.difficulty,
            },
            new => new.clone(),
        }
    }

    /// Whether it is, or was when it began, the day's run.
    pub fn is_daily(&self) -> bool {
        matches!(self.again(), Self::Daily)
    }

    /// The setup, and why its score would be unranked.
    pub(super) fn set_up(
        &self,
        overrides: &Overrides,
    ) -> Result<(Setup, Option<Unranked>), LoadError> {
        let ship = |model: &String| RunShip {
            model: model.clone(),
            ..default()
        };
        let new = |models: &[String]| Run {
            ships: models.iter().map(ship).collect(),
            ..default()
        };
        let (run, seed, difficulty, unranked) = match self {
            Self::New { ships, difficulty } => (new(ships), overrides.seed(), *difficulty, None),
            Self::Daily => (
                new(&[String::new()]),
                daily_seed(),
                Difficulty::Normal,
                None,
            ),
            Self::OtherDaily(seed) => (new(&[String::new()]), *seed, Difficulty::Normal, None),
            Self::Saved(it) => (it.run.clone(), it.seed, it.difficulty, it.unranked),
        };
        let rules = overrides.rules.as_ref().map(File::source);
        let setup = Setup::campaign(&run, seed, difficulty, rules)?;
        let is_changed =
            rules.is_some() && setup.rules() != RuleSheet::at(Mode::Campaign, difficulty).rules();
        Ok((
            setup,
            is_changed.then_some(Unranked::ChangedRules).or(unranked),
        ))
    }
}

/// Whether a game is a run through the sectors, and not a scenario that only borrows its ships.
pub fn is_run(setup: &Setup) -> bool {
    let scenario = &setup.scenario;
    scenario.mode == Mode::Campaign && scenario.waves && scenario.goal.is_none()
}

/// A run that counts towards the Dyson sphere, and is saved as it goes. A scenario, practice and a
/// run under changed rules have none.
pub struct KeptRun {
    /// As it last stood.
    pub(super) latest: SavedRun,
    /// Whether `campaign.toml` has it, once that has been tried.
    is_saved: Option<bool>,
    /// Once it has ended, the salvage in the sphere before and after.
    pub homecoming: Option<[u32; 2]>,
}

impl KeptRun {
    /// That of a game which is about to start, if it has one.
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

    fn save(&mut self, store: &mut Store) -> Option<SavedCampaign> {
        let was_saved = self.is_saved.replace(false);
        let saved = store.update(|it: &mut SavedCampaign| it.keep(&self.latest))?;
        let is_saved = saved.current.as_ref() == Some(&self.latest);
        if !is_saved && was_saved != Some(false) {
            store.warnings.push(match saved.has_ended(&self.latest.id) {
                true => "This run has ended in another copy of the game, so it is not saved".into(),
                false => "Another run is saved, so this one cannot be continued later".into(),
            });
        }
        self.is_saved = Some(is_saved);
        Some(saved)
    }

    fn end(&mut self, store: &mut Store, known: &SavedCampaign) -> Option<SavedCampaign> {
        let mut before = known.brought_home;
        let saved = store.update(|it: &mut SavedCampaign| {
            before = it.brought_home;
            it.end(&self.latest.id, self.latest.salvage());
        });
        self.homecoming = Some([before, saved.as_ref().map_or(before, |it| it.brought_home)]);
        saved
    }
}

/// Saves the run whenever it has changed, and ends it as soon as it is won or lost.
pub(super) fn keep_run(
    mut game: NonSendMut<CurrentGame>,
    mut store: ResMut<Store>,
    mut campaign: ResMut<SavedCampaign>,
) {
    let game = &mut *game;
    let kept = game.run.as_mut().filter(|it| it.homecoming.is_none());
    let (Some(kept), Some(player)) = (kept, game.games.first()) else {
        return;
    };
    let run = player.frame().run.as_deref().unwrap_or(&kept.latest.run);
    let has_changed = *run != kept.latest.run || game.unranked != kept.latest.unranked;
    if has_changed {
        (kept.latest.run, kept.latest.unranked) = (run.clone(), game.unranked);
    }
    let saved = match player.ticks_since_decided() {
        Some(_) => kept.end(&mut store, &campaign),
        None if has_changed || kept.is_saved.is_none() => kept.save(&mut store),
        None => None,
    };
    if let Some(saved) = saved {
        *campaign = saved;
    }
}

/// An offer, and what it takes to explain it.
#[derive(Clone, Copy)]
pub struct Waiting<'a> {
    pub offer: &'a Offer,
    pub run: &'a Run,
    /// That of the player whose offer it is.
    pub ship: &'a RunShip,
    pub rules: &'a Rules,
}

impl CurrentGame {
    /// The offer that waits for someone at the controls. The autopilot answers its own. Of several
    /// it is the first player's, so that each finishes a refit before the next begins.
    pub fn offer(&self) -> Option<&Offer> {
        let game = self
            .active()
            .filter(|it| it.ticks_since_decided().is_none())?;
        let players = &game.setup.scenario.players;
        let is_here = |it: &&Offer| match self.kind {
            GameKind::Online { player, .. } => it.player == player,
            _ => (players.get(it.player)).is_some_and(|it| it.pilot != Pilot::Auto),
        };
        let offers = game.frame().offers.iter();
        offers.filter(is_here).min_by_key(|it| it.player)
    }

    /// That offer, with its run.
    pub fn waiting(&self) -> Option<Waiting<'_>> {
        let (game, offer) = (self.active()?, self.offer()?);
        let run = game.frame().run.as_deref()?;
        Some(Waiting {
            offer,
            run,
            ship: run.ships.get(offer.player)?,
            rules: game.setup.rules(),
        })
    }

    /// Takes an option of that offer, if it has it, in a tick of its own.
    pub fn choose(&mut self, pick: &Pick) {
        let command = self.offer().and_then(|offer| {
            let option = offer.options.iter().position(|it| it == pick)?;
            Some(Command::Choose {
                player: offer.player.try_into().ok()?,
                option: option.try_into().ok()?,
            })
        });
        if let Some(command) = command.filter(|_| !self.is_choosing) {
            self.is_choosing = self.is_online();
            self.commands.push(command);
            self.time.steps += 1;
        }
    }
}
