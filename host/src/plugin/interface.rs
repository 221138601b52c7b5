//! What the host sees of any core, whether native, libretro or in a child process.

use super::Step;
use crate::api::call::{self, Call, Describe};
use crate::api::{
    Confidence, Descriptor, Error, ErrorKind, File, Frame, FrameInfo, Game, Input, Launch, Result, Wanted,
};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Interface {
    Native,
    Libretro,
}

/// Real places, for libretro cores, which open files themselves.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Site {
    /// The content's own file, unless it came from an archive or a core.
    #[serde(with = "crate::plugin::child::os_path")]
    pub content: PathBuf,
    #[serde(with = "crate::plugin::child::os_path")]
    pub firmware: PathBuf,
    #[serde(with = "crate::plugin::child::os_path")]
    pub saves: PathBuf,
    /// For [`crate::files::scratch`].
    #[serde(with = "crate::plugin::child::os_path")]
    pub scratch: PathBuf,
}

/// A loaded library.
pub trait Plugin {
    fn interface(&self) -> Interface;

    /// Sends a `module/` call.
    fn call(&self, name: &str, arguments: &[u8]) -> Result<Vec<u8>>;

    fn probe(&self, file: &File) -> Result<Confidence>;

    fn open(&self, launch: &Launch, site: &Site) -> Result<(Box<dyn Core>, Game)>;
}

impl dyn Plugin + '_ {
    pub fn ask<C: Call>(&self, call: &C) -> Result<C::Reply> {
        call::ask(call, |name, arguments| self.call(name, arguments))
    }

    pub fn describe(&self) -> Result<Descriptor> {
        let descriptor = self.ask(&Describe {})?;
        check_descriptor(&descriptor)?;
        Ok(descriptor)
    }
}

/// A running instance, with the contracts of [`crate::api::Core`]. Its frames have passed [`check_frame`].
pub trait Core {
    fn run_frame(&mut self, input: Input, wanted: Wanted) -> Result<Frame<'_>>;

    fn reset(&mut self) -> Result<()>;

    fn save_state(&mut self) -> Result<Vec<u8>>;

    fn load_state(&mut self, state: &[u8]) -> Result<()>;

    /// Sends an extension's call.
    fn call(&mut self, name: &str, arguments: &[u8]) -> Result<Vec<u8>>;

    /// Plays steps with no picture or sound. A child process takes them all in one message.
    fn replay(&mut self, steps: &[Step]) -> Result<()> {
        steps.iter().try_for_each(|step| step.play(self))
    }

    /// The time that the core itself spent on the last frame, where the call takes longer than that.
    fn busy_time(&self) -> Option<Duration> {
        None
    }
}

impl dyn Core + '_ {
    pub fn ask<C: Call>(&mut self, call: &C) -> Result<C::Reply> {
        call::ask(call, |name, arguments| self.call(name, arguments))
    }
}

/// Whether an error comes from a core, and is of this kind.
pub fn is_kind(error: &anyhow::Error, kind: ErrorKind) -> bool {
    error.downcast_ref::<Error>().is_some_and(|error| error.kind == kind)
}

/// Refuses what the host cannot work with: the id names folders, and controls are logged by 16-bit index.
pub fn check_descriptor(descriptor: &Descriptor) -> Result<()> {
    let id = &descriptor.id;
    let is_plain = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
    if !(1..=64).contains(&id.len()) || !id.bytes().all(is_plain) {
        return Err(Error::new(format!("its id \"{id}\" is not 1 to 64 lower-case letters, digits, - and _")));
    }
    if descriptor.controls.len() > 4096 {
        return Err(Error::new("it has more than 4096 controls"));
    }
    Ok(())
}

/// Drops the outputs that were not wanted, and treats impossible sizes and rates as a crash.
pub fn check_frame(mut frame: Frame<'_>, wanted: Wanted) -> Result<Frame<'_>> {
    let FrameInfo { width, height, pixel_aspect, frame_rate, sample_rate, .. } = frame.info;
    let nonsense = |what: String| Err(Error::crashed(format!("the core returned {what}")));
    if wanted.picture() {
        let sides = 1..=FrameInfo::MAX_SIDE;
        if !sides.contains(&width) || !sides.contains(&height) || frame.pixels.len() != (width * height) as usize {
            return nonsense(format!("{} pixels for a picture of {width} by {height}", frame.pixels.len()));
        }
        if !(0.05..=20.0).contains(&pixel_aspect) {
            return nonsense(format!("a pixel aspect of {pixel_aspect}"));
        }
    } else {
        frame.pixels = &[];
    }
    if !(1.0..=2000.0).contains(&frame_rate) {
        return nonsense(format!("a frame rate of {frame_rate}"));
    }
    if !wanted.sound() {
        frame.samples = &[];
    }
    let samples = frame.samples.len();
    let sound_fits =
        (1e3..=4e6).contains(&sample_rate) && samples.is_multiple_of(2) && samples as f64 <= sample_rate * 8.0;
    if samples > 0 && !sound_fits {
        return nonsense(format!("{samples} samples at {sample_rate} Hz for one frame of stereo sound"));
    }
    Ok(frame)
}
