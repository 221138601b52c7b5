//! States, resuming and rewinding.

use super::player::{Player, files};
use super::programs::{assert_undisturbed, faulty_home, frame_of, log_in, write_logger};
use super::screen::{wait_for, wait_until};
use crate::support::Home;
use rustix::process::Signal;

#[test]
fn f4_goes_back_to_f2_and_the_menu_undoes_that() {
    let home = Home::new();
    write_logger(&home, "game.ch8");
    let player = Player::start(&home, &["game.ch8"]);
    player.press("1");
    player.expect_log("game.ch8", &[1]);
    player.press("2 F7");
    let second_slot = || log_in(&home, "game.ch8", &player.new_file("states", "/2.state", || player.press("F2")));
    wait_until("the second key", || second_slot() == [1, 2]);
    player.press("F6 F4 3");
    player.expect_log("game.ch8", &[1, 3]);

    // States, up from the slots to the buttons, and "Undo the last load".
    player.press("Escape Down Down Right Up Right Return");
    player.expect_log("game.ch8", &[1, 2]);
}

#[test]
fn undoing_a_save_puts_back_what_the_slot_held() {
    let home = Home::new();
    write_logger(&home, "game.ch8");
    let player = Player::start(&home, &["game.ch8"]);
    player.press("1");
    player.expect_log("game.ch8", &[1]);
    player.press("Pause");
    let slot = player.save();
    let earlier = std::fs::read(&slot).unwrap();
    player.save();
    assert_ne!(std::fs::read(&slot).unwrap(), earlier);
    // States, and up from the slots to "Undo the save".
    player.press("Escape Down Down Right Up Return");
    wait_until("the earlier state", || std::fs::read(&slot).unwrap() == earlier);
}

#[test]
fn watching_a_game_loses_none_of_its_progress() {
    let home = Home::new();
    write_logger(&home, "game.ch8");
    let player = Player::start(&home, &["game.ch8"]);
    player.press("1");
    player.expect_log("game.ch8", &[1]);
    player.finish(Some(Signal::TERM));
    let autosave = files(&home.path("states"), "auto.state").remove(0);

    let player = Player::start(&home, &["game.ch8", "--watch"]);
    player.press("2");
    player.expect_log("game.ch8", &[2]);
    player.finish(Some(Signal::TERM));
    assert_eq!(log_in(&home, "game.ch8", &autosave), [1]);

    // Another build, which is autosaved as usual, and then the first one again.
    home.write("game.ch8", [0x12, 0x00]);
    let player = Player::start(&home, &["game.ch8", "--watch"]);
    player.save();
    write_logger(&home, "game.ch8");
    wait_until("the reload", || player.save().parent() == autosave.parent());
    player.finish(Some(Signal::TERM));
    assert_eq!(log_in(&home, "game.ch8", &autosave), [1]);
    assert_eq!(files(&home.path("states"), "auto.state").len(), 2);
}

#[test]
fn every_way_out_autosaves_and_the_next_start_resumes_or_starts_afresh() {
    let home = Home::new();
    write_logger(&home, "game.ch8");
    let mut log = Vec::new();
    for (key, signal) in [(1, Some(Signal::TERM)), (2, Some(Signal::INT)), (3, Some(Signal::HUP)), (1, None)] {
        let player = Player::start(&home, &["game.ch8"]);
        player.press(&key.to_string());
        log.push(key);
        player.expect_log("game.ch8", &log);
        match signal {
            // At a logout the core's process is signalled too.
            Some(signal @ (Signal::TERM | Signal::HUP)) => super::player::signal(player.children()[0], signal),
            Some(_) => {}
            None => player.press("Escape Up Return"),
        }
        player.finish(signal);
        assert_eq!(log_in(&home, "game.ch8", &files(&home.path("states"), "auto.state")[0]), log);
    }
    let player = Player::start(&home, &["game.ch8"]);
    player.press("Home Return q");
    player.expect_log("game.ch8", &[4]);
}

#[test]
fn the_rewind_key_and_the_bar_go_back_and_play_goes_on_from_there() {
    let home = faulty_home("none 0");
    let player = Player::start(&home, &["game.fault"]);
    player.holding("Tab", || player.wait_past_frame(600));
    player.press("Pause");
    let frame = || frame_of(&player.saved_state());
    let end = frame();
    player.holding("Delete", || wait_until("the key to rewind", || frame() + 10 < end));

    // The bar is along the foot of a window of 720 by 540.
    player.point_at([600, 515]);
    player.screen.xdotool(&["mousedown", "1"]);
    player.point_at([360, 515]);
    player.screen.xdotool(&["mouseup", "1"]);
    let middle = wait_for("the bar to rewind", || Some(frame()).filter(|now| now.abs_diff(end / 2) < end / 50));
    player.press("Left");
    assert_eq!(frame(), middle - 60);

    player.press("Pause");
    player.wait_past_frame(middle - 60);
    assert_undisturbed(&home, &player.saved_state());
}
