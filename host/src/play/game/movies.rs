//! Recording and playing movies in the window.

use super::OpenGame;
use crate::api::Wanted;
use crate::api::extension::export::{BeginRecording, WriteExport};
use crate::play::{Machine, Notice, Setup};
use crate::plugin::Cue;
use crate::text;
use crate::timeline::Movie;
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;

/// `start` is the movie's first frame on the timeline.
pub(super) enum Reel {
    Idle,
    Recording { movie: Movie, start: u64 },
    Playing { movie: Movie, start: u64 },
}

impl OpenGame {
    pub fn is_recording(&self) -> bool {
        matches!(self.reel, Reel::Recording { .. })
    }

    /// The frames played and the movie's length, while one plays.
    pub fn movie_progress(&self) -> Option<(u64, u64)> {
        let Reel::Playing { movie, .. } = &self.reel else { return None };
        Some((self.movie_frame().unwrap_or(0), movie.frames()))
    }

    pub fn start_recording(&mut self) -> Result<()> {
        self.save_recording();
        self.reel = Reel::Idle;
        self.begin_change()?;
        self.guarded(Self::begin_movie)
    }

    /// The movie up to the present position.
    pub fn stop_recording(&mut self) -> Option<Movie> {
        let frames = self.movie_frame().unwrap_or(0);
        let Reel::Recording { movie, .. } = &mut self.reel else { return None };
        let mut movie = std::mem::take(movie);
        if self.timeline.is_rewound() {
            movie.truncate(frames);
        }
        self.reel = Reel::Idle;
        Some(movie)
    }

    /// Stops recording and writes the movie among the captures. A notice says where.
    pub fn save_recording(&mut self) -> Option<Movie> {
        let movie = self.stop_recording()?;
        let path = self.capture_path(Movie::EXTENSION);
        let saved = movie.write(&path).map(|()| Notice::news(format!("Saved the movie as {}", path.display())));
        self.tell(saved.unwrap_or_else(Notice::from));
        Some(movie)
    }

    /// A free name in the captures folder, made of the game's title and the time.
    pub fn capture_path(&self, extension: &str) -> PathBuf {
        let stem = format!("{} {}", self.machine.title(), jiff::ZonedDateTime::now().strftime("%Y-%m-%d %H.%M.%S"));
        let path = |suffix: String| {
            self.setup().folders.captures.join(text::file_name(&format!("{stem}{suffix}.{extension}")))
        };
        let numbered = (2..u32::MAX).map(|number| path(format!(" ({number})")));
        std::iter::once(path(String::new())).chain(numbered).find(|path| !path.exists()).expect("some name is free")
    }

    /// Plays from the next frame on. What was being played can be rewound to.
    pub fn play_movie(&mut self, movie: Movie) -> Result<()> {
        let movie = self.machine.fit_movie(movie)?;
        self.save_recording();
        self.begin_change()?;
        self.reel = Reel::Playing { movie, start: self.timeline.position() };
        self.status = super::Status::Running;
        Ok(())
    }

    /// Ends the playing of a movie, and leaves the game to the player from here.
    pub fn take_over(&mut self) {
        if matches!(self.reel, Reel::Playing { .. }) {
            self.reel = Reel::Idle;
        }
    }

    /// Turns a movie into one of the core's own recording formats, on an instance of its own.
    pub fn export_movie(&self, movie: &Movie, extension: &str) -> Result<Vec<u8>> {
        ensure!(
            !movie.has_jumps(),
            "a state was loaded or an option changed while recording, which .{extension} cannot hold"
        );
        let mut machine = Machine::open(Setup { keeps_saves: false, ..self.setup().clone() })?;
        let mut first_actions = movie.actions(0);
        machine.perform(first_actions.next().context("the movie has no start")?)?;
        machine.core.ask(&BeginRecording { extension: extension.into() })?;
        first_actions.try_for_each(|action| machine.perform(action))?;
        for frame in 0..movie.frames() {
            machine.run_frame(movie.cue(frame).context("the movie is cut short")?, Wanted::NOTHING)?;
            movie.actions(frame + 1).try_for_each(|action| machine.perform(action))?;
        }
        Ok(machine.core.ask(&WriteExport { extension: extension.into() })?.into_vec())
    }

    fn begin_movie(&mut self) -> Result<()> {
        self.reel = Reel::Recording { movie: self.machine.begin_movie()?, start: self.timeline.position() };
        Ok(())
    }

    /// `None` without a movie, or before its start.
    fn movie_frame(&self) -> Option<u64> {
        match &self.reel {
            Reel::Idle => None,
            Reel::Recording { start, .. } | Reel::Playing { start, .. } => self.timeline.position().checked_sub(*start),
        }
    }

    /// Cuts the recording back to the present position. From before its start, it begins again.
    pub(super) fn take_back_recording(&mut self) -> Result<()> {
        match (self.movie_frame(), &mut self.reel) {
            (Some(frames @ 1..), Reel::Recording { movie, .. }) => movie.truncate(frames),
            (_, Reel::Recording { .. }) => self.begin_movie()?,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn movie_checks_picture(&self) -> bool {
        self.movie_frame().is_some_and(Movie::checks_picture)
    }

    /// Does what the playing movie does before the next frame, and returns that frame's cue.
    pub(super) fn movie_cue(&mut self) -> Result<Option<Cue>> {
        let Reel::Playing { movie, .. } = &self.reel else { return Ok(None) };
        let Some(frame) = self.movie_frame() else {
            self.take_over();
            return Ok(None);
        };
        let (actions, cue): (Vec<_>, _) = (movie.actions(frame).cloned().collect(), movie.cue(frame).cloned());
        actions.into_iter().try_for_each(|action| self.act(action)).inspect_err(|_| self.take_over())?;
        if cue.is_none() {
            self.take_over();
            self.tell(Notice::news("The movie has ended; the game is yours"));
        }
        Ok(cue)
    }

    /// Call after the frame has run and before the timeline has it.
    pub(super) fn note_movie_frame(&mut self, cue: &Cue) {
        match (self.movie_frame(), &mut self.reel) {
            (_, Reel::Recording { movie, .. }) => movie.add_frame(cue, &self.picture),
            (Some(frame), Reel::Playing { movie, .. }) => {
                if let Err(error) = movie.check_picture(frame, &self.picture) {
                    self.take_over();
                    self.tell(error);
                }
            }
            _ => {}
        }
    }
}
