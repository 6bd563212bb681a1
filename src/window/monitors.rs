//! Keeps the window when its monitor goes, as when a laptop's lid is shut.

use bevy::{prelude::*, window::OnMonitor};

/// Bevy despawns a monitor's windows with it, which would end the game. So no window is left on one.
pub fn plugin(app: &mut App) {
    app.add_observer(|inserted: On<Insert, OnMonitor>, mut commands: Commands| {
        commands.entity(inserted.entity).try_remove::<OnMonitor>();
    });
}
