//! Three copies of the game, two of them on one machine, play, end, stop and swap exports in a random order.
//! Some of their runs are online: either machine hosts one from its save, and a guest may go before the end.
//!
//! Only the flying is left out. A ledger that shares no code with the store says what each sphere should hold.

use std::{collections::BTreeMap, fs};

use bevy::tasks::block_on;
use deflection_game::{
    replay::Replay,
    run::{Run, SECTORS, Stage},
};
use deflection_net::Started;
use deflection_platform::{File, timestamp, unique_name};
use deflection_store::{Board, SavedRun};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Dice};
use serde_json::json;
use tempfile::TempDir;

use crate::{
    GameKind, KeptRun, Overrides, RunStart,
    prelude::*,
    saving::{GameInfo, RunStanding, Saver, Standing},
};

/// The machine that each copy is on.
const MACHINE_OF: [usize; 3] = [0, 0, 1];

struct Machine {
    folder: TempDir,
    store: Store,
    /// The most salvage that each run has stopped with, here or in what was imported.
    ledger: BTreeMap<String, u32>,
}

/// A run that a copy is playing.
struct Sitting {
    kept: KeptRun,
    run: Run,
    unranked: Option<Unranked>,
    /// How it stands, and how its journal has it, which is a step behind.
    standing: Standing,
    journalled: (Standing, Option<Unranked>),
    has_been_told: bool,
}

impl Machine {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(Some(folder.path().into()));
        Self {
            folder,
            store,
            ledger: default(),
        }
    }

    /// What a copy that has just started would find.
    fn files(&self) -> (SavedCampaign, Scores) {
        let mut store = Store::new(Some(self.folder.path().into()));
        (store.load(), store.load())
    }

    fn saved_run(&self) -> Option<SavedRun> {
        self.files().0.current
    }

    fn credit(&mut self, id: &str, salvage: u32, unranked: Option<Unranked>) {
        let most = self.ledger.entry(id.to_owned()).or_default();
        *most = (*most).max(if unranked.is_some() { 0 } else { salvage });
    }

    fn start(&mut self) -> Sitting {
        let new = RunStart::New {
            level: 0,
            closed: None,
            ships: vec![String::new()],
            difficulty: Difficulty::Normal,
        };
        let kind = GameKind::Campaign(
            self.saved_run()
                .map_or(new, |run| RunStart::Saved(run.into())),
        );
        self.sit_down(kind)
    }

    /// Takes this player's part in an online run.
    fn join(&mut self, id: &str, run: &Run, player: usize) -> Sitting {
        let mut setup = Setup::standard(Mode::Campaign, 0);
        setup.scenario.run = Some(run.clone());
        let (id, players) = (id.to_owned(), vec![player]);
        self.sit_down(GameKind::Online(Box::new(Started { setup, id, players })))
    }

    fn sit_down(&mut self, kind: GameKind) -> Sitting {
        let (setup, unranked) = kind.set_up(&Overrides::default(), &default()).unwrap();
        let mut sitting = Sitting {
            kept: KeptRun::of(&kind, &setup, unranked).unwrap(),
            run: setup.scenario.run.unwrap(),
            unranked,
            standing: default(),
            journalled: default(),
            has_been_told: false,
        };
        self.follow(&mut sitting, None);
        sitting.journalled = (sitting.standing, unranked);
        sitting
    }

    /// Does what the window does after a tick. `end` says whether the run is won, if it is over.
    fn follow(&mut self, sitting: &mut Sitting, end: Option<bool>) {
        let (run, id) = (&sitting.run, sitting.kept.latest.id.clone());
        sitting.standing = Standing {
            score: run.ships[0].score,
            wave: run.sector,
            has_won: end == Some(true),
            win: None,
            run: Some(RunStanding {
                is_over: end.is_some(),
                collected: run.collected,
            }),
        };
        let before = self.files().0.brought_home;
        (sitting.kept).follow(
            run,
            sitting.unranked,
            sitting.standing,
            true,
            &mut self.store,
        );

        let (campaign, notices) = (self.files().0, self.notices());
        let saved = campaign.saved(&id).or(campaign.current.as_ref());
        let is_same_run = saved.is_some_and(|saved| saved.id == id);
        assert!(!notices.contains("Another run") || saved.is_some() && !is_same_run);
        assert!(!notices.contains("has ended in another") || !is_same_run);
        assert!(!notices.contains("so you can continue it") || is_same_run);
        assert!(!notices.contains("has ended here before") || !is_same_run);
        assert!(!notices.contains("a later save") || is_same_run);
        assert!(
            sitting
                .kept
                .further_save()
                .is_none_or(|further| Some(further) == saved)
        );
        sitting.has_been_told |= !notices.is_empty() || sitting.kept.further_save().is_some();
        if end.is_some() {
            self.credit(&id, run.collected, sitting.unranked);
            assert_eq!(
                sitting.kept.homecoming,
                Some([before, campaign.brought_home])
            );
        } else if sitting.kept.can_be_continued() {
            assert!(
                saved.is_some_and(|saved| (&saved.run, saved.unranked) == (run, sitting.unranked))
            );
        } else {
            assert!(sitting.has_been_told, "a run went unsaved with no word");
        }
    }

    /// Saves the game as leaving it does, or as the next start does from its journal.
    fn stop(&mut self, sitting: Sitting, is_killed: bool) {
        let id = &sitting.kept.latest.id;
        let game = json!({ "id": unique_name(), "name": "campaign", "is_challenge": false,
            "board": "campaign", "initials": "AAA", "run": id });
        let game: GameInfo = serde_json::from_value(game).unwrap();
        let latest = (sitting.standing, sitting.unranked);
        let (mut standing, unranked) = if is_killed {
            sitting.journalled
        } else {
            latest
        };
        let campaign = self.files().0;
        let ending = campaign.ending(id);
        // A journal cannot tell another copy's end in its sector from its own.
        let ends_here = is_killed && ending.score.is_some() && ending.sector == standing.wave;
        if ends_here || campaign.saved(id).is_none() && ending.sector < standing.wave {
            self.credit(id, standing.run.unwrap().collected, unranked);
        }
        let mut saver = Saver::new(&mut self.store, &game, unranked, timestamp());
        saver.is_retry = is_killed;
        saver.settle_run(&mut standing);
        saver.save(0, standing, None);

        let (scores, result) = (self.files().1, sitting.standing);
        let is_full = scores.board(Board::Campaign).count() == 10;
        if result.has_won && sitting.unranked.is_none() && !is_full {
            let mut entries = scores.board(Board::Campaign);
            let entry = entries
                .find(|entry| entry.run.as_ref() == Some(id))
                .unwrap();
            assert!(entry.score > result.score || entry.won && entry.score == result.score);
        }
    }

    fn export(&mut self) -> File {
        block_on(self.store.export_all());
        self.notices();
        let path = fs::read_dir(self.folder.path().join("exports"))
            .unwrap()
            .next();
        let path = path.unwrap().unwrap().path();
        let file = File::read(&path).unwrap();
        fs::remove_file(path).unwrap();
        file
    }

    fn import_from(&mut self, other: &mut Self) {
        let ((campaign, scores), theirs) = (self.files(), other.saved_run());
        block_on(self.store.import(&other.export(), Replay::read));
        for (id, salvage) in &other.ledger {
            self.credit(id, *salvage, None);
        }
        let ((after, new_scores), notices) = (self.files(), self.notices());
        let is_new = (after.brought_home, &after.current, &after.online)
            != (campaign.brought_home, &campaign.current, &campaign.online);
        assert_eq!(notices.contains("the campaign"), is_new, "{notices}");
        assert_eq!(
            notices.contains("scores"),
            scores != new_scores,
            "{notices}"
        );
        if let Some(theirs) = theirs {
            let is_taken = (after.current)
                .is_some_and(|ours| ours.id == theirs.id && place(&ours) >= place(&theirs));
            assert_eq!(notices.contains("not imported"), !is_taken, "{notices}");
        }
    }

    fn notices(&mut self) -> String {
        let store = &mut self.store;
        store
            .warnings
            .drain(..)
            .chain(store.confirmations.drain(..))
            .collect()
    }
}

