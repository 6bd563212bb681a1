//! What things are called, and where their labels are.

use deflection_canvas::{clip, palette};
use deflection_game::{Game, Inputs, Mode, replay::Recorder, scenario::Pilot};
use deflection_input::{Device, Nav::*};
use deflection_play::ShownFrame;

use super::{picture::drawn, player::Player, *};

const DUEL: &str = "reserve = 0\nrules.ship.drag = 0\nship = { position = [500, 300], velocity = [0, 40] }\nsaucer = [{ position = [150, 500], velocity = [0, 70], aimer = 'iterative', shots = 1 }]";

fn load(text: &str) -> Setup {
    Setup::load(Source::new("test", text.as_bytes()), None).unwrap()
}

/// The viewer, on the first five seconds of a game.
fn replay_of(setup: &Setup) -> Rig {
    let mut game = Game::new(setup);
    let mut recorder = Recorder::new(&game.frame(), &game.take_events());
    for _ in 0..300 {
        game.step(&Inputs::default());
        let (frame, events) = (game.frame(), game.take_events());
        recorder.add(&game, &frame, &events);
    }
    let replay = recorder.finish(setup, game.end());
    Rig::open(Opening::Replay(replay.into()), tempfile::tempdir().unwrap())
}

/// The seconds after "hit in".
fn countdown(rig: &Rig) -> Option<f32> {
    rig.text()
        .split_once("HIT IN ")?
        .1
        .split(' ')
        .next()?
        .parse()
        .ok()
}

#[test]
fn an_orbit_replay_has_systems_and_a_planet() {
    let mut rig = replay_of(&Setup::standard(Mode::Orbit, 1));
    rig.wait(4.0);
    rig.shows("System 1");
    assert!(!rig.text().contains("WAVE") && drawn(&rig, palette::SUN.wide(3.0)).is_empty());
}

#[test]
fn classics_sun_is_a_sun_in_play_in_a_replay_and_in_the_debrief() {
    let text = "reserve = 0\nrules.planet.gm = 1e6\nship = { position = [683, 550] }";
    let mut rig = Rig::scenario(text);
    for rig in [&rig, &replay_of(&load(text))] {
        assert!(!drawn(rig, palette::SUN.wide(3.0)).is_empty());
    }
    rig.wait_for(Screen::Debrief);
    rig.wait(9.0);
    rig.shows("The sun");
    assert!(!rig.text().contains("PLANET"));
}

#[test]
fn in_a_replay_the_aimers_name_stays_with_its_gun_and_the_time_counts_down() {
    let mut rig = replay_of(&load(DUEL));
    rig.keys(&[KeyCode::KeyG]);
    rig.wait(0.6);
    let mut times = Vec::new();
    for _ in 0..4 {
        let frame = rig.app.world().resource::<ShownFrame>().frame.clone();
        let gun = frame.body(frame.guns[0].id).unwrap().position;
        let room = rig
            .app
            .world()
            .resource::<deflection_ui::PictureArea>()
            .0
            .unwrap();
        let gun =
            room.center() + (gun - frame.arena / 2.0) * (room.size() / frame.arena).min_element();
        let mut words = rig.canvas().words.iter();
        let label = words.find(|(text, _)| text == "ITERATIVE").unwrap().1;
        assert!(label.center().distance(gun) < 40.0, "{label:?}, {gun}");
        times.push(countdown(&rig).unwrap());
        rig.wait(0.5);
    }
    assert!(
        times
            .array_windows()
            .all(|[a, b]| (a - b - 0.5).abs() < 0.15),
        "{times:?}"
    );
}

#[test]
fn the_debrief_counts_down_to_the_hit() {
    let mut rig = Rig::scenario(DUEL);
    rig.wait_for(Screen::Debrief);
    let mut times = Vec::new();
    rig.wait(1.2);
    for _ in 0..12 {
        times.extend(countdown(&rig));
        rig.wait(1.0);
    }
    assert!(times.is_sorted_by(|a, b| a >= b), "{times:?}");
    assert!(times[0] > 1.5 && times.ends_with(&[0.0]), "{times:?}");
}

#[test]
fn a_shot_that_cannot_get_there_is_out_of_reach() {
    let mut rig = Rig::scenario(&format!("rules.saucer.gun.life = 1\n{DUEL}"));
    rig.keys(&[KeyCode::KeyG]);
    rig.wait(0.2);
    rig.shows("Out of reach");
}

