//! What is on the workbench: read from a frame of the range, and written as a scenario.

use std::sync::Arc;

use deflection_game::{
    Command, Kind, Setup, Steered, Team,
    frame::{BodyView, Frame, PlayerView},
    modes::MOST_PASSES,
    scenario,
};
use deflection_guidance::Law;
use deflection_gunnery::{Aimer, Weapon};
use deflection_physics::{Gravity, Torus};

use crate::prelude::*;

/// The scene that the menu opens. Three passes are just enough for it.
pub(super) const FIRST_SCENE: &str = "mode = 'range'\nship = { position = [430, 250], velocity = [0, 120], heading = 90 }
    rules = { range = { workbench = true, saucer_at = [0.23, 0.34] }, arena.size = [900, 680], ship.drag = 0, spawn.truce = 0 }";

/// A scene in which the ship coasts. Places and velocities are whole numbers, so a link holds them exactly.
#[derive(Clone)]
pub(super) struct Scene {
    pub setup: Arc<Setup>,
    pub ship: Vec2,
    pub velocity: Vec2,
    pub gun: Vec2,
    pub planet: Option<Planet>,
    /// The torpedo's place, and its heading in degrees.
    pub torpedo: Option<(Vec2, f32)>,
    pub aimer: Aimer,
    pub passes: u8,
    /// The missile's speed.
    pub speed: f32,
    pub law: Law,
    /// The torpedo's limit on turning, in degrees a second.
    pub turn_limit: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Planet {
    pub at: Vec2,
    pub gm: f32,
    pub radius: f32,
}

impl Planet {
    /// A planet at this place that bends a shot enough to see.
    pub fn usual(at: Vec2) -> Self {
        Self {
            at,
            gm: 600_000.0,
            radius: 36.0,
        }
    }
}

impl Scene {
    /// The scene in a frame, if that is the range's. It has the first planet and the newest torpedo.
    pub fn of(frame: &Frame, setup: &Arc<Setup>) -> Option<Self> {
        let (board, rules) = (frame.range.as_ref()?, setup.rules());
        let planet = frame
            .bodies
            .iter()
            .find(|body| [Kind::PLANET, Kind::MOON].contains(&body.kind));
        let gm = (rules.well().map(|well| well.gm)).or_else(|| setup.scenario.moons.first()?.gm);
        let torpedo = frame
            .bodies
            .iter()
            .rev()
            .find_map(|body| match body.steered? {
                Steered::Law(law) if body.team == Team::Enemies => Some((body, law)),
                _ => None,
            });
        let (ship, velocity) = (frame.ships().next())
            .map_or((frame.arena / 2.0, Vec2::ZERO), |ship| {
                (ship.position, ship.velocity)
            });
        Some(Self {
            setup: setup.clone(),
            ship: ship.round(),
            velocity: velocity.round(),
            gun: (rules.arena.size * rules.range.saucer_at).round(),
            planet: planet.map(|body| Planet {
                at: body.position.round(),
                gm: gm.unwrap_or(0.0),
                radius: body.radius,
            }),
            torpedo: torpedo.map(|(body, _)| {
                (
                    body.position.round(),
                    body.velocity.to_angle().to_degrees().round(),
                )
            }),
            aimer: board.aimer,
            passes: board.passes,
            speed: board.speed,
            law: torpedo.map_or(board.law, |(_, law)| law),
            turn_limit: board.turn_limit,
        })
    }

    pub fn torus(&self) -> Torus {
        self.setup.rules().torus()
    }

    /// A torpedo at this place that heads for the ship, as [`Self::torpedo`] holds it.
    pub fn torpedo_at(&self, at: Vec2) -> (Vec2, f32) {
        let heading = self.torus().delta(at, self.ship).to_angle();
        (at, heading.to_degrees().round())
    }

    pub fn ship_radius(&self) -> f32 {
        self.setup.rules().ship.radius
    }

    /// The highest speed that the ship is given here.
    pub fn top_speed(&self) -> f32 {
        self.setup.rules().ship.top_speed.min(2.0 * self.speed)
    }

    pub fn weapon(&self) -> Weapon {
        let saucer = &self.setup.rules().saucer;
        let mut weapon = self.setup.rules().weapon(&saucer.gun, saucer.small.radius);
        weapon.speed = self.speed;
        weapon
    }

