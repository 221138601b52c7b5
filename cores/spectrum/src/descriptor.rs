//! What the host shows of the Spectrum: its files, controls, default keys and the picture of its keyboard.

use crate::input::keys::{CONTROLS, EDITING_KEYS, SYMBOLS, pairs};
use crate::{format, settings};
use corebay_plugin_api::{Binding, Control, Demo, Descriptor, File, KeyCap, Panel};

/// Each row's indent and keys.
const KEYBOARD: [(f32, &str); 4] = [
    (0.0, "1 2 3 4 5 6 7 8 9 0"),
    (0.5, "q w e r t y u i o p"),
    (0.75, "a s d f g h j k l enter"),
    (0.0, "caps z x c v b n m symbol space"),
];

/// Host keys that are not named as the Spectrum's are.
const KEY_BINDINGS: [(&str, &str); 23] = [
    ("Return", "enter"),
    ("Keypad Enter", "enter"),
    ("Space", "space"),
    ("Left Shift", "caps"),
    ("Right Shift", "symbol"),
    ("Left Ctrl", "symbol"),
    ("Backspace", "caps+0"),
    ("CapsLock", "caps+2"),
    ("Left", "caps+5"),
    ("Down", "caps+6"),
    ("Up", "caps+7"),
    ("Right", "caps+8"),
    (",", "symbol+n"),
    (".", "symbol+m"),
    ("/", "symbol+v"),
    (";", "symbol+o"),
    ("'", "symbol+p"),
    ("-", "symbol+j"),
    ("=", "symbol+l"),
    ("Keypad +", "symbol+k"),
    ("Keypad -", "symbol+j"),
    ("Keypad *", "symbol+b"),
    ("Keypad /", "symbol+v"),
];

/// Each direction of the joystick: its place on the panel, and the inputs that push it.
const JOYSTICK: [(&str, (f32, f32), &[&str]); 5] = [
    ("joy-up", (1.0, 0.0), &["Pad1 Up", "Pad1 LeftY-", "Keypad 8"]),
    ("joy-down", (1.0, 2.0), &["Pad1 Down", "Pad1 LeftY+", "Keypad 2"]),
    ("joy-left", (0.0, 1.0), &["Pad1 Left", "Pad1 LeftX-", "Keypad 4"]),
    ("joy-right", (2.0, 1.0), &["Pad1 Right", "Pad1 LeftX+", "Keypad 6"]),
    ("joy-fire", (1.0, 1.0), &["Pad1 A", "Keypad 0", "Right Ctrl", "Left Alt"]),
];

/// The keys that most games' menus ask for.
const PAD_BINDINGS: [(&str, &str); 6] = [
    ("Pad1 B", "joy-up"),
    ("Pad1 X", "space"),
    ("Pad1 Y", "0"),
    ("Pad1 L1", "1"),
    ("Pad1 R1", "2"),
    ("Pad1 Start", "enter"),
];

pub fn describe() -> Descriptor {
    Descriptor {
        id: "spectrum".into(),
        name: "ZX Spectrum".into(),
        version: env!("CARGO_PKG_VERSION").into(),
        state_version: 1,
        extensions: format::EXTENSIONS.map(String::from).into(),
        companions: crate::companion::EXTENSIONS.map(String::from).into(),
        runs_empty: true,
        options: settings::specs(),
        controls: CONTROLS.map(|name| Control::button(name, &label(name))).into(),
        bindings: bindings(),
        panels: vec![keyboard(), joystick()],
        demos: vec![Demo {
            title: "Rainbow Wall".into(),
            file: File::new("Rainbow Wall.tap", include_bytes!("../demo/wall.tap")),
        }],
    }
}

fn label(control: &str) -> String {
    match control {
        "caps" => "Caps Shift".into(),
        "symbol" => "Symbol Shift".into(),
        _ => {
            let name = control.trim_start_matches("joy-");
            name[..1].to_uppercase() + &name[1..]
        }
    }
}

fn bindings() -> Vec<Binding> {
    let characters =
        CONTROLS.iter().filter(|name| name.len() == 1).map(|name| Binding::new(&name.to_uppercase(), name));
    let others = KEY_BINDINGS.iter().chain(&PAD_BINDINGS).map(|(input, controls)| Binding::new(input, controls));
    let joystick =
        JOYSTICK.iter().flat_map(|(control, _, inputs)| inputs.iter().map(|input| Binding::new(input, control)));
    characters.chain(others).chain(joystick).collect()
}

fn keyboard() -> Panel {
    let mut keys = Vec::new();
    for (y, (mut x, names)) in KEYBOARD.into_iter().enumerate() {
        for name in names.split(' ') {
            let printed = pairs(SYMBOLS).chain(pairs(EDITING_KEYS)).filter(|pair| !pair.0.is_control());
            let legend = printed.filter(|pair| name.chars().eq([pair.1])).map(|pair| pair.0).collect();
            let width = match name {
                "caps" | "enter" | "symbol" => 1.25,
                "space" => 1.5,
                _ => 1.0,
            };
            keys.push(KeyCap { width, legend, ..KeyCap::new(name, x, y as f32) });
            x += width;
        }
    }
    Panel { title: "Keyboard".into(), keys }
}

fn joystick() -> Panel {
    Panel { title: "Joystick".into(), keys: JOYSTICK.map(|(control, (x, y), _)| KeyCap::new(control, x, y)).into() }
}
