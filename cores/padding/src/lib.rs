//! Transfer programs and disks fill a file up to a whole block, and a dump may run on past the end of its chip.
//!
//! Real data can end in the same bytes, so only the file's format can tell where in the filler it ends.

/// Cleared memory, the Ctrl+Z of CP/M and XMODEM, and an erased ROM.
const FILLERS: [u8; 3] = [0x00, CTRL_Z, 0xFF];

pub const CTRL_Z: u8 = 0x1A;
/// Files are filled up to blocks of this size, or of twice, four or eight times as much.
pub const SMALLEST_BLOCK: usize = 128;
pub const LARGEST_BLOCK: usize = 1024;

/// The least length that the file can have had.
pub fn start(bytes: &[u8]) -> usize {
    bytes.iter().rposition(|byte| !FILLERS.contains(byte)).map_or(0, |last| last + 1)
}

/// Whether the file has `length` bytes, and nothing but filler after them.
pub fn follows(bytes: &[u8], length: usize) -> bool {
    bytes.get(length..).is_some_and(|rest| start(rest) == 0)
}

/// The same, with no more filler than makes a whole block. That is some evidence of a format with a fixed length.
pub fn rounds_up(bytes: &[u8], length: usize) -> bool {
    bytes.len() <= length.next_multiple_of(LARGEST_BLOCK) && follows(bytes, length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn filler_counts_only_at_the_end() {
        assert_eq!([start(b"\0a\xFFb\x1A\0\0"), start(b"\0a"), start(b"\xFF\xFF"), start(b"")], [4, 2, 0, 0]);
        assert_eq!([1, 2, 3, 4].map(|length| follows(b"ab\0", length)), [false, true, true, false]);
        assert_eq!([1024, 1025].map(|length| rounds_up(&vec![CTRL_Z; length], 1000)), [true, false]);
    }
}
