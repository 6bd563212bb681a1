//! A run of the campaign in the real window, under Xvfb.

use super::screen::Screen;

/// A run that waits in the refit before its fourth sector, with a railgun for free.
const IN_REFIT: &str = "version = 2
brought_home = 10
current = { id = 'a', seed = 5, difficulty = 'easy', run = { sector = 4, stage = 'refit', prize = 'railgun', \
route = { kind = 'belt', threat = 1 }, ship = [{ model = 'scout', damage = 2, score = 900 }] } }
[end]";

fn saved(screen: &Screen) -> String {
    String::from_utf8(screen.sandbox.read("saves/campaign.toml")).unwrap()
}

#[test]
fn a_run_that_is_killed_in_mid_sector_goes_on_paused_from_that_moment() {
    let mut screen = Screen::new();
    screen.run("mkdir saves");
    screen.sandbox.write("saves/campaign.toml", IN_REFIT);
    screen.open("--mode campaign");
    screen.run("xdotool search --name '^Deflection$' windowsize 450 360");
    screen.reaches("Mods");
    screen.keys("Return");
    screen.reaches("Refit");
    screen.keys("Return");
    screen.wait_for("the prize", || {
        saved(&screen).contains("\"thruster\", \"railgun")
    });
    // A choice is in the journal as soon as it is in the save, so the run keeps its one replay.
    screen.kill();
    screen.open("--mode campaign");
    screen.run("xdotool search --name '^Deflection$' windowsize 450 360");
    screen.go_through(&[("Refit", "l")]);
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
    let played = screen.events();
    let killed_at = played.last().unwrap()["tick"].as_u64().unwrap();

    screen.open("--mode campaign");
    screen.reaches("Pause");
    assert_eq!(screen.signal("TERM"), Some(0));
    let mut again = screen.events();
    let goes_on_from = again.pop().unwrap()["tick"].as_u64().unwrap();
    assert!(
        goes_on_from > 2 && goes_on_from + 120 >= killed_at,
        "{goes_on_from} of {killed_at}"
    );
    let both = again.len().min(played.len());
    assert_eq!(again[..both], played[..both]);
    assert_eq!(screen.sandbox.out("find saves -name scores.toml"), "");
    screen.run("test $(ls saves/replays | wc -l) = 1 && $D replay --verify saves/replays/*");
}
