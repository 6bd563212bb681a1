//! Work on saved data that goes on while the window does, and reading the files again after it.

use bevy::prelude::*;
use deflection_platform::run_job;

use crate::{SavedCampaign, Scores, Settings, Store};

/// The seconds between tries at a save that has failed.
const RETRY_EVERY: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, (finish, retry));
}

/// What a store and its jobs share.
#[derive(Default)]
pub(crate) struct Jobs {
    /// How many have started, and have not been reported yet.
    running: usize,
    /// The warnings and the confirmations of each that has finished.
    finished: Vec<[Vec<String>; 2]>,
    pub progress: Option<String>,
    pub has_new_settings: bool,
}

impl Store {
    /// Starts work with a store of its own, whose notices are shown when it ends. It must yield every few
    /// milliseconds, since a page has only one thread. It may be cut short when the game ends.
    pub fn start_job(&self, work: impl AsyncFnOnce(&mut Self) + Send + 'static) {
        let mut own = self.another();
        self.jobs.lock().running += 1;
        run_job(move || async move {
            work(&mut own).await;
            let mut jobs = own.jobs.lock();
            jobs.progress = None;
            jobs.finished.push([own.warnings, own.confirmations]);
        });
    }

    /// Whether any job is under way.
    pub fn is_busy(&self) -> bool {
        self.jobs.lock().running > 0
    }

    /// How far a job has got, in words.
    pub fn progress(&self) -> Option<String> {
        self.jobs.lock().progress.clone()
    }

    /// Says what a job is doing and how far it has got, and lets the window have its turn.
    pub async fn report_progress(&self, what: &str, done: usize, all: usize) {
        let per_cent = 100 * done as u64 / all.max(1) as u64;
        self.jobs.lock().progress = Some(format!("{what}: {per_cent}%"));
        bevy::tasks::futures_lite::future::yield_now().await;
    }

    /// Tries again each change that could not be saved.
    pub fn save_again(&mut self) {
        self.save_file_again::<Settings>();
        self.save_file_again::<Scores>();
        self.save_file_again::<SavedCampaign>();
    }

    /// What a file holds. Two tabs can save at the same instant, and then it lacks what one of them
    /// added, so `add` puts back whatever it lacks.
    fn reconcile<T: crate::Saved>(&mut self, add: impl Fn(&mut T)) -> T {
        let saved: T = self.load();
        let mut whole = saved.clone();
        add(&mut whole);
        if whole != saved {
            self.update(add);
        }
        whole
    }
}

/// Reads the scores and the campaign again, because something else may have changed them.
pub fn read_records(world: &mut World) {
    let known = world.resource::<Scores>().clone();
    let sphere = world.resource::<SavedCampaign>().clone();
    let mut store = world.resource_mut::<Store>();
    let scores = store.reconcile(|scores: &mut Scores| drop(scores.merge(&known)));
    let campaign = store.reconcile(|campaign: &mut SavedCampaign| campaign.add_endings(&sphere));
    world.insert_resource(scores);
    world.insert_resource(campaign);
}

fn finish(mut commands: Commands, mut store: ResMut<Store>, mut settings: ResMut<Settings>) {
    let shared = store.jobs.clone();
    let mut jobs = shared.lock();
    let finished = std::mem::take(&mut jobs.finished);
    jobs.running -= finished.len();
    if std::mem::take(&mut jobs.has_new_settings) {
        // The window stays as it is.
        *settings = Settings {
            full_screen: settings.full_screen,
            ..store.load()
        };
    }
    for [warnings, confirmations] in finished {
        if warnings.len() + confirmations.len() > 0 {
            commands.queue(read_records);
        }
        store.warnings.extend(warnings);
        store.confirmations.extend(confirmations);
    }
}

fn retry(store: Res<Store>, time: Res<Time<Real>>, mut waited: Local<f32>) {
    *waited += time.delta_secs();
    if !store.has_unsaved() || store.is_busy() {
        *waited = 0.0;
    } else if *waited >= RETRY_EVERY {
        store.start_job(async |store| store.save_again());
    }
}
