//! What there is to do in each kind of sector.

use deflection_game::frame::Hiding;
use deflection_game::{Cause, Event, Kind, frame::SectorPhase, run::SectorKind, world::Team};

use super::play::{DEADLY, Play, STURDY};

/// Long enough for any job, when every enemy is destroyed as it comes.
const LONG: f32 = 300.0;

/// Acts before each tick until the job ends, and says whether it was done.
#[track_caller]
fn work(play: &mut Play, mut act: impl FnMut(&mut Play)) -> bool {
    play.until(LONG, |it| {
        let is_over = it.job().phase != SectorPhase::Working;
        if !is_over {
            act(it);
        }
        is_over
    });
    let has_succeeded = play.job().phase == SectorPhase::Succeeded;
    assert_eq!(play.job_result(), Some(has_succeeded));
    assert!(play.frame.bodies.iter().all(|it| it.team != Team::Enemies));
    has_succeeded
}

/// Checks that the run goes on, with the route's reward or without.
#[track_caller]
fn assert_paid(mut play: Play, is_paid: bool) {
    play.until(play.keys().collecting + 0.1, |it| {
        !it.frame.offers.is_empty()
    });
    let collected = play.story.each(|event| match event {
        Event::Salvaged { amount, .. } => Some(*amount),
        _ => None,
    });
    let collected: u32 = collected.iter().map(|it| it.1).sum();
    assert_eq!(
        play.gear(0).salvage - collected,
        if is_paid { 50 } else { 0 }
    );
    play.move_on();
}

#[test]
fn a_belt_a_picket_and_moons_end_with_their_last_enemy_and_not_their_last_rock() {
    for (kind, foe) in [
        (SectorKind::Belt, Kind::SAUCER),
        (SectorKind::Picket, Kind::CARRIER),
        (SectorKind::Moons, Kind::RAIDER),
    ] {
        let mut play = Play::sector(kind, STURDY);
        assert_eq!(play.wait(12.0).job_result(), None, "{kind}");
        assert!(work(&mut play, Play::strike_foes), "{kind}");
        assert!(!play.story.destroyed(foe).is_empty(), "{kind}");
        let (job, keys) = (play.job(), play.keys());
        let is_thinker = |kind: Kind| kind != Kind::DRONE && keys.foe(kind).is_some();
        let destroyed = (play.story)
            .ticks_of(|event| matches!(event, Event::Destroyed { kind, .. } if is_thinker(*kind)));
        assert_eq!(
            (job.done, destroyed.len() as u32),
            (job.needed, job.needed),
            "{kind}"
        );
        assert_eq!(destroyed.last(), Some(&play.frame.tick), "{kind}");
        assert!(
            kind == SectorKind::Moons || !play.all("asteroid").is_empty(),
            "{kind}"
        );
        assert_paid(play, true);
    }
}

#[test]
fn a_planet_has_two_or_three_moons_and_twin_stars_circle_each_other() {
    let moons = (0..8).map(|seed| {
        Play::sector(SectorKind::Moons, &format!("seed = {seed}"))
            .all("moon")
            .len()
    });
    assert_eq!(std::collections::BTreeSet::from_iter(moons), [2, 3].into());

    let mut play = Play::sector(SectorKind::TwinStars, STURDY);
    let [before, after] = [0.0, 0.5].map(|pause| {
        let stars = play.wait(pause).all("star");
        assert_eq!(stars.len(), 2);
        stars[0].position - stars[1].position
    });
    assert!((before.length() - after.length()).abs() < 0.1 && before.angle_to(after).abs() > 0.1);
}

#[test]
fn twin_stars_and_a_nebula_end_with_their_last_pod_or_beacon_however_many_enemies_are_destroyed() {
    for (kind, token) in [
        (SectorKind::TwinStars, "pod"),
        (SectorKind::Nebula, "beacon"),
    ] {
        let mut play = Play::sector(kind, STURDY);
        play.until(60.0, |it| {
            it.strike_foes();
            [Kind::SAUCER, Kind::RAIDER]
                .iter()
                .any(|foe| !it.story.destroyed(*foe).is_empty())
        });
        assert_eq!(play.job().done, 0, "{kind}");
        let collect = |it: &mut Play| drop(it.all(token).pop().inspect(|body| it.fly_to(body)));
        assert!(work(&mut play, collect), "{kind}");
        let taken = play.story.removed(Kind::new(token)).len() as u32;
        assert!(taken > 1 && taken == play.job().needed, "{kind}");
        assert_paid(play, true);
    }
}

#[test]
fn a_nebula_blinds_and_the_next_sector_does_not() {
    let mut play = Play::sector(SectorKind::Nebula, STURDY);
    let range = |it: &Play| it.frame.players[0].sensors.unwrap().range;
    let (blind, usual) = (play.keys().nebula_range[1], play.rules().sensors.range);
    assert!(range(&play) == blind && 2.0 * blind < usual);
    play.until(20.0, |it| {
        let shown = it
            .frame
            .bodies
            .iter()
            .filter(|body| body.kind == Kind::SAUCER)
            .count();
        it.all("saucer").len() > shown
    });
    play.finish_sector();
    play.pick(0, |it| matches!(it, deflection_game::run::Pick::Route(route) if route.kind != SectorKind::Nebula));
    play.move_on();
    assert_eq!(range(&play), usual);
}

