//! Tests of the real binary. They need Linux, for its shell, /dev, /proc, Xvfb, Weston and PulseAudio.

#![cfg(target_os = "linux")]

mod campaign;
mod desktop;
mod endings;
mod hints;
mod interactive;
mod online;
mod outputs;
mod progress;
mod refusals;
mod replay;
mod results;
mod screen;
mod sharing;
mod sim;
mod sound;
mod together;
mod window;

use std::{fs, process::Command};

use serde_json::Value;
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_deflection");

/// An empty folder to run the binary in, with no `assets/` and no display.
struct Sandbox(TempDir);

#[derive(Debug)]
struct Outcome {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Sandbox {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.0.path().join(name), contents).unwrap();
        self
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap_or_default()
    }

    /// A shell line, in which `$D` is the binary.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new("bash");
        command
            .args(["-o", "pipefail", "-c", line])
            .current_dir(&self.0)
            .env("D", BINARY);
        command
            .env("HOME", self.0.path())
            // There is no sound device, unless a test writes this file.
            .env("ALSA_CONFIG_PATH", self.0.path().join("alsa.conf"))
            .env("XDG_RUNTIME_DIR", self.0.path());
        for name in [
            "DISPLAY",
            "WAYLAND_DISPLAY",
            "XDG_CONFIG_HOME",
            "XDG_DATA_HOME",
        ] {
            command.env_remove(name);
        }
        command
    }

    fn run(&self, line: &str) -> Outcome {
        let output = self.command(line).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let outcome = Outcome {
            status: output.status.code(),
            out: text(&output.stdout),
            err: text(&output.stderr),
        };
        assert!(!outcome.err.contains("panicked"), "{line}: {outcome:?}");
        outcome
    }

    /// What a line prints, which must succeed.
    #[track_caller]
    fn out(&self, line: &str) -> String {
        let outcome = self.run(line);
        assert_eq!(outcome.status, Some(0), "{line}: {}", outcome.err);
        outcome.out
    }

    /// Checks that a line is refused quickly and in little memory, with these words.
    #[track_caller]
    fn refuses(&self, line: &str, words: &[&str]) {
        let outcome = self.run(&format!("ulimit -v 1000000 -t 20; {line}"));
        assert!(
            outcome.status == Some(2) && outcome.out.is_empty(),
            "{line}: {:?} {}",
            outcome.status,
            outcome.err
        );
        assert!(
            words.iter().all(|word| outcome.err.contains(word)),
            "{line}: {words:?} not all in {}",
            outcome.err
        );
    }
}

/// The whole lines of an event stream.
fn events(text: &str) -> Vec<Value> {
    text.split_inclusive('\n')
        .filter(|line| line.ends_with('\n'))
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}
