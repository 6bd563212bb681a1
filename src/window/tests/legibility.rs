//! What can be read at a glance: the order of brightness, the ship's nose, a saucer's aimer, and a boss.

use deflection_canvas::{Picture, palette};
use deflection_game::Team;
use deflection_gunnery::Aimer;

use super::{spectacle::set, *};

const DENSEST: &str = include_str!("../../../benches/densest.toml");

/// The luma of each pixel, row by row.
fn lumas(rig: &Rig) -> Vec<f32> {
    let luma = |[red, green, blue]: [u8; 3]| {
        (0.2126 * f32::from(red) + 0.7152 * f32::from(green) + 0.0722 * f32::from(blue)) / 255.0
    };
    Picture::of(rig.canvas()).pixels().map(luma).collect()
}

/// The lumas in a square round a place in an arena that fills the window.
fn around(rig: &Rig, lumas: &[f32], at: Vec2, reach: i32) -> Vec<f32> {
    let pixel = (at * 1280.0 / rig.frame().arena.x).as_ivec2();
    let square = (-reach..=reach)
        .flat_map(|x| (-reach..=reach).map(move |y| ivec2(pixel.x + x, 720 - pixel.y + y)));
    square
        .map(|pixel| lumas[(1280 * pixel.y + pixel.x) as usize])
        .collect()
}

#[test]
fn a_torpedo_is_brighter_than_the_ship_and_that_than_an_enemy_a_path_and_the_sky() {
    let mut rig = Rig::scenario(
        "mode = 'orbit'\nrules.planet.gm = 1\nship = { position = [400, 300], velocity = [60, 0] }
        saucer = [{ position = [1600, 800], aimer = 'direct', first_shot = 9 }]\ntorpedo = [{ position = [400, 800] }]",
    );
    set(&mut rig, |settings| settings.orbit_camera = false);
    rig.frames(2, 1.0 / 60.0);
    let lumas = lumas(&rig);
    let places = [
        (400.0, 800.0),
        (400.0, 300.0),
        (1600.0, 800.0),
        (560.0, 300.0),
        (1600.0, 300.0),
    ];
    let peaks = places.map(|(x, y)| {
        around(&rig, &lumas, vec2(x, y), 30)
            .into_iter()
            .fold(0.0, f32::max)
    });
    assert!(
        peaks.array_windows().all(|[a, b]| *a > b + 0.05) && peaks[4] > 0.05,
        "{peaks:?}"
    );
}

#[test]
fn a_ship_is_solid_and_brightest_at_its_nose() {
    let rig =
        Rig::scenario("rules.ship.radius = 30\nship = { position = [683, 384], heading = 0 }");
    let lumas = lumas(&rig);
    let [stern, middle, nose] = [-10.0, 5.0, 22.0].map(|x| {
        around(&rig, &lumas, vec2(683.0 + x, 384.0), 2)
            .into_iter()
            .fold(1.0, f32::min)
    });
    assert!(
        0.2 < stern && stern < middle && middle < nose,
        "{stern}, {middle}, {nose}"
    );
}

#[test]
fn each_aimer_has_a_saucer_of_its_own() {
    let mut outlines = Vec::new();
    for aimer in Aimer::ALL {
        let mut rig = Rig::scenario(&format!(
            "saucer = [{{ position = [300, 300], aimer = '{aimer}', first_shot = 9 }}]"
        ));
        rig.frames(2, 1.0 / 60.0);
        let lines = rig
            .canvas()
            .lines
            .iter()
            .filter(|line| line.pen.colour.y > 1.5 * line.pen.colour.z);
        let outline = Vec::from_iter(lines.map(|line| line.ends));
        assert!(outline.len() > 6 && !outlines.contains(&outline), "{aimer}");
        outlines.push(outline);
    }
}

#[test]
fn a_torpedo_has_its_plain_name_in_play_and_its_own_among_the_gizmos() {
    let mut rig = Rig::scenario(
        "ship.position = [900, 300]\ntorpedo = [{ position = [200, 400], law = 'pn3d-improved' }]",
    );
    rig.wait(0.2);
    assert!(rig.text().contains("STRIKER") && !rig.text().contains("PN3D"));
    rig.keys(&[KeyCode::KeyG]);
    rig.shows("pn3d-improved");
}

#[test]
fn a_hint_goes_as_soon_as_it_no_longer_applies() {
    let mut rig = Rig::open(
        Opening::Game(GameKind::Solo(deflection_game::Mode::Classic)),
        tempfile::tempdir().unwrap(),
    );
    while rig.frame().ship(0).is_none() {
        rig.wait(0.1);
    }
    rig.shows("↑ thrusts");
    rig.tap(KeyCode::ArrowUp);
    rig.frames(3, 1.0 / 60.0);
    assert!(!rig.text().contains("THRUSTS"));
    rig.shows("Space fires");
}

#[test]
fn the_camera_keeps_each_boss_whole_and_under_the_display() {
    for (width, height) in [(1280.0, 720.0), (844.0, 390.0)] {
        for (sector, kind) in [(5, "fortress"), (10, "mothership"), (15, "warlord")] {
            let mut rig = Rig::scenario(&format!(
                "mode = 'campaign'\nwaves = true\npilot = 'auto'\nrules.ship.hull = 99\nrun = {{ sector = {sector}, route.kind = '{kind}' }}"
            ));
            rig.resize(width, height);
            rig.wait(1.5);
            let mut is_clear = Vec::new();
            for _ in 0..150 {
                rig.frames(6, 1.0 / 30.0);
                let hue = deflection_catalogue::Look::of_kind(Kind::new(kind))
                    .pen(Team::Enemies)
                    .colour
                    .normalize();
                let own = rig.canvas().lines.iter().filter(|line| {
                    line.pen.width == 1.9 && line.pen.colour.normalize().distance(hue) < 1e-3
                });
                let free = rig.canvas().half - vec2(2.0, 2.0);
                let is_inside = |end: Vec2| {
                    end.abs().cmplt(free).all() && (end.y < free.y - 62.0 || end.x.abs() > 270.0)
                };
                is_clear.push(own.flat_map(|line| line.ends).all(is_inside));
            }
            let share = is_clear.iter().filter(|is| **is).count() as f32 / 150.0;
            println!("{kind} at {width}: {share}");
            assert!(share > 0.85, "{kind} at {width}: {share}");
        }
    }
}

#[test]
fn in_the_densest_fight_nothing_flashes_more_than_three_times_a_second() {
    let mut rig = Rig::scenario(DENSEST);
    set(&mut rig, |settings| settings.slow_motion = false);
    // A burst of spikes is the only thing that is drawn in this pen, and only in its first frame.
    let is_flashing = |rig: &Rig| {
        rig.canvas()
            .lines
            .iter()
            .filter(|line| {
                line.pen == palette::WHITE_HOT.wide(2.6)
                    && line.ends[0].distance(line.ends[1]) > 20.0
            })
            .count()
            >= 6
    };
    let flashes =
        Vec::from_iter((0..1800).filter(|_| (rig.frames(1, 1.0 / 60.0), is_flashing(&rig)).1));
    assert!(
        flashes.len() > 5
            && flashes
                .array_windows()
                .all(|[first, _, _, fourth]| fourth - first >= 59),
        "{flashes:?}"
    );
}
