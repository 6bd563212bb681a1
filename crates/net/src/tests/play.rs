use deflection_game::{Event, Game, Kind, Setup, rules::RuleSheet};

use super::*;
use crate::is_told_early;

#[test]
fn four_distant_peers_settle_the_same_ticks_and_keep_up() {
    let (mut network, mut dice) = distant(Mode::Hunter, 4);
    network.mash(6.0, &mut dice);
    assert!(network.agreed(&[0, 1, 2, 3]) > 330);
    assert!((100..=220).contains(&network.ends[2].peer.ping()));
}

#[test]
fn a_players_own_keys_act_in_the_very_next_tick() {
    let (mut network, _) = distant(Mode::Classic, 2);
    network.wait(1.0);
    let heading = |network: &mut FakeNetwork, end: usize| {
        let frame = network.ends[end].peer.predicted().unwrap().frame();
        frame.ship(1).unwrap().heading
    };
    let before = heading(&mut network, 1);
    let tick = |network: &mut FakeNetwork| network.ends[1].peer.predicted().unwrap().tick();
    let from = tick(&mut network);
    // A peer that is ahead of the others sits out a tick now and then.
    for _ in 0..2 {
        if tick(&mut network) == from {
            network.tick(|end| Input::new(Controls::new(end as f32, 0.0), None));
        }
    }
    assert_ne!(heading(&mut network, 1), before);
    assert_eq!(heading(&mut network, 0), before);
}

#[test]
fn a_press_counts_once_even_if_the_game_was_waiting() {
    let (mut network, _) = distant(Mode::Classic, 2);
    network.ends[0].is_running = false;
    network.wait(1.0);
    network.tick(|_| Input::new(Controls::default().with(Button::Fire, true), Some(2)));
    network.wait(0.2);
    network.ends[0].is_running = true;
    network.wait(2.0);
    network.agreed(&[0, 1]);
    let ticks = &network.ends[0].settled;
    let shots = ticks
        .iter()
        .filter(|it| Button::Fire.is_in(it.player(1).buttons));
    assert_eq!(shots.count(), 1);
    let commands: Vec<_> = ticks.iter().flat_map(|it| &it.commands).collect();
    assert_eq!(
        commands,
        [&Command::Choose {
            player: 1,
            option: 2
        }]
    );
}

#[test]
fn rollbacks_tell_each_shot_once_and_never_a_score_or_a_lost_ship() {
    let (mut network, mut dice) = distant(Mode::Classic, 3);
    let mut early = Vec::new();
    for second in 0..80 {
        if second < 70 {
            network.mash(0.1, &mut dice);
        } else {
            network.wait(0.1);
        }
        early.extend(network.ends[1].peer.take_early_events());
    }
    let mut game = Game::new(&Setup::whole_game(
        Mode::Classic,
        RuleSheet::of(Mode::Classic),
        0,
        3,
    ));
    network.ends[1]
        .settled
        .iter()
        .for_each(|inputs| game.step(inputs));
    let is_shot = |event: &Event| {
        matches!(
            event,
            Event::Spawned {
                owner: Some(Kind::SHIP),
                ..
            }
        )
    };
    let settled = game.take_events();
    let [told, fired] =
        [&early, &settled].map(|all| all.iter().filter(|it| is_shot(&it.event)).count());
    // A shot that was predicted can turn out not to have been fired, but that is rare.
    assert!(
        fired > 30 && (fired..=fired + 2).contains(&told),
        "{told} of {fired}"
    );
    assert!(
        settled
            .iter()
            .any(|it| matches!(it.event, Event::Scored { .. }) && !is_told_early(&it.event))
    );
    assert!(early.iter().all(|it| is_told_early(&it.event)));
}

