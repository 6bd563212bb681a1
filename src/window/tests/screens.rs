//! Every screen, reached and worked as a player would, with each device.

use deflection_game::Mode;
use deflection_input::Nav::*;
use deflection_play::daily_seed;
use deflection_store::Board;

use super::{player::Player, *};

#[test]
fn a_game_ends_in_a_debrief_initials_a_score_and_a_replay_that_are_there_next_time() {
    for mut player in Player::each() {
        player.choose("Classic", Screen::Playing);
        player.crash(Screen::Debrief);
        let score = player.rig.frame().score();
        player.shortcut(Confirm, "Results");
        player.rig.shows("High score");
        player.rig.shows("rank 1");
        if player.has_pointer() {
            ["B", "9", "C", "Done"]
                .into_iter()
                .for_each(|key| player.click(key));
        } else {
            player.go(&[Up, Right, Down, Right, Up, Up, Confirm]);
        }
        player.rig.shows(&format!("{score} points"));
        player.choose("What hit me", Screen::Debrief);
        player.rig.wait(1.0);
        let tick = |player: &Player| {
            player
                .rig
                .app
                .world()
                .resource::<deflection_play::ShownFrame>()
                .frame
                .tick
        };
        let before = tick(&player);
        player.shortcut(Left, "Watch again");
        assert!(tick(&player) < before);
        player.shortcut(Confirm, "Results");
        player.choose("Watch the replay", Screen::Viewer);
        player.back(Screen::GameOver);
        player.choose("Play again", Screen::Playing);

        let mut player = player.reopen(Opening::Title);
        player.choose("Scores", Screen::Scores);
        player.choose(&format!("B9C {score:>8}"), Screen::Viewer);
        player.shortcut(Right, "+5 secs");
        player.shortcut(Up, "Faster");
        player.rig.wait(1.1);
        player.shortcut(Confirm, "Pause");
        player.rig.wait(3.0);
        player.rig.shows("0:07");
        if player.has_pointer() {
            let end = player.scroll_to("Paused").max - Vec2::new(0.5, 25.0);
            player.drag(end.with_x(0.0), end);
            assert!(tick(&player) > before);
        }
        player.back(Screen::Scores);
        player.back(Screen::Title);
        player.choose("Replays", Screen::Replays);
        player.choose(&format!("classic · {score} points"), Screen::Viewer);
        player.back(Screen::Replays);
        player.back(Screen::Title);
    }
}

#[test]
fn every_page_of_the_help_can_be_read_to_its_end() {
    for mut player in Player::each() {
        player.choose("How to play", Screen::Help);
        for (tab, last_words) in [
            ("Campaign", "resets."),
            ("Enemies", "forget."),
            ("Saucers", "kill."),
            ("Torpedoes", "points."),
            ("Orbit", "them."),
            ("Versus", "you."),
            ("Controls", "aiming."),
        ] {
            player.shortcut(Right, tab);
            player.scroll_to(last_words);
        }
        if player.device != deflection_input::Device::Touch {
            player.scroll_to("F11 full screen");
        }
        player.back(Screen::Title);
    }
}

#[test]
fn every_game_can_be_started_paused_resumed_and_left() {
    for mut player in Player::each() {
        for (game, mode) in [
            ("Hunter", Mode::Hunter),
            ("Orbit", Mode::Orbit),
            ("Daily game", Mode::Classic),
            ("Range", Mode::Range),
        ] {
            player.choose(game, Screen::Playing);
            player.rig.wait(1.0);
            assert_eq!(
                player.rig.game().active().unwrap().setup.scenario.mode,
                mode
            );
            player.pause();
            player.choose("Settings", Screen::Settings);
            player.back(Screen::Pause);
            player.choose("Resume", Screen::Playing);
            player.pause();
            player.choose("Main menu", Screen::Title);
        }
    }
}

