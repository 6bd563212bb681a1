//! A walk through every screen, for the tests that hold for all of them.

use GamepadButton as Pad;
use deflection_game::Mode;
use deflection_input::{Device, Nav::*};
use deflection_store::Action;

use super::{campaign::save, player::Player, *};

impl Player {
    /// Goes to every screen that can be stayed on, and presses something there.
    pub(super) fn walk(mut self) {
        through_the_menus(&mut self);
        through_a_game(&mut self);
        through_practice(through_a_match(through_a_run(self)));
    }

    /// Opens the game again on a run with these keys.
    pub(super) fn in_run(self, run: &str) -> Self {
        save(&self.rig.saves, 300, run);
        let mut player = self.reopen(Opening::Game(GameKind::Solo(Mode::Campaign)));
        player.rig.wait(1.2);
        player
    }

    /// Opens the game again, with its rows at the size for this device.
    fn at_title(self) -> Self {
        self.at(Opening::Title)
    }

    /// Opens the game again, laid out for this player's device from the start.
    fn at(self, opening: Opening) -> Self {
        let mut player = self.reopen(opening);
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
    player.visit("Workbench", Screen::Workbench);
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
    player.choose("Join over the internet", Screen::InternetCode);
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

    let mut player = player.at(super::online::link(Some("K7WP3MXA94HC")));
    player.choose("Not now", Screen::Title);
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
