//! The library, the browser and the pages of the menu.

use super::player::Player;
use super::programs::write_logger;
use super::screen::{PANEL_COLOUR, wait_until};
use crate::support::Home;

#[test]
fn a_zip_with_several_games_asks_which() {
    let home = Home::new();
    let games = ["first.ch8", "second.ch8"].map(|name| {
        write_logger(&home, name);
        std::fs::read(home.path(name)).unwrap()
    });
    home.zip("both.zip", &[("first.ch8", &games[0]), ("second.ch8", &games[1])]);
    let player = Player::start(&home, &["both.zip"]);
    player.press("Down Return");
    player.wait_for_title("second");
}

#[test]
fn a_folder_is_added_to_the_library_and_searched_by_typing() {
    let home = Home::new();
    write_logger(&home, "roms/deep/Blue Moon.ch8");
    write_logger(&home, "roms/Red Sun.ch8");
    let player = Player::start_with(&home, &[], |command, _| {
        command.env("HOME", home.path(""));
    });
    // Folders, Add, into the one that fits, and up from its list to "Use this folder".
    player.press("Up Right Right Return Return");
    player.type_text("rom");
    player.press("Return Up Right Right Return");
    wait_until("the setting", || {
        std::fs::read_to_string(home.path("settings.toml")).is_ok_and(|it| it.starts_with('#') && it.contains("roms"))
    });
    let built_in: usize =
        home.catalog().cores.iter().map(|it| it.descriptor.demos.len() + usize::from(it.descriptor.runs_empty)).sum();
    wait_until("a picture for each game", || {
        std::fs::read_dir(home.path("cache/pictures")).is_ok_and(|pictures| pictures.count() >= built_in + 2)
    });
    player.type_text("blue m");
    player.press("Return");
    player.wait_for_title("Blue Moon");
}

#[test]
fn an_option_and_a_poke_reach_the_running_game() {
    let home = Home::new();
    write_logger(&home, "game.ch8");
    let player = Player::start(&home, &["game.ch8"]);
    player.press("1");
    player.expect_log("game.ch8", &[1]);
    // Options, the second of them, and its first value.
    player.press("Escape Down Down Down Down Right Down Return Down Return");
    assert_eq!(player.saved_state().options["speed"], "7");

    // Cheats, and "Type a POKE". The dialog stays after a mistake.
    player.press("Left Down Right Return");
    player.type_text("0x301,300");
    player.press("Return BackSpace BackSpace Return Escape");
    player.expect_log("game.ch8", &[1, 3]);
}

#[test]
fn the_mouse_alone_opens_the_menu_and_saves() {
    let home = Home::new();
    write_logger(&home, "game.ch8");
    let player = Player::start(&home, &["game.ch8"]);
    player.point_at([300, 300]);
    // The menu button, States, and the first slot, in a window of 720 by 540.
    player.new_file("states", "/1.state", || {
        for place in [[40, 24], [60, 118], [240, 160]] {
            player.click(place);
        }
    });
}

#[test]
fn a_title_in_another_script_is_drawn_with_a_font_of_the_system() {
    let listed = std::process::Command::new("fc-list").arg(":charset=65e5 672c 4e2d 56fd").output();
    if !listed.is_ok_and(|fonts| !fonts.stdout.is_empty()) {
        return println!("skipped: no font with Chinese characters is installed");
    }
    let homes = [Home::new(), Home::new()];
    let players = [(&homes[0], "日本.ch8"), (&homes[1], "中国.ch8")].map(|(home, name)| {
        write_logger(home, name);
        let player = Player::start(home, &[name]);
        player.press("Escape");
        wait_until("the menu", || player.screen.extent_of(PANEL_COLOUR)[1] > 500);
        player
    });
    // Two boxes would look like any other two.
    wait_until("two different titles", || players[0].screen.top(70) != players[1].screen.top(70));
}
