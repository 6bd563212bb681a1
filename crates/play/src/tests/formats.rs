//! Journals of each released format, and journals that are cut short, garbled or too new.

use super::*;

const FIXTURE: &str = "../../tests/fixtures/journal-v1/classic.journal";

#[test]
fn a_journal_of_format_1_gives_its_score_and_is_kept_in_place_of_its_replay() {
    let journal = fs::read(FIXTURE).unwrap();
    let mut saves = Saves::with_journal(&journal);
    assert_eq!(
        saves.restart(),
        "Recovered an unfinished game: classic, 290 points. It has no replay, since it was \
        played in another release. Its journal is kept as a.journal.old-1"
    );
    let entries = saves.entries(Board::Classic);
    assert_eq!((&*entries[0].initials, entries[0].score), ("ZED", 290));
    assert_eq!(
        fs::read(saves.path("unfinished/a.journal.old-1")).unwrap(),
        journal
    );
    assert_eq!((saves.replays().len(), saves.restart()), (0, String::new()));
}

#[test]
fn a_torn_write_costs_only_its_own_batch() {
    let whole = fs::read(FIXTURE).unwrap();
    let ticks = |bytes: &[u8]| {
        Some(
            Unfinished::read(bytes)
                .ok()?
                .played
                .players
                .first()?
                .ticks(),
        )
    };
    let mut lengths = Vec::new();
    for cut in (0..whole.len()).step_by(23).chain([whole.len()]) {
        lengths.push(ticks(&whole[..cut]));
        // After a power cut a file may have its full length, with zeros for what was not written.
        let padded = [&whole[..cut], &[0; 64]].concat();
        assert!(ticks(&padded) >= ticks(&whole[..cut]));
    }
    lengths.dedup();
    assert!(lengths.is_sorted() && lengths.len() > 3, "{lengths:?}");

    let mut saves = Saves::with_journal(&whole[..whole.len() - 9]);
    saves.restart();
    assert_eq!(ticks(&whole[..whole.len() - 9]), lengths[lengths.len() - 2]);
    assert_eq!(saves.entries(Board::Classic).len(), 1);
}

#[test]
fn a_newer_journal_is_left_alone_and_a_garbled_one_is_set_aside() {
    let mut saves = Saves::with_journal(&member(&serde_json::json!({ "version": 999, "game": 7 })));
    assert!(saves.restart().contains("newer release"));
    assert_eq!(saves.store.journal_names(), ["a.journal"]);

    let mut saves = Saves::with_journal(b"noise");
    assert!(saves.restart().contains("a.journal.damaged-1"));
    assert_eq!(saves.restart(), "");
}

#[test]
fn a_journal_of_format_2_opens() {
    let mut saves = Saves::with_journal(
        &fs::read("../../tests/fixtures/journal-v2/classic-easy.journal").unwrap(),
    );
    assert!(
        saves
            .restart()
            .contains("Recovered an unfinished game: classic easy, ")
    );
    let (board, difficulty) = (Board::Classic, Difficulty::Easy);
    let saved = saves.store.load::<Scores>();
    assert_eq!(saved.board(Table::solo(board, difficulty)).count(), 1);
}

#[test]
fn a_journal_of_format_3_opens() {
    let mut saves =
        Saves::with_journal(&fs::read("../../tests/fixtures/journal-v3/campaign.journal").unwrap());
    assert!(
        saves
            .restart()
            .contains("Recovered an unfinished game: campaign, ")
    );
    assert_eq!(saves.entries(Board::OldCampaign)[0].wave, 5);
    assert_eq!(saves.store.load::<SavedCampaign>().brought_home, 130);
}

#[test]
fn a_journal_of_573b48f_leaves_its_run_to_be_continued_and_says_that_it_has_no_replay() {
    let fixture = |name| fs::read(format!("../../tests/fixtures/573b48f/{name}")).unwrap();
    let mut saves = Saves::with_journal(&fixture("run.journal"));
    fs::write(saves.path("campaign.toml"), fixture("campaign.toml")).unwrap();
    let notice = saves.restart();
    assert!(
        notice.contains("campaign easy, a run to continue. It has no replay"),
        "{notice}"
    );
    assert_eq!(
        fs::read(saves.path("campaign.toml")).unwrap(),
        fixture("campaign.toml")
    );
    assert_eq!(
        fs::read(saves.path("unfinished/a.journal.old-1")).unwrap(),
        fixture("run.journal")
    );
    assert_eq!(saves.entries(Board::Campaign), []);
}

#[test]
fn a_journal_of_format_4_opens() {
    let journal = fs::read("../../tests/fixtures/journal-v4/classic.journal").unwrap();
    let mut saves = Saves::with_journal(&journal);
    let notice = saves.restart();
    let score = saves.entries(Board::Classic)[0].score;
    assert!(
        score > 0 && notice.contains(&format!("classic, {score} points")),
        "{notice}"
    );
}
