//! One game with a fixed script of input, and the reference run that the checks compare with.

use crate::api::{ControlKind, Descriptor, ErrorKind, FrameFlags, Input, Wanted};
use crate::play::{Machine, Setup};
use crate::plugin::{Interface, is_kind};
use anyhow::{Context, Result, bail, ensure};
use std::ops::Range;
use std::time::{Duration, Instant};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

const FRAMES: usize = 300;
const FRAMES_PER_PRESS: usize = 8;

/// A slow core gets a shorter run, though never shorter than this.
const LEAST_FRAMES: usize = 12;
const PATIENCE: Duration = Duration::from_millis(750);

/// The same arbitrary number for the same two numbers.
pub fn dice(turn: usize, throw: usize) -> usize {
    (xxh3_64_with_seed(&turn.to_le_bytes(), throw as u64) >> 1) as usize
}

/// What one frame gave, and the state after it, as hashes.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    pub picture: Option<u64>,
    pub sound: Option<u64>,
    pub state: Option<u64>,
    pub has_stored: bool,
    has_stray_bits: bool,
    seconds: f64,
    sound_seconds: f64,
    work: Duration,
}

pub struct Rig {
    pub setup: Setup,
    pub reference: Vec<Mark>,
    /// The controls that players use most, which the script favours.
    favoured: Vec<usize>,
}

fn pad_controls(core: &Descriptor) -> Vec<usize> {
    let bound = core.bindings.iter().filter(|binding| binding.input.starts_with("Pad1 "));
    bound.filter_map(|binding| core.control(&binding.controls)).collect()
}

impl Rig {
    /// Makes the reference run, which ends early if the guest halts.
    pub fn new(setup: Setup) -> Result<Self> {
        let mut rig = Self { favoured: pad_controls(setup.descriptor()), setup, reference: Vec::new() };
        let mut machine = rig.open()?;
        let mut work = Duration::ZERO;
        for frame in 0..FRAMES {
            let mark = match rig.step(&mut machine, frame, Wanted::ALL) {
                Err(error) if frame >= LEAST_FRAMES && is_kind(&error, ErrorKind::HALTED) => break,
                mark => mark?,
            };
            rig.reference.push(mark);
            work += mark.work;
            if work > PATIENCE && frame >= LEAST_FRAMES {
                break;
            }
        }
        Ok(rig)
    }

    pub fn open(&self) -> Result<Machine> {
        Machine::open(self.setup.clone())
    }

    pub fn frames(&self) -> usize {
        self.reference.len()
    }

    pub fn is_native(&self) -> bool {
        self.setup.build.entry.interface == Interface::Native
    }

    pub fn input(&self, frame: usize) -> Vec<i16> {
        let controls = &self.setup.descriptor().controls;
        let mut input = vec![0; controls.len()];
        let throw = |throw| dice(frame / FRAMES_PER_PRESS, throw);
        let favourite = |number: usize| Some(self.favoured[number.checked_rem(self.favoured.len())?]);
        let picks = [favourite(throw(0)), favourite(throw(1)), throw(2).checked_rem(controls.len())];
        for control in picks.into_iter().flatten().filter(|&control| throw(3 + control) % 3 != 0) {
            input[control] = match controls[control].kind {
                ControlKind::Button => 1,
                ControlKind::Axis => (throw(3) as i16).max(-i16::MAX),
                ControlKind::Motion => (throw(3) as i8).into(),
            };
        }
        input
    }

