//! Skips loops that wait for a timer or a key.
//!
//! Timers and keys change only between frames. So once instructions that change nothing but the CPU have brought
//! it back to the same state, they will do so until the frame ends, and whole turns can be left out.

use super::{Fault, Machine};
use crate::instruction::Op;

impl Machine {
    pub(super) fn skip_idle_loop(&mut self) -> Result<(), Fault> {
        let before = self.cpu.clone();
        // Looking is slower than running, so it gets a small share of the frame.
        for length in 1..=(self.spare() / 8).min(8 + self.executed / 128) {
            if !self.step_in_cpu()? {
                break;
            }
            if self.cpu.pc == before.pc && self.cpu == before {
                self.executed += self.spare() / length * length;
                break;
            }
        }
        Ok(())
    }

    /// Runs the next instruction if it may change nothing but the CPU, and says whether that was so.
    fn step_in_cpu(&mut self) -> Result<bool, Fault> {
        let index = self.cpu.index_plus(0);
        let writable = |machine: &Self| -> [u8; 16] {
            std::array::from_fn(|offset| machine.peek(index.wrapping_add(offset as u16)))
        };
        match self.decode(self.cpu.pc) {
            Some(Op::Save | Op::SaveRange | Op::Decimal) => {
                let before = writable(self);
                self.step(&mut ()).map(|_| writable(self) == before)
            }
            Some(op) if touches_only_the_cpu(op) => self.step(&mut ()).map(|_| true),
            _ => Ok(false),
        }
    }
}

fn touches_only_the_cpu(op: Op) -> bool {
    use Op::{Add, AddIndex, AddValue, And, Call, Copy, GetDelay, Jump, JumpOffset, Load, LoadRange, LongIndex};
    use Op::{Or, Return, Set, SetDelay, SetIndex, SetSound, ShiftLeft, ShiftRight, Subtract, SubtractFrom, Xor};
    op.is_skip()
        || matches!(op, Jump | JumpOffset | Call | Return | GetDelay | SetDelay | SetSound)
        || matches!(op, Set | Copy | AddValue | Add | Subtract | SubtractFrom | Or | And | Xor | ShiftLeft | ShiftRight)
        || matches!(op, SetIndex | LongIndex | AddIndex | Load | LoadRange)
}
