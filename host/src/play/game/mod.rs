//! A game as the window plays it: every change goes through here, and so onto the timeline.

mod frames;
mod movies;
mod recovery;
mod rewind;
mod saving;
mod stepping;
mod transfer;

pub use frames::Sound;
pub use stepping::Moment;
pub use transfer::Transfer;

use super::{Machine, Notice, Setup};
use crate::api::call::Call;
use crate::picture::Picture;
use crate::plugin::{Poke, Step};
use crate::timeline::{Action, Timeline};
use anyhow::Result;
use movies::Reel;
use saving::Saving;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Running,
    /// The guest program halted, or the core failed twice in one place. The game stands at its last good
    /// frame; going back, a reset, a loaded state or a new build lets it run again.
    Stopped(String),
}

pub struct OpenGame {
    pub(super) machine: Machine,
    timeline: Timeline,
    picture: Picture,
    status: Status,
    /// Cheats that are written before every frame.
    pokes: Vec<Poke>,
    samples: Vec<i16>,
    reel: Reel,
    saving: Saving,
    wants_autosaves: bool,
    /// Why the core gave no state when last asked.
    stateless: Option<String>,
    last_crash: Option<u64>,
    inside: Option<stepping::Inside>,
    /// The input of the last new frame that was stepped, for when steps come back to it.
    stepping_input: Vec<i16>,
    /// Frames to show ahead of the real one, which hides the game's own input lag. From 0 to 3.
    pub run_ahead: u8,
}

impl OpenGame {
    /// Starts the game from power-on. Call [`Self::resume`] next to go on from the autosave.
    pub fn open(setup: Setup) -> Result<Self> {
        let machine = Machine::open(setup)?;
        let mut game = Self {
            timeline: Timeline::new(0, Timeline::BUDGET, !machine.game.unrepeatable),
            picture: Picture::default(),
            status: Status::Running,
            pokes: Vec::new(),
            samples: Vec::new(),
            reel: Reel::Idle,
            saving: Saving::new(&machine.setup),
            wants_autosaves: true,
            stateless: None,
            last_crash: None,
            inside: None,
            stepping_input: Vec::new(),
            run_ahead: 0,
            machine,
        };
        game.add_keyframe()?;
        Ok(game)
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    pub fn setup(&self) -> &Setup {
        &self.machine.setup
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The last picture, unfiltered. Empty before the first frame.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    /// Why states, rewinding, movies and run-ahead are unavailable, if they are.
    pub fn why_stateless(&self) -> Option<&str> {
        self.stateless.as_deref()
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.machine.notices)
    }

    pub fn state_hash(&mut self) -> Result<u64> {
        self.guarded(|game| Ok(crate::states::hash(&game.machine.core.save_state()?)))
    }

    /// Sends a call that leaves the state alone.
    pub fn query<C: Call>(&mut self, call: &C) -> Result<C::Reply> {
        self.guarded(|game| Ok(game.machine.core.ask(call)?))
    }

    /// Sends a call that changes the state: a poke, typed text, a change of media.
    pub fn perform(&mut self, call: &impl Call) -> Result<()> {
        self.take_over();
        self.guarded(|game| game.act(Action::Event(Step::call(call)?)))
    }

    pub fn reset(&mut self) -> Result<()> {
        self.take_over();
        self.guarded(|game| game.act(Action::Event(Step::Reset)))
    }

    /// Sets the bytes that are written before every frame from now on, if all of them can be written.
    pub fn hold(&mut self, pokes: Vec<Poke>) -> Result<()> {
        pokes.iter().try_for_each(|poke| self.perform(&poke.to_call()))?;
        self.pokes = pokes;
        Ok(())
    }

    pub fn held(&self) -> &[Poke] {
        &self.pokes
    }

    fn act(&mut self, action: Action) -> Result<()> {
        self.begin_change()?;
        self.machine.perform(&action)?;
        self.note(action)
    }

    /// Logs what has just been done to the machine.
    fn note(&mut self, action: Action) -> Result<()> {
        self.status = Status::Running;
        self.saving.is_stale = true;
        match &action {
            Action::Jump { options, state } => self.timeline.add_keyframe(options, state.clone())?,
            Action::Event(step) => self.timeline.log(step.clone(), Duration::from_micros(20)),
        }
        if let Reel::Recording { movie, .. } = &mut self.reel {
            movie.add_action(action);
        }
        Ok(())
    }

    /// Doing anything at a rewound position gives up the future that followed it.
    fn begin_change(&mut self) -> Result<()> {
        if self.timeline.is_rewound() {
            self.timeline.forget_future()?;
            self.take_back_recording()?;
        }
        self.log_steps()
    }

    fn tell(&mut self, notice: impl Into<Notice>) {
        self.machine.notices.push(notice.into());
    }
}
