//! What must hold for any bytes at all, for each reader. The fuzzer calls these checks, and so do the ordinary tests.

mod game;
#[cfg(test)]
mod mutants;
mod saved;
mod typed;

use std::{
    fs,
    io::{Read, Write},
    path::Path,
};

use deflection_store::{SavedCampaign, Scores, Settings};
use flate2::{Compression, bufread, write::GzEncoder};

/// One kind of input.
pub struct Reader {
    /// Its name on the command line, and that of its folder in `seeds/`.
    pub name: &'static str,
    /// Panics if the reader is at fault, and otherwise says whether it accepted the input.
    pub check: fn(&[u8]) -> bool,
    /// The files of the repository, besides its seeds, that are sound inputs.
    samples: &'static [&'static str],
}

const fn reader(
    name: &'static str,
    check: fn(&[u8]) -> bool,
    samples: &'static [&'static str],
) -> Reader {
    Reader {
        name,
        check,
        samples,
    }
}

/// Every reader of what a user, a file or a peer gives the game.
pub const READERS: [Reader; 13] = [
    reader(
        "scenario",
        game::scenario,
        &[
            "tests/fixtures/v1/scenario.toml",
            "tests/fixtures/v2/orbit-coop.toml",
            "benches/densest.toml",
        ],
    ),
    reader(
        "rules",
        game::rules,
        &[
            "tests/fixtures/v1/rules.toml",
            "tests/fixtures/573b48f/campaign-rules.toml",
            "assets/rules/mods.toml",
            "assets/rules/versus.toml",
        ],
    ),
    reader(
        "replay",
        game::replay,
        &[
            "tests/fixtures/replay-v3/campaign.replay",
            "tests/fixtures/v2/harmless.replay",
        ],
    ),
    reader("interactive", game::interactive, &[]),
    reader("packets", deflection_net::fuzz::packets, &[]),
    reader("terms", deflection_net::fuzz::terms, &[]),
    reader(
        "settings",
        saved::table::<Settings>,
        &[
            "tests/fixtures/v1/settings.toml",
            "tests/fixtures/573b48f/settings.toml",
        ],
    ),
    reader(
        "scores",
        saved::table::<Scores>,
        &[
            "tests/fixtures/v1/scores.toml",
            "tests/fixtures/scores-v3/scores.toml",
            "tests/fixtures/scores-v4/scores.toml",
        ],
    ),
    reader(
        "campaign",
        saved::table::<SavedCampaign>,
        &[
            "tests/fixtures/campaign-v1/campaign.toml",
            "tests/fixtures/campaign-v2/campaign.toml",
        ],
    ),
    reader(
        "journal",
        saved::journal,
        &[
            "tests/fixtures/journal-v1/classic.journal",
            "tests/fixtures/journal-v3/campaign.journal",
            "tests/fixtures/journal-v4/classic.journal",
        ],
    ),
    reader(
        "import",
        saved::import,
        &[
            "tests/fixtures/573b48f/export.zip",
            "tests/fixtures/campaign-v2/campaign.toml",
            "tests/fixtures/scores-v4/scores.toml",
        ],
    ),
    reader("link", typed::link, &[]),
    reader("invitation", typed::invitation, &[]),
];

impl Reader {
    /// Its seeds and its samples. A packed file is there unpacked too, since a checksum stops most changes to one.
    pub fn inputs(&self) -> Vec<Vec<u8>> {
        let own = Path::new(env!("CARGO_MANIFEST_DIR"));
        let seeds = fs::read_dir(own.join("seeds").join(self.name))
            .into_iter()
            .flatten();
        let mut paths = Vec::from_iter(seeds.map(|seed| seed.unwrap().path()));
        paths.sort();
        paths.extend(self.samples.iter().map(|path| own.join("../..").join(path)));
        let files = paths.iter().map(|path| fs::read(path).unwrap());
        files
            .flat_map(|file| [unpack(&file), Some(file)])
            .flatten()
            .collect()
    }
}

/// A message is short, and safe to print.
fn is_printable(message: &str) -> bool {
    message.len() < 4000 && !message.contains(char::is_control)
}

fn pack(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::none());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// A line for each gzip member of a file, if it has any.
fn unpack(mut file: &[u8]) -> Option<Vec<u8>> {
    let mut lines = Vec::new();
    while !file.is_empty()
        && bufread::GzDecoder::new(&mut file)
            .read_to_end(&mut lines)
            .is_ok()
    {
        lines.push(b'\n');
    }
    lines.pop().map(|_| lines)
}
