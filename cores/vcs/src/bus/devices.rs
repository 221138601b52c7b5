//! What answers at each address: the TIA, the RIOT, memory and the cartridge's board.

use crate::cartridge::{ADDRESS_MASK, Access, CONSOLE_RAM, Target};
use crate::console::Console;
use crate::riot::ReadRegister;

const WSYNC: u16 = 0x02;

/// The inputs that the game has read. This is no part of the state.
#[derive(Clone, Copy, Debug, Default)]
pub struct InputsRead {
    pub directions: bool,
    pub buttons: [bool; 2],
    pub switches: bool,
}

impl Console {
    /// What a read would give, without its effects.
    pub fn peek(&self, address: u16) -> u8 {
        let (chips, memory) = (&self.chips, &self.cartridge.memory);
        match memory.target(address) {
            Target::Readable(offset) | Target::WritePort(offset) => memory.bytes[offset],
            Target::Riot => chips.riot.peek(address, chips.cycle),
            Target::Tia => match usize::from(address & 0xF) {
                register @ 0..8 => chips.tia.peek_collisions(register, chips.cycle),
                register @ 8..14 => self.input_level(register - 8, chips.cycle),
                _ => 0,
            },
        }
    }

    #[inline(never)]
    pub fn read_device(&mut self, address: u16, residue: u8, cycle: u64, dummy: bool) -> u8 {
        let memory = &mut self.cartridge.memory;
        let is_watched = memory.is_watched(address);
        let data = match memory.target(address) {
            Target::Readable(offset) => memory.bytes[offset],
            // The board takes any access to a write port for a write, and stores whatever is on the bus.
            Target::WritePort(offset) => {
                memory.bytes[offset] = residue;
                self.cartridge.misuses = self.cartridge.misuses.wrapping_add(u32::from(!dummy));
                residue
            }
            Target::Riot => {
                let register = ReadRegister::at(address);
                self.inputs_read.directions |= register == ReadRegister::PortA;
                self.inputs_read.switches |= register == ReadRegister::PortB;
                self.chips.riot.read(address, cycle)
            }
            Target::Tia => self.read_tia(usize::from(address & 0xF), residue, cycle, dummy),
        };
        if !is_watched {
            return data;
        }
        self.cartridge.touch(Access { address: address & ADDRESS_MASK, data, residue, is_write: false, cycle })
    }

    /// The TIA drives only the data lines for which it has something to say.
    #[inline]
    fn read_tia(&mut self, register: usize, residue: u8, cycle: u64, dummy: bool) -> u8 {
        let chips = &mut self.chips;
        match register {
            0..8 => {
                let undriven = if register == 6 { 0x7F } else { 0x3F };
                chips.tia.read_collisions(register, cycle, &mut self.output) | residue & undriven
            }
            8..14 => {
                match register - 8 {
                    _ if dummy => {}
                    capacitor @ 0..4 => {
                        chips.jacks.note_capacitor_read(capacitor, chips.tia.inputs.charge(cycle), chips.riot.a);
                    }
                    button => self.inputs_read.buttons[button - 4] = true,
                }
                self.input_level(register - 8, cycle) | residue & 0x7F
            }
            _ => residue,
        }
    }

    /// INPT0 to INPT5.
    #[inline]
    fn input_level(&self, input: usize, cycle: u64) -> u8 {
        let (chips, inputs) = (&self.chips, &self.chips.tia.inputs);
        let is_high = match input {
            0..4 => chips.jacks.capacitor_is_high(input, inputs.charge(cycle), chips.riot.a),
            _ => inputs.button_is_high(input % 2),
        };
        u8::from(is_high) << 7
    }

    /// Each address has a handler of its own, compiled down to what its register needs.
    #[inline(always)]
    pub fn write_tia(&mut self, address: u16, value: u8, cycle: u64) {
        #[inline(never)]
        fn to<const ADDRESS: u16>(console: &mut Console, value: u8, cycle: u64) {
            console.chips.tia.write::<ADDRESS>(value, cycle, &mut console.output);
        }
        macro_rules! handlers {
            ($($n:literal)*) => { [$(to::<$n>, to::<{ $n + 1 }>, to::<{ $n + 2 }>, to::<{ $n + 3 }>),*] };
        }
        static HANDLERS: [fn(&mut Console, u8, u64); 64] = handlers!(0 4 8 12 16 20 24 28 32 36 40 44 48 52 56 60);
        // WSYNC is the commonest, and the host predicts a plain branch better than a call through the table.
        if address & 0x3F == WSYNC {
            return to::<WSYNC>(self, value, cycle);
        }
        HANDLERS[usize::from(address & 0x3F)](self, value, cycle);
    }

    #[inline(never)]
    pub fn write_device(&mut self, address: u16, data: u8, residue: u8, cycle: u64) {
        let (chips, memory) = (&mut self.chips, &mut self.cartridge.memory);
        memory.spring_trap(address);
        match memory.target(address) {
            Target::Tia => self.write_tia(address, data, cycle),
            Target::Riot => {
                chips.riot.write(address, data, cycle);
                chips.tia.inputs.set_buttons(chips.jacks.buttons(chips.riot.a));
            }
            Target::WritePort(offset) => memory.bytes[offset] = data,
            Target::Readable(offset) if offset < CONSOLE_RAM => memory.bytes[offset] = data,
            Target::Readable(_) if memory.is_watched(address) => {}
            Target::Readable(_) => self.cartridge.misuses = self.cartridge.misuses.wrapping_add(1),
        }
        if self.cartridge.memory.is_watched(address) {
            self.cartridge.touch(Access { address: address & ADDRESS_MASK, data, residue, is_write: true, cycle });
        }
    }
}
