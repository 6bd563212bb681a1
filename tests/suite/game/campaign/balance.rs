//! `lab campaign`, with few cases. Its figures for the pilot need a hundred runs, and are not tested.

use std::{collections::BTreeMap, fs};

use deflection_game::{
    Difficulty, Mode, Source,
    rules::{RuleSheet, Slot},
    run::SectorKind,
};
use deflection_lab::campaign::{Options, Part, run};
use tempfile::TempDir;

use crate::studies::rows;

/// The folder that one part of the study wrote, and its text.
fn study(part: Part, options: Options, rules: &str) -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let options = Options {
        out: folder.path().into(),
        seed: 9,
        only: vec![part],
        ..options
    };
    let text = run(&options, Some(Source::new("rules", rules.as_bytes()))).unwrap();
    (folder, text)
}

fn few(runs: u32, difficulty: &[Difficulty]) -> Options {
    Options {
        runs,
        difficulty: difficulty.into(),
        ..Options::default()
    }
}

fn count(rows: &[BTreeMap<String, String>], column: &str, value: &str) -> usize {
    rows.iter().filter(|row| row[column] == value).count()
}

#[test]
fn no_idle_ship_passes_the_first_boss_even_on_easy() {
    let (folder, text) = study(Part::Idle, few(8, &[Difficulty::Easy]), "");
    let games = rows(folder.path(), "idle.csv");
    let components = RuleSheet::of(Mode::Campaign).rules().components.len();
    assert_eq!(games.len(), 4 * 2 * (components + 2));
    assert_eq!(count(&games, "ending", "destroyed"), games.len(), "{text}");
}

#[test]
fn the_study_sees_an_idle_ship_pass_a_boss_that_is_made_of_paper() {
    let rules = "campaign.boss.fortress = { hull = 1, part_hull = 1 }\ncampaign.overtime = 20";
    let (folder, _) = study(Part::Idle, few(1, &[Difficulty::Hard]), rules);
    assert!(count(&rows(folder.path(), "idle.csv"), "ending", "passed") > 0);
}

#[test]
fn no_sector_harms_an_idle_ship_in_its_first_three_seconds() {
    for (players, difficulty) in [(1, Difficulty::Hard), (4, Difficulty::Normal)] {
        let options = Options {
            players,
            ..few(1, &[difficulty])
        };
        let (folder, text) = study(Part::Openings, options, "");
        let sectors = rows(folder.path(), "openings.csv");
        assert_eq!(sectors.len(), 4 * (7 * 12 + 5));
        assert_eq!(count(&sectors, "hull_lost", "0"), sectors.len(), "{text}");
    }
}

#[test]
fn the_study_sees_the_harm_that_a_boss_does_with_no_truce() {
    let rules = "spawn.truce = 0\nsensors.range = 0
        campaign.boss.fortress.gun = { speed = 2000, reload = 0.3, signal = 0.1 }";
    let (folder, _) = study(Part::Openings, few(1, &[Difficulty::Normal]), rules);
    let mut harmed = rows(folder.path(), "openings.csv");
    harmed.retain(|row| row["hull_lost"] != "0");
    assert_eq!(count(&harmed, "kind", "fortress"), 4);
}

#[test]
fn the_late_pilot_finishes_a_run_without_a_stall_and_the_study_reports_it() {
    let (folder, text) = study(Part::Runs, few(2, &[Difficulty::Easy]), "ship.hull = 500");
    let (runs, sectors) = (
        rows(folder.path(), "runs.csv"),
        rows(folder.path(), "sectors.csv"),
    );
    assert_eq!(
        (count(&runs, "ending", "won"), sectors.len()),
        (2, 30),
        "{text}"
    );
    assert!(
        count(&sectors, "hull_lost", "0") < 30 && text.contains("34 to 100"),
        "{text}"
    );
    assert!(
        fs::read_to_string(folder.path().join("campaign.svg"))
            .unwrap()
            .contains("easy")
    );
}

#[test]
fn the_trials_are_paired_so_a_component_that_does_nothing_changes_nothing() {
    // Jobs and bosses that are soon over keep this short.
    let mut rules =
        "component.charm = { name = 'Charm', about = 'Nothing.', mass = 0, price = 1, sensor = {} }
        campaign.freighter.speed = 300\n"
            .to_owned();
    for kind in SectorKind::ALL {
        rules += &if kind.is_boss() {
            format!("campaign.boss.{kind} = {{ hull = 1, part_hull = 1 }}\n")
        } else {
            format!("campaign.sector.{kind} = {{ enemies = [1], goals = 1 }}\n")
        };
    }
    let options = Options {
        trials: 3,
        slots: vec![Slot::Sensor],
        ..few(1, &[Difficulty::Easy])
    };
    let (folder, text) = study(Part::Components, options, &rules);
    let (charm, others): (Vec<_>, Vec<_>) = (rows(folder.path(), "components.csv").into_iter())
        .partition(|row| row["component"] == "charm");
    assert_eq!(
        [
            count(&charm, "cost", "0.0"),
            count(&charm, "cost_error", "0.0")
        ],
        [SectorKind::ALL.len(); 2]
    );
    assert!(count(&others, "cost", "0.0") < others.len() / 2);
    let never = text.lines().find(|line| line.starts_with("Never")).unwrap();
    assert!(never.contains("charm"), "{text}");
}

#[test]
fn the_study_of_fights_credits_deflects_only_to_the_pilot_who_uses_them() {
    let mut rules = "campaign.freighter.speed = 300\n".to_owned();
    for kind in SectorKind::ALL {
        rules += &if kind.is_boss() {
            format!("campaign.boss.{kind} = {{ hull = 9, part_hull = 1 }}\n")
        } else {
            format!("campaign.sector.{kind} = {{ enemies = [3], goals = 1 }}\n")
        };
    }
    let (folder, text) = study(Part::Fights, few(1, &[Difficulty::Normal]), &rules);
    assert_eq!(rows(folder.path(), "fights.csv").len(), 30);
    // The fifth column from the end is Deflect's.
    let deflected = |name: &str| {
        let line = text.lines().find(|line| line.starts_with(name)).unwrap();
        line.split_whitespace()
            .nth_back(4)
            .unwrap()
            .parse::<f32>()
            .unwrap()
    };
    assert!(
        deflected("outwits") > 5.0 && deflected("does not") == 0.0,
        "{text}"
    );
}

#[test]
fn the_search_for_rhythms_finds_one_that_beats_a_boss_that_is_made_of_paper() {
    let paper = |(boss, _)| format!("campaign.boss.{boss} = {{ hull = 1, part_hull = 1 }}\n");
    let rules = "campaign.overtime = 15\nship.hull = 3\n".to_owned()
        + &SectorKind::bosses().map(paper).collect::<String>();
    let (folder, text) = study(Part::Rhythms, few(2, &[Difficulty::Normal]), &rules);
    assert!(
        count(&rows(folder.path(), "rhythms.csv"), "fresh_fights_won", "0") < 5,
        "{text}"
    );
}
