//! Into a sector from the saved run, and out of it into the run again.

use deflection_enemies::spawn_boss;
use deflection_mods::Mods;
use deflection_rules::run::{Loadout, SECTORS, SectorKind, Stage};
use deflection_sensors::{Reckoning, SensorRange};
use deflection_ships::{Drive, outfit, spawn_ship};
use deflection_spawn_safety::ShipMaker;
use deflection_world::prelude::*;

use super::{
    arrivals::Arrivals,
    dodges::Sample,
    jobs::Goals,
    layout,
    logbook::Logbook,
    progress::{Progress, Purpose},
    salvage::Salvage,
    sector::{Sector, State, toughness},
    takings::Takings,
    tally::Tally,
};

/// The ships stay for at least this many seconds after the job, even with nothing to collect.
const PAUSE: f32 = 2.5;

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
    progress: Res<Progress>,
    scenario: Res<Scenario>,
    mut sector: ResMut<Sector>,
    mut wave: ResMut<Wave>,
    mut dice: ResMut<Dice>,
    mut space: Space,
    mut players: Query<(Entity, &mut Player, &mut ShipMaker)>,
    ships: Query<(&Owner, &Transform), With<Ship>>,
    mut guesses: Query<&mut Reckoning>,
) {
    let is_due = !sector.is_open() && players.iter().any(|(_, player, _)| !player.is_out());
    let Some(route) = progress.route.as_ref().filter(|_| is_due) else {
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
    sector.cunning = spawner.rules.cunning(&progress);
    *dice = Dice {
        waves: chance(Purpose::Layout),
        splits: chance(Purpose::Splits),
        enemies: chance(Purpose::Enemies),
        hyperspace: chance(Purpose::Hyperspace),
    };
    wave.reset(number, now);
    for mut guess in &mut guesses {
        let own = chance(Purpose::Search(guess.owner.0));
        guess.forget(own);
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
    *space.range = match (kind, rules.campaign().nebula_range) {
        (SectorKind::Nebula, [cold, warm]) => SensorRange::new(warm, cold * sector.cunning.sight),
        _ => SensorRange::new(
            rules.sensors.range,
            rules.sensors.cold_range * sector.cunning.sight,
        ),
    };

    let mut players: Vec<_> = players.iter_mut().collect();
    players.sort_unstable_by_key(|(_, player, ..)| player.number);
    let (seats, mut places) = (players.len(), Vec::new());
    let count = (players.iter().filter(|(_, player, _)| !player.has_left())).count();
    for (entity, mut player, mut maker) in players {
        let (own, owner) = (&progress.ships[player.number], Owner(player.number));
        let (home, heading) = layout::home(kind, (&rules, gravity), owner.0, seats);
        let (loadout, tally) = (
            Loadout::fitted(own, &rules, gravity),
            Tally::of(own, &rules),
        );
        player.board(now);
        maker.site.home = home;
        let kept = ships.iter().find(|(of, _)| is_kept && **of == owner);
        places.push(kept.map_or(home, |(_, at)| at.translation.xy()));
        if kept.is_none() && !player.has_left() {
            let course = (home, gravity.circular_velocity(home));
            spawn_ship(&mut spawner, owner, &loadout.numbers, course, heading)
                .insert(Hull(tally.0.hull));
        }
        let mut seat = spawner.commands.entity(entity);
        seat.insert((tally, Sample::of(own, chance(Purpose::Dodges(owner.0)))));
        let mods = Mods::of(&own.mods, &rules, chance(Purpose::Effects(owner.0)));
        seat.insert((mods, Logbook::new(own.log.clone())));
        outfit(&mut seat, loadout, chance(Purpose::Gear(owner.0)));
    }

    let rocks = (kind, sector.keys(&rules).rocks);
    layout::lay_rocks(&mut spawner, rocks, gravity, &places, &mut dice.waves);
    let arrivals = Arrivals::new(&sector, &rules, count);
    let goals = Goals::new(&sector, &rules, places[0]);
    sector.needed = if kind.is_boss() {
        let grown = |hull: u32| (hull as f32 * sector.growth(&rules) * toughness(number)) as u32;
        let scaled = |hull| rules.scaled_for_players(grown(hull), count).max(1);
        spawn_boss(
            &mut spawner,
            kind,
            layout::boss_start(kind, &rules),
            scaled,
            &mut dice.enemies,
        )
    } else {
        goals.needed(&sector, &arrivals)
    };
    spawner.commands.insert_resource(arrivals);
    spawner.commands.insert_resource(goals);
}

pub(super) fn end(
    mut spawner: Spawner,
    mut progress: ResMut<Progress>,
    mut sector: ResMut<Sector>,
    mut space: Space,
    mut players: ParamSet<(Takings, Query<(&mut Player, &mut ShipMaker, &mut Drive)>)>,
    salvage: Query<(), With<Salvage>>,
    mut guesses: Query<&mut Reckoning>,
) {
    let (State::Open, Some([since, until])) = (sector.state, sector.closing) else {
        return;
    };
    let (now, takings) = (spawner.now(), players.p0());
    let is_collected = salvage.is_empty() && now >= since + u64::from(ticks(PAUSE));
    if (now < until && !is_collected) || takings.are_all_out() {
        return;
    }
    let run = takings.add_to(&progress, &sector);
    *progress.edit() = run;
    sector.pot = 0;
    if sector.number == SECTORS {
        sector.state = State::Won;
        return spawner.log(Event::Won);
    }
    for (mut player, mut maker, mut drive) in &mut players.p1() {
        // A ship that a player was waiting for is the one that they now board.
        player.reserve = player
            .reserve
            .saturating_sub((player.standing == Standing::Waiting).into());
        player.board(now);
        *drive = Drive::default();
        *maker = ShipMaker::new(maker.site, maker.delay, spawner.rules.spawn.patience);
    }
    sector.state = State::Closed;
    space.clear(&mut spawner);
    for mut guess in &mut guesses {
        guess.forget(sector.scatter.clone());
    }
}
