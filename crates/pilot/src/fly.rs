//! One tick of the pilot: from what it sees to its controls.

use deflection_rules::{Controls, scenario::Pilot};
use deflection_ships::{Decoys, Deflect, Harpoon, Kicker, LeadMarker, MainGun, Plotter, Rack};
use deflection_world::prelude::*;

use crate::{
    briefing::{Briefing, Briefings, Goal},
    evade::{self, Manoeuvre},
    perception::Perception,
    shooting::Gunner,
    sight::Sight,
    situation::{Luck, Sighting, Situation, key_toward},
    travel::Chart,
    wits::Wits,
};

/// Ticks between its looks, and between its decisions on where to go.
const LOOK_EVERY: u64 = 5;
const TRAVEL_EVERY: u64 = 3 * LOOK_EVERY;
/// The most by which it misjudges a threat's course by eye, in radians.
const COURSE_ERROR: f32 = 0.12;

pub(super) fn plugin(app: &mut App) {
    // A replay holds the pilot's controls but not its state, and must reach the same hash.
    app.register_required_components::<Ship, AutopilotState>()
        .register_unhashed_component_state::<AutopilotState>()
        .add_to_phase(Phase::Pilot, fly);
}

/// What the pilot knows and intends, for one ship.
#[derive(Component, Default, Clone, Save)]
struct AutopilotState {
    perception: Perception,
    gunner: Gunner,
    wits: Wits,
    /// What it flies to get out of the way, and failing that to get somewhere.
    escape: Option<Manoeuvre>,
    journey: Option<Manoeuvre>,
}

#[derive(QueryData)]
struct Equipment {
    player: &'static Player,
    gun: &'static MainGun,
    rack: Option<&'static Rack>,
    decoys: Option<&'static Decoys>,
    deflect: Option<&'static Deflect>,
    harpoon: Option<&'static Harpoon>,
    kicker: Option<&'static Kicker>,
    has_lead_marker: Has<LeadMarker>,
    has_plotter: Has<Plotter>,
}

fn fly(
    rules: Res<Rules>,
    tick: Res<Tick>,
    torus: Res<Torus>,
    gravity: Res<Gravity>,
    scenario: Res<Scenario>,
    briefings: Res<Briefings>,
    mut inputs: ResMut<TickInputs>,
    mut ships: Query<(&Owner, &Handling, Flying, &mut AutopilotState)>,
    players: Query<Equipment>,
    sight: Sight,
    chart: Chart,
) {
    for (owner, handling, flying, mut pilot) in &mut ships {
        let equipment = players.iter().find(|own| own.player.number == owner.0);
        let (Pilot::Auto, Some(equipment)) = (scenario.players[owner.0].pilot, equipment) else {
            continue;
        };
        let Briefing { skill, goal } = &briefings.0[owner.0];
        let situation = Situation {
            now: tick.0,
            owner: *owner,
            ship: flying.flight(),
            handling,
            gun: equipment.gun,
            kick: equipment.kicker.map_or(0.0, |kicker| kicker.speed(tick.0)),
            skill,
            goal: *goal,
            seed: scenario.seed,
            rules: &rules,
            torus: *torus,
            gravity: &gravity,
        };
        let (mut drops, mut launches) = (false, false);
        if situation.is_turn(LOOK_EVERY) {
            (drops, launches) = pilot.think(&situation, &equipment, &sight, &chart);
        }
        let controls = pilot.act(
            &situation,
            skill.judges_by_eye && !equipment.has_lead_marker,
        );
        inputs.0.add(
            owner.0,
            controls
                .with(Button::Decoy, drops)
                .with(Button::Torpedo, launches)
                .with(Button::Deflect, pilot.wits.presses(tick.0)),
        );
    }
}

impl AutopilotState {
    /// Looks round and makes its plans. Returns whether to drop a decoy, and whether to launch.
    fn think(
        &mut self,
        situation: &Situation,
        equipment: &EquipmentItem,
        sight: &Sight,
        chart: &Chart,
    ) -> (bool, bool) {
        let (skill, gunner) = (situation.skill, &mut self.gunner);
        let seen = self.perception.look(situation, sight);
        gunner.choose(situation, seen);
        let has_decoy = equipment.decoys.is_some_and(|decoys| decoys.stock > 0);
        let rack = equipment
            .rack
            .filter(|rack| rack.stock > 0 && skill.uses_stores);
        let presses = (
            has_decoy && skill.uses_stores && gunner.drops_decoy(situation, seen),
            rack.is_some_and(|rack| gunner.launches(situation, seen, &rack.keys))
                || (equipment.harpoon)
                    .is_some_and(|harpoon| gunner.works_harpoon(situation, seen, harpoon)),
        );
        if !skill.evades {
            return presses;
        }

        // A small asteroid that has been shot at leaves nothing to avoid.
        let is_real = |body: &&Sighting| !(body.is_small_rock && gunner.will_destroy(body.id));
        let mut threats: Vec<_> = seen.iter().filter(is_real).copied().collect();
        if skill.judges_by_eye && !equipment.has_plotter {
            for threat in &mut threats {
                let error = situation
                    .luck(Luck::Course, threat.id.0)
                    .between([-COURSE_ERROR, COURSE_ERROR]);
                threat.flight.velocity = Vec2::from_angle(error).rotate(threat.flight.velocity);
            }
        }
        if let Some(deflect) = equipment.deflect.filter(|_| skill.outwits) {
            // It takes a reaction time to see that a shot has gone back, and does not press for it again.
            let is_spent =
                deflect.is_open(situation.now.saturating_sub(ticks(skill.reaction).into()));
            let charges = if is_spent { 0 } else { deflect.charge as usize };
            self.wits.claim(situation, charges, seen, &mut threats);
        }
        // A journey that is under way may be all the escape that is needed.
        self.journey = (self.journey)
            .filter(|journey| !journey.is_done() && evade::is_safe(situation, &threats, *journey));
        self.escape = match self.journey {
            Some(_) => None,
            None => evade::plan(situation, &threats, self.escape),
        };
        if let Goal::Hunt { distance } = situation.goal
            && self.escape.is_none()
            && situation.is_turn(TRAVEL_EVERY)
        {
            self.journey = chart.plan(situation, &threats, gunner.target, distance, self.journey);
        }
        presses
    }

    fn act(&mut self, situation: &Situation, by_eye: bool) -> Controls {
        let (ship, aim) = (&situation.ship, self.gunner.aim(situation, by_eye));
        let mut manoeuvres = self.escape.iter_mut().chain(&mut self.journey);
        let (turn, thrusts) = match (manoeuvres.find(|manoeuvre| !manoeuvre.is_done()), aim) {
            (Some(manoeuvre), _) => manoeuvre.step(ship),
            (None, Some((heading, _))) if situation.skill.has_stick => (
                turn_between(ship.heading, heading) / (ship.engine.turn_rate * DT).max(1e-6),
                false,
            ),
            (None, Some((heading, _))) => (key_toward(ship, heading), false),
            (None, None) => (0.0, false),
        };
        Controls::new(turn, 0.0)
            .with(Button::Thrust, thrusts)
            .with(Button::Fire, aim.is_some_and(|(_, fires)| fires))
    }
}
