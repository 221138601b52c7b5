//! Which of the Spectrum's formats a file is in. People rename files, so the content outranks the name.

use crate::disk::{self, image};
use crate::rzx;
use crate::snapshot::{scr, sna, szx, z80};
use crate::tape::{self, Tape, tap};
use corebay_plugin_api::{Confidence, File};

pub const EXTENSIONS: [&str; 10] = ["tap", "tzx", "pzx", "z80", "sna", "szx", "scr", "trd", "scl", "rzx"];

/// Other machines use some of the same extensions.
const FOREIGN_SIGNATURES: [&[u8]; 2] = [b"C64-TAPE-RAW", b"MV - SNA"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Tape,
    Z80,
    Sna,
    Szx,
    Screen,
    Disk,
    Recording,
}

pub fn identify(file: &File) -> Option<(Format, Confidence)> {
    let (bytes, named) = (file.bytes.as_slice(), by_extension(&file.extension()));
    if FOREIGN_SIGNATURES.iter().any(|signature| bytes.starts_with(signature)) {
        return None;
    }
    let guessed = if named.is_some() { Confidence::NAMED } else { Confidence::PLAUSIBLE };
    let rated = |format: Option<Format>, confidence| format.map(|format| (format, confidence));
    rated(by_signature(bytes), Confidence::CERTAIN)
        .or_else(|| rated(by_structure(bytes, named), Confidence::LIKELY))
        .or_else(|| rated(by_guess(bytes).or(named), guessed))
}

fn by_extension(extension: &str) -> Option<Format> {
    Some(match extension {
        "z80" => Format::Z80,
        "sna" => Format::Sna,
        "szx" => Format::Szx,
        "scr" => Format::Screen,
        rzx::EXTENSION => Format::Recording,
        _ if tape::EXTENSIONS.contains(&extension) => Format::Tape,
        _ if disk::EXTENSIONS.contains(&extension) => Format::Disk,
        _ => return None,
    })
}

fn by_signature(bytes: &[u8]) -> Option<Format> {
    Some(match bytes {
        _ if Tape::has_signature(bytes) => Format::Tape,
        _ if bytes.starts_with(szx::SIGNATURE) => Format::Szx,
        _ if bytes.starts_with(rzx::file::SIGNATURE) => Format::Recording,
        _ if bytes.starts_with(image::SCL_SIGNATURE) => Format::Disk,
        _ => return None,
    })
}

/// Content that chance does not explain, or a size that bears the name out.
fn by_structure(bytes: &[u8], named: Option<Format>) -> Option<Format> {
    // A Z80 that is not packed is three bytes longer than an SNA, and those may pass for filler.
    let may_be_sna = bytes.len() != z80::UNPACKED_SIZE;
    Some(match named {
        _ if tap::begins_soundly(bytes) => Format::Tape,
        _ if z80::is_recognisable(bytes) => Format::Z80,
        Some(Format::Z80) if z80::has_unpacked_size(bytes) => Format::Z80,
        Some(Format::Sna) if may_be_sna && sna::size(bytes).is_some() => Format::Sna,
        Some(Format::Screen) if scr::screen(bytes).is_some() => Format::Screen,
        _ if image::looks_like_trd(bytes) => Format::Disk,
        _ if may_be_sna && sna::is_recognisable(bytes) => Format::Sna,
        _ => return None,
    })
}

fn by_guess(bytes: &[u8]) -> Option<Format> {
    Some(match bytes {
        _ if tap::is_whole(bytes) => Format::Tape,
        _ if sna::SIZES.contains(&bytes.len()) => Format::Sna,
        _ if z80::has_unpacked_size(bytes) => Format::Z80,
        _ if scr::is_plausible(bytes) => Format::Screen,
        _ => return None,
    })
}
