//! The ways in which a command ends badly, and the exit status of each.

use std::{fmt::Display, io, path::Path, process::ExitCode};

use deflection_game::LoadError;
use deflection_platform::print_error;

/// Why a command stopped.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Bad usage or bad input: status 2.
    #[error("{0}")]
    Refused(String),
    /// A check, a write or a connection failed: status 1.
    #[error("{0}")]
    Failed(String),
    /// Whoever was reading the output has all that they want, which is no error.
    #[error("the output was closed")]
    ClosedPipe,
}

impl Failure {
    /// The failure to write a file.
    pub fn writing(path: &Path, cause: impl Display) -> Self {
        Self::Failed(format!("cannot write {}: {cause}", path.display()))
    }

    /// The failure to write to standard output.
    pub fn printing(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Failed(format!("cannot write the output: {error}")),
        }
    }

    /// Prints the message to standard error, and returns the exit status.
    pub fn report(&self) -> ExitCode {
        let status = match self {
            Self::ClosedPipe => return ExitCode::SUCCESS,
            Self::Failed(_) => 1,
            Self::Refused(_) => 2,
        };
        print_error(format_args!("error: {self}"));
        ExitCode::from(status)
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        Self::Refused(error.to_string())
    }
}

impl From<deflection_net::Error> for Failure {
    fn from(error: deflection_net::Error) -> Self {
        match error {
            deflection_net::Error::Address { .. } | deflection_net::Error::ShortCode => {
                Self::Refused(error.to_string())
            }
            other => Self::Failed(other.to_string()),
        }
    }
}

#[cfg(not(target_family = "wasm"))]
impl From<deflection_lab::Error> for Failure {
    fn from(error: deflection_lab::Error) -> Self {
        match error {
            deflection_lab::Error::Usage(problem) => Self::Refused(problem),
            other => Self::Failed(other.to_string()),
        }
    }
}
