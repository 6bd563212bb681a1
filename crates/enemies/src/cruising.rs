//! How an enemy that stays in the arena flies where there is no gravity.

use std::f32::consts::TAU;

use deflection_sensors::{Known, Quarry, Unseen};
use deflection_weapons::Besieger;
use deflection_world::prelude::*;

/// Ticks between a cruiser's looks round.
const LOOK_EVERY: u64 = 12;
/// At each look, one with no nose gains this much spin towards upright for each radian of its tilt.
const RIGHTING: f32 = 1.5;
/// The seconds for which it holds a course. That is what lets a player lead it.
const LEG: [f32; 2] = [1.4, 2.6];

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Cruiser>()
        .add_to_phase_if(Needs::Enemies, Phase::Steer, cruise);
}

/// How a kind of enemy cruises.
#[derive(Debug, Clone, Copy, Save)]
pub struct Cruise {
    /// The least and the greatest distance at which it circles its quarry. With none it holds its
    /// course until something is in the way.
    pub range: Option<[f32; 2]>,
    /// The most that it turns at one look, in radians.
    pub agility: f32,
    /// How many seconds ahead it looks for what is in its way.
    pub lookahead: f32,
    /// The room that it wants to pass that by.
    pub room: f32,
    /// Whether it turns away from what the players fire, too.
    pub is_wary: bool,
    /// Whether it points where it is going. Otherwise it stays upright.
    pub has_nose: bool,
}

impl Cruise {
    /// Makes the craft point where it is going, and so turn gently.
    #[must_use]
    pub const fn nose_first(self) -> Self {
        Self {
            agility: TAU / 10.0,
            has_nose: true,
            ..self
        }
    }

    /// The cruise of a nimble craft that keeps between these distances from its quarry.
    pub const fn within(range: [f32; 2]) -> Self {
        Self {
            range: Some(range),
            agility: TAU,
            lookahead: 1.6,
            room: 25.0,
            is_wary: false,
            has_nose: false,
        }
    }
}

/// Flies straight legs, clear of whatever is in the way.
#[derive(Component, Debug, Clone, Save)]
#[require(Quarry)]
pub struct Cruiser {
    cruise: Cruise,
    speed: f32,
    range: Option<f32>,
    /// Its course, and the tick at which it chooses another.
    wish: Vec2,
    until: u64,
    /// Before this tick something else is flying it.
    busy_until: u64,
    chance: Chance,
}

impl Cruiser {
    /// One that keeps the speed of this velocity.
    pub fn new(cruise: Cruise, velocity: Vec2, mut chance: Chance) -> Self {
        Self {
            cruise,
            speed: velocity.length(),
            range: cruise.range.map(|range| chance.between(range)),
            wish: velocity.normalize_or(Vec2::X),
            until: 0,
            busy_until: 0,
            chance,
        }
    }

    /// Leaves the craft's velocity alone until this tick.
    pub(crate) fn pause_until(&mut self, tick: u64) {
        self.busy_until = tick;
    }

    /// The speed at which it cruises.
    pub(crate) fn speed(&self) -> f32 {
        self.speed
    }

    /// Whether something else is flying it at this tick.
    pub(crate) fn is_paused(&self, now: u64) -> bool {
        now < self.busy_until
    }
}

fn cruise(
    tick: Res<Tick>,
    torus: Res<Torus>,
    known: Known,
    mut cruisers: Query<(
        (&Body, &Transform, &Quarry, Has<Besieger>),
        (&mut Cruiser, &mut Velocity, Option<&mut Heading>),
    )>,
    others: Query<
        (&Body, &Class, Flying, Has<Owner>, Has<Friend>),
        (
            Without<Cruiser>,
            Without<Flimsy>,
            Without<Intangible>,
            Or<(Without<Owner>, Without<Unseen>)>,
        ),
    >,
) {
    if !tick.0.is_multiple_of(LOOK_EVERY) || cruisers.is_empty() {
        return;
    }
    let friend = (others.iter())
        .find_map(|(_, _, flying, _, is_friend)| is_friend.then(|| flying.position()));
    // Each sees the others' courses as they were, so the order in which they choose does not matter.
    let fellows = (cruisers.iter()).map(|((body, at, ..), (_, velocity, _))| {
        (*body, at.translation.xy(), velocity.linear, true)
    });
    let obstacles: Vec<_> = (others.iter())
        .filter_map(|(body, class, flying, is_owned, _)| {
            let is_solid = matches!(class, Class::Rock | Class::Craft | Class::Terrain);
            (is_solid || is_owned).then(|| (*body, flying.position(), flying.velocity(), is_solid))
        })
        .chain(fellows)
        .collect();
    for ((body, at, quarry, is_besieger), (mut cruiser, mut velocity, heading)) in &mut cruisers {
        if cruiser.is_paused(tick.0) {
            continue;
        }
        let (position, cruise) = (at.translation.xy(), cruiser.cruise);
        let ahead = match &heading {
            Some(heading) if cruise.has_nose => Vec2::from_angle(heading.0),
            _ => velocity.linear.normalize_or(Vec2::X),
        };
        let goal = cruiser
            .range
            .and_then(|range| match friend.filter(|_| is_besieger) {
                Some(friend) => Some((friend, range)),
                // It flies right over a place that it is searching.
                None => (known.get(quarry.0))
                    .map(|ship| (ship.position, if ship.is_lost { 1.0 } else { range })),
            });
        if cruiser.range.is_none() {
            cruiser.wish = ahead;
        }
        if let Some((goal, range)) = goal.filter(|_| tick.0 >= cruiser.until) {
            let offset = torus.delta(position, goal);
            let toward = offset.normalize_or(Vec2::X);
            let onward = toward.perp() * toward.perp().dot(velocity.linear).signum();
            let round = if cruiser.chance.happens(0.25) {
                -onward
            } else {
                onward
            };
            let closing = (2.5 * (offset.length() / range - 0.9)).clamp(-1.5, 4.0);
            cruiser.wish = (round + toward * closing).normalize_or(toward);
            cruiser.until = tick.0 + u64::from(ticks(cruiser.chance.between(LEG)));
        }

        let room = |course: Vec2| {
            (obstacles.iter())
                .filter(|(other, .., is_solid)| {
                    other.id != body.id && (*is_solid || cruise.is_wary)
                })
                .map(|&(other, place, velocity, _)| {
                    let (offset, closing) = (place - position, velocity - course * cruiser.speed);
                    let (_, miss) = torus.closest_approach(offset, closing, cruise.lookahead);
                    miss - other.radius - body.radius
                })
                .fold(cruise.room, f32::min)
        };
        // Of equals the last is taken, so the smallest turn comes last.
        let courses = [6.0, 4.0, -4.0, 2.0, -2.0, 1.0, -1.0, 0.0]
            .map(|steps: f32| Vec2::from_angle(steps * TAU / 12.0).rotate(cruiser.wish))
            .map(|course| (room(course), course));
        let best = courses.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
        cruiser.wish = best.map_or(cruiser.wish, |(_, course)| course);

        let turn = ahead
            .angle_to(cruiser.wish)
            .clamp(-cruise.agility, cruise.agility);
        let course = Vec2::from_angle(turn).rotate(ahead);
        velocity.linear = course * cruiser.speed;
        match heading {
            Some(mut heading) if cruise.has_nose => heading.0 = course.to_angle(),
            Some(heading) => velocity.angular += RIGHTING * turn_between(heading.0, 0.0),
            None => {}
        }
    }
}
