//! Starts a core with a game, and finds out what that game needs.

use super::battery::Battery;
use super::controls::{self, KEYBOARD_OPTION};
use super::frontend::{self, Frontend};
use super::functions::Functions;
use super::instance::Instance;
use super::{LibretroPlugin, environment};
use crate::api::libretro::c_text;
use crate::api::libretro::header::{AvInfo, GameInfo, device, hardware};
use crate::api::{Error, File, Game, Launch, OptionSpec, ResolvedOption, Result};
use crate::plugin::Site;
use crate::{files, text};
use std::ffi::CString;
use std::path::Path;
use std::{fs, ptr};

fn c_path(path: &Path) -> CString {
    c_text(path.as_os_str().as_encoded_bytes())
}

/// A game or disk, as a file and as bytes. Cores keep pointers into both.
pub struct Content {
    path: CString,
    bytes: Vec<u8>,
}

impl Content {
    /// With no `path`, it is written to the cache under its own name: cores go by the name, and name saves after it.
    pub fn new(file: &File, path: &Path, scratch: &Path) -> Result<Self> {
        let mut path = path.to_owned();
        if path.as_os_str().is_empty() {
            let folder = format!("{:032x}", xxhash_rust::xxh3::xxh3_128(&file.bytes));
            path = scratch.join("unpacked").join(folder).join(text::file_name(&file.name));
            if !path.exists() {
                files::write_cache(&path, &file.bytes).map_err(|error| Error::new(text::error_line(&error)))?;
            }
        }
        // Cores for text formats read the bytes as a string.
        Ok(Self { path: c_path(&path), bytes: [&file.bytes[..], &[0]].concat() })
    }

    pub fn info(&self, with_bytes: bool) -> GameInfo {
        let (data, size) =
            if with_bytes { (self.bytes.as_ptr().cast(), self.bytes.len() - 1) } else { (ptr::null(), 0) };
        GameInfo { path: self.path.as_ptr(), data, size, meta: ptr::null() }
    }
}

pub fn open(plugin: &LibretroPlugin, launch: &Launch, site: &Site) -> Result<(Instance, Game)> {
    let core = plugin.functions.claim(&plugin.path, &site.scratch)?;
    let content = launch.content.as_ref().map(|file| Content::new(file, &site.content, &site.scratch)).transpose()?;
    let keeps_saves = !site.saves.as_os_str().is_empty();
    let unwritable = keeps_saves.then(|| fs::create_dir_all(&site.saves).err()).flatten();
    // With no folder to keep them in, the core's own files go with the instance.
    let temporary = (!keeps_saves || unwritable.is_some()).then(|| tempfile::tempdir_in(&site.scratch));
    let temporary =
        temporary.transpose().map_err(|cause| Error::new(format!("{}: {cause}", site.scratch.display())))?;
    let saves = temporary.as_ref().map_or(site.saves.as_path(), tempfile::TempDir::path);
    // The folder is there for the user to fill; a core that misses it says so.
    let _ = fs::create_dir_all(&site.firmware);

    let mut frontend = Frontend {
        system_folder: Some(c_path(&site.firmware)),
        save_folder: Some(c_path(saves)),
        ..Frontend::default()
    };
    frontend.options.chosen = launch.options.clone();
    // SAFETY: this is the first call that a core expects.
    frontend.enter(|| unsafe { (core.set_environment)(Some(environment::answer)) });
    let early_options = frontend.options.specs().count();
    let game = content.as_ref().map(|content| content.info(!plugin.needs_path));
    // SAFETY: the core has its environment, and `content` outlives it.
    let Some(av) = frontend.enter(|| unsafe { start(&core, game.as_ref()) }) else {
        return Err(refusal(&mut frontend, launch));
    };
    frontend.av = av;
    let (port_options, plugged) = plug_in(&core, &mut frontend);
    // SAFETY: the core has a game.
    let battery = frontend.enter(|| unsafe { Battery::restore(&core, &plugin.descriptor.id, &launch.stored) });

    let mut instance = Instance {
        core,
        frontend,
        battery,
        extensions: plugin.descriptor.extensions.clone(),
        scratch: site.scratch.clone(),
        contents: content.into_iter().collect(),
        _temporary_saves: temporary,
        extra: super::instance::Extra::default(),
        has_stored: false,
        restored_battery: None,
    };
    instance.power_on();
    let frontend = &mut instance.frontend;
    if frontend.has_shut_down || frontend.video.is_in_hardware {
        return Err(refusal(frontend, launch));
    }

    let (keyboard, reason) = match frontend.options.choice(KEYBOARD_OPTION) {
        Some(choice) => (choice == "on", ResolvedOption::CHOSEN),
        None if frontend.inputs.uses_keyboard() => (true, "the core reads the keyboard"),
        None => (false, "the core reads pads"),
    };
    let keys = controls::keyboard_bindings().filter(|_| keyboard);
    let mouse = controls::mouse_bindings().filter(|_| frontend.inputs.uses_mouse());
    let sticks = controls::stick_bindings().filter(|_| !frontend.inputs.uses_sticks());
    let keyboard = ResolvedOption::new(KEYBOARD_OPTION, if keyboard { "on" } else { "off" }, reason);
    let game = Game {
        options: frontend.options.resolved().chain([keyboard]).chain(plugged).collect(),
        extra_options: frontend.options.specs().skip(early_options).chain(port_options).collect(),
        bindings: keys.chain(mouse).chain(sticks).collect(),
        warnings: Vec::from_iter(
            unwritable.map(|cause| format!("saves will be lost: {}: {cause}", site.saves.display())),
        ),
        unrepeatable: true,
        ..Game::default()
    };
    Ok((instance, game))
}

