//! The raider: a planner from `deflection_orbit` with a gun from `deflection_gunnery`.

use deflection_gunnery::{Aimer, Gun, Learner};
use deflection_orbit::{Navigator, Obstacle, Planner};
use deflection_sensors::Quarry;
use deflection_spawn_safety::BlocksSpawn;
use deflection_weapons::{Battery, Launcher, Patience, enable_learning, enable_navigation, turret};
use deflection_world::prelude::*;

use crate::catalogue::{AddEnemy, Enemy, Orders};

/// Lets raiders fly in this game. Call it from the plugin that sends them.
pub fn enable_raiders(app: &mut App) {
    if !app.is_plugin_added::<Raiders>() {
        app.add_plugins(Raiders);
    }
}

struct Raiders;

impl Plugin for Raiders {
    fn build(&self, app: &mut App) {
        enable_navigation(app);
        if app.world().resource::<Rules>().raider.learns_from > 0 {
            enable_learning(app);
        }
        app.register_component_state::<Raider>()
            .add_systems(Startup, place.in_set(Table::Raiders))
            .add_to_phase(Phase::Steer, (take_turns, pursue))
            .add_enemy(Enemy::new(
                Kind::RAIDER,
                |spawner, orders| spawn(spawner, orders, Planner::Predictive, true),
                None,
            ));
    }
}

#[derive(Component, Debug, Default, Clone, Save)]
struct Raider {
    /// When its attack ends, or its last one ended.
    attacks_until: u64,
}

fn spawn<'a>(
    spawner: &'a mut Spawner,
    orders: Orders,
    planner: Planner,
    is_armed: bool,
) -> EntityCommands<'a> {
    let Orders {
        course: (position, velocity),
        mut chance,
        ..
    } = orders;
    let (rules, keys) = (&spawner.rules, &spawner.rules.raider);
    let learns = is_armed && (1..=orders.wave).contains(&keys.learns_from);
    let aimer = if learns {
        Aimer::Learner
    } else {
        Aimer::Deadeye
    };
    let gun = (
        turret(
            rules,
            &keys.gun,
            (keys.radius, aimer),
            spawner.now(),
            chance.fork(),
        ),
        (Patience::from(rules.patience()), Battery::new(aimer)),
    );
    // Each has a rhythm of its own, so that a flight of raiders does not launch as one.
    let reload = keys.rocket_every * chance.between([0.8, 1.2]);
    let due = spawner.after(reload * chance.between([0.5, 1.0]));
    let launcher = orders.torpedoes.filter(|_| is_armed).map(|steering| {
        let mut launcher = Launcher::new(steering, reload, due);
        launcher.most_rockets = matches!(steering.0, Steered::Planner(_)).then_some(keys.rockets);
        launcher
    });
    let body = Blueprint::new(Kind::RAIDER, Team::Enemies, Class::Craft, keys.radius);
    let parts = (
        (Raider::default(), Quarry(None), Bounty(keys.points)),
        (WaveMember, RamsOwnKind, Obstacle, BlocksSpawn::Hazard),
        Navigator::escort(planner, keys.range).with_reaction(keys.reaction),
        Engine::new(keys.thrust, keys.turn_rate.to_radians()),
        Heading(velocity.to_angle()),
    );
    let mut raider = spawner.spawn(body, position, velocity);
    raider
        .insert(parts)
        .insert_if(gun, || is_armed)
        .insert_if(Learner::default(), || learns);
    if let Some(launcher) = launcher {
        raider.insert(launcher);
    }
    raider
}

/// A scenario's raiders.
fn place(mut spawner: Spawner, scenario: Res<Scenario>, mut dice: ResMut<Dice>) {
    for given in &scenario.raiders {
        let planner = given.planner.map_or(Planner::Predictive, |named| named.0);
        let steered = match Steered::best(&spawner.rules) {
            Steered::Planner(_) => Steered::Planner(planner),
            by_law => by_law,
        };
        let course = (spawner.rules.place(given.position), given.velocity);
        let orders = Orders {
            torpedoes: Some((steered, spawner.rules.torpedo.turn_rate)),
            ..Orders::new(course, 1, dice.enemies.fork())
        };
        spawn(&mut spawner, orders, planner, given.armed != Some(false));
    }
}

/// Keeps a few armed raiders attacking. Whoever has waited longest goes next.
fn take_turns(
    rules: Res<Rules>,
    tick: Res<Tick>,
    wave: Res<Wave>,
    roster: Roster,
    mut raiders: Query<(&Body, &mut Raider), With<Gun>>,
) {
    let attacking = raiders
        .iter()
        .filter(|(_, raider)| raider.attacks_until > tick.0);
    let attackers = roster.scaled_for_players(rules.raider.attackers) as f32
        * rules.pressure.at(wave.number, tick.0);
    for _ in attacking.count()..attackers as usize {
        let waiting = raiders
            .iter_mut()
            .filter(|(_, raider)| raider.attacks_until <= tick.0);
        let Some((_, mut next)) =
            waiting.min_by_key(|(body, raider)| (raider.attacks_until, body.id))
        else {
            break;
        };
        next.attacks_until = tick.0 + u64::from(ticks(rules.raider.turn_about).max(1));
    }
}

fn pursue(
    rules: Res<Rules>,
    tick: Res<Tick>,
    mut raiders: Query<(
        &Raider,
        &Quarry,
        &mut Target,
        &mut Navigator,
        Option<&mut Battery>,
    )>,
) {
    for (raider, quarry, mut target, mut navigator, battery) in &mut raiders {
        target.0 = quarry.0;
        if let Some(mut battery) = battery {
            battery.is_silenced = raider.attacks_until <= tick.0;
            navigator.set_range(if battery.is_silenced {
                rules.raider.stand_off
            } else {
                rules.raider.range
            });
        }
    }
}
