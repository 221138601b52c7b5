//! Opening, swapping and closing games, and moving one to another core.

use super::{Authoring, Seat, Shell, View};
use crate::window::dialog::{Browser, Question};
use crate::window::menu::Page;
use crate::window::messages::Messages;
use anyhow::{Context, Result};
use corebay::cheats::Cheats;
use corebay::content::Origin;
use corebay::content::archive::SeveralGames;
use corebay::files;
use corebay::input::{Hotkey, Mapper};
use corebay::play::{OpenGame, OpenGames, Rebuilds, Request, Setup, Transfer};
use corebay::plugin::{Catalog, CoreEntry};
use corebay::settings::{GameSettings, UserSettings};
use corebay::states::SavedState;
use corebay::timeline::Movie;
use std::path::Path;

impl Shell {
    pub fn start(mut catalog: Catalog, request: &Request, authoring: &Authoring) -> Result<Self> {
        // A core that is named by its file joins the catalog before the watching begins.
        let named = request.core.as_deref().map(|core| catalog.find(core)).transpose()?;
        let mut shell = Self {
            user: UserSettings::load(&catalog.folders),
            games: OpenGames::new(catalog),
            messages: Messages::default(),
            view: View::Menu(Page::Library),
            dialogs: Vec::new(),
            on_screen_keys: None,
            clip: None,
            export: None,
            search: String::new(),
            is_paused: false,
            is_muted: false,
            has_focus: true,
            is_quitting: false,
            settings_changed: None,
        };
        shell.tell_settings_problems();
        match &request.game {
            Some(Origin::File(folder)) if folder.is_dir() => shell.add_folder(folder)?,
            None if named.is_none() => anyhow::ensure!(request.options.is_empty(), "--option needs a game or --core"),
            _ => shell.open_request(request, authoring)?,
        }
        Ok(shell)
    }

    pub fn open(&mut self, origin: Origin) -> Result<()> {
        self.open_request(&Request { game: Some(origin), ..Request::default() }, &Authoring::default())
    }

