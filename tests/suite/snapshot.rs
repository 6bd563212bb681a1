//! Snapshots and the hash, on a world of the test's own.

use bevy::prelude::*;
use deflection_snapshot::{
    RegisterState, Save, SaveId, Snapshot, hash_state, unregistered_components,
};

#[derive(Component, Debug, Clone, PartialEq, Save)]
enum Order {
    Wait,
    Follow { leader: Entity, gap: f32 },
    Visit(Vec<Option<Entity>>, usize),
}

#[derive(Component, Debug, Default, Clone, PartialEq, Save)]
struct Fuel(u32);

#[derive(Component, Debug, Clone, PartialEq, Save)]
#[require(Fuel)]
struct Thruster;

#[derive(Resource, Debug, Clone, PartialEq, Save)]
struct Flagship(Entity);

#[derive(Message)]
struct Alarm;

fn world() -> World {
    let mut app = App::new();
    app.register_component_state::<Order>()
        .register_component_state::<Fuel>()
        .register_component_state::<Thruster>()
        .register_resource_state::<Flagship>()
        .add_tick_message::<Alarm>();
    std::mem::take(app.world_mut())
}

fn find(world: &mut World, id: u64) -> Option<Entity> {
    let mut query = world.query::<(Entity, &SaveId)>();
    query.iter(world).find(|it| it.1.0 == id).map(|it| it.0)
}

#[test]
fn a_restore_brings_back_what_went_takes_away_what_came_and_mends_references() {
    let world = &mut world();
    let gone = world.spawn_empty().id();
    world.despawn(gone);
    let leader = world.spawn((SaveId(1), Thruster)).remove::<Fuel>().id();
    let follower = world
        .spawn((SaveId(2), Order::Visit(vec![Some(leader), Some(gone)], 1)))
        .id();
    let camera = world.spawn(Fuel(1)).id();
    world.insert_resource(Flagship(leader));
    let (snapshot, hash) = (Snapshot::take(world), hash_state(world));

    for _ in 0..2 {
        let leader = find(world, 1).unwrap();
        world.despawn(leader);
        world.entity_mut(follower).insert((Order::Wait, Fuel(9)));
        world.spawn((SaveId(3), Thruster));
        world.remove_resource::<Flagship>();
        world.write_message(Alarm);
        snapshot.restore(world);

        let leader = find(world, 1).unwrap();
        let visit = Order::Visit(vec![Some(leader), Some(Entity::PLACEHOLDER)], 1);
        assert_eq!(world.get(follower), Some(&visit));
        assert_eq!(world.get_resource(), Some(&Flagship(leader)));
        let fuels = [leader, follower, camera].map(|it| world.get::<Fuel>(it).cloned());
        assert_eq!(fuels, [None, None, Some(Fuel(1))]);
        assert!(world.resource::<Messages<Alarm>>().is_empty());
        assert_eq!((find(world, 3), hash_state(world)), (None, hash));
    }
}

fn hash_of(order: impl Fn([Entity; 2]) -> Order, ids: [u64; 2]) -> u64 {
    let world = &mut world();
    let mut entities = ids.map(|id| (id, world.spawn(SaveId(id)).id()));
    entities.sort();
    let entities = entities.map(|(_, entity)| entity);
    world.entity_mut(entities[0]).insert(order(entities));
    hash_state(world)
}

#[test]
fn the_hash_sees_every_field_and_not_the_order_of_spawning() {
    let orders: [fn([Entity; 2]) -> Order; 7] = [
        |_| Order::Wait,
        |[leader, _]| Order::Follow { leader, gap: 1.0 },
        |[_, leader]| Order::Follow { leader, gap: 1.0 },
        |[_, leader]| Order::Follow { leader, gap: -1.0 },
        |_| Order::Visit(vec![], 0),
        |_| Order::Visit(vec![None], 0),
        |_| Order::Visit(vec![], 1),
    ];
    let hashes = orders.map(|order| hash_of(order, [1, 2]));
    assert_eq!(hashes, orders.map(|order| hash_of(order, [2, 1])));
    assert_eq!(std::collections::BTreeSet::from(hashes).len(), 7);
}

#[test]
fn the_hash_is_the_same_whatever_the_width_of_a_number_or_the_bits_of_a_nan() {
    fn hash<T: Save>(value: T) -> u64 {
        #[derive(Resource, Clone, Save)]
        struct Holder<T: Send + Sync + 'static>(T);
        let mut app = App::new();
        app.insert_resource(Holder(value))
            .register_resource_state::<Holder<T>>();
        hash_state(app.world_mut())
    }
    assert_eq!([hash(7_usize), hash(-7_isize)], [hash(7_u32), hash(-7_i32)]);
    assert_eq!(hash(vec![5_u8, 6]), hash((2_u32, 5_u64, 6_u64)));
    assert_eq!(hash(f32::NAN), hash(-f32::NAN));
}

#[test]
fn a_component_that_a_snapshot_would_miss_is_named() {
    let world = &mut world();
    world.spawn((SaveId(1), Thruster, Name::new("Ada")));
    world.spawn(Transform::default());
    assert_eq!(Vec::from_iter(unregistered_components(world)), ["Name"]);
}
