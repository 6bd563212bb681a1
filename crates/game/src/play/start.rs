//! Lays out tick 0 from the scenario.

use bevy::{math::DVec2, prelude::*};
use deflection_orbit::Planner;
use deflection_physics::{BodyId, Weightless};

use super::{
    Arms, Dice, Owner, Player, Spawner, Steered, missiles, player, raiders, saucers, ship,
    torpedoes,
};
use crate::{Event, Side, Size, Thing, scenario::Scenario};

/// The heading of a ship that is given none: up.
pub(super) const UP: f32 = 90.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, lay_out);
}

fn lay_out(mut spawner: Spawner, scenario: Res<Scenario>, mut dice: ResMut<Dice>) {
    let rules = spawner.rules.clone();
    // Wrapping comes before narrowing, since a position may be too large for an `f32`.
    let place = |position: DVec2| position.rem_euclid(rules.arena.size.as_dvec2()).as_vec2();

    if let Some(well) = rules.well() {
        let body = Thing::Planet
            .body(BodyId(0), &rules)
            .at(well.centre, Vec2::ZERO);
        spawner.commands.spawn((Thing::Planet, body, Weightless));
    }

    let mut player = Player::new(&scenario, &rules);
    let mut maker = player::ship_maker(&rules);
    let owner = Owner(spawner.commands.spawn_empty().id());
    match &scenario.ship {
        Some(ship) => {
            let heading = ship.heading.unwrap_or(UP).to_radians();
            ship::spawn(
                &mut spawner,
                owner,
                place(ship.position),
                ship.velocity,
                heading,
            );
        }
        None if player.send_for_ship() => maker.request_now(),
        None => {}
    }
    let is_over = player.is_out();
    spawner.commands.entity(owner.0).insert((player, maker));

    for rock in &scenario.asteroid {
        let thing = Thing::Asteroid(rock.size.unwrap_or(Size::Large));
        spawner.spawn(thing, place(rock.position), rock.velocity);
    }
    for saucer in &scenario.saucer {
        saucers::place(
            &mut spawner,
            saucer,
            place(saucer.position),
            dice.enemies.fork(),
        );
    }
    for missile in &scenario.missile {
        let side = missile.owner.unwrap_or(Side::Ship);
        let mut entity = missiles::spawn(
            &mut spawner,
            side,
            place(missile.position),
            missile.velocity,
        );
        entity.insert_if(owner, || side == Side::Ship);
    }
    for torpedo in &scenario.torpedo {
        // The name was checked when the scenario was loaded.
        let Ok(steered) = Steered::named(torpedo.law.as_deref(), &rules) else {
            continue;
        };
        let heading = torpedo.heading.unwrap_or(0.0).to_radians();
        torpedoes::spawn(
            &mut spawner,
            steered,
            place(torpedo.position),
            torpedo.velocity,
            heading,
        );
    }
    for raider in &scenario.raider {
        let planner = raider.planner.map_or(Planner::Predictive, |named| named.0);
        let arms = if raider.armed.unwrap_or(true) {
            Arms::GunAndRockets
        } else {
            Arms::None
        };
        raiders::spawn(
            &mut spawner,
            (place(raider.position), raider.velocity),
            planner,
            arms,
            dice.enemies.fork(),
        );
    }
    if is_over {
        spawner.log(Event::GameOver);
    }
}
