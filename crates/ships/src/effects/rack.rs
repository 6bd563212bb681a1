//! A ship's own torpedoes and mines.

use deflection_guidance::Guidance;
use deflection_rules::rules::LauncherKeys;
use deflection_sensors::{Signature, Unseen};
use deflection_spawn_safety::BlocksSpawn;
use deflection_world::prelude::*;

use crate::{
    charge::Charge,
    fitting::{Effect, Fitted},
    queries::{LockedOn, Ships, Targets},
};

/// The least time between two launches from a rack that rebuilds its stock, in seconds.
const GAP: f32 = 0.3;
/// A mine that has sprung lasts long enough to fly this many times its trigger's range.
const SPRING: f32 = 2.5;
/// In the open a mine keeps this share of the ship's velocity. Under gravity it keeps it all, and orbits.
const DRIFT: f32 = 0.15;

/// A player's torpedoes or mines.
#[derive(Component, Debug, Clone, Save)]
pub struct Rack {
    /// Its table in the rules.
    pub keys: LauncherKeys,
    /// How many are left.
    pub stock: u32,
    building: Charge,
    gap: Charge,
    /// How many the player's score had earned in the last tick.
    earned: Option<u64>,
}

impl Effect for Rack {
    fn of(fitted: &Fitted) -> Option<Self> {
        let keys = fitted.component.launcher.clone()?;
        Some(Self {
            stock: keys.stock,
            building: Charge::new(keys.reload),
            gap: Charge::new(if keys.reload.is_finite() { GAP } else { 0.0 }),
            earned: None,
            keys,
        })
    }

    fn add_systems(app: &mut App) {
        app.register_component_state::<Mine>()
            .add_to_phase(Phase::Steer, (spring, seek))
            .add_to_phase(Phase::Fire, launch)
            .add_to_phase(Phase::Describe, describe);
    }
}

impl Rack {
    fn restock(&mut self, score: u64, now: u64) {
        let earned = score.checked_div(self.keys.every.into()).unwrap_or(0);
        let more = earned.saturating_sub(self.earned.replace(earned).unwrap_or(earned));
        let most = self.keys.most.max(self.keys.stock);
        self.stock = (u64::from(self.stock) + more).min(most.into()) as u32;
        self.building.rebuild(&mut self.stock, self.keys.stock, now);
    }
}

/// A mine that has not sprung.
#[derive(Component, Debug, Clone, Save)]
struct Mine(LauncherKeys);

fn guidance(keys: &LauncherKeys) -> Guidance {
    Guidance::new(keys.law.0, keys.speed, keys.turn_rate.to_radians())
}

fn launch(
    mut spawner: Spawner,
    gravity: Res<Gravity>,
    mut players: Query<(&Player, &mut Rack, &mut Signature)>,
    ships: Ships,
) {
    let now = spawner.now();
    for (player, mut rack, mut signature) in &mut players {
        rack.restock(player.score, now);
        let is_ready = rack.stock > 0 && rack.gap.is_ready(now);
        let Some(ship) = ships
            .of(player)
            .filter(|ship| is_ready && ship.presses(Button::Torpedo))
        else {
            continue;
        };
        rack.stock -= 1;
        rack.gap.spend(now);
        signature.warm(now);
        let (keys, reach) = (&rack.keys, ship.nose() * ship.body.radius);
        spawner.act_for(ship.body);
        let course = if keys.trigger > 0.0 {
            let kept = if gravity.wells().is_empty() {
                DRIFT
            } else {
                1.0
            };
            (
                ship.flight.position - 2.0 * reach,
                ship.flight.velocity * kept,
            )
        } else {
            (ship.flight.position + reach, ship.nose() * keys.speed)
        };
        launch_one(&mut spawner, ship.owner, keys, course, ship.flight.heading);
    }
}

/// Spawns a player's torpedo or mine.
pub fn launch_one(
    spawner: &mut Spawner,
    owner: Owner,
    keys: &LauncherKeys,
    (position, velocity): (Vec2, Vec2),
    heading: f32,
) -> Entity {
    let radius = spawner.rules.torpedo.radius;
    let body = Blueprint::new(Kind::TORPEDO, Team::Players, Class::Torpedo, radius);
    let parts = (
        (Heading(heading), Expires(spawner.after(keys.life))),
        (owner, FiredBy(Kind::SHIP), SecondHand),
        (Damage(keys.damage), BlocksSpawn::FriendlyShot),
    );
    let mut torpedo = spawner.spawn(body, position, velocity);
    if keys.trigger > 0.0 {
        torpedo.insert((
            parts,
            const { Appearance::new("ship-mine") },
            Mine(keys.clone()),
        ));
    } else {
        torpedo.insert((
            parts,
            const { Appearance::new("ship-torpedo") },
            guidance(keys),
        ));
    }
    torpedo.id()
}

/// A torpedo takes the nearest craft or, failing that, a torpedo or a rock, and keeps to it. Against
/// other players it takes whichever is nearest now, until it sees a decoy that is nearer still.
fn seek(
    rules: Res<Rules>,
    torus: Res<Torus>,
    policies: Res<Policies>,
    mut torpedoes: Query<
        (&Owner, &Transform, &Heading, &mut Target),
        (With<Guidance>, Without<LockedOn>),
    >,
    others: Query<
        ((Entity, &Body, &Transform), &Class, &Team, Option<&Owner>),
        (Or<(With<Owner>, Without<Unseen>)>, Without<Armour>),
    >,
) {
    for (own, transform, heading, mut target) in &mut torpedoes {
        let chased = target.0.and_then(|chased| others.get(chased).ok());
        if chased.is_some_and(|(_, class, ..)| !policies.friendly_fire || *class == Class::Decoy) {
            continue;
        }
        let from = transform.translation.xy();
        let nearest_of = |classes: [Class; 2]| {
            let fit = others.iter().filter(|((.., at), class, team, owner)| {
                let is_in_sight = || {
                    rules
                        .decoy
                        .is_seen(torus.delta(from, at.translation.xy()), heading.0)
                };
                classes.contains(class)
                    && policies.is_hostile(*own, **team, *owner)
                    && (**class != Class::Decoy || is_in_sight())
            });
            nearest(&torus, from, fit.map(|(body, ..)| body))
        };
        target.0 = nearest_of([Class::Craft, Class::Decoy])
            .or_else(|| nearest_of([Class::Torpedo, Class::Rock]));
    }
}

fn spring(mut spawner: Spawner, mines: Query<(Entity, &Mine, &Transform)>, targets: Targets<()>) {
    for (entity, Mine(keys), at) in &mines {
        let position = at.translation.xy();
        if let Some((target, _, flying)) =
            targets.near(position, Class::Craft, keys.trigger).first()
        {
            let heading = Heading(spawner.torus.delta(position, flying.position()).to_angle());
            let expires =
                Expires(spawner.after((SPRING * keys.trigger / keys.speed).min(keys.life)));
            (spawner.commands.entity(entity)).remove::<Mine>().insert((
                LockedOn,
                guidance(keys),
                heading,
                Target(Some(*target)),
                expires,
            ));
        }
    }
}

fn describe(mut frame: ResMut<Frame>, players: Query<(&Player, &Rack)>) {
    for (player, rack) in &players {
        let view = &mut frame.players[player.number];
        (view.status.torpedoes, view.most_torpedoes) = (rack.stock, rack.keys.stock.max(1));
        view.lays_mines = rack.keys.trigger > 0.0;
    }
}