#[test]
fn the_debrief_blames_speed_only_on_a_ship_that_had_some() {
    for (ship, rock, words, is_too_fast) in [
        (0, -40, "your ship was at rest", false),
        (20, -60, "it ran into you at a speed of 80", false),
        (90, 0, "you flew into it at a speed of 90", true),
    ] {
        let mut rig = Rig::scenario(&format!(
            "reserve = 0\nrules.ship.drag = 0\nship = {{ position = [600, 300], velocity = [0, {ship}] }}\nasteroid = [{{ position = [600, 420], velocity = [0, {rock}] }}]"
        ));
        rig.wait_for(Screen::Debrief);
        rig.wait(9.0);
        rig.shows(words);
        assert_eq!(rig.text().contains("KEEP YOUR SPEED LOW"), is_too_fast);
    }
}

#[test]
fn no_wait_shows_through_the_pause_menu_and_no_gizmo_behind_game_over() {
    let mut rig = Rig::scenario("asteroid = [{ position = [99, 99] }]");
    rig.wait(1.2);
    rig.shows("Next ship in 2");
    rig.keys(&[KeyCode::Escape]);
    assert!(!rig.text().contains("NEXT SHIP"));

    let mut rig = Rig::scenario(&format!("{DUEL}\ntorpedo = [{{ position = [1200, 700] }}]"));
    rig.keys(&[KeyCode::KeyG]);
    rig.wait_for(Screen::Debrief);
    rig.keys(&[KeyCode::Enter]);
    let gizmo = palette::GIZMO.colour.normalize();
    let is_gizmo = |pen: deflection_canvas::Pen| {
        pen.colour.normalize().distance(gizmo) < 0.01 && pen.colour.length() < 0.9
    };
    assert!(!rig.canvas().lines.iter().any(|line| is_gizmo(line.pen)));
    let is_label = |words: &str| ["ITERATIVE", "PREDICTIVE"].contains(&words);
    assert!(!rig.canvas().words.iter().any(|word| is_label(&word.0)));
}

#[test]
fn no_text_overprints_in_any_mode_with_the_gizmos_on_or_paused_at_any_size() {
    for (width, height) in [(1280.0, 720.0), (800.0, 360.0), (360.0, 800.0)] {
        for (mode, players) in [(Mode::Orbit, 1), (Mode::Hunter, 4), (Mode::Range, 1)] {
            let sheet = deflection_game::rules::RuleSheet::of(mode);
            let setup = Setup::whole_game(mode, sheet, 1, players).piloted_by(Pilot::Auto);
            let opening = Opening::Game(GameKind::Scenario(Box::new(setup)));
            let mut player = Player::new(Device::Keyboard, width, height).reopen(opening);
            player
                .rig
                .keys(&[KeyCode::KeyG, KeyCode::KeyV, KeyCode::F3]);
            for _ in 0..24 {
                player.rig.wait(0.5);
                player.settle();
            }
            player.pause();
        }
    }
}

#[test]
fn the_arena_does_not_show_through_buttons_and_its_border_runs_through_no_text() {
    let crosses = |rig: &Rig, pen| {
        let lines = drawn(rig, pen);
        assert!(!lines.is_empty());
        rig.canvas().words.iter().any(|(_, area)| {
            let (middle, half) = (area.center(), area.half_size());
            (lines.iter()).any(|[from, to]| clip(from - middle, to - middle, half).is_some())
        })
    };
    let rocks = (0..14).map(|index| format!("[[asteroid]]\nposition = [{}, 50]\n", 100 * index));
    let rig = replay_of(&load(&rocks.collect::<String>()));
    assert!(!crosses(&rig, palette::ROCK));

    let mut player = Player::new(Device::Keyboard, 800.0, 360.0);
    player.choose("Range", Screen::Playing);
    assert!(!crosses(&player.rig, palette::QUIET.dim(0.4)));
}

#[test]
fn the_range_says_whether_its_asteroids_are_on() {
    let mut player = Player::on_keyboard();
    player.choose("Range", Screen::Playing);
    player.rig.wait(0.2);
    player.pause();
    player.choose("Range controls", Screen::Range);
    player.move_to("Asteroids");
    player.rig.shows("Asteroids < > on");
    player.step("Asteroids", Right);
    player.rig.shows("Asteroids < > off");
}
