use crate::assembler::{cartridge, frame_loop};
use crate::player::Player;
use corebay_plugin_api::Core;
use corebay_plugin_api::extension::Polling;
use corebay_vcs::Vcs;

fn game(frame: &str, lines: usize) -> Player {
    Player::open(&cartridge(&frame_loop("nop", frame, lines)), &[])
}

/// The byte at $80 after a control has been set for some frames.
fn result_with(player: &mut Player, control: &str, value: i16, frames: usize) -> u8 {
    player.set(control, value);
    player.run(frames);
    let result = player.peek(0x80);
    player.set(control, 0);
    result
}

/// Counts in $80 the lines until a paddle's capacitor has charged, and shows that as a colour.
fn paddle_kernel(input: &str) -> String {
    format!(
        "lda SWCHA; sta $81; lda #$80; sta VBLANK; sta WSYNC; asl; sta VBLANK; sta $80; ldx #240;
         line: sta WSYNC; bit {input}; bmi charged; inc $80; charged: dex; bne line; lda $80; sta COLUBK"
    )
}

#[test]
fn joysticks_ground_their_pins_but_never_two_opposite_ones() {
    let mut player = game("lda SWCHA; sta $80", 259);
    let pins = ["p1-right", "p1-left", "p1-down", "p1-up", "p2-right", "p2-up"]
        .map(|control| !result_with(&mut player, control, 1, 2));
    assert_eq!(pins, [0x80, 0x40, 0x20, 0x10, 0x08, 0x01]);
    player.set("p1-left", 1);
    assert_eq!(result_with(&mut player, "p1-right", 1, 2), 0xFF);
}

#[test]
fn a_latched_button_stays_low_after_it_is_released() {
    let mut player = Player::open(&cartridge(&frame_loop("lda #$40; sta VBLANK", "lda INPT4; sta $80", 259)), &[]);
    assert_eq!([0, 1, 0].map(|fire| result_with(&mut player, "p1-fire", fire, 2) >> 7), [1, 0, 0]);
}

#[test]
fn two_switches_spring_back_and_three_flip() {
    let mut player = game("lda SWCHB; sta $80", 259);
    let presses = ["reset", "select", "color", "p1-difficulty", "p2-difficulty", "color"];
    assert_eq!(presses.map(|switch| result_with(&mut player, switch, 1, 3)), [0x3E, 0x3D, 0x37, 0x77, 0xF7, 0xFF]);
    player.set("p1-difficulty", 1);
    assert_eq!(player.frame().notice, "Left difficulty: B (easy)");
}

#[test]
fn paddles_are_detected_and_follow_the_stick_the_mouse_and_the_keys() {
    let mut player = game(&paddle_kernel("INPT0"), 18);
    assert_eq!([player.option("left"), player.option("right"), player.option("swap")], ["paddles", "joystick", "off"]);
    assert!(player.game.bindings.iter().any(|binding| binding.input == "Mouse X" && binding.controls == "p1-mouse"));
    player.run(10);
    assert_eq!([-32767, 32767, 0].map(|stick| result_with(&mut player, "p1-dial", stick, 2)), [230, 0, 115]);
    // By default a stick presses the directions too, which must not move the paddle off the stick's position.
    player.set("p1-right", 1);
    assert_eq!(result_with(&mut player, "p1-dial", -32767, 20), 230);
    player.set("p1-right", 0);
    assert_eq!(result_with(&mut player, "p1-dial", 0, 2), 115);
    assert_eq!(result_with(&mut player, "p1-mouse", 76, 2), 65);
    assert!(result_with(&mut player, "p1-left", 1, 20) > 100);
    result_with(&mut player, "p1-fire", 1, 2);
    assert_eq!(player.peek(0x81), 0x7F);
}

