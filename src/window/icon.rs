//! The window's icon: a ship, and the shot that leads it. `assets/icon/icon.svg` is the same picture.

use bevy::{ecs::system::NonSendMarker, prelude::*, window::WindowCreated};
use deflection_canvas::{Canvas, Picture, palette};

const SIDE: u32 = 64;

pub fn plugin(app: &mut App) {
    let set = |marker: NonSendMarker| deflection_platform::set_icon(marker, SIDE, pixels());
    if !deflection_platform::IS_BROWSER {
        app.add_systems(Update, set.run_if(on_message::<WindowCreated>));
    }
}

fn pixels() -> Vec<u8> {
    let mut canvas = Canvas::of_size(Vec2::splat(SIDE as f32));
    let (meeting, red) = (vec2(17.0, 17.0), palette::DANGER.wide(3.0));
    let hull = palette::SHIP.wide(3.6);
    canvas.icon("ship", vec2(-8.0, -7.0), vec2(11.0, 10.0), hull);
    let shot = palette::HIGHLIGHT.wide(3.0);
    canvas.line(vec2(24.0, -25.0), vec2(19.5, 2.0), shot);
    canvas.circle(meeting, 8.0, 20, red);
    let picture = Picture::of(&canvas);
    let opaque = |[red, green, blue]: [u8; 3]| [red, green, blue, 255];
    picture.pixels().flat_map(opaque).collect()
}
