//! What the debugger needs: registers, disassembly, single steps and the beam.

use super::tracer::{EVENTS, Tracer};
use super::{Spectrum, chips};
use crate::ula::picture::beam_position;
use corebay_plugin_api::extension::debugging::{Activity, Beam, Chip, Debugging, Flow, Instruction, Register, Target};
use corebay_plugin_api::{Core, Frame, Input, Result, Wanted};
use corebay_z80::Z80;

/// A register's name and width, and how to read and write it.
type Field = (&'static str, u8, fn(&Z80) -> u16, fn(&mut Z80, u16));

macro_rules! whole {
    ($name:literal, $bits:literal, $field:ident) => {
        ($name, $bits, |cpu| cpu.$field as u16, |cpu, value| cpu.$field = value as _)
    };
}

macro_rules! half {
    ($name:literal, $pair:ident >> $shift:literal) => {
        (
            $name,
            8,
            |cpu| cpu.$pair >> $shift & 0xFF,
            |cpu, value| {
                cpu.$pair = cpu.$pair & !(0xFF << $shift) | (value & 0xFF) << $shift;
            },
        )
    };
}

const REGISTERS: [Field; 25] = [
    // Moving the program counter ends a HALT.
    ("pc", 16, |cpu| cpu.pc, |cpu, value| (cpu.halted, cpu.pc) = (cpu.halted && cpu.pc == value, value)),
    whole!("sp", 16, sp),
    whole!("a", 8, a),
    whole!("f", 8, f),
    whole!("bc", 16, bc),
    whole!("de", 16, de),
    whole!("hl", 16, hl),
    whole!("ix", 16, ix),
    whole!("iy", 16, iy),
    whole!("af'", 16, af_alt),
    whole!("bc'", 16, bc_alt),
    whole!("de'", 16, de_alt),
    whole!("hl'", 16, hl_alt),
    whole!("i", 8, i),
    whole!("r", 8, r),
    whole!("wz", 16, memptr),
    ("im", 2, |cpu| cpu.im.into(), |cpu, value| cpu.im = value.min(2) as u8),
    ("iff1", 1, |cpu| cpu.iff1.into(), |cpu, value| cpu.iff1 = value != 0),
    ("iff2", 1, |cpu| cpu.iff2.into(), |cpu, value| cpu.iff2 = value != 0),
    half!("b", bc >> 8),
    half!("c", bc >> 0),
    half!("d", de >> 8),
    half!("e", de >> 0),
    half!("h", hl >> 8),
    half!("l", hl >> 0),
];

impl Debugging for Spectrum {
    fn target(&self) -> Target {
        let register = |(name, bits, ..): Field| Register {
            flags: if name == "f" { "SZ5H3PNC" } else { "" }.into(),
            ..Register::new(name, bits)
        };
        Target {
            cpu: "Z80".into(),
            registers: REGISTERS.map(register).into(),
            events: EVENTS.map(String::from).into(),
            has_ports: true,
            ..Target::default()
        }
    }

    fn register(&self, index: usize) -> u32 {
        REGISTERS[index].2(&self.machine.cpu).into()
    }

    fn set_register(&mut self, index: usize, value: u32) {
        REGISTERS[index].3(&mut self.machine.cpu, value as u16);
    }

    /// A halted processor is shown at its HALT, so that a breakpoint after it waits for the interrupt.
    fn program_counter(&self) -> u32 {
        self.machine.cpu.pc.wrapping_sub(self.machine.cpu.halted.into()).into()
    }

    /// An empty stack at the top of memory has a pointer of 0.
    fn stack_depth(&self) -> i32 {
        self.machine.cpu.sp.wrapping_neg().into()
    }

    fn beam(&self) -> Option<Beam> {
        let (timing, time) = (self.machine.board.timing, self.machine.board.time);
        let (x, y) = beam_position(timing, time);
        Some(Beam { line: time / timing.line, cycle: time % timing.line, x, y })
    }

    fn chips(&self) -> Vec<Chip> {
        chips::describe(&self.machine)
    }

    fn disassemble(&self, address: u32) -> Instruction {
        let instruction = corebay_z80::disassemble(address as u16, &|address| self.machine.board.memory.read(address));
        Instruction {
            address,
            bytes: instruction.bytes,
            text: instruction.text,
            operand: instruction.operand.map(|(address, spelling)| (address.into(), spelling)),
            flow: match instruction.flow {
                corebay_z80::Flow::Call => Flow::Call,
                corebay_z80::Flow::Return => Flow::Return,
                corebay_z80::Flow::Other => Flow::Other,
            },
        }
    }

    fn step(&mut self, input: Input, activity: &mut Activity) -> Result<bool> {
        if self.begin_frame(input)? {
            self.machine.watch(true);
        }
        self.machine.listen(false);
        let is_over = self.advance(&mut Tracer(activity)) && self.end_frame(true);
        self.take_halt().map_or(Ok(is_over), Err)
    }

    fn skim(&mut self, input: Input, address: u32) -> bool {
        self.machine.board.watch.unwritten = u16::try_from(address).ok();
        let has_run = self.run_frame(input, Wanted::NOTHING).is_ok();
        // A recording may have brought in another machine, which then has no address to show.
        self.machine.board.watch.unwritten.take().is_some() && has_run
    }

    fn picture(&mut self) -> Frame<'_> {
        let (flash, board) = (self.flash(), &mut *self.machine.board);
        if self.progress.begun {
            board.raster.catch_up(board.time, board.memory.screen());
            self.picture.paint_until(&board.raster, flash, board.time);
        }
        Frame { info: self.frame_info(), pixels: self.picture.pixels(), ..Frame::default() }
    }
}
