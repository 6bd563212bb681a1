//! The computer pilots of Versus. Each sees the others late, dodges what it notices, keeps inside the
//! ring, closes to its distance, and leads its shots. The rules give each strength's limits.

mod position;
mod shooting;

use bevy::prelude::*;
use deflection_guidance::Guidance;
use deflection_physics::{Body, DT, Flight, Flying, Gravity, Tick, Torus, ticks, turn_between};
use deflection_snapshot::{RegisterState, Save};

use super::{
    LOOK_EVERY, Situation,
    attack::store_to_use,
    evade::{self, Manoeuvre},
    perception::{Perception, Sighting},
};
use crate::{
    Button, Controls, Kind,
    players::{Handling, Player, Ship, Stores, TickInputs},
    rules::{Rules, Strength},
    scenario::{Pilot, Scenario},
    versus::Round,
    world::{AddToPhase, Chance, Class, Expires, Owner, Phase},
};

/// Ticks between its thoughts about where to be.
const MOVE_EVERY: u64 = 3 * LOOK_EVERY;
/// It launches its first torpedo between these many seconds after its ship appears, and waits as long
/// for each later one.
const TORPEDO_EVERY: [f32; 2] = [3.0, 8.0];
/// Ticks that it gives a decoy to work before it drops another.
const DECOY_EVERY: u64 = 90;

pub(super) fn plugin(app: &mut App) {
    // A replay holds the pilot's controls but not its state, and must reach the same hash.
    app.register_required_components::<Ship, Duellist>()
        .register_unhashed_component_state::<Duellist>()
        .add_to_phase(Phase::Steer, fly);
}

/// What a pilot knows and intends, for one ship.
#[derive(Component, Default, Clone, Save)]
struct Duellist {
    perception: Perception,
    rival: Option<Sighting>,
    dodge: Option<Manoeuvre>,
    travel: Option<Manoeuvre>,
    /// By how many radians its next shot will be off.
    error: f32,
    /// The first ticks at which it will use each again.
    next_shot: u64,
    next_decoy: u64,
    next_torpedo: Option<u64>,
}

