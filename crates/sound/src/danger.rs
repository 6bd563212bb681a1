//! How much danger a frame holds, for the music to follow.

use deflection_catalogue::Look;
use deflection_game::{
    Kind,
    frame::{BodyView, Frame},
    world::Team,
};
use deflection_physics::Torus;

/// An enemy counts for more within this many units of a ship.
const NEAR: f32 = 500.0;
/// A body is on course for a ship if it passes within this many units of it in this many seconds.
const CLOSE: f32 = 40.0;
const SOON: f32 = 1.5;

/// The danger of the ship that is in most danger, from 0 to 1.
pub fn danger(frame: &Frame) -> f32 {
    let torus = Torus::new(frame.arena);
    let each = frame.ships().map(|ship| {
        let bodies = frame.bodies.iter();
        let others = bodies.filter(|body| body.team != Team::Players);
        let safety: f32 = others
            .map(|body| 1.0 - threat(frame, body, ship, &torus))
            .product();
        1.0 - safety
    });
    each.fold(0.0, f32::max)
}

fn threat(frame: &Frame, body: &BodyView, ship: &BodyView, torus: &Torus) -> f32 {
    let offset = torus.delta(ship.position, body.position);
    let nearness = (1.0 - offset.length() / NEAR).max(0.0);
    let velocity = body.velocity - ship.velocity;
    let when = (-offset.dot(velocity) / velocity.length_squared().max(1.0)).clamp(0.0, SOON);
    let gap = (offset + velocity * when).length() - body.radius - ship.radius;
    let on_course = (1.0 - gap / CLOSE).clamp(0.0, 1.0);
    match body.team {
        _ if body.signal.or(body.launch).is_some() => 0.7,
        _ if body.shot.is_some_and(|shot| shot.expects_hit) => 0.6,
        _ if body.kind == Kind::MISSILE => 0.4 * on_course,
        _ if body.kind == Kind::TORPEDO => 0.35 + 0.5 * nearness,
        Team::Enemies => 0.25 + 0.25 * nearness,
        _ if frame.sector.is_some() && Look::of(body).pickup => 0.0,
        _ => 0.04 * nearness + 0.35 * on_course,
    }
}
