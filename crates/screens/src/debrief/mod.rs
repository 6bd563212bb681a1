//! The debrief: the loss of the last ship again, slowly and from close by, with its cause.

mod explanation;
mod picture;
mod victim;

use deflection_draw::DrawGame;
use deflection_play::{Moment, Results, ShownFrame, TickClock, show_current_frame};

use self::explanation::Explanation;
use crate::{
    fixed_keys::{RETRY, TRY},
    navigation::OfferClip,
    prelude::*,
};

/// The speed of time at first, and at the end. It slows over this many ticks.
const SPEEDS: [f32; 2] = [0.6, 0.14];
const SLOWING_TICKS: f32 = 45.0;
/// The seconds that it takes to zoom in.
const ZOOM_TIME: f32 = 1.2;

pub(super) fn plugin(app: &mut App) {
    let systems = (page.before(OfferClip), advance).chain();
    let systems = systems.run_if(resource_exists::<Debrief>);
    app.add_systems(OnEnter(Screen::Debrief), enter)
        .add_systems(OnExit(Screen::Debrief), (exit, show_current_frame))
        .add_screen(Screen::Debrief, Backdrop::DEBRIEF, systems)
        .add_plugins(annotations);
}

/// Draws over the arena while there is a [`Debrief`].
pub(super) fn annotations(app: &mut App) {
    let annotate = picture::annotate.in_set(Phase::Show).after(DrawGame);
    app.add_systems(Update, annotate.run_if(resource_exists::<Debrief>));
}

#[derive(Resource)]
pub(super) struct Debrief {
    pub moments: Vec<Moment>,
    pub explanation: Explanation,
    /// The index of the moment that is shown.
    at: usize,
    clock: TickClock,
    /// The seconds since it last began to play.
    playing_for: f32,
}

impl Debrief {
    /// Begins to show the loss of a ship in the last of these moments, if there is one.
    pub fn begin(moments: Vec<Moment>, mode: ShownMode, shown: &mut ShownFrame) -> Option<Self> {
        let mut debrief = Self {
            explanation: Explanation::of(&moments, mode)?,
            moments,
            at: 0,
            clock: default(),
            playing_for: 0.0,
        };
        debrief.rewind(shown);
        Some(debrief)
    }

    /// Whether it has come to the moment of the hit.
    pub fn is_at_end(&self) -> bool {
        self.at == self.last()
    }

    /// The index of the last moment to show. It is one tick short, with the ship whole and about to be hit.
    fn last(&self) -> usize {
        let before_hit = self.moments.len().saturating_sub(2);
        before_hit.max(self.explanation.from)
    }

    fn rewind(&mut self, shown: &mut ShownFrame) {
        (self.at, self.clock, self.playing_for) = (self.explanation.from, default(), 0.0);
        shown.cut_to(self.moments[self.at].frame.clone());
        shown.featured = self.explanation.involved.clone();
    }
}

/// What destroyed the ship in the last of these moments.
pub(super) fn cause(moments: &[Moment], mode: ShownMode) -> Option<String> {
    Explanation::of(moments, mode).map(|explanation| explanation.cause())
}

fn enter(
    mut commands: Commands,
    mut navigator: Navigator,
    game: NonSend<CurrentGame>,
    results: Res<Results>,
    mut shown: ResMut<ShownFrame>,
    mode: Res<ShownMode>,
) {
    let moments = game
        .active()
        .map_or(Vec::new(), |player| player.last_loss.clone());
    match Debrief::begin(moments, *mode, &mut shown) {
        Some(debrief) => commands.insert_resource(debrief),
        None => navigator.show_results(&results),
    }
}

fn exit(mut commands: Commands) {
    commands.remove_resource::<Debrief>();
}

fn page(
    mut ui: Ui,
    mut navigator: Navigator,
    mut debrief: ResMut<Debrief>,
    mut shown: ResMut<ShownFrame>,
    game: NonSend<CurrentGame>,
    results: Res<Results>,
) {
    let (explanation, is_at_end) = (&debrief.explanation, debrief.is_at_end());
    let has_fired = (explanation.shot.as_ref()).is_some_and(|(fired, _)| debrief.at >= *fired);
    ui.align_top();
    let is_practice = game.practice().is_some();
    let label = if is_practice { "Practice · " } else { "" };
    let title = format!("{label}What hit {}", explanation.victim.name());
    ui.title(TextStyle::QUIET, &title);
    let style = TextStyle::new(20.0, palette::DANGER.wide(2.3));
    ui.title(style, &explanation.what);
    ui.caption(TextStyle::PLAIN, &explanation.how, is_at_end || has_fired);
    let is_reader = |player| game.people() == 1 && player == game.own_player();
    let is_for_reader = explanation.victim.0.is_none_or(is_reader);
    let advice = explanation.advice;
    ui.caption(TextStyle::NOTE, advice, is_at_end && is_for_reader);

    let way_on = if is_practice {
        "Stop practising"
    } else {
        "Results"
    };
    let wants_to_go_on = ui.shortcut(Shortcut::CONFIRM, way_on) || ui.nav() == Some(Nav::Back);
    if ui.shortcut(Shortcut::Nav(Nav::Left), "Watch again") || ui.nav() == Some(Nav::Right) {
        debrief.rewind(&mut shown);
    }
    if !game.is_online() && ui.shortcut(TRY, "Try that again") {
        navigator.try_again(&game);
    }
    if is_practice {
        if wants_to_go_on {
            navigator.stop_practice();
        }
        return;
    }
    let again = if results.is_run() {
        "New run"
    } else {
        "Play again"
    };
    let wants_retry = !game.is_online() && ui.shortcut(RETRY, again);
    if wants_retry || wants_to_go_on {
        navigator.retry_after_initials(wants_retry);
        navigator.go_on_from_game(&game, &results);
    }
}

pub(super) fn advance(debrief: ResMut<Debrief>, time: Res<Time>, mut shown: ResMut<ShownFrame>) {
    let (debrief, seconds) = (debrief.into_inner(), time.delta_secs());
    debrief.playing_for += seconds;

    let last = debrief.last();
    let left = last - debrief.at;
    let speed = SPEEDS[1].lerp(SPEEDS[0], (left as f32 / SLOWING_TICKS).min(1.0));
    for _ in 0..left.min(debrief.clock.advance(seconds * speed) as usize) {
        debrief.at += 1;
        let moment = &debrief.moments[debrief.at];
        shown.advance(moment.frame.clone(), &moment.events);
    }
    shown.lag = if debrief.at == last {
        (shown.lag - 8.0 * seconds).max(0.0)
    } else {
        debrief.clock.lag()
    };

    let (centre, zoom) = picture::framing(&debrief.moments, &debrief.explanation, last);
    let ease = EaseFunction::SmoothStep.sample_clamped(debrief.playing_for / ZOOM_TIME);
    let centre = (shown.frame.arena / 2.0).lerp(centre, ease);
    shown.close_up = Some((centre, 1.0.lerp(zoom, ease)));
}
