//! Opens the window, at a size that fits the screen.

use bevy::{
    prelude::*,
    window::{Monitor, PrimaryMonitor, PrimaryWindow},
};
use deflection_platform::IS_BROWSER;

/// The size where there is room, in logical pixels.
const USUAL: Vec2 = Vec2::new(1280.0, 720.0);
/// What is left for the window's frame and title, and for the desktop's panels.
const MARGIN: Vec2 = Vec2::new(80.0, 112.0);

/// The screens are known only once the app runs, so a desktop's window is not made with the app.
pub fn plugin(app: &mut App) {
    if !IS_BROWSER {
        app.add_systems(PreStartup, open);
    }
}

/// A page's window is made with the app, since WebGL2 finds an adapter only through a canvas.
pub fn made_with_the_app() -> Option<Window> {
    IS_BROWSER.then(window)
}

fn window() -> Window {
    Window {
        title: "Deflection".to_owned(),
        name: Some("deflection".to_owned()),
        // In a browser the page sizes the canvas, and chooses which keys it keeps for itself.
        canvas: Some("#game".to_owned()),
        prevent_default_event_handling: false,
        ..default()
    }
}

fn open(mut commands: Commands, monitors: Query<(&Monitor, Has<PrimaryMonitor>)>) {
    // The desktop chooses the screen. Where none is the primary one, it may choose any.
    let has_primary = monitors.iter().any(|(_, is_primary)| is_primary);
    let screens = monitors
        .iter()
        .filter(|(_, is_primary)| *is_primary || !has_primary)
        .map(|(monitor, _)| monitor.physical_size().as_vec2() / monitor.scale_factor as f32);
    let window = Window {
        resolution: size_on(screens).into(),
        ..window()
    };
    commands.spawn((window, PrimaryWindow));
}

/// The largest size of the usual shape, up to the usual size, that fits on each of these screens.
fn size_on(screens: impl Iterator<Item = Vec2>) -> UVec2 {
    let shares = screens.map(|screen| ((screen - MARGIN) / USUAL).min_element());
    // A screen that gives no size says nothing about what fits.
    let share = shares.filter(|share| *share > 0.0).fold(1.0, f32::min);
    (USUAL * share).round().as_uvec2().max(UVec2::ONE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_shrinks_only_for_a_screen_that_it_would_not_fit() {
        let size = |screens: &[[f32; 2]]| size_on(screens.iter().map(|screen| Vec2::from(*screen)));
        assert_eq!(size(&[]), uvec2(1280, 720));
        assert_eq!(size(&[[1920.0, 1080.0], [0.0, 0.0]]), uvec2(1280, 720));
        assert_eq!(size(&[[1920.0, 1080.0], [1280.0, 720.0]]), uvec2(1081, 608));
        assert_eq!(size(&[[720.0, 1280.0]]), uvec2(640, 360));
    }
}
