//! The key screen, and the keys that a file beside the game names.

use super::player::{Player, holds, memory};
use super::programs::{log_in, write_logger};
use super::screen::{wait_for, wait_until};
use crate::support::Home;
use corebay::api::ControlKind;
use rustix::process::Signal;

#[test]
fn four_actions_remap_a_key_for_one_game_for_good() {
    let home = Home::new();
    write_logger(&home, "game.ch8");
    write_logger(&home, "other.ch8");
    let player = Player::start(&home, &["game.ch8"]);
    // The key screen, the keypad's 1, the new key, and back.
    player.press("F3 Return m Escape");
    player.press("m");
    player.expect_log("game.ch8", &[1]);
    player.finish(Some(Signal::TERM));

    let player = Player::start(&home, &["game.ch8"]);
    player.press("m");
    player.expect_log("game.ch8", &[1, 1]);
    drop(player);
    let player = Player::start(&home, &["other.ch8"]);
    player.press("m 2");
    player.expect_log("other.ch8", &[2]);
}

#[test]
fn one_key_is_bound_to_two_controls() {
    let home = Home::new();
    write_logger(&home, "game.ch8");
    let player = Player::start(&home, &["game.ch8"]);
    // Down past the keypad to "Bind two controls together", then 1, 2 and the key.
    player.press("F3 Down Down Down Down Return Down Return Down Down Return m Escape");
    let movie = player.record(|| {
        player.press("m");
        wait_until("a key in the log", || log_in(&home, "game.ch8", &player.save()).len() == 1);
    });
    assert!((0..movie.frames()).any(|frame| movie.cue(frame).unwrap().held == [(1, 1), (2, 1)]));
}

#[test]
fn an_axis_is_given_a_key_and_a_stick() {
    const RIGHT_STICK_X: u8 = 2;
    let home = Home::new();
    // A cartridge that only jumps to itself, so that the list of what it reads never changes.
    home.write("game.a26", [&[0x4C, 0x00, 0xF0][..], &[0; 4089], &[0x00, 0xF0, 0x00, 0xF0]].concat());
    let vcs = home.catalog().by_id("vcs").unwrap().descriptor.clone();
    let mut player = Player::with_devices(&home, &["game.a26", "--option", "left=paddles"]);
    let expect_push = |player: &Player, sign: i16| {
        let is_pushed =
            |control: usize, value: i16| vcs.controls[control].kind == ControlKind::Axis && value.signum() == sign;
        wait_until("the axis in a movie", || holds(&player.record(|| drop(player.save())), is_pushed));
    };
    player.device("plug");
    // The first paddle, "A key for left or up" and the key; the same paddle again, and "A stick".
    player.press("F3 Right Right Return Down Down Down Return m Return Return");
    let stick = |player: &mut Player, value: i16| player.device(&format!("axis {RIGHT_STICK_X} {value}"));
    wait_until("the stick in the settings", || {
        stick(&mut player, i16::MAX);
        stick(&mut player, 0);
        home.ok(&["keys", "game.a26"]).lines().any(|line| line.contains("Pad1 RightX") && line.contains("game"))
    });
    player.press("Escape");
    player.holding("m", || expect_push(&player, -1));
    stick(&mut player, i16::MAX);
    expect_push(&player, 1);
}

#[test]
fn the_start_keys_of_a_vega_map_are_tapped_in_turn() {
    const LOG: usize = 0x9001;
    const NO_KEY: u8 = 0x1F;
    #[rustfmt::skip]
    let program = [
        0x02, 0x80,             // the stack, from which a snapshot takes its first address
        0x21, 0x00, 0x90,       // ld hl,LOG-1
        0x3E, 0xF7, 0xDB, 0xFE, // read the keys 1 to 5
        0xE6, 0x1F,             // and NO_KEY
        0xBE, 0x28, 0xF7,       // read again until they change
        0x2C, 0x77, 0x18, 0xF3, // log that
    ];
    let mut snapshot = vec![0; 27 + 0xC000];
    snapshot[23..26].copy_from_slice(&[0x00, 0x80, 1]);
    snapshot[27 + 0x4000..][..program.len()].copy_from_slice(&program);
    let home = Home::new();
    home.write("game.sna", snapshot);
    home.write("game.zxk", "K:2 2 1;Q;A;O;P;M\n");
    let player = Player::start(&home, &["game.sna"]);
    let log = || memory(&home, &["game.sna"], &player.save())[LOG..][..7].to_vec();
    wait_until("the program to run", || log()[0] == NO_KEY);
    // From the rewind bar down to the buttons, and "Press its start keys".
    player.press("Escape Right Down Right Right Return");
    let log = wait_for("three taps", || Some(log()).filter(|log| log[6] != 0));
    assert_eq!(log.iter().map(|keys| keys ^ NO_KEY).collect::<Vec<_>>(), [0, 2, 0, 2, 0, 1, 0]);
}
