//! All that one core has told the host and may ask of it, and the callbacks that reach it.

use super::input::Inputs;
use super::log::Log;
use super::memory::Mapping;
use super::options::Variables;
use super::video::Video;
use crate::api::libretro::header::{AvInfo, DiskControl, FrameTimeCallback};
use std::ffi::{CString, c_uint, c_void};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// More than a frame can hold at any rate, so a core that never stops is refused and not obeyed.
const MAX_SAMPLES: usize = 1 << 25;

#[derive(Default)]
pub struct Frontend {
    pub options: Variables,
    pub inputs: Inputs,
    pub video: Video,
    pub samples: Vec<i16>,
    pub av: AvInfo,
    pub log: Log,
    pub system_folder: Option<CString>,
    pub save_folder: Option<CString>,
    pub runs_empty: bool,
    pub has_shut_down: bool,
    /// The kind of graphics context that the core asked for in vain.
    pub wanted_context: Option<c_uint>,
    pub frame_time: FrameTimeCallback,
    pub disks: Option<DiskControl>,
    pub memory_map: Vec<Mapping>,
}

/// Callbacks carry no context and may come from the core's own threads. So one core is called at a time, and its
/// frontend is here meanwhile.
static ACTIVE: Mutex<Option<Frontend>> = Mutex::new(None);
static TURN: Mutex<()> = Mutex::new(());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Frontend {
    /// Every call of a core goes through here.
    pub fn enter<T>(&mut self, call: impl FnOnce() -> T) -> T {
        let _turn = lock(&TURN);
        *lock(&ACTIVE) = Some(std::mem::take(self));
        let result = call();
        *self = lock(&ACTIVE).take().expect("only the holder of the turn takes it");
        result
    }
}

/// A callback that comes between calls gets nothing.
pub fn with_active<T: Default>(work: impl FnOnce(&mut Frontend) -> T) -> T {
    lock(&ACTIVE).as_mut().map_or_default(work)
}

pub unsafe extern "C" fn take_picture(pixels: *const c_void, width: c_uint, height: c_uint, pitch: usize) {
    // SAFETY: the core passes a picture of this shape.
    with_active(|frontend| unsafe { frontend.video.take(pixels, width, height, pitch) });
}

pub extern "C" fn take_sample(left: i16, right: i16) {
    hear(&[left, right]);
}

pub unsafe extern "C" fn take_samples(samples: *const i16, pairs: usize) -> usize {
    if !samples.is_null() && pairs <= MAX_SAMPLES {
        // SAFETY: the core passes that many pairs.
        hear(unsafe { std::slice::from_raw_parts(samples, pairs * 2) });
    }
    pairs
}

fn hear(samples: &[i16]) {
    with_active(|frontend| {
        if frontend.samples.len() < MAX_SAMPLES {
            frontend.samples.extend_from_slice(samples);
        }
    });
}

/// A frame's input is fixed before the frame begins.
pub extern "C" fn poll_input() {}

pub extern "C" fn read_input(port: c_uint, device: c_uint, index: c_uint, id: c_uint) -> i16 {
    with_active(|frontend| frontend.inputs.read(port, device, index, id))
}
