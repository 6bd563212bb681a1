//! Bad input: status 2, nothing on standard output, and a message that says what to mend.

use super::Sandbox;

#[test]
fn a_bad_scenario_is_refused_by_file_key_and_what_is_allowed() {
    for (scenario, words) in [
        ("seconds = 86401", &["seconds", "86400"][..]),
        ("seconds = nan", &["seconds", "nan"]),
        ("seed = -1", &["seed", "whole number"]),
        ("reserve = 1.5", &["reserve", "whole number"]),
        ("version = 2", &["version", "newer release"]),
        (
            "mode = 'arcade'",
            &["mode", "classic, hunter, orbit, range"],
        ),
        ("\nsecnods = 3", &["line 2", "did you mean `seconds`"]),
        ("\n\nship = [", &["line 3"]),
        ("ship.heading = 0", &["ship", "position"]),
        ("ship.position = [1, inf]", &["ship.position", "finite"]),
        (
            "ship.position = [1, 2, 3]",
            &["ship.position", "two numbers"],
        ),
        (
            "asteroid = [{ position = [0, 0], velocity = [8000, 8000] }]",
            &["asteroid[0].velocity", "10000"],
        ),
        (
            "asteroid = [{ position = [0, 0], size = 'larg' }]",
            &["size", "did you mean `large`"],
        ),
        (
            "saucer = [{ position = [0, 0], size = 'medium' }]",
            &["saucer[0].size", "small, large"],
        ),
        (
            "saucer = [{ position = [0, 0], aimer = 'best' }]",
            &["aimer", "deadeye"],
        ),
        (
            "torpedo = [{ position = [0, 0], law = 'closing-speed' }]",
            &["torpedo[0].law", "pn3d"],
        ),
        (
            "mode = 'orbit'\ntorpedo = [{ position = [0, 0], law = 'pn3d' }]",
            &["torpedo[0].law", "closing-speed"],
        ),
        ("input = [{ from = 2, to = 1 }]", &["input[0].to", "before"]),
        ("input = [{ hold = ['jump'] }]", &["hold", "hyperspace"]),
        ("goal.title = 'Nothing'", &["goal", "survive"]),
        (
            "rules.arena.size = [255, 1024]",
            &["rules.arena.size", "256 to 32768"],
        ),
        (
            "rules.arena.size = [1024, 32769]",
            &["rules.arena.size", "256 to 32768"],
        ),
        ("rules.ship.radius = -1", &["rules.ship.radius", "from 0"]),
        ("rules.saucer.gun.speed = 0", &["rules.saucer.gun.speed"]),
        (
            "rules.ship.thurst = 1",
            &["thurst", "did you mean `thrust`"],
        ),
        (
            "rules.wave.speed = [100, 40]",
            &["rules.wave.speed", "lower"],
        ),
        (
            "rules.planet = { gm = 1e6, radius = 500 }",
            &["rules.planet.radius", "no orbit"],
        ),
        (
            "missile = [{ position = [0, 0], owner = 'carrier' }]",
            &["missile[0].owner"],
        ),
        ("rules.ship = 3", &["rules.ship", "table"]),
    ] {
        Sandbox::new()
            .write("bad.toml", scenario)
            .refuses("$D sim bad.toml", &[&["bad.toml"], words].concat());
    }
}

#[test]
fn each_limit_on_size_is_a_quick_refusal_and_the_limit_itself_is_allowed() {
    let (sandbox, rock) = (Sandbox::new(), "[[asteroid]]\nposition=[1,1]\n");
    sandbox
        .write(
            "most.toml",
            format!("seconds = 0.05\n{}", rock.repeat(20_000)),
        )
        .out("$D sim most.toml");
    sandbox
        .write("more.toml", rock.repeat(20_001))
        .refuses("$D sim more.toml", &["more.toml", "20000"]);
    sandbox
        .write("far_more.toml", rock.repeat(590_000))
        .refuses("$D sim far_more.toml", &["20000"]);
    sandbox
        .write("large.toml", "#".repeat((16 << 20) + 1))
        .refuses("$D sim large.toml", &["large.toml", "16 MiB"]);
    sandbox
        .write("deep.toml", format!("a = {}", "[".repeat(100_000)))
        .refuses("$D sim deep.toml", &["deep.toml"]);
    sandbox
        .write("dense.toml", format!("a = [{}]", "{},".repeat(5_000_000)))
        .refuses("$D sim dense.toml", &["dense.toml"]);
    sandbox.refuses("$D sim /dev/zero", &["16 MiB"]);
}

#[test]
fn bad_flags_and_missing_files_are_refused_before_a_window_opens() {
    let sandbox = Sandbox::new();
    sandbox
        .write("empty.toml", "")
        .write("rules.toml", "[shp]\nradius = 1");
    for (line, words) in [
        ("$D sim absent.toml", &["absent.toml"][..]),
        ("$D sim .", &["cannot read"]),
        ("$D sim empty.toml --trace 0", &["--trace"]),
        (
            "$D sim empty.toml --rules rules.toml",
            &["rules.toml", "did you mean `ship`"],
        ),
        ("$D --rules rules.toml", &["rules.toml"]),
        ("$D --scenario absent.toml", &["absent.toml"]),
        ("$D --mode pong", &["classic"]),
        ("$D --effects lots", &["plain"]),
        ("$D lab aim --arena 10x10", &["256"]),
        ("$D lab campaign --players 5", &["1..=4"]),
        ("$D lab campaign --slots hat", &["launcher"]),
        ("$D lab campaign --rules none.toml", &["none.toml"]),
        (
            "echo component.beam.mas = 1 > r.toml; $D lab campaign --rules r.toml",
            &["r.toml", "component.beam", "`mass`"],
        ),
        ("$D lab torpedo --laws psychic", &["pn3d-improved"]),
        ("$D lab torpedo --evasions hide", &["zigzag"]),
    ] {
        sandbox.refuses(line, words);
    }
}
