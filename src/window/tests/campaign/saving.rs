//! How a run ends, and what may touch the saved one.

use deflection_game::scenario::Pilot;
use deflection_platform::File;
use deflection_play::PlayerGame;
use deflection_store::{Entry, Unranked};

use super::*;

fn entries(rig: &Rig) -> Vec<Entry> {
    let scores = rig.store().load::<Scores>();
    scores.board(Board::Campaign).cloned().collect()
}

fn set_overrides(rig: &mut Rig, change: impl FnOnce(&mut Overrides)) {
    change(&mut rig.app.world_mut().resource_mut());
}

#[test]
fn a_lost_run_ranks_and_brings_its_salvage_home_once_whatever_is_practised() {
    for player in Player::each() {
        let mut player = player.continuing(DOOMED);
        player.see_the_end();
        for words in [
            "Lost in sector 5 of 15",
            "130 salvage brought home",
            "rank 1",
        ] {
            player.rig.shows(words);
        }
        let ended = player.rig.campaign();
        assert_eq!((ended.brought_home, &ended.current), (430, &None));

        player.choose("Try that again", Screen::Countdown);
        player.rig.wait_for(Screen::Debrief);
        player.rig.wait(1.0);
        player.shortcut(Confirm, "Stop practising");
        player.choose("Scores", Screen::Scores);
        player.choose("sector 5", Screen::Viewer);
        player.back(Screen::Scores);
        player.back(Screen::RunOver);
        assert_eq!(
            (player.rig.campaign(), entries(&player.rig).len()),
            (ended, 1)
        );
        assert!(entries(&player.rig)[0].score >= 4200);

        player.shortcut_by(KeyCode::KeyR, GamepadButton::North, "New run");
        let run = player.rig.saved_run();
        assert!(run.id != "a" && run.run.sector == 1);
    }
}

#[test]
fn a_won_run_has_a_victory_screen_and_its_place_on_the_table() {
    const LAST: &str = "sector = 15\ncollected = 900\nship = [{ components = ['deadeye-turret'] }]";
    let mut player = Player::on_keyboard().continuing(LAST);
    // The game is swapped for one that the autopilot cannot lose.
    let text = format!(
        "mode = 'campaign'\nwaves = true\nplayer = [{{}}]\nrules.ship.hull = 500\n\
        rules.campaign.boss.warlord = {{ hull = 1, part_hull = 1 }}\n[run]\n{LAST}"
    );
    let setup = Setup::load(Source::new("", text.as_bytes()), None).unwrap();
    let mut easy = PlayerGame::new(setup.piloted_by(Pilot::Auto));
    (0..player.rig.frame().tick).for_each(|_| _ = easy.step(&default()));
    player
        .rig
        .app
        .world_mut()
        .non_send_mut::<CurrentGame>()
        .games[0] = easy;

    player.rig.wait_for(Screen::Initials);
    player.settle();
    player.sign();
    player.rig.shows("Victory");
    let collected = player.rig.frame().run.as_ref().unwrap().collected;
    let campaign = player.rig.campaign();
    assert!(collected >= 900 && campaign.current.is_none());
    assert_eq!(campaign.brought_home, 300 + collected);
    player.rig.shows("the Prowler is open");
    assert!(campaign.level == 1 && campaign.feats.contains("victory"));
    player.choose("Scores", Screen::Scores);
    player.rig.shows("victory");
    player.back(Screen::RunOver);
    player.choose("Go on without end", Screen::Playing);
    player.rig.wait_for(Screen::Route);
    let endless = player.rig.saved_run();
    assert_eq!(
        (endless.run.sector, endless.unranked, endless.run.collected),
        (16, Some(Unranked::Endless), 0)
    );
    assert_eq!(entries(&player.rig).len(), 1);
}

#[test]
fn a_run_is_over_from_the_moment_that_its_ship_is_lost() {
    let mut player = Player::on_keyboard().continuing(DOOMED);
    while !player.rig.frame().is_over() {
        player.rig.wait(0.1);
    }
    player.rig.wait(0.1);
    assert_eq!(player.rig.campaign().current, None);
    player.pause();
    player.choose("Main menu", Screen::Title);
    assert_eq!(
        (
            player.rig.campaign().brought_home,
            entries(&player.rig).len()
        ),
        (430, 1)
    );
}

#[test]
fn a_cheat_is_remembered_and_the_run_then_neither_ranks_nor_builds_the_sphere() {
    let mut player = Player::on_keyboard().continuing(DOOMED);
    player.rig.app.world_mut().resource_mut::<Settings>().cheats = true;
    player.rig.keys(&[KeyCode::F6]);
    assert_eq!(player.rig.saved_run().unranked, Some(Unranked::Cheats));
    let mut player = player.reopen(CONTINUE);
    player.see_the_end();
    player.rig.shows("Nothing brought home: cheats");
    let campaign = player.rig.campaign();
    assert_eq!(
        (
            campaign.brought_home,
            campaign.current,
            entries(&player.rig)
        ),
        (300, None, Vec::new())
    );
}

#[test]
fn changed_rules_and_a_scenario_leave_the_saved_run_and_the_sphere_alone() {
    let player = Player::on_keyboard();
    save(&player.rig.saves, 300, DOOMED);
    let mut player = player.reopen(Opening::Title);
    let (before, rules) = (
        player.rig.campaign(),
        player.rig.saves.path().join("mine.toml"),
    );
    std::fs::write(&rules, "campaign.repair = 1").unwrap();
    set_overrides(&mut player.rig, |overrides| {
        overrides.rules = File::read(&rules).ok()
    });
    player.choose("Campaign", Screen::Campaign);
    player.rig.shows("nothing is saved");
    player.choose("Continue", Screen::Playing);
    player.see_the_end();
    player.rig.shows("unranked: changed rules");
    player.choose("New run", Screen::Mods);

    let text = format!("mode = 'campaign'\nwaves = true\nplayer = [{{}}]\n[run]\n{DOOMED}");
    let setup = Setup::load(Source::new("", text.as_bytes()), None).unwrap();
    let mut player = player.reopen(Opening::Game(GameKind::Scenario(setup.into())));
    player.see_the_end();
    player.rig.shows("This run does not build the sphere");
    assert_eq!(
        (player.rig.campaign(), entries(&player.rig)),
        (before, Vec::new())
    );
}

#[test]
fn another_seed_on_the_command_line_is_played_without_replacing_the_saved_run() {
    let player = Player::on_keyboard();
    save(&player.rig.saves, 300, DOOMED);
    let mut rig = player.reopen(Opening::Title).rig;
    let before = rig.campaign();
    set_overrides(&mut rig, |overrides| overrides.seed = Some(77));
    let start = deflection_play::StartGame(GameKind::Solo(Mode::Campaign));
    rig.app.world_mut().write_message(start);
    rig.wait(0.5);
    rig.shows("Another run is saved");
    assert_eq!(
        (rig.frame().run.as_ref().unwrap().sector, rig.campaign()),
        (1, before)
    );
}

#[test]
fn a_run_that_names_an_unknown_component_says_so_and_is_kept() {
    let player = Player::on_keyboard().continuing("ship = [{ components = ['canon'] }]");
    assert_eq!(player.rig.screen(), Screen::Title);
    player.rig.shows("canon");
    assert_eq!(player.rig.saved_ship().components, ["canon"]);
}
