//! Saves the game and ends the event stream, however the app ends.
//!
//! | ending | what notices it |
//! | --- | --- |
//! | Quit, a closed window, a signal | an `AppExit` in `Last` |
//! | Cmd-Q, a lost graphics device, a panic | the world is cleared or dropped |
//! | a lost display, for which Xlib calls `exit` | [`LastSave::run_at_exit`] |
//! | SIGKILL, a power cut | nothing: the next start reads the journal |

use deflection_platform::{Shared, at_exit, print_error};

use crate::{EventFile, prelude::*, unsaved::UnsavedGame};

pub(super) fn plugin(app: &mut App) {
    let world = app.world();
    let store = world.resource::<Store>();
    let last_save = LastSave {
        game: world.resource::<UnsavedGame>().clone(),
        events: world.resource::<EventFile>().clone(),
        store: default(),
        failures: store.failures.clone(),
    };
    *last_save.store.lock() = Some(store.clone());
    let save = (|last_save: Res<LastSave>| last_save.run()).run_if(on_message::<AppExit>);
    app.insert_resource(SaveWhenDropped(last_save.clone()))
        .insert_resource(last_save)
        .add_systems(Last, save.after(bevy::window::ExitSystems));
}

/// All that the last save needs. It does without the app.
#[derive(Resource, Clone)]
pub struct LastSave {
    game: UnsavedGame,
    events: EventFile,
    /// The store to save to. The first save takes it.
    store: Shared<Option<Store>>,
    failures: Shared<Vec<String>>,
}

impl LastSave {
    /// Saves, and says on the terminal what could not be saved, now or earlier. Only the first call
    /// does anything.
    pub fn run(&self) {
        let Some(mut store) = self.store.lock().take() else {
            return;
        };
        store.warnings.clear();
        self.game.save(&mut store);
        self.events.end_game();
        self.events.flush(&mut store);
        let failures = self.failures.lock();
        store.warnings.retain(|notice| !failures.contains(notice));
        for notice in &store.warnings {
            print_error(format_args!("warning: {notice}"));
        }
        for failure in failures.iter() {
            print_error(format_args!("error: {failure}"));
        }
    }

    /// Has it run if a library ends the process.
    pub fn run_at_exit(&self) {
        at_exit(SaveWhenDropped(self.clone()));
    }

    /// Whether anything, since the start, could not be saved.
    pub fn has_failed(&self) -> bool {
        !self.failures.lock().is_empty()
    }
}

#[derive(Resource)]
struct SaveWhenDropped(LastSave);

impl Drop for SaveWhenDropped {
    fn drop(&mut self) {
        self.0.run();
    }
}
