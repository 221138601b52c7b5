//! Cheats: those in files beside a game, and the user's own.

mod code;
mod record;

pub use code::Code;

use crate::api::CheatPoke;
use crate::api::extension::memory::ReadMemory;
use crate::play::{OpenGame, Status};
use crate::plugin::Poke;
use crate::settings::{CHEATS_ON, GameSettings, OWN_CHEATS};
use crate::text;
use anyhow::{Context, Result, ensure};
use record::Record;
use std::collections::HashMap;

/// Bytes that have stayed the same for this long are the game, and not a tape that is still loading.
const SETTLED_FRAMES: u64 = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct Cheat {
    /// One printable line, and unique in its list.
    pub name: String,
    pub pokes: Vec<CheatPoke>,
    /// The user made it, and can remove it.
    pub is_own: bool,
    /// See [`Code::holds`].
    pub holds: bool,
    on: Option<Record>,
    /// Unknown bytes at the cheat's places, and the frame at which they were first seen.
    waiting: Option<(Vec<u8>, u64)>,
}

impl Cheat {
    pub fn is_on(&self) -> bool {
        self.on.is_some()
    }

    /// Whether to ask the player for a value, such as the number of lives, before turning it on.
    pub fn asks_value(&self) -> bool {
        self.pokes.iter().any(|poke| poke.value.is_none())
    }

    /// The player's answer, while the cheat is on.
    pub fn value(&self) -> Option<u8> {
        self.on.as_ref()?.value
    }

    /// What turning it on writes.
    pub fn writes(&self, answer: Option<u8>) -> Result<Vec<Poke>> {
        let values = self.pokes.iter().map(|poke| poke.value.or(answer)).collect::<Option<Vec<_>>>();
        Ok(self.with(&values.with_context(|| format!("{} needs a value from 0 to 255", self.name))?))
    }

    fn with(&self, values: &[u8]) -> Vec<Poke> {
        let poke = |(at, &value): (&CheatPoke, &u8)| Poke { region: at.region.clone(), offset: at.offset, value };
        self.pokes.iter().zip(values).map(poke).collect()
    }

    fn read(&self, game: &mut OpenGame) -> Result<Vec<u8>> {
        let read = |at: &CheatPoke| {
            let bytes = game.query(&ReadMemory { region: at.region.clone(), offset: at.offset, length: 1 })?;
            bytes.first().copied().context("the core returned no byte")
        };
        self.pokes.iter().map(read).collect()
    }
}

/// The list follows the game's settings, where the user's own cheats and those that are on are kept.
#[derive(Clone, Debug, Default)]
pub struct Cheats {
    list: Vec<Cheat>,
    /// The tables of the settings that the list was made from.
    notes: [Vec<(String, String)>; 2],
}

impl Cheats {
    pub fn new(settings: &GameSettings) -> Self {
        let notes = [OWN_CHEATS, CHEATS_ON].map(|table| settings.notes(table));
        let own = notes[0].iter().filter_map(|(name, text)| {
            let Code { pokes, holds } = text.parse().ok()?;
            let fixed =
                |Poke { region, offset, value }| CheatPoke { region, offset, value: Some(value), original: None };
            Some((name, pokes.into_iter().map(fixed).collect(), true, holds))
        });
        let listed = settings.companion().cheats.iter().map(|cheat| (&cheat.name, cheat.pokes.clone(), false, false));
        let mut namesakes = HashMap::new();
        let cheat = |(name, pokes, is_own, holds): (&String, _, _, _)| {
            let name = text::printable(name.trim());
            let count = *namesakes.entry(name.to_lowercase()).and_modify(|count| *count += 1).or_insert(1);
            let name = if count == 1 { name } else { format!("{name} ({count})") };
            let on = notes[1].iter().rfind(|(on, _)| text::is_same_name(on, &name)).and_then(|it| Record::parse(&it.1));
            Cheat { name, pokes, is_own, holds, on, waiting: None }
        };
        Self { list: own.chain(listed).map(cheat).collect(), notes }
    }

    pub fn list(&self) -> &[Cheat] {
        &self.list
    }

