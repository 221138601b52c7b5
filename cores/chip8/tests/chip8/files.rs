//! Which files are claimed, and what is said about bad ones.

use crate::console::{Console, demo, launch, outside, words};
use corebay_chip8::Chip8;
use corebay_plugin_api::{Confidence, Core, File};

fn probe(name: &str, bytes: &[u8]) -> Confidence {
    Chip8::probe(&File::new(name, bytes))
}

#[test]
fn a_program_is_recognised_under_any_name() {
    for name in ["game.bin", "game.rom", "GAME"] {
        assert_eq!(probe(name, &demo()), Confidence::LIKELY);
    }
    assert_eq!(probe("DAMAGED.CH8", &[]), Confidence::NAMED);
}

fn padded(program: &[u8], block: usize, filler: u8) -> Vec<u8> {
    let mut file = program.to_vec();
    file.resize(file.len().next_multiple_of(block), filler);
    file
}

#[test]
fn ctrl_z_is_left_off_but_not_the_byte_of_the_last_instruction() {
    let program = [words("6000").repeat(13), words("121A")].concat();
    let mut console = Console::new(&padded(&program, 128, 0x1A), "");
    assert_eq!([0x21B, 0x21C].map(|address| console.peek(address)), [0x1A, 0]);
}

#[test]
fn padding_does_not_call_for_a_larger_platform() {
    let program = [words("1200"), vec![0x55; 3500]].concat();
    for filler in [0x00, 0x1A, 0xFF] {
        assert_eq!(Console::new(&padded(&program, 1024, filler), "").option("platform"), "vip");
        assert_eq!(probe("game.bin", &padded(&demo(), 0x1_0000, filler)), Confidence::LIKELY);
    }
    let picture_at_the_end = padded(&[words("F000 1000 1204"), vec![0x55; 3500]].concat(), 1024, 0xFF);
    assert_eq!(Console::new(&picture_at_the_end, "").peek(0x11FF), 0xFF);
}

#[test]
fn a_padded_game_is_found_in_the_database() {
    let Some(folder) = outside("COREBAY_CORPUS", "chip8Archive/roms") else { return };
    let programs = std::fs::read_dir(folder).unwrap().map(|entry| std::fs::read(entry.unwrap().path()).unwrap());
    let listed: Vec<_> = programs.filter(|program| probe("game", program) == Confidence::CERTAIN).collect();
    assert!(listed.len() > 50);
    for program in listed {
        for (block, filler) in [(128, 0x1A), (512, 0xFF), (1024, 0x00)] {
            assert_eq!(probe("game", &padded(&program, block, filler)), Confidence::CERTAIN);
        }
    }
}

#[test]
fn text_blank_files_and_noise_are_not_claimed() {
    for bytes in [include_bytes!("files.rs"), "Привет, мир! Это не игра.".as_bytes(), &[0; 4096], &[0xFF; 4096], &[]]
    {
        assert_eq!(probe("file.bin", bytes), Confidence::NO);
    }
    let mut seed = 1_u64;
    let mut byte = || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 56) as u8
    };
    for _ in 0..10_000 {
        assert_eq!(probe("noise.bin", &[(); 4096].map(|()| byte())), Confidence::NO);
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let cases = [
        (vec![], "", "the file is empty"),
        (vec![0x12], "", "truncated"),
        (vec![0x12; 65_025], "", "too large: 65025 bytes"),
        (vec![0; 0x2_0000], "", "too large: 131072 bytes"),
        (vec![0x12; 3585], "platform=vip", "3585 bytes, but platform=vip has room for 3584"),
        (words("1200"), "platform=nes", "vip, chip48, schip-legacy, schip-modern, xochip"),
        (words("1200"), "speed=0", "1 to 10000000"),
    ];
    for (program, options, cause) in cases {
        let error = Console::open(&launch(&program, options)).err().unwrap();
        assert!(error.message.contains(cause), "{error}");
    }
}
