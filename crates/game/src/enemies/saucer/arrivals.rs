//! When saucers come, and which: a scenario's own, the range's, the lesson's, and the visitors of a game with waves.

use bevy::prelude::*;
use deflection_gunnery::Aimer;
use deflection_physics::{Flying, ticks};
use deflection_snapshot::{RegisterState, Save};

use super::{Model, Saucer, Wander, lurking, spawn, spawn_body};
use crate::{
    Cheat, Command, Event, Kind, Mode,
    frame::{Frame, LessonStep},
    modes::{Lesson, Marksman, Teacher},
    play::Wave,
    players::{Roster, TickInputs},
    rules::{Rules, for_wave},
    scenario::{SaucerSize, Scenario, Table},
    sensors::Unseen,
    weapons::{Ammo, FiresBlind, OneShotAtATime, enable_learning},
    world::{AddToPhase, Chance, Dice, Intangible, Owner, Phase, Shield, Spawner},
};

/// The seconds before the lesson's ace first fires.
const READING_TIME: f32 = 4.0;
/// The distance between the saucers of a squad as they come in, and the seconds between their first shots.
const SQUAD_SPACING: f32 = 90.0;
const SQUAD_STAGGER: f32 = 0.7;

/// The bodies that enemies know of.
type KnownToEnemies = Or<(Without<Owner>, Without<Unseen>)>;

pub(super) fn plugin(app: &mut App) {
    let scenario = app.world().resource::<Scenario>();
    let has_visits = scenario.waves && app.world().resource::<Rules>().saucer.visits;
    let rules = &app.world().resource::<Rules>().saucer;
    let has_learner =
        scenario.saucers.iter().any(|it| it.is_learner()) || rules.learner.first_wave > 0;
    match scenario.mode {
        _ if scenario.is_lesson => app.add_to_phase(Phase::Arrive, send_teacher),
        Mode::Range => app.add_to_phase(Phase::Start, post_marksman),
        Mode::Classic | Mode::Hunter if has_visits => app
            .init_resource::<Visits>()
            .register_resource_state::<Visits>()
            .add_to_phase(Phase::Arrive, visit)
            .add_to_phase(Phase::Describe, describe),
        _ => app,
    }
    .add_systems(Startup, place.in_set(Table::Saucers));
    if has_learner {
        enable_learning(app);
    }
}

/// A scenario's saucers, which hold their course.
fn place(mut spawner: Spawner, scenario: Res<Scenario>, mut dice: ResMut<Dice>) {
    for given in &scenario.saucers {
        let model = match (given.size, given.ace) {
            _ if given.is_learner() => Model::Learner,
            (Some(SaucerSize::Large), _) => Model::Large,
            (_, Some(true)) => Model::Ace,
            _ => Model::Small,
        };
        let reload = spawner.rules.saucer.gun.reload.into();
        let due = ticks(given.first_shot.unwrap_or(reload)).into();
        let course = (spawner.rules.place(given.position), given.velocity);
        let outfit = (
            model,
            given
                .aimer
                .map(|named| named.0)
                .filter(|_| model != Model::Learner),
        );
        let mut saucer = spawn(&mut spawner, outfit, course, due, dice.enemies.fork());
        if let Some(shots) = given.shots {
            saucer.insert(Ammo(shots));
        }
    }
}

/// The range's saucer, which stays where it is and cannot be hit.
fn post_marksman(mut spawner: Spawner, mut dice: ResMut<Dice>) {
    let rules = &spawner.rules;
    let course = (rules.arena.size * rules.range.saucer_at, Vec2::ZERO);
    let (outfit, due) = (
        (Model::Small, Aimer::Iterative),
        spawner.after(rules.saucer.gun.reload),
    );
    spawn_body(&mut spawner, outfit, course, due, dice.enemies.fork())
        .insert((Marksman, Intangible));
}

/// The lesson's ace, and then the one that learns. Each stays, behind a shield.
fn send_teacher(
    mut spawner: Spawner,
    (lesson, mut dice): (Res<Lesson>, ResMut<Dice>),
    teachers: Query<(), With<Teacher>>,
) {
    let model = match lesson.step {
        LessonStep::Dodge if teachers.is_empty() => Model::Ace,
        LessonStep::Outwit if teachers.is_empty() => Model::Learner,
        _ => return,
    };
    let course = (Vec2::new(0.5, 0.15) * spawner.rules.arena.size, Vec2::ZERO);
    let due = spawner.after(READING_TIME);
    spawn(
        &mut spawner,
        (model, None),
        course,
        due,
        dice.enemies.fork(),
    )
    .remove::<(Saucer, FiresBlind)>()
    .insert((Teacher, OneShotAtATime, Shield(u64::MAX)));
}

#[derive(Resource, Debug, Default, Clone, Save)]
struct Visits {
    /// Ticks since the last saucer went, not counting those in which a ship was awaited.
    quiet: u32,
    /// How many have come.
    count: u32,
    /// The tick and the place of an arrival that has been announced.
    announced: Option<(u64, Vec2)>,
}

