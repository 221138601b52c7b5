//! SCR: the pixels and attributes of a screen, as they lie in memory.

use super::{HALT, Snapshot};
use crate::machine::memory::SCREEN_SIZE;
use crate::model::Model;
use corebay_padding as padding;
use corebay_plugin_api::{Error, Result};

const ATTRIBUTES: usize = 32 * 24;

/// A screen that was saved on a +3 or by esxDOS has a header in front.
const PLUS3DOS_SIGNATURE: &[u8] = b"PLUS3DOS\x1A";
const PLUS3DOS_HEADER: usize = 128;

fn without_header(bytes: &[u8]) -> &[u8] {
    bytes.get(PLUS3DOS_HEADER..).filter(|_| bytes.starts_with(PLUS3DOS_SIGNATURE)).unwrap_or(bytes)
}

pub fn screen(bytes: &[u8]) -> Option<&[u8]> {
    let bytes = without_header(bytes);
    padding::follows(bytes, SCREEN_SIZE).then(|| &bytes[..SCREEN_SIZE])
}

/// In a picture many cells have their neighbour's colours, which is not so in code, text or packed data.
pub fn is_plausible(bytes: &[u8]) -> bool {
    padding::rounds_up(without_header(bytes), SCREEN_SIZE)
        && screen(bytes).is_some_and(|screen| {
            let attributes = &screen[SCREEN_SIZE - ATTRIBUTES..];
            let alike = attributes.array_windows().filter(|[left, right]| left == right).count();
            alike >= ATTRIBUTES / 4 && padding::start(attributes) > 0
        })
}

/// A machine that shows the screen and does nothing else.
pub fn read(bytes: &[u8]) -> Result<Snapshot> {
    let misfit = || Error::new(format!("a Spectrum screen has {SCREEN_SIZE} bytes, and this has {}", bytes.len()));
    let mut snapshot = Snapshot::blank(Model::Spectrum48);
    snapshot.bank_mut(5)[..SCREEN_SIZE].copy_from_slice(screen(bytes).ok_or_else(misfit)?);
    snapshot.bank_mut(2)[0] = HALT;
    (snapshot.cpu.pc, snapshot.time) = (0x8000, 0);
    Ok(snapshot)
}
