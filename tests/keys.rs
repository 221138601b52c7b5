//! Key maps and settings, from the command line and as the window uses them.

use crate::support::{Home, assert_fails};
use corebay::input::{Action, HostInput};
use corebay::settings::{Layer, Scope};
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};

/// Counts the passes in which each of the keys 2, 4, 6 and 8 is down.
const COUNTER: [u8; 26] = [
    0x60, 2, 0xE0, 0xA1, 0x71, 1, 0x60, 4, 0xE0, 0xA1, 0x72, 1, 0x60, 6, 0xE0, 0xA1, 0x73, 1, 0x60, 8, 0xE0, 0xA1,
    0x74, 1, 0x12, 0,
];

fn home() -> Home {
    let home = Home::new();
    home.write("game.ch8", COUNTER);
    home
}

fn state(home: &Home, game: &str, flag: &str, what: &str) -> Value {
    home.json(&["run", game, "--frames", "50", flag, &format!("3-40:{what}")])["state_hash"].take()
}

fn binding(home: &Home, key: &str) -> Value {
    home.json(&["keys", "game.ch8"])["bindings"][key].take()
}

fn from(layer: &str, controls: &str) -> Value {
    json!({ "controls": controls, "from": layer })
}

/// Binds keys, and returns the file that now holds them.
fn bind(home: &Home, bindings: &[&str]) -> PathBuf {
    home.json(&[&["keys", "game.ch8"], bindings].concat())["file"].as_str().unwrap().into()
}

#[test]
fn a_remapped_key_presses_its_control_in_this_game_under_any_name_and_in_no_other() {
    let home = home();
    home.write("other/game.ch8", [&COUNTER[..], &[0x12, 0]].concat());
    home.write("renamed.ch8", COUNTER);
    home.zip("packed.zip", &[("inner.ch8", &COUNTER)]);
    bind(&home, &["Up=6"]);
    for game in ["game.ch8", "renamed.ch8", "packed.zip"] {
        assert_eq!(state(&home, game, "--key", "Up"), state(&home, game, "--press", "6"), "{game}");
    }
    assert_ne!(state(&home, "game.ch8", "--key", "Up"), state(&home, "game.ch8", "--press", "2"));
    assert_eq!(state(&home, "other/game.ch8", "--key", "Up"), state(&home, "other/game.ch8", "--press", "2"));
}

#[test]
fn each_layer_overrides_those_beneath_and_says_so() {
    let home = home();
    assert_eq!((binding(&home, "W"), binding(&home, "Up")), (from("core", "5"), from("automatic", "2")));
    let reason = |more: &[&str]| home.json(&[&["info", "game.ch8"], more].concat())["reasons"]["speed"].take();
    let speed = || home.json(&["run", "game.ch8", "--frames", "1"])["options"]["speed"].take();
    let automatic = speed();

    home.write("settings.toml", "[keys]\nUp = 1\nX = \"joy-fire\"\n[options]\nspeed = 11\nmodel = \"48k\"");
    assert_eq!((binding(&home, "Up"), speed()), (from("general", "1"), json!("11")));
    home.write("systems/chip8.toml", "[options]\nspeed = 12");
    home.ok(&["keys", "game.ch8", "--system", "Up=3"]);
    assert_eq!((binding(&home, "Up"), speed()), (from("system", "3"), json!("12")));
    assert_eq!(reason(&[]), "set by your settings for this system");
    assert_eq!(reason(&["--option", "speed=13"]), "set by the command line");
    let file = bind(&home, &["Up=4"]);
    fs::write(&file, fs::read_to_string(&file).unwrap() + "[options]\nspeed = \"auto\"").unwrap();
    assert_eq!((binding(&home, "Up"), speed()), (from("game", "4"), automatic));
    bind(&home, &["Up=default"]);
    assert_eq!(binding(&home, "Up"), from("system", "3"));
    assert_eq!(home.json(&["keys", "game.ch8"])["problems"], json!([]));
}

#[test]
fn an_erased_key_stays_erased_under_the_automatic_map() {
    let home = home();
    bind(&home, &["Up=none"]);
    assert_eq!(binding(&home, "Up"), json!({ "controls": null, "from": "game" }));
    assert_eq!(state(&home, "game.ch8", "--key", "Up"), state(&home, "game.ch8", "--key", "Keypad Enter"));
}

