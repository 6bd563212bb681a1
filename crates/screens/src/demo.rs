//! The demonstration beside the title. While the game is drawn, the canvas poses as a smaller one,
//! so nothing in `draw` needs to know that it has only a part of the window.

use std::mem;

use deflection_canvas::Line;
use deflection_draw::DrawGame;
use deflection_physics::ticks;
use deflection_play::ShownFrame;
use deflection_ui::PictureArea;

use crate::{prelude::*, title::title};

pub(super) fn plugin(app: &mut App) {
    let restart = restart.before(title).run_if(in_state(Screen::Title));
    // Other screens have a picture of their own in that area.
    let narrow = narrow.run_if(in_state(Screen::Title));
    let framing = (narrow.before(DrawGame), widen.after(DrawGame));
    app.init_resource::<Narrowed>()
        .add_systems(Update, restart.in_set(Phase::Screen))
        .add_systems(Update, framing.in_set(Phase::Show));
}

fn restart(game: NonSend<CurrentGame>, mut navigator: Navigator) {
    let is_out_of_time = (game.active())
        .is_some_and(|player| player.frame().tick >= ticks(player.setup.scenario.seconds).into());
    if game.has_ended || is_out_of_time {
        navigator.start(GameKind::Demo);
    }
}

/// While the canvas poses as the picture: where that is, and the window's own canvas.
#[derive(Resource, Default)]
struct Narrowed(Option<(Rect, Canvas)>);

fn narrow(
    mut canvas: ResMut<Canvas>,
    mut narrowed: ResMut<Narrowed>,
    room: Res<PictureArea>,
    shown: Res<ShownFrame>,
) {
    let Some(room) = room.0 else { return };
    let arena = shown.frame.arena.max(Vec2::ONE);
    let size = arena * (room.size().max(Vec2::ONE) / arena).min_element();
    let picture = Canvas {
        half: size / 2.0,
        scale: canvas.scale,
        high_contrast: canvas.high_contrast,
        gives_way: true,
        ..default()
    };
    let whole = mem::replace(&mut *canvas, picture);
    narrowed.0 = Some((Rect::from_center_size(room.center(), size), whole));
}

fn widen(mut canvas: ResMut<Canvas>, mut narrowed: ResMut<Narrowed>) {
    let Some((area, whole)) = narrowed.0.take() else {
        return;
    };
    let mut picture = mem::replace(&mut *canvas, whole);
    picture.add_scenery(0.0);
    canvas.clip = Some(area);
    for Line { ends, pen } in &picture.lines {
        canvas.line(ends[0] + area.center(), ends[1] + area.center(), *pen);
    }
    canvas.clip = None;
    canvas.rectangle(area, palette::QUIET.dim(0.45));
}
