//! The campaign's hints. Each is shown while it applies, until it has been on screen for long enough.

use std::collections::BTreeMap;

use deflection_game::frame::{Hiding, SectorPhase, SectorView};
use deflection_store::Action;

use crate::{advice, prelude::*, sectors::SectorLook, sensors};

/// The least seconds for which a hint stays, and the most for which it is shown in a game.
const SHOWN_FOR: [f64; 2] = [1.5, 6.0];

/// What has been said in this game. Times are on the game's clock.
#[derive(Default)]
pub(crate) struct Said {
    /// The seconds for which each hint has been shown.
    seconds: BTreeMap<String, f64>,
    /// The one that is being shown, and since when.
    current: Option<(String, f64)>,
    clock: f64,
    controls_used: advice::ControlsUsed,
}

pub(crate) fn draw(mut canvas: ResMut<Canvas>, scene: Scene, mut said: Local<Said>) {
    let (shown, said) = (&*scene.shown, &mut *said);
    let now = shown.seconds();
    let passed = now - std::mem::replace(&mut said.clock, now);
    if shown.is_cut {
        *said = Said {
            clock: now,
            ..default()
        };
    }
    let Some(sector) = shown.frame.sector.as_ref().filter(|_| scene.is_live()) else {
        return;
    };
    let controls = said
        .controls_used
        .hint(&scene)
        .filter(|_| sector.number == 1);
    let mut due = Vec::from_iter(controls.into_iter().chain(due(&scene, sector)));
    due.retain(|hint| {
        said.seconds
            .get(hint)
            .is_none_or(|spent| *spent < SHOWN_FOR[1])
    });
    said.current
        .take_if(|(hint, since)| now - *since > SHOWN_FOR[0] && !due.contains(hint));
    said.current = said
        .current
        .take()
        .or(due.into_iter().next().map(|hint| (hint, now)));
    if let Some((hint, _)) = &said.current {
        *said.seconds.entry(hint.clone()).or_default() += passed.clamp(0.0, 0.5);
        advice::write(&mut canvas, hint);
    }
}

/// The hints that apply now, the most useful first.
fn due(scene: &Scene, sector: &SectorView) -> Vec<String> {
    let (frame, player) = (&*scene.shown.frame, scene.shown.own_player());
    let (mut hints, look) = (Vec::new(), SectorLook::of(sector.kind));
    let enemies = || {
        frame
            .bodies
            .iter()
            .filter(|body| body.team == Team::Enemies)
    };
    if sector.number <= 2 {
        let deflect = frame.players.get(player).and_then(|own| own.deflect);
        let is_aimed = |body: &BodyView| body.shot.is_some_and(|shot| shot.expects_hit);
        if deflect.is_some_and(|own| own.charge >= 1.0) && enemies().any(is_aimed) {
            let key =
                (scene.shown.viewer).map_or("Deflect".to_owned(), |_| scene.key(Action::Deflect));
            hints.push(format!("{key} as your ring lights up sends it back"));
        }
        if enemies().any(|body| body.condition.is_exposed) {
            hints.push("The gun that missed is exposed: shoot it".to_owned());
        }
        if frame.signalling().next().is_some() {
            hints.push("Dodge, and its shot hits its friends".to_owned());
        }
    }
    if sector.number > 1 && sector.phase == SectorPhase::Working {
        hints.push(look.phase(sector.boss_phase).1.to_owned());
    }
    if !sector.kind.is_boss() {
        let is_new = |body: &&BodyView| body.team == Team::Enemies || sector.number <= 3;
        hints.extend(
            frame
                .bodies
                .iter()
                .filter(is_new)
                .filter_map(|body| Look::of(body).hint.clone()),
        );
        let own = sensors::of(frame, Some(player))
            .filter(|_| sector.number > 2 && enemies().next().is_some());
        hints.extend(own.map(|own| match own.hiding {
            Hiding::Seen => "To hide, stop thrusting and firing".to_owned(),
            Hiding::Tracked => "One short burn will lose them".to_owned(),
            Hiding::Lost => "They have lost you: strike now".to_owned(),
        }));
    }
    let laws = enemies().filter_map(|body| Some(body.steered?.name()));
    hints.extend(laws.map(|law| advice::on_law(law, scene)));
    hints
}
