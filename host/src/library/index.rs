//! What each file in the user's folders holds, kept in the cache so that no file is read twice.

use super::Entry;
use super::identify::Found;
use crate::content::Origin;
use crate::files;
use crate::platform::Stamp;
use crate::plugin::Catalog;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Raise it when the records, or the rules that make them, change.
const FORMAT: u32 = 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub stamp: Option<Stamp>,
    pub games: Vec<Found>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Index {
    /// Stands for the cores that judged the files.
    judges: u64,
    pub records: HashMap<OsString, Record>,
}

impl Index {
    /// The records for files in these folders. Those that other cores made are shown, but judged again.
    pub fn read(catalog: &Catalog, folders: &[PathBuf]) -> Self {
        let stored = files::read(&file(catalog)).ok().and_then(|bytes| postcard::from_bytes::<Self>(&bytes).ok());
        let mut index = stored.unwrap_or_default();
        index.records.retain(|path, _| folders.iter().any(|folder| Path::new(path).starts_with(folder)));
        let cores = catalog.cores.iter().map(|core| &*core.descriptor).map(|it| (&it.id, &it.version, &it.extensions));
        let cores = postcard::to_vec(&(FORMAT, cores.collect::<Vec<_>>())).unwrap_or_default();
        let judges = xxhash_rust::xxh3::xxh3_64(&cores);
        if std::mem::replace(&mut index.judges, judges) != judges {
            index.records.values_mut().for_each(|record| record.stamp = None);
        }
        index
    }

    /// Without the cache the next scan is merely slower.
    pub fn write(&self, catalog: &Catalog) {
        if let Ok(bytes) = postcard::to_vec(self) {
            let _ = files::write_cache(&file(catalog), &bytes);
        }
    }

    /// By title.
    pub fn entries(&self, catalog: &Catalog) -> Vec<Entry> {
        let mut entries = Vec::new();
        for (path, Record { stamp, games }) in &self.records {
            for Found { entry, core } in games {
                let Some(core) = catalog.by_id(core) else { continue };
                // The only game in an archive often has a short name, and the archive the full one.
                let named = entry.as_ref().filter(|_| games.len() > 1).map_or(Path::new(path), Path::new);
                let title = named.file_stem().unwrap_or_default().to_string_lossy();
                let origin = match entry {
                    Some(name) => Origin::Entry { archive: path.into(), name: name.clone() },
                    None => Origin::File(path.into()),
                };
                entries.push(Entry::new(origin, &title, &core.descriptor, *stamp));
            }
        }
        entries.sort_unstable_by(|a, b| (&a.words, a.key).cmp(&(&b.words, b.key)));
        entries
    }
}

fn file(catalog: &Catalog) -> PathBuf {
    catalog.folders.cache.join("library")
}
