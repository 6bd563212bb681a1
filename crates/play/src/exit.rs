//! Saves the game and ends the event stream, however the app ends.
//!
//! | ending | what notices it |
//! | --- | --- |
//! | Quit, a closed window, a signal | an `AppExit` in `Last` |
//! | Cmd-Q, a lost graphics device, a panic | the world is cleared or dropped |
//! | a lost display, for which Xlib calls `exit` | [`LastSave::run_at_exit`] |
//! | SIGKILL, a power cut | nothing: the next start reads the journal |

use deflection_platform::{Shared, at_exit, exit_with_failure, print_error};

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
    let save = (|last_save: Res<LastSave>| _ = last_save.run()).run_if(on_message::<AppExit>);
    app.insert_resource(SaveWhenDropped::new(&last_save))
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
    /// does anything, and gives true.
    pub fn run(&self) -> bool {
        let Some(mut store) = self.store.lock().take() else {
            return false;
        };
        store.warnings.clear();
        self.game.save(&mut store);
        store.save_again();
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
        true
    }

    /// Has a failure to save give status 1 after Cmd-Q too, when the system would end the process with 0
    /// as soon as the world had been cleared.
    pub fn set_status_when_cleared(world: &mut World) {
        world.resource_mut::<SaveWhenDropped>().sets_status = true;
    }

    /// Makes the last save happen even if a library ends the process.
    pub fn run_at_exit(&self) {
        at_exit(SaveWhenDropped::new(self));
    }

    /// Whether anything, since the start, could not be saved.
    pub fn has_failed(&self) -> bool {
        !self.failures.lock().is_empty()
    }
}

#[derive(Resource)]
struct SaveWhenDropped {
    last_save: LastSave,
    sets_status: bool,
}

impl SaveWhenDropped {
    fn new(last_save: &LastSave) -> Self {
        Self {
            last_save: last_save.clone(),
            sets_status: false,
        }
    }
}

impl Drop for SaveWhenDropped {
    fn drop(&mut self) {
        let has_failed = self.last_save.run() && self.last_save.has_failed();
        if has_failed && self.sets_status && !std::thread::panicking() {
            exit_with_failure("not everything was saved; see above");
        }
    }
}
