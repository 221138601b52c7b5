//! What libretro's functions do. They carry no instance, so the one game is a global.

use super::frontend::Frontend;
use super::machine::Module;
use super::session::Session;
use super::{files, options};
use crate::abi::ModuleRef;
use crate::libretro::c_text;
use crate::libretro::header::{AvInfo, EnvironmentFn, GameInfo, SystemInfo, environment, memory, region};
use crate::{Error, Result};
use std::ffi::{CString, c_uint, c_void};
use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::{ptr, slice};

static MODULE: OnceLock<Result<Module>> = OnceLock::new();
static FRONTEND: Mutex<Frontend> = Mutex::new(Frontend::ABSENT);
static LOADED: Mutex<Loaded> = Mutex::new(Loaded(None));

struct Loaded(Option<Session>);

// SAFETY: a core has no threads or globals, so it may be called from any one thread at a time.
unsafe impl Send for Loaded {}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn module(table: fn() -> ModuleRef) -> Result<&'static Module> {
    MODULE.get_or_init(|| Module::new(table())).as_ref().map_err(Error::clone)
}

/// `None` with no game, and for a frontend that calls back from inside one of its callbacks.
pub(super) fn with_session<T>(work: impl FnOnce(&mut Session, Frontend) -> T) -> Option<T> {
    let frontend = *lock(&FRONTEND);
    Some(work(LOADED.try_lock().ok()?.0.as_mut()?, frontend))
}

/// Says whether the work succeeded, and tells the player why not.
pub(super) fn attempt(work: impl FnOnce(&mut Session) -> Result<()>) -> bool {
    with_session(|session, frontend| frontend.report(work(session)).is_some()).unwrap_or(false)
}

pub fn connect(change: impl FnOnce(&mut Frontend)) {
    change(&mut lock(&FRONTEND));
}

pub fn set_environment(table: fn() -> ModuleRef, function: Option<EnvironmentFn>) {
    connect(|frontend| frontend.environment = function);
    let frontend = *lock(&FRONTEND);
    if let Ok(module) = module(table) {
        // SAFETY: the command takes a flag.
        unsafe { frontend.set(environment::SET_SUPPORT_NO_GAME, &module.descriptor.runs_empty) };
        options::declare(frontend, &module.descriptor);
    }
}

pub fn system_info(table: fn() -> ModuleRef) -> SystemInfo {
    static TEXTS: OnceLock<[CString; 3]> = OnceLock::new();
    let [name, version, extensions] = TEXTS.get_or_init(|| {
        let core = module(table).map_or_default(|module| module.descriptor.clone());
        [super::library_name(&core), core.version.clone(), super::extensions(&core)].map(c_text)
    });
    SystemInfo {
        library_name: name.as_ptr(),
        library_version: version.as_ptr(),
        valid_extensions: extensions.as_ptr(),
        ..SystemInfo::default()
    }
}

/// # Safety
/// The pointers in `game` are as `libretro.h` describes them.
pub unsafe fn load_game(table: fn() -> ModuleRef, game: Option<&GameInfo>) -> bool {
    unload_game();
    let frontend = *lock(&FRONTEND);
    let open = || {
        // SAFETY: the caller's promise.
        let image = game.map(|game| unsafe { files::Image::from_frontend(game) }).transpose()?.flatten();
        Session::open(module(table)?, image, frontend)
    };
    let Some(session) = frontend.report(open()) else { return false };
    lock(&LOADED).0 = Some(session);
    true
}

pub fn unload_game() {
    attempt(|session| session.machine.write_saves());
    lock(&LOADED).0 = None;
}

pub fn av_info() -> AvInfo {
    with_session(|session, _| session.output.av_info()).unwrap_or_default()
}

pub fn region() -> c_uint {
    if av_info().timing.fps < 55.0 { region::PAL } else { region::NTSC }
}

pub fn reset() {
    attempt(Session::reset);
}

pub fn run() {
    with_session(Session::run_frame);
}

pub fn state_size() -> usize {
    with_session(|session, _| session.state_size()).unwrap_or(0)
}

/// # Safety
/// `state` is null or has room for `size` bytes.
pub unsafe fn save_state(state: *mut c_void, size: usize) -> bool {
    // SAFETY: the caller's promise.
    let room = || unsafe { slice::from_raw_parts_mut(state.cast::<MaybeUninit<u8>>(), size) };
    !state.is_null() && attempt(|session| session.save_state(room()))
}

/// # Safety
/// `state` is null or holds `size` bytes.
pub unsafe fn load_state(state: *const c_void, size: usize) -> bool {
    // SAFETY: the caller's promise.
    !state.is_null() && attempt(|session| session.load_state(unsafe { slice::from_raw_parts(state.cast(), size) }))
}

/// Saves are files of the core's own, so RAM is the only kind.
pub fn memory(kind: c_uint) -> *mut [u8] {
    let ram = with_session(|session, _| if kind == memory::SYSTEM_RAM { session.share_ram() } else { None });
    ram.flatten().unwrap_or(ptr::slice_from_raw_parts_mut(ptr::null_mut(), 0))
}
