//! The ring that closes on the centre, so that nobody can run away.

use deflection_pilot::Fence;
use deflection_world::prelude::*;

use super::rounds::Round;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Exposure>()
        .add_to_phase(Phase::Guard, burn)
        .add_to_phase(Phase::Arrive, arrive)
        .add_to_phase(Phase::Describe, describe);
}

/// Marks the ring, which is a point at the centre that touches nothing. It holds the ticks that each
/// player has spent outside, less those that they have spent inside since. A jump does not undo them.
#[derive(Component, Default, Clone, Save)]
struct Exposure([u32; MAX_PLAYERS]);

fn arrive(mut spawner: Spawner, round: Res<Round>, fence: Res<Fence>) {
    if spawner.now() == fence.0.ticks[0] && round.is_fight(spawner.now()) {
        let (body, centre) = (
            Blueprint::new(Kind::RING, Team::Neutral, Class::Terrain, 0.0),
            spawner.torus.centre(),
        );
        (spawner.spawn(body, centre, Vec2::ZERO)).insert((
            Exposure::default(),
            Intangible,
            Weightless,
        ));
    }
}

fn burn(
    mut spawner: Spawner,
    round: Res<Round>,
    fence: Res<Fence>,
    mut rings: Query<(Entity, &mut Exposure)>,
    ships: Query<(Entity, &Body, &Transform, &Owner, &Hull), With<Ship>>,
) {
    let Ok((ring, mut exposure)) = rings.single_mut() else {
        return;
    };
    if !round.is_fight(spawner.now()) {
        return spawner.remove([ring]);
    }
    let (radius, grace) = (
        fence.0.radius(spawner.now()),
        ticks(spawner.rules.versus().ring.grace),
    );
    for (ship, body, at, owner, hull) in &ships {
        let own = &mut exposure.0[owner.0];
        *own = if at.translation.xy().distance(spawner.torus.centre()) > radius {
            *own + 1
        } else {
            own.saturating_sub(1)
        };
        if *own > grace && hull.0 > 0 {
            spawner.act_for(body);
            spawner.destroy(ship, Some(ring));
        }
    }
}

fn describe(mut frame: ResMut<Frame>, rules: Res<Rules>, rings: Query<&Exposure>) {
    if let (Some(view), Ok(exposure)) = (&mut frame.versus, rings.single()) {
        let grace = ticks(rules.versus().ring.grace).max(1) as f32;
        view.exposure = exposure.0.map(|ticks| (ticks as f32 / grace).min(1.0));
    }
}
