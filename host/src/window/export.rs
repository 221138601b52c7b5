//! Turning a movie into one of the core's own recordings. All of it is replayed, so that has a thread of its own.

use anyhow::{Context, Result, anyhow};
use corebay::content::Content;
use corebay::play::{OpenGame, Setup};
use corebay::plugin::Build;
use corebay::timeline::Movie;
use corebay::{files, platform};
use std::path::PathBuf;
use std::rc::Rc;
use std::thread::JoinHandle;

pub struct Export(JoinHandle<Result<PathBuf>>);

impl Export {
    pub fn start(game: &OpenGame, movie: Movie, extension: String) -> Self {
        let Setup { content, build, core_reason, options, isolation, folders, .. } = game.setup().clone();
        let (content, entry, path) = (Content::clone(&content), build.entry.clone(), game.capture_path(&extension));
        Self(std::thread::spawn(move || {
            platform::lower_thread_priority();
            // A build belongs to one thread.
            let (content, build) = (Rc::new(content), Rc::new(Build::new(&entry, &folders)?));
            let setup = Setup { content, build, core_reason, options, isolation, folders, keeps_saves: false };
            let game = OpenGame::open(setup)?;
            files::write(&path, &game.export_movie(&game.machine().fit_movie(movie)?, &extension)?)?;
            Ok(path)
        }))
    }

    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    /// Waits for the file.
    pub fn finish(self) -> Result<PathBuf> {
        self.0.join().unwrap_or_else(|_| Err(anyhow!("its thread failed"))).context("The movie was not exported")
    }
}
