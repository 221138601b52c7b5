//! The fast way to run: each address has a routine for the instructions there, which ends by calling the next.
//!
//! A routine is [`Machine::execute`] compiled for up to four operations in a row; [`super::idioms`] says which.
//! Whatever may end the frame or fail is left undone, for [`Machine::step`].

use super::Machine;
use super::execute::Next;
use super::idioms::{self, Kind, NOTHING, ON_VF};
use super::operands::{Operands, Register};
use crate::instruction::{FORMS, Op};

/// Takes the address and the number of instructions that may still run.
pub type Routine = fn(&mut Machine, usize, u32);

/// Jumps and calls reach no further, so code hardly ever lies beyond.
const CODE_SIZE: usize = 0x1000;
/// The most instructions in a routine.
const LONGEST: u32 = 4;
/// The bytes that the choice of a routine depends on: its instructions and one that the last may skip.
const SPAN: usize = 2 * LONGEST as usize + 2;
/// The calls between routines compile to jumps. Where they do not, this bounds the depth of the stack.
const LONGEST_RUN: u32 = 2048;

#[derive(Clone)]
pub struct Routines {
    at: [Routine; CODE_SIZE + SPAN + 2],
    operands: [Operands; CODE_SIZE + SPAN],
    /// The bytes from which routines were chosen.
    is_code: [bool; CODE_SIZE],
}

impl Routines {
    #[expect(clippy::large_stack_arrays, reason = "inside the machine, the table is one register away")]
    pub fn new() -> Self {
        Self { at: [choose; _], operands: std::array::from_fn(|_| Operands::default()), is_code: [false; _] }
    }

    /// To be called when the platform or the display's mode changes.
    pub fn forget_all(&mut self) {
        self.at.fill(choose);
    }

    /// To be called when a byte of memory changes.
    #[inline(always)]
    pub fn forget(&mut self, address: usize) {
        if self.is_code.get(address) == Some(&true) {
            self.at[address.saturating_sub(SPAN - 1)..][..SPAN].fill(choose);
        }
    }
}

impl Machine {
    /// Runs at most `budget` instructions.
    pub(super) fn run_threaded(&mut self, budget: u32) {
        let budget = budget.min(LONGEST_RUN);
        self.executed += budget;
        go_to(self, self.cpu.pc.into(), budget);
    }
}

#[inline(always)]
fn go_to(machine: &mut Machine, pc: usize, budget: u32) {
    match machine.routines.at.get(pc) {
        Some(routine) if budget >= LONGEST => routine(machine, pc, budget),
        _ => leave(machine, pc, budget),
    }
}

#[cold]
#[inline(never)]
fn leave(machine: &mut Machine, pc: usize, budget: u32) {
    machine.cpu.pc = pc as u16 & machine.address_mask;
    machine.executed -= budget;
}

const fn op_of(kind: Kind) -> Op {
    if kind % ON_VF < FORMS.len() { FORMS[kind % ON_VF].op } else { Op::Draw }
}

/// Copied field by field, they are loaded singly and only if they are used.
#[inline(always)]
fn operands<const KIND: Kind>(machine: &Machine, pc: usize) -> Operands {
    let Operands { x, y, n, nn, nnn } = machine.routines.operands[pc];
    Operands { x: if KIND & ON_VF == 0 { x } else { Register::VF }, y, n, nn, nnn }
}

/// Runs the instruction at `pc`, and returns from the routine unless the program goes on to the next one.
macro_rules! perform {
    ($kind:ident before $following:ident, $machine:ident, $pc:ident, $budget:ident) => {
        if $kind != NOTHING {
            let (op, operands) = (const { op_of($kind) }, &operands::<$kind>($machine, $pc));
            if let Some(sprite) = const { idioms::simple_sprite($kind) } {
                if $machine.display.selected != 1 {
                    return routine::<{ Op::Draw as Kind }, NOTHING, NOTHING, NOTHING>($machine, $pc, $budget);
                }
                $machine.draw_simply(operands, sprite);
            } else if op == Op::Draw && $machine.waits_for_display() {
                return leave($machine, $pc, $budget);
            } else if const { op_of($kind).is_skip() && matches!(op_of($following), Op::Set | Op::AddValue) } {
                let skips = matches!($machine.execute(op, operands, $pc as u16, &mut ()), Next::Skip);
                change_unless::<$following>($machine, $pc + 2, skips);
                return go_to($machine, $pc + 4, $budget - 2 + u32::from(skips));
            } else {
                match $machine.execute(op, operands, $pc as u16, &mut ()) {
                    Next::Advance => {}
                    Next::Skip => return go_to($machine, $pc + 4, $budget - 1),
                    Next::Jump(target) => return go_to($machine, target.into(), $budget - 1),
                    // These have changed nothing.
                    _ => return leave($machine, $pc, $budget),
                }
            }
            $pc += usize::from(op.length());
            $budget -= 1;
        }
    };
}

/// Runs an instruction that changes only VX, and takes that back if it was skipped. The host need not guess which.
#[inline(always)]
fn change_unless<const KIND: Kind>(machine: &mut Machine, pc: usize, skipped: bool) {
    let operands = operands::<KIND>(machine, pc);
    let (x, before) = (operands.x as usize, machine.cpu.v[operands.x as usize]);
    machine.execute(const { op_of(KIND) }, &operands, pc as u16, &mut ());
    machine.cpu.v[x] = std::hint::select_unpredictable(skipped, before, machine.cpu.v[x]);
}

#[inline(never)]
pub fn routine<const A: Kind, const B: Kind, const C: Kind, const D: Kind>(
    machine: &mut Machine,
    pc: usize,
    mut budget: u32,
) {
    let mut pc = pc % CODE_SIZE;
    perform!(A before B, machine, pc, budget);
    perform!(B before C, machine, pc, budget);
    perform!(C before D, machine, pc, budget);
    perform!(D before NOTHING, machine, pc, budget);
    go_to(machine, pc, budget);
}

/// The routine of every address at first: it finds the right one and runs it.
fn choose(machine: &mut Machine, pc: usize, budget: u32) {
    if pc + SPAN > CODE_SIZE {
        return leave(machine, pc, budget);
    }
    let quirks = machine.model.quirks;
    let kind = |index: usize| {
        let address = (pc + 2 * index) as u16;
        let word = machine.word(address);
        let Some(op) = word.op().filter(|&op| machine.offers(op)) else { return NOTHING };
        machine.routines.operands[usize::from(address)] = Operands::new(op, word, quirks);
        match op {
            _ if op.is_skip() && machine.skip_length(address) != 4 => NOTHING,
            Op::Draw if let Some(kind) = machine.simple_sprite(word.n()).and_then(idioms::sprite_kind) => kind,
            _ if word.x() == 15 => op as Kind | ON_VF,
            _ => op as Kind,
        }
    };
    let kinds = std::array::from_fn(kind);
    machine.routines.at[pc] = idioms::find(kinds).unwrap_or(leave);
    // No routine goes past a jump, and what follows one is often a variable.
    let jump = kinds.iter().position(|&kind| matches!(op_of(kind), Op::Jump | Op::JumpOffset | Op::Return));
    machine.routines.is_code[pc..pc + jump.map_or(SPAN, |index| 2 * index + 2)].fill(true);
    go_to(machine, pc, budget);
}
