//! Stepping, registers and disassembly.

use super::bank_events::BANK_SWITCH;
use crate::Vcs;
use crate::cartridge::ADDRESS_MASK;
use crate::tia::{BLANK_END, LINE_CYCLES};
use corebay_mos6502::{Cpu, Jammed, Operation};
use corebay_plugin_api::extension::debugging::{
    Activity, Beam, Chip, Debugging, Event, Flow, Instruction, Register, Target,
};
use corebay_plugin_api::{Core, Frame, Input, Result, Wanted};

const WRONG_LINES: &str = "wrong-lines";

impl Vcs {
    /// The first frame runs from power-on, so it can have any length.
    fn judge_frame(&self, lines: u32) -> Option<Event> {
        let (chips, standard) = (&self.console.chips, self.console.output.standard);
        let is_first = chips.cycle < u64::from(lines + 1) * LINE_CYCLES;
        let detail = if !chips.tia.raster.is_locked() {
            format!("no VSYNC for {lines} lines")
        } else if lines != standard.lines() && !is_first {
            format!("the frame had {lines} lines instead of {}", standard.lines())
        } else {
            return None;
        };
        Some(Event { name: WRONG_LINES.into(), detail, cause: None })
    }
}

impl Debugging for Vcs {
    fn target(&self) -> Target {
        let mut registers = vec![Register::new("pc", 16)];
        registers.extend(["a", "x", "y", "sp"].map(|name| Register::new(name, 8)));
        registers.push(Register { flags: "NV-BDIZC".into(), ..Register::new("p", 8) });
        let events = vec![BANK_SWITCH.into(), WRONG_LINES.into()];
        Target { cpu: "6507".into(), registers, events, has_ports: false, address_mask: ADDRESS_MASK.into() }
    }

    fn register(&self, index: usize) -> u32 {
        let Cpu { a, x, y, s, p, pc } = self.console.chips.cpu;
        index.checked_sub(1).map_or(pc.into(), |index| [a, x, y, s, p.into()].get(index).map_or(0, |&byte| byte.into()))
    }

    fn set_register(&mut self, index: usize, value: u32) {
        let (cpu, byte) = (&mut self.console.chips.cpu, value as u8);
        match index {
            0 => cpu.pc = value as u16,
            1 => cpu.a = byte,
            2 => cpu.x = byte,
            3 => cpu.y = byte,
            4 => cpu.s = byte,
            5 => cpu.p = byte.into(),
            _ => {}
        }
    }

    fn program_counter(&self) -> u32 {
        self.console.chips.cpu.pc.into()
    }

    fn stack_depth(&self) -> i32 {
        (!self.console.chips.cpu.s).into()
    }

    fn beam(&self) -> Option<Beam> {
        let (tia, top) = (&self.console.chips.tia, self.console.output.screen.window.top);
        let (line, clock) = (tia.raster.line, tia.clock(self.console.chips.cycle));
        Some(Beam {
            line,
            cycle: clock as u32 / 3,
            x: clock as i32 - BLANK_END as i32,
            y: line.wrapping_sub(top) as i32,
        })
    }

    fn chips(&self) -> Vec<Chip> {
        let (chips, cartridge) = (&self.console.chips, &self.console.cartridge);
        let mut banks = cartridge.banks();
        banks.sort_by_key(|note| note.address);
        let banks = banks.into_iter().map(|note| (format!("${:04X}", note.address), note.content));
        let board = Chip {
            name: format!("Cartridge ({})", cartridge.mapper.name),
            rows: banks.chain(cartridge.registers()).collect(),
        };
        chips.tia.describe(chips.cycle).into_iter().chain([chips.riot.describe(chips.cycle), board]).collect()
    }

    fn disassemble(&self, address: u32) -> Instruction {
        let bytes = [0, 1, 2].map(|offset| self.console.peek((address as u16).wrapping_add(offset)));
        let decoded = corebay_mos6502::disassemble(address as u16, bytes);
        let flow = match decoded.operation {
            Operation::Jsr => Flow::Call,
            Operation::Rts | Operation::Rti => Flow::Return,
            _ => Flow::Other,
        };
        let operand = decoded.operand.map(|(address, spelling)| (address.into(), spelling));
        Instruction { address, bytes: bytes[..decoded.length].into(), text: decoded.text, operand, flow }
    }

    fn step(&mut self, input: Input, activity: &mut Activity) -> Result<bool> {
        let console = &mut self.console;
        console.begin_frame(input);
        console.output.screen.on = true;
        self.known_banks.refresh(&console.cartridge);
        let outcome = console.step(Some(&mut |access, cartridge| {
            activity.accesses.push(access);
            self.known_banks.report(cartridge, access, &mut activity.events);
        }));
        let frame_is_due = console.frame_is_due();
        outcome.map_err(|Jammed| console.jam())?;
        console.chips.tia.reach(console.chips.cycle, &mut console.output);
        if frame_is_due {
            let lines = console.end_frame();
            activity.events.extend(self.judge_frame(lines));
        }
        Ok(frame_is_due)
    }

    fn skim(&mut self, input: Input, address: u32) -> bool {
        self.console.cartridge.set_trap(Some(address as u16));
        let has_run = self.run_frame(input, Wanted::NOTHING).is_ok();
        self.console.cartridge.set_trap(None).is_some() && has_run
    }

    fn picture(&mut self) -> Frame<'_> {
        let console = &mut self.console;
        console.output.screen.on = true;
        console.chips.tia.settle(console.chips.cycle, &mut console.output);
        console.chips.tia.paint_partial_line(console.chips.cycle, &mut console.output);
        let output = &self.console.output;
        Frame {
            info: self.frame_info(output.standard.lines()),
            pixels: output.screen.rows().as_flattened(),
            ..Frame::default()
        }
    }
}
