//! Playing where nothing can be written. A file stands where each folder should be, which stops root too.

use crate::support::{Home, assert_fails, test_plugin};
use std::fs;

fn unwritable_home() -> Home {
    let home = Home::new();
    for folder in ["cache", "saves", "states"] {
        home.write(folder, "");
    }
    fs::create_dir(home.path("tmp")).unwrap();
    home
}

#[test]
fn games_play_from_a_temporary_cache_that_is_removed_afterwards() {
    let home = unwritable_home();
    let run = |game, temporary| {
        home.command(&["run", game, "--frames", "3", "--isolate"]).env("TMPDIR", home.path(temporary)).output().unwrap()
    };
    for game in ["demo:chip8", "demo:spectrum", "demo:vcs"] {
        let output = run(game, "tmp");
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
    assert_eq!(fs::read_dir(home.path("tmp")).unwrap().count(), 0);
    assert_fails(&run("demo:chip8", "cache"), &["cache: cannot write"]);
}

#[test]
fn saves_that_cannot_be_written_are_reported_when_it_first_happens_and_at_the_end() {
    let home = unwritable_home();
    // Writes a flag register and spins.
    home.write("score.sc8", b"\x60\x01\xF0\x75\x12\x04");
    let output = home.output(&["run", "score.sc8", "--frames", "500"]);
    let reports = String::from_utf8_lossy(&output.stderr).matches("saved data is not on disk").count();
    assert_eq!((output.status.code(), reports), (Some(1), 2));
}

#[test]
fn a_libretro_core_opens_without_a_folder_for_its_saves_and_says_so() {
    let home = unwritable_home();
    home.write("cores/retro.so", fs::read(test_plugin("retro")).unwrap());
    home.zip("game.zip", &[("game.retro", b"plain")]);
    assert!(home.json(&["info", "game.zip"])["warnings"][0].as_str().unwrap().starts_with("saves will be lost"));
}
