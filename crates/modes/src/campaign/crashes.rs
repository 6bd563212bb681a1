//! A ship that is about to hit a planet, a moon or a star jumps clear, at a cost to its hull. A run is
//! too long to lose to one slip.

use deflection_ships::Drive;
use deflection_world::prelude::*;

use super::tally::Tally;

pub(super) fn plugin(app: &mut App) {
    if !app.world().resource::<Scenario>().harmless {
        app.add_to_phase(Phase::Fired, jump_clear);
    }
}

fn jump_clear(
    mut spawner: Spawner,
    gravity: Res<Gravity>,
    mut players: Query<(&Player, &mut Drive, &mut Tally)>,
    ships: Query<
        (
            Entity,
            &Body,
            &Owner,
            Flying,
            &Hull,
            Option<&Outline>,
            Option<&Shield>,
        ),
        With<Ship>,
    >,
    terrain: Query<(&Body, &Kind, &Class, Flying)>,
) {
    for (entity, body, owner, flying, hull, outline, shield) in &ships {
        let mut next = flying.flight();
        next.step(&gravity);
        let reach = outline.map_or(body.radius, Outline::radius);
        if !gravity.touches_surface_after(next.position, reach, 1) {
            continue;
        }
        let height = |(ground, .., flying): &(&Body, &Kind, &Class, FlyingItem)| {
            let centre = flying.position() + flying.velocity() * DT;
            spawner.torus.distance(centre, next.position) - ground.radius
        };
        let ground = (terrain.iter())
            .filter(|(_, _, class, _)| **class == Class::Terrain)
            .min_by(|a, b| height(a).total_cmp(&height(b)).then(a.0.id.cmp(&b.0.id)));
        let cost = if shield.is_some_and(|shield| shield.is_up(spawner.now())) {
            0
        } else {
            spawner.rules.campaign().crash
        };
        let own = players
            .iter_mut()
            .find(|(player, ..)| player.number == owner.0);
        let (Some((_, by, ..)), Some((_, mut drive, mut tally)), hull @ 1..) =
            (ground, own, hull.0.saturating_sub(cost))
        else {
            continue;
        };
        tally.set_hull(hull);
        let until = spawner.after(spawner.rules.hyperspace.seconds);
        drive.escape(until, &next, Hull(hull));
        spawner.act_for(body);
        if cost > 0 {
            let (id, by) = (body.id.0, *by);
            spawner.log(Event::Damaged { id, by, hull });
        }
        spawner.remove([entity]);
    }
}
