//! The runs of instructions that have a routine of their own.
//!
//! No run writes to memory before its last instruction, so none can change its own code. None goes past a jump.

use super::display::Mode;
use super::draw::SimpleSprite;
use super::threaded::{Routine, routine};
use crate::instruction::{FORMS, Op};

/// An [`Op`], perhaps with [`ON_VF`], or one of the constants below.
pub type Kind = usize;

/// The first of the kinds for [`SIMPLE_SPRITES`].
const SPRITES: Kind = FORMS.len();
/// No instruction, or one that no routine runs.
pub const NOTHING: Kind = SPRITES + SIMPLE_SPRITES.len();
/// X is 15. A routine that knows this hands the flag from one instruction to the next in a register.
pub const ON_VF: Kind = (NOTHING + 1).next_power_of_two();

/// The sprites that have code of their own. With those of one row, programs plot and test single pixels.
const SIMPLE_SPRITES: [SimpleSprite; 6] = [
    SimpleSprite { mode: Mode::Low, is_one_row: true, wraps: false },
    SimpleSprite { mode: Mode::Low, is_one_row: true, wraps: true },
    SimpleSprite { mode: Mode::Low, is_one_row: false, wraps: false },
    SimpleSprite { mode: Mode::Low, is_one_row: false, wraps: true },
    SimpleSprite { mode: Mode::High, is_one_row: false, wraps: false },
    SimpleSprite { mode: Mode::High, is_one_row: false, wraps: true },
];

pub const fn simple_sprite(kind: Kind) -> Option<SimpleSprite> {
    if matches!(kind, SPRITES..NOTHING) { Some(SIMPLE_SPRITES[kind - SPRITES]) } else { None }
}

pub fn sprite_kind(sprite: SimpleSprite) -> Option<Kind> {
    SIMPLE_SPRITES.iter().position(|&listed| listed == sprite).map(|index| SPRITES + index)
}

#[rustfmt::skip]
macro_rules! kind {
    (Plot) => { SPRITES };
    (PlotWrapped) => { SPRITES + 1 };
    (Low) => { SPRITES + 2 };
    (LowWrapped) => { SPRITES + 3 };
    (High) => { SPRITES + 4 };
    (HighWrapped) => { SPRITES + 5 };
    ((vf $op:ident)) => { Op::$op as Kind | ON_VF };
    ($op:ident) => { Op::$op as Kind };
}

/// The routine for the first combination of the listed kinds that fits. Every combination is compiled.
macro_rules! idiom {
    ($kinds:ident, $([$($kind:tt)*])+) => {
        idiom!(@at 0, $kinds, [], $([$($kind)*])+)
    };
    (@at $index:expr, $kinds:ident, $chosen:tt, [$($kind:tt)*] $($rest:tt)*) => {
        idiom!(@among $index, $kinds, $chosen, [$($kind)*], [$($rest)*])
    };
    (@among $index:expr, $kinds:ident, $chosen:tt, [$($kind:tt)*], $rest:tt) => {
        $(if fits($kinds[$index], kind!($kind)) {
            idiom!(@take $index, $kinds, $chosen, $kind, $rest)
        } else)* {
            None
        }
    };
    (@take $index:expr, $kinds:ident, [$($chosen:expr),*], $kind:tt, [$($rest:tt)*]) => {
        idiom!(@at $index + 1, $kinds, [$($chosen,)* kind!($kind)], $($rest)*)
    };
    (@at $index:expr, $kinds:ident, [$a:expr, $b:expr, $c:expr, $d:expr],) => {
        Some(routine::<{ $a }, { $b }, { $c }, { $d }> as Routine)
    };
    (@at $index:expr, $kinds:ident, [$($chosen:expr),*],) => {
        idiom!(@at $index, $kinds, [$($chosen,)* NOTHING],)
    };
}

fn fits(found: Kind, listed: Kind) -> bool {
    found == listed || found & !ON_VF == listed
}

pub fn find(kinds: [Kind; 4]) -> Option<Routine> {
    [comparison, guarded, key_test, pair, at_index, single].iter().find_map(|idiom| idiom(kinds))
}

/// `<` and `>`, which take three instructions, and what they guard.
fn comparison(kinds: [Kind; 4]) -> Option<Routine> {
    idiom!(kinds,
        [(vf Set) (vf Copy)] [(vf Subtract) (vf SubtractFrom)] [(vf SkipIfValue) (vf SkipUnlessValue)]
        [Jump Call Return Set AddValue]
    )
}

/// A value is computed and tested, and the test guards a jump or a small change.
fn guarded(kinds: [Kind; 4]) -> Option<Routine> {
    idiom!(kinds,
        [Plot PlotWrapped Set AddValue Copy And Add Subtract SubtractFrom]
        [(vf SkipIfValue) (vf SkipUnlessValue) SkipIfValue SkipUnlessValue]
        [Jump Call Set AddValue]
    )
}

/// A key can be tested only through a register.
fn key_test(kinds: [Kind; 4]) -> Option<Routine> {
    idiom!(kinds, [Set] [SkipIfKey SkipUnlessKey] [Jump Call Return Set AddValue])
        .or_else(|| idiom!(kinds, [SkipIfKey SkipUnlessKey] [Jump Call Return Set AddValue]))
}

/// I or a position is set, and then used.
fn at_index(kinds: [Kind; 4]) -> Option<Routine> {
    idiom!(kinds,
        [SetIndex AddIndex Set AddValue Copy] [Draw Low LowWrapped High HighWrapped Load Save LoadRange SaveRange]
    )
}

fn pair(kinds: [Kind; 4]) -> Option<Routine> {
    idiom!(kinds,
        [Plot PlotWrapped SkipIfValue SkipUnlessValue SkipIfEqual SkipUnlessEqual Set AddValue Copy And Add Subtract SubtractFrom
         ShiftRight ShiftLeft SetIndex AddIndex]
        [Plot PlotWrapped Jump Call Return SkipIfValue SkipUnlessValue Set AddValue Copy And Add Subtract SubtractFrom
         ShiftRight ShiftLeft SetIndex AddIndex]
    )
}

fn single(kinds: [Kind; 4]) -> Option<Routine> {
    idiom!(kinds,
        [Jump JumpOffset Call Return SkipIfValue SkipUnlessValue SkipIfEqual SkipUnlessEqual SkipIfKey SkipUnlessKey
         Set AddValue Random Copy Or And Xor Add Subtract SubtractFrom ShiftRight ShiftLeft
         SetIndex LongIndex AddIndex Digit BigDigit Decimal Save Load SaveRange LoadRange
         GetDelay SetDelay SetSound Plot PlotWrapped Low LowWrapped High HighWrapped Draw Planes]
    )
}
