//! Sparks, debris, points and shake. They have their own generator, and run on the game's clock.

use std::{f32::consts::TAU, ops::Range};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{camera::Framing, prelude::*};

/// No more particles are made while there are this many.
const MOST: usize = 1500;
/// How far the picture moves at most, in the canvas's units, and how fast the shaking fades.
const SHAKE: f32 = 10.0;
const SHAKE_FADE: f32 = 2.2;
/// The most flashes in any second. The last of them is kept for a great moment.
const MOST_FLASHES: usize = 3;
/// A flash that reaches this far is a great moment.
const GREAT: f32 = 170.0;
/// For how many seconds a spark or a piece of wreckage is brighter than a path.
const HOT: f32 = 0.25;
/// The spikes of a flash.
const SPIKES: u8 = 12;

#[derive(Resource)]
pub(super) struct Particles {
    all: Vec<Particle>,
    rng: Xoshiro256PlusPlus,
    clock: f64,
    /// How hard the picture shakes, from 0 to 1.
    shake_strength: f32,
    /// Where the hardest shake would move it to in this frame.
    shake_way: Vec2,
    /// The game's times of the last second's flashes.
    flashes: Vec<f64>,
}

impl Default for Particles {
    fn default() -> Self {
        Self {
            all: Vec::new(),
            rng: Xoshiro256PlusPlus::seed_from_u64(0),
            clock: 0.0,
            shake_strength: 0.0,
            shake_way: Vec2::ZERO,
            flashes: Vec::new(),
        }
    }
}

struct Particle {
    form: Form,
    position: Vec2,
    velocity: Vec2,
    pen: Pen,
    age: f32,
    life: f32,
    is_new: bool,
}

pub(super) enum Form {
    /// A streak, which is thrown fast and soon slows.
    Spark,
    /// A burst of spikes, the longest of which is this vector.
    Flash(Vec2),
    /// A shock wave, from one radius to another. It thins as it spreads.
    Shock([f32; 2]),
    /// Half of a line, and its rate of spin.
    Debris(Vec2, f32),
    /// A ring that grows or shrinks from one radius to another.
    Ring([f32; 2]),
    Words(String),
    /// The length of a chain of kills.
    Count(u32),
    /// A ray, to this far from where it starts.
    Beam(Vec2),
    /// Soft light of this radius.
    Glow(f32),
    /// A wave in the grid, which gets this far.
    Ripple(f32),
    /// The view leans in by this share, and settles back.
    Punch(f32),
    /// Nothing to see: it keeps the picture shaking this hard.
    Rumble(f32),
}

impl Particles {
    /// Whatever `throw` adds waits for this many seconds before it appears.
    pub fn later(&mut self, seconds: f32, throw: impl FnOnce(&mut Self)) {
        let first = self.all.len();
        throw(self);
        (self.all[first..].iter_mut()).for_each(|particle| particle.age -= seconds);
    }

    /// Adds a particle that lasts `life` seconds.
    pub fn add(&mut self, form: Form, position: Vec2, velocity: Vec2, pen: Pen, life: f32) {
        if self.all.len() < MOST {
            self.all.push(Particle {
                form,
                position,
                velocity,
                pen,
                age: 0.0,
                life,
                is_new: true,
            });
        }
    }

    /// Adds a particle that does not move.
    pub fn place(&mut self, form: Form, position: Vec2, pen: Pen, life: f32) {
        self.add(form, position, Vec2::ZERO, pen, life);
    }

    /// Shows the length of a chain of kills, in place of the last such count.
    pub fn count(&mut self, length: u32, at: Vec2, pen: Pen) {
        self.all.retain(|own| !matches!(own.form, Form::Count(_)));
        self.add(Form::Count(length), at, Vec2::Y * 30.0, pen, 1.1);
    }

    /// A velocity in any direction, of up to this speed.
    pub fn scatter(&mut self, speed: f32) -> Vec2 {
        Vec2::from_angle(self.rng.random_range(0.0..TAU)) * speed * self.rng.random_range(0.2..1.0)
    }

    /// Any number in a range.
    pub fn random(&mut self, range: Range<f32>) -> f32 {
        self.rng.random_range(range)
    }

    /// Each wave in the grid: its centre, its radius now, and its height.
    pub fn ripples(&self) -> impl Iterator<Item = (Vec2, f32, f32)> {
        self.all
            .iter()
            .filter(|own| own.age >= 0.0)
            .filter_map(|own| match own.form {
                Form::Ripple(reach) => {
                    let left = 1.0 - own.age / own.life;
                    Some((
                        own.position,
                        reach * (1.0 - left * left),
                        (8.0 + 0.04 * reach) * left,
                    ))
                }
                _ => None,
            })
    }

