//! The parts of Bevy that the window uses.

use bevy::{
    app::PluginGroupBuilder,
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

/// The plugins are named one by one, because `DefaultPlugins` grows with whatever features other packages
/// in the workspace turn on. Pipelined rendering is left out: it would put a frame between a key and
/// its effect, and there is little to overlap. So are sprites and the other effects, which would add to
/// every frame and to the browser's download.
pub(super) fn plugins() -> PluginGroupBuilder {
    PluginGroupBuilder::start::<DefaultPlugins>()
        .add(TaskPoolPlugin::default())
        .add(bevy::diagnostic::FrameCountPlugin)
        .add(bevy::time::TimePlugin)
        .add(TransformPlugin)
        .add(bevy::diagnostic::DiagnosticsPlugin)
        .add(bevy::input::InputPlugin)
        .add(WindowPlugin {
            primary_window: super::first_window::made_with_the_app(),
            ..default()
        })
        .add(bevy::a11y::AccessibilityPlugin)
        .add(AssetPlugin::default())
        .add(bevy::winit::WinitPlugin::default())
        .add(bevy::render::RenderPlugin::default())
        .add(ImagePlugin::default())
        .add(bevy::mesh::MeshPlugin)
        .add(bevy::camera::CameraPlugin)
        .add(bevy::core_pipeline::CorePipelinePlugin)
        .add(bevy::post_process::bloom::BloomPlugin)
        .add(bevy::gilrs::GilrsPlugin)
        .add(bevy::state::app::StatesPlugin)
}

/// Runs every schedule on one thread. The systems are so small that handing them to others costs more
/// than it saves.
pub(super) fn use_one_thread(app: &mut App) {
    for part in app.sub_apps_mut().iter_mut() {
        for (_, schedule) in part.world_mut().resource_mut::<Schedules>().iter_mut() {
            // Extraction's commands are applied later, and a new executor does not know that.
            let is_extraction = schedule.label() == ExtractSchedule.intern();
            schedule
                .set_executor(SingleThreadedExecutor::new())
                .set_apply_final_deferred(!is_extraction);
        }
    }
}
