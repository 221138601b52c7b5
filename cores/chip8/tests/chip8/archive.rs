//! The games of chip8Archive, against the settings that their authors published.

use crate::console::{Console, mashing, outside};
use corebay_chip8::Chip8;
use corebay_plugin_api::{Confidence, Core, File};
use serde_json::Value;
use std::fs;

struct Program {
    name: String,
    bytes: Vec<u8>,
    published: Value,
}

fn programs() -> Option<Vec<Program>> {
    let folder = outside("COREBAY_CORPUS", "chip8Archive")?;
    let index: Value = serde_json::from_slice(&fs::read(folder.join("programs.json")).unwrap()).unwrap();
    let programs = index.as_object().unwrap().iter().map(|(name, entry)| Program {
        name: name.clone(),
        bytes: fs::read(folder.join(format!("roms/{name}.ch8"))).unwrap(),
        published: entry["options"].clone(),
    });
    Some(programs.collect())
}

/// The picture at each of the first twenty seconds, at 128 by 64: untouched, and then with keys pressed.
fn pictures(program: &Program, options: &str) -> Vec<Vec<u32>> {
    let mut pictures = Vec::new();
    for played in [false, true] {
        let mut console = Console::new(&program.bytes, &format!("palette=standard rotation=0 {options}"));
        for frame in 0..1200 {
            let result = console.try_hold(if played { mashing(frame) } else { 0 }, 1);
            if result.is_err() || frame % 60 == 59 {
                let (width, scale) = (console.info.width as usize, 128 / console.info.width as usize);
                let pixel = |at: usize| console.pixels[at / 128 / scale * width + at % 128 / scale];
                pictures.push((0..128 * 64).map(pixel).collect());
            }
            if result.is_err() {
                break;
            }
        }
    }
    pictures
}

#[test]
fn every_game_is_recognised_and_runs_with_no_options() {
    for program in programs().into_iter().flatten() {
        assert!(
            Chip8::probe(&File::new("unnamed", program.bytes.clone())) >= Confidence::PLAUSIBLE,
            "{}",
            program.name
        );
        let mut console = Console::new(&program.bytes, "");
        let mut drew = false;
        for frame in 0..1800 {
            assert_eq!(console.try_hold(mashing(frame), 1), Ok(()), "{}", program.name);
            drew = drew || console.pixels.iter().any(|&pixel| pixel != console.pixels[0]);
        }
        assert!(drew, "{} draws nothing", program.name);
    }
}

/// Speed and the display wait decide only when a picture appears, so both runs take them as published.
#[test]
fn inference_alone_gives_the_published_pictures() {
    let Some(mut programs) = programs() else { return };
    programs.retain(|program| !program.published.is_null());
    let is_wrong = |program: &&Program| {
        let pick = |quirk: &str, on, off| if program.published[format!("{quirk}Quirks")] == true { on } else { off };
        let speed = program.published["tickrate"].to_string().replace('"', "");
        let timing = format!("speed={speed} vblank={}", pick("vBlank", "on", "off"));
        let published = format!(
            "platform=xochip leaky-stack=on shift={} memory={} jump={} logic={} wrap={}",
            pick("shift", "on", "off"),
            pick("loadStore", "unchanged", "increment"),
            pick("jump", "on", "off"),
            pick("logic", "on", "off"),
            pick("clip", "off", "on"),
        );
        pictures(program, &format!("{timing} database=off")) != pictures(program, &format!("{timing} {published}"))
    };
    let wrong: Vec<_> = programs.iter().filter(is_wrong).map(|program| &program.name).collect();
    println!("{} of {} differ: {wrong:?}", wrong.len(), programs.len());
    assert!(wrong.len() * 100 <= programs.len() * 3, "{wrong:?}");
}

#[test]
fn the_keys_that_games_test_in_play_are_known_before_the_first_frame() {
    let Some(programs) = programs() else { return };
    let (mut taking_input, mut foreseen) = (0, 0);
    for program in programs {
        let mut console = Console::new(&program.bytes, "");
        let at_first = console.polled().controls;
        (0..1800).for_each(|frame| _ = console.hold(mashing(frame), 1));
        let at_last = console.polled().controls;
        taking_input += usize::from(!at_last.is_empty());
        foreseen += usize::from(!at_last.is_empty() && at_first == at_last);
    }
    println!("{foreseen} of {taking_input} foreseen");
    assert!(taking_input > 80 && foreseen * 10 >= taking_input * 9);
}
