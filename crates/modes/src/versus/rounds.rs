//! How a round begins and ends, and when the match is won.

use deflection_pilot::Fence;
use deflection_rules::{
    ArenaKind,
    frame::{RingView, RoundPhase, VersusView},
    run::Loadout,
};
use deflection_ships::{outfit, spawn_ship};
use deflection_world::prelude::*;

use super::arenas;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Round>()
        .register_resource_state::<Round>()
        .init_resource::<Fence>()
        .register_resource_state::<Fence>()
        .add_to_phase(Phase::Start, begin)
        .add_to_phase(Phase::Restrain, keep_truce)
        .add_to_phase(Phase::Clear, lose_ships)
        .add_to_phase(Phase::Judge, (judge, end_match))
        .add_to_phase(Phase::Advance, begin)
        .add_to_phase(Phase::List, list)
        .add_to_phase(Phase::Describe, describe);
}

/// The round in progress. Its number is the wave's.
#[derive(Resource, Debug, Default, Clone, Save)]
pub(super) struct Round {
    arena: ArenaKind,
    /// The ticks at which the truce ends, and at which time runs out.
    armed: u64,
    deadline: u64,
    /// The tick since which there has been at most one ship.
    alone_since: Option<u64>,
    result: Option<RoundResult>,
}

#[derive(Debug, Clone, Copy, Save)]
struct RoundResult {
    winner: Option<usize>,
    ends_match: bool,
    /// When the next round begins, or the game is over.
    next: u64,
}

impl Round {
    /// Whether the ships can shoot, and it has not been decided.
    pub fn is_fight(&self, now: u64) -> bool {
        self.result.is_none() && now >= self.armed
    }
}

fn begin(
    mut spawner: Spawner,
    mut round: ResMut<Round>,
    mut wave: ResMut<Wave>,
    scenario: Res<Scenario>,
    mut dice: ResMut<Dice>,
    mut gravity: ResMut<Gravity>,
    mut fence: ResMut<Fence>,
    mut players: Query<(&mut Player, Entity)>,
    bodies: Query<(Entity, &Kind), With<Body>>,
) {
    let now = spawner.now();
    let is_due = |result: RoundResult| !result.ends_match && now >= result.next;
    if wave.number > 0 && !round.result.is_some_and(is_due) {
        return;
    }
    let rules = Rules::clone(&spawner.rules);
    let (keys, number) = (rules.versus(), wave.number.saturating_add(1));
    // The first round is fought at once among whatever a scenario has placed.
    let is_placed = number == 1 && scenario.players.iter().any(|seat| seat.ship.is_some());
    let arena = if is_placed {
        arenas::nearest_kind(&scenario, &gravity)
    } else {
        // The seed picks the first, so that a rematch begins somewhere new.
        let turn = scenario.seed.wrapping_add(u64::from(number) - 1);
        keys.arenas[(turn % keys.arenas.len() as u64) as usize]
    };
    wave.reset(number, now);
    spawner.log(Event::Round { number, arena });
    let armed = spawner.after(if is_placed { 0.0 } else { keys.truce });
    *round = Round {
        arena,
        armed,
        deadline: armed + u64::from(ticks(keys.time_limit)),
        ..default()
    };
    fence.0 = plan_ring(&rules, arena, armed);
    if is_placed {
        return;
    }

    clear_arena(&mut spawner, &bodies);
    let mut players: Vec<_> = players
        .iter_mut()
        .filter(|(player, _)| !player.has_left())
        .collect();
    players.sort_unstable_by_key(|(player, ..)| player.number);
    let starts;
    (*gravity, starts) = arenas::lay_out(&mut spawner, arena, players.len(), &mut dice.waves);
    for ((mut player, entity), start) in players.into_iter().zip(starts) {
        player.board(now);
        let (mut loadout, owner) = (Loadout::standard(&rules), Owner(player.number));
        if !gravity.wells().is_empty() {
            // Drag brings any orbit down in seconds.
            loadout.numbers.engine.drag = 0.0;
        }
        let course = (start.position, gravity.circular_velocity(start.position));
        spawn_ship(&mut spawner, owner, &loadout.numbers, course, start.heading);
        let chance = Chance::of(!scenario.seed, now << 8 | owner.0 as u64);
        outfit(&mut spawner.commands.entity(entity), loadout, chance);
    }
}

