//! The title, its demonstration, the lesson, and the gizmos that a game opens with.

use deflection_draw::Overlays;
use deflection_game::Mode;
use deflection_input::Nav::*;
use deflection_store::Store;
use deflection_ui::PictureArea;

use super::{player::Player, *};

fn is_lesson(rig: &Rig) -> bool {
    matches!(rig.game().kind, GameKind::Lesson)
}

#[test]
fn the_demonstration_has_room_of_its_own_at_any_size_and_signals_at_once() {
    for mut player in Player::each() {
        player.rig.wait(0.5);
        player.settle();
        assert!(
            player
                .rig
                .frame()
                .bodies
                .iter()
                .any(|body| body.signal.is_some())
        );
        let room = player.rig.app.world().resource::<PictureArea>().0.unwrap();
        assert!(room.size().min_element() > 250.0, "{room:?}");
        for (words, area) in &player.rig.canvas().words {
            let is_the_pictures = room.union(*area) == room;
            assert!(
                room.intersect(*area).is_empty() || is_the_pictures,
                "{words}"
            );
        }
    }
}

#[test]
fn the_demonstration_dodges_and_starts_again() {
    let mut rig = Rig::title();
    let mut dodges = 0;
    let has_restarted = (0..450).any(|_| {
        let tick = rig.frame().tick;
        dodges = rig.game().games[0].tally.dodges;
        rig.wait(0.1);
        rig.frame().tick < tick
    });
    assert!(has_restarted && dodges > 0 && rig.screen() == Screen::Title);
}

#[test]
fn a_newcomer_gets_the_lesson_once_can_skip_it_and_can_have_it_again() {
    for mut player in Player::each() {
        player.choose("Arcade", Screen::Playing);
        assert!(is_lesson(&player.rig));
        player.rig.wait(3.0);
        player.shortcut_by(
            KeyCode::Enter,
            GamepadButton::LeftTrigger,
            "Skip the lesson",
        );
        assert_eq!(player.rig.screen(), Screen::Games);
        player.back(Screen::Title);

        let mut player = player.reopen(Opening::Title);
        player.choose("Arcade", Screen::Games);
        player.back(Screen::Title);
        player.choose("Lesson", Screen::Playing);
        assert!(is_lesson(&player.rig));
    }
}

#[test]
fn the_keypads_enter_skips_the_lesson_too() {
    let mut player = Player::on_keyboard();
    player.choose("Arcade", Screen::Playing);
    player.rig.keys(&[KeyCode::NumpadEnter]);
    player.rig.wait_for(Screen::Games);
}

#[test]
fn finishing_the_lesson_leads_to_the_campaign_and_records_nothing() {
    let mut rig = Rig::title();
    rig.keys(&[KeyCode::Enter]);
    rig.wait_for(Screen::Campaign);
    let store = rig.app.world().resource::<Store>();
    assert!(store.replay_names().is_empty() && store.journal_names().is_empty());
    assert!(rig.settings().lesson_done && *rig.scores() == Scores::default());
}

#[test]
fn one_who_has_played_or_names_a_mode_is_not_given_the_lesson() {
    let mut player = Player::on_keyboard().reopen(Opening::Game(GameKind::Solo(Mode::Classic)));
    assert!(!is_lesson(&player.rig));
    player.rig.wait(1.0);
    player.pause();
    player.choose("Main menu", Screen::Title);
    player.choose("Arcade", Screen::Games);
}

#[test]
fn the_range_and_challenges_open_with_gizmos_and_other_games_as_the_player_had_them() {
    let gizmos = |player: &Player| player.rig.app.world().resource::<Overlays>().gizmos;
    let mut player = Player::on_keyboard();
    for own in [false, true] {
        player.choose("Range", Screen::Playing);
        assert!(gizmos(&player));
        player.pause();
        player.choose("Main menu", Screen::Title);
        player.choose("Challenges", Screen::Challenges);
        player.choose("Bait", Screen::Briefing);
        player.go(&[Confirm]);
        assert!(gizmos(&player));
        player.rig.keys(&[KeyCode::KeyG]);
        player.pause();
        player.choose("Restart", Screen::Playing);
        assert!(!gizmos(&player));
        player.pause();
        player.choose("Main menu", Screen::Title);
        player.choose("Classic", Screen::Playing);
        assert_eq!(gizmos(&player), own);
        player.rig.keys(&[KeyCode::KeyG]);
        player.pause();
        player.choose("Main menu", Screen::Title);
    }
}

#[test]
fn ghosts_are_on_until_they_are_switched_off() {
    let mut player = Player::on_keyboard();
    assert!(player.rig.settings().ghosts);
    player.choose("Settings", Screen::Settings);
    player.choose("Ghosts", Screen::Settings);
    assert!(!player.reopen(Opening::Title).rig.settings().ghosts);
}
