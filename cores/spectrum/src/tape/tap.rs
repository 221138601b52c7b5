//! TAP: blocks as the ROM saves them, each behind its length.

use super::Tape;
use super::builder::Builder;
use crate::reader::Reader;
use corebay_plugin_api::{Error, Result};

const PAUSE_MS: u16 = 1000;

pub fn parse(bytes: &[u8]) -> Result<Tape> {
    if corebay_padding::start(bytes) == 0 {
        return Err(Error::new("the tape has nothing recorded on it"));
    }
    Builder::read_all(Reader(bytes), |builder, file| {
        let block = file.counted(2)?;
        // Padding with zeros reads as empty blocks.
        builder.rom_block(block, if block.is_empty() { 0 } else { PAUSE_MS });
        Ok(())
    })
}

fn parity(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |parity, byte| parity ^ byte)
}

/// Whether the file begins with a header block whose checksum is right.
pub fn begins_soundly(bytes: &[u8]) -> bool {
    Reader(bytes).counted(2).is_ok_and(|block| super::Header::of(block).is_some() && parity(block) == 0)
}

/// Whether the file is all blocks with the ROM's flags and checksums, which a tape with no header is known by.
pub fn is_whole(bytes: &[u8]) -> bool {
    let mut file = Reader(bytes);
    let padding = file.padding();
    while file.counted(2).is_ok_and(|block| matches!(block, [0x00 | 0xFF, _, ..]) && parity(block) == 0) {
        if file.0.len() <= padding {
            return padding < bytes.len();
        }
    }
    false
}

/// A block with its length, flag and checksum. It holds the first 65,533 bytes of `data` at most.
pub fn block(flag: u8, data: impl IntoIterator<Item = u8>) -> Vec<u8> {
    let body: Vec<_> = std::iter::once(flag).chain(data).take(0xFFFE).collect();
    [&(body.len() as u16 + 1).to_le_bytes()[..], &body, &[parity(&body)]].concat()
}
