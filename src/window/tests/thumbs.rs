//! Flying by touch.

use deflection_game::{Button, Controls, Mode};
use deflection_input::{Device, TouchControls};
use deflection_store::Action;

use super::{player::Player, *};

const STOCKED: &str = "mode = 'hunter'\nship = { position = [600, 400] }";
const SIZES: [(f32, f32); 4] = [
    (844.0, 390.0),
    (568.0, 320.0),
    (390.0, 844.0),
    (1180.0, 820.0),
];

impl Rig {
    fn touched() -> Self {
        let mut rig = Self::scenario(STOCKED);
        rig.touch(Vec2::ZERO);
        rig.wait(0.2);
        rig
    }

    fn spot(&self, action: Action) -> (Vec2, f32) {
        let mut spots = self
            .app
            .world()
            .resource::<TouchControls>()
            .buttons()
            .iter();
        let spot = spots.find(|button| button.action == action).unwrap();
        (spot.centre, spot.radius)
    }

    fn touch(&mut self, at: Vec2) {
        self.finger(9, TouchPhase::Started, at);
        self.finger(9, TouchPhase::Ended, at);
    }

    /// The controls of the next tick.
    fn next_controls(&mut self) -> Controls {
        let tick = self.frame().tick;
        while self.frame().tick == tick {
            self.frames(1, 0.01);
        }
        self.game().games[0].game().inputs().player(0)
    }
}

#[test]
fn the_controls_are_drawn_only_from_a_touch_until_a_key() {
    let mut rig = Rig::scenario(STOCKED);
    rig.wait(0.2);
    assert!(!rig.text().contains("FIRE"));
    rig.touch(Vec2::ZERO);
    rig.wait(0.2);
    for word in ["Thrust", "Fire", "Hyper", "Decoy", "Torpedo"] {
        rig.shows(word);
    }
    rig.keys(&[KeyCode::ArrowLeft]);
    assert!(!rig.text().contains("FIRE"));
}

#[test]
fn two_thumbs_turn_thrust_and_fire_at_once() {
    let mut rig = Rig::touched();
    super::spectacle::set(&mut rig, |settings| {
        settings.steering = deflection_store::Steering::Turn
    });
    let ((stick, radius), (fire, _)) = (rig.spot(Action::Thrust), rig.spot(Action::Fire));
    rig.finger(1, TouchPhase::Started, stick);
    assert_eq!(rig.next_controls(), Controls::default());
    rig.finger(1, TouchPhase::Moved, stick + vec2(-3.0, 0.8) * radius);
    rig.finger(2, TouchPhase::Started, fire);
    let all = Controls::new(1.0, 0.0).with(Button::Thrust, true);
    assert_eq!(rig.next_controls(), all.with(Button::Fire, true));
    let shots = (0..20).filter(|_| rig.next_controls() != all).count();
    assert_eq!(shots, 2, "a held button fires every ten ticks");

    rig.finger(2, TouchPhase::Canceled, fire);
    rig.finger(1, TouchPhase::Moved, stick + vec2(0.43, 0.0) * radius);
    assert_eq!(rig.next_controls(), Controls::new(-0.5, 0.0));
    rig.finger(1, TouchPhase::Ended, stick);
    assert_eq!(rig.next_controls(), Controls::default());
}

#[test]
fn a_tap_within_one_frame_works_each_button_once() {
    let mut rig = Rig::touched();
    for (action, button) in [
        (Action::Decoy, Button::Decoy),
        (Action::Torpedo, Button::Torpedo),
        (Action::Fire, Button::Fire),
        (Action::Hyperspace, Button::Hyperspace),
    ] {
        rig.touch(rig.spot(action).0);
        assert_eq!(rig.next_controls(), Controls::default().with(button, true));
        assert_eq!(rig.next_controls(), Controls::default());
    }
}

#[test]
fn the_controls_keep_clear_of_each_other_and_of_all_text_and_a_third_finger_pauses() {
    for (width, height) in SIZES {
        for mode in [Mode::Hunter, Mode::Campaign, Mode::Versus, Mode::Range] {
            let player = Player::new(Device::Touch, width, height);
            let mut player = player.reopen(Opening::Game(GameKind::Solo(mode)));
            player.rig.touch(Vec2::ZERO);
            player.rig.wait(1.0);
            if player.rig.screen() == Screen::Mods {
                player.take_mod(Screen::Playing);
                player.rig.wait(1.0);
            }
            player.settle();
            let spots = player
                .rig
                .app
                .world()
                .resource::<TouchControls>()
                .buttons()
                .to_vec();
            for (index, spot) in spots.iter().enumerate() {
                let is_clear = |other: &_| {
                    let deflection_input::TouchButton { centre, radius, .. } = other;
                    spot.centre.distance(*centre) > spot.radius + radius
                };
                assert!(spots[..index].iter().all(is_clear));
                assert!(
                    (spot.centre.abs() + spot.radius)
                        .cmplt(player.rig.canvas().half)
                        .all()
                );
                assert!(2.0 * spot.radius * player.rig.canvas().scale >= 44.0);
            }
            player.rig.finger(1, TouchPhase::Started, spots[0].centre);
            player.rig.finger(2, TouchPhase::Started, spots[1].centre);
            player.pause();
        }
    }
}

