//! Where to be: inside the ring, and at the right distance from the rival with nothing between.

use std::f32::consts::TAU;

use bevy::prelude::*;
use deflection_physics::DT;

use crate::{
    autopilot::{
        Situation,
        evade::{self, Manoeuvre, Trial},
        perception::{Sighting, coast},
    },
    frame::RingView,
    rules::Strength,
};

/// A course is judged at the end of each of two legs, of this many ticks.
const LEG: u32 = 70;
/// How many directions are tried, and the burns tried in each, in ticks.
const DIRECTIONS: usize = 8;
const BURNS: [u32; 2] = [16, 40];
/// The costs are in units of distance. It keeps this far inside the ring, and minds each unit beyond
/// that this many times as much as one of distance from the rival.
const MARGIN: f32 = 35.0;
const OUTSIDE: f32 = 6.0;
/// The cost of a sun or a planet in the line of fire.
const BLOCKED: f32 = 220.0;
/// It is content with a distance within this of the one that it wants.
const SLACK: f32 = 110.0;
/// A burn must gain this much, since the gun is idle meanwhile.
const WORTH_IT: f32 = 40.0;

/// The safe burn that does most good, unless coasting is nearly as good.
pub(super) fn plan(
    situation: &Situation,
    seen: &[Sighting],
    rival: Option<&Sighting>,
    strength: &Strength,
    ring: RingView,
) -> Option<Manoeuvre> {
    let torus = situation.torus;
    let mut flight = rival.map(|it| it.flight);
    let rival_at = [(); 2].map(|()| {
        let flight = flight.as_mut()?;
        (0..LEG / 10).for_each(|_| coast(flight, situation, 10.0 * DT));
        Some(flight.position)
    });
    let cost = |manoeuvre: Manoeuvre| {
        let mut trial = Trial::new(situation, manoeuvre);
        let legs = rival_at.iter().zip(1..).map(|(rival, leg)| {
            let at = trial.fly(LEG);
            let radius = ring.radius(situation.now + u64::from(leg * LEG));
            let beyond = (torus.distance(at, torus.centre()) + MARGIN - radius).max(0.0);
            let is_closing = radius < ring.radii[0];
            OUTSIDE * beyond * f32::from(is_closing)
                + rival.map_or(0.0, |it| apart(situation, at, it, strength))
        });
        legs.sum::<f32>() / 2.0
    };
    let coasting = cost(Manoeuvre::COAST);
    if coasting < WORTH_IT {
        return None;
    }
    let options = (0..DIRECTIONS).flat_map(|index| {
        let heading = situation.ship.heading + TAU * index as f32 / DIRECTIONS as f32;
        BURNS.map(|burn| Manoeuvre { heading, burn })
    });
    let mut better: Vec<_> = (options.map(|it| (cost(it), it)))
        .filter(|(cost, _)| cost + WORTH_IT < coasting)
        .collect();
    better.sort_by(|a, b| a.0.total_cmp(&b.0));
    (better.into_iter().map(|(_, it)| it)).find(|it| evade::is_safe(situation, seen, *it))
}

/// The cost of being here while the rival is there.
fn apart(situation: &Situation, here: Vec2, there: Vec2, strength: &Strength) -> f32 {
    let (torus, line) = (situation.torus, situation.torus.delta(here, there));
    let is_blocked = (situation.gravity.fixed_wells().iter())
        .any(|well| torus.closest_approach(well.centre - here, -line, 1.0).1 < well.radius);
    ((line.length() - strength.distance).abs() - SLACK).max(0.0)
        + BLOCKED * f32::from(is_blocked && strength.shoots)
}
