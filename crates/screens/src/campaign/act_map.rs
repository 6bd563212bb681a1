//! The map of one act: its sectors in their lanes, and the ways between them.

use deflection_draw::sector_emblem;
use deflection_game::{
    modes::{Place, map_of_act},
    run::{ACT_LENGTH, Route, Stop, act_of},
};
use deflection_play::Waiting;
use deflection_ui::Drawing;

use super::route::threat;
use crate::prelude::*;

const WIDTH: f32 = 720.0;

/// The map, with the way lit from the route that has the focus. Each lane is `lane` high.
pub(super) fn act_map(waiting: &Waiting, focused: Option<&Route>, lane: f32) -> Drawing {
    let (next, radius) = (waiting.run.sector, 0.3 * lane);
    let places = map_of_act(act_of(next), waiting.seed, waiting.rules);
    let at = |sector: u32, row: u32| {
        let column = ((sector - 1) % ACT_LENGTH) as f32 - 2.0;
        vec2(
            column * WIDTH / ACT_LENGTH as f32,
            (1.0 - row as f32) * lane,
        )
    };
    // The places that can still be reached by way of that route.
    let mut lit: Vec<&Place> = Vec::new();
    for place in &places {
        let leads_here = |last: &&Place| {
            last.sector + 1 == place.sector && last.exits.contains(&place.route.lane)
        };
        if lit.iter().any(leads_here)
            || (place.sector == next && focused.is_some_and(|own| own.lane == place.route.lane))
        {
            lit.push(place);
        }
    }
    let last_lane = waiting.run.route.as_ref().map(|route| route.lane);
    Drawing::new(vec2(WIDTH, 3.0 * lane), |canvas| {
        for place in &places {
            let (route, centre) = (&place.route, at(place.sector, place.route.lane));
            let is_here = place.sector + 1 == next && Some(route.lane) == last_lane;
            let brightness = if lit.contains(&place) {
                1.0
            } else if place.sector < next {
                0.25
            } else {
                0.5
            };
            let radius = radius * if route.kind.is_boss() { 1.8 } else { 1.0 };
            for exit in place.exits.iter().filter(|_| !route.kind.is_boss()) {
                let to = at(place.sector + 1, *exit);
                let is_way = lit.contains(&place)
                    || (is_here && focused.is_some_and(|own| own.lane == *exit));
                let pen = if is_way {
                    palette::PATH.wide(1.9)
                } else {
                    palette::QUIET.dim(0.35)
                };
                let gap = (to - centre).normalize() * 0.62 * lane;
                canvas.line(centre + gap, to - gap, pen);
            }
            if is_here {
                canvas.icon("ship", centre, Vec2::X * 0.7 * radius, palette::SHIP);
                continue;
            }
            sector_emblem(canvas, route.kind, centre, radius, brightness);
            if route.kind.is_boss() {
                continue;
            }
            canvas.circle(
                centre,
                1.25 * radius,
                20,
                threat(route.threat).1.thin().dim(brightness),
            );
            let corner = |side: f32| centre + vec2(1.55 * side, 0.95) * radius;
            if route.elite {
                canvas.icon(
                    "crown",
                    corner(1.0),
                    Vec2::X * 0.45 * radius,
                    palette::WHITE_HOT.dim(brightness),
                );
            }
            if let Some(stop) = route.stop {
                let (shape, pen) = match stop {
                    Stop::Trader => ("salvage-gem", palette::SALVAGE),
                    Stop::Derelict => ("freighter-cross", palette::GOAL),
                    Stop::Bargain => ("bluffer", palette::ENEMY),
                };
                canvas.icon(
                    shape,
                    corner(-1.0),
                    Vec2::X * 0.42 * radius,
                    pen.thin().dim(brightness),
                );
            }
        }
    })
}
