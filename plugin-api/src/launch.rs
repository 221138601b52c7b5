//! What a core is given to open a game, and what it says about that game.

use crate::{Binding, OptionSpec};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Options by key, checked and spelled as in the descriptor. One that is absent is `auto`.
pub type Options = BTreeMap<String, String>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct File {
    /// A name with no folder.
    pub name: String,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

impl File {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }

    /// What follows the name's last dot, in lower case. It is a hint: people rename files.
    pub fn extension(&self) -> String {
        self.name.rsplit_once('.').map_or_else(String::new, |(_, extension)| extension.to_ascii_lowercase())
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Launch {
    /// `None` only for a core that runs empty.
    pub content: Option<File>,
    pub options: Options,
    /// The files that answer the core's [`FirmwareNeed`]. Recognise them by content, not by name.
    pub firmware: Vec<File>,
    /// Where the user should put missing firmware. For messages only.
    pub firmware_folder: String,
    /// What [`crate::extension::Storage`] returned in earlier runs of this game.
    pub stored: Vec<File>,
}

impl Launch {
    pub fn option(&self, key: &str) -> Option<&str> {
        self.options.get(key).map(String::as_str)
    }
}

/// Asks for the files of these sizes in the user's firmware folder, beside the game, and in `folders`. Those
/// beside the game are limited to 8 MiB in all.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct FirmwareNeed {
    pub sizes: Vec<u64>,
    /// Where the operating system's packages install this firmware.
    pub folders: Vec<String>,
}

/// What a core found out when it opened a game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Game {
    /// Empty if the core knows no better title than the file's name.
    pub title: String,
    /// The value in force for every option.
    pub options: Vec<ResolvedOption>,
    /// Options that exist for this game only.
    pub extra_options: Vec<OptionSpec>,
    /// Changes to the default key map that this game needs, such as for its kind of controller.
    pub bindings: Vec<Binding>,
    /// Things that the user should know, such as a tape that is damaged at its end.
    pub warnings: Vec<String>,
    /// Set by bridges to foreign cores that cannot promise the same frames from the same state and input.
    pub unrepeatable: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ResolvedOption {
    pub key: String,
    pub value: String,
    /// Why, in a few words: "the code uses 00FF".
    pub reason: String,
}

impl ResolvedOption {
    /// The reason to give for a value that came in [`Launch::options`].
    pub const CHOSEN: &str = "chosen by you";

    pub fn new(key: impl Into<String>, value: impl Into<String>, reason: impl Into<String>) -> Self {
        Self { key: key.into(), value: value.into(), reason: reason.into() }
    }
}

/// What a file beside the game adds to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Companion {
    pub title: String,
    pub options: Options,
    pub bindings: Vec<Binding>,
    /// What the game uses controls for, by control name.
    pub descriptions: BTreeMap<String, String>,
    /// Controls to tap in turn to get from the game's menu into play.
    pub start_sequence: Vec<String>,
    pub cheats: Vec<Cheat>,
    /// Lines that were skipped, each with its number and the cause.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cheat {
    pub name: String,
    pub pokes: Vec<CheatPoke>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CheatPoke {
    /// A region of [`crate::extension::Memory`].
    pub region: String,
    pub offset: u32,
    /// `None` asks the player for a value.
    pub value: Option<u8>,
    /// The byte to put back when the cheat is turned off, if the file gives it.
    pub original: Option<u8>,
}
