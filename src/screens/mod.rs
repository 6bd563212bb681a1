//! The screens. Each is a system that, while it is in front, takes the frame's press and draws.

mod bindings;
mod challenges;
mod debrief;
mod game_over;
mod help;
mod initials;
mod menu;
mod pause;
mod playing;
mod range;
mod records;
mod settings;
mod title;
mod verdict;
mod viewer;

use bevy::prelude::*;

pub use self::{help::weakness, viewer::Watch};
use crate::window::Step;

pub fn plugin(app: &mut App) {
    app.init_resource::<Screens>()
        .add_systems(First, turn_page)
        .add_plugins((
            title::plugin,
            help::plugin,
            challenges::plugin,
            records::plugin,
        ))
        .add_plugins((
            playing::plugin,
            pause::plugin,
            range::plugin,
            settings::plugin,
            bindings::plugin,
        ))
        .add_plugins((
            debrief::plugin,
            initials::plugin,
            game_over::plugin,
            viewer::plugin,
        ));
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Screen {
    Title,
    TwoPlayers,
    Challenges,
    /// What a challenge asks, before it begins.
    Briefing,
    Help,
    Scores,
    Replays,
    Settings,
    Bindings,
    Playing,
    Pause,
    /// The range's controls, as a menu.
    Range,
    /// Between two players' turns.
    Handover,
    Debrief,
    Initials,
    GameOver,
    Viewer,
}

impl Screen {
    /// Whether it puts frames of its own on the stage, in place of the live game's.
    pub fn has_own_stage(self) -> bool {
        matches!(self, Self::Debrief | Self::Viewer)
    }

    /// Whether the stage is the thing being watched, and so is heard.
    pub fn is_heard(self) -> bool {
        self == Self::Playing || self.has_own_stage()
    }

    /// How brightly the stage shows behind it.
    pub fn brightness(self) -> f32 {
        match self {
            _ if self.is_heard() => 1.0,
            Self::Title | Self::Pause | Self::Handover | Self::GameOver => 0.42,
            Self::Briefing => 0.35,
            _ => 0.16,
        }
    }
}

/// The open screens. A change takes effect in the next frame, so one press acts on one screen.
#[derive(Resource)]
pub struct Screens {
    front: Screen,
    /// Whether this is its first frame in front.
    is_fresh: bool,
    /// Each open screen and the row that is chosen on it, the front one last.
    stack: Vec<(Screen, usize)>,
    has_changed: bool,
}

impl Default for Screens {
    fn default() -> Self {
        Self {
            front: Screen::Title,
            is_fresh: true,
            stack: Vec::new(),
            has_changed: false,
        }
    }
}

impl Screens {
    pub fn front(&self) -> Screen {
        self.front
    }

    pub fn open(&mut self, screen: Screen) {
        self.stack.push((screen, 0));
        self.has_changed = true;
    }

    /// Goes back to the screen that this one was opened from.
    pub fn close(&mut self) {
        self.stack.pop();
        self.has_changed = true;
    }

    /// Closes everything, and opens this.
    pub fn reset(&mut self, screen: Screen) {
        // The title's game starts over by itself, which must not move the player's cursor.
        if !matches!(self.stack[..], [(only, _)] if only == screen) {
            self.stack.clear();
            self.open(screen);
        }
    }
}

fn turn_page(mut screens: ResMut<Screens>) {
    screens.is_fresh = std::mem::take(&mut screens.has_changed);
    screens.front = screens
        .stack
        .last()
        .map_or(Screen::Title, |(screen, _)| *screen);
}

/// Adds a screen's system.
fn add<M>(
    app: &mut App,
    screen: Screen,
    system: impl IntoScheduleConfigs<bevy::ecs::system::ScheduleSystem, M>,
) {
    let is_in_front =
        move |screens: Res<Screens>| screens.front == screen && !screens.stack.is_empty();
    app.add_systems(Update, system.in_set(Step::Screen).run_if(is_in_front));
}
