//! A run of the campaign in the real window, under Xvfb.

use super::screen::Screen;

/// A run that waits in the refit before its fourth sector, with a railgun for free.
const IN_REFIT: &str = "version = 1
brought_home = 10
current = { id = 'a', seed = 5, difficulty = 'easy', run = { sector = 4, stage = 'refit', prize = 'railgun', \
route = { kind = 'belt', threat = 1 }, ship = [{ model = 'scout', damage = 2, score = 900 }] } }
[end]";

fn saved(screen: &Screen) -> String {
    String::from_utf8(screen.sandbox.read("saves/campaign.toml")).unwrap()
}

/// The sector's opening: its event, and each body that it began with.
fn opening(screen: &Screen) -> Vec<String> {
    let events = screen.events();
    let sector = events.iter().find(|it| it["event"] == "sector").unwrap();
    let first =
        (events.iter()).filter(|it| it["tick"] == sector["tick"] && it["event"] != "removed");
    let keys = ["event", "kind", "number", "position", "velocity"];
    let words = |event: &serde_json::Value| keys.map(|key| event[key].to_string()).join(" ");
    first.map(words).collect()
}

#[test]
fn a_run_that_is_killed_in_mid_sector_continues_from_its_start_with_the_same_ship() {
    let mut screen = Screen::new();
    screen.run("mkdir saves");
    screen.sandbox.write("saves/campaign.toml", IN_REFIT);
    screen.open("--mode campaign");
    screen.run("xdotool search --name '^Deflection$' windowsize 450 360");
    screen.reaches("Refit");
    screen.keys("Return");
    screen.wait_for("the prize", || {
        saved(&screen).contains("\"thruster\", \"railgun")
    });
    screen.keys("Up l");
    screen.wait_for("the sector", || {
        saved(&screen).contains("stage = \"sector\"")
    });
    let at_launch = saved(&screen);
    assert!(at_launch.contains("railgun") && at_launch.contains("damage = 2"));

    screen.run("xdotool keydown Left keydown space");
    screen.wait_for("shots in the journal", || {
        let line = "zcat saves/unfinished/*.journal | grep -c '\"buttons\":1'";
        screen.sandbox.run(line).status == Some(0)
    });
    screen.kill();
    screen.run("xdotool keyup Left keyup space");
    let first_opening = opening(&screen);
    assert!(first_opening.len() > 2, "{first_opening:?}");

    screen.open("--mode campaign");
    screen.wait_for("the recovery", || {
        String::from_utf8_lossy(&screen.sandbox.read("errors.txt")).contains("Recovered")
    });
    screen.wait_for("the sector again", || screen.count("sector") > 0);
    assert_eq!(opening(&screen), first_opening);
    assert_eq!(screen.signal("TERM"), Some(0));
    assert_eq!(saved(&screen), at_launch);
    assert_eq!(screen.sandbox.out("find saves -name scores.toml"), "");
    screen.run("for it in saves/replays/*; do $D replay --verify $it || exit 1; done");
}
