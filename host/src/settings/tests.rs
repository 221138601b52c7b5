use super::editing::{Change, edited};
use super::sheet::Sheet;
use super::*;
use crate::folders::Folders;
use crate::input::Hotkey;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::path::Path;

const SAMPLE: &str = "# Mine\nvolume = 5 # quiet\n\n[keys]\n# Jump\nUp = \"2\" # not 5\n\"Left Shift\" = \"4\"\n\n[options]\nspeed = 9\n";

fn entries(text: &str) -> (Vec<String>, Vec<Option<usize>>) {
    let sheet = Sheet::parse(Path::new("a.toml"), text);
    let show =
        |entry: &sheet::Entry| format!("{}/{}={}", entry.table.join("."), entry.name, entry.list().unwrap().join(","));
    (sheet.entries.iter().map(show).collect(), sheet.faults.iter().map(|fault| fault.line).collect())
}

fn key(name: &str, value: Option<&str>) -> Change {
    Change::new(&["keys"], name, value.map(Into::into))
}

#[test]
fn the_built_in_files_have_no_mistakes() {
    assert_eq!(General::default().read(presets::general()), []);
    assert_eq!([presets::general(), presets::systems()].map(|sheet| sheet.faults.len()), [0, 0]);
}

#[test]
fn missing_and_curly_quotes_are_forgiven() {
    let typed = "scanlines = TRUE\n[ Keys ]\nLeft Shift = caps+5 # why\n. = “a”\n";
    assert_eq!(
        entries(typed),
        (["/scanlines=TRUE", "keys/Left Shift=caps+5", "keys/.=a"].map(String::from).into(), vec![])
    );
}

#[test]
fn a_file_pasted_from_a_chat_with_any_line_ends_reads_like_a_clean_one() {
    assert_eq!(entries(&format!("```toml\n{SAMPLE}```").replace('\n', "\r")), entries(SAMPLE));
}

#[test]
fn a_faulty_line_costs_that_line_alone() {
    let clean = entries(SAMPLE).0;
    for faulty in ["Down = \"8", "Down = [\"8\",", "Down", "Up = \"7\"", "= 3"] {
        let text = SAMPLE.replace("\"Left Shift\"", &format!("{faulty}\n\"Left Shift\""));
        assert_eq!(entries(&text), (clean.clone(), vec![Some(7)]), "{faulty}");
    }
}

#[test]
fn the_lines_under_a_faulty_heading_join_no_other_table() {
    let (read, faults) = entries(&SAMPLE.replace("[options]", "[options"));
    assert_eq!((read.as_slice(), faults), (&entries(SAMPLE).0[..3], vec![Some(9)]));
}

#[test]
fn an_edit_keeps_comments_spellings_and_line_ends() {
    let crlf = |text: &str| text.replace('\n', "\r\n");
    let (text, reverse) = edited(&crlf(SAMPLE), &[key("UP", Some("8"))]).unwrap();
    assert_eq!(text, crlf(&SAMPLE.replace("\"2\"", "\"8\"")));
    assert_eq!(edited(&text, &reverse).unwrap().0, crlf(SAMPLE));
}

#[test]
fn a_file_with_a_faulty_line_is_not_edited() {
    let error = edited(&SAMPLE.replace("\"4\"", "\"4"), &[key("Up", None)]).unwrap_err();
    assert!(error.to_string().starts_with("line 7: "), "{error}");
}

#[test]
fn a_file_in_another_encoding_is_not_edited_but_one_with_a_replacement_character_is() {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::under(home.path());
    let save_over = |text: &[u8]| {
        std::fs::write(UserSettings::path_in(&folders), text).unwrap();
        let mut settings = UserSettings::load(&folders);
        settings.general.volume = 7;
        settings.save().map(|()| std::fs::read_to_string(settings.path()).unwrap()).map_err(|it| format!("{it:#}"))
    };
    assert!(save_over(b"# caf\xE9\n").unwrap_err().contains("save it as UTF-8"));
    assert_eq!(save_over("# caf\u{FFFD}\n".as_bytes()).unwrap(), "# caf\u{FFFD}\nvolume = 7\n");
}

