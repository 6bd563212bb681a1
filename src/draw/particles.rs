//! Sparks, debris, points and shake. They have chance of their own, and run on the stage's clock.

use std::f32::consts::TAU;

use bevy::prelude::*;
use deflection_game::{Event, Kind, Thing, frame::Sprite};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{Arena, Pen, palette, shapes};
use crate::{
    play::{Happening, Stage},
    screens::Screens,
    store::Settings,
};

/// No more are made while there are this many.
const MOST: usize = 1500;
/// How far the picture moves at most, in the canvas's units, and how fast the shaking fades.
const SHAKE: f32 = 7.0;
const CALMING: f32 = 2.2;

#[derive(Resource)]
pub struct Particles {
    all: Vec<Particle>,
    chance: Xoshiro256PlusPlus,
    clock: f64,
    /// From 0 to 1.
    trauma: f32,
    pub shake: Vec2,
}

impl Default for Particles {
    fn default() -> Self {
        Self {
            all: Vec::new(),
            chance: Xoshiro256PlusPlus::seed_from_u64(0),
            clock: 0.0,
            trauma: 0.0,
            shake: Vec2::ZERO,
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
}

enum Form {
    Spark,
    /// Half of a line, and its rate of spin.
    Debris(Vec2, f32),
    /// From one radius to another.
    Ring([f32; 2]),
    Words(String),
}

impl Particles {
    fn add(&mut self, form: Form, position: Vec2, velocity: Vec2, pen: Pen, life: f32) {
        if self.all.len() < MOST {
            self.all.push(Particle {
                form,
                position,
                velocity,
                pen,
                age: 0.0,
                life,
            });
        }
    }

    fn scatter(&mut self, speed: f32) -> Vec2 {
        Vec2::from_angle(self.chance.random_range(0.0..TAU))
            * speed
            * self.chance.random_range(0.2..1.0)
    }

    fn explode(&mut self, body: &Sprite, seconds: f64, flashes: bool) {
        let (pen, at, size) = (
            shapes::pen(body.thing),
            body.position,
            body.radius.clamp(4.0, 60.0),
        );
        let is_rock = body.thing.kind() == Kind::Asteroid;
        for _ in 0..(6.0 + size / 2.0) as u32 * if is_rock { 1 } else { 2 } {
            let (velocity, life) = (
                self.scatter(130.0 + 3.0 * size),
                self.chance.random_range(0.3..0.9),
            );
            let start = at + velocity.normalize_or_zero() * body.radius / 2.0;
            self.add(
                Form::Spark,
                start,
                velocity + body.velocity / 3.0,
                if is_rock { pen } else { palette::EXHAUST },
                life,
            );
        }
        for [from, to] in shapes::outline(body, body.heading, seconds) {
            let middle = from.midpoint(to);
            let velocity =
                body.velocity / 3.0 + middle.normalize_or_zero() * 45.0 + self.scatter(25.0);
            let form = Form::Debris((to - from) / 2.0, self.chance.random_range(-3.0..3.0));
            // A rock's outline fades at once, or it would be taken for the pieces.
            self.add(
                form,
                at + middle,
                velocity,
                pen,
                if is_rock { 0.3 } else { 1.8 },
            );
        }
        if flashes && !is_rock {
            self.add(
                Form::Ring([body.radius, 6.0 * size]),
                at,
                Vec2::ZERO,
                pen,
                0.45,
            );
        }
        self.trauma = self.trauma.max(if body.thing == Thing::Ship {
            1.0
        } else {
            0.2 + size / 130.0
        });
    }

    /// `last_wreck` is where the points that follow a wreck are shown.
    fn react(
        &mut self,
        happening: &Happening,
        seconds: f64,
        flashes: bool,
        last_wreck: &mut Option<Vec2>,
    ) {
        match (&happening.event, &happening.body) {
            (Event::Destroyed { kind, .. }, Some(body)) if *kind != Kind::Missile => {
                self.explode(body, seconds, flashes);
                *last_wreck = Some(body.position);
            }
            (
                Event::Scored {
                    points: points @ 150..,
                    ..
                },
                _,
            ) => {
                if let Some(at) = *last_wreck {
                    self.add(
                        Form::Words(points.to_string()),
                        at,
                        Vec2::Y * 40.0,
                        palette::CHOSEN,
                        1.4,
                    );
                }
            }
            (
                Event::Spawned {
                    kind: Kind::Ship | Kind::Raider | Kind::Carrier,
                    ..
                },
                Some(body),
            ) => {
                let ring = Form::Ring([7.0 * body.radius, body.radius]);
                self.add(
                    ring,
                    body.position,
                    body.velocity,
                    shapes::pen(body.thing),
                    0.45,
                );
            }
            (
                Event::Removed {
                    kind: Kind::Ship | Kind::Torpedo | Kind::Decoy,
                    ..
                },
                Some(body),
            ) => {
                let ring = Form::Ring([body.radius, 4.0 * body.radius]);
                self.add(
                    ring,
                    body.position,
                    Vec2::ZERO,
                    shapes::pen(body.thing),
                    0.35,
                );
            }
            _ => {}
        }
    }

    /// Leaves a wake behind each torpedo, which shows how it has been turning.
    fn trail(&mut self, stage: &Stage, seconds: f32) {
        for body in stage
            .frame
            .bodies
            .iter()
            .filter(|body| body.thing.kind() == Kind::Torpedo)
        {
            if self.chance.random::<f32>() < 30.0 * seconds {
                self.add(
                    Form::Spark,
                    stage.position(body),
                    Vec2::ZERO,
                    shapes::pen(body.thing).dim(0.7),
                    1.1,
                );
            }
        }
    }
}

pub fn animate(
    mut particles: ResMut<Particles>,
    stage: Res<Stage>,
    settings: Res<Settings>,
    screens: Res<Screens>,
) {
    let now = stage.seconds();
    let seconds = ((now - std::mem::replace(&mut particles.clock, now)) as f32).clamp(0.0, 0.5);
    if stage.is_cut {
        particles.all.clear();
        particles.trauma = 0.0;
    }
    particles.all.retain_mut(|particle| {
        particle.age += seconds;
        particle.position += particle.velocity * seconds;
        particle.velocity /= 1.0 + 1.2 * seconds;
        particle.age < particle.life
    });
    let mut last_wreck = None;
    for happening in &stage.happenings {
        particles.react(happening, now, settings.flashes, &mut last_wreck);
    }
    particles.trail(&stage, seconds);

    if seconds > 0.0 {
        particles.trauma = (particles.trauma - CALMING * seconds).max(0.0);
        let shakes = settings.shake && screens.front().is_heard();
        let reach = if shakes {
            SHAKE * particles.trauma * particles.trauma
        } else {
            0.0
        };
        particles.shake = particles.scatter(reach);
    }
}

pub fn draw(mut arena: Arena, particles: Res<Particles>) {
    let (mut painter, _) = arena.painter();
    for Particle {
        form,
        position,
        velocity,
        pen,
        age,
        life,
    } in &particles.all
    {
        let (at, spent) = (*position, age / life);
        let pen = pen.dim(1.0 - spent * spent);
        match form {
            Form::Spark => painter.line(at, at - *velocity * 0.03, pen.thin()),
            Form::Debris(half, spin) => {
                let half = Vec2::from_angle(spin * age).rotate(*half);
                painter.line(at - half, at + half, pen);
            }
            Form::Ring([from, to]) => {
                painter.circle(at, from.lerp(*to, spent.sqrt()), pen.dim(0.7).thin())
            }
            Form::Words(words) => painter.label(at, 0.0, pen, words),
        }
    }
}