    /// Runs the script's frame of this number. A libretro core's states may hold any junk, so they are left out.
    pub fn step(&self, machine: &mut Machine, frame: usize, wanted: Wanted) -> Result<Mark> {
        let place = || format!("frame {frame}");
        let start = Instant::now();
        let output = machine.core.run_frame(Input(&self.input(frame)), wanted).with_context(place)?;
        let info = output.info;
        let mark = Mark {
            picture: wanted
                .picture()
                .then(|| xxh3_64_with_seed(bytemuck::cast_slice(output.pixels), info.width.into())),
            sound: wanted.sound().then(|| xxh3_64(bytemuck::cast_slice(output.samples))),
            state: None,
            has_stored: info.flags.contains(FrameFlags::STORED),
            has_stray_bits: output.pixels.iter().fold(0, |bits, pixel| bits | pixel) >> 24 != 0,
            seconds: info.frame_rate.recip(),
            sound_seconds: if output.samples.is_empty() {
                0.0
            } else {
                output.samples.len() as f64 / 2.0 / info.sample_rate
            },
            work: machine.core.busy_time().unwrap_or_else(|| start.elapsed()),
        };
        let state = self.is_native().then(|| machine.core.save_state().context("saving a state").with_context(place));
        Ok(Mark { state: state.transpose()?.map(|state| xxh3_64(&state)), ..mark })
    }

    /// Runs one frame, which must be as in the reference run. Sound counts only if `hears`, as filters keep a past.
    pub fn expect(&self, machine: &mut Machine, frame: usize, wanted: Wanted, hears: bool) -> Result<()> {
        let (mark, reference) = (self.step(machine, frame, wanted)?, self.reference[frame]);
        let sound = mark.sound.filter(|_| hears);
        let parts = [
            ("state", mark.state, reference.state),
            ("picture", mark.picture, reference.picture),
            ("sound", sound, reference.sound),
        ];
        match parts.iter().find(|(_, got, expected)| got.is_some() && got != expected) {
            Some((part, ..)) => Err(Difference { part, frame }.into()),
            None => Ok(()),
        }
    }

    pub fn follow(&self, machine: &mut Machine, frames: Range<usize>, hears: bool) -> Result<()> {
        frames.into_iter().try_for_each(|frame| self.expect(machine, frame, Wanted::ALL, hears))
    }

    pub fn judge_frames(&self) -> Result<String> {
        if let Some(frame) = self.reference.iter().position(|mark| mark.has_stray_bits) {
            bail!("frame {frame} has pixels with bits above 0x00RRGGBB, so equal pictures get different hashes");
        }
        // The first frames are often of an odd length.
        let sounding = self.reference.iter().skip(2).filter(|mark| mark.sound_seconds > 0.0);
        let (sound, picture) =
            sounding.fold((0.0, 0.0), |sum, mark| (sum.0 + mark.sound_seconds, sum.1 + mark.seconds));
        ensure!(
            (sound - picture).abs() <= picture * 0.02,
            "{picture:.2} s of frames came with {sound:.2} s of sound, so it will crackle: return sample_rate / frame_rate pairs"
        );
        Ok(format!("{} frames of {}", self.frames(), self.setup.content.origin))
    }

    /// Goes by the median frame, which other work on the computer hardly moves.
    pub fn judge_speed(&self) -> Result<String> {
        let mut speeds: Vec<_> =
            self.reference.iter().map(|mark| mark.seconds / mark.work.as_secs_f64().max(1e-9)).collect();
        speeds.sort_by(f64::total_cmp);
        let speed = speeds[speeds.len() / 2];
        ensure!(
            speed >= 1.0,
            "it runs at {speed:.2} times real time, which is too slow to play; is it a release build?"
        );
        Ok(format!("{speed:.0} times real time"))
    }
}

/// A frame that is not as in the reference run.
#[derive(Debug)]
struct Difference {
    part: &'static str,
    frame: usize,
}

impl std::fmt::Display for Difference {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "the {} differs at frame {}", self.part, self.frame)
    }
}

impl std::error::Error for Difference {}

/// Puts the circumstances before a difference, and its usual cause after it. Other errors speak for themselves.
pub fn explain(outcome: Result<()>, circumstances: &str, cause: &str) -> Result<()> {
    match outcome {
        Err(error) if error.is::<Difference>() => bail!("{circumstances}, {error}: {cause}"),
        outcome => outcome.with_context(|| circumstances.to_owned()),
    }
}