#[test]
fn a_shared_file_works_under_any_name_and_as_any_editor_saves_it() {
    let (friend, home) = (home(), home());
    let text = fs::read_to_string(bind(&friend, &["Left Shift=a+b"])).unwrap();
    let saved = format!("\u{FEFF}{}", text.to_uppercase().replace('\n', "  \r\n ").replace("T S", "T   S"));
    let file = home.write("games/from a friend.TOML", saved + "# Thanks!\r\n");
    assert_eq!(binding(&home, "Left Shift"), from("game", "a+b"));
    assert_eq!(bind(&home, &["==1"]), file);
    assert_eq!((binding(&home, "Left Shift"), binding(&home, "=")), (from("game", "a+b"), from("game", "1")));
    assert!(fs::read_to_string(&file).unwrap().contains("# Thanks!\r\n"));
}

#[test]
fn mistakes_are_named_with_file_and_line_while_the_rest_applies() {
    let home = home();
    let file = bind(&home, &["Up=6"]);
    let faulty =
        fs::read_to_string(&file).unwrap() + "Dwon = \"1\"\nLeft = \"ff\"\nRight = \"1\nF2 = \"1\"\n[kyes]\nA = 1\n";
    fs::write(&file, &faulty).unwrap();
    let output = home.output(&["keys", "game.ch8"]);
    let warnings = String::from_utf8(output.stderr).unwrap();
    let causes = ["did you mean Down?", "did you mean f?", "string", "hotkey for save", "did you mean keys?"];
    assert_eq!(warnings.lines().count(), causes.len(), "{warnings}");
    for ((warning, cause), line) in warnings.lines().zip(causes).zip(6..) {
        assert!(
            warning.contains(&format!("{}: line {line}: ", file.display())) && warning.contains(cause),
            "{warning}"
        );
    }
    assert_eq!(state(&home, "game.ch8", "--key", "Up"), state(&home, "game.ch8", "--press", "6"));
    assert_fails(&home.output(&["keys", "game.ch8", "Up=2"]), &["was not changed", "line 8"]);
    assert_eq!(fs::read_to_string(&file).unwrap(), faulty);
}

#[test]
fn a_wrong_argument_changes_nothing() {
    let home = home();
    for (wrong, cause) in
        [("Spcae=1", "did you mean Space?"), ("Down=g", "no control"), ("F1=1", "hotkey"), ("Down", "KEY=CONTROL")]
    {
        assert_fails(&home.output(&["keys", "game.ch8", "Up=6", wrong]), &["game.ch8", cause]);
    }
    assert_fails(&home.output(&["run", "game.ch8", "--frames", "1", "--key", "0:Upp"]), &["did you mean Up?"]);
    assert_eq!(binding(&home, "Up"), from("automatic", "2"));
}

#[test]
fn a_title_stays_text_in_the_file_and_its_name() {
    let home = Home::new();
    home.zip("game.zip", &[("x\n[keys]\nUp=1\u{1b}[2J\"..ch8", &COUNTER)]);
    assert!(!home.ok(&["keys", "game.zip", "Down=1"]).contains('\u{1b}'));
    let keys = home.json(&["keys", "game.zip"]);
    assert_eq!((&keys["bindings"]["Up"]["from"], &keys["problems"]), (&json!("automatic"), &json!([])));
    assert_eq!(Path::new(keys["file"].as_str().unwrap()).parent().unwrap(), home.path("games"));
}

#[test]
fn hosts_that_write_at_once_lose_nothing() {
    let home = home();
    let keys = ["G", "H", "J", "K", "L", "M"];
    let start = |key: &str| {
        home.write(&format!("{key}.ch8"), COUNTER);
        let mut command = home.command(&["keys", &format!("{key}.ch8"), &format!("{key}=1")]);
        command.stdout(std::process::Stdio::null()).spawn().unwrap()
    };
    assert!(keys.map(start).iter_mut().all(|host| host.wait().unwrap().success()));
    let bindings = home.json(&["keys", "game.ch8"])["bindings"].take();
    assert!(keys.iter().all(|key| bindings[key] == from("game", "1")), "{bindings}");
}

#[test]
fn edits_reach_a_game_that_is_being_played_and_key_changes_can_be_undone() {
    let home = home();
    let (mut game, mut settings) = home.open_with_settings("game.ch8");
    let up: HostInput = "Up".parse().unwrap();
    settings.bind(Scope::Game, up, &Action::press([6])).unwrap();
    settings.bind(Scope::Game, up, &Action::default()).unwrap();
    let file = settings.path(Scope::Game).to_owned();
    fs::write(&file, format!("run-ahead = 2\n{}[options]\nspeed = 9\nsped = 1", fs::read_to_string(&file).unwrap()))
        .unwrap();

    assert!(settings.tend(&mut game).notices[0].text.contains("did you mean speed?"));
    assert_eq!(settings.tend(&mut game).notices, []);
    assert_eq!((game.run_ahead, game.setup().options["speed"].as_str(), settings.key_map().action(up)), (2, "9", None));
    settings.undo().unwrap();
    assert_eq!(settings.key_map().action(up), Some(&Action::press([6])));
    settings.undo().unwrap();
    assert_eq!((settings.key_map().bindings[&up].layer, settings.can_undo()), (Layer::Automatic, false));
    assert_eq!(settings.options()["speed"], "9");
}

