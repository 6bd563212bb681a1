//! Going from one screen to another, and which screen follows what happens in a game.

mod backdrop;
mod screen;

use std::collections::BTreeMap;

use bevy::{ecs::system::SystemParam, prelude::*, state::state::StateTransitionSystems};
use deflection_game::frame::Outcome;
use deflection_platform::Phase;
use deflection_play::{
    CurrentGame, GameKind, GameReport, Online, Results, StartGame, StopPractice, Takeover,
};
use deflection_ui::{Focus, Ui};

pub use self::{
    backdrop::Backdrop,
    screen::{AddScreen, OfferClip, Screen},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<WayBack>()
        .add_systems(Update, follow_game.after(Phase::Play).before(Phase::Layout))
        .add_systems(
            StateTransition,
            (switch_focus, deflection_ui::forget_page)
                .in_set(StateTransitionSystems::TransitionSchedules)
                .run_if(on_message::<StateTransitionEvent<Screen>>),
        );
}

/// What going back needs to know.
#[derive(Resource, Default)]
struct WayBack {
    /// The screen that each was last opened from.
    opened_from: BTreeMap<Screen, Screen>,
    /// Where the focus was when each was last left.
    focus: BTreeMap<Screen, Focus>,
    is_going_back: bool,
    /// The screen that the game being started opens on, in place of its usual one.
    first_screen: Option<Screen>,
    /// Whether practice began in the viewer, and not at the end of a game.
    practises_replay: bool,
    /// Whether the initials lead to another game, and not to the result of the last.
    retries_after_initials: bool,
    /// The page that the lesson leads to.
    after_lesson: Screen,
}

/// Changes the screen.
#[derive(SystemParam)]
pub struct Navigator<'w> {
    current: Res<'w, State<Screen>>,
    next: ResMut<'w, NextState<Screen>>,
    way_back: ResMut<'w, WayBack>,
    starts: MessageWriter<'w, StartGame>,
    stops: MessageWriter<'w, StopPractice>,
}

impl Navigator<'_> {
    /// Goes to a screen, unless it is the current one.
    pub fn go_to(&mut self, screen: Screen) {
        if screen != **self.current {
            self.next.set(screen);
            self.way_back.is_going_back = false;
        }
    }

    /// The current screen, unless it is about to be left.
    pub fn staying_on(&self) -> Option<Screen> {
        matches!(*self.next, NextState::Unchanged).then(|| **self.current)
    }

    /// Goes to a screen whose [`back`](Self::back) leads to the current one.
    pub fn open(&mut self, screen: Screen) {
        self.way_back.opened_from.insert(screen, **self.current);
        self.go_to(screen);
    }

    /// Returns to the screen that opened this one, with the focus where it was.
    pub fn back(&mut self) {
        if let Some(opener) = self.way_back.opened_from.get(&self.current).copied() {
            self.go_to(opener);
            self.way_back.is_going_back = true;
        }
    }

    /// Puts a row on the page, and opens this screen when it is pressed.
    pub fn offer(&mut self, ui: &mut Ui, screen: Screen, label: &str, note: &str) {
        if ui.button(label, note) {
            self.open(screen);
        }
    }

    /// Puts the usual Back button on the page, and goes back when it is pressed.
    pub fn offer_back(&mut self, ui: &mut Ui) {
        if ui.back() {
            self.back();
        }
    }

    /// Goes back, or goes to this screen if none opened the current one.
    pub fn back_or(&mut self, screen: Screen) {
        self.go_to(screen);
        self.back();
    }

    /// Starts a game. Its first screen follows when it has started.
    pub fn start(&mut self, kind: GameKind) {
        self.starts.write(StartGame(kind));
        self.way_back.first_screen = None;
        self.way_back.retries_after_initials = false;
    }

    /// Starts a game, which waits behind this screen.
    pub fn start_behind(&mut self, screen: Screen, kind: GameKind) {
        self.start(kind);
        self.way_back.first_screen = Some(screen);
    }

    /// Starts a game again, with no briefing.
    pub fn retry(&mut self, game: &CurrentGame) {
        self.start(game.kind.again());
        self.way_back.first_screen = game.practice().is_none().then_some(Screen::Playing);
    }

    /// Sets the current game aside, and practises from this moment.
    pub fn practise(&mut self, takeover: Takeover) {
        self.start(GameKind::Practice(takeover.into()));
        self.way_back.practises_replay = **self.current == Screen::Viewer;
    }

    /// Practises the last ship's loss. During practice, goes back to where that began.
    pub fn try_again(&mut self, game: &CurrentGame) {
        if game.practice().is_some() {
            self.retry(game);
        } else if let Some(takeover) = game.active().and_then(|player| player.before_last_loss()) {
            self.practise(takeover);
        }
    }

    /// Returns to the replay or the result that practice began from.
    pub fn stop_practice(&mut self) {
        self.stops.write(StopPractice);
    }

    /// Starts the lesson, which then leads to this page of the title's.
    pub fn start_lesson(&mut self, then: Screen) {
        self.start(GameKind::Lesson);
        self.way_back.after_lesson = then;
    }

    /// Leaves the lesson for the page that it was started for.
    pub fn leave_lesson(&mut self) {
        self.leave_for(self.way_back.after_lesson);
    }

    /// Leaves the current game for one of the title's pages.
    pub fn leave_for(&mut self, page: Screen) {
        self.return_to(page);
        self.way_back.opened_from.insert(page, Screen::Title);
    }

    /// Leaves the current game for a page that led to it, whose way back is as it was.
    pub fn return_to(&mut self, page: Screen) {
        self.leave_game();
        self.way_back.first_screen = Some(page);
    }

    /// Goes to a screen, whose way back leads to `opener`.
    pub fn open_from(&mut self, opener: Screen, screen: Screen) {
        self.way_back.opened_from.insert(screen, opener);
        self.go_to(screen);
    }

    /// Leaves the current game for the title and its demo.
    pub fn leave_game(&mut self) {
        self.start(GameKind::Demo);
    }

    /// Says whether the player has asked to play again as soon as any initials have been entered.
    pub fn retry_after_initials(&mut self, is_wanted: bool) {
        self.way_back.retries_after_initials = is_wanted;
    }

    /// Shows the results, unless the player has asked to play again and there are no more initials to enter.
    pub fn go_on_from_game(&mut self, game: &CurrentGame, results: &Results) {
        if self.way_back.retries_after_initials && results.next_to_enter_initials().is_none() {
            self.retry(game);
        } else {
            self.show_results(results);
        }
    }

    /// Goes to the initials if there are any to ask for, and otherwise to the game's result.
    pub fn show_results(&mut self, results: &Results) {
        self.go_to(match results.next_to_enter_initials() {
            Some(_) => Screen::Initials,
            None if results.is_run() => Screen::RunOver,
            None => Screen::GameOver,
        });
    }
}

