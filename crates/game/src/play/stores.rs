//! The player's decoys and torpedoes.

use bevy::prelude::*;
use deflection_guidance::{Guidance, Law};
use deflection_physics::{Body, Flying, Heading, Intent, Target, Torus};

use super::{Describe, Detail, Expires, Owner, Player, Ship, Spawner, Stage, Wave, nearest};
use crate::{
    Button, Kind, Side, Thing,
    frame::{self, Frame},
    rules::Rules,
};

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Player, Stores>()
        .add_systems(
            FixedUpdate,
            (
                choose_targets.in_set(Stage::OwnTorpedoes),
                (resupply, release).chain().in_set(Stage::Stores),
            ),
        )
        .add_systems(PostStartup, resupply)
        .add_systems(Describe, describe.in_set(Detail::Stores));
}

#[derive(Component)]
pub(crate) struct Decoy;

/// What a player has left to drop or launch.
#[derive(Component, Debug, Default, Hash)]
pub(crate) struct Stores {
    pub decoys: u32,
    pub torpedoes: u32,
    /// The wave, the ship's launch and the count of torpedoes earned, when last supplied.
    supplied: Option<(u32, u64, u64)>,
}

fn resupply(rules: Res<Rules>, wave: Res<Wave>, mut players: Query<(&Player, &mut Stores)>) {
    let own = &rules.ship.torpedo;
    for (player, mut stores) in &mut players {
        let earned = player.score.checked_div(own.every.into()).unwrap_or(0);
        let before = stores
            .supplied
            .replace((wave.number, player.launched, earned));
        if before.is_none_or(|(number, launched, _)| {
            (number, launched) != (wave.number, player.launched)
        }) {
            stores.decoys = rules.decoy.stock;
        }
        stores.torpedoes = match before {
            None => own.stock,
            Some((.., had)) => (u64::from(stores.torpedoes) + earned - had)
                .min(own.most.max(own.stock).into()) as u32,
        };
    }
}

fn release(
    mut spawner: Spawner,
    mut stores: Query<&mut Stores>,
    ships: Query<(&Owner, &Intent, Flying), With<Ship>>,
) {
    for (owner, intent, ship) in &ships {
        let Ok(mut stores) = stores.get_mut(owner.0) else {
            continue;
        };
        let heading = ship.flight().heading;
        let nose = Vec2::from_angle(heading);
        let reach = nose * spawner.rules.ship.radius;
        if Button::Decoy.is_in(intent.buttons) && stores.decoys > 0 {
            stores.decoys -= 1;
            let (kick, expires) = (
                spawner.rules.decoy.kick,
                Expires(spawner.after(spawner.rules.decoy.life)),
            );
            // Most of the ship's speed is left behind, so that the two part quickly.
            let velocity = ship.velocity() / 4.0 - nose * kick;
            spawner
                .spawn(Thing::Decoy, ship.position() - 2.0 * reach, velocity)
                .insert((Decoy, *owner, expires));
        }
        if Button::Torpedo.is_in(intent.buttons) && stores.torpedoes > 0 {
            stores.torpedoes -= 1;
            let own = spawner.rules.ship.torpedo.clone();
            let guidance = Guidance::new(Law::Predictive, own.speed, own.turn_rate.to_radians());
            let parts = (
                guidance,
                Heading(heading),
                *owner,
                Expires(spawner.after(own.life)),
            );
            spawner
                .spawn(
                    Thing::Torpedo(Side::Ship),
                    ship.position() + reach,
                    nose * own.speed,
                )
                .insert(parts);
        }
    }
}

/// A torpedo keeps its target while that lasts. It prefers a craft, and then anything else.
fn choose_targets(
    torus: Res<Torus>,
    mut torpedoes: Query<(&Transform, &mut Target), (With<Guidance>, With<Owner>)>,
    others: Query<((Entity, &Body, &Transform), &Thing), Without<Owner>>,
) {
    for (transform, mut target) in &mut torpedoes {
        if target.0.is_some_and(|chased| others.contains(chased)) {
            continue;
        }
        let of = |kinds: &[Kind]| {
            let fit = others
                .iter()
                .filter(|(_, thing)| kinds.contains(&thing.kind()));
            nearest(
                &torus,
                transform.translation.truncate(),
                fit.map(|(body, _)| body),
            )
        };
        target.0 = of(&[Kind::Carrier, Kind::Saucer, Kind::Raider])
            .or_else(|| of(&[Kind::Torpedo, Kind::Asteroid]));
    }
}

fn describe(mut frame: ResMut<Frame>, stores: Single<&Stores>) {
    frame.status.stores = frame::Stores {
        decoys: stores.decoys,
        torpedoes: stores.torpedoes,
    };
}
