//! The real window loses none of a run's progress, and a slip of the finger costs nothing.

use super::screen::Screen;

/// Opens the game on a run with these keys, in a small window, which keeps software rendering quick.
fn continuing(run: &str) -> Screen {
    let mut screen = Screen::new();
    screen.run("mkdir saves");
    save(&screen, run);
    screen.open("--mode campaign");
    screen.run("xdotool search --name '^Deflection$' windowsize 450 360");
    screen
}

fn save(screen: &Screen, run: &str) {
    let text = format!(
        "version = 2\nbrought_home = 2600\n[current]\nid = 'a'\nseed = 15\ndifficulty = 'normal'\n\
        [current.run]\n{run}\n[end]"
    );
    screen.sandbox.write("saves/campaign.toml", text);
}

fn text(screen: &Screen, name: &str) -> String {
    String::from_utf8_lossy(&screen.sandbox.read(name)).into_owned()
}

fn saved(screen: &Screen) -> toml::Table {
    text(screen, "saves/campaign.toml").parse().unwrap()
}

#[test]
fn a_typo_is_named_and_a_double_press_on_a_route_fits_nothing() {
    let screen = continuing(
        "sector = 4\nstage = 'route'\nprize = 'scatter'\nship = [{ components = ['railgun'], salvge = 200 }]",
    );
    screen.reaches("Route");
    assert!(text(&screen, "errors.txt").contains("`salvge` is read as `salvage`"));
    screen.run("xdotool key --delay 120 Return Return");
    screen.reaches("Mods");
    screen.keys("Escape");
    screen.reaches("Pause");
    let saved = saved(&screen);
    let ship = &saved["current"]["run"]["ship"][0];
    assert_eq!(
        (&saved["brought_home"], &ship["salvage"]),
        (&2600.into(), &200.into())
    );
    assert!(ship["components"].to_string().contains("railgun"));
}

#[test]
fn a_copy_that_has_been_overtaken_offers_the_later_save_and_does_not_replace_it() {
    let screen = continuing("sector = 4\nstage = 'route'");
    screen.reaches("Route");
    save(&screen, "sector = 6\nstage = 'refit'");
    screen.keys("Return");
    screen.reaches("Overtaken");
    screen.keys("Return");
    screen.reaches("Mods");
    assert_eq!(saved(&screen)["current"]["run"]["sector"], 6.into());
}

#[test]
fn a_save_that_fails_is_tried_again_in_a_while_and_on_quitting() {
    for quits in [false, true] {
        let mut screen = continuing("sector = 4\nstage = 'route'");
        screen.reaches("Route");
        screen.run("chmod -w saves/campaign.toml");
        screen.keys("Return");
        screen.wait_for("the warning", || {
            text(&screen, "errors.txt").contains("Cannot save campaign.toml")
        });
        screen.run("chmod u+w saves/campaign.toml");
        if quits {
            assert_eq!(screen.signal("TERM"), Some(0));
        }
        screen.wait_for("the save", || {
            saved(&screen)["current"]["run"]["stage"] == "refit".into()
        });
    }
}

#[test]
fn a_lost_run_brings_home_what_it_collected_in_its_last_sector() {
    let mut screen = continuing(
        "sector = 4\ncollected = 100\nroute = { kind = 'moons', threat = 3, salvage = 60 }\n\
        ship = [{ model = 'scout', components = ['deadeye-turret', 'shield'], damage = 6 }]",
    );
    screen.wait_for("the end", || screen.count("game_over") > 0);
    assert_eq!(screen.signal("TERM"), Some(0));
    let events = screen
        .events()
        .into_iter()
        .filter(|event| event["event"] == "salvaged");
    let collected: i64 = events.map(|event| event["amount"].as_i64().unwrap()).sum();
    assert!(
        collected > 0,
        "this seed no longer collects anything before the ship is lost"
    );
    assert_eq!(saved(&screen)["brought_home"], (2700 + collected).into());
}

#[test]
fn a_failure_to_start_from_an_icon_is_shown_in_a_message_box() {
    let screen = Screen::new();
    // It stands in for the desktop's own program for message boxes.
    screen
        .sandbox
        .write("zenity", "#!/bin/sh\necho \"$@\" >>shown.txt");
    let start = "chmod +x zenity; PATH=$PWD VK_DRIVER_FILES=none VK_ICD_FILENAMES=none $D";
    assert_eq!(screen.sandbox.run(&screen.line(start)).status, Some(1));
    assert!(text(&screen, "shown.txt").contains("no usable graphics adapter"));
}

#[test]
fn a_prize_that_the_ship_already_has_is_paid_in_salvage() {
    let screen = continuing(
        "sector = 4\nstage = 'route'\nprize = 'railgun'\nship = [{ components = ['railgun'] }]",
    );
    screen.go_through(&[("Route", "Return")]);
    screen.reaches("Mods");
    screen.wait_for("the railgun's price", || {
        saved(&screen)["current"]["run"]["ship"][0].get("salvage") == Some(&55.into())
    });
}

#[test]
fn what_was_won_stays_won_if_the_game_is_killed_or_left_just_after() {
    for (sector, signal) in [(5, "TERM"), (15, "KILL")] {
        let mut screen = Screen::new();
        screen.run("mkdir saves");
        screen.sandbox.write("saves/settings.toml", "cheats = true");
        save(&screen, &format!("sector = {sector}"));
        screen.open("--mode campaign");
        screen.run("xdotool search --name '^Deflection$' windowsize 450 360");
        screen.go_through(&[("Playing", "F8")]);
        screen.wait_for("the job's end", || screen.count("job_ended") > 0);
        screen.signal(signal);
        let saved = saved(&screen);
        let goes_on_from = saved.get("current").map(|saved| &saved["run"]["sector"]);
        assert_eq!(goes_on_from, (sector == 5).then_some(&6.into()));
        assert_eq!(saved.to_string().contains("won = true"), sector == 15);
    }
}
