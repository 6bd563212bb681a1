//! What a screen has declared in this frame, as plain data.

use bevy::prelude::*;
use deflection_canvas::{Pen, palette};
use deflection_input::{Nav, Press};
use deflection_store::{Action, Bindings, Control};

use crate::{Card, Drawing};

/// The rows of the current screen.
#[derive(Resource, Default)]
pub(super) struct Page {
    pub rows: Vec<Row>,
    pub keys: KeyMode,
    /// Whether it starts at the top of the window, rather than being centred.
    pub is_top_aligned: bool,
    /// Where it leaves room for a picture, if it does.
    pub picture: Option<PicturePlace>,
    /// Whether a press in the picture is the screen's own to follow.
    pub is_picture_live: bool,
}

/// Where a page's picture goes.
#[derive(Debug, Clone, Copy)]
pub(super) enum PicturePlace {
    /// To the right of a page of this width.
    Beside(f32),
    /// Between the titles and the body.
    Above,
    /// All of the window above the timeline and the footer.
    Whole,
}

impl Page {
    /// Adds a row that is only read.
    pub fn add(&mut self, region: Region, widget: Widget) {
        self.rows.push(Row::new(region, widget));
    }

    /// The id that a region's next control will have.
    pub fn next_id(&self, region: Region) -> WidgetId {
        let last = (self.rows.iter().rev().flat_map(|row| row.id)).find(|id| id.region == region);
        let index = last.map_or(0, |id| id.index + 1);
        WidgetId { region, index }
    }

    /// Adds a row that can be acted on.
    pub fn add_control(&mut self, region: Region, widget: Widget, note: &str) -> WidgetId {
        let id = self.next_id(region);
        self.rows.push(Row {
            id: Some(id),
            note: note.to_owned(),
            ..Row::new(region, widget)
        });
        id
    }
}

/// What keys and buttons do on a page.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum KeyMode {
    /// They work the shortcuts and the row in focus. One press is taken in each frame, since each
    /// may lead to another screen.
    #[default]
    Menu,
    /// Each goes to the screen as itself, one in each frame.
    Typing,
    /// All but the shortcuts go to the screen at once, and the footer keeps to a corner.
    Game,
}

/// The parts of a page, from the top down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Region {
    Top,
    /// The only one that scrolls, and whose rows take the focus.
    Body,
    Bottom,
    /// Shortcuts and hints, side by side.
    Footer,
}

/// Names a control from one frame to the next, by its order among its region's controls.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct WidgetId {
    pub region: Region,
    pub index: usize,
}

/// A widget and its place.
pub(super) struct Row {
    pub region: Region,
    pub widget: Widget,
    /// Its id, if it is a control.
    pub id: Option<WidgetId>,
    /// Shown under the body while the row has the focus.
    pub note: String,
    /// Where it is on the canvas, once it has been laid out.
    pub area: Rect,
}

impl Row {
    /// A row that is only read, and has no place yet.
    pub fn new(region: Region, widget: Widget) -> Self {
        Self {
            region,
            widget,
            id: None,
            note: String::new(),
            area: default(),
        }
    }
}

/// Everything that a row can be.
pub(super) enum Widget {
    /// A paragraph. While it is hidden it still takes up its room.
    Text {
        text: String,
        style: TextStyle,
        is_hidden: bool,
    },
    /// An icon, its name, and a paragraph about it.
    Topic {
        icon: Icon,
        name: String,
        text: String,
    },
    Button(String),
    Card(Card),
    Drawing(Drawing),
    /// A value between two arrows. A slider has a `share`, from 0 to 1.
    Value {
        label: String,
        value: String,
        share: Option<f32>,
    },
    Cells(Cells),
    Timeline(Timeline),
    Scale(Scale),
    /// A button in the footer. The layout fills in the name of its `key`.
    Shortcut {
        shortcut: Shortcut,
        key: String,
        label: String,
    },
    /// What some keys do, in the footer.
    Hint(String),
}

/// The height of a text's capitals, and its pen.
#[derive(Debug, Clone, Copy)]
pub struct TextStyle {
    pub size: f32,
    pub pen: Pen,
}

impl TextStyle {
    /// A page's heading.
    pub const HEADING: Self = Self::new(28.0, palette::TEXT.wide(2.4));
    /// A result, under a heading.
    pub const RESULT: Self = Self::new(15.0, palette::PATH.wide(1.9));
    /// A paragraph.
    pub const PLAIN: Self = Self::new(13.0, palette::TEXT.thin());
    /// A remark that matters less.
    pub const QUIET: Self = Self::new(11.0, palette::QUIET);
    /// An explanation or a piece of advice.
    pub const NOTE: Self = Self::new(11.0, palette::PATH);

