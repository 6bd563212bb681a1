//! What each component does and what it costs, as its sentence says, against a ship without it.
//! A component's test has a name that begins with its key.

mod defences;
mod engines;
mod guns;
mod launchers;
mod sensors;
mod turrets;

use bevy::prelude::*;
use deflection_game::frame::Hiding;
use deflection_game::{
    Button, Controls, Event, Kind, Mode,
    frame::SensorView,
    rules::{RuleSheet, Rules, ShipComponent},
    world::Hull,
};
use deflection_physics::turn_between;

use super::play::Play;
use crate::support::setup;

/// Where the ship starts, facing +x, in an arena so large that nothing wraps.
const HOME: Vec2 = Vec2::new(3800.0, 4150.0);
/// The id of the body that a scenario places after the ship.
const TARGET: u64 = 2;
const TARGET_HULL: u32 = 1000;
/// The gun that the first ship has anyway, which makes no difference to it.
const BASE: &str = "cannon";

fn rules() -> Rules {
    RuleSheet::of(Mode::Campaign).rules().clone()
}

fn keys(component: &str) -> ShipComponent {
    rules().components[component].clone()
}

fn pressing(button: Button) -> Controls {
    Controls::default().with(button, true)
}

/// The first ship with this component, in open space with no drag, and a scenario's other keys.
#[track_caller]
fn fitted(component: &str, keys: &str) -> Play {
    let mut play = Play::of(setup(&format!(
        "mode = 'campaign'
        ship = {{ position = {HOME}, heading = 0 }}
        run.ship = [{{ components = ['{component}'] }}]
        rules.arena.size = [8000, 8000]
        rules.ship.drag = 0
        rules.sensors.ambush = 1
        rules.sensors.nudge = 0
        {keys}"
    )));
    for saucer in play.all("saucer") {
        play.entity(saucer.id).insert(Hull(TARGET_HULL));
    }
    play
}

/// A scenario's key for one body, this far from the ship.
fn body(table: &str, offset: [f32; 2], velocity: [f32; 2], keys: &str) -> String {
    let position = HOME + Vec2::from(offset);
    format!("{table} = [{{ position = {position}, velocity = {velocity:?}, {keys} }}]\n")
}

/// A saucer that flies straight and never fires.
fn target(offset: [f32; 2], velocity: [f32; 2]) -> String {
    let keys = "size = 'small', aimer = 'direct', first_shot = 1000";
    body("saucer", offset, velocity, keys)
}

fn still_target(distance: f32) -> String {
    target([distance, 0.0], [0.0; 2])
}

impl Play {
    /// The damage that the target has taken.
    fn damage_done(&self) -> u32 {
        let hulls = self.story.each(|event| match event {
            Event::Damaged {
                id: TARGET, hull, ..
            } => Some(*hull),
            _ => None,
        });
        hulls.last().map_or(0, |(_, hull)| TARGET_HULL - hull)
    }

    fn shots(&self) -> usize {
        self.story.spawned(Kind::MISSILE).len()
    }

    fn sensors(&self) -> SensorView {
        self.frame.players[0].sensors.unwrap()
    }
}

/// The acceleration of held thrust, after any kick.
fn thrust(component: &str) -> f32 {
    let mut play = fitted(component, "");
    let mut speed = || play.hold(pressing(Button::Thrust), 0.25).ship().velocity.x;
    let before = speed();
    (speed() - before) / 0.25
}

/// In degrees a second.
fn turn_rate(component: &str) -> f32 {
    let ship = (fitted(component, "").hold(Controls::new(1.0, 0.0), 0.25)).ship();
    turn_between(0.0, ship.heading.unwrap()).to_degrees() / 0.25
}

/// Whether an enemy this far off sees a ship that has held these controls for a moment.
fn is_seen(component: &str, distance: f32, controls: Controls) -> bool {
    let mut play = fitted(component, &target([0.0, distance], [0.0; 2]));
    play.hold(controls, 0.1).sensors().hiding == Hiding::Seen
}

#[track_caller]
fn assert_about(actual: f32, expected: f32) {
    let is_near = (actual - expected).abs() <= 0.03 * expected.abs();
    assert!(is_near, "{actual} is not within 3% of {expected}");
}

/// Checks that a ship which coasts, beyond the range at which a cold one is seen, is seen.
#[track_caller]
fn assert_never_cold(component: &str) {
    let sensors = rules().sensors;
    let (distance, idle) = (
        sensors.cold_range.midpoint(sensors.range),
        Controls::default(),
    );
    assert!(is_seen(component, distance, idle) && !is_seen(BASE, distance, idle));
}

/// Checks that nothing else for its slot slows a ship as much.
#[track_caller]
fn assert_heaviest(component: &str) {
    let (rules, own) = (rules(), thrust(component));
    let rivals = rules.components.keys().filter(|it| *it != component);
    for rival in rivals.filter(|it| rules.slot_of(it) == rules.slot_of(component)) {
        assert!(own < thrust(rival), "{rival}");
    }
}

#[test]
fn every_component_has_a_test_and_a_sentence() {
    let tests = [
        include_str!("defences.rs"),
        include_str!("engines.rs"),
        include_str!("guns.rs"),
        include_str!("launchers.rs"),
        include_str!("sensors.rs"),
        include_str!("turrets.rs"),
    ];
    let (tests, components) = (tests.concat().replace('\r', ""), rules().components);
    assert!(components.len() >= 24);
    for (key, component) in components {
        let start = format!("#[test]\nfn {}_", key.replace('-', "_"));
        assert!(tests.contains(&start), "`{key}` has no test");
        assert!(
            !component.name.is_empty() && component.about.ends_with('.'),
            "{key}"
        );
    }
}

#[test]
fn every_component_has_mass_which_takes_from_thrust_and_from_the_turn() {
    let rules = rules();
    let mut bare = fitted(BASE, "").saved().ships.remove(0);
    let usual = rules.performance(&bare).mass;
    let (base_thrust, base_turn) = (thrust(BASE), turn_rate(BASE));
    for (key, component) in rules.components.iter().filter(|it| it.1.engine.is_none()) {
        assert!(component.mass > 0.0, "{key}");
        bare.components.truncate(2);
        bare.fit(BASE, &rules);
        bare.fit(key, &rules);
        let share = usual / rules.performance(&bare).mass;
        assert_about(thrust(key), base_thrust * share);
        assert_about(turn_rate(key), base_turn * share.sqrt());
    }
}
