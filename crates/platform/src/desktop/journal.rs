//! A file that grows while a game is played, and that outlives a crash.

use std::{
    fs,
    io::{self, Read, Seek, SeekFrom, Write},
    path::PathBuf,
    sync::mpsc::{self, RecvTimeoutError},
    thread::{self, JoinHandle},
    time::Duration,
};

use super::{Folder, files::sync_folder_of, retry::patiently};
use crate::shared::Shared;

/// The time between writes, and so about the most play that a power cut can cost.
const INTERVAL: Duration = Duration::from_secs(1);
/// The most that is read back: over a day of play with a stick that never rests.
const MOST_BYTES: u64 = 64 << 20;

/// A file that no other copy of the game can claim until this is dropped or the process ends.
pub struct ClaimedFile {
    file: fs::File,
    path: PathBuf,
}

impl ClaimedFile {
    /// Claims a file, unless a running game has it or it has gone.
    pub fn claim(folder: &Folder, name: &str) -> io::Result<Option<Self>> {
        let (_lock, path) = (folder.lock()?, folder.path(name)?);
        let file = match patiently(|| fs::File::options().read(true).write(true).open(&path)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            file => file?,
        };
        match file.try_lock() {
            // Its owner may have deleted it, and let go, since it was opened.
            Ok(()) => Ok(path.is_file().then_some(Self { file, path })),
            Err(fs::TryLockError::WouldBlock) => Ok(None),
            Err(fs::TryLockError::Error(error)) => Err(error),
        }
    }

    fn create(folder: &Folder, name: &str) -> io::Result<Self> {
        // The folder's lock keeps a claim from coming between making the file and locking it.
        let (_lock, path) = (folder.lock()?, folder.path(name)?);
        let file = fs::File::create_new(&path)?;
        file.lock()?;
        sync_folder_of(&path);
        Ok(Self { file, path })
    }

    /// Its contents.
    pub fn read(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        (&self.file).take(MOST_BYTES).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Deletes it. If that fails, the next start finds that it has nothing new.
    pub fn delete(self) {
        let _ = patiently(|| fs::remove_file(&self.path));
    }
}

/// A thread that adds to a file every second, so that no frame waits for the disk.
pub struct Journal {
    /// Makes the thread write at once, and then drop what was sent. The thread ends when this is dropped.
    wake: mpsc::Sender<mpsc::Sender<()>>,
    thread: io::Result<JoinHandle<Option<ClaimedFile>>>,
    error: Shared<Option<io::Error>>,
}

impl Journal {
    /// Starts adding whatever `more` gives. The file is made when there is something to put in it.
    pub fn start(
        folder: Folder,
        name: String,
        mut more: impl FnMut() -> Vec<u8> + Send + 'static,
    ) -> Self {
        let (wake, woken) = mpsc::channel();
        let error = Shared::<Option<io::Error>>::default();
        let first_error = error.clone();
        let thread = thread::Builder::new().spawn(move || {
            let (mut writer, mut has_failed) = (Writer::default(), false);
            loop {
                let request = woken.recv_timeout(INTERVAL);
                writer.waiting.extend(more());
                if let Err(error) = writer.write(&folder, &name)
                    && !std::mem::replace(&mut has_failed, true)
                {
                    *first_error.lock() = Some(error);
                }
                if let Err(RecvTimeoutError::Disconnected) = request {
                    return writer.claimed;
                }
            }
        });
        if let Err(cause) = &thread {
            *error.lock() = Some(cause.kind().into());
        }
        Self {
            wake,
            thread,
            error,
        }
    }

    /// Takes the error of the first write that failed. Later failures are not reported, and are tried again.
    pub fn take_error(&self) -> Option<io::Error> {
        self.error.lock().take()
    }

    /// Writes what there is now, and waits until that has been tried.
    pub fn flush(&self) {
        let (request, done) = mpsc::channel();
        let _ = self.wake.send(request);
        let _ = done.recv();
    }

    /// Writes what is left, and gives the file if there is one.
    pub fn close(self) -> Option<ClaimedFile> {
        drop(self.wake);
        self.thread.ok()?.join().ok()?
    }
}

#[derive(Default)]
struct Writer {
    claimed: Option<ClaimedFile>,
    /// How many bytes are safely on the disk. After a failure, writing starts again from there.
    length: u64,
    waiting: Vec<u8>,
}

impl Writer {
    fn write(&mut self, folder: &Folder, name: &str) -> io::Result<()> {
        if self.waiting.is_empty() {
            return Ok(());
        }
        let ClaimedFile { file, .. } = match &mut self.claimed {
            Some(claimed) => claimed,
            none => none.insert(ClaimedFile::create(folder, name)?),
        };
        file.seek(SeekFrom::Start(self.length))?;
        file.write_all(&self.waiting)?;
        file.sync_data()?;
        self.length += std::mem::take(&mut self.waiting).len() as u64;
        Ok(())
    }
}
