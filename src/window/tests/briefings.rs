//! Briefings, and the ways into and out of a challenge.

use deflection_canvas::font;
use deflection_input::Nav::*;

use super::{player::Player, *};

fn opening(text: &str) -> Opening {
    let setup = Setup::load(Source::new("test", text.as_bytes()), None).unwrap();
    Opening::Game(GameKind::Scenario(Box::new(setup)))
}

#[test]
fn a_users_title_and_brief_are_shown_whole_with_their_accents() {
    let title = "Défi à Kraków";
    for title in [title.to_owned(), [title; 12].join(" ")] {
        let (long, word) = ("Évitez les astéroïdes. ".repeat(25), "ñ".repeat(200));
        let text = format!(
            "ship = {{ position = [9, 9] }}\n[goal]\ntitle = '{title}'\nbrief = ['{long}', '{word}', 'Bonne chance à Åsa']\nsurvive = 9"
        );
        for player in Player::each() {
            let mut player = player.reopen(opening(&text));
            assert_eq!(player.rig.screen(), Screen::Briefing);
            player.rig.shows("Défi à");
            let last = player.scroll_to("Åsa");
            assert_eq!(last.height().round(), 13.0);
            let widest = font::width("ñ", 13.0) * 100.0;
            assert!(
                player
                    .rig
                    .canvas()
                    .words
                    .iter()
                    .all(|word| word.1.width() < widest)
            );
            player.shortcut(Confirm, "Begin");
            player.rig.wait(0.3);
            player.pause();
            player.choose("Briefing", Screen::Briefing);
            player.back(Screen::Pause);
        }
    }
}

#[test]
fn a_goal_with_nothing_to_say_starts_at_once() {
    assert_eq!(Rig::scenario("goal.survive = 9").screen(), Screen::Playing);
}

#[test]
fn a_lost_challenge_is_retried_in_one_press_and_a_row_leads_back_to_the_list() {
    for mut player in Player::each() {
        player.choose("Challenges", Screen::Challenges);
        player.choose("Late break", Screen::Briefing);
        player.shortcut(Confirm, "Begin");
        for retried_from in [Screen::Debrief, Screen::GameOver] {
            player.rig.wait_for(Screen::Debrief);
            if retried_from == Screen::GameOver {
                player.rig.keys(&[KeyCode::Enter]);
            }
            player.rig.keys(&[KeyCode::KeyR]);
            assert_eq!(
                (player.rig.screen(), player.rig.frame().tick),
                (Screen::Playing, 0)
            );
        }
        player.rig.wait_for(Screen::Debrief);
        player.rig.keys(&[KeyCode::Enter]);
        player.choose("Challenges", Screen::Challenges);
        assert!(player.is_on("Late break"));
        player.choose("Late break", Screen::Briefing);
        player.shortcut(Confirm, "Begin");
        player.pause();
        player.choose("Challenges", Screen::Challenges);
        player.back(Screen::Title);
    }
}
