//! What an action leaves at work: curving shots, slowed enemies and wells.

use deflection_world::prelude::*;

use crate::{areas::explode, field::Enemies};

/// Every so many ticks a curving shot turns by up to this angle, toward an enemy ahead that is this near.
const CURVE_EVERY: u64 = 4;
const CURVE: f32 = 0.2;
const CURVES_WITHIN: f32 = 330.0;
/// The share of its speed that a slowed body loses.
const SLOWING: f32 = 0.65;
/// The speed at which a well draws things in, and the share of its radius that its collapse reaches.
const PULL: f32 = 170.0;
const COLLAPSE: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Curving>()
        .register_component_state::<Slowed>()
        .register_component_state::<Well>()
        .add_to_phase(Phase::Steer, curve)
        .add_to_phase(Phase::Fired, (hold_back, draw_in));
}

#[derive(Component, Debug, Clone, Save)]
pub(crate) struct Curving;

/// It is slow before this tick.
#[derive(Component, Debug, Clone, Save)]
pub(crate) struct Slowed(pub u64);

#[derive(Component, Debug, Clone, Save)]
pub(crate) struct Well {
    pub radius: f32,
}

fn curve(
    shots: Populated<(Entity, Flying), With<Curving>>,
    mut spawner: Spawner,
    enemies: Enemies,
) {
    if !spawner.now().is_multiple_of(CURVE_EVERY) {
        return;
    }
    let field = enemies.survey();
    for (shot, flying) in &shots {
        let (position, velocity) = (flying.position(), flying.velocity());
        let mut offsets = field
            .targets(position, CURVES_WITHIN)
            .into_iter()
            .map(|foe| {
                let offset = field.torus.delta(position, foe.position);
                offset + foe.velocity * offset.length() / velocity.length().max(1.0)
            });
        if let Some(offset) = offsets.find(|offset| offset.dot(velocity) > 0.0) {
            let turn = Vec2::from_angle(velocity.angle_to(offset).clamp(-CURVE, CURVE));
            spawner.push(shot, turn.rotate(velocity) - velocity);
        }
    }
}

fn shift(at: &mut Transform, by: Vec2, torus: &Torus) {
    at.translation = torus.wrap(at.translation.xy() + by).extend(0.0);
}

/// Takes back a share of the move that each is about to make, so that its steering need know nothing of it.
fn hold_back(
    mut slowed: Populated<(Entity, &Slowed, &Velocity, &mut Transform)>,
    mut spawner: Spawner,
) {
    for (entity, until, velocity, mut at) in &mut slowed {
        shift(&mut at, -velocity.linear * SLOWING * DT, &spawner.torus);
        if until.0 <= spawner.now() {
            spawner.commands.entity(entity).remove::<Slowed>();
        }
    }
}

fn draw_in(
    wells: Populated<(Entity, &Body, &Well, &Transform, &Damage, &Expires)>,
    mut spawner: Spawner,
    enemies: Enemies,
) {
    let field = enemies.survey();
    let mut wells: Vec<_> = wells.iter().collect();
    wells.sort_unstable_by_key(|(_, body, ..)| body.id);
    for (entity, _, well, at, damage, expires) in wells {
        let (centre, torus) = (at.translation.xy(), field.torus);
        for foe in field.within(centre, well.radius).filter(|foe| foe.is_light) {
            let step = torus
                .delta(foe.position, centre)
                .clamp_length_max(PULL * DT);
            (spawner.commands.entity(foe.entity).entry::<Transform>())
                .and_modify(move |mut at| shift(&mut at, step, &torus));
        }
        if expires.0 == spawner.now() + 1 {
            explode(
                &mut spawner,
                &field,
                entity,
                (centre, COLLAPSE * well.radius),
                damage.0,
            );
        }
    }
}
