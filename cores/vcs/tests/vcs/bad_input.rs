use crate::assembler::{KB, cartridge};
use crate::player::{Player, seeded};
use corebay_plugin_api::{Core, ErrorKind, Input, Wanted};
use corebay_vcs::Vcs;
use proptest::prelude::*;

fn refusal(image: &[u8], options: &[(&str, &str)]) -> String {
    Player::try_open(image, options).err().expect("the image is refused").message
}

#[test]
fn an_impossible_size_is_named_with_the_mapper_option() {
    for size in [0, 1, 3000, 4 * KB + 1, 5000 * KB] {
        let message = refusal(&(0..size).map(|index| (index / 7 % 25 + 1) as u8).collect::<Vec<_>>(), &[]);
        assert!(message.contains(&format!("{size} bytes")) && message.contains("mapper option"), "{message}");
    }
}

#[test]
fn an_unknown_board_is_named_with_the_mapper_option() {
    let message = refusal(&vec![0xEA; 24 * KB], &[]);
    assert!(message.contains("known board") && message.contains("mapper option"), "{message}");
}

#[test]
fn the_mapper_option_runs_a_short_image_and_refuses_a_long_one() {
    let image = cartridge("lda #7; sta $80; end: jmp end");
    let mut player = Player::open(&image[..4 * KB - 2], &[("mapper", "4k")]);
    player.run(1);
    assert_eq!(player.peek(0x80), 7);
    assert!(refusal(&image, &[("mapper", "2K")]).contains("mapper 2K holds 1 to 2048 bytes"));
}

#[test]
fn arm_boards_are_refused_by_name() {
    for (name, signature) in
        [("DPC+", "DPC+....DPC+"), ("CDF", "CDF\x01CDF\x01CDF\x01"), ("CDFJ", "CDFJCDFJCDFJ"), ("CDFJ+", "PLUSCDFJ")]
    {
        let mut image = vec![0; 32 * KB];
        image[0x20..][..signature.len()].copy_from_slice(signature.as_bytes());
        assert!(refusal(&image, &[]).contains(&format!("a {name} board")), "{name}");
    }
}

#[test]
fn a_jam_stops_the_game_with_its_address_until_it_is_reset() {
    let mut player = Player::open(&cartridge("wait: bit INPT4; bmi wait; .byte $02"), &[]);
    player.run(2);
    let fire = [0, 0, 0, 0, 1];
    for _ in 0..2 {
        let error = player.vcs.run_frame(Input(&fire), Wanted::ALL).unwrap_err();
        assert_eq!(
            (error.kind, error.message.as_str()),
            (ErrorKind::HALTED, "the game stopped on a JAM opcode at $F004")
        );
    }
    player.vcs.reset().unwrap();
    player.run(2);
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn noise_runs_on_any_board_with_frames_of_bounded_length(
        mapper in prop::sample::select(Vcs::describe().options.swap_remove(0).values),
        noise in prop::collection::vec(any::<u8>(), 2 * KB),
    ) {
        // Without JAM opcodes it gets further.
        let image: Vec<u8> = noise.iter().map(|&byte| if byte & 0xF == 2 { 0x85 } else { byte }).collect();
        let mut player = Player::open(&image, &[("mapper", &mapper)]);
        for _ in 0..3 {
            match player.vcs.run_frame(Input::default(), Wanted::ALL) {
                Ok(frame) => prop_assert!(frame.samples.len() < 2 * 4000 && frame.info.frame_rate.is_finite()),
                Err(error) => prop_assert_eq!(error.kind, ErrorKind::HALTED),
            }
            let state = player.state();
            prop_assert_eq!(player.vcs.load_state(&state), Ok(()));
        }
    }
}
