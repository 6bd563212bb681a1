//! Saving a GIF or a replay, and copying a daily result.

use deflection_game::replay::Replay;
use deflection_input::Nav::*;

use super::{player::Player, *};

const DOOMED: &str = "reserve = 0\nship.position = [600, 200]\nsaucer = [{ position = [300, 400], aimer = 'iterative' }]";

/// Waits for a GIF to be saved, and gives its frames' hundredths of a second.
fn saved_gif(rig: &mut Rig) -> Vec<u16> {
    rig.shows("Saving..");
    while !rig.text().contains("SAVED") {
        assert!(!rig.text().contains("CANNOT"), "{}", rig.text());
        std::thread::yield_now();
        rig.frames(1, 0.0);
    }
    rig.shows("exports");
    let bytes = rig
        .exports()
        .into_iter()
        .find(|bytes| bytes.starts_with(b"GIF"))
        .unwrap();
    let frames = gif::DecodeOptions::new()
        .read_info(&bytes[..])
        .unwrap()
        .into_iter();
    frames.map(|frame| frame.unwrap().delay).collect()
}

#[test]
fn one_press_in_the_debrief_saves_it_as_a_gif_that_rests_before_the_hit_and_after_the_explosion() {
    let mut rig = Rig::scenario(DOOMED);
    rig.wait_for(Screen::Debrief);
    rig.wait(1.0);
    rig.keys(&[KeyCode::KeyC]);
    let delays = saved_gif(&mut rig);
    let parts: Vec<_> = delays
        .split(|delay| *delay == 100)
        .map(<[_]>::len)
        .collect();
    assert!(matches!(parts[..], [(40..), 20, 0]), "{delays:?}");
}

#[test]
fn the_viewer_saves_a_gif_and_a_replay_that_verifies() {
    let setup = Setup::load(Source::new("", DOOMED.as_bytes()), None).unwrap();
    let replay = Replay::record(&setup, &vec![default(); 90]);
    let mut rig = Rig::open(Opening::Replay(replay.into()), tempfile::tempdir().unwrap());
    rig.keys(&[KeyCode::KeyV]);
    let copy = Replay::read(Source::new("", &rig.exports()[0])).unwrap();
    assert!(copy.end.tick == 90 && copy.rerun(&setup).difference.is_none());
    rig.wait(9.0);
    rig.keys(&[KeyCode::KeyC]);
    assert_eq!(saved_gif(&mut rig), [5; 31]);
}

#[test]
fn a_daily_game_of_any_date_is_called_one_has_a_result_to_copy_and_is_filed_under_that_date() {
    for (kind, is_offered) in [
        (GameKind::Daily(20_200_229), true),
        (GameKind::Solo(deflection_game::Mode::Classic), false),
    ] {
        let mut player = Player::on_keyboard().reopen(Opening::Game(kind));
        assert_eq!(player.rig.text().contains("DAILY GAME"), is_offered);
        player.crash(Screen::Debrief);
        player.go(&[Confirm]);
        if player.rig.screen() == Screen::Initials {
            player.go(&[Confirm]);
        }
        assert_eq!(player.rig.screen(), Screen::GameOver);
        assert_eq!(player.sees("Copy the result").is_some(), is_offered);
        player.choose("Scores", Screen::Scores);
        assert_eq!(player.rig.text().contains("2020-02-29"), is_offered);
    }
}

#[test]
fn a_replay_shows_the_ring_of_its_own_goal() {
    let rock = "ship.position = [600, 200]\nasteroid = [{ position = [300, 400] }]";
    let goal = "goal.station = { by = 'asteroid', within = 80, seconds = 12 }";
    let has_ring = [goal, ""].map(|goal| {
        let text = format!("{rock}\n{goal}");
        let setup = Setup::load(Source::new("", text.as_bytes()), None).unwrap();
        let replay = Replay::record(&setup, &vec![default(); 90]);
        let mut rig = Rig::open(Opening::Replay(replay.into()), tempfile::tempdir().unwrap());
        rig.wait(0.5);
        let dashes = deflection_canvas::palette::PATH.dim(0.6);
        rig.canvas().lines.iter().any(|line| line.pen == dashes)
    });
    assert_eq!(has_ring, [true, false]);
}
