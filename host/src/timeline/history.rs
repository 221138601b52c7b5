//! Keyframes and the steps between them, within a memory budget.

use super::keyframe::{Keyframe, Packer};
use crate::api::Options;
use crate::plugin::{Cue, Step};
use anyhow::{Context, Result};
use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::time::Duration;

/// A seek replays one segment at most, so this keeps it well inside a frame's time.
const SEGMENT_WORK: Duration = Duration::from_millis(7);
const SEGMENT_FRAMES: u64 = 600;

/// The spacing of keyframes for a core that cannot be replayed, for each 256 KiB of its state.
const UNREPEATABLE_FRAMES: u64 = 3;

/// A position counts the frames run so far. The events that precede a frame come after its position.
pub struct Timeline {
    segments: VecDeque<Segment>,
    /// The steps of the last segment.
    recent: Vec<Step>,
    packer: Packer,
    /// The time that the core spent on the last segment.
    work: Duration,
    state_size: usize,
    end: u64,
    /// Where the game is, while it has been rewound and the future still stands.
    rewound: Option<u64>,
    size: usize,
    budget: usize,
    repeatable: bool,
}

struct Segment {
    start: u64,
    options: Rc<Options>,
    keyframe: Keyframe,
    /// Encoded once the next segment begins.
    steps: Box<[u8]>,
}

impl Segment {
    fn size(&self) -> usize {
        self.keyframe.size() + self.steps.len() + 2 * size_of::<Self>()
    }
}

/// The way to a position: load the state, play the steps, and run the last frame to get its picture.
pub struct Route {
    pub options: Rc<Options>,
    pub state: Vec<u8>,
    pub steps: Vec<Step>,
    pub last_frame: Option<Cue>,
    pub position: u64,
}

impl Timeline {
    /// Leaves room under 64 MB for the packer and the allocator.
    pub const BUDGET: usize = 56_000_000;

    /// Unless the core is `repeatable`, nothing is replayed and only keyframes can be reached.
    pub fn new(position: u64, budget: usize, repeatable: bool) -> Self {
        Self {
            segments: VecDeque::new(),
            recent: Vec::new(),
            packer: Packer::default(),
            work: Duration::ZERO,
            state_size: 0,
            end: position,
            rewound: None,
            size: 0,
            budget,
            repeatable,
        }
    }

    pub fn position(&self) -> u64 {
        self.rewound.unwrap_or(self.end)
    }

    pub fn is_rewound(&self) -> bool {
        self.rewound.is_some()
    }

    /// The positions that can be reached; `None` before the first keyframe.
    pub fn span(&self) -> Option<RangeInclusive<u64>> {
        self.segments.front().map(|first| first.start..=self.end)
    }

    /// The bytes in use.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The latest keyframe's position before `position`.
    pub fn keyframe_before(&self, position: u64) -> Option<u64> {
        self.segments_before(position).checked_sub(1).map(|index| self.segments[index].start)
    }

    pub fn wants_keyframe(&self) -> bool {
        let Some(last) = self.segments.back() else { return false };
        let frames = self.end - last.start;
        if self.repeatable {
            self.work >= SEGMENT_WORK || frames >= SEGMENT_FRAMES
        } else {
            frames >= UNREPEATABLE_FRAMES * (1 + (self.state_size >> 18) as u64)
        }
    }

    /// Begins a segment at the end. The state need not follow from the steps before it.
    pub fn add_keyframe(&mut self, options: &Options, state: Vec<u8>) -> Result<()> {
        self.state_size = state.len();
        let keyframe = self.packer.pack(state)?;
        let mut options = Rc::new(options.clone());
        if let Some(last) = self.segments.back_mut() {
            last.steps = postcard::to_vec(&self.recent)?.into();
            self.size += last.steps.len();
            if last.options == options {
                options = last.options.clone();
            }
        }
        let segment = Segment { start: self.end, options, keyframe, steps: Box::default() };
        self.size += segment.size();
        self.segments.push_back(segment);
        self.recent.clear();
        self.work = Duration::ZERO;
        self.forget_oldest();
        Ok(())
    }

    /// Adds a step at the end, which took the core `work`.
    pub fn log(&mut self, step: Step, work: Duration) {
        self.end += step.frames();
        self.work += work;
        match (self.recent.last_mut(), step) {
            _ if self.segments.is_empty() => {}
            (Some(Step::Frames { cue, count }), Step::Frames { cue: next, count: more }) if *cue == next => {
                *count += more;
            }
            (_, step) => self.recent.push(step),
        }
    }

    /// The way to `position`, or to the nearest place that can be reached.
    pub fn route(&self, position: u64) -> Result<Route> {
        let index = self.segments_before(position.min(self.end) + u64::from(!self.repeatable)).saturating_sub(1);
        let start = self.segments.get(index).context("there is no history yet")?.start;
        if !self.repeatable {
            return self.route_to_keyframe(index);
        }
        let frames = position.clamp(start, self.end) - start;
        let mut steps = self.steps(index)?;
        keep_frames(&mut steps, frames);
        let last_frame = match steps.last_mut() {
            Some(Step::Frames { cue, count }) => {
                *count -= 1;
                Some(cue.clone())
            }
            _ => None,
        };
        Ok(Route { steps, last_frame, position: start + frames, ..self.route_to_keyframe(index)? })
    }

