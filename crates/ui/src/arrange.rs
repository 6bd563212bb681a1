//! Turns the rows that a screen has declared into the page that is on screen.

use deflection_input::{Prompts, TouchControls};
use deflection_store::Settings;

use crate::{
    Focus, footer,
    layout::Layout,
    measure::Metrics,
    notices::Notices,
    page::{Page, PicturePlace},
    prelude::*,
};

/// The room that the page has left for a picture, if it asked for any.
#[derive(Resource, Default)]
pub struct PictureArea(pub Option<Rect>);

pub(super) fn lay_out(
    mut page: ResMut<Page>,
    mut layout: ResMut<Layout>,
    mut focus: ResMut<Focus>,
    mut picture: ResMut<PictureArea>,
    canvas: Res<Canvas>,
    notices: Res<Notices>,
    prompts: Prompts,
    thumbs: Res<TouchControls>,
    settings: Res<Settings>,
) {
    let page = std::mem::take(&mut *page);
    let (rows, keys, place) = (page.rows, page.keys, page.picture);
    let page_width = match place {
        Some(PicturePlace::Beside(width)) => width,
        _ => canvas.text_width(),
    };
    let metrics = Metrics::new(&rows, &canvas, page_width, *prompts.device);
    let was_scrolling = layout.max_scroll > 0.0;
    *layout = Layout {
        is_on_screen: true,
        rows,
        keys,
        metrics,
        ..default()
    };
    focus.row = focus.row.min(layout.focusable().count().saturating_sub(1));

    let bindings = &settings.bindings;
    footer::add_prompts(&mut layout, &focus, was_scrolling, &prompts, bindings);
    let floor = footer::place(&mut layout, canvas.half, *prompts.device, thumbs.buttons())
        + layout.metrics.gap / 2.0;
    let ceiling = canvas.half.y - notices.height - layout.metrics.gap;
    let area = Rect::new(-canvas.half.x, floor, canvas.half.x, ceiling);
    let is_above = matches!(place, Some(PicturePlace::Above));
    picture.0 = layout.place(area, page.is_top_aligned, is_above, &mut focus);
    if let Some(PicturePlace::Beside(_)) = place {
        picture.0 = Some(layout.move_aside(area));
    } else if let Some(PicturePlace::Whole) = place {
        let controls = layout
            .in_region(Region::Bottom)
            .filter(|row| row.id.is_some());
        let floor = controls.map(|row| row.area.max.y).fold(floor, f32::max);
        picture.0 = Some(Rect::new(
            area.min.x,
            floor,
            area.max.x,
            canvas.half.y - notices.height,
        ));
    }
    layout.live_picture = picture.0.filter(|_| page.is_picture_live);
}