/// How the ring closes in a round whose fight begins at this tick.
fn plan_ring(rules: &Rules, arena: ArenaKind, armed: u64) -> RingView {
    let keys = &rules.versus().ring;
    let last = match arena {
        ArenaKind::Open | ArenaKind::Rocks => keys.radius,
        ArenaKind::Sun | ArenaKind::Moons => keys.radius_in_orbit,
    };
    let starts = armed + u64::from(ticks(keys.after).max(1));
    RingView {
        ticks: [starts, starts + u64::from(ticks(keys.closing))],
        radii: [rules.torus().centre().length(), last],
    }
}

fn keep_truce(round: Res<Round>, tick: Res<Tick>, mut ships: Query<&mut Intent, With<Ship>>) {
    if tick.0 < round.armed {
        ships.iter_mut().for_each(|mut intent| intent.buttons = 0);
    }
}

fn lose_ships(mut wrecks: MessageReader<Wreck>, wave: Res<Wave>, mut players: Query<&mut Player>) {
    for wreck in wrecks.read().filter(|wreck| wreck.kind == Kind::SHIP) {
        for mut player in players
            .iter_mut()
            .filter(|player| wreck.owner == Some(Owner(player.number)))
        {
            player.knock_out(wave.number);
        }
    }
}

fn judge(
    mut spawner: Spawner,
    mut round: ResMut<Round>,
    mut players: Query<&mut Player>,
    ships: Query<Entity, With<Ship>>,
) {
    let (now, alive) = (
        spawner.now(),
        players.iter().filter(|player| player.is_in_play()).count(),
    );
    if round.result.is_some() {
        return;
    }
    let keys = spawner.rules.versus();
    let (wins, last_shots, interval) = (keys.wins, ticks(keys.last_shots), keys.interval);
    let is_decided = match alive {
        0 | 1 => now >= *round.alone_since.get_or_insert(now) + u64::from(last_shots),
        _ => now >= round.deadline,
    };
    if !is_decided {
        return;
    }
    let present = players.iter().filter(|player| !player.has_left()).count();
    let (mut winner, mut ends_match) = (None, present == 0);
    // One who is left alone wins the match, with a ship or not.
    let has_won = |player: &Player| {
        (alive == 1 && player.is_in_play()) || (present == 1 && !player.has_left())
    };
    if let Some(mut player) = players.iter_mut().find(|player| has_won(player)) {
        player.score = player.score.saturating_add(1);
        (winner, ends_match) = (
            Some(player.number),
            present == 1 || player.score >= wins.into(),
        );
        spawner.log(Event::Scored {
            points: 1,
            score: player.score,
            player: player.number,
        });
    }
    spawner.log(Event::RoundOver { winner });
    if ends_match {
        spawner.log(Event::MatchOver { winner });
    }
    let next = spawner.after(interval).max(now + 1);
    round.result = Some(RoundResult {
        winner,
        ends_match,
        next,
    });
    for ship in &ships {
        let safe_until = if ends_match { u64::MAX } else { next };
        spawner.commands.entity(ship).try_insert(Shield(safe_until));
    }
}

fn end_match(
    mut spawner: Spawner,
    round: Res<Round>,
    wave: Res<Wave>,
    mut players: Query<&mut Player>,
) {
    if (round.result).is_some_and(|result| result.ends_match && result.next == spawner.now()) {
        players
            .iter_mut()
            .for_each(|mut player| player.knock_out(wave.number));
        spawner.log(Event::GameOver);
    }
}

fn list(mut frame: ResMut<Frame>, round: Res<Round>, fence: Res<Fence>, rules: Res<Rules>) {
    frame.versus = Some(VersusView {
        arena: round.arena,
        wins: rules.versus().wins,
        phase: match round.result {
            Some(result) if result.ends_match => RoundPhase::MatchOver(result.winner),
            Some(result) => RoundPhase::RoundOver(result.winner),
            None if frame.tick < round.armed => RoundPhase::Truce,
            None => RoundPhase::Fight,
        },
        ring: fence.0,
        exposure: default(),
    });
}

fn describe(mut frame: ResMut<Frame>) {
    frame
        .players
        .iter_mut()
        .for_each(|player| player.spawn = None);
}