    /// The way to the very end, with the events since the last frame. It gives no picture.
    pub fn route_to_end(&self) -> Result<Route> {
        let route = self.route_to_keyframe(self.segments.len().checked_sub(1).context("there is no history yet")?)?;
        Ok(if self.repeatable { Route { steps: self.recent.clone(), position: self.end, ..route } } else { route })
    }

    /// The way to the start of a frame: like [`Self::route`], but through a keyframe that lies right there.
    pub fn route_to_frame(&self, position: u64) -> Result<Route> {
        let index = self.segment_of_frame(position)?;
        if self.segments[index].start == position { self.route_to_keyframe(index) } else { self.route(position) }
    }

    /// The events that precede the frame at `position`, and its cue unless it is still to be run.
    pub fn steps_at(&self, position: u64) -> Result<(Vec<Step>, Option<Cue>)> {
        let index = self.segment_of_frame(position)?;
        let (mut frame, mut events) = (self.segments[index].start, Vec::new());
        for step in self.steps(index)? {
            match step {
                Step::Frames { cue, count } if frame + u64::from(count) > position => return Ok((events, Some(cue))),
                Step::Frames { count, .. } => frame += u64::from(count),
                event if frame == position => events.push(event),
                _ => {}
            }
        }
        Ok((events, None))
    }

    /// Notes that the game has gone back to `position`, or with `None` that it is at the very end.
    pub fn set_rewound(&mut self, position: Option<u64>) {
        self.rewound = position;
    }

    /// Makes a rewound position the end, before anything new happens there.
    pub fn forget_future(&mut self) -> Result<()> {
        let Some(position) = self.rewound.take() else { return Ok(()) };
        let kept = self.segments_before(position).max(1);
        self.recent = self.steps(kept - 1)?;
        if kept < self.segments.len() {
            self.size -= self.segments.drain(kept..).map(|segment| segment.size()).sum::<usize>();
            self.size -= std::mem::take(&mut self.segments[kept - 1].steps).len();
            self.packer = Packer::default();
            self.work = SEGMENT_WORK;
        }
        keep_frames(&mut self.recent, position - self.segments[kept - 1].start);
        self.end = position;
        Ok(())
    }

    fn segments_before(&self, position: u64) -> usize {
        self.segments.partition_point(|segment| segment.start < position)
    }

    fn segment_of_frame(&self, position: u64) -> Result<usize> {
        self.segments_before(position + 1).checked_sub(1).context("the history does not reach back that far")
    }

    fn steps(&self, index: usize) -> Result<Vec<Step>> {
        let is_last = index + 1 == self.segments.len();
        Ok(if is_last { self.recent.clone() } else { postcard::from_bytes(&self.segments[index].steps)? })
    }

    fn route_to_keyframe(&self, index: usize) -> Result<Route> {
        let Segment { start, options, keyframe, .. } = &self.segments[index];
        Ok(Route {
            options: options.clone(),
            state: keyframe.unpack()?,
            steps: Vec::new(),
            last_frame: None,
            position: *start,
        })
    }

    /// A whole keyframe goes together with the ones that lean on it.
    fn forget_oldest(&mut self) {
        while self.size > self.budget {
            let Some(leaning) = self.segments.iter().skip(1).position(|segment| segment.keyframe.is_whole()) else {
                self.packer = Packer::default();
                return;
            };
            self.size -= self.segments.drain(..=leaning).map(|segment| segment.size()).sum::<usize>();
        }
    }
}

/// Cuts the steps right after their first `frames` frames.
fn keep_frames(steps: &mut Vec<Step>, mut frames: u64) {
    let mut kept = 0;
    while frames > 0 && kept < steps.len() {
        if let Step::Frames { count, .. } = &mut steps[kept] {
            *count = frames.min((*count).into()) as u32;
            frames -= u64::from(*count);
        }
        kept += 1;
    }
    steps.truncate(kept);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A state that shares no bytes with any other, so that it cannot be packed.
    fn noise(seed: u64) -> Vec<u8> {
        (0..250_u64)
            .flat_map(|word| xxhash_rust::xxh3::xxh3_64_with_seed(&word.to_le_bytes(), seed).to_le_bytes())
            .collect()
    }

    #[test]
    fn past_the_budget_the_oldest_history_goes_first() {
        let mut timeline = Timeline::new(0, 100_000, true);
        for segment in 0..500 {
            timeline.add_keyframe(&Options::new(), noise(segment)).unwrap();
            timeline.log(Step::Frames { cue: Cue::default(), count: 10 }, Duration::ZERO);
            assert!(timeline.size() <= 100_000);
        }
        let span = timeline.span().unwrap();
        assert!((4500..4600).contains(span.start()) && *span.end() == 5000, "{span:?}");
        assert_eq!(timeline.route(0).unwrap().state, noise(span.start() / 10));
        assert_eq!(timeline.route(4995).unwrap().state, noise(499));
    }
}
