//! What instructions do, and how each quirk changes that.

use crate::console::{Console, boot, launch, words};
use corebay_plugin_api::{Core, ErrorKind, FrameFlags, Launch};

/// Runs a listing that ends in a loop of its own, on the platform with no quirks but wrapping and wide sprites.
fn run(listing: &str, options: &str) -> Console {
    let end = 0x1200 + words(listing).len();
    let mut console = boot(&format!("{listing} {end:X}"), &format!("platform=xochip {options}"));
    console.run(1);
    console
}

#[test]
fn arithmetic_sets_the_flag_after_the_result() {
    let cases = [
        ("60F0 6120 8014", 0x10, 1),
        ("6020 6120 8015", 0, 1),
        ("6020 6121 8015", 0xFF, 0),
        ("6020 6121 8017", 1, 1),
        ("6181 8016", 0x40, 1),
        ("6141 801E", 0x82, 0),
        ("60FF 6F02 8F04", 0xFF, 1),
        ("60FF 7002", 1, 0),
    ];
    for (listing, v0, vf) in cases {
        let mut console = run(listing, "");
        assert_eq!((console.register("v0"), console.register("vf")), (v0, vf), "{listing}");
    }
}

#[test]
fn each_quirk_changes_its_instruction() {
    let cases = [
        ("6008 6140 8016", "v0", "shift=off", 0x20, "shift=on", 4),
        ("A300 F255", "i", "memory=increment", 0x303, "memory=by-x", 0x302),
        ("A300 F265", "i", "memory=increment", 0x303, "memory=unchanged", 0x300),
        ("6202 B204 7101 7101", "v1", "jump=off", 2, "jump=on", 1),
        ("6F05 8011", "vf", "logic=off", 5, "logic=on", 0),
        ("603E D015 6000 D015", "vf", "wrap=off", 0, "wrap=on", 1),
        ("D015 7201", "v2", "vblank=off", 1, "vblank=on", 0),
        ("00FF D015 D015", "vf", "count-rows=off", 1, "count-rows=on", 5),
        ("D010 6008 D015", "vf", "wide-sprites=off", 0, "wide-sprites=on", 1),
        ("D015 00FF D015", "vf", "half-pixels=off", 0, "half-pixels=on", 1),
    ];
    for (listing, register, first, first_value, second, second_value) in cases {
        assert_eq!(run(listing, first).register(register), first_value, "{first}");
        assert_eq!(run(listing, second).register(register), second_value, "{second}");
    }
}

#[test]
fn a_skip_passes_both_words_of_a_long_instruction() {
    let mut console = run("3000 F000 7101 F000 ABCD", "");
    assert_eq!((console.register("v1"), console.register("i")), (0, 0xABCD));
}

#[test]
fn register_ranges_run_either_way_and_leave_the_index() {
    let mut console = run("6101 6202 6303 A400 5312 5463", "");
    assert_eq!([0x400, 0x401, 0x402].map(|address| console.peek(address)), [3, 2, 1]);
    assert_eq!(["v4", "v6", "i"].map(|name| console.register(name)), [3, 1, 0x400]);
}

#[test]
fn each_plane_takes_its_own_sprite_and_scrolls_alone() {
    let console = run("1204 C0A0 00FF A202 F301 D001 F201 00C1", "");
    let [white, blue] = [console.pixels[0], console.pixels[128]];
    assert!(white == 0xFF_FFFF && blue != 0 && blue != white);
    assert_eq!(console.pixels[..3], [white, white, 0]);
    assert_eq!(console.pixels[128..131], [blue, 0, blue]);
}

