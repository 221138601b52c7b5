//! Moving through time one instruction at a time, forwards and backwards.
//!
//! Steps are tentative. In the past they follow what the timeline has, and leave it alone. A frame that is
//! new is run again in the ordinary way once the steps reach its end, so it gets its sound and is logged like
//! any other. Only a change in the middle of a frame puts the steps before it on the timeline.

use super::{OpenGame, Status};
use crate::api::Wanted;
use crate::api::call::{self, Call};
use crate::api::extension::debugging::{Breakpoint, Hit, Outcome, RunSteps};
use crate::plugin::{Core, Cue, Step};
use crate::timeline::Action;
use anyhow::{Context, Result, bail, ensure};

/// A place in time: a position on the timeline, and the instructions run since.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    pub frame: u64,
    pub steps: u64,
}

/// A frame that steps have begun.
pub(super) struct Inside {
    /// The state that the timeline loads before this frame, if it loads one.
    jump: Option<Action>,
    /// The frame's events, its held pokes, and last a run to its end.
    moves: Vec<Move>,
    /// Where the moves of the cue begin.
    events: usize,
    next: usize,
    /// The steps taken in the move that is next, and in the whole frame.
    steps_in_move: u64,
    steps: u64,
    /// For a frame that is not on the timeline yet: its input, and the state after its events.
    new: Option<(Vec<i16>, Vec<u8>)>,
    /// The moves that the timeline keeps if play goes on from here.
    logged: usize,
}

#[derive(Clone)]
enum Move {
    Event(Step),
    /// `None` runs to the end of the frame.
    Run(Vec<i16>, Option<u64>),
}

impl Move {
    fn of_event(event: Step) -> Self {
        let run = match &event {
            Step::Call { name, arguments } if name == RunSteps::NAME => call::decode::<RunSteps>(arguments).ok(),
            _ => None,
        };
        run.map_or(Self::Event(event), |run| Self::Run(run.input, run.limit))
    }

    fn to_event(&self) -> Result<Step> {
        Ok(match self.clone() {
            Self::Event(event) => event,
            Self::Run(input, limit) => Step::call(&RunSteps { input, limit, ..RunSteps::default() })?,
        })
    }
}

impl Inside {
    fn new(events: Vec<Step>, cue: &Cue) -> Result<Self> {
        let mut moves: Vec<_> = events.into_iter().map(Move::of_event).collect();
        let events = moves.len();
        for poke in &cue.pokes {
            moves.push(Move::Event(Step::call(&poke.to_call())?));
        }
        moves.push(Move::Run(cue.input(), None));
        Ok(Self { jump: None, moves, events, next: 0, steps_in_move: 0, steps: 0, new: None, logged: 0 })
    }

    /// Makes moves until `request` says to stop or the frame ends. A hit counts its steps from the frame's start.
    fn run(&mut self, core: &mut (dyn Core + '_), request: &RunSteps) -> Result<Outcome> {
        let mut total = Outcome::default();
        loop {
            if let Some((_, state)) =
                self.new.as_mut().filter(|(_, state)| state.is_empty() && self.next == self.events)
            {
                *state = core.save_state()?;
            }
            let (input, length) = match &self.moves[self.next] {
                Move::Run(input, length) => (input.clone(), *length),
                Move::Event(event) => {
                    event.play(core)?;
                    self.next += 1;
                    continue;
                }
            };
            let left = [request.limit.map(|limit| limit - total.steps), length.map(|it| it - self.steps_in_move)];
            let outcome = core.ask(&RunSteps { input, limit: left.into_iter().flatten().min(), ..request.clone() })?;
            let hit = outcome.hit.map(|hit| Hit { steps: self.steps + hit.steps, ..hit }).or(total.hit);
            (self.steps, self.steps_in_move) = (self.steps + outcome.steps, self.steps_in_move + outcome.steps);
            total = Outcome { steps: total.steps + outcome.steps, hit, ..outcome };
            let is_move_done = length == Some(self.steps_in_move);
            if is_move_done {
                (self.next, self.steps_in_move) = (self.next + 1, 0);
            }
            if !is_move_done || total.frame_ended || (total.hit.is_some() && !request.survey) {
                return Ok(total);
            }
        }
    }
}

impl OpenGame {
    pub fn moment(&self) -> Moment {
        Moment { frame: self.timeline.position(), steps: self.inside.as_ref().map_or(0, |inside| inside.steps) }
    }

    /// Steps within the present frame. `input` counts only if that frame is new and not yet begun.
    pub fn step(&mut self, input: &[i16], limit: Option<u64>, breakpoints: &[Breakpoint]) -> Result<Outcome> {
        self.samples.clear();
        self.take_over();
        self.guarded(|game| {
            let mut inside = game.inside.take().map_or_else(|| game.enter_frame(input), Ok)?;
            let request = RunSteps { limit, breakpoints: breakpoints.into(), ..RunSteps::default() };
            let outcome = inside.run(&mut *game.machine.core, &request)?;
            game.saving.is_stale = true;
            if outcome.frame_ended {
                game.leave_frame(inside)?;
            } else {
                game.inside = Some(inside);
            }
            if outcome.halt.is_some() {
                // The failed instruction may have done half of its work.
                game.go_to(game.moment())?;
            }
            Ok(outcome)
        })
    }

    /// Goes to a moment of the history, or of the frame after it.
    pub fn go_to(&mut self, moment: Moment) -> Result<()> {
        self.guarded(|game| game.walk(moment, &[]).map(drop))
    }

    /// Gives up the history after this moment, so that the next steps take new input.
    pub fn go_on_from_here(&mut self) -> Result<()> {
        self.begin_change()
    }

