//! Shares the ships out among the enemies that are after them.

use deflection_world::prelude::*;

use crate::known::Known;

/// The ship that this enemy is after, or their guess at it; `None` while there is no ship in the arena.
///
/// Enemies of one kind are spread evenly over the ships. Each takes the nearest of those with the
/// fewest after them, and keeps to it for as long as the spread stays even.
#[derive(Component, Debug, Default, Clone, Copy, Save)]
pub struct Quarry(pub Option<Entity>);

pub(super) fn share_out(
    mut enemies: Populated<(&Kind, &Body, &Transform, &mut Quarry)>,
    torus: Res<Torus>,
    known: Known,
) {
    if enemies.is_empty() {
        return;
    }
    if known.all().count() <= 1 {
        let only = known.all().next().map(|ship| ship.entity);
        return enemies
            .iter_mut()
            .for_each(|(.., mut quarry)| quarry.0 = only);
    }
    let ships: Vec<_> = known
        .all()
        .map(|ship| (ship.entity, ship.id, ship.position))
        .collect();
    let place = |quarry: &Quarry| ships.iter().position(|ship| Some(ship.0) == quarry.0);
    let mut enemies: Vec<_> = enemies.iter_mut().collect();
    enemies.sort_unstable_by_key(|(kind, body, ..)| (**kind, body.id));

    for of_a_kind in enemies.chunk_by_mut(|a, b| a.0 == b.0) {
        let mut loads = vec![0_u32; ships.len()];
        for index in of_a_kind.iter().filter_map(|(.., quarry)| place(quarry)) {
            loads[index] += 1;
        }
        for (_, _, transform, quarry) in of_a_kind {
            let least = loads.iter().copied().min().unwrap_or(0);
            match place(quarry) {
                Some(index) if loads[index] <= least + 1 => continue,
                Some(index) => loads[index] -= 1,
                None => {}
            }
            let free = ships.iter().zip(&loads).filter(|(_, load)| **load == least);
            let from = transform.translation.truncate();
            quarry.0 = nearest_place(&torus, from, free.map(|(ship, _)| *ship));
            place(quarry)
                .into_iter()
                .for_each(|index| loads[index] += 1);
        }
    }
}
