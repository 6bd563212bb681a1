//! Easy, normal and hard, and the first minute's lesson.

use std::collections::BTreeSet;

use deflection_game::{
    Button, Controls, Difficulty, Event, Game, Inputs, Kind, Mode, Setup, Source,
    frame::{LessonStep, Outcome},
    replay::Replay,
    rules::RuleSheet,
};

use crate::support::{play, setup};

#[test]
fn normal_is_each_modes_own_rules_and_the_others_are_layers_under_a_scenarios() {
    for mode in Mode::ALL {
        let rules = |difficulty| RuleSheet::at(*mode, difficulty).rules().clone();
        assert_eq!(&rules(Difficulty::Normal), RuleSheet::of(*mode).rules());
        for other in [Difficulty::Easy, Difficulty::Hard] {
            assert_eq!(
                rules(other) == rules(Difficulty::Normal),
                matches!(mode, Mode::Range | Mode::Versus)
            );
        }
    }
    let text = "difficulty = 'Easy'\nrules.ship.reserve = 7";
    let easy = setup(text);
    assert_eq!((easy.rules().ship.hull, easy.rules().ship.reserve), (3, 7));
    let hard = Setup::load_at(
        Source::new("test", text.as_bytes()),
        None,
        Some(Difficulty::Hard),
    )
    .unwrap();
    assert_eq!((hard.rules().ship.hull, hard.rules().ship.reserve), (1, 7));
    // A replay keeps the difficulty that it was played at, and not the one in its scenario's text.
    let replay = Replay::record(&hard, &vec![Inputs::default(); 10]);
    assert_eq!(replay.setup("test").unwrap().sheet, hard.sheet);
}

#[test]
fn on_easy_a_ship_survives_two_hits_and_a_rocks_pieces_do_not_finish_it() {
    let story = play(
        "difficulty = 'easy'\nseconds = 14\nship.position = [700, 400]\nrules.ship.drag = 20
        asteroid = [{ position = [600, 400], velocity = [100, 0] }]
        saucer = [{ position = [700, 100], aimer = 'deadeye', first_shot = 3 }]",
    );
    let hits = story.each(|event| match event {
        Event::Damaged { hull, by, .. } => Some((*hull, *by)),
        _ => None,
    });
    assert_eq!(
        [hits[0].1, hits[1].1],
        [(2, Kind::ASTEROID), (1, Kind::MISSILE)]
    );
    assert!(story.destroyed(Kind::SHIP)[0] >= hits[1].0 + 90);
}

#[test]
fn hard_brings_squads_with_mixed_aimers_and_the_learner_and_their_shots_quicken() {
    let story =
        play("difficulty = 'hard'\nwaves = true\npilot = 'auto'\nreserve = 99\nseconds = 240");
    let aimers = story.each(|event| match event {
        Event::Fired { aimer, .. } => Some(aimer.0.name()),
        _ => None,
    });
    let aimers: BTreeSet<_> = aimers.into_iter().map(|(_, name)| name).collect();
    assert!(
        aimers.contains("learner") && aimers.len() >= 5,
        "{aimers:?}"
    );
    let saucers = story.spawned(Kind::SAUCER);
    assert!(
        saucers
            .chunk_by(|a, b| a.tick == b.tick)
            .all(|squad| squad.len() >= 2)
    );
    let speeds = story.each(|event| match event {
        Event::Spawned {
            owner: Some(Kind::SAUCER),
            velocity,
            ..
        } => Some(velocity.length()),
        _ => None,
    });
    assert!(speeds[speeds.len() - 1].1 > 1.3 * speeds[0].1);
}

