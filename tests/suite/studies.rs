//! The aim and fairness studies, with few cases.

use std::{collections::BTreeMap, fs, path::Path};

use deflection_lab::{aim, fair};
use deflection_lab::{aim::Motion::*, fair::Part};

pub fn rows(folder: &Path, name: &str) -> Vec<BTreeMap<String, String>> {
    let text = fs::read_to_string(folder.join(name)).unwrap();
    let cells = |line: &str| line.split(',').map(String::from).collect::<Vec<_>>();
    let head = cells(text.lines().next().unwrap());
    text.lines()
        .skip(1)
        .map(|line| head.iter().cloned().zip(cells(line)).collect())
        .collect()
}

fn total<'a>(rows: impl Iterator<Item = &'a BTreeMap<String, String>>, column: &str) -> f64 {
    rows.map(|row| row[column].parse::<f64>().unwrap()).sum()
}

#[test]
fn deadeye_hits_whatever_can_be_hit_on_square_and_wide_arenas() {
    for arena in [[1024.0, 1024.0], [1366.0, 768.0]] {
        let folder = tempfile::tempdir().unwrap();
        let text = aim::run(&aim::Options {
            out: folder.path().into(),
            seed: 9,
            cases: 25,
            arena,
            only: vec![Coast, Drag, Thrust, Spiral, Orbit],
        })
        .unwrap();
        let rows = rows(folder.path(), "aim.csv");
        assert_eq!(rows.len(), 8 * 5 * 4);
        let share = |aimer: &str, motion: &str, from: &str| {
            let cells = rows.iter().filter(|row| {
                row["aimer"] == aimer
                    && row["motion"].contains(motion)
                    && row["speed_from"].starts_with(from)
            });
            total(cells.clone(), "hits") / total(cells, "hittable")
        };
        assert!(share("deadeye", "", "") >= 0.995);
        assert!(
            share("iterative", "coast", "0") > 0.7
                && share("iterative", "coast", "320") < 0.25
                && share("random", "", "") < 0.08
        );
        for line in text.lines().filter(|line| line.starts_with("deadeye")) {
            assert!(
                line.rsplit(' ').next().unwrap().parse::<f32>().unwrap() >= 99.0,
                "{line}"
            );
        }
        assert!(
            fs::read_to_string(folder.path().join("aim.svg"))
                .unwrap()
                .contains("deadeye")
        );
    }
}

#[test]
fn deadeye_hits_whatever_can_be_hit_among_moons_and_round_twin_stars() {
    let folder = tempfile::tempdir().unwrap();
    aim::run(&aim::Options {
        out: folder.path().into(),
        seed: 9,
        cases: 60,
        arena: [1024.0, 1024.0],
        only: vec![Moons, TwinStars],
    })
    .unwrap();
    let rows = rows(folder.path(), "aim.csv");
    assert_eq!(rows.len(), 8 * 2 * 4);
    for motion in ["moons", "twin-stars"] {
        let sum = |aimer: &str, column| {
            let is_meant = |row: &&BTreeMap<_, _>| row["aimer"] == aimer && row["motion"] == motion;
            total(rows.iter().filter(is_meant), column)
        };
        let hittable = sum("deadeye", "hittable");
        assert!(
            hittable > 100.0 && hittable < sum("deadeye", "cases"),
            "{motion}"
        );
        assert!(sum("deadeye", "hits") >= 0.99 * hittable, "{motion}");
        assert!(sum("sweep", "hits") < 0.6 * hittable, "{motion}");
    }
}

#[test]
fn aces_torpedoes_and_raiders_beat_the_idle_and_lose_to_those_who_react() {
    let folder = tempfile::tempdir().unwrap();
    fair::run(&fair::Options {
        only: vec![Part::Ace, Part::Hunter, Part::Orbit],
        out: folder.path().into(),
        seed: 9,
        cases: 48,
    })
    .unwrap();
    let rows = rows(folder.path(), "fair.csv");
    let share = |enemy: &str, pilot: &str| {
        let cells = rows
            .iter()
            .filter(|row| row["enemy"].starts_with(enemy) && row["pilot"] == pilot);
        total(cells.clone(), "count") / total(cells, "cases")
    };
    assert!(share("ace with a shot", "steady") > 0.95 && share("ace with a shot", "dodges") < 0.25);
    for law in deflection_guidance::Law::ALL {
        assert!(
            share(&format!("{law} at"), "still") < 0.1
                && share(&format!("{law} at"), "evades") > 0.6,
            "{law}"
        );
    }
    assert!(share("system 2", "flies") > 0.6 && share("system 4", "coasts") < 0.25);
    assert!(share("system", "flies") > 1.3 * share("system", "coasts"));
}

fn fair_parts(
    only: &[Part],
    cases: u32,
    file: &str,
) -> Vec<std::collections::BTreeMap<String, String>> {
    let folder = tempfile::tempdir().unwrap();
    let (only, out) = (only.to_vec(), folder.path().into());
    fair::run(&fair::Options {
        only,
        out,
        seed: 9,
        cases,
    })
    .unwrap();
    // No empty file takes the place of another part's.
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
    rows(folder.path(), file)
}

#[test]
fn the_learner_hits_any_one_habit_and_not_a_pilot_who_varies() {
    let rows = fair_parts(&[Part::Learner], 80, "fair.csv");
    let share = |habits: &str, aimer: &str| {
        let cells = rows
            .iter()
            .filter(|row| row["enemy"] == habits && row["pilot"] == aimer);
        assert!(total(cells.clone(), "cases") > 100.0, "{habits}");
        total(cells.clone(), "count") / total(cells, "cases")
    };
    assert!(share("steady", "learner") >= 0.95);
    assert!(
        share("one fixed dodge", "learner") >= 0.8 && share("one fixed dodge", "deadeye") < 0.3
    );
    assert!(share("changes its dodge", "learner") >= 0.8);
    assert!(share("one of four at random", "learner") <= 0.4);
}

#[test]
fn a_random_player_lasts_twice_as_long_on_easy() {
    let rows = fair_parts(&[Part::Random], 84, "difficulty.csv");
    for (mode, measure) in ["classic", "hunter", "orbit"]
        .into_iter()
        .flat_map(|it| [(it, "median game"), (it, "median ship")])
    {
        let seconds = |difficulty: &str| {
            let is_meant = |row: &&std::collections::BTreeMap<String, String>| {
                [&row["mode"], &row["measure"], &row["difficulty"]] == [mode, measure, difficulty]
            };
            total(rows.iter().filter(is_meant), "value")
        };
        assert!(
            seconds("normal") > 1.0 && seconds("easy") >= 2.0 * seconds("normal"),
            "{mode}, {measure}"
        );
    }
}

#[test]
fn on_hard_the_autopilot_loses_every_game_within_twenty_minutes() {
    let rows = fair_parts(&[Part::Hard], 12, "difficulty.csv");
    assert_eq!(
        total(
            rows.iter().filter(|row| row["measure"] == "games lost"),
            "value"
        ),
        18.0
    );
}
