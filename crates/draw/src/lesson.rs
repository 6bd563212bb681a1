//! What the lesson tells the player.

use deflection_game::frame::{LessonStep, LessonView};
use deflection_play::FIRST_PLAYER;
use deflection_store::Action;

use crate::{advice, ghosts, prelude::*};

/// For how many seconds the lesson speaks of the last shot.
const COMMENT: f32 = 2.6;

pub(super) fn draw_text(mut canvas: ResMut<Canvas>, scene: Scene) {
    let Some(lesson) = scene.shown.frame.lesson.filter(|_| scene.is_live()) else {
        return;
    };
    let (thrust, flying) = (scene.key(Action::Thrust), advice::controls(&scene));
    let (heading, line) = match lesson.step {
        LessonStep::Fly => ("Fly to the ring".to_owned(), flying),
        LessonStep::Shoot => ("Shoot a rock".to_owned(), advice::firing(&scene)),
        LessonStep::Dodge => (
            counted("Dodge the ace", &lesson),
            dodge_advice(&lesson, &thrust),
        ),
        LessonStep::Outwit => (
            counted("Outwit the ace that learns", &lesson),
            outwit_advice(&lesson).to_owned(),
        ),
        LessonStep::Deflect => (
            "Send its shot back".to_owned(),
            deflect_advice(&scene, &lesson),
        ),
        LessonStep::Destroy => (
            "Its shield is down".to_owned(),
            "Shoot it, or send a shot back.".to_owned(),
        ),
        LessonStep::Done => (
            "Lesson complete".to_owned(),
            "Dodge what they aim, and send it back.".to_owned(),
        ),
    };
    let top = canvas.half.y - canvas.top_inset;
    canvas.paragraph_near(top - 36.0, 22.0, palette::TEXT, &heading);
    canvas.paragraph_near(top - 72.0, 13.0, palette::HIGHLIGHT.thin(), &line);
}

fn deflect_advice(scene: &Scene, lesson: &LessonView) -> String {
    let (key, deflect) = (
        scene.key(Action::Deflect),
        scene.shown.frame.players[FIRST_PLAYER].deflect,
    );
    match just_now(lesson) {
        Some(true) => {
            format!("That one got through. Tap {key} when the ring round you lights up.")
        }
        _ if deflect.is_some_and(|own| own.is_resting && !own.is_open) => {
            "Too early: there was nothing in the ring. Wait for it to light up.".to_owned()
        }
        _ => format!("Stay where it expects you, and tap {key} when the ring round you lights up."),
    }
}

fn counted(task: &str, lesson: &LessonView) -> String {
    format!("{task}: {} of {}", lesson.dodges.0, lesson.dodges.1)
}

/// Whether the last shot hit, if that was a moment ago.
fn just_now(lesson: &LessonView) -> Option<bool> {
    let (ago, hit) = lesson.last_shot?;
    (ago < COMMENT).then_some(hit)
}

fn dodge_advice(lesson: &LessonView, thrust: &str) -> String {
    match just_now(lesson) {
        Some(true) => format!(
            "It was right about you. When the ghost appears, start or stop your engine ({thrust})."
        ),
        Some(false) => "It shot where you were going, and you went somewhere else.".to_owned(),
        None => "It shoots at the red ghost, where it expects you. Be somewhere else.".to_owned(),
    }
}

fn outwit_advice(lesson: &LessonView) -> &'static str {
    match just_now(lesson) {
        Some(true) => "It had seen you do that before. Try something new.",
        Some(false) => "It was wrong. But now it knows that dodge too.",
        None => "This one watched you dodge. Each ghost is one of your habits.",
    }
}

/// The ring to fly to, and a name for the ghost.
pub(super) fn draw_marks(mut arena: ArenaCanvas, view: Res<View>) {
    let (mut painter, shown) = arena.painter();
    let lesson = (shown.frame.lesson).filter(|_| matches!(view.hud, Hud::Live | Hud::Paused));
    let (Some(lesson), Some(ship)) = (lesson, shown.frame.ship(FIRST_PLAYER)) else {
        return;
    };
    if let Some((centre, radius)) = lesson.ring {
        painter.circle(centre, radius, palette::PATH.wide(2.6));
        painter.dashed_circle(centre, 0.8 * radius, palette::PATH.dim(0.6));
    }
    for (gun, _) in ghosts::signalling(&shown.frame) {
        let lift = 2.2 * ship.radius * painter.scale + 14.0;
        let words = if gun.ghosts.len() > 1 {
            "It most expects you here"
        } else {
            "It expects you here"
        };
        if let Some(ghost) = gun.ghosts.first() {
            painter.label(ghost.position, lift, palette::DANGER, words);
        }
    }
}