    /// What the player is asked to do, or is waiting for.
    pub const PROMPT: Self = Self::new(12.0, palette::HIGHLIGHT.thin());
    /// Why something cannot be done.
    pub const WARNING: Self = Self::new(12.0, palette::DANGER.thin());

    /// Any other style.
    pub const fn new(size: f32, pen: Pen) -> Self {
        Self { size, pen }
    }

    /// The same pen, at another size.
    pub const fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }
}

/// A shape beside a topic.
#[derive(Debug, Clone)]
pub struct Icon {
    /// Its lines, at a radius of 1.
    pub lines: Vec<[Vec2; 2]>,
    pub radius: f32,
    pub pen: Pen,
}

/// A row of equal cells, after a label if it has one. It shrinks to fit a narrow window.
pub struct Cells {
    pub label: Option<String>,
    pub cells: Vec<Cell>,
    pub cell_width: f32,
    /// The height of its capitals.
    pub size: f32,
}

impl Cells {
    /// A row with no label.
    pub fn new(cells: impl IntoIterator<Item = Cell>, cell_width: f32, size: f32) -> Self {
        Self {
            label: None,
            cells: cells.into_iter().collect(),
            cell_width,
            size,
        }
    }

    /// Puts a label before the cells.
    pub fn labelled(mut self, label: impl Into<String>) -> Self {
        self.label = Some(label.into());
        self
    }
}

/// One of a row of [`Cells`].
pub struct Cell {
    pub text: String,
    pub pen: Pen,
    /// Whether it is underlined.
    pub is_selected: bool,
}

impl Cell {
    /// A cell in this pen.
    pub fn new(text: impl Into<String>, pen: Pen) -> Self {
        Self {
            text: text.into(),
            pen,
            is_selected: false,
        }
    }

    /// A cell that is highlighted and underlined while it is selected.
    pub fn selectable(text: impl Into<String>, is_selected: bool) -> Self {
        let pen = if is_selected {
            palette::HIGHLIGHT
        } else {
            palette::IDLE
        };
        Self {
            is_selected,
            ..Self::new(text, pen)
        }
    }
}

/// A bar that shows how far something has played.
pub struct Timeline {
    /// How much has been played, from 0 to 1.
    pub share: f32,
    /// Where to put crosses, from 0 to 1.
    pub marks: Vec<f32>,
    /// The texts over its left and right ends.
    pub labels: [String; 2],
}

/// A track with notches between two arrows, under a line of words. It suits a narrow page.
pub struct Scale {
    pub words: String,
    /// The notch that the handle is on.
    pub at: usize,
    /// The pen of the track at each notch.
    pub notches: Vec<Pen>,
}

impl Scale {
    /// A scale whose notches are numbered from 0 to `last`, and all look alike.
    pub fn new(words: String, at: usize, last: usize) -> Self {
        let notches = vec![palette::QUIET; last + 1];
        Self { words, at, notches }
    }
}

/// The presses that work a button in the footer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shortcut {
    /// Any press that has this meaning in a menu.
    Nav(Nav),
    /// Any press that is bound to this action.
    Action(Action),
    /// This key, and no button.
    Key(KeyCode),
    /// This key or this button. Over a game, it gives way to an action that is bound to either.
    Either(KeyCode, GamepadButton),
}

impl Shortcut {
    /// The way on, the way back, and the way to the pause menu.
    pub const CONFIRM: Self = Self::Nav(Nav::Confirm);
    pub const BACK: Self = Self::Nav(Nav::Back);
    pub const PAUSE: Self = Self::Action(Action::Pause);

    pub(super) fn matches(self, press: &Press, bindings: &Bindings) -> bool {
        let is_key = |key| {
            press.key() == Some(key)
                || (key, press.key()) == (KeyCode::Enter, Some(KeyCode::NumpadEnter))
        };
        match self {
            Self::Nav(nav) => press.nav == Some(nav),
            Self::Action(action) => press.is(action, bindings),
            Self::Key(key) => is_key(key),
            Self::Either(key, button) => {
                is_key(key) || press.control == Some(Control::Button(button))
            }
        }
    }
}

/// Something that is done to a control, whatever the device.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Act {
    /// A press of it, or of its cell with this index.
    Press(usize),
    /// A step of −1 or 1.
    Step(i8),
    /// A move to this place on its track, from 0 to 1.
    Slide(f32),
}
