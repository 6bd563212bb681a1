//! An app that draws as the window does, with no window, and keeps what it draws.

use std::time::Duration;

use bevy::ecs::schedule::SingleThreadedExecutor;
use deflection_canvas::{Align, Film, font};
use deflection_draw::Overlays;
use deflection_input::{Device, KeyNames, MouseAim, NamesClicks, TouchControls};
use deflection_play::{FIRST_PLAYER, ShownFrame};

use crate::prelude::*;

/// A clip's size in pixels.
const SIZE: UVec2 = UVec2::new(960, 540);

pub(super) struct Studio {
    pub app: App,
    pub film: Film,
}

/// A line, and any smaller words under it.
#[derive(Resource, Default)]
struct Caption(String, String);

impl Studio {
    pub fn new(mode: Mode, backdrop: Backdrop, gizmos: bool, settings: Settings) -> Self {
        let mut app = App::empty();
        app.init_resource::<Schedules>()
            .add_plugins((
                deflection_platform::plugin,
                deflection_canvas::plugin,
                deflection_draw::plugin,
            ))
            .insert_non_send(CurrentGame::default())
            .init_resource::<ShownFrame>()
            .init_resource::<KeyNames>()
            .init_resource::<Device>()
            .init_resource::<MouseAim>()
            .init_resource::<NamesClicks>()
            .init_resource::<TouchControls>()
            .init_resource::<Time>()
            .init_resource::<Time<Real>>()
            .init_resource::<Caption>()
            .add_systems(Update, write_caption.in_set(Phase::Layout));
        let world = app.world_mut();
        world.spawn(Window {
            resolution: SIZE.into(),
            ..default()
        });
        world.resource_mut::<Canvas>().high_contrast = settings.high_contrast;
        world.resource_mut::<ShownFrame>().viewer = Some(FIRST_PLAYER);
        world.resource_mut::<ShownMode>().mode = mode;
        world.resource_mut::<Overlays>().gizmos = gizmos;
        // A shake would change every pixel, and double the file.
        world.insert_resource(Settings {
            shake: false,
            ..settings
        });
        backdrop.apply(world);
        for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        Self {
            app,
            film: default(),
        }
    }

    pub fn shown(&mut self) -> Mut<'_, ShownFrame> {
        self.app.world_mut().resource_mut()
    }

    pub fn mode(&self) -> ShownMode {
        *self.app.world().resource()
    }

    pub fn caption(&mut self, line: String, more: String) {
        self.app.insert_resource(Caption(line, more));
    }

    /// Draws what is shown, this long after the last time.
    pub fn draw(&mut self, seconds: f32) {
        let world = self.app.world_mut();
        (world.resource_mut::<Time>()).advance_by(Duration::from_secs_f32(seconds));
        world.run_schedule(First);
        world.run_schedule(Update);
        let mut shown = self.shown();
        shown.events.clear();
        shown.is_cut = false;
    }

    /// Adds what was last drawn to the film, for so many hundredths of a second.
    pub fn keep(&mut self, hundredths: u16) {
        self.film.add(self.app.world().resource(), hundredths);
    }
}

fn write_caption(mut canvas: ResMut<Canvas>, caption: Res<Caption>) {
    let Caption(line, more) = &*caption;
    let (foot, width) = (22.0 - canvas.half.y, canvas.text_width());
    let height =
        |text, size| font::wrap(text, size, width).len() as f32 * font::LINE_SPACING * size;
    let size = font::size_to_fit(line, 16.0, 0.99 * width).max(13.0);
    let top = foot + height(line, size) + height(more, 12.0);
    let next = canvas.paragraph(top, size, palette::HIGHLIGHT, line);
    canvas.paragraph(next, 12.0, palette::TEXT.thin(), more);
    let corner = vec2(canvas.half.x - 16.0, foot - 4.0);
    canvas.text(corner, Align::Right, 10.0, palette::QUIET, "Deflection");
    canvas.gives_way = true;
}
