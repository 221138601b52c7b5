//! What each instruction does.

use super::display::Mode;
use super::operands::Operands;
use super::{Machine, Observer, font, low_resolution};
use crate::instruction::Op;
use crate::quirks::{BY_X, INCREMENT, Quirk};

/// Where the program goes on.
#[derive(Clone, Copy)]
pub enum Next {
    Advance,
    Skip,
    Jump(u16),
    AdvanceNextFrame,
    RepeatNextFrame,
    StackOverflow,
    StackUnderflow,
}

impl Next {
    #[inline(always)]
    fn skip_if(condition: bool) -> Self {
        if condition { Self::Skip } else { Self::Advance }
    }
}

impl Machine {
    /// Carries out the instruction at `pc`, but leaves the program counter to the caller.
    #[inline(always)]
    pub(super) fn execute(&mut self, op: Op, operands: &Operands, pc: u16, observer: &mut impl Observer) -> Next {
        let Operands { n, nn, nnn, .. } = *operands;
        let (x, y) = (operands.x as usize, operands.y as usize);
        let (vx, vy) = (self.cpu.v[x], self.cpu.v[y]);
        let quirks = self.model.quirks;
        match op {
            Op::Jump => return Next::Jump(nnn),
            Op::JumpOffset => {
                let offset = if quirks.has(Quirk::Jump) { vx } else { self.cpu.v[0] };
                return Next::Jump((nnn + u16::from(offset)) & self.address_mask);
            }
            Op::Call => return self.call(nnn, pc.wrapping_add(2)),
            Op::Return => return self.return_from_call(),
            Op::Exit => {
                self.signals.exited = true;
                return Next::RepeatNextFrame;
            }
            Op::SkipIfValue => return Next::skip_if(vx == nn),
            Op::SkipUnlessValue => return Next::skip_if(vx != nn),
            Op::SkipIfEqual => return Next::skip_if(vx == vy),
            Op::SkipUnlessEqual => return Next::skip_if(vx != vy),
            Op::SkipIfKey => return Next::skip_if(self.poll(vx)),
            Op::SkipUnlessKey => return Next::skip_if(!self.poll(vx)),
            Op::WaitKey => return self.wait_for_key(x),

            Op::Set => self.cpu.v[x] = nn,
            Op::AddValue => self.cpu.v[x] = vx.wrapping_add(nn),
            Op::Random => self.cpu.v[x] = self.cpu.next_random() & nn,
            Op::Copy => self.cpu.v[x] = vy,
            Op::Or => self.set_logical(x, vx | vy),
            Op::And => self.set_logical(x, vx & vy),
            Op::Xor => self.set_logical(x, vx ^ vy),
            Op::Add => self.set_with_flag(x, vx.overflowing_add(vy)),
            Op::Subtract => self.set_with_flag(x, (vx.wrapping_sub(vy), vx >= vy)),
            Op::SubtractFrom => self.set_with_flag(x, (vy.wrapping_sub(vx), vy >= vx)),
            Op::ShiftRight => self.set_with_flag(x, (vy >> 1, vy & 1 != 0)),
            Op::ShiftLeft => self.set_with_flag(x, (vy << 1, vy & 0x80 != 0)),

            Op::SetIndex => self.cpu.set_index(nnn),
            Op::LongIndex => self.cpu.set_index(self.word(pc.wrapping_add(2)).value()),
            Op::AddIndex => self.cpu.set_index(self.cpu.index_plus(vx.into())),
            Op::Digit => self.cpu.set_index(font::SMALL_START + u16::from(vx & 15) * 5),
            Op::BigDigit => self.cpu.set_index(font::BIG_START + u16::from(vx & 15) * 10),
            Op::Decimal => {
                for (offset, digit) in [vx / 100, vx / 10 % 10, vx % 10].into_iter().enumerate() {
                    self.write(offset, digit, observer);
                }
            }
            Op::Save => {
                self.save(0, x, observer);
                self.move_index_past(x);
            }
            Op::Load => {
                self.load(0, x, observer);
                self.move_index_past(x);
            }
            Op::SaveRange => self.save(x, y, observer),
            Op::LoadRange => self.load(x, y, observer),
            Op::SaveFlags => {
                self.flags[..=x].copy_from_slice(&self.cpu.v[..=x]);
                self.signals.saved_flags = Some(self.flags);
            }
            Op::LoadFlags => self.cpu.v[..=x].copy_from_slice(&self.flags[..=x]),

            Op::GetDelay => self.cpu.v[x] = self.cpu.delay,
            Op::SetDelay => self.cpu.delay = vx,
            Op::SetSound => self.cpu.sound = vx,
            Op::Pitch => self.tone.pitch = vx,
            Op::Audio => self.tone.pattern = std::array::from_fn(|offset| self.read(offset, observer)),

            Op::Draw => return self.draw(operands, observer),
            Op::Clear => self.display.clear(),
            Op::Planes => self.display.selected = x as u8,
            Op::ScrollDown => self.display.scroll_down(n.into()),
            Op::ScrollUp => self.display.scroll_up(n.into()),
            Op::ScrollLeft => self.display.scroll_left(),
            Op::ScrollRight => self.display.scroll_right(),
            Op::LowResolution => self.set_mode(low_resolution(quirks)),
            Op::HighResolution => self.set_mode(Mode::High),
        }
        Next::Advance
    }

