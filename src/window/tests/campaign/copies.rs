//! A run that several copies of the game, or several players, have a part in.

use deflection_platform::Arrival;
use deflection_play::RunStart;
use deflection_store::Unranked;

use super::*;

/// Saves the run as another copy has it: further on, and marked for cheating.
fn overtake(rig: &Rig) {
    save(&rig.saves, 300, "sector = 7\nstage = 'route'");
    let mark = |campaign: &mut SavedCampaign| {
        campaign.current.as_mut().unwrap().unranked = Some(Unranked::Cheats)
    };
    rig.store().update(mark).unwrap();
}

#[test]
fn a_copy_that_plays_on_behind_another_and_loses_leaves_the_later_save_and_its_mark() {
    let mut player = Player::on_keyboard().continuing(DOOMED);
    overtake(&player.rig);
    let later = player.rig.saved_run();
    player
        .rig
        .app
        .world_mut()
        .write_message(Arrival::SavesChanged);
    player.rig.wait(1.0);
    player.rig.shows("Sector 7 of 15");
    player.choose("Keep to this copy", Screen::Playing);
    player.see_the_end();
    assert_eq!(player.rig.saved_run(), later);
}

#[test]
fn a_menu_that_was_left_open_continues_the_latest_save_and_gives_up_no_other() {
    for row in ["Continue", "Daily run"] {
        let player = Player::on_keyboard();
        save(&player.rig.saves, 300, DOOMED);
        let mut player = player.reopen(Opening::Title);
        player.choose("Campaign", Screen::Campaign);
        overtake(&player.rig);
        if row == "Continue" {
            player.choose(row, Screen::Playing);
            player.rig.wait_for(Screen::Route);
        } else {
            player.choose(row, Screen::ReplaceRun);
            player.choose("Give it up", Screen::ReplaceRun);
            player.rig.shows("nothing was given up");
        }
        assert_eq!(player.rig.saved_run().run.sector, 7);
    }
}

#[test]
fn a_daily_runs_link_continues_that_run() {
    let daily = || Opening::Game(GameKind::Campaign(RunStart::Daily(20_200_229)));
    let player = Player::on_keyboard().reopen(daily());
    let first = player.rig.saved_run();
    let player = player.reopen(daily());
    assert!(first.is_daily && player.rig.game().run.as_ref().unwrap().can_be_continued());
    assert_eq!(player.rig.saved_run(), first);
}

#[test]
fn leaving_just_after_a_job_is_done_keeps_what_was_won() {
    for sector in [5, 15] {
        let mut player =
            Player::on_keyboard().continuing(&format!("sector = {sector}\ncollected = 100"));
        // The job ends as the cheat ends it, but with no mark.
        let skip = deflection_game::Command::Cheat(deflection_game::Cheat::SkipWave);
        player
            .rig
            .app
            .world_mut()
            .non_send_mut::<CurrentGame>()
            .commands
            .push(skip);
        player.rig.wait(0.1);
        assert!(player.rig.frame().sector.is_some());
        let campaign = player.rig.campaign();
        if sector == 15 {
            assert!(
                campaign.current.is_none()
                    && campaign.brought_home > 400
                    && campaign.ending("a").won
            );
        } else {
            assert_eq!(campaign.current.unwrap().run.sector, 6);
        }
    }
}

#[test]
fn a_party_is_offered_only_a_run_with_a_ship_for_each_and_each_seat_is_shown_its_ship() {
    for (ships, leads_to) in [
        ("{}", Screen::Campaign),
        ("{}, { components = ['railgun'] }", Screen::Join),
    ] {
        let player = Player::on_keyboard();
        save(
            &player.rig.saves,
            300,
            &format!("sector = 2\nship = [{ships}]"),
        );
        let mut player = player.reopen(Opening::Title);
        player.choose("Together", Screen::Together);
        player.choose("At this machine", Screen::Join);
        player
            .rig
            .keys(&[KeyCode::Space, KeyCode::Slash, KeyCode::Enter]);
        player.choose("Co-op campaign", Screen::Campaign);
        player.choose("Continue", leads_to);
        if leads_to == Screen::Campaign {
            player.rig.shows("For one player");
            continue;
        }
        player.rig.shows("Player 2: Scout · Thruster, Railgun");
        player.go(&[Confirm]);
        player.rig.wait(1.0);
        player.pause();
        player.choose("Your ship", Screen::Ship);
        player.go(&[Right]);
        player.rig.shows("Railgun gun");
    }
}
