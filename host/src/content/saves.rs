//! What a game stores for itself, in a folder of its own.

use crate::api::File;
use crate::{files, text};
use anyhow::Result;
use std::collections::HashSet;
use std::path::PathBuf;

pub struct Saves {
    pub folder: PathBuf,
    written: HashSet<PathBuf>,
}

impl Saves {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, written: HashSet::new() }
    }

    /// An unreadable file is an error: a game that started without it would soon write over it.
    pub fn read(&self) -> Result<Vec<File>> {
        files::list(&self.folder).iter().map(|path| files::load(path)).collect()
    }

    /// Writes the files that changed, and returns the paths of those that are new.
    ///
    /// A game that is loaded from an old state saves over newer progress, so each file's version from before
    /// this run is kept in `previous/`.
    pub fn write(&mut self, stored: &[File]) -> Result<Vec<PathBuf>> {
        let mut created = Vec::new();
        for file in stored {
            let name = text::file_name(&file.name);
            let path = self.folder.join(&name);
            match files::read(&path) {
                Ok(old) if old == file.bytes => continue,
                Ok(_) if self.written.contains(&path) => {}
                Ok(old) => files::write(&self.folder.join("previous").join(name), &old)?,
                Err(_) => created.push(path.clone()),
            }
            files::write(&path, &file.bytes)?;
            self.written.insert(path);
        }
        Ok(created)
    }
}
