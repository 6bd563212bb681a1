//! The picture beside one of the campaign's pages. A screen says what it is, and it is drawn once
//! the page has been laid out.

use deflection_canvas::Align;
use deflection_draw::DrawGame;
use deflection_ui::PictureArea;

use super::{
    dyson::{self, Sphere},
    ship_sheet::ShipSheet,
    stages::{self, STAGES},
};
use crate::prelude::*;

/// The height of what is written under the sphere, and the longest that its gauge gets.
const CAPTION: f32 = 96.0;
const GAUGE: f32 = 340.0;
/// The brightness of the sphere behind a page that has no room for it.
const BEHIND: f32 = 0.35;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Panel>()
        .add_systems(Update, draw.in_set(Phase::Show).before(DrawGame));
}

/// What to draw in this frame.
#[derive(Resource, Default)]
pub enum Panel {
    #[default]
    Empty,
    /// The Dyson sphere with this much salvage in it, of which all above `before` is new.
    Home { salvage: f32, before: u32 },
    /// A ship, with its slots and how it flies.
    Ship(ShipSheet),
    /// A ship, with what each component does.
    Build(ShipSheet),
}

fn draw(
    mut canvas: ResMut<Canvas>,
    mut panel: ResMut<Panel>,
    area: Res<PictureArea>,
    time: Res<Time>,
) {
    let sphere = |area: Rect, salvage: f32, before: u32| Sphere {
        centre: area.center(),
        radius: 0.48 * area.size().min_element(),
        built: stages::built(salvage),
        new_from: stages::built(before as f32),
        seconds: time.elapsed_secs_wrapped(),
    };
    match (std::mem::take(&mut *panel), area.0) {
        (Panel::Home { salvage, before }, Some(area)) => {
            let height = area.height().min(area.width() + CAPTION);
            let area = Rect::from_center_size(area.center(), area.size().with_y(height));
            let picture = Rect {
                min: area.min + Vec2::Y * CAPTION,
                ..area
            };
            sphere(picture, salvage, before).draw(&mut canvas);
            caption(&mut canvas, area, salvage);
        }
        (Panel::Home { salvage, before }, None) => {
            let mut own = Canvas::default();
            let window = Rect::from_center_half_size(Vec2::ZERO, canvas.half);
            sphere(window, salvage, before).draw(&mut own);
            (own.lines.iter_mut()).for_each(|line| line.pen = line.pen.dim(BEHIND));
            return canvas.scenery.append(&mut own.lines);
        }
        (Panel::Ship(sheet), Some(area)) => sheet.draw(&mut canvas, area),
        (Panel::Build(sheet), Some(area)) => sheet.draw_build(&mut canvas, area),
        _ => return,
    }
    canvas.covers.extend(area.0);
}

/// The sphere's stage, a gauge with a mark for each, and what comes next, at the foot of an area.
fn caption(canvas: &mut Canvas, area: Rect, salvage: f32) {
    let whole = salvage as u32;
    let foot = |x, above: f32| vec2(x, area.min.y + above);
    let line = |above| Rect::from_corners(foot(area.min.x, above), foot(area.max.x, above));
    let name = stages::around(whole).0.name;
    canvas.text_in(line(78.0), Align::Centre, 16.0, palette::SUN, name);

    let (length, built) = (GAUGE.min(0.9 * area.width()), stages::built(salvage));
    let start = line(53.0).center() - Vec2::X * length / 2.0;
    canvas.gauge(start, length, built / dyson::FINISHED, palette::PATH);
    for stage in (0..STAGES.len()).map(|stage| stage as f32) {
        let at = start + Vec2::X * length * stage / dyson::FINISHED;
        let pen = if stage <= built {
            palette::PATH
        } else {
            palette::QUIET.dim(0.6)
        };
        canvas.line(at - Vec2::Y * 5.0, at + Vec2::Y * 5.0, pen);
    }
    let total = format!("{whole} salvage in your Dyson sphere");
    let pen = palette::TEXT.thin();
    canvas.text_in(line(30.0), Align::Centre, 11.0, pen, &total);
    let outlook = stages::outlook(whole);
    canvas.text_in(line(9.0), Align::Centre, 10.0, palette::QUIET, &outlook);
}
