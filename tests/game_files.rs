//! Games as people have them: misnamed, zipped with other things, oddly named, or far too large.

use crate::support::{Home, assert_fails, faulty_build};
use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;

const SPIN: &[u8] = b"\x12\x00";
const README: (&str, &[u8]) = ("README.txt", b"Have fun!");

#[test]
fn a_game_is_recognised_whatever_it_is_called_and_however_it_is_zipped() {
    let home = Home::new();
    for entry in home.catalog().cores {
        let (id, demo) = (&entry.descriptor.id, &entry.descriptor.demos[0].file);
        let expected = home.json(&["run", &format!("demo:{id}"), "--frames", "200"])["picture_hash"].clone();
        let (upper, forked) = (demo.name.to_uppercase(), format!("__MACOSX/._{}", demo.name));
        home.zip("tidy.zip", &[(&demo.name, &demo.bytes)]);
        home.zip(
            "real.dat",
            &[("README.txt", b"Have fun!"), (&forked, b"\0\x05\x16\x07"), ("a/игра.bin", &demo.bytes)],
        );
        for name in [upper.as_str(), "моя игра.bin", "no extension"] {
            home.write(name, &demo.bytes);
        }
        for name in [upper.as_str(), "моя игра.bin", "no extension", "tidy.zip", "real.dat"] {
            let run = home.json(&["run", name, "--frames", "200"]);
            assert_eq!((run["core"].as_str().unwrap(), &run["picture_hash"]), (id.as_str(), &expected), "{name}");
        }
    }
}

#[test]
fn a_zip_with_several_games_asks_and_its_names_stay_text() {
    let home = Home::new();
    home.zip("two.zip", &[("one.ch8", b"\x12\x00"), ("../\x1b[2Jtwo.ch8", b"\x60\x01\x12\x02")]);
    assert_fails(&home.output(&["info", "two.zip"]), &["two.zip", "2 games", "one.ch8", "\\u{1b}[2Jtwo.ch8"]);
    assert_eq!(home.json(&["info", "two.zip#one.ch8"])["title"], "one");
    assert_fails(&home.output(&["info", "two.zip#three.ch8"]), &["no such entry"]);
}

#[test]
fn a_loading_screen_an_empty_file_and_a_second_copy_are_no_further_games() {
    let home = Home::new();
    let screen = ("game.scr", &[0x55; 6912][..]);
    for core in home.catalog().cores {
        let demo = &core.descriptor.demos[0].file;
        let copy = format!("backup/{}", demo.name.to_uppercase());
        home.zip("full.zip", &[screen, ("save.tap", b""), README, (&demo.name, &demo.bytes), (&copy, &demo.bytes)]);
        home.zip("misnamed.zip", &[screen, README, ("game.dat", &demo.bytes)]);
        let expected = home.json(&["info", &format!("demo:{}", core.descriptor.id)])["content"].clone();
        for zip in ["full.zip", "misnamed.zip"] {
            assert_eq!(home.json(&["info", zip])["content"], expected, "{zip} of {}", demo.name);
        }
    }
    home.zip("screen.zip", &[README, screen]);
    assert_eq!(home.json(&["info", "screen.zip"])["core"], "spectrum");
}

#[test]
fn a_zip_may_have_bytes_before_and_after_it() {
    let home = Home::new();
    let zip = fs::read(home.zip("a.zip", &[("spin.ch8", SPIN)])).unwrap();
    home.write("a.zip", [b"PK00".as_slice(), &zip, &[0x1A; 90]].concat());
    assert_eq!(home.json(&["info", "a.zip"])["title"], "spin");
}

#[test]
fn a_zips_only_file_is_treated_like_a_loose_one() {
    let home = Home::new();
    home.write("cores/faulty.so", faulty_build(1, 1));
    let inner = fs::read(home.zip("a.zip", &[("notes", b"nothing 0")])).unwrap();
    assert_eq!(home.json(&["info", "a.zip", "--core", "faulty"])["title"], "notes");
    home.zip("outer.zip", &[("a.zip", &inner)]);
    assert_fails(&home.output(&["info", "outer.zip"]), &["outer.zip#a.zip", "unpack it first"]);
}

#[test]
fn an_entry_that_is_damaged_or_too_large_is_refused_with_the_cause() {
    let home = Home::new();
    let zip = fs::read(home.zip("a.zip", &[("spin.ch8", SPIN)])).unwrap();
    // The checksum and the unpacked size are in both of the entry's headers.
    let directory = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    for (field, cause) in [(14, "checksum"), (22, "128 MiB")] {
        let mut changed = zip.clone();
        for at in [field, directory + field + 2] {
            changed[at..at + 4].copy_from_slice(&(129_u32 << 20).to_le_bytes());
        }
        home.write("a.zip", changed);
        assert_fails(&home.output(&["info", "a.zip"]), &["a.zip#spin.ch8", cause]);
    }
}

#[test]
fn a_zip_with_too_many_entries_is_refused() {
    let home = Home::new();
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    (0..=65_535).for_each(|number| zip.start_file(number.to_string(), stored).unwrap());
    home.write("many.zip", zip.finish().unwrap().into_inner());
    assert_fails(&home.output(&["info", "many.zip"]), &["many.zip", "more than 65535 entries"]);
}

#[test]
fn a_large_file_is_recognised_by_its_start_and_opened_whole() {
    let home = Home::new();
    // Cut off where the probe stops, this tape would be damaged.
    let skipped_block = [&[0x35][..], b"A comment block ", &(5_u32 << 20).to_le_bytes(), &vec![0; 5 << 20]].concat();
    let sound = [b"ZXTape!\x1A\x01\x14".as_slice(), &skipped_block, b"\x10\x00\x00\x02\x00\xFF\xFF"].concat();
    home.write("long.dat", sound);
    let info = home.json(&["info", "long.dat"]);
    assert_eq!((&info["core"], &info["warnings"]), (&"spectrum".into(), &serde_json::json!([])));
}

#[test]
fn paths_need_not_be_unicode() {
    let home = Home::new();
    let named = |bytes: &'static [u8]| OsStr::from_bytes(bytes);
    let zip = home.zip("a.zip", &[("Games/One #1.ch8", SPIN), ("two.ch8", b"\x60\x01\x12\x02")]);
    fs::rename(zip, home.path(named(b"\xC8\xE3\xF0\xFB #2.zip"))).unwrap();
    let game = named(b"\xC8\xE3\xF0\xFB #2.zip#games/one #1.CH8");
    let run = home.command(&["run", "--frames", "1", "--dump"]).arg(named(b"cpu=\xFF")).arg(game).status();
    assert!(run.unwrap().success());
    assert_eq!(fs::read(home.path(named(b"\xFF"))).unwrap()[0x200..0x204], [0x12, 0, 0, 0]);
    let check = home.command(&["cores", "check", "chip8"]).arg(game).output().unwrap();
    assert!(String::from_utf8_lossy(&check.stdout).contains("they do not disturb each other"), "{check:?}");
}

#[test]
fn a_zipped_tape_can_be_inserted() {
    let home = Home::new();
    let tape = b"\x03\x00\xFF\x2A\xD5";
    home.write("side b.tap", tape);
    home.zip("b.zip", &[README, ("side b.tap", tape)]);
    let state = |flags: &[&str]| {
        home.json(&[&["run", "--core", "spectrum", "--frames", "2"], flags].concat())["state_hash"].clone()
    };
    let loose = state(&["--insert", "1:tape=side b.tap"]);
    assert_eq!(state(&["--insert", "1:tape=b.zip"]), loose);
    assert_ne!(state(&[]), loose);
}