#[test]
fn the_ranges_menu_changes_the_aimer_and_launches_a_torpedo() {
    for mut player in Player::each() {
        player.choose("Range", Screen::Playing);
        player.rig.wait(1.2);
        player.pause();
        player.choose("Range controls", Screen::Range);
        player.step("Aimer", Right);
        player.rig.shows("Aimer < > sweep");
        player.back(Screen::Pause);
        player.choose("Range controls", Screen::Range);
        player.choose("Launch a torpedo", Screen::Playing);
        player.rig.wait(0.2);
        assert!(!player.rig.frame().homing.is_empty());
    }
}

#[test]
fn every_challenges_briefing_can_be_reached_and_left() {
    for mut player in Player::each() {
        player.choose("Challenges", Screen::Challenges);
        for index in 0..12 {
            player.choose(&format!("{:>2}  ", index + 1), Screen::Briefing);
            assert!(matches!(player.rig.game().kind, GameKind::Challenge(it) if it == index));
            player.shortcut(Back, "Challenges");
        }
    }
}

#[test]
fn a_won_challenge_is_marked_and_leads_to_the_next() {
    for mut player in Player::each() {
        player.choose("Challenges", Screen::Challenges);
        player.choose("Falling", Screen::Briefing);
        player.shortcut(Confirm, "Begin");
        player
            .rig
            .key(KeyCode::ArrowLeft, None, ButtonState::Pressed);
        player.rig.wait(0.7);
        player
            .rig
            .key(KeyCode::ArrowLeft, None, ButtonState::Released);
        player.thrust(true);
        player.rig.wait(2.5);
        player.thrust(false);
        player.rig.wait_for(Screen::GameOver);
        player.rig.wait(1.0);
        player.choose("Next challenge", Screen::Briefing);
        player.rig.shows("Rendezvous");
        assert!(player.rig.scores().challenges.contains("falling"));
    }
}

#[test]
fn two_players_take_turns_and_each_gets_a_score() {
    for mut player in Player::each() {
        player.choose("Two players", Screen::TwoPlayers);
        player.back(Screen::Title);
        player.choose("Two players", Screen::TwoPlayers);
        player.choose("Classic", Screen::Playing);
        for turn in 1..8 {
            player.crash(Screen::Handover);
            player.rig.shows(&format!("Player {}", turn % 2 + 1));
            player.shortcut(Back, "Pause");
            player.choose("Resume", Screen::Handover);
            player.choose("Ready", Screen::Playing);
        }
        player.crash(Screen::Debrief);
        // Neither a retry nor the fire key may skip the initials.
        player.rig.keys(&[KeyCode::KeyR, KeyCode::Space]);
        for whose in ["Player 1: high score", "Player 2: high score"] {
            player.rig.shows(whose);
            if player.has_pointer() {
                player.click("Done")
            } else {
                player.press(KeyCode::Enter, GamepadButton::Start)
            }
        }
        assert_eq!(player.rig.scores().board(Board::Classic).count(), 2);
        // It was "Play again" that led to them.
        assert_eq!(
            (player.rig.screen(), player.rig.frame().score()),
            (Screen::Playing, 0)
        );
    }
}

#[test]
fn the_game_starts_with_damaged_scores_and_says_so() {
    let saves = tempfile::tempdir().unwrap();
    std::fs::write(saves.path().join("scores.toml"), "version = 1\nentri").unwrap();
    let rig = Rig::open(Opening::Title, saves);
    rig.shows("scores.toml is damaged, and has been kept as scores.toml.damaged-1");
    rig.shows("Deflection");
}

#[test]
fn the_daily_games_seed_is_the_utc_date() {
    let rig = Rig::open(
        Opening::Game(GameKind::Daily(daily_seed())),
        tempfile::tempdir().unwrap(),
    );
    let date = std::process::Command::new("date")
        .args(["-u", "+%Y%m%d"])
        .output()
        .unwrap()
        .stdout;
    let (seed, today) = (
        rig.game().active().unwrap().setup.scenario.seed,
        String::from_utf8(date)
            .unwrap()
            .trim()
            .parse::<u64>()
            .unwrap(),
    );
    // Midnight may have come between the two.
    assert!(
        seed == today
            || Rig::open(Opening::Game(GameKind::Daily(daily_seed())), rig.saves)
                .game()
                .active()
                .unwrap()
                .setup
                .scenario
                .seed
                == today
    );
}

