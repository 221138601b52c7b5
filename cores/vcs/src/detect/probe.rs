//! Whether a file is for the VCS at all. Images have no header, and most are called `.bin` or `.rom`.

use super::board::{self, LARGEST_IMAGE};
use super::dump;
use super::trial::{MOST_FRAMES_TO_SYNC, Trial};
use corebay_plugin_api::{Confidence, File};

pub fn probe(file: &File) -> Confidence {
    if file.extension() == "a26" {
        return Confidence::NAMED;
    }
    let bytes = &file.bytes;
    if bytes.len() > LARGEST_IMAGE {
        return Confidence::NO;
    } else if board::arm_board(bytes).is_some() && board::fits_a_board(bytes.len()) {
        return Confidence::PLAUSIBLE;
    }
    // Other machines' programs have these stores too, but never hold a steady frame with them.
    let runs = || {
        let image = dump::image(bytes);
        board::detect(image)
            .and_then(|(mapper, _)| Trial::new(mapper, image))
            .is_ok_and(|mut trial| trial.check_health(MOST_FRAMES_TO_SYNC).holds_sync)
    };
    if dump::may_be_one(bytes) && stores_to(bytes, WSYNC) != 0 && stores_to(bytes, VSYNC) != 0 && runs() {
        Confidence::LIKELY
    } else {
        damaged(file)
    }
}

const VSYNC: u8 = 0x00;
const WSYNC: u8 = 0x02;
const HMOVE: u8 = 0x2A;

/// Tigervision games use the TIA's mirror at $40.
fn is_store([opcode, address]: [u8; 2], register: u8) -> bool {
    matches!(opcode, 0x84..=0x86) && address & !0x40 == register
}

fn stores_to(image: &[u8], register: u8) -> usize {
    image.array_windows().filter(|&&pair| is_store(pair, register)).count()
}

/// A file that does not run but is plainly VCS code is claimed, so that opening it can say what is wrong.
fn damaged(file: &File) -> Confidence {
    let image = &file.bytes;
    if !matches!(&*file.extension(), "bin" | "rom") {
        return Confidence::NO;
    }
    let moves = image.array_windows().any(|&[a, b, c, d]| is_store([a, b], WSYNC) && is_store([c, d], HMOVE));
    let reads_switches = image.array_windows().any(|code| matches!(code, [0xAC..=0xAE | 0x2C, 0x82, 0x02]));
    let starts_timer = image.array_windows().any(|code| matches!(code, [0x8C..=0x8E, 0x96, 0x02]));
    let signs = u8::from(moves) + u8::from(reads_switches) + u8::from(starts_timer);
    if signs >= 2 && stores_to(image, VSYNC) != 0 { Confidence::PLAUSIBLE } else { Confidence::NO }
}
