//! What every player is shown, gizmos or not: warnings, the wait for a ship, and each ship's orbit.

use deflection_canvas::font;
use deflection_game::frame::SpawnView;
use deflection_spawn_safety::Hold;

use crate::{bodies, prelude::*, shapes::player_shape};

/// More of what is in a ship's way than this is not worth marking.
const MOST_MARKED: usize = 12;
/// The radius of the faint ship that marks where one is due.
const DUE_SHIP: f32 = 12.0;

pub(super) fn draw(mut arena: ArenaCanvas, scene: Scene) {
    let (settings, view) = (&*scene.settings, &*scene.view);
    let (mut painter, shown) = arena.painter();
    let frame = &*shown.frame;
    for body in &frame.bodies {
        let at = shown.position(body);
        // A sight closes on whoever is about to shoot, and a ring on whoever is about to launch.
        if let Some(progress) = body.signal {
            let inner = 1.3 * body.radius + painter.fixed(4.0 + 26.0 * (1.0 - progress));
            let reach = [inner, inner + painter.fixed(11.0)];
            // A false signal's sight stands upright.
            let toward = if body.condition.is_bluffing {
                Vec2::X
            } else {
                Vec2::ONE.normalize()
            };
            painter.ticks(at, toward, reach, palette::DANGER.wide(2.8));
        }
        if let Some(progress) = body.launch {
            let radius = 1.3 * body.radius + painter.fixed(40.0 * (1.0 - progress));
            painter.circle(at, radius, palette::TORPEDO);
            let lift = 1.3 * body.radius * painter.scale + 22.0;
            painter.label(at, lift, palette::TORPEDO, "Launching");
        }
        if let Some(steered) = body.steered.filter(|_| {
            body.team != Team::Players && (frame.sector.is_none() || scene.overlays.gizmos)
        }) {
            let lift = -16.0 - 1.5 * body.radius * painter.scale;
            painter.label(
                at,
                lift,
                palette::TORPEDO.dim(0.85),
                scene.name_of(steered.name()),
            );
        }
    }

    let pulse = if settings.flashes {
        (shown.seconds() * 2.0).rem_euclid(1.0) as f32
    } else {
        0.5
    };
    for (kind, position) in &frame.incoming {
        let pen = Look::of_kind(*kind).pen(Team::Enemies);
        painter.circle(*position, painter.fixed(26.0 - 16.0 * pulse), pen);
        if *kind != Kind::DRONE {
            painter.label(*position, 40.0, pen, &font::capitalised(kind.name()));
        }
    }
    for (number, player) in frame.players.iter().enumerate() {
        // Behind a menu, the wait would read as one of its rows.
        if let Some(site) = player.spawn.as_ref().filter(|_| !view.is_background()) {
            waiting(&mut painter, shown, number, site);
        }
        let path = if shown.has_several_players() {
            palette::player(number).dim(0.8)
        } else {
            palette::PATH
        };
        orbit(&mut painter, player, path);
    }
}

fn waiting(painter: &mut Painter, shown: &ShownFrame, player: usize, site: &SpawnView) {
    let Some(wait) = &site.wait else { return };
    let faint = palette::player(player).dim(0.4).thin();
    let nose = Vec2::Y * DUE_SHIP;
    painter.shape(player_shape(player), site.position, nose, faint);
    painter.keep_clear(site.position, DUE_SHIP);
    if shown.has_several_players() {
        bodies::number(painter, site.position, DUE_SHIP, player);
    }
    let first = wait.holds.first();
    let first = first.and_then(|(hold, id)| Some((hold, shown.frame.body(*id)?.kind)));
    let reason = match first {
        _ if wait.delay > 0.0 => format!("Next ship in {}", wait.delay.ceil()),
        Some((Hold::Enemy, kind)) => format!("Waiting for the {kind} to leave"),
        Some((Hold::Shot, _)) => "Waiting for shots to clear".to_owned(),
        Some((_, kind)) => format!("Waiting for the {kind} to pass: {}", wait.patience.ceil()),
        None => return,
    };
    // Neighbours write on opposite sides, so that there is room for all.
    let lift = [-36.0, 42.0][player % 2];
    let words = shown.addressed(player, &reason);
    painter.label(site.position, lift, palette::TEXT, &words);
    let holds = wait.holds.iter();
    let holding = holds.filter(|_| wait.delay == 0.0).take(MOST_MARKED);
    for body in holding.filter_map(|(_, id)| shown.frame.body(*id)) {
        painter.brackets(shown.position(body), body.radius, palette::GIZMO);
    }
}

fn orbit(painter: &mut Painter, player: &PlayerView, path: Pen) {
    let Some(own) = &player.orbit else { return };
    let pen = if own.impact.is_some() {
        palette::DANGER
    } else {
        path
    };
    for (index, point) in own.points.iter().enumerate() {
        let left = 1.0 - 0.55 * index as f32 / own.points.len() as f32;
        painter.dot(
            *point,
            pen.ranked(if own.impact.is_some() {
                Rank::Threat
            } else {
                Rank::Path
            })
            .wide(2.4)
            .dim(left),
        );
    }
    if let Some((at, seconds)) = own.impact {
        painter.cross(at, 7.0, palette::DANGER.wide(2.6));
        let words = format!("Impact in {seconds:.1} s");
        painter.label(at, 22.0, palette::DANGER, &words);
    }
    // When the two are drawing apart, the closest approach is where they are now.
    if let Some(([ours, theirs], seconds)) = player.approach.filter(|(_, seconds)| *seconds > 0.3) {
        let theirs = painter.torus.nearest_image(ours, theirs);
        painter.dashed(&[ours, theirs], palette::ENEMY.dim(0.6).thin());
        painter.circle(ours, painter.fixed(4.0), palette::PATH);
        painter.circle(theirs, painter.fixed(4.0), palette::ENEMY.thin());
        let text = format!("Passes {:.0} away in {seconds:.1} s", ours.distance(theirs));
        painter.label(theirs, 16.0, palette::ENEMY.dim(0.75), &text);
    }
}
