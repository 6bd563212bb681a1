//! The workbench, worked with each device, and held to what the game itself does with its scenes.

use deflection_game::{Event, Game, Inputs};
use deflection_input::{Device, Nav::*};
use deflection_ui::PictureArea;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{player::Player, *};

impl Player {
    fn at_workbench(mut self) -> Self {
        self.choose("Workbench", Screen::Workbench);
        self
    }

    /// Where a place in the arena is on the canvas.
    fn on_stage(&self, at: Vec2) -> Vec2 {
        let (room, arena) = (
            self.rig.app.world().resource::<PictureArea>().0.unwrap(),
            self.rig.shown().arena,
        );
        room.center() + (at - arena / 2.0) * (room.size() / arena).min_element()
    }

    fn place_of(&self, kind: Kind) -> Vec2 {
        self.rig
            .shown()
            .bodies
            .iter()
            .find(|body| body.kind == kind)
            .unwrap()
            .position
    }

    fn drag_body(&mut self, kind: Kind, to: Vec2) {
        self.drag(self.on_stage(self.place_of(kind)), self.on_stage(to));
        let (drawn, ship) = (
            self.rig.canvas().ships[0].center(),
            self.place_of(Kind::SHIP),
        );
        assert!(drawn.distance(self.on_stage(ship)) < 1.0);
    }

    /// Moves a scale by one notch.
    fn notch(&mut self, words: &str, way: deflection_input::Nav) {
        if !self.has_pointer() {
            return self.step(words, way);
        }
        let y = self.scroll_to(words).center().y - 10.0;
        let mut written = self.rig.canvas().words.iter();
        let arrow = written.find(|(text, area)| {
            text == if way == Left { "<" } else { ">" } && (area.center().y - y).abs() < 1.0
        });
        self.click_at(arrow.unwrap().1.center());
    }

    fn saved_scene(&mut self) -> String {
        let _ = std::fs::remove_dir_all(self.rig.saves.path().join("exports"));
        self.shortcut_by(KeyCode::KeyV, GamepadButton::RightTrigger, "Save");
        String::from_utf8(self.rig.exports().remove(0)).unwrap()
    }
}

#[test]
fn with_any_device_a_faster_ship_makes_three_passes_miss_and_more_of_them_hit() {
    for player in Player::each() {
        let mut player = player.at_workbench();
        player.scroll_to("It hits in");
        for _ in 0..20 {
            if player.sees("it misses by").is_none() {
                player.notch("Ship's speed", Right);
            }
        }
        player.scroll_to("It misses by");
        (0..3).for_each(|_| player.notch("Passes: ", Left));
        player.scroll_to("0: the ship is");
        (0..9).for_each(|_| player.notch("Passes: ", Right));
        player.scroll_to("It hits in");
    }
}

#[test]
fn keys_and_a_pad_move_each_thing_in_turn() {
    for player in Player::each().filter(|player| !player.has_pointer()) {
        let mut player = player.at_workbench();
        let before = [Kind::SHIP, Kind::SAUCER].map(|kind| player.place_of(kind));
        for way in [Up, Up, Left] {
            player.press(KeyCode::Tab, GamepadButton::North);
            player.go(&[way]);
        }
        player.go(&[Confirm]);
        assert_eq!(
            [Kind::SHIP, Kind::SAUCER].map(|kind| player.place_of(kind)),
            [before[0] + Vec2::Y * 8.0, before[1] - Vec2::X * 8.0]
        );
        player.rig.shows("Move things");
    }
}

#[test]
fn the_intercept_vanishes_out_of_reach_and_comes_back_across_an_edge() {
    let mut player = Player::new(Device::Touch, 844.0, 390.0).at_workbench();
    // A slow missile reaches only a short way.
    player.rig.keys(&[KeyCode::KeyZ]);
    player.drag_body(Kind::SAUCER, vec2(40.0, 200.0));
    player.drag_body(Kind::SHIP, vec2(490.0, 230.0));
    player.rig.shows("No shot can hit");
    player.drag_body(Kind::SHIP, vec2(820.0, 100.0));
    player.rig.shows("Meeting point");
    player.rig.shows("It hits");
}

#[test]
fn time_is_scrubbed_until_the_ring_meets_the_ship_and_an_aim_of_ones_own_is_judged() {
    let mut player = Player::new(Device::Mouse, 1280.0, 720.0).at_workbench();
    let start = player.place_of(Kind::SHIP);
    player.click("Time");
    assert!((0..60).any(|_| {
        (
            player.notch("Time: ", Right),
            player.sees("The ring met the ship").is_some(),
        )
            .1
    }));
    let meeting = player.place_of(Kind::SHIP);
    player.click("Your aim");
    assert!(!player.rig.text().contains("MEETING"));
    for (point, result) in [
        (start + vec2(-70.0, -20.0), "Your shot misses by"),
        (meeting + Vec2::Y * 6.0, "Your shot hits"),
    ] {
        player.click_at(player.on_stage(point));
        player.click("Fire");
        player.rig.wait(3.2);
        for words in [result, "deadeye\" hits", "direct\" misses"] {
            player.rig.shows(words);
        }
    }
}