pub(super) fn follow_game(
    mut reports: MessageReader<GameReport>,
    game: NonSend<CurrentGame>,
    results: Res<Results>,
    online: NonSend<Online>,
    mut navigator: Navigator,
) {
    for report in reports.read() {
        let is_won = game.frame().and_then(|frame| frame.outcome) == Some(Outcome::Won);
        match (report, &game.kind) {
            (GameReport::Started, kind) => {
                let usual = match kind {
                    GameKind::Demo if online.peer.is_some() => Screen::Lobby,
                    GameKind::Demo if online.invited.is_some() => Screen::Invitation,
                    GameKind::Demo => Screen::Title,
                    GameKind::Practice(_) => Screen::Countdown,
                    _ if game.opens_on_workbench() => Screen::Workbench,
                    _ if game.briefed_goal().is_some() => Screen::Briefing,
                    _ => Screen::Playing,
                };
                let first = navigator.way_back.first_screen.take().unwrap_or(usual);
                // A run that goes on from the middle of a sector waits for the player.
                let is_in_flight = game
                    .frame()
                    .is_some_and(|frame| frame.tick > 0 && frame.sector.is_some());
                if first == Screen::Playing && is_in_flight && matches!(kind, GameKind::Campaign(_))
                {
                    navigator.open_from(Screen::Countdown, Screen::Pause);
                } else {
                    navigator.go_to(first);
                }
                navigator.way_back.is_going_back = first == Screen::Challenges;
            }
            (GameReport::Resuming, _) => navigator.go_to(Screen::Resuming),
            (GameReport::FailedToStart, _) if game.active().is_none() => navigator.leave_game(),
            (GameReport::FailedToStart, _)
            | (GameReport::Ended, GameKind::Demo | GameKind::Lesson) => {}
            (GameReport::PracticeStopped, _) if navigator.way_back.practises_replay => {
                navigator.go_to(Screen::Viewer)
            }
            (GameReport::TurnPassed, _) => navigator.go_to(Screen::Handover),
            (GameReport::Ended | GameReport::PracticeStopped, _)
                if game.has_rounds() && game.practice().is_none() =>
            {
                navigator.go_to(Screen::MatchOver)
            }
            // Online, the others are waiting to play again.
            (GameReport::Ended, _)
                if game.has_lost_a_ship() && !is_won && !game.is_online() && !game.has_rounds() =>
            {
                navigator.go_to(Screen::Debrief)
            }
            (GameReport::Ended, GameKind::Practice(_)) => navigator.go_to(Screen::PracticeOver),
            (GameReport::Ended | GameReport::PracticeStopped, _) => {
                navigator.show_results(&results)
            }
        }
    }
}

/// Gives a screen its focus before its `OnEnter` systems run.
fn switch_focus(
    mut transitions: MessageReader<StateTransitionEvent<Screen>>,
    mut way_back: ResMut<WayBack>,
    mut focus: ResMut<Focus>,
) {
    for transition in transitions.read() {
        way_back
            .focus
            .extend(transition.exited.map(|screen| (screen, *focus)));
        let returned_to = transition.entered.filter(|_| way_back.is_going_back);
        let kept = returned_to.and_then(|screen| way_back.focus.get(&screen));
        *focus = kept.copied().unwrap_or_default();
    }
}
