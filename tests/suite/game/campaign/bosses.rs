//! What beats each boss.

use std::collections::BTreeSet;

use bevy::prelude::*;
use deflection_game::{
    Button, Controls, Credit, Deed, Difficulty, Event, Inputs, Kind, Setup, Steered,
    frame::BodyView,
    run::{Route, SECTORS, SectorKind},
    world::{Champion, Exposed, Hull, SecondHand, Team, Turned},
};
use deflection_guidance::Law;
use deflection_gunnery::{Aimer, Reaction};
use deflection_physics::{Heading, turn_between};

use super::play::{DEADLY, Play, STURDY};

/// A boss with no rocks, against a ship that it always sees.
pub(super) fn fight(boss: SectorKind, keys: &str) -> Play {
    let rules = format!("rules.sensors.range = 0\nrules.campaign.sector.{boss}.rocks = 0");
    let mut play = Play::sector(boss, &format!("{STURDY}\n{rules}\n{keys}"));
    play.wait(0.1);
    play
}

/// The same, once this phase has begun and its parts have grown.
pub(super) fn in_phase(boss: SectorKind, phase: u32, keys: &str) -> Play {
    let mut play = fight(
        boss,
        &format!("rules.campaign.sector.{boss}.drones = [0]\n{keys}"),
    );
    while play.job().boss_phase < phase {
        let id = play.boss().id;
        let mut hull = play.entity(id);
        let floor = hull.get::<Champion>().unwrap().floor;
        hull.insert(Hull(floor));
        play.wait(0.0);
    }
    play.wait(3.0);
    play
}

impl Play {
    pub(super) fn boss(&self) -> BodyView {
        let is_boss = |it: &&BodyView| it.kind.name() == self.job().kind.name();
        self.frame.bodies.iter().find(is_boss).unwrap().clone()
    }

    fn parts(&self) -> Vec<BodyView> {
        let is_part = |it: &&BodyView| ["turret", "bay"].contains(&it.kind.name());
        self.frame.bodies.iter().filter(is_part).cloned().collect()
    }

    /// Shoots off the last part.
    fn destroy_part(&mut self) {
        let id = self.parts().pop().unwrap().id;
        // A drone or a torpedo can be in the way of one shot.
        for _ in 0..3 {
            let Some(part) = self.frame.body(id) else {
                return;
            };
            let outwards = Vec2::from_angle(part.heading.unwrap());
            let course = (
                part.position + outwards * 1.2 * part.radius,
                part.velocity - outwards * 1000.0,
            );
            self.shoot(Team::Players, course, DEADLY);
            self.wait(0.1);
        }
        assert!(self.frame.body(id).is_none());
    }

    /// How much of the job a player's shot at the boss's own hull does.
    fn hit_boss(&mut self, damage: u32) -> u32 {
        let (boss, before) = (self.boss(), self.job().done);
        self.shoot(Team::Players, (boss.position, boss.velocity), damage);
        self.wait(0.05).job().done - before
    }
}

#[test]
fn each_boss_is_armoured_until_half_its_parts_are_shot_off_and_then_grows_them_again() {
    for (boss, _) in SectorKind::bosses() {
        let mut play = fight(boss, "rules.ship.recovery = 600");
        let whole = play.wait(3.0).parts().len();
        assert!(whole >= 4, "{boss}");
        while 2 * play.parts().len() > whole {
            assert!(play.boss().shielded && play.hit_boss(1) == 0, "{boss}");
            play.destroy_part();
        }
        assert!(!play.boss().shielded && play.hit_boss(3) == 3, "{boss}");
        play.until(12.0, |it| it.parts().len() == whole);
        play.until(3.0, |it| it.boss().shielded);
    }
}

#[test]
fn each_boss_has_three_phases_that_no_blow_can_skip_and_a_way_through_each_without_deflect() {
    for (boss, _) in SectorKind::bosses() {
        let mut play = fight(boss, "rules.ship.recovery = 600");
        for phase in 1..=3 {
            assert_eq!(
                (play.job().boss_phase, play.count("phase")),
                (phase, phase as usize)
            );
            play.wait(6.0);
            while play.boss().shielded {
                play.destroy_part();
            }
            play.hit_boss(DEADLY);
            assert_eq!(
                play.job().done,
                play.job().needed - play.job().needed * (3 - phase) / 3,
                "{boss}"
            );
        }
        assert!(
            play.job_result() == Some(true) && play.parts().is_empty(),
            "{boss}"
        );
        assert!(!play.all("salvage").is_empty());
    }
}

#[test]
fn only_a_players_own_shots_gain_by_a_bosss_exposure_and_a_mods_deal_half() {
    let mut play = fight(SectorKind::Fortress, "rules.ship.recovery = 600");
    play.wait(3.0);
    while play.boss().shielded {
        play.destroy_part();
    }
    let id = play.boss().id;
    play.entity(id).insert(Exposed(u64::MAX));
    assert_eq!(play.hit_boss(2), 6);

    let (boss, before) = (play.boss(), play.job().done);
    let shot = play.shoot(Team::Players, (boss.position, boss.velocity), 2);
    play.game.world_mut().entity_mut(shot).insert(SecondHand);
    assert_eq!(play.wait(0.05).job().done - before, 1);

    let (boss, before) = (play.boss(), play.job().done);
    let shot = play.shoot(Team::Players, (boss.position, boss.velocity), 1);
    let returned = Turned::for_good(Credit::Deflect, None, 5);
    play.game.world_mut().entity_mut(shot).insert(returned);
    let weakness = play.keys().weakness[0];
    assert_eq!(play.wait(0.05).job().done - before, 5 * weakness);
}

