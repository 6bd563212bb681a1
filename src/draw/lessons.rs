//! The line of advice at the foot of the screen: the controls, Orbit's lessons, a challenge's goal.

use bevy::prelude::*;
use deflection_game::{Kind, Mode, frame::Frame, scenario::Goal};
use deflection_physics::DT;

use super::{Canvas, palette};
use crate::{
    input::{Action, Prompts},
    play::{Play, Stage},
    screens::{Screen, Screens, weakness},
    store::Settings,
};

/// For how many seconds a piece of advice stays.
const STAY: f32 = 5.0;

/// When things first happened in this game, in its own seconds.
#[derive(Default)]
pub struct Firsts {
    thrust: Option<f32>,
    raider: Option<f32>,
    /// The newest law to be seen.
    law: Option<(String, f32)>,
}

pub fn draw(
    mut canvas: ResMut<Canvas>,
    (stage, screens, settings): (Res<Stage>, Res<Screens>, Res<Settings>),
    play: NonSend<Play>,
    prompts: Prompts,
    mut firsts: Local<Firsts>,
) {
    if stage.is_cut {
        *firsts = Firsts::default();
    }
    let Some(seat) = play.seat().filter(|_| screens.front() == Screen::Playing) else {
        return;
    };
    let (frame, scenario) = (&*stage.frame, &seat.setup.scenario);
    let now = frame.tick as f32 * DT;
    firsts.note(frame, now);

    let key = |action| prompts.action(action, &settings);
    let advice = match (&scenario.goal, scenario.mode) {
        (Some(goal), _) => Some(progress(goal, frame, now)),
        _ if !seat.setup.is_whole_game() => None,
        (_, Mode::Orbit) => firsts.orbit_lesson(frame, now, &key(Action::Thrust)),
        _ if now < STAY => {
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
        _ => firsts
            .law
            .as_ref()
            .filter(|(_, since)| now < since + STAY)
            .map(|(law, _)| format!("{law}: {}", weakness(law))),
    };
    if let Some(advice) = advice {
        let y = 112.0 - canvas.half.y;
        canvas.paragraph(y, 12.0, palette::TEXT.thin(), &advice);
    }
}

impl Firsts {
    fn note(&mut self, frame: &Frame, now: f32) {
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
            () if since(self.raider) < STAY => {
                "A raider will match your orbit. Destroy it to open the next system.".into()
            }
            () if since(self.raider) < 2.0 * STAY => {
                "When a red sight closes on it, a short burn makes its shot miss.".into()
            }
            () if since(self.thrust) < STAY => {
                "Thrust forward lifts the far side of your orbit. Thrust backward lowers it.".into()
            }
            () if now < 0.8 * STAY => {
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
        goal.clear.map(|kind| format!("Leave no {kind}")),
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
