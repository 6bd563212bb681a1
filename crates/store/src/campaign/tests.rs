//! `campaign.toml`, and what can happen to it.

use std::{fs, path::PathBuf};

use deflection_game::{Difficulty, Game, Inputs, Setup, run::Stage};
use tempfile::TempDir;

use super::*;
use crate::Store;

const FIXTURE: &str = include_str!("../../../../tests/fixtures/campaign-v1/campaign.toml");

fn store_with(bytes: impl AsRef<[u8]>) -> (TempDir, PathBuf, Store) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("campaign.toml");
    fs::write(&path, bytes).unwrap();
    let store = Store::new(Some(folder.path().into()));
    (folder, path, store)
}

fn sample() -> SavedCampaign {
    store_with(FIXTURE).2.load()
}

#[test]
fn a_campaign_of_format_1_opens_whole_and_its_run_goes_on() {
    let (_folder, _, mut store) = store_with(FIXTURE);
    let campaign = store.update(|_: &mut SavedCampaign| {}).unwrap();
    assert_eq!((&store.load(), store.warnings.len()), (&campaign, 0));
    let saved = campaign.current.unwrap();
    assert_eq!(
        (campaign.brought_home, saved.difficulty),
        (640, Difficulty::Normal)
    );
    assert_eq!((saved.run.sector, saved.run.stage), (4, Stage::Refit));
    assert!(!saved.run.ships[0].dodges.is_empty());

    let mut game =
        Game::new(&Setup::campaign(&saved.run, saved.seed, saved.difficulty, None).unwrap());
    game.step(&Inputs::default());
    let frame = game.frame();
    assert_eq!(
        (frame.offers.len(), frame.score()),
        (1, saved.run.ships[0].score)
    );
    assert_eq!(
        frame.players[0].gear.as_ref().unwrap().components,
        saved.run.ships[0].components
    );
}

#[test]
fn a_campaign_of_format_2_opens_whole() {
    let text = include_str!("../../../../tests/fixtures/campaign-v2/campaign.toml");
    let (_folder, path, mut store) = store_with(text);
    let campaign = store.update(|_: &mut SavedCampaign| {}).unwrap();
    assert_eq!(fs::read_to_string(path).unwrap(), text);
    assert!(campaign.ending("won").won && campaign.ending("lost").is_result_in(4));
    assert_eq!(
        (campaign.brought_home, campaign.current.unwrap().run.sector),
        (1648, 2)
    );
}

#[test]
fn a_misspelt_key_is_named_and_read_as_it_was_meant() {
    for (key, typo) in [
        ("damage", "damge"),
        ("brought_home", "brought_hme"),
        ("[current]", "[curent]"),
    ] {
        let text = FIXTURE.replace(key, typo);
        let (folder, _, mut store) = store_with(&text);
        assert_eq!(store.load::<SavedCampaign>(), sample(), "{typo}");
        assert!(
            store.warnings[0].contains(typo.trim_matches(['[', ']'])),
            "{:?}",
            store.warnings
        );
        let kept = folder.path().join("campaign.toml.damaged-1");
        assert_eq!(fs::read_to_string(kept).unwrap(), text);
        assert_eq!(
            (store.load::<SavedCampaign>(), store.warnings.len()),
            (sample(), 1)
        );
    }
}

#[test]
fn one_bad_line_loses_no_other() {
    let whole = sample();
    for (number, line) in FIXTURE
        .lines()
        .enumerate()
        .filter(|(_, line)| line.contains(" = "))
    {
        for bad in [format!("{line} oops"), line.replace(" = ", " = {{")] {
            let mut lines: Vec<_> = FIXTURE.lines().collect();
            lines[number] = &bad;
            let (_folder, _, mut store) = store_with(lines.join("\n"));
            let campaign: SavedCampaign = store.load();
            assert!(
                store.warnings[0].contains(&format!("line {}", number + 1)),
                "{bad}"
            );
            assert!(
                campaign.brought_home == whole.brought_home || line.starts_with("brought"),
                "{bad}"
            );
            assert!(
                campaign.current.unwrap().run.sector == 4 || line.starts_with("sector"),
                "{bad}"
            );
        }
    }
}

#[test]
fn a_file_that_is_cut_anywhere_keeps_its_sphere_and_a_newer_one_is_left_alone() {
    for cut in (0..FIXTURE.trim_end().len()).step_by(7) {
        let text = &FIXTURE[..cut];
        let (folder, _, mut store) = store_with(text);
        let home = store.load::<SavedCampaign>().brought_home;
        assert!(
            home == 640 || !text.contains("brought_home = 640"),
            "{text}"
        );
        assert!(store.warnings[0].contains("campaign.toml is damaged"));
        let kept = folder.path().join("campaign.toml.damaged-1");
        assert_eq!(fs::read_to_string(kept).unwrap(), text);
    }
    let newer = "version = 3\ncurrent = 'reshaped'";
    let (_folder, path, mut store) = store_with(newer);
    assert_eq!(
        store.update(|campaign: &mut SavedCampaign| campaign.end("a", Ending::of_salvage(5))),
        None
    );
    assert!(store.warnings[0].contains("newer release"));
    assert_eq!(fs::read_to_string(path).unwrap(), newer);
}

#[test]
fn any_seed_is_saved_exactly() {
    for seed in [0, i64::MAX as u64, u64::MAX] {
        let (_folder, _, mut store) = store_with(FIXTURE);
        let run = SavedRun {
            seed,
            ..sample().current.unwrap()
        };
        store
            .update(|campaign: &mut SavedCampaign| _ = campaign.keep(&run, &run))
            .unwrap();
        assert_eq!(store.load::<SavedCampaign>().current, Some(run));
    }
}

#[test]
fn a_run_neither_displaces_another_nor_comes_back_nor_comes_home_twice() {
    let mut campaign = sample();
    let (first, home) = (campaign.current.clone().unwrap(), campaign.brought_home);
    let second = SavedRun {
        id: "another".into(),
        ..first.clone()
    };
    let in_sector = |sector, salvage| Ending {
        sector,
        ..Ending::of_salvage(salvage)
    };
    assert_eq!(campaign.keep(&second, &second), Some(Refusal::AnotherRun));
    campaign.end("another", in_sector(4, 7));
    campaign.end(&first.id, in_sector(3, 20));
    assert_eq!(campaign.current.as_ref(), Some(&first));
    for _ in 0..2 {
        campaign.end(&first.id, in_sector(4, 50));
        assert_eq!(campaign.keep(&first, &first), Some(Refusal::Ended));
    }
    assert_eq!((campaign.current, campaign.brought_home), (None, home + 57));
}

#[test]
fn past_ten_online_runs_the_oldest_is_given_up_and_its_salvage_comes_home() {
    let mut campaign = SavedCampaign::default();
    for number in 1..=11 {
        let mut run = SavedRun {
            id: format!("online-{number}"),
            players: vec![1],
            ..default()
        };
        run.run.collected = 100 + number;
        assert_eq!(campaign.keep(&run, &run), None);
    }
    assert_eq!(
        (
            campaign.brought_home,
            campaign.online.len(),
            &*campaign.online[0].id
        ),
        (101, 10, "online-2")
    );
    assert_eq!(campaign.current, None);
}
