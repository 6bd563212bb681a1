//! Whatever harms a ship was signalled, or in view, for at least 0.4 s before, and nothing arrives on top of it.
//! This goes only by events and frames, as a player does.

use std::collections::BTreeMap;

use deflection_game::{Class, Event, Kind, Team, run::SectorKind};
use deflection_physics::{Contact, ticks};

use super::play::Play;
use crate::{
    masher::Masher,
    support::{dice, effort, generated_run, hurry_boss, setup},
};

/// No enemy craft appears with less room than this between its edge and a ship's centre.
const ROOM: f32 = 45.0;

/// Plays a sector, and gives the number of times that a ship was harmed, and each fault.
fn watch(kind: SectorKind, seed: u64, keys: &str) -> (u32, Vec<String>) {
    let mut dice = dice(seed);
    let run = generated_run(kind, 1, &mut dice);
    let mut play = Play::of(setup(&format!(
        "mode = 'campaign'\nwaves = true\nseed = {seed}\ndifficulty = 'hard'\n{run}\nrules.ship = {{ hull = 1000, recovery = 0.1 }}\n{keys}"
    )));
    let (mut masher, mut harmed, mut faults) = (Masher::of(&play.setup), 0, Vec::new());
    // The tick since which each body has been known of, and at which each gun last signalled.
    let (mut known, mut signals) = (BTreeMap::new(), BTreeMap::new());
    let mut warned = BTreeMap::new();
    while play.frame.tick < 1800 && play.job_result().is_none() {
        if play.frame.tick % 500 == 499 {
            hurry_boss(&mut play.game);
        }
        let mut inputs = masher.mash(&mut dice);
        inputs.commands.clear();
        let (ship, before) = (play.frame.ship(0).cloned(), play.story.0.len());
        play.step(&inputs);
        let now = play.frame.tick;
        let messages = play
            .game
            .world_mut()
            .resource::<bevy::prelude::Messages<Contact>>();
        let contacts: Vec<_> = messages
            .iter_current_update_messages()
            .map(|it| it.ids.map(|id| id.0))
            .collect();
        for stamped in &play.story.0[before..] {
            match (&stamped.event, &ship) {
                (&Event::Signalled { shooter, .. }, _) => drop(signals.insert(shooter, now)),
                (
                    &Event::Fired {
                        id,
                        shooter,
                        aim_point: Some(_),
                        ..
                    },
                    _,
                ) => drop(warned.insert(id, signals[&shooter])),
                (
                    &Event::Spawned {
                        team: Some(Team::Enemies),
                        class: Some(Class::Craft),
                        kind,
                        position,
                        radius,
                        ..
                    },
                    Some(ship),
                ) => {
                    let room =
                        play.rules().torus().distance(position, ship.position) - radius.unwrap();
                    faults.extend(
                        (room < ROOM).then(|| format!("a {kind} came {room} away at {now}")),
                    );
                }
                (&Event::Damaged { id, by, .. }, Some(ship))
                    if id == ship.id && ![Kind::PLANET, Kind::MOON, Kind::STAR].contains(&by) =>
                {
                    harmed += 1;
                    let touched = contacts
                        .iter()
                        .filter(|ids| ids.contains(&id))
                        .flatten()
                        .filter(|other| **other != id);
                    let since = touched
                        .filter_map(|other| warned.get(other).or(known.get(other)))
                        .min();
                    if since.is_none_or(|since| now - since < ticks(0.4).into()) {
                        faults.push(format!("a {by} known since {since:?} hit at {now}"));
                    }
                }
                _ => {}
            }
        }
        known.retain(|id, _| play.frame.body(*id).is_some());
        for body in &play.frame.bodies {
            known.entry(body.id).or_insert(now);
        }
    }
    (harmed, faults)
}

#[test]
fn nothing_harms_a_ship_without_warning_and_nothing_arrives_on_top_of_it() {
    let mut harmed = 0;
    for (kind, seed) in SectorKind::ALL
        .iter()
        .cycle()
        .zip(0..24 * u64::from(effort()))
    {
        // Every other round, sensors reach so little way that much comes out of nowhere.
        let keys = if seed / 12 % 2 == 1 {
            "rules.sensors = { range = 160, cold_range = 160 }"
        } else {
            ""
        };
        let (count, faults) = watch(*kind, seed, keys);
        assert_eq!(faults, [""; 0], "{kind}, seed {seed}");
        harmed += count;
    }
    assert!(harmed > 100, "{harmed}");
}
