//! Keeps an even sample of how each player has answered signals through the whole run. Guns that
//! learn begin each sector with those habits.

use deflection_gunnery::Habits;
use deflection_rules::{
    Controls,
    run::{Dodge, LONGEST_DODGE, MOST_DODGES, RunShip},
};
use deflection_sensors::Unseen;
use deflection_weapons::{Signal, enable_learning};
use deflection_world::prelude::*;

pub(super) fn plugin(app: &mut App) {
    enable_learning(app);
    app.register_component_state::<Sample>()
        .add_to_phase(Phase::Signalled, watch);
}

/// One player's answers.
#[derive(Component, Debug, Clone, Save)]
pub(super) struct Sample {
    pub signals: u32,
    pub dodges: Vec<Dodge>,
    /// How many of all the answers were to the left, to the right, by thrust alone, and no change.
    pub answers: [u32; 4],
    /// The answer that is being watched, and for how many ticks it has been.
    open: Option<(Dodge, u8)>,
    chance: Chance,
}

impl Sample {
    /// The parts that a player begins a sector with.
    pub fn of(ship: &RunShip, chance: Chance) -> (Self, Habits) {
        let mut habits = Habits::default();
        for dodge in &ship.dodges {
            habits.signal();
            for tick in 0..LONGEST_DODGE {
                let held = dodge.iter().rfind(|(from, ..)| *from <= tick);
                let (_, turn, thrust) = held.copied().unwrap_or_default();
                let intent = Intent::new(f32::from(turn) / 127.0, f32::from(thrust) / 255.0);
                habits.watch(Some(&intent));
            }
            habits.watch(None);
        }
        let sample = Self {
            signals: ship.signals,
            dodges: ship.dodges.clone(),
            answers: ship.log.answers,
            open: None,
            chance,
        };
        (sample, habits)
    }

    /// Reservoir sampling: every answer of the run is as likely to be among those kept.
    fn keep(&mut self, dodge: Dodge) {
        let changes = || {
            dodge
                .array_windows()
                .filter(|[_, (tick, ..)]| *tick < LONGEST_DODGE / 2)
        };
        let turn = changes().find(|[before, after]| after.1 != 0 && after.1 != before.1);
        let answer = match turn {
            Some([_, (_, turn, _)]) => usize::from(*turn < 0),
            None if changes().any(|[before, after]| after.2 != before.2) => 2,
            None => 3,
        };
        self.answers[answer] = self.answers[answer].saturating_add(1);
        let place = self.chance.up_to(self.signals) as usize;
        self.signals = (self.signals + 1).min(1_000_000);
        if self.dodges.len() < MOST_DODGES {
            self.dodges.push(dodge);
        } else if let Some(kept) = self.dodges.get_mut(place) {
            *kept = dodge;
        }
    }
}

fn watch(
    tick: Res<Tick>,
    guns: Query<(&Signal, &Target)>,
    ships: Query<(Entity, &Owner, &Intent), (With<Ship>, Without<Unseen>)>,
    mut players: Query<(&Player, &mut Sample)>,
) {
    for (player, mut sample) in &mut players {
        let open = sample.open.take();
        let Some((ship, _, intent)) = ships.iter().find(|(_, owner, _)| owner.0 == player.number)
        else {
            continue;
        };
        let is_signalled = || {
            (guns.iter())
                .any(|(signal, at)| signal.begins_at(tick.0).is_some() && at.0 == Some(ship))
        };
        let Some((mut dodge, age)) = open.or_else(|| is_signalled().then(default)) else {
            continue;
        };
        let Controls { turn, throttle, .. } = Controls::new(intent.turn, intent.thrust);
        if dodge
            .last()
            .is_none_or(|last| (last.1, last.2) != (turn, throttle))
        {
            dodge.push((age, turn, throttle));
        }
        match age + 1 {
            LONGEST_DODGE => sample.keep(dodge),
            age => sample.open = Some((dodge, age)),
        }
    }
}