#[test]
fn a_convoy_is_caught_unless_half_of_it_gets_away() {
    const FREIGHTER: Kind = Kind::new("freighter");
    let keys = format!("{STURDY}\nrules.campaign.sector.convoy = {{ goals = 4, rocks = 0 }}");
    for (spared, is_done) in [(0, true), (1, true), (2, false)] {
        let mut play = Play::sector(SectorKind::Convoy, &keys);
        let result = work(&mut play, |it| {
            it.strike_foes();
            let doomed: Vec<_> = it
                .story
                .spawned(FREIGHTER)
                .iter()
                .skip(spared)
                .map(|it| it.id)
                .collect();
            for freighter in it
                .all("freighter")
                .iter()
                .filter(|it| doomed.contains(&it.id))
            {
                it.strike(Team::Players, freighter, DEADLY);
            }
        });
        assert_eq!(
            (result, play.story.removed(FREIGHTER).len()),
            (is_done, spared)
        );
        assert_paid(play, is_done);
    }
}

#[test]
fn a_convoys_clock_runs_out_as_a_freighter_gets_away() {
    let mut play = Play::sector(
        SectorKind::Convoy,
        &format!("{STURDY}\nrules.campaign.sector.convoy.rocks = 0"),
    );
    let left = play.wait(1.0).job().seconds_left.unwrap();
    let gone = |it: &Play| it.story.removed(Kind::new("freighter")).len();
    assert_eq!(gone(play.wait(left - 0.1)), 0);
    assert_eq!(gone(play.wait(0.2)), 1);
}

#[test]
fn an_escort_is_done_when_the_freighter_has_crossed_and_failed_if_it_is_destroyed() {
    let mut guarded = Play::sector(SectorKind::Escort, STURDY);
    let start = guarded.wait(0.1).all("freighter").remove(0);
    // The players' own shots pass through it.
    guarded.strike(Team::Players, &start, DEADLY);
    let mut last = start.position;
    assert!(work(&mut guarded, |it| {
        it.strike_foes();
        last = it.all("freighter")[0].position;
    }));
    assert!(last.x - start.position.x > 0.8 * guarded.frame.arena.x && guarded.job().done == 100);
    assert_paid(guarded, true);

    let mut left = Play::sector(
        SectorKind::Escort,
        &format!(
            "{STURDY}\nrules.campaign.freighter.hull = [2]\nrules.campaign.sector.escort = {{ at_once = [8], rocks = 0, drones = [0] }}\nrules.campaign.lancer.from = 0"
        ),
    );
    assert!(!work(&mut left, |_| {}));
    let is_shot_down = |event: &Event| matches!(event, Event::Destroyed { kind, by: Cause::Contact(Kind::MISSILE | Kind::TORPEDO), .. } if kind.name() == "freighter");
    assert_eq!(left.story.ticks_of(is_shot_down), [left.frame.tick]);
    assert_paid(left, false);
}

#[test]
fn in_overtime_a_ship_cannot_hide_and_hunters_come_that_leave_no_salvage() {
    let keys = "rules.campaign.overtime = 5\nrules.campaign.sector.nebula = { enemies = [0], drones = [0], rocks = 0 }";
    let mut play = Play::sector(SectorKind::Nebula, &format!("{STURDY}\n{keys}"));
    let state = |it: &Play| {
        (
            it.job().is_overtime,
            it.frame.players[0].sensors.unwrap().hiding == Hiding::Seen,
        )
    };
    assert_eq!(state(play.wait(4.8)), (false, false));
    assert_eq!(state(play.wait(0.4)), (true, true));
    play.until(60.0, |it| {
        it.strike_foes();
        it.story.destroyed(Kind::SAUCER).len() >= 3
    });
    assert_eq!(
        (play.story.spawned(Kind::SALVAGE).len(), play.frame.score()),
        (0, 0)
    );
}

#[test]
fn a_ship_that_would_hit_a_planet_jumps_clear_at_a_cost_until_it_has_no_hull_to_pay_with() {
    let mut play = Play::sector(SectorKind::Moons, "rules.campaign.sector.moons.rocks = 0");
    let (crash, hull) = (play.keys().crash, play.gear(0).hull);
    let dive = |it: &mut Play| {
        let above = it.frame.arena / 2.0 + bevy::math::Vec2::Y * 110.0;
        it.place(it.ship().id, above, [0.0, -300.0].into());
        it.until(0.5, |it| it.frame.ship(0).is_none());
    };
    dive(&mut play);
    play.until(3.0, |it| it.frame.ship(0).is_some());
    assert_eq!((play.hull_lost(), play.ship().hull), (crash, hull - crash));

    let keys = format!(
        "run.ship = [{{ damage = {} }}]\nrules.campaign.sector.moons.rocks = 0",
        hull - crash
    );
    let mut play = Play::sector(SectorKind::Moons, &keys);
    dive(&mut play);
    assert_eq!(play.wait(5.0).count("game_over"), 1);
}

#[test]
fn nothing_harms_a_ship_while_it_collects_after_the_job() {
    let mut play = Play::run("");
    play.command(deflection_game::Command::Cheat(
        deflection_game::Cheat::SkipWave,
    ));
    play.hurt(0, DEADLY);
    assert!(play.job().seconds_left.is_some() && play.hull_lost() == 0);
}

#[test]
fn a_job_that_is_never_done_fails_after_two_minutes_of_overtime() {
    let keys = format!("{STURDY}\nrules.campaign.overtime = 1");
    let mut play = Play::sector(SectorKind::Nebula, &keys);
    assert_eq!(play.wait(120.0).job_result(), None);
    assert_eq!(play.wait(1.1).job_result(), Some(false));
}