#[test]
fn general_settings_are_saved_as_differences_beside_another_hosts() {
    let home = tempfile::tempdir().unwrap();
    let load = || UserSettings::load(&Folders::under(home.path()));
    let (mut first, mut second) = (load(), load());
    first.general.volume = 7;
    first.general.hotkeys.set(Hotkey::Pause, vec!["F2".parse().unwrap()]);
    second.general.library.push("/games/\"old\"\n#".into());
    first.save().and_then(|()| second.save()).unwrap();
    assert!(first.refresh() && !first.refresh());
    assert_eq!((first.general.volume, first.general.library.len(), &first.general), (7, 1, &load().general));
    assert_eq!(first.general.hotkeys.chords(Hotkey::Save), []);
    assert!(!std::fs::read_to_string(first.path()).unwrap().contains("scanlines"));
}

#[test]
fn a_wrong_general_setting_is_named_and_the_rest_applies() {
    let sheet = Sheet::parse(
        Path::new("a.toml"),
        "volme = 1\ndead-zone = 99\nScan_Lines = \"On\"\n[hotkeys]\nsave = \"F22x\"\n",
    );
    let mut general = General::default();
    let problems: Vec<_> = general.read(&sheet).iter().map(Problem::to_string).collect();
    let expected = [
        "a.toml: line 1: no setting is called \"volme\"; did you mean volume?",
        "a.toml: line 2: dead-zone cannot be 99; it takes a whole number from 0 to 90",
        "a.toml: line 5: no key or button is called \"F22x\"; did you mean F22?",
    ];
    assert_eq!(
        (problems, general),
        (expected.map(String::from).into(), General { scanlines: true, ..General::default() })
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() })]

    #[test]
    fn damage_never_costs_the_lines_above_it(at in 25..SAMPLE.len(), damage in "[\\[\\]{}\"'=.,#\\\\ a1\n\r“]{1,8}") {
        let text = format!("{}{damage}{}", &SAMPLE[..at], &SAMPLE[at..]);
        let sheet = Sheet::parse(Path::new("a.toml"), &text);
        prop_assert_eq!(sheet.setting("volume").map(|entry| entry.line), Some(2));
        prop_assert!(sheet.faults.iter().all(|fault| (2..=syntax::lines(&text).count()).contains(&fault.line.unwrap())));
    }

    #[test]
    fn edits_keep_every_comment_and_can_be_undone(
        edits in prop::collection::vec((prop::sample::select(&["up", "LShift", "#", "\\", "Pad1 A"]), prop::option::of("\\PC{0,6}")), 1..8)
    ) {
        let changes: Vec<_> = edits.iter().map(|(name, value)| key(name, value.as_deref())).collect();
        let (text, reverse) = edited(SAMPLE, &changes).unwrap();
        prop_assert!(["# Mine", "# quiet", "# Jump", "# not 5"].iter().all(|comment| text.contains(comment)), "{text}");
        let values = |text: &str| {
            let mut values: Vec<_> = entries(text).0.iter().map(|it| it.split_once('=').unwrap().1.to_owned()).collect();
            values.sort();
            values
        };
        prop_assert_eq!(values(&edited(&text, &reverse).unwrap().0), values(SAMPLE));
    }

    #[test]
    fn a_typed_poke_is_refused_or_survives_the_settings_file(typed in "(hold )?((POKE )?(ram )?[$#]?[0-9a]{1,5}[, =]+[0-9]{1,3}[:;]?){1,3}") {
        if let Ok(code) = typed.parse::<crate::cheats::Code>() {
            prop_assert_eq!(code.to_string().parse::<crate::cheats::Code>().unwrap(), code);
        }
    }
}
