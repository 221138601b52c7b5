//! Stepping both ways, breakpoints, symbols and the debugging commands.

use crate::support::{Home, assert_fails, play};
use corebay::api::Wanted;
use corebay::api::extension::debugging::{
    Breakpoint, DescribeTarget, Disassemble, Inspect, RunSteps, SetRegister, Trigger,
};
use corebay::api::extension::memory::{CPU, ListRegions, ReadMemory};
use corebay::debugger::{Debugger, Symbols};
use corebay::play::{Machine, Moment, OpenGame, Rebuilds};
use corebay::plugin::{Cue, Isolation, Poke};

/// A CHIP-8 loop that calls a subroutine, which counts in V0 and stores the count at 0x300 when it is 3.
const COUNTER: [u16; 8] = [0x2206, 0x7101, 0x1200, 0x7001, 0xA300, 0x4003, 0xF055, 0x00EE];

fn counter_home() -> Home {
    let home = Home::new();
    home.write("count.ch8", COUNTER.map(u16::to_be_bytes).concat());
    home.write("count.sym", "count 0206\ntotal 0300\n");
    home
}

fn attach(game: &mut OpenGame) -> Debugger {
    Debugger::attach(game, Symbols::for_game(&game.setup().content.origin, &[]).unwrap()).unwrap()
}

/// Lets the debugger finish what it has begun, and returns the program counter.
fn finish(debugger: &mut Debugger, game: &mut OpenGame) -> u32 {
    for _ in 0..2000 {
        debugger.proceed(game, &[]).unwrap();
    }
    assert!(debugger.is_paused());
    game.query(&Inspect {}).unwrap().next.address
}

#[test]
fn a_thousand_steps_forward_and_back_pass_through_the_same_states() {
    let home = Home::new();
    for demo in home.demos() {
        let mut game = home.open(&demo);
        play(&mut game, 150);
        // Start shortly before a frame's end, so that the steps cross it.
        let length = game.step(&[], None, &[]).unwrap().steps;
        game.go_to(Moment { frame: 150, steps: length.saturating_sub(400) }).unwrap();
        let (mut debugger, mut trail) = (attach(&mut game), Vec::new());
        for _ in 0..1000 {
            trail.push((game.moment(), game.state_hash().unwrap()));
            debugger.step(&mut game, &[]).unwrap();
        }
        assert!(game.moment().frame > 150, "{demo}");
        while let Some(earlier) = trail.pop() {
            debugger.step_back(&mut game).unwrap();
            assert_eq!((game.moment(), game.state_hash().unwrap()), earlier, "{demo}");
        }
    }
}

#[test]
fn stepping_and_looking_change_nothing() {
    let home = Home::new();
    for demo in home.demos() {
        let (mut plain, mut debugged) = (home.open(&demo), home.open(&demo));
        let mut hashes = Vec::new();
        for _ in 0..120 {
            plain.advance(&[1], Wanted::ALL);
            hashes.push(plain.state_hash().unwrap());
            debugged.step(&[1], Some(7), &[]).unwrap();
            debugged.query(&Inspect {}).unwrap();
            debugged.query(&Disassemble { from: 0xF00, to: 0xFFF }).unwrap();
            for region in debugged.query(&ListRegions {}).unwrap() {
                debugged
                    .query(&ReadMemory { length: region.size.min(0x4000), region: region.name, offset: 0 })
                    .unwrap();
            }
            debugged.advance(&[1], Wanted::ALL);
        }
        assert_eq!((debugged.state_hash().unwrap(), debugged.picture()), (hashes[119], plain.picture()), "{demo}");

        // In the past, frames are made of steps alone.
        debugged.go_to(Moment::default()).unwrap();
        for hash in hashes {
            assert!(debugged.step(&[], None, &[]).unwrap().frame_ended);
            assert_eq!(debugged.state_hash().unwrap(), hash, "{demo} at {:?}", debugged.moment());
        }
    }
}

#[test]
fn steps_go_over_into_and_out_of_a_call() {
    let home = counter_home();
    let mut game = home.open("count.ch8");
    let mut debugger = attach(&mut game);
    debugger.step_over(&mut game, &[]).unwrap();
    assert_eq!(finish(&mut debugger, &mut game), 0x202);
    for _ in 0..4 {
        debugger.step(&mut game, &[]).unwrap();
    }
    assert_eq!(finish(&mut debugger, &mut game), 0x208);
    debugger.step_out(&mut game).unwrap();
    assert_eq!(finish(&mut debugger, &mut game), 0x202);
    debugger.go_to_frame(&mut game, 9).unwrap();
    finish(&mut debugger, &mut game);
    assert_eq!(game.moment(), Moment { frame: 9, steps: 0 });
}

