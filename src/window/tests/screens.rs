//! Every screen, reached as a player would reach it.

use deflection_game::Mode;

use super::*;
use crate::{
    draw::{can_write, palette},
    input::Nav::{self, *},
    store::{Board, Scores, Settings},
};

/// A player with one device only.
struct Player {
    rig: Rig,
    on_gamepad: bool,
}

impl Player {
    fn each() -> [Self; 2] {
        [false, true].map(|on_gamepad| {
            let mut rig = Rig::title();
            if on_gamepad {
                rig.resize(720.0, 1280.0);
            }
            Self { rig, on_gamepad }
        })
    }

    fn press(&mut self, key: KeyCode, button: GamepadButton) {
        if self.on_gamepad {
            self.rig.button(button, 1.0);
            self.rig.button(button, 0.0);
            self.rig.frames(3, 0.0);
        } else {
            self.rig.keys(&[key]);
        }
        let page = Rect::from_center_half_size(Vec2::ZERO, self.rig.canvas().half);
        for (words, area) in &self.rig.canvas().words {
            assert!(
                page.contains(area.min) && page.contains(area.max) && words.chars().all(can_write),
                "{words:?}"
            );
        }
    }

    fn go(&mut self, navs: &[Nav]) {
        use {GamepadButton as Pad, KeyCode::*};
        for nav in navs {
            let (key, button) = match nav {
                Up => (ArrowUp, Pad::DPadUp),
                Down => (ArrowDown, Pad::DPadDown),
                Left => (ArrowLeft, Pad::DPadLeft),
                Right => (ArrowRight, Pad::DPadRight),
                Confirm => (Enter, Pad::South),
                Back => (Escape, Pad::East),
            };
            self.press(key, button);
        }
    }

    fn pause(&mut self) {
        self.press(KeyCode::Escape, GamepadButton::Start);
    }

    /// Moves down the menu until the cursor is on the row with these words.
    #[track_caller]
    fn find(&mut self, words: &str) {
        let is_on_it = |rig: &Rig| {
            let chosen = rig
                .canvas()
                .lines
                .iter()
                .filter(|line| line.pen == palette::CHOSEN);
            let rows = rig
                .canvas()
                .words
                .iter()
                .filter(|(text, _)| text.contains(&words.to_uppercase()));
            rows.map(|(_, area)| area.inflate(1.0))
                .any(|area| chosen.clone().any(|line| area.contains(line.ends[0])))
        };
        self.go(&[Up]);
        assert!(
            (0..20).any(|_| (self.go(&[Down]), is_on_it(&self.rig)).1),
            "no {words:?} in {}",
            self.rig.text()
        );
    }

    #[track_caller]
    fn choose(&mut self, words: &str, leads_to: Screen) {
        self.find(words);
        self.go(&[Confirm]);
        assert_eq!(self.rig.screen(), leads_to);
    }

    /// Flies at full thrust until the ships run out or the turn passes.
    fn crash(&mut self, until: Screen) {
        self.thrust(true);
        self.press(KeyCode::ArrowLeft, GamepadButton::DPadLeft);
        self.rig.wait_for(until);
        self.thrust(false);
        self.rig.wait(1.0);
    }

    fn thrust(&mut self, is_on: bool) {
        match self.on_gamepad {
            true => self.rig.button(GamepadButton::RightTrigger2, is_on.into()),
            false => self.rig.key(
                KeyCode::ArrowUp,
                None,
                if is_on {
                    ButtonState::Pressed
                } else {
                    ButtonState::Released
                },
            ),
        }
    }
}

#[test]
fn a_game_ends_in_a_debrief_initials_a_score_and_a_replay_that_are_there_next_time() {
    for mut player in Player::each() {
        player.choose("Classic", Screen::Playing);
        player.crash(Screen::Debrief);
        let score = player.rig.frame().status.score;
        player.go(&[Confirm]);
        player.rig.shows("number 1 on the table");
        player.go(&[Up, Right, Down, Right, Up, Up, Confirm]);
        player.rig.shows(&format!("{score} points"));
        player.choose("Play again", Screen::Playing);

        player.rig = Rig::open(Opening::Title, player.rig.saves);
        player.choose("Scores", Screen::Scores);
        player.choose(&format!("B9C {score:>8}"), Screen::Viewer);
        player.go(&[Right, Up]);
        player.rig.wait(1.1);
        player.go(&[Confirm]);
        player.rig.wait(3.0);
        player.rig.shows("0:07");
        player.go(&[Back, Back]);
        player.choose("Replays", Screen::Replays);
        player.choose(&format!("classic {score}"), Screen::Viewer);
    }
}

#[test]
fn every_other_screen_can_be_reached_and_left() {
    for mut player in Player::each() {
        player.choose("How to play", Screen::Help);
        for page in [
            "saucers  2/4",
            "pn3d-improved",
            "orbit  4/4",
            "controls  1/4",
        ] {
            player.go(&[Right]);
            player.rig.shows(page);
        }
        player.go(&[Back]);
        for (game, mode) in [
            ("Hunter", Mode::Hunter),
            ("Orbit", Mode::Orbit),
            ("Daily game", Mode::Classic),
            ("Range", Mode::Range),
        ] {
            player.choose(game, Screen::Playing);
            player.rig.wait(1.0);
            assert_eq!(player.rig.play().seat().unwrap().setup.scenario.mode, mode);
            player.pause();
            if mode == Mode::Range {
                player.choose("Range controls", Screen::Range);
                player.go(&[Right]);
                player.rig.shows("< sweep >");
                player.go(&[Back]);
            }
            player.choose("Title", Screen::Title);
        }
        for index in 1..=12 {
            player.choose("Challenges", Screen::Challenges);
            player.choose(&format!("{index:>2}  "), Screen::Briefing);
            player.go(&[Back]);
        }
    }
}

