//! Collects a file's blocks, and works out once in which order they play, so that playing cannot loop for ever.

use super::signal::{MILLISECOND, Segment, Symbol};
use super::{Mark, Tape, label};
use crate::reader::{Reader, within};
use corebay_plugin_api::{Error, Result};
use std::collections::HashSet;
use std::ops::Range;

/// Limits both the segments of a file and the steps through its loops.
const LONGEST_ORDER: usize = 1 << 21;
/// Limits the jumps and calls that are made, each of which is remembered.
const MOST_JUMPS: usize = 1 << 17;
/// Limits what a file's runs and compressed recordings expand to: about two hours of loading.
pub const MOST_PULSES: usize = 1 << 25;

/// Where play goes after a block. Offsets count blocks from this one.
#[derive(Clone, Debug, Default)]
pub enum Then {
    #[default]
    Next,
    Jump(i16),
    LoopStart(u16),
    LoopEnd,
    Call(Vec<i16>),
    Return,
}

#[derive(Default)]
struct Block {
    segments: Range<u32>,
    label: Option<String>,
    then: Then,
}

#[derive(Default)]
pub struct Builder {
    pub tape: Tape,
    blocks: Vec<Block>,
    current: Block,
    pulses: usize,
    /// The blocks of a group are listed as one.
    pub in_group: bool,
}

impl Builder {
    /// Calls `read_block` until the file ends. Damage ends the tape there, if something sound precedes it.
    pub fn read_all(mut file: Reader, read_block: impl Fn(&mut Self, &mut Reader) -> Result<()>) -> Result<Tape> {
        let (mut builder, padding) = (Self::default(), file.padding());
        while !file.is_empty() {
            let (start, is_padding) = (builder.tape.segments.len(), file.0.len() <= padding);
            let outcome =
                read_block(&mut builder, &mut file).map_err(within(format!("block {}", builder.blocks.len() + 1)));
            if let Err(cause) = outcome {
                builder.tape.segments.truncate(start);
                if is_padding {
                    break;
                } else if builder.tape.segments.iter().all(Segment::is_silent) {
                    return Err(cause);
                }
                builder.tape.warnings.push(format!("The tape is damaged, and ends before {cause}"));
                break;
            }
            builder.current.segments = start as u32..builder.tape.segments.len() as u32;
            builder.blocks.push(std::mem::take(&mut builder.current));
            if builder.blocks.len().max(builder.tape.segments.len()) > LONGEST_ORDER {
                return Err(too_long());
            }
        }
        builder.finish()
    }

    pub fn push(&mut self, segment: Segment) {
        self.tape.segments.push(segment);
    }

    /// Accounts for pulses that take more room in memory than in the file.
    pub fn spend_pulses(&mut self, count: usize) -> Result<()> {
        self.pulses += count;
        if self.pulses > MOST_PULSES {
            return Err(Error::new(format!("the tape expands to more than {MOST_PULSES} pulses")));
        }
        Ok(())
    }

    pub fn label(&mut self, label: impl Into<String>) {
        if !self.in_group {
            self.current.label = Some(label.into());
        }
    }

    pub fn then(&mut self, then: Then) {
        self.current.then = then;
    }

    /// Names the last marked block after data that belongs to it.
    pub fn relabel_last(&mut self, label: String, provisional: &str) {
        match self.blocks.iter_mut().rev().take(2).find(|block| block.label.as_deref() == Some(provisional)) {
            Some(block) => block.label = Some(label),
            None => self.label(label),
        }
    }

    /// A block as the ROM saves it: with a longer pilot tone before a header than before data.
    pub fn rom_block(&mut self, bytes: &[u8], pause_ms: u16) {
        if let Some(flag) = bytes.first() {
            self.label(label::of_block(bytes));
            self.push(Segment::tone(2168, if flag & 0x80 == 0 { 8063 } else { 3223 }));
            self.push(Segment::pulses([667, 735]));
            self.data(855, 1710, bytes, 8);
        }
        self.pause(pause_ms);
    }

    pub fn data(&mut self, zero: u32, one: u32, bytes: &[u8], last_bits: u8) {
        self.push(Segment::bits([Symbol::new([zero; 2]), Symbol::new([one; 2])], bytes, last_bits));
    }

