//! A stretch of play as a file: the state it starts from, and everything that was done since.

use crate::api::{Descriptor, Options};
use crate::files;
use crate::picture::Picture;
use crate::plugin::{Cue, Step};
use crate::states::Provenance;
use crate::states::container::Container;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::path::Path;

const CONTAINER: Container = Container { magic: b"CBYMOVIE", version: 1, noun: "movie" };

/// How often a picture is noted, by which a replay that goes astray is caught.
const CHECK_INTERVAL: u64 = 60;

/// Something done between two frames.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    /// The start, a loaded state or a change of options.
    Jump {
        options: Options,
        #[serde(with = "serde_bytes")]
        state: Vec<u8>,
    },
    /// A reset or a call.
    Event(Step),
}

/// Each list is in the order of its frames, which count from 0.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Movie {
    pub provenance: Provenance,
    /// The names behind the indexes in the cues.
    controls: Vec<String>,
    /// The value that the core chose at the start for each option that the user left to it.
    pub automatic: Options,
    frames: u64,
    actions: Vec<(u64, Action)>,
    /// Each holds until the next.
    cues: Vec<(u64, Cue)>,
    pictures: Vec<(u64, u64)>,
}

impl Movie {
    pub const EXTENSION: &str = "movie";

    pub fn begin(provenance: Provenance, core: &Descriptor, options: Options, state: Vec<u8>) -> Self {
        let controls = core.controls.iter().map(|control| control.name.clone()).collect();
        Self { provenance, controls, actions: vec![(0, Action::Jump { options, state })], ..Self::default() }
    }

    pub fn frames(&self) -> u64 {
        self.frames
    }

    pub fn add_action(&mut self, action: Action) {
        self.actions.push((self.frames, action));
    }

    /// Whether the picture of this frame is noted when recording and compared when playing.
    pub fn checks_picture(frame: u64) -> bool {
        frame % CHECK_INTERVAL == CHECK_INTERVAL - 1
    }

    /// `picture` is this frame's own wherever [`Self::checks_picture`] says so.
    pub fn add_frame(&mut self, cue: &Cue, picture: &Picture) {
        if self.cues.last().is_none_or(|(_, last)| last != cue) {
            self.cues.push((self.frames, cue.clone()));
        }
        if Self::checks_picture(self.frames) {
            self.pictures.push((self.frames, picture.hash()));
        }
        self.frames += 1;
    }

    /// Takes back everything after the first `frames` frames.
    pub fn truncate(&mut self, frames: u64) {
        self.frames = self.frames.min(frames);
        self.actions.truncate(before(&self.actions, frames).max(1));
        self.cues.truncate(before(&self.cues, frames));
        self.pictures.truncate(before(&self.pictures, frames));
    }

    /// What is done before this frame. There may be some after the last frame too.
    pub fn actions(&self, frame: u64) -> impl Iterator<Item = &Action> {
        self.actions[before(&self.actions, frame)..before(&self.actions, frame + 1)].iter().map(|(_, action)| action)
    }

    /// Whether a state is loaded anywhere after the start.
    pub fn has_jumps(&self) -> bool {
        self.actions[1..].iter().any(|(_, action)| matches!(action, Action::Jump { .. }))
    }

    /// `None` past the end.
    pub fn cue(&self, frame: u64) -> Option<&Cue> {
        self.cues[..before(&self.cues, frame + 1)].last().filter(|_| frame < self.frames).map(|(_, cue)| cue)
    }

    pub fn check_picture(&self, frame: u64, picture: &Picture) -> Result<()> {
        let noted = self.pictures.get(before(&self.pictures, frame)).filter(|&&(at, _)| at == frame);
        ensure!(
            noted.is_none_or(|&(_, hash)| hash == picture.hash()),
            "the movie lost sync by frame {frame}: the picture is not the recorded one"
        );
        Ok(())
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        files::write(path, &CONTAINER.seal(self)?)
    }

    pub fn read(path: &Path) -> Result<Self> {
        let file = files::read(path)?;
        let read = || {
            let movie: Self = CONTAINER.open(&file)?;
            ensure!(movie.is_well_formed(), "the movie is damaged: its entries are out of order");
            Ok(movie)
        };
        read().with_context(|| path.display().to_string())
    }

    /// Makes the movie ready to play on the game that is `running`, or says why it cannot.
    pub fn fit(mut self, running: &Provenance, core: &Descriptor) -> Result<Self> {
        self.provenance.check(running)?;
        let indexes: Vec<_> = self.controls.iter().map(|name| core.control(name)).collect();
        for (control, _) in self.cues.iter_mut().flat_map(|(_, cue)| &mut cue.held) {
            let index = indexes.get(usize::from(*control)).copied().flatten();
            *control = index.context("it uses a control that this core lacks")? as u16;
        }
        self.controls = core.controls.iter().map(|control| control.name.clone()).collect();
        if self.provenance.core_version != running.core_version {
            // Another version may draw the same game in other colours.
            self.pictures.clear();
        }
        Ok(self)
    }

    /// The options that the user had chosen at the start.
    pub fn first_options(&self) -> Options {
        match self.actions.first() {
            Some((_, Action::Jump { options, .. })) => options.clone(),
            _ => Options::new(),
        }
    }

    /// Replaces those wherever the movie has them.
    pub fn replace_first_options(&mut self, new: &Options) {
        let old = self.first_options();
        for (_, action) in &mut self.actions {
            match action {
                Action::Jump { options, .. } if *options == old => options.clone_from(new),
                _ => {}
            }
        }
    }

    fn is_well_formed(&self) -> bool {
        let is_frames = |(_, action): &(u64, Action)| matches!(action, Action::Event(Step::Frames { .. }));
        matches!(self.actions.first(), Some((0, Action::Jump { .. })))
            && !self.actions.iter().any(is_frames)
            && self.cues.first().map_or(self.frames == 0, |&(frame, _)| frame == 0)
            && self.actions.is_sorted_by_key(|&(frame, _)| frame)
            && self.cues.is_sorted_by_key(|&(frame, _)| frame)
            && self.pictures.is_sorted()
    }
}

fn before<T>(entries: &[(u64, T)], frame: u64) -> usize {
    entries.partition_point(|&(at, _)| at < frame)
}
