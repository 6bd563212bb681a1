//! Hovering, clicking, tapping, dragging and the wheel.

use deflection_input::PointerEvent;

use crate::{
    Focus,
    hit::{Hit, Part},
    layout::Layout,
    page::{Act, WidgetId},
    prelude::*,
};

/// A press that moves less than this, in the canvas's units, is a click and not a drag.
const SLOP: f32 = 10.0;

/// What the mouse or the finger is doing.
#[derive(Resource, Default)]
pub(super) struct Pointer {
    /// Where it last was, if that is in the window.
    pub at: Option<Vec2>,
    held: Option<Held>,
    /// Whether it has been pressed in a live picture, and not let go.
    is_in_picture: bool,
}

/// A press that has not ended.
struct Held {
    /// Where it began, or how far it has scrolled to.
    anchor: Vec2,
    /// What it began on.
    hit: Option<Hit>,
    drag: Option<Drag>,
}

#[derive(Clone, Copy, PartialEq)]
enum Drag {
    /// Along a slider, a timeline or the scroll bar.
    Slide,
    /// A drag of the page itself. It is no click, even if the page has nowhere to go.
    Scroll,
}

impl Pointer {
    /// Ends a press without a click.
    pub fn let_go(&mut self) {
        (self.held, self.is_in_picture) = (None, false);
    }

    /// Whether an event is part of a drag in a live picture.
    pub fn is_for_picture(&mut self, event: PointerEvent, layout: &Layout) -> bool {
        match event {
            PointerEvent::Down(at) => {
                self.is_in_picture = layout.live_picture.is_some_and(|area| area.contains(at))
            }
            PointerEvent::Up(_) | PointerEvent::Gone => {
                return std::mem::take(&mut self.is_in_picture);
            }
            PointerEvent::Moved(_) | PointerEvent::Scrolled(_) => {}
        }
        self.is_in_picture
    }

    /// Follows one event, and gives what it does to a control.
    pub fn handle(
        &mut self,
        event: PointerEvent,
        layout: &Layout,
        focus: &mut Focus,
    ) -> Option<(WidgetId, Act)> {
        match event {
            PointerEvent::Moved(at) => {
                self.at = Some(at);
                match &mut self.held {
                    Some(held) => return held.drag_to(at, layout, focus),
                    None => take_focus(layout.hit(at), layout, focus),
                }
            }
            PointerEvent::Down(at) => {
                let hit = layout.hit(at);
                take_focus(hit, layout, focus);
                self.at = Some(at);
                self.held = Some(Held {
                    anchor: at,
                    hit,
                    drag: None,
                });
            }
            PointerEvent::Up(at) => {
                let mut held = self.held.take()?;
                let dragged = held.drag_to(at, layout, focus);
                let is_click =
                    |hit: &Hit| held.drag.is_none() && hit.area.inflate(SLOP).contains(at);
                return dragged.or_else(|| act_on(held.hit.filter(is_click)?, at, layout, focus));
            }
            PointerEvent::Gone => *self = default(),
            PointerEvent::Scrolled(by) => scroll_to(focus.scroll + by, focus),
        }
        None
    }
}

impl Held {
    fn drag_to(&mut self, at: Vec2, layout: &Layout, focus: &mut Focus) -> Option<(WidgetId, Act)> {
        let pull = at - self.anchor;
        if self.drag.is_none() && pull.length() > SLOP {
            let scrolls = layout.max_scroll > 0.0 && layout.viewport.contains(self.anchor);
            self.drag = match self.hit.map(|hit| hit.part) {
                Some(Part::ScrollBar) => Some(Drag::Slide),
                Some(Part::Track) if !scrolls || pull.x.abs() > pull.y.abs() => Some(Drag::Slide),
                _ => Some(Drag::Scroll),
            };
        }
        match self.drag? {
            Drag::Slide => act_on(self.hit?, at, layout, focus),
            Drag::Scroll => {
                self.anchor = at;
                scroll_to(focus.scroll + pull.y, focus);
                None
            }
        }
    }
}

fn take_focus(hit: Option<Hit>, layout: &Layout, focus: &mut Focus) {
    if let Some(Hit { id, part, .. }) = hit
        && let Some(WidgetId { region, index }) = id
        && region == Region::Body
        && layout.keys == KeyMode::Menu
    {
        (focus.row, focus.is_by_pointer) = (index, true);
        if let Part::Button(column) = part {
            focus.column = column;
        }
    }
}

fn scroll_to(scroll: f32, focus: &mut Focus) {
    if scroll.is_finite() {
        (focus.scroll, focus.is_by_pointer) = (scroll, true);
    }
}

fn act_on(hit: Hit, at: Vec2, layout: &Layout, focus: &mut Focus) -> Option<(WidgetId, Act)> {
    let share = ((at - hit.area.min) / hit.area.size().max(Vec2::ONE)).clamp(Vec2::ZERO, Vec2::ONE);
    let act = match hit.part {
        Part::Button(index) => Act::Press(index),
        Part::Arrow(by) => Act::Step(by),
        Part::Track => Act::Slide(share.x),
        Part::Label => return None,
        Part::ScrollBar => {
            // The middle of the thumb goes to the pointer.
            let shown = layout.viewport.height();
            let middle = (1.0 - share.y) * (layout.max_scroll + shown);
            scroll_to(middle - shown / 2.0, focus);
            return None;
        }
    };
    Some((hit.id?, act))
}
