//! A scanline as one bit per colour clock.

use super::{BLANK_END, LINE_CLOCKS};
use serde::{Deserialize, Serialize};
use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

/// The line ends at the top of the last word, so the playfield's bytes fall on half words.
const OFFSET: usize = 256 - LINE_CLOCKS;

static BEFORE: [Mask; 256] = {
    let mut masks = [Mask::EMPTY; 256];
    let mut clock = 1;
    while clock < masks.len() {
        masks[clock] = masks[clock - 1];
        let bit = clock - 1 + OFFSET;
        if bit < 256 {
            masks[clock].0[bit / 64] |= 1 << (bit % 64);
        }
        clock += 1;
    }
    masks
};

/// Each word by itself, and then none.
static WORDS: [Mask; 5] =
    [Mask([!0, 0, 0, 0]), Mask([0, !0, 0, 0]), Mask([0, 0, !0, 0]), Mask([0, 0, 0, !0]), Mask::EMPTY];

/// Eight playfield cells as their 32 pixels.
static CELL_PIXELS: [u32; 256] = {
    let mut table = [0; 256];
    let mut cells = 1;
    while cells < 256 {
        table[cells] = table[cells >> 1] << 4 | if cells & 1 == 0 { 0 } else { 0xF };
        cells += 1;
    }
    table
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(align(16))]
pub struct Mask([u64; 4]);

impl Mask {
    pub const EMPTY: Self = Self([0; 4]);

    #[inline]
    pub fn before(clock: usize) -> Self {
        BEFORE[clock & 0xFF]
    }

    #[inline]
    pub fn between(from: usize, to: usize) -> Self {
        Self::before(to) & !Self::before(from)
    }

    /// From the playfield's 40 cells, the leftmost in bit 0.
    #[inline]
    pub fn of_cells(cells: u64) -> Self {
        let pixels = |byte: u32| u64::from(CELL_PIXELS[(cells >> (8 * byte)) as usize & 0xFF]);
        Self([0, pixels(0) << 32, pixels(1) | pixels(2) << 32, pixels(3) | pixels(4) << 32])
    }

    /// Lights `bits` from `clock` onwards. They do not reach past the end of the line.
    #[inline(always)]
    pub fn light(&mut self, clock: usize, bits: u64) {
        let (word, shift) = ((clock + OFFSET) / 64, (clock + OFFSET) % 64);
        let (low, high) = (bits << shift, bits >> 1 >> (63 - shift));
        // A mask that is written a word at a time stalls the host when it is read back whole.
        *self = *self | Self([low; 4]) & WORDS[word & 3] | Self([high; 4]) & WORDS[(word & 3) + 1];
    }

    #[inline]
    pub fn any(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] != 0
    }

    /// The words that hold the visible pixels.
    #[inline]
    pub fn visible_words(self) -> [u64; 3] {
        [self.0[1], self.0[2], self.0[3]]
    }

    /// Whether any of the first eight pixels is lit.
    #[inline]
    pub fn any_under_comb(self) -> bool {
        (self.0[1] >> 32) as u8 != 0
    }

    /// Calls `visit` with the column of each lit pixel. The mask is dark during horizontal blank.
    #[inline]
    pub fn for_each_column(self, mut visit: impl FnMut(usize)) {
        for (word, mut bits) in (1..).zip(self.visible_words()) {
            while bits != 0 {
                visit(word * 64 + bits.trailing_zeros() as usize - OFFSET - BLANK_END);
                bits &= bits - 1;
            }
        }
    }
}

impl BitAnd for Mask {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Mask {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Not for Mask {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

/// The lowest `count` bits, up to 63.
#[inline]
pub fn low_bits(count: usize) -> u64 {
    (1 << count.min(63)) - 1
}

/// The places of the set bits, from the lowest.
#[inline]
pub fn set_bits(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}
