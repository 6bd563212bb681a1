//! The debrief: the fatal moment again, slowly and from close by, with its cause laid bare.

use bevy::prelude::*;
use deflection_physics::Torus;

use super::{Screen, Screens, add, menu::Ui, verdict::Verdict};
use crate::{
    draw::{Arena, draw_gun, palette},
    input::Nav,
    play::{Clock, Moment, Outcomes, Play, Stage},
    window::Step,
};

/// The speed of time at first, and in the last ticks, of which there are this many.
const SPEEDS: [f32; 2] = [0.6, 0.14];
const LAST_TICKS: f32 = 45.0;
/// The closest that it looks, and the room that it leaves round what matters, in world units.
const CLOSEST: f32 = 2.4;
const ROOM: Vec2 = Vec2::new(260.0, 330.0);
/// For this many seconds a press is taken for one that was meant for the game.
const DEAF: f32 = 0.9;

pub fn plugin(app: &mut App) {
    add(app, Screen::Debrief, debrief);
    let is_shown = |screens: Res<Screens>| screens.front() == Screen::Debrief;
    app.init_resource::<Showing>()
        .add_systems(Update, annotate.in_set(Step::Show).run_if(is_shown));
}

#[derive(Resource, Default)]
struct Showing {
    moments: Vec<Moment>,
    verdict: Option<Verdict>,
    /// The moment on the stage.
    at: usize,
    clock: Clock,
    seconds: f32,
}

fn debrief(
    mut ui: Ui,
    (time, mut stage, mut showing): (Res<Time>, ResMut<Stage>, ResMut<Showing>),
    (play, outcomes): (NonSend<Play>, Res<Outcomes>),
) {
    let rewinds = ui.screens.is_fresh || matches!(ui.nav(), Some(Nav::Left | Nav::Right));
    if rewinds {
        let moments = play
            .seat()
            .map(|seat| seat.last_loss.clone())
            .unwrap_or_default();
        let verdict = Verdict::of(&moments);
        *showing = Showing {
            at: verdict.as_ref().map_or(0, |it| it.from),
            moments,
            verdict,
            ..default()
        };
    }
    let Showing {
        moments,
        verdict: Some(verdict),
        at,
        clock,
        seconds,
    } = &mut *showing
    else {
        return ui.screens.close();
    };
    if rewinds {
        stage.cut_to(moments[*at].frame.clone());
        stage.featured = verdict.cast.clone();
    }
    *seconds += time.delta_secs();

    // It stops one tick short, with the ship whole and the blow about to land.
    let last = moments.len().saturating_sub(2).max(*at);
    let speed = SPEEDS[1].lerp(SPEEDS[0], ((last - *at) as f32 / LAST_TICKS).min(1.0));
    for _ in 0..(clock.advance(time.delta_secs() * speed) as usize).min(last - *at) {
        *at += 1;
        stage.show(moments[*at].frame.clone(), &moments[*at].events);
    }
    stage.lag = if *at == last {
        (stage.lag - 8.0 * time.delta_secs()).max(0.0)
    } else {
        clock.lag()
    };
    let (whole, close) = (stage.frame.arena / 2.0, framing(moments, verdict, last));
    let ease = EasingCurve::new(0.0, 1.0, EaseFunction::SmoothStep).sample_clamped(*seconds / 1.2);
    stage.close_up = Some((whole.lerp(close.0, ease), 1.0.lerp(close.1, ease)));

    let top = ui.canvas.half.y.min(420.0);
    ui.canvas
        .centred(top - 34.0, 11.0, palette::QUIET, "What hit you");
    ui.canvas
        .centred(top - 68.0, 21.0, palette::DANGER.wide(2.3), &verdict.what);
    if *at == last || verdict.shot.as_ref().is_some_and(|(left, _)| *at >= *left) {
        let y = ui
            .canvas
            .paragraph(-232.0, 13.0, palette::TEXT, &verdict.how);
        ui.canvas.paragraph(
            y - 4.0,
            11.0,
            palette::PATH,
            if *at == last { verdict.advice } else { "" },
        );
    }
    let retry = format!("{} play again", ui.prompts.retry());
    ui.hints(&[(Nav::Confirm, "go on"), (Nav::Left, "once more")], &retry);

    let (is_listening, has_initials_to_ask) = (
        *seconds > DEAF,
        outcomes.0.iter().any(|ending| ending.unsigned.is_some()),
    );
    if is_listening && ui.wants_retry() && !has_initials_to_ask {
        ui.start(play.plan.clone());
    } else if is_listening
        && (ui.wants_retry() || matches!(ui.nav(), Some(Nav::Confirm | Nav::Back)))
    {
        if let Some(seat) = play.seat() {
            stage.cut_to(seat.frame().clone());
        }
        ui.screens.close();
    }
}

