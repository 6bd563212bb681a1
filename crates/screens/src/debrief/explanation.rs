//! Works out, from a ship's last moments, what destroyed it and how.

use deflection_catalogue::{HELP, Look};
use deflection_draw::weakness;
use deflection_game::{
    Cause, Event, Kind, Stamped,
    frame::{BodyView, GunView, Shot},
};
use deflection_gunnery::{Aimer, Habit, Reaction};
use deflection_physics::{DT, TICK_RATE, Torus};
use deflection_play::Moment;

use super::victim::Victim;
use crate::prelude::*;

/// The debrief begins this many ticks before a fatal shot, or before any other end.
const BEFORE_SHOT: usize = 36;
const BEFORE_END: usize = 110;
/// A ship that is slower than this is at rest.
const AT_REST: f32 = 10.0;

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
    /// Whose ship it was.
    pub victim: Victim,
    /// Every body that had a part in it.
    pub involved: Vec<u64>,
    /// The moment to begin at.
    pub from: usize,
    /// For an aimed shot: the moment at which it left, and its gun's firing solution then.
    pub shot: Option<(usize, GunView)>,
}

impl Explanation {
    /// What destroyed the ship, as the end of a sentence.
    pub fn cause(&self) -> String {
        match self.what.split_once(' ') {
            Some((article @ ("A" | "An" | "The" | "Your"), rest)) => {
                format!("{} {rest}", article.to_lowercase())
            }
            _ => self.what.clone(),
        }
    }

    /// Explains the loss of a ship in the last of these moments, if there is one.
    pub fn of(moments: &[Moment], mode: ShownMode) -> Option<Self> {
        let last = moments.last()?;
        let loss = |stamped: &Stamped| match stamped.event {
            Event::Destroyed {
                id,
                kind,
                by,
                by_id,
                ..
            } if kind == Kind::SHIP => Some((id, by, by_id)),
            _ => None,
        };
        let (ship, cause, culprit_id) = last.events.iter().rev().find_map(loss)?;
        let frames = || moments.iter().map(|moment| &moment.frame);
        let last_seen = |id: u64| frames().rev().find_map(|frame| frame.body(id));
        let culprit = culprit_id.and_then(last_seen);
        let is_team = frames().any(|frame| frame.players.len() > 1);
        let player = last_seen(ship).and_then(|ship| ship.player);
        let victim = Victim(player.filter(|_| is_team));
        // Events give the planet no id.
        let mut bodies = last.frame.bodies.iter();
        let planet = bodies.find(|body| body.kind == Kind::PLANET);
        let hit_by = culprit_id.or(planet.map(|planet| planet.id));
        let shooter = culprit.and_then(|body| Some(body.shot?.shooter));
        let involved = [Some(ship), hit_by, shooter];
        let mut explanation = Self {
            what: String::new(),
            how: String::new(),
            advice: "",
            ship,
            culprit: culprit_id,
            victim,
            involved: involved.into_iter().flatten().collect(),
            from: moments.len().saturating_sub(BEFORE_END),
            shot: None,
        };

        let crash = format!("The path of {} met its surface.", victim.ship());
        (explanation.what, explanation.how, explanation.advice) = match (cause, culprit) {
            (Cause::Hyperspace, _) => (
                "A failed hyperspace jump".into(),
                format!("{} broke up in hyperspace.", victim.ship()),
                "The fewer the asteroids, the likelier that is.",
            ),
            (Cause::Contact(Kind::PLANET), _) => {
                let body = if mode.has_planet() { "planet" } else { "sun" };
                let advice = "When the dots turn red, thrust across your fall.";
                (format!("The {body}"), crash, advice)
            }
            (Cause::Contact(kind @ (Kind::MOON | Kind::STAR)), _) => (
                Look::of_kind(kind).name(kind),
                crash,
                "It moves too. When the dots turn red, thrust across your fall.",
            ),
            (_, Some(missile)) if let Some(shot) = missile.shot => {
                explanation.shot(moments, missile, shot, last_seen(shot.shooter))
            }
            (_, Some(torpedo)) if let Some(steered) = torpedo.steered => {
                torpedo_words(moments, torpedo, steered.name(), victim)
            }
            (Cause::Contact(kind), culprit) => {
                let what = culprit.map_or_else(|| Look::of_kind(kind).name(kind), name);
                let (how, advice) = collision_words(culprit.zip(last_seen(ship)), victim, mode);
                (what, how, advice)
            }
        };
        explanation.how = deflection_canvas::font::capitalised(&explanation.how);
        // An enemy's own advice says more than that of its aimer.
        let enemy = (shooter.and_then(last_seen).or(culprit)).map(Look::of);
        if let Some(advice) = enemy.and_then(|look| look.advice.as_ref()) {
            explanation.advice = advice;
        }
        Some(explanation)
    }