#[test]
fn a_bosss_armour_shuts_once_it_has_lost_a_ninth_of_its_hull() {
    let mut play = fight(SectorKind::Fortress, "rules.ship.recovery = 600");
    play.wait(3.0);
    while play.boss().shielded {
        play.destroy_part();
    }
    let ninth = play.job().needed / 9;
    assert_eq!(
        [ninth - 1, 1, 1].map(|damage| play.hit_boss(damage)),
        [ninth - 1, 1, 0]
    );
}

#[test]
fn each_boss_fires_more_in_its_last_phase_than_in_its_first() {
    for (boss, _) in SectorKind::bosses() {
        let [first, last] = [1, 3].map(|phase| {
            let mut play = in_phase(boss, phase, "rules.ship.recovery = 600");
            let before = play.count("signalled");
            play.wait(25.0).count("signalled") - before
        });
        assert!(2 * last > 3 * first, "{boss}: {first} and {last}");
    }
}

#[test]
fn the_fortresss_own_main_gun_goes_through_its_armour_and_opens_it() {
    let mut play = in_phase(
        SectorKind::Fortress,
        3,
        "rules.campaign.boss.fortress.gun.limit = 0",
    );
    // Its turrets would stop the shot.
    for part in play
        .parts()
        .iter()
        .filter(|part| part.position.x < play.boss().position.x - 40.0)
        .map(|part| part.id)
        .collect::<Vec<_>>()
    {
        play.hit(part, DEADLY);
    }
    let before = play.job().done;
    assert!(play.boss().shielded);
    play.parry().wait(1.2);
    assert!(play.job().done > before && !play.boss().shielded);
}

#[test]
fn the_fortresss_turrets_end_by_firing_in_pairs() {
    let mut play = in_phase(SectorKind::Fortress, 3, "rules.ship.recovery = 600");
    let shots = play.wait(15.0).story.each(|event| match event {
        Event::Fired { aimer, .. } => Some(aimer.0),
        _ => None,
    });
    let seconds: Vec<_> = shots
        .iter()
        .filter(|(_, aimer)| *aimer == Aimer::Learner)
        .collect();
    assert!(seconds.len() >= 8);
    assert!(
        seconds
            .iter()
            .all(|(tick, _)| shots.contains(&(tick - 1, Aimer::Deadeye)))
    );
}

#[test]
fn the_mothership_splits_and_the_twins_are_two_and_each_half_shares_the_hull() {
    for boss in [SectorKind::Mothership, SectorKind::Twins] {
        let mut play = in_phase(boss, 3, "rules.ship.recovery = 600");
        while play.boss().shielded {
            play.destroy_part();
        }
        let halves = play.all(boss.name());
        assert!(
            play.rules()
                .torus()
                .distance(halves[0].position, halves[1].position)
                > 400.0
        );
        let before = play.job().done;
        play.hit(halves[1].id, 4);
        assert_eq!(play.job().done - before, 4, "{boss}");
    }
}

#[test]
fn the_serpents_joints_trail_on_ropes_and_close_up_when_one_is_shot_out() {
    let mut play = in_phase(SectorKind::Serpent, 3, "rules.ship.recovery = 600");
    let gaps = |play: &Play| -> Vec<f32> {
        let parts = play.parts();
        let gap = |pair: &[BodyView]| {
            play.rules()
                .torus()
                .distance(pair[0].position, pair[1].position)
        };
        parts.windows(2).map(gap).collect()
    };
    play.wait(6.0);
    assert!(
        gaps(&play).iter().all(|gap| (40.0..50.0).contains(gap)),
        "{:?}",
        gaps(&play)
    );
    play.hit(play.parts()[5].id, DEADLY);
    assert!(gaps(&play)[4] > 80.0);
    assert!(gaps(play.wait(1.5)).iter().all(|gap| *gap < 50.0));
}

#[test]
fn the_warlord_ends_by_answering_a_shot_with_the_players_own_dodge() {
    for turn in [127, -127] {
        let dodges =
            format!("run.ship = [{{ dodges = [[[0, 0, 0], [12, {turn}, 255], [40, 0, 255]]] }}]");
        let silent = "rules.campaign.boss.warlord = { gun.limit = 0, main_gun.limit = 0 }";
        let mut play = in_phase(SectorKind::Warlord, 3, &format!("{dodges}\n{silent}"));
        let boss = play.boss();
        let behind = -Vec2::from_angle(boss.heading.unwrap());
        play.shoot(
            Team::Players,
            (
                boss.position - behind * 200.0,
                boss.velocity + behind * 400.0,
            ),
            1,
        );
        let after = play.wait(0.3).boss();
        let turned = turn_between(boss.heading.unwrap(), after.heading.unwrap());
        assert!(
            after.thrust == 1.0 && turned * turn as f32 > 100.0,
            "{turned}"
        );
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
    assert!(boss.shielded && play.job().done >= 5, "{:?}", play.job());
}

#[test]
fn dodging_one_of_the_warlords_shots_opens_its_armour_for_a_while() {
    let mut play = fight(
        SectorKind::Warlord,
        "pilot = 'auto'\nrules.autopilot = { shoots = false, outwits = false }",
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
    assert!(play.hit_boss(2) >= 2);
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
fn a_shot_that_passes_through_a_ship_which_is_safe_after_a_hit_is_no_dodge() {
    let mut play = fight(SectorKind::Warlord, "rules.ship.recovery = 60");
    play.until(60.0, |it| it.count("fired") > 10);
    assert!(matches!(play.hull_lost(), 1 | 2) && play.boss().shielded);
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
