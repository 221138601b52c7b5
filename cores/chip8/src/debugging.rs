//! Stepping, registers and disassembly in Octo's syntax.

use crate::Chip8;
use crate::analysis::keys;
use crate::descriptor::key_name;
use crate::instruction::Op;
use crate::machine::display::Mode;
use crate::machine::{Observer, STACK_DEPTH};
use corebay_plugin_api::extension::debugging::{
    Access, AccessKind, Activity, Beam, Chip, Debugging, Event, Flow, Instruction, Register, Target,
};
use corebay_plugin_api::{Frame, Input, Result, Wanted};

/// The registers after V0 to VF, with their widths.
const SPECIAL_REGISTERS: [(&str, u8); 5] = [("i", 16), ("pc", 16), ("sp", 8), ("dt", 8), ("st", 8)];
const EVENTS: [&str; 7] = ["draw", "collision", "clear", "scroll", "resolution", "sound", "key"];

/// An instruction has no bus cycles, so its accesses are simply numbered.
struct Accesses(Vec<Access>);

impl Accesses {
    fn add(&mut self, kind: AccessKind, address: u16, value: u8) {
        let cycle = self.0.len() as u32 + 1;
        self.0.push(Access { kind, address: address.into(), value, cycle, ..Access::default() });
    }
}

impl Observer for Accesses {
    fn read(&mut self, address: u16, value: u8) {
        self.add(AccessKind::Read, address, value);
    }

    fn write(&mut self, address: u16, value: u8) {
        self.add(AccessKind::Write, address, value);
    }
}

/// An address, until it is written.
struct Unwritten(Option<u16>);

impl Observer for Unwritten {
    fn write(&mut self, address: u16, _: u8) {
        self.0.take_if(|unwritten| *unwritten == address);
    }
}

impl Debugging for Chip8 {
    fn target(&self) -> Target {
        let general = (0..16).map(|index| Register::new(&format!("v{index:x}"), 8));
        Target {
            cpu: "CHIP-8".into(),
            registers: general.chain(SPECIAL_REGISTERS.map(|(name, bits)| Register::new(name, bits))).collect(),
            events: EVENTS.map(String::from).into(),
            address_mask: self.address_mask().into(),
            ..Target::default()
        }
    }

    fn register(&self, index: usize) -> u32 {
        let cpu = &self.machine.cpu;
        let special = [cpu.i as u16, cpu.pc, cpu.depth.into(), cpu.delay.into(), cpu.sound.into()];
        cpu.v.map(u16::from).into_iter().chain(special).nth(index).unwrap_or(0).into()
    }

    fn set_register(&mut self, index: usize, value: u32) {
        let mask = self.address_mask();
        let cpu = &mut self.machine.cpu;
        match index {
            0..16 => cpu.v[index] = value as u8,
            16 => cpu.set_index(value as u16),
            17 => cpu.pc = value as u16 & mask,
            18 => cpu.depth = value.min(STACK_DEPTH as u32) as u8,
            19 => cpu.delay = value as u8,
            20 => cpu.sound = value as u8,
            _ => {}
        }
    }

    fn program_counter(&self) -> u32 {
        self.machine.cpu.pc.into()
    }

    fn stack_depth(&self) -> i32 {
        self.machine.cpu.depth.into()
    }

    fn beam(&self) -> Option<Beam> {
        None
    }

    fn chips(&self) -> Vec<Chip> {
        let machine = &self.machine;
        let chip = |name: &str, rows: Vec<(&str, String)>| Chip {
            name: name.into(),
            rows: rows.into_iter().map(|(name, value)| (name.into(), value)).collect(),
        };
        let list = |items: Vec<String>| if items.is_empty() { "none".into() } else { items.join(" ") };
        let key_list = |keys| list(keys::members(keys).map(|key| key_name(key).to_uppercase()).collect());
        let hex = |bytes: [u8; 16]| format!("{:032X}", u128::from_be_bytes(bytes));
        let returns = machine.cpu.stack[..machine.cpu.depth.into()].iter().map(|address| format!("{address:03X}"));
        let interpreter = vec![
            ("Platform", machine.model().platform.name().into()),
            ("This frame", format!("{} of {} instructions", machine.executed, machine.model().speed)),
            ("Stack", list(returns.collect())),
            ("Flags", hex(machine.flags)),
        ];
        let display =
            vec![("Resolution", self.resolution().into()), ("Planes", format!("{:04b}", machine.display.selected))];
        let buzzer = vec![
            ("Pitch", format!("{} ({:.0} samples a second)", machine.tone.pitch, machine.tone.rate())),
            ("Pattern", hex(machine.tone.pattern)),
        ];
        let keypad = vec![("Down", key_list(machine.keys)), ("Tested", key_list(machine.signals.polled))];
        vec![chip("Interpreter", interpreter), chip("Display", display), chip("Buzzer", buzzer), chip("Keypad", keypad)]
    }

