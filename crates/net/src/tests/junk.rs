use deflection_game::Inputs;

use super::*;
use crate::link::packet::{Message, Parcel};

#[test]
fn stray_cut_repeated_oversized_and_garbled_packets_change_nothing() {
    let mut wired = FakeNetwork::playing(Mode::Versus, 3);
    let (mut dice, mut old) = (StdRng::seed_from_u64(2), Vec::new());
    let keys =
        |tick: u64, player: usize| Controls::new((tick % 7) as f32 / 7.0, player as f32 / 3.0);
    let ticks = |wired: &mut FakeNetwork| {
        [0, 1, 2].map(|it| wired.ends[it].peer.predicted().unwrap().tick())
    };
    let first = ticks(&mut wired).into_iter().max().unwrap();
    wired.delay = [2, 2];
    for _ in 0..180 {
        let (flying, now) = (wired.flying.clone(), ticks(&mut wired));
        wired.tick(|end| Input::new(keys(now[end], end), None));
        old.extend(flying.into_iter().filter(|it| it.due <= wired.now));
        for it in &wired.flying {
            let at = dice.random_range(0..it.bytes.len());
            let mut garbled = it.bytes.clone();
            garbled[at] ^= 1 << dice.random_range(0..8);
            let stray: Vec<u8> = (0..at).map(|_| dice.random()).collect();
            let oversized = [&it.bytes[..], &[0; 2000]].concat();
            for junk in [&garbled[..], &it.bytes[..at], &stray, &oversized] {
                wired.deliver(it.from, it.to, junk);
            }
            // Sent back to its sender, and from another guest's address.
            wired.deliver(it.to, it.from, &it.bytes);
            if it.from == address(1) {
                wired.deliver(address(2), it.to, &it.bytes);
            }
        }
        for it in old.iter().rev().step_by(37) {
            wired.deliver(it.from, it.to, &it.bytes);
        }
    }
    assert!(wired.agreed(&[0, 1, 2]) as u64 > first + 130);
    for (tick, inputs) in (0..).zip(&wired.ends[0].settled).skip(first as usize) {
        assert_eq!(*inputs, Inputs::of((0..3).map(|player| keys(tick, player))));
    }
}

#[test]
fn a_guest_cannot_act_for_another() {
    let mut wired = FakeNetwork::playing(Mode::Classic, 3);
    for _ in 0..120 {
        // The first guest fires, and sends each message to every slot, as if from any of them.
        wired.run_owners(|end| Input::new(Controls::default().with(Button::Fire, end == 1), None));
        let mut link = wired.ends[1].peer.line.link();
        let (session_id, own) = (link.shared.status.session_id, link.shared.outbox.clone());
        let copies = |slot| own.iter().map(move |it| Parcel { slot, ..it.clone() });
        let parcels = [1, 3, 200].into_iter().flat_map(copies).collect();
        let forged = link.seal().unwrap().write(&Message::Parcels {
            session_id,
            settled: 9999,
            parcels,
        });
        drop(link);
        wired.deliver(address(1), address(0), &forged);
        wired.deliver(address(2), address(0), &forged);
        wired.deliver(address(0), address(2), &forged);
        wired.carry();
    }
    assert!(wired.agreed(&[0, 1, 2]) > 120);
    let fires = |player| {
        wired.ends[2]
            .settled
            .iter()
            .any(|it| it.player(player).buttons != 0)
    };
    assert_eq!([0, 1, 2].map(fires), [false, true, false]);
}

#[test]
fn a_flood_from_a_guest_or_from_strangers_takes_bounded_memory() {
    let mut wired = FakeNetwork::playing(Mode::Versus, 2);
    let session_id = wired.ends[1].peer.line.link().shared.status.session_id;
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
    let hello = crate::link::packet::Greeting::Hello {
        nonce: [1; 16],
        version: version(),
    }
    .write();
    let counted = allocation_counter::measure(|| {
        for stranger in 0..20_000 {
            let packet = wired.ends[1].peer.line.link().seal().unwrap().write(&flood);
            wired.deliver(address(1), address(0), &packet);
            wired.deliver(address(10 + stranger), address(0), &hello);
            wired.ends[0].peer.line.link().poll(wired.now);
        }
    });
    assert!(counted.bytes_max < 500_000, "{counted:?}");
    wired.wait(1.0);
    assert!(wired.agreed(&[0, 1]) > 60);
}

#[test]
fn a_long_game_takes_no_more_memory_than_a_short_one() {
    let mut wired = FakeNetwork::playing(Mode::Versus, 2);
    let mut play = |seconds: u32| {
        for _ in 0..seconds {
            wired.wait(1.0);
            for end in &mut wired.ends {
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
