//! A campaign that a test plays a tick at a time, and can reach into.

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use deflection_game::{
    BodyState, Cheat, Command, Controls, Event, Game, Inputs, Kind, Setup,
    frame::{BodyView, Frame, GearView, SectorView},
    rules::{Campaign, Rules},
    run::{Offer, Pick, Run, SectorKind},
    world::{Blueprint, Class, Damage, Expires, Owner, Spawner, Team, Warned},
};
use deflection_physics::{Body, Velocity, ticks};

use crate::support::{Story, setup};

/// A scenario's key for ships that outlast any test.
pub const STURDY: &str = "rules.ship.hull = 1000";
/// More damage than any hull can take.
pub const DEADLY: u32 = 1_000_000;

pub struct Play {
    pub setup: Setup,
    pub game: Game,
    /// After the last tick.
    pub frame: Frame,
    pub story: Story,
}

impl Play {
    /// At tick 0.
    pub fn of(setup: Setup) -> Self {
        let mut game = Game::new(&setup);
        Self {
            frame: game.frame(),
            story: Story(game.take_events()),
            setup,
            game,
        }
    }

    /// A run with these keys in its scenario, after its first tick.
    #[track_caller]
    pub fn run(keys: &str) -> Self {
        let mut play = Self::of(setup(&format!("mode = 'campaign'\nwaves = true\n{keys}")));
        play.step(&Inputs::default());
        play
    }

    /// The same, in the first sector after the rival's first that can be of this kind.
    #[track_caller]
    pub fn sector(kind: SectorKind, keys: &str) -> Self {
        let number = kind.numbers().find(|number| *number > 2).unwrap();
        Self::run(&format!(
            "run.sector = {number}\nrun.route = {{ kind = '{kind}', threat = 1, salvage = 50 }}\n{keys}"
        ))
    }

    pub fn rules(&self) -> &Rules {
        self.setup.rules()
    }

    pub fn keys(&self) -> Campaign {
        self.rules().campaign.clone().unwrap()
    }

    pub fn step(&mut self, inputs: &Inputs) {
        self.game.step(inputs);
        self.frame = self.game.frame();
        self.story.0.extend(self.game.take_events());
    }

    pub fn command(&mut self, command: Command) {
        let commands = vec![command];
        self.step(&Inputs {
            commands,
            ..default()
        });
    }

    pub fn hold(&mut self, controls: Controls, seconds: f32) -> &mut Self {
        (0..ticks(seconds).max(1)).for_each(|_| self.step(&Inputs::solo(controls)));
        self
    }

    pub fn wait(&mut self, seconds: f32) -> &mut Self {
        self.hold(Controls::default(), seconds)
    }

    /// Plays idle ticks until `is_done`, which may act before each, and fails if that takes too long.
    #[track_caller]
    pub fn until(&mut self, seconds: f32, mut is_done: impl FnMut(&mut Self) -> bool) {
        let deadline = self.frame.tick + u64::from(ticks(seconds));
        while !is_done(self) {
            assert!(self.frame.tick < deadline, "not within {seconds} s");
            self.step(&Inputs::default());
        }
    }

    /// Ends the job by the cheat, unless it is over, and goes on until the sector is too.
    #[track_caller]
    pub fn finish_sector(&mut self) {
        self.command(Command::Cheat(Cheat::SkipWave));
        self.until(self.keys().collecting + 0.1, |it| {
            !it.frame.offers.is_empty() || it.frame.outcome.is_some()
        });
    }

    #[track_caller]
    pub fn offer(&self, player: usize) -> Offer {
        let own = self.frame.offers.iter().find(|it| it.player == player);
        own.expect("an offer").clone()
    }

    pub fn choose(&mut self, player: usize, option: usize) {
        let (player, option) = (player as u8, option as u8);
        self.command(Command::Choose { player, option });
    }

    /// Chooses the first option that `is_wanted`, and gives it.
    #[track_caller]
    pub fn pick(&mut self, player: usize, is_wanted: impl Fn(&Pick) -> bool) -> Pick {
        let mut options = self.offer(player).options;
        let option = options.iter().position(is_wanted).expect("such an option");
        self.choose(player, option);
        options.swap_remove(option)
    }

