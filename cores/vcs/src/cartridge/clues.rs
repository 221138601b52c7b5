//! What an image's bytes suggest about its board.
//!
//! Code and data cannot be told apart without running them, so every byte is taken as a possible opcode. The
//! counts are therefore noisy, and only rank the boards for a trial.

use super::banked::BANK;
use super::memory::{ADDRESS_MASK, RamPorts, WINDOW};
use corebay_mos6502::{Mode, OPCODES, Operation as Op};

#[derive(Clone, Copy, Default)]
struct Uses {
    loads: u16,
    stores: u16,
    /// As the base of an indexed load or store.
    indexed: u16,
}

pub struct Clues<'a> {
    pub image: &'a [u8],
    /// For each of the 6507's addresses, the instructions that name it.
    uses: Vec<Uses>,
}

impl<'a> Clues<'a> {
    pub fn gather(image: &'a [u8]) -> Self {
        let mut uses = vec![Uses::default(); usize::from(ADDRESS_MASK) + 1];
        for &[opcode, low, high] in image.array_windows() {
            let (operation, mode) = OPCODES[usize::from(opcode)];
            let address = match mode {
                Mode::ZeroPage => low.into(),
                Mode::Absolute | Mode::AbsoluteX | Mode::AbsoluteY => u16::from_le_bytes([low, high]),
                _ => continue,
            };
            // Programs use any mirror of the cartridge, but only the first of the console's own chips.
            if address & WINDOW == 0 && address > WINDOW {
                continue;
            }
            let uses = &mut uses[usize::from(address & ADDRESS_MASK)];
            let count = match operation {
                Op::Lda | Op::Sta | Op::Cmp | Op::Nop if matches!(mode, Mode::AbsoluteX | Mode::AbsoluteY) => {
                    &mut uses.indexed
                }
                Op::Sta | Op::Stx | Op::Sty => &mut uses.stores,
                Op::Lda | Op::Ldx | Op::Ldy | Op::Bit | Op::Cmp | Op::Nop => &mut uses.loads,
                _ => continue,
            };
            // A run of one byte is filler.
            *count = count.saturating_add(u16::from(opcode != low || low != high));
        }
        Self { image, uses }
    }

    pub fn loads(&self, address: u16) -> u32 {
        self.uses[usize::from(address)].loads.into()
    }

    pub fn stores(&self, address: u16) -> u32 {
        self.uses[usize::from(address)].stores.into()
    }

    pub fn indexed(&self, address: u16) -> u32 {
        self.uses[usize::from(address)].indexed.into()
    }

    pub fn uses(&self, addresses: impl IntoIterator<Item = u16>) -> u32 {
        addresses.into_iter().map(|address| self.loads(address) + self.stores(address) + self.indexed(address)).sum()
    }

    /// The uses of a row of hotspots, if there is a way to more than one of them.
    pub fn hotspots(&self, addresses: impl IntoIterator<Item = u16> + Clone) -> u32 {
        let ways = |address| u32::from(self.uses([address]) != 0) + self.indexed(address);
        if addresses.clone().into_iter().map(ways).sum::<u32>() >= 2 { self.uses(addresses) } else { 0 }
    }

    /// How many cells are both written through one port and read through the other.
    pub fn ram_cells(&self, ports: RamPorts) -> u32 {
        let written = |address| self.stores(address) + self.indexed(address) != 0;
        let used = |&cell: &u16| written(ports.write + cell) && self.uses([ports.read + cell]) != 0;
        let stored = (0..ports.size as u16).any(|cell| self.stores(ports.write + cell) != 0 && used(&cell));
        if stored { (0..ports.size as u16).filter(used).count() as u32 } else { 0 }
    }

    /// A dump of RAM that covers the ROM shows the same bytes at both ports, in every bank.
    pub fn ports_are_blank(&self, ports: RamPorts) -> bool {
        let port = |address: u16| usize::from(address - WINDOW)..usize::from(address - WINDOW) + ports.size;
        self.image.as_chunks::<BANK>().0.iter().all(|bank| bank[port(ports.write)] == bank[port(ports.read)])
    }

    /// Whether WSYNC is mostly reached at $42, as it must be where lower addresses switch banks.
    pub fn uses_tia_mirror(&self) -> bool {
        self.stores(0x42) >= self.stores(0x02)
    }

    pub fn count(&self, bytes: &[u8]) -> u32 {
        count(self.image, bytes)
    }
}

pub fn count(image: &[u8], bytes: &[u8]) -> u32 {
    image.windows(bytes.len()).filter(|window| window[0] == bytes[0] && *window == bytes).count() as u32
}

/// Whether a bank that lies at the top of the window would send the CPU into the cartridge.
pub fn has_reset_vector(bank: &[u8]) -> bool {
    let Some(&[low, high, _, _]) = bank.last_chunk() else { return false };
    (WINDOW..0x1FFA).contains(&(u16::from_le_bytes([low, high]) & ADDRESS_MASK))
}
