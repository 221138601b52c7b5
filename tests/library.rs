//! The library: scanning, its cache, search, recent games and pictures.

use crate::support::Home;
use corebay::library::{Cover, Entry, Library};
use corebay::settings::General;
use std::time::{Duration, Instant};

/// Stores its flag registers, draws a digit and stops. The last byte tells copies apart.
fn program(mark: u8) -> Vec<u8> {
    vec![0x00, 0xE0, 0x60, 8, 0xF0, 0x75, 0xF0, 0x29, 0xD0, 0x05, 0x12, 0x0A, 0, mark]
}

fn general(home: &Home) -> General {
    General { library: vec![home.path("roms")], library_pictures: false, ..General::default() }
}

fn wait_for<T>(mut result: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(result) = result() {
            return result;
        }
        assert!(start.elapsed() < Duration::from_mins(5), "it never came");
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn scanned(home: &Home, general: &General) -> Library {
    let catalog = home.catalog();
    let mut library = Library::open(&catalog, general);
    wait_for(|| {
        library.tend(&catalog, general, true);
        library.scan_progress().is_none().then_some(())
    });
    library
}

fn titles<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Vec<&'a str> {
    entries.into_iter().map(|entry| entry.title.as_str()).collect()
}

#[test]
fn a_scan_finds_games_in_folders_and_zips_and_the_next_start_has_them_at_once() {
    let home = Home::new();
    home.write("roms/deep/Pac-Maze.ch8", program(1));
    home.write("roms/esc\u{1b}[2J.ch8", program(2));
    home.zip("roms/A Maze Game.zip", &[("AMG.CH8", &program(3)), ("readme.txt", b"Have fun with it")]);
    home.zip("roms/set.zip", &[("one.ch8", &program(4)), ("sub/two.ch8", &program(5))]);
    for junk in ["notes.txt", ".hidden.ch8", "broken.zip", "Pac-Maze.pok"] {
        home.write(&format!("roms/{junk}"), "PK\x03\x04 is how a zip file starts, but this is none.\n");
    }
    std::os::unix::fs::symlink(home.path("roms"), home.path("roms/deep/loop")).unwrap();
    let library = scanned(&home, &general(&home));
    assert_eq!(titles(library.games()), ["A Maze Game", "esc\\u{1b}[2J", "one", "Pac-Maze", "two"]);
    assert_eq!(titles(library.search("MAZE")), ["A Maze Game", "Pac-Maze"]);
    assert_eq!(
        (titles(library.search("chip-8 pacmaze")), titles(library.search("p maze"))),
        (vec!["Pac-Maze"], vec!["A Maze Game", "Pac-Maze"])
    );
    assert!(titles(library.built_in()).contains(&"ZX Spectrum"));

    std::fs::remove_file(home.path("roms/set.zip")).unwrap();
    home.write("roms/New.ch8", program(6));
    assert_eq!(Library::open(&home.catalog(), &general(&home)).games(), library.games());
    assert_eq!(titles(scanned(&home, &general(&home)).games()), ["A Maze Game", "esc\\u{1b}[2J", "New", "Pac-Maze"]);
}

#[test]
fn a_missing_folder_is_named_and_a_damaged_cache_is_made_again() {
    let home = Home::new();
    home.write("roms/game.ch8", program(1));
    home.write("cache/library", [0xFF; 64]);
    let mut library =
        scanned(&home, &General { library: vec![home.path("gone"), home.path("roms")], ..general(&home) });
    assert!(library.take_notices()[0].text.contains("gone: No such file"));
    assert_eq!(titles(library.games()), ["game"]);
}

#[test]
fn recent_games_are_listed_once_each_with_the_latest_first() {
    let home = Home::new();
    let mut library = scanned(&home, &General::default());
    for (name, mark) in [("first.ch8", 1), ("second.ch8", 2), ("gone.ch8", 3), ("first again.ch8", 1)] {
        home.write(name, program(mark));
        library.note_played(home.open(name).machine()).unwrap();
    }
    std::fs::remove_file(home.path("gone.ch8")).unwrap();
    assert_eq!(titles(scanned(&home, &General::default()).recent()), ["first again", "second"]);
}

#[test]
fn pictures_are_made_unseen_and_kept_and_touch_no_progress() {
    let home = Home::new();
    home.write("roms/digit.ch8", program(1));
    home.write("roms/night.ch8", [0x12, 0x00]);
    home.write("roms/torn.tzx", b"ZXTape!\x1a\x01");
    let orphan = home.write("cache/pictures/0123456789abcdef", []);
    std::fs::File::open(&orphan).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    let library = scanned(&home, &General { library_pictures: true, ..general(&home) });
    let cover = |entry| wait_for(|| Some(library.picture(entry)).filter(|cover| *cover != Cover::Coming));
    let covers: Vec<_> = library.games().iter().map(cover).collect();
    let [Cover::Ready(picture), Cover::Missing, Cover::Missing] = &covers[..] else { panic!("{}", covers.len()) };
    assert!(picture.pixels.iter().any(|&pixel| pixel != picture.pixels[0]) && picture.info.pixel_aspect > 0.0);
    assert!(["saves", "states", "games"].iter().all(|folder| !home.path(folder).exists()));

    wait_for(|| (!orphan.exists()).then_some(()));
    let later = Library::open(&home.catalog(), &general(&home));
    assert!(later.picture(&later.games()[0]) == covers[0], "the cover was not kept");
}

#[test]
#[ignore = "a measurement: run it with --ignored --nocapture"]
fn ten_thousand_files_are_listed_before_the_second_scan() {
    let home = Home::new();
    for number in 0..10_000_u32 {
        let (name, bytes) =
            (format!("roms/{}/Game {number}", number % 50), [program(0), number.to_le_bytes().repeat(800)].concat());
        match number % 4 {
            0 => home.zip(&format!("{name}.zip"), &[("game.ch8", &bytes)]),
            _ => home.write(&format!("{name}.ch8"), bytes),
        };
    }
    let (catalog, general) = (home.catalog(), general(&home));
    for known in [0, 10_000] {
        let start = Instant::now();
        let mut library = Library::open(&catalog, &general);
        let (opening, mut longest) = (start.elapsed(), Duration::ZERO);
        assert_eq!(library.games().len(), known);
        wait_for(|| {
            let frame = Instant::now();
            library.tend(&catalog, &general, false);
            let found = library.search("game 9999").len();
            longest = longest.max(frame.elapsed());
            library.scan_progress().is_none().then(|| assert_eq!(found, 1))
        });
        eprintln!("open {opening:?}, scan {:?}, longest update with a search {longest:?}", start.elapsed());
    }
}
