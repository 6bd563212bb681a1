//! A doubled press, a doubled tap and a short swipe spend, destroy and skip nothing, on any screen.

use std::{cell::RefCell, collections::BTreeSet, fs};

use GamepadButton as Pad;
use deflection_game::replay::Replay;
use deflection_input::Device;

use super::{player::Player, *};

thread_local! {
    /// The screens on which a clumsy player has pressed something.
    static PRESSED_ON: RefCell<BTreeSet<Screen>> = RefCell::default();
}

impl Player {
    /// Does what should do nothing, and then presses twice, 0.3 s apart. Only the first press may do anything.
    pub(super) fn fumble(&mut self, nothing: impl Fn(&mut Self), press: impl Fn(&mut Self)) {
        self.rig.app.insert_resource(ReadingTime::default());
        self.let_real_time_pass(1.0);
        PRESSED_ON.with_borrow_mut(|screens| screens.insert(self.rig.screen()));
        let before = self.state();
        nothing(self);
        assert_eq!(self.state(), before, "a swipe by {:?}", self.device);
        press(self);
        let after_one = self.state();
        // In play, the keys are the ship's.
        if self.rig.screen() != Screen::Playing
            || matches!(self.rig.game().kind, GameKind::Lesson) && self.device != Device::Gamepad
        {
            self.let_real_time_pass(0.3);
            press(self);
            assert_eq!(
                self.state(),
                after_one,
                "a second press by {:?} after {:?}",
                self.device,
                before.0
            );
        }
        self.let_real_time_pass(1.0);
    }

    /// No time passes in the game.
    fn let_real_time_pass(&mut self, seconds: f32) {
        let mut real = self.rig.app.world_mut().resource_mut::<Time<Real>>();
        real.update_with_duration(Duration::from_secs_f32(seconds));
        self.rig.frames(1, 0.0);
    }

    /// All that a slip could change.
    fn state(&self) -> (Screen, String) {
        let (rig, names) = (&self.rig, ["settings.toml", "scores.toml", "campaign.toml"]);
        let files = names.map(|name| fs::read_to_string(rig.saves.path().join(name)).ok());
        let game = rig
            .game()
            .frame()
            .map(|frame| (frame.tick, &frame.run, &frame.offers));
        (rig.screen(), format!("{files:?} {game:?}"))
    }
}

#[test]
fn on_every_screen_a_doubled_press_a_doubled_tap_and_a_short_swipe_do_what_one_press_does() {
    for mut player in Player::each() {
        player.is_clumsy = true;
        player.walk();
    }
    let screens = <Screen as strum::VariantArray>::VARIANTS.iter();
    let pressed_on = PRESSED_ON.take();
    let missed: Vec<_> = screens
        .filter(|screen| !pressed_on.contains(screen))
        .collect();
    assert_eq!(missed, [&Screen::Starting, &Screen::Resuming]);
}

#[test]
fn in_co_op_a_doubled_launch_does_not_skip_the_next_players_refit() {
    let mut player = Player::on_keyboard();
    player.rig = Rig::scenario(
        "mode = 'campaign'\nwaves = true\nplayer = [{}, {}]\nrun = { sector = 3, stage = 'refit', ship = [{ stock = [] }, { stock = [] }] }",
    );
    player.rig.wait(0.5);
    player.is_clumsy = true;
    player.press(KeyCode::KeyL, Pad::North);
    player.rig.shows("Player 2: refit");
}

#[test]
fn a_finger_looks_at_a_component_before_it_buys() {
    let mut player = Player::new(Device::Touch, 1180.0, 820.0).in_run(
        "sector = 4\nstage = 'refit'\nship = [{ salvage = 90, stock = [{ component = 'railgun', price = 40 }] }]",
    );
    player.click("Railgun");
    player.rig.shows("Tap again to pay 40");
    player.rig.shows("Gun → Railgun");
    assert_eq!(player.rig.saved_ship().salvage, 90);
    player.click("Railgun");
    assert_eq!(player.rig.saved_ship().salvage, 50 + 7);
}

#[test]
fn a_step_through_a_replay_can_be_repeated_at_once() {
    let setup = Setup::load(Source::new("", b""), None).unwrap();
    let replay = Replay::record(&setup, &vec![default(); 1000]);
    let mut rig = Rig::open(Opening::Replay(replay.into()), tempfile::tempdir().unwrap());
    rig.app.insert_resource(ReadingTime::default());
    rig.keys(&[KeyCode::ArrowRight; 3]);
    rig.shows("0:15 / 0:16");
}
