//! Zip files. Entries are read into memory and never extracted, so a path in an archive means nothing here.

mod games;

pub use games::SeveralGames;
pub(super) use games::only_game;

use crate::api::File;
use crate::{files, text};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::io::{BufReader, Read};
use std::path::Path;
use zip::ZipArchive;
use zip::unstable::read::ZipIterable;

const MAX_ENTRIES: usize = 65_535;

/// By content, since people rename files.
pub fn is_archive(path: &Path) -> bool {
    let mut magic = [0; 4];
    if !path.is_file() || fs::File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_err() {
        return false;
    }
    // A self-extracting zip, or one that was meant for floppy disks, has other bytes in front.
    matches!(&magic, b"PK\x03\x04" | b"PK\x05\x06")
        || (files::extension(&files::name(path)) == "zip" && count_entries(path).is_some())
}

/// Reads only the archive's last record.
fn count_entries(path: &Path) -> Option<usize> {
    Some(ZipIterable::try_new(fs::File::open(path).ok()?, zip::read::Config::default()).ok()?.len())
}

#[derive(Clone)]
pub(super) struct Entry {
    /// With its folders.
    pub name: String,
    /// Unpacked.
    pub size: u64,
    checksum: u32,
    index: usize,
}

impl Entry {
    pub fn base_name(&self) -> &str {
        self.name.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    pub fn extension(&self) -> String {
        files::extension(self.base_name())
    }

    /// Not a folder, nor one of the hidden files that macOS adds.
    fn is_visible_file(&self) -> bool {
        !matches!(self.base_name().bytes().next(), None | Some(b'.')) && !self.name.starts_with("__MACOSX")
    }
}

pub struct Archive {
    zip: ZipArchive<BufReader<fs::File>>,
    entries: Vec<Entry>,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self> {
        let within_limit = |count| {
            ensure!(count <= MAX_ENTRIES, "the zip file has more than {MAX_ENTRIES} entries");
            Ok(())
        };
        // The index takes memory for every entry, so they are counted before it is built.
        within_limit(count_entries(path).unwrap_or(0))?;
        let zip = ZipArchive::new(BufReader::new(fs::File::open(path)?)).context("the zip file is damaged")?;
        within_limit(zip.len())?;
        let entry = |index| {
            let data = zip.by_index_data(index).ok().filter(|data| !data.is_symlink())?;
            let name = data.name().unwrap_or_else(|_| String::from_utf8_lossy(data.name_raw())).into_owned();
            Some(Entry { name, size: data.size(), checksum: data.crc32(), index })
        };
        let entries = (0..zip.len()).filter_map(entry).filter(Entry::is_visible_file).collect();
        Ok(Self { zip, entries })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|entry| entry.name.as_str())
    }

    /// Failing an exact match, the name may be in any letter case and lack its folders.
    pub fn read(&mut self, name: &str) -> Result<File> {
        self.read_entry(&self.find(name)?)
    }

    /// As much of an entry as cores are shown to recognise it.
    pub(crate) fn read_sample(&mut self, name: &str) -> Result<File> {
        let entry = self.find(name)?;
        self.read_start(&entry, entry.size.min(crate::plugin::SAMPLE_SIZE as u64))
    }

    pub(super) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub(super) fn read_entry(&mut self, entry: &Entry) -> Result<File> {
        self.read_start(entry, entry.size)
    }

    fn find(&self, name: &str) -> Result<Entry> {
        let is_alike = |entry: &&Entry| [&entry.name, entry.base_name()].iter().any(|it| text::is_same_name(it, name));
        let exact = self.entries.iter().find(|entry| entry.name == name);
        exact.or_else(|| self.entries.iter().find(is_alike)).cloned().context("the zip file has no such entry")
    }

    fn read_start(&mut self, entry: &Entry, length: u64) -> Result<File> {
        let unpacked = self.zip.by_index(entry.index).context("the entry cannot be unpacked")?;
        // The checksum is compared by the read that finds the end.
        let limit = if length == entry.size { length.saturating_add(1) } else { length };
        Ok(File::new(entry.base_name(), files::read_limited(unpacked.take(limit), length)?))
    }
}
