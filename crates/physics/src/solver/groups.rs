//! Sorts a tick's contacts and joints into groups that can each be solved alone.

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use bevy_rapier2d::rapier::dynamics::GenericJoint;

/// The most contacts in one group. Rapier's broad phase lists every overlapping pair of a group,
/// which is quadratic in a pile.
const MOST_TOUCHES: usize = 64;

/// What ties two bodies together in this tick.
#[derive(Clone, Copy)]
pub(super) enum Bond<'a> {
    /// A contact, with its normal.
    Touch(Vec2),
    Joint(&'a GenericJoint),
}

/// A contact or a joint, between two bodies of which at least one is dynamic.
#[derive(Clone, Copy)]
pub(super) struct Link<'a> {
    pub entities: [Entity; 2],
    pub are_dynamic: [bool; 2],
    /// Seconds from the start of the tick to when it begins to act. It is zero for a joint.
    pub time: f32,
    pub bond: Bond<'a>,
}

impl Link<'_> {
    fn dynamic_bodies(&self) -> impl Iterator<Item = Entity> + use<> {
        let bodies = self.entities.into_iter().zip(self.are_dynamic);
        bodies.filter_map(|(entity, is_dynamic)| is_dynamic.then_some(entity))
    }
}

#[derive(Default)]
struct Group {
    /// The indices of its links.
    links: Vec<usize>,
    touches: usize,
}

/// Takes out groups of links that share no dynamic body, and leaves the contacts that did not fit.
/// A body that is not dynamic passes nothing on, so it can be in many groups.
///
/// The groups, and the order within each, depend only on the order of `links`.
pub(super) fn take_groups<'a>(links: &mut Vec<Link<'a>>) -> Vec<Vec<Link<'a>>> {
    let all = std::mem::take(links);
    let mut groups: Vec<Group> = Vec::new();
    let mut group_of = EntityHashMap::<usize>::new();
    for (index, link) in all.iter().enumerate() {
        let bodies = link.dynamic_bodies();
        let mut met: Vec<_> = bodies
            .flat_map(|body| group_of.get(&body).copied())
            .collect();
        met.dedup();
        let mut touches = met.iter().map(|met| groups[*met].touches).sum();
        touches += usize::from(matches!(link.bond, Bond::Touch(_)));
        if touches > MOST_TOUCHES {
            links.push(*link);
            continue;
        }

        // The smaller group moves into the larger.
        met.sort_by_key(|met| groups[*met].links.len());
        let home = met.pop().unwrap_or_else(|| {
            groups.push(Group::default());
            groups.len() - 1
        });
        let mut moved = vec![index];
        for other in met {
            moved.append(&mut groups[other].links);
        }
        let bodies = moved.iter().flat_map(|moved| all[*moved].dynamic_bodies());
        group_of.extend(bodies.map(|body| (body, home)));
        groups[home].links.append(&mut moved);
        groups[home].touches = touches;
    }
    groups.retain(|group| !group.links.is_empty());
    let in_order = |mut group: Group| {
        group.links.sort_unstable();
        group.links.iter().map(|index| all[*index]).collect()
    };
    groups.into_iter().map(in_order).collect()
}
