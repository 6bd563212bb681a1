//! The list of screens, and how one is added to the app.

use bevy::{ecs::system::ScheduleSystem, prelude::*};
use deflection_platform::Phase;

use super::Backdrop;

/// The screen in front. A change takes effect in the next frame.
#[derive(
    States, Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, strum::VariantArray,
)]
pub enum Screen {
    /// The first frame, while the first game or replay is opened.
    #[default]
    Starting,
    Title,
    /// The campaign's menu, and its Dyson sphere.
    Campaign,
    /// The choice of a ship for a new run.
    NewRun,
    /// What has been done in the campaign, and what that opens.
    Feats,
    /// The wait while a saved run is brought to where it was left.
    Resuming,
    /// The question before a new run replaces the saved one.
    ReplaceRun,
    /// The offer of a further save of the run, which another copy of the game has made.
    Overtaken,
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
    /// Online: a host's choices, a guest's entries, and the wait for a game.
    Host,
    Address,
    InternetCode,
    Code,
    /// The question before a link calls anyone.
    Invitation,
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
    /// The choice of a route, that of a mod, and the refit, between two sectors.
    Route,
    Mods,
    Refit,
    /// The components of a ship in the campaign.
    Ship,
    /// The range's controls, as a menu.
    Range,
    /// A frozen scene of the range, to drag about.
    Workbench,
    /// Between two players' turns.
    Handover,
    /// The moment before practice begins.
    Countdown,
    /// The end of practice in which no ship was lost.
    PracticeOver,
    Debrief,
    Initials,
    GameOver,
    /// The end of a run of the campaign.
    RunOver,
    /// The end of a match of Versus.
    MatchOver,
    /// A replay.
    Viewer,
}

/// Where the viewer and the debrief have the button that saves a GIF.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub struct OfferClip;

pub trait AddScreen {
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
        let apply_backdrop = move |world: &mut World| backdrop.apply(world);
        let system = system.in_set(Phase::Screen).run_if(in_state(screen));
        self.add_systems(OnEnter(screen), apply_backdrop)
            .add_systems(Update, system)
    }
}
