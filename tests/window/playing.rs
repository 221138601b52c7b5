//! Picture, sound and time.

use super::player::Player;
use super::programs::{assert_undisturbed, faulty_home, frame_of, write_logger};
use super::screen::{wait_for, wait_until};
use crate::support::{Home, assert_fails};
use corebay::api::FrameInfo;
use corebay::picture::Picture;
use corebay::timeline::Movie;

#[test]
fn advanced_asphyxiation_is_steered_with_the_arrows() {
    let Some(vectors) = std::env::var_os("COREBAY_VECTORS") else {
        return println!("skipped: COREBAY_VECTORS is not set");
    };
    let home = Home::new();
    home.write(
        "maze.ch8",
        std::fs::read(std::path::Path::new(&vectors).join("chip8/advanced-asphyxiation.ch8")).unwrap(),
    );
    let player = Player::start(&home, &["maze.ch8"]);
    // The ship is the one dot beneath the maze. It starts at the left edge, and sinks as the maze scrolls.
    let ship = || {
        let picture = player.saved_state().picture()?;
        let (width, dark) = (picture.info.width as usize, *picture.pixels.last()?);
        let at = picture.pixels.iter().rposition(|&pixel| pixel != dark)?;
        let (row, column) = (at / width, at % width);
        picture.pixels[row * width..at].iter().all(|&pixel| pixel == dark).then_some((row, column))
    };
    let (row, column) =
        player.holding("Right", || wait_for("a move right", || ship().filter(|&(_, column)| column >= 6)));
    player
        .holding("Left", || wait_until("a move left", || ship().is_some_and(|now| now.0 >= row && now.1 + 3 < column)));
}

#[test]
fn the_picture_keeps_its_shape_as_the_window_and_the_settings_change() {
    let home = faulty_home("none 0");
    let player = Player::start(&home, &["game.fault"]);
    let wait_for_side =
        |side| wait_until("the picture's size", || player.screen.extent_of(player.screen.centre()) == [side; 2]);
    wait_until("a picture", || player.screen.centre() != 0);
    player.press("Pause");
    player.screen.xdotool(&["windowsize", &player.window, "700", "500"]);
    wait_for_side(500);
    home.write("settings.toml", "integer-scaling = true\n");
    wait_for_side(496);
}

#[test]
fn a_beep_reaches_the_sound_device() {
    let home = Home::new();
    write_logger(&home, "game.ch8");
    let player = Player::start_with(&home, &["game.ch8"], |command, _| {
        command.env("SDL_AUDIODRIVER", "disk").env("SDL_DISKAUDIOFILE", "sound.raw");
    });
    wait_until("a tenth of a second of a tone", || {
        player.press("1");
        let sound = std::fs::read(home.path("sound.raw")).unwrap_or_default();
        let samples: Vec<_> = sound.as_chunks().0.iter().map(|&sample| f32::from_ne_bytes(sample)).collect();
        let count = |sign: f32| samples.iter().filter(|&sample| (0.02..=1.0).contains(&(sample * sign))).count();
        count(1.0).min(count(-1.0)) > 4800
    });
}

#[test]
fn with_no_sound_device_the_game_plays_on_and_says_so() {
    let home = faulty_home("none 0");
    let player = Player::start_with(&home, &["game.fault"], |command, _| {
        command.env("SDL_AUDIODRIVER", "disk").env("SDL_DISKAUDIOFILE", "no/such/device");
    });
    player.wait_for_problem("Playing without sound");
    player.wait_past_frame(player.wait_past_frame(0) + 5);
}

#[test]
fn pause_holds_the_frame_and_a_screenshot_is_that_frame() {
    let home = faulty_home("none 0");
    let player = Player::start(&home, &["game.fault"]);
    player.press("Pause");
    let paused = player.saved_state();
    let png = std::fs::read(player.new_file("captures", ".png", || player.press("F8"))).unwrap();
    let screenshot = Picture::from_png(&png, FrameInfo::default()).unwrap();
    assert_eq!(screenshot.pixels, paused.picture().unwrap().pixels);
    wait_until("that frame on the screen", || player.screen.centre() == screenshot.pixels[0]);
    assert_eq!(player.saved_state().state, paused.state);
    player.press("Pause");
    player.wait_past_frame(frame_of(&paused));
}

#[test]
fn fast_forward_outruns_the_clock_which_play_never_does() {
    let home = faulty_home("none 0");
    let start = std::time::Instant::now();
    let player = Player::start(&home, &["game.fault"]);
    let lead = || frame_of(&player.saved_state()) as f64 - start.elapsed().as_secs_f64() * 60.0;
    player.wait_past_frame(30);
    assert!(lead() <= 1.0);
    player.holding("Tab", || wait_until("a lead on the clock", || lead() > 60.0));
}

#[test]
fn a_clip_and_a_movie_hold_what_was_played() {
    let home = Home::new();
    write_logger(&home, "game.ch8");
    let player = Player::start(&home, &["game.ch8"]);
    player.press("F9 F10 2");
    player.expect_log("game.ch8", &[2]);
    player.press("3");
    player.expect_log("game.ch8", &[2, 3]);
    let movie = player.new_file("captures", Movie::EXTENSION, || player.press("F10"));
    home.ok(&["run", "game.ch8", "--movie", movie.to_str().unwrap(), "--save-state", "end.state"]);
    assert_eq!(super::programs::log_in(&home, "game.ch8", &home.path("end.state")), [2, 3]);

    let clip = std::fs::File::open(player.new_file("captures", ".gif", || player.press("F9"))).unwrap();
    let frames: Vec<_> = gif::Decoder::new(clip).unwrap().into_iter().map(Result::unwrap).collect();
    assert!(frames.len() >= 2 && frames[0].width == 2 * frames[0].height);
}

#[test]
fn a_bad_game_or_no_display_is_one_line_and_no_window() {
    let home = Home::new();
    write_logger(&home, "game.ch8");
    let output = |game| {
        let mut command = home.command(&[game]);
        command.env_remove("DISPLAY").env("SDL_VIDEODRIVER", "x11").output().unwrap()
    };
    assert_fails(&output("absent.ch8"), &["absent.ch8", "No such file"]);
    assert_fails(&output("game.ch8"), &["cannot open a window"]);
}

#[test]
fn run_ahead_shows_a_later_frame_and_leaves_the_game_as_it_was() {
    let home = faulty_home("none 0");
    let player = Player::start(&home, &["game.fault"]);
    // Options, run-ahead, and two frames.
    player.press("Escape Down Down Down Down Right Down Return Down Down Return");
    let chosen_at = frame_of(&player.saved_state());
    player.press("Escape");
    player.wait_past_frame(chosen_at + 5);
    player.press("Pause");
    let paused = player.saved_state();
    assert_undisturbed(&home, &paused);
    home.ok(&["run", "game.fault", "--frames", &(frame_of(&paused) + 2).to_string(), "--screenshot", "ahead.png"]);
    let ahead = Picture::from_png(&std::fs::read(home.path("ahead.png")).unwrap(), FrameInfo::default()).unwrap();
    wait_until("that frame on the screen", || player.screen.centre() == ahead.pixels[0]);
}