    /// Takes a game, a folder of games, or a state or movie of the current game.
    pub fn open_path(&mut self, path: &Path) -> Result<()> {
        let has_extension = |wanted: &str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted));
        if path.is_dir() {
            self.add_folder(path)
        } else if has_extension(Movie::EXTENSION) {
            self.play_movie(Movie::read(path)?).with_context(|| files::name(path))
        } else if has_extension("state") {
            let saved = SavedState::read(path)?;
            self.playing().and_then(|game| game.load_state(&saved)).with_context(|| files::name(path))?;
            self.messages.news(format!("Loaded {}", files::name(path)));
            self.resume();
            Ok(())
        } else {
            self.open(Origin::File(path.to_owned()))
        }
    }

    pub fn add_folder(&mut self, folder: &Path) -> Result<()> {
        let folder = std::path::absolute(folder)?;
        if !self.user.general.library.contains(&folder) {
            self.messages.news(format!("Added {} to the library", files::name(&folder)));
            self.general_mut().library.push(folder);
        }
        self.view = View::Menu(Page::Library);
        Ok(())
    }

    pub fn browse_for_game(&mut self) {
        let known = self.games.catalog.cores.iter().flat_map(|entry| entry.descriptor.extensions.clone());
        let extensions = known.chain(["zip".into()]).collect();
        let start = self.game_folder().or_else(|| self.user.general.library.last().cloned());
        self.ask(Browser::new("Open a game", start.as_deref(), Some(extensions), |shell, path| shell.open_path(&path)));
    }

    fn open_request(&mut self, request: &Request, authoring: &Authoring) -> Result<()> {
        let isolation = self.games.catalog.child();
        let (setup, settings) = match Setup::with_settings(request, &mut self.games.catalog, &isolation) {
            Ok(found) => found,
            Err(error) => {
                let zip = request.game.as_ref().and_then(Origin::path).map(Path::to_owned);
                let Some((SeveralGames(names), zip)) = error.downcast_ref().zip(zip) else { return Err(error) };
                self.ask(which_game(request.clone(), authoring.clone(), &zip, names.clone()));
                return Ok(());
            }
        };
        if let Some(index) = self.games.index_of(&setup.content.id) {
            self.switch_to(index);
            return Ok(());
        }
        let is_first_game = !setup.folders.states.exists();
        let game = OpenGame::open(setup)?;
        let rebuilds = authoring.watch.then(|| Rebuilds::watch(&game));
        self.games.add(game, Seat { rebuilds, symbol_files: authoring.symbols.clone(), ..Seat::new(settings) });
        if let Some(key) = self.key_for(Hotkey::Menu).filter(|_| is_first_game) {
            self.messages.news(format!("{key} opens the menu, with this game's keys, states and options"));
        }
        self.on_screen_keys = None;
        if authoring.watch {
            // An author wants to see the program start.
            self.spare_autosave()?;
            self.resume();
        } else {
            self.resume_autosave()?;
        }
        self.tend_game();
        Ok(())
    }

    fn resume_autosave(&mut self) -> Result<()> {
        if self.user.general.resume && self.playing()?.resume() {
            let hint = self.key_for(Hotkey::Reset).map_or_default(|key| format!(" · {key} starts afresh"));
            self.messages.news(format!("Resumed where you left off{hint}"));
        }
        self.resume();
        Ok(())
    }

    pub fn switch_to(&mut self, index: usize) {
        if index != self.games.current_index() {
            self.on_screen_keys = None;
        }
        self.games.switch_to(index);
        self.resume();
    }

    pub fn switch_to_next(&mut self) -> Result<()> {
        let count = self.games.all().len();
        self.switch_to((self.games.current_index() + 1) % count.max(1));
        let title = self.title().context("no game is open")?;
        self.messages.update("game", if count > 1 { title } else { "No other game is open".into() });
        Ok(())
    }

    pub fn close(&mut self, index: usize) {
        self.attempt(Self::finish_clip);
        self.on_screen_keys = None;
        self.games.close(index);
        self.view = View::Menu(if self.has_game() { Page::OpenGames } else { Page::Library });
    }

    pub fn move_to(&mut self, entry: &CoreEntry) -> Result<()> {
        let setup = self.playing()?.setup().clone();
        let options = GameSettings::for_core(&setup, entry, &self.games.catalog)?.options();
        let Transfer::NeedsRestart { setup: there, reason } = self.playing()?.move_to(entry, &options)? else {
            return self.settle_on_core();
        };
        let text = format!(
            "The game cannot go on from this moment there: {reason}. Your place on {} is kept for when you move back.",
            setup.descriptor().name
        );
        let title = format!("Restart the game on {}?", entry.descriptor.name);
        self.ask(Question::confirm(&title, &text, "Restart", move |shell| {
            shell.playing()?.restart((*there).clone())?;
            // Starting afresh would soon write over the place that was kept on that core.
            shell.resume_autosave()?;
            shell.settle_on_core()
        }));
        Ok(())
    }

    fn settle_on_core(&mut self) -> Result<()> {
        self.on_screen_keys = None;
        self.resume();
        let (game, seat) = self.seated()?;
        seat.settings.follow(game.machine());
        (seat.mapper, seat.cheats, seat.workbench) = (Mapper::default(), Cheats::new(&seat.settings), None);
        let core = game.setup().descriptor();
        let (news, kept) =
            (format!("Now on {} {}", core.name, core.version), seat.settings.remember_core(Some(&core.id)));
        self.messages.news(news);
        kept
    }
}

fn which_game(request: Request, authoring: Authoring, zip: &Path, names: Vec<String>) -> Question {
    let (text, archive) = (format!("{} holds {} games.", files::name(zip), names.len()), zip.to_owned());
    Question::new("Which game?", text, names.clone(), move |shell, index| {
        let game = Some(Origin::Entry { archive: archive.clone(), name: names[index].clone() });
        shell.open_request(&Request { game, ..request.clone() }, &authoring)
    })
}
