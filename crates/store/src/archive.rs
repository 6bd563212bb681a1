//! All that is saved, as one zip file. Unpacked, it is a folder for `--config-dir`.

use std::io::{self, Read, Write};

use deflection_platform::{Arrival, File, timestamp};
use deflection_rules::MAX_FILE_BYTES;
use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveWriter};

use crate::Store;

/// No more files than this are taken from an archive.
const MOST_FILES: usize = 5000;

impl Store {
    /// Gives the player an archive, and says where it went.
    pub fn export_all(&mut self) {
        let stem = format!("deflection-saves-{}", &timestamp()[..10]);
        self.export(&stem, "zip", self.pack());
    }

    fn pack(&self) -> io::Result<Vec<u8>> {
        let tables = (self.tables()).map(|(folder, name)| (name.to_owned(), folder.read(name)));
        let replays = self.replay_names().into_iter();
        let replays = replays.map(|name| (format!("replays/{name}"), self.replays().read(&name)));
        let mut archive = ZipArchiveWriter::new(Vec::new());
        for (path, file) in tables.into_iter().chain(replays) {
            let bytes = match file {
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                file => file?.bytes,
            };
            // Nearly all of it is replays, which are compressed already.
            let file = archive
                .new_file(&path)
                .compression_method(CompressionMethod::Store);
            let (mut entry, settings) = file.start().map_err(io::Error::other)?;
            let mut writer = settings.wrap(&mut entry);
            writer.write_all(&bytes)?;
            let (_, sizes) = writer.finish().map_err(io::Error::other)?;
            entry.finish(sizes).map_err(io::Error::other)?;
        }
        archive.finish().map_err(io::Error::other)
    }
}

/// The files of an archive that are wanted, by their names without their folders.
pub(super) fn unpack(bytes: &[u8], is_wanted: impl Fn(&str) -> bool) -> io::Result<Vec<File>> {
    let archive = ZipArchive::from_slice(bytes).map_err(io::Error::other)?;
    let (mut entries, mut files, mut total) = (archive.entries(), Vec::new(), 0);
    while let Some(entry) = entries.next_entry().map_err(io::Error::other)? {
        let path = entry.file_path().try_normalize();
        let path = path.map_err(io::Error::other)?;
        let name = path.as_ref().rsplit('/').next();
        let name = name.unwrap_or_default().to_owned();
        // macOS adds a hidden file for each of the others.
        if name.starts_with('.') || !is_wanted(&name) {
            continue;
        }
        let packed = archive
            .get_entry(entry.wayfinder())
            .map_err(io::Error::other)?;
        let unusual = || io::Error::other(format!("{name} is packed in an unusual way"));
        let contents: Box<dyn Read> = match entry.compression_method() {
            CompressionMethod::Store => Box::new(packed.data()),
            CompressionMethod::Deflate => Box::new(DeflateDecoder::new(packed.data())),
            _ => return Err(unusual()),
        };
        let mut bytes = Vec::new();
        let mut reader = (packed.verifying_reader(contents)).take(MAX_FILE_BYTES as u64 + 1);
        reader.read_to_end(&mut bytes)?;
        total += bytes.len();
        if total > Arrival::MOST_BYTES || files.len() == MOST_FILES {
            return Err(io::Error::other("it holds too much"));
        }
        files.push(File { name, bytes });
    }
    Ok(files)
}
