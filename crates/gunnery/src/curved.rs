//! The 2D aimers' arithmetic where the missile drifts, falls, speeds up or slows down, or the target
//! accelerates. It is the 3D search, in the XY plane.

use bevy::prelude::*;

use crate::{
    AimRequest,
    intercept::{Acceleration, Encounter, Meeting},
};

impl AimRequest<'_> {
    /// The missile against a target that starts at `point` and keeps `velocity`, in the shot's frame.
    pub(crate) fn straight_encounter(
        &self,
        point: Vec2,
        velocity: Vec2,
    ) -> Encounter<impl Fn(f32) -> (Vec3, Vec3)> {
        let (start, velocity) = ((point - self.gun).extend(0.0), velocity.extend(0.0));
        let course = move |time| (start + velocity * time, velocity);
        self.encounter(Acceleration::Steady(Vec3::ZERO), course)
    }

    /// The missile against the target on its real path, for each image of it that is worth trying.
    pub(crate) fn true_encounters(
        &self,
    ) -> impl Iterator<Item = (Vec2, Encounter<impl Fn(f32) -> (Vec3, Vec3)>)> {
        let bound = match self.path {
            Some(path) => Acceleration::AtMost(path.top_acceleration()),
            None => Acceleration::Steady(self.acceleration.extend(0.0)),
        };
        self.laps().map(move |lap| {
            let (origin, drift) = (self.gun - lap, self.drift());
            let course = move |time| {
                let (position, velocity) = self.target_at(time);
                let position = position - origin - drift * time;
                (position.extend(0.0), (velocity - drift).extend(0.0))
            };
            (lap, self.encounter(bound, course))
        })
    }

    /// The earliest hit on any image, or else the nearest miss; and what moves the target to that image.
    pub(crate) fn true_meeting(&self) -> Option<(Vec2, Meeting)> {
        let merit =
            |(_, meeting): &(Vec2, Meeting)| (meeting.gap.abs().max(self.reach()), meeting.time);
        (self.true_encounters())
            .map(|(lap, encounter)| (lap, encounter.meet()))
            .reduce(|best, other| {
                if merit(&other) < merit(&best) {
                    other
                } else {
                    best
                }
            })
    }

    /// What moves the target to its nearest image, and to each of the eight round that.
    pub(crate) fn laps(&self) -> impl Iterator<Item = Vec2> + use<> {
        let nearest = self.near(self.target) - self.target;
        self.torus.image_offsets().map(move |lap| nearest + lap)
    }

    fn encounter<F: Fn(f32) -> (Vec3, Vec3)>(
        &self,
        bound: Acceleration,
        course: F,
    ) -> Encounter<F> {
        Encounter::new(
            &self.weapon,
            self.drift().extend(0.0),
            self.horizon(),
            bound,
            course,
        )
    }
}
