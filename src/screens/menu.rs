//! Menus. A screen lists its rows afresh in each frame, and is told which was pressed.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Screen, Screens};
use crate::{
    draw::{Align, Canvas, draw_icon, palette},
    input::{Control, Nav, Press, Presses, Prompts},
    play::{Plan, Start},
    sound::{Desk, Sound},
};

/// The distance between rows, and the height of their letters.
const ROW: f32 = 32.0;
const SIZE: f32 = 15.0;
/// The heights of a page's heading, of the lowest that a row may be, and of the hints.
pub const HEADING: f32 = 290.0;
const LOWEST: f32 = -240.0;
const FOOT: f32 = -325.0;
/// Where a form's labels start, and where its values are centred.
const LABELS: f32 = -268.0;
const VALUES: f32 = 200.0;

/// What every screen needs.
#[derive(SystemParam)]
pub struct Ui<'w> {
    pub canvas: ResMut<'w, Canvas>,
    pub screens: ResMut<'w, Screens>,
    pub prompts: Prompts<'w>,
    pub desk: Res<'w, Desk>,
    presses: Res<'w, Presses>,
    starts: MessageWriter<'w, Start>,
}

impl Ui<'_> {
    pub fn press(&self) -> Option<Press> {
        self.presses.now.first().copied()
    }

    pub fn nav(&self) -> Option<Nav> {
        self.press()?.nav()
    }

    pub fn wants_retry(&self) -> bool {
        let retries = [
            Control::Key(KeyCode::KeyR),
            Control::Button(GamepadButton::North),
        ];
        self.press()
            .is_some_and(|press| !press.is_repeat && retries.contains(&press.control))
    }

    pub fn start(&mut self, plan: Plan) {
        self.starts.write(Start(plan));
    }

    pub fn open(&mut self, screen: Screen) {
        self.screens.open(screen);
    }

    pub fn heading(&mut self, text: &str) {
        self.canvas
            .centred(HEADING, 28.0, palette::TEXT.wide(2.4), text);
    }

    /// Says at the foot of the page what each of these presses does.
    pub fn hints(&mut self, hints: &[(Nav, &str)], more: &str) {
        let hints = hints
            .iter()
            .map(|(nav, does)| format!("{} {does}", self.prompts.nav(*nav)));
        let text = hints
            .chain([more.to_owned()])
            .collect::<Vec<_>>()
            .join("    ");
        self.canvas
            .centred(FOOT, 10.0, palette::QUIET, text.trim_end());
    }

    /// Begins a menu.
    pub fn menu(&self) -> Menu {
        let chosen = self.screens.stack.last().map_or(0, |(_, chosen)| *chosen);
        Menu {
            chosen,
            nav: self.nav(),
            rows: Vec::new(),
        }
    }

    /// Draws a menu from the height `top` down, and moves its cursor.
    pub fn show(&mut self, menu: Menu, top: f32) {
        let count = menu.rows.len().max(1);
        let chosen = match menu.nav {
            Some(Nav::Up) => (menu.chosen + count - 1) % count,
            Some(Nav::Down) => (menu.chosen + 1) % count,
            _ => menu.chosen.min(count - 1),
        };
        // Once a row has opened another screen, the cursor on top is that screen's.
        if let (false, Some((_, kept))) = (self.screens.has_changed, self.screens.stack.last_mut())
        {
            *kept = chosen;
        }
        if menu.nav.is_some() {
            self.desk.play(Sound::Menu);
        }

        let is_form = menu.rows.iter().filter(|row| row.value.is_some()).count() > 1;
        let room = ((top - LOWEST) / ROW) as usize + 1;
        let first = chosen
            .saturating_sub(room / 2)
            .min(count.saturating_sub(room));
        for (place, (index, row)) in menu
            .rows
            .iter()
            .enumerate()
            .skip(first)
            .take(room)
            .enumerate()
        {
            row.draw(
                &mut self.canvas,
                top - ROW * place as f32,
                index == chosen,
                is_form,
            );
        }
        for (has_more, y, arrow) in [(first > 0, top, "↑"), (first + room < count, LOWEST, "↓")]
        {
            if has_more {
                self.canvas.text(
                    Vec2::new(425.0, y),
                    Align::Centre,
                    SIZE,
                    palette::QUIET,
                    arrow,
                );
            }
        }
        if let Some(row) = menu.rows.get(chosen) {
            self.canvas
                .paragraph(LOWEST - 36.0, 11.0, palette::PATH, &row.note);
        }
    }

    /// Draws a page: a heading and a menu, from which Back goes back.
    pub fn page(&mut self, heading: &str, menu: Menu) {
        self.heading(heading);
        let changes = menu
            .rows
            .get(menu.chosen)
            .is_some_and(|row| row.value.is_some());
        let act = if changes {
            (Nav::Left, "change")
        } else {
            (Nav::Confirm, "choose")
        };
        self.hints(&[(Nav::Up, "move"), act, (Nav::Back, "back")], "");
        self.show(menu, HEADING - 70.0);
        if self.nav() == Some(Nav::Back) {
            self.screens.close();
        }
    }
}

