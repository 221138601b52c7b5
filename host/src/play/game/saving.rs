//! Slots, undo, the autosave and resuming.

use super::{OpenGame, Status};
use crate::picture::Picture;
use crate::play::{Notice, Setup};
use crate::states::{SavedState, Slot, Slots};
use crate::timeline::Action;
use anyhow::{Context, Result, anyhow};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

const AUTOSAVE_INTERVAL: Duration = Duration::from_secs(20);

/// A stopped game is autosaved from this much earlier, so that it does not resume straight into the stop.
const FRAMES_BEFORE_STOP: u64 = 300;

pub(super) struct Saving {
    slots: Slots,
    /// The game has changed since the last autosave.
    pub is_stale: bool,
    last_autosave: Instant,
    /// The disk may take longer than a frame.
    writing: Option<JoinHandle<Result<()>>>,
    /// Off if the old autosave could be neither loaded nor moved aside.
    autosaves: bool,
    last_saved: Option<Slot>,
    before_load: Option<(SavedState, Picture)>,
}

impl Saving {
    pub fn new(setup: &Setup) -> Self {
        Self {
            slots: Slots::new(&setup.folders.states, &setup.provenance()),
            is_stale: false,
            last_autosave: Instant::now(),
            writing: None,
            autosaves: true,
            last_saved: None,
            before_load: None,
        }
    }
}

impl OpenGame {
    pub fn slots(&self) -> &Slots {
        &self.saving.slots
    }

    /// Goes on from the autosave, and says whether it did. One that is refused is kept under another name.
    pub fn resume(&mut self) -> bool {
        let Some(saved) = self.saving.slots.read(Slot::Auto) else { return false };
        let Err(error) = saved.and_then(|saved| self.load_state(&saved)) else {
            // Rewinding past this point would lead to the power-on that was never played.
            self.saving.before_load = None;
            self.saving.is_stale = false;
            self.restart_timeline();
            return self.guarded(Self::add_keyframe).is_ok();
        };
        let aside = self.saving.slots.set_aside(Slot::Auto);
        self.saving.autosaves = aside.is_ok();
        let fate = aside.map_or("autosaving is off".into(), |path| format!("it is kept as {}", path.display()));
        self.tell(Notice::problem(format!("The autosave was refused: {error:#}; {fate}")));
        false
    }

    pub fn saved_state(&mut self) -> Result<SavedState> {
        Ok(self.guarded(|game| game.machine.saved_state())?.with_picture(&self.picture))
    }

    pub fn save_slot(&mut self, slot: Slot) -> Result<()> {
        let state = self.saved_state()?;
        self.saving.slots.write(slot, &state)?;
        self.saving.last_saved = Some(slot);
        Ok(())
    }

    pub fn load_slot(&mut self, slot: Slot) -> Result<()> {
        let saved = self.saving.slots.read(slot).with_context(|| format!("{slot} is empty"))??;
        self.load_state(&saved).with_context(|| format!("{slot} was refused"))
    }

    /// Keeps the present options if the state runs under them. A refused state leaves the game untouched.
    pub fn load_state(&mut self, saved: &SavedState) -> Result<()> {
        saved.provenance.check(&self.setup().provenance())?;
        let present = self.guarded(|game| game.machine.saved_state());
        self.guarded(|game| {
            let mut jump = |options| game.jump(Action::Jump { options, state: saved.state.clone() });
            let present_options = present.as_ref().map_or(&saved.options, |present| &present.options);
            jump(present_options.clone()).or_else(|error| {
                if *present_options == saved.options { Err(error) } else { jump(saved.options.clone()) }
            })
        })
        .inspect_err(|_| {
            // A foreign core may have taken half of the state before it refused.
            if let Some(present) = present.as_ref().ok().filter(|_| self.machine.game.unrepeatable) {
                let _ = self.machine.restore(&present.options, &present.state);
            }
        })?;
        let shown = saved.picture().unwrap_or_else(|| self.picture.clone());
        let picture = std::mem::replace(&mut self.picture, shown);
        self.saving.before_load = present.ok().map(|present| (present, picture));
        Ok(())
    }

    /// The slot that [`Self::undo_save`] would put back.
    pub fn undoable_save(&self) -> Option<Slot> {
        self.saving.last_saved
    }

    pub fn undo_save(&mut self) -> Result<Slot> {
        let slot = self.saving.last_saved.context("there is no save to undo")?;
        self.saving.slots.undo(slot)?;
        self.saving.last_saved = None;
        Ok(slot)
    }

    pub fn can_undo_load(&self) -> bool {
        self.saving.before_load.is_some()
    }

    pub fn undo_load(&mut self) -> Result<()> {
        let (before, picture) = self.saving.before_load.take().context("there is no load to undo")?;
        self.guarded(|game| game.jump(Action::Jump { options: before.options, state: before.state }))?;
        self.picture = picture;
        Ok(())
    }

    /// From now on, whatever the game is restarted with. Slots and the game's own saves are written as before.
    pub fn stop_autosaving(&mut self) {
        self.wants_autosaves = false;
    }

    pub fn autosave_if_due(&mut self) {
        if self.saving.writing.as_ref().is_some_and(JoinHandle::is_finished) {
            self.finish_autosave();
        }
        if self.saving.last_autosave.elapsed() >= AUTOSAVE_INTERVAL && self.status == Status::Running {
            self.begin_autosave();
        }
    }

    /// Writes the movie being recorded, the game's own saves and the autosave. Returns the last notices.
    pub fn close(mut self) -> Vec<Notice> {
        self.wind_up();
        self.take_notices()
    }

    pub(super) fn wind_up(&mut self) {
        self.save_recording();
        self.machine.flush_saves();
        if self.status == Status::Running || self.rewind(FRAMES_BEFORE_STOP).is_ok() {
            self.begin_autosave();
        }
        self.finish_autosave();
    }

    /// A jump gives up the future only once the core has taken the state.
    fn jump(&mut self, jump: Action) -> Result<()> {
        self.machine.perform(&jump)?;
        self.take_over();
        self.begin_change()?;
        self.note(jump)
    }

    fn begin_autosave(&mut self) {
        self.finish_autosave();
        self.saving.last_autosave = Instant::now();
        self.machine.flush_saves();
        if !self.saving.is_stale || !self.wants_autosaves || !self.saving.autosaves || self.stateless.is_some() {
            return;
        }
        match self.guarded(|game| game.machine.saved_state()) {
            Ok(state) => {
                let (slots, picture) = (self.saving.slots.clone(), self.picture.clone());
                let write = move || slots.write(Slot::Auto, &state.with_picture(&picture));
                self.saving.writing = Some(std::thread::spawn(write));
                self.saving.is_stale = false;
            }
            Err(error) => self.tell(error.context("the autosave failed")),
        }
    }

    fn finish_autosave(&mut self) {
        let written =
            self.saving.writing.take().map(|thread| thread.join().unwrap_or_else(|_| Err(anyhow!("panicked"))));
        if let Some(Err(error)) = written {
            self.saving.is_stale = true;
            self.tell(error.context("the autosave failed"));
        }
    }
}
