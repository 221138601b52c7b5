//! Finds the cartridge in a file that also holds repeats of it, or padding.

use super::board::{self, LARGEST_IMAGE};
use super::trial::{Health, MOST_FRAMES_TO_SYNC, Trial};
use crate::cartridge::{KB, Mapper};
use corebay_padding as padding;

/// A small ROM is often dumped from a larger socket, and so twice over.
pub fn without_repeats(image: &[u8]) -> &[u8] {
    let (first, second) = image.split_at(image.len() / 2);
    if image.len() > 2 * KB && image.len().is_power_of_two() && first == second {
        without_repeats(first)
    } else {
        image
    }
}

/// The file up to the first size in its filler that some board has.
fn without_padding(file: &[u8]) -> Option<&[u8]> {
    let start = padding::start(file);
    let sizes = start.next_multiple_of(padding::SMALLEST_BLOCK)..file.len().min(LARGEST_IMAGE);
    let size = sizes.step_by(padding::SMALLEST_BLOCK).find(|&size| board::fits_a_board(size));
    size.filter(|_| start > 0).map(|size| without_repeats(&file[..size]))
}

/// Whether its size alone allows it to hold a cartridge.
pub fn may_be_one(file: &[u8]) -> bool {
    board::fits_a_board(file.len()) || without_padding(file).is_some()
}

/// Banks that a game leaves empty look like padding, so where both sizes fit a board, both are tried.
pub fn image(file: &[u8]) -> &[u8] {
    let whole = without_repeats(file);
    let Some(trimmed) = without_padding(whole).filter(|_| board::arm_board(whole).is_none()) else { return whole };
    let Some(trimmed_health) = health(trimmed) else { return whole };
    let is_better = match health(whole) {
        None => true,
        // What fits in the window needs no banks.
        Some(whole) if trimmed.len() <= 4 * KB => trimmed_health.holds_sync && trimmed_health >= whole,
        Some(whole) => trimmed_health.holds_sync && trimmed_health > whole,
    };
    if is_better { trimmed } else { whole }
}

/// `None` if no board suits it.
fn health(image: &[u8]) -> Option<Health> {
    let (mapper, _) = board::detect(image).ok()?;
    Some(Trial::new(mapper, image).ok()?.try_board(MOST_FRAMES_TO_SYNC))
}

/// A board that the user has named gets as much of the file as it holds.
pub fn image_for<'a>(mapper: &Mapper, file: &'a [u8]) -> &'a [u8] {
    let most = mapper.sizes.most;
    let image = if file.len() > most { without_repeats(file) } else { file };
    if padding::follows(image, most) { &image[..most] } else { image }
}
