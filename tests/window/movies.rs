//! Taking over from a movie, and exporting one.

use super::player::{Player, files};
use super::programs::write_logger;
use super::screen::wait_until;
use crate::support::Home;
use corebay::picture::Picture;
use corebay::plugin::Cue;
use corebay::timeline::Movie;
use rustix::process::Signal;

#[test]
fn a_key_or_an_on_screen_key_takes_over_from_a_movie() {
    for (keys, logged) in [("3", 3), ("F5 Return", 1)] {
        let home = Home::new();
        write_logger(&home, "game.ch8");
        home.ok(&["run", "game.ch8", "--frames", "20000", "--press", "2-5:2", "--record", "long.movie"]);
        let mut player = Player::with_devices(&home, &["game.ch8"]);
        player.device("drop long.movie");
        player.expect_log("game.ch8", &[2]);
        player.press(keys);
        player.expect_log("game.ch8", &[2, logged]);
    }
}

/// Capture, the last of its rows, and the movie.
fn export_the_only_movie(player: &Player) {
    player.press(&format!("Escape {}Right {}Return Return", "Down ".repeat(7), "Down ".repeat(12)));
}

/// A home with a movie of the Spectrum's demo, in which no key is pressed.
fn home_with_movie(frames: u64) -> Home {
    let home = Home::new();
    let mut game = home.open("demo:spectrum");
    game.start_recording().unwrap();
    let mut movie = game.stop_recording().unwrap();
    (0..frames).for_each(|_| movie.add_frame(&Cue::default(), &Picture::default()));
    movie.write(&home.path("captures/idle.movie")).unwrap();
    home
}

#[test]
fn a_movie_is_exported_as_the_machines_own_recording() {
    let home = Home::new();
    let player = Player::start(&home, &["demo:spectrum"]);
    player.press("F10");
    let start = player.saved_state().state;
    player.holding("space", || wait_until("some frames", || player.saved_state().state != start));
    let movie = player.new_file("captures", Movie::EXTENSION, || player.press("F10"));
    let recording = player.new_file("captures", ".rzx", || export_the_only_movie(&player));
    home.ok(&["run", "demo:spectrum", "--movie", movie.to_str().unwrap(), "--export", "replayed.rzx"]);
    assert!(std::fs::read(recording).unwrap() == std::fs::read(home.path("replayed.rzx")).unwrap());
}

#[test]
fn the_game_plays_on_while_a_long_movie_is_exported() {
    let home = home_with_movie(3_000_000);
    let player = Player::start(&home, &["demo:spectrum"]);
    export_the_only_movie(&player);
    let in_menu = player.saved_state().state;
    player.press("Escape");
    wait_until("some frames", || player.saved_state().state != in_menu);
    wait_until("the export's own process", || player.children().len() > 1);
    assert!(files(&home.path("captures"), ".rzx").is_empty(), "the export has already finished");
}

#[test]
fn quitting_waits_for_an_export() {
    let home = home_with_movie(2000);
    let player = Player::start(&home, &["demo:spectrum"]);
    export_the_only_movie(&player);
    player.save();
    player.finish(Some(Signal::TERM));
    assert_eq!(files(&home.path("captures"), ".rzx").len(), 1);
}
