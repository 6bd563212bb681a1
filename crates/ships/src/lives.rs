//! A player's ships: the first, losing one, waiting for the next, and running out.

use deflection_rules::{
    run::{Loadout, ShipNumbers},
    scenario::UP,
};
use deflection_snapshot::SaveId;
use deflection_spawn_safety::{ShipMaker, ShipReady, Site, SpawnSafetyPlugin};
use deflection_world::prelude::*;

use crate::{fitting::outfit, ship::spawn_ship};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(SpawnSafetyPlugin)
        .add_systems(Startup, seat_players.in_set(Table::Players));
    if app.world().resource::<Policies>().lives == Lives::ByMode {
        return;
    }
    app.add_to_phase(Phase::Start, end_if_all_are_out)
        .add_to_phase_if(Needs::Endings, Phase::Clear, lose_ships)
        .add_to_phase(Phase::Board, launch_ships);
    if app.world().resource::<Scenario>().players.len() > 1 {
        app.add_to_phase(Phase::Leave, help_friends_back);
    }
}

/// Notes that a player has no ship, and says whether another is due.
fn send_for_ship(player: &mut Player, wave: u32) -> bool {
    let is_due = player.endless || player.reserve > 0;
    player.standing = if is_due {
        Standing::Waiting
    } else {
        Standing::Out(wave)
    };
    is_due
}

fn seat_players(
    mut spawner: Spawner,
    scenario: Res<Scenario>,
    policies: Res<Policies>,
    gravity: Res<Gravity>,
) {
    let rules = Rules::clone(&spawner.rules);
    for (number, start) in scenario.players.iter().enumerate() {
        let run = scenario.run.as_ref().map(|run| &run.ships[number]);
        let mut player = Player {
            number,
            score: scenario
                .score
                .saturating_add(run.map_or(0, |ship| ship.score)),
            reserve: match policies.lives {
                Lives::ByMode => 0,
                _ => scenario.reserve.unwrap_or(rules.ship.reserve),
            },
            endless: policies.lives == Lives::Endless,
            launched: 0,
            standing: Standing::InPlay,
        };
        let (home, _) = rules.home(rules.well().as_ref(), number, scenario.players.len());
        let site = Site::new(home, rules.ship.radius)
            .with_clearance(rules.spawn.clearance)
            .with_lookahead(rules.spawn.lookahead);
        let mut maker = ShipMaker::new(site, rules.spawn.delay, rules.spawn.patience);
        let loadout = run.map_or_else(
            || Loadout::standard(&rules),
            |ship| Loadout::fitted(ship, &rules, &gravity),
        );
        match &start.ship {
            Some(ship) => {
                let course = (rules.place(ship.position), ship.velocity);
                let heading = ship.heading.to_radians();
                let hull = Hull(loadout.numbers.hull - run.map_or(0, |ship| ship.damage));
                spawn_ship(
                    &mut spawner,
                    Owner(number),
                    &loadout.numbers,
                    course,
                    heading,
                )
                .insert(hull);
            }
            None if send_for_ship(&mut player, 0) => maker.request_now(),
            None => {}
        }
        // Bodies count their ids up from zero, and players down from the top.
        let id = SaveId(u64::MAX - number as u64);
        let chance = Chance::of(!scenario.seed, id.0);
        outfit(
            &mut spawner.commands.spawn((id, player, maker)),
            loadout,
            chance,
        );
    }
}

fn end_if_all_are_out(mut spawner: Spawner, roster: Roster) {
    if roster.is_over() {
        spawner.log(Event::GameOver);
    }
}

fn lose_ships(
    mut wrecks: PopulatedMessageReader<Wreck>,
    mut spawner: Spawner,
    wave: Res<Wave>,
    mut players: Query<(&mut Player, &mut ShipMaker)>,
) {
    for wreck in wrecks.read().filter(|wreck| wreck.kind == Kind::SHIP) {
        for (mut player, mut maker) in &mut players {
            if wreck.owner == Some(Owner(player.number)) && send_for_ship(&mut player, wave.number)
            {
                maker.delay = spawner.rules.spawn.delay;
                maker.request();
            }
        }
        if players.iter().all(|(player, _)| player.is_out()) {
            spawner.log(Event::GameOver);
        }
    }
}

/// In co-op, a player who is out returns with the next wave, and a friend's fight does not keep
/// anyone waiting for long.
fn help_friends_back(wave: Res<Wave>, mut players: Query<(&mut Player, &mut ShipMaker)>) {
    if players.iter().all(|(player, _)| player.is_out()) {
        return;
    }
    let has_company = players.iter().any(|(player, _)| player.is_in_play());
    for (mut player, mut maker) in &mut players {
        maker.has_company = has_company;
        if matches!(player.standing, Standing::Out(since) if since < wave.number) {
            (player.reserve, player.standing) = (1, Standing::Waiting);
            maker.delay = 0.0;
            maker.request();
        }
    }
}

fn launch_ships(
    mut ready: PopulatedMessageReader<ShipReady>,
    mut spawner: Spawner,
    mut players: Query<(&mut Player, &ShipNumbers)>,
) {
    let mut ready: Vec<_> = ready.read().collect();
    ready.sort_unstable_by_key(|ready| {
        players
            .get(ready.maker)
            .ok()
            .map(|(player, _)| player.number)
    });
    for ready in ready {
        let Ok((mut player, numbers)) = players.get_mut(ready.maker) else {
            continue;
        };
        if !player.endless {
            player.reserve = player.reserve.saturating_sub(1);
        }
        (player.standing, player.launched) = (Standing::InPlay, spawner.now());
        // A ship in orbit faces the way that it is going.
        let heading = (ready.velocity.try_normalize()).map_or(UP.to_radians(), Vec2::to_angle);
        let shield = ready.shield.map(|seconds| Shield(spawner.after(seconds)));
        let course = (ready.position, ready.velocity);
        let mut ship = spawn_ship(&mut spawner, Owner(player.number), numbers, course, heading);
        if let Some(shield) = shield {
            ship.insert(shield);
        }
    }
}
