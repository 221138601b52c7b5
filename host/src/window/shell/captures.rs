//! Screenshots, clips and movies.

use super::Shell;
use crate::window::clip::{Clip, LONGEST_SECONDS};
use crate::window::export::Export;
use anyhow::{Result, ensure};
use corebay::files;
use corebay::picture::Picture;
use corebay::timeline::Movie;
use std::path::Path;

impl Shell {
    pub fn screenshot(&mut self) -> Result<()> {
        let png = self.playing()?.picture().to_png()?;
        self.save_capture("png", &png)
    }

    pub fn save_capture(&mut self, extension: &str, bytes: &[u8]) -> Result<()> {
        let path = self.playing()?.capture_path(extension);
        files::write(&path, bytes)?;
        self.tell_saved(&path);
        Ok(())
    }

    fn tell_saved(&mut self, path: &Path) {
        self.messages.update("capture", format!("Saved {}", path.display()));
    }

    pub fn toggle_clip(&mut self) -> Result<()> {
        if self.clip.is_some() {
            return self.finish_clip();
        }
        self.clip = Some(Clip::start(self.playing()?.capture_path("gif")));
        self.resume();
        Ok(())
    }

    /// Adds the frame that has just been run to the clip, as it is shown.
    pub fn extend_clip(&mut self) {
        let Some(((game, seat), clip)) = self.games.current().zip(self.clip.as_mut()) else { return };
        clip.add(Picture { info: game.picture().info, pixels: seat.afterglow.still(game.picture()).to_vec() });
        if clip.seconds >= LONGEST_SECONDS {
            self.attempt(Self::finish_clip);
        }
    }

    pub(super) fn finish_clip(&mut self) -> Result<()> {
        if let Some(clip) = self.clip.take() {
            self.tell_saved(&clip.finish()?);
        }
        Ok(())
    }

    pub fn toggle_movie(&mut self) -> Result<()> {
        let game = self.playing()?;
        if game.save_recording().is_none() {
            game.start_recording()?;
            self.resume();
        }
        Ok(())
    }

    pub fn play_movie(&mut self, movie: Movie) -> Result<()> {
        self.playing()?.play_movie(movie)?;
        self.resume();
        Ok(())
    }

    pub fn export_movie(&mut self, movie: Movie, extension: &str) -> Result<()> {
        ensure!(self.export.is_none(), "another movie is still being exported");
        self.export = Some(Export::start(self.playing()?, movie, extension.into()));
        self.messages.update("capture", "Exporting the movie · you can play on meanwhile");
        Ok(())
    }

    pub(super) fn finish_export(&mut self) -> Result<()> {
        if let Some(export) = self.export.take() {
            self.tell_saved(&export.finish()?);
        }
        Ok(())
    }

    pub fn take_over(&mut self) -> Result<()> {
        self.playing()?.take_over();
        self.messages.news("The game is yours");
        self.resume();
        Ok(())
    }
}
