//! Damaged files and states get a message or run, and never a panic or a hang.

use crate::files::{
    SZX_48K, SZX_128K, TURBO_LOADER, payload, program_blocks, snapshot, tagged, tap, turbo_block, tzx, words,
};
use crate::player::{Player, launch};
use corebay_plugin_api::extension::{Export, Keyboard, Media};
use corebay_plugin_api::{Core, File};
use corebay_spectrum::Spectrum;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use std::sync::LazyLock;

#[test]
fn a_cut_tape_names_the_block_and_loads_what_precedes_it() {
    let file = tzx(&program_blocks("ld a,7 / ld ($9000),a / jr $"), &turbo_block(&payload(0)));
    let mut player = Player::open("cut.tzx", &file[..file.len() - 24], &[]);
    assert_eq!(
        player.game.warnings,
        ["The tape is damaged, and ends before block 5: type 0x11: it is cut short: 1000 of 1024 bytes are there"]
    );
    assert_eq!(player.run(100).peek(0x9000), 7);
    assert_eq!(Player::refusal("cut.tzx", &file[..20]), "block 1: type 0x10: it is cut short: 5 of 19 bytes are there");
}

#[test]
fn other_faults_are_named() {
    let szx = snapshot(SZX_128K, 0, "nop");
    let z80 = Player::open("whole.szx", &szx, &[]).core.write("z80").unwrap();
    let cases: [(&str, &[u8], &str); 8] = [
        ("a.tap", &[], "the file is empty"),
        ("a.tap", &[0; 10], "the tape has nothing recorded on it"),
        ("a.tzx", b"<html>", "it does not begin with the signature of a TZX tape"),
        ("a.tzx", &tzx(&[vec![1]], &[0x23, 9, 0]), "block 2: it jumps by 9 blocks, out of the tape"),
        ("a.sna", &[0; 100], "an SNA snapshot has 49179, 131103 or 147487 bytes, and this has 100"),
        ("a.szx", &szx[..szx.len() - 0x400B], "it lacks RAM bank 7"),
        ("a.szx", &szx[..100], "block RAMP: it is cut short: 39 of 16387 bytes are there"),
        ("a.z80", &z80[..100], "page 3: it is cut short: 11 of 260 bytes are there"),
    ];
    for (name, bytes, message) in cases {
        assert_eq!(Player::refusal(name, bytes), message);
    }
}

#[test]
fn endless_jumps_and_empty_pulses_come_to_an_end() {
    let tone = |length, count| [vec![0x12], words(&[length, count])].concat();
    for blocks in [
        [tone(2168, 100), vec![0x23, 0xFF, 0xFF]],
        [tone(2168, 100), vec![0x26, 1, 0, 0, 0]],
        [tone(0, 0xFFFF), vec![0x25]],
    ] {
        assert_eq!(
            Player::open("endless.tzx", &tzx(&[], &blocks.concat()), &[]).run(200).core.drives()[0].status,
            "at its end"
        );
    }
    let huge_loops = [vec![0x24, 0xFF, 0xFF], tone(1, 1), vec![0x25]].concat().repeat(100);
    assert!(Player::refusal("long.tzx", &tzx(&[], &huge_loops)).starts_with("with its loops the tape has more than"));
}

#[test]
fn a_file_that_would_take_much_memory_or_time_is_refused() {
    let jumps = [0x24, 0xFF, 0xFF, 0x23, 1, 0, 0x25].repeat(3);
    assert!(Player::refusal("a.tzx", &tzx(&[], &jumps)).ends_with("makes more than 131072 jumps"));
    // One symbol of data, in an alphabet of 256 that have no pulses.
    let alphabet = [&[0x19, 15, 1, 0, 0][..], &[0; 8], &[1, 0, 0, 0, 0, 0], &[0; 256], &[1]].concat();
    let mut player = Player::switch_on(&[]);
    player.core.insert(0, &File::new("a.tzx", tzx(&[], &alphabet.repeat(17_000)))).unwrap();
    assert!(player.core.drives()[0].status.ends_with("expands to more than 33554432 pulses"));
    let szx = [snapshot(SZX_48K, 0, "nop"), tagged(*b"MORE", &[1]).repeat(1000)].concat();
    assert_eq!(Player::refusal("a.szx", &szx), "it has more than 1000 blocks");
}

