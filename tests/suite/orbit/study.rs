//! The study, reduced to a few cases.

use std::{fs, path::Path};

use deflection_lab::{
    Error,
    orbit::{Options, Part, run},
};

fn options(out: &Path, cases: u32) -> Options {
    Options {
        out: out.to_owned(),
        seed: 5,
        cases,
        only: vec![Part::Planet],
    }
}

fn rows(folder: &Path, name: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(folder.join(name)).unwrap();
    let cells = |line: &str| line.split(',').map(String::from).collect();
    text.lines().skip(1).map(cells).collect()
}

#[test]
fn the_study_writes_its_tables_and_plots_and_ranks_the_methods() {
    let folder = tempfile::tempdir().unwrap();
    let text = run(&options(folder.path(), 5)).unwrap();
    assert!(text.contains("leapfrog") && text.contains("closing-speed"));
    for plot in ["prediction.svg", "planners.svg", "chases.svg"] {
        let svg = fs::read_to_string(folder.path().join(plot)).unwrap();
        assert!(svg.contains("<polyline") && !svg.contains("NaN"));
    }

    let prediction = rows(folder.path(), "prediction.csv");
    assert_eq!(prediction.len(), 2 * 3 * 5);
    let worst = |method: &str| {
        let rows = prediction.iter().filter(|row| row[1] == method);
        rows.map(|row| row[3].parse().unwrap()).fold(0.0, f32::max)
    };
    assert!(worst("ticks") < 0.5 && worst("ticks") < worst("leapfrog"));
    assert!(worst("leapfrog") < worst("euler"));

    let planners = rows(folder.path(), "planners.csv");
    assert_eq!(planners.len(), 2 * 2 * 2 * 5);
    // Raiders and rockets alike, against an evading ship as well.
    for row in planners.iter().filter(|row| row[2] == "predictive") {
        assert!(!row[5].is_empty() && row[8].is_empty(), "{row:?}");
    }
}

#[test]
fn where_gravity_moves_paths_hold_raiders_stay_and_new_ships_are_safe() {
    let folder = tempfile::tempdir().unwrap();
    let only = vec![Part::Moons, Part::TwinStars];
    run(&Options {
        only,
        ..options(folder.path(), 40)
    })
    .unwrap();
    assert!(!folder.path().join("planners.csv").exists());
    let all = rows(folder.path(), "moons.csv");
    for sky in ["moons", "twin-stars"] {
        let count = |holds: fn(&[String]) -> bool| {
            all.iter().filter(|row| row[0] == sky && holds(row)).count()
        };
        fn number(cell: &str) -> f32 {
            cell.parse().unwrap()
        }
        assert_eq!(count(|row| number(&row[2]) < 3.0), 40, "{sky}");
        // The moons' motion matters, and so does looking before a ship is made.
        assert!(count(|row| number(&row[3]) > 3.0) > 20, "{sky}");
        assert!(count(|row| row[8] == "true") > 10, "{sky}");
        assert!(
            count(|row| number(&row[5]) >= 0.9 && row[6].is_empty()) >= 36,
            "{sky}"
        );
        assert_eq!(count(|row| row[7] == "true"), 40, "{sky}");
    }
}

#[test]
fn the_study_refuses_an_impossible_number_of_cases_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("results");
    for cases in [0, 10_001] {
        assert!(matches!(run(&options(&out, cases)), Err(Error::Usage(_))));
    }
    assert!(!out.exists());
}
