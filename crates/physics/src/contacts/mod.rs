//! Finds which bodies touched during a tick.
//!
//! Rapier's own events miss fast grazes and know nothing of the torus, and its broad phase lists
//! every overlapping pair before it filters them, which is quadratic in a crowd of asteroids. So
//! bodies carry no colliders. Layers that touch are compared here, and each pair's relative
//! motion is swept: two circles by a formula, and anything else by Rapier's shape cast.

mod layer;

use std::{cmp::Reverse, collections::BinaryHeap};

use bevy::prelude::*;
use bevy_rapier2d::prelude::Velocity;
use deflection_snapshot::RegisterState;

use crate::{Body, BodyId, DT, Heading, Outline, TickSet, Torus, outline::Shape};
use layer::Layer;

pub(crate) fn plugin(app: &mut App) {
    app.add_tick_message::<Contact>()
        .add_systems(FixedUpdate, find_contacts.in_set(TickSet::Contacts));
}

/// With fewer askers than this, looking at every body costs less than sorting them.
const WORTH_SORTING: usize = 16;

/// Rough tests allow this much for rounding, so that the exact test alone decides.
const MARGIN: f32 = 0.01;

/// The most contacts that one body reports against one layer in a tick.
const MOST_CONTACTS: usize = 64;

/// Two bodies touched at some instant of the last tick.
///
/// A tick's contacts are written earliest first, then by id. They come again each tick for as long
/// as the two overlap. A body that touches more than 64 of one layer in a tick may report only the
/// first 64, which bounds the time and the memory that a pile of bodies takes.
#[derive(Message, Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// Seconds from the start of the tick to the first touch.
    pub time: f32,
    /// The two bodies' ids, the lower first.
    pub ids: [BodyId; 2],
    /// Their entities, in the same order.
    pub entities: [Entity; 2],
    /// The direction, of length 1, in which the first pushes on the second.
    pub normal: Vec2,
}

/// A body's move through the last tick.
struct Sweep {
    entity: Entity,
    body: Body,
    end: Vec2,
    velocity: Vec2,
    /// Its outline, and the heading that it had throughout the move.
    outline: Option<(Outline, f32)>,
    /// All of the move lies within this distance of `end` on each axis.
    extent: Vec2,
}

fn find_contacts(
    torus: Res<Torus>,
    bodies: Query<(
        Entity,
        &Body,
        &Transform,
        &Velocity,
        Option<(&Outline, Option<&Heading>)>,
    )>,
    mut contacts: MessageWriter<Contact>,
    // These two only save allocations: nothing in them outlives the tick.
    mut layers: Local<Vec<Layer>>,
    mut found: Local<Vec<Contact>>,
) {
    layers.iter_mut().for_each(Layer::clear);
    for (entity, body, transform, velocity, outline) in &bodies {
        let index = usize::from(body.layer % 32);
        if layers.len() <= index {
            layers.resize_with(index + 1, Layer::default);
        }
        let radius = outline.map_or(body.radius, |(outline, _)| outline.radius());
        let extent = velocity.linear.abs() * DT + (radius + MARGIN);
        layers[index].push(Sweep {
            entity,
            body: *body,
            end: transform.translation.truncate(),
            velocity: velocity.linear,
            outline: outline.map(|(outline, heading)| {
                (outline.clone(), heading.map_or(0.0, |heading| heading.0))
            }),
            extent,
        });
    }

    for a in 0..layers.len() {
        if layers[a].sweeps.is_empty() {
            continue;
        }
        for b in a..layers.len() {
            if (layers[a].touches >> b | layers[b].touches >> a) & 1 == 0 {
                continue;
            }
            let a_is_fewer = layers[a].sweeps.len() <= layers[b].sweeps.len();
            let (few, many) = if a_is_fewer { (a, b) } else { (b, a) };
            if layers[few].sweeps.len() >= WORTH_SORTING {
                layers[many].sort();
            }
            for asker in &layers[few].sweeps {
                asker.find_contacts(&layers[many], a == b, &torus, &mut found);
            }
        }
    }
    if !found.is_empty() {
        found.sort_unstable_by(earliest_first);
        contacts.write_batch(found.drain(..));
    }
}

