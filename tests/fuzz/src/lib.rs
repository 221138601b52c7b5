//! What the fuzzer does to any core. A panic, a hang, runaway memory or a broken promise is a finding.

use corebay_plugin_api::extension::debugging::Activity;
use corebay_plugin_api::{Core, File, Input, Launch, Wanted};
use std::any::Any;
use std::cell::RefCell;
use std::sync::LazyLock;

/// What the fuzzer's bytes stand for, as given to the run script.
pub static KIND: LazyLock<String> = LazyLock::new(|| std::env::var("FUZZ_KIND").expect("FUZZ_KIND is set"));

/// The bytes are a state of the core's demo if the kind is `state`, and else a file with that extension.
pub fn exercise<C: Core>(bytes: &[u8]) {
    let descriptor = C::describe();
    let file = File::new(format!("game.{}", *KIND), bytes);
    if descriptor.companions.contains(&KIND) {
        let _ = C::read_companion(&file);
    } else if *KIND == "state" {
        with_demo(|core: &mut C, start| match core.load_state(bytes) {
            Ok(()) => play(core, bytes),
            Err(_) => assert!(state(core) == start, "a refused state changed the machine"),
        });
    } else {
        C::probe(&file);
        // Opening a tape boots the machine, which takes far longer than the rest. So most are only inserted.
        if !bytes.len().is_multiple_of(16) && with_demo(|core: &mut C, _| insert(core, &file)) {
            return;
        }
        let option = std::env::var("FUZZ_OPTION").unwrap_or_default();
        let options = option.split_once('=').map(|(key, value)| (key.into(), value.into())).into_iter().collect();
        if let Ok((mut core, _)) = C::open(&Launch { content: Some(file), options, ..Launch::default() })
            && std::env::var_os("FUZZ_OPEN_ONLY").is_none()
        {
            play(&mut core, bytes);
        }
    }
}

/// Lends the demo, which is opened only once, at its start, and that state.
fn with_demo<C: Core, R>(work: impl FnOnce(&mut C, &[u8]) -> R) -> R {
    thread_local!(static DEMO: RefCell<Option<Box<dyn Any>>> = RefCell::default());
    DEMO.with_borrow_mut(|demo| {
        let demo = demo.get_or_insert_with(|| {
            let launch = Launch { content: Some(C::describe().demos[0].file.clone()), ..Launch::default() };
            let (mut core, _) = C::open(&launch).expect("the demo opens");
            Box::new((state(&mut core), core))
        });
        let (start, core): &mut (Vec<u8>, C) = demo.downcast_mut().expect("a program fuzzes one core");
        core.load_state(start).expect("the core takes its own state");
        work(core, start)
    })
}

/// Says whether there is a drive for the file.
fn insert(core: &mut impl Core, file: &File) -> bool {
    let Some(media) = core.media() else { return false };
    let Some(drive) = media.drives().iter().position(|drive| drive.extensions.contains(&KIND)) else { return false };
    if media.insert(drive, file).is_ok() {
        play(core, &file.bytes);
    }
    true
}

fn state(core: &mut impl Core) -> Vec<u8> {
    let mut state = Vec::new();
    core.save_state(&mut state).expect("a state can always be saved");
    state
}

fn play(core: &mut impl Core, bytes: &[u8]) {
    let input: Vec<i16> = bytes.iter().rev().take(64).map(|&byte| (byte % 5 == 1).into()).collect();
    let run = |core: &mut _, wanted| (0..2).all(|_| Core::run_frame(core, Input(&input), wanted).is_ok());
    run(core, Wanted::ALL);
    use_extensions(core, bytes.len());

    let start = state(core);
    let ran = run(core, Wanted::ALL);
    let end = state(core);
    core.load_state(&start).expect("the core takes its own state");
    assert_eq!(run(core, Wanted::NOTHING), ran);
    assert!(state(core) == end, "the same frames from the same state ended differently");
}

fn use_extensions(core: &mut impl Core, dice: usize) {
    if let Some(media) = core.media() {
        for (index, drive) in media.drives().iter().enumerate() {
            if let Some(position) = dice.checked_rem(drive.marks.len().max(drive.length.min(9) as usize)) {
                let _ = media.seek(index, position as u32);
            }
            if media.drives()[index].actions.iter().any(|action| action == "play") {
                let _ = media.act(index, "play");
            }
        }
    }
    if let Some(export) = core.export().filter(|_| dice.is_multiple_of(8)) {
        for format in export.formats().iter().filter(|format| !format.recording) {
            let _ = export.write(&format.extension);
        }
    }
    if let Some(polling) = core.polling() {
        polling.polled();
    }
    if let Some(storage) = core.storage() {
        storage.stored();
    }
    if let Some(machine) = core.debugging() {
        machine.chips();
        if dice.is_multiple_of(4) {
            machine.skim(Input::default(), dice as u32);
        }
        for _ in 0..8 {
            machine.disassemble(machine.program_counter());
            let _ = machine.step(Input::default(), &mut Activity::default());
        }
    }
}
