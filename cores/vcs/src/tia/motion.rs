//! HMOVE, as a schedule of pulses.
//!
//! Pulses fall in slots four clocks apart, on a grid that is fixed to the line. A strobe sets a latch for each
//! object and starts a counter, and an object gets a pulse in every slot until that counter equals its motion
//! register. A register that is rewritten to a value already passed never matches: the pulses go on for line
//! after line, which is the starfield of Cosmic Ark.

use super::mask::low_bits;
use super::{ALL_OBJECTS, BLANK_END, LINE_CLOCKS, OBJECTS};
use serde::{Deserialize, Serialize};

/// A strobe at the start of a line blanks its first eight pixels, which costs every object eight ticks.
pub const COMB: usize = 8;
/// The pulses of a motion register that holds zero. They make up for the comb.
const AT_REST: u8 = COMB as u8;
/// After these steps the counter rests, and equals only a register that asks for no pulses.
const STEPS: i32 = 16;
const ENDLESS: u8 = u8::MAX;

/// Colour clocks from a write until the comb's latch is set, a register is compared, and pulses can begin.
const COMB_DELAY: usize = 3;
const REGISTER_DELAY: usize = 4;
const PULSE_DELAY: usize = 8;
/// The end of horizontal blank is decided here.
const COMB_DECODE: usize = BLANK_END - 4;

pub const fn slot_clock(slot: usize) -> usize {
    slot * 4 + 2
}

/// The first slot at or after a clock.
const fn slot_from(clock: usize) -> usize {
    (clock + 1) / 4
}

#[inline]
pub fn slots_between(from: usize, to: usize) -> u64 {
    low_bits(slot_from(to)) & !low_bits(slot_from(from))
}

/// The slots nearly always form one run, which is quicker to measure than to count.
#[inline]
pub fn count_slots(slots: u64) -> usize {
    let run = slots >> slots.trailing_zeros().min(63);
    (if run & (run + 1) == 0 { run.trailing_ones() } else { run.count_ones() }) as usize
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Motion {
    /// The motion registers, as the 0 to 15 pulses that they ask for.
    asked: [u8; OBJECTS],
    /// This line has the comb.
    comb: bool,
    /// The latest strobe, while it matters to this line or a later one.
    train: Option<Train>,
    /// Slots in which an earlier strobe gives pulses.
    earlier: [u64; OBJECTS],
    /// The objects for which this line may differ from one without HMOVE, apart from the comb.
    #[serde(skip)]
    disturbed: u8,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Train {
    /// Counted from the start of this line, so it is negative on later ones.
    first_slot: i8,
    pulses: [u8; OBJECTS],
    combs_next_line: bool,
}

impl Default for Motion {
    fn default() -> Self {
        Self { asked: [AT_REST; OBJECTS], comb: false, train: None, earlier: [0; OBJECTS], disturbed: 0 }
    }
}

impl Motion {
    /// Fills in what a saved state leaves out, and says whether the rest is possible.
    pub fn revive(&mut self) -> bool {
        self.disturbed = ALL_OBJECTS;
        self.asked.iter().all(|&asked| i32::from(asked) < STEPS)
    }

    #[inline]
    pub fn has_comb(&self) -> bool {
        self.comb
    }

    #[inline]
    pub fn blank_end(&self) -> usize {
        BLANK_END + usize::from(self.comb) * COMB
    }

    #[inline]
    pub fn disturbed(&self) -> u8 {
        self.disturbed
    }

    /// Pixels to the left.
    pub fn register(&self, object: usize) -> i8 {
        self.asked[object] as i8 - AT_REST as i8
    }

    /// A bit for each slot of this line, and the first few of the next.
    #[inline]
    pub fn pulses(&self, object: usize) -> u64 {
        let Some(train) = &self.train else { return 0 };
        let before = |slot: i32| low_bits(slot.max(0) as usize);
        let first = i32::from(train.first_slot);
        self.earlier[object] | before(first + i32::from(train.pulses[object])) & !before(first)
    }

    /// An object's number of pulses, if this line has the comb and they all fall before its end.
    #[inline]
    pub fn pulses_under_comb(&self, object: usize) -> Option<usize> {
        let pulses = self.pulses(object);
        let count = count_slots(pulses);
        (self.comb && pulses >> slot_from(BLANK_END + COMB) == 0 && count <= 2 * COMB).then_some(count)
    }

    pub fn ticks_at(&self, object: usize, clock: usize) -> bool {
        clock >= self.blank_end() || self.pulses(object) & slots_between(clock, clock + 1) != 0
    }

    #[inline]
    pub fn strobe(&mut self, clock: usize) {
        let first_slot = slot_from(clock + PULSE_DELAY);
        if self.train.is_some() {
            self.earlier = std::array::from_fn(|object| self.pulses(object) & low_bits(first_slot));
            self.disturbed = ALL_OBJECTS;
        }
        self.comb |= clock + COMB_DELAY < COMB_DECODE;
        if first_slot + usize::from(AT_REST) <= slot_from(BLANK_END + COMB) {
            for (object, &asked) in self.asked.iter().enumerate() {
                self.disturbed |= u8::from(asked != AT_REST) << object;
            }
        } else {
            self.disturbed = ALL_OBJECTS;
        }
        let combs_next_line = clock + COMB_DELAY >= LINE_CLOCKS;
        self.train = Some(Train { first_slot: first_slot as i8, pulses: self.asked, combs_next_line });
    }

    #[inline]
    pub fn write(&mut self, object: usize, value: u8, clock: usize) {
        let asked = value >> 4 ^ AT_REST;
        if std::mem::replace(&mut self.asked[object], asked) == asked {
            return;
        }
        let Some(train) = &mut self.train else { return };
        let next_step = slot_from(clock + REGISTER_DELAY) as i32 - i32::from(train.first_slot);
        if i32::from(train.pulses[object]) >= next_step {
            self.disturbed |= 1 << object;
            train.pulses[object] = match asked {
                _ if i32::from(asked) >= next_step => asked,
                0 => next_step.max(STEPS) as u8,
                _ => ENDLESS,
            };
        }
    }

    #[inline]
    pub fn finish_line(&mut self, clocks: usize) {
        self.comb = false;
        if std::mem::take(&mut self.disturbed) == 0 && clocks == LINE_CLOCKS {
            self.train = None;
        } else {
            self.carry_over(slot_from(clocks));
        }
    }

    fn carry_over(&mut self, slots: usize) {
        let Some(train) = &mut self.train else { return };
        let first_slot = i32::from(train.first_slot) - slots as i32;
        self.earlier = self.earlier.map(|earlier| earlier >> slots);
        let longest = train.pulses.iter().fold(0, |longest, &pulses| pulses.max(longest));
        self.comb = std::mem::take(&mut train.combs_next_line);
        // A register can still be rewritten in time for the comparison that would have ended its pulses.
        if first_slot + i32::from(longest) < 0 {
            (self.train, self.earlier) = (None, [0; OBJECTS]);
            self.disturbed = if self.comb { ALL_OBJECTS } else { 0 };
            return;
        }
        // Steps after the counter has come to rest are all alike, and need not be counted.
        let forgotten = (-STEPS - first_slot).max(0) as u8;
        train.first_slot = first_slot.max(-STEPS) as i8;
        train.pulses =
            train.pulses.map(|pulses| if pulses == ENDLESS { pulses } else { pulses.saturating_sub(forgotten) });
        self.disturbed = ALL_OBJECTS;
    }
}
