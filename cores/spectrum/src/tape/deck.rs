//! The tape player. Its motor starts when a loader listens, and stops when none has for a while.

use super::Tape;
use super::signal::{MILLISECOND, Segment, Start};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The frames for which the tape rolls on with nobody listening.
const PATIENCE: u8 = 10;
/// The same in a tone or gap that a loader has begun on, from which the ROM looks away for 50 frames. Data that
/// a loader has begun on plays to its end.
const LONG_PATIENCE: u8 = 75;
/// A loader that has been heard within this many frames is still at it.
const LISTENING_FRAMES: u8 = 4;
/// After this many steps that take no time, one is given some, so that no tape can stall the machine.
const MOST_EMPTY_STEPS: u32 = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Motor {
    /// Stopped until a loader listens.
    #[default]
    Waiting,
    /// Running for a loader.
    Following,
    /// Started by the user, and running until a loader takes over or the tape stops it.
    Started,
    /// Stopped by the user.
    Stopped,
}

/// The deck's state, apart from what is on the tape.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Transport {
    motor: Motor,
    /// The next pulse.
    position: u32,
    symbol: u32,
    pulse: u32,
    next_level: bool,
    /// The pulse under the head, and what was left of it at `clock`.
    level: bool,
    remaining: u32,
    clock: u32,
    /// Where the tape was when a loader last listened, and how many frames ago that was.
    heard_at: u32,
    quiet_frames: u8,
    is_128k: bool,
    /// A loader has listened since the tape ran out.
    starved: bool,
}

impl Transport {
    /// Whether it can belong to a machine at `time`. Any position can: past the end there is silence.
    pub fn is_possible(&self, time: u32) -> bool {
        self.clock <= time
    }

    fn wind_to(&mut self, position: u32) {
        *self =
            Self { position, heard_at: position, level: self.level, next_level: self.next_level, ..Self::default() };
    }

    fn next_pulse(&mut self, tape: &Tape) {
        for _ in 0..MOST_EMPTY_STEPS {
            let segment = tape.segment(self.position);
            if let Some(symbol) = segment.and_then(|segment| segment.symbol(self.symbol)) {
                if self.pulse == 0 {
                    self.next_level = match symbol.start {
                        Start::Edge => self.next_level,
                        Start::Same => !self.next_level,
                        start => start == Start::High,
                    };
                }
                let length = symbol.pulses.get(self.pulse as usize).copied();
                (self.symbol, self.pulse) = if (self.pulse as usize) < symbol.pulses.len().saturating_sub(1) {
                    (self.symbol, self.pulse + 1)
                } else {
                    (self.symbol + 1, 0)
                };
                let Some(length) = length else { continue };
                self.next_level = !self.next_level;
                if length > 0 {
                    (self.level, self.remaining) = (!self.next_level, length);
                    return;
                }
                continue;
            }
            match segment {
                // The end of the last pulse is an edge too, and the loader gets time to see it.
                None if self.level != self.next_level => {
                    (self.level, self.remaining) = (self.next_level, MILLISECOND);
                    return;
                }
                None => return self.wind_to(self.position),
                Some(&Segment::Stop { only_on_48k }) if !(only_on_48k && self.is_128k) => {
                    return self.wind_to(self.position + 1);
                }
                Some(_) => (self.position, self.symbol, self.pulse) = (self.position + 1, 0, 0),
            }
        }
        self.remaining = 2 * MOST_EMPTY_STEPS;
    }
}

#[derive(Default)]
pub struct Deck {
    tape: Option<Arc<Tape>>,
    pub transport: Transport,
    /// Since the tape was put in. It measures work, and is no part of the state.
    pub pulses_played: u64,
}

impl Deck {
    pub fn tape(&self) -> Option<&Arc<Tape>> {
        self.tape.as_ref()
    }

    pub fn insert(&mut self, tape: Option<Arc<Tape>>) {
        *self = Self { tape, ..Self::default() };
    }

    pub fn motor(&self) -> Motor {
        self.transport.motor
    }

    #[inline]
    pub fn is_playing(&self) -> bool {
        matches!(self.transport.motor, Motor::Following | Motor::Started)
    }

    #[inline]
    pub fn level(&self) -> bool {
        self.transport.level
    }

    /// Until then the deck need not be advanced.
    #[inline]
    pub fn has_edge_by(&self, time: u32) -> bool {
        time.saturating_sub(self.transport.clock) >= self.transport.remaining
    }

    pub fn position(&self) -> u32 {
        self.transport.position
    }

