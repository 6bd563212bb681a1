//! Points and extra ships.

use bevy::prelude::*;

use super::{Owner, Player, Spawner, Stage, Wave, Wreck};
use crate::{Event, Kind, Thing, rules::Rules};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        score.in_set(Stage::Score).run_if(on_message::<Wreck>),
    );
}

fn score(
    mut spawner: Spawner,
    mut wrecks: MessageReader<Wreck>,
    mut wave: ResMut<Wave>,
    mut players: Query<&mut Player>,
) {
    for wreck in wrecks.read() {
        let Some((earner, points)) = bounty(wreck, &spawner.rules) else {
            continue;
        };
        let Ok(mut player) = players.get_mut(earner.0) else {
            continue;
        };
        // Only a wave's first few saucers and torpedoes pay, so that lurking does not.
        let (wave, rules) = (&mut *wave, &spawner.rules);
        let quota = match wreck.thing.kind() {
            Kind::Saucer => Some((&mut wave.saucers_scored, rules.saucer.scoring)),
            Kind::Torpedo => Some((&mut wave.torpedoes_scored, rules.torpedo.scoring)),
            _ => None,
        };
        match quota {
            Some((scored, most)) if wave.number > 0 && *scored >= most => continue,
            Some((scored, _)) => *scored = scored.saturating_add(1),
            None => wave.progress = spawner.now(),
        }
        award(&mut player, points, &mut spawner);
    }
}

/// Who earns what for this wreck.
fn bounty(wreck: &Wreck, rules: &Rules) -> Option<(Owner, u32)> {
    let by = wreck.by?;
    let points = match (wreck.thing, by.thing) {
        (Thing::Torpedo(_), Thing::Asteroid(_) | Thing::Planet) => {
            return Some((wreck.quarry?, rules.torpedo.lure_points));
        }
        (Thing::Torpedo(_), Thing::Carrier) => {
            return Some((wreck.quarry?, rules.torpedo.carrier_lure_points));
        }
        (Thing::Torpedo(_), Thing::Ship) => return None,
        (Thing::Torpedo(_), _) => rules.torpedo.points,
        (Thing::Asteroid(size), _) => rules.asteroid.of(size).points,
        (Thing::LargeSaucer, _) => rules.saucer.large.points,
        (Thing::SmallSaucer | Thing::Ace, _) => rules.saucer.small.points,
        (Thing::Carrier, _) => rules.carrier.points,
        (Thing::Raider, _) => rules.raider.points,
        (Thing::Ship | Thing::Missile(_) | Thing::Decoy | Thing::Planet, _) => return None,
    };
    Some((by.owner?, points))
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
