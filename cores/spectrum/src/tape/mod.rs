//! Tapes. Every format is read into the same [`signal`] segments, which the [`deck`] plays.

mod builder;
pub mod deck;
mod label;
mod pzx;
pub mod recorder;
pub mod signal;
pub mod tap;
mod tzx;

use corebay_plugin_api::{Error, Result};
pub use label::{Header, HeaderKind};
use signal::Segment;

pub const EXTENSIONS: [&str; 3] = ["tap", "tzx", "pzx"];
/// Several hours of direct recording.
const LARGEST_FILE: usize = 64 << 20;

/// The start of a block that the user can wind to.
#[derive(Clone, Debug)]
pub struct Mark {
    pub label: String,
    pub position: u32,
}

#[derive(Debug, Default)]
pub struct Tape {
    segments: Vec<Segment>,
    /// The segments in the order of play, with all loops, jumps and calls worked out. A position indexes this.
    order: Vec<u32>,
    /// The position after which there is only silence.
    signal_end: u32,
    /// In the order of their positions.
    pub marks: Vec<Mark>,
    pub title: String,
    /// Whether the file says that it is for the 128K, or that it is not.
    pub for_128k: Option<bool>,
    pub warnings: Vec<String>,
}

impl Tape {
    pub fn has_signature(bytes: &[u8]) -> bool {
        bytes.starts_with(tzx::SIGNATURE) || bytes.starts_with(pzx::SIGNATURE)
    }

    /// A file with no signature is read as a TAP, unless its `extension` promises one.
    pub fn parse(bytes: &[u8], extension: &str) -> Result<Self> {
        if bytes.len() > LARGEST_FILE {
            Err(Error::new(format!("a tape can be {} MiB at most", LARGEST_FILE >> 20)))
        } else if bytes.starts_with(tzx::SIGNATURE) {
            tzx::parse(bytes)
        } else if bytes.starts_with(pzx::SIGNATURE) {
            pzx::parse(bytes)
        } else if matches!(extension, "tzx" | "pzx") && !tap::begins_soundly(bytes) && !tap::is_whole(bytes) {
            Err(Error::new(format!("it does not begin with the signature of a {} tape", extension.to_uppercase())))
        } else {
            tap::parse(bytes)
        }
    }

    pub fn segment(&self, position: u32) -> Option<&Segment> {
        self.order.get(position as usize).map(|&index| &self.segments[index as usize])
    }

    /// The bytes of all data blocks, in the order of the file.
    pub fn data(&self) -> impl Iterator<Item = &[u8]> {
        self.segments.iter().filter_map(|segment| match segment {
            Segment::Data { bytes, .. } => Some(bytes.as_slice()),
            _ => None,
        })
    }
}
