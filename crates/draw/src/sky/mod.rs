//! What is behind the arena: a grid, and stars. Each wave has its own colour, and so has each kind of sector
//! in each act. Nothing in it has an outline, so nothing can be taken for a body.

mod cloud;
mod grid;

use deflection_game::run::act_of;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

pub(super) use self::cloud::draw as draw_cloud;
use crate::{particles::Particles, prelude::*, sectors::SectorLook};

/// The seconds in which one sky gives way to the next.
const CHANGE: f32 = 2.0;
/// The wave by which the sky has changed all that it will.
const DEEPEST: f32 = 24.0;
/// The stars that are anywhere, and the fainter ones that lie in a band.
const STARS: u32 = 110;
const DUST: u32 = 140;
/// The speed of the nearest stars in the canvas's units, in the first wave and in the deepest.
const DRIFT: [f32; 2] = [1.5, 16.0];
/// What is added to that speed at the height of the change.
const RUSH: f32 = 420.0;
/// The share of the camera's motion that the nearest stars show.
const PARALLAX: f32 = 0.2;
/// What each act adds to a sector's hue, in degrees, and the depth of its sky.
const ACTS: [(f32, f32); 3] = [(0.0, 0.15), (28.0, 0.55), (-32.0, 1.0)];

/// One wave's sky, or one sector's.
#[derive(Clone, Copy, PartialEq)]
struct Sky {
    number: u32,
    /// How far the sky has changed, from 0 in the first wave to 1.
    depth: f32,
    hue: f32,
}

impl Sky {
    fn of(frame: &Frame) -> Self {
        if let Some(sector) = frame.sector {
            let (shift, depth) = ACTS[act_of(sector.number).clamp(1, 3) as usize - 1];
            let hue = SectorLook::of(sector.kind).hue + shift;
            return Self {
                number: sector.number,
                depth,
                hue,
            };
        }
        let before = frame.wave.saturating_sub(1);
        let depth = (before as f32 / (DEEPEST - 1.0)).min(1.0);
        // From blue through violet to ember, with a swing from each wave to the next.
        let hue = 205.0 + 160.0 * depth + [0.0, -30.0, 25.0][before as usize % 3];
        Self {
            number: frame.wave,
            depth,
            hue,
        }
    }

    fn pen(self) -> Pen {
        Pen::hsl(self.hue, 0.9, 0.64).ranked(Rank::Sky)
    }
}

#[derive(Default)]
pub(super) struct SkyState {
    sky: Option<Sky>,
    /// The sky before, and when it began to give way.
    last: Option<(Sky, f64)>,
    /// How far the nearest stars have moved, in shares of the screen.
    travelled: Vec2,
    /// The game's time and the middle of the arena on the canvas, in the last picture.
    before: (f64, Vec2),
}

pub(super) fn draw(
    mut arena: ArenaCanvas,
    scene: Scene,
    particles: Res<Particles>,
    mut state: Local<SkyState>,
) {
    let (mut painter, shown) = arena.painter();
    let (settings, now) = (&*scene.settings, shown.seconds());
    let middle = painter.on_canvas(painter.torus.centre()) / painter.scale;
    if shown.is_cut || settings.high_contrast {
        *state = SkyState {
            before: (now, middle),
            ..default()
        };
    }
    if settings.high_contrast {
        return;
    }
    // Between two sectors, the last one's sky stays.
    let is_between = scene.mode.facts().has_sectors && shown.frame.sector.is_none();
    let sky = state
        .sky
        .filter(|_| is_between)
        .unwrap_or(Sky::of(&shown.frame));
    if let Some(last) = state.sky.replace(sky).filter(|last| *last != sky) {
        state.last = Some((last, now));
    }
    let (last, since) = state.last.unwrap_or((sky, f64::NEG_INFINITY));
    let change = ((now - since) as f32 / CHANGE).clamp(0.0, 1.0);
    let pen = last.pen().toward(sky.pen(), change);
    grid::draw(&mut painter, shown, &particles, pen);

    let rush = f32::from(settings.flashes && last.number > 0)
        * RUSH
        * (4.0 * change * (1.0 - change)).powi(2);
    let velocity =
        vec2(-1.0, -0.2) * (DRIFT[0].lerp(DRIFT[1], last.depth.lerp(sky.depth, change)) + rush);
    let (then, was) = std::mem::replace(&mut state.before, (now, middle));
    let panned = painter.torus.delta(was, middle) * PARALLAX;
    let size = painter.bounds().size().max(Vec2::ONE);
    state.travelled += (velocity * (now - then).max(0.0) as f32 + panned) / size;

    let globes = Vec::from_iter(
        shown
            .frame
            .bodies
            .iter()
            .filter(|body| Look::of(body).is_terrain()),
    );
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    for star in 0..STARS + DUST {
        let (mut home, mut near) = (vec2(rng.random(), rng.random()), rng.random::<f32>());
        if star >= STARS {
            (home.y, near) = (home.x + 0.16 * (home.y + near) * near, 0.0);
        }
        let pace = 0.25 + 0.75 * near * near;
        let at = ((home + state.travelled * pace).fract_gl() - 0.5) * size;
        let hides = |globe: &&BodyView| {
            at.distance(painter.on_canvas(globe.position)) < globe.radius * painter.scale
        };
        if !globes.iter().any(hides) {
            let pen = pen
                .toward(palette::TEXT.ranked(Rank::Sky), near)
                .wide(1.3 + 0.25 * near);
            painter.canvas_line(at, at - velocity * pace * 0.12, pen);
        }
    }
}
