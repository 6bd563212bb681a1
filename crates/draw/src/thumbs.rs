//! The controls on a touch screen. They are drawn only once it has been touched.

use deflection_canvas::{font, ring_lines};
use deflection_input::{Device, RIM, TouchButton, TouchControls};
use deflection_store::Action;

use crate::{
    prelude::*,
    scoreboard::{harpoon_verb, stores},
};

/// The sides of each circle.
const SIDES: u32 = 40;
/// The radius of the stick's knob, as a share of the stick's.
const KNOB: f32 = 0.3;
/// Paragraphs keep between the controls only where that leaves them this much width.
const LEAST_TEXT: f32 = 400.0;

pub(super) fn draw(mut canvas: ResMut<Canvas>, thumbs: Res<TouchControls>, scene: Scene) {
    let shown = &*scene.shown;
    let is_shown = *scene.prompts.device == Device::Touch && scene.is_live();
    let Some(player) = (shown.frame.players.get(shown.own_player())).filter(|_| is_shown) else {
        return;
    };
    for control in thumbs.buttons() {
        match control.action {
            Action::Thrust => stick(&mut canvas, control, &thumbs),
            action => button(&mut canvas, control, player, pen(thumbs.holds(action))),
        }
    }
    let mut gap = canvas.half.x;
    for control in thumbs.buttons() {
        // Three boxes come near to its shape. One square would show in whatever flies behind it.
        for size in [vec2(1.6, 1.6), vec2(2.0, 1.25), vec2(1.25, 2.0)] {
            canvas.cover(Rect::from_center_size(
                control.centre,
                size * control.radius,
            ));
        }
        gap = gap.min(control.centre.x.abs() - control.radius - 10.0);
    }
    if 2.0 * gap >= LEAST_TEXT {
        canvas.side_inset = canvas.half.x - gap;
    }
}

fn pen(is_on: bool) -> Pen {
    if is_on {
        palette::HIGHLIGHT
    } else {
        palette::QUIET.dim(0.8)
    }
}

fn stick(canvas: &mut Canvas, control: &TouchButton, thumbs: &TouchControls) {
    let TouchButton { centre, radius, .. } = *control;
    canvas.circle(centre, radius, SIDES, pen(false).dim(0.7));
    let knob = centre + thumbs.push().clamp_length_max(1.0 - KNOB) * radius;
    let is_held = thumbs.holds(Action::Thrust);
    canvas.circle(knob, KNOB * radius, SIDES, pen(is_held));
    if thumbs.is_pointing {
        canvas.circle(
            centre,
            RIM * radius,
            SIDES,
            pen(thumbs.thrusts()).dim(0.6).thin(),
        );
        let rim = centre + Vec2::Y * radius * (1.0 + RIM) / 2.0;
        canvas.text(
            rim,
            Align::Centre,
            9.0,
            pen(thumbs.thrusts()).thin(),
            "Thrust",
        );
        return;
    }
    for (way, is_on) in [
        (Vec2::NEG_X, thumbs.turn() > 0.0),
        (Vec2::X, thumbs.turn() < 0.0),
        (Vec2::Y, thumbs.thrusts()),
    ] {
        let tip = centre + way * 0.84 * radius;
        for side in [way.perp(), -way.perp()] {
            canvas.line(tip, tip + (side - way) * 10.0, pen(is_on).wide(2.4));
        }
    }
    let at = centre + Vec2::Y * 0.5 * radius;
    // The knob would cut through the word.
    if knob.y + KNOB * radius < at.y - 5.0 {
        canvas.text(at, Align::Centre, 9.0, pen(false).thin(), "Thrust");
    }
}

fn button(canvas: &mut Canvas, control: &TouchButton, player: &PlayerView, pen: Pen) {
    let (action, centre, radius) = (control.action, control.centre, control.radius);
    let charge = match (action, player.deflect) {
        (Action::Hyperspace, _) => player.hyperspace,
        (Action::Deflect, Some(deflect)) => deflect.charge.min(1.0),
        _ => 1.0,
    };
    canvas.circle(centre, radius, SIDES, pen.dim(0.35));
    for [from, to] in ring_lines(centre, radius, SIDES).take((SIDES as f32 * charge) as usize) {
        canvas.line(from, to, pen);
    }
    let mut write = |up: f32, size, text: &str| {
        canvas.text(centre + Vec2::Y * up, Align::Centre, size, pen.thin(), text);
    };
    match stores(player).find(|store| store.0 == action) {
        Some((_, name, _, count)) => {
            write(6.0, 9.0, &font::capitalised(name));
            write(-11.0, 10.0, &format!("× {count}"));
        }
        None if action == Action::Hyperspace => {
            write(7.0, 8.5, "Hyper");
            write(-7.0, 8.5, "space");
        }
        None if let (Action::Deflect, Some(deflect)) = (action, player.deflect) => {
            write(7.0, 9.5, "Deflect");
            write(-12.0, 10.0, &format!("× {}", deflect.charge.floor()));
        }
        None if action == Action::Torpedo => {
            write(0.0, 9.0, &font::capitalised(harpoon_verb(player)))
        }
        None => write(0.0, 15.0, &format!("{action:?}")),
    }
}
