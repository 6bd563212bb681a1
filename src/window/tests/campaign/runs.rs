//! Mods, ranks, the ladder and the dossier, and going on with a run from the moment that it was left.

use deflection_game::replay::Replay;
use deflection_store::Scores;

use super::*;

const IN_A_BELT: &str =
    "sector = 7\nship = [{ components = ['armour'], mods = ['wingman', 'static'] }]";

impl Player {
    /// Opens the game again, and waits until the saved run is back where it was.
    fn resumed(self) -> Self {
        let mut player = self.reopen(CONTINUE);
        player.rig.wait_for(Screen::Pause);
        player.settle();
        player
    }

    fn hull(&self) -> u32 {
        self.rig.frame().players[0].gear.as_ref().unwrap().hull
    }

    /// Flies until the ship has been hit, and pauses.
    fn get_hit(&mut self) {
        let before = self.hull();
        while self.hull() == before {
            self.rig.keys(&[KeyCode::Space]);
            self.rig.wait(0.2);
        }
        self.pause();
    }
}

#[test]
fn a_run_that_is_left_goes_on_paused_from_that_moment_and_has_one_replay_for_all_its_sittings() {
    let mut player = Player::on_keyboard().continuing(IN_A_BELT);
    for _ in 0..3 {
        player.get_hit();
        let left = player.rig.frame().clone();
        player.choose("Quit", Screen::Pause);
        player = player.resumed();
        assert_eq!(
            (player.rig.frame().tick, &player.rig.frame().bodies),
            (left.tick, &left.bodies)
        );
        player.choose("Resume", Screen::Countdown);
        player.rig.wait_for(Screen::Playing);
    }
    player.see_the_end();
    let mut store = player.rig.store();
    let names = store.replay_names();
    assert!(
        names.len() == 1 && names[0].starts_with("best-"),
        "{names:?}"
    );
    let replay = store.load_replay(&names[0], Replay::read).unwrap();
    assert_eq!(replay.rerun(&replay.setup("").unwrap()).difference, None);
    assert_eq!(store.load::<Scores>().board(Board::Campaign).count(), 1);
}

#[test]
fn under_other_rules_of_play_the_sector_starts_again_with_the_hull_that_the_ship_had() {
    let mut player = Player::on_keyboard().continuing(IN_A_BELT);
    player.get_hit();
    let hull = player.hull();
    player.choose("Save and leave", Screen::Title);
    let mut store = player.rig.store();
    let name = store.replay_names().remove(0);
    let mut replay = store.load_replay(&name, Replay::read).unwrap();
    replay.play_version -= 1;
    let path = player.rig.saves.path().join("replays").join(name);
    std::fs::write(path, replay.to_bytes().unwrap()).unwrap();

    let mut player = player.reopen(CONTINUE);
    player.rig.wait(0.5);
    player.rig.shows("this sector starts again");
    assert!(player.rig.frame().tick < 60 && player.rig.screen() == Screen::Playing);
    assert_eq!(player.hull(), hull);
}

#[test]
fn a_card_names_the_combination_that_it_would_make_and_a_rank_and_a_bargain_can_be_had() {
    for player in Player::each() {
        let run = "sector = 4\nstage = 'refit'\nclosed = []\nship = [{ salvage = 100, picks = 1, stock = [], bargain = 'flight-log', mods = ['static'] }]";
        let mut player = player.continuing(run);
        player.shortcut_by(KeyCode::KeyR, GamepadButton::West, "Three others for 10");
        assert_eq!(player.rig.saved_ship().salvage, 90);
        player.take_mod(Screen::Refit);
        while player.rig.saved_ship().rank("cannon") == 1 {
            player.choose("Cannon II", Screen::Refit);
        }
        player.scroll_to("Cannon II → III");
        (0..2).for_each(|_| player.choose("Sell them your flight log", Screen::Refit));
        let saved = player.rig.saved_run().run;
        assert_eq!(
            (
                saved.ships[0].salvage,
                saved.ships[0].mods.len(),
                saved.bargains.len()
            ),
            (125, 2, 1)
        );
        player.choose("Your ship", Screen::Ship);
        player.scroll_to("museum.");
    }
    // With so many held, there is little else to offer.
    let rules = deflection_game::RuleSheet::of(Mode::Campaign);
    let held: Vec<_> = rules
        .rules()
        .mods
        .keys()
        .filter(|key| *key != "pothole")
        .collect();
    let mut player = Player::on_keyboard().continuing(&format!(
        "sector = 2\nstage = 'refit'\nship = [{{ picks = 1, mods = {held:?} }}]"
    ));
    player
        .rig
        .shows("With your Parting gift it makes the combination Minefield");
    player.rig.shows("Three others would cost 10 salvage");
    player.take_mod(Screen::Refit);
    player.rig.shows("New combination: Minefield");
}