#[test]
fn guests_who_fall_silent_are_dropped_after_a_minute_and_the_rest_play_on() {
    for gap in [0.0, 0.05, 0.3, 4.0] {
        let (mut network, mut dice) = distant(Mode::Classic, 4);
        network.mash(1.0, &mut dice);
        network.ends[1].is_plugged = false;
        network.mash(gap, &mut dice);
        network.ends[3].is_plugged = false;
        network.mash(61.0, &mut dice);
        assert_eq!(
            [network.leavers(0), network.leavers(2)],
            [[1, 3], [1, 3]],
            "{gap}"
        );
        let before = network.agreed(&[0, 2]);
        network.mash(3.0, &mut dice);
        assert!(network.agreed(&[0, 2]) > before + 90, "{gap}");
        assert_eq!(network.ends[1].ending, Some(Error::HostSilent));
    }
}

#[test]
fn a_goodbye_is_heard_at_once_and_the_host_plays_on_alone() {
    let (mut network, mut dice) = distant(Mode::Versus, 2);
    network.mash(1.0, &mut dice);
    network.ends[1].peer.line.talk().close(Error::HostLeft);
    network.wait(0.2);
    assert_eq!(network.leavers(0), [1]);
    let before = network.agreed(&[0]);
    network.wait(2.0);
    assert_eq!(network.agreed(&[0]), before + 120);
}

#[test]
fn a_guest_whose_game_hangs_is_dropped() {
    let (mut network, _) = distant(Mode::Classic, 3);
    network.ends[2].is_running = false;
    network.wait(63.0);
    assert_eq!(network.leavers(1), [2]);
    network.ends[2].is_running = true;
    network.wait(0.1);
    assert_eq!(network.ends[2].ending, Some(Error::Dropped));
    network.agreed(&[0, 1]);
}

#[test]
fn a_guest_does_not_wait_for_ever_for_a_host_whose_game_hangs() {
    let (mut network, _) = distant(Mode::Classic, 2);
    network.ends[0].is_running = false;
    network.wait(77.0);
    assert_eq!(network.ends[1].ending, Some(Error::Stalled));
}

#[test]
fn anyone_pauses_for_all_for_as_long_as_they_like() {
    let (mut network, mut dice) = distant(Mode::Classic, 3);
    network.ends[2].peer.set_pausing(true);
    network.mash(0.5, &mut dice);
    let ticks = |network: &mut FakeNetwork| {
        [0, 1, 2].map(|it| network.ends[it].peer.predicted().unwrap().tick())
    };
    let held = ticks(&mut network);
    network.mash(40.0, &mut dice);
    assert_eq!(ticks(&mut network), held);
    assert!(network.ends[1].peer.players()[2].unwrap().member.is_pausing);
    network.ends[2].peer.set_pausing(false);
    network.mash(3.0, &mut dice);
    assert!(network.agreed(&[0, 1, 2]) as u64 > held[0] + 60);
}

#[test]
fn a_rematch_starts_when_all_who_are_left_have_asked_and_closes_up_the_seats() {
    let (mut network, mut dice) = distant(Mode::Versus, 3);
    network.mash(1.0, &mut dice);
    network.ends[1].peer.line.talk().close(Error::HostLeft);
    network.wait(2.0);
    network.ends.iter_mut().for_each(|end| end.peer.finish());
    network.ends[0].peer.ask_for_rematch();
    network.wait(3.0);
    assert!(!network.ends[0].peer.is_playing() && !network.ends[2].peer.is_playing());
    network.ends[2].peer.ask_for_rematch();
    network.mash(3.0, &mut dice);
    assert_eq!([network.players(0), network.players(2)], [[0], [1]]);
    assert!((30..180).contains(&network.agreed(&[0, 2])) && network.leavers(2).is_empty());
}

#[test]
fn a_desync_ends_the_game_for_all_whoever_differs() {
    for spoiled in 0..3 {
        let (mut network, mut dice) = distant(Mode::Classic, 3);
        network.mash(1.0, &mut dice);
        let from = network.ends[spoiled].peer.predicted().unwrap().tick() as u32;
        network.ends[spoiled].peer.force_desync();
        network.mash(2.0, &mut dice);
        let tick = (from + 1).next_multiple_of(60);
        assert!(
            network
                .ends
                .iter()
                .all(|end| end.ending == Some(Error::Desync { tick }))
        );
    }
}
