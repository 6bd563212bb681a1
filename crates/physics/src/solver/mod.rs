//! Has Rapier's solver settle the contacts and joints of dynamic bodies.
//!
//! By now every body has made its whole move for the tick. Bodies that touched or are joined are put
//! in groups, and each group makes that part of its move again, in a Rapier world of its own. So
//! Rapier holds nothing between ticks, and never sees an edge of the arena.

mod groups;
mod member;
mod resolve;
mod state;
mod step;

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_rapier2d::prelude::{ExternalImpulse, ImpulseJoint};
use deflection_motion::{BodyId, SolverSystems, Torus};
use deflection_snapshot::{RegisterState, Save};

use crate::{Body, Contact};
use groups::{Bond, Link};
use member::Solid;

/// How many times in a tick the contacts that no group had room for are grouped again. This bounds
/// the time that a pile of bodies takes.
const ROUNDS: usize = 4;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(state::plugin)
        .init_resource::<PassThrough>()
        .register_resource_state::<PassThrough>()
        .add_systems(FixedUpdate, solve.in_set(SolverSystems));
}

/// The contacts of this tick that the solver must leave alone. Add to it in
/// `TickSet::Consequences`, for a ship that is shielded, say. It is cleared in every tick.
#[derive(Resource, Debug, Default, Clone, Save)]
pub struct PassThrough(BTreeSet<[BodyId; 2]>);

impl PassThrough {
    /// Lets the two bodies of this contact pass through each other in this tick.
    pub fn allow(&mut self, contact: &Contact) {
        self.0.insert(contact.ids);
    }
}

fn solve(
    torus: Res<Torus>,
    mut contacts: MessageReader<Contact>,
    mut pass_through: ResMut<PassThrough>,
    joints: Query<(Entity, &Body, &ImpulseJoint)>,
    mut impulses: Query<(Entity, &mut ExternalImpulse)>,
    mut bodies: Query<Solid>,
) {
    let mut joints: Vec<_> = joints.iter().collect();
    joints.sort_unstable_by_key(|(_, body, _)| body.id);
    let joints = joints.into_iter().map(|(entity, _, joint)| {
        let bond = Bond::Joint(&joint.data.as_ref().raw);
        ([joint.parent, entity], 0.0, bond)
    });
    let touches = (contacts.read())
        .filter(|contact| !pass_through.0.contains(&contact.ids))
        .map(|contact| (contact.entities, contact.time, Bond::Touch(contact.normal)));
    let link = |(entities, time, bond): ([Entity; 2], f32, _)| {
        let pair = bodies.get_many(entities).ok()?;
        let are_dynamic = pair.each_ref().map(|body| body.is_dynamic());
        let is_sensed = matches!(bond, Bond::Touch(_)) && pair.iter().any(|body| body.is_sensor);
        let counts = are_dynamic.contains(&true)
            && !is_sensed
            && entities[0] != entities[1]
            && pair.iter().all(|body| body.is_finite());
        counts.then_some(Link {
            entities,
            are_dynamic,
            time,
            bond,
        })
    };
    let mut links: Vec<_> = joints.chain(touches).filter_map(link).collect();

    for _ in 0..ROUNDS {
        if links.is_empty() {
            break;
        }
        for group in groups::take_groups(&mut links) {
            resolve::resolve(&group, &mut bodies, &torus);
        }
    }
    if !pass_through.0.is_empty() {
        pass_through.0.clear();
    }
    for (entity, mut impulse) in &mut impulses {
        if *impulse != ExternalImpulse::default()
            && let Ok(mut body) = bodies.get_mut(entity)
        {
            body.shove(std::mem::take(&mut impulse));
        }
    }
}