#[test]
fn sprites_cross_the_middle_and_the_corner_of_a_high_resolution_screen() {
    for (wrap, wrapped) in [("wrap=on", true), ("wrap=off", false)] {
        let console = run("1204 FFFF 00FF A202 603C D011 607C 613F D012", wrap);
        let lit = |y| (0..128).filter(|&x| console.lit(x, y)).collect::<Vec<_>>();
        let corner: Vec<_> = (0..4).filter(|_| wrapped).chain(124..128).collect();
        assert_eq!(lit(63), corner);
        assert_eq!(lit(0).len(), if wrapped { 16 } else { 8 });
        assert!((60..68).all(|x| console.lit(x, 0)));
    }
}

#[test]
fn a_two_page_program_gets_a_square_screen() {
    let mut program = words("1260 017A");
    program.resize(0xC0, 0);
    program.extend(words("D005 0230 6128 D015 12C8"));
    let mut console = Console::new(&program, "");
    console.run(5);
    assert_eq!((console.info.width, console.info.height), (64, 64));
    assert!(console.lit(0, 40) && !console.lit(0, 0) && !console.lit(0, 8));
}

#[test]
fn rotation_turns_the_picture_clockwise() {
    for (rotation, size, corner) in [(90, (64, 128), (63, 0)), (180, (128, 64), (127, 63)), (270, (64, 128), (0, 127))]
    {
        let console = run("D005", &format!("rotation={rotation}"));
        assert_eq!((console.info.width, console.info.height), size);
        assert!(console.lit(corner.0, corner.1) && !console.lit(0, 0), "{rotation}");
    }
}

#[test]
fn a_fault_halts_the_game_with_its_address() {
    let cases = [
        ("6001 FFFF", "", "invalid opcode FFFF at 0x202"),
        ("6001 0000", "platform=vip", "invalid opcode 0000 at 0x202"),
        ("0000 1202", "platform=xochip", "invalid opcode 0000 at 0x200"),
        ("0345", "", "invalid opcode 0345 at 0x200: calls to machine code"),
        ("00FF", "platform=vip", "invalid opcode 00FF at 0x200: it needs platform=schip-modern"),
        ("6001 2202", "", "stack overflow at 0x202"),
        ("00EE", "", "stack underflow at 0x200"),
    ];
    for (listing, options, message) in cases {
        let mut console = boot(listing, options);
        let start = console.state();
        let error = console.try_hold(0, 3).unwrap_err();
        assert!(error.kind == ErrorKind::HALTED && error.message.starts_with(message), "{error}");
        assert_eq!(console.try_hold(0, 1), Err(error));
        console.core.reset().unwrap();
        assert_eq!(console.state(), start);
    }
}

#[test]
fn padding_and_a_leaky_stack_let_a_program_go_on() {
    assert_eq!(run("0000 6107", "padding=on").register("v1"), 7);
    assert_eq!(run("7101 3140 2200", "leaky-stack=on").register("v1"), 0x40);
}

#[test]
fn exit_ends_the_content() {
    assert!(run("00FD", "").info.flags.contains(FrameFlags::ENDED));
    assert!(!run("00E0", "").info.flags.contains(FrameFlags::ENDED));
}

#[test]
fn code_that_has_run_can_be_poked() {
    let mut console = boot("6000 7001 8100 1200", "speed=1000");
    assert_eq!(console.run(1).register("v1"), 1);
    assert_eq!(console.poke(0x203, 9).run(1).register("v1"), 9);
}

#[test]
fn flags_outlive_a_reset_a_run_and_an_older_state() {
    let program = words("F185 7105 F175 1206");
    let mut console = Console::new(&program, "");
    let start = console.state();
    assert_eq!(console.core.storage().unwrap().stored(), []);
    assert!(console.run(1).info.flags.contains(FrameFlags::STORED));
    assert!(!console.run(1).info.flags.contains(FrameFlags::STORED));
    console.core.reset().unwrap();
    assert_eq!(console.run(1).register("v1"), 10);

    console.core.load_state(&start).unwrap();
    let stored = console.core.storage().unwrap().stored();
    let mut next_run = Console::open(&Launch { stored, ..launch(&program, "") }).unwrap();
    assert_eq!(next_run.run(1).register("v1"), 15);
}
