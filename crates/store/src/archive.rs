//! All that is saved, as one zip file. Unpacked, it is a folder for `--config-dir`.

use std::io::{self, Read, Write};

use deflection_platform::{Arrival, File, since_1970, timestamp};
use deflection_rules::MAX_FILE_BYTES;
use flate2::bufread::DeflateDecoder;
use rawzip::{
    CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipArchiveWriter, ZipSliceArchive,
    time::UtcDateTime,
};

use crate::{Saved, SavedCampaign, Scores, Settings, Store};

/// No more files than this are taken from an archive.
const MOST_FILES: usize = 20_000;

impl Store {
    /// Gives the player an archive, and says where it went.
    pub async fn export_all(&mut self) {
        let stem = format!("deflection-saves-{}", &timestamp()[..10]);
        let archive = self.pack().await;
        self.export(&stem, "zip", archive);
    }

    pub(crate) async fn pack(&self) -> io::Result<Vec<u8>> {
        let tables = [
            (Settings::NAME, self.bytes_of::<Settings>()),
            (Scores::NAME, self.bytes_of::<Scores>()),
            (SavedCampaign::NAME, self.bytes_of::<SavedCampaign>()),
        ];
        let (folder, names) = (self.replays(), self.replay_names());
        let replays = (names.iter()).map(|name| {
            (
                format!("replays/{name}"),
                folder.read(name).map(|file| file.bytes),
            )
        });
        let files = (tables
            .into_iter()
            .map(|(name, bytes)| (name.to_owned(), bytes)))
        .chain(replays);
        let now = UtcDateTime::from_unix(since_1970().as_secs() as i64);
        let mut archive = ZipArchiveWriter::new(Vec::new());
        for (done, (path, bytes)) in files.enumerate() {
            self.report_progress("Exporting", done, names.len() + 3)
                .await;
            let bytes = match bytes {
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                bytes => bytes?,
            };
            // Nearly all of it is replays, which are compressed already.
            let file = (archive.new_file(&path).last_modified(now))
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

/// A zip file's replays and TOML files, which are unpacked one at a time.
pub(super) struct Archive<'a> {
    zip: ZipSliceArchive<&'a [u8]>,
    pub replays: Vec<Entry>,
    pub tables: Vec<Entry>,
}

/// A file in an archive.
pub(super) struct Entry {
    /// Without its folders, and with its extension in small letters.
    name: String,
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> io::Result<Self> {
        let zip = ZipArchive::from_slice(bytes).map_err(io::Error::other)?;
        let (mut replays, mut tables, mut total) = (Vec::new(), Vec::new(), 0_u64);
        let mut entries = zip.entries();
        while let Some(entry) = entries.next_entry().map_err(io::Error::other)? {
            let path = entry.file_path();
            let path = String::from_utf8_lossy(path.as_ref());
            let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
            let (stem, extension) = name.rsplit_once('.').unwrap_or_default();
            let extension = extension.to_lowercase();
            let list = match &*extension {
                // macOS adds a hidden file for each of the others.
                _ if name.starts_with('.') => continue,
                "replay" => &mut replays,
                "toml" => &mut tables,
                _ => continue,
            };
            list.push(Entry {
                name: format!("{stem}.{extension}"),
                place: entry.wayfinder(),
                method: entry.compression_method(),
            });
            total = total.saturating_add(entry.uncompressed_size_hint());
            if total > Arrival::MOST_BYTES as u64 || replays.len() + tables.len() > MOST_FILES {
                let most = Arrival::MOST_BYTES >> 20;
                return Err(io::Error::other(format!(
                    "it holds more than the limit of {MOST_FILES} files or {most} MiB"
                )));
            }
        }
        Ok(Self {
            zip,
            replays,
            tables,
        })
    }

    pub fn unpack(&self, entry: &Entry) -> io::Result<File> {
        let name = entry.name.clone();
        let packed = self.zip.get_entry(entry.place).map_err(io::Error::other)?;
        let contents: Box<dyn Read> = match entry.method {
            CompressionMethod::Store => Box::new(packed.data()),
            CompressionMethod::Deflate => Box::new(DeflateDecoder::new(packed.data())),
            _ => {
                return Err(io::Error::other(format!(
                    "{name} is packed in an unusual way"
                )));
            }
        };
        let mut bytes = Vec::new();
        let mut reader = (packed.verifying_reader(contents)).take(MAX_FILE_BYTES as u64 + 1);
        reader.read_to_end(&mut bytes)?;
        Ok(File { name, bytes })
    }
}