    /// Whether only silence is left.
    pub fn has_ended(&self) -> bool {
        self.tape.as_ref().is_none_or(|tape| self.transport.position >= tape.signal_end)
    }

    pub fn is_starved(&self) -> bool {
        self.transport.starved
    }

    pub fn wind_to(&mut self, position: u32) {
        self.transport.wind_to(position);
    }

    pub fn start(&mut self, time: u32, is_128k: bool) {
        let transport = &mut self.transport;
        (transport.motor, transport.clock, transport.is_128k) = (Motor::Started, time, is_128k);
    }

    pub fn stop(&mut self) {
        self.transport.motor = Motor::Stopped;
    }

    /// The deck has been played up to `time`.
    pub fn hear_loader(&mut self, time: u32, is_128k: bool) {
        if self.has_ended() && !self.is_playing() {
            self.transport.starved = true;
        } else if self.transport.motor != Motor::Stopped {
            // The edge that closes the last block would long have passed, and could be taken for a pilot pulse.
            let segment = self.tape.as_ref().and_then(|tape| tape.segment(self.transport.position));
            if self.transport.motor == Motor::Waiting && segment.is_some_and(Segment::is_closing_edge) {
                self.wind_to(self.transport.position + 1);
            }
            self.start(time, is_128k);
            let transport = &mut self.transport;
            (transport.motor, transport.heard_at, transport.quiet_frames) = (Motor::Following, transport.position, 0);
        }
    }

    /// Whether a loader is busy with the tape, so that nothing is lost by running at top speed.
    pub fn is_loading(&self) -> bool {
        let Transport { motor, quiet_frames, .. } = self.transport;
        motor == Motor::Following && (quiet_frames < LISTENING_FRAMES || self.unfinished_segment().is_some())
    }

    /// The tone or data in which the loader was last heard, if it is still playing.
    fn unfinished_segment(&self) -> Option<&Segment> {
        let segment = self.tape.as_ref()?.segment(self.transport.position)?;
        (self.transport.position == self.transport.heard_at && !segment.is_silent()).then_some(segment)
    }

    #[inline]
    pub fn advance(&mut self, time: u32, mut on_pulse: impl FnMut(u32, bool)) {
        let Some(tape) = &self.tape else { return };
        let transport = &mut self.transport;
        while matches!(transport.motor, Motor::Following | Motor::Started) {
            let elapsed = time.saturating_sub(transport.clock);
            if elapsed < transport.remaining {
                (transport.remaining, transport.clock) = (transport.remaining - elapsed, time);
                break;
            }
            let edge = transport.clock + transport.remaining;
            transport.clock = edge;
            transport.next_pulse(tape);
            self.pulses_played += 1;
            on_pulse(edge, transport.level);
        }
    }

    pub fn end_frame(&mut self, length: u32) {
        self.transport.clock = self.transport.clock.saturating_sub(length);
        if self.transport.motor != Motor::Following {
            return;
        }
        self.transport.quiet_frames = self.transport.quiet_frames.saturating_add(1);
        let Transport { position, heard_at, quiet_frames, .. } = self.transport;
        if position > heard_at && quiet_frames > PATIENCE {
            // What has gone by unheard is wound back.
            self.wind_to(heard_at + 1);
        } else if quiet_frames > LONG_PATIENCE && !matches!(self.unfinished_segment(), Some(Segment::Data { .. })) {
            self.transport.motor = Motor::Waiting;
        }
    }

    /// The position and bytes of the next block, if it is one that the ROM can read.
    pub fn next_rom_block(&self) -> Option<(u32, &[u8])> {
        let tape = self.tape.as_ref().filter(|_| self.transport.motor != Motor::Stopped)?;
        let mut has_pilot = false;
        for position in (self.transport.position..tape.signal_end).take(64) {
            match tape.segment(position)? {
                // What is left of a block that was not read to its end.
                Segment::Data { .. } if position == self.transport.position => {}
                data @ Segment::Data { .. } => return Some((position, data.rom_bytes().filter(|_| has_pilot)?)),
                other => has_pilot |= other.is_rom_pilot(),
            }
        }
        None
    }

    /// Stops the tape after the first `count` bytes of the data at `position`.
    pub fn skip_bytes(&mut self, position: u32, count: u32) {
        let rest = self.tape.as_ref().and_then(|tape| tape.segment(position)?.symbol(count * 8));
        let (position, symbol) = if rest.is_some() { (position, count * 8) } else { (position + 1, 0) };
        self.wind_to(position);
        self.transport.symbol = symbol;
    }
}