/// `None` if the core turns the game down.
unsafe fn start(core: &Functions, game: Option<&GameInfo>) -> Option<AvInfo> {
    let mut av = AvInfo::default();
    // SAFETY: this is the order that `libretro.h` asks for.
    unsafe {
        (core.set_video_refresh)(frontend::take_picture);
        (core.set_audio_sample)(frontend::take_sample);
        (core.set_audio_sample_batch)(frontend::take_samples);
        (core.set_input_poll)(frontend::poll_input);
        (core.set_input_state)(frontend::read_input);
        (core.init)();
        (core.load_game)(game.map_or(ptr::null(), ptr::from_ref)).then(|| (core.get_system_av_info)(&raw mut av))?;
    }
    Some(av)
}

fn refusal(frontend: &mut Frontend, launch: &Launch) -> Error {
    let graphics = match frontend.wanted_context {
        Some(hardware::OPENGL..=hardware::OPENGLES_VERSION) => "OpenGL",
        Some(hardware::VULKAN) => "Vulkan",
        Some(_) => "Direct3D",
        None => return Error::new(frontend.log.refusal(&launch.firmware_folder)),
    };
    Error::new(format!("the core needs {graphics}, and corebay runs only cores that draw in software"))
}

/// Gives each port its device, and returns the options that choose among them.
fn plug_in(core: &Functions, frontend: &mut Frontend) -> (Vec<OptionSpec>, Vec<ResolvedOption>) {
    let mut options = Vec::new();
    for (port, devices) in (0..).zip(frontend.inputs.ports.clone()) {
        let key = format!("port{}", port + 1);
        let choice = frontend.options.choice(&key).filter(|choice| *choice != crate::plugin::options::AUTO);
        let chosen = choice.and_then(|choice| devices.iter().find(|(name, _)| name.eq_ignore_ascii_case(choice)));
        let usual = devices.iter().find(|&&(_, id)| id == device::JOYPAD).map_or("RetroPad", |(name, _)| name);
        let (name, id, reason) = match chosen {
            Some((name, id)) => (name.as_str(), *id, ResolvedOption::CHOSEN),
            None => (usual, device::JOYPAD, "libretro's default"),
        };
        // SAFETY: the core has a game, and has declared this port.
        frontend.enter(|| unsafe { (core.set_controller_port_device)(port, id) });
        if devices.len() > 1 {
            let names: Vec<_> = devices.iter().map(|(name, _)| name.as_str()).collect();
            let spec = OptionSpec::choice(&key, &format!("Port {}", port + 1), "The device in this port.", &names);
            options.push((spec, ResolvedOption::new(key, name, reason)));
        }
    }
    options.into_iter().unzip()
}
