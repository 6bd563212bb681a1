//! What beats each boss.

use std::collections::BTreeSet;

use bevy::prelude::*;
use deflection_game::{
    Button, Controls, Deed, Difficulty, Event, Inputs, Kind, Setup, Steered,
    frame::BodyView,
    run::{Route, SECTORS, SectorKind},
    world::Team,
};
use deflection_guidance::Law;
use deflection_gunnery::{Aimer, Reaction};
use deflection_physics::{Heading, turn_between};

use super::play::{DEADLY, Play, STURDY};

/// A boss with no rocks, against a ship that it always sees.
fn fight(boss: SectorKind, keys: &str) -> Play {
    let rules = format!("rules.sensors.range = 0\nrules.campaign.sector.{boss}.rocks = 0");
    let mut play = Play::sector(boss, &format!("{STURDY}\n{rules}\n{keys}"));
    play.wait(0.1);
    play
}

impl Play {
    fn boss(&self) -> BodyView {
        let is_boss = |it: &&BodyView| it.kind.name() == self.job().kind.name();
        self.frame.bodies.iter().find(is_boss).unwrap().clone()
    }

    fn parts(&self) -> Vec<BodyView> {
        let is_part = |it: &&BodyView| ["turret", "bay"].contains(&it.kind.name());
        self.frame.bodies.iter().filter(is_part).cloned().collect()
    }

    /// Shoots a part off, from outside.
    fn destroy_part(&mut self) {
        let (part, count) = (self.parts().remove(0), self.parts().len());
        let outwards = Vec2::from_angle(part.heading.unwrap());
        let course = (
            part.position + outwards * 2.0 * part.radius,
            -outwards * 1000.0,
        );
        self.shoot(Team::Players, course, DEADLY);
        assert_eq!(self.wait(0.1).parts().len(), count - 1);
    }

    /// How much of the job a player's shot at the boss's own hull does.
    fn hit_boss(&mut self, damage: u32) -> u32 {
        let (boss, before) = (self.boss(), self.job().done);
        self.shoot(Team::Players, (boss.position, boss.velocity), damage);
        self.wait(0.05).job().done - before
    }
}

#[test]
fn each_boss_carries_its_parts_is_armoured_until_enough_are_shot_off_and_takes_the_rest_with_it() {
    for (boss, parts, left) in [
        (SectorKind::Fortress, Aimer::ALL.len(), Aimer::ALL.len() / 2),
        (SectorKind::Mothership, Law::ALL.len(), 2),
        (SectorKind::Warlord, 5, 0),
    ] {
        let mut play = fight(boss, "");
        let places = |it: &Play| -> Vec<Vec2> {
            let (boss, torus) = (it.boss(), it.rules().torus());
            let back = Vec2::from_angle(-boss.heading.unwrap());
            (it.parts()
                .iter()
                .map(|part| back.rotate(torus.delta(boss.position, part.position))))
            .collect()
        };
        let (before, after) = (places(&play), places(play.wait(2.0)));
        assert_eq!(before.len(), parts, "{boss}");
        assert!(
            before.iter().zip(after).all(|(a, b)| a.distance(b) < 2.0),
            "{boss}"
        );

        while play.parts().len() > left {
            assert!(play.boss().shielded && play.hit_boss(1) == 0, "{boss}");
            play.destroy_part();
        }
        assert!(!play.boss().shielded && play.hit_boss(3) == 3, "{boss}");
        assert_eq!(play.job_result(), None);
        play.hit_boss(DEADLY);
        assert!(
            play.job_result() == Some(true) && play.parts().is_empty(),
            "{boss}"
        );
        assert!(!play.all("salvage").is_empty());
    }
}

#[test]
fn the_fortress_has_a_turret_for_each_aimer_and_each_fires_only_on_its_own_side() {
    let (mut play, mut aimers) = (fight(SectorKind::Fortress, ""), BTreeSet::new());
    play.until(170.0, |it| {
        // The ship keeps its distance, and the fortress turns each side to it.
        let boss = it.boss().position;
        it.place(it.ship().id, boss - Vec2::X * 350.0, Vec2::ZERO);
        for stamped in std::mem::take(&mut it.story.0) {
            if let Event::Fired { shooter, aimer, .. } = stamped.event {
                let turret = it.frame.body(shooter).unwrap();
                if turret.id == it.boss().id {
                    continue;
                }
                assert_eq!(turret.appearance.name(), format!("turret-{}", aimer.0));
                // It may have turned a little since it signalled.
                let off = turn_between(
                    turret.heading.unwrap(),
                    (it.ship().position - turret.position).to_angle(),
                );
                assert!(off.to_degrees().abs() < 105.0, "{}", aimer.0);
                aimers.insert(aimer.0.name());
            }
        }
        aimers.len() == Aimer::ALL.len()
    });
}

#[test]
fn the_mothership_launches_every_law() {
    let (mut play, mut laws) = (fight(SectorKind::Mothership, ""), BTreeSet::new());
    play.until(2.0 * play.keys().boss.mothership.launch_every, |it| {
        laws.extend(
            it.frame
                .bodies
                .iter()
                .filter_map(|body| match body.steered {
                    Some(Steered::Law(law)) if body.kind == Kind::TORPEDO => Some(law.name()),
                    _ => None,
                }),
        );
        laws.len() == Law::ALL.len()
    });
}

