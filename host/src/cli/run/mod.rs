//! `corebay run`.

mod inspector;
mod keyboard;
mod results;
mod script;
mod sound;

pub use script::held;

use super::{GameArgs, Output, output};
use anyhow::{Context, Result, bail};
use corebay::api::{FrameFlags, Wanted};
use corebay::picture::Picture;
use corebay::play::{Machine, Setup};
use corebay::plugin::{Isolation, Prober};
use corebay::states::SavedState;
use corebay::text::number;
use corebay::timeline::{Action, Movie};
use indicatif::{ProgressBar, ProgressFinish};
use inspector::{Inspector, InspectorArgs};
use keyboard::Keyboard;
use results::{ResultArgs, Results};
use script::{Script, ScriptArgs};
use std::path::PathBuf;

/// Frames between updates of the progress bar, which short runs never show.
const PROGRESS_FRAMES: u64 = 1 << 14;

/// Run a game with no window, at full speed, with no autosave or resume
#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    game: GameArgs,
    /// How many frames to run; fewer if the program or the movie ends
    #[arg(long, value_name = "N", required_unless_present = "movie", value_parser = number::<u64>)]
    frames: Option<u64>,
    /// Start from this state, with its options
    #[arg(long, value_name = "FILE")]
    load_state: Option<PathBuf>,
    /// Replay a movie
    #[arg(long, value_name = "FILE", conflicts_with_all = ["load_state", "ScriptArgs", "options"])]
    movie: Option<PathBuf>,
    /// Record this run as a movie
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    script: ScriptArgs,
    #[command(flatten)]
    results: ResultArgs,
    #[command(flatten)]
    inspector: InspectorArgs,
    /// Neither read nor write what the game stores for itself, such as high scores
    #[arg(long)]
    no_saves: bool,
    /// Run the core in a child process, as the window does
    #[arg(long)]
    isolate: bool,
}

/// A run in progress.
struct Runner<'a> {
    machine: Machine,
    script: Script,
    keyboard: Keyboard,
    playing: Option<Movie>,
    recording: Option<Movie>,
    results: Results<'a>,
    inspector: Option<Inspector<'a>>,
    picture: Picture,
    frames: u64,
}

impl Run {
    pub fn execute(&self, out: &mut Output) -> Result<()> {
        let mut runner = self.prepare()?;
        let movie_frames = runner.playing.as_ref().map(Movie::frames);
        let limit = self.frames.into_iter().chain(movie_frames).min().unwrap_or(0);
        let outcome = runner.run(limit);
        let Runner { mut machine, recording, mut results, inspector, picture, frames, .. } = runner;
        report_notices(&mut machine);
        machine.flush_saves();
        let lost_saves = machine.notices.pop_if(|notice| notice.is_problem);
        report_notices(&mut machine);
        outcome.with_context(|| format!("{}: frame {frames}", machine.setup.content.origin))?;
        results.write(&mut machine, &picture)?;
        if let Some((movie, path)) = recording.zip(self.record.as_ref()) {
            movie.write(path)?;
        }
        if let Some(notice) = lost_saves {
            bail!(notice.text);
        }
        let stop = inspector.map(|inspector| inspector.report(&mut machine, frames)).transpose()?.flatten();
        if !self.results.json {
            return stop.iter().flat_map(|(lines, _)| lines).try_for_each(|line| out.line(line));
        }
        let mut summary = results.summary(&mut machine, &picture, frames);
        if let Some((_, report)) = stop {
            summary["break"] = report;
        }
        out.json(&summary)
    }

    fn prepare(&self) -> Result<Runner<'_>> {
        let saved = self.load_state.as_deref().map(SavedState::read).transpose()?;
        let movie = self.movie.as_deref().map(Movie::read).transpose()?;
        let mut catalog = super::catalog()?;
        let isolation = if self.isolate { catalog.child() } else { Isolation::InProcess };
        let (mut setup, mut settings) = Setup::with_settings(&self.game.request(), &mut catalog, &isolation)?;
        // What the game stores during a movie is not the user's progress.
        setup.keeps_saves = !self.no_saves && movie.is_none();

