//! Whether a spot is safe, and where the nearest safe one is.

use std::f32::consts::TAU;

use bevy::prelude::*;
use deflection_motion::{DT, Estimate, Flight, Gravity, Path, Torus, ticks};
use deflection_snapshot::Save;

use crate::Hold;

/// World units kept between a ship and any course, so that rounding cannot make a miss a touch.
const MARGIN: f32 = 0.5;
/// Curved courses are compared as straight pieces of this many ticks.
const PIECE: usize = 3;

/// Where a ship should appear, and how much room it needs.
#[derive(Debug, Clone, Copy, PartialEq, Save)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(Reflect))]
pub struct Site {
    /// The spot where the ship appears, unless it has to look for another.
    pub home: Vec2,
    /// The ship's radius.
    pub radius: f32,
    /// No hazard's centre may be this close to the spot.
    pub clearance: f32,
    /// No hazard may touch the ship within this many seconds.
    pub lookahead: f32,
    /// The lower and upper corners of the room that the whole ship must be in.
    #[cfg_attr(feature = "serde", serde(default))]
    bounds: Option<[Vec2; 2]>,
}

impl Site {
    /// A site with a clearance of eight ship's radii and a lookahead of 2 s.
    pub fn new(home: Vec2, radius: f32) -> Self {
        Self {
            home,
            radius,
            clearance: 8.0 * radius,
            lookahead: 2.0,
            bounds: None,
        }
    }

    /// Sets the distance that every hazard's centre must keep from the spot.
    #[must_use]
    pub fn with_clearance(self, clearance: f32) -> Self {
        Self { clearance, ..self }
    }

    /// Sets the seconds for which no hazard may touch the new ship.
    #[must_use]
    pub fn with_lookahead(self, lookahead: f32) -> Self {
        Self { lookahead, ..self }
    }

    /// Keeps the whole ship inside this room. For any other shape, use a [`SpotVeto`](crate::SpotVeto).
    #[must_use]
    pub fn with_bounds(self, room: Rect) -> Self {
        let bounds = Some([room.min, room.max]);
        Self { bounds, ..self }
    }
}

/// A body that a new ship must not meet.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hazard {
    flight: Flight,
    radius: f32,
    /// Its course, where that is not one that the wells explain.
    estimate: Option<Estimate>,
}

impl Hazard {
    /// A circle of this radius, in this state. It is taken to coast.
    pub fn new(flight: Flight, radius: f32) -> Self {
        let mut coasting = Flight::new(flight.position, flight.velocity);
        coasting.weightless = flight.weightless;
        Self {
            flight: coasting,
            radius,
            estimate: None,
        }
    }

    /// A circle of this radius that carries on as it is estimated to: falling, slowing or turning.
    pub fn tracked(estimate: &Estimate, radius: f32, gravity: &Gravity) -> Self {
        Self {
            estimate: Some(*estimate).filter(|estimate| estimate.acceleration() != Vec3::ZERO),
            ..Self::new(estimate.flight(gravity), radius)
        }
    }
}

/// The best place that a search found.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// Its position, in world units.
    pub position: Vec2,
    /// Whether no hazard endangers it.
    pub is_safe: bool,
}

/// A site in its arena, ready to be checked against hazards.
#[derive(Debug, Clone, Copy)]
pub struct Survey<'a> {
    site: Site,
    torus: Torus,
    gravity: &'a Gravity,
}

/// Where a hazard, or the new ship, goes within the lookahead.
struct Course {
    body: Hazard,
    /// It is `None` for a body that goes straight.
    path: Option<Path>,
}

impl<'a> Survey<'a> {
    /// A survey with no gravity, in which the new ship is at rest.
    pub fn new(site: Site, torus: Torus) -> Self {
        Self {
            site,
            torus,
            gravity: Gravity::NONE,
        }
    }

    /// Adds gravity: the new ship is in a circular orbit, and only orbits that last are offered.
    #[must_use]
    pub fn with_gravity(self, gravity: &'a Gravity) -> Self {
        Self { gravity, ..self }
    }

