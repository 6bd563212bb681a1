//! The range.

use deflection_game::{Command, Game, Inputs, Kind, Named, frame::RangeView};
use deflection_guidance::Law;
use deflection_gunnery::Aimer;

use crate::support::{Story, setup};

fn range(scenario: &str, commands: &[Command], ticks: u32) -> (Story, RangeView) {
    let mut game = Game::new(&setup(&format!("mode = 'range'\nreserve = 0\n{scenario}")));
    game.step(&Inputs {
        commands: commands.to_vec(),
        ..Inputs::default()
    });
    (1..ticks).for_each(|_| game.step(&Inputs::default()));
    (Story(game.take_events()), game.frame().range.unwrap())
}

#[test]
fn ships_never_run_out_and_the_saucer_stays_without_holding_them_back() {
    let (story, board) = range("", &[], 3600);
    let (lost, came) = (story.destroyed(Kind::SHIP), story.spawned(Kind::SHIP));
    assert!(
        lost.len() > 10
            && lost
                .iter()
                .zip(&came[1..])
                .all(|(lost, came)| came.tick == lost + 60)
    );
    assert_eq!(
        (
            story.spawned(Kind::SAUCER).len(),
            story.removed(Kind::SAUCER)
        ),
        (1, vec![])
    );
    assert_eq!(
        (board.rows[5].hits as usize, board.rows[5].shots as usize),
        (lost.len(), lost.len())
    );
}

#[test]
fn misses_are_tallied_against_the_aimer_that_was_chosen() {
    let (_, board) = range(
        "rules.ship.drag = 0\nship = { position = [700, 100], velocity = [0, 450] }",
        &[Command::Aimer(Named(Aimer::Direct))],
        330,
    );
    let tally: Vec<_> = board
        .rows
        .iter()
        .filter(|row| row.shots > 0)
        .map(|row| (row.aimer, row.hits, row.shots))
        .collect();
    assert_eq!(tally, [(Aimer::Direct, 0, 2)]);
    assert!(board.rows.iter().all(|row| row.gun.is_some()));
}

#[test]
fn commands_change_the_gun_clear_the_asteroids_and_launch_any_law() {
    use Command::*;
    let commands = [
        MissileSpeed(1),
        Passes(-2),
        ToggleAsteroids,
        Law(Named(self::Law::Pn3d)),
        TurnLimit(3),
        Launch,
    ];
    let (story, board) = range(
        "ship.position = [900, 300]\nasteroid = [{ position = [5, 5] }]\nwaves = true",
        &commands,
        100,
    );
    assert_eq!(
        (board.passes, board.law, board.turn_limit),
        (1, self::Law::Pn3d, 90.0)
    );
    assert!((story.spawned(Kind::MISSILE)[0].velocity.length() - 166.67 * 1.25).abs() < 0.01);
    assert_eq!(
        (
            story.spawned(Kind::TORPEDO).len(),
            story.removed(Kind::ASTEROID),
            story.spawned(Kind::ASTEROID).len()
        ),
        (1, vec![0], 1)
    );
}
