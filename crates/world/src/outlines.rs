//! Makes rocks and craft collide by the outlines that they are drawn with.

use std::{collections::BTreeMap, f32::consts::TAU, sync::LazyLock};

use deflection_rules::prelude::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// The corners of a rock.
const CORNERS: usize = 11;
/// No corner of a rock is further from its centre than this many times its radius.
pub const ROCK_REACH: f32 = 1.12;
/// Rocks lose no speed to each other, and have little friction, so that a belt keeps moving.
const ROCK_SURFACE: (Restitution, Friction) =
    (Restitution::coefficient(1.0), Friction::coefficient(0.02));
const CRAFT_FRICTION: Friction = Friction::coefficient(0.3);
/// A craft's own thrusters soon stop a spin.
const STEADYING: Damping = Damping {
    linear_damping: 0.0,
    angular_damping: 4.0,
};

static SHAPES: LazyLock<BTreeMap<String, Vec<Vec<Vec2>>>> = LazyLock::new(|| {
    let text = include_str!("../../../assets/shapes.toml");
    toml::from_str(text).expect("the embedded shapes are valid")
});

/// The seed of a rock's outline. It comes from the rock's first course and not from its id, which
/// depends on how many shots a hidden ship has fired.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct RockSeed(pub u16);

impl RockSeed {
    fn of(position: Vec2, velocity: Vec2) -> Self {
        let numbers = [position, velocity].map(<[f32; 2]>::from);
        let bits = numbers.as_flattened().iter().map(|number| number.to_bits());
        let mixed = bits.fold(0, |sum: u64, word| sum.rotate_left(16) ^ u64::from(word));
        Self(Xoshiro256PlusPlus::seed_from_u64(mixed).random())
    }
}

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<RockSeed>();
}

/// The corners of a rock of radius 1, and its spin in radians a second at this radius. The seed
/// decides both.
pub fn rock_shape(seed: u64, radius: f32) -> ([Vec2; CORNERS], f32) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let dents = [
        rng.random_range(0..4_u32),
        rng.random_range(5..CORNERS as u32 - 1),
    ];
    let corners = std::array::from_fn(|corner| {
        let angle = TAU * (corner as f32 + rng.random_range(-0.3..0.3)) / CORNERS as f32;
        let reach = if dents.contains(&(corner as u32)) {
            0.58..0.82
        } else {
            0.92..ROCK_REACH
        };
        Vec2::from_angle(angle) * rng.random_range(reach)
    });
    let spin = rng.random_range(0.3..1.2) * if rng.random() { 1.0 } else { -1.0 };
    // Smaller pieces spin faster.
    (corners, spin * 30.0 / (radius + 10.0))
}

/// The first stroke of the shape that is named after a craft's appearance, or else its kind. A shape
/// whose first stroke is not its whole edge has another beside it, with `-edge` after its name.
fn edge(appearance: Appearance, kind: Kind) -> Option<&'static Vec<Vec2>> {
    let names = [appearance.name(), kind.name()].into_iter();
    let mut names = names.flat_map(|name| [format!("{name}-edge"), name.to_owned()]);
    names.find_map(|name| SHAPES.get(&name)?.first())
}

/// Gives a craft another appearance and radius, and the outline that goes with them.
pub fn reshape(craft: &mut EntityCommands, appearance: Appearance, radius: f32) {
    craft.queue(move |mut craft: EntityWorldMut| {
        craft.insert(appearance).remove::<Outline>();
        if let Some(mut body) = craft.get_mut::<Body>() {
            body.radius = radius;
        }
        give_outline(&mut craft);
    });
}

/// Gives a new rock or craft its outline, unless it was spawned with one, and what it needs to spin.
pub(super) fn give_outline(body: &mut EntityWorldMut) -> Option<()> {
    let radius = body.get::<Body>()?.radius;
    let polygon = |corners: &[Vec2]| Outline::polygon(corners.iter().map(|corner| corner * radius));
    let outline = match body.get::<Class>()? {
        Class::Rock => {
            let position = body.get::<Transform>()?.translation.xy();
            let mut velocity = body.get_mut::<Velocity>()?;
            let seed = RockSeed::of(position, velocity.linear);
            let corners;
            (corners, velocity.angular) = rock_shape(seed.0.into(), radius);
            body.insert((seed, ROCK_SURFACE));
            polygon(&corners)
        }
        Class::Craft => {
            body.insert((CRAFT_FRICTION, STEADYING));
            polygon(edge(*body.get()?, *body.get()?)?)
        }
        _ => None,
    };
    body.insert_if_new((outline?, Heading(0.0)));
    Some(())
}