#[test]
fn freezing_the_range_opens_its_scene_and_the_gun_keeps_what_was_changed() {
    let mut player = Player::on_keyboard();
    player.choose("Range", Screen::Playing);
    player.rig.wait(1.5);
    let (tick, ship) = (
        player.rig.frame().tick,
        player.rig.frame().ship(0).unwrap().position,
    );
    player
        .rig
        .keys(&[KeyCode::KeyF, KeyCode::Digit8, KeyCode::KeyX]);
    player.rig.wait(1.0);
    assert_eq!(
        (player.rig.frame().tick, player.place_of(Kind::SHIP)),
        (tick, ship.round())
    );
    player.rig.keys(&[KeyCode::KeyF]);
    player.rig.wait(0.2);
    player.rig.shows("deadeye: 0 of 0 hit");
    player.rig.shows("Missile speed 208");
}

#[test]
fn a_saved_scene_opens_as_it_was_and_the_game_plays_out_as_the_workbench_said() {
    let mut player = Player::new(Device::Mouse, 1280.0, 720.0).at_workbench();
    let (mut dice, mut results) = (Xoshiro256PlusPlus::seed_from_u64(1), Vec::new());
    for round in 0..16 {
        if round == 8 {
            player.click("Scene");
            player.click("Add a planet");
            player.click("Passes");
        }
        let way = Vec2::from_angle(dice.random_range(0.0..6.3));
        let saucer = player.place_of(Kind::SAUCER);
        player.drag_body(Kind::SHIP, saucer + way * dice.random_range(150.0..260.0));
        if round >= 8 {
            player.drag_body(Kind::MOON, saucer - way.perp() * 250.0 + way * 100.0);
        }
        player.notch("Ship's speed", [Right, Right, Left][round % 3]);
        let (hits, text) = (player.sees("it hits in").is_some(), player.saved_scene());
        let setup = Setup::load(Source::new("scene", text.as_bytes()), None).unwrap();
        let mut game = Game::new(&setup);
        let events = (0..180).flat_map(|_| (game.step(&Inputs::default()), game.take_events()).1);
        let (mut first, mut has_hit) = (None, false);
        for stamped in events {
            match stamped.event {
                Event::Fired { id, .. } => first = first.or(Some(id)),
                Event::Destroyed {
                    kind: Kind::SHIP,
                    by_id,
                    ..
                } => has_hit |= by_id == first,
                _ => {}
            }
        }
        assert_eq!(has_hit, hits, "{text}");
        results.push(hits);

        if round % 5 == 0 {
            let mut other =
                Player::on_keyboard().reopen(Opening::Game(GameKind::Scenario(setup.into())));
            assert_eq!(other.saved_scene(), text);
        }
    }
    assert!(
        results.contains(&true) && results.contains(&false),
        "{results:?}"
    );
}

#[test]
fn a_torpedo_hits_when_the_workbench_says_that_it_will() {
    let mut player = Player::new(Device::Mouse, 1280.0, 720.0).at_workbench();
    player.click("Scene");
    player.click("Add a torpedo");
    (0..6).for_each(|_| player.notch("Its law", Right));
    player.click("Time");
    let text = player.rig.text();
    let said: f32 = text.split_once("THE TORPEDO HITS IN ").unwrap().1[..3]
        .parse()
        .unwrap();
    let text = player.saved_scene().replace("'iterative'", "'direct'");
    let mut game = Game::new(&Setup::load(Source::new("scene", text.as_bytes()), None).unwrap());
    let ticks = (1..600).find(|_| {
        (
            game.step(&Inputs::default()),
            game.frame().ship(0).is_none(),
        )
            .1
    });
    assert!(
        (ticks.unwrap() as f32 / 60.0 - said).abs() < 0.1,
        "{ticks:?}, {said}"
    );
}

#[test]
fn the_scene_is_there_again_after_playing_it_or_leaving() {
    let mut player = Player::new(Device::Mouse, 1280.0, 720.0).at_workbench();
    player.drag_body(Kind::SHIP, vec2(600.0, 300.0));
    let scene = player.saved_scene();
    player.choose("Play it", Screen::Playing);
    player.rig.wait(1.2);
    player.pause();
    player.choose("Back to your scene", Screen::Workbench);
    assert_eq!(player.saved_scene(), scene);
    // The key that freezes the range leads back as well, and the scene plays again after it.
    for _ in 0..2 {
        player.choose("Play it", Screen::Playing);
        player.rig.wait(1.2);
        assert!(player.rig.frame().tick > 60);
        player.rig.keys(&[KeyCode::KeyF]);
        player.rig.wait(0.5);
        assert_eq!(player.saved_scene(), scene);
    }
    player.back(Screen::Learn);
    player.choose("Workbench", Screen::Workbench);
    assert_eq!(player.saved_scene(), scene);
}
