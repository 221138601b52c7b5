//! States, and that every way of running leads to the same one.

use crate::console::{Console, boot, demo, input, mashing, words};
use corebay_plugin_api::{Core, Input, Wanted};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Patterns with their free bits. Addresses stay within the first 64 instructions, so programs loop, and
/// overwrite their own code.
#[rustfmt::skip]
const FORMS: [(u16, u16); 52] = [
    (0x1200, 0x7E), (0x1200, 0x7E), (0x2200, 0x7E), (0xB200, 0x3E), (0x00EE, 0), (0xA200, 0x7F), (0xA300, 0xFF),
    (0x3000, 0x301), (0x4000, 0x301), (0x3F00, 1), (0x4F00, 1), (0x5000, 0x330), (0x9000, 0x330),
    (0x6000, 0x3FF), (0x6F00, 0xFF), (0x7000, 0x3FF), (0x7000, 0xF01), (0xC000, 0x3FF),
    (0x8000, 0x333), (0x8000, 0xFF7), (0x8004, 0x333), (0x8F00, 0x30), (0x8F05, 0x32), (0x800E, 0x330),
    (0xD001, 0x330), (0xD001, 0xFF0), (0xD000, 0x33F), (0xE09E, 0x300), (0xE0A1, 0x300),
    (0xF007, 0x300), (0xF015, 0x300), (0xF018, 0x300), (0xF01E, 0x300), (0xF029, 0x300), (0xF030, 0x300),
    (0xF033, 0x300), (0xF055, 0x300), (0xF065, 0x300), (0xF075, 0x300), (0xF085, 0x300), (0x5002, 0x331),
    (0xF000, 0), (0xF001, 0xF00), (0xF002, 0), (0xF03A, 0x300), (0xF00A, 0x300),
    (0x00C0, 0x1F), (0x00E0, 0), (0x00FB, 0), (0x00FC, 0), (0x00FE, 1), (0x00FE, 0),
];

fn program() -> impl Strategy<Value = Vec<u8>> {
    let word = (0..FORMS.len(), any::<u16>()).prop_map(|(form, bits)| vec![FORMS[form].0 | bits & FORMS[form].1]);
    let comparison = any::<[u16; 3]>().prop_map(|[a, b, c]| vec![0x8F00 | a & 0x30, 0x8F05 | b & 0x32, 0x3F00 | c & 1]);
    prop::collection::vec(prop_oneof![12 => word, 1 => comparison], 64)
        .prop_map(|words| words.concat().into_iter().chain([0x1200; 2]).flat_map(u16::to_be_bytes).collect())
}

fn options() -> impl Strategy<Value = String> {
    let platform = prop::sample::select(&["auto", "vip", "schip-legacy", "schip-modern", "xochip"]);
    let wrap = prop::sample::select(&["on", "off"]);
    let speed = prop::sample::select(&[1, 7, 100, 3000]);
    (platform, wrap, speed).prop_map(|(platform, wrap, speed)| {
        let vblank = if speed > 7 { "off" } else { "auto" };
        format!("platform={platform} wrap={wrap} speed={speed} vblank={vblank} leaky-stack=on")
    })
}

