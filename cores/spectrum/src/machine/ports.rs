//! The I/O ports. Devices look at only a few address lines, so several can answer one access.

use super::board::{Board, Request};
use super::memory::Paging;
use super::tape_routines::{LOAD_ENTRY_READ, SAVE_FIRST_WRITE};
use crate::input::keys::{Joystick, Keys};
use crate::model::{Model, Video};
use crate::ula::floating_bus;

/// Fewer reads of the ULA in a frame than this are a scan of the keyboard, not a loader.
const LOADER_READS: u32 = 32;
/// Where the 128K ROMs keep the routines with which they page each other in.
pub const ROM_SWAP_AREA: std::ops::Range<u16> = 0x5B00..0x5C00;

/// What the program has done with the ports since somebody last took this.
#[derive(Clone, Copy, Debug, Default)]
pub struct PortUse {
    /// The controls that code outside the ROM has asked for, one half-row at a time.
    pub controls: Keys,
    /// It has paged memory by itself, or made the AY sound.
    pub needs_128k: bool,
}

/// A real interface needs A5 to A7 low. Many copies look at A5 alone, and some games rely on that with port
/// 0xDF; but there the three addresses of the Kempston mouse are left alone, so that no mouse is found.
fn is_kempston(port: u16) -> bool {
    port & 0xE0 == 0 || port & 0xFF == 0xDF && !matches!(port >> 8, 0xFA | 0xFB | 0xFF)
}

impl Board {
    /// The first T-state of an I/O cycle, after which a write takes effect.
    #[inline(always)]
    fn begin_io(&self, port: u16, time: u32) -> u32 {
        if self.memory.is_watched(port) { self.contention.wait(time) + 1 } else { time + 1 }
    }

    /// The other three. The ULA holds up its own port once, and any port that looks like its RAM each time.
    #[inline(always)]
    fn finish_io(&self, port: u16, time: u32) -> u32 {
        if port & 1 == 0 && self.timing.video == Video::Ula {
            self.contention.wait(time) + 3
        } else if self.memory.is_watched(port) {
            self.contention.idle(time, 3)
        } else {
            time + 3
        }
    }

    /// The end of an I/O cycle that begins at `time`.
    #[inline(always)]
    pub fn end_of_io(&self, port: u16, time: u32) -> u32 {
        self.finish_io(port, self.begin_io(port, time))
    }

    /// Returns the value and the time at the end of the cycle. `reader` is the address after the instruction.
    #[inline(never)]
    pub fn input(&mut self, port: u16, time: u32, reader: u16) -> (u8, u32) {
        let end = self.end_of_io(port, time);
        let value = if port & 1 == 0 { self.read_ula(port, end - 1, reader) } else { self.read_device(port, end - 1) };
        // The 128K's paging latch does not tell a read from a write, and takes what is on the bus.
        if port & 0x8002 == 0 && matches!(self.model, Model::Spectrum128 | Model::Plus2) {
            self.page(Paging { port_7ffd: value, port_1ffd: 0 }, end);
        }
        (value, end)
    }

    #[inline(always)]
    fn read_ula(&mut self, port: u16, time: u32, reader: u16) -> u8 {
        let rows = !(port >> 8) as u8;
        if reader >= 0x4000 && rows.is_power_of_two() {
            self.port_use.controls |= Keys::in_rows(rows);
        }
        self.ula_reads += 1;
        if self.ula_reads == LOADER_READS && self.deck.tape().is_some() {
            self.raise(Request::Listen);
        } else if reader == LOAD_ENTRY_READ {
            self.ula_reads = LOADER_READS - 1;
        }
        let ear = if self.deck.is_playing() {
            if self.deck.has_edge_by(time) {
                self.play_tape(time);
            }
            self.deck.level()
        } else {
            // With no signal the socket follows the ULA's own output, to a degree that depends on the board.
            let feedback = match self.model {
                Model::Plus2A | Model::Pentagon => 0,
                Model::Spectrum48 if self.issue_2 => 0x18,
                _ => 0x10,
            };
            self.ula_port & feedback != 0
        };
        0xA0 | u8::from(ear) << 6 | !self.keyboard.scan(rows) & 0x1F
    }

    fn read_device(&mut self, port: u16, time: u32) -> u8 {
        let ay_lines = if self.model == Model::Plus2A { 0x8002 } else { 0xC002 };
        if let Some(ay) = self.ay.as_ref().filter(|_| port & ay_lines == ay_lines & !2) {
            return ay.read();
        }
        if self.settings.joystick == Joystick::Kempston && is_kempston(port) {
            self.port_use.controls |= Keys::JOYSTICK;
            return self.keyboard.scan_kempston();
        }
        let floating = floating_bus::value(self.timing, time, self.memory.screen());
        match self.timing.video {
            Video::Ula => floating,
            // The gate array lets it through on a few ports only, and only while paging is enabled.
            Video::GateArray if port & 0xF003 == 1 && !self.memory.paging().is_locked() => floating | 1,
            _ => 0xFF,
        }
    }

    /// Returns the time at the end of the cycle. `writer` is the address after the instruction.
    #[inline(never)]
    pub fn output(&mut self, port: u16, value: u8, time: u32, writer: u16) -> u32 {
        let time = self.begin_io(port, time);
        if port & 1 == 0 {
            self.write_ula(value, time, writer);
        }
        if port & 2 == 0 {
            self.write_device(port, value, time, writer);
        }
        self.finish_io(port, time)
    }

    #[inline(always)]
    fn write_ula(&mut self, value: u8, time: u32, writer: u16) {
        let changed = std::mem::replace(&mut self.ula_port, value & 0x1F) ^ value;
        if changed & 0x07 != 0 {
            self.raster.set_border(time, value & 7);
        }
        if changed & 0x18 != 0 {
            self.mixer.set_speaker(time, value);
        }
        if writer == SAVE_FIRST_WRITE && self.memory.has_basic_rom() {
            self.raise(Request::Save);
        }
    }

    fn write_device(&mut self, port: u16, value: u8, time: u32, writer: u16) {
        let (paging, is_plus2a) = (self.memory.paging(), self.model == Model::Plus2A);
        match (port >> 12, &mut self.ay) {
            (0xC.., Some(ay)) => ay.select(value),
            (0x8..0xC, Some(ay)) => {
                self.port_use.needs_128k |= matches!(ay.selected(), 8..=10) && value != 0;
                ay.write(value, time, &mut self.mixer);
            }
            (0x1, _) if is_plus2a => self.page(Paging { port_1ffd: value, ..paging }, time),
            (0x0..0x4, _) if is_plus2a => {}
            (0x0..0x8, _) => {
                // The ROMs page banks 0 and 7 for their own ends.
                let by_rom = writer < 0x4000 || ROM_SWAP_AREA.contains(&writer);
                self.port_use.needs_128k |= !by_rom || !matches!(value & 15, 0 | 7);
                self.page(Paging { port_7ffd: value, ..paging }, time);
            }
            _ => {}
        }
    }

    fn page(&mut self, paging: Paging, time: u32) {
        let old = self.memory.paging();
        if old.is_locked() || paging == old {
            return;
        }
        if paging.screen_bank() != old.screen_bank() {
            self.raster.catch_up(time, self.memory.screen());
        }
        self.memory.set_paging(paging);
    }
}
