//! The camera, and the settings that concern the real window.

use bevy::{
    camera::{CameraOutputMode, CameraUpdateSystems, Hdr},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    post_process::bloom::{Bloom, BloomCompositeMode},
    prelude::*,
    render::{
        render_resource::{TextureFormat, TextureUsages},
        renderer::{RenderAdapter, RenderAdapterInfo, RenderDevice},
    },
    window::{CursorOptions, WindowMode},
};
use deflection_canvas::Canvas;
use deflection_input::Device;
use deflection_platform::IS_BROWSER;
use deflection_store::{Effects, Settings};

use super::size_limits::{BLOOM_HEIGHT, can_bloom, longest_side, shrink_to_fit};

/// Adds the camera, and applies the settings to the window. `flag` is the value of `--effects`.
pub fn plugin(flag: Option<Effects>) -> impl Plugin {
    move |app: &mut App| {
        let apply_settings = apply_settings.run_if(resource_changed::<Settings>);
        let fit = (shrink_to_fit, choose_bloom).chain();
        app.insert_resource(ClearColor(Color::BLACK))
            .insert_resource(EffectsFlag {
                effects: flag,
                setting: None,
            })
            .add_systems(Startup, spawn_camera)
            .add_systems(PostUpdate, (apply_settings, show_cursor))
            .add_systems(PostUpdate, fit.before(CameraUpdateSystems));
    }
}

/// The value of `--effects`, which outranks the setting until the player changes that.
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
        Camera {
            // The picture replaces every pixel of the window, so that need not be cleared first.
            output_mode: CameraOutputMode::Write {
                blend_state: None,
                clear_color: ClearColorConfig::None,
            },
            ..default()
        },
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    ));
}

/// A window of an extreme size or shape goes without bloom for as long as it stays so.
fn choose_bloom(
    mut commands: Commands,
    settings: Res<Settings>,
    mut flag: ResMut<EffectsFlag>,
    adapter: Option<Res<RenderAdapterInfo>>,
    device: Res<RenderDevice>,
    abilities: Res<RenderAdapter>,
    camera: Single<(Entity, Has<Bloom>), With<Camera2d>>,
    window: Single<&Window>,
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
    // WebGL2 need not be able to draw into the textures that bloom uses.
    let can_draw_into = |format| {
        let usages = abilities.get_texture_format_features(format).allowed_usages;
        usages.contains(TextureUsages::RENDER_ATTACHMENT)
    };
    let formats = [TextureFormat::Rgba16Float, TextureFormat::Rg11b10Ufloat];
    let is_able = !IS_BROWSER || formats.into_iter().all(can_draw_into);
    let blooms = blooms && is_able && can_bloom(window.physical_size(), longest_side(&device));
    let (camera, has_bloom) = *camera;
    if blooms && !has_bloom {
        let bloom = Bloom {
            intensity: 0.45,
            // The widest blurs would turn the black of space to grey.
            low_frequency_boost: 0.0,
            high_pass_frequency: 0.65,
            composite_mode: BloomCompositeMode::Additive,
            max_mip_dimension: BLOOM_HEIGHT,
            ..Bloom::NATURAL
        };
        commands.entity(camera).insert(bloom);
    } else if has_bloom && !blooms {
        commands.entity(camera).remove::<(Bloom, Hdr)>();
    }
}

fn apply_settings(
    settings: Res<Settings>,
    mut window: Single<&mut Window>,
    mut canvas: ResMut<Canvas>,
) {
    canvas.high_contrast = settings.high_contrast;
    window.mode = if settings.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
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
