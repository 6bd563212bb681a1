//! Players who leave an online game, and who come back to it.

use deflection_spawn_safety::ShipMaker;
use deflection_world::prelude::*;

use crate::hyperspace::Drive;

pub(super) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Command, (leave, come_back));
}

fn leave(
    mut spawner: Spawner,
    inputs: Res<TickInputs>,
    policies: Res<Policies>,
    mut players: Query<(&mut Player, &mut Drive, &mut ShipMaker)>,
    ships: Query<(Entity, &Owner), With<Ship>>,
) {
    for command in &inputs.commands {
        let Command::Leave { player: number } = *command else {
            continue;
        };
        let number = usize::from(number);
        let own =
            (players.iter_mut()).find(|(player, ..)| player.number == number && !player.has_left());
        let Some((mut player, mut drive, mut maker)) = own else {
            continue;
        };
        let was_out = player.is_out();
        let waiting = player.reserve.saturating_add(player.is_in_play().into());
        (player.standing, player.reserve, *drive) = (Standing::Left(waiting), 0, default());
        *maker = ShipMaker::new(maker.site, maker.delay, spawner.rules.spawn.patience);
        spawner.remove(
            ships
                .iter()
                .filter(|(_, owner)| owner.0 == number)
                .map(|(ship, _)| ship),
        );
        spawner.log(Event::Left { player: number });
        let was_last = !was_out && players.iter().all(|(player, ..)| player.is_out());
        if was_last && policies.lives != Lives::ByMode {
            spawner.log(Event::GameOver);
        }
    }
}

/// Takes back each player who rejoins. Where the mode gives out the ships, the player is out until
/// it next does. Elsewhere they get back the ships that they left.
fn come_back(
    mut spawner: Spawner,
    inputs: Res<TickInputs>,
    policies: Res<Policies>,
    wave: Res<Wave>,
    mut players: Query<(&mut Player, &mut ShipMaker)>,
) {
    for command in &inputs.commands {
        let Command::Rejoin { player: number } = *command else {
            continue;
        };
        let is_over = players.iter().all(|(player, _)| player.is_out());
        let own = (players.iter_mut()).find(|(player, _)| player.number == usize::from(number));
        if let Some((mut player, mut maker)) = own
            && let Standing::Left(ships) = player.standing
        {
            player.standing = Standing::Out(wave.number);
            if ships > 0 && !is_over && policies.lives != Lives::ByMode {
                (player.standing, player.reserve) = (Standing::Waiting, ships);
                maker.request();
            }
            spawner.log(Event::Rejoined {
                player: player.number,
            });
        }
    }
}
