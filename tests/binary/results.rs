//! Rules that hold for every weapon and every enemy, through `sim`.

use serde_json::Value;

use super::{Sandbox, events};

fn sim(scenario: &str) -> Vec<Value> {
    events(
        &Sandbox::new()
            .write("a.toml", scenario)
            .out("$D sim a.toml"),
    )
}

fn count(events: &[Value], name: &str) -> usize {
    events.iter().filter(|event| event["event"] == name).count()
}

#[test]
fn a_shot_through_a_ship_that_is_safe_after_a_hit_is_neither_a_dodge_nor_a_graze() {
    let events = sim(
        "difficulty = 'easy'\nseconds = 4\nship.position = [600, 300]\nsaucer = [
        { position = [400, 300], aimer = 'direct', shots = 1, first_shot = 0.5 },
        { position = [800, 300], aimer = 'direct', shots = 1, first_shot = 0.8 }]",
    );
    assert_eq!(
        ["fired", "damaged", "outwitted"].map(|name| count(&events, name)),
        [2, 1, 0]
    );
}

#[test]
fn in_a_harmless_game_no_beam_point_defence_or_jump_destroys_anything() {
    for (keys, button) in [
        (
            "mode = 'campaign'\nrun.ship = [{ components = ['beam'] }]\nsaucer = [{ position = [640, 500], shots = 0 }]",
            "fire",
        ),
        (
            "mode = 'campaign'\nrun.ship = [{ components = ['point-defence'] }]\ntorpedo = [{ position = [560, 500], law = 'naive' }]",
            "left",
        ),
        ("rules.hyperspace.safe = 0", "hyperspace"),
    ] {
        for harmless in [false, true] {
            let events = sim(&format!(
                "harmless = {harmless}\nseconds = 3\nship = {{ position = [500, 500], heading = 0 }}\n\
                input = [{{ from = 0.1, to = 0.2, hold = ['{button}'] }}]\n{keys}"
            ));
            assert_eq!(
                count(&events, "destroyed") + count(&events, "damaged") == 0,
                harmless,
                "{keys}"
            );
        }
    }
}

#[test]
fn a_saucer_that_is_at_rest_or_very_slow_leaves_and_then_the_ship_comes() {
    for speed in [0, 2] {
        let events = sim(&format!(
            "seconds = 20\nsaucer = [{{ position = [100, 100], velocity = [{speed}, 0], shots = 0 }}]"
        ));
        let tick = |name: &str, kind: &str| {
            let found = events
                .iter()
                .find(|event| event["event"] == name && event["kind"] == kind);
            found.unwrap()["tick"].as_u64().unwrap()
        };
        assert!((600..=tick("spawned", "ship")).contains(&tick("removed", "saucer")));
    }
}

#[test]
fn armour_makes_a_ship_of_one_hull_point_safe_after_a_hit() {
    let events = sim(
        "mode = 'campaign'\nseconds = 2\nrules.ship.hull = 1\nship.position = [600, 300]
        run.ship = [{ components = ['armour'] }]
        missile = [{ position = [560, 300], velocity = [200, 0], owner = 'saucer' },
            { position = [540, 300], velocity = [200, 0], owner = 'saucer' }]",
    );
    assert_eq!(count(&events, "damaged"), 1);
}

#[test]
fn a_bosss_torpedo_is_owned_by_the_bay_that_launched_it() {
    let events = sim(
        "mode = 'campaign'\nwaves = true\nseconds = 25\npilot = 'auto'\nrun.sector = 10\nrules.ship.hull = 99",
    );
    let torpedoes = events
        .iter()
        .filter(|event| event["event"] == "spawned" && event["kind"] == "torpedo")
        .filter(|event| event["team"] == "enemies");
    let owners: Vec<_> = torpedoes.map(|event| &event["owner"]).collect();
    assert!(
        !owners.is_empty() && owners.iter().all(|owner| *owner == "bay"),
        "{owners:?}"
    );
}

#[test]
fn the_names_of_components_and_ships_are_read_in_any_case() {
    let scenario = |[gun, ship, prize]: [&str; 3]| {
        sim(&format!(
            "mode = 'campaign'\nwaves = true\nseconds = 2\npilot = 'auto'\nrules.campaign.first_prize = '{prize}'
            run = {{ captured = ['{prize}'], ship = [{{ model = '{ship}', components = ['{gun}'] }}] }}"
        ))
    };
    assert_eq!(
        scenario(["Railgun", "SCOUT", "Radar"]),
        scenario(["railgun", "scout", "radar"])
    );
}

#[test]
fn a_recording_with_more_motion_than_a_replay_holds_says_so_and_fails() {
    let rock = |number: u32| {
        let (x, speed) = (700 + number % 200, 170 + number % 37);
        format!("{{ position = [{x}, 500], velocity = [0, {speed}], size = 'small' }},\n")
    };
    let rocks: String = (0..1500).map(rock).collect();
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", format!(
        "seconds = 120\nharmless = true\nrules = {{ arena.size = [1000, 1000], planet = {{ gm = 9e6, radius = 20 }} }}
        ship.position = [20, 20]\nasteroid = [{rocks}]"
    ));
    let outcome = sandbox.run("$D sim a.toml --record a.replay >/dev/null");
    assert_eq!(outcome.status, Some(1), "{}", outcome.err);
    assert!(
        outcome
            .err
            .starts_with("warning: The replay can be watched only up to"),
        "{}",
        outcome.err
    );
    sandbox.out("$D replay a.replay --verify");
}

#[test]
fn a_press_that_launches_nothing_does_not_give_a_cold_ship_away() {
    for (component, is_shot_at) in [("cannon", false), ("mines", true)] {
        let events = sim(&format!(
            "mode = 'campaign'\nseconds = 6\nship.position = [500, 500]\nrules.sensors.memory = 0.1
            saucer = [{{ position = [1100, 500], aimer = 'direct', first_shot = 3 }}]
            run.ship = [{{ components = ['{component}'] }}]
            input = [{{ from = 3, to = 3.1, hold = ['torpedo'] }}]"
        ));
        let sees_ship = |event: &Value| {
            event["event"] == "fired" && event["aim_point"] == serde_json::json!([500.0, 500.0])
        };
        assert_eq!(events.iter().any(sees_ship), is_shot_at, "{component}");
    }
}

#[test]
fn a_mine_springs_when_the_ship_has_flown_out_of_sight() {
    let events = sim(
        "mode = 'campaign'\nseconds = 16\nrules = { arena.size = [8000, 8000], ship.drag = 0 }
        ship = { position = [1000, 1000], heading = 180 }\nrun.ship = [{ components = ['mines'] }]
        saucer = [{ position = [2300, 1100], velocity = [-100, 0], shots = 0 }]
        input = [{ from = 0, to = 0.1, hold = ['torpedo'] }, { from = 0.5, to = 3, hold = ['thrust'] }]",
    );
    let is_lost = |event: &Value| event["event"] == "destroyed" && event["kind"] == "saucer";
    assert!(events.iter().any(is_lost), "{events:?}");
}
