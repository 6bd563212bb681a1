//! The footer: a page's shortcuts as buttons, and hints about its keys.

use deflection_input::{Prompts, TouchButton};

use crate::{Focus, layout::Layout, prelude::*, shortcuts};

/// The space between the footer and each side of the window.
const SIDE_MARGIN: f32 = 10.0;

/// Names each shortcut's key and adds hints for the row in focus, or leaves both out for touch.
pub fn add_prompts(
    layout: &mut Layout,
    focus: &Focus,
    scrolls: bool,
    prompts: &Prompts,
    bindings: &Bindings,
) {
    if *prompts.device == Device::Touch {
        return remove_hints(layout);
    }
    shortcuts::name_keys(layout, prompts, bindings);
    if layout.keys != KeyMode::Menu {
        return;
    }
    let mut hints = Vec::new();
    if layout.focusable().count() > 1 {
        hints.push("↑ ↓ move".to_owned());
    } else if scrolls {
        hints.push("↑ ↓ scroll".to_owned());
    }
    hints.extend(layout.focused(focus).map(|row| match row.widget {
        Widget::Value { .. } | Widget::Scale(_) => "← → change".to_owned(),
        _ => format!("{} choose", prompts.nav(Nav::Confirm)),
    }));
    // The hints come first, and are all one width, so that the buttons stay where they are.
    let rows = hints
        .into_iter()
        .map(|hint| Row::new(Region::Footer, Widget::Hint(format!("{hint:^12}"))));
    layout.rows.splice(0..0, rows);
}

/// Places the footer in as many lines as it needs, and gives the height of its top.
pub fn place(layout: &mut Layout, half: Vec2, device: Device, thumbs: &[TouchButton]) -> f32 {
    let (mut left, mut right) = (SIDE_MARGIN - half.x, half.x - SIDE_MARGIN);
    // It keeps between the touch controls, unless they are above it.
    let is_beside =
        |own: &TouchButton| own.centre.y - own.radius < layout.metrics.row_height - half.y;
    for own in thumbs
        .iter()
        .filter(|_| device == Device::Touch && thumbs.iter().any(is_beside))
    {
        if own.centre.x < 0.0 {
            left = left.max(own.centre.x + own.radius);
        } else {
            right = right.min(own.centre.x - own.radius);
        }
    }
    let room = right - left;
    let footer = layout.in_region(Region::Footer);
    let width: f32 = footer.map(|row| layout.metrics.size(&row.widget).x).sum();
    if width > room {
        remove_hints(layout);
    }
    let (rows, metrics) = (&mut layout.rows, &layout.metrics);
    let mut lines: Vec<(f32, Vec<&mut Row>)> = Vec::new();
    for row in rows.iter_mut().filter(|row| row.region == Region::Footer) {
        let width = metrics.size(&row.widget).x;
        match lines.last_mut() {
            Some((used, line)) if *used + width <= room => {
                *used += width;
                line.push(row);
            }
            _ => lines.push((width, vec![row])),
        }
    }
    let mut y = metrics.gap.min(SIDE_MARGIN) - half.y;
    for (width, line) in lines.into_iter().rev() {
        // Over a game it keeps to a corner, unless a thumb is there.
        let mut x = if layout.keys == KeyMode::Game && device != Device::Touch {
            right - width
        } else {
            (-width / 2.0).min(right - width).max(left)
        };
        for row in line {
            let corner = Vec2::new(x, y);
            row.area = Rect::from_corners(corner, corner + metrics.size(&row.widget));
            x = row.area.max.x;
        }
        y += metrics.row_height;
    }
    y
}

fn remove_hints(layout: &mut Layout) {
    layout
        .rows
        .retain(|row| !matches!(row.widget, Widget::Hint(_)));
}
