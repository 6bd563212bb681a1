//! The last boss, which is the rival in a larger hull. Its guns go by the players' habits, and its armour
//! opens when a shot that counted on them misses. At last it sheds the hull, and answers each shot that is
//! well aimed at it by flying one of that player's own dodges.

use std::f32::consts::TAU;

use deflection_gunnery::{Aimer, Habits};
use deflection_rules::Deed;
use deflection_weapons::ROCKETS;
use deflection_world::prelude::*;

use super::{
    Design,
    boss::Boss,
    parts::{Arm, Plan},
};
use crate::{
    cruising::{Cruise, Cruiser},
    thinker::Gunfire,
};

const RADIUS: f32 = 75.0;
const BARE_RADIUS: f32 = 28.0;
/// The seconds for which a dodge opens its armour.
const OPENING: f32 = 1.5;
/// Without its hull: its cruising speed, and its engine's thrust and turn rate, which are about a ship's.
const SPEED: f32 = 110.0;
const THRUST: f32 = 300.0;
const TURN: f32 = 4.2;
/// It answers a shot that is between these many seconds away, with so many ticks of a dodge.
const NOTICES: [f32; 2] = [0.25, 1.0];
const DODGE: usize = 60;

pub(super) const DESIGN: Design = Design {
    keys: |bosses| &bosses.warlord,
    radius: RADIUS,
    aimer: Aimer::Learner,
    parts,
    begin,
};

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Warlord>()
        .register_component_state::<Mimic>()
        .add_to_phase(Phase::Steer, (keep_orbit, mimic))
        .add_to_phase(Phase::React, open);
}

/// The warlord while it orbits.
#[derive(Component, Clone, Save)]
struct Warlord;

/// The warlord without its hull.
#[derive(Component, Default, Clone, Save)]
struct Mimic {
    /// How many dodges it has flown.
    flown: usize,
    /// The controls for the rest of this one, the last first.
    controls: Vec<Intent>,
}

fn begin(phase: u32, hull: &mut EntityCommands) {
    if phase < 3 {
        hull.insert(Warlord);
        return;
    }
    let cruise = Cruise::within([300.0, 360.0]).nose_first();
    let cruiser = Cruiser::new(cruise, Vec2::X * SPEED, Chance::of(0, 0));
    let engine = Engine::new(THRUST, TURN).with_top_speed(3.0 * SPEED);
    hull.remove::<Warlord>()
        .insert((Mimic::default(), cruiser, engine));
    reshape(hull, const { Appearance::new("bare-warlord") }, BARE_RADIUS);
}

/// The angles are in degrees from its bow. While it orbits, the planet is at 90.
fn parts(phase: u32, _: &Rules) -> Vec<Plan> {
    let [learner, deadeye] = [Aimer::Learner, Aimer::Deadeye].map(|aimer| Arm::Turret(aimer, None));
    let bay = Arm::Bay(ROCKETS, 1.0);
    let arms: &[(Arm, f32)] = match phase {
        1 => &[
            (learner, 20.0),
            (learner, 160.0),
            (learner, 270.0),
            (bay, 215.0),
            (bay, 325.0),
        ],
        2 => &[
            (deadeye, 20.0),
            (Arm::Second, 160.0),
            (learner, 90.0),
            (learner, 270.0),
            (bay, 215.0),
            (bay, 325.0),
        ],
        _ => &[
            (deadeye, 100.0),
            (Arm::Second, 260.0),
            (learner, 0.0),
            (learner, 150.0),
            (learner, 210.0),
        ],
    };
    let plan = |(arm, angle): &(Arm, f32)| Plan::on_rim(*arm, RADIUS, angle.to_radians());
    arms.iter().map(plan).collect()
}

fn keep_orbit(
    warlord: Single<(&Transform, &mut Velocity, &mut Heading), With<Warlord>>,
    torus: Res<Torus>,
    gravity: Res<Gravity>,
) {
    let (at, mut velocity, mut heading) = warlord.into_inner();
    let (position, arm) = (at.translation.xy(), at.translation.xy() - torus.centre());
    let rate = gravity.circular_velocity(position).length() / arm.length().max(1.0);
    let next = Vec2::from_angle(rate * DT).rotate(arm);
    (velocity.linear, heading.0) = ((next - arm) / DT, next.to_angle() + TAU / 4.0);
}

fn mimic(
    warlord: Single<(
        &Transform,
        &Velocity,
        &mut Boss,
        &mut Mimic,
        &mut Cruiser,
        &mut Intent,
    )>,
    tick: Res<Tick>,
    gunfire: Gunfire,
    players: Query<(&Player, &Habits)>,
) {
    let (at, velocity, mut boss, mut mimic, mut cruiser, mut intent) = warlord.into_inner();
    boss.open_until = u64::MAX;
    let course = (at.translation.xy(), velocity.linear);
    if mimic.controls.is_empty()
        && let Some(owner) = gunfire.aimed_at(course, BARE_RADIUS, NOTICES)
        && let Some((_, habits)) = players.iter().find(|(player, _)| player.number == owner.0)
    {
        mimic.controls = habits.dodges().replay(mimic.flown).take(DODGE).collect();
        mimic.controls.reverse();
        mimic.flown += 1;
        cruiser.pause_until(tick.0 + mimic.controls.len() as u64);
    }
    *intent = mimic.controls.pop().unwrap_or_default();
}

fn open(
    mut deeds: PopulatedMessageReader<Outwitted>,
    spawner: Spawner,
    mut boss: Single<&mut Boss, With<Warlord>>,
) {
    if deeds.read().filter(|deed| deed.how == Deed::Dodge).count() > 0 {
        boss.open_until = boss.open_until.max(spawner.after(OPENING));
    }
}