#[test]
fn a_torpedo_that_is_led_back_into_the_mothership_goes_through_its_armour_and_hurts_badly() {
    let mut play = fight(SectorKind::Mothership, "");
    play.until(20.0, |it| !it.all("torpedo").is_empty());
    let (torpedo, arming) = (play.all("torpedo")[0].id, play.rules().torpedo.arming);
    let boss = play.wait(arming + 0.1).boss();
    // The ship is astern of it, and the torpedo ahead, with the whole hull between them.
    let ahead = Vec2::from_angle(boss.heading.unwrap());
    play.place(
        play.ship().id,
        boss.position - ahead * 2.0 * boss.radius,
        Vec2::ZERO,
    );
    play.place(
        torpedo,
        boss.position + ahead * 1.3 * boss.radius,
        -ahead * 200.0,
    );
    play.entity(torpedo).insert(Heading((-ahead).to_angle()));
    play.until(2.0, |it| it.game.position(torpedo).is_none());
    assert!(
        play.boss().shielded && play.job().done >= 5,
        "{:?}",
        play.job()
    );
}

#[test]
fn dodging_one_of_the_warlords_shots_opens_its_armour_for_a_while() {
    let mut play = fight(
        SectorKind::Warlord,
        "pilot = 'auto'\nrules.autopilot.shoots = false",
    );
    let last_dodge = |it: &Play| {
        (it.story.ticks_of(|event| {
            matches!(
                event,
                Event::Outwitted {
                    how: Deed::Dodge,
                    ..
                }
            )
        }))
        .pop()
    };
    play.until(120.0, |it| {
        assert!(last_dodge(it).is_some() || it.boss().shielded);
        last_dodge(it).is_some()
    });
    assert!(!play.wait(0.05).boss().shielded && !play.parts().is_empty());
    assert_eq!(play.hit_boss(2), 2);
    play.until(120.0, |it| it.boss().shielded);
    assert!(play.frame.tick - last_dodge(&play).unwrap() > 60);
}

#[test]
fn the_warlords_first_shot_counts_on_the_habit_of_an_earlier_sector() {
    let first_guess = |habit: Controls| {
        let mut play = Play::sector(SectorKind::Belt, &format!("{STURDY}\nrules.sensors.range = 0
            rules.campaign.sector.belt = {{ at_once = [1], rocks = 0 }}\nrules.saucer.gun.reload = 4"));
        while play.count("signalled") < 6 {
            let signals = play.count("signalled");
            play.until(60.0, |it| it.count("signalled") > signals);
            play.wait(0.2).hold(habit, 0.7);
        }
        play.wait(2.0).finish_sector();

        let mut run = play.saved();
        let route = Route {
            kind: SectorKind::Warlord,
            ..default()
        };
        (run.sector, run.stage, run.route) = (SECTORS, default(), Some(route));
        run.ships[0].damage = 0;
        let mut play = Play::of(Setup::campaign(&run, 0, Difficulty::Normal, None).unwrap());
        let shot = loop {
            assert!(play.frame.tick < 3600, "it never fired");
            // Firing keeps the ship in sight.
            play.step(&Inputs::solo(Controls::default().with(Button::Fire, true)));
            if let Some(shot) = play.frame.bodies.iter().find_map(|it| it.shot) {
                break shot;
            }
        };
        let habit = shot.habit.unwrap();
        assert!(
            shot.aimer == Aimer::Learner && habit.times >= 3,
            "{habit:?}"
        );
        habit.reaction
    };
    let guesses: [Reaction; 3] = [(1.0, 1.0), (-1.0, 1.0), (0.0, 0.0)]
        .map(|(turn, thrust)| first_guess(Controls::new(turn, thrust)));
    assert_eq!(guesses, [Reaction::Left, Reaction::Right, Reaction::Steady]);
}

#[test]
fn each_hit_in_a_row_from_the_fortresss_main_gun_does_twice_the_damage_and_only_a_dodge_ends_that()
{
    let silent_turrets = "rules.campaign.boss.fortress.gun.limit = 0";
    let jammer = "run.ship = [{ components = ['jammer'] }]";
    let mut play = fight(SectorKind::Fortress, &format!("{silent_turrets}\n{jammer}"));
    let next_hit = |play: &mut Play| {
        let before = play.hull_lost();
        play.until(20.0, |it| it.hull_lost() > before);
        play.hull_lost() - before
    };
    assert_eq!([(); 6].map(|()| next_hit(&mut play)), [1, 2, 4, 8, 16, 16]);

    for (turn, after) in [(0.0, [16, 16]), (1.0, [1, 2])] {
        let shots = play.count("fired");
        play.until(20.0, |it| it.count("fired") > shots);
        let ship = play.hold(Controls::new(turn, 0.0), 0.1).ship();
        play.place(ship.id, ship.position + Vec2::Y * 100.0, Vec2::ZERO);
        assert_eq!([(); 2].map(|()| next_hit(&mut play)), after);
    }
}

#[test]
fn a_shot_that_passes_through_a_ship_which_is_safe_after_a_hit_is_no_dodge() {
    let mut play = fight(SectorKind::Warlord, "rules.ship.recovery = 60");
    play.until(60.0, |it| it.count("fired") > 10);
    assert!(play.hull_lost() == 1 && play.boss().shielded);
    let is_dodge = |event: &Event| {
        matches!(
            event,
            Event::Outwitted {
                how: Deed::Dodge,
                ..
            }
        )
    };
    assert_eq!(play.story.ticks_of(is_dodge), [0; 0]);
}

#[test]
fn the_fortress_finds_a_hidden_ship_that_keeps_still_and_fires_but_not_one_that_holds_its_fire() {
    let is_sighted = |fires| {
        let mut play = Play::sector(
            SectorKind::Fortress,
            "run.ship = [{ components = ['ion', 'baffles'] }]",
        );
        play.hold(Controls::default().with(Button::Fire, fires), 5.0)
            .count("sighted")
            > 0
    };
    assert_eq!([true, false].map(is_sighted), [true, false]);
}