fn visit(
    mut spawner: Spawner,
    (mut visits, mut dice): (ResMut<Visits>, ResMut<Dice>),
    (wave, inputs, roster): (Res<Wave>, Res<TickInputs>, Roster),
    bodies: Query<(&Kind, Flying), KnownToEnemies>,
    present: Query<(), With<Saucer>>,
) {
    if inputs
        .commands
        .contains(&Command::Cheat(Cheat::CallVisitor))
    {
        visits.quiet = u32::MAX;
    }
    if !present.is_empty() {
        (visits.quiet, visits.announced) = (0, None);
        return;
    }
    if roster.is_waiting() {
        visits.announced = None;
        return;
    }
    visits.quiet = visits.quiet.saturating_add(1);
    let (now, rules, chance) = (spawner.now(), &spawner.rules, &mut dice.enemies);
    let lurking = lurking(&wave, rules, now);
    let soonest = rules.saucer.lurk.interval.min(rules.saucer.interval);
    let interval =
        rules.saucer.interval.lerp(soonest, lurking) / rules.pressure.at(wave.number, now);
    // They come from the left and the right in turn.
    let (x, speed) = match visits.count % 2 {
        0 => (0.0, rules.saucer.speed),
        _ => (rules.arena.size.x.next_down(), -rules.saucer.speed),
    };

    match visits.announced {
        None if visits.quiet >= ticks(interval - rules.saucer.announce) => {
            let position = entrance(x, rules, &bodies, chance);
            visits.announced = Some((spawner.after(rules.saucer.announce), position));
            spawner.log(Event::Incoming {
                kind: Kind::SAUCER,
                position,
            });
        }
        Some((arrives, position)) if arrives <= now => {
            let due = (spawner.after(rules.saucer.gun.reload)).max(roster.truce_ends(None));
            let model = choose(rules, wave.number, lurking, chance);
            let rules = rules.saucer.clone();
            for place in 0..*for_wave(&rules.squad, wave.number) {
                let model = match place {
                    0 => model,
                    _ => Model::Escort(
                        rules.escorts[chance.up_to(rules.escorts.len() as u32 - 1) as usize].0,
                    ),
                };
                let mut chance = chance.fork();
                let wander = Wander {
                    next_turn: spawner.after(chance.between(rules.turn_every)),
                    chance: chance.fork(),
                };
                // They fan out above the leader and below it.
                let side = if place % 2 == 0 { -1.0 } else { 1.0 };
                let aside = Vec2::Y * (side * SQUAD_SPACING * place.div_ceil(2) as f32);
                let (course, due) = (
                    (position + aside, Vec2::X * speed),
                    due + u64::from(ticks(SQUAD_STAGGER) * place),
                );
                spawn(&mut spawner, (model, None), course, due, chance).insert(wander);
            }
            *visits = Visits {
                count: visits.count.wrapping_add(1),
                ..default()
            };
        }
        _ => {}
    }
}

/// Of a few spots on an edge, the one that will be clearest when the saucer comes.
fn entrance(
    x: f32,
    rules: &Rules,
    bodies: &Query<(&Kind, Flying), KnownToEnemies>,
    chance: &mut Chance,
) -> Vec2 {
    let (torus, height) = (rules.torus(), rules.arena.size.y);
    // Given this much room any spot will do, which keeps the entrance unpredictable.
    let enough = |kind: Kind| {
        if kind == Kind::SHIP {
            height / 3.0
        } else {
            height / 6.0
        }
    };
    let room = |spot: Vec2| {
        let shares = bodies.iter().map(|(kind, body)| {
            let then = body.position() + body.velocity() * rules.saucer.announce;
            torus.distance(spot, then) / enough(*kind)
        });
        (shares.fold(1.0, f32::min), spot)
    };
    let spots = [(); 6].map(|()| room(Vec2::new(x, height * chance.between([0.1, 0.9]))));
    spots
        .into_iter()
        .fold(
            spots[0],
            |best, next| if next.0 > best.0 { next } else { best },
        )
        .1
}

fn choose(rules: &Rules, wave: u32, lurking: f32, chance: &mut Chance) -> Model {
    let (small, ace) = (&rules.saucer.small, &rules.saucer.ace);
    let learner = &rules.saucer.learner;
    if (1..=wave).contains(&learner.first_wave) && chance.happens(learner.chance) {
        return Model::Learner;
    }
    let Some(since) = wave.checked_sub(small.first_wave) else {
        return Model::Large;
    };
    if !chance.happens((small.chance + small.chance_per_wave * since as f32).max(lurking)) {
        Model::Large
    } else if wave >= ace.first_wave && chance.happens(ace.chance) {
        Model::Ace
    } else {
        Model::Small
    }
}

fn describe(visits: Res<Visits>, mut frame: ResMut<Frame>) {
    frame.incoming.extend(
        visits
            .announced
            .map(|(_, position)| (Kind::SAUCER, position)),
    );
}