pub struct Menu {
    pub chosen: usize,
    pub nav: Option<Nav>,
    rows: Vec<Row>,
}

struct Row {
    label: String,
    value: Option<String>,
    /// Shown under the menu while the row is chosen.
    note: String,
}

impl Menu {
    fn add(&mut self, label: &str, value: Option<String>, note: &str) -> Option<Nav> {
        self.rows.push(Row {
            label: label.to_owned(),
            value,
            note: note.to_owned(),
        });
        self.nav.filter(|_| self.chosen + 1 == self.rows.len())
    }

    /// A row to press. Says whether it was.
    pub fn item(&mut self, label: &str, note: &str) -> bool {
        self.add(label, None, note) == Some(Nav::Confirm)
    }

    /// A row with a value. Gives −1 or 1 when that is to change, and otherwise 0.
    pub fn dial(&mut self, label: &str, value: impl ToString, note: &str) -> i8 {
        match self.add(label, Some(value.to_string()), note) {
            Some(Nav::Left) => -1,
            Some(Nav::Right | Nav::Confirm) => 1,
            _ => 0,
        }
    }

    pub fn switch(&mut self, label: &str, is_on: &mut bool, note: &str) {
        *is_on ^= self.dial(label, if *is_on { "On" } else { "Off" }, note) != 0;
    }
}

impl Row {
    /// In a form, which is mostly values, the labels line up on the left.
    fn draw(&self, canvas: &mut Canvas, y: f32, is_chosen: bool, is_form: bool) {
        let pen = if is_chosen {
            palette::CHOSEN
        } else {
            palette::TEXT.dim(0.8)
        };
        let left = if is_form || self.value.is_some() {
            canvas.text(Vec2::new(LABELS, y), Align::Left, SIZE, pen, &self.label);
            LABELS
        } else {
            -canvas.text(Vec2::Y * y, Align::Centre, SIZE, pen, &self.label) / 2.0
        };
        if let Some(value) = &self.value {
            let value = if is_chosen {
                format!("< {value} >")
            } else {
                value.clone()
            };
            canvas.text(Vec2::new(VALUES, y), Align::Centre, SIZE, pen, &value);
        }
        if is_chosen {
            draw_icon(
                canvas,
                "ship",
                Vec2::new(left - 26.0, y),
                Vec2::X * 8.0,
                pen,
            );
        }
    }
}

/// The item `by` places after `current`, going round.
pub fn cycle<T: Copy + PartialEq>(all: &[T], current: T, by: i8) -> T {
    let index = all.iter().position(|item| *item == current).unwrap_or(0);
    all[(index as isize + isize::from(by)).rem_euclid(all.len() as isize) as usize]
}