type Others<'w, 's> = Query<
    'w,
    's,
    (
        (&'static Body, &'static Kind, &'static Class, Flying),
        (
            Option<&'static Owner>,
            Option<&'static Expires>,
            Option<&'static Guidance>,
        ),
    ),
>;

fn fly(
    (rules, tick, torus, gravity): (Res<Rules>, Res<Tick>, Res<Torus>, Res<Gravity>),
    (scenario, round, mut inputs): (Res<Scenario>, Res<Round>, ResMut<TickInputs>),
    mut ships: Query<(&Owner, &Handling, Flying, &mut Duellist)>,
    players: Query<(&Player, &Stores)>,
    others: Others,
) {
    for (owner, handling, flying, mut mind) in &mut ships {
        let seat = &scenario.players[owner.0];
        let stores = players.iter().find(|(player, _)| player.number == owner.0);
        let (Pilot::Auto, Some((_, stores))) = (seat.pilot, stores) else {
            continue;
        };
        let situation = Situation {
            now: tick.0,
            ship: flying.flight(),
            thrust_held: handling.thrust_held,
            throttle: &handling.throttle,
            kick: 0.0,
            rules: &rules,
            torus: *torus,
            gravity: &gravity,
        };
        let strength = rules.duel().strength(seat.strength);
        // Each draw depends only on the seat and on what it is about, so there is no generator to keep.
        let luck = |purpose: u64, about: u64| {
            Chance::of(scenario.seed, about << 8 | purpose << 2 | owner.0 as u64)
        };

        let mut drops = false;
        if tick.0.is_multiple_of(LOOK_EVERY) {
            let notices = |body: &Body| luck(0, body.id.0).happens(strength.notices);
            let seen = sense(&others, *owner, notices);
            let seen = mind
                .perception
                .recall(&situation, seen, strength.reaction)
                .to_vec();
            mind.think(&situation, &seen, strength, &round);
            drops = strength.stores
                && tick.0 >= mind.next_decoy
                && store_to_use(&situation, &seen, stores) == Some(Button::Decoy);
        }
        let may_fire = round.is_fight(tick.0) && strength.shoots;
        let controls = mind.act(&situation, strength, may_fire, || luck(1, tick.0));
        if drops {
            mind.next_decoy = tick.0 + DECOY_EVERY;
        }
        inputs.0.add(owner.0, controls.with(Button::Decoy, drops));
    }
}

/// The rocks and the other ships, and those shots and torpedoes of others that it notices.
fn sense(others: &Others, own: Owner, notices: impl Fn(&Body) -> bool) -> Vec<Sighting> {
    let seen = others.iter().filter(|((body, _, class, _), (owner, ..))| {
        *owner != Some(&own)
            && match class {
                Class::Craft | Class::Rock => true,
                Class::Shot | Class::Torpedo => notices(body),
                Class::Decoy | Class::Pickup | Class::Terrain => false,
            }
    });
    let sighting = seen.map(|((body, kind, _, flying), (_, expires, guidance))| {
        let mut flight = Flight::new(flying.position(), flying.velocity());
        flight.weightless = flying.flight().weightless;
        Sighting {
            id: body.id,
            kind: *kind,
            is_small_rock: false,
            radius: body.radius,
            flight,
            lasts: [0, expires.map_or(u64::MAX, |expires| expires.0)],
            agility: guidance.map(|it| it.speed * it.turn_rate),
        }
    });
    sighting.collect()
}

impl Duellist {
    fn think(
        &mut self,
        situation: &Situation,
        seen: &[Sighting],
        strength: &Strength,
        round: &Round,
    ) {
        let current = self.rival.map(|it| it.id);
        let distance = |it: &&Sighting| {
            let loyalty = if Some(it.id) == current { 0.75 } else { 1.0 };
            loyalty
                * situation
                    .torus
                    .distance(situation.ship.position, it.flight.position)
        };
        let rivals = seen.iter().filter(|it| it.kind == Kind::SHIP);
        self.rival = rivals
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .copied();

        // A move that is already under way may be all the dodge that is needed.
        let is_safe = |it: &Manoeuvre| !it.is_done() && evade::is_safe(situation, seen, *it);
        self.travel = self.travel.filter(is_safe);
        if self.travel.is_none() && situation.now.is_multiple_of(MOVE_EVERY) {
            self.travel =
                position::plan(situation, seen, self.rival.as_ref(), strength, round.ring);
        }
        self.dodge = match self.travel {
            Some(_) => None,
            None => evade::plan(situation, seen, self.dodge, |_| false),
        };
    }

    fn act(
        &mut self,
        situation: &Situation,
        strength: &Strength,
        may_fire: bool,
        luck: impl Fn() -> Chance,
    ) -> Controls {
        let (now, ship) = (situation.now, &situation.ship);
        let aim = self.rival.as_mut().map(|rival| {
            let aim = shooting::aim(situation, rival);
            rival.flight.step(situation.gravity);
            aim
        });
        let off = aim.map_or(0.0, |it| {
            turn_between(ship.heading, it.heading + self.error)
        });
        let fires = may_fire
            && now >= self.next_shot
            && aim.is_some_and(|it| it.is_good && off.abs() < it.tolerance);
        if fires {
            self.next_shot = now + u64::from(ticks(strength.fire_every));
            self.error = luck()
                .between([-strength.error, strength.error])
                .to_radians();
        }

        let wait = || now + u64::from(ticks(luck().between(TORPEDO_EVERY)));
        let is_due = now >= *self.next_torpedo.get_or_insert_with(wait);
        let launches = may_fire && strength.stores && is_due && aim.is_some() && off.abs() < 0.3;
        if launches {
            self.next_torpedo = Some(wait());
        }

        let manoeuvre = self.dodge.as_mut().or(self.travel.as_mut());
        let (turn, thrusts) = match manoeuvre.filter(|it| !it.is_done()) {
            Some(manoeuvre) => manoeuvre.step(ship),
            None => (off / (ship.engine.turn_rate * DT).max(1e-6), false),
        };
        Controls::new(turn, 0.0)
            .with(Button::Thrust, thrusts)
            .with(Button::Fire, fires)
            .with(Button::Torpedo, launches)
    }
}
