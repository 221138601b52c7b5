//! What is looked after several times a second: files that change, autosaves, and what the game needs from the player.

use super::Shell;
use crate::window::dialog::Question;
use crate::window::export::Export;
use crate::window::menu::marks_question;
use corebay::play::{Notice, Setup};
use std::time::Duration;

/// A dragged slider is written once, and not at every step.
const SETTINGS_REST: Duration = Duration::from_millis(400);

impl Shell {
    /// Says whether a menu may now show something else.
    pub fn tend(&mut self) -> bool {
        let has_new_cores = self.games.tend();
        if self.settings_changed.is_some_and(|changed| changed.elapsed() >= SETTINGS_REST) {
            self.save_settings();
        }
        if self.export.as_ref().is_some_and(Export::is_finished) {
            self.attempt(Self::finish_export);
        }
        let has_new_settings = self.user.refresh();
        if has_new_settings {
            self.tell_settings_problems();
        }
        let has_new_game_settings = self.games.current().is_some_and(|(_, seat)| seat.settings.refresh());
        self.tend_game();
        if self.is_running() {
            self.attempt(|shell| shell.seated().and_then(|(game, seat)| seat.cheats.tend(game, &mut seat.settings)));
            self.notice_waiting_drive();
        }
        let is_rebuilt = self.follow_rebuilds().map_err(|error| self.messages.tell(error)) == Ok(true);
        has_new_cores || has_new_settings || has_new_game_settings || is_rebuilt
    }

    /// Takes the settings to the game.
    pub fn tend_game(&mut self) {
        let Some((game, seat)) = self.games.current() else { return };
        let tended = seat.settings.tend(game);
        tended.notices.into_iter().for_each(|notice| self.messages.tell(notice));
        if let Some((setup, reason)) = tended.restart {
            self.ask(restart_question(*setup, &reason));
        }
    }

    pub fn collect_notices(&mut self) {
        self.games.take_notices().into_iter().for_each(|notice| self.messages.tell(notice));
    }

    pub(super) fn save_settings(&mut self) {
        if self.settings_changed.take().is_some() {
            self.attempt(|shell| shell.user.save());
        }
    }

    pub(super) fn tell_settings_problems(&mut self) {
        for problem in self.user.problems().iter().take(3) {
            self.messages.tell(Notice::problem(problem.to_string()));
        }
    }

    fn notice_waiting_drive(&mut self) {
        let waiting = self.drives().into_iter().find(|drive| drive.awaits_choice);
        let Some((_, seat)) = self.games.current() else { return };
        let was_asked = std::mem::replace(&mut seat.was_asked, waiting.is_some());
        if let Some(drive) = waiting.filter(|_| !was_asked) {
            self.ask(marks_question(&drive));
        }
    }
}

fn restart_question(setup: Setup, reason: &str) -> Question {
    let text = format!("The game cannot go on from this moment with the new options: {reason}.");
    Question::new("Restart the game?", text, ["Restart now", "Leave it until I start afresh"], move |shell, answer| {
        if answer == 0 {
            shell.playing()?.restart(setup.clone())?;
            shell.resume();
        }
        Ok(())
    })
}
