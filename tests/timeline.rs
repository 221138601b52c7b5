//! Rewinding, movies and run-ahead, on every shipped core.

use crate::support::{Home, assert_fails, notices, play};
use corebay::api::extension::memory::RAM;
use corebay::api::{Options, Wanted};
use corebay::picture::Picture;
use corebay::play::{Machine, OpenGame, Status, Transfer};
use corebay::plugin::{Cue, Isolation, Poke};
use corebay::states::Slot;
use corebay::timeline::Movie;

fn moment(game: &mut OpenGame) -> (u64, u64, u64) {
    (game.timeline().position(), game.state_hash().unwrap(), game.picture().hash())
}

/// Does one of everything that the timeline must log, with some play after each.
fn eventful_play(game: &mut OpenGame, mut after_frame: impl FnMut(&mut OpenGame)) {
    let poke = |value| Poke { region: RAM.into(), offset: 0x7F, value };
    let spec = game.machine().option_specs().pop().unwrap();
    for stage in 0..7 {
        match stage {
            1 => game.save_slot(Slot::Numbered(1)).unwrap(),
            2 => game.perform(&poke(9).to_call()).unwrap(),
            3 => game.reset().unwrap(),
            4 => game.hold(vec![poke(3)]).unwrap(),
            5 => game.load_slot(Slot::Numbered(1)).unwrap(),
            6 => match game.set_options(&Options::from([(spec.key.clone(), spec.values[0].clone())])).unwrap() {
                Transfer::Done => {}
                Transfer::NeedsRestart { setup, .. } => game.restart(*setup).unwrap(),
            },
            _ => {}
        }
        for _ in 0..130 {
            play(game, 1);
            after_frame(game);
        }
    }
    assert_eq!(*game.status(), Status::Running);
}

#[test]
fn any_past_frame_comes_back_exactly_across_pokes_resets_loads_and_options() {
    let home = Home::new();
    for demo in home.demos() {
        let (mut game, mut moments) = (home.open(&demo), Vec::new());
        eventful_play(&mut game, |game| moments.push(moment(game)));
        let edges = (1..7).flat_map(|stage| [stage * 130 - 1, stage * 130]);
        for index in edges.chain((0..40).map(|turn| turn * 337 % moments.len())).chain([moments.len() - 1]) {
            game.seek(moments[index].0).unwrap();
            assert_eq!(moment(&mut game), moments[index], "{demo}");
        }
    }
}

#[test]
fn playing_on_from_the_past_replaces_the_future() {
    let home = Home::new();
    for demo in home.demos() {
        let (mut game, mut straight) = (home.open(&demo), home.open(&demo));
        play(&mut game, 200);
        game.reset().unwrap();
        play(&mut game, 1300);
        game.seek(150).unwrap();
        play(&mut game, 700);
        assert_eq!(game.timeline().span(), Some(0..=850));
        game.seek(800).unwrap();
        play(&mut straight, 800);
        assert_eq!(moment(&mut game), moment(&mut straight), "{demo}");
    }
}

#[test]
fn run_ahead_shows_a_later_picture_and_changes_neither_state_nor_sound() {
    let home = Home::new();
    for demo in home.demos() {
        let (mut ahead, mut plain, mut later) = (home.open(&demo), home.open(&demo), home.open(&demo));
        ahead.run_ahead = 2;
        for game in [&mut ahead, &mut plain, &mut later] {
            play(game, 300);
        }
        for _ in 0..2 {
            later.advance(&[], Wanted::ALL);
        }
        for _ in 0..60 {
            assert_eq!(ahead.advance(&[], Wanted::ALL).samples, plain.advance(&[], Wanted::ALL).samples, "{demo}");
            later.advance(&[], Wanted::ALL);
            assert_eq!(ahead.picture().hash(), later.picture().hash(), "{demo}");
        }
        assert_eq!(ahead.state_hash().unwrap(), plain.state_hash().unwrap(), "{demo}");
    }
}

