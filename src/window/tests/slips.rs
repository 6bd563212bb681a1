//! A doubled press, a doubled tap and a short swipe spend, destroy and skip nothing, on any screen.

use std::{cell::RefCell, collections::BTreeSet, fs};

use GamepadButton as Pad;
use deflection_game::{Mode, replay::Replay};
use deflection_input::{Device, Nav::*};
use deflection_store::Action;

use super::{campaign::save, player::Player, *};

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

    /// Opens the game again on a run with these keys.
    fn in_run(self, run: &str) -> Self {
        save(&self.rig.saves, 300, run);
        let mut player = self.reopen(Opening::Game(GameKind::Solo(Mode::Campaign)));
        player.rig.wait(1.2);
        player
    }

    /// Opens the game again, with its rows at the size for this device.
    fn at_title(self) -> Self {
        let mut player = self.reopen(Opening::Title);
        player.rig.app.insert_resource(player.device);
        player.settle();
        player
    }

    fn visit(&mut self, row: &str, screen: Screen) {
        let from = self.rig.screen();
        self.choose(row, screen);
        self.shortcut(Back, "Back");
        assert_eq!(self.rig.screen(), from);
    }

    fn escape(&mut self) {
        self.shortcut_by(KeyCode::Escape, Pad::East, "Back");
    }
}

fn through_the_menus(player: &mut Player) {
    player.choose("Arcade", Screen::Playing);
    assert!(!player.rig.settings().lesson_done);
    player.shortcut_by(KeyCode::Enter, Pad::LeftTrigger, "Skip the lesson");
    player.visit("Two players", Screen::TwoPlayers);
    player.back(Screen::Title);
    player.choose("Learn", Screen::Learn);
    player.visit("How to play", Screen::Help);
    player.choose("Range", Screen::Playing);
    player.rig.wait(1.2);
    player.pause();
    player.visit("Range controls", Screen::Range);
    player.choose("Settings", Screen::Settings);
    if player.device != Device::Touch {
        let mut settings = player.rig.app.world_mut().resource_mut::<Settings>();
        settings.bindings.bind(
            Action::Fire,
            0,
            deflection_store::Control::Key(KeyCode::KeyX),
        );
        player.choose("Keys and buttons", Screen::Bindings);
        player.choose("Reset all", Screen::Bindings);
        assert_ne!(player.rig.settings().bindings, default());
        player.choose("Really reset all?", Screen::Bindings);
        assert_eq!(player.rig.settings().bindings, default());
        player.back(Screen::Settings);
    }
    player.back(Screen::Pause);
    player.choose("Main menu", Screen::Title);
    player.choose("Challenges", Screen::Challenges);
    player.choose("Falling", Screen::Briefing);
    player.shortcut(Back, "Challenges");
    player.back(Screen::Title);

    player.choose("Together", Screen::Together);
    player.visit("Against the computer", Screen::Versus);
    player.choose("Host online", Screen::TogetherGames);
    player.visit("Co-op orbit", Screen::Host);
    player.back(Screen::Together);
    player.choose("Join online", Screen::Address);
    player.escape();
    player.choose("At this machine", Screen::Join);
    if player.device != Device::Gamepad {
        player.shortcut_by(KeyCode::Tab, Pad::Select, "Change keys");
        player.back(Screen::Join);
    }
    // A pad gives up its seat first.
    while player.rig.screen() == Screen::Join {
        player.escape();
    }
    player.back(Screen::Title);
}

fn through_a_game(player: &mut Player) {
    player.lose_a_game_for_two();
    player.shortcut(Confirm, "Results");
    for whose in ["Player 1: high score", "Player 2: high score"] {
        player.rig.shows(whose);
        player.shortcut_by(KeyCode::Enter, Pad::Start, "Done");
    }
    player.visit("Scores", Screen::Scores);
    player.choose("Try that again", Screen::Countdown);
    player.pause();
    player.choose("Stop practising", Screen::GameOver);
    player.shortcut(Back, "Main menu");
    player.choose("Replays", Screen::Replays);
    player.visit("classic", Screen::Viewer);
    player.back(Screen::Title);
}

fn through_a_run(player: Player) -> Player {
    let mut player = player.in_run(
        "sector = 4\nstage = 'route'\nprize = 'scatter'\n\
        ship = [{ components = ['railgun', 'plotter'], damage = 3, salvage = 200 }]",
    );
    player.choose("Escort", Screen::Mods);
    player.take_mod(Screen::Refit);
    player.repair();
    player.choose("Scatter gun", Screen::Refit);
    player.rig.shows("Sell the Railgun?");
    player.choose("Your ship", Screen::Ship);
    player.choose("Plotter", Screen::Ship);
    player.back(Screen::Refit);
    player.shortcut_by(KeyCode::KeyL, Pad::North, "Launch");
    player.rig.shows("Leave the free");
    let ship = player.rig.saved_ship();
    assert_eq!(
        (ship.components.join(" "), ship.damage),
        ("thruster railgun plotter".into(), 2)
    );

    save(&player.rig.saves, 300, "sector = 6\nstage = 'route'");
    player.pause();
    player.choose("Resume", Screen::Overtaken);
    player.choose("Use the other copy's save", Screen::Playing);
    player.rig.wait_for(Screen::Route);
    player.rig.wait(1.2);
    player.pause();
    player.choose("Save and leave", Screen::Title);
    player.choose("Campaign", Screen::Campaign);
    player.visit("Feats", Screen::Feats);
    player.choose("New run", Screen::NewRun);
    player.choose("Scout", Screen::ReplaceRun);
    player.choose("Keep it", Screen::NewRun);
    assert_eq!(player.rig.saved_run().run.sector, 6);

    let mut player = player.in_run(super::campaign::DOOMED);
    player.see_the_end();
    player.shortcut(Back, "Campaign");
    player
}

fn through_a_match(player: Player) -> Player {
    let mut player = player.at_title();
    player.choose("Together", Screen::Together);
    player.choose("Against the computer", Screen::Versus);
    player.choose("Start", Screen::Playing);
    player.rig.wait_for(Screen::MatchOver);
    player.rig.wait(2.0);
    player.choose("Change the match", Screen::Versus);

    let mut player = player.at_title();
    player.choose("Together", Screen::Together);
    player.choose("Join online", Screen::Address);
    // A letter that is pressed twice is typed twice.
    player.is_clumsy = false;
    player.enter("127.0.0.1", "Next");
    player.is_clumsy = true;
    player.escape();
    assert_eq!(player.rig.screen(), Screen::Address);

    let mut player = super::online::hosting(Mode::Versus, "", player);
    player.escape();
    player
}

fn through_practice(player: Player) {
    let replay = super::practice::won_challenge();
    let mut player = player.reopen(Opening::Replay(replay.into()));
    player.rig.keys(&[KeyCode::ArrowRight; 5]);
    player.rig.app.insert_resource(player.device);
    player.settle();
    player.shortcut_by(KeyCode::KeyT, Pad::West, "Take over");
    player.rig.wait_for(Screen::PracticeOver);
    player.rig.wait(1.0);
    player.choose("Stop practising", Screen::Viewer);
}

#[test]
fn on_every_screen_a_doubled_press_a_doubled_tap_and_a_short_swipe_do_what_one_press_does() {
    for mut player in Player::each() {
        player.is_clumsy = true;
        through_the_menus(&mut player);
        through_a_game(&mut player);
        through_practice(through_a_match(through_a_run(player)));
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
