//! Inputs that take no notice of the game: keys that are held for ever, and keys that are pulsed.

use deflection_game::{Button, Controls, Event, Game, Inputs, Setup, scenario::Key};
use deflection_physics::ticks;

/// Each pulse's period, in ticks.
const PERIODS: [u64; 5] = [12, 30, 60, 110, 200];

/// Some keys are always down, and others for `down` ticks in every `period`.
#[derive(Debug, Clone, Default)]
pub struct Blind {
    pub held: Vec<Key>,
    pub pulsed: Vec<Key>,
    pub period: u64,
    pub down: u64,
    pub phase: u64,
}

impl Blind {
    /// Every constant set of keys, and a grid of pulses over each way of holding turn and thrust.
    /// Keys that these rules leave with no effect are left out.
    pub fn all(setup: &Setup) -> Vec<Self> {
        use Key::*;
        let rules = setup.rules();
        let works = |key: &Key| match key {
            Thrust => rules.ship.thrust > 0.0,
            Fire => rules.ship.gun.limit > 0,
            Decoy => rules.decoy.stock > 0,
            Torpedo => rules.ship.torpedo.stock > 0,
            Deflect => rules.deflect.charges > 0,
            Left | Right | Hyperspace => true,
        };
        let sets = |keys: &[Key]| {
            let mut sets = vec![Vec::new()];
            for key in keys.iter().copied().filter(works) {
                sets.extend(
                    sets.clone()
                        .into_iter()
                        .map(|set| [set, vec![key]].concat()),
                );
            }
            sets.retain(|set| !(set.contains(&Left) && set.contains(&Right)));
            sets
        };
        let constant = |held| Self {
            held,
            period: 1,
            ..Self::default()
        };
        let mut all: Vec<_> = sets(Key::ALL).into_iter().map(constant).collect();
        let pulses: [&[Key]; 10] = [
            &[Thrust],
            &[Left],
            &[Right],
            &[Left, Thrust],
            &[Fire],
            &[Left, Fire],
            &[Right, Fire],
            &[Decoy],
            &[Thrust, Decoy],
            &[Hyperspace],
        ];
        let steers = |key: &Key| matches!(key, Left | Right);
        for held in sets(&[Left, Right, Thrust]) {
            let clashes = |key: &Key| held.contains(key) || steers(key) && held.iter().any(steers);
            let is_usable = |keys: &&[Key]| keys.iter().all(|key| works(key) && !clashes(key));
            for pulsed in pulses.into_iter().filter(is_usable) {
                // The other keys act once for each press, however long that is.
                let has_length = pulsed.iter().any(|key| steers(key) || *key == Thrust);
                let quarters = if has_length { 1..4 } else { 1..2 };
                for (period, quarters) in PERIODS
                    .iter()
                    .flat_map(|period| quarters.clone().map(move |quarters| (*period, quarters)))
                {
                    all.extend([0, period * quarters / 4].map(|phase| Self {
                        held: held.clone(),
                        pulsed: pulsed.to_vec(),
                        period,
                        down: period * quarters / 4,
                        phase,
                    }));
                }
            }
        }
        all
    }

    pub fn is_down(&self, key: Key, tick: u64) -> bool {
        self.held.contains(&key)
            || self.pulsed.contains(&key) && (tick + self.phase) % self.period < self.down
    }
}

/// The controls that keys give at a tick, as a scenario's `[[input]]` would.
pub fn controls(is_down: &impl Fn(Key, u64) -> bool, tick: u64) -> Controls {
    let level = |key| f32::from(is_down(key, tick));
    let is_new = |key| is_down(key, tick) && !(tick > 0 && is_down(key, tick - 1));
    Controls::new(level(Key::Left) - level(Key::Right), level(Key::Thrust))
        .with(Button::Fire, is_new(Key::Fire))
        .with(Button::Hyperspace, is_new(Key::Hyperspace))
        .with(Button::Decoy, is_new(Key::Decoy))
        .with(Button::Torpedo, is_new(Key::Torpedo))
}

/// Plays a challenge until it is decided, and says whether these keys won it.
pub fn wins(game: &mut Game, is_down: impl Fn(Key, u64) -> bool) -> bool {
    while game.tick() < ticks(90.0).into() {
        game.step(&Inputs::solo(controls(&is_down, game.tick())));
        for stamped in game.take_events() {
            if matches!(stamped.event, Event::Won | Event::Lost) {
                return stamped.event == Event::Won;
            }
        }
    }
    panic!("the challenge was never decided");
}
