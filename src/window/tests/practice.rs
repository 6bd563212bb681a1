//! "Try that again", and taking over from a replay.

use deflection_game::{Game, Inputs, Mode, replay::Replay, scenario::Pilot};
use deflection_input::Nav::*;
use deflection_play::{EventFile, Results, ShownFrame};
use deflection_store::{Board, Store};

use super::{player::Player, *};

const DOOMED: &str = "reserve = 0\nship = { position = [600, 200] }\nasteroid = [{ position = [600, 700], velocity = [0, -80] }]";

fn load(text: &str) -> Setup {
    Setup::load(Source::new("test", text.as_bytes()), None).unwrap()
}

fn hash_at(setup: &Setup, tick: u64) -> u64 {
    let mut game = Game::new(setup);
    (0..tick).for_each(|_| game.step(&Inputs::default()));
    game.hash()
}

fn hash(rig: &mut Rig) -> u64 {
    rig.app.world_mut().non_send_mut::<CurrentGame>().games[0].hash()
}

fn try_again(player: &mut Player, label: &str) {
    player.shortcut_by(KeyCode::KeyT, GamepadButton::West, label);
}

fn record(setup: &Setup, ticks: usize) -> Replay {
    Replay::record(setup, &vec![Inputs::default(); ticks])
}

#[test]
fn one_press_takes_over_three_seconds_before_the_hit_and_one_more_goes_again() {
    let setup = load(DOOMED);
    for player in Player::each() {
        let mut player = player.reopen(Opening::Game(GameKind::Scenario(setup.clone().into())));
        player.rig.wait_for(Screen::Debrief);
        let hit = player.rig.game().games[0]
            .last_loss
            .last()
            .unwrap()
            .frame
            .tick;
        for _ in 0..2 {
            player.rig.wait_for(Screen::Debrief);
            player.rig.wait(1.0);
            try_again(&mut player, "Try that again");
            player.rig.wait(1.0);
            player.settle();
            assert_eq!(player.rig.screen(), Screen::Countdown);
            player.rig.shows("Practice · unranked");
            player.rig.shows("Get ready");
            assert_eq!(hash(&mut player.rig), hash_at(&setup, hit - 180));
        }
        player.rig.wait_for(Screen::Debrief);
        player.rig.wait(1.0);
        player.shortcut(Confirm, "Stop practising");
        player.rig.shows("Destroyed by");
        player.choose("Try that again", Screen::Countdown);
    }
}

#[test]
fn getting_through_is_marked_and_a_key_goes_back_in_mid_flight() {
    let mut rig = Rig::scenario(DOOMED);
    rig.wait_for(Screen::Debrief);
    rig.keys(&[KeyCode::KeyT]);
    let start = hash(&mut rig);
    rig.wait_for(Screen::Playing);
    rig.key(KeyCode::ArrowLeft, None, ButtonState::Pressed);
    rig.wait(0.4);
    rig.key(KeyCode::ArrowLeft, None, ButtonState::Released);
    rig.key(KeyCode::ArrowUp, None, ButtonState::Pressed);
    rig.wait(4.0);
    rig.shows("You got out of it");
    rig.tap(KeyCode::KeyT);
    rig.frames(3, 0.1);
    assert_eq!((rig.screen(), hash(&mut rig)), (Screen::Countdown, start));
}

#[test]
fn practice_saves_nothing_and_a_high_score_still_gets_its_initials() {
    let mut player = Player::on_keyboard();
    let path = player.rig.saves.path().join("events.json");
    player
        .rig
        .app
        .insert_resource(EventFile::create(&path).unwrap());
    player.choose("Classic", Screen::Playing);
    player.crash(Screen::Debrief);
    let saved = |rig: &Rig| {
        let store = rig.app.world().resource::<Store>();
        let events = std::fs::read(&path).unwrap();
        (rig.scores().clone(), store.files(), events)
    };
    let (before, score) = (saved(&player.rig), player.rig.frame().score());
    try_again(&mut player, "Try that again");
    player.crash(Screen::Debrief);
    try_again(&mut player, "Try that again");
    player.rig.wait(2.0);
    player.pause();
    player.choose("Stop practising", Screen::Initials);
    assert!(saved(&player.rig) == before);
    assert_eq!(
        player.rig.app.world().resource::<Results>().0[0].score,
        score
    );

    player.go(&[Up, Confirm]);
    let entries: Vec<_> = player.rig.scores().board(Board::Classic).collect();
    assert!(matches!(entries[..], [it] if it.score == score && it.initials == "BAA"));
}

pub(super) fn won_challenge() -> Replay {
    let solved = [
        include_str!("../../../assets/challenges/falling.toml"),
        include_str!("../../../tests/solutions/falling.toml"),
    ];
    record(&load(&solved.join("\n")), 1900)
}

#[test]
fn a_challenge_that_is_won_in_practice_earns_nothing() {
    let replay = won_challenge();
    let mut player = Player::on_keyboard().reopen(Opening::Replay(replay.into()));
    player.go(&[Right; 5]);
    try_again(&mut player, "Take over");
    player.rig.wait_for(Screen::PracticeOver);
    player.rig.wait(1.0);
    player.settle();
    player.rig.shows("Well flown");
    assert_eq!(*player.rig.scores(), Scores::default());

    player.choose("Stop practising", Screen::Viewer);
    player.go(&[Confirm, Right, Right]);
    try_again(&mut player, "Take over");
    player.rig.shows("nothing left to fly");
}

#[test]
fn a_replay_is_taken_over_at_the_moment_shown_and_is_there_again_afterwards() {
    let setup = Setup::standard(Mode::Hunter, 5).piloted_by(Pilot::Auto);
    let replay = record(&setup, 900);
    for player in Player::each() {
        let mut player = player.reopen(Opening::Replay(replay.clone().into()));
        player.shortcut(Right, "+5 secs");
        player.rig.wait(1.0);
        let shown = |rig: &Rig| rig.app.world().resource::<ShownFrame>().frame.tick;
        let tick = shown(&player.rig);
        try_again(&mut player, "Take over");
        player.rig.wait_for(Screen::Countdown);
        assert_eq!(hash(&mut player.rig), hash_at(&setup, tick));
        assert!(player.rig.game().practice().unwrap().ticks_rerun < 300);

        player.pause();
        player.choose("Stop practising", Screen::Viewer);
        assert_eq!(shown(&player.rig), tick);
        player.back(Screen::Title);
    }
}

#[test]
fn a_replay_that_now_plays_differently_says_from_when_and_is_taken_over_only_before_that() {
    let text = "ship.position = [600, 200]\ninput = [{ from = 2.5, hold = ['thrust'] }]";
    let json = serde_json::to_string(&record(&load(text), 600)).unwrap();
    let changed: Replay = serde_json::from_str(&json.replace("['thrust']", "['left']")).unwrap();
    let mut player = Player::on_keyboard().reopen(Opening::Replay(changed.into()));
    player.go(&[Right]);
    try_again(&mut player, "Take over");
    player.rig.wait(5.0);
    player.rig.shows("No taking over from 0:02 on");
    assert_eq!(player.rig.screen(), Screen::Viewer);

    player.go(&[Confirm, Left]);
    try_again(&mut player, "Take over");
    player.rig.wait_for(Screen::Playing);
    player.rig.wait(4.0);
    // The script has let go of the ship.
    let [now, then] = [player.rig.frame(), &Game::new(&load(text)).frame()]
        .map(|frame| frame.ship(0).unwrap().heading);
    assert_eq!(now, then);
}
