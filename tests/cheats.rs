//! Cheats, and the files beside a game that bring cheats and keys.

use crate::support::{Home, assert_fails};
use corebay::api::Wanted;
use corebay::api::extension::memory::{CPU, ReadMemory};
use corebay::cheats::Cheats;
use corebay::play::OpenGame;
use serde_json::json;

const POK: &str = "NPatch\nM 8 40000 1 0\nZ 8 40001 2 0\nNLives\nZ 8 40002 256 0\nNTorn\nZ 8 40003\nY\n";
const ZXK: &str = "T:Caves\nF:caves.sna\nM:128\nK:EN;Q;A;O;P;M\nD:;Climb\n";

/// A snapshot that spins with interrupts off, and has 7, 8 and 9 from 40000 on.
fn snapshot() -> Vec<u8> {
    let mut memory = vec![0; 0x1_0000];
    memory[0x8000..0x8002].copy_from_slice(&[0x18, 0xFE]);
    memory[40000..40003].copy_from_slice(&[7, 8, 9]);
    memory[0xFF01] = 0x80;
    let mut header = [0; 27];
    (header[24], header[25]) = (0xFF, 1);
    [&header, &memory[0x4000..]].concat()
}

fn home() -> Home {
    let home = Home::new();
    home.write("caves.sna", snapshot());
    home.write("CAVES.POK", POK);
    home
}

fn peek(game: &mut OpenGame) -> Vec<u8> {
    game.query(&ReadMemory { region: CPU.into(), offset: 40000, length: 3 }).unwrap().into_vec()
}

#[test]
fn companions_are_found_beside_the_game_in_its_zip_and_in_a_collections_folder() {
    let home = home();
    home.zip(
        "zipped/a.zip",
        &[("caves.sna", &snapshot()), ("caves.scr", &[0; 6912]), ("extras/trainer.pok", POK.as_bytes())],
    );
    home.write("sorted/Caves.sna", snapshot());
    home.write("sorted/POKES/Caves (1984)(Someone).pok", POK);
    home.write("sorted/POKES/._Caves (1984)(Someone).pok", b"\0\x05\x16\x07");
    home.write("Caves 2.sna", snapshot());
    for game in ["caves.sna", "zipped/a.zip", "sorted/Caves.sna"] {
        assert_eq!(home.json(&["info", game])["cheats"], json!(["Patch", "Lives"]), "{game}");
    }
    assert_eq!(home.json(&["info", "Caves 2.sna"])["cheats"], json!([]));
    assert!(String::from_utf8_lossy(&home.output(&["info", "caves.sna"]).stderr).contains("CAVES.POK: line 7: "));
}

#[test]
fn a_vega_map_lies_under_the_users_keys() {
    let home = home();
    home.write("caves.zxk", ZXK.replace("128", "48"));
    let keys = home.json(&["keys", "caves.sna", "Down=z"]);
    assert_eq!(keys["title"], "Caves");
    assert_eq!(keys["bindings"]["Up"], json!({ "controls": "q", "from": "companion" }));
    assert_eq!((&keys["bindings"]["Down"]["controls"], &keys["descriptions"]["q"]), (&json!("z"), &json!("Climb")));
    assert_eq!(home.json(&["info", "caves.sna"])["reasons"]["model"], "set by a file beside the game");
}

#[test]
fn a_companions_text_reaches_the_terminal_as_text() {
    let home = home();
    home.write("caves.zxk", format!("T:\u{1b}[2J\nK:;Q\nD:;\u{1b}]0;{}", "long".repeat(20_000)));
    let shown = home.ok(&["keys", "caves.sna"]);
    assert!(shown.contains("\\u{1b}[2J") && !shown.contains('\u{1b}'));
}

#[test]
fn another_releases_vega_map_gives_its_keys_but_not_its_model() {
    let home = home();
    home.write("Caves (128K).zxk", ZXK);
    assert_eq!(home.json(&["keys", "caves.sna"])["bindings"]["Up"]["controls"], "q");
    assert_eq!(home.json(&["info", "caves.sna"])["options"]["model"], "48k");
}

#[test]
fn a_run_takes_cheats_by_name() {
    let home = home();
    std::fs::write(home.path("CAVES.POK"), &POK[..POK.find("NTorn").unwrap()]).unwrap();
    let run = |cheat| {
        home.output(&[
            "run",
            "caves.sna",
            "--frames",
            "2",
            "--cheat",
            "0:patch",
            "--cheat",
            cheat,
            "--dump",
            "cpu=dump",
        ])
    };
    assert_fails(&run("1:Lives"), &["Lives needs a value"]);
    assert_fails(&run("1:Live=5"), &["did you mean Lives?"]);
    assert!(run("1:Lives=5").status.success());
    assert_eq!(std::fs::read(home.path("dump")).unwrap()[40000..40003], [1, 2, 5]);
}

