//! Several players at one machine.

use GamepadButton::{DPadLeft, RightTrigger2, South, Start};
use KeyCode::*;
use deflection_canvas::palette;
use deflection_game::{Difficulty, Mode, frame::RoundPhase};
use deflection_input::{Controller, Device, Nav, Party};
use deflection_play::{ShownFrame, Together};
use deflection_store::{Action, Board, Half, Table};

use super::{player::Player, *};

impl Rig {
    fn party(&self) -> &[Controller] {
        self.app.world().resource::<Party>().members()
    }

    /// Which ships thrust, and which have a shot in flight.
    fn who_acts(&mut self) -> (Vec<usize>, Vec<usize>) {
        self.frames(3, 0.02);
        let bodies = &self.frame().bodies;
        let of = |is_so: fn(&&deflection_game::frame::BodyView) -> bool| {
            bodies
                .iter()
                .filter(is_so)
                .filter_map(|body| body.player)
                .collect()
        };
        (
            of(|body| body.thrust > 0.0),
            of(|body| body.kind == Kind::MISSILE),
        )
    }

    /// Presses a button of this pad, after a while.
    fn push_on(&mut self, pad: Entity, button: GamepadButton) {
        self.gamepad = pad;
        self.wait(0.2);
        self.push(button);
        self.frames(3, 0.0);
    }
}

fn at_seats(mut player: Player) -> Player {
    player.choose("Together", Screen::Together);
    player.choose("At this machine", Screen::Join);
    player
}

/// Two on the keyboard, at the choice of a game.
fn two_at_games() -> Player {
    let mut player = at_seats(Player::on_keyboard());
    player.rig.keys(&[Space, Slash, Enter]);
    assert_eq!(player.rig.screen(), Screen::TogetherGames);
    player
}

/// Four pads in a game of Classic whose rocks are still far off.
fn four_pads() -> (Player, [Entity; 4]) {
    let mut player = at_seats(Player::new(Device::Gamepad, 1280.0, 720.0));
    let pads = [(); 4].map(|()| player.rig.plug_in(0.0));
    pads.iter().for_each(|pad| player.rig.push_on(*pad, South));
    assert_eq!(player.rig.party(), pads.map(Controller::Pad));
    player.rig.push_on(pads[2], Start);
    player.choose("Co-op classic", Screen::Playing);
    (player, pads)
}

#[test]
fn four_pads_each_fly_only_their_own_ship() {
    for own in 0..4 {
        let (Player { mut rig, .. }, pads) = four_pads();
        let headings =
            |rig: &Rig| [0, 1, 2, 3].map(|number| rig.frame().ship(number).unwrap().heading);
        let before = headings(&rig);
        rig.gamepad = pads[own];
        rig.button(RightTrigger2, 1.0);
        rig.stick(GamepadAxis::LeftStickX, 1.0);
        rig.push(South);
        rig.key(ArrowUp, None, ButtonState::Pressed);
        rig.tap(Space);
        assert_eq!(rig.who_acts(), (vec![own], vec![own]));
        let turned = (0..4).filter(|&number| headings(&rig)[number] != before[number]);
        assert_eq!(turned.collect::<Vec<_>>(), [own]);
    }
}

#[test]
fn a_pad_that_is_unplugged_pauses_the_game_and_gets_its_seat_back() {
    for is_known_again in [true, false] {
        let (Player { mut rig, .. }, pads) = four_pads();
        rig.gamepad = pads[1];
        rig.connection(GamepadConnection::Disconnected);
        rig.wait(2.0);
        assert_eq!(rig.screen(), Screen::Pause);
        rig.shows("Player 2's pad is unplugged");
        // A neighbour's press does not take it.
        rig.push_on(pads[3], DPadLeft);
        let back = if is_known_again {
            rig.plug_in_again(pads[1])
        } else {
            rig.plug_in(0.0)
        };
        rig.push_on(back, DPadLeft);
        assert_eq!(
            rig.party(),
            [pads[0], back, pads[2], pads[3]].map(Controller::Pad)
        );
        rig.push_on(back, Start);
        rig.button(RightTrigger2, 1.0);
        assert_eq!(rig.who_acts().0, [1]);
    }
}

#[test]
fn a_pad_that_is_seen_twice_takes_one_seat() {
    let Player { mut rig, .. } = at_seats(Player::on_keyboard());
    let twins = [rig.plug_in(0.0), rig.plug_in(0.0)];
    for _ in 0..3 {
        rig.wait(0.5);
        for twin in twins {
            rig.gamepad = twin;
            rig.push(South);
            rig.frames(1, 0.02);
        }
    }
    assert_eq!(rig.party(), [Controller::Pad(twins[0])]);
}

#[test]
fn each_half_of_the_keyboard_flies_its_own_ship_in_the_order_of_joining() {
    let mut player = at_seats(Player::on_keyboard());
    player.rig.keys(&[Slash, Enter]);
    player.rig.shows("One more player is needed");
    player.rig.keys(&[KeyW, Enter]);
    player.choose("Co-op classic", Screen::Playing);
    let rig = &mut player.rig;
    rig.key(KeyW, None, ButtonState::Pressed);
    rig.tap(Slash);
    assert_eq!(rig.who_acts(), (vec![1], vec![0]));
    assert_eq!(rig.text().matches("HYPERSPACE").count(), 2);
}

