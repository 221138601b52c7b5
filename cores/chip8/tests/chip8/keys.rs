//! The keypad, and finding the keys that a game reads.

use crate::console::boot;

#[test]
fn waiting_for_a_key_ends_at_its_release_while_timers_run() {
    let mut console = boot("600A F015 F10A 1206", "");
    assert_eq!(console.run(2).hold(1 << 7, 3).register("pc"), 0x204);
    assert_eq!(console.register("dt"), 5);
    assert_eq!(console.run(1).register("v1"), 7);
    assert_eq!(boot("F10A 1202", "key-release=off").hold(1 << 7, 1).register("v1"), 7);
}

#[test]
fn roles_follow_the_layout_of_the_keys_that_are_tested() {
    let cases = [
        ("56789", "up=5 down=8 left=7 right=9 a=6"),
        ("02468", "up=2 down=8 left=4 right=6 a=0"),
        ("456", "left=4 right=6 a=5"),
        ("14cd", "up=1 down=4 p2-up=c p2-down=d"),
        ("f", "a=f"),
    ];
    for (keys, roles) in cases {
        let tests: Vec<_> = keys.chars().map(|key| format!("600{key} E0A1 7101")).collect();
        let polled = boot(&format!("{} 1200", tests.join(" ")), "").polled();
        assert_eq!(polled.controls.concat(), keys);
        for (role, key) in roles.split(' ').filter_map(|pair| pair.split_once('=')) {
            assert_eq!(polled.roles[role], key, "{role} among {keys}");
        }
    }
}

#[test]
fn keys_from_a_table_are_known_before_the_first_frame() {
    assert_eq!(boot("A20E F165 E09E 7201 E19E 7201 1204 030C", "").polled().controls, ["3", "c"]);
}

#[test]
fn awaited_keys_count_where_they_make_a_difference() {
    // Any key goes on; then only 9, which the code never names, draws.
    assert_eq!(boot("F00A D115 1204", "").polled().controls, [""; 0]);
    assert_eq!(boot("F00A 8100 7101 310A 1200 D225 120C", "").polled().controls, ["9"]);
    assert_eq!(boot("F00A F029 D115 1206", "").polled().controls.len(), 16);
}

#[test]
fn keys_first_tested_late_in_a_game_are_added() {
    // It waits three times 255 frames, and then tests the key that it counted.
    let mut console = boot("60FF F015 F007 3000 1204 7101 3103 1200 E19E 1210 1210", "");
    assert_eq!(console.polled().controls, [""; 0]);
    assert_eq!(console.run(800).polled().controls, ["3"]);
}
