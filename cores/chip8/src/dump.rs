//! Finds the program in a file that is padded. Programs count on the memory after them being zero.

use crate::analysis::{self, Code};
use crate::database;
use crate::platform::{PROGRAM_START, Platform};
use corebay_padding::{self as padding, CTRL_Z};

pub fn program(file: &[u8]) -> &[u8] {
    let largest = Platform::XoChip.largest_program();
    let fills_blocks = file.len().is_multiple_of(padding::SMALLEST_BLOCK);
    let file = if fills_blocks && padding::rounds_up(file, largest) { &file[..largest] } else { file };
    if file.len() > largest {
        file
    } else if let Some((_, length)) = database::look_up(file) {
        &file[..length]
    } else if fills_blocks {
        without_padding(file)
    } else {
        file
    }
}

/// Sprites often end in 0x00 or 0xFF, so those are left off only where they alone would call for XO-CHIP's memory.
fn without_padding(file: &[u8]) -> &[u8] {
    let mut runs = file.chunk_by(u8::eq);
    let (Some(run @ &[filler, _, ..]), Some(_)) = (runs.next_back(), runs.next()) else { return file };
    let (start, code) = (file.len() - run.len(), Code::new(file));
    // The last instruction may end in the same byte.
    let is_code =
        |offset: usize| u16::try_from(offset + usize::from(PROGRAM_START)).is_ok_and(|at| code.at(at).is_some());
    let start = start + usize::from(is_code(start - 1));
    let small = Platform::Vip.largest_program();
    let fits = || start <= small && analysis::platform(&Code::new(&file[..small])).0 != Platform::XoChip;
    match filler {
        CTRL_Z => &file[..start],
        0x00 | 0xFF if file.len() > small && fits() => &file[..small],
        _ => file,
    }
}
