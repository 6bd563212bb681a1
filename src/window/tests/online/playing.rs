//! A game under way: its pauses, those who leave it, and its end.

use super::*;

#[test]
fn a_match_is_played_saved_alike_by_both_and_played_again_when_both_have_asked() {
    let mut pair = Pair::playing(
        Mode::Versus,
        "versus = { wins = 1, ring = { after = 1, closing = 3 } }",
    );
    pair.guest.rig.shows("Player 2 · you");
    pair.guest.rig.shows("Ping");
    pair.see_the_guest_thrust();
    assert_eq!(pair.host.rig.frame().ship(0).unwrap().thrust, 0.0);
    let mut guests_score = 0;
    while !pair.are_on(Screen::MatchOver) {
        let tick = pair.guest.rig.frame().tick;
        pair.until(|pair| {
            pair.guest.rig.frame().tick > tick + 20 || pair.are_on(Screen::MatchOver)
        });
        let shown = pair
            .guest
            .rig
            .app
            .world()
            .resource::<ShownFrame>()
            .frame
            .score();
        assert!(shown >= std::mem::replace(&mut guests_score, shown));
    }
    assert_eq!(replay(&pair.host).end, replay(&pair.guest).end);

    pair.guest.rig.keys(&[KeyCode::KeyR]);
    pair.until(|pair| {
        pair.host
            .rig
            .text()
            .contains("READY TO PLAY AGAIN: PLAYER 2")
    });
    pair.until(|pair| pair.guest.rig.text().contains("WAITING FOR PLAYER 1"));
    pair.host.click("Rematch");
    pair.until(|pair| pair.are_on(Screen::Playing) && pair.guest.rig.frame().tick > 0);
    assert_eq!(
        pair.guest.rig.game().active().unwrap().setup.scenario.seed,
        1
    );
}

#[test]
fn one_pauses_for_both_and_when_the_host_leaves_the_guests_game_is_saved() {
    let mut pair = Pair::playing(Mode::Hunter, "");
    pair.host.pause();
    pair.until(|pair| pair.guest.rig.text().contains("PAUSED BY PLAYER 1"));
    let tick = pair.guest.rig.frame().tick;
    pair.guest.rig.wait(2.0);
    assert!(pair.guest.rig.frame().tick <= tick + 30);
    pair.host.choose("Leave", Screen::Title);
    pair.until(|pair| pair.guest.rig.screen() == Screen::GameOver);
    pair.guest.rig.shows("The host has left");
    assert!(replay(&pair.guest).end.tick >= tick && pair.host.online().peer.is_none());
}

#[test]
fn a_guest_who_leaves_is_announced_and_the_host_plays_on() {
    let mut pair = Pair::playing(Mode::Classic, "");
    pair.guest.pause();
    pair.guest.choose("Leave", Screen::Title);
    pair.until(|pair| pair.host.rig.text().contains("PLAYER 2 HAS LEFT"));
    let tick = pair.host.rig.frame().tick;
    pair.until(|pair| pair.host.rig.frame().tick > tick + 60);
}

#[test]
fn the_host_is_told_whom_it_waits_for_and_can_remove_them() {
    let mut pair = Pair::playing(Mode::Classic, "");
    // The guest's window stands still meanwhile.
    while !pair.host.rig.text().contains("WAITING FOR PLAYER 2 (5") {
        pair.host.rig.frames(1, 0.1);
    }
    pair.host.pause();
    pair.host.rig.shows("Go on without player 2");
    pair.host.click("Remove player 2");
    pair.host.click("Remove player 2?");
    pair.until(|pair| pair.guest.rig.screen() == Screen::GameOver);
    pair.guest.rig.shows("The host has removed you");
}

#[test]
fn the_debrief_of_an_online_game_offers_no_game_of_ones_own() {
    let rules =
        "ship = { reserve = 0, radius = 40 }\nwave = { asteroids = [30], speed = [200, 300] }";
    let mut pair = Pair::playing(Mode::Classic, rules);
    pair.until(|pair| pair.guest.rig.screen() == Screen::GameOver);
    pair.guest.rig.wait(2.0);
    pair.guest.choose("What hit the last ship", Screen::Debrief);
    pair.guest.rig.keys(&[KeyCode::KeyR, KeyCode::KeyT]);
    assert_eq!(pair.guest.rig.screen(), Screen::Debrief);
}

#[test]
fn a_desync_is_shown_and_its_replay_is_marked_and_unranked() {
    let mut pair = Pair::playing(Mode::Classic, "");
    pair.guest.online().peer.as_mut().unwrap().force_desync();
    pair.until(|pair| pair.are_on(Screen::GameOver));
    for player in [&pair.host, &pair.guest] {
        player.rig.shows("games differ at tick");
        let store = Store::new(Some(player.rig.saves.path().into()));
        assert!(store.replay_names()[0].ends_with("-desync.replay"));
        assert_eq!(
            player.rig.app.world().resource::<Results>().0[0].place,
            None
        );
    }
}
