//! When saucers come, and which.

use bevy::prelude::*;
use deflection_physics::{Flying, ticks};

use super::{Chance, Describe, Detail, Dice, Player, Spawner, Stage, Wave, saucers};
use crate::{Event, Kind, Thing, frame::Frame, rules::Rules};

pub(crate) fn plugin(app: &mut App) {
    if app.world().resource::<Rules>().saucer.visits {
        app.init_resource::<Visits>()
            .add_systems(FixedUpdate, visit.in_set(Stage::Visits))
            .add_systems(Describe, describe.in_set(Detail::Arrivals));
    }
}

#[derive(Resource, Debug, Default)]
pub(super) struct Visits {
    /// Ticks since the last saucer went, not counting those in which a ship was awaited.
    pub quiet: u32,
    pub count: u32,
    /// The tick and the place of an arrival that has been announced.
    pub announced: Option<(u64, Vec2)>,
}

fn visit(
    mut spawner: Spawner,
    (mut visits, mut dice, wave): (ResMut<Visits>, ResMut<Dice>, Res<Wave>),
    players: Query<&Player>,
    bodies: Query<(&Thing, Flying)>,
    present: Query<(), With<saucers::Saucer>>,
) {
    if !present.is_empty() {
        (visits.quiet, visits.announced) = (0, None);
        return;
    }
    if players.iter().any(Player::is_waiting) {
        visits.announced = None;
        return;
    }
    visits.quiet = visits.quiet.saturating_add(1);
    let (now, rules, chance) = (spawner.now(), &spawner.rules, &mut dice.enemies);
    let lurking = wave.lurking(rules, now);
    let soonest = rules.saucer.lurk.interval.min(rules.saucer.interval);
    let interval = rules.saucer.interval.lerp(soonest, lurking);
    let from_left = visits.count.is_multiple_of(2);

    match visits.announced {
        None if visits.quiet >= ticks(interval - rules.saucer.announce) => {
            let x = if from_left {
                0.0
            } else {
                rules.arena.size.x.next_down()
            };
            let position = entrance(x, rules, &bodies, chance);
            visits.announced = Some((spawner.after(rules.saucer.announce), position));
            spawner.log(Event::Incoming {
                kind: Kind::Saucer,
                position,
            });
        }
        Some((arrives, position)) if arrives <= now => {
            let velocity = Vec2::X
                * if from_left {
                    rules.saucer.speed
                } else {
                    -rules.saucer.speed
                };
            let launched = players
                .iter()
                .map(|player| player.launched)
                .max()
                .unwrap_or(0);
            let truce = launched + u64::from(ticks(rules.spawn.truce));
            let due = spawner.after(rules.saucer.gun.reload).max(truce);
            let thing = choose(rules, wave.number, lurking, chance);
            saucers::send_in(
                &mut spawner,
                thing,
                (position, velocity),
                due,
                chance.fork(),
            );
            *visits = Visits {
                count: visits.count.wrapping_add(1),
                ..default()
            };
        }
        _ => {}
    }
}

/// Of a few spots on an edge, the one that will be clearest when the saucer comes.
fn entrance(x: f32, rules: &Rules, bodies: &Query<(&Thing, Flying)>, chance: &mut Chance) -> Vec2 {
    let (torus, height) = (rules.torus(), rules.arena.size.y);
    // Given this much room any spot will do, which keeps the entrance unpredictable.
    let enough = |thing: Thing| {
        if thing == Thing::Ship {
            height / 3.0
        } else {
            height / 6.0
        }
    };
    let room = |spot: Vec2| {
        let shares = bodies.iter().map(|(thing, body)| {
            let then = body.position() + body.velocity() * rules.saucer.announce;
            torus.distance(spot, then) / enough(*thing)
        });
        (shares.fold(1.0, f32::min), spot)
    };
    let spots = [(); 6].map(|()| room(Vec2::new(x, height * chance.between([0.1, 0.9]))));
    spots
        .into_iter()
        .fold(
            spots[0],
            |best, next| if next.0 > best.0 { next } else { best },
        )
        .1
}

fn choose(rules: &Rules, wave: u32, lurking: f32, chance: &mut Chance) -> Thing {
    let (small, ace) = (&rules.saucer.small, &rules.saucer.ace);
    let Some(since) = wave.checked_sub(small.first_wave) else {
        return Thing::LargeSaucer;
    };
    if !chance.happens((small.chance + small.chance_per_wave * since as f32).max(lurking)) {
        Thing::LargeSaucer
    } else if wave >= ace.first_wave && chance.happens(ace.chance) {
        Thing::Ace
    } else {
        Thing::SmallSaucer
    }
}

fn describe(visits: Res<Visits>, mut frame: ResMut<Frame>) {
    frame.incoming.extend(
        visits
            .announced
            .map(|(_, position)| (Kind::Saucer, position)),
    );
}
