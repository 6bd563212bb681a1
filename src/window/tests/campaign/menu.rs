//! Starting, continuing and replacing a run, and the Dyson sphere.

use deflection_canvas::palette;
use deflection_game::{Difficulty, rules::RuleSheet};
use deflection_ui::PictureArea;

use super::*;

fn opens_at(ship: &str) -> u32 {
    let sheet = RuleSheet::of(Mode::Campaign);
    sheet.rules().campaign.as_ref().unwrap().ship[ship].opens_at
}

#[test]
fn a_newcomer_has_the_lesson_and_then_starts_a_run_that_can_be_left_and_continued() {
    for mut player in Player::each() {
        assert!(player.is_on("Campaign"));
        player.choose("Campaign", Screen::Playing);
        player.rig.wait(1.0);
        player.shortcut_by(
            KeyCode::Enter,
            GamepadButton::LeftTrigger,
            "Skip the lesson",
        );
        assert!(player.rig.screen() == Screen::Campaign && player.sees("Continue").is_none());
        player.shortcut(Right, "Hard");
        player.choose("New run", Screen::NewRun);
        player.choose("Scout", Screen::Mods);
        player.take_mod(Screen::Playing);
        player.rig.wait(2.0);
        player.pause();
        player.rig.shows("Sector 1 of 15");
        assert!(player.sees("Restart").is_none());
        player.choose("Save and leave", Screen::Title);

        let mut player = player.reopen(Opening::Title);
        player.choose("Campaign", Screen::Campaign);
        player.rig.shows("Sector 1 of 15 · Scout · hull");
        player.choose("Continue", Screen::Pause);
        assert_eq!(player.rig.game().difficulty(), Some(Difficulty::Hard));
    }
}

#[test]
fn a_saved_run_is_replaced_only_after_a_question_and_its_salvage_comes_home() {
    for player in Player::each() {
        save(&player.rig.saves, 300, DOOMED);
        let mut player = player.reopen(Opening::Title);
        player.choose("Campaign", Screen::Campaign);
        player.choose("Daily run", Screen::ReplaceRun);
        player.rig.shows("Sector 5 of 15");
        player.choose("Keep it", Screen::Campaign);
        assert_eq!(player.rig.saved_run().id, "a");

        player.choose("Daily run", Screen::ReplaceRun);
        player.choose("Give it up", Screen::Mods);
        let run = player.rig.saved_run();
        assert!(run.is_daily && run.run.sector == 1 && run.seed > 20_000_000);
        assert_eq!(player.rig.campaign().brought_home, 430);
        assert_eq!(player.rig.game().kind.board(), Some(Board::DailyRun));
        assert_eq!(*player.rig.scores(), Scores::default());
    }
}

#[test]
fn a_ship_is_locked_until_its_stage_is_built_and_says_what_opens_it() {
    for mut player in Player::each() {
        for (lacking, leads_to) in [(1, Screen::NewRun), (0, Screen::Mods)] {
            let text = format!(
                "version = 1\nbrought_home = {}\n[end]",
                opens_at("ghost") - lacking
            );
            std::fs::write(player.rig.saves.path().join("campaign.toml"), text).unwrap();
            player = player.reopen(Opening::Title);
            player.choose("Campaign", Screen::Campaign);
            player.choose("New run", Screen::NewRun);
            if lacking > 0 {
                player.scroll_to("bring 1 more");
            }
            player.choose("Prowler", leads_to);
        }
        assert_eq!(player.rig.saved_ship().model, "ghost");
    }
}

#[test]
fn the_sphere_gains_panels_with_salvage_and_keeps_to_its_place() {
    let mut player = Player::on_keyboard();
    let mut lines = Vec::new();
    for salvage in [1, 200, opens_at("brawler"), opens_at("comet"), u32::MAX] {
        let text = format!("version = 1\nbrought_home = {salvage}\n[end]");
        std::fs::write(player.rig.saves.path().join("campaign.toml"), text).unwrap();
        player = player.reopen(Opening::Title);
        player.choose("Campaign", Screen::Campaign);
        player
            .rig
            .shows(&format!("{salvage} salvage in your Dyson sphere"));
        let room = player.rig.app.world().resource::<PictureArea>().0.unwrap();
        let hue = palette::PATH.colour.normalize();
        let panels = (player.rig.canvas().lines.iter()).filter(|line| {
            line.pen.width == 1.7 && line.pen.colour.normalize().distance(hue) < 0.01
        });
        assert!(panels.clone().all(|line| room.contains(line.ends[0])));
        lines.push(panels.count());
    }
    assert!(lines.is_sorted_by(|a, b| a < b), "{lines:?}");
    player.rig.shows("The sphere is finished");
}

#[test]
fn holding_fire_keeps_firing_in_the_campaign_alone() {
    for (mode, keeps_firing) in [("campaign", true), ("classic", false)] {
        let mut rig = Rig::scenario(&format!("mode = '{mode}'\nship.position = [300, 300]"));
        rig.key(KeyCode::Space, None, ButtonState::Pressed);
        rig.wait(2.0);
        assert_eq!(rig.game().games[0].tally.shots > 4, keeps_firing, "{mode}");
    }
}

#[test]
fn the_pause_menu_gives_the_job_and_what_each_component_does() {
    for player in Player::each() {
        let mut player = player.continuing(
            "sector = 2\nroute = { kind = 'nebula' }\n\
            ship = [{ components = ['ion', 'beam', 'sweep-turret', 'mines', 'radar', 'jammer'] }]",
        );
        player.pause();
        player
            .rig
            .shows(&deflection_draw::SectorLook::of(deflection_game::run::SectorKind::Nebula).job);
        if player.device != deflection_input::Device::Keyboard {
            player.choose("Your ship", Screen::Ship);
        }
        let setup = player.rig.game().games[0].setup.clone();
        for key in player.rig.saved_ship().components {
            let component = &setup.rules().components[&key];
            let about = component.about.to_uppercase();
            let is_read = (0..12)
                .any(|_| player.rig.text().contains(&about) || (player.scroll(1.0), false).1);
            assert!(is_read, "{key} on {:?}", player.device);
        }
    }
}
