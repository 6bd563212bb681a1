//! Every screen fits a window of each size: no text is dropped, and nothing lies over a ship or a control.

use std::{cell::RefCell, collections::BTreeSet};

use deflection_canvas::{clip, palette};
use deflection_game::{Mode, assets::CHALLENGES};
use deflection_input::{Device, TouchControls};

use super::{player::Player, *};

const SIZES: [(Device, f32, f32); 6] = [
    (Device::Touch, 667.0, 375.0),
    (Device::Touch, 844.0, 390.0),
    (Device::Touch, 390.0, 844.0),
    (Device::Mouse, 1024.0, 768.0),
    (Device::Keyboard, 1280.0, 720.0),
    (Device::Gamepad, 1920.0, 1080.0),
];

thread_local! {
    /// The screens that have been checked. Only this file's tests ask for that, by starting the set.
    static CHECKED: RefCell<Option<BTreeSet<Screen>>> = RefCell::default();
}

#[track_caller]
pub(super) fn check(rig: &Rig) {
    if CHECKED
        .with_borrow_mut(|screens| screens.as_mut().map(|screens| screens.insert(rig.screen())))
        .is_none()
    {
        return;
    }
    let (canvas, world) = (rig.canvas(), rig.app.world());
    let place = (
        rig.screen(),
        2.0 * canvas.half * canvas.scale,
        rig.shown().tick,
    );
    assert!(
        canvas.dropped.is_empty(),
        "{:?} is dropped on {place:?}",
        canvas.dropped
    );
    let controls = world.resource::<TouchControls>().buttons().iter();
    let controls =
        Vec::from_iter(controls.filter(|_| *world.resource::<Device>() == Device::Touch));
    let bars = Vec::from_iter(
        canvas
            .lines
            .iter()
            .filter(|line| line.pen == palette::QUIET.wide(4.0)),
    );
    for (words, area) in &canvas.words {
        let is_over_ship = canvas
            .ships
            .iter()
            .any(|ship| !ship.intersect(*area).is_empty());
        assert!(!is_over_ship, "{words:?} is over a ship on {place:?}");
        for control in &controls {
            let nearest = control
                .centre
                .clamp(area.min, area.max)
                .distance(control.centre);
            let is_its_label = area.center().distance(control.centre) < control.radius
                && (area.center().x - control.centre.x).abs() < 0.01;
            assert!(
                nearest >= control.radius || is_its_label,
                "{words:?} is over {:?} on {place:?}",
                control.action
            );
        }
        let crosses = |[from, to]: [Vec2; 2]| {
            clip(
                from - area.center(),
                to - area.center(),
                area.half_size() + 2.0,
            )
        };
        assert!(
            bars.iter().all(|bar| crosses(bar.ends).is_none()),
            "a scroll bar covers {words:?} on {place:?}"
        );
    }
}

fn players() -> impl Iterator<Item = Player> {
    CHECKED.set(Some(default()));
    SIZES
        .into_iter()
        .map(|(device, width, height)| Player::new(device, width, height))
}

#[test]
fn every_screen_fits_at_six_sizes() {
    for player in players() {
        player.walk();
        let checked = CHECKED.replace(Some(default())).unwrap();
        let screens = <Screen as strum::VariantArray>::VARIANTS.iter();
        let needs_keys = [Screen::Bindings, Screen::SharedKeys];
        let missed =
            screens.filter(|screen| !checked.contains(screen) && !needs_keys.contains(screen));
        assert!(
            missed
                .clone()
                .all(|screen| [Screen::Starting, Screen::Resuming].contains(screen)),
            "{:?}",
            Vec::from_iter(missed)
        );
    }
}

#[test]
fn the_first_seconds_of_every_kind_of_game_fit_at_six_sizes() {
    let sector = |number, kind| {
        format!(
            "mode = 'campaign'\nwaves = true\npilot = 'auto'\nrun = {{ sector = {number}, route.kind = '{kind}' }}"
        )
    };
    let sectors = [
        sector(1, "belt"),
        sector(5, "fortress"),
        sector(7, "escort"),
    ];
    let sectors = sectors.map(|text| {
        GameKind::Scenario(
            Setup::load(Source::new("", text.as_bytes()), None)
                .unwrap()
                .into(),
        )
    });
    let modes = [
        Mode::Classic,
        Mode::Hunter,
        Mode::Orbit,
        Mode::Range,
        Mode::Versus,
    ]
    .map(GameKind::Solo);
    let challenges = (0..CHALLENGES.len()).map(GameKind::Challenge);
    let games = Vec::from_iter(
        challenges
            .chain(modes)
            .chain(sectors)
            .chain([GameKind::Lesson]),
    );
    for mut player in players() {
        for game in &games {
            player
                .rig
                .app
                .world_mut()
                .write_message(deflection_play::StartGame(game.clone()));
            player.rig.app.insert_resource(player.device);
            player.settle();
            if player.rig.screen() == Screen::Briefing {
                player.rig.wait(1.0);
                player.shortcut(deflection_input::Nav::Confirm, "Begin");
            }
            for _ in 0..4 {
                player.rig.wait(0.5);
                player.settle();
            }
        }
    }
}