    /// How the hazard endangers a ship at `spot`, if it does: [`Hold::TooClose`] or
    /// [`Hold::OnCourse`].
    pub fn danger(&self, spot: Vec2, hazard: &Hazard) -> Option<Hold> {
        self.dangers_at(spot)(hazard)
    }

    /// Returns a function that gives each hazard's [`danger`](Self::danger) at a spot. The ship's
    /// course is worked out only once.
    pub(crate) fn dangers_at(&self, spot: Vec2) -> impl Fn(&Hazard) -> Option<Hold> {
        let ship = self.ship_at(spot);
        let (seconds, margin) = (ticks(self.site.lookahead) as f32 * DT, self.unit() * MARGIN);
        move |hazard| {
            let distance = self.torus.distance(spot, hazard.flight.position);
            if distance - self.site.clearance <= 0.0 {
                return Some(Hold::TooClose);
            }
            // Most of a large arena is far out of reach. Twice as far leaves no doubt from rounding.
            let goes_straight = ship.path.is_none() && hazard.estimate.is_none();
            let travel = hazard.flight.velocity.abs().element_sum() * seconds;
            if goes_straight
                && distance > 2.0 * (travel + ship.body.radius + hazard.radius + margin)
            {
                return None;
            }
            (self.least_gap(&ship, &self.course(*hazard)) <= 0.0).then_some(Hold::OnCourse)
        }
    }

    /// Whether a ship at `spot` stays clear of every moon for the lookahead.
    pub fn is_clear_of_moons(&self, spot: Vec2) -> bool {
        self.gravity.moons().is_empty() || self.least_gap_to_moons(&self.ship_at(spot)) > 0.0
    }

    /// Whether a ship at `spot` is within the site's bounds.
    pub fn is_in_bounds(&self, spot: Vec2) -> bool {
        self.site.bounds.is_none_or(|[low, high]| {
            let room = Rect::from_corners(low, high).inflate(-self.site.radius);
            room.contains(self.torus.nearest_image(room.center(), spot))
        })
    }

    /// The safe spot nearest to home or, if there is none, the spot with the most room.
    ///
    /// Spots are tried on rings round home, a sixteenth of their distance from it apart.
    pub fn nearest_safe_spot(&self, hazards: &[Hazard]) -> Spot {
        self.nearest_safe_spot_where(hazards, |_| true)
    }

    /// Finds the [nearest safe spot](Self::nearest_safe_spot) among those that `allows` is true for. If it allows none, the
    /// answer is home, marked as not safe.
    pub fn nearest_safe_spot_where(
        &self,
        hazards: &[Hazard],
        allows: impl Fn(Vec2) -> bool,
    ) -> Spot {
        let mut courses: Vec<_> = hazards.iter().map(|hazard| self.course(*hazard)).collect();
        let mut best = (f32::NEG_INFINITY, self.site.home);
        for spot in (self.spots()).filter(|spot| self.is_in_bounds(*spot) && allows(*spot)) {
            let ship = self.ship_at(spot);
            let mut least = self.least_gap_to_moons(&ship);
            for index in 0..courses.len() {
                let course = &courses[index];
                least = least
                    .min(self.room(spot, &course.body))
                    .min(self.least_gap(&ship, course));
                if least <= best.0 {
                    // A hazard that rules out one spot probably rules out the next: try it first.
                    courses.swap(0, index);
                    break;
                }
            }
            if least > 0.0 {
                return Spot {
                    position: spot,
                    is_safe: true,
                };
            }
            if least > best.0 {
                best = (least, spot);
            }
        }
        Spot {
            position: best.1,
            is_safe: false,
        }
    }

    /// The length that tolerances are measured in.
    fn unit(&self) -> f32 {
        let size = self.site.radius.max(self.site.clearance / 8.0);
        if size > 0.0 { size / 12.0 } else { 1.0 }
    }

