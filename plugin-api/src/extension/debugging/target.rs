//! What a core provides for the debugger.

use crate::{Frame, Input, Result};
use serde::{Deserialize, Serialize};

/// Addresses are those of the `cpu` memory region. Only [`Self::step`], [`Self::skim`] and
/// [`Self::set_register`] change the state.
pub trait Debugging {
    fn target(&self) -> Target;

    /// `index` is a place in [`Target::registers`].
    fn register(&self, index: usize) -> u32;

    fn set_register(&mut self, index: usize, value: u32);

    fn program_counter(&self) -> u32;

    /// Any measure that a call raises and its return lowers again.
    fn stack_depth(&self) -> i32;

    /// `None` on a machine that shows whole frames.
    fn beam(&self) -> Option<Beam>;

    fn chips(&self) -> Vec<Chip>;

    fn disassemble(&self, address: u32) -> Instruction;

    /// Runs one instruction or accepts one interrupt, adds what happened to `activity`, and says whether
    /// that ended the frame. `input` is the same for all steps of a frame.
    ///
    /// Stepping through a frame gives the same state as [`crate::Core::run_frame`], which also finishes a
    /// frame that steps have begun. A state can be saved and loaded between any two steps.
    fn step(&mut self, input: Input, activity: &mut Activity) -> Result<bool>;

    /// Runs to the end of the frame at full speed, and returns true if it got there with no write to `address`.
    /// After false the state may be any: the caller restores it, and steps. This only makes searches faster.
    fn skim(&mut self, _input: Input, _address: u32) -> bool {
        false
    }

    /// The picture as far as the beam has drawn it during steps, over the previous one.
    fn picture(&mut self) -> Frame<'_>;
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Target {
    pub cpu: String,
    pub registers: Vec<Register>,
    /// The names of the events that steps can report, such as `bank-switch` and `interrupt`.
    pub events: Vec<String>,
    pub has_ports: bool,
    /// The address lines that exist. Addresses that agree in these bits are the same place; 0 means all.
    pub address_mask: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Register {
    /// In lower case, as conditions spell it: `hl`, `af'`.
    pub name: String,
    pub bits: u8,
    /// For a flags register, a letter for each of the low bits, from the highest down: `NV-BDIZC`.
    pub flags: String,
}

impl Register {
    pub fn new(name: &str, bits: u8) -> Self {
        Self { name: name.into(), bits, flags: String::new() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Beam {
    /// The scanline, from the start of the frame.
    pub line: u32,
    /// CPU cycles from the start of the line.
    pub cycle: u32,
    /// The place in the picture; outside it during blanking.
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Chip {
    pub name: String,
    /// Names and values, ready to show.
    pub rows: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Flow {
    /// Comes back to the next instruction after a while, as a call or a repeating instruction does.
    Call,
    Return,
    #[default]
    #[serde(other)]
    Other,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Instruction {
    pub address: u32,
    /// At least one.
    pub bytes: Vec<u8>,
    /// In the syntax of the machine's usual assembler.
    pub text: String,
    /// An address that the instruction names, and its spelling in `text`, which a label may replace.
    pub operand: Option<(u32, String)>,
    pub flow: Flow,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AccessKind {
    /// A read of the instruction's own bytes.
    Fetch,
    Write,
    In,
    Out,
    #[default]
    #[serde(other)]
    Read,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Access {
    pub kind: AccessKind,
    pub address: u32,
    pub value: u8,
    /// The CPU cycle of the instruction in which it begins, from 1.
    pub cycle: u32,
    /// The CPU discards what it reads, or writes a value that it is about to replace.
    pub dummy: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Event {
    /// One of [`Target::events`].
    pub name: String,
    /// What happened: "RAM page 1 selected".
    pub detail: String,
    /// The access that caused it, if one did.
    pub cause: Option<Access>,
}

/// What one step did, in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Activity {
    pub accesses: Vec<Access>,
    pub events: Vec<Event>,
}
