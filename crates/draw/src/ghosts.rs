//! Ghosts: the marks of where an enemy's gun expects a ship, from its signal until its shot arrives.

use std::collections::BTreeMap;

use deflection_game::frame::{Ghost, GunView, Shot};
use deflection_gunnery::Aimer;
use deflection_physics::DT;

use crate::{prelude::*, view::GizmoSet};

/// A ghost is this much larger than the ship, so that it shows round one that has not moved.
const SIZE: f32 = 1.35;
/// A ghost that is thought less likely than this is not drawn.
const UNLIKELY: f32 = 0.04;
/// An aim point that is more seconds away than this gets no ghost.
const FURTHEST: f32 = 10.0;

/// The aimed shots that are on their way, by id.
#[derive(Resource, Default)]
pub(super) struct Incoming(pub BTreeMap<u64, AimedShot>);

/// A shot, and what its gun expected.
pub(super) struct AimedShot {
    pub shot: Shot,
    pub ghost: Ghost,
    /// The game's time at which it should arrive, in seconds.
    pub arrives: f64,
    /// The nearest that it has been to a ship.
    pub closest: f32,
}

pub(super) fn follow(shown: Res<ShownFrame>, mut incoming: ResMut<Incoming>) {
    let (frame, shots) = (&*shown.frame, &mut incoming.0);
    shots.retain(|id, _| !shown.is_cut && frame.body(*id).is_some());
    for seen in &shown.events {
        if let Event::Fired {
            id,
            aim_point: Some(position),
            ..
        } = seen.event
            && let Some(body) = frame.body(id).filter(|body| body.team != Team::Players)
            && let Some(shot) = body.shot
        {
            let gun = frame.guns.iter().rfind(|gun| gun.id == shot.shooter);
            let expected = gun.and_then(|gun| gun.ghosts.first());
            let heading = expected.map_or(0.0, |ghost| ghost.heading);
            let aimed = AimedShot {
                shot,
                ghost: Ghost {
                    position,
                    heading,
                    share: 1.0,
                },
                arrives: frame.tick.saturating_sub(1) as f64 * f64::from(DT) + f64::from(shot.time),
                closest: f32::INFINITY,
            };
            shots.insert(id, aimed);
        }
    }
    let torus = Torus::new(frame.arena);
    for (id, aimed) in shots {
        if let Some(body) = frame.body(*id) {
            let distance = |ship: &BodyView| torus.distance(ship.position, body.position);
            aimed.closest = frame.ships().map(distance).fold(aimed.closest, f32::min);
        }
    }
}

pub(super) fn draw(mut arena: ArenaCanvas, scene: Scene, incoming: Res<Incoming>) {
    let (mut painter, shown) = arena.painter();
    let (frame, settings) = (&*shown.frame, &scene.settings);
    let is_wanted = settings.ghosts || frame.lesson.is_some() || frame.range.is_some();
    if !is_wanted || !matches!(scene.view.gizmos, GizmoSet::AsChosen | GizmoSet::Showcase) {
        return;
    }
    let Some(radius) = frame.ships().next().map(|ship| ship.radius) else {
        return;
    };
    let strength = if settings.high_contrast { 1.0 } else { 0.9 };
    let has_gizmos = scene.overlays.gizmos || scene.view.gizmos == GizmoSet::Showcase;
    for (gun, progress) in signalling(frame) {
        let pen = pen(gun.expects_hit).dim(strength * (0.85 + 0.15 * progress));
        if !has_gizmos {
            painter.dashed(&gun.line_of_fire, pen.dim(0.8));
            draw_assumed_path(&mut painter, &gun.assumed_path, pen.dim(0.8));
        }
        draw_ghosts(&mut painter, &gun.ghosts, radius, pen);
    }
    for aimed in incoming.0.values() {
        let left = (aimed.arrives - shown.seconds()) as f32;
        if left > 0.0 && (aimed.shot.expects_hit || frame.range.is_some()) {
            let pen = pen(aimed.shot.expects_hit).dim(0.8 * strength);
            draw_ghosts(&mut painter, &[aimed.ghost], radius, pen);
        }
    }
}

/// A dot for each point after the first or, if there are only two, dots along the line between them.
fn draw_assumed_path(painter: &mut Painter, path: &[Vec2], pen: Pen) {
    if let [from, to] = *path {
        let dots = (from.distance(to) / painter.fixed(9.0)).min(60.0) as u16;
        for dot in 1..dots {
            painter.dot(from.lerp(to, f32::from(dot) / f32::from(dots)), pen);
        }
    } else {
        path.iter().skip(1).for_each(|at| painter.dot(*at, pen));
    }
}

/// Each gun that is signalling an aimed shot, and how far its signal has got.
pub(super) fn signalling(frame: &Frame) -> impl Iterator<Item = (&GunView, f32)> {
    (frame.signalling()).filter(|(gun, _)| gun.aimer != Aimer::Random && gun.time < FURTHEST)
}

fn pen(expects_hit: bool) -> Pen {
    if expects_hit {
        palette::DANGER.thin()
    } else {
        palette::GIZMO.dim(0.7)
    }
}

/// Draws a gun's ghosts. The first is the one shot at, and has a ring. The rest are as bright as they
/// are likely.
pub fn draw_ghosts(painter: &mut Painter, ghosts: &[Ghost], radius: f32, pen: Pen) {
    for (index, ghost) in ghosts.iter().enumerate() {
        let nose = Vec2::from_angle(ghost.heading) * (radius * SIZE);
        if index == 0 {
            painter.shape("ship", ghost.position, nose, pen);
            painter.dashed_circle(ghost.position, 1.55 * SIZE * radius, pen);
            painter.keep_clear(ghost.position, SIZE * radius);
        } else if ghost.share >= UNLIKELY {
            let pen = pen.dim((0.6 + 0.6 * ghost.share).min(0.9));
            painter.shape("ship", ghost.position, nose, pen);
        }
    }
}