        let source =
            || self.load_state.iter().chain(&self.movie).map(|path| path.display().to_string()).collect::<String>();
        if let Some(saved) = &saved {
            saved.provenance.check(&setup.provenance()).with_context(source)?;
            let typed = self.game.core.options.iter().cloned();
            let lower = |(key, value): (String, String)| (key.to_lowercase(), value);
            setup.options = saved.options.clone().into_iter().chain(typed).map(lower).collect();
        }
        let mut machine = Machine::open(setup)?;
        let playing = movie.map(|movie| machine.fit_movie(movie)).transpose().with_context(source)?;
        if let Some(saved) = &saved {
            machine.core.load_state(&saved.state).with_context(source)?;
        }
        if let Some(start) = playing.as_ref().and_then(|movie| movie.actions(0).next()) {
            machine.perform(start).with_context(source)?;
        }

        let game = machine.setup.content.origin.to_string();
        let recording = self.record.as_ref().map(|_| machine.begin_movie()).transpose().context(game.clone())?;
        settings.follow(&machine);
        let script = Script::new(&self.script, &settings, &Prober::new(&catalog, &isolation)).context(game.clone())?;
        super::keys::warn_of_problems(&settings);
        let keyboard = Keyboard::new(&self.script.keys, settings).context(game.clone())?;
        let inspector = Inspector::new(&self.inspector, &mut machine).context(game.clone())?;
        let results = Results::begin(&self.results, &mut machine, inspector.is_some()).context(game)?;
        let picture = saved.and_then(|saved| saved.picture()).unwrap_or_default();
        Ok(Runner { machine, script, keyboard, playing, recording, results, inspector, picture, frames: 0 })
    }
}

impl Runner<'_> {
    fn run(&mut self, limit: u64) -> Result<()> {
        let wanted = if self.results.wants_sound() { Wanted::ALL } else { Wanted::PICTURE };
        let progress = ProgressBar::new(limit).with_finish(ProgressFinish::AndClear);
        loop {
            self.act()?;
            report_notices(&mut self.machine);
            if self.frames == limit || self.run_frame(wanted, self.frames + 1 == limit)? {
                return Ok(());
            }
            if self.frames.is_multiple_of(PROGRESS_FRAMES) {
                progress.set_position(self.frames);
            }
        }
    }

    fn act(&mut self) -> Result<()> {
        // The movie's start was loaded before the recordings began.
        let played = self.playing.iter().flat_map(|movie| movie.actions(self.frames)).skip((self.frames == 0).into());
        for action in played.cloned().chain(self.script.events(self.frames).iter().cloned().map(Action::Event)) {
            self.machine.perform(&action)?;
            if let Some(movie) = &mut self.recording {
                movie.add_action(action);
            }
        }
        Ok(())
    }

    /// Says whether the content has ended or a breakpoint was hit.
    fn run_frame(&mut self, wanted: Wanted, is_last: bool) -> Result<bool> {
        let played = self.playing.as_ref().and_then(|movie| movie.cue(self.frames));
        let mut cue = played.cloned().unwrap_or_else(|| self.script.cue(self.frames));
        self.keyboard.add_to(&mut cue, self.frames, &mut self.machine);
        if let Some(inspector) = &mut self.inspector
            && inspector.stops_in(&mut self.machine, self.frames, &cue, &mut self.picture)?
        {
            return Ok(true);
        }
        let frame = self.machine.run_frame(&cue, wanted)?;
        self.results.hear(&frame)?;
        let has_ended = frame.info.flags.contains(FrameFlags::ENDED) && self.playing.is_none();
        let has_movie = self.playing.is_some() || self.recording.is_some();
        if is_last || has_ended || (has_movie && Movie::checks_picture(self.frames)) {
            self.picture.copy_from(&frame);
        }
        if let Some(movie) = &self.playing {
            movie.check_picture(self.frames, &self.picture)?;
        }
        if let Some(movie) = &mut self.recording {
            movie.add_frame(&cue, &self.picture);
        }
        self.frames += 1;
        Ok(has_ended)
    }
}

fn report_notices(machine: &mut Machine) {
    for notice in machine.notices.drain(..) {
        output::warn(&format!("{}: {}", machine.setup.content.origin, notice.text));
    }
}
