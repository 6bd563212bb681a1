//! The players, and the marks on what is theirs.

use deflection_rules::prelude::*;

use crate::body::Owner;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Player>()
        .register_component_state::<Ship>()
        .register_component_state::<Decoy>()
        .register_component_state::<Friend>();
}

/// Marks a player's ship.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Ship;

/// Marks a decoy.
#[derive(Component, Clone, Save)]
pub struct Decoy;

/// Marks a craft on the players' side that is no player's.
#[derive(Component, Clone, Save)]
pub struct Friend;

/// One player. The entity also has the player's `ShipNumbers`, effects and `ShipMaker`.
#[derive(Component, Debug, Clone, Save)]
pub struct Player {
    /// From 0.
    pub number: usize,
    /// Points so far.
    pub score: u64,
    /// Ships still to come, counting one that is awaited.
    pub reserve: u32,
    /// Whether ships cost nothing.
    pub endless: bool,
    /// The tick at which the player last got a new ship.
    pub launched: u64,
    /// Whether the player has a ship.
    pub standing: Standing,
}

/// Whether a player has a ship, and if not, why not.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Save)]
pub enum Standing {
    /// The ship is in the arena or in hyperspace.
    InPlay,
    /// The next ship is due.
    Waiting,
    /// The last ship was lost in the wave of this number.
    Out(u32),
    /// The player has gone, and this many ships wait for them.
    Left(u32),
}

impl Player {
    /// Whether the player's ship is in the arena or in hyperspace.
    pub fn is_in_play(&self) -> bool {
        self.standing == Standing::InPlay
    }

    /// Notes that a mode has given the player a ship, at this tick, unless they have left.
    pub fn board(&mut self, now: u64) {
        if !self.has_left() {
            (self.standing, self.launched) = (Standing::InPlay, now);
        }
    }

    /// Notes that the player has no ship for the rest of this wave or round.
    pub fn knock_out(&mut self, wave: u32) {
        if !self.has_left() {
            self.standing = Standing::Out(wave);
        }
    }

    /// Whether the player has gone.
    pub fn has_left(&self) -> bool {
        matches!(self.standing, Standing::Left(_))
    }

    /// Whether the player has no ship, and none to come.
    pub fn is_out(&self) -> bool {
        matches!(self.standing, Standing::Out(_) | Standing::Left(_))
    }
}

/// Answers questions about the players as a whole.
#[derive(SystemParam)]
pub struct Roster<'w, 's> {
    players: Query<'w, 's, &'static Player>,
    rules: Res<'w, Rules>,
    tick: Res<'w, Tick>,
}

impl Roster<'_, '_> {
    /// How many players there are, in play or not, but for those who have left.
    pub fn count(&self) -> usize {
        self.players
            .iter()
            .filter(|player| !player.has_left())
            .count()
    }

    /// How many come for these players, where `count` come for one.
    pub fn scaled_for_players(&self, count: u32) -> u32 {
        self.rules.scaled_for_players(count, self.count())
    }

    /// All their points together.
    pub fn score(&self) -> u64 {
        let scores = self.players.iter().map(|player| player.score);
        scores.fold(0, u64::saturating_add)
    }

    /// Whether any ship is in the arena or in hyperspace.
    pub fn has_ship(&self) -> bool {
        self.players.iter().any(Player::is_in_play)
    }

    /// Whether every player is out.
    pub fn is_over(&self) -> bool {
        self.players.iter().all(Player::is_out)
    }

    /// Whether there is no ship but one is due. Enemies keep away meanwhile, so that it can come.
    pub fn is_waiting(&self) -> bool {
        !self.has_ship() && !self.is_over()
    }

    /// The tick until which enemies hold their fire at this player's new ship; or, with no player
    /// named, at anyone's.
    pub fn truce_ends(&self, with: Option<&Owner>) -> u64 {
        let is_meant = |player: &&Player| with.is_none_or(|owner| owner.0 == player.number);
        let launched = self
            .players
            .iter()
            .filter(is_meant)
            .map(|player| player.launched);
        launched.max().unwrap_or(0) + u64::from(ticks(self.rules.spawn.truce))
    }

    /// Whether that truce holds now.
    pub fn is_truce(&self, with: Option<&Owner>) -> bool {
        self.tick.0 < self.truce_ends(with)
    }
}
