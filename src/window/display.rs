//! The camera, and the settings that concern the real window.

use bevy::{
    camera::Hdr,
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    post_process::bloom::{Bloom, BloomCompositeMode},
    prelude::*,
    render::renderer::RenderAdapterInfo,
    window::{CursorOptions, WindowMode},
};

use crate::{
    canvas::Canvas,
    input::Device,
    store::{Effects, Settings},
};

/// `flag` stands in for the effects setting until the player changes that.
pub fn plugin(flag: Option<Effects>) -> impl Plugin {
    move |app: &mut App| {
        app.insert_resource(ClearColor(Color::BLACK))
            .insert_resource(EffectsFlag {
                effects: flag,
                setting: None,
            })
            .add_systems(Startup, spawn_camera)
            .add_systems(
                PostUpdate,
                (
                    apply_settings.run_if(resource_changed::<Settings>),
                    show_cursor,
                ),
            );
    }
}

/// `--effects`.
#[derive(Resource)]
struct EffectsFlag {
    effects: Option<Effects>,
    /// What the setting was at the start.
    setting: Option<Effects>,
}

fn spawn_camera(mut commands: Commands) {
    // The lines smooth their own edges, so multisampling would add nothing.
    commands.spawn((
        Camera2d,
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    ));
}

fn apply_settings(
    mut commands: Commands,
    (settings, mut flag, adapter): (
        Res<Settings>,
        ResMut<EffectsFlag>,
        Option<Res<RenderAdapterInfo>>,
    ),
    camera: Single<Entity, With<Camera2d>>,
    mut window: Single<&mut Window>,
    mut canvas: ResMut<Canvas>,
) {
    if *flag.setting.get_or_insert(settings.effects) != settings.effects {
        flag.effects = None;
    }
    // Bloom takes a software adapter a third of a second a frame.
    let is_software = adapter.is_none_or(|adapter| format!("{:?}", adapter.device_type) == "Cpu");
    let blooms = match flag.effects.unwrap_or(settings.effects) {
        _ if settings.high_contrast => false,
        Effects::Auto => !is_software,
        effects => effects == Effects::Full,
    };
    if blooms {
        let bloom = Bloom {
            intensity: 0.45,
            // The widest blurs would turn the black of space to grey.
            low_frequency_boost: 0.0,
            high_pass_frequency: 0.65,
            composite_mode: BloomCompositeMode::Additive,
            ..Bloom::NATURAL
        };
        commands.entity(*camera).insert(bloom);
    } else {
        commands.entity(*camera).remove::<(Bloom, Hdr)>();
    }

    canvas.high_contrast = settings.high_contrast;
    window.mode = match settings.full_screen {
        true => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
        false => WindowMode::Windowed,
    };
}

/// In full screen the cursor shows only while the mouse is the device in use.
fn show_cursor(
    settings: Res<Settings>,
    device: Res<Device>,
    mut cursor: Single<&mut CursorOptions>,
) {
    let is_wanted = !settings.full_screen || *device == Device::Mouse;
    if cursor.visible != is_wanted {
        cursor.visible = is_wanted;
    }
}
