//! What wrecks leave, and its collection.

use deflection_enemies::{Capture, Loot};
use deflection_rules::frame::SectorPhase;
use deflection_ships::spawn_wingman;
use deflection_world::prelude::*;

use super::{progress::Progress, sector::Sector};

const RADIUS: f32 = 8.0;
/// The most that one piece is worth, unless that would make more than `MOST_PIECES`.
const PIECE: u32 = 4;
const MOST_PIECES: u32 = 16;
/// The points for each unit.
const POINTS: u32 = 10;
/// For how many seconds a piece lasts, and how fast pieces drift apart.
const LIFE: f32 = 30.0;
const SCATTER: f32 = 30.0;
/// A ship draws in any pickup that is this near, and from further once the job is over.
const REACH: f32 = 100.0;
const REACH_AFTERWARDS: f32 = 320.0;
/// The speed at which a pickup is drawn in, and how quickly it gains that, as a share in a second.
const DRAW: f32 = 320.0;
const GRIP: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Salvage>()
        .add_to_phase(Phase::Steer, draw_in)
        .add_to_phase(Phase::React, (collect, scatter));
}

/// A piece of a wreck.
#[derive(Component, Debug, Clone, Save)]
pub(super) struct Salvage {
    amount: u32,
    /// The component that is made from the wreck's aimer or its law.
    component: Option<String>,
}

/// The key of the component that is made from what was captured, if there is one.
fn component_from(capture: Capture, rules: &Rules) -> Option<String> {
    let found = rules
        .components
        .iter()
        .find(|(_, component)| match capture {
            Capture::Aimer(aimer) => component.aimer() == Some(aimer),
            Capture::Steering(steered) => component.law().map(Steered::Law) == Some(steered),
        });
    found.map(|(key, _)| key.clone())
}

fn scatter(
    mut spawner: Spawner,
    mut wrecks: MessageReader<Wreck>,
    progress: Res<Progress>,
    gravity: Res<Gravity>,
    mut sector: ResMut<Sector>,
    bodies: Query<(&Loot, Option<&Capture>, &Body, Flying)>,
    lying: Query<&Salvage>,
) {
    let mut left = Vec::new();
    for wreck in wrecks.read().filter(|wreck| !wreck.is_swallowed()) {
        let Ok((&Loot(loot), capture, body, flying)) = bodies.get(wreck.entity) else {
            continue;
        };
        let is_new = |key: &String| {
            let mut known = (progress
                .captured
                .iter()
                .chain(&sector.captured)
                .chain(&left))
            .chain(lying.iter().flat_map(|piece| &piece.component));
            !known.any(|other| other == key)
        };
        let component = capture
            .and_then(|capture| component_from(*capture, &spawner.rules))
            .filter(is_new);
        left.extend(component.clone());
        let count = loot.div_ceil(PIECE).min(MOST_PIECES);
        let pieces = (0..count).map(|piece| Salvage {
            amount: (loot + piece) / count,
            component: None,
        });
        let part = component.is_some().then_some(Salvage {
            amount: 0,
            component,
        });
        for piece in pieces.chain(part) {
            let aside = sector.scatter.direction() * sector.scatter.between([0.3, 1.0]);
            let position = flying.position() + aside * body.radius / 2.0;
            let velocity = if gravity.wells().is_empty() {
                flying.velocity() / 6.0 + aside * SCATTER
            } else {
                gravity.circular_velocity(position) + aside * SCATTER / 4.0
            };
            spawn(&mut spawner, piece, (position, velocity));
        }
    }
}

fn spawn(spawner: &mut Spawner, loot: Salvage, (position, velocity): (Vec2, Vec2)) {
    let body = Blueprint::new(Kind::SALVAGE, Team::Neutral, Class::Pickup, RADIUS);
    let (body, expires) = match loot.component {
        Some(_) => (
            body.looking_like(const { Appearance::new("captured-part") }),
            u64::MAX,
        ),
        None => (body, spawner.after(LIFE)),
    };
    let bounty = Bounty(loot.amount.saturating_mul(POINTS));
    let parts = (loot, bounty, Expires(expires), Damage(0));
    spawner.spawn(body, position, velocity).insert(parts);
}

fn collect(
    mut spawner: Spawner,
    mut pickups: MessageReader<PickedUp>,
    mut sector: ResMut<Sector>,
    pieces: Query<(&Salvage, &Transform)>,
) {
    for pickup in pickups.read() {
        let Ok((loot, at)) = pieces.get(pickup.item) else {
            continue;
        };
        sector.pot = sector.pot.saturating_add(loot.amount);
        sector.captured.extend(loot.component.clone());
        let captured = (loot.component.as_ref()).and_then(|key| spawner.rules.components.get(key));
        if let Some(component) = captured.cloned() {
            let chance = sector.scatter.fork();
            spawn_wingman(
                &mut spawner,
                pickup.owner,
                (component.turret, component.launcher),
                at.translation.xy(),
                chance,
            );
        }
        spawner.log(match loot.component.clone() {
            Some(component) => Event::Captured { component },
            None => Event::Salvaged {
                amount: loot.amount,
                player: pickup.owner.0,
                position: at.translation.xy(),
            },
        });
    }
}

fn draw_in(
    torus: Res<Torus>,
    sector: Res<Sector>,
    mut items: Query<(&Class, &Transform, &mut Velocity), Without<Ship>>,
    ships: Query<(&Body, Flying), With<Ship>>,
) {
    let reach = match sector.phase {
        SectorPhase::Working => REACH,
        _ => REACH_AFTERWARDS,
    };
    for (_, at, mut velocity) in items
        .iter_mut()
        .filter(|(class, ..)| **class == Class::Pickup)
    {
        let offsets = ships.iter().map(|(body, ship)| {
            let offset = torus.delta(at.translation.xy(), ship.position());
            (offset.length(), body.id, offset, ship.velocity())
        });
        let nearest = offsets.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        if let Some((_, _, offset, along)) = nearest.filter(|(distance, ..)| *distance < reach) {
            let wanted = along + offset.normalize_or_zero() * DRAW;
            velocity.linear = velocity.linear.lerp(wanted, GRIP * DT);
        }
    }
}
