//! Says which games a file holds, reading as little as will do.

use crate::api::{Confidence, File};
use crate::content::archive::{self, Archive};
use crate::files;
use crate::plugin::{Interface, Prober};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::path::Path;

/// A larger file is judged by its extension.
const MAX_PROBED_SIZE: u64 = 2 << 20;
/// The games of a larger archive are judged by their extensions.
const MAX_PROBED_ENTRIES: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Found {
    /// The name in the archive, if the file is one.
    pub entry: Option<String>,
    pub core: String,
}

/// A file that cannot be read holds none.
pub fn games_in(path: &Path, prober: &Prober) -> Vec<Found> {
    let size = path.metadata().map_or(0, |file| file.len());
    let name = files::name(path);
    // Documents and installers are zip files too.
    if matches!(files::extension(&name).as_str(), "zip" | "") && archive::is_archive(path) {
        let Ok(mut archive) = Archive::open(path) else { return Vec::new() };
        let names = archive.games(prober);
        let is_small = names.len() <= MAX_PROBED_ENTRIES && size <= MAX_PROBED_SIZE;
        let found = |name: String| {
            let core = core_for(&name, is_small.then_some(|| archive.read_sample(&name)), prober)?;
            Some(Found { entry: Some(name), core })
        };
        return names.into_iter().filter_map(found).collect();
    }
    let read = (size <= MAX_PROBED_SIZE).then_some(|| files::load(path));
    let core = (size > 0).then(|| core_for(&name, read, prober)).flatten();
    core.map(|core| Found { entry: None, core }).into_iter().collect()
}

fn core_for(name: &str, read: Option<impl FnOnce() -> Result<File>>, prober: &Prober) -> Option<String> {
    let extension = files::extension(name);
    let cores = || prober.catalog.cores.iter();
    let listing =
        cores().filter(|core| core.descriptor.extensions.contains(&extension)).min_by_key(|core| core.interface);
    let is_companion = listing.is_none() && cores().any(|core| core.descriptor.companions.contains(&extension));
    // A libretro core has nothing to say but its extensions.
    let is_settled = is_companion || listing.is_some_and(|core| core.interface == Interface::Libretro);
    let Some(read) = read.filter(|_| !is_settled) else { return listing.map(|core| core.descriptor.id.clone()) };
    // Folders of games also hold manuals and pictures, so a foreign extension takes more than a guess.
    let bar = if listing.is_some() || extension.is_empty() { Confidence::PLAUSIBLE } else { Confidence::LIKELY };
    let &(core, confidence) = prober.rank(&read().ok()?).first()?;
    (confidence >= bar).then(|| core.descriptor.id.clone())
}
