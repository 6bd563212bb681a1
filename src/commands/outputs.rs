//! Output files: refusing one that would destroy something, and writing a replay.

use std::path::{Path, PathBuf, is_separator};

use deflection_game::replay::Replay;
use deflection_platform::{
    check_writable, finish_undisturbed, is_same_file, is_stream, write_whole,
};
use deflection_store::Store;
use same_file::Handle;

use crate::failure::Failure;

/// What a command's output must not overwrite: its input files, and all that the game has saved.
pub struct Protected(Vec<(&'static str, PathBuf)>);

impl Protected {
    /// These input files, each with its description, and the saved files, both in `saves` and in
    /// the platform's folders.
    pub fn new(inputs: &[(&'static str, Option<&PathBuf>)], saves: Option<PathBuf>) -> Self {
        let inputs = (inputs.iter()).filter_map(|&(what, path)| Some((what, path?.clone())));
        let saved = [saves, None].map(|folder| Store::new(folder).files());
        let saved = saved.into_iter().flatten();
        let saved = saved.map(|path| ("the game's saved file", path));
        Self(inputs.chain(saved).collect())
    }

    /// Refuses the path that a flag names, if it is a folder or one of these files.
    pub fn check(&self, flag: &str, path: &Path) -> Result<(), Failure> {
        if path.is_dir() || path.to_string_lossy().ends_with(is_separator) {
            return Err(refusal(flag, path, "is a folder"));
        }
        if let Some((what, file)) = self.0.iter().find(|(_, file)| is_same_file(path, file)) {
            let problem = format!("would overwrite {what}, {}", file.display());
            return Err(refusal(flag, path, &problem));
        }
        Ok(())
    }

    /// All the checks for `--record`. It also refuses a file that standard input comes from, or that
    /// standard output goes to. A replay that cannot be written should say so before the run.
    pub fn check_record(&self, path: &Path) -> Result<(), Failure> {
        self.check("--record", path)?;
        if let Some(Ok(own)) = path.is_file().then(|| Handle::from_path(path)) {
            for (what, stream) in [("input", Handle::stdin()), ("output", Handle::stdout())] {
                if stream.is_ok_and(|stream| stream == own) {
                    let problem = format!("would overwrite standard {what}");
                    return Err(refusal("--record", path, &problem));
                }
            }
        }
        check_writable(path).map_err(|error| Failure::writing(path, error))
    }
}

fn refusal(flag: &str, path: &Path, problem: &str) -> Failure {
    let path = path.display();
    Failure::Refused(format!("{flag} {path} {problem}; name another file"))
}

/// Writes a replay, as a command's last act.
pub fn write_replay(replay: &Replay, path: &Path) -> Result<(), Failure> {
    let bytes = (replay.to_bytes()).map_err(|problem| Failure::writing(path, problem))?;
    write_file(&bytes, path)
}

/// Writes a file, as a command's last act.
pub fn write_file(bytes: &[u8], path: &Path) -> Result<(), Failure> {
    // Ctrl-C would now leave half a file behind. A pipe leaves none, and may never be read.
    if !is_stream(path) {
        finish_undisturbed();
    }
    write_whole(path, bytes).map_err(|error| Failure::writing(path, error))
}
