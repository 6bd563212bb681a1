//! What a track stores of a frame. These types are the file's own, so that a frame can change with
//! no migration. A new field here needs a default.

use bevy::prelude::*;
use deflection_gunnery::Aimer;
use serde::{Deserialize, Serialize};

use super::{campaign::CampaignRecord, versus::VersusRecord};
use crate::{
    Appearance, Kind, Named, Steered,
    frame::{
        BodyView, Condition, DeflectView, Frame, Ghost, GunView, Homing, Outcome, PlayerView, Shot,
        Status,
    },
    world::Team,
};

/// No number in a track is larger than this, and the reader refuses a move or a pose with one.
pub(super) const LARGEST: f32 = 1e7;

/// The nearest number that the reader takes. JSON has no infinity and no NaN.
fn bounded(number: f32) -> f32 {
    if number.is_nan() {
        0.0
    } else {
        number.clamp(-LARGEST, LARGEST)
    }
}

/// A [`bounded`] number with two decimal places, which is finer than a pixel and keeps the file short.
pub(super) fn rounded(number: f32) -> f32 {
    bounded((number * 100.0).round() / 100.0)
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What does not change in a body's life.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct BodyRecord {
    pub id: u64,
    pub kind: Kind,
    pub appearance: Appearance,
    pub team: Team,
    #[serde(default, skip_serializing_if = "is_default")]
    pub player: Option<usize>,
    pub radius: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rock_seed: Option<u16>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_heading: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub steered: Option<Steered>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shot: Option<ShotRecord>,
    /// Whether it is only where one side reckons the body to be.
    #[serde(rename = "is_ghost", default, skip_serializing_if = "is_default")]
    pub is_guess: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub condition: ConditionRecord,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct ConditionRecord {
    exposed: bool,
    bluffing: bool,
    elite: bool,
    aimer: Option<Named<Aimer>>,
    link: Option<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct ShotRecord {
    shooter: u64,
    aimer: Named<Aimer>,
    expects_hit: bool,
    aim_point: Vec2,
    lead: f32,
    time: f32,
}

impl BodyRecord {
    pub fn of(body: &BodyView, is_guess: bool) -> Self {
        Self {
            is_guess,
            condition: ConditionRecord {
                exposed: body.condition.is_exposed,
                bluffing: body.condition.is_bluffing,
                elite: body.condition.is_elite,
                aimer: body.condition.aimer.map(Named),
                link: body.condition.link,
            },
            id: body.id,
            kind: body.kind,
            appearance: body.appearance,
            team: body.team,
            player: body.player,
            radius: body.radius,
            rock_seed: body.rock_seed,
            has_heading: body.heading.is_some(),
            steered: body.steered,
            shot: body.shot.map(|shot| ShotRecord {
                shooter: shot.shooter,
                aimer: Named(shot.aimer),
                expects_hit: shot.expects_hit,
                aim_point: shot.aim_point.map(bounded),
                lead: bounded(shot.lead),
                time: bounded(shot.time),
            }),
        }
    }

    /// The body with its engine off and no signal showing.
    pub fn view(&self, position: Vec2, velocity: Vec2, heading: f32) -> BodyView {
        BodyView {
            id: self.id,
            kind: self.kind,
            appearance: self.appearance,
            team: self.team,
            player: self.player,
            radius: self.radius,
            rock_seed: self.rock_seed,
            position,
            velocity,
            heading: self.has_heading.then_some(heading),
            thrust: 0.0,
            shielded: false,
            hull: 1,
            signal: None,
            launch: None,
            condition: Condition {
                is_exposed: self.condition.exposed,
                is_bluffing: self.condition.bluffing,
                is_elite: self.condition.elite,
                aimer: self.condition.aimer.map(|aimer| aimer.0),
                link: self.condition.link,
            },
            steered: self.steered,
            shot: self.shot.map(|shot| Shot {
                shooter: shot.shooter,
                aimer: shot.aimer.0,
                expects_hit: shot.expects_hit,
                aim_point: shot.aim_point,
                lead: shot.lead,
                time: shot.time,
                habit: None,
            }),
        }
    }
}

/// What the display shows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct StatusRecord {
    pub wave: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub outcome: Option<OutcomeRecord>,
    pub players: Vec<PlayerRecord>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub campaign: Option<CampaignRecord>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub versus: Option<VersusRecord>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum OutcomeRecord {
    Won,
    Lost,
    OutOfTime,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct PlayerRecord {
    pub score: u64,
    pub reserve: u32,
    pub endless: bool,
    pub out: bool,
    pub decoys: u32,
    pub torpedoes: u32,
    /// Its charge, the most that it holds, its radius, and whether it is open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deflect: Option<(f32, u32, f32, bool)>,
}

impl StatusRecord {
    pub fn of(frame: &Frame) -> Self {
        let player = |PlayerView {
                          status, deflect, ..
                      }: &PlayerView| PlayerRecord {
            deflect: deflect.map(|own| (own.charge, own.most, own.radius, own.is_open)),
            score: status.score,
            reserve: status.reserve,
            endless: status.endless,
            out: status.out,
            decoys: status.decoys,
            torpedoes: status.torpedoes,
        };
        Self {
            wave: frame.wave,
            outcome: frame.outcome.map(|outcome| match outcome {
                Outcome::Won => OutcomeRecord::Won,
                Outcome::Lost => OutcomeRecord::Lost,
                Outcome::OutOfTime => OutcomeRecord::OutOfTime,
            }),
            players: frame.players.iter().map(player).collect(),
            campaign: CampaignRecord::of(frame),
            versus: frame.versus.as_ref().map(VersusRecord::of),
        }
    }

    pub fn fill_in(&self, frame: &mut Frame) {
        let player = |record: &PlayerRecord| PlayerView {
            status: Status {
                score: record.score,
                reserve: record.reserve,
                endless: record.endless,
                out: record.out,
                decoys: record.decoys,
                torpedoes: record.torpedoes,
            },
            deflect: (record.deflect).map(|(charge, most, radius, is_open)| DeflectView {
                charge: bounded(charge),
                most,
                radius: radius.clamp(0.0, 4096.0),
                is_open,
                is_resting: false,
            }),
            hyperspace: 1.0,
            ..default()
        };
        frame.wave = self.wave;
        frame.outcome = self.outcome.map(|outcome| match outcome {
            OutcomeRecord::Won => Outcome::Won,
            OutcomeRecord::Lost => Outcome::Lost,
            OutcomeRecord::OutOfTime => Outcome::OutOfTime,
        });
        frame.players = self.players.iter().map(player).collect();
        frame.versus = self.versus.as_ref().map(VersusRecord::view);
        if let Some(campaign) = &self.campaign {
            campaign.fill_in(frame);
        }
    }
}

/// The firing solution of an aimed shot.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct GunRecord {
    id: u64,
    aimer: Named<Aimer>,
    position: Vec2,
    range: f32,
    line_of_fire: Vec<Vec2>,
    #[serde(rename = "pictured")]
    assumed_path: Vec<Vec2>,
    passes: Vec<Vec2>,
    aim_point: Vec2,
    time: f32,
    expects_hit: bool,
    /// The position, heading and share of each ship that the gun expected.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    ghosts: Vec<(Vec2, f32, f32)>,
}

impl GunRecord {
    pub fn of(gun: &GunView) -> Self {
        let rough = |points: &[Vec2]| points.iter().map(|point| point.map(rounded)).collect();
        Self {
            id: gun.id,
            aimer: Named(gun.aimer),
            position: gun.position,
            range: rounded(gun.range),
            line_of_fire: rough(&gun.line_of_fire),
            assumed_path: rough(&gun.assumed_path),
            passes: rough(&gun.passes),
            aim_point: gun.aim_point.map(rounded),
            time: rounded(gun.time),
            expects_hit: gun.expects_hit,
            ghosts: (gun.ghosts.iter())
                .map(|ghost| {
                    (
                        ghost.position.map(rounded),
                        rounded(ghost.heading),
                        rounded(ghost.share),
                    )
                })
                .collect(),
        }
    }

    /// The same solution with few points in its curves, for the many samples of a signal.
    pub fn thinned(mut self) -> Self {
        for curve in [&mut self.line_of_fire, &mut self.assumed_path] {
            let (last, step) = (curve.len().saturating_sub(1), curve.len() / 6 + 1);
            let kept = (0..curve.len()).filter(|index| index % step == 0 || *index == last);
            *curve = kept.map(|index| curve[index]).collect();
        }
        self
    }

    /// Its size, counted in keyframes.
    pub fn weight(&self) -> usize {
        (self.line_of_fire.len() + self.assumed_path.len() + self.passes.len()) / 2
            + self.ghosts.len()
    }

    pub fn view(&self) -> GunView {
        GunView {
            id: self.id,
            aimer: self.aimer.0,
            position: self.position,
            range: self.range,
            line_of_fire: self.line_of_fire.clone(),
            assumed_path: self.assumed_path.clone(),
            passes: self.passes.clone(),
            aim_point: self.aim_point,
            time: self.time,
            expects_hit: self.expects_hit,
            ghosts: (self.ghosts.iter())
                .map(|&(position, heading, share)| Ghost {
                    position,
                    heading,
                    share,
                })
                .collect(),
        }
    }
}

/// A sample of a torpedo's steering.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct HomingRecord {
    id: u64,
    target: Vec2,
    aim_point: Vec2,
    miss: Vec2,
    time: f32,
    turn_radius: f32,
}

impl HomingRecord {
    pub fn of(homing: &Homing) -> Self {
        Self {
            id: homing.id,
            target: homing.target.round().map(bounded),
            aim_point: homing.aim_point.round().map(bounded),
            miss: homing.miss.round().map(bounded),
            time: rounded(homing.time),
            turn_radius: bounded(homing.turn_radius.round()),
        }
    }

    pub fn view(&self) -> Homing {
        Homing {
            id: self.id,
            target: self.target,
            aim_point: self.aim_point,
            miss: self.miss,
            time: self.time,
            turn_radius: self.turn_radius,
        }
    }
}