    /// By name, ignoring letter case.
    pub fn find(&self, name: &str) -> Result<usize> {
        let found = self.list.iter().position(|cheat| text::is_same_name(&cheat.name, name));
        found.with_context(|| text::unknown("cheat", name, self.list.iter().map(|cheat| cheat.name.as_str())))
    }

    /// Writes a typed POKE once. Nothing is written unless all of it can be.
    pub fn poke(game: &mut OpenGame, typed: &str) -> Result<()> {
        write(game, &typed.parse::<Code>()?.pokes)
    }

    /// `value` answers [`Cheat::asks_value`].
    pub fn turn_on(
        &mut self,
        index: usize,
        value: Option<u8>,
        game: &mut OpenGame,
        settings: &mut GameSettings,
    ) -> Result<()> {
        let cheat = self.list.get(index).context("there is no such cheat")?;
        let (writes, present) = (cheat.writes(value)?, cheat.read(game)?);
        // Another cheat that is on may have changed the same byte first.
        let original = |(at, now): (&CheatPoke, u8)| at.original.or_else(|| self.original(at)).unwrap_or(now);
        let originals = cheat.pokes.iter().zip(present).map(original).collect();
        let record = Record { value: value.filter(|_| cheat.asks_value()), originals };
        write(game, &writes)?;
        self.keep(index, Some(record), game, settings)
    }

    /// Puts back the bytes that the cheat replaced. A counter that was held just runs on.
    pub fn turn_off(&mut self, index: usize, game: &mut OpenGame, settings: &mut GameSettings) -> Result<()> {
        let cheat = self.list.get(index).context("there is no such cheat")?;
        restore(cheat, game)?;
        self.keep(index, None, game, settings)
    }

    /// Keeps a cheat of the user's own in the game's settings, in place of one of that name, and turns it on.
    pub fn add(&mut self, name: &str, code: &Code, game: &mut OpenGame, settings: &mut GameSettings) -> Result<()> {
        let name = text::printable(name.trim());
        ensure!(!name.is_empty(), "a cheat needs a name");
        check(game, &code.pokes)?;
        if let Ok(index) = self.find(&name) {
            ensure!(self.list[index].is_own, "a file beside the game already has a cheat called {name}");
            self.turn_off(index, game, settings)?;
        }
        settings.set_note(OWN_CHEATS, &name, Some(code.to_string()))?;
        *self = Self::new(settings);
        self.turn_on(self.find(&name)?, None, game, settings)
    }

    pub fn remove(&mut self, index: usize, game: &mut OpenGame, settings: &mut GameSettings) -> Result<()> {
        let name = self.list.get(index).filter(|cheat| cheat.is_own).context("that cheat is not yours")?.name.clone();
        self.turn_off(index, game, settings)?;
        settings.set_note(OWN_CHEATS, &name, None)?;
        *self = Self::new(settings);
        Ok(())
    }

    /// Call it after [`GameSettings::tend`] while the game plays. It follows edits of the file, and writes the cheats
    /// that are on again after a reset, a fresh start or an older state. One that fails is off until it is turned on.
    pub fn tend(&mut self, game: &mut OpenGame, settings: &mut GameSettings) -> Result<()> {
        // Writing would give up the rewound future, or take over from the movie.
        if game.timeline().is_rewound() || game.movie_progress().is_some() || *game.status() != Status::Running {
            return Ok(());
        }
        let listed = self.list.iter().filter(|cheat| !cheat.is_own).count();
        if self.notes != [OWN_CHEATS, CHEATS_ON].map(|it| settings.notes(it))
            || listed != settings.companion().cheats.len()
        {
            let old = std::mem::replace(self, Self::new(settings));
            let is_kept = |old: &&Cheat| self.list.iter().any(|new| new.is_on() && new.pokes == old.pokes);
            old.list.iter().filter(|old| !is_kept(old)).try_for_each(|cheat| restore(cheat, game))?;
        }
        for index in 0..self.list.len() {
            if let Err(error) = self.renew(index, game, settings) {
                self.list[index].on = None;
                return Err(error.context(format!("the cheat {} is off", self.list[index].name)));
            }
        }
        self.hold(game)
    }

