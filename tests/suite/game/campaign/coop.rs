//! A run with several players.

use deflection_game::run::{Pick, SectorKind};

use super::play::{DEADLY, Play, STURDY};

const THREE: &str = "player = [{}, {}, {}]";

#[test]
fn what_one_player_collects_is_shared_equally_and_each_is_paid_the_routes_reward() {
    let mut play = Play::sector(
        SectorKind::Belt,
        &format!("{THREE}\n{STURDY}\nrules.campaign.saucer.salvage = 30"),
    );
    play.until(20.0, |it| {
        it.strike_foes();
        !it.all("salvage").is_empty()
    });
    play.until(5.0, |it| {
        it.all("salvage")
            .pop()
            .inspect(|piece| it.fly_to(piece))
            .is_none()
    });
    let share = 10 * play.story.destroyed(deflection_game::Kind::SAUCER).len() as u32;
    assert_eq!([0, 1, 2].map(|it| play.gear(it).salvage), [share; 3]);
    play.finish_sector();
    assert_eq!([0, 1, 2].map(|it| play.gear(it).salvage), [share + 50; 3]);
}

#[test]
fn players_take_turns_to_choose_the_route_and_nobody_else_can() {
    let mut play = Play::run(THREE);
    for chooser in [0, 1, 2, 0, 1] {
        play.finish_sector();
        let offers = play.frame.offers.clone();
        assert!(offers.len() == 1 && offers[0].player == chooser);
        play.choose((chooser + 1) % 3, 0);
        assert_eq!(play.frame.offers, offers);
        play.move_on();
    }
}

#[test]
fn each_refits_their_own_ship_and_the_sector_waits_for_them_all() {
    let mut play = Play::run(THREE);
    play.finish_sector();
    play.choose(0, 0);
    assert_eq!(play.frame.offers.len(), 3);
    play.choose(2, 0);
    play.pick(1, |it| matches!(it, Pick::Fit { price: 0, .. }));
    play.choose(1, 0);
    play.choose(2, 0);
    assert!(play.wait(5.0).frame.sector.is_none() && play.frame.offers.len() == 1);
    play.choose(0, 0);
    assert_eq!(play.job().number, 2);
    let prize = play.keys().first_prize;
    assert_eq!(
        [0, 1, 2].map(|it| play.gear(it).components.contains(&prize)),
        [false, true, false]
    );
}

#[test]
fn a_lost_ship_is_back_in_the_next_sector_with_half_its_hull_and_the_run_ends_with_the_last() {
    let mut play = Play::run(
        "player = [{}, {}]\nrules.ship.hull = 100\nrun.ship = [{}, { components = ['radar'] }]",
    );
    play.hurt(1, DEADLY);
    assert!(play.wait(15.0).frame.ship(1).is_none() && play.count("game_over") == 0);
    play.finish_sector();
    play.move_on();
    assert_eq!(
        (play.frame.ship(1).unwrap().hull, play.gear(1).hull),
        (50, 50)
    );
    assert_eq!(play.gear(1).components, ["thruster", "cannon", "radar"]);

    play.hurt(0, DEADLY);
    assert_eq!(play.wait(0.5).count("game_over"), 0);
    play.hurt(1, DEADLY);
    assert_eq!(play.wait(10.0).count("game_over"), 1);
}

#[test]
fn more_players_meet_more_enemies_and_tougher_bosses() {
    for kind in [SectorKind::Belt, SectorKind::Picket, SectorKind::Moons]
        .into_iter()
        .chain(SectorKind::bosses().map(|(boss, _)| boss))
    {
        let [alone, three] = ["", THREE].map(|it| Play::sector(kind, it).job().needed);
        assert!(three > alone, "{kind}");
    }
}

#[test]
fn to_leave_and_come_back_repairs_nothing() {
    use deflection_game::Command;
    let mut play = Play::sector(SectorKind::Belt, &format!("{THREE}\nrules.ship.hull = 9"));
    play.wait(3.0).hurt(1, 4);
    let hull = play.gear(1).hull;
    play.command(Command::Leave { player: 1 });
    play.wait(0.5).command(Command::Rejoin { player: 1 });
    play.until(20.0, |it| it.frame.ship(1).is_some());
    assert!(hull < 9 && play.wait(0.1).gear(1).hull == hull);
}
