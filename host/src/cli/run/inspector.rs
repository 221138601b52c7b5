//! `--trace` and `--break`: each frame is first tried out step by step, and then run in the ordinary way.

use crate::cli::disasm::SymbolArgs;
use anyhow::{Context, Result};
use corebay::api::extension::debugging::{Breakpoint, Inspect, PartialPicture, RunSteps, Traced};
use corebay::debugger::{Spec, Vocabulary};
use corebay::files::cannot_write;
use corebay::picture::Picture;
use corebay::play::Machine;
use corebay::plugin::Cue;
use corebay::text;
use serde_json::{Map, Value, json};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

/// Bounds the size of a reply that carries a trace.
const STEPS_PER_CALL: u64 = 20_000;

#[derive(clap::Args)]
pub struct InspectorArgs {
    /// Write a line for every instruction, with the registers before it
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Stop here, say why and print the registers: ADDRESS, read|write|access|in|out FROM[-TO], an event,
    /// line N or frame N, then perhaps "if a == 3 and [0x80] < 2"
    #[arg(long = "break", value_name = "SPEC", conflicts_with = "record")]
    breaks: Vec<String>,
    #[command(flatten)]
    symbols: SymbolArgs,
}

pub struct Inspector<'a> {
    vocabulary: Vocabulary,
    breakpoints: Vec<(&'a str, Breakpoint)>,
    frames: Vec<(&'a str, u64)>,
    trace: Option<(BufWriter<File>, &'a Path)>,
    /// The breakpoint that was hit, and why.
    stop: Option<(&'a str, String)>,
}

impl<'a> Inspector<'a> {
    /// `None` if there is nothing to trace or break on.
    pub fn new(arguments: &'a InspectorArgs, machine: &mut Machine) -> Result<Option<Self>> {
        if arguments.trace.is_none() && arguments.breaks.is_empty() {
            return Ok(None);
        }
        let vocabulary = arguments.symbols.vocabulary(machine)?;
        let (mut breakpoints, mut frames) = (Vec::new(), Vec::new());
        for text in &arguments.breaks {
            match vocabulary.parse_spec(text)? {
                Spec::Breakpoint(breakpoint) => breakpoints.push((text.as_str(), breakpoint)),
                Spec::Frame(frame) => frames.push((text.as_str(), frame)),
            }
        }
        let create = |path: &'a Path| {
            File::create(path).map(|file| (BufWriter::new(file), path)).with_context(|| cannot_write(path))
        };
        Ok(Some(Self {
            vocabulary,
            breakpoints,
            frames,
            trace: arguments.trace.as_deref().map(create).transpose()?,
            stop: None,
        }))
    }

    /// Whether a breakpoint is hit in this frame. If so the machine stays there, and `picture` is as far as
    /// it is drawn; if not the machine is back at the frame's start.
    pub fn stops_in(&mut self, machine: &mut Machine, frame: u64, cue: &Cue, picture: &mut Picture) -> Result<bool> {
        let core = &mut *machine.core;
        self.stop = self.frames.iter().find(|&&(_, at)| at == frame).map(|&(text, _)| (text, "reached".into()));
        let start = core.save_state()?;
        cue.pokes.iter().try_for_each(|poke| core.ask(&poke.to_call()))?;
        let mut run = RunSteps {
            input: cue.input(),
            limit: Some(STEPS_PER_CALL),
            breakpoints: self.breakpoints.iter().map(|(_, breakpoint)| breakpoint.clone()).collect(),
            from_the_start: frame == 0,
            trace: self.trace.is_some(),
            ..RunSteps::default()
        };
        while self.stop.is_none() {
            let outcome = core.ask(&run)?;
            self.write_trace(frame, &outcome.trace)?;
            if let Some(hit) = outcome.hit {
                let (text, _) =
                    self.breakpoints.get(hit.breakpoint).context("the core hit a breakpoint that is not set")?;
                self.stop = Some((text, self.vocabulary.explain(&hit, &core.ask(&Inspect {})?.next)));
            } else if outcome.frame_ended || outcome.halt.is_some() {
                core.load_state(&start)?;
                return Ok(false);
            }
            run.from_the_start = false;
        }
        *picture = Picture::from_words(core.ask(&PartialPicture {})?)?;
        Ok(true)
    }

    /// Why the run stopped, if a breakpoint did it: as lines, and as JSON.
    pub fn report(&self, machine: &mut Machine, frame: u64) -> Result<Option<([String; 3], Value)>> {
        let Some((text, reason)) = &self.stop else { return Ok(None) };
        let now = machine.core.ask(&Inspect {})?;
        let names = self.vocabulary.target.registers.iter().map(|register| register.name.clone());
        let registers: Map<_, _> = names.zip(now.registers.iter().map(|&value| value.into())).collect();
        let lines = [
            format!("Break \"{text}\" in {}: {reason}", Vocabulary::time(frame, now.beam)),
            self.vocabulary.registers(&now.registers),
            self.vocabulary.listing(&now.next),
        ];
        let (line, cycle) = now.beam.map(|beam| (beam.line, beam.cycle)).unzip();
        let report = json!({
            "spec": text, "reason": reason, "frame": frame, "line": line, "cycle": cycle,
            "pc": now.next.address, "registers": registers,
        });
        Ok(Some((lines, report)))
    }

    fn write_trace(&mut self, frame: u64, steps: &[Traced]) -> Result<()> {
        let Some((file, path)) = &mut self.trace else { return Ok(()) };
        let write = |Traced { instruction, registers, beam }: &Traced| {
            let beam = beam.map_or(String::new(), |beam| format!(" {:3} {:3}", beam.line, beam.cycle));
            let listing = text::printable(&self.vocabulary.listing(instruction));
            writeln!(file, "{frame:5}{beam}  {listing:42} {}", self.vocabulary.registers(registers))
        };
        steps.iter().try_for_each(write).and_then(|()| file.flush()).with_context(|| cannot_write(path))
    }
}
