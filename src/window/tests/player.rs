//! Works the menus with one device, and checks that each page fits the window.

use deflection_canvas::{font::can_write, palette};
use deflection_input::{Device, Nav, Nav::*};
use deflection_ui::PictureArea;

use super::*;

/// The title's rows that lead to menus, and the rows of those.
const MENUS: [(&str, Screen, &[&str]); 3] = [
    (
        "Arcade",
        Screen::Games,
        &["Classic", "Hunter", "Orbit", "Daily game", "Two players"],
    ),
    (
        "Learn",
        Screen::Learn,
        &["Lesson", "Range", "Workbench", "How to play"],
    ),
    ("Records", Screen::Records, &["Scores", "Replays", "Export"]),
];

/// A player who has only one device for the menus. With a pointer, the ship is flown by key.
pub(super) struct Player {
    pub rig: Rig,
    pub device: Device,
    /// Whether each choice is made with a doubled press, and each click begins with a short swipe.
    pub is_clumsy: bool,
    size: Vec2,
}

impl Player {
    /// At the title, in a window of this size.
    pub fn new(device: Device, width: f32, height: f32) -> Self {
        let mut player = Self {
            rig: Rig::title(),
            device,
            is_clumsy: false,
            size: Vec2::new(width, height),
        };
        player.fit_window();
        player
    }

    pub fn on_keyboard() -> Self {
        Self::new(Device::Keyboard, 1280.0, 720.0)
    }

    /// One for each device, each in a window of another shape.
    pub fn each() -> impl Iterator<Item = Self> {
        [
            (Device::Keyboard, 1280.0, 720.0),
            (Device::Gamepad, 360.0, 800.0),
            (Device::Mouse, 520.0, 400.0),
            (Device::Touch, 800.0, 360.0),
        ]
        .into_iter()
        .map(|(device, width, height)| Self::new(device, width, height))
    }

    /// Closes the game and opens it again, with the same saved data.
    pub fn reopen(mut self, opening: Opening) -> Self {
        self.rig = Rig::open(opening, self.rig.saves);
        self.fit_window();
        self
    }

    fn fit_window(&mut self) {
        self.rig.resize(self.size.x, self.size.y);
        self.settle();
    }

    pub fn has_pointer(&self) -> bool {
        matches!(self.device, Device::Mouse | Device::Touch)
    }

    /// Lets the screen change, and checks that all of its text is in the window, in the font, and
    /// clear of all other text.
    #[track_caller]
    pub fn settle(&mut self) {
        self.rig.frames(3, 0.0);
        let window = Rect::from_center_half_size(Vec2::ZERO, self.rig.canvas().half);
        let place = (self.device, self.rig.screen());
        super::layout::check(&self.rig);
        let written = &self.rig.canvas().words;
        for (index, (words, area)) in written.iter().enumerate() {
            assert!(
                window.union(*area) == window && words.chars().all(can_write),
                "{words:?} on {place:?}"
            );
            for (other, other_area) in &written[..index] {
                assert!(
                    area.intersect(*other_area).is_empty(),
                    "{words:?} overprints {other:?} on {place:?}"
                );
            }
        }
    }

    pub fn press(&mut self, key: KeyCode, button: GamepadButton) {
        let is_direction = matches!(
            key,
            KeyCode::ArrowUp | KeyCode::ArrowDown | KeyCode::ArrowLeft | KeyCode::ArrowRight
        );
        if self.is_clumsy && !is_direction {
            self.fumble(|_| {}, |player| player.press_once(key, button));
        } else {
            self.press_once(key, button);
        }
    }

    fn press_once(&mut self, key: KeyCode, button: GamepadButton) {
        super::layout::check(&self.rig);
        if self.device == Device::Gamepad {
            self.rig.button(button, 1.0);
            self.rig.button(button, 0.0);
        } else {
            self.rig.tap(key);
        }
        self.settle();
    }

    pub fn go(&mut self, navs: &[Nav]) {
        use GamepadButton as Pad;
        use KeyCode::*;
        assert!(!self.has_pointer(), "a {:?} has no keys", self.device);
        for nav in navs {
            let (key, button) = match nav {
                Up => (ArrowUp, Pad::DPadUp),
                Down => (ArrowDown, Pad::DPadDown),
                Left => (ArrowLeft, Pad::DPadLeft),
                Right => (ArrowRight, Pad::DPadRight),
                Confirm => (Enter, Pad::South),
                Back => (Escape, Pad::East),
            };
            self.press(key, button);
        }
    }

