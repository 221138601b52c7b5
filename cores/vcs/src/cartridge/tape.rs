//! The Supercharger's tapes, and a loader that stands in for its ROM and takes no time to read them.
//!
//! An image holds one or more loads. Each is 8 KB of 256-byte pages, followed by a header.

use super::board::KB;
use super::memory::{CONSOLE_RAM, Memory};

const PAGE: usize = 256;
const HEADER: usize = 8 * KB;
pub const LOAD_SIZE: usize = HEADER + PAGE;

/// Places in the header.
const START_ADDRESS: usize = 0;
const CONTROL: usize = 2;
const PAGE_COUNT: usize = 3;
const LOAD_NUMBER: usize = 5;
const PAGE_TABLE: usize = 16;

/// The loader reads this address to have the load whose number is in $FA copied into RAM.
pub const PLAY: u16 = 0x1FF0;
const WANTED_LOAD: usize = 0xFA % CONSOLE_RAM;

/// Games enter at $F800 for a further load, and the reset vector leads to $F80A, as in the original.
#[rustfmt::skip]
const LOADER: &[u8] = &[
    0x4C, 0x15, 0xF8,       // $F800      jmp load
    0, 0, 0, 0, 0, 0, 0,
    0x78,                   // $F80A      sei
    0xD8,                   //            cld
    0xA9, 0x00,             //            lda #0
    0xA2, 0x80,             //            ldx #$80
    0x95, 0x00,             // wipe:      sta $00,x     ; all of RAM, and so the load number
    0xE8,                   //            inx
    0xD0, 0xFB,             //            bne wipe
    0xCD, 0x00, 0xF0,       // load:      cmp $F000
    0xCD, 0xF8, 0xFF,       //            cmp $FFF8     ; writing off
    0xA9, 0x00,             //            lda #0
    0xA2, 0x1C,             //            ldx #$1C
    0x95, 0x81,             // clear:     sta $81,x     ; the original's variables
    0x95, 0x04,             //            sta $04,x     ; the TIA's picture and sound
    0xCA,                   //            dex
    0x10, 0xF9,             //            bpl clear
    0x9A,                   //            txs
    0xCD, 0xF0, 0xFF,       //            cmp PLAY
    0xA4, 0x80,             //            ldy $80
    0xD9, 0x00, 0xF0,       //            cmp $F000,y   ; latch the game's control byte
    0xA8,                   //            tay
    0x4C, 0xFA, 0x00,       //            jmp $00FA
];

pub fn write_loader(bank: &mut [u8]) {
    bank[..LOADER.len()].copy_from_slice(LOADER);
    bank[2 * KB - 4..].copy_from_slice(&[0x0A, 0xF8, 0x0A, 0xF8]);
}

/// A tape without the wanted load gives its first, so that the game starts again.
pub fn load(memory: &mut Memory) {
    let rom = memory.rom();
    let (ram, tape) = memory.bytes[..rom.end].split_at_mut(rom.start);
    let (console, banks) = ram.split_at_mut(CONSOLE_RAM);
    let (loads, _) = tape.as_chunks::<LOAD_SIZE>();
    let wanted = loads.iter().find(|load| load[HEADER + LOAD_NUMBER] == console[WANTED_LOAD]);
    let (pages, header) = wanted.unwrap_or(&loads[0]).split_at(HEADER);
    let (pages, _) = pages.as_chunks::<PAGE>();
    for (page, &place) in pages.iter().zip(&header[PAGE_TABLE..]).take(header[PAGE_COUNT].into()) {
        let (bank, page_in_bank) = (usize::from(place & 3), usize::from(place >> 2 & 7));
        if bank < 3 {
            banks[bank * 2 * KB + page_in_bank * PAGE..][..PAGE].copy_from_slice(page);
        }
    }
    // The last steps run from the console's RAM, because they switch the loader out: cmp $FFF8, jmp start.
    console[0] = header[CONTROL];
    console[WANTED_LOAD..].copy_from_slice(&[0xCD, 0xF8, 0xFF, 0x4C, header[START_ADDRESS], header[START_ADDRESS + 1]]);
}
