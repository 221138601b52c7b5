//! Finds the cores at start-up, with a temporary cache where the user's cannot be written.

use anyhow::{Context, Result};
use corebay::folders::Folders;
use corebay::plugin::Catalog;
use corebay::{files, platform};
use std::sync::{Mutex, PoisonError};
use tempfile::TempDir;

/// Not owned by the catalog, since threads that hold a copy of that are still running at exit.
static TEMPORARY: Mutex<Vec<TempDir>> = Mutex::new(Vec::new());

/// The cores in the user's folders.
pub fn catalog() -> Result<Catalog> {
    let (folders, program) = (Folders::locate()?, platform::own_program()?);
    let scan = |folders: &Folders| {
        // Cores that are unpacked already still need their private copies.
        files::scratch(&folders.cache, "").with_context(|| files::cannot_write(&folders.cache))?;
        Catalog::scan(folders, &program)
    };
    scan(&folders).or_else(|error| {
        let Ok(temporary) = TempDir::with_prefix("corebay-") else { return Err(error) };
        let catalog = scan(&Folders { cache: temporary.path().into(), ..folders }).or(Err(error))?;
        TEMPORARY.lock().unwrap_or_else(PoisonError::into_inner).push(temporary);
        Ok(catalog)
    })
}

pub fn remove_temporary() {
    TEMPORARY.lock().unwrap_or_else(PoisonError::into_inner).clear();
}
