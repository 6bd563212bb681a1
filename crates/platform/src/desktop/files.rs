//! Reading a file within the size limit, and writing one all at once.

use std::{
    collections::BTreeSet,
    fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    sync::Mutex,
    time::Duration,
};

use deflection_rules::MAX_FILE_BYTES;
use tempfile::NamedTempFile;

use super::retry::patiently;
use crate::file::File;

impl File {
    /// Reads no more than it takes to know that a file is too large, since it may be endless.
    pub fn read(path: &Path) -> io::Result<Self> {
        Self::read_up_to(path, MAX_FILE_BYTES)
    }

    /// Reads at most one byte more than `most`.
    pub(super) fn read_up_to(path: &Path, most: usize) -> io::Result<Self> {
        let mut bytes = Vec::new();
        patiently(|| fs::File::open(path))?
            .take(most as u64 + 1)
            .read_to_end(&mut bytes)?;
        Ok(Self {
            name: path.display().to_string(),
            bytes,
        })
    }
}

/// How the name of a file starts until it is complete.
const DRAFT: &str = ".deflection-draft-";
/// A draft that is this old was left by a crash.
const STALE: Duration = Duration::from_secs(3600);
/// The most symbolic links that are followed, as on Linux.
const MOST_LINKS: usize = 40;

/// Whether this is a device or a pipe, which must be written to and not replaced.
pub fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Says whether [`write_whole`] would be allowed to write here, and leaves nothing behind.
pub fn check_writable(path: &Path) -> io::Result<()> {
    if is_stream(path) {
        Ok(())
    } else {
        draft_for(&follow_links(path)?).map(drop)
    }
}

/// Writes a file that takes its name only when it is complete. A symbolic link stays, and the file
/// that it leads to is replaced.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_stream(path) {
        return fs::write(path, bytes);
    }
    let path = follow_links(path)?;
    let mut draft = draft_for(&path)?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    let mut draft = draft.into_temp_path();
    patiently(|| fs::rename(&draft, &path))?;
    draft.disable_cleanup(true);
    sync_folder_of(&path);
    Ok(())
}

/// An empty file beside `path`, since only there is renaming atomic. It is deleted when dropped.
fn draft_for(path: &Path) -> io::Result<NamedTempFile> {
    let permissions = fs::metadata(path).map(|old| old.permissions()).ok();
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::other("the file is read-only"));
    }
    // The builder's own files are private to their owner, which a replay to share must not be.
    let create = |path: &Path| fs::File::create_new(path);
    let draft = (tempfile::Builder::new().prefix(DRAFT)).make_in(folder_of(path), create)?;
    if let Some(permissions) = permissions {
        // Some file systems have none.
        let _ = draft.as_file().set_permissions(permissions);
    }
    Ok(draft)
}

/// Deletes the drafts that crashes have left in a folder, the first time that it is asked to.
pub(super) fn remove_stale_drafts(folder: &Path) {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !SWEPT
        .lock()
        .is_ok_and(|mut swept| swept.insert(folder.to_owned()))
    {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(DRAFT) && age() > Some(STALE) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn folder_of(path: &Path) -> &Path {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    folder.unwrap_or(Path::new("."))
}

/// Makes a file's new name outlast a power cut, on the systems that can be asked to.
pub(super) fn sync_folder_of(path: &Path) {
    let _ = fs::File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

/// Where a chain of symbolic links ends, whether or not there is a file there.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = folder_of(&path).join(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

/// Whether two paths lead to one file, through any kind of link, or would if it were made.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    if a.is_file() && b.is_file() {
        return same_file::is_same_file(a, b).unwrap_or(false);
    }
    let place = |path: &Path| {
        let path = follow_links(path).ok().filter(|_| !path.exists())?;
        Some(
            folder_of(&path)
                .canonicalize()
                .ok()?
                .join(path.file_name()?),
        )
    };
    place(a).is_some_and(|a| Some(a) == place(b))
}

/// Whether all that has been written is on the disk, which it is as soon as a write returns.
pub fn all_is_stored() -> bool {
    true
}

/// A file that is written a piece at a time.
pub type OutputFile = io::BufWriter<fs::File>;

/// Creates or empties a file.
pub fn create_output(path: &Path) -> io::Result<OutputFile> {
    fs::File::create(path).map(io::BufWriter::new)
}
