//! Events on standard output.

use std::io::{self, BufWriter, StdoutLock, Write};

use deflection_game::Stamped;
use deflection_play::write_event;

use crate::failure::Failure;

/// Prints events, one a line.
pub struct Printer {
    out: BufWriter<StdoutLock<'static>>,
    /// Whether to go on when nobody is reading, since there is a replay to finish.
    outlives_pipe: bool,
}

impl Printer {
    pub fn new(outlives_pipe: bool) -> Self {
        let out = BufWriter::new(io::stdout().lock());
        Self { out, outlives_pipe }
    }

    pub fn print(&mut self, event: &Stamped) -> Result<(), Failure> {
        let result = write_event(&mut self.out, event);
        self.judge(result)
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        let result = self.out.flush();
        self.judge(result)
    }

    fn judge(&self, result: io::Result<()>) -> Result<(), Failure> {
        match result.map_err(Failure::printing) {
            Err(Failure::ClosedPipe) if self.outlives_pipe => Ok(()),
            other => other,
        }
    }
}
