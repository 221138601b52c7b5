//! Someone at the real program's window, who sees only the screen and the files that it writes.

use super::screen::{Screen, wait_for, wait_until};
use crate::support::{Home, test_plugin};
use corebay::platform::Stamp;
use corebay::states::SavedState;
use corebay::timeline::Movie;
use rustix::process::{Pid, Signal};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

const ERRORS: &str = "errors.txt";

pub fn signal(process: u32, signal: Signal) {
    let _ = rustix::process::kill_process(Pid::from_raw(process as i32).unwrap(), signal);
}

pub struct Player<'a> {
    pub home: &'a Home,
    pub screen: Screen,
    pub window: String,
    program: Child,
}

impl<'a> Player<'a> {
    pub fn start(home: &'a Home, arguments: &[&str]) -> Self {
        Self::start_with(home, arguments, |_, _| {})
    }

    /// With the virtual devices that [`Self::device`] works.
    pub fn with_devices(home: &'a Home, arguments: &[&str]) -> Self {
        // The loader splits its list at spaces, which the path may have.
        std::fs::copy(test_plugin("devices"), home.path("devices")).unwrap();
        Self::start_with(home, arguments, |command, _| {
            command.env("LD_PRELOAD", "./devices");
        })
    }

    pub fn start_with(home: &'a Home, arguments: &[&str], prepare: impl FnOnce(&mut Command, &Screen)) -> Self {
        let screen = Screen::start();
        let mut command = home.command(arguments);
        command.env("DISPLAY", &screen.display).env("SDL_VIDEODRIVER", "x11").env("SDL_AUDIODRIVER", "dummy");
        // No input method or session of the desktop that runs the tests takes part.
        command.env_remove("XMODIFIERS").env_remove("DBUS_SESSION_BUS_ADDRESS");
        command.env("SDL_RENDER_DRIVER", "software").env("SDL_FRAMEBUFFER_ACCELERATION", "0");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(std::fs::File::create(home.path(ERRORS)).unwrap());
        prepare(&mut command, &screen);
        let mut player = Self { home, screen, window: String::new(), program: command.spawn().unwrap() };
        player.window = wait_for("the window", || {
            assert!(player.program.try_wait().unwrap().is_none(), "the program ended");
            player.screen.run("xdotool", &["search", "--onlyvisible", "--name", "corebay"])
        });
        player.screen.xdotool(&["windowfocus", "--sync", &player.window]);
        player
    }

    /// Taps keys by their X names, with spaces between them.
    pub fn press(&self, keys: &str) {
        self.screen.xdotool(&["key", "--delay", "4"].into_iter().chain(keys.split(' ')).collect::<Vec<_>>());
    }

    pub fn type_text(&self, text: &str) {
        self.screen.xdotool(&["type", "--delay", "8", "--", text]);
    }

    /// Holds a key for as long as `meanwhile` takes.
    pub fn holding<T>(&self, key: &str, meanwhile: impl FnOnce() -> T) -> T {
        self.screen.xdotool(&["keydown", key]);
        let found = meanwhile();
        self.screen.xdotool(&["keyup", key]);
        found
    }

    pub fn point_at(&self, [x, y]: [u32; 2]) {
        self.screen.xdotool(&["mousemove", "--window", &self.window, &x.to_string(), &y.to_string()]);
    }

    pub fn click(&self, place: [u32; 2]) {
        self.point_at(place);
        self.screen.xdotool(&["click", "1"]);
    }

    /// Gives the virtual devices a command.
    pub fn device(&mut self, command: &str) {
        writeln!(self.program.stdin.as_ref().unwrap(), "{command}").unwrap();
        let answer = BufReader::new(self.program.stdout.as_mut().unwrap()).lines().next();
        assert_eq!(answer.unwrap().unwrap(), "done");
    }

    #[track_caller]
    pub fn wait_for_title(&self, game: &str) {
        let title = format!("{game} - corebay");
        wait_until(&title, || self.screen.xdotool(&["getwindowname", &self.window]) == title);
    }

    #[track_caller]
    pub fn wait_for_problem(&self, words: &str) {
        wait_until(words, || self.problems().contains(words));
    }

    pub fn problems(&self) -> String {
        std::fs::read_to_string(self.home.path(ERRORS)).unwrap()
    }

    /// Presses F2, and returns the file that this writes.
    #[track_caller]
    pub fn save(&self) -> PathBuf {
        self.new_file("states", "/1.state", || self.press("F2"))
    }

    #[track_caller]
    pub fn saved_state(&self) -> SavedState {
        SavedState::read(&self.save()).unwrap()
    }

    /// The movie of what is played during `action`.
    #[track_caller]
    pub fn record(&self, action: impl FnOnce()) -> Movie {
        self.press("F10");
        action();
        Movie::read(&self.new_file("captures", Movie::EXTENSION, || self.press("F10"))).unwrap()
    }

    /// The file in `folder` with this ending that `action` makes or replaces.
    #[track_caller]
    pub fn new_file(&self, folder: &str, ending: &str, action: impl FnOnce()) -> PathBuf {
        let stamped = || files(&self.home.path(folder), ending).into_iter().map(|path| (Stamp::of(&path), path));
        let before: Vec<_> = stamped().collect();
        action();
        wait_for(&format!("a new {ending} file"), || stamped().find(|file| !before.contains(file))).1
    }

    /// The processes that run cores.
    pub fn children(&self) -> Vec<u32> {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.program.id())).unwrap().flatten();
        let listed: String = threads.flat_map(|it| std::fs::read_to_string(it.path().join("children"))).collect();
        listed.split_whitespace().map(|id| id.parse().unwrap()).collect()
    }

    /// The program must end well, after `signal` if one is given.
    #[track_caller]
    pub fn finish(mut self, signal: Option<Signal>) {
        if let Some(signal) = signal {
            self::signal(self.program.id(), signal);
        }
        assert!(wait_for("the program to end", || self.program.try_wait().unwrap()).success());
    }
}

impl Drop for Player<'_> {
    fn drop(&mut self) {
        let _ = self.program.kill();
        let _ = self.program.wait();
        if std::thread::panicking() {
            eprintln!("the program said: {}", self.problems());
        }
    }
}

pub fn files(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let all = walkdir::WalkDir::new(folder).into_iter().flatten().map(walkdir::DirEntry::into_path);
    all.filter(|path| path.to_string_lossy().ends_with(ending)).collect()
}

/// Whether some frame of the movie has a control, by its index, at such a value.
pub fn holds(movie: &Movie, is_wanted: impl Fn(usize, i16) -> bool) -> bool {
    let mut held = (0..movie.frames()).flat_map(|frame| &movie.cue(frame).unwrap().held);
    held.any(|&(control, value)| is_wanted(control.into(), value))
}

/// The CPU's address space in a state. `game` is the arguments that name the game.
pub fn memory(home: &Home, game: &[&str], state: &Path) -> Vec<u8> {
    let state = state.to_str().unwrap();
    home.ok(&[&["run", "--frames", "0", "--load-state", state, "--dump", "cpu=memory.bin"], game].concat());
    std::fs::read(home.path("memory.bin")).unwrap()
}
