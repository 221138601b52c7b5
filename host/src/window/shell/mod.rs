//! What the player has open and what they are looking at, with no SDL in it. Hotkeys and screens act through this.

mod captures;
mod debugging;
mod hotkeys;
mod opening;
mod progress;
mod tending;

pub use debugging::Authoring;

use super::clip::Clip;
use super::debugger::Workbench;
use super::dialog::Dialog;
use super::export::Export;
use super::menu::Page;
use super::messages::Messages;
use super::overlay::OnScreenKeys;
use anyhow::{Context, Result};
use corebay::api::extension::media::{Drive, ListDrives};
use corebay::cheats::Cheats;
use corebay::input::Mapper;
use corebay::picture::Afterglow;
use corebay::play::{OpenGame, OpenGames, Rebuilds, Status};
use corebay::settings::{GameSettings, General, UserSettings};
use std::path::PathBuf;
use std::time::Instant;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Playing,
    Menu(Page),
    Debugger,
}

/// What the window keeps for each open game.
pub struct Seat {
    pub settings: GameSettings,
    pub mapper: Mapper,
    pub cheats: Cheats,
    pub afterglow: Afterglow,
    /// The slot that the save and load keys use.
    pub slot: u8,
    /// To be tapped once the game has the keys again.
    pub start_keys: Vec<String>,
    /// The player has been asked for the choice that a drive waits for.
    was_asked: bool,
    /// Made when the debugger is first opened.
    pub workbench: Option<Box<Workbench>>,
    rebuilds: Option<Rebuilds>,
    symbol_files: Vec<PathBuf>,
}

impl Seat {
    fn new(settings: GameSettings) -> Self {
        Self {
            cheats: Cheats::new(&settings),
            settings,
            mapper: Mapper::default(),
            afterglow: Afterglow::default(),
            slot: 1,
            start_keys: Vec::new(),
            was_asked: false,
            workbench: None,
            rebuilds: None,
            symbol_files: Vec::new(),
        }
    }
}

pub struct Shell {
    pub games: OpenGames<Seat>,
    pub user: UserSettings,
    pub messages: Messages,
    pub view: View,
    pub dialogs: Vec<Box<dyn Dialog>>,
    pub on_screen_keys: Option<OnScreenKeys>,
    pub clip: Option<Clip>,
    pub export: Option<Export>,
    /// What is being looked for in the library.
    pub search: String,
    pub is_paused: bool,
    pub is_muted: bool,
    pub has_focus: bool,
    pub is_quitting: bool,
    /// When the general settings were last changed, while they are not on disk.
    settings_changed: Option<Instant>,
}

impl Shell {
    pub fn game(&mut self) -> Option<&mut OpenGame> {
        self.games.current().map(|(game, _)| game)
    }

    /// The current game, for what cannot be done without one.
    pub fn playing(&mut self) -> Result<&mut OpenGame> {
        Ok(self.seated()?.0)
    }

    pub fn seated(&mut self) -> Result<(&mut OpenGame, &mut Seat)> {
        self.games.current().map(|(game, seat)| (game, seat)).context("no game is open")
    }

    pub fn title(&mut self) -> Option<String> {
        self.games.current().map(|(game, seat)| seat.settings.title(game.machine()))
    }

    pub fn has_game(&self) -> bool {
        !self.games.all().is_empty()
    }

    /// Whether the keys and pads are the game's.
    pub fn is_in_game(&self) -> bool {
        self.view == View::Playing && self.dialogs.is_empty()
    }

    /// Whether the game's time passes.
    pub fn is_running(&self) -> bool {
        let is_attended = self.has_focus || !self.user.general.pause_on_focus_loss;
        self.is_in_game() && !self.is_paused && is_attended
    }

    pub fn resume(&mut self) {
        if self.has_game() {
            (self.view, self.is_paused) = (View::Playing, false);
        }
    }

    pub fn ask(&mut self, dialog: impl Dialog + 'static) {
        self.dialogs.push(Box::new(dialog));
    }

    /// A failure becomes a message.
    pub fn attempt(&mut self, deed: impl FnOnce(&mut Self) -> Result<()>) {
        if let Err(error) = deed(self) {
            self.messages.tell(error);
        }
    }

    pub fn attempt_with_game(&mut self, deed: impl FnOnce(&mut OpenGame) -> Result<()>) {
        self.attempt(|shell| deed(shell.playing()?));
    }

    /// The change is written once it has rested for a moment.
    pub fn general_mut(&mut self) -> &mut General {
        self.settings_changed = Some(Instant::now());
        &mut self.user.general
    }

    pub fn drives(&mut self) -> Vec<Drive> {
        self.game().and_then(|game| game.query(&ListDrives {}).ok()).unwrap_or_default()
    }

    /// Where the current game's file is.
    pub fn game_folder(&mut self) -> Option<PathBuf> {
        self.game()?.setup().content.origin.folder()
    }

    pub fn is_stopped(&mut self) -> bool {
        self.game().is_some_and(|game| *game.status() != Status::Running)
    }

    pub fn open_on_screen_keys(&mut self) -> Result<()> {
        self.on_screen_keys = Some(OnScreenKeys::new(self.playing()?.setup().build.entry.descriptor.clone())?);
        self.resume();
        Ok(())
    }

    /// Whether a file beside the game lists the keys that lead from its menu into play.
    pub fn has_start_keys(&mut self) -> bool {
        self.games.current().is_some_and(|(_, seat)| !seat.settings.companion().start_sequence.is_empty())
    }

    pub fn press_start_keys(&mut self) {
        if let Some((_, seat)) = self.games.current() {
            seat.start_keys.clone_from(&seat.settings.companion().start_sequence);
        }
        self.resume();
    }

    /// Saves everything. What could not be saved is the error.
    pub fn wind_up(mut self) -> Result<()> {
        self.attempt(Self::finish_clip);
        self.save_settings();
        self.games.close_all();
        self.attempt(Self::finish_export);
        let mut problems = self.games.take_notices().into_iter().filter(|notice| notice.is_problem);
        let last = problems.next_back();
        problems.for_each(|problem| self.messages.tell(problem));
        last.map_or(Ok(()), |problem| Err(anyhow::Error::msg(problem.text)))
    }
}
