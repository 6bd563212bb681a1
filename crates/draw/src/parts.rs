//! A boss's parts: a turret's head points where it aims, and a part is named while it attacks.

use std::collections::BTreeMap;

use deflection_physics::turn_between;

use crate::{prelude::*, wounds::Wounds};

/// How fast a head turns, in radians a second, and how far to either side of straight out.
const SLEW: f32 = 7.0;
const ARC: f32 = 1.9;

/// Each head's angle from straight out, by its part's id, and the game's time at which that was so.
#[derive(Default)]
pub(super) struct Heads {
    angles: BTreeMap<u64, f32>,
    clock: f64,
}

pub(super) fn draw(
    mut arena: ArenaCanvas,
    scene: Scene,
    wounds: Res<Wounds>,
    mut heads: Local<Heads>,
) {
    let (mut painter, shown) = arena.painter();
    let (frame, now) = (&*shown.frame, shown.seconds());
    let most = SLEW * (now - std::mem::replace(&mut heads.clock, now)).max(0.0) as f32;
    heads
        .angles
        .retain(|id, _| !shown.is_cut && frame.body(*id).is_some());
    for body in &frame.bodies {
        let (look, at) = (Look::of(body), shown.position(body));
        let (outward, pen) = (shown.heading(body).unwrap_or(0.0), shapes::pen(body));
        if let Some(head) = &look.head {
            let wanted = aim(frame, body).map_or(0.0, |aim| turn_between(outward, aim));
            let wanted = if wanted.abs() < ARC { wanted } else { 0.0 };
            let angle = heads.angles.entry(body.id).or_insert(wanted);
            *angle += (wanted - *angle).clamp(-most, most);
            let pen = match body.signal {
                Some(_) => palette::DANGER.wide(2.4),
                None => wounds.flashed(body, pen, &scene),
            };
            let nose = Vec2::from_angle(outward + *angle) * body.radius;
            painter.shape(head, at, nose, pen);
        }
        // Behind a menu, the name would read as one of its rows.
        let is_named =
            look.pickup || scene.overlays.gizmos || body.signal.or(body.launch).is_some();
        if let Some(name) = look
            .label
            .as_ref()
            .filter(|_| is_named && !scene.view.is_background())
        {
            let away = Vec2::from_angle(outward) * (1.7 * body.radius * painter.scale + 9.0);
            painter.tag(at, away, pen.dim(0.8), scene.name_of(name));
        }
    }
}

/// The direction in which a body's gun would fire now.
fn aim(frame: &Frame, body: &BodyView) -> Option<f32> {
    let gun = frame.guns.iter().rfind(|gun| gun.id == body.id)?;
    let [from, to] = gun.line_of_fire.first_chunk()?;
    Some((to - from).try_normalize()?.to_angle())
}
