//! The route and the refit.

use deflection_draw::SectorLook;
use deflection_game::{
    replay::Replay,
    run::{Pick, Stage},
};

use super::*;

const AT_ROUTE: &str = "sector = 4\nstage = 'route'\nprize = 'armour'\n\
    ship = [{ components = ['thruster', 'cannon', 'plotter'], damage = 2, salvage = 60 }]";
const IN_REFIT: &str = "sector = 4\nstage = 'refit'\n\
    ship = [{ components = ['thruster', 'cannon', 'plotter'], damage = 2, salvage = 60, stock = [\
    { component = 'armour', price = 0 }, { component = 'railgun', price = 40 }, { component = 'shield', price = 65 }] }]";

fn launch(player: &mut Player) {
    player.shortcut_by(KeyCode::KeyL, GamepadButton::North, "Launch");
}

#[test]
fn a_route_is_chosen_and_a_refit_made_with_no_idle_tick_and_the_replay_verifies() {
    for player in Player::each() {
        let mut player = player.continuing(AT_ROUTE);
        player
            .rig
            .shows("Sector 4 of 15 · hull 8 of 10 · 60 salvage");
        let tick = player.rig.frame().tick;
        let Pick::Route(route) = player.rig.frame().offers[0].options[1].clone() else {
            panic!("no route");
        };
        player.rig.wait(3.0);
        player.pause();
        player.choose("Resume", Screen::Route);
        player.choose(&SectorLook::of(route.kind).title, Screen::Mods);
        player.take_mod(Screen::Refit);
        assert_eq!(player.rig.saved_run().run.route, Some(route.clone()));

        player.choose("Armour", Screen::Refit);
        player.repair();
        player.rig.shows("Hull 13 of 14");
        player.rig.wait(3.0);
        assert_eq!(player.rig.frame().tick, tick + 4);
        launch(&mut player);
        assert_eq!(player.rig.screen(), Screen::Playing);
        assert_eq!(player.rig.frame().sector.unwrap().kind, route.kind);
        assert_eq!(player.rig.saved_run().run.stage, Stage::Sector);

        player.rig.wait(1.0);
        player.pause();
        player.choose("Save and leave", Screen::Title);
        let mut store = player.rig.store();
        let replay = store
            .load_replay(&store.replay_names()[0], Replay::read)
            .unwrap();
        assert!(
            replay
                .rerun(&replay.setup("").unwrap())
                .difference
                .is_none()
        );
        player.choose("Replays", Screen::Replays);
        player.choose("campaign · 0 points", Screen::Viewer);
        player.rig.wait(2.0);
        player.settle();
    }
}

#[test]
fn each_component_says_what_it_costs_replaces_and_does_and_a_second_press_buys_nothing() {
    let mut player = Player::on_keyboard().continuing(IN_REFIT);
    let rules = player.rig.game().games[0].setup.rules().clone();
    for key in ["armour", "railgun", "shield"] {
        player.rig.shows(&rules.components[key].line);
    }
    for words in [
        "Free Armour for your empty defence slot",
        "Hull 10 → 14",
        "40 salvage Railgun replaces your Cannon",
        "Damage a second 4.5 → 5.6 · Range 620 → 900",
        "Needs 65 Shield",
    ] {
        player.rig.shows(words);
    }
    player.go(&[Down]);
    player.rig.shows("Gun → Railgun");
    player.rig.shows(&rules.components["railgun"].about);
    player.rig.shows("Your Cannon sells for 7");
    player.go(&[Confirm, Confirm, Down, Confirm]);
    player.rig.shows("Fitted Railgun");
    let ship = player.rig.saved_ship();
    assert_eq!(ship.components, ["thruster", "railgun", "plotter"]);
    assert_eq!((ship.salvage, ship.damage), (27, 2));
}