fn place(saved: &SavedRun) -> (u32, Stage) {
    (saved.run.sector, saved.run.stage)
}

/// Collects some salvage and some points.
fn gain(run: &mut Run, dice: &mut Dice) {
    let salvage = dice.random_range(1..50);
    run.collected += salvage;
    run.ships[0].salvage += salvage;
    run.ships[0].score += dice.random_range(1..5000);
}

/// Makes a choice, or does a job. It may do several jobs, so that some runs get to the end.
fn play_on(run: &mut Run, dice: &mut Dice) {
    match run.stage {
        Stage::Start | Stage::Route => run.stage = Stage::Refit,
        Stage::Refit if run.ships[0].salvage > 0 && dice.random_bool(0.4) => {
            run.ships[0].salvage -= 1
        }
        Stage::Refit => run.stage = Stage::Sector,
        Stage::Sector => {
            gain(run, dice);
            (run.sector, run.stage) = (
                (run.sector + dice.random_range(1..12)).min(SECTORS),
                Stage::Route,
            );
        }
    }
}

/// One machine hosts the other, in a new run or from one of its saves. Says whether it was from a save.
fn play_online(machines: [&mut Machine; 2], dice: &mut Dice) -> bool {
    let saves = machines[0].files().0.online;
    let new = || {
        (
            format!("online-{}", unique_name()),
            Setup::standard(Mode::Campaign, 0).scenario.run.unwrap(),
        )
    };
    let saved = saves.get(dice.random_range(0..saves.len().max(3)));
    let (id, mut run) = saved.map_or_else(new, |saved| (saved.id.clone(), saved.run.clone()));
    let mut present =
        Vec::from_iter((0..).zip(machines).map(|(player, machine)| {
            (machine.files().0, machine.join(&id, &run, player), machine)
        }));
    while !present.is_empty() {
        let end = (run.stage == Stage::Sector && (dice.random_bool(0.2) || run.sector == SECTORS))
            .then_some(run.sector == SECTORS);
        match end {
            Some(_) => gain(&mut run, dice),
            None => play_on(&mut run, dice),
        }
        for (_, sitting, machine) in &mut present {
            (sitting.journalled, sitting.run) = ((sitting.standing, None), run.clone());
            machine.follow(sitting, end);
        }
        // The guest goes first, if one of them stays.
        let staying = if end.is_some() {
            0
        } else {
            dice.random_range(0..8).min(present.len())
        };
        for (before, sitting, machine) in present.drain(staying..) {
            machine.stop(sitting, dice.random());
            let after = machine.files().0;
            assert_eq!(after.current, before.current);
            assert_eq!(after.brought_home, machine.ledger.values().sum::<u32>());
            let has_ended =
                |old: &&SavedRun| old.id == id && end.is_some() && old.run.sector <= run.sector;
            for old in before.online.iter().filter(|old| !has_ended(old)) {
                assert!(place(after.saved(&old.id).unwrap()) >= place(old));
            }
        }
    }
    saved.is_some()
}

