//! The campaign's line of advice: the first sectors' lessons, each sector's hint, and each new enemy.

use deflection_game::frame::{Hiding, SectorPhase, SectorView};
use deflection_store::Action;

use super::banner;
use crate::{advice, prelude::*, sectors::SectorLook, sensors};

/// The seconds for which a line stays.
const SHOWN_FOR: f64 = 6.0;
const BAIT: &str =
    "A shot that you dodge turns gold, and wrecks the enemies behind you. Gold brackets mark them.";
const EXPOSED: &str = "A gun that you dodge takes triple damage for a moment. Shoot it then.";
const BREAK_CONTACT: &str =
    "To hide, break contact: stop thrusting and firing. Then change course.";
const TRACKED: &str =
    "They cannot see you, but their guess is still on you. One short burn is quiet: change course.";
const LOST: &str =
    "They have lost you, and shoot at the dashed ship. Your next shot does triple damage.";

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
        let mut due = due(&scene, sector).into_iter();
        if let Some(line) = due.find(|line| !said.lines.contains(line)) {
            said.lines.push(line);
            said.since = now;
        }
    }
    // What is said of hiding is taken back as soon as it is no longer so.
    let is_stale = |line: &&String| {
        [TRACKED, LOST].contains(&line.as_str()) && !due(&scene, sector).contains(line)
    };
    if let Some(line) = said
        .lines
        .last()
        .filter(|line| !is_silent(&said) && !is_stale(line))
    {
        advice::write(&mut canvas, line);
    }
}

/// What would be worth saying now, the most useful first.
fn due(scene: &Scene, sector: &SectorView) -> Vec<String> {
    let (frame, player) = (&*scene.shown.frame, scene.shown.own_player());
    let mut lines = Vec::new();
    let is_drone = |body: &&BodyView| body.kind == Kind::DRONE && !sector.kind.is_boss();
    let introduce =
        |look: &Look, kind| Some(format!("{}. {}", look.name(kind), look.advice.as_ref()?));
    lines.extend(
        frame
            .bodies
            .iter()
            .find(is_drone)
            .and_then(|body| introduce(Look::of(body), body.kind)),
    );
    if sector.number <= 2 {
        let is_charged = (frame.players.get(player).and_then(|own| own.deflect))
            .is_some_and(|own| own.charge >= 1.0);
        if is_charged {
            let key = scene
                .shown
                .viewer
                .map_or("Deflect".to_owned(), |_| scene.key(Action::Deflect));
            lines.push(format!(
                "Press {key} when a shot lights the ring round you, to send it back. Dodges recharge it."
            ));
        }
        let pickups = frame.bodies.iter().map(Look::of).filter(|look| look.pickup);
        lines.extend(pickups.flat_map(|look| look.lessons.clone()));
        lines.push(BAIT.to_owned());
        let mut exposed = frame.bodies.iter().filter(|body| body.condition.is_exposed);
        lines.extend(exposed.next().map(|_| EXPOSED.to_owned()));
    }
    let enemies = frame
        .bodies
        .iter()
        .filter(|body| body.team == Team::Enemies);
    let enemies: Vec<_> = enemies.map(|body| (Look::of(body), body.kind)).collect();
    let news = enemies.iter().filter(|_| !sector.kind.is_boss());
    lines.extend(news.filter_map(|(look, kind)| introduce(look, *kind)));
    let own = sensors::of(frame, Some(player))
        .filter(|_| sector.number > 2 && !sector.kind.is_boss() && !enemies.is_empty());
    lines.extend(own.map(|own| match own.hiding {
        Hiding::Seen => BREAK_CONTACT.to_owned(),
        Hiding::Tracked => TRACKED.to_owned(),
        Hiding::Lost => LOST.to_owned(),
    }));
    if sector.number > 1 && sector.phase == SectorPhase::Working && !sector.kind.is_boss() {
        // A boss's hint is under its bar.
        lines.insert(0, SectorLook::of(sector.kind).hint.clone());
    }
    let bodies = frame.bodies.iter();
    let torpedoes = bodies.filter(|body| body.team == Team::Enemies);
    let laws = torpedoes.filter_map(|body| Some(body.steered?.name()));
    lines.extend(laws.map(|law| advice::on_law(law, frame, player)));
    lines
}
