//! Reading little-endian fields from files that may end anywhere.

use corebay_plugin_api::{Error, Result};
use std::io::Read;

#[derive(Clone, Copy)]
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// How many of the last bytes may be filler.
    pub fn padding(self) -> usize {
        self.0.len() - corebay_padding::start(self.0)
    }

    pub fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        let left = self.0.len();
        self.0
            .split_off(..length)
            .ok_or_else(|| Error::new(format!("it is cut short: {left} of {length} bytes are there")))
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u16s<const N: usize>(&mut self) -> Result<[u16; N]> {
        self.take(2 * N)
            .map(|bytes| std::array::from_fn(|index| u16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]])))
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    /// A length of `width` bytes, and then that many bytes.
    pub fn counted(&mut self, width: usize) -> Result<&'a [u8]> {
        let length = self.take(width)?.iter().rev().fold(0, |length, &byte| length << 8 | usize::from(byte));
        self.take(length)
    }

    /// Sixteen-bit values, widened.
    pub fn words(&mut self, count: usize) -> Result<Vec<u32>> {
        (0..count).map(|_| self.u16().map(u32::from)).collect()
    }
}

/// Says where in a file an error arose.
pub fn within(place: impl std::fmt::Display) -> impl FnOnce(Error) -> Error {
    move |cause| Error::new(format!("{place}: {cause}"))
}

/// Expands a zlib stream of at most `limit` bytes.
pub fn inflate(packed: &[u8], limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    inflate_onto(&mut bytes, packed, limit).map(|()| bytes)
}

/// The same, after what `bytes` already holds.
pub fn inflate_onto(bytes: &mut Vec<u8>, packed: &[u8], limit: usize) -> Result<()> {
    let outcome = flate2::read::ZlibDecoder::new(packed).take(limit as u64 + 1).read_to_end(bytes);
    match outcome {
        Err(cause) => Err(Error::new(format!("its compressed data is damaged ({cause})"))),
        Ok(length) if length > limit => Err(Error::new(format!("it expands to more than {limit} bytes"))),
        Ok(_) => Ok(()),
    }
}

/// Latin-1 text from a file, as one line with no control characters.
pub fn text(bytes: &[u8]) -> String {
    one_line(bytes.iter().copied().map(char::from))
}

pub fn one_line(characters: impl Iterator<Item = char>) -> String {
    characters.map(|character| if character.is_control() { ' ' } else { character }).collect::<String>().trim().into()
}
