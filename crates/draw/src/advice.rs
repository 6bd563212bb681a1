//! The hint at the foot of the screen: the controls, Orbit's lessons, a challenge's goal.

use deflection_game::scenario::{Challenge, Station};
use deflection_input::Device;
use deflection_physics::DT;
use deflection_play::{CurrentGame, Facts};
use deflection_store::{Action, Steering};

use crate::{prelude::*, shown_game::ShownSetup};

/// For how many seconds a piece of advice stays.
const SHOWN_FOR: f32 = 5.0;
/// More of a goal's rings than this would be a tangle.
const MOST_RINGS: usize = 8;

/// When things first happened in this game, in its own seconds.
#[derive(Default)]
pub(super) struct FirstSeen {
    thrust: Option<f32>,
    controls_used: ControlsUsed,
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
        _ if let Some(hint) = first_seen
            .controls_used
            .hint(&scene)
            .filter(|_| now < SHOWN_FOR) =>
        {
            Some(hint)
        }
        _ if facts.has_rounds => None,
        _ => first_seen.law.and_then(|(law, since)| {
            let is_flying = frame
                .bodies
                .iter()
                .any(|body| body.steered.is_some_and(|by| by.name() == law));
            (is_flying && now < since + SHOWN_FOR).then(|| on_law(law, &scene))
        }),
    };
    if let Some(advice) = advice {
        write(&mut canvas, &advice);
    }
}

/// Writes a hint at the foot of the screen.
pub(super) fn write(canvas: &mut Canvas, advice: &str) {
    let y = 54.0 - canvas.half.y;
    canvas.paragraph_near(y, 13.0, palette::TEXT.thin(), advice);
}

/// Whether the player has yet thrust, and fired.
#[derive(Default)]
pub(super) struct ControlsUsed {
    has_thrust: bool,
    has_fired: bool,
}

impl ControlsUsed {
    /// The controls, until the player has used them.
    pub fn hint(&mut self, scene: &Scene) -> Option<String> {
        let (frame, player) = (&scene.shown.frame, scene.shown.viewer?);
        let mut own = frame
            .bodies
            .iter()
            .filter(|body| body.player == Some(player));
        self.has_thrust |= frame.ship(player).is_some_and(|ship| ship.thrust > 0.0);
        self.has_fired |= own.any(|body| body.kind == Kind::MISSILE);
        if !self.has_thrust {
            Some(controls(scene))
        } else if !self.has_fired {
            Some(firing(scene))
        } else {
            None
        }
    }
}

/// What steers the ship, and what thrusts.
pub(super) fn controls(scene: &Scene) -> String {
    let (prompts, settings) = (&scene.prompts, &scene.settings);
    let steering = match (*prompts.device, settings.steering) {
        (Device::Touch, Steering::Turn) => return "Sideways turns, and up thrusts".to_owned(),
        (Device::Touch, _) => return "Point the stick, and push it far to thrust".to_owned(),
        (Device::Gamepad, Steering::Point) => "Point a stick".to_owned(),
        (_, Steering::Point) => "Point the mouse".to_owned(),
        _ if prompts.turns_by_stick(&settings.bindings) => "The stick turns".to_owned(),
        _ => format!(
            "{} {} turn",
            scene.key(Action::Left),
            scene.key(Action::Right)
        ),
    };
    format!("{steering} · {} thrusts", scene.key(Action::Thrust))
}

/// What fires.
pub(super) fn firing(scene: &Scene) -> String {
    match *scene.prompts.device {
        Device::Touch => "Hold Fire to shoot".to_owned(),
        _ => format!("{} fires", scene.key(Action::Fire)),
    }
}

/// A torpedo's name, and how this player can beat it.
pub(super) fn on_law(law: &str, scene: &Scene) -> String {
    let own = scene.shown.frame.players.get(scene.shown.own_player());
    let advice = weakness(law, own.is_some_and(PlayerView::has_decoys));
    let counter = advice.rsplit(". ").next().unwrap_or(advice);
    format!(
        "{}: {}",
        scene.name_of(law),
        counter.trim_end_matches('.').to_lowercase()
    )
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
            _ if own.impact.is_some() => "Falling: thrust the way that you orbit".into(),
            Some(lesson) => lesson.clone(),
            _ if since(self.thrust) < SHOWN_FOR => {
                "Thrusting forward lifts your orbit's far side".into()
            }
            _ if now < 0.8 * SHOWN_FOR => "The dots are your orbit".into(),
            _ if self.thrust.is_none() && self.lessons.is_none() => {
                format!("Tap {}, and watch the dots move", scene.key(Action::Thrust))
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
