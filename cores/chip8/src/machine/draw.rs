//! DXYN: which bytes make the sprite, and what VF says afterwards.

use super::display::{Mode, ROWS, Sprite};
use super::execute::Next;
use super::operands::Operands;
use super::{Machine, Observer};
use crate::instruction::InstructionSet;
use crate::quirks::Quirk;

/// What a routine can know beforehand of a sprite that is eight pixels wide and only flags a collision.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SimpleSprite {
    pub mode: Mode,
    pub is_one_row: bool,
    pub wraps: bool,
}

impl Machine {
    #[inline(always)]
    pub(super) fn draw(&mut self, operands: &Operands, observer: &mut impl Observer) -> Next {
        match self.display.mode {
            Mode::Low => self.draw_in::<{ Mode::Low as usize }>(operands, observer),
            Mode::TwoPage => self.draw_in::<{ Mode::TwoPage as usize }>(operands, observer),
            Mode::High => self.draw_in::<{ Mode::High as usize }>(operands, observer),
            Mode::Doubled => self.draw_in::<{ Mode::Doubled as usize }>(operands, observer),
        }
        if self.waits_for_display() { Next::AdvanceNextFrame } else { Next::Advance }
    }

    #[inline(always)]
    pub(super) fn waits_for_display(&self) -> bool {
        self.model.quirks.has(Quirk::Vblank) && self.display.mode != Mode::High
    }

    /// `None` if the instruction needs all of [`Self::draw`].
    pub(super) fn simple_sprite(&self, rows: usize) -> Option<SimpleSprite> {
        let (mode, wraps) = (self.display.mode, self.model.quirks.has(Quirk::Wrap));
        let is_simple = rows != 0 && !self.waits_for_display() && !self.counts_rows(mode);
        is_simple.then_some(SimpleSprite { mode, is_one_row: rows == 1 && mode == Mode::Low, wraps })
    }

    /// Only the first plane is selected.
    #[inline(always)]
    pub(super) fn draw_simply(&mut self, operands: &Operands, SimpleSprite { mode, is_one_row, wraps }: SimpleSprite) {
        let sprite = Sprite { wraps, ..self.sprite(operands, if is_one_row { 1 } else { operands.n.into() }) };
        self.cpu.v[15] = self.flip(mode, 0, sprite, 0, false).min(1);
    }

    #[inline(always)]
    fn counts_rows(&self, mode: Mode) -> bool {
        mode == Mode::High && self.model.quirks.has(Quirk::CountRows)
    }

    /// Each mode gets code of its own, with its sizes as constants.
    #[inline(never)]
    fn draw_in<const MODE: usize>(&mut self, operands: &Operands, observer: &mut impl Observer) {
        let mode = Mode::ALL[MODE];
        match usize::from(operands.n) {
            0 if mode == Mode::High || self.model.quirks.has(Quirk::WideSprites) => {
                self.draw_planes(mode, self.sprite(operands, 16), true, observer);
            }
            height => {
                let is_tall = height == 0 && self.model.platform.instruction_set() > InstructionSet::Chip8;
                self.draw_planes(mode, self.sprite(operands, if is_tall { 16 } else { height }), false, observer);
            }
        }
    }

    /// Each selected plane takes the next whole sprite from memory.
    #[inline(always)]
    fn draw_planes(&mut self, mode: Mode, sprite: Sprite, wide: bool, observer: &mut impl Observer) {
        let length = sprite.height << usize::from(wide);
        let mut collisions = 0;
        if self.display.selected == 1 {
            collisions = self.flip(mode, 0, sprite, 0, wide);
        } else {
            for (count, plane) in self.display.selected_planes().enumerate() {
                collisions += self.flip(mode, plane, sprite, count * length, wide);
            }
        }
        for offset in 0..length * self.display.selected.count_ones() as usize {
            self.read(offset, observer);
        }
        self.cpu.v[15] = if self.counts_rows(mode) {
            let below = (usize::from(sprite.y) % ROWS + sprite.height).saturating_sub(ROWS);
            collisions + if sprite.wraps { 0 } else { below as u8 }
        } else {
            collisions.min(1)
        };
    }

    #[inline(always)]
    fn sprite(&self, operands: &Operands, height: usize) -> Sprite {
        Sprite {
            x: self.cpu.v[operands.x as usize],
            y: self.cpu.v[operands.y as usize],
            height,
            wraps: self.model.quirks.has(Quirk::Wrap),
        }
    }

    /// Draws the rows that begin `start` bytes after I on one plane.
    #[inline(always)]
    fn flip(&mut self, mode: Mode, plane: usize, sprite: Sprite, start: usize, wide: bool) -> u8 {
        let (ram, i, mask) = (&self.ram, self.cpu.i as usize, usize::from(self.address_mask));
        let byte = |offset: usize| u16::from(ram[(i + start + offset) & mask]);
        let line = |row| if wide { byte(2 * row) << 8 | byte(2 * row + 1) } else { byte(row) << 8 };
        self.display.flip(mode, plane, sprite, line)
    }
}
