//! Waves, the autopilot that clears them, and the cheats.

use deflection_game::{Cheat, Command, Event, Game, Inputs, Kind, Size};

use crate::support::{Story, play, setup};

const GAME: &str = "waves = true\nship.position = [683, 384]\n";

#[test]
fn the_autopilot_clears_waves_that_grow_to_eleven_and_come_two_seconds_apart() {
    let story = play(&format!(
        "{GAME}pilot = 'auto'\nseconds = 330\nreserve = 20"
    ));
    let large = story.ticks_of(|event| {
        matches!(
            event,
            Event::Spawned {
                kind: Kind::ASTEROID,
                size: Some(Size::Large),
                ..
            }
        )
    });
    let counts: Vec<_> = story
        .waves()
        .iter()
        .map(|wave| large.iter().filter(|tick| *tick == wave).count())
        .collect();
    assert_eq!(counts[..6], [4, 6, 8, 10, 11, 11]);
    for wave in &story.waves()[1..] {
        assert_eq!(
            story
                .destroyed(Kind::ASTEROID)
                .iter()
                .rfind(|tick| *tick < wave),
            Some(&(wave - 120))
        );
    }
    for rock in story
        .spawned(Kind::ASTEROID)
        .iter()
        .filter(|rock| story.waves().contains(&rock.tick))
    {
        assert!(
            rock.position.min_element() == 0.0 && (39.99..100.01).contains(&rock.velocity.length()),
            "{rock:?}"
        );
    }
}

#[test]
fn no_new_asteroid_reaches_a_ship_on_the_edge_within_two_seconds() {
    for seed in 0..150 {
        let ship = format!(
            "ship = {{ position = [5, 5], velocity = [{}, 0] }}",
            seed % 3 * 200
        );
        let story = play(&format!(
            "waves = true\nseed = {seed}\nseconds = 2.02\nrules.wave.asteroids = [11]\n{ship}"
        ));
        assert_eq!(
            (story.waves(), story.destroyed(Kind::SHIP)),
            (vec![1], vec![]),
            "seed {seed}"
        );
    }
}

#[test]
fn the_first_wave_waits_for_a_scenarios_own_asteroids() {
    let rock = "asteroid = [{ position = [100, 100], size = 'small' }]\nmissile = [{ position = [100, 173], velocity = [0, -60] }]";
    let story = play(&format!("{GAME}seconds = 4\n{rock}"));
    assert_eq!(story.waves(), [story.destroyed(Kind::ASTEROID)[0] + 120]);
    assert_eq!(
        play(&format!(
            "{GAME}seconds = 4\n{}",
            rock.replace("173", "100")
        ))
        .waves(),
        [121]
    );
}

#[test]
fn lurking_for_saucers_earns_less_than_clearing_waves() {
    let scenario = format!("{GAME}pilot = 'auto'\nseconds = 150\nreserve = 20");
    // The cheat holds the wave open with no asteroid to hit, as a lurker does.
    let mut game = Game::new(&setup(&scenario));
    game.step(&Inputs::default());
    game.step(&Inputs {
        commands: vec![Command::Cheat(Cheat::NoAsteroids)],
        ..Inputs::default()
    });
    (0..9000).for_each(|_| game.step(&Inputs::default()));
    let lurker = Story(game.take_events());
    assert_eq!(lurker.points(), [200; 3]);
    assert!(play(&scenario).points().iter().sum::<u32>() > 10 * 600);
    // They come sooner too: 3 s after the last went, and not 7.
    let (came, went) = (lurker.spawned(Kind::SAUCER), lurker.destroyed(Kind::SAUCER));
    assert!(
        came.len() > 8
            && went
                .iter()
                .any(|went| came.iter().any(|came| came.tick.abs_diff(went + 180) <= 1))
    );
}

#[test]
fn each_cheat_does_what_it_says() {
    let with = |cheat, ticks| {
        let mut game = Game::new(&setup(&format!("{GAME}reserve = 0")));
        (0..9).for_each(|_| game.step(&Inputs::default()));
        game.step(&Inputs {
            commands: vec![Command::Cheat(cheat)],
            ..Inputs::default()
        });
        (0..ticks).for_each(|_| game.step(&Inputs::default()));
        (Story(game.take_events()), game.frame())
    };
    assert_eq!(with(Cheat::SkipWave, 5).0.waves(), [1, 10]);
    assert!(with(Cheat::CallVisitor, 90).0.spawned(Kind::SAUCER).len() == 1);
    let (story, frame) = with(Cheat::NoAsteroids, 300);
    assert!(story.waves().len() == 1 && frame.bodies.len() == 1);
    let (story, frame) = with(Cheat::EndlessShips, 7200);
    assert!(story.destroyed(Kind::SHIP).len() > 1 && !frame.is_over());
}
