//! Opening and leaving the debugger, running under it, and following a program that is being rebuilt.

use super::{Seat, Shell, View};
use crate::window::debugger::Workbench;
use anyhow::Result;
use corebay::api::Wanted;
use corebay::debugger::Symbols;
use corebay::play::{Notice, OpenGame};
use corebay::states::Slot;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// A search through the history leaves the rest of each frame's time for input and drawing.
const SEARCH_SLICE: Duration = Duration::from_millis(12);

/// What the command line asks for on behalf of someone who is writing the game.
#[derive(Clone, Default)]
pub struct Authoring {
    pub watch: bool,
    pub symbols: Vec<PathBuf>,
}

impl Shell {
    /// Whether the game's time passes under the debugger's screen.
    pub fn is_running_in_debugger(&self) -> bool {
        let seat = self.games.all().get(self.games.current_index()).map(|(_, seat)| seat);
        let workbench = seat.and_then(|seat| seat.workbench.as_ref());
        self.view == View::Debugger && self.dialogs.is_empty() && workbench.is_some_and(|it| !it.debugger.is_paused())
    }

    /// Opens the debugger, pauses it, or leaves it. The breakpoints stay in force during play.
    pub fn toggle_debugger(&mut self) -> Result<()> {
        if self.view == View::Debugger && !self.is_running_in_debugger() {
            self.resume();
            return Ok(());
        }
        if self.seated()?.1.workbench.is_none() {
            let symbols = self.read_symbols()?;
            let (game, seat) = self.seated()?;
            seat.workbench = Some(Box::new(Workbench::open(game, symbols)?));
        }
        self.view = View::Debugger;
        let (game, seat) = self.seated()?;
        seat.workbench.as_mut().map_or(Ok(()), |workbench| workbench.debugger.pause(game))
    }

    /// For a watched program that has just started from power-on, which must not replace a game in progress.
    pub(super) fn spare_autosave(&mut self) -> Result<()> {
        let game = self.playing()?;
        if game.slots().path(Slot::Auto).exists() {
            game.stop_autosaving();
            self.messages.news("Autosaving is off, to keep this game's earlier autosave");
        }
        Ok(())
    }

    /// Says whether the program was started again.
    pub(super) fn follow_rebuilds(&mut self) -> Result<bool> {
        if self.games.current().is_none_or(|(_, seat)| seat.rebuilds.is_none()) {
            return Ok(false);
        }
        let catalog = self.games.catalog.clone();
        let Some((game, Seat { rebuilds: Some(rebuilds), .. })) = self.games.current() else { return Ok(false) };
        if !rebuilds.follow(game, &catalog)? {
            return Ok(false);
        }
        self.messages.news("Reloaded the program");
        self.spare_autosave()?;
        let symbols = self.read_symbols()?;
        if let (game, Seat { workbench: Some(workbench), .. }) = self.seated()? {
            workbench.debugger.reattach(game, symbols)?;
        }
        Ok(true)
    }

    fn read_symbols(&mut self) -> Result<Symbols> {
        let (game, seat) = self.seated()?;
        let symbols = Symbols::for_game(&game.setup().content.origin, &seat.symbol_files)?;
        symbols.warnings.iter().for_each(|warning| self.messages.tell(Notice::problem(warning)));
        Ok(symbols)
    }
}

impl Seat {
    /// Runs a frame, or as much of it as the breakpoints allow. A hit brings up the debugger.
    pub fn advance(&mut self, game: &mut OpenGame, view: &mut View, input: &[i16], wanted: Wanted) -> Result<()> {
        let Some(debugger) = self.workbench.as_mut().map(|workbench| &mut workbench.debugger) else {
            game.advance(input, wanted);
            return Ok(());
        };
        if *view == View::Debugger && debugger.is_paused() {
            // A fast-forward has run into a breakpoint.
            return Ok(());
        }
        if *view != View::Debugger {
            debugger.pause(game)?;
            debugger.run(None);
            if !debugger.has_stops() {
                game.advance(input, wanted);
                return Ok(());
            }
            // The player's keys count here, and not what the history holds.
            game.go_on_from_here()?;
        }
        let start = Instant::now();
        let mut outcome = debugger.proceed(game, input);
        while outcome.is_ok() && debugger.search_progress().is_some() && start.elapsed() < SEARCH_SLICE {
            outcome = debugger.proceed(game, input);
        }
        if debugger.is_paused() {
            *view = View::Debugger;
        }
        outcome
    }
}
