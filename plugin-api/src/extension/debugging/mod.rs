//! Single-stepping. A core steps and reports; breakpoints are tested here, once for all cores and with no
//! trip to the host per instruction. Running backwards is the host's business.

mod breakpoint;
mod stepper;
mod target;

pub use breakpoint::{Breakpoint, Comparison, Condition, Operand, Trigger};
pub use stepper::{Hit, Outcome, Traced};
pub use target::{Access, AccessKind, Activity, Beam, Chip, Debugging, Event, Flow, Instruction, Register, Target};

use crate::call::{Call, answer, calls};
use crate::{Core, Error, FrameInfo, Result};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// The machine between two steps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Inspection {
    /// In the order of [`Target::registers`].
    pub registers: Vec<u32>,
    pub next: Instruction,
    pub stack_depth: i32,
    pub beam: Option<Beam>,
    pub chips: Vec<Chip>,
}

calls! {
    "debug/target" DescribeTarget {} -> Target;
    "debug/inspect" Inspect {} -> Inspection;
    "debug/set-register" SetRegister { index: usize, value: u32 } -> ();
    /// The instructions that begin in `from..=to`.
    "debug/disassemble" Disassemble { from: u32, to: u32 } -> Vec<Instruction>;
    /// The pixels are little-endian words.
    "debug/picture" PartialPicture {} -> (FrameInfo, ByteBuf);
    /// Steps until the frame ends, `limit` is reached, or a breakpoint is hit.
    ///
    /// With `survey` a hit does not stop it, and the outcome has the last one, without its instruction.
    /// With `from_the_start` the first instruction's own breakpoint counts too.
    /// With `skim` a frame that has no hit may be run at full speed, and its steps are then not counted.
    "debug/run" RunSteps {
        input: Vec<i16>,
        limit: Option<u64>,
        breakpoints: Vec<Breakpoint>,
        survey: bool,
        from_the_start: bool,
        trace: bool,
        skim: bool,
    } -> Outcome;
}

fn debugging(core: &mut impl Core) -> Result<&mut dyn Debugging> {
    core.debugging().ok_or_else(|| Error::unsupported("debugging"))
}

fn registers(machine: &dyn Debugging, count: usize) -> Vec<u32> {
    (0..count).map(|index| machine.register(index)).collect()
}

pub(super) fn serve(core: &mut impl Core, name: &str, arguments: &[u8]) -> Result<Vec<u8>> {
    let machine = debugging(core)?;
    match name {
        DescribeTarget::NAME => answer(arguments, |DescribeTarget {}| Ok(machine.target())),
        Inspect::NAME => answer(arguments, |Inspect {}| {
            Ok(Inspection {
                registers: registers(machine, machine.target().registers.len()),
                next: machine.disassemble(machine.program_counter()),
                stack_depth: machine.stack_depth(),
                beam: machine.beam(),
                chips: machine.chips(),
            })
        }),
        SetRegister::NAME => answer(arguments, |SetRegister { index, value }| {
            let target = machine.target();
            let Register { name, bits, .. } =
                target.registers.get(index).ok_or_else(|| Error::new("no such register"))?;
            if value.checked_shr((*bits).into()).is_some_and(|excess| excess > 0) {
                return Err(Error::new(format!("{value:#x} does not fit {name}, which has {bits} bits")));
            }
            machine.set_register(index, value);
            Ok(())
        }),
        Disassemble::NAME => answer(arguments, |Disassemble { from, to }| {
            let (mut address, mut listing) = (u64::from(from), Vec::new());
            while address <= to.into() {
                let instruction = machine.disassemble(address as u32);
                address += instruction.bytes.len().max(1) as u64;
                listing.push(instruction);
            }
            Ok(listing)
        }),
        PartialPicture::NAME => answer(arguments, |PartialPicture {}| {
            let frame = machine.picture();
            Ok((frame.info, frame.pixels.iter().flat_map(|pixel| pixel.to_le_bytes()).collect::<Vec<_>>().into()))
        }),
        RunSteps::NAME => answer(arguments, |run| stepper::run(core, &run)),
        _ => Err(Error::unsupported(name)),
    }
}
