//! Misses, dodges, grazes and baits.

use deflection_game::{Deed, Event, Kind};

use crate::support::{Story, play};

/// An ace with one shot, 300 to the left of a ship at rest that points up. It signals at 0.6 s.
fn ace(more: &str) -> Story {
    play(&format!(
        "seconds = 5
        ship.position = [700, 400]
        saucer = [{{ position = [400, 400], ace = true, first_shot = 1, shots = 1 }}]
        {more}"
    ))
}

fn misses(story: &Story) -> Vec<(u64, (f32, bool))> {
    story.each(|event| match event {
        Event::Missed {
            closest, dodged, ..
        } => Some((*closest, *dodged)),
        _ => None,
    })
}

fn deeds(story: &Story) -> Vec<Deed> {
    let deeds = story.each(|event| match event {
        Event::Outwitted { how, player: 0, .. } => Some(*how),
        _ => None,
    });
    deeds.into_iter().map(|(_, how)| how).collect()
}

#[test]
fn a_shot_that_hits_is_no_miss_even_in_a_harmless_game() {
    for story in [ace(""), ace("harmless = true")] {
        assert_eq!(story.spawned(Kind::MISSILE).len(), 1);
        assert_eq!((misses(&story), deeds(&story)), (vec![], vec![]));
    }
}

#[test]
fn a_dodge_is_announced_as_the_shot_goes_by_and_the_miss_when_it_dies() {
    let story = ace("rules.ship.drag = 0\ninput = [{ from = 0.85, to = 1.1, hold = ['thrust'] }]");
    let [(tick, (closest, true))] = misses(&story)[..] else {
        panic!("{:?}", misses(&story));
    };
    assert_eq!([tick], story.removed(Kind::MISSILE)[..]);
    // The ship drifts up at 55 from 0.975 s, and the shot comes along y = 400 from 278 away at 1 s.
    let (speed, drift) = (166.67_f32, 55.0_f32);
    let expected = (278.0 * drift + 0.025 * drift * speed) / (speed * speed + drift * drift).sqrt();
    assert!(
        (closest - expected).abs() < 1.5,
        "{closest}, not {expected}"
    );
    assert_eq!(deeds(&story), [Deed::Dodge]);
    let dodged = story.ticks_of(|event| matches!(event, Event::Outwitted { .. }))[0];
    assert!((159..=162).contains(&dodged), "{dodged}");
}

#[test]
fn a_narrow_dodge_is_a_graze_too() {
    let story = ace("input = [{ from = 0.85, to = 0.92, hold = ['thrust'] }]");
    assert!(
        (13.0..27.0).contains(&misses(&story)[0].1.0),
        "{:?}",
        misses(&story)
    );
    assert_eq!(deeds(&story), [Deed::Dodge, Deed::Graze]);
}

#[test]
fn a_shot_that_was_never_going_to_hit_is_a_miss_but_no_dodge_and_a_random_one_is_neither() {
    let shot = |aimer: &str| {
        play(&format!(
            "seconds = 5\nrules.ship.drag = 0\nship = {{ position = [700, 400], velocity = [0, 60] }}
            saucer = [{{ position = [300, 400], aimer = '{aimer}', shots = 1 }}]"
        ))
    };
    let story = shot("fixed-lead");
    assert!(
        matches!(misses(&story)[..], [(_, (27.0.., false))]),
        "{:?}",
        misses(&story)
    );
    assert_eq!((deeds(&story), misses(&shot("random"))), (vec![], vec![]));
}

#[test]
fn a_shot_or_a_torpedo_that_breaks_a_rock_is_a_bait() {
    let rock = "asteroid = [{ position = [560, 400], size = 'small' }]";
    let story = ace(rock);
    assert_eq!((deeds(&story), misses(&story).len()), (vec![Deed::Bait], 1));
    let torpedo = play(&format!(
        "seconds = 2\nship.position = [700, 400]\ntorpedo = [{{ position = [400, 400] }}]\n{rock}"
    ));
    assert_eq!(
        (deeds(&torpedo), misses(&torpedo)),
        (vec![Deed::Bait], vec![])
    );
    let own_shot = play(&format!(
        "seconds = 2\nship = {{ position = [700, 400], heading = 180 }}\ninput = [{{ hold = ['fire'] }}]\n{rock}"
    ));
    assert_eq!(
        (own_shot.destroyed(Kind::ASTEROID).len(), deeds(&own_shot)),
        (1, vec![])
    );
}
