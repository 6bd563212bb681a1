//! Draws the frame that is shown: the arena, its gizmos and the display over it.

#![allow(missing_docs, reason = "a plain field needs no comment")]

mod advice;
mod arena;
mod bodies;
mod camera;
mod campaign;
mod crossfire;
mod cues;
mod deflect;
mod details;
mod edge_marks;
mod explosions;
mod fittings;
mod flourishes;
mod gear;
mod ghosts;
mod gizmos;
mod hud;
mod hull;
mod legend;
mod lesson;
mod mark_pen;
mod misses;
mod mods;
mod particles;
mod parts;
mod prelude;
mod range_board;
mod scoreboard;
mod sectors;
mod sensors;
mod shapes;
mod shots;
mod shown_game;
mod sky;
mod terrain;
mod thumbs;
mod trails;
mod versus;
mod view;
mod wounds;

use bevy::prelude::*;
use deflection_canvas::Canvas;
use deflection_platform::Phase;

use self::shown_game::{has_sectors, note_planet};
pub use self::{
    advice::weakness,
    arena::{ArenaCanvas, Painter},
    fittings::{component_icon, ship_portrait},
    ghosts::draw_ghosts,
    gizmos::{draw_gun, is_out_of_reach, name_aimer},
    legend::{LEGEND, draw_legend},
    range_board::{RANGE_KEYS, has_asteroids},
    scoreboard::stores,
    sectors::{SectorLook, sector_emblem},
    shapes::{crested, player_shape},
    shown_game::{ShownMode, ShownSetup},
    versus::{draw_seat, draw_wins, seat_name},
    view::{GizmoSet, Hud, Overlays, View},
};

/// Draws in [`Phase::Show`].
pub fn plugin(app: &mut App) {
    let follow = (
        note_planet,
        wounds::follow,
        camera::follow,
        particles::animate,
        explosions::react,
        deflect::react,
        mods::react,
        hull::note_places,
    );
    // Fixed text comes first, so that the arena's labels can keep clear of it.
    let display = (
        thumbs::draw,
        hud::draw,
        versus::draw_display,
        range_board::draw,
        legend::draw,
        lesson::draw_text,
        sensors::draw_status.run_if(sensors::are_on),
        campaign::draw_banner.run_if(has_sectors),
        campaign::draw_advice.run_if(has_sectors),
        hud::draw_banner,
        hud::draw_timings,
        advice::draw,
    );
    let arena = (
        advice::draw_station,
        bodies::draw,
        versus::draw_arena,
        wounds::draw,
        parts::draw.run_if(has_sectors),
        gear::draw_aids.run_if(has_sectors),
        campaign::draw_marks.run_if(has_sectors),
        sensors::draw.run_if(sensors::are_on),
        range_board::draw_aimers,
        misses::judge,
        ghosts::follow,
        ghosts::draw,
        misses::draw,
        lesson::draw_marks,
        cues::draw,
        crossfire::draw,
        deflect::draw,
        shots::mark_next_hit.run_if(has_sectors),
    );
    let effects = (
        flourishes::draw,
        particles::draw,
        trails::draw,
        edge_marks::draw,
        sky::draw,
        sky::draw_cloud.run_if(has_sectors),
        gizmos::draw,
    );
    let systems = (
        follow.chain(),
        display.chain(),
        arena.chain(),
        effects.chain(),
    );
    app.init_resource::<View>()
        .init_resource::<Overlays>()
        .init_resource::<ShownMode>()
        .init_resource::<ShownSetup>()
        .init_resource::<ghosts::Incoming>()
        .init_resource::<misses::LastMiss>()
        .init_resource::<particles::Particles>()
        .init_resource::<camera::Framing>()
        .init_resource::<wounds::Wounds>()
        .add_systems(Update, systems.chain().in_set(DrawGame).in_set(Phase::Show))
        .add_systems(Update, add_scenery.after(Phase::Show).before(Phase::Finish));
}

/// The systems that draw the game. Whatever adds labels to it runs after them.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct DrawGame;

fn add_scenery(mut canvas: ResMut<Canvas>, view: Res<View>) {
    // A player who is flying must still see what is behind the display.
    canvas.add_scenery(if view.hud == Hud::Live { 0.4 } else { 0.0 });
}
