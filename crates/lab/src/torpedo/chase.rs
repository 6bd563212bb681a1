//! One run: a torpedo chases the submarine, and hits it as often as it can.

use bevy::math::{Quat, Vec3};
use deflection_guidance::{Dynamics, Law, Memory, Request};

use super::{
    seeker::{LAUNCH_SPEED, Seeker},
    sonar::Sonar,
    submarine::{DRAG, DT, HALF_LENGTH, REACH, Script, Submarine},
};

/// The standard torpedo's thrust.
pub(super) const THRUST: f32 = 2.5;
const INERTIA: f32 = 2.11;
const SPIN_DRAG: f32 = 1.0;
/// After a hit the torpedo has no thrust and cannot hit for 10 s.
const STALL_STEPS: u32 = 500;
const TORPEDO_START: Vec3 = Vec3::new(0.0, 0.0, -45.0);
const SUBMARINE_START: Vec3 = Vec3::new(0.0, 300.0, -45.0);

/// The parameters of a run.
#[derive(Debug, Clone, Copy)]
pub(super) struct Chase {
    pub law: Law,
    /// The limit on the torque.
    pub turn_rate: f32,
    pub thrust: f32,
    pub gain: f32,
    pub script: Script,
    /// The submarine's first heading, in radians anticlockwise from north.
    pub yaw: f32,
    pub steps: u32,
    /// If the torpedo sees only positions: their noise as a share of the range, and its seed.
    pub noise: Option<(f32, u64)>,
    pub has_seeker: bool,
}

/// The result of a run.
#[derive(Debug, Clone, Copy)]
pub(super) struct Outcome {
    pub hits: u32,
    /// The torpedo's least distance from the submarine's axis.
    pub closest: f32,
    /// The step at which it was that close.
    pub closest_step: u32,
}

impl Chase {
    /// Runs it, showing `watch` the torpedo's position and the submarine after each step.
    pub fn run(&self, mut watch: impl FnMut(Vec3, &Submarine)) -> Outcome {
        let dynamics = Dynamics::inertial(self.thrust, DRAG, INERTIA, SPIN_DRAG, self.turn_rate);
        let mut submarine = Submarine::new(self.script, SUBMARINE_START, self.yaw);
        let (mut position, mut heading) = (TORPEDO_START, Vec3::Y);
        let mut seeker = (self.has_seeker).then(|| Seeker::new(self.law, SUBMARINE_START));
        let speed = if self.has_seeker { LAUNCH_SPEED } else { 0.0 };
        let (mut velocity, mut spin, mut up) = (heading * speed, Vec3::ZERO, Vec3::Z);
        let mut memory = Memory::default();
        let mut sonar = self.noise.map(|(share, seed)| Sonar::new(share, seed));
        let mut stall = 0_u32;
        let mut outcome = Outcome {
            hits: 0,
            closest: f32::INFINITY,
            closest_step: 0,
        };
        for step in 0..self.steps {
            submarine.step();
            let request = Request::new(dynamics, heading, DT)
                .with_motion(velocity, spin)
                .with_stall(stall as f32 * DT)
                .with_recovery(STALL_STEPS as f32 * DT)
                .with_gain(self.gain)
                .with_hull(REACH, HALF_LENGTH);
            let request = match &mut sonar {
                Some(sonar) => request.tracking(sonar.ping(position, submarine.position)),
                None => (request.chasing(submarine.position - position, submarine.velocity))
                    .with_target_heading(submarine.heading),
            };
            let sees = (seeker.as_mut())
                .is_none_or(|seeker| seeker.sees(position, heading, submarine.position));
            let torque = match &seeker {
                Some(seeker) if !sees || self.law == Law::Naive => {
                    memory = Memory::default();
                    seeker
                        .search(position, heading, up)
                        .clamp_length_max(self.turn_rate)
                }
                _ => self.law.steer(&request, &mut memory).turn,
            };
            spin = (spin + torque * (DT / INERTIA)) * (1.0 - SPIN_DRAG * DT);
            let turn = Quat::from_scaled_axis(spin * DT);
            (heading, up) = ((turn * heading).normalize(), turn * up);
            let thrust = if stall == 0 { self.thrust } else { 0.0 };
            velocity = (velocity + heading * (thrust * DT)) * (1.0 - DRAG * DT);
            position += velocity * DT;

            let distance = submarine.distance(position);
            if distance < outcome.closest {
                (outcome.closest, outcome.closest_step) = (distance, step);
            }
            if stall > 0 {
                stall -= 1;
            } else if distance <= REACH {
                outcome.hits += 1;
                (velocity, stall) = (Vec3::ZERO, STALL_STEPS);
            }
            watch(position, &submarine);
        }
        outcome
    }
}
