//! What the community CHIP-8 database (github.com/chip-8/chip-8-database) says about a program.

use crate::platform::Platform;
#[allow(unused_imports, reason = "whether the table needs it depends on the database's version")]
use crate::quirks::BY_X;
use crate::quirks::{Quirk, UNCHANGED};
use corebay_padding as padding;
use sha1_smol::Sha1;

pub struct Entry {
    sha1: &'static str,
    pub title: &'static str,
    pub platform: Platform,
    /// Departures from the platform's quirks.
    pub quirks: &'static [(Quirk, u8)],
    pub speed: Option<u32>,
    /// Degrees clockwise.
    pub rotation: u16,
    pub roles: &'static [(&'static str, u8)],
    pub colours: &'static [u32],
}

impl Entry {
    /// The database takes its speeds from the archive of Octo's games.
    pub fn is_made_with_octo(&self) -> bool {
        self.speed.is_some()
    }
}

static ENTRIES: &[Entry] = &include!(concat!(env!("OUT_DIR"), "/entries.rs"));

/// The entry, and the length of the program that it is for. Dumps differ in what follows the program, which may
/// itself end in bytes that pass for padding.
pub fn look_up(file: &[u8]) -> Option<(&'static Entry, usize)> {
    let find = |hash: &Sha1| {
        let sha1 = hash.digest().to_string();
        ENTRIES.binary_search_by_key(&sha1.as_str(), |entry| entry.sha1).ok().map(|index| &ENTRIES[index])
    };
    let shortest = padding::start(file);
    let mut hash = Sha1::from(&file[..shortest]);
    // A program ends soon after its last real byte, or has a long buffer there and ends in the file's last block.
    let may_end_at =
        |length| length - shortest < padding::SMALLEST_BLOCK || file.len() - length <= padding::LARGEST_BLOCK;
    let shorter = (shortest..file.len()).filter_map(|length| {
        let entry = may_end_at(length).then(|| find(&hash)).flatten();
        hash.update(&file[length..=length]);
        Some((entry?, length))
    });
    find(&Sha1::from(file)).map(|entry| (entry, file.len())).into_iter().chain(shorter).next().filter(|_| shortest > 0)
}
