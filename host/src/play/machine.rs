//! A core with a game in it: launching it, giving it firmware and saves, and moving its state about.

use super::{Notice, Setup};
use crate::api::call::NeededFirmware;
use crate::api::extension::storage::StoredFiles;
use crate::api::{self, Frame, FrameFlags, Game, Launch, OptionSpec, Options, Wanted};
use crate::content::saves::Saves;
use crate::content::{Origin, firmware};
use crate::plugin::{Core, Cue, Interface, Site, options, sample};
use crate::states::SavedState;
use crate::timeline::Action;
use anyhow::{Context, Result};

/// A game writes its saves in bursts; they go to disk this many frames after a burst begins.
const SAVE_DELAY: u32 = 50;

pub struct Machine {
    pub setup: Setup,
    pub game: Game,
    pub core: Box<dyn Core>,
    /// For the user; whoever shows them takes them.
    pub notices: Vec<Notice>,
    saves: Saves,
    /// Frames since the game changed its saves, while those are not on disk.
    unsaved: Option<u32>,
    /// The last attempt to write them failed.
    cannot_save: bool,
}

impl Machine {
    /// Errors name the game.
    pub fn open(setup: Setup) -> Result<Self> {
        let saves = Saves::new(setup.folders.saves.join(&setup.content.id));
        let (core, game, options) = launch(&setup, &saves).with_context(|| setup.content.origin.to_string())?;
        let notices = game.warnings.iter().map(Notice::problem).collect();
        Ok(Self { setup: Setup { options, ..setup }, game, core, notices, saves, unsaved: None, cannot_save: false })
    }

    /// Replaces the instance by a new one, with `state` in it if given. On failure the old one stays.
    pub fn reopen(&mut self, setup: Setup, state: Option<&[u8]>) -> Result<()> {
        let (mut core, game, options) = launch(&setup, &self.saves)?;
        if let Some(state) = state {
            core.load_state(state)?;
        }
        (self.core, self.game, self.setup) = (core, game, Setup { options, ..setup });
        Ok(())
    }

    /// Replaces an instance that crashed. Saves that it had not handed over are asked of its successor.
    pub fn restart(&mut self) -> Result<()> {
        self.reopen(self.setup.clone(), None)?;
        self.unsaved = self.unsaved.map(|_| 0);
        Ok(())
    }

    /// Loads a state under the options that it was made with.
    pub fn restore(&mut self, options: &Options, state: &[u8]) -> Result<()> {
        if *options == self.setup.options {
            return Ok(self.core.load_state(state)?);
        }
        self.reopen(self.setup.with_options(options), Some(state))
    }

    pub fn perform(&mut self, action: &Action) -> Result<()> {
        match action {
            Action::Jump { options, state } => {
                self.flush_saves();
                self.restore(options, state)
            }
            Action::Event(step) => Ok(step.play(&mut *self.core)?),
        }
    }

    pub fn run_frame(&mut self, cue: &Cue, wanted: Wanted) -> api::Result<Frame<'_>> {
        if self.unsaved >= Some(SAVE_DELAY) {
            // A folder that stays read-only is reported once, not at every attempt.
            self.write_saves(!self.cannot_save);
        }
        let frame = cue.run(&mut *self.core, wanted)?;
        let stored = frame.info.flags.contains(FrameFlags::STORED) && self.setup.keeps_saves;
        self.unsaved = self.unsaved.map(|frames| frames + 1).or(stored.then_some(0));
        if !frame.notice.is_empty() {
            self.notices.push(Notice::news(frame.notice));
        }
        Ok(frame)
    }

    /// Writes what the game has stored, if that changed. A failure becomes a notice and is tried again.
    pub fn flush_saves(&mut self) {
        self.write_saves(true);
    }

    fn write_saves(&mut self, tells_of_failure: bool) {
        if self.unsaved.take().is_none() {
            return;
        }
        let written = self.core.ask(&StoredFiles {}).map_err(Into::into).and_then(|files| self.saves.write(&files));
        self.cannot_save = written.is_err();
        match written {
            Ok(new) => self.notices.extend(new.iter().map(|path| Notice::news(format!("Saved {}", path.display())))),
            Err(error) => {
                let notice = error.context("the game's saved data is not on disk").into();
                self.notices.extend(tells_of_failure.then_some(notice));
                self.unsaved = Some(0);
            }
        }
    }

    pub fn saved_state(&mut self) -> Result<SavedState> {
        Ok(SavedState::new(self.setup.provenance(), self.setup.options.clone(), self.core.save_state()?))
    }

    /// The core's options and this game's.
    pub fn option_specs(&self) -> Vec<OptionSpec> {
        option_specs(&self.setup, &self.game)
    }

    /// The core's name for the game, else the file's.
    pub fn title(&self) -> String {
        let known = self.game.title.trim();
        if known.is_empty() { self.setup.content.title.clone() } else { crate::text::printable(known) }
    }
}

fn option_specs(setup: &Setup, game: &Game) -> Vec<OptionSpec> {
    setup.descriptor().options.iter().chain(&game.extra_options).cloned().collect()
}

fn check_options(typed: &Options, specs: &[OptionSpec], keep_unknown: bool) -> Result<Options> {
    let mut checked = Options::new();
    for (key, value) in typed {
        if keep_unknown && options::find(specs, key).is_err() {
            checked.insert(key.clone(), value.clone());
        } else {
            options::set(&mut checked, specs, key, value)?;
        }
    }
    Ok(checked)
}

fn launch(setup: &Setup, saves: &Saves) -> Result<(Box<dyn Core>, Game, Options)> {
    let Setup { content, build, folders, .. } = setup;
    // A libretro core may declare options only once it has the game.
    let declares_late = build.entry.interface == Interface::Libretro;
    let mut request = NeededFirmware {
        launch: Launch {
            content: content.file.as_ref().map(sample),
            options: check_options(&setup.options, &setup.descriptor().options, declares_late)?,
            firmware: Vec::new(),
            firmware_folder: folders.firmware.display().to_string(),
            stored: if setup.keeps_saves { saves.read()? } else { Vec::new() },
        },
    };
    let plugin = build.load(&setup.isolation)?;
    if !declares_late && let Some(need) = plugin.ask(&request)? {
        request.launch.firmware = firmware::gather(&need, setup.descriptor(), &folders.firmware, &content.origin);
    }
    request.launch.content.clone_from(&content.file);
    let site = Site {
        content: if let Origin::File(path) = &content.origin { std::path::absolute(path)? } else { "".into() },
        firmware: folders.firmware.clone(),
        saves: if setup.keeps_saves { saves.folder.clone() } else { "".into() },
        scratch: folders.cache.clone(),
    };
    let (core, game) = plugin.open(&request.launch, &site)?;
    let options = check_options(&request.launch.options, &option_specs(setup, &game), false)?;
    Ok((core, game, options))
}
