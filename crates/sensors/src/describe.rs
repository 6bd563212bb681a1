//! Takes what the players cannot see out of the frame, and puts in both sides' guesses.

use deflection_gunnery::Radius;
use deflection_rules::frame::{BodyView, SensorView};
use deflection_world::prelude::*;

use crate::{
    reckoning::Reckoning,
    sight::LastSeen,
    signature::{SensorRange, Signature, Unseen},
};

/// A guess at an enemy is shown for this many times as long as enemies remember a ship.
const GUESS_MEMORY: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Conceal, (hide_enemies, show_reckonings));
}

fn hide_enemies(
    mut frame: ResMut<Frame>,
    rules: Res<Rules>,
    gravity: Res<Gravity>,
    unseen: Query<(&Body, Option<&LastSeen>), (With<Unseen>, Without<Owner>)>,
) {
    let frame = &mut *frame;
    let oldest = (frame.tick).saturating_sub(ticks(GUESS_MEMORY * rules.sensors.memory).into());
    for (body, last) in &unseen {
        let id = body.id.0;
        let Ok(index) = frame.bodies.binary_search_by_key(&id, |view| view.id) else {
            continue;
        };
        let view = frame.bodies.remove(index);
        frame.guns.retain(|gun| gun.id != id);
        frame.homing.retain(|homing| homing.id != id);
        frame.paths.retain(|path| path.id != id);
        frame.burns.retain(|burn| burn.id != id);
        let last = last
            .filter(|last| last.tick >= oldest)
            .map(|last| last.flight);
        if let Some(flight) = last.filter(|flight| !gravity.touches_surface(flight.position, 0.0)) {
            frame.guesses.push(BodyView {
                position: flight.position,
                velocity: flight.velocity,
                heading: view.heading.map(|_| flight.heading),
                thrust: 0.0,
                hull: 1,
                condition: default(),
                ..view
            });
        }
    }
}

fn show_reckonings(
    mut frame: ResMut<Frame>,
    range: Res<SensorRange>,
    rules: Res<Rules>,
    guesses: Query<(&Reckoning, &Radius, Flying)>,
    players: Query<(&Player, &Signature)>,
) {
    let now = frame.tick;
    for (reckoning, radius, flying) in guesses.iter().filter(|_| !range.sees_all()) {
        let number = reckoning.owner.0;
        let own = players.iter().find(|(player, _)| player.number == number);
        frame.players[number].sensors = own.map(|(_, signature)| SensorView {
            range: signature.stealth.sight * range.warm,
            seen_within: signature.seen_within(&range, now),
            hiding: signature.hiding,
            has_nudge: signature.has_nudge(&rules),
            has_ambush: signature.has_ambush() && rules.sensors.ambush > 1,
            is_cold: signature.is_cold(now),
        });
        if reckoning.is_guess() {
            frame.guesses.push(BodyView {
                id: u64::MAX - number as u64,
                kind: Kind::SHIP,
                appearance: if reckoning.is_searching() {
                    Appearance::SEARCH
                } else {
                    Kind::SHIP.into()
                },
                team: Team::Players,
                player: Some(number),
                radius: radius.0,
                rock_seed: None,
                position: flying.position(),
                velocity: flying.velocity(),
                heading: Some(flying.flight().heading),
                thrust: 0.0,
                shielded: false,
                hull: 1,
                signal: None,
                launch: None,
                steered: None,
                shot: None,
                condition: default(),
            });
        }
    }
    frame.guesses.sort_unstable_by_key(|guess| guess.id);
}