    /// Writes only over the bytes that it replaced before, so that neither a loader nor another bank is harmed.
    fn renew(&mut self, index: usize, game: &mut OpenGame, settings: &mut GameSettings) -> Result<()> {
        let cheat = &mut self.list[index];
        let Some(record) = cheat.on.clone() else { return Ok(()) };
        let (writes, present) = (cheat.writes(record.value)?, cheat.read(game)?);
        if cheat.holds || cheat.with(&present) == writes {
            cheat.waiting = None;
            return Ok(());
        }
        if present == record.originals {
            return write(game, &writes);
        }
        // It was turned on in the file, or before the game had loaded, so what it replaces is still unknown.
        if record.originals.iter().all(|&byte| byte == 0) {
            let now = game.timeline().position();
            let since = cheat.waiting.take().filter(|(seen, _)| *seen == present).map_or(now, |(_, since)| since);
            cheat.waiting = Some((present.clone(), since));
            if now.saturating_sub(since) >= SETTLED_FRAMES {
                write(game, &writes)?;
                return self.keep(index, Some(Record { originals: present, ..record }), game, settings);
            }
        }
        Ok(())
    }

    fn original(&self, place: &CheatPoke) -> Option<u8> {
        let replaced = self.list.iter().filter_map(|cheat| Some(cheat.pokes.iter().zip(&cheat.on.as_ref()?.originals)));
        replaced.flatten().find(|(at, _)| at.region == place.region && at.offset == place.offset).map(|(_, &byte)| byte)
    }

    /// The change holds for this run even if the settings cannot be written.
    fn keep(
        &mut self,
        index: usize,
        on: Option<Record>,
        game: &mut OpenGame,
        settings: &mut GameSettings,
    ) -> Result<()> {
        let cheat = &mut self.list[index];
        let kept = settings.set_note(CHEATS_ON, &cheat.name, on.as_ref().map(Record::to_string));
        cheat.on = on;
        self.notes[1] = settings.notes(CHEATS_ON);
        self.hold(game).and(kept)
    }

    fn hold(&self, game: &mut OpenGame) -> Result<()> {
        let held = self.list.iter().filter(|cheat| cheat.holds && cheat.is_on());
        let pokes: Vec<_> = held.flat_map(|cheat| cheat.writes(None)).flatten().collect();
        if pokes == game.held() { Ok(()) } else { game.hold(pokes) }
    }
}

/// Leaves alone a byte that the game or another cheat has changed since.
fn restore(cheat: &Cheat, game: &mut OpenGame) -> Result<()> {
    let Some(record) = cheat.on.as_ref().filter(|_| !cheat.holds) else { return Ok(()) };
    let (written, present) = (cheat.writes(record.value)?, cheat.read(game)?);
    let untouched = written.iter().zip(present).map(|(poke, now)| poke.value == now);
    let originals = cheat.with(&record.originals).into_iter().zip(untouched);
    write(game, &originals.filter_map(|(poke, is_untouched)| is_untouched.then_some(poke)).collect::<Vec<_>>())
}

fn check(game: &mut OpenGame, pokes: &[Poke]) -> Result<()> {
    let read = |poke: &Poke| ReadMemory { region: poke.region.clone(), offset: poke.offset, length: 1 };
    pokes.iter().try_for_each(|poke| game.query(&read(poke)).map(drop))
}

/// If the core refuses one place, such as its ROM, the places before it get their bytes back.
fn write(game: &mut OpenGame, pokes: &[Poke]) -> Result<()> {
    let mut undo = Vec::new();
    let written = pokes.iter().try_for_each(|poke| {
        let mut call = poke.to_call();
        let old = game.query(&ReadMemory { region: call.region.clone(), offset: call.offset, length: 1 })?;
        game.perform(&call)?;
        call.bytes = old;
        undo.push(call);
        anyhow::Ok(())
    });
    if written.is_err() {
        undo.iter().rev().try_for_each(|call| game.perform(call))?;
    }
    written
}
