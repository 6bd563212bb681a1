//! The camera that frames the fight in Orbit.

use deflection_canvas::{Pen, palette};

use super::{picture::drawn, spectacle::set, *};

/// The box on the canvas round a player's ship.
fn ship(rig: &Rig, player: usize) -> Rect {
    rig.canvas().ships[player]
}

fn orbit(bodies: &str) -> Rig {
    Rig::scenario(&format!("mode = 'orbit'\n{bodies}"))
}

#[test]
fn a_ship_in_orbit_is_twice_as_large_unless_the_camera_is_off_and_classic_has_none() {
    let sizes = |mut rig: Rig| {
        [true, false].map(|is_on| {
            set(&mut rig, |settings| settings.orbit_camera = is_on);
            rig.frames(2, 0.0);
            ship(&rig, 0).size().length()
        })
    };
    let [on, off] = sizes(orbit("ship = { position = [1024, 376] }"));
    assert!(on > 2.0 * off, "{on}, {off}");
    let [on, off] = sizes(Rig::scenario("ship = { position = [500, 376] }"));
    assert_eq!(on, off);
}

#[test]
fn it_follows_a_ship_across_an_edge_smoothly_in_a_window_of_any_shape() {
    for (width, height) in [(1280.0, 720.0), (390.0, 844.0)] {
        let mut rig = orbit("ship = { position = [1400, 700], velocity = [0, 260] }");
        rig.resize(width, height);
        rig.frames(3, 1.0 / 60.0);
        let mut last = ship(&rig, 0).center();
        for _ in 0..240 {
            rig.frames(1, 1.0 / 60.0);
            let at = ship(&rig, 0).center();
            assert!(at.distance(last) < 9.0, "{last} to {at}");
            assert!(at.abs().cmplt(0.9 * rig.canvas().half).all());
            last = at;
        }
        assert!(rig.frame().ship(0).unwrap().position.y < 650.0);
    }
}

#[test]
fn every_ship_stays_in_view_as_they_part() {
    let mut rig = orbit(
        "player = [{ position = [1500, 900], velocity = [300, 0] }, { position = [1400, 950], velocity = [-300, 90] }]",
    );
    for _ in 0..50 {
        rig.wait(0.1);
        for player in 0..2 {
            let area = ship(&rig, player);
            assert!(!area.is_empty() && area.center().x.abs() < rig.canvas().half.x);
        }
    }
}

#[test]
fn an_enemy_out_of_view_has_a_mark_at_the_edge_on_its_side() {
    let mut rig = orbit("ship = { position = [1024, 376] }\nraider = [{ position = [1900, 450] }]");
    let is_enemy =
        |pen: Pen| (pen.colour.normalize()).abs_diff_eq(palette::ENEMY.colour.normalize(), 1e-3);
    let lines = rig.canvas().lines.iter().filter(|line| is_enemy(line.pen));
    let marks = lines.filter(|line| line.ends.iter().all(|end| end.x > 600.0));
    assert!(marks.count() > 8 && drawn(&rig, palette::ENEMY).is_empty());
    set(&mut rig, |settings| settings.orbit_camera = false);
    rig.frames(1, 0.0);
    assert!(!drawn(&rig, palette::ENEMY).is_empty());
}