#[test]
fn launching_without_the_prize_and_removing_a_component_each_take_a_second_press() {
    for player in Player::each() {
        let mut player = player.continuing(IN_REFIT);
        player.choose("Your ship", Screen::Ship);
        player.choose("Plotter", Screen::Ship);
        player.rig.shows("Sell it?");
        player.choose("Plotter", Screen::Refit);
        assert_eq!(player.rig.saved_ship().components, ["thruster", "cannon"]);

        launch(&mut player);
        player.rig.shows("Leave the free Armour?");
        launch(&mut player);
        assert_eq!(player.rig.screen(), Screen::Playing);
    }
}

#[test]
fn a_key_that_is_still_being_tapped_from_the_flight_chooses_nothing() {
    let saves = tempfile::tempdir().unwrap();
    save(&saves, 0, AT_ROUTE);
    let mut rig = Rig::open(CONTINUE, saves);
    for _ in 0..20 {
        rig.keys(&[KeyCode::Space]);
        rig.wait(0.2);
    }
    assert_eq!(rig.screen(), Screen::Route);
    rig.keys(&[KeyCode::Enter]);
    assert_eq!(rig.screen(), Screen::Mods);
}

#[test]
fn a_boss_says_how_it_is_beaten() {
    for mut player in Player::each() {
        for sector in [5, 10, 15] {
            player = player.continuing(&format!("sector = {sector}\nstage = 'route'"));
            let boss =
                deflection_game::run::SectorKind::boss_of(sector, player.rig.saved_run().seed)
                    .unwrap();
            player.rig.shows("Boss");
            player.rig.shows(&SectorLook::of(boss).hint);
        }
    }
}

#[test]
fn in_co_op_each_choice_says_whose_it_is_and_the_autopilot_makes_its_own() {
    let mut rig = Rig::scenario(
        "mode = 'campaign'\nwaves = true\nplayer = [{}, {}, { pilot = 'auto' }]\n\
        run = { sector = 3, stage = 'route' }",
    );
    rig.wait(0.5);
    rig.shows("Player 2: choose a route");
    rig.keys(&[KeyCode::Enter]);
    for whose in ["Player 1", "Player 2"] {
        rig.shows(&format!("{whose}: choose a mod"));
        rig.wait(0.5);
        rig.keys(&[KeyCode::Enter]);
        rig.wait(0.5);
        rig.shows(&format!("{whose}: refit"));
        rig.keys(&[KeyCode::KeyL]);
    }
    rig.wait(3.0);
    assert_eq!(
        (rig.screen(), rig.frame().ships().count()),
        (Screen::Playing, 3)
    );
    assert_eq!(rig.campaign(), SavedCampaign::default());
}

#[test]
fn a_slot_says_capture_one_only_while_nothing_could_fill_it() {
    for (captured, words) in [
        ("", "Turret Capture one"),
        ("'direct-turret'", "Turret Empty"),
    ] {
        let player =
            Player::on_keyboard().continuing(&format!("captured = [{captured}]\n{AT_ROUTE}"));
        player.rig.shows(words);
        player.rig.shows("Launcher Empty");
    }
}

#[test]
fn an_empty_launcher_keeps_its_row() {
    let mut rig = Rig::scenario(
        "mode = 'campaign'\nship.position = [300, 300]\nrun.ship = [{ components = ['mines'] }]",
    );
    while rig.frame().players[0].status.torpedoes > 0 {
        rig.tap(KeyCode::KeyE);
        rig.wait(0.4);
    }
    rig.shows("E mine");
}

#[test]
fn one_press_repairs_as_much_as_the_salvage_pays_for() {
    let price = deflection_game::rules::RuleSheet::of(Mode::Campaign)
        .rules()
        .campaign()
        .repair;
    for player in Player::each() {
        let ship = format!(
            "ship = [{{ stock = [], damage = 5, salvage = {} }}]",
            3 * price + 1
        );
        let mut player = player.continuing(&format!("sector = 4\nstage = 'refit'\n{ship}"));
        player.shortcut_by(KeyCode::KeyR, GamepadButton::West, "Repair 3 for");
        player.rig.wait(0.5);
        let ship = player.rig.saved_ship();
        assert_eq!((ship.damage, ship.salvage), (2, 1));
    }
}