    pub fn step_back(&mut self) -> Result<()> {
        self.step(&[], Some(0), &[])?;
        let Moment { frame, steps } = self.moment();
        if steps > 0 {
            return self.go_to(Moment { frame, steps: steps - 1 });
        }
        let frame = frame.checked_sub(1).filter(|&frame| self.timeline.span().is_some_and(|it| it.contains(&frame)));
        let frame = frame.context("the history begins here")?;
        let length = self.guarded(|game| game.walk(Moment { frame, steps: u64::MAX }, &[]))?.steps;
        self.go_to(Moment { frame, steps: length.saturating_sub(1) })
    }

    /// Looks through the stretch of history that ends at `end` and begins at the keyframe before it. Returns
    /// the moment just after the last hit in it, and the stretch's start. The game is left somewhere inside.
    pub fn survey(&mut self, end: Moment, breakpoints: &[Breakpoint]) -> Result<(Option<Moment>, Option<u64>)> {
        self.guarded(|game| {
            if end.steps > 0 {
                let hit = game.walk(end, breakpoints)?.hit;
                return Ok((hit.map(|hit| Moment { steps: hit.steps, ..end }), Some(end.frame)));
            }
            let Some(start) = game.timeline.keyframe_before(end.frame) else { return Ok((None, None)) };
            let mut route = game.timeline.route(end.frame)?;
            let last = route.last_frame.take().map(|cue| Step::Frames { cue, count: 1 });
            let steps = std::mem::take(&mut route.steps).into_iter().chain(last);
            game.travel(&crate::timeline::Route { position: start, ..route })?;
            let request = RunSteps { breakpoints: breakpoints.into(), survey: true, skim: true, ..RunSteps::default() };
            let (mut frame, mut events, mut found) = (start, Vec::new(), None);
            for step in steps {
                let Step::Frames { cue, count } = step else {
                    events.push(step);
                    continue;
                };
                for _ in 0..count {
                    let hit =
                        Inside::new(std::mem::take(&mut events), &cue)?.run(&mut *game.machine.core, &request)?.hit;
                    found = hit.map(|hit| Moment { frame, steps: hit.steps }).or(found);
                    frame += 1;
                }
            }
            game.timeline.set_rewound(Some(frame));
            Ok((found, Some(start)))
        })
    }

    /// Runs a frame from its start to a moment in it, noting the last hit on the way.
    fn walk(&mut self, moment: Moment, breakpoints: &[Breakpoint]) -> Result<Outcome> {
        self.check_replayable()?;
        if let Some((input, _)) = self.inside.take().and_then(|inside| inside.new) {
            self.stepping_input = input;
        }
        self.travel(&self.timeline.route_to_frame(moment.frame)?)?;
        self.status = Status::Running;
        let mut inside = self.enter_frame(&self.stepping_input.clone())?;
        let limit = Some(moment.steps);
        let request = RunSteps { limit, breakpoints: breakpoints.into(), survey: true, ..RunSteps::default() };
        let outcome = inside.run(&mut *self.machine.core, &request)?;
        if outcome.frame_ended {
            self.leave_frame(inside)?;
        } else {
            self.inside = Some(inside);
        }
        Ok(outcome)
    }

    fn check_replayable(&self) -> Result<()> {
        if let Some(reason) = &self.stateless {
            bail!("stepping is unavailable: {reason}");
        }
        ensure!(!self.machine.game.unrepeatable, "stepping is unavailable: this core cannot be replayed");
        Ok(())
    }

    fn enter_frame(&mut self, input: &[i16]) -> Result<Inside> {
        self.check_replayable()?;
        let position = self.timeline.position();
        let (events, recorded) = self.timeline.steps_at(position)?;
        let new = recorded.is_none().then(|| (input.to_vec(), Vec::new()));
        let mut inside =
            Inside { new, ..Inside::new(events, &recorded.unwrap_or_else(|| Cue::new(input, &self.pokes)))? };
        if !self.timeline.is_rewound() {
            (inside.next, inside.logged) = (inside.events, inside.events);
            inside.steps =
                inside.moves.iter().filter_map(|it| if let Move::Run(_, steps) = it { *steps } else { None }).sum();
        } else if self.timeline.keyframe_before(position + 1) == Some(position) {
            let route = self.timeline.route_to_frame(position)?;
            self.machine.restore(&route.options, &route.state)?;
            inside.jump = Some(Action::Jump { options: (*route.options).clone(), state: route.state });
        }
        Ok(inside)
    }

    fn leave_frame(&mut self, mut inside: Inside) -> Result<()> {
        let Some((input, state)) = inside.new.take() else {
            self.timeline.set_rewound(Some(self.timeline.position() + 1));
            return Ok(());
        };
        self.machine.core.load_state(&state)?;
        self.inside = Some(Inside { next: inside.events, steps_in_move: 0, ..inside });
        self.status = Status::Running;
        self.advance(&input, Wanted::ALL);
        Ok(())
    }

    /// Puts what the steps have done in this frame on the timeline, whose end is now this frame's start.
    pub(super) fn log_steps(&mut self) -> Result<()> {
        let Some(inside) = self.inside.take() else { return Ok(()) };
        inside.jump.map_or(Ok(()), |jump| self.note(jump))?;
        let begun = match &inside.moves[inside.next] {
            Move::Run(input, _) if inside.steps_in_move > 0 => {
                Some(Move::Run(input.clone(), Some(inside.steps_in_move)))
            }
            _ => None,
        };
        let mut done = inside.moves[inside.logged..inside.next].iter().chain(&begun);
        done.try_for_each(|it| self.note(Action::Event(it.to_event()?)))
    }
}
