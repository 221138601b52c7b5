//! The display: up to four planes of one bit a pixel, on which sprites are drawn by exclusive or.

use serde::{Deserialize, Serialize};
use std::num::NonZero;

pub const PLANES: usize = 4;
pub const ROWS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    Low,
    /// The VIP's two-page display, 64 by 64.
    TwoPage,
    High,
    /// The HP 48's low resolution: the high-resolution grid, with each sprite pixel drawn 2 by 2.
    Doubled,
}

impl Mode {
    pub const ALL: [Self; 4] = [Self::Low, Self::TwoPage, Self::High, Self::Doubled];

    /// The width and height of the grid.
    #[inline(always)]
    pub fn size(self) -> (usize, usize) {
        match self {
            Self::Low => (64, 32),
            Self::TwoPage => (64, 64),
            Self::High | Self::Doubled => (128, 64),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Sprite {
    pub x: u8,
    pub y: u8,
    pub height: usize,
    pub wraps: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Display {
    /// The leftmost pixel is the highest bit. Bits outside the mode's grid are 0.
    pub planes: [[u128; ROWS]; PLANES],
    pub mode: Mode,
    /// A bit for each plane that drawing, clearing and scrolling act on.
    pub selected: u8,
}

impl Display {
    pub fn new(mode: Mode) -> Self {
        Self { planes: [[0; ROWS]; PLANES], mode, selected: 1 }
    }

    #[inline(always)]
    pub fn selected_planes(&self) -> impl Iterator<Item = usize> + use<> {
        let mut left = self.selected;
        std::iter::from_fn(move || {
            let plane = NonZero::new(left)?.trailing_zeros() as usize % PLANES;
            left &= left - 1;
            Some(plane)
        })
    }

    pub fn set_mode(&mut self, mode: Mode, keep_picture: bool) {
        if !(keep_picture && mode.size() == self.mode.size()) {
            self.planes = [[0; ROWS]; PLANES];
        }
        self.mode = mode;
    }

    /// Carries the picture over to another grid.
    pub fn resample(&mut self, mode: Mode) {
        let ((old_width, old_height), (width, height)) = (self.mode.size(), mode.size());
        for plane in &mut self.planes {
            let old = std::mem::replace(plane, [0; ROWS]);
            for (y, row) in plane[..height].iter_mut().enumerate() {
                let pixel = |x: usize| old[y * old_height / height] << (x * old_width / width) >> 127;
                *row = (0..width).fold(0, |row, x| row | pixel(x) << (127 - x));
            }
        }
        self.mode = mode;
    }

    /// The bits of a row that are on the grid.
    pub fn visible(&self) -> u128 {
        u128::MAX << (128 - self.mode.size().0)
    }

    fn change_selected(&mut self, change: impl Fn(&mut [u128])) {
        for plane in self.selected_planes() {
            change(&mut self.planes[plane][..self.mode.size().1]);
        }
    }

    pub fn clear(&mut self) {
        self.change_selected(|rows| rows.fill(0));
    }

    pub fn scroll_down(&mut self, count: usize) {
        self.change_selected(|rows| {
            rows.copy_within(..rows.len() - count, count);
            rows[..count].fill(0);
        });
    }

    pub fn scroll_up(&mut self, count: usize) {
        self.change_selected(|rows| {
            let kept = rows.len() - count;
            rows.copy_within(count.., 0);
            rows[kept..].fill(0);
        });
    }

    pub fn scroll_left(&mut self) {
        self.change_selected(|rows| rows.iter_mut().for_each(|row| *row <<= 4));
    }

    pub fn scroll_right(&mut self) {
        let visible = self.visible();
        self.change_selected(|rows| rows.iter_mut().for_each(|row| *row = *row >> 4 & visible));
    }

    /// Draws on one plane and counts the rows in which a lit pixel went out. `line` gives a row of the sprite,
    /// from the highest bit. `mode` is the display's own: as a constant it leaves only that mode's code.
    #[inline(always)]
    pub fn flip(&mut self, mode: Mode, plane: usize, sprite: Sprite, line: impl Fn(usize) -> u16) -> u8 {
        let (width, height) = mode.size();
        let scale = if mode == Mode::Doubled { 2 } else { 1 };
        // The corner always wraps, even where the rest of the sprite is cut off.
        let left = (usize::from(sprite.x) * scale % width) as u32;
        let top = usize::from(sprite.y) * scale % height;
        let rows = if sprite.wraps { sprite.height * scale } else { (sprite.height * scale).min(height - top) };
        // A row of the sprite is rotated within 64 bits and repeated; this keeps the copy that is in place.
        let window = match (width, sprite.wraps) {
            (64, true) => u128::MAX << 64,
            (64, false) => u128::from(u64::MAX >> left) << 64,
            (_, true) => (u128::MAX << 64).rotate_right(left),
            (_, false) => u128::MAX << 64 >> left,
        };
        let (above, below) = self.planes[plane][..height].split_at_mut(top);
        let straight = rows.min(below.len());
        let mut collisions = 0;
        for (row, pixels) in below[..straight].iter_mut().enumerate() {
            collisions += flip_row(pixels, line(row / scale), scale, left, window);
        }
        for (row, pixels) in (straight..rows).zip(above) {
            collisions += flip_row(pixels, line(row / scale), scale, left, window);
        }
        collisions
    }
}

/// Gives 1 if a lit pixel went out.
#[inline(always)]
fn flip_row(pixels: &mut u128, line: u16, scale: usize, left: u32, window: u128) -> u8 {
    let line = if scale == 2 { u64::from(double(line)) << 32 } else { u64::from(line) << 48 };
    let line = u128::from(line.rotate_right(left));
    let bits = (line << 64 | line) & window;
    let collides = *pixels & bits != 0;
    *pixels ^= bits;
    collides.into()
}

/// Repeats each bit.
pub fn double(bits: u16) -> u32 {
    let spread = [(8, 0x00FF_00FF), (4, 0x0F0F_0F0F), (2, 0x3333_3333), (1, 0x5555_5555)]
        .into_iter()
        .fold(u32::from(bits), |bits, (shift, mask)| (bits | bits << shift) & mask);
    spread * 3
}
