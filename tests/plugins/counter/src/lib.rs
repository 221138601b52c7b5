//! A test core with the debugging extension and no other. Its game is any `.count` file.
//!
//! The state is the number of steps so far, as one little-endian word. It prints a line whenever it is inspected.

use corebay_plugin_api::extension::Debugging;
use corebay_plugin_api::extension::debugging::{Activity, Beam, Chip, Instruction, Register, Target};
use corebay_plugin_api::{
    Confidence, Core, Descriptor, Error, File, Frame, FrameInfo, Game, Input, Launch, Result, Wanted,
};

const STEPS_PER_FRAME: u32 = 16;

struct Counter(u32);

corebay_plugin_api::export_core!(Counter);

impl Core for Counter {
    fn describe() -> Descriptor {
        Descriptor {
            id: "counter".into(),
            name: "Counter".into(),
            version: "1".into(),
            extensions: vec!["count".into()],
            ..Descriptor::default()
        }
    }

    fn probe(file: &File) -> Confidence {
        if file.extension() == "count" { Confidence::NAMED } else { Confidence::NO }
    }

    fn open(_: &Launch) -> Result<(Self, Game)> {
        Ok((Self(0), Game::default()))
    }

    fn run_frame(&mut self, _: Input, _: Wanted) -> Result<Frame<'_>> {
        self.0 = (self.0 + 1).next_multiple_of(STEPS_PER_FRAME);
        Ok(self.picture())
    }

    fn reset(&mut self) -> Result<()> {
        self.0 = 0;
        Ok(())
    }

    fn save_state(&mut self, out: &mut Vec<u8>) -> Result<()> {
        out.extend(self.0.to_le_bytes());
        Ok(())
    }

    fn load_state(&mut self, state: &[u8]) -> Result<()> {
        self.0 = u32::from_le_bytes(state.try_into().map_err(Error::new)?);
        Ok(())
    }

    fn debugging(&mut self) -> Option<&mut dyn Debugging> {
        Some(self)
    }
}

impl Debugging for Counter {
    fn target(&self) -> Target {
        Target { cpu: "Counter".into(), registers: vec![Register::new("steps", 32)], ..Target::default() }
    }

    fn register(&self, _: usize) -> u32 {
        self.0
    }

    fn set_register(&mut self, _: usize, value: u32) {
        self.0 = value;
    }

    fn program_counter(&self) -> u32 {
        self.0 % STEPS_PER_FRAME
    }

    fn stack_depth(&self) -> i32 {
        0
    }

    fn beam(&self) -> Option<Beam> {
        None
    }

    fn chips(&self) -> Vec<Chip> {
        println!("inspected");
        Vec::new()
    }

    fn disassemble(&self, address: u32) -> Instruction {
        Instruction { address, bytes: vec![0], text: "count".into(), ..Instruction::default() }
    }

    fn step(&mut self, _: Input, _: &mut Activity) -> Result<bool> {
        self.0 += 1;
        Ok(self.program_counter() == 0)
    }

    fn picture(&mut self) -> Frame<'_> {
        let info = FrameInfo { width: 1, height: 1, pixel_aspect: 1.0, frame_rate: 60.0, ..FrameInfo::default() };
        Frame { info, pixels: &[0x20_4060], ..Frame::default() }
    }
}
