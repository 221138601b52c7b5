//! The debugger's screen, and `--watch`.

use super::player::{Player, memory};
use super::screen::{wait_for_rest, wait_until};
use crate::support::{Home, test_plugin};
use corebay::states::SavedState;

const BREAKPOINT_FIELD: [u32; 2] = [90, 440];

/// Waits for a key, and then stores `mark` at 0x300 and the next number over it. `gap` moves the stores.
fn build(home: &Home, mark: u16, gap: usize) {
    let stores = [0xF055, 0x7001, 0xA300, 0xF055, 0x1200];
    let program = [&[0xF10A, 0x6000 | mark][..], &vec![0xA300; gap], &stores].concat();
    home.write("game.sym", format!("second {:04X}\n", 0x206 + 2 * gap));
    home.write("game.ch8", program.into_iter().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
}

#[test]
fn a_breakpoint_set_in_the_window_stops_play_steps_both_ways_and_outlives_a_rebuild() {
    let home = Home::new();
    build(&home, 7, 1);
    let player = Player::start(&home, &["game.ch8", "--watch"]);
    let expect = |mark: u8| {
        wait_until("the stored mark", || memory(&home, &["game.ch8"], &player.save())[0x300] == mark);
    };
    player.press("F12");
    player.click(BREAKPOINT_FIELD);
    player.type_text("second");
    player.press("Return Escape 1");
    expect(7);
    player.press("s s s");
    expect(8);
    player.press("b");
    expect(7);

    player.press("Escape");
    build(&home, 20, 3);
    let content = home.json(&["info", "game.ch8"])["content"].clone();
    wait_until("the reload", || content == SavedState::read(&player.save()).unwrap().provenance.content);
    player.press("1");
    expect(20);
}

#[test]
fn a_core_that_shows_no_memory_is_stepped_and_then_left_in_peace() {
    let home = Home::new();
    home.write("cores/counter.so", std::fs::read(test_plugin("counter")).unwrap());
    home.write("game.count", "any");
    let player = Player::start(&home, &["game.count"]);
    let steps = || u32::from_le_bytes(player.saved_state().state.try_into().unwrap());
    player.press("F12");
    let before = steps();
    player.press("s s s");
    assert_eq!(steps(), before + 3);
    assert!(wait_for_rest("the screen to rest", || player.problems().matches("inspected").count()) > 0);
}