    fn set_mode(&mut self, mode: Mode) {
        if mode != self.display.mode {
            self.routines.forget_all();
        }
        self.display.set_mode(mode, self.model.quirks.has(Quirk::HalfPixels));
    }

    #[inline(always)]
    fn call(&mut self, target: u16, back: u16) -> Next {
        let Some(slot) = self.cpu.stack.get_mut(usize::from(self.cpu.depth)) else { return Next::StackOverflow };
        *slot = back & self.address_mask;
        self.cpu.depth += 1;
        Next::Jump(target)
    }

    #[inline(always)]
    fn return_from_call(&mut self) -> Next {
        let depth = self.cpu.depth.wrapping_sub(1);
        let Some(&back) = self.cpu.stack.get(usize::from(depth)) else { return Next::StackUnderflow };
        self.cpu.depth = depth;
        Next::Jump(back)
    }

    /// The flag is written last, so it wins when the result goes to VF too.
    #[inline(always)]
    fn set_with_flag(&mut self, x: usize, (result, flag): (u8, bool)) {
        self.cpu.v[x] = result;
        self.cpu.v[15] = flag.into();
    }

    #[inline(always)]
    fn set_logical(&mut self, x: usize, result: u8) {
        self.cpu.v[x] = result;
        if self.model.quirks.has(Quirk::Logic) {
            self.cpu.v[15] = 0;
        }
    }

    /// The keypad's latch has four bits.
    #[inline(always)]
    fn poll(&mut self, key: u8) -> bool {
        let bit = 1 << (key & 15);
        // A polling loop would otherwise wait for its own last store.
        if self.signals.polled & bit == 0 {
            std::hint::cold_path();
            self.signals.polled |= bit;
        }
        self.keys & bit != 0
    }

    fn wait_for_key(&mut self, x: usize) -> Next {
        let ready = if self.model.quirks.has(Quirk::KeyRelease) { self.cpu.awaited & !self.keys } else { self.keys };
        if ready == 0 {
            self.cpu.awaited |= self.keys;
            return Next::RepeatNextFrame;
        }
        self.cpu.awaited = 0;
        self.cpu.v[x] = ready.trailing_zeros() as u8;
        Next::Advance
    }

    #[inline(always)]
    pub(super) fn read(&self, offset: usize, observer: &mut impl Observer) -> u8 {
        let address = self.cpu.index_plus(offset) & self.address_mask;
        let value = self.peek(address);
        observer.read(address, value);
        value
    }

    #[inline(always)]
    fn write(&mut self, offset: usize, value: u8, observer: &mut impl Observer) {
        let address = self.cpu.index_plus(offset) & self.address_mask;
        observer.write(address, value);
        self.poke(address, value);
    }

    #[inline(always)]
    fn save(&mut self, first: usize, last: usize, observer: &mut impl Observer) {
        for (offset, register) in registers(first, last) {
            self.write(offset, self.cpu.v[register], observer);
        }
    }

    #[inline(always)]
    fn load(&mut self, first: usize, last: usize, observer: &mut impl Observer) {
        for (offset, register) in registers(first, last) {
            self.cpu.v[register] = self.read(offset, observer);
        }
    }

    #[inline(always)]
    fn move_index_past(&mut self, x: usize) {
        let distance = match self.model.quirks.get(Quirk::Memory) {
            INCREMENT => x + 1,
            BY_X => x,
            _ => 0,
        };
        self.cpu.set_index(self.cpu.index_plus(distance));
    }
}

/// Offsets from I with their registers, which may count down.
#[inline(always)]
fn registers(first: usize, last: usize) -> impl Iterator<Item = (usize, usize)> {
    let count = first.abs_diff(last) + 1;
    (0..count).map(move |offset| (offset, if first <= last { first + offset } else { first - offset } & 15))
}
