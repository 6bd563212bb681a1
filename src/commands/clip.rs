//! `deflection replay --clip`.

use std::path::Path;

use deflection_game::replay::Replay;
use deflection_physics::TICK_RATE;
use deflection_platform::check_writable;
use deflection_screens::clips;
use deflection_store::Settings;

use super::outputs::{Protected, write_file};
use crate::{cli::ReplayArgs, failure::Failure};

/// Saves the part between two times, in seconds. One that runs past the replay's end stops there.
pub fn run(
    replay: &Replay,
    [from, to]: [f64; 2],
    path: &Path,
    args: &ReplayArgs,
) -> Result<(), Failure> {
    let (rate, end) = (TICK_RATE as f64, replay.track.ticks());
    let [first, last] = [from, to].map(|seconds| (seconds * rate).round() as u64);
    let refuse = |problem: &str| Err(Failure::Refused(format!("--clip {from} {to} {problem}")));
    if first > last {
        return refuse("ends before it begins");
    } else if first > end {
        let end = end as f64 / rate;
        return refuse(&format!("begins after the replay's end, at {end:.1} s"));
    } else if last.min(end) - first > clips::LONGEST {
        let longest = clips::LONGEST as f64 / rate;
        return refuse(&format!("is longer than {longest} s"));
    }
    let inputs = [("the replay", Some(&args.file))];
    Protected::new(&inputs, args.window.config_dir.clone()).check("--out", path)?;
    check_writable(path).map_err(|error| Failure::writing(path, error))?;

    // The same command gives the same file, whatever the player's settings.
    let ticks = first..=last.min(end);
    let gif = clips::of_replay(replay, ticks, args.window.gizmos, Settings::default());
    write_file(&gif.map_err(|error| Failure::writing(path, error))?, path)
}
