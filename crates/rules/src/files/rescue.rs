//! Reading what can be read of a saved file that has mistakes in it.

use serde::de::DeserializeOwned;

use super::{LoadError, Source, clipped, problems::deserialize};

/// After this many mistakes, the rest of the file is left out.
const MOST_MISTAKES: usize = 12;

impl Source<'_> {
    /// Parses a file in which every key at the top has a default, and names each mistake. A misspelt key
    /// is read as the one that it is like. Any other bad line is left out, and a bad heading's table with it.
    pub fn rescue<T: DeserializeOwned>(&self) -> Result<(T, Vec<String>), LoadError> {
        let (mut text, mut mistakes) = (self.text()?, Vec::new());
        self.check_marks(&text)?;
        loop {
            let problem = match deserialize(&text, "") {
                Ok(value) => return Ok((value, mistakes)),
                Err(problem) => problem,
            };
            mistakes.push(match &problem.correction {
                Some((place, key)) => {
                    let written = clipped(&text[place.clone()]);
                    format!("line {}: `{written}` is read as `{key}`", problem.line)
                }
                None => format!("line {}: {}", problem.line, problem.message),
            });
            if mistakes.len() > 2 * MOST_MISTAKES {
                return Err(self.error(&mistakes[0]));
            }
            let is_hopeless = mistakes.len() > MOST_MISTAKES;
            match problem.correction.filter(|_| !is_hopeless) {
                Some((place, key)) => text.replace_range(place, &key),
                None => text = without(&text, problem.line, is_hopeless),
            }
        }
    }

    /// The keys at the top of a TOML file, whatever mistakes it has.
    pub fn top_keys(&self) -> Vec<String> {
        let text = self.text().ok();
        let text = (text.filter(|text| self.check_marks(text).is_ok())).unwrap_or_default();
        let (table, _) = toml::de::DeTable::parse_recoverable(&text);
        (table.get_ref().keys().map(|key| key.get_ref().to_string())).collect()
    }
}

/// A text in which a line is blank. So is the rest of its table if it is a heading, and all that follows
/// if `to_the_end`. The other lines keep their numbers.
fn without(text: &str, line: usize, to_the_end: bool) -> String {
    let is_heading = |line: &str| line.trim_start().starts_with('[');
    let mut lines: Vec<_> = text.lines().collect();
    // A list that is never closed is reported after the last line.
    let last = lines.iter().rposition(|line| !line.trim().is_empty());
    let first = (line - 1).min(last.unwrap_or(0));
    if let Some((bad, rest)) = lines[first..].split_first_mut() {
        let has_table = is_heading(std::mem::take(bad));
        (rest.iter_mut())
            .take_while(|line| to_the_end || has_table && !is_heading(line))
            .for_each(|line| *line = "");
    }
    lines.join("\n")
}
