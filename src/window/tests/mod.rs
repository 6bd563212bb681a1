//! The whole window but its renderer, with simulated devices and a simulated clock.

mod appearances;
mod arrivals;
mod bindings;
mod briefings;
mod camera;
mod campaign;
mod controls;
mod difficulty;
mod endings;
mod idle;
mod layout;
mod leftovers;
mod legibility;
mod manual;
mod medals;
mod online;
mod pads;
mod picture;
mod player;
mod pointing;
mod practice;
mod screens;
mod sectors;
mod settings;
mod several_players;
mod sharing;
mod slips;
mod source;
mod spectacle;
mod thumbs;
mod title;
mod together;
mod walk;
mod widgets;
mod words;
mod workbench;

use std::time::Duration;

use bevy::{
    input::{
        ButtonState, InputPlugin,
        gamepad::{
            GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent,
            RawGamepadButtonChangedEvent, RawGamepadEvent,
        },
        keyboard::{Key, KeyboardInput, NativeKey},
        mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::*,
    state::app::StatesPlugin,
    time::TimeUpdateStrategy,
    window::WindowEvent,
};
use deflection_canvas::Canvas;
use deflection_game::{Kind, Setup, Source, frame::Frame};
use deflection_play::{CurrentGame, GameKind, Overrides, TickBudget};
use deflection_screens::Screen;
use deflection_store::{Scores, Settings, Store};
use deflection_ui::ReadingTime;
use tempfile::TempDir;

use super::{Opening, Options, add_game};

struct Rig {
    app: App,
    gamepad: Entity,
    saves: TempDir,
}

impl Rig {
    fn open(opening: Opening, saves: TempDir) -> Self {
        let mut app = deflection_physics::headless_app(1);
        app.add_plugins((StatesPlugin, InputPlugin, WindowPlugin::default()));
        let options = Options {
            opening,
            overrides: Overrides {
                seed: Some(1),
                ..default()
            },
            config_dir: Some(saves.path().into()),
            ..default()
        };
        add_game(&mut app, options);
        super::engine::use_one_thread(&mut app);
        // A slow machine must play the same ticks as a fast one.
        app.insert_resource(TickBudget(Duration::MAX));
        // Its player reads at once. The tests of slips give that its real time.
        app.insert_resource(ReadingTime(0.0));
        let mut rig = Self {
            app,
            gamepad: Entity::PLACEHOLDER,
            saves,
        };
        rig.plug_in(0.0);
        rig.frames(2, 0.0);
        rig
    }

    fn title() -> Self {
        Self::open(Opening::Title, tempfile::tempdir().unwrap())
    }

    fn scenario(text: &str) -> Self {
        let setup = Setup::load(Source::new("test", text.as_bytes()), None).unwrap();
        Self::open(
            Opening::Game(GameKind::Scenario(Box::new(setup))),
            tempfile::tempdir().unwrap(),
        )
    }

    /// Drops a file on the window.
    fn drop_file(&mut self, name: &str, bytes: impl AsRef<[u8]>) {
        let folder = tempfile::tempdir().unwrap();
        let (window, path_buf) = (Entity::PLACEHOLDER, folder.path().join(name));
        std::fs::write(&path_buf, bytes).unwrap();
        (self.app.world_mut()).write_message(FileDragAndDrop::DroppedFile { window, path_buf });
        self.finish_jobs();
    }

    /// Runs frames until no import, export or recovery is under way.
    fn finish_jobs(&mut self) {
        self.frames(1, 0.0);
        while self.app.world().resource::<Store>().is_busy() {
            std::thread::yield_now();
            self.frames(1, 0.0);
        }
        self.frames(4, 0.0);
    }

    /// The files that the player has been handed.
    fn exports(&self) -> Vec<Vec<u8>> {
        let files = std::fs::read_dir(self.saves.path().join("exports"))
            .into_iter()
            .flatten();
        files
            .map(|entry| std::fs::read(entry.unwrap().path()).unwrap())
            .collect()
    }

    /// Runs frames of this many seconds each.
    fn frames(&mut self, count: u32, seconds: f64) {
        self.app
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(
                seconds,
            )));
        (0..count).for_each(|_| self.app.update());
        // The tests look for words whatever their case.
        let words = &mut self
            .app
            .world_mut()
            .resource_mut::<Canvas>()
            .into_inner()
            .words;
        words
            .iter_mut()
            .for_each(|(text, _)| *text = text.to_uppercase());
    }

    fn wait(&mut self, seconds: f64) {
        self.frames((seconds * 10.0) as u32, 0.1);
    }

    #[track_caller]
    fn wait_for(&mut self, screen: Screen) {
        assert!(
            (0..4000).any(|_| self.screen() == screen || (self.wait(0.1), false).1),
            "{screen:?} never came"
        );
    }

    fn key(&mut self, key_code: KeyCode, letter: Option<char>, state: ButtonState) {
        let logical_key = letter.map_or(Key::Unidentified(NativeKey::Unidentified), |typed| {
            Key::Character(typed.to_string().into())
        });
        let window = Entity::PLACEHOLDER;
        self.app.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        });
    }

    /// Down and up, with no frame between.
    fn tap(&mut self, key: KeyCode) {
        self.key(key, None, ButtonState::Pressed);
        self.key(key, None, ButtonState::Released);
    }

    /// Taps each key, and gives the screen time to change, with no time passing in the game.
    fn keys(&mut self, keys: &[KeyCode]) {
        for key in keys {
            self.tap(*key);
            self.frames(3, 0.0);
        }
    }

    fn button(&mut self, button: GamepadButton, value: f32) {
        let change = RawGamepadButtonChangedEvent::new(self.gamepad, button, value);
        self.app
            .world_mut()
            .write_message(RawGamepadEvent::Button(change));
    }

    fn stick(&mut self, axis: GamepadAxis, value: f32) {
        let change = RawGamepadAxisChangedEvent::new(self.gamepad, axis, value);
        self.app
            .world_mut()
            .write_message(RawGamepadEvent::Axis(change));
    }

    /// The position in the window of a point on the canvas.
    fn pixels(&self, at: Vec2) -> Vec2 {
        (at * Vec2::new(1.0, -1.0) + self.canvas().half) * self.canvas().scale
    }

    fn window_event(&mut self, event: impl Into<WindowEvent>) {
        self.app.world_mut().write_message(event.into());
    }

    fn move_mouse(&mut self, to: Vec2) {
        self.window_event(CursorMoved {
            window: Entity::PLACEHOLDER,
            position: self.pixels(to),
            delta: Some(Vec2::ONE),
        });
    }

    fn mouse_button(&mut self, state: ButtonState) {
        self.window_event(MouseButtonInput {
            window: Entity::PLACEHOLDER,
            button: MouseButton::Left,
            state,
        });
    }

    /// Turns the wheel this many notches down the page.
    fn wheel(&mut self, notches: f32) {
        self.window_event(MouseWheel {
            window: Entity::PLACEHOLDER,
            unit: MouseScrollUnit::Line,
            x: 0.0,
            y: -notches,
            phase: TouchPhase::Moved,
        });
    }

    fn finger(&mut self, id: u64, phase: TouchPhase, at: Vec2) {
        self.window_event(TouchInput {
            window: Entity::PLACEHOLDER,
            id,
            phase,
            position: self.pixels(at),
            force: None,
        });
    }

    fn scores(&self) -> &Scores {
        self.app.world().resource()
    }

    fn settings(&self) -> &Settings {
        self.app.world().resource()
    }

    fn resize(&mut self, width: f32, height: f32) {
        let world = self.app.world_mut();
        world
            .query::<&mut Window>()
            .single_mut(world)
            .unwrap()
            .resolution
            .set(width, height);
    }

    fn screen(&self) -> Screen {
        **self.app.world().resource::<State<Screen>>()
    }

    fn game(&self) -> &CurrentGame {
        self.app.world().non_send()
    }

    fn frame(&self) -> &Frame {
        self.game().active().unwrap().frame()
    }

    fn canvas(&self) -> &Canvas {
        self.app.world().resource()
    }

    fn shown(&self) -> &Frame {
        &self
            .app
            .world()
            .resource::<deflection_play::ShownFrame>()
            .frame
    }

    /// Everything that is written on the screen.
    fn text(&self) -> String {
        self.canvas()
            .words
            .iter()
            .map(|(words, _)| words.as_str())
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[track_caller]
    fn shows(&self, words: &str) {
        assert!(
            self.text().contains(&words.to_uppercase()),
            "no {words:?} in {:?}",
            self.text()
        );
    }
}
