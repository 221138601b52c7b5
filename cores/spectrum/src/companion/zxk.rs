//! ZXK files: the key maps of the ZX Vega.
//!
//! `T:` is the title, `F:` the game's file, `M:` the model, `K:` the keys and `D:` what they do. `K:` holds, between
//! semicolons, the keys that start the game and then one key for each of the Vega's buttons, twice over.

use super::Line;
use crate::input::keys::CONTROLS;
use crate::model::Model;
use corebay_plugin_api::{Binding, Companion};

/// What stands in for up, down, left, right, fire, select, 1, 2, A, B and C: on a pad, and for the first set also on
/// the keyboard. The second set goes to the second pad.
const BUTTONS: [(&[&str], &[&str]); 11] = [
    (&["Up", "LeftY-"], &["Up"]),
    (&["Down", "LeftY+"], &["Down"]),
    (&["Left", "LeftX-"], &["Left"]),
    (&["Right", "LeftX+"], &["Right"]),
    (&["A"], &["Space", "Right Ctrl", "Left Alt"]),
    (&["B"], &[]),
    (&["X"], &[]),
    (&["Y"], &[]),
    (&["L1"], &[]),
    (&["R1"], &[]),
    (&["R2"], &[]),
];

const SPECIAL_KEYS: [(&str, &str); 4] = [("en", "enter"), ("sp", "space"), ("cs", "caps"), ("ss", "symbol")];

/// A line's number, its letter in upper case, and what follows the colon.
type Field<'a> = (usize, char, &'a str);

pub fn read(lines: &[Line], own_name: &str) -> Companion {
    let mut companion = Companion::default();
    let mut fields = Vec::new();
    for &(number, line) in lines {
        let split = line.split_once(':').and_then(|(tag, text)| Some((tag.trim().parse::<char>().ok()?, text.trim())));
        match split {
            Some((tag, text)) => fields.push((number, tag.to_ascii_uppercase(), text)),
            None => companion.warnings.push(format!("line {number}: a line starts with T:, F:, M:, K: or D:")),
        }
    }
    let fields = choose_game(&fields, own_name);
    let field = |wanted| fields.iter().find(|(_, tag, _)| *tag == wanted).map(|&(number, _, text)| (number, text));
    companion.title = field('T').map_or_default(|(_, title)| title.into());
    if let Some((number, model)) = field('M').filter(|(_, model)| !model.is_empty()) {
        match model.trim_end_matches(['k', 'K']).trim() {
            "48" => drop(companion.options.insert("model".into(), Model::Spectrum48.id().into())),
            "128" => drop(companion.options.insert("model".into(), Model::Spectrum128.id().into())),
            _ => companion.warnings.push(format!("line {number}: the model is 48 or 128, not {model}")),
        }
    }
    match field('K') {
        Some((number, keys)) => read_keys(&mut companion, number, keys, field('D').unwrap_or_default().1),
        None => companion.warnings.push("no line starts with K:, so there are no keys".into()),
    }
    companion
}

/// A file may hold several games, each from its `T:` on. Its own name says which one is meant.
fn choose_game<'a>(fields: &'a [Field<'a>], own_name: &str) -> &'a [Field<'a>] {
    let stem = |name: &str| name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_lowercase();
    let is_meant = |game: &&[Field]| game.iter().any(|&(_, tag, file)| tag == 'F' && stem(file) == stem(own_name));
    if fields.iter().filter(|(_, tag, _)| *tag == 'T').count() <= 1 {
        return fields;
    }
    let mut games = fields.chunk_by(|_, (_, tag, _)| *tag != 'T');
    games.clone().find(is_meant).or_else(|| games.next()).unwrap_or_default()
}

fn read_keys(companion: &mut Companion, number: usize, keys: &str, descriptions: &str) {
    let mut look_up = |name: &str| {
        let control = control(name);
        if control.is_none() && !name.is_empty() {
            let cause = "the keys are A to Z, 0 to 9, EN, SP, CS and SS";
            companion.warnings.push(format!("line {number}: no key is called {name}; {cause}"));
        }
        control
    };
    let mut slots = keys.split(';').map(str::trim);
    let start: Vec<_> = slots.next().unwrap_or_default().split_whitespace().filter_map(&mut look_up).collect();
    let controls: Vec<_> = slots.take(2 * BUTTONS.len()).map(look_up).collect();
    // The host's space bar is the only one, so it stays itself in a game that needs it.
    let needs_space = start.iter().chain(controls.iter().flatten()).any(|&control| control == "space");

    let mut descriptions = descriptions.split(';').skip(1).map(str::trim);
    for (slot, control) in controls.into_iter().enumerate() {
        let description = descriptions.next().unwrap_or_default();
        let Some(control) = control else { continue };
        let (set, (on_pad, on_keyboard)) = (slot / BUTTONS.len(), BUTTONS[slot % BUTTONS.len()]);
        let on_keyboard = on_keyboard.iter().filter(|&&key| set == 0 && !(key == "Space" && needs_space));
        let inputs =
            on_pad.iter().map(|input| format!("Pad{} {input}", set + 1)).chain(on_keyboard.map(|&key| key.into()));
        companion.bindings.extend(inputs.map(|input| Binding { input, controls: control.into() }));
        if !description.is_empty() {
            companion.descriptions.entry(control.into()).or_insert_with(|| description.into());
        }
    }
    companion.start_sequence = start.into_iter().map(String::from).collect();
}

fn control(name: &str) -> Option<&'static str> {
    let special = SPECIAL_KEYS.into_iter().find(|(short, _)| short.eq_ignore_ascii_case(name));
    special.map(|(_, control)| control).or_else(|| CONTROLS.into_iter().find(|it| it.eq_ignore_ascii_case(name)))
}
