//! The saucer: a craft with one gun, and the models of it.

use deflection_gunnery::{Aimer, Gun, Learner};
use deflection_rules::scenario::SaucerSize;
use deflection_sensors::Quarry;
use deflection_spawn_safety::BlocksSpawn;
use deflection_weapons::{
    AimError, AimsEvery, Ammo, Battery, OneShotAtATime, Patience, Punctual, enable_learning, turret,
};
use deflection_world::prelude::*;

use crate::{
    catalogue::{AddEnemy, Capture, Enemy, Orders},
    cruising::Cruise,
    visitor::visiting,
};

pub(super) fn plugin(app: &mut App) {
    let world = app.world();
    if world
        .resource::<Scenario>()
        .saucers
        .iter()
        .any(|saucer| saucer.is_learner())
        || world.resource::<Rules>().saucer.learner.first_wave > 0
    {
        enable_learning(app);
    }
    app.add_systems(Startup, place.in_set(Table::Saucers))
        .add_to_phase(Phase::Describe, describe)
        .add_enemy(Enemy::new(
            Kind::SAUCER,
            spawn,
            Some(Cruise::within([280.0, 420.0])),
        ));
}

/// Spawns the model that suits the orders' aimer, with its gun trained on its quarry.
fn spawn<'a>(spawner: &'a mut Spawner, mut orders: Orders) -> EntityCommands<'a> {
    let aimer = orders.aimer;
    let due = spawner.after(spawner.rules.saucer.gun.reload * orders.chance.between([0.3, 0.8]));
    let model = Saucer::best_for(aimer);
    let mut saucer = spawn_saucer(spawner, model, orders.course, due, orders.chance);
    saucer.insert((
        Battery::new(aimer),
        Capture::Aimer(aimer),
        BlocksSpawn::Hazard,
    ));
    saucer
}

/// A model of saucer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Saucer {
    /// It aims now and then.
    Large,
    /// It aims every shot, with an error that shrinks from wave to wave.
    Small,
    /// A small one that uses `deadeye`, and waits for its moment.
    Ace,
    /// An ace that goes by the player's habits, and sees what comes of each shot before the next.
    Learner,
    /// It aims every shot with this aimer, and with no error.
    Plain(Size, Aimer),
}

impl Saucer {
    /// The model that suits an aimer. Those that hardly lead are large, and so the easiest to hit.
    fn best_for(aimer: Aimer) -> Self {
        match aimer {
            Aimer::Random | Aimer::Arcade | Aimer::Direct | Aimer::FixedLead => {
                Self::Plain(Size::Large, aimer)
            }
            Aimer::Deadeye => Self::Ace,
            Aimer::Learner => Self::Learner,
            _ => Self::Plain(Size::Small, aimer),
        }
    }
}

/// Spawns a saucer whose first shot is no sooner than the tick `due`. It holds its course, and has no
/// target until something gives it one.
pub fn spawn_saucer<'a>(
    spawner: &'a mut Spawner,
    model: Saucer,
    (position, velocity): (Vec2, Vec2),
    due: u64,
    chance: Chance,
) -> EntityCommands<'a> {
    let (size, aimer) = match model {
        Saucer::Large => (Size::Large, Aimer::Iterative),
        Saucer::Small => (Size::Small, Aimer::Iterative),
        Saucer::Ace => (Size::Small, Aimer::Deadeye),
        Saucer::Learner => (Size::Small, Aimer::Learner),
        Saucer::Plain(size, aimer) => (size, aimer),
    };
    let keys = &spawner.rules.saucer;
    let (radius, points) = match size {
        Size::Large => (keys.large.radius, keys.large.points),
        _ => (keys.small.radius, keys.small.points),
    };
    let (aims_every, patience) = (AimsEvery(keys.large.aim_every), Patience::from(&keys.ace));
    let gun = turret(&spawner.rules, &keys.gun, (radius, aimer), due, chance);
    let body = Blueprint::new(Kind::SAUCER, Team::Enemies, Class::Craft, radius)
        .looking_like(Appearance::sized(size, Kind::SAUCER));
    let mut saucer = spawner.spawn(body, position, velocity);
    saucer.insert((size, Weightless, Quarry(None), Bounty(points), gun));
    match model {
        Saucer::Large => saucer.insert(aims_every),
        Saucer::Small => saucer.insert(AimError(0.0)),
        Saucer::Ace => saucer.insert((patience, const { Appearance::new("ace") })),
        Saucer::Learner => saucer
            .insert((patience, const { Appearance::new("learner") }))
            .insert((Learner::default(), OneShotAtATime)),
        Saucer::Plain(..) => &mut saucer,
    };
    saucer
}

/// A scenario's saucers, which hold their course.
fn place(mut spawner: Spawner, scenario: Res<Scenario>, mut dice: ResMut<Dice>) {
    for given in &scenario.saucers {
        let is_large = given.size == Some(SaucerSize::Large);
        let model = match given.aimer {
            _ if given.is_learner() => Saucer::Learner,
            Some(aimer) if is_large => Saucer::Plain(Size::Large, aimer.0),
            Some(aimer) => Saucer::Plain(Size::Small, aimer.0),
            None if is_large => Saucer::Large,
            None if given.ace == Some(true) => Saucer::Ace,
            None => Saucer::Small,
        };
        let (reload, visitor) = (spawner.rules.saucer.gun.reload, visiting(&spawner.rules));
        let due = ticks(given.first_shot.unwrap_or(reload.into())).into();
        let course = (spawner.rules.place(given.position), given.velocity);
        let mut saucer = spawn_saucer(&mut spawner, model, course, due, dice.enemies.fork());
        saucer
            .insert(visitor)
            .insert_if(Punctual, || matches!(model, Saucer::Plain(..)));
        if let Some(shots) = given.shots {
            saucer.insert(Ammo(shots));
        }
    }
}

fn describe(
    mut frame: ResMut<Frame>,
    saucers: Query<(&Body, &Gun, Option<&Battery>, Option<&AimsEvery>), With<Size>>,
) {
    for (body, gun, battery, aims_every) in &saucers {
        if let Some(view) = frame.body_mut(body.id.0) {
            view.condition.aimer = Some(match aims_every {
                Some(AimsEvery(2..)) => Aimer::Random,
                _ => battery.map_or(gun.aimer, |battery| battery.aimer),
            });
        }
    }
}
