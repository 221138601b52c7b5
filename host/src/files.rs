//! Reading within limits and writing without ever leaving half a file.

use crate::api::File;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The largest game, archive entry, state or movie that is read.
pub const MAX_SIZE: u64 = 128 << 20;

const TEMPORARY_PREFIX: &str = ".corebay-";

/// Errors name the file.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        // Opening a named pipe or a device could block for ever.
        let metadata = fs::metadata(path)?;
        ensure!(!metadata.is_dir(), "this is a folder, not a file");
        ensure!(metadata.is_file(), "this is not a regular file");
        read_limited(fs::File::open(path)?, metadata.len())
    };
    read().with_context(|| path.display().to_string())
}

/// A file with its name, as cores are given it.
pub fn load(path: &Path) -> Result<File> {
    Ok(File::new(name(path), read(path)?))
}

/// Reads to the end, trusting `declared_size` only to refuse early and to reserve memory.
pub fn read_limited(source: impl Read, declared_size: u64) -> Result<Vec<u8>> {
    let within_limit = |size| {
        ensure!(size <= MAX_SIZE, "the file is too large: the limit is {} MiB", MAX_SIZE >> 20);
        Ok(())
    };
    within_limit(declared_size)?;
    let mut bytes = Vec::with_capacity(declared_size as usize);
    source.take(MAX_SIZE + 1).read_to_end(&mut bytes)?;
    within_limit(bytes.len() as u64)?;
    Ok(bytes)
}

/// Replaces a file, creating its folder. After a crash or an error it is the old file or the new one, whole.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes, true)
}

/// Like [`write`], for what is too large to hold in memory.
pub fn write_from(path: &Path, source: impl Read) -> Result<()> {
    replace(path, source, true)
}

/// Like [`write`], but without waiting for the disk, for files that can be made again.
pub fn write_cache(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes, false)
}

fn replace(path: &Path, mut source: impl Read, durable: bool) -> Result<()> {
    let mut replace = || -> io::Result<()> {
        // Renaming onto a link or a device would replace it rather than write to it.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let existing = fs::metadata(&path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return io::copy(&mut source, &mut fs::File::create(path)?).map(drop);
        }
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder)?;
        let create = |path: &Path| fs::File::create_new(path);
        let mut file = tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, create)?;
        io::copy(&mut source, file.as_file_mut())?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        if durable {
            file.as_file().sync_all()?;
        }
        file.persist(&path)?;
        Ok(())
    };
    replace().with_context(|| cannot_write(path))
}

/// The context for an error in writing.
pub fn cannot_write(path: &Path) -> String {
    format!("{}: cannot write", path.display())
}

/// All that is in a folder and not hidden, in no order. A missing folder has nothing.
pub fn visible(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")).map(|entry| entry.path())
}

/// The visible files in a folder, by name.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = visible(folder).filter(|path| path.is_file()).collect();
    paths.sort();
    paths
}

/// A path's last part, as text.
pub fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// What follows a name's last dot, in lower case.
pub fn extension(name: &str) -> String {
    File::new(name, []).extension()
}

/// A new file in `folder` that is locked while in use and deleted when dropped.
pub fn scratch(folder: &Path, suffix: &str) -> io::Result<tempfile::NamedTempFile> {
    fs::create_dir_all(folder)?;
    let file = tempfile::Builder::new().prefix(TEMPORARY_PREFIX).suffix(suffix).tempfile_in(folder)?;
    // Where locks are unsupported, `sweep` cannot take one either.
    let _ = file.as_file().lock_shared();
    Ok(file)
}

/// Deletes the temporary files that killed hosts left in a folder.
pub fn sweep(folder: &Path) {
    let is_abandoned = |entry: &fs::DirEntry| {
        let age = entry.metadata().ok()?.modified().ok()?.elapsed().ok()?;
        Some(age > Duration::from_mins(10) && fs::File::open(entry.path()).ok()?.try_lock().is_ok())
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if name(&entry.path()).starts_with(TEMPORARY_PREFIX) && is_abandoned(&entry) == Some(true) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Holds off other hosts that want to change a file in this folder.
pub struct FolderLock {
    _folder: fs::File,
}

impl FolderLock {
    pub fn take(folder: &Path) -> Result<Self> {
        let open = || fs::create_dir_all(folder).and_then(|()| fs::File::open(folder));
        let folder = open().with_context(|| cannot_write(folder))?;
        // Without locks each write is still whole; only one of two at the same moment can be lost.
        let _ = folder.lock();
        Ok(Self { _folder: folder })
    }
}
