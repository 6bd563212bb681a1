//! Draws the page.

use deflection_canvas::{Align, Pen, font};

use crate::{
    Cells, Focus, Icon, Scale, Timeline,
    card::split,
    hit::Part,
    layout::Layout,
    measure::{FOOTER_PADDING, FOOTER_TEXT, Metrics, TOPIC_TEXT},
    notices::Notices,
    parts::{CURSOR_WIDTH, ICON_WIDTH, ValueParts, scale_parts},
    pointer::Pointer,
    prelude::*,
};

pub(super) fn paint(
    mut canvas: ResMut<Canvas>,
    layout: Res<Layout>,
    focus: Res<Focus>,
    pointer: Res<Pointer>,
    device: Res<Device>,
    notices: Res<Notices>,
) {
    let mouse = pointer.at.filter(|_| *device == Device::Mouse);
    let hovered = mouse.and_then(|at| layout.hit(at));
    let focused = (layout.focused(&focus)).filter(|_| layout.keys == KeyMode::Menu);
    // Over a game, buttons are boxed only for those who use a pointer.
    let is_boxed = layout.keys != KeyMode::Game || matches!(*device, Device::Mouse | Device::Touch);
    for row in &layout.rows {
        let is_body = row.region == Region::Body;
        if is_body && row.area.intersect(layout.viewport).is_empty() {
            continue;
        }
        if !is_body && row.id.is_some() {
            canvas.cover(row.area);
        }
        canvas.clip = is_body.then_some(layout.viewport);
        let mut painter = RowPainter {
            canvas: &mut canvas,
            metrics: &layout.metrics,
            area: row.area,
            focus: focused
                .filter(|focused| focused.id == row.id)
                .map(|_| focus.column),
            hovered: hovered.filter(|hit| hit.id == row.id).map(|hit| hit.part),
        };
        painter.row(row, is_boxed);
    }
    canvas.clip = None;
    canvas.top_inset = notices.height;
    // What is drawn from here on is the game's, and the page is in front of it.
    canvas.gives_way = true;
    if let Some(body) = layout.body_bounds() {
        let top = layout.in_region(Region::Top).map(|row| row.area.max.y);
        let max = body.max.with_y(top.fold(body.max.y, f32::max));
        canvas.occupied.push(Rect { max, ..body });
    }
    if let Some(bar) = layout.scroll_bar {
        let height = layout.max_scroll + bar.height();
        let at =
            |scroll: f32| Vec2::new(bar.center().x, bar.max.y - bar.height() * scroll / height);
        canvas.line(at(0.0), at(height), palette::QUIET.dim(0.4));
        let end = at(focus.scroll + bar.height());
        canvas.line(at(focus.scroll), end, palette::QUIET.wide(4.0));
    }
}

/// Draws one row.
struct RowPainter<'a> {
    canvas: &'a mut Canvas,
    metrics: &'a Metrics,
    area: Rect,
    /// If the row has the focus, the column that does.
    focus: Option<usize>,
    hovered: Option<Part>,
}

