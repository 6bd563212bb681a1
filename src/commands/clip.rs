//! `deflection replay --clip`.

use std::path::Path;

use deflection_game::replay::Replay;
use deflection_physics::TICK_RATE;
use deflection_platform::check_writable;
use deflection_screens::clips;
use deflection_store::Settings;

use super::outputs::{Output, write_file};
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
    let problem = if first > last {
        Some("ends before it begins".to_owned())
    } else if first > end {
        Some(format!(
            "begins after the replay's end, at {:.1} s",
            end as f64 / rate
        ))
    } else {
        let longest = clips::LONGEST as f64 / rate;
        (last.min(end) - first > clips::LONGEST).then(|| format!("is longer than {longest} s"))
    };
    if let Some(problem) = problem {
        return Err(Failure::Refused(format!("--clip {from} {to} {problem}")));
    }
    let output = Output {
        flag: "--out",
        path,
    };
    output.check_against(
        [("the replay", Some(&*args.file))],
        args.window.config_dir.clone(),
    )?;
    check_writable(path).map_err(|error| Failure::writing(path, error))?;

    // The same command gives the same file, whatever the player's settings.
    let ticks = first..=last.min(end);
    let gif = clips::of_replay(replay, ticks, args.window.gizmos, Settings::default());
    write_file(&gif.map_err(|error| Failure::writing(path, error))?, path)
}