#[test]
fn in_any_order_no_progress_is_lost_or_counted_twice_and_every_notice_is_true() {
    let effort: u64 =
        std::env::var("DEFLECTION_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    let (mut wins, mut offers, mut hosted_again) = (0, 0, 0);
    for seed in 0..25 * effort {
        let (mut dice, mut machines) =
            (Dice::seed_from_u64(seed), [(); 2].map(|()| Machine::new()));
        let mut copies = [None, None, None];
        for step in 0..120 {
            let copy = dice.random_range(0..copies.len());
            let [machine, other] =
                (machines.get_disjoint_mut([MACHINE_OF[copy], 1 - MACHINE_OF[copy]])).unwrap();
            let (before, mut ended) = (machine.saved_run(), None);
            match (copies[copy].take(), dice.random_range(0..21)) {
                (sitting, 20) => {
                    hosted_again += u32::from(play_online([machine, other], &mut dice));
                    copies[copy] = sitting;
                }
                (sitting, 0..2) => {
                    machine.import_from(other);
                    copies[copy] = sitting;
                }
                (None, 2..4) if let Some(saved) = &before => {
                    (machine.store)
                        .update(|campaign: &mut SavedCampaign| _ = campaign.give_up(saved));
                    machine.credit(&saved.id, saved.run.collected, saved.unranked);
                    ended = Some((saved.id.clone(), saved.run.sector));
                }
                (None, _) => copies[copy] = Some(machine.start()),
                (Some(sitting), 2..4) => machine.stop(sitting, dice.random()),
                (Some(mut sitting), roll) => {
                    let run = &mut sitting.run;
                    sitting.journalled = (sitting.standing, sitting.unranked);
                    if run.stage == Stage::Sector && (roll < 7 || run.sector == SECTORS) {
                        let is_won = run.sector == SECTORS && roll >= 7;
                        ended = Some((sitting.kept.latest.id.clone(), run.sector));
                        gain(run, &mut dice);
                        machine.follow(&mut sitting, Some(is_won));
                        machine.stop(sitting, dice.random());
                        wins += u32::from(is_won);
                    } else {
                        if roll == 7 && dice.random_bool(0.3) {
                            sitting.unranked = Some(Unranked::Cheats);
                        } else {
                            play_on(run, &mut dice);
                        }
                        machine.follow(&mut sitting, None);
                        offers += u32::from(sitting.kept.further_save().is_some());
                        sitting.kept.decline_further_save();
                        copies[copy] = Some(sitting);
                    }
                }
            }

            let (campaign, scores) = machine.files();
            let at = format!("seed {seed}, step {step}");
            assert_eq!(
                campaign.brought_home,
                machine.ledger.values().sum::<u32>(),
                "{at}"
            );
            let has_ended = |run: &SavedRun| {
                ended
                    .as_ref()
                    .is_some_and(|(id, sector)| *id == run.id && *sector >= run.run.sector)
            };
            if let Some(before) = before.filter(|run| !has_ended(run)) {
                let after = campaign.current.expect(&at);
                assert!(
                    after.id == before.id && place(&after) >= place(&before),
                    "{at}"
                );
                assert!(
                    after.run != before.run
                        || after.unranked.is_some()
                        || before.unranked.is_none(),
                    "{at}"
                );
            }
            let mut runs: Vec<_> = scores
                .board(Board::Campaign)
                .map(|entry| &entry.run)
                .collect();
            runs.sort();
            assert!(runs.array_windows().all(|[a, b]| a != b), "{at}");
        }
    }
    assert!(hosted_again > 10, "{hosted_again}");
    assert!(wins > 10 && offers > 10, "{wins} wins, {offers} offers");
}