#[test]
fn held_keys_light_up_and_can_be_changed() {
    let mut player = at_seats(Player::on_keyboard());
    player.rig.keys(&[Space, Slash]);
    let lit = |rig: &Rig, player| picture::drawn(rig, palette::player(player).wide(2.6)).len();
    assert_eq!([lit(&player.rig, 0), lit(&player.rig, 1)], [0, 0]);
    player.rig.key(ArrowUp, None, ButtonState::Pressed);
    player.settle();
    assert!(lit(&player.rig, 0) == 0 && lit(&player.rig, 1) > 0);
    player.rig.key(ArrowUp, None, ButtonState::Released);

    // The first player's "left" takes the second's "fire", who gets the freed key. P is refused.
    player.rig.keys(&[Tab, Enter, Slash, Enter, KeyP]);
    player.rig.shows("P has another use");
    let keys = player.reopen(Opening::Title).rig.settings().shared_keys;
    assert_eq!(
        [keys.find(Slash), keys.find(KeyA)],
        [
            Some((Half::Left, Action::Left)),
            Some((Half::Right, Action::Fire))
        ]
    );
}

#[test]
fn every_page_of_playing_together_fits_every_window() {
    for player in Player::each() {
        let mut player = at_seats(player);
        player.rig.keys(&[Space, Slash]);
        player.settle();
        player.rig.keys(&[Tab]);
        player.back(Screen::Join);
        player.rig.keys(&[Enter]);
        player.choose("Versus", Screen::Versus);
        player.step("Computer 1", Nav::Right);
        player.step("Computer 2", Nav::Left);
        player.step("First to", Nav::Left);
        player.step("First to", Nav::Left);
        player.choose("Start", Screen::Playing);
        assert_eq!(
            [1, 2, 3].map(|number| player.rig.game().computer(number)),
            [None, Some(Difficulty::Easy), Some(Difficulty::Hard)]
        );
        player.rig.wait_for(Screen::MatchOver);
        player.rig.wait(2.0);
        player.settle();
        player.rig.shows("wins");
        player.choose("Change the match", Screen::Versus);
        assert_eq!(player.rig.party().len(), 2);
    }
}

#[test]
fn a_round_ends_with_its_fatal_moment_slowly_and_the_next_begins_on_time() {
    let duel = Together {
        mode: Mode::Versus,
        difficulty: Difficulty::Normal,
        people: 1,
        computers: vec![Difficulty::Hard],
        wins: None,
        arena: None,
    };
    let mut rig = Rig::open(
        Opening::Game(GameKind::Together(duel)),
        tempfile::tempdir().unwrap(),
    );
    let shown = |rig: &Rig| rig.app.world().resource::<ShownFrame>().frame.clone();
    assert!((0..400).any(|_| (rig.wait(0.1), rig.game().shows_fatal_moment()).1));
    let (first, lost) = (
        shown(&rig),
        rig.game()
            .active()
            .unwrap()
            .last_loss
            .last()
            .unwrap()
            .frame
            .tick,
    );
    assert!(first.tick < lost && first.ship(0).is_some());
    rig.shows("Player 2 wins the round");
    rig.wait(1.0);
    assert!((17..=19).contains(&(shown(&rig).tick - first.tick)));
    rig.wait(1.8);
    assert!(shown(&rig).tick > lost && shown(&rig).ship(0).is_none());
    rig.wait(1.7);
    assert_eq!(
        (shown(&rig).wave, shown(&rig).versus.unwrap().phase),
        (2, RoundPhase::Truce)
    );
    rig.shows("Round 2");
}

#[test]
fn co_op_has_score_tables_of_its_own() {
    let mut player = two_at_games();
    player.choose("Co-op classic", Screen::Playing);
    player.rig.key(KeyW, None, ButtonState::Pressed);
    player.crash(Screen::Debrief);
    let scores = player.rig.scores();
    let team = Table {
        players: 2,
        ..Board::Classic.into()
    };
    assert_eq!(
        [
            scores.board(team).count(),
            scores.board(Board::Classic).count()
        ],
        [1, 0]
    );

    let mut player = player.reopen(Opening::Title);
    player.choose("Scores", Screen::Scores);
    player.go(&[Nav::Right]);
    player.rig.shows("No scores yet");
    player.rig.keys(&[KeyC]);
    player.rig.shows("AAA");
}

#[test]
fn in_the_campaign_each_chooses_a_ship_and_the_saved_run_asks_for_both_again() {
    let mut player = two_at_games();
    player.choose("Co-op campaign", Screen::Campaign);
    player.choose("New run", Screen::NewRun);
    for number in [1, 2] {
        player.rig.shows(&format!("Player {number}: choose a ship"));
        player.go(&[Nav::Confirm]);
    }
    while player.rig.frame().sector.is_none() || player.rig.screen() != Screen::Playing {
        player.go(&[Nav::Confirm]);
        player.rig.wait(0.5);
    }
    player.rig.wait(1.0);
    player.rig.key(ArrowUp, None, ButtonState::Pressed);
    assert_eq!(player.rig.who_acts().0, [1]);

    let mut player = player.reopen(Opening::Game(GameKind::Solo(Mode::Campaign)));
    player.rig.wait_for(Screen::Join);
    player.rig.wait(2.0);
    player.rig.keys(&[Space, Slash, Enter]);
    assert_eq!(
        (player.rig.screen(), player.rig.game().ships()),
        (Screen::Playing, 2)
    );
}
