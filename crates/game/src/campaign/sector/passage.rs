//! Into a sector from the saved run, and out of it into the run again.

use bevy::{ecs::system::SystemParam, prelude::*};
use deflection_physics::{Body, Gravity, ticks};
use deflection_spawn_safety::ShipMaker;

use super::{Sector, State, arrivals::Arrivals, jobs::Goals, layout};
use crate::{
    Event, Kind,
    campaign::{Progress, Purpose, Tally, bosses, dodges::Sample, gear, keys, salvage::Salvage},
    frame::SectorPhase,
    play::{Wave, clear_arena},
    players::{Drive, Handling, Player, Ship, spawn_ship},
    run::{SECTORS, SectorKind, Stage},
    scenario::Scenario,
    sensors::{Reckoning, SensorRange},
    world::{Dice, Hull, Owner, Spawner},
};

/// The ships stay for at least this many seconds after the job, even with nothing to collect.
const PAUSE: f32 = 2.5;
/// The most that the saved run's counts can hold.
const MOST: u32 = 1_000_000;

/// What each sector replaces.
#[derive(SystemParam)]
pub(super) struct Space<'w, 's> {
    gravity: ResMut<'w, Gravity>,
    range: ResMut<'w, SensorRange>,
    bodies: Query<'w, 's, (Entity, &'static Kind), With<Body>>,
}

impl Space<'_, '_> {
    fn clear(&mut self, spawner: &mut Spawner) {
        *self.gravity = Gravity::new(*spawner.torus, []);
        *self.range = SensorRange::new(0.0, 0.0);
        clear_arena(spawner, &self.bodies);
    }
}

pub(super) fn begin(
    mut spawner: Spawner,
    (progress, scenario, mut sector): (Res<Progress>, Res<Scenario>, ResMut<Sector>),
    (mut wave, mut dice, mut space): (ResMut<Wave>, ResMut<Dice>, Space),
    mut players: Query<(Entity, &mut Player, &mut ShipMaker, &mut Drive)>,
    (ships, mut ghosts): (
        Query<(Entity, &Owner, &Transform), With<Ship>>,
        Query<&mut Reckoning>,
    ),
) {
    let is_due = !sector.is_open() && players.iter().any(|it| !it.1.is_out());
    let (true, Some(route)) = (is_due, &progress.route) else {
        return;
    };
    if progress.stage != Stage::Sector {
        // A run that is continued between two sectors starts as any scenario does, with its ships.
        if !space.bodies.is_empty() {
            space.clear(&mut spawner);
        }
        return;
    }
    let (number, kind, now) = (progress.sector, route.kind, spawner.now());
    let chance = |purpose: Purpose| purpose.chance(scenario.seed, number);
    *sector = Sector::new(number, route, now, chance(Purpose::Salvage));
    *dice = Dice {
        waves: chance(Purpose::Layout),
        splits: chance(Purpose::Splits),
        enemies: chance(Purpose::Enemies),
        hyperspace: chance(Purpose::Hyperspace),
    };
    wave.reset(number, now);
    for mut ghost in &mut ghosts {
        let own = chance(Purpose::Search(ghost.owner.0));
        ghost.forget(own);
    }
    spawner.log(Event::Sector { kind, number });

    // The first sector is played among whatever a scenario has placed.
    let gravity = layout::gravity(kind, &spawner.rules, &mut dice.waves);
    let is_kept = number == 1 && now == 1 && gravity.wells().is_empty() && !kind.is_boss();
    if !is_kept {
        space.clear(&mut spawner);
        layout::spawn_terrain(&mut spawner, &gravity);
        *space.gravity = gravity;
    }
    let (rules, gravity) = (spawner.rules.clone(), &*space.gravity);
    *space.range = match (kind, keys(&rules).nebula_range) {
        (SectorKind::Nebula, [cold, warm]) => SensorRange::new(warm, cold),
        _ => SensorRange::new(rules.sensors.range, rules.sensors.cold_range),
    };

    let mut players: Vec<_> = players.iter_mut().collect();
    players.sort_unstable_by_key(|(_, player, ..)| player.number);
    let (count, mut places) = (players.len(), Vec::new());
    for (entity, mut player, mut maker, mut drive) in players {
        let (own, owner) = (&progress.ships[player.number], Owner(player.number));
        let (home, heading) = layout::home(kind, (&rules, gravity), owner.0, count);
        let mut seat = spawner.commands.entity(entity);
        let loadout = gear::outfit(
            &mut seat,
            own,
            (&rules, gravity),
            chance(Purpose::Gear(owner.0)),
        );
        seat.insert(Sample::of(own, chance(Purpose::Dodges(owner.0))));
        player.board(now);
        maker.site.home = home;
        match ships.iter().find(|ship| is_kept && *ship.1 == owner) {
            Some((ship, _, at)) => {
                let handling = Handling::new(loadout.throttle);
                spawner
                    .commands
                    .entity(ship)
                    .insert((loadout.engine, handling));
                places.push(at.translation.xy());
            }
            None if player.has_left() => places.push(home),
            None => {
                *drive = Drive::default();
                let (course, hull) = (
                    (home, gravity.circular_velocity(home)),
                    Tally::of(own, &rules).0.hull,
                );
                spawn_ship(&mut spawner, owner, &loadout, course, heading).insert(Hull(hull));
                places.push(home);
            }
        }
    }

    let rocks = (kind, sector.keys(&rules).rocks);
    layout::lay_rocks(&mut spawner, rocks, gravity, &places, &mut dice.waves);
    let arrivals = Arrivals::new(&sector, &rules, count);
    let goals = Goals::new(&sector, &rules, places[0]);
    sector.needed = match kind.is_boss() {
        true => bosses::spawn(&mut spawner, &sector, count, &mut dice.enemies),
        false => goals.needed(&sector, &arrivals),
    };
    spawner.commands.insert_resource(arrivals);
    spawner.commands.insert_resource(goals);
}

pub(super) fn end(
    mut spawner: Spawner,
    (mut progress, mut sector, mut space): (ResMut<Progress>, ResMut<Sector>, Space),
    mut players: Query<(&mut Player, &mut ShipMaker, &mut Drive, &Tally, &Sample)>,
    (salvage, mut ghosts): (Query<(), With<Salvage>>, Query<&mut Reckoning>),
) {
    let (State::Open, Some([since, until])) = (sector.state, sector.closing) else {
        return;
    };
    let now = spawner.now();
    let is_collected = salvage.is_empty() && now >= since + u64::from(ticks(PAUSE));
    if (now < until && !is_collected) || players.iter().all(|it| it.0.is_out()) {
        return;
    }
    let (run, is_last) = (progress.edit(), sector.number == SECTORS);
    let route = run
        .route
        .clone()
        .filter(|_| sector.phase == SectorPhase::Succeeded);
    let (reward, prize) = route.map_or((0, None), |it| (it.salvage, it.component));
    let share = sector.share(run.ships.len());
    let add = |sum: u32, more: u32| sum.saturating_add(more).saturating_add(reward).min(MOST);
    run.collected = add(run.collected, std::mem::take(&mut sector.pot));
    run.captured.append(&mut sector.captured);
    for (mut player, mut maker, mut drive, tally, sample) in &mut players {
        let ship = &mut run.ships[player.number];
        let full = spawner.rules.full_hull(ship);
        // A player whose ship was destroyed gets it back, half mended.
        ship.damage = match tally.hull {
            0 => full / 2,
            hull => full.saturating_sub(hull),
        };
        (ship.salvage, ship.score, ship.streak) =
            (add(ship.salvage, share), player.score, tally.streak);
        (ship.signals, ship.dodges) = (sample.signals, sample.dodges.clone());
        if !is_last {
            player.board(now);
            *drive = Drive::default();
            *maker = ShipMaker::new(maker.site, maker.delay, spawner.rules.spawn.patience);
        }
    }
    if is_last {
        sector.state = State::Won;
        return spawner.log(Event::Won);
    }
    (run.sector, run.stage, run.prize) = (sector.number + 1, Stage::Route, prize);
    sector.state = State::Closed;
    space.clear(&mut spawner);
    for mut ghost in &mut ghosts {
        ghost.forget(sector.scatter.clone());
    }
}
