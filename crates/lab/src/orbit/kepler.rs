//! The exact two-body orbit, in double precision.

use bevy::{math::DVec2, prelude::*};
use deflection_physics::{DT, Flight, Well};

/// An unpowered orbit of one well whose pull does not fade.
pub(super) struct Kepler {
    centre: DVec2,
    gm: f64,
    offset: DVec2,
    velocity: DVec2,
    /// The semi-major axis; negative for a body that escapes.
    axis: f64,
}

impl Kepler {
    pub fn new(well: &Well, flight: &Flight) -> Self {
        let (centre, gm) = (well.centre.as_dvec2(), f64::from(well.gm));
        let offset = flight.position.as_dvec2() - centre;
        // The simulation's velocity is half a tick behind its position.
        let pull = -offset * gm / offset.length().powi(3);
        let velocity = flight.velocity.as_dvec2() + pull * f64::from(DT / 2.0);
        Self {
            centre,
            gm,
            offset,
            velocity,
            axis: 1.0 / (2.0 / offset.length() - velocity.length_squared() / gm),
        }
    }

    /// The lowest and highest distances from the centre, unless the body escapes.
    pub fn apsides(&self) -> Option<[f32; 2]> {
        let latus = self.offset.perp_dot(self.velocity).powi(2) / self.gm;
        let eccentricity = (1.0 - latus / self.axis).max(0.0).sqrt();
        let apsides = [-eccentricity, eccentricity].map(|e| (self.axis * (1.0 + e)) as f32);
        (self.axis > 0.0).then_some(apsides)
    }

    /// Where a body that does not escape is after `seconds`, by Lagrange's f and g.
    pub fn position(&self, seconds: f32) -> Vec2 {
        let (time, distance) = (f64::from(seconds), self.offset.length());
        let motion = (self.gm / self.axis.powi(3)).sqrt();
        let e_cos = 1.0 - distance / self.axis;
        let e_sin = self.offset.dot(self.velocity) / (self.gm * self.axis).sqrt();
        // The eccentric anomaly moves within 2 radians of the mean anomaly, and always forwards.
        let (mut low, mut high) = (motion * time - 2.0, motion * time + 2.0);
        for _ in 0..40 {
            let swept = low.midpoint(high);
            let turn = DVec2::from_angle(swept);
            if swept - e_cos * turn.y + e_sin * (1.0 - turn.x) < motion * time {
                low = swept;
            } else {
                high = swept;
            }
        }
        let turn = DVec2::from_angle(low);
        let f = 1.0 - self.axis / distance * (1.0 - turn.x);
        let g = time - (low - turn.y) / motion;
        (self.centre + self.offset * f + self.velocity * g).as_vec2()
    }
}
