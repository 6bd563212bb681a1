//! A user's own components, ships and runs, good and bad.

use deflection_game::{Button, Controls, Kind, Setup, Source, run::Pick};

use super::play::Play;

const PLAIN: &str = "name = 'Mine'\nabout = 'It is new.'\nmass = 1\nprice = 5";

fn load(scenario: &str, rules: &str) -> Result<Setup, String> {
    let scenario = format!("mode = 'campaign'\n{scenario}");
    let rules = Source::new("parts.toml", rules.as_bytes());
    let setup = Setup::load(Source::new("run.toml", scenario.as_bytes()), Some(rules));
    setup.map_err(|error| error.to_string())
}

#[track_caller]
fn assert_refused(result: Result<Setup, String>, file: &str, words: &[&str]) {
    let error = result
        .err()
        .unwrap_or_else(|| panic!("accepted: {words:?}"));
    let says_all = error.starts_with(file) && words.iter().all(|word| error.contains(word));
    assert!(says_all, "{words:?} not all in: {error}");
}

#[test]
fn a_bad_component_file_gets_an_error_that_names_the_key() {
    let new = |keys: &str| format!("[component.own]\n{PLAIN}\n{keys}");
    let turret = "speed = 400, life = 1, reload = 1";
    let launcher = "stock = 1, reload = 1, speed = 99, turn_rate = 99, life = 1, damage = 1";
    for (file, words) in [
        (
            "component.cannon.mas = 1".to_owned(),
            &["component.cannon", "mas", "`mass`"][..],
        ),
        (
            "component.cannon.gun.relaod = 1".to_owned(),
            &["component.cannon.gun", "relaod", "`reload`"],
        ),
        (
            "component.cannon.mass = -1".to_owned(),
            &["component.cannon.mass", "-1"],
        ),
        (
            "component.cannon.price = 'free'".to_owned(),
            &["component.cannon.price", "free"],
        ),
        (
            "component.cannon.gun.reload = 0".to_owned(),
            &["component.cannon.gun.reload", "0.05"],
        ),
        (
            "component.cannon.gun.pellets = 2.5".to_owned(),
            &["component.cannon.gun.pellets", "whole"],
        ),
        (
            "component.radar.sensor.sight = nan".to_owned(),
            &["component.radar.sensor.sight"],
        ),
        (
            "component.radar.never_cold = 1".to_owned(),
            &["component.radar.never_cold"],
        ),
        (
            "component.cannon = 3".to_owned(),
            &["component.cannon", "table"],
        ),
        (
            "component.cannon.sensor.lead = true".to_owned(),
            &["component.cannon", "just one"],
        ),
        (new(""), &["component.own", "just one", "engine, gun"]),
        (
            new("gun = { speed = 400, life = 1 }"),
            &["component.own.gun", "reload"],
        ),
        (
            "component.own.sensor.lead = true".to_owned(),
            &["component.own", "name"],
        ),
        (
            new(&format!("turret = {{ aimer = 'deadey', {turret} }}")),
            &["component.own.turret.aimer", "deadey", "`deadeye`"],
        ),
        (
            new(&format!("launcher = {{ law = 'psychic', {launcher} }}")),
            &["component.own.launcher.law", "psychic", "pn3d"],
        ),
        (
            "campaign.ship.scout.components = ['thruster', 'canon']".to_owned(),
            &["campaign.ship.scout.components", "canon", "`cannon`"],
        ),
        (
            "campaign.ship.scout.components = ['thruster']".to_owned(),
            &["campaign.ship.scout.components", "gun slot"],
        ),
        (
            "campaign.ship.scout.components = ['thruster', 'cannon', 'beam']".to_owned(),
            &["campaign.ship.scout.components", "`cannon` and `beam`"],
        ),
        (
            "campaign.first_prize = 'cake'".to_owned(),
            &["campaign.first_prize", "cake"],
        ),
    ] {
        assert_refused(load("", &file), "parts.toml", words);
    }
}

#[test]
fn a_bad_run_gets_an_error_that_names_the_key() {
    for (keys, words) in [
        ("run.sector = 0", &["run.sector", "10000"][..]),
        ("run.level = 11", &["run.level", "10"]),
        (
            "run.doctrine = 'swam'",
            &["run.doctrine", "did you mean `swarm`"],
        ),
        (
            "run.ship = [{ mods = ['statik'] }]",
            &["run.ship[0].mods", "did you mean `static`"],
        ),
        (
            "run.ship = [{ ranks.beam = 2 }]",
            &["run.ship[0].ranks.beam"],
        ),
        ("run.stage = 'shop'", &["run.stage", "refit"]),
        (
            "run.route = { kind = 'moon' }",
            &["run.route.kind", "`moons`"],
        ),
        ("run.route = { threat = 4 }", &["run.route.threat", "3"]),
        (
            "run.route = { component = 'cake' }",
            &["run.route.component", "cake"],
        ),
        ("run.prize = 'cake'", &["run.prize", "cake"]),
        ("run.captured = ['cake']", &["run.captured", "cake"]),
        ("run.ship = [{}, {}]", &["run.ship", "players"]),
        (
            "run.ship = [{ model = 'barge' }]",
            &["run.ship[0].model", "scout"],
        ),
        (
            "run.ship = [{ components = ['cake'] }]",
            &["run.ship[0].components", "cake"],
        ),
        (
            "run.ship = [{ components = ['ion', 'gyro'] }]",
            &["run.ship[0].components", "engine"],
        ),
        (
            "run.ship = [{ damage = 999 }]",
            &["run.ship[0].damage", "hull"],
        ),
        (
            "run.ship = [{ stock = [{ component = 'cake', price = 1 }] }]",
            &["run.ship[0].stock", "cake"],
        ),
    ] {
        assert_refused(load(keys, ""), "run.toml", words);
    }
}

#[test]
fn a_users_own_component_can_be_won_fitted_and_fired() {
    let rules = format!(
        "campaign.first_prize = 'trident'
        [component.trident]\n{PLAIN}
        gun = {{ speed = 777, life = 1, reload = 1, pellets = 3, spread = 90 }}"
    );
    let mut play = Play::of(load("waves = true", &rules).unwrap());
    play.wait(0.1).finish_sector();
    play.choose(0, 0);
    play.pick(
        0,
        |it| matches!(it, Pick::Fit { component, .. } if component == "trident"),
    );
    play.move_on();
    assert_eq!(play.gear(0).components, ["thruster", "trident"]);

    let drift = play.ship().velocity;
    play.hold(Controls::default().with(Button::Fire, true), 0.0);
    let shots = play.story.spawned(Kind::MISSILE);
    let speeds: Vec<_> = shots
        .iter()
        .map(|it| it.velocity.distance(drift).round())
        .collect();
    assert_eq!(speeds, [777.0; 3]);
}

#[test]
fn a_users_own_ship_starts_with_its_components_and_its_hull() {
    let rules = "ship.hull = 8
        campaign.ship.barge = { name = 'Barge', about = 'Slow.', hull = 2, mass = 20, opens_at = 9, components = ['ion', 'beam', 'radar'] }";
    let mut play = Play::of(load("waves = true\nrun.ship = [{ model = 'barge' }]", rules).unwrap());
    let gear = play.wait(0.1).gear(0);
    assert_eq!(gear.components, ["ion", "beam", "radar"]);
    assert_eq!((gear.hull, gear.full_hull), (16, 16));
}
