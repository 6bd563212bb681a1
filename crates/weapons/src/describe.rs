//! Each gun's firing solution: the very one that it fires.

use deflection_gunnery::{
    AimRequest, AimedFrom, Aimer, FiringSolution, Guess, Gun, Learner, marks::ShotMarks,
};
use deflection_rules::frame::{Ghost, GunView};
use deflection_world::prelude::*;

use crate::{timing::Signal, turret::Turret};

/// More solutions than this cannot be read on a screen.
const MOST_SHOWN: usize = 8;

pub(super) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Describe, describe);
}

fn describe(
    mut frame: ResMut<Frame>,
    torus: Res<Torus>,
    gravity: Res<Gravity>,
    guns: Query<(
        &Body,
        &Gun,
        &AimedFrom,
        &FiringSolution,
        &Turret,
        &Signal,
        Option<&Learner>,
    )>,
) {
    let mut guns: Vec<_> = (guns.iter())
        .filter(|(.., solution, turret, _, _)| {
            solution.aimer != Aimer::Random && !turret.is_resting
        })
        .collect();
    // Those that are signalling come first, since every player is shown them.
    guns.sort_unstable_by_key(|(body, .., signal, _)| (signal.leaves.is_none(), body.id));
    let views = guns
        .into_iter()
        .filter_map(|(body, gun, from, solution, _, _, learner)| {
            let aiming = Aiming::new(body, gun, from, *torus, &gravity)?;
            Some(
                aiming
                    .guessing(learner.map_or(&[], Learner::guesses))
                    .view(solution),
            )
        });
    frame.guns = views.take(MOST_SHOWN).collect();
}

/// A gun and its target, as they were when it last aimed.
pub struct Aiming<'a> {
    id: u64,
    gun: &'a Gun,
    position: Vec2,
    target: Flight,
    target_radius: f32,
    target_path: Path,
    guesses: &'a [Guess],
    torus: Torus,
    gravity: &'a Gravity,
}

impl<'a> Aiming<'a> {
    /// `None` if the gun had no target.
    pub fn new(
        body: &Body,
        gun: &'a Gun,
        from: &AimedFrom,
        torus: Torus,
        gravity: &'a Gravity,
    ) -> Option<Self> {
        let (target, target_radius) = from.target?;
        Some(Self {
            id: body.id.0,
            gun,
            position: from.position,
            target,
            target_radius,
            target_path: Path::predict(target, target_radius, gravity, gun.weapon.life),
            guesses: &[],
            torus,
            gravity,
        })
    }

    /// For a gun that learns: the target is taken to fly the first of its guesses.
    fn guessing(mut self, guesses: &'a [Guess]) -> Self {
        if let Some(guess) = guesses.first() {
            self.target_path = guess.path(self.target_radius, self.gravity, self.gun.weapon.life);
        }
        Self { guesses, ..self }
    }

    fn ghosts(&self, solution: &FiringSolution, seconds: f32) -> Vec<Ghost> {
        let Flight {
            heading,
            intent,
            engine,
            ..
        } = self.target;
        let turned = match solution.aimer {
            Aimer::Random => return Vec::new(),
            Aimer::Deadeye | Aimer::Learner => intent.turn * engine.turn_rate * seconds,
            _ => 0.0,
        };
        let guessed = self.guesses.iter().map(|guess| {
            let flight = guess.flight_after(seconds, self.gravity);
            Ghost {
                position: self
                    .torus
                    .nearest_image(solution.aim_point, flight.position),
                heading: flight.heading,
                share: guess.share(),
            }
        });
        let only = Ghost {
            position: solution.aim_point,
            heading: heading + turned,
            share: 1.0,
        };
        guessed
            .chain(self.guesses.is_empty().then_some(only))
            .collect()
    }

    fn request(&self) -> AimRequest<'_> {
        (self.gun).request(self.position, &self.target, self.target_radius, self.torus)
    }

    /// The solution that another aimer would have given.
    pub fn what_if(&self, aimer: Aimer) -> FiringSolution {
        // `random` has no line of its own, so it is shown sweeping with the target.
        let roll = self.target.position.element_sum() / self.gun.weapon.range();
        let request = self.request().with_roll(roll).with_path(&self.target_path);
        aimer.aim(&request.with_gravity(self.gravity))
    }

    /// A solution, with the lines that explain it.
    pub fn view(&self, solution: &FiringSolution) -> GunView {
        let request = self.request().with_path(&self.target_path);
        let marks = ShotMarks::new(&request.with_gravity(self.gravity), solution);
        let weapon = self.gun.weapon;
        GunView {
            id: self.id,
            aimer: solution.aimer,
            position: self.position,
            range: weapon.range(),
            line_of_fire: marks.line_of_fire,
            assumed_path: marks.assumed_path,
            passes: marks.passes,
            aim_point: solution.aim_point,
            time: solution.time,
            expects_hit: solution.expects_hit,
            ghosts: self.ghosts(solution, solution.time.min(weapon.life)),
        }
    }
}
