//! Keys, typing, the mouse and pads.

use super::player::{Player, holds, memory};
use super::programs::{faulty_home, write_logger};
use super::screen::{wait_for, wait_for_rest, wait_until};
use crate::support::Home;
use corebay::api::ControlKind;

// SDL's numbers for a pad's buttons.
const A: u8 = 0;
const B: u8 = 1;
const Y: u8 = 3;
const SELECT: u8 = 4;
const START: u8 = 6;
const DOWN: u8 = 12;
const RIGHT: u8 = 14;

impl Player<'_> {
    fn tap(&mut self, buttons: &[u8]) {
        for button in buttons {
            self.chord(&[*button]);
        }
    }

    fn chord(&mut self, buttons: &[u8]) {
        for is_down in [1, 0] {
            for button in buttons {
                self.device(&format!("button {button} {is_down}"));
            }
        }
    }
}

#[test]
fn bindings_go_by_position_on_a_french_keyboard() {
    let home = Home::new();
    write_logger(&home, "game.ch8");
    let player = Player::start_with(&home, &["game.ch8"], |_, screen| {
        screen.run("setxkbmap", &["fr"]).unwrap();
    });
    // Its A is where the Q of an American keyboard is, over the keypad's 4.
    player.press("a");
    player.expect_log("game.ch8", &[4]);
}

#[test]
fn every_letter_digit_and_quote_is_typed_into_basic() {
    const TEXT: &str = "\"abcdefghijklmnopqrstuvwxyz 0123456789 AZ\"";
    const EDIT_LINE_POINTER: usize = 23641;
    const PRINT: u8 = 0xF5;
    let (home, machine) = (Home::new(), ["--core", "spectrum"]);
    let player = Player::start(&home, &machine);
    let edit_line = || {
        let memory = memory(&home, &machine, &player.save());
        let start = usize::from(u16::from_le_bytes([memory[EDIT_LINE_POINTER], memory[EDIT_LINE_POINTER + 1]]));
        memory[start..].iter().copied().take_while(|&byte| byte != b'\r').collect::<Vec<_>>()
    };
    player.holding("Tab", || wait_until("the prompt", || edit_line().is_empty()));
    player.type_text(&format!("p{TEXT}"));
    let line =
        player.holding("Tab", || wait_for("the line", || Some(edit_line()).filter(|line| line.len() > TEXT.len())));
    assert_eq!(line, [&[PRINT], TEXT.as_bytes()].concat());
}

#[test]
fn losing_the_focus_releases_a_held_key() {
    let home = faulty_home("none 0");
    home.write("settings.toml", "pause-on-focus-loss = false\n");
    let player = Player::start(&home, &["game.fault"]);
    let root = player.screen.xdotool(&["search", "--maxdepth", "0", "--name", ""]);
    let movie = player.record(|| {
        player.holding("space", || {
            player.wait_past_frame(player.wait_past_frame(0));
            player.screen.xdotool(&["windowfocus", "--sync", &root]);
        });
        player.screen.xdotool(&["windowfocus", "--sync", &player.window]);
        player.wait_past_frame(player.wait_past_frame(0) + 1);
    });
    let is_held = |frame| !movie.cue(frame).unwrap().held.is_empty();
    assert!((0..movie.frames()).any(is_held) && !is_held(movie.frames() - 1));
}

#[test]
fn the_mouse_turns_a_paddle() {
    let home = Home::new();
    let vcs = home.catalog().by_id("vcs").unwrap().descriptor.clone();
    let player = Player::start(&home, &["demo:vcs", "--option", "left=paddles"]);
    wait_until("a movie with the mouse's movement", || {
        let movie = player.record(|| {
            player.screen.xdotool(&["mousemove_relative", "30", "0"]);
            player.save();
        });
        holds(&movie, |control, counts| vcs.controls[control].kind == ControlKind::Motion && counts > 0)
    });
}

#[test]
fn a_game_waits_while_another_window_has_the_keyboard() {
    let home = faulty_home("none 0");
    let player = Player::start(&home, &["game.fault"]);
    player.wait_past_frame(0);
    let root = player.screen.xdotool(&["search", "--maxdepth", "0", "--name", ""]);
    player.screen.xdotool(&["windowfocus", "--sync", &root]);
    let still = wait_for_rest("the picture to stand", || player.screen.centre());
    player.screen.xdotool(&["windowfocus", "--sync", &player.window]);
    wait_until("the picture to move", || player.screen.centre() != still);
}

#[test]
fn a_pad_plugged_in_mid_game_plays_and_works_the_menu_and_the_on_screen_keys() {
    let home = Home::new();
    write_logger(&home, "game.ch8");
    home.ok(&["keys", "game.ch8", "Pad1 A=7", "Pad1 LeftX+=8"]);
    let mut player = Player::with_devices(&home, &["game.ch8"]);
    player.press("1");
    player.expect_log("game.ch8", &[1]);
    player.device("plug");
    player.tap(&[A]);
    player.expect_log("game.ch8", &[1, 7]);
    player.device("axis 0 32767");
    player.device("axis 0 0");
    player.expect_log("game.ch8", &[1, 7, 8]);

    // The menu, States, and the empty second slot; then back to the sidebar and back to the game.
    player.chord(&[SELECT, START]);
    player.tap(&[DOWN, DOWN, A, RIGHT, A, B, B]);
    wait_until("the second slot", || super::player::files(&home.path("states"), "/2.state").len() == 1);
    player.press("F6");

    // The keypad's 5 is one to the right of its first key and one down.
    player.chord(&[SELECT, Y]);
    player.tap(&[RIGHT, DOWN, A]);
    player.expect_log("game.ch8", &[1, 7, 8, 5]);
    player.tap(&[B]);

    player.device(&format!("button {A} 1"));
    player.device("unplug");
    player.expect_log("game.ch8", &[1, 7, 8, 5, 7]);
}
