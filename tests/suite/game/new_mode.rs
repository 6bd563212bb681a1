//! A mode that the game knows nothing of, added with one plugin.

use bevy::prelude::*;
use deflection_game::{
    Event, Game, Inputs, Kind, MAX_PLAYERS,
    pilot::{Briefing, Briefings, Goal, Skill},
    rules::Rules,
    world::{AddToPhase, Lives, Phase, Player, Policies, Spawner, Wreck},
};
use deflection_snapshot::{RegisterState, Save};

use crate::support::{Story, setup};

/// A brawl: everyone has endless ships, and the first to shoot down three of the others' wins.
fn brawl(app: &mut App) {
    let skill = Skill {
        reaction: 0.5,
        notices: 0.3,
        ..Skill::standard(app.world().resource::<Rules>())
    };
    let goal = Goal::Hunt {
        distance: Some(250.0),
    };
    app.insert_resource(Policies {
        lives: Lives::Endless,
        friendly_fire: true,
        ..default()
    })
    .insert_resource(Briefings(vec![Briefing { skill, goal }; MAX_PLAYERS]))
    .init_resource::<IsWon>()
    .register_resource_state::<IsWon>()
    .add_to_phase(Phase::React, count_kills);
}

#[derive(Resource, Default, Clone, Save)]
struct IsWon(bool);

fn count_kills(
    mut spawner: Spawner,
    mut wrecks: MessageReader<Wreck>,
    mut is_won: ResMut<IsWon>,
    mut players: Query<&mut Player>,
) {
    let ships = wrecks.read().filter(|wreck| wreck.kind == Kind::SHIP);
    for killer in ships.filter_map(|wreck| wreck.by?.owner) {
        let mut player = players
            .iter_mut()
            .find(|player| player.number == killer.0)
            .unwrap();
        player.score += 1;
        if player.score == 3 && !std::mem::replace(&mut is_won.0, true) {
            spawner.log(Event::MatchOver {
                winner: Some(killer.0),
            });
        }
    }
}

const SEATS: &str = "waves = true
    reserve = 0
    player = [{ pilot = 'auto', position = [300, 300] }, { position = [900, 500] }]";

fn two_minutes(mut game: Game) -> Story {
    (0..7200).for_each(|_| game.step(&Inputs::default()));
    Story(game.take_events())
}

#[test]
fn its_policies_and_its_briefing_make_another_game_of_the_same_setup() {
    let story = two_minutes(Game::with_mode(&setup(SEATS), brawl));
    let winners = story.each(|event| match event {
        Event::MatchOver { winner } => *winner,
        _ => None,
    });
    assert!(matches!(winners[..], [(_, 0)]), "{winners:?}");
    // With no reserve, more ships still came, and nothing of Classic's did.
    assert!(story.spawned(Kind::SHIP).len() >= 4);
    assert!(story.waves().is_empty() && story.spawned(Kind::SAUCER).is_empty());

    let classic = two_minutes(Game::new(&setup(SEATS)));
    assert!(!classic.waves().is_empty());
}