#[test]
fn a_bad_breakpoint_is_named_and_the_others_stay() {
    let home = counter_home();
    let mut game = home.open("count.ch8");
    let mut debugger = attach(&mut game);
    debugger.add_breakpoint("count if V0 >= 7 and [total] == 3").unwrap();
    for (text, cause) in [
        ("cuont", "the nearest label is count"),
        ("2FE", "for hex write $2FE"),
        ("write $20000", "past the last address"),
        ("count if v0", "compares nothing"),
        ("count if hl == 1", "not one of the registers"),
        ("out 254", "no ports"),
        ("event landing", "no such event"),
    ] {
        let error = format!("{:#}", debugger.add_breakpoint(text).unwrap_err());
        assert!(error.contains(text) && error.contains(cause), "{error}");
    }
    debugger.run(None);
    assert_eq!((finish(&mut debugger, &mut game), game.query(&Inspect {}).unwrap().registers[0]), (0x206, 7));
}

#[test]
fn the_last_writer_is_found_across_keyframes_and_the_future_is_kept() {
    let home = Home::new();
    // Writes 1 and then 2 to 0x300, and spins.
    home.write("twice.ch8", [0x6001, 0xA300, 0xF055, 0x6002, 0xA300, 0xF055, 0x120C].map(u16::to_be_bytes).concat());
    let mut game = home.open("twice.ch8");
    play(&mut game, 2000);
    let mut debugger = attach(&mut game);
    for writer in [0x20A, 0x204] {
        debugger.find_last_write(&mut game, 0x300).unwrap();
        assert_eq!(finish(&mut debugger, &mut game), writer);
    }
    assert!(debugger.message.contains("write to $0300 (value $01)"), "{}", debugger.message);
    debugger.find_last_write(&mut game, 0x300).unwrap();
    assert_eq!(finish(&mut debugger, &mut game), 0x204);
    assert!(debugger.message.starts_with("No instruction"));
    assert_eq!(game.timeline().span(), Some(0..=2000));
}

#[test]
fn skimming_finds_the_same_writes_and_reaches_the_same_state_as_stepping() {
    let home = Home::new();
    for demo in home.demos() {
        let mut machine = Machine::open(home.setup(&demo, &Isolation::InProcess)).unwrap();
        for _ in 0..150 {
            machine.run_frame(&Cue::default(), Wanted::NOTHING).unwrap();
        }
        let core = &mut *machine.core;
        let start = core.save_state().unwrap();
        let registers = core.ask(&DescribeTarget {}).unwrap().registers;
        let named = |name| registers.iter().position(|register| register.name == name);
        let values = core.ask(&Inspect {}).unwrap().registers;
        // Chips and RAM at the bottom of memory, and around the stack, which interrupts write to, or around I.
        let pointer = values[named("vf").and(named("i")).or(named("sp")).unwrap()];
        let (mut written, mut skimmed) = (0, 0);
        for address in (0..0x100).step_by(3).chain(pointer.saturating_sub(24)..pointer + 8) {
            let [stepped, fast] = [false, true].map(|skim| {
                core.load_state(&start).unwrap();
                let breakpoints = vec![Breakpoint::at(Trigger::Write, address)];
                let run = RunSteps { breakpoints, survey: true, skim, ..RunSteps::default() };
                let outcomes = [(); 4].map(|()| core.ask(&run).unwrap());
                skimmed += outcomes.iter().filter(|outcome| outcome.steps == 0).count();
                (outcomes.map(|outcome| outcome.hit), core.save_state().unwrap())
            });
            assert!(stepped == fast, "{demo} at {address:#x}");
            written += stepped.0.iter().flatten().count();
        }
        assert!(skimmed > 0 && (written > 0 || demo == "demo:chip8"), "{demo}: {skimmed}, {written}");
    }
}

#[test]
fn edits_in_the_middle_of_a_frame_join_the_history() {
    let home = counter_home();
    let mut game = home.open("count.ch8");
    play(&mut game, 30);
    game.go_to(Moment { frame: 20, steps: 3 }).unwrap();
    let before_edit = game.state_hash().unwrap();
    game.step(&[], Some(1), &[]).unwrap();
    game.perform(&SetRegister { index: 5, value: 0x77 }).unwrap();
    game.step(&[], Some(2), &[]).unwrap();
    game.perform(&Poke { region: CPU.into(), offset: 0x400, value: 9 }.to_call()).unwrap();
    play(&mut game, 4);
    let later = game.state_hash().unwrap();
    play(&mut game, 1);

    game.seek(24).unwrap();
    assert_eq!((game.state_hash().unwrap(), game.query(&Inspect {}).unwrap().registers[5]), (later, 0x77));
    game.go_to(Moment { frame: 20, steps: 4 }).unwrap();
    game.step_back().unwrap();
    assert_eq!(game.state_hash().unwrap(), before_edit);
}

#[test]
fn a_halt_is_pinned_to_its_instruction() {
    let home = Home::new();
    home.write("bad.ch8", [0x6001, 0x6102, 0x00EE].map(u16::to_be_bytes).concat());
    let mut game = home.open("bad.ch8");
    let mut debugger = attach(&mut game);
    debugger.run(None);
    assert_eq!(finish(&mut debugger, &mut game), 0x204);
    assert!(debugger.message.contains("204"), "{}", debugger.message);
}