#[test]
fn a_cheat_stays_on_through_a_reset_and_a_restart_and_gives_the_bytes_back() {
    let home = home();
    let (mut game, mut settings) = home.open_with_settings("caves.sna");
    let mut cheats = Cheats::new(&settings);
    cheats.turn_on(0, None, &mut game, &mut settings).unwrap();
    assert!(cheats.list()[1].asks_value() && cheats.turn_on(1, None, &mut game, &mut settings).is_err());
    cheats.turn_on(1, Some(50), &mut game, &mut settings).unwrap();
    game.reset().unwrap();
    cheats.tend(&mut game, &mut settings).unwrap();
    assert_eq!(peek(&mut game), [1, 2, 50]);
    game.close();

    let (mut game, mut settings) = home.open_with_settings("caves.sna");
    assert!(game.resume());
    let mut cheats = Cheats::new(&settings);
    cheats.turn_off(0, &mut game, &mut settings).unwrap();
    cheats.tend(&mut game, &mut settings).unwrap();
    assert_eq!((peek(&mut game), cheats.list()[1].value()), (vec![7, 8, 50], Some(50)));
}

#[test]
fn a_cheat_that_is_turned_on_before_the_game_has_loaded_waits_for_it() {
    let home = home();
    let (mut game, mut settings) = home.open_with_settings("caves.sna");
    let mut cheats = Cheats::new(&settings);
    Cheats::poke(&mut game, "POKE 40000,0: POKE 40001,0").unwrap();
    cheats.turn_on(0, None, &mut game, &mut settings).unwrap();
    game.reset().unwrap();
    let mut after = |frames| {
        for _ in 0..frames {
            game.advance(&[], Wanted::NOTHING);
            cheats.tend(&mut game, &mut settings).unwrap();
        }
        peek(&mut game)
    };
    assert_eq!([after(20), after(100)], [[7, 8, 9], [1, 2, 9]]);
    cheats.turn_off(0, &mut game, &mut settings).unwrap();
    assert_eq!(peek(&mut game), [7, 8, 9]);
}

#[test]
fn cheats_whose_names_differ_only_in_spacing_are_kept_apart() {
    let home = home();
    let (mut game, mut settings) = home.open_with_settings("caves.sna");
    let mut cheats = Cheats::new(&settings);
    for (name, code) in [("Уровень 1-2", "40000,1"), ("Уровень 12", "40001,2"), ("УРОВЕНЬ 12", "40002,3")]
    {
        cheats.add(name, &code.parse().unwrap(), &mut game, &mut settings).unwrap();
    }
    let kept = Cheats::new(&home.open_with_settings("caves.sna").1);
    let on: Vec<_> = kept.list().iter().filter(|it| it.is_on()).map(|it| (&*it.name, it.pokes[0].offset)).collect();
    assert_eq!((on, peek(&mut game)), (vec![("Уровень 1-2", 40000), ("Уровень 12", 40002)], vec![1, 8, 3]));
}

#[test]
fn a_typed_poke_is_written_whole_or_not_at_all() {
    let mut game = home().open("caves.sna");
    assert!(Cheats::poke(&mut game, "40000,1; 100,1").unwrap_err().to_string().contains("ROM"));
    assert_eq!(peek(&mut game), [7, 8, 9]);
}

#[test]
fn the_users_own_cheat_holds_a_counter_on_any_core_until_it_is_removed() {
    let home = Home::new();
    // Waits for a frame and adds 1 to the byte at 0x300, over and over.
    let program =
        [0xA3, 0, 0xF0, 0x65, 0x70, 1, 0xA3, 0, 0xF0, 0x55, 0x61, 1, 0xF1, 0x15, 0xF1, 7, 0x31, 0, 0x12, 0x0E, 0x12, 0];
    home.write("count.ch8", program);
    let counter = |game: &mut OpenGame| {
        for _ in 0..30 {
            game.advance(&[], Wanted::NOTHING);
        }
        game.query(&ReadMemory { region: CPU.into(), offset: 0x300, length: 1 }).unwrap()[0]
    };
    let (mut game, mut settings) = home.open_with_settings("count.ch8");
    Cheats::new(&settings)
        .add("Time \"stands\"", &"hold ram 0x300,99".parse().unwrap(), &mut game, &mut settings)
        .unwrap();

    let (mut game, mut settings) = home.open_with_settings("count.ch8");
    let mut cheats = Cheats::new(&settings);
    cheats.tend(&mut game, &mut settings).unwrap();
    assert!((99..=101).contains(&counter(&mut game)));
    cheats.remove(0, &mut game, &mut settings).unwrap();
    assert!(counter(&mut game) > 105 && cheats.list().is_empty() && settings.problems().is_empty());
}
