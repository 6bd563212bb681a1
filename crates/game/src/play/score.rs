//! Points, extra ships, and the count of waves.

use bevy::prelude::*;
use deflection_physics::DT;

use super::{Player, Spawner, Stage, Wreck};
use crate::{Event, Kind, Thing, rules::Rules};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Wave>().add_systems(
        FixedUpdate,
        score.in_set(Stage::Score).run_if(on_message::<Wreck>),
    );
}

/// The wave in progress.
#[derive(Resource, Debug, Default, Hash)]
pub(crate) struct Wave {
    /// From 1; 0 before the first, and in a scenario without waves.
    pub number: u32,
    /// When the next comes, once the arena is clear.
    next: Option<u64>,
    /// The last tick at which it began or the player hit an asteroid.
    progress: u64,
    saucers_scored: u32,
}

impl Wave {
    /// Whether the next wave should come now. Call it each tick with whether this one is cleared.
    pub fn is_due(&mut self, is_cleared: bool, spawner: &Spawner) -> bool {
        if !is_cleared {
            self.next = None;
            return false;
        }
        // A game that starts with nothing to clear has nothing to wait for.
        let is_fresh = self.number == 0 && spawner.now() == 1;
        let delay = if is_fresh {
            0.0
        } else {
            spawner.rules.wave.delay
        };
        *self.next.get_or_insert(spawner.after(delay)) <= spawner.now()
    }

    pub fn begin(&mut self, spawner: &mut Spawner) {
        *self = Self {
            number: self.number + 1,
            progress: spawner.now(),
            ..default()
        };
        spawner.log(Event::Wave {
            number: self.number,
        });
    }

    /// How far the player's lurking has roused the saucers, from 0 to 1.
    pub fn lurking(&self, rules: &Rules, now: u64) -> f32 {
        let idle = (now - self.progress) as f32 * DT;
        ((idle - rules.saucer.lurk.after) / rules.saucer.lurk.ramp).clamp(0.0, 1.0)
    }

    /// What the player earns for this wreck.
    fn bounty(&mut self, wreck: &Wreck, rules: &Rules) -> u32 {
        let capped = |points: u32, scored: &mut u32, most: u32| {
            *scored = scored.saturating_add(1);
            if self.number == 0 || *scored <= most {
                points
            } else {
                0
            }
        };
        let saucer = &rules.saucer;
        match wreck.thing {
            Thing::Asteroid(size) => rules.asteroid.of(size).points,
            Thing::LargeSaucer => capped(
                saucer.large.points,
                &mut self.saucers_scored,
                saucer.scoring,
            ),
            Thing::SmallSaucer | Thing::Ace => capped(
                saucer.small.points,
                &mut self.saucers_scored,
                saucer.scoring,
            ),
            _ => 0,
        }
    }
}

fn score(
    mut spawner: Spawner,
    mut wrecks: MessageReader<Wreck>,
    mut wave: ResMut<Wave>,
    mut players: Query<&mut Player>,
) {
    for wreck in wrecks.read() {
        let earner = wreck.by.and_then(|by| by.owner);
        let Some(Ok(mut player)) = earner.map(|owner| players.get_mut(owner.0)) else {
            continue;
        };
        if wreck.thing.kind() == Kind::Asteroid {
            wave.progress = spawner.now();
        }
        let points = wave.bounty(wreck, &spawner.rules);
        award(&mut player, points, &mut spawner);
    }
}

fn award(player: &mut Player, points: u32, spawner: &mut Spawner) {
    if points == 0 {
        return;
    }
    let every = u64::from(spawner.rules.ship.extra_every);
    let earned = |score: u64| score.checked_div(every).unwrap_or(0);
    let before = earned(player.score);
    player.score = player.score.saturating_add(points.into());
    spawner.log(Event::Scored {
        points,
        score: player.score,
    });

    // A shot that lands after the last ship is lost still scores, but the game stays over.
    let extra = (earned(player.score) - before) as u32;
    if extra > 0 && !player.is_out() {
        player.reserve = player.reserve.saturating_add(extra);
        spawner.log(Event::ExtraShip {
            reserve: player.reserve,
        });
    }
}
