//! Which board an image was made for.

use super::trial::{Health, MOST_FRAMES_TO_SYNC, Trial};
use crate::cartridge::clues::count;
use crate::cartridge::{Clues, KB, MAPPERS, Mapper};
use corebay_plugin_api::{Error, Result};
use std::cmp::Reverse;

pub const LARGEST_IMAGE: usize = 1024 * KB;

/// Frames in which to reach a steady picture. Wrong boards use them all, so a short round comes first.
const PATIENCES: [usize; 2] = [20, MOST_FRAMES_TO_SYNC];

/// The boards with an ARM processor, with the name that their driver code carries and how often.
const ARM_BOARDS: [(&str, &[u8], u32); 5] =
    [("CDFJ+", b"PLUSCDFJ", 1), ("CDFJ", b"CDFJ", 3), ("CDF", b"CDF", 3), ("DPC+", b"DPC+", 2), ("BUS", b"BUS\0", 2)];

pub fn arm_board(image: &[u8]) -> Option<&'static str> {
    let driver = image.get(..4 * KB).filter(|_| (29 * KB..=LARGEST_IMAGE).contains(&image.len()))?;
    let is_named = |name: &[u8], times| count(driver, name) != 0 && count(image, name) >= times;
    ARM_BOARDS.iter().find(|(_, name, times)| is_named(name, *times)).map(|&(board, ..)| board)
}

fn fitting(size: usize) -> impl Iterator<Item = &'static Mapper> {
    // Homebrew ROMs smaller than 2 KB repeat through the window.
    let size = if size.is_power_of_two() && size >= 128 { size.max(2 * KB) } else { size };
    MAPPERS.iter().filter(move |mapper| mapper.sizes.contains(size))
}

pub fn fits_a_board(size: usize) -> bool {
    fitting(size).next().is_some()
}

/// Returns the board and the reason for it.
pub fn detect(image: &[u8]) -> Result<(&'static Mapper, &'static str)> {
    let size = image.len();
    if let Some(name) = arm_board(image) {
        return Err(Error::new(format!(
            "it is for a {name} board, which has an ARM processor and is not supported; if that is wrong, set the mapper option"
        )));
    }
    if !fits_a_board(size) {
        return Err(Error::new(format!("no VCS cartridge has {size} bytes; to run it anyway, set the mapper option")));
    }
    let clues = Clues::gather(image);
    let mut suggested: Vec<_> =
        fitting(size).enumerate().map(|(rank, mapper)| ((mapper.evidence)(&clues), rank, mapper)).collect();
    suggested.retain(|&(evidence, ..)| evidence != 0);
    if let [(.., mapper)] = suggested[..] {
        return Ok((mapper, "the only board that fits its size and code"));
    }
    suggested.sort_by_key(|&(evidence, ..)| Reverse(evidence));
    let mut best = None;
    for patience in PATIENCES {
        best = best_of(&suggested, image, patience)?;
        if best.is_some_and(|(health, _)| health.holds_sync) {
            break;
        }
    }
    best.map(|(_, mapper)| (mapper, "it runs best on this board"))
        .ok_or_else(|| Error::new(format!("its {size} bytes show no sign of a known board; set the mapper option")))
}

/// Each board comes with its evidence and its place in the order of preference.
fn best_of(
    boards: &[(u32, usize, &'static Mapper)],
    image: &[u8],
    patience: usize,
) -> Result<Option<(Health, &'static Mapper)>> {
    let mut tried = Vec::new();
    for &(evidence, rank, mapper) in boards {
        let mut trial = Trial::new(mapper, image)?;
        let health = trial.try_board(patience);
        // On a board whose hotspots the game never touched, the evidence was noise.
        tried.push(((health, evidence * u32::from(health.switches_banks()), Reverse((trial.misuses(), rank))), mapper));
        if health.is_perfect() {
            break;
        }
    }
    Ok(tried.into_iter().max_by_key(|&(merit, _)| merit).map(|((health, ..), mapper)| (health, mapper)))
}
