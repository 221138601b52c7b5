//! The page of cheats.

use super::player::{Player, memory};
use super::programs::write_logger;
use crate::support::Home;

#[test]
fn a_cheat_is_added_turned_off_and_removed() {
    let home = Home::new();
    write_logger(&home, "game.ch8");
    let player = Player::start(&home, &["game.ch8"]);
    let byte = || memory(&home, &["game.ch8"], &player.save())[0x310];
    let is_listed = || home.ok(&["info", "game.ch8"]).contains("Nine lives");

    // Cheats, "Add a cheat", its code, "Once", and its name.
    player.press("Escape Down Down Down Down Down Right Right Return");
    player.type_text("0x310,9");
    player.press("Return Return");
    player.type_text("Nine lives");
    player.press("Return");
    assert_eq!((byte(), is_listed()), (9, true));
    player.press("Down Return");
    assert_eq!(byte(), 0);
    player.press("Return");
    assert_eq!(byte(), 9);

    // "Remove", and the only cheat.
    player.press("Up Right Right Return Return");
    assert_eq!((byte(), is_listed()), (0, false));
}
