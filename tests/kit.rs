//! The kit for core authors: the template, and `corebay cores check`.

use crate::support::{Home, assert_fails, notices, test_plugin};
use corebay::api::Wanted;
use corebay::play::OpenGames;
use serde_json::Value;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::Path;
use std::process::Command;

/// The name and the explanation of each check that failed. The exit status must agree.
fn failures(home: &Home, arguments: &[&str]) -> Vec<(String, String)> {
    let output = home.output(&[&["cores", "check", "--json"], arguments].concat());
    let findings: Vec<Value> = serde_json::from_slice(&output.stdout).unwrap();
    let text = |finding: &Value, field| finding[field].as_str().unwrap().to_owned();
    let failed: Vec<_> = findings
        .iter()
        .filter(|it| it["verdict"] == "failed")
        .map(|it| (text(it, "check"), text(it, "detail")))
        .collect();
    assert_eq!(output.status.code(), Some(i32::from(!failed.is_empty())), "{findings:?}");
    assert!(!failed.is_empty() || findings.iter().all(|finding| finding["verdict"] == "passed"), "{findings:?}");
    failed
}

#[track_caller]
fn assert_only_failure(home: &Home, flaw: &str, check: &str, reason: &str) {
    home.write("game.flaw", flaw);
    let failed = failures(home, &["broken.so", "game.flaw"]);
    std::assert_matches!(&failed[..], [(name, detail)] if name == check && detail.contains(reason), "{flaw}");
}

fn broken_core() -> Vec<u8> {
    std::fs::read(test_plugin("broken")).unwrap()
}

/// The broken core's library with a text changed wherever it occurs.
fn patched(from: &[u8; 12], to: &[u8; 12]) -> Vec<u8> {
    let mut library = broken_core();
    let places: Vec<_> = (0..library.len()).filter(|&at| library[at..].starts_with(from)).collect();
    assert!(!places.is_empty(), "the library lacks the bytes to be replaced");
    for at in places {
        library[at..at + to.len()].copy_from_slice(to);
    }
    library
}

#[test]
fn the_shipped_cores_pass_every_check() {
    let home = Home::new();
    for entry in home.catalog().cores {
        assert_eq!(failures(&home, &[entry.path.to_str().unwrap()]), [], "{}", entry.descriptor.id);
    }
}

#[test]
fn the_test_core_passes_when_it_has_no_flaw() {
    let home = Home::new();
    home.write("broken.so", broken_core());
    home.write("game.flaw", "sound");
    assert_eq!(failures(&home, &["broken.so", "game.flaw"]), []);
    assert!(failures(&home, &["broken.so"])[0].1.contains("needs a game"));
    assert_fails(&home.output(&["cores", "check", "absent.so"]), &["absent.so", "No such file"]);
}

#[test]
fn each_flaw_in_a_running_core_fails_its_own_check() {
    let home = Home::new();
    home.write("broken.so", broken_core());
    for (flaw, check, reason) in [
        ("panic", "frames", "the cursor fell off"),
        ("alpha", "frames", "0x00RRGGBB"),
        ("short-sound", "frames", "crackle"),
        ("unprobed", "game", "`probe` does not recognise it"),
        ("random", "determinism", "the state differs at frame 0"),
        ("forgetful", "state round trip", "the picture differs at frame 100"),
        ("drawing-counts", "picture and sound off", "must not depend on `wanted`"),
        ("warm-reset", "reset", "after a reset, the state differs"),
        ("disturbing-peek", "extensions", "looking must never change the machine"),
        ("global", "two instances", "a global"),
        ("trusting", "damaged states", "index out of bounds"),
        ("half-loading", "damaged states", "refused, yet the machine changed"),
        ("fragile-loader", "damaged games", "the header is short"),
        ("slow", "speed", "too slow to play"),
    ] {
        assert_only_failure(&home, flaw, check, reason);
    }
}

#[test]
fn a_wrong_descriptor_or_abi_fails_its_own_check() {
    let home = Home::new();
    for (library, check, reason) in [
        (patched(b"broken-right", b"broken-wrong"), "descriptor", "the binding of Pad1 A"),
        (patched(b"pixel_aspect", b"pixel_height"), "ABI", "another ABI"),
        (broken_core()[..50_000].to_vec(), "ABI", "may be incomplete"),
    ] {
        home.write("broken.so", library);
        assert_only_failure(&home, "sound", check, reason);
    }
}

/// Builds a copy of the template in `folder` as docs/writing-a-core.md does, and returns the library.
fn build_template(folder: &Path, edit: impl Fn(String) -> String) -> Vec<u8> {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let api = toml_edit::Value::from(repository.join("plugin-api").to_str().unwrap()).to_string();
    for file in ["Cargo.toml", "src/lib.rs", "src/demo.rs"] {
        let text = std::fs::read_to_string(repository.join("cores/template").join(file)).unwrap();
        corebay::files::write_cache(&folder.join(file), edit(text.replace("\"../../plugin-api\"", &api)).as_bytes())
            .unwrap();
    }
    // With the workspace's versions, nothing has to be downloaded.
    std::fs::copy(repository.join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("nested");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--offline", "--quiet", "--config", "profile.dev.package.corebay-template.opt-level=2"]);
    let output = cargo
        .env("CARGO_TARGET_DIR", &target)
        .env("CARGO_BUILD_BUILD_DIR", &target)
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    std::fs::read(target.join(format!("debug/{DLL_PREFIX}corebay_template{DLL_SUFFIX}"))).unwrap()
}

#[test]
fn the_template_builds_outside_the_workspace_plays_and_reloads() {
    let (home, folder) = (Home::new(), tempfile::tempdir().unwrap());
    home.write("cores/mine.so", build_template(folder.path(), |text| text));
    assert_eq!(failures(&home, &["cores/mine.so"]), []);

    let mut games = OpenGames::new(home.catalog());
    games.add(home.open("demo:bytepusher"), ());
    let game = &mut games.current().unwrap().0;
    // Key 2 is bit 2, and colour 4 is four fifths of blue.
    (0..10).for_each(|_| _ = game.advance(&[0, 0, 1], Wanted::ALL));
    let rows = |pixels: &[u32]| [9, 10, 11].map(|row| pixels[row * 256 + 215]);
    assert_eq!(rows(&game.picture().pixels), [0xFF_FFFF, 0xCC, 0]);

    home.write("cores/mine.so", build_template(folder.path(), |text| text.replace("* 0x33", "* 0x11")));
    games.adopt(home.catalog());
    let game = &mut games.current().unwrap().0;
    assert!(notices(game).contains("Reloaded bytepusher"));
    game.advance(&[0, 0, 1], Wanted::ALL);
    assert_eq!(rows(&game.picture().pixels), [0x55_5555, 0x55_5555, 0x44]);
}
