//! Coming back from a core that crashed or hung, and from a guest that halted.

use super::{OpenGame, Status};
use crate::api::ErrorKind;
use crate::play::Notice;
use crate::plugin::is_kind;
use crate::text;
use anyhow::{Context, Result};

/// A second crash this near the first is the same one.
const SAME_PLACE_FRAMES: u64 = 30;

/// How many older keyframes are tried when the way to the last good frame crashes too.
const FALLBACKS: usize = 3;

impl OpenGame {
    /// Does some work with the core. If the core crashes, the game is put back where it was.
    pub(super) fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        work(self).inspect_err(|error| {
            let is_crash = is_kind(error, ErrorKind::CRASHED);
            if is_crash && self.status == Status::Running {
                self.handle_failure(error);
            } else if is_crash {
                // The reason for the stop still stands, and has been told.
                let _ = self.restart_core();
            }
        })
    }

    /// Deals with an error that cut a frame short.
    pub(super) fn handle_failure(&mut self, error: &anyhow::Error) {
        let cause = text::error_line(error);
        if !is_kind(error, ErrorKind::CRASHED) {
            // The frame was not logged, so the part of it that ran is taken back.
            if self.stateless.is_none() && self.return_to_position().is_err() {
                let _ = self.restart_core();
            }
            return self.stop(format!("The game stopped: {cause}"));
        }
        let (id, position) = (self.setup().descriptor().id.clone(), self.timeline.position());
        let again = self.last_crash.replace(position).is_some_and(|last| last.abs_diff(position) <= SAME_PLACE_FRAMES);
        match self.restart_core() {
            Err(error) => self.stop(format!("{id}: {cause}, and could not be restarted: {}", text::error_line(&error))),
            Ok(()) if again => self.stop(format!("{id}: {cause}, in the same place again")),
            Ok(()) => {
                let outcome = match position - self.timeline.position() {
                    _ if self.stateless.is_some() => "It has no states, so the game starts again".into(),
                    0 => "It was restarted and nothing was lost".into(),
                    lost => format!("It was restarted {lost} frames earlier"),
                };
                self.tell(Notice::problem(format!("{id}: {cause}. {outcome}")));
            }
        }
    }

    fn stop(&mut self, reason: String) {
        self.tell(Notice::problem(&reason));
        self.status = Status::Stopped(reason);
    }

    pub(super) fn return_to_position(&mut self) -> Result<()> {
        if self.timeline.is_rewound() {
            self.travel(&self.timeline.route(self.timeline.position())?)
        } else {
            self.travel_to_end()
        }
    }

    fn restart_core(&mut self) -> Result<()> {
        self.machine.restart()?;
        if self.stateless.is_some() {
            return Ok(());
        }
        let mut outcome = self.return_to_position();
        let mut position = self.timeline.position();
        for _ in 0..FALLBACKS {
            if outcome.is_ok() {
                break;
            }
            self.machine.restart()?;
            position = self.timeline.keyframe_before(position).context("no earlier moment is left")?;
            outcome = self.travel(&self.timeline.route_to_frame(position)?);
        }
        outcome
    }
}