    /// The first millisecond ends the last pulse with an edge, and the rest is low.
    pub fn pause(&mut self, milliseconds: u16) {
        if milliseconds > 0 {
            self.push(Segment::Pause(Symbol::new([MILLISECOND])));
            self.push(Segment::Pause(Symbol::steady(false, u32::from(milliseconds - 1) * MILLISECOND)));
        }
    }

    fn finish(mut self) -> Result<Tape> {
        let stop = self.tape.segments.len() as u32;
        self.push(Segment::Stop { only_on_48k: false });
        let mut walk = Walk { visited: vec![false; self.blocks.len()], steps: 0 };
        // Parts that only a menu block leads to come after the rest, each behind a stop.
        for first in 0..self.blocks.len() {
            if !walk.visited[first] && (first == 0 || !self.blocks[first].segments.is_empty()) {
                self.tape.order.extend((first > 0).then_some(stop));
                self.follow(first, &mut walk)?;
            }
        }
        let mut tape = self.tape;
        let last_signal = tape.order.iter().rposition(|&index| !tape.segments[index as usize].is_silent());
        tape.signal_end = last_signal.map_or(0, |last| last as u32 + 1);
        tape.warnings.extend(last_signal.is_none().then(|| "The tape has nothing recorded on it".into()));
        Ok(tape)
    }

    fn follow(&mut self, mut at: usize, walk: &mut Walk) -> Result<()> {
        let mut repeat = (0, 0);
        // The block that called, and how many of its calls have been made.
        let mut call: Option<(usize, usize)> = None;
        let mut jumps = HashSet::new();
        while let Some(block) = self.blocks.get(at) {
            walk.steps += 1 + block.segments.len();
            if walk.steps > 2 * LONGEST_ORDER {
                return Err(too_long());
            } else if jumps.len() > MOST_JUMPS {
                return Err(Error::new(format!("with its loops the tape makes more than {MOST_JUMPS} jumps")));
            }
            if !std::mem::replace(&mut walk.visited[at], true) {
                let position = self.tape.order.len() as u32;
                self.tape.marks.extend(block.label.clone().map(|label| Mark { label, position }));
            }
            self.tape.order.extend(block.segments.clone());
            // Coming to the same jump in the same circumstances would repeat for ever.
            if matches!(block.then, Then::Jump(_) | Then::Call(_)) && !jumps.insert((at, repeat, call)) {
                break;
            }
            at = match (&block.then, call) {
                (&Then::Jump(offset), _) => self.target(at, offset)?,
                (&Then::LoopStart(count), _) => {
                    repeat = (at + 1, count.saturating_sub(1));
                    at + 1
                }
                (Then::LoopEnd, _) if repeat.1 > 0 => {
                    repeat.1 -= 1;
                    repeat.0
                }
                (Then::Call(_), _) => self.next_call(at, 0, &mut call)?,
                (Then::Return, Some((caller, made))) => self.next_call(caller, made, &mut call)?,
                _ => at + 1,
            };
        }
        Ok(())
    }

    fn next_call(&self, caller: usize, made: usize, call: &mut Option<(usize, usize)>) -> Result<usize> {
        let offset = if let Then::Call(offsets) = &self.blocks[caller].then { offsets.get(made) } else { None };
        *call = offset.map(|_| (caller, made + 1));
        offset.map_or(Ok(caller + 1), |&offset| self.target(caller, offset))
    }

    /// The tail of a damaged tape is missing, so a jump into it only ends the tape.
    fn target(&self, from: usize, offset: i16) -> Result<usize> {
        let target = from.checked_add_signed(offset.into());
        let target = target.filter(|&target| target <= self.blocks.len() || !self.tape.warnings.is_empty());
        target.ok_or_else(|| Error::new(format!("block {}: it jumps by {offset} blocks, out of the tape", from + 1)))
    }
}

struct Walk {
    visited: Vec<bool>,
    steps: usize,
}

fn too_long() -> Error {
    Error::new(format!("with its loops the tape has more than {LONGEST_ORDER} parts"))
}
