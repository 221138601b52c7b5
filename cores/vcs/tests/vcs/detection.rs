//! Boards from content, and which files the core claims.

use crate::assembler::{KB, cartridge, frame_loop, sliced, supercharger_load};
use crate::player::{Player, corpus, files_in};
use corebay_plugin_api::{Confidence, Core, File};
use corebay_vcs::Vcs;
use std::path::{Path, PathBuf};

#[test]
fn the_board_is_the_one_whose_hotspots_the_game_uses() {
    let cases = [
        ("4K", 4, "nop"),
        ("F8", 8, "nop"),
        ("F8", 8, "bit $FFF8; bit $FFF9"),
        ("F8SC", 8, "sta $F001; sta $F002; lda $F081; lda $F082; bit $FFF8; bit $FFF9"),
        ("F6", 16, "bit $FFF6; bit $FFF9"),
        ("F4", 32, "bit $FFF4; bit $FFFB"),
        ("FA", 12, "bit $FFF8; bit $FFFA"),
        ("E0", 8, "bit $FFE0; bit $FFE9; bit $FFE1"),
        ("E7", 16, "bit $FFE1; bit $FFE7; bit $FFE9"),
        ("3F", 8, "lda #1; sta $3F; lda #2; sta $3F"),
        ("3E", 32, "lda #1; sta $3E; sta $F400; lda #2; sta $3F"),
        ("UA", 8, "bit $0220; bit $0240"),
        ("0840", 8, "bit $0800; bit $0840"),
        ("EF", 64, "bit $FFE3; bit $FFEF"),
        ("F0", 64, "bit $FFF0"),
        ("SB", 128, "bit $0803; bit $081F"),
        ("CV", 2, "sta $F401; sta $F402; lda $F001; lda $F002"),
    ];
    for (mapper, kilobytes, frame) in cases {
        let program = frame_loop("nop", frame, 259);
        let program = if mapper == "3F" { program.replace("SYNC", "SYNC + $40") } else { program };
        let player = Player::open(&sliced(kilobytes, &program), &[]);
        assert_eq!(player.option("mapper"), mapper, "{frame}");
    }
}

#[test]
fn data_that_looks_like_another_boards_hotspots_misleads_nothing() {
    let decoys =
        "jmp over; bit $FFE0; bit $FFE9; bit $FFF1; sta $3F; sta $F001; sta $F002; lda $F081; lda $F082; over: nop";
    assert_eq!(Player::open(&sliced(8, &frame_loop(decoys, "nop", 259)), &[]).option("mapper"), "F8");
}

#[test]
fn a_rom_dumped_twice_over_is_the_smaller_board() {
    let image = cartridge(&frame_loop("nop", "nop", 259));
    assert_eq!(Player::open(&image.repeat(2), &[]).option("mapper"), "4K");
}

fn padded(image: &[u8], size: usize, filler: u8) -> Vec<u8> {
    [image, &vec![filler; size - image.len()]].concat()
}

#[test]
fn a_padded_image_plays_on_the_board_of_the_clean_one() {
    let game = |kilobytes, frame| sliced(kilobytes, &frame_loop("nop", &format!("inc $80; {frame}"), 259));
    let cases = [
        (game(2, "nop"), [2 * KB + 128, 4 * KB]),
        (game(4, "nop"), [5 * KB, 8 * KB]),
        (game(8, "bit $FFF8; bit $FFF9"), [8 * KB + 1, 16 * KB]),
        (game(12, "bit $FFF8; bit $FFFA"), [12 * KB + 512, 16 * KB]),
        (game(16, "bit $FFF6; bit $FFF9"), [17 * KB, 32 * KB]),
        ([game(10, "nop"), vec![0x55; 255]].concat(), [10 * KB + 512, 11 * KB]),
        (supercharger_load(0, &frame_loop("nop", "inc $80", 259)), [8 * KB + 512, 9 * KB]),
    ];
    let outcome = |image: &[u8]| {
        let mut player = Player::open(image, &[]);
        player.run(5);
        (player.option("mapper").to_owned(), player.peek(0x80), player.game.warnings)
    };
    for (image, sizes) in cases {
        let clean = outcome(&image);
        for (size, filler) in sizes.into_iter().flat_map(|size| [0x00, 0x1A, 0xFF].map(|filler| (size, filler))) {
            let file = padded(&image, size, filler);
            assert_eq!(outcome(&file), clean, "{size} bytes with {filler:#X}");
            assert_eq!(Vcs::probe(&File::new("GAME.TAP", file)), Confidence::LIKELY, "{size} bytes with {filler:#X}");
        }
    }
}

#[test]
fn empty_banks_are_no_padding_and_a_chosen_board_leaves_padding_off() {
    let image = padded(&sliced(16, &frame_loop("nop", "bit $FFF4; bit $FFF5", 259)), 32 * KB, 0xFF);
    assert_eq!(Player::open(&image, &[]).option("mapper"), "F4");
    assert_eq!(Player::open(&image, &[("mapper", "F6")]).option("mapper"), "F6");
}

#[test]
fn an_image_is_claimed_under_any_name_only_if_it_runs() {
    let probe = |name: &str, bytes: &[u8]| Vcs::probe(&File::new(name, bytes));
    let game = cartridge(&frame_loop("nop", "nop", 259));
    assert_eq!([probe("game.BIN", &game), probe("game.rom", &game), probe("game", &game)], [Confidence::LIKELY; 3]);
    // On other 6502 machines these are ordinary variables.
    let foreign = cartridge("loop: sta $00; sta $02; inx; txa; ora #2; jmp loop");
    assert_eq!(
        [probe("basic.rom", &foreign), probe("blank.bin", &[0; 4 * KB]), probe("empty.bin", &[])],
        [Confidence::NO; 3]
    );
    assert_eq!(probe("cut.a26", &game[..3000]), Confidence::NAMED);
    let cut = cartridge("sta VSYNC; sta WSYNC; sta HMOVE; lda SWCHB");
    assert_eq!(probe("cut.bin", &cut[..3000]), Confidence::PLAUSIBLE);
}

fn claimed_files(folder: &Path) -> Vec<PathBuf> {
    let claimed_in = |path: PathBuf| match std::fs::read(&path) {
        Err(_) if path.is_dir() => claimed_files(&path),
        Ok(bytes) if Vcs::probe(&File::new("file.bin", bytes.as_slice())) != Confidence::NO => vec![path],
        _ => Vec::new(),
    };
    files_in(folder).into_iter().flat_map(claimed_in).collect()
}

#[test]
fn other_machines_files_are_not_claimed_even_as_bin() {
    for folder in
        ["fake6502/tests", "6502_65C02_functional_tests/bin_files", "chip8Archive/roms", "zesarux-extras/extras/media"]
    {
        let Some(folder) = corpus(folder) else { return };
        assert_eq!(claimed_files(&folder), Vec::<PathBuf>::new());
    }
}
