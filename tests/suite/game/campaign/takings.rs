//! What a sector adds to the run, and when that can be saved.

use deflection_game::{
    Cheat, Command,
    run::{SECTORS, SectorKind, Stage},
};

use super::play::{Play, STURDY};

#[test]
fn from_the_end_of_a_job_the_run_to_save_is_the_one_that_the_next_route_is_chosen_in() {
    let mut play = Play::sector(SectorKind::Belt, STURDY);
    play.wait(1.0);
    assert_eq!(play.frame.run_to_save(), Some(&play.saved()));
    play.command(Command::Cheat(Cheat::SkipWave));
    let early = play.frame.run_to_save().unwrap().clone();
    assert_eq!(
        (early.sector, early.stage, early.collected),
        (4, Stage::Route, 50)
    );
    assert!(play.frame.sector.is_some() && !play.frame.is_won());
    play.finish_sector();
    assert_eq!(play.saved(), early);
}

#[test]
fn a_run_is_won_as_soon_as_its_last_job_is_over() {
    let mut play = Play::run(&format!("run.sector = {SECTORS}\n{STURDY}"));
    assert!(!play.frame.is_won());
    play.command(Command::Cheat(Cheat::SkipWave));
    assert!(play.frame.is_won() && play.frame.outcome.is_none());
}

#[test]
fn a_player_who_has_the_prize_is_paid_its_price_once() {
    let mut play = Play::run(
        "player = [{}, {}]
        run = { sector = 3, stage = 'route', prize = 'railgun', ship = [{ components = ['railgun'] }, {}] }",
    );
    let (price, chooser) = (
        play.rules().components["railgun"].price,
        play.frame.offers[0].player,
    );
    play.choose(chooser, 0);
    let salvage = play
        .wait(1.0)
        .saved()
        .ships
        .into_iter()
        .map(|ship| ship.salvage);
    assert_eq!(Vec::from_iter(salvage), [price, 0]);
    assert!(play.offer(1).stock.contains(&("railgun".to_owned(), 0)));
}

#[test]
fn a_player_who_has_left_draws_no_enemies_and_takes_no_salvage() {
    let next_sector = |seats: &str| {
        let mut play = Play::run(&format!(
            "player = [{seats}]\n{STURDY}
            run = {{ sector = 7, stage = 'refit', route = {{ kind = 'belt', threat = 3, salvage = 50 }} }}"
        ));
        play.command(Command::Leave { player: 1 });
        play.move_on();
        let needed = play.job().needed;
        play.finish_sector();
        (
            needed,
            Vec::from_iter(play.saved().ships.iter().map(|ship| ship.salvage)),
        )
    };
    let (alone, _) = next_sector("{}");
    assert_eq!(next_sector("{}, {}"), (alone, vec![50, 0]));
}
