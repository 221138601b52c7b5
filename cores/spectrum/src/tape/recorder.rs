//! Collects what SAVE writes as a new TAP file.

use super::{Header, tap};
use crate::firmware::sha1;
use corebay_plugin_api::File;
use serde::{Deserialize, Serialize};

/// Blocks that follow each other within ten seconds go on one tape.
const SAME_TAPE_FRAMES: u16 = 500;
/// A program that saves without end gets a new tape after this many bytes.
const LONGEST_TAPE: usize = 1 << 20;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Recorder {
    #[serde(with = "serde_bytes")]
    blocks: Vec<u8>,
    quiet_frames: u16,
    /// The tape has gained a block of data that [`Self::take_new`] has not handed out.
    is_new: bool,
}

impl Recorder {
    pub fn record(&mut self, flag: u8, data: impl Iterator<Item = u8>) {
        let block = tap::block(flag, data);
        // A header is of no use until its data follows.
        self.is_new |= Header::of(&block[2..]).is_none();
        self.blocks.extend(block);
        self.quiet_frames = 0;
    }

    pub fn end_frame(&mut self) {
        if self.blocks.is_empty() || self.is_new {
            return;
        }
        self.quiet_frames = self.quiet_frames.saturating_add(1);
        if self.quiet_frames > SAME_TAPE_FRAMES {
            *self = Self::default();
        }
    }

    /// The tape so far, if it has grown. Its name ends in a hash, so that two different saves never share one.
    pub fn take_new(&mut self) -> Option<File> {
        if !std::mem::take(&mut self.is_new) {
            return None;
        }
        let name = self.blocks.get(2..21).and_then(Header::of).map_or_default(|header| header.name);
        let name: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
        let name = format!("{}-{}.tap", if name.is_empty() { "save" } else { &name }, &sha1(&self.blocks)[..12]);
        let bytes =
            if self.blocks.len() > LONGEST_TAPE { std::mem::take(&mut self.blocks) } else { self.blocks.clone() };
        Some(File::new(name, bytes))
    }
}
