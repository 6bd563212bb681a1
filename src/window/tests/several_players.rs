//! Games with more than one ship.

use deflection_canvas::palette;

use super::*;

const TWO_SHIPS: &str = "player = [{ position = [400, 300] }, { position = [900, 300] }]";

#[test]
fn each_player_has_a_numbered_ship_and_a_panel_and_no_text_overprints() {
    for (width, height) in [(1280.0, 720.0), (390.0, 844.0), (640.0, 320.0)] {
        let ships = [700, 850, 1000, 1150].map(|x| format!("[[player]]\nposition = [{x}, 200]\n"));
        let mut rig = Rig::scenario(&format!(
            "mode = 'hunter'\nscore = 123450\nrules.decoy.stock = 2\n{}",
            ships.concat()
        ));
        rig.resize(width, height);
        rig.wait(0.2);
        let (words, window) = (
            &rig.canvas().words,
            Rect::from_center_half_size(Vec2::ZERO, rig.canvas().half),
        );
        let count = |text: &str| words.iter().filter(|(it, _)| it == text).count();
        let is_small = width < 1000.0;
        for number in 0..4 {
            let name = if is_small {
                format!("{}: 123450", number + 1)
            } else {
                format!("PLAYER {}:", number + 1)
            };
            assert_eq!(count(&name), 1, "{width}: {}", rig.text());
            let ship = picture::drawn(&rig, palette::player(number));
            let label = (number + 1).to_string();
            let is_beside = |area: &Rect| area.center().distance(ship[0][0]) < 60.0;
            assert!(
                words
                    .iter()
                    .any(|(it, area)| *it == label && is_beside(area))
            );
        }
        if is_small {
            let panels = words.iter().filter(|(it, _)| it.ends_with("123450"));
            assert!(
                panels
                    .into_iter()
                    .all(|(_, area)| area.max.x < window.min.x + 100.0)
            );
        } else {
            // The first player's stores are at the foot, with their keys, and nowhere else.
            assert_eq!(
                ["123450", "× 2", "× 1", "HYPERSPACE"].map(count),
                [4, 3, 3, 3]
            );
        }
        for (index, (text, area)) in words.iter().enumerate() {
            assert_eq!(window.union(*area), window, "{text}");
            for (other, other_area) in &words[..index] {
                assert!(area.intersect(*other_area).is_empty(), "{text} on {other}");
            }
        }
    }
}

#[test]
fn every_player_who_waits_for_a_ship_is_told_why() {
    let losses = [100, 300, 500, 700].map(|x| {
        format!(
            "[[player]]\nposition = [{x}, 50]\n[[asteroid]]\nposition = [{x}, 55]\nsize = 'small'\n"
        )
    });
    let mut rig = Rig::scenario(&format!(
        "rules.spawn.clearance = 300\n[[asteroid]]\nposition = [683, 560]\n{}",
        losses.concat()
    ));
    rig.wait(4.0);
    for number in 1..=4 {
        rig.shows(&format!("Player {number}: waiting for the asteroid"));
    }
}

#[test]
fn the_keyboard_flies_the_first_ship_only() {
    let mut rig = Rig::scenario(TWO_SHIPS);
    rig.key(KeyCode::ArrowUp, None, ButtonState::Pressed);
    rig.wait(0.5);
    assert_eq!(
        [0, 1].map(|number| rig.frame().ship(number).unwrap().thrust > 0.0),
        [true, false]
    );
}

#[test]
fn the_game_goes_on_until_all_are_out_and_the_debrief_explains_the_last_loss() {
    let mut rig = Rig::scenario(&format!(
        "reserve = 0\n{TWO_SHIPS}\nasteroid = [{{ position = [400, 310], size = 'small' }}, {{ position = [900, 600], velocity = [0, -50] }}]"
    ));
    rig.wait(3.0);
    assert_eq!(rig.screen(), Screen::Playing);
    rig.shows("Out");
    assert_eq!(rig.text().matches("HYPERSPACE").count(), 1);
    rig.wait_for(Screen::Debrief);
    rig.wait(9.0);
    rig.shows("What hit player 2");
    rig.shows("Player 2's ship was at rest");
    assert!(!rig.text().contains("YOU"));
    rig.shows("A large asteroid");
    rig.keys(&[KeyCode::Enter]);
    rig.shows("Player 1: 100 · Player 2: 20");
}

#[test]
fn ships_of_one_model_differ_in_shape_in_the_campaign() {
    let mut rig = Rig::scenario("mode = 'campaign'\nwaves = true\nplayer = [{}, {}, {}, {}]");
    rig.wait(0.2);
    let vanes = [1, 2, 3].map(|player| {
        let lines = picture::drawn(&rig, palette::player(player).thin());
        let own: Vec<_> = deflection_canvas::shape(&format!("vanes-{}", player + 1)).collect();
        let length = |[from, to]: &[Vec2; 2]| from.distance(*to);
        // They are drawn turned and scaled, so they are known by their proportions.
        let is_like = |run: &[[Vec2; 2]]| {
            let scale = length(&run[0]) / length(&own[0]);
            (run.iter().zip(&own)).all(|(a, b)| (length(a) / length(b) / scale - 1.0).abs() < 0.01)
        };
        assert!(lines.windows(own.len()).any(is_like), "player {player}");
        own
    });
    assert!(vanes[0] != vanes[1] && vanes[1] != vanes[2] && vanes[0] != vanes[2]);
}

#[test]
fn a_teams_replay_shows_who_left_and_any_ship_in_it_can_be_taken_over() {
    use deflection_game::{Command, Inputs, Mode, replay::Replay, rules::RuleSheet};

    let setup = Setup::whole_game(Mode::Classic, RuleSheet::of(Mode::Classic), 1, 3);
    let mut inputs = vec![Inputs::default(); 200];
    inputs[5].commands.push(Command::Leave { player: 2 });
    let replay = Replay::record(&setup, &inputs);
    let mut rig = Rig::open(Opening::Replay(replay.into()), tempfile::tempdir().unwrap());
    rig.wait(0.5);
    rig.shows("Left");
    rig.keys(&[KeyCode::Tab, KeyCode::KeyT]);
    rig.wait_for(Screen::Playing);
    rig.key(KeyCode::ArrowUp, None, ButtonState::Pressed);
    rig.wait(0.2);
    assert_eq!(
        [0, 1].map(|player| rig.frame().ship(player).unwrap().thrust > 0.0),
        [false, true]
    );
}