    /// Presses the mouse's button or a finger at one point, and lets go at another.
    pub fn drag(&mut self, from: Vec2, to: Vec2) {
        super::layout::check(&self.rig);
        let points = [from, from.midpoint(to), to];
        let phases = [TouchPhase::Started, TouchPhase::Moved, TouchPhase::Ended];
        for (at, phase) in points.into_iter().zip(phases) {
            if self.device == Device::Touch {
                self.rig.finger(0, phase, at);
            } else {
                self.rig.move_mouse(at);
                match phase {
                    TouchPhase::Started => self.rig.mouse_button(ButtonState::Pressed),
                    TouchPhase::Ended => self.rig.mouse_button(ButtonState::Released),
                    _ => {}
                }
            }
            self.rig.frames(1, 0.0);
        }
        self.settle();
    }

    pub fn click_at(&mut self, at: Vec2) {
        if self.is_clumsy {
            let swipe = |player: &mut Self| player.drag(at, at + Vec2::X * 16.0);
            self.fumble(swipe, |player| player.drag(at, at));
        } else {
            self.drag(at, at);
        }
    }

    /// Scrolls a little, down the page for 1 and up for −1.
    pub fn scroll(&mut self, by: f32) {
        match self.device {
            Device::Mouse => self.rig.wheel(by),
            Device::Touch => self.drag(Vec2::ZERO, Vec2::Y * 48.0 * by),
            _ => self.go(&[if by > 0.0 { Down } else { Up }]),
        }
        self.settle();
    }

    /// Where these words are: the last text that is just them, or else the first that has them.
    /// A picture's own words are not looked at.
    pub fn sees(&self, words: &str) -> Option<Rect> {
        let picture = self.rig.app.world().resource::<PictureArea>().0;
        let is_on_page =
            |it: &&(_, Rect)| !picture.is_some_and(|area| area.contains(it.1.center()));
        let mut written = self.rig.canvas().words.iter().filter(is_on_page);
        let words = words.to_uppercase();
        let exact = written.clone().rfind(|(text, _)| text.trim() == words);
        let found = exact.or_else(|| written.find(|(text, _)| text.contains(&words)));
        found.map(|(_, area)| *area)
    }

    /// Scrolls until these words are in view.
    #[track_caller]
    pub fn scroll_to(&mut self, words: &str) -> Rect {
        for step in 0..40 {
            if let Some(area) = self.sees(words) {
                return area;
            }
            self.scroll(if step < 20 { 1.0 } else { -1.0 });
        }
        panic!(
            "{:?} finds no {words:?} in {}",
            self.device,
            self.rig.text()
        );
    }

    #[track_caller]
    pub fn click(&mut self, words: &str) {
        let area = self.scroll_to(words);
        self.click_at(area.center());
    }

    /// Whether the cursor is on the row with these words.
    pub fn is_on(&self, words: &str) -> bool {
        let canvas = self.rig.canvas();
        let highlighted = canvas
            .lines
            .iter()
            .filter(|line| line.pen == palette::HIGHLIGHT);
        let rows = canvas
            .words
            .iter()
            .filter(|(text, _)| text.contains(&words.to_uppercase()));
        rows.map(|(_, area)| area.inflate(1.0))
            .any(|area| highlighted.clone().any(|line| area.contains(line.ends[0])))
    }

    /// Moves down the menu until the cursor is on the row with these words.
    #[track_caller]
    pub fn move_to(&mut self, words: &str) {
        let is_found = (0..30).any(|_| self.is_on(words) || (self.go(&[Down]), false).1);
        assert!(is_found, "no {words:?} in {}", self.rig.text());
    }

    /// Goes from the title to the choice of a game, as one who has had the lesson.
    pub fn at_games(mut self) -> Self {
        self.open_menu_with("Classic");
        self
    }

