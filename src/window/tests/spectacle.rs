//! Flourishes, explosions, trails, the sky and slow motion, and the settings that govern them.

use deflection_canvas::{Line, Rank, palette};
use deflection_game::{Deed, Event, Stamped};
use deflection_play::ShownFrame;
use deflection_sound::SharedMixer;

use super::{picture::drawn, *};

const SHIP: &str = "ship = { position = [683, 384] }";
const FRAME: f64 = 1.0 / 60.0;

pub(super) fn set(rig: &mut Rig, change: impl FnOnce(&mut Settings)) {
    change(&mut rig.app.world_mut().resource_mut::<Settings>());
}

/// Shows events that the game has not made, in a frame in which no time passes.
fn happen(rig: &mut Rig, events: &[Event]) {
    let stamp = |event: &Event| Stamped {
        tick: 0,
        event: event.clone(),
    };
    let events: Vec<_> = events.iter().map(stamp).collect();
    show(rig, move |shown| {
        let frame = shown.frame.clone();
        shown.advance(frame, &events);
    });
}

/// Changes what is shown during a frame in which no time passes.
fn show(rig: &mut Rig, change: impl FnOnce(&mut ShownFrame) + Send + Sync + 'static) {
    let mut change = Some(change);
    let once = move |mut shown: ResMut<ShownFrame>| {
        if let Some(change) = change.take() {
            change(&mut shown);
        }
    };
    rig.app.add_systems(PreUpdate, once);
    rig.frames(1, 0.0);
}

fn deed(id: u64, how: Deed) -> Event {
    Event::Outwitted {
        id,
        how,
        player: 0,
        position: Vec2::new(683.0, 384.0),
    }
}

fn heard(rig: &Rig) -> Vec<f32> {
    let mut samples = vec![0.0; 40_000];
    rig.app
        .world()
        .resource::<SharedMixer>()
        .fill(&mut samples, 44_100);
    samples
}

/// The lines that lie between two distances from the middle of the screen.
fn around(rig: &Rig, near: f32, far: f32) -> Vec<Line> {
    let is_there = |line: &Line| (line.ends.iter()).all(|end| (near..far).contains(&end.length()));
    let lines = rig.canvas().lines.iter().copied();
    lines.filter(is_there).collect()
}

fn ticks_in_half_a_second(rig: &mut Rig) -> u64 {
    let before = rig.frame().tick;
    rig.frames(30, FRAME);
    rig.frame().tick - before
}

#[test]
fn a_dodge_a_graze_and_a_bait_each_have_their_own_word_shape_and_sound() {
    let all = [
        (Deed::Dodge, "Dodged"),
        (Deed::Graze, "Grazed"),
        (Deed::Bait, "Baited"),
    ];
    let [a, b, c] = all.map(|(how, word)| {
        let mut rig = Rig::scenario(SHIP);
        set(&mut rig, |settings| settings.high_contrast = true);
        happen(&mut rig, &[deed(9, how)]);
        let sound = heard(&rig);
        rig.wait(0.3);
        rig.shows(word);
        let shape = around(&rig, 16.0, 54.0).len();
        assert!(shape > 0 && sound.iter().any(|sample| sample.abs() > 0.03));
        rig.wait(2.0);
        // Only the dots ahead of the nose are left.
        assert!(
            around(&rig, 16.0, 120.0)
                .iter()
                .all(|line| line.ends[0] == line.ends[1])
        );
        (shape, sound)
    });
    for (one, other) in [(&a, &b), (&b, &c), (&c, &a)] {
        assert!(one.0 != other.0 && one.1 != other.1);
    }
}

#[test]
fn a_shot_that_is_both_dodged_and_grazed_has_one_word_and_one_sound() {
    let [dodge, both] = [&[Deed::Dodge][..], &[Deed::Dodge, Deed::Graze]].map(|deeds| {
        let mut rig = Rig::scenario(SHIP);
        for how in deeds {
            happen(&mut rig, &[deed(9, *how)]);
        }
        rig
    });
    both.shows("Close dodge");
    assert!(!both.text().contains("DODGED") && !both.text().contains("GRAZED"));
    assert!(heard(&dodge) == heard(&both));
}

