//! How a boss's main gun aims.

use deflection_game::{Button, Controls, Event, Inputs, run::SectorKind};
use deflection_gunnery::Aimer;

use super::{
    bosses::{fight, in_phase},
    play::Play,
};

/// How many of the main gun's first eight shots by `deadeye` hit a ship which zigzags with these holds, in ticks.
fn hits_on_a_zigzag(holds: &[u64]) -> usize {
    let keys = "rules.campaign.boss.serpent = { gun.reload = 600, main_gun.reload = 3.8 }\nrules.ship.recovery = 0";
    let mut play = in_phase(SectorKind::Serpent, 1, keys);
    let mut turns = (holds.iter().zip([1.0, -1.0].into_iter().cycle()))
        .flat_map(|(ticks, turn)| std::iter::repeat_n(turn, *ticks as usize))
        .cycle();
    let boss = play.boss().id;
    let missed = |play: &Play| {
        let is_main = |event: &Event| matches!(event, Event::Missed { shooter, aimer, .. } if (*shooter, aimer.0) == (boss, Aimer::Deadeye));
        play.story.each(|event| is_main(event).then_some(())).len()
    };
    let fired = |play: &Play| {
        let is_main =
            |event: &Event| matches!(event, Event::Fired { shooter, .. } if *shooter == boss);
        play.story.each(|event| is_main(event).then_some(())).len()
    };
    while fired(&play) < 17 {
        for (tick, turn) in turns.by_ref().take(60).enumerate() {
            let controls = Controls::new(turn, 0.0).with(Button::Thrust, tick < 20);
            play.step(&Inputs::solo(controls));
        }
    }
    8 - missed(&play).min(8)
}

#[test]
fn a_boss_hits_a_ship_that_keeps_to_a_rhythm_and_misses_one_that_does_not() {
    let irregular: Vec<_> = (0..60).map(|hold| 15 + hold * hold * 7 % 41).collect();
    let hits = [&[40, 25][..], &irregular].map(hits_on_a_zigzag);
    assert!(hits[0] >= 6 && hits[1] <= 2, "{hits:?}");
}

#[test]
fn a_boss_whose_main_gun_is_a_deadeye_aims_every_second_shot_by_iterative() {
    let mut play = fight(SectorKind::Fortress, "rules.ship.recovery = 600");
    let boss = play.boss().id;
    let aimers = |play: &Play| {
        let shots = play.story.each(|event| match event {
            Event::Fired { shooter, aimer, .. } if *shooter == boss => Some(aimer.0),
            _ => None,
        });
        Vec::from_iter(shots.into_iter().map(|(_, aimer)| aimer))
    };
    while aimers(&play).len() < 4 && play.frame.tick < 3600 {
        // Firing keeps the ship in sight.
        play.step(&Inputs::solo(Controls::default().with(Button::Fire, true)));
    }
    assert_eq!(aimers(&play), [Aimer::Deadeye, Aimer::Iterative].repeat(2));
}
