//! Long games and extreme rules. `DEFLECTION_EFFORT=N` makes each do N times the work.

mod campaign_soak;
mod extremes;
mod soak;

use deflection_game::frame::Frame;

/// What is wrong with a frame, if anything.
fn fault(frame: &Frame) -> Option<String> {
    let is_inside = |at: bevy::math::Vec2| at.min_element() >= 0.0 && at.cmplt(frame.arena).all();
    let body = frame.bodies.iter().find(|it| {
        !(is_inside(it.position)
            && it.velocity.is_finite()
            && it.heading.is_none_or(f32::is_finite))
    });
    let gun = frame
        .guns
        .iter()
        .find(|it| !(it.aim_point.is_finite() && it.time.is_finite()));
    let homing = frame.homing.iter().find(|it| {
        !(it.aim_point.is_finite() && it.miss.is_finite() && it.turn_radius.is_finite())
    });
    (body.is_some() || gun.is_some() || homing.is_some())
        .then(|| format!("tick {}: {body:?} {gun:?} {homing:?}", frame.tick))
}
