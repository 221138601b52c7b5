//! Files as people have them: under other names, and padded at the end.

use crate::disk_files::{JOURNEY, disk_running};
use crate::files::{SZX_48K, SZX_128K, program_blocks, rom_block, snapshot, tagged, tap, tzx, words};
use crate::player::Player;
use corebay_plugin_api::extension::{Export, Media};
use corebay_plugin_api::{Confidence, Core, File};
use corebay_spectrum::Spectrum;

const NAMES: [&str; 8] = ["GAME", "game.bin", "GAME.TAP", "game.z80", "game.sna", "game.scr", "game.trd", "game.rzx"];
const PROGRAM: &str = "ld hl,$4000\nagain: inc (hl) / inc l / jr again";

fn padded(bytes: &[u8]) -> [Vec<u8>; 4] {
    [(0x00, 128), (0x1A, 256), (0xFF, 512), (0x1A, 1024)].map(|(filler, block)| {
        let mut bytes = bytes.to_vec();
        bytes.resize(bytes.len().next_multiple_of(block), filler);
        bytes
    })
}

/// The machine some frames after it has opened the file, and what there was to say about that.
fn outcome(name: &str, bytes: &[u8], model: &str) -> (Vec<u8>, Vec<String>, Vec<Vec<String>>) {
    let mut player = Player::open(name, bytes, &[("model", model)]);
    let marks = player.core.drives().into_iter().map(|drive| drive.marks).collect();
    (player.run(3).core.write("z80").unwrap(), player.game.warnings, marks)
}

#[track_caller]
fn assert_opens_in_any_form(name: &str, bytes: &[u8], model: &str, least: Confidence) {
    let clean = outcome(name, bytes, model);
    assert_eq!(clean.1, [""; 0], "{name}");
    for other in NAMES {
        assert!(Spectrum::probe(&File::new(other, bytes)) >= least, "{name} as {other}");
        assert!(outcome(other, bytes, model) == clean, "{name} as {other}");
    }
    for (bytes, other) in padded(bytes).iter().zip([name, "game.bin", name, "GAME"]) {
        assert!(Spectrum::probe(&File::new(other, &**bytes)) >= least, "{name} as {other} of {} bytes", bytes.len());
        assert!(outcome(other, bytes, model) == clean, "{name} as {other} of {} bytes", bytes.len());
    }
}

#[test]
fn tapes_open_under_any_name_and_with_padding() {
    let blocks = program_blocks(PROGRAM);
    assert_opens_in_any_form("a.tap", &tap(&blocks), "48k", Confidence::LIKELY);
    assert_opens_in_any_form("a.tzx", &tzx(&blocks, &[]), "48k", Confidence::CERTAIN);
    assert_opens_in_any_form("headerless.tap", &tap(&[rom_block(0xFF, b"level 2")]), "48k", Confidence::PLAUSIBLE);
    let pzx = [tagged(*b"PZXT", b"\x01\x00"), tagged(*b"PULS", &words(&[0x8100, 2168]))].concat();
    assert_opens_in_any_form("a.pzx", &pzx, "48k", Confidence::CERTAIN);
}

#[test]
fn a_last_block_that_looks_like_padding_is_kept() {
    let file = tap(&[rom_block(0xFF, b"first"), rom_block(0xFF, &[0; 24])]);
    assert_eq!(Player::open("a.tap", &file, &[("model", "48k")]).core.drives()[0].marks.len(), 2);
}

#[test]
fn snapshots_and_recordings_open_under_any_name_and_with_padding() {
    for machine in [SZX_48K, SZX_128K] {
        let mut player = Player::open("a.szx", &snapshot(machine, 0, PROGRAM), &[]);
        player.core.begin_recording("rzx").unwrap();
        player.run(5);
        for format in ["szx", "z80", "sna", "rzx"] {
            let file = player.core.write(format).unwrap();
            assert_opens_in_any_form(&format!("a.{format}"), &file, "auto", Confidence::LIKELY);
        }
    }
}

#[test]
fn a_version_1_z80_opens_under_any_name_and_with_padding() {
    let mut player = Player::open("a.szx", &snapshot(SZX_48K, 0, &format!("ld ix,$5C3A\n {PROGRAM}")), &[]);
    let (version_3, ram) = (player.run(1).core.write("z80").unwrap(), player.bytes(0x4000, 0xC000));
    let mut header = version_3[..30].to_vec();
    header[6..8].copy_from_slice(&version_3[32..34]);
    assert_opens_in_any_form("unpacked.z80", &[&header, &ram[..]].concat(), "auto", Confidence::PLAUSIBLE);
    header[12] |= 0x20;
    let runs =
        ram.chunk_by(u8::eq).flat_map(|run| run.chunks(255)).flat_map(|run| [0xED, 0xED, run.len() as u8, run[0]]);
    let packed: Vec<_> = header.into_iter().chain(runs).chain([0, 0xED, 0xED, 0]).collect();
    assert_opens_in_any_form("packed.z80", &packed, "auto", Confidence::LIKELY);
}

#[test]
fn a_screen_opens_under_any_name_with_padding_and_behind_a_plus3dos_header() {
    let screen = Player::switch_on(&[]).run(100).core.write("scr").unwrap();
    assert_opens_in_any_form("a.scr", &screen, "auto", Confidence::PLAUSIBLE);
    let saved = [&b"PLUS3DOS\x1A\x01"[..], &[0; 118], &screen].concat();
    assert!(outcome("a.scr", &saved, "auto") == outcome("a.scr", &screen, "auto"), "the header changed the screen");
}

#[test]
fn disks_open_under_any_name_and_with_padding() {
    let scl = disk_running("nop");
    assert_opens_in_any_form("a.scl", &scl, "auto", Confidence::CERTAIN);
    assert_opens_in_any_form("unsummed.scl", &scl[..scl.len() - 4], "auto", Confidence::CERTAIN);
    assert_opens_in_any_form("a.trd", &JOURNEY, "auto", Confidence::LIKELY);
    assert_eq!(Spectrum::probe(&File::new("a.bin", [&JOURNEY[..], &[0x1A; 128]].concat())), Confidence::LIKELY);
}

#[test]
fn other_files_of_the_same_sizes_are_not_claimed() {
    let text = |length| include_bytes!("renamed.rs").iter().copied().cycle().take(length).collect::<Vec<_>>();
    let half_erased_rom = [vec![1; 0x8000], vec![0xFF; 0x8000]].concat();
    let padded_rom = [vec![1; 0x2_0000], vec![0x1A; 128]].concat();
    let blanks = [vec![0; 6912], vec![0xFF; 7168], vec![0; 49_280]];
    for bytes in [text(6912), text(49_280), half_erased_rom, padded_rom].into_iter().chain(blanks) {
        assert_eq!(Spectrum::probe(&File::new("a.bin", &*bytes)), Confidence::NO, "{} bytes", bytes.len());
    }
}

#[test]
fn a_128k_sna_that_is_cut_short_is_not_taken_for_a_padded_48k() {
    let sna = Player::open("a.szx", &snapshot(SZX_128K, 0, PROGRAM), &[]).core.write("sna").unwrap();
    assert!(Player::refusal("a.sna", &sna[..49_280]).ends_with("and this has 49280"));
}
