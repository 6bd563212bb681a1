//! The rules that differ between modes and are not numbers.

use deflection_rules::prelude::*;

use crate::body::Owner;

/// What a mode decides for the layers below it. Its plugin inserts this, and the default is Classic's.
#[derive(Resource, Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Policies {
    /// Where a player's next ship comes from.
    pub lives: Lives,
    /// Whether each player is a side of their own, whom the others can hit.
    pub friendly_fire: bool,
    /// Whether the mode changes the range of sensors, so that they run even if the rules give none.
    pub changes_sight: bool,
    /// Whether a person who holds the fire key down goes on firing.
    pub auto_fire: bool,
    /// Whether rocks and craft collide by their outlines, with friction and spin, and rocks with each
    /// other. Otherwise every body is a smooth circle.
    pub real_shapes: bool,
    /// Whether nothing harms a ship until it has been signalled, or in view, for 0.4 s.
    pub fair_warning: bool,
}

/// Where a player's next ship comes from.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Lives {
    /// It comes out of a reserve, and the game is over when every player has run out.
    #[default]
    Reserve,
    /// It costs nothing.
    Endless,
    /// The mode gives out ships, and says when the game is over.
    ByMode,
}

impl Policies {
    /// Whether a body of this team and this owner is on another side than the player `own`.
    pub fn is_hostile(&self, own: Owner, team: Team, owner: Option<&Owner>) -> bool {
        team != Team::Players || (self.friendly_fire && owner.is_some_and(|owner| *owner != own))
    }
}
