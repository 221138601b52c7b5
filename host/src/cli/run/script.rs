//! What `corebay run` does to the machine, and at which frames.

use crate::cli::game_args::{pair, path_pair};
use anyhow::{Context, Result, bail, ensure};
use clap::builder::TypedValueParser;
use corebay::api::extension::keyboard::TypeText;
use corebay::api::extension::media::{InsertMedium, OperateDrive, SeekMedium};
use corebay::api::extension::memory::CPU;
use corebay::api::{ControlKind, Descriptor, File};
use corebay::cheats::Cheats;
use corebay::content::{Content, Origin, archive};
use corebay::files;
use corebay::plugin::{Cue, Poke, Prober, Step};
use corebay::settings::GameSettings;
use corebay::text::number;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

type Held = Vec<(u16, i16)>;
type Timed<T> = (u64, T);
pub type Spanned = (RangeInclusive<u64>, String);

/// Frames count from 0 in this run.
#[derive(clap::Args)]
pub struct ScriptArgs {
    /// Hold a control of the machine, or several joined by +, through both frames; an axis takes CONTROL=VALUE
    #[arg(long, value_name = "FROM[-TO]:CONTROL", value_parser = spanned)]
    press: Vec<Spanned>,
    /// Hold a key or a pad's button, such as Up or 'Pad1 A', through this game's key map
    #[arg(long = "key", value_name = "FROM[-TO]:KEY", value_parser = spanned)]
    pub keys: Vec<Spanned>,
    /// Type on the machine's keyboard; \n is Enter
    #[arg(long = "type", value_name = "FRAME:TEXT", value_parser = timed)]
    texts: Vec<Timed<String>>,
    /// Write to the CPU's address space before that frame
    #[arg(long, value_name = "FRAME:ADDRESS=VALUE", value_parser = poke)]
    poke: Vec<Timed<Poke>>,
    /// Write a cheat that `corebay info` lists before that frame; one that asks for a value takes NAME=VALUE
    #[arg(long, value_name = "FRAME:NAME", value_parser = timed)]
    cheat: Vec<Timed<String>>,
    /// Reset the machine before that frame
    #[arg(long, value_name = "FRAME", value_parser = number::<u64>)]
    reset: Vec<u64>,
    /// Put a tape or disk into a drive: a file, a zip with one, or ZIP#ENTRY
    #[arg(long, value_name = "FRAME:DRIVE=FILE", value_parser = timed_path())]
    insert: Vec<Timed<(String, PathBuf)>>,
    /// Work a drive: an action such as play, stop or rewind, or the number of a block to go to
    #[arg(long, value_name = "FRAME:DRIVE=ACTION", value_parser = timed_pair)]
    media: Vec<Timed<(String, String)>>,
}

pub struct Script {
    presses: Vec<(RangeInclusive<u64>, Held)>,
    held_pokes: Vec<Timed<Poke>>,
    events: BTreeMap<u64, Vec<Step>>,
}

impl Script {
    pub fn new(arguments: &ScriptArgs, settings: &GameSettings, prober: &Prober) -> Result<Self> {
        let core = settings.core();
        let press = |(frames, controls): &Spanned| Ok((frames.clone(), held(core, controls)?));
        let presses = arguments.press.iter().map(press).collect::<Result<_>>()?;
        let mut events = BTreeMap::<_, Vec<_>>::new();
        let mut add = |frame: &u64, step| events.entry(*frame).or_default().push(step);
        for frame in &arguments.reset {
            add(frame, Step::Reset);
        }
        for (frame, (drive, path)) in &arguments.insert {
            add(frame, Step::call(&InsertMedium { drive: drive.clone(), file: medium(path, prober)? })?);
        }
        for (frame, (drive, action)) in &arguments.media {
            let (drive, action) = (drive.clone(), action.clone());
            let step = match number(&action) {
                Ok(position) => Step::call(&SeekMedium { drive, position }),
                Err(_) => Step::call(&OperateDrive { drive, action }),
            };
            add(frame, step?);
        }
        for (frame, poke) in &arguments.poke {
            add(frame, Step::call(&poke.to_call())?);
        }
        let (cheats, mut held_pokes) = (Cheats::new(settings), Vec::new());
        for (frame, name) in &arguments.cheat {
            let (index, value) = match name.rsplit_once('=').filter(|_| cheats.find(name).is_err()) {
                Some((name, value)) => (cheats.find(name)?, Some(number(value)?)),
                None => (cheats.find(name)?, None),
            };
            let cheat = &cheats.list()[index];
            for poke in cheat.writes(value)? {
                add(frame, Step::call(&poke.to_call())?);
                held_pokes.extend(cheat.holds.then_some((*frame, poke)));
            }
        }
        for (frame, text) in &arguments.texts {
            add(frame, Step::call(&TypeText { text: text.replace("\\n", "\n") })?);
        }
        Ok(Self { presses, held_pokes, events })
    }