#[test]
fn a_game_that_is_left_keeps_its_score_and_game_over_leads_to_its_own_table() {
    let mut player = Player::on_keyboard();
    player.choose("Hunter", Screen::Playing);
    player.crash(Screen::Debrief);
    player.go(&[Confirm, Confirm]);
    player.choose("Scores", Screen::Scores);
    assert!(player.is_on("Hunter") && player.is_on("AAA"));
    player.go(&[Right]);
    player.rig.shows("No scores yet");
    player.back(Screen::GameOver);
    player.choose("Play again", Screen::Playing);
    player.thrust(true);
    while player.rig.frame().score() == 0 {
        player.rig.keys(&[KeyCode::Space, KeyCode::ArrowLeft]);
        player.rig.wait(0.2);
    }
    player.pause();
    player.choose("Main menu", Screen::Title);
    assert_eq!(player.rig.scores().board(Board::Hunter).count(), 2);
}

#[test]
fn a_replay_from_the_command_line_leads_back_to_the_title() {
    let bytes = include_bytes!("../../../tests/fixtures/v1/game.replay");
    let replay = deflection_game::replay::Replay::read(Source::new("game.replay", bytes)).unwrap();
    let mut player = Player::on_keyboard().reopen(Opening::Replay(replay.into()));
    assert_eq!(player.rig.screen(), Screen::Viewer);
    player
        .rig
        .shows("No taking over: this was recorded by a release with other rules");
    player.back(Screen::Title);
}

#[test]
fn the_debriefs_advice_is_the_helps_for_that_aimer() {
    for aimer in [
        deflection_gunnery::Aimer::Direct,
        deflection_gunnery::Aimer::Deadeye,
    ] {
        let mut rig = Rig::scenario(&format!(
            "reserve = 0\nship.position = [600, 300]\nsaucer = [{{ position = [400, 300], aimer = '{aimer}' }}]"
        ));
        rig.wait_for(Screen::Debrief);
        rig.wait(9.0);
        rig.shows(&deflection_catalogue::HELP.aimer(aimer).advice);
    }
}

#[test]
fn a_links_seed_is_for_one_game_and_playing_that_again_keeps_its_difficulty() {
    let mut player = Player::on_keyboard();
    let link = crate::link::Link::read("mode=hunter&seed=5&difficulty=hard").unwrap();
    let world = player.rig.app.world_mut();
    world.insert_resource(link.overrides);
    world.write_message(deflection_play::StartGame(link.game.unwrap()));
    player.settle();
    let terms = |player: &Player| {
        let setup = &player.rig.game().games[0].setup;
        (setup.scenario.seed == 5, setup.sheet.difficulty().name())
    };
    assert_eq!(terms(&player), (true, "hard"));
    player.pause();
    player.choose("Restart", Screen::Playing);
    assert_eq!(terms(&player), (false, "hard"));
    player.pause();
    player.choose("Main menu", Screen::Title);
    player.choose("Classic", Screen::Playing);
    assert_eq!(terms(&player), (false, "normal"));
}

#[test]
fn ctrl_alt_and_cmd_are_marked_as_clashes() {
    for key in [KeyCode::ControlLeft, KeyCode::AltRight, KeyCode::SuperLeft] {
        let mut player = Player::on_keyboard();
        let mut settings = player.rig.app.world_mut().resource_mut::<Settings>();
        (settings.bindings).bind(
            deflection_store::Action::Fire,
            0,
            deflection_store::Control::Key(key),
        );
        player.choose("Settings", Screen::Settings);
        player.choose("Keys and buttons", Screen::Bindings);
        player.rig.shows("close a tab");
    }
}
