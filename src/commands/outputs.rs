//! Output files: refusing one that would destroy something, and writing a replay.

use std::path::{Path, PathBuf, is_separator};

use deflection_game::replay::Replay;
use deflection_platform::{
    check_writable, finish_undisturbed, is_same_file, is_stream, write_whole,
};
use deflection_store::Store;
use same_file::Handle;

use crate::failure::Failure;

/// The file that a flag names.
pub struct Output<'a> {
    pub flag: &'static str,
    pub path: &'a Path,
}

impl Output<'_> {
    /// Refuses a folder, the command's own input files, and what the game has saved in `saves` or in
    /// the platform's folders.
    pub fn check(
        &self,
        scenario: Option<&Path>,
        rules: Option<&Path>,
        saves: Option<PathBuf>,
    ) -> Result<(), Failure> {
        self.check_against([("the scenario", scenario), ("the rules", rules)], saves)
    }

    /// Refuses a folder, the saved files, and any of these input files, each with its description.
    pub fn check_against<const INPUTS: usize>(
        &self,
        inputs: [(&str, Option<&Path>); INPUTS],
        saves: Option<PathBuf>,
    ) -> Result<(), Failure> {
        if self.path.is_dir() || self.path.to_string_lossy().ends_with(is_separator) {
            return Err(self.refusal("is a folder"));
        }
        let inputs = (inputs.into_iter()).filter_map(|(what, path)| Some((what, path?.to_owned())));
        let saved = [saves, None].map(|folder| Store::new(folder).files());
        let saved = saved.into_iter().flatten();
        let mut precious = inputs.chain(saved.map(|path| ("the game's saved file", path)));
        match precious.find(|(_, path)| is_same_file(self.path, path)) {
            Some((what, path)) => {
                Err(self.refusal(&format!("would overwrite {what}, {}", path.display())))
            }
            None => Ok(()),
        }
    }

    /// All the checks for `--record`. A replay that cannot be written should say so before the run,
    /// not after it.
    pub fn check_record(
        path: &Path,
        scenario: Option<&Path>,
        rules: Option<&Path>,
        saves: Option<PathBuf>,
    ) -> Result<(), Failure> {
        let flag = "--record";
        let output = Output { flag, path };
        output.check(scenario, rules, saves)?;
        output.check_redirections()?;
        check_writable(path).map_err(|error| Failure::writing(path, error))
    }

    /// Refuses a file that standard input comes from, or that standard output goes to.
    fn check_redirections(&self) -> Result<(), Failure> {
        let Some(Ok(own)) = self.path.is_file().then(|| Handle::from_path(self.path)) else {
            return Ok(());
        };
        for (what, stream) in [("input", Handle::stdin()), ("output", Handle::stdout())] {
            if stream.is_ok_and(|stream| stream == own) {
                return Err(self.refusal(&format!("would overwrite standard {what}")));
            }
        }
        Ok(())
    }

    fn refusal(&self, problem: &str) -> Failure {
        let (flag, path) = (self.flag, self.path.display());
        Failure::Refused(format!("{flag} {path} {problem}; name another file"))
    }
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
