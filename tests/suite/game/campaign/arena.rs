//! Open space with a ship and a few chosen enemies, for tests of one idea at a time.

use bevy::prelude::*;
use deflection_game::{
    BodyState, Button, Controls, Credit, Event, Inputs, Kind, Team,
    frame::{BodyView, DeflectView},
};

use super::play::{Play, STURDY};
use crate::support::setup;

/// Where the ship starts, facing +x, in an arena so large that nothing wraps.
pub const HOME: Vec2 = Vec2::new(4000.0, 4000.0);
/// The id of the first enemy, if there is one ship and no rock.
pub const FIRST: u64 = 2;
/// A scenario's key with which everyone sees everything.
pub const ALL_SEEN: &str = "rules.sensors.range = 0";

/// One enemy, this far from the ship, with its other keys.
pub fn enemy(kind: &str, offset: [f32; 2], keys: &str) -> String {
    format!(
        "{{ kind = '{kind}', position = {}, {keys} }}",
        HOME + Vec2::from(offset)
    )
}

/// A scenario's keys that make these kinds stay where they are put.
pub fn moored(kinds: &[&str]) -> String {
    kinds
        .iter()
        .map(|kind| format!("rules.campaign.{kind}.speed = 0\n"))
        .collect()
}

#[track_caller]
pub fn arena(enemies: &[String], keys: &str) -> Play {
    Play::of(setup(&format!(
        "mode = 'campaign'\nship = {{ position = {HOME}, heading = 0 }}\nenemy = [{}]\n{STURDY}
        rules.arena.size = [8000, 8000]\nrules.ship.drag = 0\nrules.spawn.truce = 0\n{keys}",
        enemies.join(", ")
    )))
}

impl Play {
    #[track_caller]
    pub fn body(&self, id: u64) -> BodyView {
        self.frame.body(id).expect("such a body").clone()
    }

    pub fn deflect(&self) -> DeflectView {
        self.frame.players[0].deflect.unwrap()
    }

    pub fn press(&mut self, button: Button) -> &mut Self {
        self.step(&Inputs::solo(Controls::default().with(button, true)));
        self
    }

    /// Waits for the next event of this name.
    #[track_caller]
    pub fn next(&mut self, name: &str) -> &mut Self {
        let before = self.count(name);
        self.until(20.0, |it| it.count(name) > before);
        self
    }

    /// Moves the ship by this much at once, and leaves it with this velocity.
    pub fn shift(&mut self, by: [f32; 2], velocity: [f32; 2]) -> &mut Self {
        let ship = self.ship();
        self.place(ship.id, ship.position + Vec2::from(by), velocity.into());
        self
    }

    /// Waits for a shot, and steps out of its way.
    #[track_caller]
    pub fn sidestep(&mut self) -> &mut Self {
        self.next("fired").shift([0.0, 120.0], [0.0; 2])
    }

    /// Waits until an enemy's shot or torpedo is about to enter the ring, and presses Deflect.
    #[track_caller]
    pub fn parry(&mut self) -> &mut Self {
        self.until(30.0, |it| {
            let (ship, torus) = (it.ship(), it.rules().torus());
            let is_near = |body: &BodyView| {
                torus.distance(ship.position, body.position) < it.deflect().radius + 25.0
            };
            let is_fired = |body: &&BodyView| {
                body.team == Team::Enemies && [Kind::MISSILE, Kind::TORPEDO].contains(&body.kind)
            };
            it.frame.bodies.iter().filter(is_fired).any(is_near)
        });
        self.press(Button::Deflect)
    }

    /// How each body of this kind that has been destroyed was credited.
    pub fn credits(&self, of: &str) -> Vec<Credit> {
        let credits = self.story.each(|event| match event {
            Event::Destroyed { kind, credit, .. } if kind.name() == of => Some(*credit),
            _ => None,
        });
        credits.into_iter().map(|(_, credit)| credit).collect()
    }

    #[track_caller]
    pub fn state_of(&mut self, id: u64) -> BodyState {
        let Event::State { bodies } = self.game.state(false).event else {
            unreachable!()
        };
        bodies
            .into_iter()
            .find(|body| body.id == id)
            .expect("such a body")
    }

    /// The hull that a body loses to a player's shot of this damage.
    #[track_caller]
    pub fn hit(&mut self, id: u64, damage: u32) -> u32 {
        let before = self.state_of(id);
        self.strike(Team::Players, &before, damage);
        self.step(&Inputs::default());
        before.hull - self.game.position(id).map_or(0, |_| self.state_of(id).hull)
    }
}
