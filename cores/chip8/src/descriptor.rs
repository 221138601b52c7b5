//! The core's options, keys and demo, as the host sees them.

use crate::machine::font::Font;
use crate::picture::PALETTES;
use crate::platform::Platform;
use crate::quirks::{Quirk, SWITCH};
use corebay_plugin_api::{Binding, Control, Demo, Descriptor, File, KeyCap, OptionSpec, Panel};

pub const EXTENSIONS: [&str; 5] = ["ch8", "c8", "sc8", "xo8", "c8h"];
pub const FASTEST: u32 = 10_000_000;

const DEMO: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/nova.xo8"));

/// The VIP's keypad, and the block of a keyboard that has the same shape.
const KEYPAD: [&str; 4] = ["123c", "456d", "789e", "a0bf"];
const KEYBOARD: [&str; 4] = ["1234", "QWER", "ASDF", "ZXCV"];

/// Most programs of this century steer with 5, 7, 8 and 9, which lie under W, A, S and D.
const STEERING: [(&str, &[&str]); 6] = [
    ("5", &["Up", "Pad1 Up", "Pad1 LeftY-"]),
    ("8", &["Down", "Pad1 Down", "Pad1 LeftY+"]),
    ("7", &["Left", "Pad1 Left", "Pad1 LeftX-"]),
    ("9", &["Right", "Pad1 Right", "Pad1 LeftX+"]),
    ("6", &["Space", "Pad1 A"]),
    ("4", &["Pad1 B"]),
];

pub fn key_name(key: u8) -> String {
    format!("{key:x}")
}

pub fn describe() -> Descriptor {
    let mut bindings = Vec::new();
    let mut keys = Vec::new();
    for (y, (controls, inputs)) in KEYPAD.into_iter().zip(KEYBOARD).enumerate() {
        for (x, (control, input)) in controls.chars().zip(inputs.chars()).enumerate() {
            bindings.push(Binding { input: input.into(), controls: control.into() });
            keys.push(KeyCap::new(&control.to_string(), x as f32, y as f32));
        }
    }
    for (control, inputs) in STEERING {
        bindings.extend(inputs.iter().map(|input| Binding::new(input, control)));
    }
    Descriptor {
        id: "chip8".into(),
        name: "CHIP-8".into(),
        version: env!("CARGO_PKG_VERSION").into(),
        state_version: 1,
        extensions: EXTENSIONS.map(String::from).into(),
        options: options(),
        controls: (0..16).map(key_name).map(|name| Control::button(&name, &name.to_uppercase())).collect(),
        bindings,
        panels: vec![Panel { title: "Keypad".into(), keys }],
        demos: vec![Demo { title: "Nova".into(), file: File::new("Nova.xo8", DEMO) }],
        ..Descriptor::default()
    }
}

pub fn options() -> Vec<OptionSpec> {
    let choice = OptionSpec::choice;
    let speeds = ["7", "15", "20", "30", "50", "100", "200", "500", "1000", "10000", "100000"];
    let mut options = vec![
        choice("platform", "Platform", "The interpreter, with its instructions and quirks.", &Platform::NAMES),
        OptionSpec { range: Some((1, FASTEST.into())), ..choice("speed", "Speed", "Instructions a frame.", &speeds) },
        choice("database", "Database", "Take settings from the community CHIP-8 database.", &SWITCH),
        choice("palette", "Palette", "The colours of the picture.", &PALETTES.map(|(name, _)| name)),
        choice("fade", "Fade", "Let pixels go out slowly, which hides flicker.", &SWITCH),
        choice("rotation", "Rotation", "Turn the picture clockwise.", &["0", "90", "180", "270"]),
        choice("font", "Font", "The shapes of the built-in digits.", &Font::NAMES),
    ];
    options.extend(Quirk::ALL.map(Quirk::spec));
    options
}
