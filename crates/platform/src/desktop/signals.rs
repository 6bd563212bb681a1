//! Requests from outside to end the process.

use bevy::prelude::*;

/// Makes a logout, a shutdown, a closed terminal, Ctrl-C and Ctrl-\ ways to quit like any other.
/// Add it before Bevy's plugins, which then leave Ctrl-C alone. On Windows it does nothing, and
/// they handle Ctrl-C.
pub fn quit_on_signals(app: &mut App) {
    #[cfg(unix)]
    unix::plugin(app);
    #[cfg(not(unix))]
    let _ = app;
}

/// Ignores requests to end the process from now on, for a command that has only a file left to write.
pub fn finish_undisturbed() {
    #[cfg(unix)]
    for signal in unix::signals() {
        let _ = signal_hook::flag::register(signal, std::sync::Arc::default());
    }
}

/// Catches requests to end the process, and returns a function that says whether one has come.
pub fn watch_for_stop() -> impl Fn() -> bool {
    let is_asked = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
    #[cfg(unix)]
    for signal in unix::signals() {
        let _ = signal_hook::flag::register(signal, is_asked.clone());
    }
    move || is_asked.load(std::sync::atomic::Ordering::Relaxed)
}

#[cfg(unix)]
mod unix {
    use std::time::Duration;

    use bevy::{
        prelude::*,
        winit::{EventLoopProxyWrapper, WinitUserEvent},
    };
    use signal_hook::{
        consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM},
        iterator::Signals,
        low_level::emulate_default_handler,
    };

    use crate::{desktop::in_background, shared::Shared, stopwatch::Stopwatch};

    /// A logout sends several signals at once. One that comes this long after the first is from
    /// somebody who has tired of waiting, and ends the process there and then.
    const GRACE: Duration = Duration::from_secs(3);

    pub fn signals() -> Vec<i32> {
        let mut signals = vec![SIGTERM, SIGINT, SIGQUIT];
        signals.extend(
            ignores_hangups()
                .is_none_or(|ignores| !ignores)
                .then_some(SIGHUP),
        );
        signals
    }

    /// Whether the game was started with `nohup`, where the system says.
    fn ignores_hangups() -> Option<bool> {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        let mask = status
            .lines()
            .find_map(|line| line.strip_prefix("SigIgn:"))?;
        Some((u64::from_str_radix(mask.trim(), 16).ok()? >> (SIGHUP - 1)) & 1 == 1)
    }

    #[derive(Default)]
    struct Request {
        since: Option<Stopwatch>,
        /// Makes an idle window run a frame.
        wake: Option<Box<dyn Fn() + Send>>,
    }

    pub fn plugin(app: &mut App) {
        let Ok(mut signals) = Signals::new(signals()) else {
            return;
        };
        let request = Shared::<Request>::default();
        let for_thread = request.clone();
        in_background(move || {
            for signal in &mut signals {
                let mut request = for_thread.lock();
                if request.since.get_or_insert_with(Stopwatch::start).elapsed() > GRACE {
                    let _ = emulate_default_handler(signal);
                }
                request.wake.iter().for_each(|wake| wake());
            }
        });
        let quit = move |proxy: Res<EventLoopProxyWrapper>, mut exits: MessageWriter<AppExit>| {
            let mut request = request.lock();
            request.wake.get_or_insert_with(|| {
                let proxy = (**proxy).clone();
                Box::new(move || proxy.send_event(WinitUserEvent::WakeUp).unwrap_or_default())
            });
            if request.since.is_some() {
                exits.write(AppExit::Success);
            }
        };
        app.add_systems(PreUpdate, quit);
    }
}