/// The second at which each step of the lesson begins, and the events.
fn lesson(
    mut pilot: impl FnMut(&deflection_game::frame::Frame) -> Controls,
) -> (Vec<(LessonStep, u64)>, Vec<Event>) {
    let (mut game, mut steps) = (Game::new(&Setup::lesson()), Vec::new());
    loop {
        let frame = game.frame();
        let step = frame.lesson.unwrap().step;
        if steps.last().is_none_or(|(last, _)| *last != step) {
            steps.push((step, frame.tick / 60));
        }
        if frame.outcome == Some(Outcome::Won) {
            return (
                steps,
                game.take_events().into_iter().map(|it| it.event).collect(),
            );
        }
        assert!(
            frame.tick < 60 * 160 && frame.ship(0).is_some(),
            "{steps:?}"
        );
        game.step(&Inputs::solo(pilot(&frame)));
    }
}

#[test]
fn a_player_who_does_nothing_sees_a_tell_in_the_first_minute_and_cannot_lose() {
    let (steps, events) = lesson(|_| Controls::default());
    assert_eq!(steps.len(), 7);
    assert!(steps[2] == (LessonStep::Dodge, 30), "{steps:?}");
    assert!(
        events
            .iter()
            .filter(|it| matches!(it, Event::Damaged { .. }))
            .count()
            > 10
    );
    assert_eq!(events.last(), Some(&Event::Won));
}

#[test]
fn the_lesson_gives_deflect_only_when_it_teaches_it_and_a_returned_shot_ends_it() {
    let (steps, events) = lesson(|frame| {
        let (ship, deflect) = (frame.ship(0).unwrap(), frame.players[0].deflect);
        assert_eq!(
            deflect.is_some(),
            frame.lesson.unwrap().step == LessonStep::Deflect
        );
        let mut shots = frame.bodies.iter().filter(|it| it.shot.is_some());
        Controls::default().with(
            Button::Deflect,
            shots.any(|it| it.position.distance(ship.position) < 80.0),
        )
    });
    assert_eq!(
        [steps[4].0, steps[5].0],
        [LessonStep::Deflect, LessonStep::Done]
    );
    assert_eq!(
        events.iter().filter(|it| it.name() == "returned").count(),
        1
    );
}

#[test]
fn a_player_who_does_as_asked_meets_the_learner_within_a_minute() {
    let mut signalled = None;
    let (steps, events) = lesson(|frame| {
        let (ship, lesson) = (frame.ship(0).unwrap(), frame.lesson.unwrap());
        if frame
            .bodies
            .iter()
            .any(|it| it.signal.is_some_and(|progress| progress < 0.1))
        {
            signalled = Some(frame.tick);
        }
        let other = frame
            .bodies
            .iter()
            .find(|it| it.kind == Kind::ASTEROID || it.kind == Kind::SAUCER);
        let goal = lesson
            .ring
            .map(|ring| ring.0)
            .or(other.map(|it| it.position))
            .unwrap_or_default();
        let off = deflection_physics::turn_between(
            ship.heading.unwrap(),
            (goal - ship.position).to_angle(),
        );
        let since = signalled.map_or(u64::MAX, |tick| frame.tick - tick);
        match lesson.step {
            LessonStep::Fly => Controls::new(off * 8.0, (off.abs() < 0.3).into()),
            LessonStep::Dodge | LessonStep::Outwit => Controls::new(
                (20..40).contains(&since).into(),
                (30..60).contains(&since).into(),
            ),
            _ => Controls::new(off * 8.0, 0.0).with(Button::Fire, frame.tick % 20 == 0),
        }
    });
    assert!(
        steps[3].0 == LessonStep::Outwit && steps[3].1 < 30,
        "{steps:?}"
    );
    // The same dodge that beat the ace is hit by the one that watched.
    let learner = events
        .iter()
        .position(|it| matches!(it, Event::Fired { aimer, .. } if aimer.0.name() == "learner"));
    let outcome = events[learner.unwrap()..]
        .iter()
        .find(|it| matches!(it, Event::Damaged { .. } | Event::Missed { .. }));
    assert!(
        matches!(outcome, Some(Event::Damaged { .. })),
        "{outcome:?}"
    );
}
