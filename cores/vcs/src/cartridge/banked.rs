//! The boards that show one whole 4 KB bank at a time. They differ only in their address decoders.

use super::board::{Access, Board, KB, Mapper, Reaction, Sizes};
use super::clues::Clues;
use super::memory::{Layout, Memory, RamPorts, WINDOW};
use serde::{Deserialize, Serialize};
use std::marker::PhantomData;
use std::ops::Range;

pub const BANK: usize = 4 * KB;

pub trait Decoder: Send + 'static {
    const WATCHED: Range<u16>;
    /// RAM that covers part of every bank.
    const RAM: Option<RamPorts> = None;
    const POWER_ON_BANK: usize = 0;

    /// The bank that an access selects, given the present one.
    fn select(access: Access, bank: u8) -> Option<u8>;
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct Banked<D> {
    bank: u8,
    #[serde(skip)]
    decoder: PhantomData<D>,
}

impl<D: Decoder> Board for Banked<D> {
    fn lay_out(&self, layout: &mut Layout) {
        layout.rom(WINDOW, BANK, self.bank.into());
        if let Some(ports) = D::RAM {
            layout.ram(ports, 0);
        }
        layout.watch(D::WATCHED);
    }

    fn touch(&mut self, access: Access, _: &mut Memory) -> Reaction {
        D::select(access, self.bank).map_or(Reaction::Nothing, |bank| Reaction::latch(&mut self.bank, bank))
    }
}

/// A real board wakes in any bank. Images that only work from some of them get one with a reset vector.
pub fn build<D: Decoder>(rom: &[u8]) -> Box<dyn Board> {
    let (banks, _) = rom.as_chunks::<BANK>();
    let can_start = |&bank: &usize| banks.get(bank).is_some_and(|bank| super::clues::has_reset_vector(bank));
    let bank = std::iter::once(D::POWER_ON_BANK).chain((0..banks.len()).rev()).find(can_start);
    Box::new(Banked::<D> { bank: bank.unwrap_or(D::POWER_ON_BANK) as u8, decoder: PhantomData })
}

pub const fn mapper<D: Decoder>(name: &'static str, sizes: Sizes, evidence: fn(&Clues) -> u32) -> Mapper {
    let ram = match D::RAM {
        Some(ports) => ports.size,
        None => 0,
    };
    Mapper { name, sizes, ram, build: build::<D>, evidence }
}
