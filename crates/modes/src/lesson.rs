//! The first minute: fly, shoot, dodge an ace, meet one that has watched you do it, and send its shot back.
//!
//! The ship cannot be lost, and a step that is not managed passes by itself.

use deflection_enemies::{Saucer, spawn_saucer};
use deflection_rules::{
    Deed,
    frame::{LessonStep, LessonView, Outcome},
};
use deflection_sensors::Quarry;
use deflection_ships::Deflect;
use deflection_weapons::{OneShotAtATime, enable_learning};
use deflection_world::prelude::*;

/// Where the ring to fly to is, from the middle of the arena, and its radius.
const RING_OFFSET: Vec2 = Vec2::new(300.0, 120.0);
const RING_RADIUS: f32 = 80.0;
/// The distance that the teacher keeps from the ship, and its top speed.
const TEACHER_DISTANCE: f32 = 270.0;
const TEACHER_SPEED: f32 = 130.0;
/// The seconds before the teacher first fires.
const READING_TIME: f32 = 4.0;
/// The ship's hull, which is made good again after every hit.
const HULL: Hull = Hull(100);

pub(super) fn plugin(app: &mut App) {
    enable_learning(app);
    app.init_resource::<Lesson>()
        .register_resource_state::<Lesson>()
        .register_component_state::<Teacher>()
        .add_to_phase(Phase::Steer, keep_station)
        .add_to_phase(Phase::Judge, (mend_ship, advance, lend_deflect))
        .add_to_phase(Phase::Arrive, send_teacher)
        .add_to_phase(Phase::Conceal, describe);
}

/// How far the lesson has got.
#[derive(Resource, Debug, Default, Clone, Save)]
struct Lesson {
    step: LessonStep,
    /// The tick at which the step began.
    since: u64,
    dodges: u32,
    /// The tick of this step's last shot to be decided, and whether it hit.
    last_shot: Option<(u64, bool)>,
}

/// Marks the enemy that the lesson is flown against.
#[derive(Component, Clone, Save)]
struct Teacher;

/// The dodges that a step asks for, and the seconds after which it passes anyway.
fn demands(step: LessonStep) -> (u32, f32) {
    match step {
        LessonStep::Fly => (0, 16.0),
        LessonStep::Shoot => (0, 14.0),
        LessonStep::Dodge | LessonStep::Outwit => (2, 30.0),
        LessonStep::Deflect => (0, 30.0),
        LessonStep::Destroy => (0, 25.0),
        LessonStep::Done => (0, f32::INFINITY),
    }
}

/// The lesson's ace, and then the one that learns. Each stays, behind a shield.
fn send_teacher(
    mut spawner: Spawner,
    lesson: Res<Lesson>,
    mut dice: ResMut<Dice>,
    teachers: Query<(), With<Teacher>>,
) {
    let model = match lesson.step {
        LessonStep::Dodge if teachers.is_empty() => Saucer::Ace,
        LessonStep::Outwit if teachers.is_empty() => Saucer::Learner,
        _ => return,
    };
    let course = (Vec2::new(0.5, 0.15) * spawner.rules.arena.size, Vec2::ZERO);
    let due = spawner.after(READING_TIME);
    spawn_saucer(&mut spawner, model, course, due, dice.enemies.fork()).insert((
        Teacher,
        OneShotAtATime,
        Shield(u64::MAX),
    ));
}

fn keep_station(
    torus: Res<Torus>,
    mut teachers: Query<(&Transform, &mut Velocity, &Quarry, &mut Target), With<Teacher>>,
    ships: Query<Flying, (With<Ship>, Without<Teacher>)>,
) {
    for (at, mut velocity, quarry, mut target) in &mut teachers {
        target.0 = quarry.0;
        let Some(ship) = quarry.0.and_then(|ship| ships.get(ship).ok()) else {
            continue;
        };
        // It stays on the side of the ship that is towards the middle, clear of the text and the edges.
        let side = if ship.position().x < torus.centre().x {
            1.0
        } else {
            -1.0
        };
        let station = Vec2::new(
            ship.position().x + side * TEACHER_DISTANCE,
            ship.position().y.midpoint(torus.centre().y),
        );
        let wanted = (station - at.translation.truncate()).clamp_length_max(TEACHER_SPEED);
        velocity.linear = velocity.linear.lerp(wanted, 2.0 * DT);
    }
}