#[test]
fn a_ten_minute_movie_with_a_mistake_taken_back_replays_in_and_out_of_process() {
    let home = Home::new();
    for demo in home.demos() {
        let mut game = OpenGame::open(home.setup(&demo, &Isolation::InProcess)).unwrap();
        play(&mut game, 33);
        game.start_recording().unwrap();
        eventful_play(&mut game, |_| {});
        game.reset().unwrap();
        play(&mut game, 100);
        game.rewind(150).unwrap();
        let frames = (game.picture().info.frame_rate * 600.0) as u64;
        play(&mut game, frames);
        let (end, state_hash, picture_hash) = moment(&mut game);
        game.stop_recording().unwrap().write(&home.path("run.movie")).unwrap();

        for flags in [&[][..], &["--isolate"]] {
            let replayed = home.json(&[&["run", &demo, "--movie", "run.movie"], flags].concat());
            assert_eq!(replayed["frames"], end - 33);
            assert_eq!(replayed["state_hash"], format!("{state_hash:016x}"), "{demo} {flags:?}");
            assert_eq!(replayed["picture_hash"], format!("{picture_hash:016x}"));
        }
    }
}

#[test]
fn a_movie_recorded_by_run_plays_in_the_window_through_a_rewind() {
    let home = Home::new();
    let script = ["--press", "20-90:5", "--press", "60-200:7+6", "--poke", "50:0xFF0=1", "--reset", "120"];
    let recorded = home.json(&[&["run", "demo:chip8", "--frames", "300", "--record", "m"], &script[..]].concat());
    let mut game = home.open("demo:chip8");
    play(&mut game, 70);
    game.play_movie(Movie::read(&home.path("m")).unwrap()).unwrap();
    play(&mut game, 200);
    game.rewind(100).unwrap();
    play(&mut game, 200);
    assert_eq!(game.movie_progress(), Some((300, 300)));
    assert_eq!(recorded["state_hash"], format!("{:016x}", game.state_hash().unwrap()));
    play(&mut game, 1);
    assert!(notices(&mut game).contains("The movie has ended"));
}

#[test]
fn a_movie_that_goes_astray_is_stopped_with_its_frame() {
    let home = Home::new();
    home.write("cores/faulty.so", crate::support::faulty_build(1, 1));
    home.write("game.fault", "wander 0");
    home.ok(&["run", "game.fault", "--frames", "200", "--record", "m"]);
    assert_fails(&home.output(&["run", "game.fault", "--movie", "m"]), &["lost sync by frame 59"]);
    assert_fails(&home.output(&["run", "demo:chip8", "--movie", "m"]), &["another game"]);
}

#[test]
fn a_movie_keeps_the_options_that_the_core_chose_when_it_was_made() {
    let home = Home::new();
    let slow = Options::from([("speed".into(), "3".into())]);
    let mut machine = Machine::open(home.setup("demo:chip8", &Isolation::InProcess).with_options(&slow)).unwrap();
    let (mut movie, mut picture) = (machine.begin_movie().unwrap(), Picture::default());
    assert!(movie.automatic.contains_key("platform") && !movie.automatic.contains_key("speed"));
    for _ in 0..180 {
        picture.copy_from(&machine.run_frame(&Cue::default(), Wanted::ALL).unwrap());
        movie.add_frame(&Cue::default(), &picture);
    }
    // As if an earlier core had chosen that speed by itself.
    movie.replace_first_options(&Options::new());
    let replay = ["run", "demo:chip8", "--movie", "old.movie"];
    movie.write(&home.path("old.movie")).unwrap();
    assert_fails(&home.output(&replay), &["lost sync"]);
    movie.automatic.extend(slow);
    movie.write(&home.path("old.movie")).unwrap();
    assert_eq!(home.json(&replay)["frames"], 180);
}
