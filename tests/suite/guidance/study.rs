//! The submarine study, reduced to run quickly.

use std::{collections::BTreeMap, fs, path::Path};

use clap::Parser;
use deflection_guidance::Law;
use deflection_lab::torpedo::{self, Options};
use tempfile::tempdir;

#[derive(Parser)]
struct Command {
    #[command(flatten)]
    options: Options,
}

fn study(out: &Path, flags: &str) -> Result<String, String> {
    let start = ["torpedo", "--out", out.to_str().unwrap()];
    let command = Command::try_parse_from(start.into_iter().chain(flags.split_whitespace()));
    let options = command.map_err(|error| error.to_string())?.options;
    torpedo::run(&options).map_err(|error| error.to_string())
}

/// What a study printed, and its files by name.
fn results(flags: &str) -> (String, BTreeMap<String, String>) {
    let out = tempdir().unwrap();
    let text = study(out.path(), flags).unwrap();
    let files = fs::read_dir(out.path()).unwrap().map(|entry| {
        let entry = entry.unwrap();
        let name = entry.file_name().into_string().unwrap();
        (name, fs::read_to_string(entry.path()).unwrap())
    });
    (text, files.collect())
}

/// A law's `[turn_rate, hits, closest]` for each run.
fn rows(csv: &str, law: Law) -> Vec<[f64; 3]> {
    let rows = csv
        .lines()
        .filter_map(|line| line.strip_prefix(&format!("{law},")));
    let parse = |row: &str| {
        row.split(',')
            .map(|cell| cell.parse().unwrap())
            .collect::<Vec<_>>()
    };
    rows.map(|row| parse(row).try_into().unwrap()).collect()
}

fn mean_hits(rows: &[[f64; 3]]) -> f64 {
    rows.iter().map(|row| row[1]).sum::<f64>() / rows.len() as f64
}

/// The mean hits of `predictive` and of the best other law, at limits up to `top`.
fn ours_and_best(csv: &str, top: f64) -> (f64, f64) {
    let mean = |law: Law| {
        let mut rows = rows(csv, law);
        rows.retain(|row| row[0] <= top);
        mean_hits(&rows)
    };
    let others = Law::ALL.iter().filter(|law| **law != Law::Predictive);
    (
        mean(Law::Predictive),
        others.map(|law| mean(*law)).fold(0.0, f64::max),
    )
}

#[test]
fn the_default_study_gives_the_documented_means_and_predictive_wins_it() {
    let (text, files) = results("");
    let csv = &files["torpedo.csv"];
    assert!(csv.starts_with("law,turn_rate,hits,closest\n"));
    for (&law, documented) in Law::ALL.iter().zip([2.28, 3.18, 0.65, 1.04, 2.95, 3.54]) {
        let mean = mean_hits(&rows(csv, law));
        assert!(
            (mean - documented).abs() <= 0.3,
            "{law}: {mean} for {documented}"
        );
    }
    let (ours, best) = ours_and_best(csv, 0.2);
    assert!(ours >= 1.5 * best, "{ours} against {best}");
    let (ours, best) = ours_and_best(csv, 0.5);
    assert!(ours >= 1.05 * best, "{ours} against {best}");
    assert!(
        text.contains(&format!("{:.2} times", ours / best)),
        "{text}"
    );

    assert!(files["torpedo-averages.svg"].starts_with("<svg"));
    for &law in Law::ALL {
        assert!(files[&format!("torpedo-{law}.svg")].starts_with("<svg"));
        assert!(files[&format!("torpedo-{law}-miss.svg")].contains("from above"));
        let rows = rows(csv, law);
        assert_eq!(
            (rows.len(), rows[0][0], rows[50][0], rows[100][0]),
            (101, 0.0, 0.25, 0.5)
        );
        assert!(rows.iter().all(|row| (row[1] > 0.0) == (row[2] <= 3.7)));

        let reaches_one = |&end: &usize| mean_hits(&rows[end.saturating_sub(9)..=end]) >= 1.0;
        let critical = (0..101)
            .find(reaches_one)
            .map(|end| rows[end][0].to_string());
        let line = text
            .lines()
            .find(|line| line.starts_with(&format!("{law} ")))
            .unwrap();
        assert_eq!(
            line.split_whitespace().nth(7),
            Some(critical.as_deref().unwrap_or("none"))
        );
    }
}

