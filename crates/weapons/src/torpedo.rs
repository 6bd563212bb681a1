//! Enemy torpedoes: what they chase, and when they burn out.

use deflection_guidance::Guidance;
use deflection_orbit::Navigator;
use deflection_rules::Credit;
use deflection_sensors::{Known, Quarry, Unseen};
use deflection_spawn_safety::BlocksSpawn;
use deflection_world::prelude::*;

use crate::{navigation::enable_navigation, outwit::Threat};

pub(super) fn plugin(app: &mut App) {
    if app.world().resource::<Rules>().torpedo.rocket {
        enable_navigation(app);
    }
    app.register_component_state::<Seeker>()
        .add_systems(Startup, place.in_set(Table::Torpedoes))
        .add_to_phase_if(Needs::Enemies, Phase::Steer, seek)
        .add_to_phase_if(Needs::Endings, Phase::Leave, burn_out);
}

/// An enemy torpedo.
#[derive(Component, Debug, Clone, Save)]
#[require(Quarry)]
pub(super) struct Seeker {
    /// The tick from which it can hit its own side.
    armed: u64,
}

/// Spawns a torpedo of an enemy of the kind `owner`. It turns at up to `turn_rate` degrees a second.
/// Only a rocket keeps the velocity.
pub fn spawn_torpedo<'a>(
    spawner: &'a mut Spawner,
    owner: Kind,
    (steered, turn_rate): (Steered, f32),
    (position, velocity): (Vec2, Vec2),
    heading: f32,
) -> EntityCommands<'a> {
    let (rules, turn_rate) = (spawner.rules.torpedo.clone(), turn_rate.to_radians());
    let parts = (
        Seeker {
            armed: spawner.after(rules.arming),
        },
        (Bounty(rules.points), Quota(rules.scoring)),
        LureBounty {
            player: None,
            neutral: rules.lure_points,
            enemy: rules.own_side_points,
        },
        (Heading(heading), Expires(spawner.after(rules.life))),
        (FiredBy(owner), BlocksSpawn::Shot, Threat::default()),
        Turned::for_good(Credit::Bait, None, spawner.rules.crossfire.damage),
    );
    let velocity = match steered {
        Steered::Law(_) => Vec2::from_angle(heading) * rules.speed,
        Steered::Planner(_) => velocity,
    };
    let body = Blueprint::new(Kind::TORPEDO, Team::Enemies, Class::Torpedo, rules.radius);
    let mut torpedo = spawner.spawn(body, position, velocity);
    match steered {
        Steered::Law(law) => torpedo.insert((parts, Guidance::new(law, rules.speed, turn_rate))),
        Steered::Planner(planner) => {
            let engine = Engine::new(rules.thrust, turn_rate);
            torpedo.insert((parts, Navigator::strike(planner), engine))
        }
    };
    torpedo
}

fn place(mut spawner: Spawner, scenario: Res<Scenario>) {
    for torpedo in &scenario.torpedoes {
        let steering = (torpedo.steered, spawner.rules.torpedo.turn_rate);
        let course = (spawner.rules.place(torpedo.position), torpedo.velocity);
        let (owner, heading) = (torpedo.steered.owner(), torpedo.heading.to_radians());
        spawn_torpedo(&mut spawner, owner, steering, course, heading);
    }
}

/// A torpedo chases its quarry until a decoy is ahead of it and nearer, and then keeps to the decoy.
fn seek(
    rules: Res<Rules>,
    tick: Res<Tick>,
    torus: Res<Torus>,
    mut seekers: Query<
        (
            (&Seeker, &Quarry, &Transform, &Heading),
            (&mut Target, &mut Body, &mut LureBounty, &mut Turned),
        ),
        Without<Ship>,
    >,
    known: Known,
    decoys: Query<(Entity, &Body, &Transform), (With<Decoy>, Without<Seeker>, Without<Unseen>)>,
    owners: Query<&Owner>,
) {
    for ((seeker, quarry, transform, heading), (mut target, mut body, mut lure, mut turned)) in
        &mut seekers
    {
        if tick.0 >= seeker.armed {
            body.touches |= ARMED_TORPEDO;
        }
        if !target.0.is_some_and(|chased| decoys.contains(chased)) {
            let from = transform.translation.truncate();
            let in_sight = decoys.iter().filter(|(.., decoy)| {
                let offset = torus.delta(from, decoy.translation.truncate());
                rules.decoy.is_seen(offset, heading.0)
            });
            let ship = known
                .get(quarry.0)
                .map(|ship| (ship.entity, ship.id, ship.position));
            target.0 = nearest_place(&torus, from, in_sight.map(place_of).chain(ship));
        }
        let owner = target.0.and_then(|chased| owners.get(chased).ok()).copied();
        lure.player = owner.or(known.get(target.0).map(|guess| guess.owner));
        turned.by = lure.player.filter(|_| rules.crossfire.on);
        turned.until = lure.player.map_or(0, |_| u64::MAX);
    }
}

/// Torpedoes burn out when the last ship in play is destroyed, so that the next need not wait long.
fn burn_out(
    spawner: Spawner,
    roster: Roster,
    mut wrecks: MessageReader<Wreck>,
    mut seekers: Query<&mut Expires, With<Seeker>>,
) {
    let lost = wrecks.read().filter(|wreck| wreck.kind == Kind::SHIP);
    if lost.count() > 0 && !roster.has_ship() {
        for mut expires in &mut seekers {
            expires.0 = expires.0.min(spawner.after(spawner.rules.torpedo.burn_out));
        }
    }
}
