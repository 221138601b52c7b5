//! Games: where they come from, and what they are known by.

pub mod archive;
pub mod companions;
pub mod firmware;
pub mod saves;

use crate::api::File;
use crate::plugin::child::os_path;
use crate::plugin::{Catalog, Prober};
use crate::{files, text};
use anyhow::{Context, Result, ensure};
use archive::Archive;
use clap_lex::OsStrExt;
use serde::{Deserialize, Serialize};
use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};

const DEMO_PREFIX: &str = "demo:";

/// Enough to find a game again.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// A game, or an archive that holds one.
    File(#[serde(with = "os_path")] PathBuf),
    Entry {
        #[serde(with = "os_path")]
        archive: PathBuf,
        name: String,
    },
    Demo {
        core: String,
        index: usize,
    },
    /// The machine with nothing in it.
    Empty {
        core: String,
    },
}

impl Origin {
    /// Reads a GAME argument: a file, `ARCHIVE#ENTRY`, or `demo:CORE`. An existing file always wins.
    pub fn parse(argument: &Path) -> Self {
        if argument.exists() {
            return Self::File(argument.to_owned());
        }
        if let Some(core) = argument.to_string_lossy().strip_prefix(DEMO_PREFIX) {
            return Self::Demo { core: core.to_lowercase(), index: 0 };
        }
        // Either part may have a # of its own.
        let parts: Vec<_> = argument.as_os_str().split("#").collect();
        let join = |parts: &[&OsStr]| parts.join(OsStr::new("#"));
        let entry = |count| {
            let archive = Some(PathBuf::from(join(&parts[..count]))).filter(|path| path.is_file())?;
            Some(Self::Entry { archive, name: join(&parts[count..]).to_string_lossy().into_owned() })
        };
        (1..parts.len()).find_map(entry).unwrap_or_else(|| Self::File(argument.to_owned()))
    }

    /// The file on disk: the game itself or its archive.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) | Self::Entry { archive: path, .. } => Some(path),
            Self::Demo { .. } | Self::Empty { .. } => None,
        }
    }

    /// Where the files that belong with the game are.
    pub fn folder(&self) -> Option<PathBuf> {
        Some(std::path::absolute(self.path()?).ok()?.parent()?.to_owned())
    }

    /// The core that the game came with.
    pub fn core(&self) -> Option<&str> {
        match self {
            Self::Demo { core, .. } | Self::Empty { core } => Some(core),
            Self::File(_) | Self::Entry { .. } => None,
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File(path) => write!(f, "{}", path.display()),
            Self::Entry { archive, name } => write!(f, "{}#{name}", archive.display()),
            Self::Demo { core, .. } => write!(f, "{DEMO_PREFIX}{core}"),
            Self::Empty { core } => f.write_str(core),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Content {
    /// The SHA-1 of the bytes, so that a renamed or zipped game is the same game. Safe as a file name.
    pub id: String,
    /// One printable line.
    pub title: String,
    /// `None` for an empty machine.
    pub file: Option<File>,
    /// [`Origin::File`] only if the game is that file itself.
    pub origin: Origin,
}

impl Content {
    /// An archive with several games fails with [`archive::SeveralGames`], from which the user can choose.
    pub fn load(origin: &Origin, prober: &Prober) -> Result<Self> {
        let unzip = |path: &PathBuf, name: Option<&String>| {
            let named = |error: anyhow::Error| error.context(origin.to_string());
            let mut archive = Archive::open(path).map_err(named)?;
            let name = name.cloned().map_or_else(|| archive::only_game(&mut archive, prober), Ok).map_err(named)?;
            let origin = Origin::Entry { archive: path.clone(), name: name.clone() };
            Self::of(archive.read(&name).with_context(|| origin.to_string())?, &origin)
        };
        match origin {
            Origin::File(path) if archive::is_archive(path) => unzip(path, None),
            Origin::File(path) => Self::of(files::load(path)?, origin),
            Origin::Entry { archive, name } => unzip(archive, Some(name)),
            Origin::Demo { core, .. } | Origin::Empty { core } => {
                Self::from_core(core, origin, &prober.catalog).with_context(|| origin.to_string())
            }
        }
    }

    fn of(file: File, origin: &Origin) -> Result<Self> {
        ensure!(!file.bytes.is_empty(), "{origin}: the file is empty");
        let stem = Path::new(&file.name).file_stem().unwrap_or_default().to_string_lossy();
        Ok(Self {
            id: sha1_smol::Sha1::from(&file.bytes).digest().to_string(),
            title: text::printable(&stem),
            file: Some(file),
            origin: origin.clone(),
        })
    }

    fn from_core(id: &str, origin: &Origin, catalog: &Catalog) -> Result<Self> {
        let entry =
            catalog.by_id(id).with_context(|| format!("no such core; there are: {}", catalog.ids().join(", ")))?;
        let descriptor = &entry.descriptor;
        if let Origin::Demo { index, .. } = origin {
            let demo = descriptor.demos.get(*index).context("this core has no demo")?;
            return Ok(Self { title: text::printable(&demo.title), ..Self::of(demo.file.clone(), origin)? });
        }
        ensure!(descriptor.runs_empty, "this core needs a game");
        let (id, title) = (format!("empty-{}", descriptor.id), text::printable(&descriptor.name));
        Ok(Self { id, title, file: None, origin: origin.clone() })
    }
}