#[test]
fn predictive_is_no_worse_under_any_other_evasions() {
    for evasions in ["none", "corkscrew", "depth", "zigzag", "Zigzag,depth"] {
        let (_, files) = results(&format!("--runs 11 --evasions {evasions}"));
        let (ours, best) = ours_and_best(&files["torpedo.csv"], 0.5);
        assert!(ours >= best, "{evasions}: {ours} against {best}");
    }
}

#[test]
fn the_same_seed_gives_the_same_bytes_and_another_seed_does_not() {
    let files = |seed: u64| results(&format!("--runs 3 --repeats 2 --seconds 60 --seed {seed}")).1;
    assert_eq!(files(7), files(7));
    assert_ne!(files(7)["torpedo.csv"], files(8)["torpedo.csv"]);
}

#[test]
fn speed_and_gain_change_the_torpedo() {
    let hits = |flags: &str| {
        let (_, files) = results(&format!("--laws pn3d-improved --runs 6 {flags}"));
        mean_hits(&rows(&files["torpedo.csv"], Law::Pn3dImproved))
    };
    assert!(hits("--gain 0") < hits("") / 2.0);
    assert!(hits("--speed 0.1") < hits("") / 2.0);
}

#[test]
fn a_report_describes_every_run() {
    let (text, _) = results("--laws naive,PN3D,naive --runs 2 --repeats 2 --seconds 10 --report");
    let labels = [
        "law: ",
        "duration: 10.00 s",
        "hits: ",
        "hits a second: ",
        "speed: 8.33",
        "turn rate: ",
    ];
    for label in labels {
        assert_eq!(text.matches(label).count(), 8, "{label}");
    }
}

#[test]
fn bad_flags_are_refused_by_name_before_anything_is_written() {
    let folder = tempdir().unwrap();
    let out = folder.path().join("results");
    for (flags, expected) in [
        ("--laws smart", "pn3d-improved, predictive"),
        ("--evasions hide", "corkscrew, depth, zigzag"),
        ("--evasions corkscrew,zigzag", "both corkscrew and zigzag"),
        ("--evasions none,depth", "none together"),
        ("--runs 1", "--runs must be"),
        ("--runs 18446744073709551615", "--runs must be"),
        ("--repeats 0", "--repeats must be"),
        ("--max-turn nan", "--max-turn must be"),
        ("--max-turn -1", "--max-turn must be"),
        ("--seconds inf", "--seconds must be"),
        ("--speed 0", "--speed must be"),
        ("--gain 1e30", "--gain must be"),
        ("--runs 10001 --repeats 1000", "too many"),
    ] {
        let message = study(&out, flags).unwrap_err();
        assert!(message.contains(expected), "{flags}: {message}");
        assert!(!out.exists(), "{flags}");
    }
}

#[test]
fn the_ends_of_every_range_give_finite_results() {
    for flags in [
        "--max-turn 0.001 --seconds 1 --speed 0.1",
        "--max-turn 100 --seconds 40 --speed 10 --gain 1000",
    ] {
        let (text, files) = results(&format!("--runs 2 {flags}"));
        for output in files.values().chain([&text]) {
            assert!(
                !output.contains("NaN") && !output.contains("inf"),
                "{flags}"
            );
        }
    }
}

#[test]
fn a_folder_that_cannot_be_made_is_an_error_that_names_it() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let message = study(file.path(), "").unwrap_err();
    assert!(message.contains(file.path().to_str().unwrap()), "{message}");
}

#[test]
fn with_only_noisy_positions_the_two_best_known_laws_keep_most_of_their_hits() {
    let hits = |noise: &str| {
        let (_, files) = results(&format!(
            "--laws pn3d,predictive --runs 41 --evasions corkscrew,depth {noise}"
        ));
        [Law::Pn3d, Law::Predictive].map(|law| mean_hits(&rows(&files["torpedo.csv"], law)))
    };
    let (clear, noisy) = (hits(""), hits("--noise 1"));
    // So few runs leave a few points of chance round the published share.
    for (clear, noisy) in clear.into_iter().zip(noisy) {
        assert!((0.75 * clear..clear).contains(&noisy), "{noisy} of {clear}");
    }
}

#[test]
fn with_the_seeker_intercept_gains_at_the_high_limits_as_in_the_source() {
    let top = |flags: &str| {
        let (_, files) = results(&format!("--laws intercept --runs 21 --repeats 8 {flags}"));
        let rows = rows(&files["torpedo.csv"], Law::Intercept);
        mean_hits(&rows[rows.len() * 3 / 4..])
    };
    let (without, with) = (top(""), top("--seeker"));
    assert!(
        without < 1.2 && (1.4..2.6).contains(&with),
        "{without}, {with}"
    );
}