    fn disassemble(&self, address: u32) -> Instruction {
        let at = address as u16;
        let word = self.machine.word(at);
        let op = word.op();
        let mut operand = None;
        let mut name_address = |target: u16| operand.insert((target.into(), format!("{target:#05X}"))).1.clone();
        let fields = op.map(|op| {
            op.form().syntax.split(' ').map(|token| match token {
                "vX" => format!("v{:x}", word.x()),
                "vY" => format!("v{:x}", word.y()),
                "X" => word.x().to_string(),
                "N" => word.n().to_string(),
                "NN" => format!("{:#04X}", word.nn()),
                "NNN" => name_address(word.nnn()),
                "NNNN" => name_address(self.machine.word(at.wrapping_add(2)).value()),
                _ => token.into(),
            })
        });
        let text = match fields {
            Some(fields) => fields.collect::<Vec<_>>().join(" "),
            None => format!("{:#04X} {:#04X}", word.0, word.1),
        };
        let flow = match op {
            Some(Op::Call) => Flow::Call,
            Some(Op::Return) => Flow::Return,
            _ => Flow::Other,
        };
        let bytes = (0..op.map_or(2, Op::length)).map(|offset| self.machine.peek(at.wrapping_add(offset))).collect();
        Instruction { address, bytes, text, operand, flow }
    }

    fn step(&mut self, input: Input, activity: &mut Activity) -> Result<bool> {
        self.press(input);
        let (before, pc) = (self.machine.cpu.v, self.machine.cpu.pc);
        let (op, word) = (self.machine.decode(pc), self.machine.word(pc));
        let mut accesses = Accesses(Vec::new());
        for offset in 0..op.map_or(2, Op::length) {
            let address = pc.wrapping_add(offset) & self.address_mask();
            accesses.add(AccessKind::Fetch, address, self.machine.peek(address));
        }
        let ended = self.machine.step(&mut accesses).map_err(|fault| fault.at(pc))?;
        activity.accesses.append(&mut accesses.0);

        let (vx, vy, cpu) = (before[word.x()], before[word.y()], &self.machine.cpu);
        let mut report = |name: &str, detail| activity.events.push(Event { name: name.into(), detail, cause: None });
        match op {
            Some(Op::Draw) => {
                report("draw", format!("sprite from {:#05X} at {vx}, {vy}", cpu.i));
                if cpu.v[15] != 0 {
                    report("collision", format!("the sprite at {vx}, {vy} collided"));
                }
            }
            Some(Op::Clear) => report("clear", "screen cleared".into()),
            Some(Op::ScrollDown | Op::ScrollUp | Op::ScrollLeft | Op::ScrollRight) => {
                report("scroll", self.disassemble(pc.into()).text);
            }
            Some(Op::LowResolution | Op::HighResolution) => report("resolution", self.resolution().into()),
            Some(Op::SetSound) if vx > 0 => report("sound", format!("buzzer on for {vx} frames")),
            Some(Op::WaitKey) if cpu.pc != pc => report("key", format!("key {:X} taken", cpu.v[word.x()])),
            _ => {}
        }
        Ok(ended)
    }

    fn skim(&mut self, input: Input, address: u32) -> bool {
        self.press(input);
        let mask = self.address_mask();
        let mut unwritten = Unwritten(Some(address as u16 & mask));
        loop {
            match self.machine.step(&mut unwritten) {
                Ok(false) => {}
                // On a larger platform the address may be another place.
                outcome => return outcome.is_ok() && unwritten.0.is_some() && self.address_mask() == mask,
            }
        }
    }

    fn picture(&mut self) -> Frame<'_> {
        self.output(Wanted::PICTURE)
    }
}

impl Chip8 {
    fn address_mask(&self) -> u16 {
        (self.machine.model().platform.memory_size() - 1) as u16
    }

    fn resolution(&self) -> &'static str {
        match self.machine.display.mode {
            Mode::Low | Mode::Doubled => "64 by 32",
            Mode::TwoPage => "64 by 64",
            Mode::High => "128 by 64",
        }
    }
}
