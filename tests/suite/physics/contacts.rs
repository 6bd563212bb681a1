//! Contacts, against a search that only samples distances.

use std::collections::BTreeMap;

use bevy::{math::DVec2, prelude::*};
use deflection_physics::{Body, BodyId, Contact, DT, PhysicsPlugin, TickSet, Torus};
use proptest::prelude::*;
use rand::RngExt;

use crate::support::{dice, point_in, seeded, square, started, velocity_up_to};

/// Samples in a tick. At a closing speed of 6,000 they are a twentieth of a unit apart.
const SAMPLES: u32 = 2000;
/// A pair that passes within this of just touching may go either way.
const DOUBT: f64 = 0.06;

#[derive(Resource, Default)]
struct Seen(Vec<Contact>);

/// A body, and where and how fast it starts.
type Start = (Body, Vec2, Vec2);

fn contacts(torus: Torus, bodies: &[Start], ticks: u32, ticks_a_frame: u32) -> Vec<Contact> {
    let note = |mut contacts: MessageReader<Contact>, mut seen: ResMut<Seen>| {
        seen.0.extend(contacts.read())
    };
    let mut app = started(PhysicsPlugin::new(torus), ticks_a_frame, |app| {
        app.init_resource::<Seen>()
            .add_systems(FixedUpdate, note.in_set(TickSet::Consequences));
    });
    app.world_mut().spawn_batch(
        bodies
            .iter()
            .map(|(body, position, velocity)| body.at(*position, *velocity)),
    );
    (0..ticks / ticks_a_frame).for_each(|_| app.update());
    app.world_mut().remove_resource::<Seen>().unwrap().0
}

/// Bodies on three layers, crowded round a corner, along an edge or in the open.
fn field(seed: u64, size: Vec2, count: u64) -> Vec<Start> {
    let mut dice = dice(seed);
    let centre =
        size * Vec2::new(
            f32::from(dice.random::<bool>()),
            f32::from(dice.random::<bool>()),
        ) / 2.0;
    let body = |id| {
        let layer = dice.random_range(0..3);
        // A few are far larger than the rest, and are then looked for in another way.
        let usual = [1.0, 12.0, 48.0][dice.random_range(0..3)];
        let body = Body::new(BodyId(id), if id % 23 == 22 { 300.0 } else { usual })
            .on_layer(layer, [0b110, 0b010, 0][usize::from(layer)]);
        let position =
            Torus::new(size).wrap(centre + point_in(Vec2::splat(400.0), &mut dice) - 200.0);
        (body, position, velocity_up_to(3000.0, &mut dice))
    };
    (0..count).map(body).collect()
}

/// The space between two bodies' edges at each sample of a tick.
fn spaces(a: &Start, b: &Start, size: DVec2) -> impl Iterator<Item = f64> {
    let (offset, velocity) = ((b.1 - a.1).as_dvec2(), (b.2 - a.2).as_dvec2());
    let reach = f64::from(a.0.radius + b.0.radius);
    (0..=SAMPLES).map(move |sample| {
        let apart =
            (offset + velocity * f64::from(sample) / f64::from(SAMPLES) / 60.0).rem_euclid(size);
        apart.min(size - apart).length() - reach
    })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn contacts_agree_with_a_brute_force_search(seed: u64, size in [256.0..1400_f32, 256.0..1400_f32], count in 2..70_u64) {
        let (size, bodies) = (Vec2::from(size), field(seed, size.into(), count));
        let found = contacts(Torus::new(size), &bodies, 1, 1);
        prop_assert!(found.is_sorted_by_key(|contact| (contact.time, contact.ids)));
        let times: BTreeMap<_, _> = found.iter().map(|contact| (contact.ids, contact.time)).collect();
        prop_assert_eq!(times.len(), found.len(), "a pair was reported twice");

        for (index, a) in bodies.iter().enumerate() {
            for b in &bodies[index + 1..] {
                let time = times.get(&[a.0.id, b.0.id]);
                if (a.0.touches >> b.0.layer | b.0.touches >> a.0.layer) & 1 == 0 {
                    prop_assert_eq!(time, None);
                    continue;
                }
                let first_within = |limit: f64| spaces(a, b, size.as_dvec2()).position(|space| space <= limit).map(|sample| sample as f32 * DT / SAMPLES as f32);
                match (first_within(DOUBT), time) {
                    (None, _) => prop_assert_eq!(time, None),
                    (Some(_), None) => prop_assert_eq!(first_within(-DOUBT), None),
                    (Some(soonest), Some(time)) => prop_assert!((soonest - 1e-5..=first_within(-DOUBT).unwrap_or(DT) + 1e-5).contains(time)),
                }
            }
        }
    }
}

#[test]
fn contacts_are_the_same_at_1_3_and_20_ticks_a_frame() {
    let bodies = field(1, square().size(), 30);
    let runs = [1, 3, 20].map(|rate| {
        contacts(square(), &bodies, 60, rate)
            .iter()
            .map(|it| (it.time, it.ids))
            .collect::<Vec<_>>()
    });
    assert!(runs[0].len() > 100);
    assert_eq!([&runs[1], &runs[2]], [&runs[0]; 2]);
}

#[test]
fn a_pile_of_bodies_reports_a_bounded_number_of_contacts() {
    let pile: Vec<_> = (0..600)
        .map(|id| (Body::new(BodyId(id), 5.0), Vec2::ONE, Vec2::ZERO))
        .collect();
    assert!((600..=600 * 64).contains(&contacts(square(), &pile, 1, 1).len()));
}
