//! The bus of a machine that has a disk interface, that plays or makes a recording, or that a debugger searches.
//!
//! These have to see every opcode fetch or every write. The instructions are compiled once more for them, so that no other
//! machine pays for it.

use super::board::{Board, Request};
use super::bus::Wires;
use crate::disk::beta::{self, ENTRANCE};
use corebay_z80::{Bus, Z80};
use std::sync::Arc;

const NOP: u8 = 0;
const RAM_START: u16 = 0x4000;

/// The values that reads of ports get, in place of the hardware's.
pub struct Script {
    pub values: Arc<Vec<u8>>,
    pub next: usize,
}

/// None of this is part of the state.
pub struct Watch {
    /// Counted up from wherever its user has set it. The processor is due when it reaches the limit.
    pub fetches: u32,
    pub limit: u32,
    /// A fetch from these addresses concerns the disk interface.
    first: u16,
    count: u32,
    pub script: Option<Script>,
    /// Gets the value of every read of a port.
    pub log: Option<Vec<u8>>,
    /// A read has switched banks, which few emulators would do again.
    pub paged_by_read: bool,
    /// An address that a debugger waits for. The first write to it clears this.
    pub unwritten: Option<u16>,
}

impl Default for Watch {
    fn default() -> Self {
        Self {
            fetches: 0,
            limit: u32::MAX,
            first: 0,
            count: 0,
            script: None,
            log: None,
            paged_by_read: false,
            unwritten: None,
        }
    }
}

impl Board {
    pub fn is_under_watch(&self) -> bool {
        self.beta.is_some() || self.watch.script.is_some() || self.watch.log.is_some() || self.watch.unwritten.is_some()
    }

    fn aim_watch(&mut self) {
        (self.watch.first, self.watch.count) = match (&self.beta, self.memory.is_dos_paged()) {
            (None, _) => (0, 0),
            (_, false) => (ENTRANCE.start, ENTRANCE.len() as u32),
            _ if self.memory.has_dos_rom() => (RAM_START, RAM_START.wrapping_neg().into()),
            _ => (0, 0x1_0000),
        };
    }

    /// Pages the disk interface's ROM in or out, and gives the opcode. Without the ROM that is a NOP, and
    /// the stand-in takes over after it.
    #[cold]
    #[inline(never)]
    fn fetch_at_interface(&mut self, address: u16) -> u8 {
        let is_paged = address < RAM_START && (self.memory.is_dos_paged() || self.memory.has_basic_rom());
        self.memory.set_dos_paged(is_paged);
        self.aim_watch();
        if let Some(beta) = &mut self.beta {
            beta.awaits_choice &= !is_paged;
        }
        if is_paged && !self.memory.has_dos_rom() {
            self.raise(Request::TrDos);
            return NOP;
        }
        self.memory.read(address)
    }

    #[inline(never)]
    fn watched_input(&mut self, port: u16, time: u32, reader: u16) -> (u8, u32) {
        let (value, end) = if let Some(script) = &mut self.watch.script {
            script.next += 1;
            (script.values.get(script.next - 1).copied().unwrap_or(0xFF), self.end_of_io(port, time))
        } else if let Some(beta) = self.beta.as_mut().filter(|_| self.memory.is_dos_paged() && beta::has_port(port)) {
            (beta.read(port as u8, time), self.end_of_io(port, time))
        } else {
            let (paging, outcome) = (self.memory.paging(), self.input(port, time, reader));
            self.watch.paged_by_read |= self.memory.paging() != paging;
            outcome
        };
        if let Some(log) = &mut self.watch.log {
            log.push(value);
        }
        (value, end)
    }

    #[inline(never)]
    fn watched_output(&mut self, port: u16, value: u8, time: u32, writer: u16) -> u32 {
        // A recording needs no disk, and must not write to one.
        let reaches_beta = self.memory.is_dos_paged() && beta::has_port(port) && self.watch.script.is_none();
        if let Some(beta) = self.beta.as_mut().filter(|_| reaches_beta) {
            beta.write(port as u8, value, time);
        }
        self.output(port, value, time, writer)
    }
}

pub struct Watched<'a>(pub Wires<'a>);

impl<'a> Watched<'a> {
    pub fn new(board: &'a mut Board) -> Self {
        board.aim_watch();
        Self(Wires::new(board))
    }

    #[inline(never)]
    pub fn run(cpu: &mut Z80, board: &'a mut Board) {
        if board.watch.script.is_none() && board.watch.log.is_none() {
            board.watch.fetches = 0;
        }
        cpu.run(Self::new(board)).0.finish();
    }
}

impl Bus for Watched<'_> {
    #[inline(always)]
    fn fetch(&mut self, address: u16) -> u8 {
        let (opcode, watch) = (self.0.fetch(address), &mut self.0.board.watch);
        watch.fetches = watch.fetches.wrapping_add(1);
        if u32::from(address.wrapping_sub(watch.first)) < watch.count {
            self.0.board.fetch_at_interface(address)
        } else {
            opcode
        }
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.0.read(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.0.board.watch.unwritten.take_if(|unwritten| *unwritten == address);
        self.0.write(address, value);
    }

    #[inline(always)]
    fn idle(&mut self, address: u16, cycles: u32) {
        self.0.idle(address, cycles);
    }

    #[inline(always)]
    fn input(&mut self, port: u16, pc: u16) -> u8 {
        let value;
        (value, self.0.time) = self.0.board.watched_input(port, self.0.time, pc);
        value
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8, pc: u16) {
        self.0.time = self.0.board.watched_output(port, value, self.0.time, pc);
    }

    #[inline(always)]
    fn acknowledge(&mut self) -> u8 {
        self.0.acknowledge()
    }

    #[inline(always)]
    fn is_due(&self) -> bool {
        self.0.is_due() || self.0.board.watch.fetches >= self.0.board.watch.limit
    }

    /// No fetch is shorter than 4 T-states, so this sleep ends at or before the limit.
    #[inline(always)]
    fn sleep(&mut self, address: u16) -> u32 {
        let board = &mut *self.0.board;
        let left = board.watch.limit.saturating_sub(board.watch.fetches);
        board.due_at = board.due_at.min(self.0.time.saturating_add(left.saturating_mul(4)));
        let fetches = self.0.sleep(address);
        self.0.board.watch.fetches = self.0.board.watch.fetches.wrapping_add(fetches);
        fetches
    }
}
