//! Players who go for good, as one does who leaves an online game.

use deflection_spawn_safety::ShipMaker;
use deflection_world::prelude::*;

use crate::hyperspace::Drive;

pub(super) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Command, leave);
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
        (player.standing, player.reserve, *drive) = (Standing::Left, 0, default());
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
