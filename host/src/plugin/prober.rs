//! Asks the cores which of them plays a file.

use super::build::Loader;
use super::{Build, Catalog, CoreEntry, Interface, Isolation, Plugin};
use crate::api::{Confidence, ErrorKind, File};
use anyhow::{Result, bail};
use std::cell::{Cell, OnceCell};

/// libretro cores only list extensions, often ones that many machines share.
pub(crate) const LISTED: Confidence = Confidence(40);

/// A larger file is judged by its start: every call of a core copies what it is shown several times.
pub(crate) const SAMPLE_SIZE: usize = 4 << 20;

/// Formats that games come packed in, by their signatures.
const PACKINGS: [(&[u8], &str); 5] =
    [(b"PK\x03\x04", "zip"), (b"7z\xBC\xAF", "7z"), (b"Rar!", "RAR"), (b"\x1F\x8B\x08", "gzip"), (b"\xFD7zXZ", "xz")];

/// What a core is shown of a file before it opens it.
pub(crate) fn sample(file: &File) -> File {
    File::new(&file.name, &file.bytes[..file.bytes.len().min(SAMPLE_SIZE)])
}

/// Keeps the native cores loaded once it has been asked, so make one for a batch of files and then drop it.
pub struct Prober {
    pub catalog: Catalog,
    isolation: Isolation,
    loaded: OnceCell<Vec<Loaded>>,
}

struct Loaded {
    plugin: Box<dyn Plugin>,
    build: Build,
    crashed: Cell<bool>,
}

impl Prober {
    pub fn new(catalog: &Catalog, isolation: &Isolation) -> Self {
        Self { catalog: catalog.clone(), isolation: isolation.clone(), loaded: OnceCell::new() }
    }

    /// A build of the core, which takes over the process and the copy that probing has loaded it from.
    pub fn into_build(self, entry: &CoreEntry) -> Result<Build> {
        match self.loaded.into_inner().into_iter().flatten().find(|loaded| loaded.build.entry == *entry) {
            Some(Loaded { plugin, build, .. }) => Ok(build.keeping(self.isolation, plugin)),
            None => Build::new(entry, &self.catalog.folders),
        }
    }

    /// The cores that may play the file, best first.
    pub fn rank(&self, file: &File) -> Vec<(&CoreEntry, Confidence)> {
        let file = sample(file);
        let rated = self.catalog.cores.iter().map(|entry| (entry, self.confidence(entry, &file)));
        let mut ranked: Vec<_> = rated.filter(|&(_, confidence)| confidence > Confidence::NO).collect();
        ranked.sort_by_key(|&(entry, confidence)| (std::cmp::Reverse(confidence), entry.interface));
        ranked
    }

    /// The best core for the file, and why.
    pub fn choose(&self, file: &File) -> Result<(CoreEntry, &'static str)> {
        let Some(&(entry, confidence)) = self.rank(file).first() else {
            if let Some((_, packing)) = PACKINGS.iter().find(|(signature, _)| file.bytes.starts_with(signature)) {
                bail!("no core recognises this file, which is packed as {packing}; unpack it first");
            }
            bail!("no core recognises this file; name one with --core ({})", self.catalog.ids().join(", "));
        };
        let reason = match confidence {
            sure if sure >= Confidence::CERTAIN => "it recognises the content",
            sure if sure >= Confidence::LIKELY => "the content fits this machine",
            sure if sure >= LISTED => "the file's extension belongs to it",
            _ => "the content looks like a program for it",
        };
        Ok((entry.clone(), reason))
    }

    fn loaded(&self) -> &[Loaded] {
        self.loaded.get_or_init(|| {
            let process = Loader::new(&self.isolation);
            let load = |entry| {
                let build = Build::new(entry, &self.catalog.folders).ok()?;
                Some(Loaded { plugin: build.load_with(&process).ok()?, build, crashed: Cell::new(false) })
            };
            self.catalog.cores.iter().filter(|entry| entry.interface == Interface::Native).filter_map(load).collect()
        })
    }

    fn confidence(&self, entry: &CoreEntry, file: &File) -> Confidence {
        let loaded = self.loaded().iter().find(|loaded| loaded.build.entry.path == entry.path && !loaded.crashed.get());
        let probed = loaded.and_then(|loaded| {
            let probed = loaded.plugin.probe(file);
            probed.inspect_err(|error| loaded.crashed.set(error.kind == ErrorKind::CRASHED)).ok()
        });
        let listed = entry.descriptor.extensions.contains(&file.extension());
        probed.unwrap_or(if listed { LISTED } else { Confidence::NO })
    }
}
