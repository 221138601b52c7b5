//! Drives, and the machine's own file formats.

use super::player::{Player, memory};
use super::screen::{PANEL_COLOUR, wait_until};
use crate::support::Home;
use corebay::api::extension::media::ListDrives;
use corebay::states::SavedState;

const MARK_ADDRESS: u16 = 40_000;

#[test]
fn another_tape_of_the_same_zip_is_inserted_and_a_snapshot_exported() {
    let home = Home::new();
    let tape = home.catalog().by_id("spectrum").unwrap().descriptor.demos[0].file.clone();
    let name = |side: &str| format!("{side}.{}", tape.extension());
    home.zip("game.zip", &[(&name("side a"), &tape.bytes), (&name("side b"), &tape.bytes.repeat(2))]);
    let game = format!("game.zip#{}", name("side a"));
    let player = Player::start(&home, &[&game]);
    // Media, the drive, and the zip's second entry.
    player.press("Escape Down Down Down Down Down Right Return Down Return");
    let state = player.save();
    home.write(&name("side a"), &tape.bytes);
    let mut opened = home.open(&name("side a"));
    opened.load_state(&SavedState::read(&state).unwrap()).unwrap();
    assert_eq!(opened.query(&ListDrives {}).unwrap()[0].medium, Some(name("side b")));

    // Capture, and the first of the core's formats.
    let snapshot =
        player.new_file("captures", ".szx", || player.press("Left Down Down Right Down Down Down Down Return"));
    home.ok(&["run", snapshot.to_str().unwrap(), "--frames", "0", "--dump", "cpu=exported.bin"]);
    assert!(std::fs::read(home.path("exported.bin")).unwrap() == memory(&home, &[&game], &state));
}

/// An SCL disk with no boot file. Each of its BASIC programs pokes its own number.
fn disk_of_two_programs() -> Vec<u8> {
    const POKE: u8 = 0xF4;
    let number = |value: u16| [value.to_string().as_bytes(), &[0x0E, 0, 0], &value.to_le_bytes(), &[0]].concat();
    let (mut headers, mut sectors) = (b"SINCLAIR\x02".to_vec(), Vec::new());
    for (name, value) in [(b"first   B", 1), (b"second  B", 2)] {
        let statement = [&[POKE][..], &number(MARK_ADDRESS), b",", &number(value), b"\r"].concat();
        let line = [&[0, 10, statement.len() as u8, 0][..], &statement].concat();
        headers.extend([&name[..], &[line.len() as u8, 0, line.len() as u8, 0, 1]].concat());
        // The line to start at follows the program.
        sectors.extend(line.into_iter().chain([0x80, 0xAA, 10, 0]).chain(std::iter::repeat(0)).take(256));
    }
    headers.extend(sectors);
    let checksum: u32 = headers.iter().copied().map(u32::from).sum();
    [&headers[..], &checksum.to_le_bytes()].concat()
}

#[test]
fn a_drive_that_awaits_a_choice_asks_for_it() {
    let home = Home::new();
    home.write("disk.scl", disk_of_two_programs());
    let player = Player::start(&home, &["disk.scl"]);
    wait_until("the question", || player.screen.extent_of(PANEL_COLOUR)[0] > 400);
    player.press("Down Return");
    let mark = || memory(&home, &["disk.scl"], &player.save())[usize::from(MARK_ADDRESS)];
    player.holding("Tab", || wait_until("the second program's mark", || mark() == 2));
}
