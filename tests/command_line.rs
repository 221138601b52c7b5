//! The commands, and what they say about bad input.

use crate::support::{Home, assert_fails};

#[test]
fn unusable_files_are_named_with_the_cause() {
    let home = Home::new();
    home.write("empty.ch8", []);
    home.write("notes.txt", "Dear diary, today I played nothing at all.\n".repeat(9));
    home.write("broken.zip", b"PK\x03\x04 and no more");
    std::fs::File::create(home.path("huge.tap")).unwrap().set_len(1 << 40).unwrap();
    std::fs::create_dir(home.path("folder")).unwrap();
    for (file, cause) in [
        ("empty.ch8", "empty"),
        ("notes.txt", "no core recognises"),
        ("broken.zip", "damaged"),
        ("huge.tap", "128 MiB"),
        ("folder", "a folder"),
        ("absent.a26", "No such file"),
    ] {
        assert_fails(&home.output(&["run", file, "--frames", "1"]), &[file, cause]);
    }
}

#[test]
fn a_mistyped_argument_gets_one_line() {
    let home = Home::new();
    assert_eq!(home.json(&["cores"]).as_array().unwrap().iter().filter(|core| core["refused"].is_string()).count(), 0);
    home.write("game", "x");
    assert_fails(&home.output(&["run", "game"]), &["--frames"]);
    assert_fails(&home.output(&["run", "game", "--frames", "ten"]), &["ten", "not a decimal"]);
    assert_fails(&home.output(&["run", "game", "--frames", "1", "--press", "9-2:a"]), &["ends before it starts"]);
    assert_fails(&home.output(&["run", "game", "--frames", "1", "--core", "zx81"]), &["no core is called zx81"]);
}

#[test]
fn bad_options_controls_and_regions_list_the_valid_ones() {
    let home = Home::new();
    for (flag, value, words) in [
        ("--option", "sped=1", &["sped", "platform, speed"][..]),
        ("--option", "platform=nes", &["nes", "vip, chip48"]),
        ("--option", "speed=fast", &["fast", "a number from 1"]),
        ("--press", "0:fire", &["fire", "0, 1, 2"]),
        ("--dump", "vram=x", &["vram", "ram"]),
        ("--poke", "0:0x100000=1", &["past the end"]),
        ("--type", "0:hello", &["does not support typing"]),
    ] {
        assert_fails(
            &home.output(&["run", "demo:chip8", "--frames", "1", flag, value]),
            &[words, &["demo:chip8"]].concat(),
        );
    }
}

#[test]
fn presses_and_pokes_land_on_their_frames_and_outputs_are_written() {
    let home = Home::new();
    // Once a frame: add 1 to V0 if key 5 is down, store V0 at 0x300, and sound the buzzer.
    home.write("count.ch8", b"\x61\x05\xE1\xA1\x70\x01\xA3\x00\xF0\x55\xF1\x18\xD0\x01\x12\x02");
    let script = ["--option", "platform=VIP", "--press", "3-9:5", "--press", "20:5", "--poke", "4:0x310=0xAB"];
    let outputs = ["--dump", "cpu=cpu", "--screenshot", "new folder/a.png", "--audio", "a.wav"];
    let run = home.json(&[&["run", "count.ch8", "--frames", "30"], &script[..], &outputs].concat());
    let memory = std::fs::read(home.path("cpu")).unwrap();
    assert_eq!((memory[0x300], memory[0x310]), (8, 0xAB));

    let png = std::fs::read(home.path("new folder/a.png")).unwrap();
    let picture = corebay::picture::Picture::from_png(&png, corebay::api::FrameInfo::default()).unwrap();
    assert_eq!(run["picture_hash"], format!("{:016x}", picture.hash()));
    let mut sound = hound::WavReader::open(home.path("a.wav")).unwrap();
    assert_eq!(sound.duration(), sound.spec().sample_rate / 2);
    assert!(sound.samples::<i16>().any(|sample| sample.unwrap() > 1000));
}

#[test]
fn a_failed_run_leaves_the_old_sound_file_and_a_run_of_no_frames_writes_an_empty_one() {
    let home = Home::new();
    // Waits five frames and meets an invalid opcode.
    home.write("halt.ch8", b"\x60\x05\xF0\x15\xF0\x07\x30\x00\x12\x04\xFF\xFF");
    let old = home.write("a.wav", "old");
    assert_fails(&home.output(&["run", "halt.ch8", "--frames", "30", "--audio", "a.wav"]), &["invalid opcode"]);
    assert_eq!(std::fs::read(&old).unwrap(), b"old");
    home.ok(&["run", "halt.ch8", "--frames", "0", "--audio", "a.wav"]);
    assert_eq!(hound::WavReader::open(old).unwrap().duration(), 0);
}

#[test]
fn what_a_game_stores_outlives_the_run_and_its_former_version_is_kept() {
    let home = Home::new();
    // Reads flag register 0, adds 1, and writes it back and to 0x300.
    home.write("score.sc8", b"\xF0\x85\x70\x01\xF0\x75\xA3\x00\xF0\x55\x12\x0A");
    let score = |flags: &[&str]| {
        home.ok(&[&["run", "score.sc8", "--frames", "3", "--dump", "cpu=cpu"], flags].concat());
        std::fs::read(home.path("cpu")).unwrap()[0x300]
    };
    assert_eq!([score(&[]), score(&[]), score(&["--no-saves"]), score(&[])], [1, 2, 1, 3]);
    let folder = home.path("saves").join(home.json(&["info", "score.sc8"])["content"].as_str().unwrap());
    assert_eq!(std::fs::read(&corebay::files::list(&folder.join("previous"))[0]).unwrap()[0], 2);
}

#[test]
fn the_manual_has_a_page_for_each_command() {
    let home = Home::new();
    home.ok(&["man", "pages"]);
    assert!(std::fs::read_to_string(home.path("pages/corebay-run.1")).unwrap().contains("screenshot"));
    assert!(!home.path("pages/corebay-serve-core.1").exists());
}

#[test]
fn bench_reports_each_game() {
    let report = Home::new().json(&["bench", "demo:chip8", "demo:chip8", "--frames", "50", "--play", "5,7+6"]);
    assert_eq!((report.as_array().unwrap().len(), &report[1]["frames"]), (2, &50.into()));
    assert!(report[0]["fps"].as_f64().unwrap() > 0.0);
}

#[test]
fn bench_runs_the_same_frames_through_each_interface_and_on_the_peers_that_fit() {
    let home = Home::new();
    home.write("cores/faulty.so", crate::support::faulty_build(1, 1));
    let flags = ["--frames", "150", "--play", "Pad1 A", "--option", "speed=100", "--peer", "chip8", "--peer", "faulty"];
    let report = home.json(&[&["bench", "demo:chip8", "--interfaces"], &flags[..]].concat());
    let rows = report.as_array().unwrap();
    assert_eq!(rows.iter().map(|row| &row["interface"]).collect::<Vec<_>>(), ["native", "child", "libretro", "native"]);
    assert!(rows.iter().all(|row| row["frames"] == 150));
}
