//! The pilot that the fairness study uses knows only what the screen shows.

use bevy::prelude::*;
use deflection_game::{Game, Inputs, world::Expires};
use deflection_guidance::Guidance;
use deflection_gunnery::{FiringSolution, Gun};

use crate::support::setup;

/// The ticks at which the autopilot's controls change if, just for that tick, all that is not on the
/// screen is something else.
fn ticks_swayed_by_hidden_state(screen_only: bool) -> usize {
    let mut game = Game::new(&setup(&format!(
        "pilot = 'auto'
        harmless = true
        rules = {{ autopilot = {{ screen_only = {screen_only}, shoots = false }}, torpedo.life = 60 }}
        ship = {{ position = [600, 400], velocity = [30, 0] }}
        saucer = [{{ position = [400, 300], ace = true }}]
        torpedo = [{{ position = [100, 400], law = 'leading' }}]"
    )));
    let swayed = (0..900).filter(|_| {
        let (now, tick) = (game.snapshot(), game.tick());
        let world = game.world_mut();
        let mut hidden =
            world.query::<AnyOf<(&mut Guidance, &mut Expires, &mut Gun, &mut FiringSolution)>>();
        for (guidance, expires, gun, solution) in hidden.iter_mut(world) {
            guidance.into_iter().for_each(|mut it| it.turn_rate = 0.0);
            expires.into_iter().for_each(|mut it| it.0 = tick + 2);
            gun.into_iter().for_each(|mut it| it.release());
            solution.into_iter().for_each(|mut it| it.time += 1.0);
        }
        game.step(&Inputs::default());
        let with_lies = game.inputs().clone();
        game.restore(&now);
        game.step(&Inputs::default());
        *game.inputs() != with_lies
    });
    swayed.count()
}

#[test]
fn with_screen_only_no_gun_law_or_lifetime_sways_the_autopilot() {
    assert_eq!(ticks_swayed_by_hidden_state(true), 0);
    assert!(ticks_swayed_by_hidden_state(false) > 5);
}
