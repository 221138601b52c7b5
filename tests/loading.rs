//! Finding cores and checking their ABI.

use crate::support::{Home, assert_fails, faulty_build, play};
use corebay::play::OpenGame;
use corebay::plugin::Isolation;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::Path;
use std::process::Command;

/// Builds the faulty core against a copy of plugin-api in which `edit` has changed files, by name.
fn build_against_edited_api(edit: impl Fn(&str, String) -> String) -> Vec<u8> {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join("edited-api");
    let sources = ["plugin-api", "tests/plugins/faulty"].map(|folder| walkdir::WalkDir::new(repository.join(folder)));
    for source in sources.into_iter().flatten().flatten().filter(|entry| entry.file_type().is_file()) {
        let text = edit(source.file_name().to_str().unwrap(), std::fs::read_to_string(source.path()).unwrap());
        corebay::files::write_cache(&copy.join(source.path().strip_prefix(repository).unwrap()), text.as_bytes())
            .unwrap();
    }
    let mut manifest: toml_edit::DocumentMut =
        std::fs::read_to_string(repository.join("Cargo.toml")).unwrap().parse().unwrap();
    manifest["workspace"]["members"] = toml_edit::value(toml_edit::Array::from_iter(["tests/plugins/faulty"]));
    manifest.remove("profile");
    std::fs::write(copy.join("Cargo.toml"), manifest.to_string()).unwrap();
    std::fs::copy(repository.join("Cargo.lock"), copy.join("Cargo.lock")).unwrap();

    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("nested");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--offline", "--quiet", "--target-dir"]).arg(&target).env("CARGO_BUILD_BUILD_DIR", &target);
    let output = cargo.current_dir(&copy).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    std::fs::read(target.join(format!("debug/{DLL_PREFIX}corebay_faulty{DLL_SUFFIX}"))).unwrap()
}

#[track_caller]
fn replace(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "{from} is gone from plugin-api");
    text.replace(from, to)
}

/// Removes the last method of an `impl` or `trait` block, with its comment.
fn without_last_method(text: &str, block: &str) -> String {
    let start = text.find(block).unwrap();
    let end = start + text[start..].find("\n}\n").unwrap();
    [&text[..start + text[start..end].rfind("\n\n").unwrap()], &text[end..]].concat()
}

#[test]
fn plugins_from_before_and_after_a_method_was_appended_load_and_changed_ones_do_not() {
    let home = Home::new();
    home.write("game.fault", "nothing 0");
    let run = |core| ["run", "game.fault", "--frames", "9", "--core", core];
    home.write("same.so", faulty_build(1, 1));
    let expected = home.json(&run("same.so"));

    let older = build_against_edited_api(|file, text| match file {
        "abi.rs" => without_last_method(&text, "pub trait Instance"),
        // The libretro side is built on the appended method, so it goes too.
        "adapter.rs" => {
            replace(&without_last_method(&text, "Instance for Adapter"), "$crate::export_libretro!($core);", "")
        }
        _ => text.replace("pub mod libretro;", ""),
    });
    home.write("older.so", older);
    assert_eq!(home.json(&run("older.so")), expected);
    let appended_call = home.output(&[&run("older.so")[..], &["--dump", "ram=ram"]].concat());
    assert_fails(&appended_call, &["does not support memory/regions"]);

    let newer = build_against_edited_api(|file, text| match file {
        "abi.rs" => {
            replace(&text, "unsupported(name).into())\n    }", "unsupported(name).into())\n}\nfn later(&self) {}")
        }
        _ => text.replace("version = \"1.1.0\"", "version = \"1.4.0\""),
    });
    home.write("newer.so", newer);
    assert_eq!(home.json(&run("newer.so")), expected);

    let changed = build_against_edited_api(|file, text| match file {
        "error.rs" => replace(&text, "ErrorKind(pub u32)", "ErrorKind(pub u64)"),
        _ => text,
    });
    home.write("changed.so", changed);
    assert_fails(&home.output(&run("changed.so")), &["changed.so", "another ABI", "`kind`"]);

    home.write(
        "next.so",
        build_against_edited_api(|_, text| text.replace("version = \"1.1.0\"", "version = \"2.0.0\"")),
    );
    assert_fails(&home.output(&run("next.so")), &["next.so", "plugin API 2.0.0"]);
}

#[test]
fn two_different_plugins_and_two_instances_of_one_run_in_one_process() {
    let home = Home::new();
    home.write("cores/faulty.so", faulty_build(1, 1));
    home.write("game.fault", "nothing 0");
    let names = ["game.fault", "demo:chip8", "demo:chip8"];
    let mut games = names.map(|name| OpenGame::open(home.setup(name, &Isolation::InProcess)).unwrap());
    for _ in 0..50 {
        (1..).zip(&mut games).for_each(|(frames, game)| play(game, frames));
    }
    for (name, game) in names.into_iter().zip(&mut games) {
        let mut apart = home.open(name);
        play(&mut apart, game.timeline().position());
        assert_eq!(game.state_hash().unwrap(), apart.state_hash().unwrap());
    }
}

#[test]
fn libraries_that_are_no_cores_are_listed_with_their_reason_and_harm_nothing() {
    let home = Home::new();
    let whole = faulty_build(1, 1);
    let loaded = std::fs::read_to_string("/proc/self/maps").unwrap();
    let system_library = loaded.split_whitespace().find(|word| word.contains("/libgcc_s")).unwrap();
    home.write("cores/half.so", &whole[..whole.len() / 3]);
    home.write("cores/other.so", std::fs::read(system_library).unwrap());
    home.write("cores/text.so", "no library at all, just some words of text that go on for a good while longer");
    let cores = home.json(&["cores"]);
    for (file, cause) in [("half.so", "incomplete"), ("other.so", "not a core"), ("text.so", "not a shared library")] {
        let listed = cores.as_array().unwrap().iter().find(|core| core["path"].as_str().unwrap().ends_with(file));
        assert!(listed.unwrap()["refused"].as_str().unwrap().contains(cause), "{listed:?}");
        assert_fails(&home.output(&["info", "demo:chip8", "--core", &format!("cores/{file}")]), &[file, cause]);
    }
    assert_eq!(home.json(&["run", "demo:chip8", "--frames", "3"])["frames"], 3);
}
