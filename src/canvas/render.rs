//! Puts the canvas on the screen: one mesh, with a quad for each line.

use bevy::{
    asset::{RenderAssetUsages, uuid_handle},
    camera::visibility::NoFrustumCulling,
    mesh::{Indices, MeshVertexBufferLayoutRef, PrimitiveTopology},
    prelude::*,
    render::render_resource::{
        AsBindGroup, BlendComponent, BlendFactor, BlendOperation, BlendState,
        RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin},
};

use super::{Canvas, Line, stroke::Stroke};
use crate::schedule::Phase;

const SHADER: Handle<Shader> = uuid_handle!("6f1d7c0e-52b4-4a53-9a0e-3c8e1d5b7a21");

/// Renders the canvas. It needs a graphics adapter.
pub fn plugin(app: &mut App) {
    let shader = Shader::from_wgsl(include_str!("../../assets/lines.wgsl"), "lines.wgsl");
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    shaders
        .insert(&SHADER, shader)
        .expect("a fixed id is never stale");
    app.add_plugins(Material2dPlugin::<LineMaterial>::default())
        .add_systems(Startup, spawn)
        .add_systems(Update, rebuild.after(Phase::Finish).run_if(is_rendered));
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
struct LineMaterial {}

impl Material2d for LineMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        // The brighter of two lines shows, so joints leave no beads and order does not matter.
        let brighter = BlendComponent {
            src_factor: BlendFactor::One,
            dst_factor: BlendFactor::One,
            operation: BlendOperation::Max,
        };
        for target in descriptor
            .fragment
            .iter_mut()
            .flat_map(|fragment| &mut fragment.targets)
            .flatten()
        {
            target.blend = Some(BlendState {
                color: brighter,
                alpha: brighter,
            });
        }
        Ok(())
    }
}

/// A mesh that is never drawn or changed. Without it Bevy's buffers would be empty for a moment
/// each time that the canvas's mesh is replaced, and would be freed and made again in every frame.
#[derive(Resource)]
struct Placeholder {
    _mesh: Handle<Mesh>,
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<LineMaterial>>,
) {
    let mesh = Mesh2d(meshes.add(Quads::default().into_mesh()));
    commands.insert_resource(Placeholder {
        _mesh: meshes.add(Quads::default().into_mesh()),
    });
    commands.spawn((
        mesh,
        MeshMaterial2d(materials.add(LineMaterial {})),
        NoFrustumCulling,
    ));
}

fn is_rendered(cameras: Query<&Camera>) -> bool {
    cameras.iter().any(|camera| camera.is_active)
}

fn rebuild(
    canvas: Res<Canvas>,
    window: Single<&Window>,
    mesh: Single<&Mesh2d>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let half = window.physical_size().as_vec2().max(Vec2::ONE) / 2.0;
    let mut quads = Quads::default();
    // A shape or a text is many lines in one pen.
    for lines in canvas.lines.chunk_by(|a, b| a.pen == b.pen) {
        let stroke = Stroke::new(lines[0].pen, window.scale_factor(), canvas.high_contrast);
        for Line { ends, .. } in lines {
            quads.add(ends.map(|end| end * half / canvas.half), half, &stroke);
        }
    }
    for haze in canvas.hazes.iter().filter(|_| !canvas.high_contrast) {
        let pixels = half / canvas.half;
        quads.add(
            [haze.centre * pixels; 2],
            half,
            &Stroke::haze(haze, pixels.x),
        );
    }
    if let Some(mut mesh) = meshes.get_mut(&mesh.0) {
        *mesh = quads.into_mesh();
    }
}

/// The attributes that `assets/lines.wgsl` describes.
#[derive(Default)]
struct Quads {
    positions: Vec<[f32; 3]>,
    shapes: Vec<[f32; 3]>,
    offsets: Vec<[f32; 2]>,
    colours: Vec<[f32; 4]>,
}

impl Quads {
    /// Adds a line whose ends are in pixels from the middle of a window of this half size.
    fn add(&mut self, [from, to]: [Vec2; 2], half: Vec2, stroke: &Stroke) {
        let Stroke {
            width,
            reach,
            colour,
            margin,
        } = *stroke;
        let (middle, along) = (from.midpoint(to), (to - from).normalize_or(Vec2::X));
        let half_length = from.distance(to) / 2.0;
        for corner in [
            Vec2::NEG_ONE,
            Vec2::new(1.0, -1.0),
            Vec2::ONE,
            Vec2::new(-1.0, 1.0),
        ] {
            let offset = corner * Vec2::new(half_length + margin, margin);
            self.positions
                .push(((middle + along.rotate(offset)) / half).extend(0.5).into());
            self.shapes.push([half_length, width / 2.0, reach]);
            self.offsets.push(offset.into());
            self.colours.push(colour.to_f32_array());
        }
    }

    fn into_mesh(mut self) -> Mesh {
        // The renderer cannot hold an empty mesh.
        self.add([Vec2::ZERO; 2], Vec2::ONE, &Stroke::default());
        let quads = (0..self.positions.len() as u32).step_by(4);
        let indices = quads.flat_map(|first| [0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        Mesh::new(
            PrimitiveTopology::TriangleList,
            RenderAssetUsages::default(),
        )
        .with_inserted_indices(Indices::U32(indices.collect()))
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.shapes)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.offsets)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours)
    }
}
