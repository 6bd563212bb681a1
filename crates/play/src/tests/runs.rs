//! Recovering a run of the campaign.

use super::*;

/// A saved run with one point of hull, in a sector that an idle ship does not survive.
fn doomed_run(saves: &mut Saves) -> (GameKind, SavedRun) {
    let text = "id = 'a'\nseed = 1\ndifficulty = 'normal'\n[run]\nsector = 5\ncollected = 130\n\
        route = { kind = 'fortress', threat = 3 }\nship = [{ damage = 9, score = 4200 }]";
    let run: SavedRun = toml::from_str(text).unwrap();
    (saves.store).update(|campaign: &mut SavedCampaign| _ = campaign.keep(&run, &run));
    (GameKind::Campaign(RunStart::Saved(run.clone().into())), run)
}

#[test]
fn recovery_leaves_a_run_to_be_continued_and_ends_only_one_that_was_lost() {
    let mut saves = Saves::new();
    let (kind, run) = doomed_run(&mut saves);
    let (game, _) = saves.play_kind(kind.clone(), None, &[100]);
    saves.crash(game);
    assert!(saves.restart().contains("a run to continue"));
    assert_eq!(saves.store.load::<SavedCampaign>().current, Some(run));
    assert_eq!(
        (saves.entries(Board::Campaign).len(), saves.replays().len()),
        (0, 1)
    );

    let (game, _) = saves.play_kind(kind, None, &[3600]);
    let journal = saves.crash(game);
    for _ in 0..2 {
        saves.restart();
        let campaign = saves.store.load::<SavedCampaign>();
        assert_eq!((campaign.brought_home, campaign.current), (130, None));
        assert_eq!(saves.entries(Board::Campaign).len(), 1);
        fs::write(saves.path("unfinished/again.journal"), &journal).unwrap();
    }
}

#[test]
fn a_run_that_ended_after_its_journals_last_batch_still_gets_its_score_and_its_victory() {
    for won in [false, true] {
        let mut saves = Saves::new();
        let (kind, _) = doomed_run(&mut saves);
        let (game, _) = saves.play_kind(kind, None, &[100]);
        saves.crash(game);
        let ending = Ending {
            salvage: 138,
            sector: 5,
            score: Some(4300),
            won,
        };
        (saves.store).update(|campaign: &mut SavedCampaign| campaign.end("a", ending));
        assert_eq!(saves.restart().contains("a victory with 4300 points"), won);
        let entry = &saves.entries(Board::Campaign)[0];
        assert_eq!(
            (entry.score, entry.won, saves.replays().len()),
            (4300, won, 1)
        );
        assert_eq!(saves.store.load::<SavedCampaign>().brought_home, 138);
    }
}
