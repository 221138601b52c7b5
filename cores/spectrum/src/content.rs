//! What a file holds, and the machine that it starts.

use crate::autostart::{self, Start};
use crate::disk::boot;
use crate::disk::image;
use crate::firmware::Firmware;
use crate::format::{EXTENSIONS, Format, identify};
use crate::machine::Machine;
use crate::model::Model;
use crate::rzx::file::Recording;
use crate::settings::Settings;
use crate::snapshot::{Snapshot, scr, sna, szx, z80};
use crate::tape::Tape;
use corebay_plugin_api::{Confidence, Error, File, Result};
use std::sync::Arc;

pub fn probe(file: &File) -> Confidence {
    identify(file).map_or(Confidence::NO, |(_, confidence)| confidence)
}

pub enum Content {
    Nothing,
    Tape { tape: Arc<Tape>, start: Start },
    Snapshot(Box<Snapshot>),
    Disk(Arc<image::Image>),
    Recording(Arc<Recording>),
}

impl Content {
    /// Also says why the model that it starts on is the right one.
    pub fn read(file: Option<&File>, firmware: &Firmware, settings: Settings) -> Result<(Self, &'static str)> {
        let Some(file) = file else { return Ok((Self::Nothing, "the original machine")) };
        if file.bytes.is_empty() {
            return Err(Error::new("the file is empty"));
        }
        let unknown = || Error::new(format!("it is none of the ZX Spectrum's formats: {}", EXTENSIONS.join(", ")));
        let (format, _) = identify(file).ok_or_else(unknown)?;
        let snapshot = match format {
            Format::Tape => {
                let tape = Arc::new(Tape::parse(&file.bytes, &file.extension())?);
                let (start, reason) = autostart::choose(&tape, firmware, settings)?;
                return Ok((Self::Tape { tape, start }, reason));
            }
            Format::Disk => return Ok((Self::Disk(boot::read(file)?), "TR-DOS disks are made for it")),
            Format::Recording => {
                return Ok((Self::Recording(Arc::new(Recording::parse(&file.bytes)?)), "the recording says so"));
            }
            Format::Z80 => z80::read(&file.bytes),
            Format::Sna => sna::read(&file.bytes),
            Format::Szx => szx::read(&file.bytes),
            Format::Screen => scr::read(&file.bytes),
        };
        let reason = if format == Format::Screen { "a screen needs no more" } else { "the snapshot says so" };
        Ok((Self::Snapshot(Box::new(snapshot?)), reason))
    }

    pub fn start(&self, firmware: &Firmware, settings: Settings) -> Result<Machine> {
        match self {
            Self::Nothing => Machine::power_on(settings.model.unwrap_or(Model::Spectrum48), firmware, settings),
            Self::Tape { tape, start } => start.machine(tape, firmware, settings),
            Self::Snapshot(snapshot) => snapshot.restore(firmware, settings),
            Self::Disk(_) => boot::machine(settings.model.unwrap_or(Model::Pentagon), firmware, settings),
            Self::Recording(recording) => recording.parts[0].snapshot()?.restore(firmware, settings),
        }
    }

    pub fn tape(&self) -> Option<&Arc<Tape>> {
        if let Self::Tape { tape, .. } = self { Some(tape) } else { None }
    }

    pub fn disk(&self) -> Option<&Arc<image::Image>> {
        if let Self::Disk(image) = self { Some(image) } else { None }
    }

    pub fn warnings(&self) -> Vec<String> {
        match self {
            Self::Nothing | Self::Recording(_) => Vec::new(),
            Self::Disk(image) => image.warnings.clone(),
            Self::Tape { tape, .. } => tape.warnings.clone(),
            Self::Snapshot(snapshot) => snapshot.warnings.clone(),
        }
    }
}
