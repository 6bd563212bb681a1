//! The campaign's line of advice: the first sector's lessons, and each later sector's hint.

use deflection_game::frame::{SectorPhase, SectorView};

use super::banner;
use crate::{advice, prelude::*, sectors::SectorLook, sensors};

/// The seconds for which a line stays.
const SHOWN_FOR: f64 = 6.0;
const GO_COLD: &str = "Stop thrusting and firing to go cold. Then only a close enemy sees you.";
const FOOLED: &str = "They have lost you, and will shoot at their guess, the dashed ship.";

/// What has been said in this game.
#[derive(Default)]
pub(crate) struct Said {
    /// Each line is said once. The last is being said, since this time on the game's clock.
    lines: Vec<String>,
    since: f64,
    /// Until this time a capture is being announced in the same place, and advice waits.
    waits_until: f64,
    /// The sector, and when it was first seen.
    sector: Option<(u32, f64)>,
}

pub(crate) fn draw(mut canvas: ResMut<Canvas>, scene: Scene, mut said: Local<Said>) {
    let shown = &*scene.shown;
    if shown.is_cut {
        *said = default();
    }
    let (frame, now) = (&*shown.frame, shown.seconds());
    let Some(sector) = frame.sector.as_ref().filter(|_| scene.is_live()) else {
        return;
    };
    said.sector.take_if(|(number, _)| *number != sector.number);
    let (_, began) = *said.sector.get_or_insert((sector.number, now));
    if said.lines.is_empty() && sector.number == 1 && shown.viewer.is_some() {
        (said.lines, said.since) = (vec![advice::controls(&scene)], now);
    }
    let is_silent = |said: &Said| said.lines.is_empty() || now > said.since + SHOWN_FOR;
    if (shown.events.iter()).any(|seen| matches!(seen.event, Event::Captured { .. })) {
        said.waits_until = now + f64::from(banner::LASTS);
        if !is_silent(&said) {
            said.since = said.waits_until;
        }
    }
    if now < said.waits_until {
        return;
    }
    if is_silent(&said) && now > began + f64::from(banner::LASTS) {
        let mut due = due(frame, shown.own_player(), sector).into_iter();
        if let Some(line) = due.find(|line| !said.lines.contains(line)) {
            said.lines.push(line);
            said.since = now;
        }
    }
    if let Some(line) = said.lines.last().filter(|_| !is_silent(&said)) {
        advice::write(&mut canvas, line);
    }
}

/// What would be worth saying now, the most useful first.
fn due(frame: &Frame, player: usize, sector: &SectorView) -> Vec<String> {
    let mut lines = Vec::new();
    if sector.number == 1 {
        let pickups = frame.bodies.iter().map(Look::of).filter(|look| look.pickup);
        lines.extend(pickups.flat_map(|look| look.lessons.clone()));
        let own = sensors::of(frame, Some(player));
        if own.is_some_and(|sensors| sensors.is_seen && !sensors.is_cold) {
            lines.push(GO_COLD.to_owned());
        }
        let is_of_ship = |guess: &&BodyView| guess.appearance == Kind::SHIP.into();
        let mut guesses = frame.guesses.iter().filter(is_of_ship);
        if guesses.any(|guess| sensors::is_fooled(frame, guess)) {
            lines.push(FOOLED.to_owned());
        }
    } else if sector.phase == SectorPhase::Working && !sector.kind.is_boss() {
        // A boss's hint is under its bar.
        lines.push(SectorLook::of(sector.kind).hint.clone());
    }
    let bodies = frame.bodies.iter();
    let torpedoes = bodies.filter(|body| body.team == Team::Enemies);
    let laws = torpedoes.filter_map(|body| Some(body.steered?.name()));
    lines.extend(laws.map(|law| advice::on_law(law, frame, player)));
    lines
}
