//! Draws the frame that is shown: the arena, its gizmos and the display over it.

mod advice;
mod arena;
mod bodies;
mod camera;
mod campaign;
mod cues;
mod details;
mod edge_marks;
mod explosions;
mod fittings;
mod flourishes;
mod gear;
mod gizmos;
mod hud;
mod legend;
mod lesson;
mod mark_pen;
mod misses;
mod particles;
mod parts;
mod range_board;
mod scoreboard;
mod sectors;
mod sensors;
mod shapes;
mod sky;
mod tell;
mod terrain;
mod thumbs;
mod trails;
mod versus;
mod wounds;

use std::sync::Arc;

use bevy::prelude::*;
use deflection_canvas::Canvas;
use deflection_game::{Kind, Mode, Setup, scenario::Station};
use deflection_platform::Phase;
use deflection_play::ShownFrame;

pub use self::{
    advice::weakness,
    arena::ArenaCanvas,
    fittings::ship_portrait,
    gizmos::{draw_gun, is_out_of_reach, name_aimer},
    range_board::{RANGE_KEYS, has_asteroids},
    scoreboard::stores,
    sectors::{SectorLook, sector_emblem},
    shapes::player_shape,
    tell::draw_ghosts,
    versus::{draw_wins, seat_name},
};

/// Draws in [`Phase::Show`].
pub fn plugin(app: &mut App) {
    app.init_resource::<View>()
        .init_resource::<Overlays>()
        .init_resource::<ShownMode>()
        .init_resource::<ShownSetup>()
        .init_resource::<tell::Incoming>()
        .init_resource::<misses::LastMiss>()
        .init_resource::<particles::Particles>()
        .init_resource::<camera::Framing>()
        .init_resource::<wounds::Wounds>()
        .add_systems(
            Update,
            (
                (
                    note_planet,
                    wounds::follow,
                    camera::follow,
                    particles::animate,
                    explosions::react,
                )
                    .chain(),
                // Fixed text comes first, so that the arena's labels can keep clear of it.
                (thumbs::draw, hud::draw, versus::draw_display).chain(),
                (range_board::draw, legend::draw, lesson::draw_text).chain(),
                sensors::draw_status.run_if(sensors::are_on),
                (campaign::draw_banner, campaign::draw_advice)
                    .chain()
                    .run_if(is_campaign),
                hud::draw_banner,
                hud::draw_timings,
                advice::draw,
                advice::draw_station,
                (bodies::draw, versus::draw_arena).chain(),
                wounds::draw,
                (parts::draw, gear::draw_aids, campaign::draw_marks)
                    .chain()
                    .run_if(is_campaign),
                sensors::draw.run_if(sensors::are_on),
                range_board::draw_aimers,
                (
                    misses::judge,
                    tell::follow,
                    tell::draw,
                    misses::draw,
                    lesson::draw_marks,
                    cues::draw,
                )
                    .chain(),
                (
                    flourishes::draw,
                    particles::draw,
                    trails::draw,
                    edge_marks::draw,
                    sky::draw,
                    sky::draw_cloud.run_if(is_campaign),
                )
                    .chain(),
                gizmos::draw,
            )
                .chain()
                .in_set(DrawGame)
                .in_set(Phase::Show),
        )
        .add_systems(Update, add_scenery.after(Phase::Show).before(Phase::Finish));
}

/// The systems that draw the game. Whatever adds labels to it runs after them.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct DrawGame;

fn add_scenery(mut canvas: ResMut<Canvas>, view: Res<View>) {
    // A player who is flying must still see what is behind the display.
    canvas.add_scenery(if view.hud == Hud::Live { 0.4 } else { 0.0 });
}

/// What the game on show was built from. In a replay that is not the current game.
#[derive(Resource, Default)]
pub struct ShownSetup(pub Option<Arc<Setup>>);

impl ShownSetup {
    /// Where its goal asks the ship to stay.
    fn station(&self) -> Option<&Station> {
        self.0.as_ref()?.scenario.goal.as_ref()?.station.as_ref()
    }
}

/// The mode of the frame that is shown, which decides what some things are called.
#[derive(Resource, Debug, Default, Clone, Copy)]
pub struct ShownMode(pub Mode, HasPlanet);

/// Whether the frame has a planet whatever its mode: it has moons, or is a campaign's with gravity.
#[derive(Debug, Default, Clone, Copy)]
struct HasPlanet(bool);

fn note_planet(mut mode: ResMut<ShownMode>, shown: Res<ShownFrame>) {
    let is_campaign = mode.is_campaign();
    let is_sign =
        |kind| kind == Kind::MOON || is_campaign && [Kind::PLANET, Kind::STAR].contains(&kind);
    mode.1 = HasPlanet(shown.frame.bodies.iter().any(|it| is_sign(it.kind)));
}

fn is_campaign(mode: Res<ShownMode>) -> bool {
    mode.is_campaign()
}

impl ShownMode {
    fn is_campaign(self) -> bool {
        self.0 == Mode::Campaign
    }

    /// What a wave is called.
    pub fn round(self) -> &'static str {
        match self.0 {
            Mode::Orbit => "System",
            Mode::Campaign => "Sector",
            Mode::Versus => "Round",
            _ => "Wave",
        }
    }

    /// Whether what pulls at the centre is a planet. Otherwise it is a sun.
    pub fn has_planet(self) -> bool {
        self.0 == Mode::Orbit || self.1.0
    }

    /// What a kind of body is called.
    pub fn name(self, kind: Kind) -> String {
        match kind == Kind::PLANET && !self.has_planet() {
            true => "sun".to_owned(),
            false => kind.to_string(),
        }
    }
}

/// How the game is drawn. Each screen sets it.
#[derive(Resource, Debug, Default, Clone, Copy)]
pub struct View {
    /// From 0 to 1. It is less than 1 behind a menu.
    pub brightness: f32,
    pub hud: Hud,
    pub gizmos: GizmoSet,
}

impl View {
    /// Whether the arena is only the background of a menu.
    fn is_background(&self) -> bool {
        self.brightness < 1.0
    }
}

/// How much of the display over the arena is drawn.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Hud {
    #[default]
    None,
    /// The current game's score, ships and wave.
    Paused,
    /// A replay's score, ships and wave, with banners.
    Replay,
    /// All of it: stores, advice and the range's board too.
    Live,
}

/// Which gizmos are drawn.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum GizmoSet {
    /// All of them, if the player has switched them on.
    #[default]
    AsChosen,
    /// All but the room that a new ship needs, whatever the player has chosen.
    Showcase,
    /// Only the torpedoes'.
    Torpedoes,
    /// None, and no label of any other kind.
    None,
}

/// What the player has switched on over the picture.
#[derive(Resource, Default)]
pub struct Overlays {
    pub gizmos: bool,
    /// On the range: where every aimer would shoot.
    pub all_aimers: bool,
    /// On the range: leaves out the key to the marks.
    pub hides_legend: bool,
    /// How long a frame and a tick take.
    pub timings: bool,
}
