//! The cartridge: an image, the board that it sits on, and the address space that results.

mod atari;
mod banked;
mod board;
pub mod clues;
mod cv;
mod dpc;
mod e0;
mod e7;
mod econobanking;
mod f0;
mod fa;
mod fc;
mod fe;
mod fotomania;
mod jane;
mod mdm;
mod memory;
mod parker_brazil;
mod plain;
mod sb;
mod supercharger;
mod tape;
mod three_e;
mod three_e_plus;
mod tigervision;
mod ua;
mod wd;
mod wf8;
mod x07;

pub use board::{Access, KB, Mapper};
use board::{Board, Reaction};
pub use clues::Clues;
use corebay_plugin_api::{Error, Result};
pub use memory::{ADDRESS_MASK, CONSOLE_RAM, Memory, Note, Target};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::collections::BTreeMap;

/// Where a game runs equally well on two boards, the earlier one is preferred.
#[rustfmt::skip]
pub static MAPPERS: [Mapper; 37] = [
    plain::TWO_K, plain::FOUR_K, atari::FOUR_K_SC,
    atari::F8, atari::F8SC, atari::F6, atari::F6SC, atari::F4, atari::F4SC,
    atari::EF, atari::EFSC, atari::DF, atari::DFSC, atari::BF, atari::BFSC,
    fa::MAPPER, fe::MAPPER, e0::MAPPER, e7::MAPPER, tigervision::MAPPER, three_e::MAPPER, three_e_plus::MAPPER,
    cv::MAPPER, ua::MAPPER, f0::MAPPER, econobanking::MAPPER, sb::MAPPER, dpc::MAPPER, supercharger::MAPPER,
    parker_brazil::MAPPER, fotomania::MAPPER, fc::MAPPER, jane::MAPPER, mdm::MAPPER, wd::MAPPER, wf8::MAPPER,
    x07::MAPPER,
];

pub fn mapper_named(name: &str) -> Option<&'static Mapper> {
    MAPPERS.iter().find(|mapper| mapper.name.eq_ignore_ascii_case(name))
}

pub struct Cartridge {
    pub memory: Memory,
    pub mapper: &'static Mapper,
    board: Box<dyn Board>,
    /// Bytes of the ROM that have been poked, by offset.
    patches: BTreeMap<u32, Patch>,
    /// How often a bank has been switched. It is no part of the state.
    pub switches: u32,
    /// How often ROM was written or a write port read, as programs do on the wrong board. Nor is this.
    pub misuses: u32,
}

#[derive(Clone, Copy)]
struct Patch {
    original: u8,
    value: u8,
}

#[derive(Serialize, Deserialize)]
pub struct SavedCartridge {
    pub mapper: String,
    board: ByteBuf,
    /// The console's RAM, then the cartridge's.
    ram: ByteBuf,
    patches: Vec<(u32, u8)>,
}

impl Cartridge {
    /// An image that is too small for the board is repeated, as a smaller chip in its socket would be.
    pub fn new(mapper: &'static Mapper, image: &[u8]) -> Result<Self> {
        let (name, sizes, length) = (mapper.name, mapper.sizes, image.len());
        if length == 0 || length > sizes.most {
            let most = sizes.most;
            return Err(Error::new(format!("mapper {name} holds 1 to {most} bytes, and the image has {length}")));
        }
        let size = length.max(sizes.least).next_multiple_of(sizes.step);
        let mut rom = image.to_vec();
        rom.resize(length.next_power_of_two().min(size), 0xFF);
        let rom: Vec<u8> = rom.into_iter().cycle().take(size).collect();
        let (mut memory, board) = (Memory::new(mapper.ram, &rom), (mapper.build)(&rom));
        board.fill_ram(&mut memory);
        memory.lay_out(|layout| board.lay_out(layout));
        Ok(Self { memory, mapper, board, patches: BTreeMap::new(), switches: 0, misuses: 0 })
    }

    /// Shows the board an access to a page that it watches, and returns what a read then gives.
    #[inline]
    pub fn touch(&mut self, access: Access) -> u8 {
        let reaction = self.board.touch(access, &mut self.memory);
        if matches!(reaction, Reaction::Switch | Reaction::SwitchAfter) {
            self.switch();
        }
        match reaction {
            Reaction::Drive(byte) => byte,
            Reaction::Switch if let Target::Readable(offset) = self.memory.target(access.address) => {
                self.memory.bytes[offset]
            }
            _ => access.data,
        }
    }

    /// See [`Memory::set_trap`].
    pub fn set_trap(&mut self, address: Option<u16>) -> Option<u16> {
        let unsprung = self.memory.set_trap(address);
        self.lay_out();
        unsprung
    }

    #[inline]
    fn lay_out(&mut self) {
        self.memory.lay_out(|layout| self.board.lay_out(layout));
    }

    #[inline(never)]
    fn switch(&mut self) {
        let before = self.memory.window_outline();
        self.lay_out();
        self.switches = self.switches.wrapping_add(u32::from(self.memory.window_outline() != before));
    }

    /// What each part of the window shows.
    pub fn banks(&self) -> Vec<Note> {
        self.memory.describe(|layout| self.board.lay_out(layout))
    }

    pub fn registers(&self) -> Vec<(String, String)> {
        self.board.registers()
    }

    /// `offset` is in [`Memory::bytes`].
    pub fn poke(&mut self, offset: usize, value: u8) {
        let old = std::mem::replace(&mut self.memory.bytes[offset], value);
        if self.memory.rom().contains(&offset) {
            let original = self.patches.remove(&(offset as u32)).map_or(old, |patch| patch.original);
            if original != value {
                self.patches.insert(offset as u32, Patch { original, value });
            }
        }
    }

    pub fn save(&self) -> Result<SavedCartridge> {
        Ok(SavedCartridge {
            mapper: self.mapper.name.into(),
            board: self.board.save()?.into(),
            ram: self.memory.bytes[self.memory.all_ram()].to_vec().into(),
            patches: self.patches.iter().map(|(&offset, patch)| (offset, patch.value)).collect(),
        })
    }

    /// Changes nothing if it fails.
    pub fn load(&mut self, saved: &SavedCartridge) -> Result<()> {
        let (ram, rom) = (self.memory.all_ram(), self.memory.rom());
        if saved.ram.len() != ram.len() || saved.patches.iter().any(|&(offset, _)| !rom.contains(&(offset as usize))) {
            return Err(Error::new("the state's memory does not fit its cartridge"));
        }
        self.board.load(&saved.board)?;
        self.memory.bytes[ram].copy_from_slice(&saved.ram);
        for (offset, patch) in std::mem::take(&mut self.patches) {
            self.memory.bytes[offset as usize] = patch.original;
        }
        for &(offset, value) in &saved.patches {
            self.poke(offset as usize, value);
        }
        self.lay_out();
        Ok(())
    }
}