#[test]
fn a_close_call_slows_play_once_in_a_while_unless_that_is_off_and_the_game_stays_ranked() {
    let opening = Opening::Game(GameKind::Solo(deflection_game::Mode::Classic));
    let mut rig = Rig::open(opening, tempfile::tempdir().unwrap());
    happen(&mut rig, &[deed(9, Deed::Graze)]);
    assert!((8..16).contains(&ticks_in_half_a_second(&mut rig)));
    rig.wait(0.5);
    happen(&mut rig, &[deed(10, Deed::Graze)]);
    assert!(ticks_in_half_a_second(&mut rig) >= 29);
    assert_eq!(rig.game().unranked, None);

    let mut rig = Rig::scenario(SHIP);
    for (how, is_on, slows) in [
        (Deed::Bait, true, false),
        (Deed::Graze, true, true),
        (Deed::Graze, true, true),
        (Deed::Graze, false, false),
    ] {
        set(&mut rig, |settings| settings.slow_motion = is_on);
        happen(&mut rig, &[deed(9, how)]);
        assert_eq!(ticks_in_half_a_second(&mut rig) < 29, slows, "{how:?}");
        rig.wait(6.0);
    }
}

#[test]
fn a_ship_shows_its_spare_hits_and_a_hit_is_seen_and_heard() {
    let mut rig = Rig::scenario(&format!(
        "rules.ship.hull = 3\n{SHIP}\nasteroid = [{{ position = [760, 384], velocity = [-100, 0], size = 'small' }}]"
    ));
    set(&mut rig, |settings| {
        (settings.volume.music, settings.volume.heartbeat) = (0, 0)
    });
    let arcs = |rig: &Rig| drawn(rig, palette::SHIP.ranked(Rank::Ship).dim(0.75)).len();
    let two = arcs(&rig);
    rig.wait(0.7);
    assert_eq!(rig.frame().ship(0).unwrap().hull, 2);
    assert!(two > 0 && arcs(&rig) == two / 2);

    let mut rig = Rig::scenario(SHIP);
    assert_eq!(arcs(&rig), 0);
    let (quiet, id) = (around(&rig, 0.0, 150.0), rig.frame().ship(0).unwrap().id);
    let nose = drawn(&rig, palette::SHIP)[0];
    heard(&rig);
    let (by, hull) = (Kind::MISSILE, 1);
    happen(&mut rig, &[Event::Damaged { id, by, hull }]);
    rig.frames(2, FRAME);
    assert!(around(&rig, 0.0, 150.0).len() > quiet.len() + 20);
    assert_ne!(drawn(&rig, palette::SHIP)[0], nose);
    assert!(heard(&rig).iter().any(|sample| sample.abs() > 0.1));
}

/// A moment after a ship has blown up in the middle, with a rock standing by.
fn blast(change: impl FnOnce(&mut Settings)) -> Rig {
    let mut rig = Rig::scenario(&format!(
        "{SHIP}\nasteroid = [{{ position = [720, 384], velocity = [-100, 0], size = 'small' }}]"
    ));
    set(&mut rig, change);
    while rig.frame().ship(0).is_some() {
        assert!(rig.frame().tick < 60);
        rig.frames(1, FRAME);
    }
    rig.frames(6, FRAME);
    rig
}