#[test]
fn a_rebuilt_program_is_reloaded_and_its_breakpoints_follow_their_labels() {
    let home = counter_home();
    let mut game = home.open("count.ch8");
    let (mut debugger, mut rebuilds, catalog) = (attach(&mut game), Rebuilds::watch(&game), home.catalog());
    debugger.add_breakpoint("count").unwrap();
    play(&mut game, 5);
    assert!(!rebuilds.follow(&mut game, &catalog).unwrap());

    home.write("count.ch8", [0x6000, 0x6000, 0x6000, 0x6000, 0x7001, 0x1208].map(u16::to_be_bytes).concat());
    home.write("count.sym", "count 0208\n");
    assert_eq!([(); 3].map(|()| rebuilds.follow(&mut game, &catalog).unwrap()), [false, true, false]);
    let symbols = Symbols::for_game(&game.setup().content.origin, &[]).unwrap();
    debugger.reattach(&mut game, symbols).unwrap();
    debugger.run(None);
    assert_eq!(finish(&mut debugger, &mut game), 0x208);
}

#[test]
fn run_breaks_says_why_and_traces_each_instruction() {
    let home = counter_home();
    let run = ["run", "count.ch8", "--frames", "60", "--break", "write total if value == 3", "--trace", "trace"];
    let report = home.ok(&run);
    assert!(
        report.contains("at $020C made a write to $0300 (total) (value $03)") && report.contains("v0=03"),
        "{report}"
    );
    let trace = std::fs::read_to_string(home.path("trace")).unwrap();
    assert_eq!(trace.lines().count(), 7 + 7 + 5, "{trace}");
    assert_eq!(home.json(&run)["break"]["pc"], 0x20E);
    assert_eq!(home.json(&["run", "count.ch8", "--frames", "9", "--break", "0x200"])["break"]["frame"], 0);
    assert_fails(&home.output(&["run", "count.ch8", "--frames", "9", "--break", "write"]), &["count.ch8", "\"write\""]);

    for demo in home.demos() {
        let plain = ["run", &demo, "--frames", "20"];
        assert_eq!(home.json(&[&plain[..], &["--trace", "trace", "--break", "frame 99"]].concat()), home.json(&plain));
    }
}

#[test]
fn labels_come_from_each_assemblers_own_symbol_file() {
    let home = counter_home();
    home.write("a.dasm", " processor 6502\n org $206\nCount nop\n.local nop\nBack = -3\nName = \"x y\"\n");
    home.write("a.z80", " org $206\nCount: nop\n");
    home.write("a.s", ".org $206\n.export Count\nCount: nop\n");
    for (tools, file) in [
        ("dasm a.dasm -oa.out -sdasm.txt", "dasm.txt"),
        ("pasmo a.z80 a.out pasmo.txt", "pasmo.txt"),
        ("ca65 -g a.s && ld65 -t none a.o -Ln vice.txt --dbgfile debug.txt", "vice.txt"),
        ("true", "debug.txt"),
    ] {
        let built = std::process::Command::new("sh").args(["-c", tools]).current_dir(home.path("")).output().unwrap();
        assert!(built.status.success(), "{tools}: {built:?}");
        let output = home.output(&["disasm", "count.ch8", "0x200", "Count", "--symbols", file]);
        let listing = String::from_utf8(output.stdout).unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        let lines: Vec<_> = listing.lines().collect();
        assert!(
            lines[0].starts_with("0200  22 06") && lines[0].ends_with("Count") && lines[3] == "Count:",
            "{listing}"
        );
    }
}

#[test]
fn a_bank_switch_by_a_branchs_dummy_read_names_the_branch_the_read_and_the_page() {
    // The last 2 KB of an E7 cartridge. Crossing back from page $1F, the branch first reads $1FE9.
    const SOURCE: &str = "
        processor 6502
        org 0
        ds $3EE9, $FF
        rorg $1EE9
Landing jmp Landing
        ds $1F10 - *, $FF
Start   lda $1FE7
        lda $1FE0
        lda $1FE8
        ldx #1
Leap    bne Landing
        ds $1FFC - *, $FF
        word Start, Start
";
    let home = Home::new();
    home.write("leap.asm", SOURCE);
    let mut dasm = std::process::Command::new("dasm");
    assert!(
        dasm.args(["leap.asm", "-f3", "-oleap.a26", "-sleap.sym"])
            .current_dir(home.path(""))
            .output()
            .unwrap()
            .status
            .success()
    );
    let report = home.ok(&["run", "leap.a26", "--frames", "5", "--break", "bank-switch if x == 1 and pc == Landing"]);
    for part in ["bne Landing at $1F1B (Leap)", "dummy read of $1FE9", "in its cycle 4", "page 1"] {
        assert!(report.contains(part), "{part} is not in {report}");
    }
}
