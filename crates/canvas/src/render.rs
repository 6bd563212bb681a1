//! Puts the canvas on the screen, in one render pass of its own.
//!
//! With no bloom that pass draws straight into the window. Bevy's usual ones would clear a depth
//! buffer and copy the whole picture too, which costs a software adapter more than the lines do.

use bevy::{
    asset::uuid_handle,
    core_pipeline::{Core2d, Core2dSystems},
    ecs::schedule::ScheduleLabel,
    mesh::VertexBufferLayout,
    post_process::bloom::Bloom,
    prelude::*,
    render::{
        Extract, GpuResourceAppExt, RenderApp,
        camera::CameraRenderGraph,
        render_resource::*,
        renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery},
        view::ViewTarget,
    },
};

use crate::{
    canvas::Canvas,
    quads::{self, Corner},
};

const SHADER: Handle<Shader> = uuid_handle!("6f1d7c0e-52b4-4a53-9a0e-3c8e1d5b7a21");

/// Renders the canvas. It needs a graphics adapter.
pub fn plugin(app: &mut App) {
    let shader = Shader::from_wgsl(include_str!("../../../assets/lines.wgsl"), "lines.wgsl");
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    shaders
        .insert(&SHADER, shader)
        .expect("a fixed id is never stale");
    app.add_systems(Last, choose_passes);
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer
            .init_gpu_resource::<Lines>()
            .add_systems(ExtractSchedule, extract)
            .add_systems(LinesOnly, draw_into_window)
            .add_systems(
                Core2d,
                draw_for_bloom.in_set(Core2dSystems::EarlyPostProcess),
            );
    }
}

/// What renders a camera that has no bloom.
#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
struct LinesOnly;

fn choose_passes(mut cameras: Query<(&mut CameraRenderGraph, Has<Bloom>)>) {
    for (mut passes, has_bloom) in &mut cameras {
        if has_bloom {
            passes.set(Core2d)
        } else {
            passes.set(LinesOnly)
        }
    }
}

/// The buffers and the pipelines with which the adapter draws the lines.
#[derive(Resource)]
struct Lines {
    corners: RawBufferVec<Corner>,
    indices: RawBufferVec<u32>,
    /// One for each format that has been drawn into.
    pipelines: Vec<(TextureFormat, CachedRenderPipelineId)>,
}

impl Default for Lines {
    fn default() -> Self {
        Self {
            corners: RawBufferVec::new(BufferUsages::VERTEX),
            indices: RawBufferVec::new(BufferUsages::INDEX),
            pipelines: Vec::new(),
        }
    }
}

fn extract(
    mut lines: If<ResMut<Lines>>,
    canvas: Extract<Res<Canvas>>,
    windows: Extract<Query<&Window>>,
    cameras: Extract<Query<&Camera>>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    let is_rendered = cameras.iter().any(|camera| camera.is_active);
    let Some(window) = windows.iter().next().filter(|_| is_rendered) else {
        return;
    };
    quads::fill(lines.corners.values_mut(), &canvas, window);
    // The buffers grow in steps, and the indices change only then.
    let room = lines.corners.len().next_power_of_two();
    if room > lines.corners.capacity() {
        lines.corners.reserve(room, &device);
        let firsts = (0..room as u32).step_by(4);
        let indices = firsts.flat_map(|first| [0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        *lines.indices.values_mut() = indices.collect();
        lines.indices.write_buffer(&device, &queue);
    }
    lines.corners.write_buffer(&device, &queue);
}

fn draw_into_window(
    view: ViewQuery<&ViewTarget>,
    mut lines: ResMut<Lines>,
    cache: Res<PipelineCache>,
    context: RenderContext,
) {
    let target = view.into_inner();
    let window = target.out_texture_color_attachment(Some(LinearRgba::BLACK));
    if let Some((window, format)) = window.zip(target.out_texture_view_format()) {
        lines.draw(window, format, &cache, context);
    }
}

fn draw_for_bloom(
    view: ViewQuery<&ViewTarget>,
    mut lines: ResMut<Lines>,
    cache: Res<PipelineCache>,
    context: RenderContext,
) {
    let target = view.into_inner();
    let (picture, format) = (target.get_color_attachment(), target.main_texture_format());
    lines.draw(picture, format, &cache, context);
}

impl Lines {
    fn draw(
        &mut self,
        picture: RenderPassColorAttachment,
        format: TextureFormat,
        cache: &PipelineCache,
        mut context: RenderContext,
    ) {
        let known = self.pipelines.iter().find(|(known, _)| *known == format);
        let id = known.map(|(_, id)| *id).unwrap_or_else(|| {
            let id = cache.queue_render_pipeline(pipeline(format));
            self.pipelines.push((format, id));
            id
        });
        let pipeline = cache.get_render_pipeline(id);
        let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
            label: Some("lines"),
            color_attachments: &[Some(picture)],
            ..default()
        });
        if let (Some(pipeline), Some(corners), Some(indices)) =
            (pipeline, self.corners.buffer(), self.indices.buffer())
        {
            pass.set_render_pipeline(pipeline);
            pass.set_vertex_buffer(0, corners.slice(..));
            pass.set_index_buffer(indices.slice(..), IndexFormat::Uint32);
            pass.draw_indexed(0..self.corners.len() as u32 / 4 * 6, 0, 0..1);
        }
    }
}

fn pipeline(format: TextureFormat) -> RenderPipelineDescriptor {
    use VertexFormat::{Float32x2, Float32x3, Float32x4};
    let formats = [Float32x2, Float32x3, Float32x2, Float32x4];
    let corner = VertexBufferLayout::from_vertex_formats(VertexStepMode::Vertex, formats);
    // The brighter of two lines shows, so joints leave no beads and order does not matter.
    let brighter = BlendComponent {
        src_factor: BlendFactor::One,
        dst_factor: BlendFactor::One,
        operation: BlendOperation::Max,
    };
    let target = ColorTargetState {
        format,
        blend: Some(BlendState {
            color: brighter,
            alpha: brighter,
        }),
        write_mask: ColorWrites::ALL,
    };
    RenderPipelineDescriptor {
        label: Some("lines".into()),
        vertex: VertexState {
            shader: SHADER,
            buffers: vec![corner],
            ..default()
        },
        fragment: Some(FragmentState {
            shader: SHADER,
            targets: vec![Some(target)],
            ..default()
        }),
        ..default()
    }
}