#[test]
fn a_thumb_that_is_still_tapping_when_the_game_ends_presses_nothing() {
    let mut player = Player::new(Device::Touch, 844.0, 390.0);
    player.rig = Rig::scenario(
        "reserve = 0\nship.position = [600, 200]\nasteroid = [{ position = [600, 300], velocity = [0, -80] }]",
    );
    player.rig.touch(Vec2::ZERO);
    player.rig.wait_for(Screen::Debrief);
    player.click("Results");
    assert_eq!(player.rig.screen(), Screen::Debrief);
    player.rig.wait(1.0);
    player.click("Results");
    assert_eq!(player.rig.screen(), Screen::GameOver);
}

#[test]
fn a_hidden_window_pauses_and_lets_go_of_the_stick() {
    let mut rig = Rig::touched();
    let (stick, radius) = rig.spot(Action::Thrust);
    rig.finger(1, TouchPhase::Started, stick + Vec2::Y * radius);
    rig.wait(0.2);
    let (window, occluded) = (Entity::PLACEHOLDER, true);
    (rig.app.world_mut()).write_message(bevy::window::WindowOccluded { window, occluded });
    rig.frames(3, 0.0);
    assert_eq!(rig.screen(), Screen::Pause);
    assert!(!rig.app.world().resource::<TouchControls>().thrusts());
}

#[test]
fn a_finger_is_told_of_no_key_and_is_still_shown_whether_its_ship_is_seen() {
    let player = Player::new(Device::Touch, 844.0, 390.0);
    let mut player = player.reopen(Opening::Game(GameKind::Solo(Mode::Campaign)));
    player.take_mod(Screen::Playing);
    player.rig.touch(Vec2::ZERO);
    player.rig.wait(1.0);
    player.rig.shows("Hidden: next shot");
    player.pause();
    player.choose("How to play", Screen::Help);
    player.click("Controls");
    player.rig.shows("Left thumb");
}

#[test]
fn the_pause_heading_crosses_nothing_of_the_campaigns_display() {
    for (width, height) in SIZES {
        let player = Player::new(Device::Touch, width, height);
        let mut player = player.reopen(Opening::Game(GameKind::Solo(Mode::Campaign)));
        player.rig.touch(Vec2::ZERO);
        player.rig.wait(3.0);
        player.pause();
        let heading = player.sees("Paused").unwrap();
        let covers = player.rig.canvas().covers.iter();
        let there = covers.filter(|cover| !cover.intersect(heading).is_empty());
        assert_eq!(there.count(), 1, "{width} × {height}");
    }
}

#[test]
fn the_gizmos_button_says_what_it_will_do() {
    let mut player = Player::new(Device::Touch, 844.0, 390.0);
    player.rig = Rig::touched();
    player.click("Show gizmos");
    player.click("Hide gizmos");
    player.rig.shows("Show gizmos");
}

#[test]
fn a_thumb_that_waits_on_the_stick_steers_when_play_starts_and_blocks_no_button() {
    let mut player = Player::new(Device::Touch, 844.0, 390.0);
    player.rig = Rig::touched();
    let (stick, radius) = player.rig.spot(Action::Thrust);
    player.rig.finger(5, TouchPhase::Started, Vec2::Y * 90.0);
    player.pause();
    player
        .rig
        .finger(1, TouchPhase::Started, stick + Vec2::Y * radius);
    player.choose("Resume", Screen::Playing);
    assert_eq!(
        player.rig.next_controls(),
        Controls::default().with(Button::Thrust, true)
    );
}

#[test]
fn a_thumb_that_is_put_on_the_stick_during_a_countdown_steers() {
    let mut player = Player::new(Device::Touch, 844.0, 390.0);
    player.rig = Rig::scenario(
        "reserve = 0\nship.position = [600, 200]\nasteroid = [{ position = [600, 500], velocity = [0, -80] }]",
    );
    player.rig.touch(Vec2::ZERO);
    player.rig.wait(0.2);
    let (stick, radius) = player.rig.spot(Action::Thrust);
    player.rig.wait_for(Screen::Debrief);
    player.rig.wait(1.0);
    player.choose("Try that again", Screen::Countdown);
    player
        .rig
        .finger(1, TouchPhase::Started, stick + Vec2::Y * radius);
    player.rig.wait_for(Screen::Playing);
    assert_eq!(
        player.rig.next_controls(),
        Controls::default().with(Button::Thrust, true)
    );
}

#[test]
fn turning_the_phone_pauses() {
    let mut rig = Rig::touched();
    rig.resize(844.0, 390.0);
    rig.wait(0.3);
    assert_eq!(rig.screen(), Screen::Playing);
    rig.resize(390.0, 844.0);
    rig.wait(0.3);
    assert_eq!(rig.screen(), Screen::Pause);
}

#[test]
fn the_settings_offer_a_finger_no_keys_and_no_cheats() {
    let mut player = Player::new(Device::Touch, 820.0, 1400.0);
    player.choose("Settings", Screen::Settings);
    player.click("Full screen");
    player.scroll_to("Sun");
    let text = player.rig.text();
    assert!(
        ["F11", "KEY", "CHEAT"]
            .iter()
            .all(|word| !text.contains(word)),
        "{text}"
    );
}