    /// Drops each flash that would be one too many in this second. Those of one instant count as one.
    fn limit_flashes(&mut self) {
        let (now, flashes) = (self.clock, &mut self.flashes);
        flashes.retain(|then| (0.0..1.0).contains(&(now - then)));
        self.all.retain_mut(|own| {
            let reach = match own.form {
                _ if own.age < 0.0 || !std::mem::take(&mut own.is_new) => return true,
                Form::Flash(spike) => spike.length(),
                Form::Glow(radius) => radius,
                _ => return true,
            };
            if flashes.last() != Some(&now)
                && flashes.len() + usize::from(reach < GREAT) < MOST_FLASHES
            {
                flashes.push(now);
            }
            flashes.last() == Some(&now)
        });
    }

    /// Shakes the picture at least this hard, from 0 to 1.
    pub fn jolt(&mut self, strength: f32) {
        self.shake_strength = self.shake_strength.max(strength.min(1.0));
    }
}

pub(super) fn animate(
    mut particles: ResMut<Particles>,
    mut framing: ResMut<Framing>,
    scene: Scene,
) {
    let now = scene.shown.seconds();
    let seconds = ((now - std::mem::replace(&mut particles.clock, now)) as f32).clamp(0.0, 0.5);
    if scene.shown.is_cut {
        particles.all.clear();
        particles.shake_strength = 0.0;
    }
    let (mut rumble, mut punch) = (0.0_f32, 0.0_f32);
    particles.all.retain_mut(|particle| {
        particle.age += seconds;
        if particle.age < 0.0 {
            return true;
        }
        let spent = (particle.age / particle.life).min(1.0);
        match particle.form {
            Form::Rumble(strength) => rumble = rumble.max(strength),
            Form::Punch(share) => {
                punch = punch.max(share * (8.0 * spent).min(1.0) * (1.0 - spent).powi(2))
            }
            _ => {}
        }
        particle.position += particle.velocity * seconds;
        let drag = match particle.form {
            Form::Spark => 3.0,
            _ => 1.2,
        };
        particle.velocity /= 1.0 + drag * seconds;
        particle.age < particle.life
    });

    particles.jolt(rumble);
    if seconds > 0.0 {
        particles.shake_strength = (particles.shake_strength - SHAKE_FADE * seconds).max(0.0);
        particles.shake_way = particles.scatter(SHAKE);
    }
    let moves = f32::from(scene.settings.shake && !scene.view.is_background());
    framing.shake =
        moves * particles.shake_way * particles.shake_strength * particles.shake_strength;
    framing.punch = moves * punch;
}

pub(super) fn draw(mut arena: ArenaCanvas, mut particles: ResMut<Particles>) {
    particles.limit_flashes();
    let (mut painter, _) = arena.painter();
    for particle in particles.all.iter().filter(|particle| particle.age >= 0.0) {
        let Particle { velocity, age, .. } = particle;
        let (at, spent) = (particle.position, age / particle.life);
        let pen = particle.pen.dim(1.0 - spent * spent);
        let cooled = pen.toward(pen.ranked(Rank::Path), (age / HOT).min(1.0));
        match &particle.form {
            Form::Spark => painter.line(at, at - *velocity * age.min(0.045), cooled.thin()),
            Form::Flash(longest) => {
                for spike in 0..SPIKES {
                    let way = Vec2::from_angle(TAU * f32::from(spike) / f32::from(SPIKES));
                    let tip = way.rotate(*longest) * [1.0, 0.5][usize::from(spike % 2)];
                    painter.line(at + tip * spent, at + tip * (0.6 + 0.4 * spent), pen);
                }
            }
            Form::Shock([from, to]) => {
                let left = 1.0 - spent;
                let pen = pen.dim(left.sqrt()).wide(1.2.lerp(pen.width, left * left));
                painter.circle(at, to.lerp(*from, left * left * left), pen);
            }
            Form::Debris(half, spin) => {
                let half = Vec2::from_angle(spin * age).rotate(*half);
                painter.line(
                    at - half,
                    at + half,
                    if *spin == 0.0 { pen } else { cooled },
                );
            }
            Form::Ring([from, to]) => {
                painter.circle(at, from.lerp(*to, spent.sqrt()), pen.dim(0.7).thin())
            }
            Form::Words(words) => painter.label(at, 0.0, pen, words),
            Form::Count(length) => {
                let size = 10.0 + (*length).min(12) as f32 * 0.5;
                painter.exclaim(at, Vec2::Y * 24.0, size, pen, &format!("Chain {length}"));
            }
            Form::Beam(ray) => {
                let halo = pen.dim(0.75).wide(pen.width * (1.0 - 0.5 * spent));
                painter.line(at, at + *ray, halo);
                painter.line(at, at + *ray, palette::WHITE_HOT.dim(1.0 - spent).thin());
            }
            Form::Glow(radius) => {
                painter.haze(at, radius * (0.6 + 0.4 * spent), pen.dim(1.0 - spent))
            }
            Form::Rumble(_) | Form::Ripple(_) | Form::Punch(_) => {}
        }
    }
}