fn mend_ship(tick: Res<Tick>, mut lesson: ResMut<Lesson>, mut ships: Query<&mut Hull, With<Ship>>) {
    for mut hull in &mut ships {
        if *hull == Hull(HULL.0 - 1) {
            lesson.last_shot = Some((tick.0, true));
        }
        *hull = HULL;
    }
}

fn advance(
    mut spawner: Spawner,
    mut lesson: ResMut<Lesson>,
    mut deeds: MessageReader<Outwitted>,
    mut wrecks: MessageReader<Wreck>,
    ships: Query<Flying, With<Ship>>,
    teachers: Query<Entity, With<Teacher>>,
    rocks: Query<Entity, With<Asteroid>>,
) {
    let (now, torus) = (spawner.now(), *spawner.torus);
    for _ in deeds.read().filter(|deed| deed.how == Deed::Dodge) {
        (lesson.dodges, lesson.last_shot) = (lesson.dodges + 1, Some((now, false)));
    }
    let is_shot = |wreck: &&Wreck| wreck.by.is_some_and(|by| by.kind == Kind::MISSILE);
    let has_shot_something = wrecks.read().filter(is_shot).count() > 0;
    let ship = ships
        .iter()
        .next()
        .map_or(torus.centre(), |ship| ship.position());
    let (dodges, seconds) = demands(lesson.step);
    let has_dodged = lesson.dodges >= dodges;
    let (is_done, next) = match lesson.step {
        LessonStep::Fly => (
            ship.distance(torus.centre() + RING_OFFSET) <= RING_RADIUS,
            LessonStep::Shoot,
        ),
        LessonStep::Shoot => (has_shot_something, LessonStep::Dodge),
        LessonStep::Dodge => (has_dodged, LessonStep::Outwit),
        LessonStep::Outwit => (has_dodged, LessonStep::Deflect),
        LessonStep::Deflect if teachers.is_empty() => (true, LessonStep::Done),
        LessonStep::Deflect => (false, LessonStep::Destroy),
        LessonStep::Destroy => (teachers.is_empty(), LessonStep::Done),
        LessonStep::Done => return,
    };
    if !is_done && now < lesson.since + u64::from(ticks(seconds)) {
        return;
    }
    *lesson = Lesson {
        step: next,
        since: now,
        ..default()
    };
    match next {
        LessonStep::Shoot => {
            for angle in [0.5, 2.6, 4.7] {
                let outward = Vec2::from_angle(angle);
                spawn_asteroid(
                    &mut spawner,
                    Size::Large,
                    (ship + outward * 260.0, outward.perp() * 25.0),
                );
            }
        }
        LessonStep::Deflect => (teachers.iter()).for_each(|teacher| {
            _ = spawner
                .commands
                .entity(teacher)
                .remove::<Shield>()
                .insert(Armour)
        }),
        LessonStep::Destroy => teachers
            .iter()
            .for_each(|teacher| _ = spawner.commands.entity(teacher).remove::<Armour>()),
        _ => spawner.remove(rocks.iter().chain(&teachers)),
    }
    if next == LessonStep::Done {
        spawner.log(Event::Won);
    }
}

/// Deflect has no charge until it is taught, and then always has one.
fn lend_deflect(lesson: Res<Lesson>, mut players: Query<&mut Deflect>) {
    for mut deflect in &mut players {
        deflect.charge = f32::from(lesson.has_deflect());
    }
}

impl Lesson {
    fn has_deflect(&self) -> bool {
        matches!(self.step, LessonStep::Deflect | LessonStep::Destroy)
    }
}

fn describe(mut frame: ResMut<Frame>, lesson: Res<Lesson>, torus: Res<Torus>) {
    let ago = |tick: u64| frame.tick.saturating_sub(tick) as f32 * DT;
    frame.lesson = Some(LessonView {
        step: lesson.step,
        ring: (lesson.step == LessonStep::Fly)
            .then_some((torus.centre() + RING_OFFSET, RING_RADIUS)),
        dodges: (lesson.dodges, demands(lesson.step).0),
        last_shot: lesson.last_shot.map(|(tick, hit)| (ago(tick), hit)),
    });
    frame.outcome = (lesson.step == LessonStep::Done).then_some(Outcome::Won);
    for player in frame.players.iter_mut().filter(|_| !lesson.has_deflect()) {
        player.deflect = None;
    }
    // Its hull is the lesson's doing, and not something to show.
    frame.bodies.iter_mut().for_each(|body| body.hull = 1);
}
