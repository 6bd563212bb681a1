//! The campaign online: each player's own ship and choices, and the run that each machine saves.

use deflection_play::saved_hosting;
use deflection_store::SavedCampaign;

use super::{super::campaign::save, *};

fn campaign(player: &Player) -> SavedCampaign {
    Store::new(Some(player.rig.saves.path().into())).load()
}

fn take_first_mod(player: &mut Player) {
    let mut game = player.rig.app.world_mut().non_send_mut::<CurrentGame>();
    let first = game.offer().unwrap().options[0].clone();
    game.choose(&first);
}

#[test]
fn each_picks_a_ship_and_when_the_host_is_lost_the_guest_hosts_the_run_again_beside_its_own() {
    let guest = Player::on_keyboard();
    save(&guest.rig.saves, 5000, "sector = 4");
    let (solo, guest) = (campaign(&guest).current, guest.reopen(Opening::Title));
    let mut pair = Pair::knocking(Mode::Campaign, "", guest, "K7");
    pair.until(|pair| {
        pair.guest.rig.text().contains("YOUR SHIP")
            && pair
                .host
                .rig
                .text()
                .contains("WAITING FOR PLAYER 2 TO BE READY")
    });
    pair.guest.step("Your ship", Nav::Right);
    pair.guest.move_to("Ready");
    pair.guest.go(&[Nav::Confirm]);
    pair.until(|pair| pair.are_on(Screen::Mods));
    [&mut pair.host, &mut pair.guest]
        .into_iter()
        .for_each(take_first_mod);
    pair.until(|pair| pair.are_on(Screen::Playing) && pair.guest.rig.frame().sector.is_some());
    pair.host.pause();
    pair.host.choose("Leave", Screen::Title);
    pair.until(|pair| pair.guest.rig.screen() == Screen::GameOver);
    pair.guest.rig.shows("The run is saved");

    let [hosts, guests] = [&pair.host, &pair.guest].map(campaign);
    assert_eq!((&hosts.current, &guests.current), (&None, &solo));
    let [hosts, guests] = [&hosts.online[0], &guests.online[0]];
    assert_eq!(
        (&hosts.id, &hosts.players[..], &guests.players[..]),
        (&guests.id, &[0][..], &[1][..])
    );
    let ships = &guests.run.ships;
    assert!(ships[0].model != ships[1].model && ships.iter().all(|ship| ship.mods.len() == 1));

    let mut host = pair.guest.reopen(Opening::Title);
    host.choose("Together", Screen::Together);
    host.choose("Host online", Screen::TogetherGames);
    host.choose("Co-op campaign", Screen::Host);
    host.rig.shows("Sector 1 of 15");
    let usual = offer(Terms::new(Mode::Versus, RuleSheet::of(Mode::Versus)));
    let host = in_lobby(&saved_hosting(guests, usual), host);
    let mut pair = Pair::meeting(host, pair.host, "K7");
    pair.until(|pair| pair.are_on(Screen::Playing) && pair.guest.rig.frame().tick > 0);
    assert_eq!(
        [&pair.host, &pair.guest].map(|player| player.rig.game().own_player()),
        [1, 0]
    );
    assert_eq!(&pair.guest.rig.frame().run.as_ref().unwrap().ships, ships);
    assert!(
        [&pair.host, &pair.guest]
            .iter()
            .all(|player| campaign(player).online.len() == 1)
    );

    let mut host = pair.host.reopen(Opening::Title);
    host.choose("Together", Screen::Together);
    host.choose("Host online", Screen::TogetherGames);
    host.choose("Co-op campaign", Screen::Host);
    host.choose("Give this run up", Screen::Host);
    host.choose("Give it up?", Screen::Host);
    assert_eq!(
        (campaign(&host).online, campaign(&host).current),
        (Vec::new(), solo)
    );
}

#[test]
fn in_the_campaign_each_makes_their_own_choices_and_a_double_press_chooses_once() {
    let mut pair = Pair::playing(
        Mode::Campaign,
        "ship.hull = 1000\ncampaign = { overtime = 1, collecting = 1 }",
    );
    pair.until(|pair| pair.are_on(Screen::Mods));
    [&mut pair.host, &mut pair.guest]
        .into_iter()
        .for_each(take_first_mod);
    pair.until(|pair| pair.host.rig.screen() == Screen::Route);
    pair.until(|pair| {
        pair.guest
            .rig
            .text()
            .contains("WAITING FOR PLAYER 1 TO CHOOSE")
    });
    // The host gets ahead, so that both presses come before the first is settled.
    pair.host.rig.frames(2, 0.1);
    for _ in 0..2 {
        let world = pair.host.rig.app.world_mut();
        let mut game = world.non_send_mut::<CurrentGame>();
        let first = game.offer().map(|offer| offer.options[0].clone());
        first.inspect(|pick| game.choose(pick));
        pair.host.rig.frames(1, 0.02);
    }
    pair.until(|pair| pair.are_on(Screen::Mods));
    pair.guest.rig.shows("Player 2: choose a mod");
    pair.host.pause();
    pair.host.choose("Leave", Screen::Title);
    let replay = replay(&pair.host);
    assert_eq!(
        replay
            .inputs_after(0)
            .flat_map(|inputs| &inputs.commands)
            .count(),
        3
    );
}