#[test]
fn a_won_challenge_is_marked_and_leads_to_the_next() {
    for mut player in Player::each() {
        player.choose("Challenges", Screen::Challenges);
        player.choose("Falling", Screen::Briefing);
        player.go(&[Confirm]);
        player.thrust(true);
        player.rig.wait(0.7);
        player.thrust(false);
        player.rig.wait_for(Screen::GameOver);
        player.choose("Next challenge", Screen::Briefing);
        player.rig.shows("Rendezvous");
        assert!(
            player
                .rig
                .app
                .world()
                .resource::<Scores>()
                .challenges
                .contains("falling")
        );
    }
}

#[test]
fn two_players_take_turns_and_each_gets_a_score() {
    let [mut player, _] = Player::each();
    player.choose("Two players", Screen::TwoPlayers);
    player.choose("Classic", Screen::Playing);
    for turn in 1..8 {
        player.crash(Screen::Handover);
        player.rig.shows(&format!("Player {}", turn % 2 + 1));
        player.go(&[Confirm]);
    }
    player.crash(Screen::Debrief);
    // Neither a retry nor the fire key may skip the initials.
    player.rig.keys(&[KeyCode::KeyR, KeyCode::Space]);
    player.rig.shows("Player 1: number");
    player.go(&[Confirm, Confirm]);
    player.rig.shows("number 1 on the table");
    player.rig.shows("number 2 on the table");
    assert_eq!(
        player
            .rig
            .app
            .world()
            .resource::<Scores>()
            .board(Board::Classic)
            .count(),
        2
    );
}

#[test]
fn a_game_with_cheats_a_sun_or_less_speed_is_marked_and_kept_off_the_table() {
    for (setting, mark) in [
        ("Cheats", "cheats"),
        ("Sun", "changed rules"),
        ("Game speed", "slowed"),
    ] {
        let [mut player, _] = Player::each();
        player.choose("Settings", Screen::Settings);
        player.find(setting);
        player.go(&[Left, Back]);
        player.choose("Classic", Screen::Playing);
        player.rig.keys(&[KeyCode::F8]);
        player.crash(Screen::Debrief);
        player.go(&[Confirm]);
        player.rig.shows(&format!("off the table: {mark}"));
        assert!(
            player.rig.frame().status.score > 0
                && *player.rig.app.world().resource::<Scores>() == Scores::default()
        );
    }
}

#[test]
fn a_rebinding_shows_its_conflict_takes_effect_and_is_saved() {
    for mut player in Player::each() {
        player.choose("Settings", Screen::Settings);
        player.choose("Keys and buttons", Screen::Bindings);
        player.go(&[Down, Down, Down, Confirm]);
        player.press(KeyCode::KeyQ, GamepadButton::West);
        player.rig.shows("is both Fire and Decoy");
        player.go(&[Confirm]);
        player.press(KeyCode::KeyX, GamepadButton::RightTrigger);
        assert!(!player.rig.text().contains("CONFLICT"));

        player.rig = Rig::open(Opening::Game(Plan::Solo(Mode::Classic)), player.rig.saves);
        assert_ne!(
            *player.rig.app.world().resource::<Settings>(),
            Settings::default()
        );
        player.press(KeyCode::Space, GamepadButton::South);
        player.press(KeyCode::KeyX, GamepadButton::RightTrigger);
        player.rig.wait(0.2);
        assert_eq!(
            player
                .rig
                .frame()
                .bodies
                .iter()
                .filter(|body| body.thing.owner().is_some())
                .count(),
            1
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
    let rig = Rig::open(Opening::Game(Plan::Daily), tempfile::tempdir().unwrap());
    let date = std::process::Command::new("date")
        .args(["-u", "+%Y%m%d"])
        .output()
        .unwrap()
        .stdout;
    let (seed, today) = (
        rig.play().seat().unwrap().setup.scenario.seed,
        String::from_utf8(date)
            .unwrap()
            .trim()
            .parse::<u64>()
            .unwrap(),
    );
    // Midnight may have come between the two.
    assert!(
        seed == today
            || Rig::open(Opening::Game(Plan::Daily), rig.saves)
                .play()
                .seat()
                .unwrap()
                .setup
                .scenario
                .seed
                == today
    );
}

#[test]
fn a_game_that_is_left_keeps_its_score_and_game_over_leads_to_its_own_table() {
    let [mut player, _] = Player::each();
    player.choose("Hunter", Screen::Playing);
    player.crash(Screen::Debrief);
    player.go(&[Confirm, Confirm]);
    player.choose("Scores", Screen::Scores);
    player.rig.shows("< Hunter >");
    player.go(&[Back]);
    player.choose("Play again", Screen::Playing);
    player.thrust(true);
    while player.rig.frame().status.score == 0 {
        player.rig.keys(&[KeyCode::Space, KeyCode::ArrowLeft]);
        player.rig.wait(0.2);
    }
    player.pause();
    player.choose("Title", Screen::Title);
    assert_eq!(
        player
            .rig
            .app
            .world()
            .resource::<Scores>()
            .board(Board::Hunter)
            .count(),
        2
    );
}