    /// Candidate spots, nearest to home first.
    fn spots(&self) -> impl Iterator<Item = Vec2> {
        let Site { home, radius, .. } = self.site;
        let finest = 1e-3 * self.unit();
        let spacing = move |distance: f32| (distance / 16.0).max(radius / 2.0).max(finest);
        let size = self.torus.size();
        let furthest = if size.min_element() > 0.0 {
            size.length() / 2.0
        } else {
            64.0 * self.site.clearance.max(radius)
        };
        let rings =
            std::iter::successors(Some(spacing(0.0)), move |ring| Some(ring + spacing(*ring)));
        let round_home = (rings.take(512))
            .take_while(move |ring| *ring <= furthest)
            .flat_map(move |ring| {
                let count = (TAU * ring / spacing(ring)) as u32;
                (0..count).map(move |i| Vec2::from_angle(TAU * i as f32 / count as f32) * ring)
            })
            .filter(|offset| self.torus.shortest(*offset) == *offset)
            .map(move |offset| self.torus.wrap(home + offset))
            .filter(|spot| self.is_lasting_orbit(*spot));
        std::iter::once(home).chain(round_home)
    }

    fn is_lasting_orbit(&self, spot: Vec2) -> bool {
        self.gravity.wells().is_empty()
            || self.gravity.primaries().any(|well| {
                let distance = self.torus.distance(spot, well.centre);
                well.lasting_orbits(self.site.radius).contains(&distance)
            })
    }

    fn ship_at(&self, spot: Vec2) -> Course {
        let flight = Flight::new(spot, self.gravity.circular_velocity(spot));
        self.course(Hazard::new(flight, self.site.radius))
    }

    fn course(&self, body: Hazard) -> Course {
        let seconds = self.site.lookahead;
        let path = match body.estimate {
            Some(estimate) => {
                let mut path = Path::default();
                path.follow(&estimate, body.radius, self.gravity, seconds);
                Some(path)
            }
            None if self.gravity.wells().is_empty() => None,
            None => Some(Path::predict(
                body.flight,
                body.radius,
                self.gravity,
                seconds,
            )),
        };
        Course { body, path }
    }

    /// How far outside the clearance the hazard is.
    fn room(&self, spot: Vec2, hazard: &Hazard) -> f32 {
        self.torus.distance(spot, hazard.flight.position) - self.site.clearance
    }

    /// The least space between a ship and any moon within the lookahead, less a ship's radius to spare.
    fn least_gap_to_moons(&self, ship: &Course) -> f32 {
        let (Some(path), moons @ [_, ..]) = (&ship.path, self.gravity.moons()) else {
            return f32::INFINITY;
        };
        let gaps = (0..).zip(path.points()).flat_map(|(tick, at)| {
            let wells = moons.iter().map(move |moon| moon.well_after(tick));
            wells.map(|well| self.torus.distance(*at, well.centre) - well.radius)
        });
        let least = gaps.fold(f32::INFINITY, f32::min) - 2.0 * ship.body.radius;
        // A moon can also pull it down on the planet.
        if path.crashes() {
            least.min(0.0)
        } else {
            least
        }
    }

    /// The least space between the two within the lookahead.
    fn least_gap(&self, ship: &Course, hazard: &Course) -> f32 {
        let distance = match (&ship.path, &hazard.path) {
            (ours, Some(theirs)) => {
                let (ours, theirs) = (ours.as_ref().map(Path::points), theirs.points());
                let last = ours.map_or(usize::MAX, <[_]>::len).min(theirs.len()) - 1;
                let ship_at =
                    |tick: usize| ours.map_or(ship.body.flight.position, |ours| ours[tick]);
                let offset = |tick: usize| theirs[tick] - ship_at(tick);
                let piece = |from: usize| {
                    let (start, end) = (offset(from), offset((from + PIECE).min(last)));
                    self.torus.closest_approach(start, end - start, 1.0).1
                };
                (0..last)
                    .step_by(PIECE)
                    .map(piece)
                    .fold(f32::INFINITY, f32::min)
            }
            _ => {
                let Flight {
                    position, velocity, ..
                } = hazard.body.flight;
                let offset = position - ship.body.flight.position;
                // The lookahead may end within a tick, and a contact counts for the whole tick.
                let seconds = ticks(self.site.lookahead) as f32 * DT;
                self.torus.closest_approach(offset, velocity, seconds).1
            }
        };
        distance - ship.body.radius - hazard.body.radius - self.unit() * MARGIN
    }
}
