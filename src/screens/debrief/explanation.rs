//! Works out, from a ship's last moments, what destroyed it and how.

use bevy::prelude::*;
use deflection_game::{
    Event, Kind, Thing,
    frame::{GunThought, Sprite},
};
use deflection_gunnery::Aimer;
use deflection_physics::{DT, TICK_RATE, Torus};

use crate::{draw::weakness, play::Moment};

/// The debrief begins this many ticks before a fatal shot, or before any other end.
const BEFORE_SHOT: usize = 36;
const BEFORE_END: usize = 110;

/// How a ship was lost, in words, and the bodies and moments that show it.
pub struct Explanation {
    /// What did it, and how.
    pub what: String,
    pub how: String,
    /// What to do next time.
    pub advice: &'static str,
    /// The ids of the ship, and of what hit it.
    pub ship: u64,
    pub culprit: Option<u64>,
    /// Every body that had a part in it.
    pub involved: Vec<u64>,
    /// The moment to begin at.
    pub from: usize,
    /// For an aimed shot: the moment at which it left, and its gun's firing solution then.
    pub shot: Option<(usize, GunThought)>,
}

impl Explanation {
    /// Explains the loss of a ship in the last of these moments, if there is one.
    pub fn of(moments: &[Moment]) -> Option<Self> {
        let (ship, by) = moments
            .last()?
            .events
            .iter()
            .find_map(|stamped| match stamped.event {
                Event::Destroyed {
                    id,
                    kind: Kind::Ship,
                    by,
                    by_id,
                } => Some((id, (by, by_id))),
                _ => None,
            })?;
        let mut explanation = Self {
            what: String::new(),
            how: String::new(),
            advice: "",
            ship,
            culprit: by.1,
            involved: Vec::new(),
            from: moments.len().saturating_sub(BEFORE_END),
            shot: None,
        };
        let last_seen = |id: u64| {
            moments
                .iter()
                .rev()
                .find_map(|moment| moment.frame.body(id))
        };
        let culprit = by.1.and_then(last_seen);
        // With no id to blame it may have been the planet, which has 0.
        explanation.involved = vec![ship, by.1.unwrap_or(0)];
        explanation
            .involved
            .extend(culprit.and_then(|it| Some(it.shot?.shooter)));
        (explanation.what, explanation.how, explanation.advice) = match (by.0, culprit) {
            (deflection_game::Cause::Hyperspace, _) => (
                "A failed hyperspace jump".into(),
                "Your ship broke up in hyperspace.".into(),
                "The fewer the asteroids, the likelier that is.",
            ),
            (deflection_game::Cause::Contact(Kind::Planet), _) => (
                "The planet".into(),
                "Your path met its surface.".into(),
                "When the dots turn red, thrust across your fall.",
            ),
            (
                _,
                Some(
                    missile @ Sprite {
                        shot: Some(shot), ..
                    },
                ),
            ) => explanation.shot(moments, missile, last_seen(shot.shooter)),
            (_, Some(torpedo @ Sprite { law: Some(law), .. })) => {
                torpedo_words(moments, torpedo, law)
            }
            (deflection_game::Cause::Contact(kind), culprit) => {
                let speed = culprit
                    .zip(last_seen(ship))
                    .map(|(it, ship)| it.velocity.distance(ship.velocity));
                let how = speed.map_or("It came out of nowhere.".into(), |speed| {
                    format!("You collided at a speed of {speed:.0}.")
                });
                (
                    culprit.map_or(format!("A {kind}"), |it| name(it.thing)),
                    how,
                    "Keep your speed low, and watch the edges.",
                )
            }
        };
        Some(explanation)
    }

    fn shot(
        &mut self,
        moments: &[Moment],
        missile: &Sprite,
        shooter: Option<&Sprite>,
    ) -> (String, String, &'static str) {
        let (Some(shot), shooter) = (
            missile.shot,
            shooter.map_or("A saucer".into(), |it| name(it.thing)),
        ) else {
            return default();
        };
        let left = moments
            .iter()
            .position(|moment| moment.frame.body(missile.id).is_some())
            .unwrap_or(0);
        self.from = self.from.min(left.saturating_sub(BEFORE_SHOT));
        if shot.aimer.0 == Aimer::Random {
            let how = "It fired in a random direction, and you were in the way.";
            return (
                format!("{shooter}'s random shot"),
                how.into(),
                "A shot drawn as a dot is not aimed, but it still kills.",
            );
        }
        self.from = left.saturating_sub(BEFORE_SHOT);
        let solution = moments[left.saturating_sub(1)]
            .frame
            .guns
            .iter()
            .find(|gun| gun.id == shot.shooter);
        self.shot = solution.map(|gun| (left, gun.clone()));

        let flew = (moments.len() - left) as f32 * DT;
        let arena = Rect::from_corners(Vec2::ZERO, moments[left].frame.arena);
        let edge = if arena.contains(shot.aim_point) {
            ""
        } else {
            ", across the edge"
        };
        let how = match shot.lead {
            ..6.0 => format!(
                "It aimed straight at you{edge}, and {flew:.1} s later you were still there."
            ),
            lead => format!(
                "It aimed {lead:.0} units ahead of you{edge}, and {flew:.1} s later you arrived."
            ),
        };
        let advice = match (shot.aimer.0, shot.expects_hit) {
            (_, false) => "It expected to miss. You flew into it.",
            (Aimer::Deadeye, _) => {
                "It allows for your thrust and your turn. Change them when you see the signal."
            }
            _ => "It expects you to fly straight. Change course when you see the signal.",
        };
        (
            format!("{shooter} using the \"{}\" aimer", shot.aimer.0),
            how,
            advice,
        )
    }
}

fn torpedo_words(
    moments: &[Moment],
    torpedo: &Sprite,
    law: &str,
) -> (String, String, &'static str) {
    let earlier = moments
        .iter()
        .skip(moments.len().saturating_sub(TICK_RATE as usize + 1));
    let mut steering = earlier.filter_map(|it| {
        Some((
            it,
            it.frame
                .homing
                .iter()
                .find(|homing| homing.id == torpedo.id)?,
        ))
    });
    let Some((moment, homing)) = steering.next() else {
        return (
            format!("A rocket using the \"{law}\" planner"),
            "It planned its burns to meet you.".into(),
            "A rocket dies to one shot.",
        );
    };
    let before = moments
        .last()
        .map_or(0, |last| last.frame.tick - moment.frame.tick) as f32
        * DT;
    let how = match Torus::new(moment.frame.arena).distance(homing.aim_point, homing.target) {
        ..6.0 => format!("With {before:.1} s to go, it was steering straight at you."),
        lead => format!("With {before:.1} s to go, it was steering {lead:.0} units ahead of you."),
    };
    (
        format!("A torpedo using \"{law}\" guidance"),
        how,
        weakness(law),
    )
}

fn name(thing: Thing) -> String {
    match (thing, thing.size()) {
        (Thing::Ace, _) => "An ace".to_owned(),
        (_, Some(size)) => format!("A {size} {}", thing.kind()),
        (_, None) => format!("A {}", thing.kind()),
    }
}