static TAPES: LazyLock<[Vec<u8>; 3]> = LazyLock::new(|| {
    let blocks = program_blocks("ret");
    let generalised = [
        &[0x19, 31, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1, 1, 8, 0, 0, 0, 1, 2][..],
        &[0, 9, 9, 0, 5, 0, 0, 1, 1, 1, 2, 2, 85],
        &[0; 4],
    ];
    let others = [
        &[0x24, 3, 0, 0x13, 1, 9, 9, 0x25, 0x26, 1, 0, 2, 0, 0x23, 2, 0, 0x27, 0x32, 4, 0, 1, 0, 1, 65][..],
        &generalised.concat(),
    ];
    let data = [words(&[16, 0, 945]), vec![2, 1], words(&[855, 855, 1710, 0x1234])].concat();
    let pzx =
        [tagged(*b"PZXT", b"\x01\x00"), tagged(*b"PULS", &words(&[0x8100, 2168, 0x8000, 5])), tagged(*b"DATA", &data)];
    [tap(&blocks), tzx(&blocks[..1], &[others.concat(), turbo_block(&[1, 2, 3])].concat()), pzx.concat()]
});

static SNAPSHOTS: LazyLock<Vec<File>> = LazyLock::new(|| {
    let machines = [SZX_48K, SZX_128K].map(|machine| snapshot(machine, 0, "jr $"));
    let write = |szx: &[u8], format| {
        File::new(format!("a.{format}"), Player::open("a.szx", szx, &[]).core.write(format).unwrap())
    };
    machines.iter().flat_map(|szx| ["z80", "sna", "szx"].map(|format| write(szx, format))).collect()
});

/// A state in which a tape plays, the AY sounds and text waits to be typed.
static BUSY: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let source = format!("ld bc,$FFFD / ld a,8 / out (c),a / ld b,$BF / ld a,16 / out (c),a\n{TURBO_LOADER}");
    let file = tzx(&program_blocks(&source), &turbo_block(&payload(0)));
    let mut player = Player::switch_on(&[("model", "128k")]);
    player.core.insert(0, &File::new("a.tzx", file)).unwrap();
    player.core.type_text("\n").unwrap();
    while player.core.drives()[0].status != "loading" {
        player.run(1);
    }
    player.core.type_text("ab").unwrap();
    player.state()
});

/// Places within the stretch that matters, and the bytes to put there.
pub fn changes() -> impl Strategy<Value = Vec<(Index, u8)>> {
    let byte = prop_oneof![any::<u8>(), Just(0), Just(0x7F), Just(0xFF), 0..4_u8];
    prop::collection::vec((any::<Index>(), byte), 1..4)
}

pub fn apply(bytes: &mut [u8], changes: &[(Index, u8)]) {
    for (place, byte) in changes {
        *place.get_mut(bytes) = *byte;
    }
}

pub fn is_one_line(error: &corebay_plugin_api::Error) -> bool {
    !error.message.is_empty() && !error.message.contains(char::is_control)
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_changed_tape_plays_or_is_refused(which in 0..3_usize, changes in changes(), cut in 0..40_usize) {
        let mut bytes = TAPES[which].clone();
        apply(&mut bytes, &changes);
        bytes.truncate(bytes.len() - cut.saturating_sub(20));
        let mut player = Player::switch_on(&[]);
        if let Err(error) = player.core.insert(0, &File::new("a.tap", bytes)) {
            prop_assert!(is_one_line(&error));
        } else {
            let last = player.core.drives()[0].marks.len().saturating_sub(1);
            _ = player.core.seek(0, last as u32);
            player.core.act(0, "play").unwrap();
            prop_assert!(player.run(5).core.drives()[0].position as usize <= last);
        }
    }

    #[test]
    fn a_changed_snapshot_runs_or_is_refused(which in 0..6_usize, changes in changes(), cut in 0..400_usize) {
        let mut file = SNAPSHOTS[which].clone();
        apply(&mut file.bytes[..120], &changes);
        file.bytes.truncate(file.bytes.len() - cut.saturating_sub(300));
        prop_assert!(Spectrum::probe(&file).0 > 0);
        match Player::try_launch(&launch(Some(file), &[])) {
            Err(error) => prop_assert!(is_one_line(&error)),
            Ok(mut player) => prop_assert_eq!(player.run(1).picture().len(), 320 * 240),
        }
    }

    #[test]
    fn a_changed_state_runs_or_changes_nothing(changes in changes(), widened in any::<Index>(), wide in any::<u32>()) {
        let mut state = BUSY.clone();
        let after_ram = state.windows(8).rposition(|bytes| bytes.starts_with(b"\xA3cpu")).unwrap();
        // A field's name ends in a letter, and a small number follows in one byte: one of those becomes large.
        let numbers: Vec<_> = (after_ram..state.len()).filter(|&at| state[at] < 0x20 && state[at - 1].is_ascii_lowercase()).collect();
        let at = *widened.get(&numbers);
        state.splice(at..=at, [0xCE].into_iter().chain((wide >> (wide % 32)).to_be_bytes()));
        apply(&mut state[after_ram..], &changes[1..]);

        let mut player = Player::switch_on(&[("loading", "real")]);
        let before = player.state();
        if player.core.load_state(&state).is_ok() {
            prop_assert!(player.sound(2).len() > 3000);
        } else {
            prop_assert!(player.state() == before);
        }
    }
}