    pub fn events(&self, frame: u64) -> &[Step] {
        self.events.get(&frame).map_or(&[], Vec::as_slice)
    }

    pub fn cue(&self, frame: u64) -> Cue {
        let active = self.presses.iter().filter(|(frames, _)| frames.contains(&frame));
        let held: BTreeMap<_, _> = active.flat_map(|(_, held)| held.iter().copied()).collect();
        let pokes = self.held_pokes.iter().filter(|(from, _)| *from <= frame).map(|(_, poke)| poke.clone());
        Cue { held: held.into_iter().collect(), pokes: pokes.collect() }
    }
}

fn medium(path: &Path, prober: &Prober) -> Result<File> {
    match Origin::parse(path) {
        // Unlike a game, it may be empty.
        Origin::File(path) if !archive::is_archive(&path) => files::load(&path),
        origin => Content::load(&origin, prober)?.file.context("it is no tape or disk"),
    }
}

/// Reads `CONTROL`, `CONTROL=VALUE`, or several joined by `+`.
pub fn held(core: &Descriptor, controls: &str) -> Result<Held> {
    let one = |text: &str| {
        let (name, value) = text.split_once('=').map_or((text, None), |(name, value)| (name, Some(value)));
        let Some(index) = core.control(name.trim()) else {
            let names: Vec<_> = core.controls.iter().map(|control| control.name.as_str()).collect();
            bail!("{} has no control called {name}; there are: {}", core.id, names.join(", "));
        };
        let value = match value {
            Some(value) => number(value)?,
            None if core.controls[index].kind == ControlKind::Button => 1,
            None => bail!("{name} takes a value from -32767 to 32767, as in {name}=1000"),
        };
        Ok((index as u16, value))
    };
    controls.split('+').map(one).collect()
}

fn timed(text: &str) -> Result<Timed<String>> {
    let (frame, rest) = text.split_once(':').context("it does not start with a frame and a colon")?;
    Ok((number(frame)?, rest.into()))
}

fn timed_pair(text: &str) -> Result<Timed<(String, String)>> {
    let (frame, rest) = timed(text)?;
    Ok((frame, pair(&rest)?))
}

fn timed_path() -> impl TypedValueParser<Value = Timed<(String, PathBuf)>> {
    path_pair().try_map(|(text, path)| timed(&text).map(|(frame, drive)| (frame, (drive.trim().into(), path))))
}

fn spanned(text: &str) -> Result<Spanned> {
    let (frames, rest) = text.split_once(':').context("it does not start with frames and a colon")?;
    let (from, to) = frames.split_once('-').unwrap_or((frames, frames));
    let frames = number(from)?..=number(to)?;
    ensure!(!frames.is_empty(), "it ends before it starts");
    Ok((frames, rest.into()))
}

fn poke(text: &str) -> Result<Timed<Poke>> {
    let (frame, (address, value)) = timed_pair(text)?;
    Ok((frame, Poke { region: CPU.into(), offset: number(&address)?, value: number(&value)? }))
}