    fn shot(
        &mut self,
        moments: &[Moment],
        missile: &BodyView,
        shot: Shot,
        shooter: Option<&BodyView>,
    ) -> (String, String, &'static str) {
        let (who, ship) = (self.victim.name(), self.victim.ship());
        let shooter = shooter
            .map(name)
            .or_else(|| Look::of(missile).shooter.clone());
        let shooter = shooter.unwrap_or_else(|| "An enemy".into());
        let left = moments
            .iter()
            .position(|moment| moment.frame.body(missile.id).is_some())
            .unwrap_or(0);
        self.from = self.from.min(left.saturating_sub(BEFORE_SHOT));
        if shot.aimer == Aimer::Random {
            let how = format!("It fired in a random direction, and {ship} was in the way.");
            let advice = &*HELP.aimer(shot.aimer).advice;
            return (format!("{shooter}'s random shot"), how, advice);
        }
        self.from = left.saturating_sub(BEFORE_SHOT);
        // A frame's solutions are those of the tick that led to it.
        let guns = &moments[left].frame.guns;
        let solution = guns.iter().find(|gun| gun.id == shot.shooter);
        self.shot = solution.map(|gun| (left, gun.clone()));

        let flew = (moments.len() - left) as f32 * DT;
        let arena = Rect::from_corners(Vec2::ZERO, moments[left].frame.arena);
        let is_inside = arena.contains(shot.aim_point);
        let edge = if is_inside { "" } else { ", across the edge" };
        let how = match shot.lead {
            ..6.0 => format!(
                "It aimed straight at {who}{edge}, and {flew:.1} s later {ship} was still there."
            ),
            lead => format!(
                "It aimed {lead:.0} units ahead of {who}{edge}, and {flew:.1} s later {ship} arrived."
            ),
        };
        let how = match shot.habit {
            Some(habit) if shot.expects_hit => {
                format!("{} It aimed for that.", habit_words(habit, &who))
            }
            _ => how,
        };
        let advice = match shot.aimer {
            _ if !shot.expects_hit => "It expected to miss. You flew into it.",
            // Until it has learned something, it aims as `deadeye` does.
            Aimer::Learner if shot.habit.is_none() => &HELP.aimer(Aimer::Deadeye).advice,
            aimer => &HELP.aimer(aimer).advice,
        };
        if shot.aimer == Aimer::Learner && shooter.ends_with("learns") {
            return (shooter, how, advice);
        }
        let what = format!("{shooter} using the \"{}\" aimer", shot.aimer);
        (what, how, advice)
    }
}

/// "You broke left 4 times out of 5."
fn habit_words(habit: Habit, who: &str) -> String {
    let did = match habit.reaction {
        Reaction::Left => "broke left",
        Reaction::Right => "broke right",
        Reaction::Thrust => "thrust straight ahead",
        Reaction::LetGo => "let go",
        _ => "held steady",
    };
    let who = deflection_canvas::font::capitalised(who);
    match (habit.times, habit.of) {
        (_, 1) => format!("{who} {did} last time."),
        (1, of) => format!("{who} {did} once out of {of}."),
        (times, of) => format!("{who} {did} {times} times out of {of}."),
    }
}

/// How a body and the ship met, which depends on which of them was moving, and what to do about it.
fn collision_words(
    bodies: Option<(&BodyView, &BodyView)>,
    victim: Victim,
    mode: ShownMode,
) -> (String, &'static str) {
    const WATCH: &str = "Watch what is coming, across the edges too. Shoot it, or move.";
    let Some((body, ship)) = bodies else {
        return ("It came out of nowhere.".into(), WATCH);
    };
    let (who, speed) = (victim.name(), body.velocity.distance(ship.velocity));
    let whose = victim.ship();
    match ship.velocity.length() {
        ..AT_REST => (
            format!("{whose} was at rest, and it hit at a speed of {speed:.0}."),
            WATCH,
        ),
        // In orbit everything is fast, and to slow down is to fall.
        _ if mode.has_planet() => (
            format!("Its path and that of {whose} met, at a speed of {speed:.0}."),
            "Watch for paths that cross yours, and make a short burn early.",
        ),
        own if own < body.velocity.length() => (
            format!("It ran into {who} at a speed of {speed:.0}."),
            WATCH,
        ),
        _ => (
            format!("{who} flew into it at a speed of {speed:.0}."),
            "Keep your speed low, and watch the edges.",
        ),
    }
}

fn torpedo_words(
    moments: &[Moment],
    torpedo: &BodyView,
    law: &str,
    victim: Victim,
) -> (String, String, &'static str) {
    let who = victim.name();
    let earlier = moments
        .iter()
        .skip(moments.len().saturating_sub(TICK_RATE as usize + 1));
    let mut steering = earlier.filter_map(|moment| {
        let mut homing = moment.frame.homing.iter();
        Some((moment, homing.find(|homing| homing.id == torpedo.id)?))
    });
    let Some((moment, homing)) = steering.next() else {
        return (
            format!("A rocket using the \"{law}\" planner"),
            format!("It planned its burns to meet {who}."),
            "A rocket dies to one shot.",
        );
    };
    let end = moments.last().unwrap_or(moment);
    let before = (end.frame.tick - moment.frame.tick) as f32 * DT;
    let how = match Torus::new(moment.frame.arena).distance(homing.aim_point, homing.target) {
        ..6.0 => format!("With {before:.1} s to go, it was steering straight at {who}."),
        lead => {
            format!("With {before:.1} s to go, it was steering {lead:.0} units ahead of {who}.")
        }
    };
    let what = format!("A torpedo using \"{law}\" guidance");
    let own = moment.frame.players.get(victim.0.unwrap_or(0));
    (
        what,
        how,
        weakness(law, own.is_some_and(|own| own.has_decoys())),
    )
}

fn name(body: &BodyView) -> String {
    Look::of(body).name(body.kind)
}
