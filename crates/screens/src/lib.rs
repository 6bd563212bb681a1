//! The screens. Each is a state of [`Screen`], and a system that declares its rows and reacts to
//! them.

#![cfg_attr(
    target_family = "wasm",
    allow(dead_code, unused_imports, reason = "a page has no online play")
)]

mod arrivals;
mod backdrop;
mod bindings;
mod campaign;
mod challenges;
#[cfg(not(target_family = "wasm"))]
pub mod clips;
mod daily_line;
mod debrief;
mod demo;
mod fixed_keys;
mod game_over;
mod games;
mod global;
mod help;
mod initials;
mod lesson;
mod navigation;
mod online;
mod pause;
mod playing;
mod practice;
mod range;
mod replays;
mod scores;
mod settings;
mod title;
mod together;
mod viewer;

use bevy::{ecs::system::ScheduleSystem, prelude::*};
use deflection_platform::Phase;

pub use self::viewer::WatchReplay;
use self::{backdrop::Backdrop, navigation::Navigator};

/// Adds every screen.
pub fn plugin(app: &mut App) {
    app.init_state::<Screen>().add_plugins((
        (navigation::plugin, global::plugin, arrivals::plugin),
        (
            title::plugin,
            demo::plugin,
            campaign::plugin,
            games::plugin,
            challenges::plugin,
            help::plugin,
            scores::plugin,
            replays::plugin,
        ),
        together::plugin,
        (settings::plugin, bindings::plugin),
        (
            playing::plugin,
            pause::plugin,
            range::plugin,
            lesson::plugin,
            practice::plugin,
        ),
        (
            debrief::plugin,
            initials::plugin,
            game_over::plugin,
            viewer::plugin,
        ),
    ));
    #[cfg(not(target_family = "wasm"))]
    app.add_plugins((online::plugin, clips::plugin));
}

/// The screen in front. A change takes effect in the next frame.
#[derive(States, Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Screen {
    /// The first frame, while the first game or replay is opened.
    #[default]
    Starting,
    Title,
    /// The campaign's menu, and its Dyson sphere.
    Campaign,
    /// The choice of a ship for a new run.
    NewRun,
    /// The question before a new run replaces the saved one.
    ReplaceRun,
    /// The choice of an arcade game and its difficulty.
    Games,
    TwoPlayers,
    /// The choice of who to play with.
    Together,
    /// Where players at this machine take their seats, and where they change their keys.
    Join,
    SharedKeys,
    /// The choice of a game for several, and the choices of a match.
    TogetherGames,
    Versus,
    /// Online: a host's choices, a guest's two entries, and the wait for a game.
    Host,
    Address,
    Code,
    Lobby,
    /// The lesson, the range and the help.
    Learn,
    /// The way to the scores and the replays.
    Records,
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
    /// The choice of a route, and the refit, between two sectors.
    Route,
    Refit,
    /// The components of a ship in the campaign.
    Ship,
    /// The range's controls, as a menu.
    Range,
    /// Between two players' turns.
    Handover,
    /// The moment before practice begins.
    Countdown,
    /// The end of practice in which no ship was lost.
    PracticeOver,
    Debrief,
    Initials,
    GameOver,
    /// The same for a run of the campaign.
    RunOver,
    /// The same for Versus.
    MatchOver,
    /// A replay.
    Viewer,
}

/// Where the viewer and the debrief have the button that saves a GIF.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
struct OfferClip;

trait AddScreen {
    /// Runs `system` in each frame of a screen, in front of this backdrop.
    fn add_screen<M>(
        &mut self,
        screen: Screen,
        backdrop: Backdrop,
        system: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self;
}

impl AddScreen for App {
    fn add_screen<M>(
        &mut self,
        screen: Screen,
        backdrop: Backdrop,
        system: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        self.add_systems(OnEnter(screen), move |world: &mut World| {
            backdrop.apply(world)
        })
        .add_systems(
            Update,
            system.in_set(Phase::Screen).run_if(in_state(screen)),
        )
    }
}
