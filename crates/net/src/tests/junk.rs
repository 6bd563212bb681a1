use deflection_wire::{Event, decode, encode};

use super::*;
use crate::{
    rollback::guard::GgrsMessage,
    talk::message::{Message, Parcel},
};

/// The guard reads through a copy of `ggrs`'s private layout. If an upgrade changes that, this fails.
#[test]
fn the_guard_reads_every_kind_of_message_as_ggrs_does() {
    let mut network = FakeNetwork::hosting(Mode::Classic, 2);
    network.join();
    let mut kinds = std::collections::BTreeSet::new();
    // `ggrs` sends its reports by the real clock.
    while kinds.len() < 6 {
        network.run_owners(|_| Input::new(Controls::new(1.0, 0.5), None));
        for end in &network.ends {
            for Parcel { bytes, .. } in &end.peer.line.talk().shared.outbox {
                let (ours, theirs): (GgrsMessage, ggrs::Message) =
                    decode(bytes).zip(decode(bytes)).unwrap();
                let words = |all: String| {
                    let words =
                        all.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
                    Vec::from_iter(words.filter(|word| !word.is_empty()).map(str::to_owned))
                };
                let [ours, theirs] = [format!("{ours:?}"), format!("{theirs:?}")].map(words);
                let values = |words: &[String]| {
                    let is_value = |word: &&String| {
                        word.parse::<i128>().is_ok() || word.parse::<bool>().is_ok()
                    };
                    Vec::from_iter(words.iter().filter(is_value).cloned())
                };
                let kind = |words: &[String]| {
                    words
                        .iter()
                        .skip_while(|word| *word != "body")
                        .nth(1)
                        .cloned()
                };
                // `ggrs` does not print an input's bytes, which come last.
                assert!(
                    kind(&ours) == kind(&theirs) && values(&ours).starts_with(&values(&theirs)),
                    "{ours:?} {theirs:?}"
                );
                kinds.insert(kind(&ours));
            }
        }
        network.carry();
    }
    // There is no ninth kind, whose first field the guard would take for something else.
    assert!(decode::<ggrs::Message>(&[1, 7]).is_some());
    assert!(
        (0..40).all(
            |length| decode::<ggrs::Message>(&[&[1, 8], &[0; 40][..length]].concat()).is_none()
        )
    );
}

#[test]
fn a_guest_cannot_act_for_another() {
    let mut network = FakeNetwork::playing(Mode::Classic, 3);
    for _ in 0..120 {
        // The first guest fires, and sends each message to every slot, as if from any of them.
        network
            .run_owners(|end| Input::new(Controls::default().with(Button::Fire, end == 1), None));
        let talk = network.ends[1].peer.line.talk();
        let (session_id, own) = (talk.shared.status.session_id, talk.shared.outbox.clone());
        let copies = |slot| own.iter().map(move |it| Parcel { slot, ..it.clone() });
        let parcels = [1, 3, 200].into_iter().flat_map(copies).collect();
        let forged = encode(&Message::Parcels {
            session_id,
            settled: 9999,
            parcels,
        });
        drop(talk);
        network.deliver(0, Event::Packet(1, forged));
        network.carry();
    }
    assert!(network.agreed(&[0, 1, 2]) > 120);
    let fires = |player| {
        network.ends[2]
            .settled
            .iter()
            .any(|it| it.player(player).buttons != 0)
    };
    assert_eq!([0, 1, 2].map(fires), [false, true, false]);
}

#[test]
fn a_flood_from_a_guest_takes_bounded_memory() {
    let mut network = FakeNetwork::playing(Mode::Versus, 2);
    let session_id = network.ends[1].peer.line.talk().shared.status.session_id;
    let parcels = vec![
        Parcel {
            slot: 0,
            bytes: vec![7; 20]
        };
        40
    ];
    let flood = Message::Parcels {
        session_id,
        settled: 0,
        parcels,
    };
    let counted = allocation_counter::measure(|| {
        for _ in 0..20_000 {
            network.deliver(0, Event::Packet(1, encode(&flood)));
            network.ends[0].peer.line.talk().poll(network.now);
        }
    });
    assert!(counted.bytes_max < 500_000, "{counted:?}");
    network.wait(1.0);
    assert!(network.agreed(&[0, 1]) > 60);
}

#[test]
fn while_no_key_changes_a_long_game_takes_no_more_memory_than_a_short_one() {
    let mut network = FakeNetwork::playing(Mode::Versus, 2);
    let mut play = |seconds: u32| {
        for _ in 0..seconds {
            network.wait(1.0);
            for end in &mut network.ends {
                end.settled.clear();
                end.peer.take_early_events();
            }
        }
    };
    // Bevy makes a table for each new set of components, and keeps it.
    play(430);
    // The saved states come and go with the arena, by some hundreds of kilobytes. A leak of one
    // tick's inputs for each tick would be more than that.
    let counted = allocation_counter::measure(|| play(720));
    assert!(counted.bytes_current < 500_000, "{counted:?}");
}

#[test]
fn seeded_mischief_breaks_nothing_and_does_reach_the_game() {
    let effort = std::env::var("DEFLECTION_EFFORT").map_or(1, |it| it.parse().unwrap());
    let mut dice = StdRng::seed_from_u64(0);
    let mut survived = [0, 0];
    for round in 0..60 * effort {
        let mut bytes = Vec::new();
        for _ in 0..60 {
            let what = if round % 6 == 0 {
                dice.random_range(0..4)
            } else {
                round % 6 * 2 + dice.random_range(0..2)
            };
            let length = if dice.random_bool(0.8) {
                1
            } else {
                dice.random_range(0..12)
            };
            bytes.extend([what as u8, dice.random_range(0..48), length]);
            bytes.extend((0..length).map(|_| dice.random::<u8>() >> dice.random_range(0..8)));
        }
        survived[usize::from(crate::fuzz::packets(&bytes))] += 1;
    }
    assert!(survived.iter().all(|count| *count > 0), "{survived:?}");
}