#[test]
fn the_remembered_core_yields_to_the_command_line_and_to_its_own_absence() {
    let home = home();
    // Both cores open these bytes.
    home.write("game.ch8", "none 9");
    home.write("cores/faulty.so", crate::support::faulty_build(1, 1));
    home.open_with_settings("game.ch8").1.remember_core(Some("faulty")).unwrap();
    let core = |more: &[&str]| home.json(&[&["info", "game.ch8"], more].concat())["core"].take();
    assert_eq!((core(&[]), core(&["--core", "chip8"])), (json!("faulty"), json!("chip8")));
    fs::remove_file(home.path("cores/faulty.so")).unwrap();
    assert_eq!(core(&[]), "chip8");
}

#[test]
fn a_scheme_is_one_step_and_replaces_the_last() {
    let home = Home::new();
    let scheme = |name| home.json(&["keys", "demo:spectrum", "--scheme", name, "--frames", "0"]);
    let qaop = scheme("QAOP");
    assert_eq!(qaop["schemes"], json!(["qaop", "qaopm", "op", "sinclair", "sinclair2", "cursor", "kempston"]));
    let inputs = ["Left", "Pad1 LeftY-", "Pad1 A", "Pad1 B", "Space"];
    assert_eq!(inputs.map(|it| qaop["bindings"][it]["controls"].clone()), ["o", "q", "space", "m", "space"]);
    let sinclair = scheme("sinclair");
    assert_eq!(inputs.map(|it| sinclair["bindings"][it]["controls"].clone()), ["6", "9", "0", "joy-up", "space"]);
}

#[test]
fn the_arrows_steer_advanced_asphyxiation() {
    let Some(vectors) = std::env::var_os("COREBAY_VECTORS") else {
        return eprintln!("skipped: COREBAY_VECTORS is not set");
    };
    let (home, game) = (Home::new(), Path::new(&vectors).join("chip8/advanced-asphyxiation.ch8"));
    let run = |flag: &str, what: &str| {
        let script = ["--frames", "300", "--press", "20-30:0", flag, &format!("100-299:{what}")];
        home.json(&[&["run", game.to_str().unwrap()], &script[..]].concat())["picture_hash"].take()
    };
    let [left, right] =
        [("Left", "4"), ("Right", "6")].map(|(key, control)| (run("--key", key), run("--press", control)));
    assert!(left.0 == left.1 && right.0 == right.1 && left != right, "{left:?} {right:?}");
}

/// Taps all sixteen keys by turns, so that games get past their titles and show what they read in play.
#[test]
fn the_chip8_archive_is_played_from_the_arrows_space_and_the_pads_buttons() {
    let Some(corpus) = std::env::var_os("COREBAY_CORPUS") else {
        return eprintln!("skipped: COREBAY_CORPUS is not set");
    };
    let home = Home::new();
    let is_handy = |input: &HostInput| {
        matches!(input, HostInput::Button(0, _))
            || ["Up", "Down", "Left", "Right", "Space"].contains(&&*input.to_string())
    };
    let (mut games, mut unreachable) = (0, Vec::new());
    for rom in corebay::files::list(&Path::new(&corpus).join("chip8Archive/roms")) {
        let (mut game, mut settings) = home.open_with_settings(rom.to_str().unwrap());
        for frame in 0..1200 {
            let input: Vec<_> = (0..16).map(|key| i16::from(frame / 10 % 16 == key && frame % 10 < 5)).collect();
            game.advance(&input, corebay::api::Wanted::NOTHING);
            if frame % 5 == 0 {
                drop(settings.tend(&mut game));
            }
        }
        let reaches = |name: &String| {
            settings.key_map().inputs_of(settings.core().control(name).unwrap()).any(|it| is_handy(&it.0))
        };
        games += usize::from(!settings.polled().controls.is_empty());
        unreachable.extend((!settings.polled().controls.iter().all(reaches)).then(|| corebay::files::name(&rom)));
    }
    eprintln!("{} of {games} games that take input; not {unreachable:?}", games - unreachable.len());
    assert!(games > 60 && unreachable.len() * 10 <= games, "{games}: {unreachable:?}");
}
