//! The host's figures in docs/performance.md, for the games in `COREBAY_GAMES` (paths joined by `:`), or else
//! for the demos. Run them with `--release -- --ignored --nocapture --test-threads 1 measurements`.

use crate::support::{Home, play, resident_megabytes};
use corebay::debugger::{Debugger, Symbols};
use corebay::play::{OpenGame, OpenGames};
use corebay::states::Slot;
use std::time::{Duration, Instant};

const SLOT: Slot = Slot::Numbered(1);

fn games(home: &Home) -> Vec<String> {
    std::env::var("COREBAY_GAMES").map_or_else(|_| home.demos(), |games| games.split(':').map(String::from).collect())
}

/// The median and the slowest.
fn time(turns: u64, mut work: impl FnMut(u64)) -> String {
    let once = |turn| {
        let start = Instant::now();
        work(turn);
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..turns).map(once).collect();
    times.sort();
    format!("{:.2?} ({:.2?})", times[times.len() / 2], times[times.len() - 1])
}

fn play_minutes(game: &mut OpenGame, minutes: f64) {
    play(game, 1);
    play(game, (game.picture().info.frame_rate * 60.0 * minutes) as u64);
}

#[test]
#[ignore = "a measurement"]
fn an_hour_of_history_fits_the_budget() {
    let home = Home::new();
    for name in games(&home) {
        let mut game = home.open(&name);
        play_minutes(&mut game, 60.0);
        let end = game.timeline().position();
        let seek = time(300, |turn| game.seek(turn * 7919 % end).unwrap());
        println!("{name}: {:.1} MB, seek {seek}", game.timeline().size() as f64 / 1e6);
        assert_eq!(game.timeline().span(), Some(0..=end));
    }
}

#[test]
#[ignore = "a measurement"]
fn each_feature_is_timed_after_one_minute_and_after_ten() {
    let home = Home::new();
    for name in games(&home) {
        println!("{name}\n  open and first frame {}", time(20, |_| play(&mut home.open(&name), 1)));
        for minutes in [1.0, 10.0] {
            println!(" after {minutes} minutes");
            let mut game = home.open(&name);
            play_minutes(&mut game, minutes);
            time_debugging(&mut game);
            let end = game.timeline().position();
            println!("  seek {}", time(100, |turn| game.seek(turn * 7919 % end).unwrap()));
            game.seek(end).unwrap();
            time_playing(&mut game);
        }
    }
}

fn time_playing(game: &mut OpenGame) {
    println!("  save a slot {}", time(30, |_| game.save_slot(SLOT).unwrap()));
    println!("  load a slot {}", time(30, |_| game.load_slot(SLOT).unwrap()));
    game.run_ahead = 3;
    println!("  a frame with run-ahead 3 {}", time(300, |_| play(game, 1)));
    let (entry, options) = (game.setup().build.entry.clone(), game.setup().options.clone());
    println!("  hot reload {}", time(20, |_| drop(game.move_to(&entry, &options).unwrap())));
}

fn time_debugging(game: &mut OpenGame) {
    let mut debugger = Debugger::attach(game, Symbols::default()).unwrap();
    println!("  step {}", time(300, |_| debugger.step(game, &[]).unwrap()));
    println!("  step back {}", time(300, |_| debugger.step_back(game).unwrap()));
    // Among the font's glyphs, or in ROM.
    let unwritten = if game.setup().descriptor().id == "chip8" { 1 } else { 0x1F00 };
    let search = time(1, |_| {
        debugger.find_last_write(game, unwritten).unwrap();
        while !debugger.is_paused() {
            debugger.proceed(game, &[]).unwrap();
        }
    });
    println!("  search all for a write {search}: {}", debugger.message);
    assert!(debugger.message.starts_with("No instruction"));
}

#[test]
#[ignore = "a measurement"]
fn a_swap_is_timed_among_three_games_and_among_thirty() {
    let home = Home::new();
    for count in [3, 30] {
        let mut open = OpenGames::new(home.catalog());
        for name in games(&home).iter().cycle().take(count) {
            open.add(home.open(name), ());
        }
        let swap = time(1000, |_| {
            open.switch_to_next();
            play(&mut open.current().unwrap().0, 1);
        });
        println!("a swap and a frame among {count}: {swap}");
        assert_eq!(open.all().len(), count);
    }
}

#[test]
#[ignore = "a measurement"]
fn an_hour_of_swaps_rewinds_and_saves_grows_by_its_history_alone() {
    let home = Home::new();
    let mut open = OpenGames::new(home.catalog());
    for name in games(&home) {
        open.add(home.open(&name), ());
    }
    let mut beyond_history = Vec::new();
    for turn in 1..=360 {
        open.switch_to_next();
        let game = &mut open.current().unwrap().0;
        play_minutes(game, 1.0 / 6.0);
        game.save_slot(SLOT).unwrap();
        game.rewind(120).unwrap();
        if turn % 4 == 0 {
            game.load_slot(SLOT).unwrap();
        }
        open.tend();
        if turn % 60 == 0 {
            let history = open.all().iter().map(|(game, ())| game.timeline().size()).sum::<usize>() as f64 / 1e6;
            println!("minute {}: {:.1} MB resident, {history:.1} MB of it history", turn / 6, resident_megabytes());
            beyond_history.push(resident_megabytes() - history);
        }
    }
    assert!(beyond_history[5] < beyond_history[0] + 3.0);
}
