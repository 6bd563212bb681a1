//! The game as a picture in a part of the window. While it is drawn, a smaller canvas stands in for the window's, so
//! nothing in `draw` needs to know.

use std::mem;

use deflection_draw::DrawGame;
use deflection_play::ShownFrame;
use deflection_ui::PictureArea;

use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    let framing = (narrow.before(DrawGame), widen.after(OnStage));
    app.init_resource::<Narrowed>()
        .configure_sets(Update, OnStage.after(DrawGame).in_set(Phase::Show))
        .add_systems(Update, framing.in_set(Phase::Show));
}

/// The systems that add to that picture.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct OnStage;

/// While the picture's canvas stands in: where the picture goes, and the window's own canvas.
#[derive(Resource, Default)]
struct Narrowed(Option<(Rect, Canvas)>);

/// The largest box with an arena's shape that fits in the middle of this room.
pub(super) fn fitted(arena: Vec2, room: Rect) -> Rect {
    let arena = arena.max(Vec2::ONE);
    Rect::from_center_size(
        room.center(),
        arena * (room.size().max(Vec2::ONE) / arena).min_element(),
    )
}

fn narrow(
    mut canvas: ResMut<Canvas>,
    mut narrowed: ResMut<Narrowed>,
    room: Res<PictureArea>,
    shown: Res<ShownFrame>,
    screen: Res<State<Screen>>,
) {
    let area = match (**screen, room.0) {
        (Screen::Title | Screen::Workbench, Some(room)) => fitted(shown.frame.arena, room),
        (Screen::Viewer, Some(room)) => room,
        // Other screens have a picture of their own in that area.
        _ => return,
    };
    let picture = Canvas {
        half: area.half_size().max(Vec2::ONE),
        scale: canvas.scale,
        high_contrast: canvas.high_contrast,
        gives_way: true,
        ..default()
    };
    narrowed.0 = Some((area, mem::replace(&mut *canvas, picture)));
}

fn widen(mut canvas: ResMut<Canvas>, mut narrowed: ResMut<Narrowed>, screen: Res<State<Screen>>) {
    let Some((area, whole)) = narrowed.0.take() else {
        return;
    };
    let mut picture = mem::replace(&mut *canvas, whole);
    picture.add_scenery(0.0);
    canvas.add_picture(picture, area);
    if **screen != Screen::Viewer {
        canvas.rectangle(area, palette::QUIET.dim(0.45));
    }
}
