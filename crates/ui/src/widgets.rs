//! What a screen calls to declare its rows. Rows appear in the order of the calls.

use std::ops::RangeInclusive;

use bevy::ecs::system::SystemParam;
use deflection_canvas::font;
use deflection_input::{PointerEvent, Prompts};

use crate::{
    Card, Cell, Cells, Drawing, Icon, Scale, Shortcut, TextStyle, Timeline, UiInput,
    measure::is_short,
    page::{Act, Page, PicturePlace},
    prelude::*,
    reading::Reading,
};

/// The per cent by which a slider moves.
const SLIDER_STEP: u32 = 10;

/// Declares the current screen's rows, and says what the player did to each.
///
/// A control's `note` is shown under the menu while it has the focus.
#[derive(SystemParam)]
pub struct Ui<'w> {
    page: ResMut<'w, Page>,
    input: Res<'w, UiInput>,
    reading: ResMut<'w, Reading>,
    canvas: Res<'w, Canvas>,
    pub prompts: Prompts<'w>,
}

impl Ui<'_> {
    /// Says what keys and buttons do on this page, if it is not a menu.
    pub fn set_key_mode(&mut self, keys: KeyMode) {
        self.page.keys = keys;
    }

    /// This frame's press, if no widget took it.
    pub fn press(&self) -> Option<Press> {
        self.input.presses.first().copied()
    }

    /// Whether this frame's press is one of a shortcut's. While typing, a shortcut itself hears only the pointer.
    pub fn is_pressed(&self, shortcut: Shortcut) -> bool {
        self.press()
            .is_some_and(|press| shortcut.matches(&press, &default()))
    }

    /// What this frame's press means in a menu.
    pub fn nav(&self) -> Option<Nav> {
        self.press()?.nav
    }

    /// Puts the page at the top of the window. Otherwise it is centred.
    pub fn align_top(&mut self) {
        self.page.is_top_aligned = true;
    }

    /// Leaves room for a picture: beside the page, or under its titles in a tall window.
    /// [`PictureArea`](super::PictureArea) says where.
    pub fn make_room_for_picture(&mut self) {
        self.page.picture = Some(PicturePlace::of_picture(&self.canvas));
    }

    /// Leaves all of the window above the timeline and the footer for a picture.
    pub fn make_room_above(&mut self) {
        self.page.picture = Some(PicturePlace::Whole);
    }

    /// Makes the picture live, and gives what the pointer has done since a press in it.
    pub fn drags(&mut self) -> Vec<PointerEvent> {
        self.page.is_picture_live = true;
        self.input.drags.clone()
    }

    /// Leaves room for a picture, and this share of the width for the page. Returns false if the
    /// window is too small for both, and then there is no picture.
    pub fn make_room_for_panel(&mut self, share: f32) -> bool {
        self.page.picture = PicturePlace::of_panel(&self.canvas, share);
        self.page.picture.is_some()
    }

    /// Whether a picture would go beside the page.
    pub fn is_wide(&self) -> bool {
        let place = PicturePlace::of_picture(&self.canvas);
        matches!(place, PicturePlace::Beside(_))
    }

    /// Whether the window is so low that a page should keep its titles few.
    pub fn is_short(&self) -> bool {
        is_short(&self.canvas)
    }

    /// The usual heading, at the top of the window.
    pub fn heading(&mut self, text: &str) {
        self.align_top();
        self.title(TextStyle::HEADING, text);
    }

    /// Text above the rows that scroll.
    pub fn title(&mut self, style: TextStyle, text: &str) {
        self.add_text(Region::Top, style, text, true);
    }

    /// Large figures side by side, each over its name, above the rows that scroll.
    pub fn figures(&mut self, figures: &[(String, &str)]) {
        let column = |(value, name): &(String, &str)| {
            (
                Cell::new(value, palette::TEXT),
                Cell::new(*name, palette::QUIET),
            )
        };
        let (values, names): (Vec<_>, Vec<_>) = figures.iter().map(column).unzip();
        for (cells, size) in [(values, 22.0), (names, 11.0)] {
            let row = Cells::new(cells, 130.0, size);
            self.page.add(Region::Top, Widget::Cells(row));
        }
    }

    /// A drawing above the rows that scroll.
    pub fn drawing(&mut self, drawing: Drawing) {
        self.page.add(Region::Top, Widget::Drawing(drawing));
    }

    /// A card above the rows that scroll, which is only read.
    pub fn title_card(&mut self, card: Card) {
        self.page.add(Region::Top, Widget::Card(card));
    }

    /// A paragraph among the rows that scroll. An empty one is a blank line.
    pub fn text(&mut self, style: TextStyle, text: &str) {
        self.add_text(Region::Body, style, text, true);
    }

    /// Text below the rows that scroll. It has its room even while it is not shown, so that
    /// nothing moves when it appears.
    pub fn caption(&mut self, style: TextStyle, text: &str, is_shown: bool) {
        self.add_text(Region::Bottom, style, text, is_shown);
    }

    /// Text above whatever else is at the bottom, which keeps its place as this comes and goes.
    pub fn remark(&mut self, style: TextStyle, text: &str) {
        self.caption(style, text, true);
        self.page.rows.rotate_right(1);
    }

    /// An icon, its name, and a paragraph about it.
    pub fn topic(&mut self, icon: Icon, name: &str, text: &str) {
        let (name, text) = (name.to_owned(), text.to_owned());
        self.page
            .add(Region::Body, Widget::Topic { icon, name, text });
    }

    /// A row of a table, which is only read.
    pub fn table_row(&mut self, cells: Cells) {
        self.page.add(Region::Body, Widget::Cells(cells));
    }

    /// A row to press. Says whether it was.
    pub fn button(&mut self, label: &str, note: &str) -> bool {
        self.control(Region::Body, Widget::Button(label.to_owned()), note)
            .is_some()
    }

    /// A row to press, which has a button in the footer too. Says whether either was pressed.
    pub fn button_with(&mut self, shortcut: Shortcut, label: &str, note: &str) -> bool {
        self.shortcut(shortcut, label) | self.button(label, note)
    }

    /// A card to press. Says whether it was. A dimmed one can take the focus too, so that it can be read.
    pub fn card(&mut self, card: Card) -> bool {
        let note = card.note.clone();
        self.control(Region::Body, Widget::Card(card), &note)
            .is_some()
    }

    /// A button that first asks this question, if there is one. Says whether that was answered.
    pub fn button_that_asks(&mut self, label: &str, question: Option<&str>, note: &str) -> bool {
        self.ask(question, |ui, asked| {
            ui.button(asked.unwrap_or(label), note)
        })
    }

    /// A card that first asks this question, if there is one, as its tag. `is_pressed` says whether a
    /// shortcut has pressed it, and has given it the focus. Says whether the question was answered.
    pub fn card_that_asks(&mut self, card: Card, question: Option<&str>, is_pressed: bool) -> bool {
        self.ask(question, |ui, asked| {
            let card = match asked {
                Some(question) => card.tag(question, palette::EXHAUST),
                None => card,
            };
            ui.card(card) || is_pressed
        })
    }

    /// A first press on a row asks, and a second answers. Moving the focus withdraws the question.
    fn ask(
        &mut self,
        question: Option<&str>,
        row: impl FnOnce(&mut Self, Option<&str>) -> bool,
    ) -> bool {
        let id = self.page.next_id(Region::Body);
        let is_asking = self.reading.asking == Some(id);
        let is_pressed = row(self, question.filter(|_| is_asking));
        if is_pressed {
            self.reading.asking = (question.is_some() && !is_asking).then_some(id);
        }
        is_pressed && (is_asking || question.is_none())
    }

    /// A row of cells to press. Gives the index of the one that was.
    pub fn buttons(&mut self, cells: Cells) -> Option<usize> {
        self.cells(Region::Body, cells)
    }

    /// A value between two arrows. Gives −1 or 1 when it is to change.
    pub fn stepper(&mut self, label: &str, value: impl ToString, note: &str) -> Option<i8> {
        match self.value(label, value.to_string(), None, note)? {
            Act::Step(by) => Some(by),
            _ => Some(1),
        }
    }

    /// A value that is on or off. Holding a key changes it only once.
    pub fn toggle(&mut self, label: &str, is_on: &mut bool, note: &str) {
        let step = self.stepper(label, if *is_on { "On" } else { "Off" }, note);
        *is_on ^= step.is_some() && !self.input.is_repeat;
    }

    /// A percentage, with a track to drag along.
    pub fn slider(
        &mut self,
        label: &str,
        percent: &mut u32,
        range: RangeInclusive<u32>,
        note: &str,
    ) {
        let (least, most) = range.into_inner();
        let share = percent.saturating_sub(least) as f32 / (most - least) as f32;
        let wanted = match self.value(label, format!("{percent}%"), Some(share), note) {
            None => return,
            Some(Act::Step(..0)) => percent.saturating_sub(SLIDER_STEP),
            Some(Act::Step(_) | Act::Press(_)) => *percent + SLIDER_STEP,
            Some(Act::Slide(share)) => {
                let steps = share * ((most - least) / SLIDER_STEP) as f32;
                least + steps.round() as u32 * SLIDER_STEP
            }
        };
        *percent = wanted.clamp(least, most);
    }

    /// A scale. Gives the notch that has been chosen on it.
    pub fn scale(&mut self, scale: Scale) -> Option<usize> {
        let (at, last) = (scale.at, scale.notches.len().saturating_sub(1));
        Some(
            match self.control(Region::Body, Widget::Scale(scale), "")? {
                Act::Step(by) => at.saturating_add_signed(by.into()).min(last),
                Act::Press(_) => (at + 1) % (last + 1),
                Act::Slide(share) => (share * last as f32).round() as usize,
            },
        )
    }

    /// A row of tabs under the heading. Left and right change the tab too, and the footer says that
    /// they change `what`.
    pub fn tabs<T: Copy + PartialEq>(
        &mut self,
        what: &str,
        all: &[T],
        selected: &mut T,
        title: impl Fn(T) -> String,
    ) {
        match self.nav() {
            Some(Nav::Left) => *selected = cycle(all, *selected, -1),
            Some(Nav::Right) => *selected = cycle(all, *selected, 1),
            _ => {}
        }
        self.tabs_without_keys(all, selected, title);
        self.hint(&format!("← → {what}"));
    }

    /// A row of tabs that only a pointer changes. The screen gives it a shortcut.
    pub fn tabs_without_keys<T: Copy + PartialEq>(
        &mut self,
        all: &[T],
        selected: &mut T,
        title: impl Fn(T) -> String,
    ) {
        // A narrow window has them in rows, or they would be too small to read.
        let in_a_row = if self.canvas.text_width() < 600.0 && !self.is_short() {
            4
        } else {
            all.len().max(1)
        };
        for tabs in all.chunks(in_a_row) {
            let cells = tabs
                .iter()
                .map(|tab| Cell::selectable(font::capitalised(&title(*tab)), tab == selected));
            let row = Cells::new(cells, if all.len() > 4 { 136.0 } else { 160.0 }, 14.0);
            if let Some(index) = self.cells(Region::Top, row) {
                *selected = tabs[index];
            }
        }
    }

    /// A bar above the footer. Gives the place, from 0 to 1, that the pointer has chosen on it.
    pub fn timeline(&mut self, timeline: Timeline) -> Option<f32> {
        match self.control(Region::Bottom, Widget::Timeline(timeline), "")? {
            Act::Slide(share) => Some(share),
            _ => None,
        }
    }

    /// A button in the footer, which these presses work too. Says whether it was pressed.
    pub fn shortcut(&mut self, shortcut: Shortcut, label: &str) -> bool {
        let widget = Widget::Shortcut {
            shortcut,
            key: String::new(),
            label: label.to_owned(),
        };
        self.control(Region::Footer, widget, "").is_some()
    }

    /// The usual way back. Says whether it was taken.
    pub fn back(&mut self) -> bool {
        self.shortcut(Shortcut::BACK, "Back")
    }

    /// Says in the footer what some keys do. It is left out for touch, and where there is no room.
    pub fn hint(&mut self, text: &str) {
        self.page.add(Region::Footer, Widget::Hint(text.to_owned()));
    }

    fn add_text(&mut self, region: Region, style: TextStyle, text: &str, is_shown: bool) {
        let widget = Widget::Text {
            text: text.to_owned(),
            style,
            is_hidden: !is_shown,
        };
        self.page.add(region, widget);
    }

    fn value(&mut self, label: &str, value: String, share: Option<f32>, note: &str) -> Option<Act> {
        let widget = Widget::Value {
            label: label.to_owned(),
            value,
            share,
        };
        self.control(Region::Body, widget, note)
    }

    fn cells(&mut self, region: Region, cells: Cells) -> Option<usize> {
        let count = cells.cells.len();
        match self.control(region, Widget::Cells(cells), "")? {
            Act::Press(index) if index < count => Some(index),
            _ => None,
        }
    }

    fn control(&mut self, region: Region, widget: Widget, note: &str) -> Option<Act> {
        let id = self.page.add_control(region, widget, note);
        let (acted_on, act) = self.input.acted?;
        (acted_on == id).then_some(act)
    }
}

/// The item `by` places after `current`, going round.
pub fn cycle<T: Copy + PartialEq>(all: &[T], current: T, by: i8) -> T {
    let index = all.iter().position(|item| *item == current).unwrap_or(0);
    all[(index as isize + isize::from(by)).rem_euclid(all.len() as isize) as usize]
}
