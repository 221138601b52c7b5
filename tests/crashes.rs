//! Cores that crash, hang or talk nonsense, and guests that halt.

use crate::support::{Home, assert_fails, faulty_build, notices, play};
use corebay::play::Status;
use corebay::states::Slot;

fn home_with(game: &str) -> Home {
    let home = Home::new();
    home.write("cores/faulty.so", faulty_build(1, 1));
    home.write("game.fault", game.replace("ONCE", home.path("marker").to_str().unwrap()));
    home.write("calm.fault", "nothing 0");
    home
}

fn undisturbed_hash(home: &Home, frames: u64) -> u64 {
    let mut game = home.open("calm.fault");
    play(&mut game, frames);
    game.state_hash().unwrap()
}

fn survives(fault: &str, cause: &str) {
    let home = home_with(&format!("{fault} 700 ONCE"));
    let mut game = home.open("game.fault");
    // The frame that fails is one attempt more.
    play(&mut game, 1001);
    let told = notices(&mut game);
    assert!(told.starts_with("faulty: ") && told.contains(cause) && told.contains("nothing was lost"), "{told}");
    assert_eq!(game.timeline().position(), 1000);
    assert_eq!(game.state_hash().unwrap(), undisturbed_hash(&home, 1000));
}

#[test]
fn a_segfault_loses_no_frame() {
    survives("segfault", "segmentation fault");
}

#[test]
fn an_abort_loses_no_frame() {
    survives("abort", "aborted");
}

#[test]
fn an_exit_loses_no_frame() {
    survives("exit", "exited with status 3");
}

#[test]
fn a_panic_loses_no_frame() {
    survives("panic", "the flux went the wrong way");
}

#[test]
fn a_hang_loses_no_frame() {
    survives("hang", "hung");
}

#[test]
fn a_nonsense_size_loses_no_frame() {
    survives("size", "4294967295 by 70000");
}

#[test]
fn a_nonsense_rate_loses_no_frame() {
    survives("rate", "frame rate of NaN");
}

#[test]
fn what_a_core_prints_reaches_neither_the_protocol_nor_the_json() {
    let home = home_with("print 5");
    let calm = home.json(&["run", "calm.fault", "--frames", "9"]);
    assert_eq!(home.json(&["run", "game.fault", "--frames", "9"]), calm);
    assert_eq!(home.json(&["run", "game.fault", "--frames", "9", "--isolate"]), calm);
}

#[test]
fn a_second_crash_in_the_same_place_stops_the_game_until_it_goes_back() {
    let home = home_with("abort 700");
    let mut game = home.open("game.fault");
    play(&mut game, 800);
    std::assert_matches!(game.status(), Status::Stopped(why) if why.contains("same place"));
    assert_eq!(game.state_hash().unwrap(), undisturbed_hash(&home, 700));
    game.rewind(300).unwrap();
    play(&mut game, 100);
    assert_eq!(game.state_hash().unwrap(), undisturbed_hash(&home, 500));
}

#[test]
fn a_halted_guest_stops_with_its_address_and_resumes_from_earlier() {
    let home = home_with("halt 400");
    let mut game = home.open("game.fault");
    play(&mut game, 500);
    assert_eq!(*game.status(), Status::Stopped("The game stopped: invalid opcode at 0x2A0".into()));
    game.close();
    let mut game = home.open("game.fault");
    assert!(game.resume());
    assert_eq!(game.state_hash().unwrap(), undisturbed_hash(&home, 100));
}

#[test]
fn run_reports_a_panic_a_halt_and_an_isolated_crash_in_one_line() {
    for (fault, cause, flags) in
        [("panic", "panicked", &[][..]), ("halt", "0x2A0", &[]), ("segfault", "segmentation", &["--isolate"])]
    {
        let output =
            home_with(&format!("{fault} 7")).output(&[&["run", "game.fault", "--frames", "9"], flags].concat());
        assert_fails(&output, &["game.fault", "frame 7", cause]);
    }
}

#[test]
fn a_core_that_crashes_when_asked_about_a_file_does_not_keep_others_from_it() {
    let home = home_with("nothing 0");
    home.write("game.ch8", b"abort-in-probe");
    assert_eq!(home.json(&["info", "game.ch8"])["core"], "chip8");
}

#[test]
fn a_core_without_states_plays_and_says_what_is_unavailable() {
    let mut game = home_with("stateless 0").open("game.fault");
    game.run_ahead = 2;
    play(&mut game, 100);
    assert_eq!((game.timeline().position(), game.status()), (100, &Status::Running));
    assert!(game.rewind(10).unwrap_err().to_string().contains("does not support states"));
    assert!(game.save_slot(Slot::Numbered(1)).is_err());
}

#[test]
fn an_unrepeatable_core_is_never_replayed_into_a_wrong_past() {
    let mut game = home_with("wander 0").open("game.fault");
    let mut hashes = vec![game.state_hash().unwrap()];
    for _ in 0..100 {
        play(&mut game, 1);
        hashes.push(game.state_hash().unwrap());
    }
    game.seek(50).unwrap();
    let position = game.timeline().position();
    assert!((47..=50).contains(&position));
    assert_eq!(game.state_hash().unwrap(), hashes[position as usize]);
}
