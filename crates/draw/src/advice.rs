//! The line of advice at the foot of the screen: the controls, Orbit's lessons, a challenge's goal.

use deflection_catalogue::HELP;
use deflection_game::scenario::{Challenge, Station};
use deflection_input::Device;
use deflection_physics::DT;
use deflection_play::{CurrentGame, Facts};
use deflection_store::Action;

use crate::{prelude::*, shown_game::ShownSetup};

/// For how many seconds a piece of advice stays.
const SHOWN_FOR: f32 = 5.0;
/// More of a goal's rings than this would be a tangle.
const MOST_RINGS: usize = 8;

/// When things first happened in this game, in its own seconds.
#[derive(Default)]
pub(super) struct FirstSeen {
    thrust: Option<f32>,
    /// The lessons of the first body that had any.
    lessons: Option<(&'static [String], f32)>,
    /// The newest law to be seen.
    law: Option<(&'static str, f32)>,
}

pub(super) fn draw(
    mut canvas: ResMut<Canvas>,
    scene: Scene,
    game: NonSend<CurrentGame>,
    mut first_seen: Local<FirstSeen>,
) {
    let shown = &*scene.shown;
    if shown.is_cut {
        *first_seen = FirstSeen::default();
    }
    let Some(player) = game.active().filter(|_| scene.is_live()) else {
        return;
    };
    let (frame, scenario) = (&*shown.frame, &player.setup.scenario);
    let now = frame.tick as f32 * DT;
    first_seen.update(frame, shown.own_player(), now);

    let facts = Facts::of(scenario.mode);
    let advice = match &scenario.goal {
        Some(goal) => Some(progress(goal, frame, now)),
        _ if !player.setup.is_whole_game() || frame.lesson.is_some() => None,
        // Those who share a machine have seen their own keys on joining.
        _ if shown.viewer.is_none() => None,
        _ if facts.has_planet => first_seen.orbit_lesson(&scene, now),
        _ if facts.has_sectors => None,
        _ if now < SHOWN_FOR => Some(controls(&scene)),
        _ if facts.has_rounds => None,
        _ if let Some(range) = &frame.range
            && frame.homing.is_empty() =>
        {
            let aimer = range.aimer;
            Some(format!("\"{aimer}\": {}", HELP.aimer(aimer).advice))
        }
        _ => first_seen.law.and_then(|(law, since)| {
            (now < since + SHOWN_FOR).then(|| on_law(law, frame, shown.own_player()))
        }),
    };
    if let Some(advice) = advice {
        write(&mut canvas, &advice);
    }
}

/// Writes a line of advice in its place.
pub(super) fn write(canvas: &mut Canvas, advice: &str) {
    let y = 112.0 - canvas.half.y;
    canvas.paragraph_near(y, 12.0, palette::TEXT.thin(), advice);
}

/// The keys or buttons that fly the ship.
pub(super) fn controls(scene: &Scene) -> String {
    if *scene.prompts.device == Device::Touch {
        return "Push the stick sideways to turn, and up to thrust".to_owned();
    }
    let turn = scene.turning_keys().unwrap_or_else(|| "Stick".to_owned());
    let (thrust, fire) = (scene.key(Action::Thrust), scene.key(Action::Fire));
    format!("{turn} turn · {thrust} thrust · {fire} fire")
}

/// The line that names a torpedo's law, and says how this player can beat it.
pub(super) fn on_law(law: &str, frame: &Frame, player: usize) -> String {
    let has_decoys = frame
        .players
        .get(player)
        .is_some_and(PlayerView::has_decoys);
    format!("\"{law}\" torpedo: {}", weakness(law, has_decoys))
}

/// Draws the ring that a goal asks the ship to stay in, round each body that will do.
pub(super) fn draw_station(mut arena: ArenaCanvas, view: Res<View>, setup: Res<ShownSetup>) {
    let (mut painter, shown) = arena.painter();
    // The briefing shows tick 0.
    let is_wanted = view.hud != Hud::None || shown.frame.tick == 0;
    let Some(station) = setup.station().filter(|_| is_wanted) else {
        return;
    };
    let bodies = shown.frame.bodies.iter();
    let stations = bodies.filter(|body| body.kind == station.by);
    for at in stations.take(MOST_RINGS).map(|body| shown.position(body)) {
        if shown.frame.on_station > 0.0 {
            painter.circle(at, station.within, palette::PATH);
        } else {
            painter.dashed_circle(at, station.within, palette::PATH.dim(0.6));
        }
    }
}

impl FirstSeen {
    fn update(&mut self, frame: &Frame, player: usize, now: f32) {
        if frame.ship(player).is_some_and(|ship| ship.thrust > 0.0) {
            self.thrust.get_or_insert(now);
        }
        let mut lessons = frame.bodies.iter().map(|body| &Look::of(body).lessons[..]);
        if let Some(lessons) = lessons.find(|lessons| !lessons.is_empty()) {
            self.lessons.get_or_insert((lessons, now));
        }
        let bodies = frame.bodies.iter().rev();
        let mut others = bodies.filter(|body| body.team != Team::Players);
        let newest = others.find_map(|body| Some(body.steered?.name()));
        if let Some(law) = newest.filter(|law| self.law.is_none_or(|(known, _)| known != *law)) {
            self.law = Some((law, now));
        }
    }

    fn orbit_lesson(&self, scene: &Scene, now: f32) -> Option<String> {
        let frame = &scene.shown.frame;
        let own = frame.players.get(scene.shown.own_player())?.orbit.as_ref();
        let own = own.filter(|_| frame.wave <= 1)?;
        let since = |first: Option<f32>| first.map_or(f32::INFINITY, |first| now - first);
        let lesson = self
            .lessons
            .and_then(|(all, first)| all.get(((now - first) / SHOWN_FOR) as usize));
        Some(match lesson {
            _ if own.impact.is_some() => {
                "Your path meets the planet. Thrust across your fall, the way you were going round."
                    .into()
            }
            Some(lesson) => lesson.clone(),
            _ if since(self.thrust) < SHOWN_FOR => {
                "Thrust forward lifts the far side of your orbit. Thrust backward lowers it.".into()
            }
            _ if now < 0.8 * SHOWN_FOR => {
                "You are in orbit. The dots show where you will go with no thrust at all.".into()
            }
            _ if self.thrust.is_none() && self.lessons.is_none() => {
                format!(
                    "Tap {}, and watch the dots move.",
                    scene.key(Action::Thrust)
                )
            }
            _ => return None,
        })
    }
}

fn progress(goal: &Challenge, frame: &Frame, now: f32) -> String {
    let left = |seconds: f64| (seconds as f32 - now).max(0.0).ceil();
    let parts = [
        goal.survive
            .map(|seconds| format!("Survive: {}", left(seconds))),
        goal.clear
            .map(|kind| format!("Leave no {kind} in the arena")),
        goal.score.map(|score| format!("Score {score}")),
        goal.station.as_ref().map(|Station { by, seconds, .. }| {
            if *seconds == 0.0 {
                return format!("Reach the {by}'s ring");
            }
            let kept = f64::from(frame.on_station.floor()).min(*seconds);
            format!("Stay in the {by}'s ring: {kept:.0} of {seconds} s")
        }),
        (frame.fuel).map(|seconds| format!("Fuel: {seconds:.1} s")),
        goal.deadline
            .map(|seconds| format!("Time left: {}", left(seconds))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// How to beat a torpedo that flies the law or planner of this name, in a ship with or without decoys.
pub fn weakness(law: &str, has_decoys: bool) -> &'static str {
    match law {
        "naive" => "Flies at where you are. Cross its path.",
        "pn2d" => "Only holds your bearing steady. Break hard and late.",
        "intercept" => "Assumes that you keep thrusting. Feint, then stop.",
        "leading" => "Flies at where you are going. Go somewhere else.",
        "pn3d" => "Leaves its turn until late. Get far to one side.",
        "pn3d-improved" => "Turns early and well. Put a rock in its way.",
        "predictive" if has_decoys => "Simulates the chase ahead. Shoot it, or drop a decoy.",
        "predictive" => "Simulates the chase ahead. Shoot it, or put a rock in its way.",
        _ => UNKNOWN_LAW,
    }
}

const UNKNOWN_LAW: &str = "Shoot it.";

#[cfg(test)]
mod tests {
    use deflection_guidance::Law;

    use super::*;

    #[test]
    fn every_law_has_advice_of_its_own_that_needs_no_decoy() {
        for law in Law::ALL {
            let advice = weakness(law.name(), false);
            assert!(advice != UNKNOWN_LAW && !advice.contains("decoy"), "{law}");
        }
    }
}