#[test]
fn paddles_are_plugged_in_when_a_game_first_times_them_unless_a_joystick_was_chosen() {
    let frame = format!("lda SWCHB; lsr; lsr; bcs later; {}; later: nop", paddle_kernel("INPT0"));
    let image = cartridge(&frame_loop("nop", &frame, 18));
    for (options, plugged_in) in [(&[][..], true), (&[("left", "joystick")][..], false)] {
        let mut player = Player::open(&image, options);
        assert_eq!(player.option("left"), "joystick");
        player.set("select", 1);
        assert_eq!((0..10).any(|_| player.frame().notice == "Paddles plugged in"), plugged_in);
    }
}

#[test]
fn a_game_that_follows_only_the_second_controller_gets_the_first_player_there() {
    let mut joystick = game("lda SWCHA; asl; asl; asl; asl; sta COLUBK; sta $80", 259);
    let mut paddle = game(&paddle_kernel("INPT1"), 18);
    assert_eq!([joystick.option("swap"), paddle.option("swap")], ["on"; 2]);
    assert_eq!(result_with(&mut joystick, "p1-up", 1, 2), 0xE0);
    assert_eq!(result_with(&mut paddle, "p1-dial", 32767, 3), 0);
}

#[test]
fn a_keypad_is_detected_and_each_key_joins_its_row_and_column() {
    let frame = "lda #$F0; sta SWACNT; lda #$FF; sta $80; ldy #0; lda #$EF; sta $81;
        row: lda $81; sta SWCHA; sta WSYNC; bit INPT0; bmi second; sty $80; second: iny; bit INPT1; bmi third; sty $80;
        third: iny; bit INPT4; bmi done; sty $80; done: iny; sec; rol $81; cpy #12; bne row";
    let mut player = game(frame, 255);
    assert_eq!([player.option("left"), player.option("right")], ["keypad", "joystick"]);
    for (index, key) in "1 2 3 4 5 6 7 8 9 star 0 hash".split(' ').enumerate() {
        assert_eq!(result_with(&mut player, &format!("p1-key-{key}"), 1, 2), index as u8);
    }
}

#[test]
fn a_driving_controller_is_detected_and_turns_both_ways() {
    // The table gives the step from each code to each other.
    let frame = "lda SWCHA; lsr; lsr; lsr; lsr; and #3; tay; ora $81; tax; tya; asl; asl; sta $81; lda $80; clc; adc steps,x; sta $80;
        jmp over; steps: .byte 0, -1, 1, 0, 1, 0, 0, -1, -1, 0, 0, 1, 0, 1, -1, 0; over: nop";
    let mut player = game(frame, 259);
    assert_eq!(player.option("left"), "driving");
    player.run(3);
    let start = player.peek(0x80);
    let turned = [("p1-right", 41), ("p1-left", 81)]
        .map(|(control, frames)| result_with(&mut player, control, 1, frames).wrapping_sub(start) as i8);
    assert_eq!(turned, [10, -10]);
    assert_eq!(game("bit SWCHA; lda SWCHA; and #$10; bne still; inc $80; still: nop", 259).option("left"), "joystick");
}

#[test]
fn only_the_controls_that_a_game_reads_are_reported() {
    let polled = game("bit INPT4; lda SWCHB", 259).vcs.polled();
    assert_eq!(polled.controls, ["p1-fire", "reset", "select", "color", "p1-difficulty", "p2-difficulty"]);
    let polled = game(&paddle_kernel("INPT0"), 18).vcs.polled();
    assert_eq!([&polled.roles["left"], &polled.roles["a"], &polled.roles["p2-a"]], ["p1-left", "p1-fire", "p2-fire"]);
}

#[test]
fn bindings_and_panels_name_real_controls_and_no_input_is_bound_twice() {
    let descriptor = Vcs::describe();
    let caps = descriptor.panels.iter().flat_map(|panel| &panel.keys).map(|cap| &cap.control);
    for control in descriptor.bindings.iter().map(|binding| &binding.controls).chain(caps) {
        assert!(descriptor.control(control).is_some(), "{control}");
    }
    let inputs: std::collections::HashSet<_> = descriptor.bindings.iter().map(|binding| &binding.input).collect();
    assert_eq!(inputs.len(), descriptor.bindings.len());
}
