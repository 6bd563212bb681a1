//! What is drawn.

use deflection_canvas::{Rank, palette};

use super::*;

/// The ends of every line that is drawn in this pen, as it is or as its rank dims it.
pub(super) fn drawn(rig: &Rig, pen: deflection_canvas::Pen) -> Vec<[Vec2; 2]> {
    rig.canvas()
        .lines
        .iter()
        .filter(|line| [pen, pen.ranked(Rank::Ship), pen.ranked(Rank::Enemy)].contains(&line.pen))
        .map(|line| line.ends)
        .collect()
}

#[test]
fn an_asteroid_on_a_corner_shows_in_all_four_and_stays_inside_the_letterbox() {
    let rig =
        Rig::scenario("rules.arena.size = [1024, 1024]\nasteroid = [{ position = [10, 10] }]");
    let ends = drawn(&rig, palette::ROCK).concat();
    for corner in [
        Vec2::ONE,
        Vec2::ONE.perp(),
        Vec2::NEG_ONE,
        Vec2::NEG_ONE.perp(),
    ] {
        assert!(
            ends.iter().any(|end| end.distance(corner * 360.0) < 60.0),
            "{corner}"
        );
    }
    assert!(ends.iter().all(|end| end.abs().max_element() < 360.01));
}

#[test]
fn a_body_moves_in_every_frame_of_a_fast_display_and_leaves_no_streak_at_an_edge() {
    let mut rig = Rig::scenario(
        "rules.ship.drag = 0\nship = { position = [1340, 400], velocity = [240, 0], heading = 0 }",
    );
    rig.frames(8, 1.0 / 240.0);
    let mut noses = Vec::new();
    for _ in 0..60 {
        rig.frames(1, 1.0 / 240.0);
        let lines = drawn(&rig, palette::SHIP);
        assert!(lines.iter().all(|[from, to]| from.distance(*to) < 30.0));
        noses.push(lines[0][0].x);
    }
    let steps: Vec<_> = noses
        .array_windows()
        .map(|[a, b]| b - a)
        .filter(|step| step.abs() < 20.0)
        .collect();
    assert!(
        steps
            .iter()
            .filter(|step| (**step - 0.937).abs() < 0.02)
            .count()
            > 30,
        "{steps:?}"
    );
    assert!(noses[0] > 0.0 && noses[59] < 0.0);
}

#[test]
fn the_gizmos_name_the_aimer_its_passes_the_intercept_and_what_holds_a_ship_back() {
    let mut rig = Rig::scenario(
        "ship = { position = [1200, 300], velocity = [0, 90] }\nsaucer = [{ position = [150, 500], aimer = 'iterative' }]",
    );
    rig.wait(0.1);
    assert!(!rig.text().contains("ITERATIVE"));
    rig.keys(&[KeyCode::KeyG]);
    for words in ["1 Hit in 1.8 s", "iterative"] {
        rig.shows(words);
    }

    let mut rig = Rig::scenario("asteroid = [{ position = [700, 400] }]");
    rig.keys(&[KeyCode::KeyG]);
    rig.wait(4.0);
    rig.shows("Waiting for the asteroid to pass");
    rig.shows("Too close");
}

#[test]
fn the_debrief_says_what_did_it_and_how_far_ahead_it_aimed() {
    for (cause, words) in [
        (
            "saucer = [{ position = [150, 500], aimer = 'deadeye' }]",
            [
                "small saucer using the \"deadeye\" aimer",
                "units ahead of you, across the edge",
            ],
        ),
        (
            "torpedo = [{ position = [800, 500], law = 'leading' }]",
            ["torpedo using \"leading\" guidance", "units ahead of you"],
        ),
        (
            "asteroid = [{ position = [1200, 500] }]",
            ["A large asteroid", "a speed of 40"],
        ),
    ] {
        let mut rig = Rig::scenario(&format!(
            "reserve = 0\nrules.ship.drag = 0\nship = {{ position = [1200, 300], velocity = [0, 40] }}\n{cause}"
        ));
        rig.wait_for(Screen::Debrief);
        rig.wait(12.0);
        words.iter().for_each(|words| rig.shows(words));
        rig.keys(&[KeyCode::KeyR]);
        assert_eq!((rig.screen(), rig.frame().tick), (Screen::Playing, 0));
    }
}

#[test]
fn the_extremes_of_the_rules_draw_a_bounded_and_finite_picture() {
    let bodies = "ship = { position = [9, 9], velocity = [7000, 7000] }\nsaucer = [{ position = [99, 99] }]\ntorpedo = [{ position = [200, 9] }]";
    for rules in [
        "arena.size = [256, 32768], saucer.gun = { speed = 10000, life = 86400 }, ship.top_speed = 10000, spawn.clearance = 32768",
        "arena.size = [256, 256], planet = { gm = 1e12, radius = 100 }, saucer.gun.speed = 0.01, torpedo.turn_rate = 0",
    ] {
        let mut rig = Rig::scenario(&format!("rules = {{ {rules} }}\n{bodies}"));
        rig.keys(&[KeyCode::KeyG]);
        for _ in 0..5 {
            let lines = &rig.canvas().lines;
            assert!(
                lines.len() < 50_000
                    && lines.iter().flat_map(|line| line.ends).all(Vec2::is_finite)
            );
            rig.wait(0.1);
        }
    }
}
