//! One game in the library.

use crate::api::Descriptor;
use crate::content::Origin;
use crate::platform::Stamp;
use crate::plugin::CoreEntry;
use crate::{files, text};
use xxhash_rust::xxh3::xxh3_64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// For [`crate::play::Request::game`].
    pub origin: Origin,
    /// One printable line.
    pub title: String,
    /// The id of the core that recognises it.
    pub core: String,
    /// That core's name for its machine.
    pub machine: String,
    /// Changes when the game's file or its core does.
    pub key: u64,
    /// What a search looks through, starting with the title.
    pub(super) words: String,
}

impl Entry {
    /// Looks at the game's file, or at the core's for a game that came with it.
    pub(super) fn of(origin: Origin, title: &str, core: &CoreEntry) -> Self {
        let stamp = Stamp::of(origin.path().unwrap_or(&core.path));
        Self::new(origin, title, &core.descriptor, stamp)
    }

    pub(super) fn new(origin: Origin, title: &str, core: &Descriptor, stamp: Option<Stamp>) -> Self {
        let identity = postcard::to_vec(&(&origin, stamp, &core.id, &core.version)).unwrap_or_default();
        let file = origin.path().map_or_default(files::name);
        let words = [title, &file, &core.name, &core.id].map(searchable).join(" ");
        let (title, machine) = (text::printable(title), text::printable(&core.name));
        Self { origin, title, core: core.id.clone(), machine, key: xxh3_64(&identity), words }
    }
}

/// Letters and digits alone, so that `pacman` finds `Pac-Man`.
pub fn searchable(text: &str) -> String {
    text.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
