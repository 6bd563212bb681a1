//! Where enemies take each ship to be. When they lose sight of one they go after their guess at it, which
//! coasts on from where they last saw it. Later the guess stands for each place that they search.

use deflection_gunnery::Radius;
use deflection_snapshot::SaveId;
use deflection_spawn_safety::ShipMaker;
use deflection_world::prelude::*;

use crate::signature::{SensorRange, Unseen};

/// The seconds for which they search each place, and how much wider each round of the search is.
const SEARCH_SECONDS: f32 = 5.0;
const SEARCH_STEP: f32 = 160.0;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Reckoning>()
        .register_component_state_with::<Radius>(|radius, hasher| radius.0.digest(hasher))
        .add_to_phase(Phase::Start, make_guesses)
        .add_to_phase(Phase::Fired, coast);
}

/// What enemies believe of one player's ship. The entity is their guess at it, which they can aim at as at a
/// ship. It is no body, so it touches nothing and is in no event.
#[derive(Component, Debug, Clone, Save)]
pub struct Reckoning {
    /// The player.
    pub owner: Owner,
    /// The ship's id when it was last seen.
    pub id: BodyId,
    belief: Belief,
    chance: Chance,
}

#[derive(Debug, Clone, Copy, PartialEq, Save)]
enum Belief {
    /// The player has no ship. An explosion is seen from anywhere, and with no range so is a jump.
    NoShip,
    Seen,
    /// It has coasted since it was lost. That is believed until this tick.
    Coasting(u64),
    /// It is somewhere round a point. The guess moves to the next place at the tick `until`.
    Searching {
        about: Vec2,
        round: u32,
        until: u64,
    },
}

impl Reckoning {
    /// Whether enemies are after the guess.
    pub fn is_guess(&self) -> bool {
        !matches!(self.belief, Belief::NoShip | Belief::Seen)
    }

    /// Drops all that they knew, and has them search by this generator.
    pub fn forget(&mut self, chance: Chance) {
        (self.belief, self.chance) = (Belief::NoShip, chance);
    }

    pub(super) fn is_searching(&self) -> bool {
        matches!(self.belief, Belief::Searching { .. })
    }

    /// The next place to look, and the velocity of something that waits there.
    fn search(&mut self, about: Vec2, round: u32, gravity: &Gravity, torus: &Torus) -> Flight {
        let direction = self.chance.direction();
        let position = match central_well(gravity, torus) {
            Some(well) => {
                let (low, high) = well.lasting_orbits(0.0).into_inner();
                well.centre + direction * self.chance.between([low.midpoint(high), high])
            }
            None => {
                let furthest = (SEARCH_STEP * round as f32).min(torus.size().length());
                about + direction * self.chance.between([0.5 * furthest, furthest])
            }
        };
        Flight::new(torus.wrap(position), gravity.circular_velocity(position))
    }
}

fn make_guesses(mut commands: Commands, scenario: Res<Scenario>, rules: Res<Rules>) {
    for number in 0..scenario.players.len() {
        // Their ids count down from below the players'.
        let id = u64::MAX - (MAX_PLAYERS + number) as u64;
        let reckoning = Reckoning {
            owner: Owner(number),
            id: BodyId(id),
            belief: Belief::NoShip,
            chance: Chance::of(scenario.seed, id),
        };
        let pose = (
            Transform::default(),
            Velocity::zero(),
            Engine::new(0.0, 0.0),
        );
        commands.spawn((SaveId(id), reckoning, pose, Radius(rules.ship.radius)));
    }
}

type Guessed<'a> = (
    &'a mut Transform,
    &'a mut Velocity,
    &'a mut Heading,
    &'a mut Engine,
);

pub(super) fn reckon(
    mut spawner: Spawner,
    gravity: Res<Gravity>,
    range: Res<SensorRange>,
    mut guesses: Query<(&mut Reckoning, Guessed), Without<Ship>>,
    ships: Query<(&Owner, &Body, Flying), (With<Ship>, Without<Unseen>)>,
    players: Query<(&Player, &ShipMaker)>,
) {
    let mut guesses: Vec<_> = guesses.iter_mut().collect();
    guesses.sort_unstable_by_key(|(reckoning, _)| reckoning.owner.0);
    let (now, torus) = (spawner.now(), *spawner.torus);
    for (mut reckoning, (mut at, mut velocity, mut heading, mut engine)) in guesses {
        let Some((player, maker)) = players
            .iter()
            .find(|(of, _)| of.number == reckoning.owner.0)
        else {
            continue;
        };
        let position = at.translation.truncate();
        let until = spawner.after(SEARCH_SECONDS);
        let search = |reckoning: &mut Reckoning, about, round| {
            reckoning.belief = Belief::Searching {
                about,
                round,
                until,
            };
            Some(reckoning.search(about, round, &gravity, &torus))
        };
        let has_crashed = gravity.touches_surface(position, 0.0);
        let moved = match (
            ships.iter().find(|ship| *ship.0 == reckoning.owner),
            reckoning.belief,
        ) {
            (Some((_, body, ship)), belief) => {
                if !range.sees_all() && (belief != Belief::Seen || reckoning.id != body.id) {
                    spawner.log(Event::Sighted { id: body.id.0 });
                }
                (reckoning.id, reckoning.belief) = (body.id, Belief::Seen);
                Some(ship.flight())
            }
            _ if !player.is_in_play() || range.sees_all() => {
                reckoning.belief = Belief::NoShip;
                None
            }
            (_, Belief::NoShip) => search(&mut reckoning, maker.site.home, 1),
            (_, Belief::Seen) => {
                spawner.log(Event::LostSight { id: reckoning.id.0 });
                reckoning.belief = Belief::Coasting(spawner.after(spawner.rules.sensors.memory));
                None
            }
            (_, Belief::Coasting(until)) if now >= until || has_crashed => {
                search(&mut reckoning, position, 1)
            }
            (
                _,
                Belief::Searching {
                    about,
                    round,
                    until,
                },
            ) if now >= until || has_crashed => {
                search(&mut reckoning, about, round.saturating_add(1))
            }
            _ => None,
        };
        if let Some(flight) = moved {
            (at.translation, velocity.linear) = (flight.position.extend(0.0), flight.velocity);
            (heading.0, *engine) = (flight.heading, flight.engine);
        }
    }
}

fn coast(gravity: Res<Gravity>, torus: Res<Torus>, mut guesses: Query<Guessed, With<Reckoning>>) {
    for (mut at, mut velocity, _, engine) in &mut guesses {
        let mut flight = Flight::new(at.translation.truncate(), velocity.linear);
        flight.engine = *engine;
        flight.step(&gravity);
        at.translation = torus.wrap(flight.position).extend(0.0);
        velocity.linear = flight.velocity;
    }
}