#[test]
fn a_gun_on_sale_is_compared_with_the_ships_own_as_its_rank_and_the_mods_have_made_it() {
    // A cannon deals 1 every 0.22 s, and a railgun 5 every 0.9 s.
    for (own, change) in [
        ("mods = []", "4.5 → 5.6"),
        ("ranks.cannon = 3", "6.8 → 5.6"),
        ("mods = ['heavy-rounds']", "9.1 → 6.7"),
    ] {
        let ship = format!("{own}, stock = [{{ component = 'railgun', price = 55 }}]");
        let run = format!("sector = 2\nstage = 'refit'\nship = [{{ {ship} }}]");
        let mut player = Player::on_keyboard().continuing(&run);
        player.scroll_to(&format!("Damage a second {change}"));
    }
}

#[test]
fn a_fallen_boss_and_a_trader_are_announced() {
    for (run, words) in [
        (
            "sector = 6\nstage = 'route'\nroute.kind = 'serpent'",
            "You have beaten the serpent",
        ),
        (
            "sector = 3\nstage = 'refit'\nroute = { kind = 'belt', stop = 'trader' }",
            "A trader has docked",
        ),
    ] {
        Player::on_keyboard().continuing(run).rig.shows(words);
    }
}

#[test]
fn a_new_run_lacks_what_the_players_feats_have_not_opened_and_is_at_a_level_that_they_have() {
    for player in Player::each() {
        let text = "version = 2\nbrought_home = 500\nlevel = 2\nfeats = ['victory']\n[end]";
        std::fs::write(player.rig.saves.path().join("campaign.toml"), text).unwrap();
        let mut player = player.reopen(Opening::Title);
        player.choose("Campaign", Screen::Campaign);
        player.choose("Feats", Screen::Feats);
        player.rig.shows("2 of 15 done · levels up to 2 are open");
        player.back(Screen::Campaign);
        player.choose("New run", Screen::NewRun);
        player.choose("Scout", Screen::Mods);
        player.rig.shows("Level 2 · Their doctrine");
        let run = player.rig.saved_run().run;
        assert!(run.level == 2 && run.closed.len() == 13 && run.is_open(&"first-ring".into()));
    }
}

#[test]
fn a_run_ends_with_its_dossier() {
    let log = "log = { answers = [5, 1, 0, 1], dealt = { static = 600000, Deflect = 400000 } }";
    let run = DOOMED.replace(
        "model = 'scout'",
        &format!("mods = ['static', 'fools-gold'], {log}"),
    );
    let mut player = Player::on_keyboard().continuing(&run);
    player.see_the_end();
    for words in [
        "Bait: Fool's gold · Graze: Static",
        "Combinations: Lightning rod",
        "Damage dealt: Static 60%, Deflect 40%",
        "You broke left",
        "You sent nothing back",
    ] {
        player.rig.shows(words);
    }
}

#[test]
fn a_run_from_before_there_were_mods_is_given_those_that_it_had_earned() {
    for (stage, screen, picks, mods) in [
        ("route", Screen::Route, 8, 0),
        ("refit", Screen::Mods, 9, 0),
        ("sector", Screen::Playing, 0, 9),
    ] {
        let player = Player::on_keyboard();
        save(
            &player.rig.saves,
            300,
            &format!("sector = 9\nstage = '{stage}'\nship = [{{}}]"),
        );
        let path = player.rig.saves.path().join("campaign.toml");
        let old = std::fs::read_to_string(&path)
            .unwrap()
            .replace("version = 2", "version = 1");
        std::fs::write(path, old).unwrap();
        let mut rig = player.reopen(CONTINUE).rig;
        rig.wait(0.5);
        let ship = rig.saved_ship();
        assert_eq!(
            (rig.screen(), ship.picks, ship.mods.len()),
            (screen, picks, mods)
        );
    }
}