#[test]
fn an_explosion_obeys_the_settings_for_shake_flashes_and_contrast() {
    // The faint ship that marks where the next one is due stands still, unless the picture shakes.
    let marker = |rig: &Rig| drawn(rig, palette::SHIP.dim(0.4).thin())[0];
    let (mut shaken, mut steady) = (blast(|_| {}), blast(|settings| settings.shake = false));
    let before = [marker(&shaken), marker(&steady)];
    shaken.frames(1, FRAME);
    steady.frames(1, FRAME);
    assert!(marker(&shaken) != before[0] && marker(&steady) == before[1]);

    let bold = |rig: &Rig| {
        let lines = around(rig, 0.0, 250.0).into_iter();
        lines.filter(|line| line.pen.width > 2.0).count()
    };
    let soft = blast(|settings| settings.flashes = false);
    assert!(bold(&shaken) > 20 && bold(&soft) == 0);
    let plain = blast(|settings| (settings.flashes, settings.high_contrast) = (false, true));
    assert!(around(&plain, 0.0, 250.0).len() + 40 < around(&soft, 0.0, 250.0).len());
}

#[test]
fn every_effect_stands_still_in_a_pause() {
    let mut rig = Rig::scenario(
        "mode = 'orbit'\nwaves = true\npilot = 'auto'\nreserve = 9\nrules.orbit = { raiders = [5], grace = [0] }",
    );
    rig.wait(4.0);
    happen(&mut rig, &[deed(9, Deed::Graze), deed(10, Deed::Bait)]);
    for mut rig in [rig, blast(|_| {})] {
        rig.keys(&[KeyCode::Escape]);
        rig.wait(0.2);
        let picture = rig.canvas().lines.clone();
        rig.wait(1.0);
        assert!(rig.screen() == Screen::Pause && rig.canvas().lines == picture);
    }
}

#[test]
fn a_ship_leaves_a_trail_that_crosses_an_edge_with_no_streak_and_high_contrast_has_none() {
    let mut rig = Rig::scenario(
        "rules.ship.drag = 0\nship = { position = [1300, 384], velocity = [200, 0], heading = 0 }",
    );
    let trail = |rig: &Rig| -> Vec<_> {
        let lines = rig.canvas().lines.iter().map(|line| line.ends);
        (lines.filter(|ends| ends[0] != ends[1] && ends.iter().all(|end| end.y.abs() < 0.01)))
            .collect()
    };
    rig.frames(36, FRAME);
    let pieces = trail(&rig);
    assert!(pieces.iter().all(|[from, to]| from.distance(*to) < 30.0));
    assert!(pieces.iter().any(|ends| ends[0].x < 0.0) && pieces.iter().any(|ends| ends[0].x > 0.0));
    set(&mut rig, |settings| settings.high_contrast = true);
    rig.frames(1, FRAME);
    assert_eq!(trail(&rig).len(), 1, "only the line at the nose is left");
}

#[test]
fn every_wave_has_its_own_dim_sky_and_high_contrast_has_none() {
    let mut rig = Rig::scenario(SHIP);
    let sky = |rig: &mut Rig, wave: u32| {
        let mut frame = rig.frame().clone();
        (frame.wave, frame.bodies) = (wave, Vec::new());
        show(rig, |shown| shown.cut_to(frame.into()));
        let lines = rig.canvas().lines.iter().copied();
        let is_inside = |line: &Line| line.ends.iter().all(|end| end.y.abs() < 200.0);
        lines.filter(is_inside).collect::<Vec<_>>()
    };
    let skies: Vec<_> = (1..=24).map(|wave| sky(&mut rig, wave)).collect();
    for (index, lines) in skies.iter().enumerate() {
        assert!((25..900).contains(&lines.len()) && !skies[..index].contains(lines));
        assert!(lines.iter().all(|line| line.pen.luma() < 0.27));
    }
    let redness = |lines: &[Line]| -> f32 {
        let each = lines
            .iter()
            .map(|line| line.pen.colour.x - line.pen.colour.z);
        each.sum()
    };
    assert!(redness(&skies[0]) < 0.0 && redness(&skies[23]) > 0.0);
    set(&mut rig, |settings| settings.high_contrast = true);
    assert!(sky(&mut rig, 24).is_empty());
}