    /// A scenario can put a planet anywhere only as a moon that stands still.
    fn moon(&self) -> Option<scenario::Moon> {
        self.planet.map(|Planet { at, gm, radius }| {
            let offset = at - self.torus().centre();
            let (orbit, angle) = (offset.length().max(0.01), offset.to_angle().to_degrees());
            scenario::Moon {
                orbit,
                angle,
                gm: Some(gm),
                radius,
            }
        })
    }

    pub fn gravity(&self) -> Gravity {
        let moon = self.moon().map(|moon| moon.around(None, self.torus()));
        Gravity::new(self.torus(), []).with_moons(moon)
    }

    /// Does what one of the range's commands to its gun does.
    pub fn obey(&mut self, command: Command) {
        match command {
            Command::Aimer(aimer) => self.aimer = aimer.0,
            Command::Passes(by) => {
                self.passes = self.passes.saturating_add_signed(by).min(MOST_PASSES)
            }
            Command::MissileSpeed(by) => {
                self.speed = self.setup.rules().range.stepped(self.speed, by)
            }
            Command::Law(law) => self.law = law.0,
            _ => {}
        }
    }

    /// A scenario that opens with this scene.
    pub fn to_scenario(&self) -> String {
        let Self {
            aimer,
            passes,
            speed,
            law,
            turn_limit,
            ..
        } = self;
        let (rules, size) = (self.setup.rules(), self.torus().size());
        let heading = self.velocity.to_angle().to_degrees().round();
        let mut lines = vec![
            "mode = 'range'".to_owned(),
            format!(
                "ship = {{ position = {}, velocity = {}, heading = {heading} }}",
                self.ship, self.velocity
            ),
        ];
        lines.extend(self.moon().map(|moon| {
            let scenario::Moon {
                orbit,
                angle,
                gm,
                radius,
            } = moon;
            format!(
                "moon = [{{ orbit = {orbit}, angle = {angle}, gm = {}, radius = {radius} }}]",
                gm.unwrap_or(0.0)
            )
        }));
        lines.extend(self.torpedo.map(|(at, heading)| {
            format!("torpedo = [{{ position = {at}, heading = {heading}, law = '{law}' }}]")
        }));
        lines.extend([
            "[rules]".to_owned(),
            format!("range = {{ workbench = true, aimer = '{aimer}', passes = {passes}, saucer_at = {} }}", self.gun / size),
            format!("saucer.gun = {{ speed = {speed}, life = {} }}", rules.saucer.gun.life),
            format!("torpedo.turn_rate = {turn_limit}\narena.size = {size}\nship.drag = 0\nspawn.truce = 0\n"),
        ]);
        lines.join("\n")
    }

    /// The scene as a frame, with the ship and the torpedo at these places and velocities.
    pub fn frame(&self, ship: (Vec2, Vec2), torpedo: Option<(Vec2, Vec2)>, live: &Frame) -> Frame {
        let rules = self.setup.rules();
        let body = |id, kind: Kind, team, radius, (position, velocity): (Vec2, Vec2)| BodyView {
            id,
            kind,
            appearance: kind.into(),
            team,
            player: (team == Team::Players).then_some(0),
            radius,
            rock_seed: None,
            position,
            velocity,
            heading: Some(velocity.to_angle()),
            thrust: 0.0,
            shielded: false,
            hull: 1,
            signal: None,
            launch: None,
            steered: (kind == Kind::TORPEDO).then_some(Steered::Law(self.law)),
            shot: None,
            condition: default(),
        };
        let mut saucer = body(
            2,
            Kind::SAUCER,
            Team::Enemies,
            rules.saucer.small.radius,
            (self.gun, Vec2::ZERO),
        );
        saucer.condition.aimer = Some(self.aimer);
        let mut bodies = vec![
            body(1, Kind::SHIP, Team::Players, rules.ship.radius, ship),
            saucer,
        ];
        bodies.extend(self.planet.map(|planet| {
            body(
                3,
                Kind::MOON,
                Team::Neutral,
                planet.radius,
                (planet.at, Vec2::ZERO),
            )
        }));
        bodies.extend(torpedo.map(|course| {
            body(
                4,
                Kind::TORPEDO,
                Team::Enemies,
                rules.torpedo.radius,
                course,
            )
        }));
        Frame {
            arena: live.arena,
            players: vec![PlayerView::default()],
            bodies,
            range: live.range.clone(),
            ..default()
        }
    }
}
