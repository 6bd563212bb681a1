//! Keeps a stream of sound playing on the default device, whatever becomes of that.

mod device;
#[cfg(test)]
mod tests;

use std::{thread, time::Duration};

/// How often a stream that is playing is checked.
const CHECK: Duration = Duration::from_millis(250);
/// A device that takes no samples for this many checks has gone, though it has not said so.
const STALLED: u32 = 12;
/// The wait before a device is opened again. It doubles for as long as that does not help.
const SHORTEST_WAIT: Duration = Duration::from_millis(50);
const LONGEST_WAIT: Duration = Duration::from_secs(2);

/// Plays what `fill` makes until the process ends. It is given room for left and right samples in
/// turn, and the device's frames a second. While there is no device, it is not called.
pub fn play_sound(fill: impl Fn(&mut [f32], u32) + Clone + Send + 'static) {
    let play = move || {
        let mut keeper = Keeper::new(|| device::open(fill.clone()));
        loop {
            thread::sleep(keeper.check());
        }
    };
    // With no thread to spare, the game is silent.
    let _ = thread::Builder::new().name("speaker".into()).spawn(play);
}

/// A stream on a device. Dropping it closes it.
trait Output {
    /// Whether the device has failed, or is no longer the default.
    fn is_lost(&self) -> bool;
    /// Whether the device has taken samples since this was last asked.
    fn has_played(&self) -> bool;
}

/// Opens an output, and opens it again when it is lost.
struct Keeper<O, F> {
    open: F,
    output: Option<O>,
    silent_checks: u32,
    wait: Duration,
}

impl<O: Output, F: FnMut() -> Option<O>> Keeper<O, F> {
    fn new(open: F) -> Self {
        Self {
            open,
            output: None,
            silent_checks: 0,
            wait: SHORTEST_WAIT,
        }
    }

    /// Does what is needed, and gives the time until the next check.
    fn check(&mut self) -> Duration {
        match &self.output {
            None => (self.output, self.silent_checks) = ((self.open)(), 0),
            Some(output) if output.is_lost() || self.silent_checks >= STALLED => self.output = None,
            Some(output) if output.has_played() => {
                (self.silent_checks, self.wait) = (0, SHORTEST_WAIT);
            }
            Some(_) => self.silent_checks += 1,
        }
        if self.output.is_some() {
            return CHECK;
        }
        let wait = self.wait;
        self.wait = LONGEST_WAIT.min(2 * wait);
        wait
    }
}