impl RowPainter<'_> {
    fn row(&mut self, row: &Row, boxes_shortcuts: bool) {
        match &row.widget {
            Widget::Text { is_hidden, .. } if *is_hidden => {}
            Widget::Text { text, style, .. } => {
                let (lines, size) = self.metrics.wrap(text, *style);
                // Text that has been shrunk needs a finer pen.
                let width = style.pen.width.min(size / 8.0).max(palette::QUIET.width);
                let pen = style.pen.wide(width);
                self.lines(self.area, Align::Centre, size, pen, &lines);
            }
            Widget::Topic { icon, name, text } => self.topic(icon, name, text),
            Widget::Button(label) => self.label(label),
            Widget::Card(card) => {
                card.paint(self.canvas, self.area, self.focus.is_some());
                self.clear_scenery();
            }
            Widget::Drawing(drawing) => {
                drawing.paint(self.canvas, self.area, 1.0);
                self.clear_scenery();
            }
            Widget::Value {
                label,
                value,
                share,
            } => {
                self.label(label);
                self.value(value, *share);
            }
            Widget::Cells(cells) => self.cells(cells),
            Widget::Scale(scale) => self.scale(scale),
            Widget::Timeline(timeline) => self.timeline(timeline),
            Widget::Shortcut { key, label, .. } => self.shortcut(key, label, boxes_shortcuts),
            Widget::Hint(text) => {
                self.canvas
                    .text_in(self.area, Align::Centre, FOOTER_TEXT, palette::QUIET, text);
            }
        }
    }

    /// Keeps the game from showing through as much of the row as is in view.
    fn clear_scenery(&mut self) {
        let view = self.canvas.clip.unwrap_or(self.area);
        self.canvas.cover(self.area.intersect(view));
    }

    fn pen(&self) -> Pen {
        self.focus.map_or(palette::IDLE, |_| palette::HIGHLIGHT)
    }

    /// Writes lines from the top of an area down, and gives what is left of it.
    fn lines(
        &mut self,
        mut area: Rect,
        align: Align,
        size: f32,
        pen: Pen,
        lines: &[String],
    ) -> Rect {
        for line in lines {
            let bottom = area.max.y - font::LINE_SPACING * size;
            let row = Rect::new(area.min.x, bottom, area.max.x, area.max.y);
            self.canvas.text_in(row, align, size, pen, line);
            area.max.y = bottom;
        }
        area
    }

    fn topic(&mut self, icon: &Icon, name: &str, text: &str) {
        let (left, right) = split(self.area, ICON_WIDTH);
        let at = Vec2::new(left.center().x - 6.0, left.max.y - 24.0);
        for [from, to] in &icon.lines {
            self.canvas
                .line(at + from * icon.radius, at + to * icon.radius, icon.pen);
        }
        let heading = &[name.to_owned()];
        let rest = self.lines(right, Align::Left, TOPIC_TEXT[0], icon.pen, heading);
        let lines = self.metrics.wrap_topic(text);
        let pen = palette::TEXT.thin();
        self.lines(rest, Align::Left, TOPIC_TEXT[1], pen, &lines);
    }

    /// A button's or a value's label, with a ship as the cursor if it has the focus.
    fn label(&mut self, label: &str) {
        let (size, pen) = (self.metrics.menu_text, self.pen());
        let left = if self.metrics.is_form {
            self.area.min.x + CURSOR_WIDTH
        } else {
            self.area.center().x - font::width(label, size) / 2.0
        };
        let start = Vec2::new(left, self.area.center().y);
        self.canvas.text(start, Align::Left, size, pen, label);
        if self.focus.is_some() {
            self.canvas
                .icon("ship", start - Vec2::X * 24.0, Vec2::X * 8.0, pen);
        }
    }

    fn value(&mut self, value: &str, share: Option<f32>) {
        let parts = ValueParts::of(self.area);
        let (size, pen) = (self.metrics.menu_text, self.pen());
        self.arrows(parts.arrows);
        let (area, align, size) = match share {
            Some(share) => {
                let start = parts.track.min.with_y(parts.track.center().y);
                self.track(start, parts.track.width(), share, pen);
                (parts.number, Align::Right, size.min(13.0))
            }
            None => (parts.value, Align::Centre, size),
        };
        self.canvas.text_in(area, align, size, pen, value);
    }

    fn arrows(&mut self, areas: [Rect; 2]) {
        let pen = self.pen().dim(self.focus.map_or(0.5, |_| 1.0));
        for ((by, arrow), area) in [(-1, "<"), (1, ">")].into_iter().zip(areas) {
            self.canvas
                .text_in(area, Align::Centre, self.metrics.menu_text, pen, arrow);
            if self.hovered == Some(Part::Arrow(by)) {
                self.outline(area, pen);
            }
        }
    }

    fn scale(&mut self, scale: &Scale) {
        let ((arrows, track), pen) = (scale_parts(self.area), self.pen());
        self.arrows(arrows);
        let words = Rect {
            min: track.min + Vec2::Y * 20.0,
            ..track
        };
        self.canvas
            .text_in(words, Align::Centre, 12.0, pen, &scale.words);
        let last = (scale.notches.len().max(2) - 1) as f32;
        let at =
            |notch: f32| track.min + vec2(track.width() * (notch / last).clamp(0.0, 1.0), 13.0);
        for (notch, pen) in scale.notches.iter().enumerate() {
            self.canvas
                .line(at(notch as f32 - 0.5), at(notch as f32 + 0.5), *pen);
        }
        let (handle, half) = (at(scale.at as f32), Vec2::Y * 4.0);
        self.canvas
            .line(handle - half, handle + half, pen.wide(6.0));
    }

    /// A gauge with a handle.
    fn track(&mut self, start: Vec2, length: f32, share: f32, pen: Pen) {
        self.canvas.gauge(start, length, share, pen);
        let handle = start + Vec2::X * length * share.clamp(0.0, 1.0);
        let half = Vec2::Y * 6.0;
        (self.canvas).line(handle - half, handle + half, pen.wide(3.0));
    }

    fn cells(&mut self, row: &Cells) {
        let size = self.metrics.text_size(row.size) * self.area.width() / row.full_width();
        let (label_area, areas) = row.split(self.area);
        if let Some(label) = &row.label {
            self.canvas
                .text_in(label_area, Align::Left, size, palette::TEXT, label);
        }
        for (index, (cell, area)) in row.cells.iter().zip(areas).enumerate() {
            let inside = area.inflate(-6.0);
            let canvas = &mut *self.canvas;
            let width = canvas.text_in(inside, Align::Centre, size, cell.pen, &cell.text);
            if cell.is_selected {
                let under = area.center() - Vec2::Y * (0.65 * size + 4.0);
                let half = Vec2::X * width / 2.0;
                canvas.line(under - half, under + half, cell.pen.wide(2.8));
            }
            if self.focus == Some(index) {
                self.outline(area, palette::HIGHLIGHT);
            } else if self.hovered == Some(Part::Button(index)) {
                self.outline(area, palette::QUIET);
            }
        }
    }

    fn timeline(&mut self, timeline: &Timeline) {
        let (start, length) = (self.area.min + Vec2::Y * 14.0, self.area.width());
        self.track(start, length, timeline.share, palette::PATH);
        for mark in &timeline.marks {
            let at = start + Vec2::X * length * mark.min(1.0);
            self.canvas.cross(at, 4.0, palette::DANGER);
        }
        for (label, align) in timeline.labels.iter().zip([Align::Left, Align::Right]) {
            let lines = std::slice::from_ref(label);
            self.lines(self.area, align, 11.0, palette::TEXT.thin(), lines);
        }
    }

    fn shortcut(&mut self, key: &str, label: &str, is_boxed: bool) {
        let pen = match self.hovered {
            Some(_) => palette::HIGHLIGHT.thin(),
            None if is_boxed => palette::TEXT.thin(),
            None => palette::QUIET.dim(0.8),
        };
        let size = self.area.size() - Vec2::X * 2.0 * FOOTER_PADDING;
        let inside = Rect::from_center_size(self.area.center(), size);
        let canvas = &mut *self.canvas;
        canvas.text_in(inside, Align::Left, FOOTER_TEXT, palette::QUIET, key);
        canvas.text_in(inside, Align::Right, FOOTER_TEXT, pen, label);
        if is_boxed {
            self.outline(self.area.inflate(-2.0), pen.dim(0.55));
        }
    }

    fn outline(&mut self, area: Rect, pen: Pen) {
        self.canvas.rectangle(area.inflate(-2.0), pen.thin());
    }
}
