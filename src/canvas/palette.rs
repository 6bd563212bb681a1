//! The pens. No cue rests on colour alone: each also has its own shape or label.

use super::Pen;

/// The player's ship, and whatever it fires or drops.
pub const SHIP: Pen = Pen::rgb(0xB8F4FF);
/// Flames and sparks.
pub const EXHAUST: Pen = Pen::rgb(0xFFB347);
/// Asteroids.
pub const ROCK: Pen = Pen::rgb(0xD9DEE8);
/// Saucers and their shots.
pub const SAUCER: Pen = Pen::rgb(0x7DFF9B);
/// Carriers, raiders and their shots.
pub const ENEMY: Pen = Pen::rgb(0xFF8AE2);
/// Enemies' torpedoes and rockets.
pub const TORPEDO: Pen = Pen::rgb(0xFFA23E);
/// A planet, before it is given its own tint.
pub const PLANET: Pen = Pen::rgb(0x7FA8FF);
/// Whatever is about to hurt.
pub const DANGER: Pen = Pen::rgb(0xFF5A52);

/// What an enemy has worked out: its aim, or its plan.
pub const GIZMO: Pen = Pen::rgb(0xFFE066).thin();
/// A predicted path.
pub const PATH: Pen = Pen::rgb(0x4FD2F0).thin();

/// Ordinary text.
pub const TEXT: Pen = Pen::rgb(0xE4EAF5);
/// Text and marks that matter less.
pub const QUIET: Pen = Pen::rgb(0x93A0B8).thin();
/// What has the focus, or is selected.
pub const HIGHLIGHT: Pen = Pen::rgb(0xFFE066);
/// A control that has not got the focus.
pub const IDLE: Pen = Pen::rgb(0xB6BBC4);
