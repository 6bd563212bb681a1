//! The line of advice at the foot of the screen: the controls, Orbit's lessons, a challenge's goal.

use bevy::prelude::*;
use deflection_game::{Kind, Mode, frame::Frame, scenario::Goal};
use deflection_physics::DT;

use super::{Hud, View};
use crate::{
    canvas::{Canvas, palette},
    input::Prompts,
    play::{CurrentGame, ShownFrame},
    store::{Action, Settings},
};

/// For how many seconds a piece of advice stays.
const SHOWN_FOR: f32 = 5.0;

/// When things first happened in this game, in its own seconds.
#[derive(Default)]
pub(super) struct FirstSeen {
    thrust: Option<f32>,
    raider: Option<f32>,
    /// The newest law to be seen.
    law: Option<(String, f32)>,
}

pub(super) fn draw(
    mut canvas: ResMut<Canvas>,
    (shown, view, settings): (Res<ShownFrame>, Res<View>, Res<Settings>),
    game: NonSend<CurrentGame>,
    prompts: Prompts,
    mut first_seen: Local<FirstSeen>,
) {
    if shown.is_cut {
        *first_seen = FirstSeen::default();
    }
    let Some(player) = game.player().filter(|_| view.hud == Hud::Live) else {
        return;
    };
    let (frame, scenario) = (&*shown.frame, &player.setup.scenario);
    let now = frame.tick as f32 * DT;
    first_seen.update(frame, now);

    let key = |action| prompts.action(action, &settings.bindings);
    let advice = match (&scenario.goal, scenario.mode) {
        (Some(goal), _) => Some(progress(goal, frame, now)),
        _ if !player.setup.is_whole_game() => None,
        (_, Mode::Orbit) => first_seen.orbit_lesson(frame, now, &key(Action::Thrust)),
        _ if now < SHOWN_FOR => {
            let turn = if prompts.on_gamepad() {
                "Stick".to_owned()
            } else {
                format!("{} {}", key(Action::Left), key(Action::Right))
            };
            Some(format!(
                "{turn} turn · {} thrust · {} fire",
                key(Action::Thrust),
                key(Action::Fire)
            ))
        }
        _ => first_seen
            .law
            .as_ref()
            .filter(|(_, since)| now < since + SHOWN_FOR)
            .map(|(law, _)| format!("\"{law}\" torpedo: {}", weakness(law))),
    };
    if let Some(advice) = advice {
        let y = 112.0 - canvas.half.y;
        canvas.paragraph(y, 12.0, palette::TEXT.thin(), &advice);
    }
}

impl FirstSeen {
    fn update(&mut self, frame: &Frame, now: f32) {
        if frame.ship().is_some_and(|ship| ship.thrust > 0.0) {
            self.thrust.get_or_insert(now);
        }
        if frame
            .bodies
            .iter()
            .any(|body| body.thing.kind() == Kind::Raider)
        {
            self.raider.get_or_insert(now);
        }
        let newest = frame
            .bodies
            .iter()
            .rev()
            .filter(|body| !body.thing.is_friendly())
            .find_map(|body| body.law.as_ref());
        if let Some(law) =
            newest.filter(|law| self.law.as_ref().is_none_or(|(known, _)| known != *law))
        {
            self.law = Some((law.clone(), now));
        }
    }

    fn orbit_lesson(&self, frame: &Frame, now: f32, thrust: &str) -> Option<String> {
        let own = frame
            .orbits
            .own
            .as_ref()
            .filter(|_| frame.status.wave <= 1)?;
        let since = |first: Option<f32>| first.map_or(f32::INFINITY, |first| now - first);
        Some(match () {
            () if own.impact.is_some() => {
                "Your path meets the planet. Thrust across your fall, the way you were going round."
                    .into()
            }
            () if since(self.raider) < SHOWN_FOR => {
                "A raider will match your orbit. Destroy it to open the next system.".into()
            }
            () if since(self.raider) < 2.0 * SHOWN_FOR => {
                "When a red sight closes on it, a short burn makes its shot miss.".into()
            }
            () if since(self.thrust) < SHOWN_FOR => {
                "Thrust forward lifts the far side of your orbit. Thrust backward lowers it.".into()
            }
            () if now < 0.8 * SHOWN_FOR => {
                "You are in orbit. The dots show where you will go with no thrust at all.".into()
            }
            () if self.thrust.is_none() && self.raider.is_none() => {
                format!("Tap {thrust}, and watch the dots move.")
            }
            () => return None,
        })
    }
}

fn progress(goal: &Goal, frame: &Frame, now: f32) -> String {
    let left = |seconds: f64| (seconds as f32 - now).max(0.0).ceil();
    let parts = [
        goal.survive
            .map(|seconds| format!("Survive: {}", left(seconds))),
        goal.clear
            .map(|kind| format!("Leave no {kind} in the arena")),
        goal.score.map(|score| format!("Score {score}")),
        (goal.station.as_ref()).map(|it| {
            format!(
                "Stay within {} of the {}: {:.0} of {} s",
                it.within,
                it.by,
                frame.on_station.floor(),
                it.seconds
            )
        }),
        goal.deadline
            .map(|seconds| format!("Time left: {}", left(seconds))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// How to beat a torpedo that flies the law or planner of this name.
pub fn weakness(law: &str) -> &'static str {
    match law {
        "naive" => "Flies at where you are. Cross its path.",
        "pn2d" => "Only holds your bearing steady. Break hard and late.",
        "intercept" => "Assumes that you keep thrusting. Feint, then stop.",
        "leading" => "Flies at where you are going. Go somewhere else.",
        "pn3d" => "Leaves its turn until late. Get far to one side.",
        "pn3d-improved" => "Turns early and well. Put a rock in its way.",
        _ => "Simulates the chase ahead. Shoot it, or drop a decoy.",
    }
}
