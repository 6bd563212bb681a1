use deflection_game::{Inputs, Setup, Source};

use super::*;
use crate::PlayerGame;

#[test]
fn each_challenges_solution_earns_gold_with_little_to_spare() {
    assert_eq!(PARS.len(), CHALLENGES.len());
    for (index, source) in CHALLENGES.iter().enumerate() {
        let path = format!("../../tests/solutions/{}.toml", source.name);
        let solution = std::fs::read_to_string(path).unwrap();
        let text = format!("{}\n{solution}", source.text().unwrap());
        let setup = Setup::load(Source::new("", text.as_bytes()), None).unwrap();
        let mut game = PlayerGame::new(setup);
        while game.ticks_since_decided().is_none() {
            game.step(&Inputs::default());
        }
        let (par, win) = (Par::of(index), game.tally.win.unwrap());
        assert!(
            par.medal(win) == Medal::Gold
                && par.gold < 1.2 * par.seconds(win)
                && par.gold < par.silver,
            "{}: {win:?} against {par:?}",
            source.name
        );
    }
}
