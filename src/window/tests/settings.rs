//! The settings and the bindings, changed with each device.

use deflection_game::Mode;
use deflection_input::{Device, Nav::*};

use super::{player::Player, *};

#[test]
fn a_slider_a_choice_and_a_toggle_each_change_their_setting_and_it_is_saved() {
    for mut player in Player::each() {
        player.choose("Settings", Screen::Settings);
        player.step("Volume", Left);
        player.step("Effects", Right);
        player.choose("Shake", Screen::Settings);
        player.back(Screen::Title);

        let mut wanted = Settings {
            effects: deflection_store::Effects::Full,
            shake: false,
            ..default()
        };
        wanted.volume.master = 70;
        assert_eq!(*player.reopen(Opening::Title).rig.settings(), wanted);
    }
}

#[test]
fn a_game_with_cheats_a_sun_or_less_speed_is_unranked_and_kept_off_the_table() {
    for (setting, why) in [
        ("Cheats", "cheats"),
        ("Sun", "changed rules"),
        ("Game speed", "reduced speed"),
    ] {
        let mut player = Player::on_keyboard();
        player.choose("Settings", Screen::Settings);
        player.step(setting, Left);
        player.back(Screen::Title);
        player.choose("Classic", Screen::Playing);
        player.rig.keys(&[KeyCode::F8]);
        player.crash(Screen::Debrief);
        player.go(&[Confirm]);
        player.rig.shows(&format!("unranked: {why}"));
        assert!(player.rig.frame().score() > 0 && *player.rig.scores() == Scores::default());
    }
}

#[test]
fn a_rebinding_shows_its_conflict_takes_effect_and_is_saved() {
    // A finger is not offered keys and buttons.
    for mut player in Player::each().filter(|player| player.device != Device::Touch) {
        player.choose("Settings", Screen::Settings);
        player.choose("Keys and buttons", Screen::Bindings);
        let rebind_fire = |player: &mut Player, old: &str| {
            if player.has_pointer() {
                let cell = player.beside("Fire", old);
                player.click_at(cell);
            } else {
                player.go(&[Confirm])
            }
        };
        if !player.has_pointer() {
            player.go(&[Down, Down, Down]);
        }
        rebind_fire(&mut player, "Space");
        player.rig.shows("for Fire Cancels in 4 s");
        player.press(KeyCode::KeyQ, GamepadButton::West);
        player.rig.shows("is both Fire and Decoy");
        rebind_fire(&mut player, "! Q");
        player.press(KeyCode::KeyJ, GamepadButton::LeftTrigger);
        assert!(!player.rig.text().contains("CONFLICT"));

        // A rebinding can be cancelled, or left to run out.
        rebind_fire(&mut player, "J");
        if player.has_pointer() {
            player.click("Cancel")
        } else {
            player.rig.wait(4.5)
        }
        player.back(Screen::Settings);

        let mut player = player.reopen(Opening::Game(GameKind::Solo(Mode::Classic)));
        assert_ne!(*player.rig.settings(), Settings::default());
        player.press(KeyCode::Space, GamepadButton::South);
        player.press(KeyCode::KeyJ, GamepadButton::LeftTrigger);
        player.rig.wait(0.2);
        let shots = player
            .rig
            .frame()
            .bodies
            .iter()
            .filter(|body| body.kind == Kind::MISSILE);
        assert_eq!(shots.count(), 1);

        player.pause();
        player.choose("Settings", Screen::Settings);
        player.choose("Keys and buttons", Screen::Bindings);
        player.choose("Reset all", Screen::Bindings);
        player.choose("Really reset all?", Screen::Bindings);
        assert_eq!(*player.rig.settings(), Settings::default());
    }
}

#[test]
fn escape_pauses_whatever_else_it_is_bound_to() {
    let saves = tempfile::tempdir().unwrap();
    let bindings = "bindings.gizmos.keys = ['Escape']\nbindings.pause.keys = []";
    std::fs::write(saves.path().join("settings.toml"), bindings).unwrap();
    let mut rig = Rig::open(Opening::Game(GameKind::Solo(Mode::Classic)), saves);
    rig.keys(&[KeyCode::Escape]);
    assert_eq!(rig.screen(), Screen::Pause);
}