fn assert_stepping_equals_running(program: &[u8], options: &str, frames: u32) {
    let (mut running, mut stepping) = (Console::new(program, options), Console::new(program, options));
    for frame in 0..frames {
        let keys = mashing(frame * 7);
        let ran = running.try_hold(keys, 1);
        let stepped = loop {
            match stepping.step(keys) {
                Ok((false, _)) => {}
                other => break other.map(|_| ()),
            }
        };
        assert_eq!(ran, stepped);
        assert!(running.state() == stepping.state(), "the states differ after frame {frame}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn stepping_any_program_equals_running_it(program in program(), options in options()) {
        assert_stepping_equals_running(&program, &options, 6);
    }

    #[test]
    fn a_state_replaces_everything_that_a_later_run_has_changed(program in program(), options in options()) {
        let mut console = Console::new(&program, &options);
        _ = console.try_hold(0, 1);
        let middle = console.state();
        let first = (console.try_hold(2, 4), console.state());
        console.core.load_state(&middle).unwrap();
        prop_assert!(console.state() == middle);
        prop_assert!((console.try_hold(2, 4), console.state()) == first);
    }

    #[test]
    fn a_damaged_state_is_refused_or_harmless(damage in prop::collection::vec((0..400_usize, any::<u8>()), 1..4)) {
        let mut console = boot("2204 1200 A300 F333 D015 00FC F118 7301 00EE", "speed=50");
        let good = console.run(3).state();
        let mut damaged = good.clone();
        for (place, value) in damage {
            damaged[place % good.len()] = value;
        }
        if console.core.load_state(&damaged).is_err() {
            prop_assert!(console.state() == good);
        }
        console.core.debugging().unwrap().chips();
        if console.try_hold(1, 3).is_ok() {
            prop_assert_eq!(console.pixels.len() as u32, console.info.width * console.info.height);
        }
    }
}

#[test]
fn stepping_the_demo_and_a_waiting_loop_equals_running_them() {
    assert_stepping_equals_running(&demo(), "", 300);
    for speed in 1000..1007 {
        let program = words("6003 F015 2210 3100 1204 7201 1200 0000 F107 E19E 00EE 00EE");
        assert_stepping_equals_running(&program, &format!("speed={speed}"), 12);
    }
}

#[test]
fn a_waiting_loop_that_stores_is_skipped_only_while_it_changes_nothing() {
    // One stores the same byte again and again. The other counts in memory and leaves the registers as they were.
    for program in ["6007 A300 F055 1202", "A300 F065 7001 A300 F055 6000 1200"] {
        for speed in 1000..1008 {
            assert_stepping_equals_running(&words(program), &format!("speed={speed}"), 3);
        }
    }
}

#[test]
fn half_a_run_a_state_and_the_other_half_equal_the_whole() {
    let play = |console: &mut Console, frames: std::ops::Range<u32>| {
        frames.for_each(|frame| _ = console.hold(mashing(frame) | 1 << 6, 1));
    };
    let (mut whole, mut first, mut second) = [(); 3].map(|()| Console::new(&demo(), "")).into();
    play(&mut whole, 0..600);
    play(&mut first, 0..300);
    second.core.load_state(&first.state()).unwrap();
    play(&mut second, 300..600);
    assert!(whole.state() == second.state() && whole.pixels == second.pixels);
    assert!(whole.pixels != first.pixels, "the picture stood still");
}

#[test]
fn unwanted_output_changes_neither_the_state_nor_the_next_picture() {
    let (mut seen, mut unseen) = (Console::new(&demo(), ""), Console::new(&demo(), ""));
    seen.hold(1 << 6, 200);
    unseen.hold(1 << 6, 1);
    for _ in 0..198 {
        unseen.core.run_frame(Input(&input(1 << 6)), Wanted::NOTHING).unwrap();
    }
    unseen.hold(1 << 6, 1);
    assert!(seen.state() == unseen.state() && seen.pixels == unseen.pixels);
}

#[test]
fn a_state_holds_no_copy_of_the_program() {
    let mut program = vec![0x55; 60_000];
    program[..2].copy_from_slice(&[0x12, 0x00]);
    assert!(Console::new(&program, "").run(1).state().len() < 400);
}

#[test]
fn a_state_brings_its_platform_unless_another_is_chosen() {
    let listing = "D005 1202";
    let state = boot(listing, "platform=xochip").run(1).state();
    let mut automatic = boot(listing, "");
    automatic.core.load_state(&state).unwrap();
    assert_eq!(automatic.run(1).info.width, 128);
    let error = boot(listing, "platform=vip").core.load_state(&state).unwrap_err();
    assert_eq!(error.message, "the state is for platform=xochip, but vip is chosen");
}

#[test]
fn the_picture_survives_a_change_to_half_pixels() {
    let mut before = boot("6003 D005 1204", "platform=schip-modern");
    let mut after = boot("6003 D005 1204", "platform=schip-modern half-pixels=on");
    after.core.load_state(&before.run(1).state()).unwrap();
    assert!(after.run(1).lit(6, 6) && after.pixels == before.pixels);
}

#[test]
fn a_poke_anywhere_in_a_run_of_instructions_takes_effect() {
    let program = words("8F10 8F25 3F00 7301 7105 4100 7401 D341 4F01 7501 8214 1200 1200 1200 1200");
    for (offset, value) in (0..24).flat_map(|offset| [0x00, 0x04, 0x76, 0xF0].map(|value| (offset, value))) {
        let (mut warm, mut fresh) = [(); 2].map(|()| Console::new(&program, "platform=xochip")).into();
        warm.run(1).poke(0x200 + offset, value);
        fresh.core.load_state(&warm.state()).unwrap();
        assert_eq!(warm.try_hold(0, 1), fresh.try_hold(0, 1));
        assert!(warm.state() == fresh.state(), "{value:02X} at offset {offset}");
    }
}

#[test]
fn the_same_plot_follows_a_change_of_resolution_by_the_program_or_by_a_state() {
    // It plots at x = 80, switches to high resolution when key 0 is down, and plots again.
    let open = || boot("6150 220C E09E 1204 00FF 1202 D101 00EE", "platform=schip-modern");
    let (mut console, mut other) = (open(), open());
    assert!(console.run(1).lit(32, 0) && other.run(1).lit(32, 0));
    while console.register("pc") != 0x20A {
        console.step(1).unwrap();
    }
    other.core.load_state(&console.state()).unwrap();
    assert!(console.run(1).lit(80, 0) && other.run(1).lit(80, 0));
}
