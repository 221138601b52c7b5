//! The CHIP-8 family: the COSMAC VIP's interpreter, CHIP-48, SUPER-CHIP and XO-CHIP.
//!
//! Programs do not say which interpreter they are for, so `settings` works that out from the `database` and from
//! an `analysis` of the code. The `machine` then runs them.

mod analysis;
mod buzzer;
mod database;
mod debugging;
mod descriptor;
mod dump;
mod extensions;
mod instruction;
mod machine;
mod picture;
mod platform;
mod quirks;
mod settings;

use analysis::Code;
use buzzer::{Buzzer, FRAME_RATE};
use corebay_plugin_api::extension::{Debugging, Memory, Polling, Storage};
use corebay_plugin_api::{
    Confidence, Core, Descriptor, Error, File, Frame, FrameFlags, FrameInfo, Game, Input, Launch, Result, Wanted,
    export_core,
};
use instruction::InstructionSet;
use machine::{Machine, Model};
use picture::Picture;
use platform::Platform;
use std::mem::take;

export_core!(Chip8);

pub struct Chip8 {
    machine: Box<Machine>,
    picture: Picture,
    buzzer: Buzzer,
    program: Vec<u8>,
    /// The machine as it was opened.
    model: Model,
    fade: bool,
    /// The keys that the program was found to read before it ran.
    expected_keys: u16,
    listed_roles: &'static [(&'static str, u8)],
    /// The flag registers as the program last saved them. Loading an old state does not take a high score back.
    stored_flags: Option<[u8; 16]>,
}

impl Core for Chip8 {
    fn describe() -> Descriptor {
        descriptor::describe()
    }

    fn probe(file: &File) -> Confidence {
        let is_named = descriptor::EXTENSIONS.contains(&file.extension().as_str());
        let program = dump::program(&file.bytes);
        let by_content = if program.len() > Platform::XoChip.largest_program() {
            Confidence::NO
        } else if database::look_up(program).is_some() {
            Confidence::CERTAIN
        } else {
            analysis::confidence(&Code::new(program))
        };
        by_content.max(if is_named { Confidence::NAMED } else { Confidence::NO })
    }

    fn open(launch: &Launch) -> Result<(Self, Game)> {
        let program = launch.content.as_ref().map_or(&[][..], |file| dump::program(&file.bytes));
        let room = Platform::XoChip.largest_program();
        match program.len() {
            0 => return Err(Error::new("the file is empty")),
            1 => return Err(Error::new("the file is truncated: one byte is half an instruction")),
            length if length > room => {
                return Err(Error::new(format!("the file is too large: {length} bytes, where XO-CHIP holds {room}")));
            }
            _ => {}
        }
        let code = Code::new(program);
        let settings = settings::resolve(&launch.options, program, &code)?;
        let flags = extensions::stored_flags(&launch.stored);
        let machine = Machine::new(settings.model, program, flags.unwrap_or_default());
        let chip8 = Self {
            expected_keys: analysis::keys::expected(&code, &machine),
            machine,
            picture: Picture::new(settings.palette, settings.rotation),
            buzzer: Buzzer::new(),
            program: program.into(),
            model: settings.model,
            fade: settings.fade,
            listed_roles: settings.entry.map_or(&[], |entry| entry.roles),
            stored_flags: flags,
        };
        let title = settings.entry.map_or("", |entry| entry.title).into();
        Ok((chip8, Game { title, options: settings.resolved, ..Game::default() }))
    }

    fn run_frame(&mut self, input: Input, wanted: Wanted) -> Result<Frame<'_>> {
        self.press(input);
        self.machine.run_frame().map_err(|fault| fault.at(self.machine.cpu.pc))?;
        let stored = self.keep_flags();
        let ended = take(&mut self.machine.signals.exited);
        let mut frame = self.output(wanted);
        for (flag, raised) in [(FrameFlags::STORED, stored), (FrameFlags::ENDED, ended)] {
            if raised {
                frame.info.flags |= flag;
            }
        }
        Ok(frame)
    }

    fn reset(&mut self) -> Result<()> {
        self.keep_flags();
        self.expected_keys |= self.machine.signals.polled;
        self.machine = Machine::new(self.model, &self.program, self.stored_flags.unwrap_or_default());
        Ok(())
    }

    fn save_state(&mut self, out: &mut Vec<u8>) -> Result<()> {
        self.machine.save_state(out)
    }

    fn load_state(&mut self, state: &[u8]) -> Result<()> {
        self.machine.load_state(state)
    }

    fn memory(&mut self) -> Option<&mut dyn Memory> {
        Some(self)
    }

    fn storage(&mut self) -> Option<&mut dyn Storage> {
        Some(self)
    }

    fn polling(&mut self) -> Option<&mut dyn Polling> {
        Some(self)
    }

    fn debugging(&mut self) -> Option<&mut dyn Debugging> {
        Some(self)
    }
}

impl Chip8 {
    fn press(&mut self, input: Input) {
        self.machine.keys = (0..16).map(|key| u16::from(input.held(key)) << key).sum();
    }

    /// Says whether the program has saved flags that are new.
    fn keep_flags(&mut self) -> bool {
        self.machine.signals.saved_flags.take().is_some_and(|flags| self.stored_flags.replace(flags) != Some(flags))
    }

    fn output(&mut self, wanted: Wanted) -> Frame<'_> {
        let machine = &self.machine;
        let has_high_resolution = machine.model().platform.instruction_set() > InstructionSet::Chip8;
        let (width, height, pixel_aspect) = self.picture.shape(machine.display.mode, has_high_resolution);
        let tone = machine.signals.buzzing.then_some(machine.tone);
        Frame {
            info: FrameInfo {
                width: width as u32,
                height: height as u32,
                pixel_aspect,
                frame_rate: FRAME_RATE.into(),
                sample_rate: corebay_synth::SAMPLE_RATE.into(),
                flags: if self.fade { FrameFlags::FADE } else { FrameFlags::NONE },
            },
            pixels: if wanted.picture() { self.picture.render(&machine.display, has_high_resolution) } else { &[] },
            samples: if wanted.sound() { self.buzzer.play(tone) } else { &[] },
            notice: "",
        }
    }
}
