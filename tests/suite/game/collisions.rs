//! What touches what, and what comes of it.

use deflection_game::{Event, Game, Kind, Size};
use deflection_physics::{BodyId, Contact};

use crate::support::{Story, assert_near, play, setup};

fn square(bodies: &str) -> Story {
    play(&format!(
        "seconds = 1\nreserve = 1\nrules.arena.size = [1024, 1024]\n{bodies}"
    ))
}

#[test]
fn an_asteroid_and_the_ship_collide_across_a_corner_and_ramming_scores() {
    let story = square("ship.position = [1014, 1014]\nasteroid = [{ position = [10, 10] }]");
    assert_eq!(
        (
            story.destroyed(Kind::SHIP),
            story.destroyed(Kind::ASTEROID),
            story.points()
        ),
        (vec![1], vec![1], vec![20])
    );
}

#[test]
fn a_fast_missile_that_grazes_a_saucer_flying_the_other_way_hits_it() {
    for (start, aside, hits) in
        (0..20).flat_map(|start| [(start, 10.9, true), (start, 11.1, false)])
    {
        let missile = format!(
            "missile = [{{ position = [{start}, {}], velocity = [950, 0] }}]",
            500.0 + aside
        );
        let story = square(&format!(
            "{missile}\nsaucer = [{{ position = [300, 500], velocity = [-150, 0], shots = 0 }}]"
        ));
        assert_eq!(story.points(), [1000][..usize::from(hits)]);
    }
}

#[test]
fn of_two_missiles_that_reach_one_asteroid_in_a_tick_the_earlier_ends_it() {
    let missiles = "missile = [{ position = [443, 500], velocity = [600, 0] }, { position = [551, 500], velocity = [-600, 0] }]";
    let story = square(&format!(
        "{missiles}\nasteroid = [{{ position = [500, 500] }}]"
    ));
    let first_tick = Story(story.0.into_iter().filter(|it| it.tick == 1).collect());
    let ended = first_tick.each(|event| {
        if let Event::Destroyed { id, by_id, .. } = event {
            Some((*id, *by_id))
        } else {
            None
        }
    });
    assert_eq!(ended, [(1, (1, Some(3))), (1, (3, Some(1)))]);
    assert_eq!(
        (
            first_tick.spawned(Kind::ASTEROID).len(),
            first_tick.points()
        ),
        (2, vec![20])
    );
}

#[test]
fn firing_leaves_an_asteroid_just_behind_the_ship_untouched() {
    let story = square(
        "ship = { position = [500, 500], heading = 0 }\nasteroid = [{ position = [475, 500], size = 'small' }]\ninput = [{ hold = ['fire'] }]",
    );
    assert_eq!(
        (
            story.spawned(Kind::MISSILE).len(),
            story.destroyed(Kind::ASTEROID)
        ),
        (1, vec![])
    );
}

#[test]
fn a_contact_that_names_a_body_which_is_gone_is_ignored() {
    // The ship overlaps both asteroids, and the first of them ends it.
    let story = square(
        "ship.position = [500, 500]\nasteroid = [{ position = [510, 500], size = 'small' }, { position = [490, 500], size = 'small' }]",
    );
    assert_eq!(
        (
            story.destroyed(Kind::SHIP).len(),
            story.destroyed(Kind::ASTEROID).len()
        ),
        (1, 1)
    );

    // And here the entity goes between the finding and the acting.
    use bevy::prelude::*;
    let mut app = deflection_physics::headless_app(1);
    Game::install(
        &mut app,
        &setup("ship.position = [500, 500]\nasteroid = [{ position = [510, 500] }]"),
    );
    let vanish = |mut commands: Commands, mut contacts: MessageReader<Contact>| {
        for contact in contacts.read() {
            assert_eq!(contact.ids[1], BodyId(2));
            commands.entity(contact.entities[1]).despawn();
        }
    };
    use deflection_physics::TickSet::{Consequences, Contacts};
    app.add_systems(FixedUpdate, vanish.after(Contacts).before(Consequences));
    (0..3).for_each(|_| app.update());
    let frame = Game::adopt(app).frame();
    assert!(frame.ship(0).is_some() && frame.bodies.len() == 1);
}

#[test]
fn asteroids_split_twice_from_the_parents_centre_and_score_by_size() {
    for (size, points, piece) in [
        ("large", 20, Some(Size::Medium)),
        ("medium", 50, Some(Size::Small)),
        ("small", 100, None),
    ] {
        let story = square(&format!(
            "missile = [{{ position = [500, 500] }}]\nasteroid = [{{ position = [500, 500], velocity = [60, 0], size = '{size}' }}]"
        ));
        assert_eq!(story.points(), [points]);
        let sizes = story.each(|event| {
            if let Event::Spawned { size, id: 3.., .. } = event {
                *size
            } else {
                None
            }
        });
        assert_eq!(
            sizes,
            piece
                .iter()
                .flat_map(|piece| [(1, *piece); 2])
                .collect::<Vec<_>>()
        );
        for piece in &story.spawned(Kind::ASTEROID)[1..] {
            assert_near(piece.position, (501., 500.), 1e-3);
            assert_near(piece.velocity, (60., 0.), 90.0);
        }
    }
}

#[test]
fn each_pair_of_bodies_is_destroyed_or_spared_as_the_table_says() {
    let bodies = [
        "[ship]",
        "[[missile]]\nowner = 'ship'",
        "[[asteroid]]\nsize = 'small'",
        "[[saucer]]\nshots = 0",
        "[[missile]]\nowner = 'saucer'",
        "[[torpedo]]",
        "[[raider]]\narmed = false",
    ];
    // A row for each of those, against itself and each before it.
    let table = ["-", "..", "XX.", "XXX.", "X.X..", "XXX...", "XXX...X"];
    for (a, row) in bodies.iter().zip(table) {
        for (b, mark) in bodies
            .iter()
            .zip(row.chars())
            .filter(|(_, mark)| *mark != '-')
        {
            let story = play(&format!(
                "seconds = 0.02\n{a}\nposition = [500, 500]\n{b}\nposition = [500, 500]"
            ));
            let destroyed = story.ticks_of(|event| matches!(event, Event::Destroyed { .. }));
            assert_eq!(
                destroyed.len(),
                if mark == 'X' { 2 } else { 0 },
                "{a} with {b}"
            );
        }
    }
}

#[test]
fn what_a_saucer_destroys_scores_nothing() {
    let story = square(
        "missile = [{ position = [500, 500], owner = 'saucer' }]\nasteroid = [{ position = [500, 500] }]",
    );
    assert_eq!(
        (story.destroyed(Kind::ASTEROID).len(), story.points()),
        (1, vec![])
    );
}

#[test]
fn an_extra_ship_earned_by_the_last_ships_ramming_saves_the_game() {
    let ram = |score| {
        play(&format!(
            "seconds = 9\nreserve = 0\nscore = {score}\nship.position = [9, 9]\nasteroid = [{{ position = [9, 9], size = 'small' }}]"
        ))
    };
    let is_over = |story: &Story| story.ticks_of(|event| *event == Event::GameOver);
    assert_eq!(
        (is_over(&ram(9899)), is_over(&ram(9900))),
        (vec![1], vec![])
    );
    assert_eq!(ram(9900).spawned(Kind::SHIP)[1].tick, 181);
}