fn earliest_first(a: &Contact, b: &Contact) -> std::cmp::Ordering {
    a.time.total_cmp(&b.time).then(a.ids.cmp(&b.ids))
}

impl Sweep {
    /// Adds its contacts with one layer to `found`.
    #[inline]
    fn find_contacts(
        &self,
        layer: &Layer,
        is_own_layer: bool,
        torus: &Torus,
        found: &mut Vec<Contact>,
    ) {
        let is_candidate = |other: &Self| {
            let touches = |a: &Body, b: &Body| a.touches >> (b.layer % 32) & 1 == 1;
            // Within one layer a pair is met from both ends.
            (!is_own_layer || (self.body.id, self.entity) < (other.body.id, other.entity))
                && (touches(&self.body, &other.body) || touches(&other.body, &self.body))
        };
        let (start, mut candidates) = (found.len(), 0);
        layer.for_each_near(self, torus, |other| {
            if is_candidate(other) {
                candidates += 1;
                if candidates <= MOST_CONTACTS {
                    found.extend(self.contact(other, torus));
                }
            }
        });
        if candidates > MOST_CONTACTS {
            let mut crowd = Vec::with_capacity(candidates);
            layer.for_each_near(self, torus, |other| {
                crowd.extend(is_candidate(other).then_some(other))
            });
            found.truncate(start);
            self.find_first_contacts(&crowd, torus, found);
        }
    }

    /// Adds its first contacts with a crowd. Outlines are dear to compare, so bodies are tried in the
    /// order in which the circles round them touch, until there are enough contacts.
    #[cold]
    fn find_first_contacts(&self, crowd: &[&Self], torus: &Torus, found: &mut Vec<Contact>) {
        let turns = crowd.iter().enumerate().filter_map(|(index, other)| {
            let (offset, velocity) = self.approach(other, torus);
            let reach = self.radius() + other.radius() + MARGIN;
            let time = torus.first_touch(offset, velocity, reach, DT)?;
            Some(Reverse((time.to_bits(), other.body.id, index)))
        });
        let mut turns: BinaryHeap<_> = turns.collect();
        let contacts = std::iter::from_fn(|| turns.pop())
            .filter_map(|Reverse((.., index))| self.contact(crowd[index], torus));
        found.extend(contacts.take(MOST_CONTACTS));
    }

    fn radius(&self) -> f32 {
        (self.outline.as_ref()).map_or(self.body.radius, |(outline, _)| outline.radius())
    }

    /// The other's offset at the start of the tick, and its velocity, both relative to this one.
    fn approach(&self, other: &Self, torus: &Torus) -> (Vec2, Vec2) {
        let velocity = other.velocity - self.velocity;
        (torus.delta(self.end, other.end) - velocity * DT, velocity)
    }

    fn contact(&self, other: &Self, torus: &Torus) -> Option<Contact> {
        // The lower id goes first, so that rounding does not depend on the order of a query.
        let mut pair = [self, other];
        pair.sort_by_key(|sweep| sweep.body.id);
        let (time, normal) = pair[0].first_touch(pair[1], torus)?;
        Some(Contact {
            time,
            ids: pair.map(|sweep| sweep.body.id),
            entities: pair.map(|sweep| sweep.entity),
            normal,
        })
    }

    /// The time of the first touch, and its normal.
    fn first_touch(&self, other: &Self, torus: &Torus) -> Option<(f32, Vec2)> {
        let (offset, velocity) = self.approach(other, torus);
        if self.outline.is_some() || other.outline.is_some() {
            return (self.shape()).first_touch(&other.shape(), offset, velocity, torus);
        }
        let time = torus.first_touch(offset, velocity, self.body.radius + other.body.radius, DT)?;
        let apart = torus.shortest(offset + velocity * time);
        Some((time, apart.normalize_or(Vec2::X)))
    }

    fn shape(&self) -> Shape<'_> {
        match &self.outline {
            Some((outline, heading)) => Shape::outline(outline, *heading),
            None => Shape::circle(self.body.radius),
        }
    }
}
