//! The files and figures that `corebay run` leaves behind.

use super::sound::SoundFile;
use crate::cli::game_args::path_pair;
use crate::cli::info::resolved_options;
use anyhow::{Context, Result, ensure};
use corebay::api::Frame;
use corebay::api::extension::export::{self, BeginRecording, ListFormats, WriteExport};
use corebay::api::extension::memory::{ListRegions, ReadMemory};
use corebay::picture::Picture;
use corebay::play::Machine;
use corebay::{files, states};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::Xxh3Default;

#[derive(clap::Args)]
pub struct ResultArgs {
    /// Write the state after the last frame
    #[arg(long, value_name = "FILE")]
    save_state: Option<PathBuf>,
    /// Write the last frame, in the core's own pixels
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// Write all the sound
    #[arg(long, value_name = "FILE.wav")]
    audio: Option<PathBuf>,
    /// Write a memory region, such as ram or cpu
    #[arg(long, value_name = "REGION=FILE", value_parser = path_pair())]
    dump: Vec<(String, PathBuf)>,
    /// Write one of the machine's own formats, chosen by the extension: a snapshot, or a recording of this run
    #[arg(long, value_name = "FILE")]
    export: Vec<PathBuf>,
    /// Print the core, the options, and hashes of the last picture, the sound and the state
    #[arg(long)]
    pub json: bool,
}

pub struct Results<'a> {
    arguments: &'a ResultArgs,
    dumps: Vec<(ReadMemory, &'a Path)>,
    audio_hash: Xxh3Default,
    sound: Option<SoundFile<'a>>,
}

fn extension(path: &Path) -> String {
    files::extension(&files::name(path))
}

impl<'a> Results<'a> {
    /// Checks what was asked for before any time is spent, and begins the recordings.
    pub fn begin(arguments: &'a ResultArgs, machine: &mut Machine, is_stepped: bool) -> Result<Self> {
        let mut dumps = Vec::new();
        for (region, path) in &arguments.dump {
            let regions = machine.core.ask(&ListRegions {})?;
            let size = regions.iter().find(|known| known.name.eq_ignore_ascii_case(region)).map(|known| known.size);
            let read = ReadMemory { region: region.clone(), offset: 0, length: 0 };
            machine.core.ask(&read)?;
            dumps.push((ReadMemory { length: size.unwrap_or(0), ..read }, path.as_path()));
        }
        for extension in arguments.export.iter().map(|path| extension(path)) {
            if export::find(&machine.core.ask(&ListFormats {})?, &extension)?.recording {
                ensure!(!is_stepped, "a .{extension} recording cannot be made with --trace or --break");
                machine.core.ask(&BeginRecording { extension })?;
            }
        }
        let sound =
            arguments.audio.as_ref().map(|path| SoundFile::begin(path, &machine.setup.folders.cache)).transpose()?;
        Ok(Self { arguments, dumps, audio_hash: Xxh3Default::new(), sound })
    }

    pub fn wants_sound(&self) -> bool {
        self.arguments.json || self.arguments.audio.is_some()
    }

    pub fn hear(&mut self, frame: &Frame) -> Result<()> {
        self.audio_hash.update(bytemuck::cast_slice(frame.samples));
        self.sound.as_mut().map_or(Ok(()), |sound| sound.add(frame))
    }

    pub fn write(&mut self, machine: &mut Machine, picture: &Picture) -> Result<()> {
        let ResultArgs { save_state, screenshot, export, .. } = self.arguments;
        let named = |path: &Path| path.display().to_string();
        if let Some(path) = save_state {
            machine.saved_state().with_context(|| named(path))?.with_picture(picture).write(path)?;
        }
        if let Some(path) = screenshot {
            files::write(path, &picture.to_png().with_context(|| named(path))?)?;
        }
        if let Some(sound) = &mut self.sound {
            sound.write()?;
        }
        for (read, path) in &self.dumps {
            files::write(path, &machine.core.ask(read).with_context(|| named(path))?)?;
        }
        for path in export {
            let file = machine.core.ask(&WriteExport { extension: extension(path) });
            files::write(path, &file.with_context(|| named(path))?)?;
        }
        Ok(())
    }

    pub fn summary(&self, machine: &mut Machine, picture: &Picture, frames: u64) -> Value {
        let hex = |hash: u64| format!("{hash:016x}");
        json!({
            "core": machine.setup.descriptor().id,
            "options": resolved_options(machine),
            "frames": frames,
            "width": picture.info.width,
            "height": picture.info.height,
            "fps": picture.info.frame_rate,
            "picture_hash": hex(picture.hash()),
            "audio_hash": hex(self.audio_hash.digest()),
            "state_hash": machine.core.save_state().ok().map(|state| hex(states::hash(&state))),
        })
    }
}
