//! What the window needs to know of each mode. The rest of it asks here, and names a mode only
//! to start it.

use deflection_game::Mode;
use deflection_store::Board;

/// How a mode differs from the others, as far as the window is concerned.
#[derive(Debug, Clone, Copy)]
pub struct Facts {
    /// What one of its waves is called on screen.
    pub wave_name: &'static str,
    /// Where its scores go, if it is scored.
    pub board: Option<Board>,
    /// Whether it is always played round a planet.
    pub has_planet: bool,
    /// Whether its ships are built from components, and fly through sectors.
    pub has_sectors: bool,
    /// Whether its ships fight each other, in rounds.
    pub has_rounds: bool,
    /// Whether it is for studying the enemies alone, with no difficulty and the gizmos on.
    pub is_study: bool,
    /// Whether the setting "Sun" puts a sun in its arena.
    pub takes_sun: bool,
}

impl Facts {
    /// The facts of a mode.
    pub fn of(mode: Mode) -> Self {
        let plain = Self {
            wave_name: "Wave",
            board: None,
            has_planet: false,
            has_sectors: false,
            has_rounds: false,
            is_study: false,
            takes_sun: false,
        };
        match mode {
            Mode::Classic => Self {
                board: Some(Board::Classic),
                takes_sun: true,
                ..plain
            },
            Mode::Hunter => Self {
                board: Some(Board::Hunter),
                ..plain
            },
            Mode::Orbit => Self {
                wave_name: "System",
                board: Some(Board::Orbit),
                has_planet: true,
                ..plain
            },
            Mode::Campaign => Self {
                wave_name: "Sector",
                board: Some(Board::Campaign),
                has_sectors: true,
                ..plain
            },
            Mode::Versus => Self {
                wave_name: "Round",
                has_rounds: true,
                ..plain
            },
            mode => Self {
                is_study: mode == Mode::Range,
                ..plain
            },
        }
    }
}
