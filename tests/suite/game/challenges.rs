//! Each challenge can be won, and not by doing nothing.

use deflection_game::{Event, assets::CHALLENGES};

use crate::support::play;

#[test]
fn each_challenge_is_won_by_its_solution_and_lost_by_doing_nothing() {
    assert_eq!(CHALLENGES.len(), 12);
    for challenge in CHALLENGES {
        let solution =
            std::fs::read_to_string(format!("tests/solutions/{}.toml", challenge.name)).unwrap();
        for (inputs, outcome) in [(&*solution, Event::Won), ("", Event::Lost)] {
            let story = play(&format!("{}\n{inputs}", challenge.text().unwrap()));
            let decided = story
                .each(|event| matches!(event, Event::Won | Event::Lost).then(|| event.clone()));
            assert!(
                matches!(&decided[..], [(_, only)] if *only == outcome),
                "{}: {decided:?}",
                challenge.name
            );
        }
    }
}