    /// From the title, opens the menu that has this row, if one has.
    fn open_menu_with(&mut self, words: &str) {
        let menu = MENUS.iter().find(|(.., rows)| rows.contains(&words));
        if let (Screen::Title, Some((row, screen, _))) = (self.rig.screen(), menu) {
            if *screen == Screen::Games {
                self.rig
                    .app
                    .world_mut()
                    .resource_mut::<Settings>()
                    .lesson_done = true;
            }
            self.choose(row, *screen);
        }
    }

    /// Presses a row. From the title, that may be a row of one of its menus.
    #[track_caller]
    pub fn choose(&mut self, words: &str, leads_to: Screen) {
        self.open_menu_with(words);
        if self.has_pointer() {
            self.click(words);
            if self.sees("Tap again").is_some() {
                self.click(words);
            }
        } else {
            self.move_to(words);
            self.go(&[Confirm]);
        }
        assert_eq!(
            self.rig.screen(),
            leads_to,
            "{words:?} by {:?}, on a canvas of {}",
            self.device,
            self.rig.canvas().half * 2.0
        );
    }

    /// The middle of the text that is level with a row's label and is just these words.
    #[track_caller]
    pub fn beside(&mut self, label: &str, words: &str) -> Vec2 {
        let y = self.scroll_to(label).center().y;
        let mut written = self.rig.canvas().words.iter();
        let found = written.find(|(text, area)| {
            *text == words.to_uppercase() && (area.center().y - y).abs() < 1.0
        });
        found.expect(words).1.center()
    }

    /// Changes a row's value by one step, to the `Left` or the `Right`.
    #[track_caller]
    pub fn step(&mut self, label: &str, way: Nav) {
        if self.has_pointer() {
            let arrow = self.beside(label, if way == Left { "<" } else { ">" });
            self.click_at(arrow);
        } else {
            self.move_to(label);
            self.go(&[way]);
        }
    }

    /// Presses a tab or a button in the footer: by its key, or by its label.
    #[track_caller]
    pub fn shortcut(&mut self, nav: Nav, label: &str) {
        self.rig.shows(label);
        if self.has_pointer() {
            self.click(label)
        } else {
            self.go(&[nav])
        }
    }

    /// Presses a button in the footer that has a key and a button of its own.
    #[track_caller]
    pub fn shortcut_by(&mut self, key: KeyCode, button: GamepadButton, label: &str) {
        self.rig.shows(label);
        if self.has_pointer() {
            self.click(label)
        } else {
            self.press(key, button)
        }
    }

    /// Goes back. The way to the title may be through one of its menus.
    #[track_caller]
    pub fn back(&mut self, leads_to: Screen) {
        self.shortcut(Back, "Back");
        if leads_to == Screen::Title && MENUS.iter().any(|menu| menu.1 == self.rig.screen()) {
            self.shortcut(Back, "Back");
        }
        assert_eq!(self.rig.screen(), leads_to);
    }

    #[track_caller]
    pub fn pause(&mut self) {
        if self.has_pointer() {
            self.click("Pause")
        } else {
            self.press(KeyCode::Escape, GamepadButton::Start)
        }
        assert_eq!(self.rig.screen(), Screen::Pause);
    }

    /// Starts a game for two who take turns, and loses every ship of both.
    pub fn lose_a_game_for_two(&mut self) {
        self.choose("Two players", Screen::TwoPlayers);
        self.choose("Classic", Screen::Playing);
        for _ in 1..8 {
            self.crash(Screen::Handover);
            self.choose("Ready", Screen::Playing);
        }
        self.crash(Screen::Debrief);
    }

    /// Flies at full thrust until the ships run out or the turn passes.
    pub fn crash(&mut self, until: Screen) {
        self.thrust(true);
        self.press(KeyCode::ArrowLeft, GamepadButton::DPadLeft);
        self.rig.wait_for(until);
        self.thrust(false);
        self.rig.wait(1.0);
    }

    pub fn thrust(&mut self, is_on: bool) {
        let state = if is_on {
            ButtonState::Pressed
        } else {
            ButtonState::Released
        };
        match self.device {
            Device::Gamepad => self.rig.button(GamepadButton::RightTrigger2, is_on.into()),
            _ => self.rig.key(KeyCode::ArrowUp, None, state),
        }
    }
}
