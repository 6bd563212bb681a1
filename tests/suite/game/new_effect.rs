//! An effect that the game knows nothing of, added with one plugin and one table of rules.

use bevy::prelude::*;
use deflection_game::{
    Deed, Event, Game, Inputs, Kind,
    ships::{AddEffect, Charge, Effect, Fitted, Ships, Targets},
    world::{AddToPhase, Class, Outwitted, Phase, Player, Spawner},
};
use deflection_snapshot::Save;

use crate::support::{Story, setup};

const RIPOSTE: &str = "[rules.component.riposte]
    name = 'Riposte'
    about = 'When you dodge a shot, the nearest enemy is struck.'
    mass = 0
    price = 40
    defence = { range = 600, recharge = 30 }";

#[derive(Component, Clone, Save)]
struct Riposte {
    range: f32,
    charge: Charge,
    is_due: bool,
}

impl Effect for Riposte {
    fn of(fitted: &Fitted) -> Option<Self> {
        let keys = fitted
            .component
            .defence
            .as_ref()
            .filter(|_| fitted.key == "riposte")?;
        Some(Self {
            range: keys.range,
            charge: Charge::new(keys.recharge),
            is_due: false,
        })
    }

    fn add_systems(app: &mut App) {
        app.add_to_phase(Phase::React, notice_dodges)
            .add_to_phase(Phase::Fire, strike);
    }
}

fn notice_dodges(mut deeds: MessageReader<Outwitted>, mut players: Query<(&Player, &mut Riposte)>) {
    for deed in deeds.read().filter(|deed| deed.how == Deed::Dodge) {
        for (player, mut riposte) in &mut players {
            riposte.is_due |= player.number == deed.by.0;
        }
    }
}

fn strike(
    mut spawner: Spawner,
    mut players: Query<(&Player, &mut Riposte)>,
    ships: Ships,
    targets: Targets,
) {
    for (player, mut riposte) in &mut players {
        if std::mem::take(&mut riposte.is_due)
            && riposte.charge.is_ready(spawner.now())
            && let Some(ship) = ships.of(player)
            && let Some((enemy, ..)) = targets
                .near(ship.flight.position, Class::Craft, riposte.range)
                .first()
        {
            riposte.charge.spend(spawner.now());
            spawner.act_for(ship.body);
            spawner.damage(*enemy, ship.entity, 1);
        }
    }
}

/// Two saucers each promise a hit on a ship with these components, which then moves off. The game goes
/// back over every tick.
fn dodge_with(components: &str) -> Story {
    let setup = setup(&format!(
        "mode = 'campaign'
        rules.crossfire.on = false
        ship = {{ position = [900, 500], heading = 90 }}
        run.ship = [{{ components = [{components}] }}]
        saucer = [
            {{ position = [600, 500], aimer = 'direct', first_shot = 0.5, shots = 1 }},
            {{ position = [1300, 500], aimer = 'direct', first_shot = 0.5, shots = 1 }},
        ]
        input = [{{ from = 0.6, to = 1.5, hold = ['thrust'] }}]
        {RIPOSTE}"
    ));
    let mut game = Game::with_plugins(&setup, |app: &mut App| _ = app.add_effect::<Riposte>());
    let mut events = game.take_events();
    for _ in 0..240 {
        let now = game.snapshot();
        (0..2).for_each(|_| game.step(&Inputs::default()));
        game.restore(&now);
        game.step(&Inputs::default());
        events.extend(game.take_events());
    }
    Story(events)
}

fn dodges(story: &Story) -> Vec<u64> {
    story.ticks_of(|event| {
        matches!(
            event,
            Event::Outwitted {
                how: Deed::Dodge,
                ..
            }
        )
    })
}

#[test]
fn it_answers_the_first_dodge_and_is_still_recharging_at_the_second() {
    let story = dodge_with("'riposte'");
    let [first, _] = dodges(&story)[..] else {
        panic!("not two dodges: {story:?}");
    };
    // What is fired in a tick is stamped with the tick that it began from.
    assert_eq!(story.destroyed(Kind::SAUCER), [first]);
    assert_eq!(story.points().len(), 1);
}

#[test]
fn a_ship_without_the_component_has_no_such_effect() {
    let story = dodge_with("");
    assert_eq!(
        (dodges(&story).len(), story.destroyed(Kind::SAUCER).len()),
        (2, 0)
    );
}