/// The centre and the magnification that hold the whole story: the ship's course and the blow's.
fn framing(moments: &[Moment], verdict: &Verdict, last: usize) -> (Vec2, f32) {
    let arena = moments[last].frame.arena;
    let torus = Torus::new(arena);
    let Some(end) = moments[last]
        .frame
        .body(verdict.ship)
        .map(|ship| ship.position)
    else {
        return (arena / 2.0, 1.0);
    };
    let mut bounds = Rect::from_corners(end, end);
    for id in [verdict.ship].into_iter().chain(verdict.culprit) {
        // Going back from the end keeps a course that crossed an edge in one piece.
        let mut place = end;
        for body in moments[verdict.from.min(last)..=last]
            .iter()
            .rev()
            .filter_map(|it| it.frame.body(id))
        {
            place = torus.nearest_image(place, body.position);
            bounds = bounds.union_point(place);
        }
    }
    let zoom = (arena / (bounds.size() + ROOM))
        .min_element()
        .clamp(1.0, CLOSEST * (arena.y / 768.0).max(1.0));
    (torus.wrap(bounds.center()), zoom)
}

/// Draws the fatal shot's working as it was when it left, the ship's course, and a mark on the blow.
fn annotate(mut arena: Arena, showing: Res<Showing>) {
    let (mut painter, stage) = arena.painter();
    let Some(verdict) = &showing.verdict else {
        return;
    };
    if let Some((left, fired)) = &verdict.shot {
        let live = stage
            .frame
            .guns
            .iter()
            .find(|gun| gun.id == fired.id && showing.at < *left);
        draw_gun(&mut painter, live.unwrap_or(fired));
        let ship_then = showing.moments[left.saturating_sub(1)]
            .frame
            .body(verdict.ship);
        if let Some(ship) = ship_then.filter(|it| {
            showing.at >= *left
                && painter.torus.distance(it.position, fired.aim_point) > 4.0 * it.radius
        }) {
            painter.dashed_circle(ship.position, ship.radius, palette::PATH);
            painter.label_toward(
                ship.position,
                ship.velocity.perp().normalize_or(Vec2::Y) * (ship.radius * painter.scale + 12.0),
                palette::PATH,
                "You, as it fired",
            );
        }
    }
    let so_far = showing
        .moments
        .get(verdict.from..showing.at)
        .unwrap_or_default();
    for (id, pen) in [
        (Some(verdict.ship), palette::SHIP),
        (verdict.culprit, palette::DANGER),
    ] {
        let course = so_far
            .iter()
            .step_by(3)
            .filter_map(|moment| moment.frame.body(id?));
        course.for_each(|body| painter.dot(body.position, pen.dim(0.7).wide(2.4)));
    }
    if let Some(culprit) = verdict.culprit.and_then(|id| stage.frame.body(id)) {
        painter.brackets(
            stage.position(culprit),
            culprit.radius + painter.fixed(5.0),
            palette::DANGER,
        );
    }
}
