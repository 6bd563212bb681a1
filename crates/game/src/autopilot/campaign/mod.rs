//! The pilot in the campaign, where there are places to go, enemies that take many hits, and choices.
//!
//! With `autopilot.screen_only` it also judges by eye: it misjudges a lead unless the ship has a lead
//! marker, and each threat's course unless it has a plotter.

mod choices;
mod shooting;
mod travel;

use bevy::{ecs::system::SystemParam, prelude::*};
use deflection_physics::{Body, BodyId, Flying, Gravity, Heading, Tick, Torus};
use deflection_snapshot::{RegisterState, Save};

use super::{
    LOOK_EVERY, Situation,
    evade::{self, Manoeuvre},
    key_toward,
    perception::{Perception, Sighting, Visible},
};
use crate::{
    Button, Controls,
    campaign::gear::{Kicker, MainGun, Rack, Sensor},
    players::{Handling, Player, Ship, Stores, TickInputs},
    rules::Rules,
    scenario::{Pilot, Scenario},
    sensors::{Conspicuous, LastSeen, Unseen},
    world::{AddToPhase, Armour, Chance, Class, Owner, Phase, Team},
};

/// Ticks between its decisions on where to go.
const TRAVEL_EVERY: u64 = 3 * LOOK_EVERY;
/// The most by which it misjudges a threat's course, in radians.
const COURSE_ERROR: f32 = 0.12;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Ship, CampaignPilot>()
        .register_unhashed_component_state::<CampaignPilot>()
        .add_to_phase(Phase::Steer, fly)
        .add_plugins(choices::plugin);
}

#[derive(Component, Default, Clone, Save)]
struct CampaignPilot {
    perception: Perception,
    /// What it flies to get out of the way, and failing that to get somewhere.
    escape: Option<Manoeuvre>,
    journey: Option<Manoeuvre>,
    target: Option<Sighting>,
    /// The first tick at which it will use another decoy, torpedo or mine.
    next_store: u64,
}

/// What the screen shows besides the bodies' motion.
#[derive(SystemParam)]
struct Display<'w, 's> {
    enemies: Query<
        'w,
        's,
        (
            &'static Body,
            &'static Team,
            &'static Class,
            Has<Armour>,
            Has<Conspicuous>,
            Option<&'static Heading>,
        ),
        Without<Unseen>,
    >,
    charted: Query<'w, 's, (&'static Body, &'static Team, &'static Class, Flying), Without<Owner>>,
    ghosts: Query<'w, 's, (&'static Body, &'static LastSeen), With<Unseen>>,
}

type Fittings<'a> = (
    &'a MainGun,
    &'a Stores,
    Option<&'a Rack>,
    Option<&'a Sensor>,
    Option<&'a Kicker>,
);

/// A number from −1 to 1 that stays the same for one body and one period.
fn misjudgement(body: BodyId, period: u64) -> f32 {
    Chance::of(body.0, period).between([-1.0, 1.0])
}

fn fly(
    (rules, tick, torus, gravity): (Res<Rules>, Res<Tick>, Res<Torus>, Res<Gravity>),
    (scenario, mut inputs): (Res<Scenario>, ResMut<TickInputs>),
    mut ships: Query<(&Owner, &Handling, Flying, &mut CampaignPilot)>,
    players: Query<(&Player, Fittings)>,
    (sensors, display): (Visible, Display),
) {
    for (owner, handling, flying, pilot) in &mut ships {
        let own = players.iter().find(|(player, _)| player.number == owner.0);
        let (Pilot::Auto, Some((_, fittings))) = (scenario.players[owner.0].pilot, own) else {
            continue;
        };
        let (gun, stores, rack, sensor, kicker) = fittings;
        let (pilot, now, skills) = (pilot.into_inner(), tick.0, &rules.autopilot);
        let situation = Situation {
            now,
            ship: flying.flight(),
            thrust_held: handling.thrust_held,
            throttle: &handling.throttle,
            kick: kicker.map_or(0.0, |it| it.speed(now)),
            rules: &rules,
            torus: *torus,
            gravity: &gravity,
        };
        let mut store = None;
        if now.is_multiple_of(LOOK_EVERY) {
            let seen = pilot.perception.look(&situation, &sensors);
            let target = shooting::choose(&situation, (seen, &display), gun, pilot.target);
            pilot.target = target.filter(|_| skills.shoots);
            if now >= pilot.next_store {
                store = shooting::store_to_use(&situation, (seen, &display), stores, rack);
                pilot.next_store = now + store.map_or(0, |(_, wait)| wait);
            }
            let mut threats = seen.to_vec();
            if skills.screen_only && sensor.is_none_or(|it| it.0.path == 0.0) {
                for it in &mut threats {
                    let error = Vec2::from_angle(COURSE_ERROR * misjudgement(it.id, 0));
                    it.flight.velocity = error.rotate(it.flight.velocity);
                }
            }
            if skills.evades {
                pilot.escape = evade::plan(&situation, &threats, pilot.escape, |_| false);
            }
            if pilot.escape.is_some() {
                pilot.journey = None;
            } else if now.is_multiple_of(TRAVEL_EVERY) && skills.evades {
                let goal = travel::goal(&situation, &display, gun, pilot.target);
                pilot.journey = travel::plan(&situation, &threats, &goal, pilot.journey);
            }
        }

        let by_eye = skills.screen_only && sensor.is_none_or(|it| !it.0.lead);
        let aim = (pilot.target.as_mut()).map(|it| shooting::aim(&situation, it, gun, by_eye));
        let mut manoeuvres = [&mut pilot.escape, &mut pilot.journey]
            .into_iter()
            .flatten();
        let (turn, thrusts) = match (manoeuvres.find(|it| !it.is_done()), aim) {
            (Some(manoeuvre), _) => manoeuvre.step(&situation.ship),
            (None, Some((heading, _))) => (key_toward(&situation.ship, heading), false),
            (None, None) => (0.0, false),
        };
        let mut controls = Controls::new(turn, 0.0)
            .with(Button::Thrust, thrusts)
            .with(Button::Fire, aim.is_some_and(|(_, fires)| fires));
        controls.buttons |= store.map_or(0, |(button, _)| button as u8);
        inputs.0.add(owner.0, controls);
    }
}