    /// Takes option 0 of each offer, until a sector begins.
    #[track_caller]
    pub fn move_on(&mut self) {
        for _ in 0..=self.frame.players.len() {
            if let Some(offer) = self.frame.offers.first() {
                self.choose(offer.player, 0);
            }
        }
        assert!(self.frame.sector.is_some() && self.frame.offers.is_empty());
    }

    #[track_caller]
    pub fn saved(&self) -> Run {
        self.frame.run.as_deref().unwrap().clone()
    }

    #[track_caller]
    pub fn job(&self) -> SectorView {
        self.frame.sector.expect("a sector")
    }

    /// Whether the last job to end was done.
    pub fn job_result(&self) -> Option<bool> {
        self.story.0.iter().rev().find_map(|it| match it.event {
            Event::JobEnded { success } => Some(success),
            _ => None,
        })
    }

    #[track_caller]
    pub fn gear(&self, player: usize) -> &GearView {
        self.frame.players[player].gear.as_ref().unwrap()
    }

    /// The first player's.
    #[track_caller]
    pub fn ship(&self) -> BodyView {
        self.frame.ship(0).expect("a ship").clone()
    }

    pub fn hull_lost(&self) -> u32 {
        self.gear(0).full_hull - self.gear(0).hull
    }

    /// How many events of this name there have been.
    pub fn count(&self, name: &str) -> usize {
        self.story.ticks_of(|event| event.name() == name).len()
    }

    /// Every body of this kind, seen or not.
    pub fn all(&mut self, kind: &str) -> Vec<BodyState> {
        let Event::State { mut bodies } = self.game.state(false).event else {
            unreachable!()
        };
        bodies.retain(|it| it.kind.name() == kind);
        bodies
    }

    #[track_caller]
    pub fn entity(&mut self, id: u64) -> EntityWorldMut<'_> {
        let world = self.game.world_mut();
        let mut bodies = world.query::<(Entity, &Body)>();
        let found = bodies.iter(world).find(|(_, body)| body.id.0 == id);
        let (entity, _) = found.expect("such a body");
        world.entity_mut(entity)
    }

    pub fn place(&mut self, id: u64, position: Vec2, velocity: Vec2) {
        let transform = Transform::from_translation(position.extend(0.0));
        (self.entity(id)).insert((transform, Velocity::linear(velocity)));
    }

    /// Puts the first player's ship on a body, which collects a pickup.
    pub fn fly_to(&mut self, body: &BodyState) {
        if let Some(ship) = self.frame.ship(0) {
            self.place(ship.id, body.position, body.velocity);
        }
    }

    /// Puts a shot of this side in play for a tenth of a second.
    pub fn shoot(&mut self, team: Team, (position, velocity): (Vec2, Vec2), damage: u32) -> Entity {
        let spawn = move |mut spawner: Spawner| {
            let shot = Blueprint::new(Kind::MISSILE, team, Class::Shot, 1.0);
            let parts = (Damage(damage), Warned, Expires(spawner.after(0.1)));
            let mut shot = spawner.spawn(shot, position, velocity);
            shot.insert(parts)
                .insert_if(Owner(0), || team == Team::Players)
                .id()
        };
        self.game.world_mut().run_system_once(spawn).unwrap()
    }

    /// Has the next tick hit a body with a shot of this side.
    pub fn strike(&mut self, team: Team, body: &BodyState, damage: u32) {
        self.shoot(team, (body.position, body.velocity), damage);
    }

    /// Has the next tick destroy every enemy that has keys of its own, but for one that a warden armours.
    pub fn strike_foes(&mut self) {
        let Event::State { bodies } = self.game.state(false).event else {
            unreachable!()
        };
        let keys = self.keys();
        for foe in bodies.iter().filter(|body| keys.foe(body.kind).is_some()) {
            self.strike(Team::Players, foe, DEADLY);
        }
    }

    /// Does this much damage to a player's ship.
    #[track_caller]
    pub fn hurt(&mut self, player: usize, damage: u32) {
        let ship = self
            .all("ship")
            .into_iter()
            .find(|it| it.player == Some(player));
        self.strike(Team::Enemies, &ship.expect("a ship"), damage);
        self.step(&Inputs::default());
    }
}
