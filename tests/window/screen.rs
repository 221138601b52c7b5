//! An X server of the test's own, with real key events in and real pixels out.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

pub const PANEL_COLOUR: u32 = 0x18_1B24;
const SIZE: [usize; 2] = [800, 600];
/// Generous, since it is only ever waited out by a test that fails.
const PATIENCE: Duration = Duration::from_secs(40);

/// Polls until `look` finds something.
#[track_caller]
pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(15));
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    wait_for(what, || holds().then_some(()));
}

/// Polls until `look` has found the same thing twenty times running, and returns that.
#[track_caller]
pub fn wait_for_rest<T: PartialEq + Copy>(what: &str, mut look: impl FnMut() -> T) -> T {
    let mut seen = Vec::new();
    wait_for(what, || {
        seen.push(look());
        seen.last_chunk::<20>().filter(|last| last.iter().all(|it| *it == last[0])).map(|last| last[0])
    })
}

pub struct Screen {
    server: Child,
    pub display: String,
    /// Holds the frame buffer, as a file.
    folder: TempDir,
}

impl Screen {
    pub fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new("Xvfb");
        command.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-nocursor",
            "-extension",
            "GLX",
            "-screen",
            "0",
        ]);
        command.arg(format!("{}x{}x24", SIZE[0], SIZE[1])).arg("-fbdir").arg(folder.path());
        let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().expect("Xvfb starts").unwrap();
        let screen = Self { server, display: format!(":{number}"), folder };
        // Out of the window's way, so that nothing is hovered.
        screen.xdotool(&["mousemove", "0", "0"]);
        screen
    }

    /// What a program for this screen printed, if it succeeded.
    pub fn run(&self, program: &str, arguments: &[&str]) -> Option<String> {
        let output = Command::new(program).args(arguments).env("DISPLAY", &self.display).output().unwrap();
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
    }

    #[track_caller]
    pub fn xdotool(&self, arguments: &[&str]) -> String {
        self.run("xdotool", arguments).unwrap_or_else(|| panic!("xdotool {arguments:?} failed"))
    }

    /// `0x00RRGGBB`, row by row. The pixels are the end of an XWD file.
    pub fn pixels(&self) -> Vec<u32> {
        let file = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let (pixels, _) = file[file.len() - SIZE[0] * SIZE[1] * 4..].as_chunks();
        pixels.iter().map(|&pixel| u32::from_le_bytes(pixel) & 0xFF_FFFF).collect()
    }

    /// The first rows of [`Self::pixels`].
    pub fn top(&self, rows: usize) -> Vec<u32> {
        self.pixels()[..rows * SIZE[0]].to_vec()
    }

    pub fn centre(&self) -> u32 {
        self.pixels()[SIZE[1] / 2 * SIZE[0] + SIZE[0] / 2]
    }

    /// The width and height of the box around all pixels of a colour.
    pub fn extent_of(&self, colour: u32) -> [usize; 2] {
        let pixels = self.pixels();
        let places = || (0..pixels.len()).filter(|&at| pixels[at] == colour);
        let span = |of: fn(usize) -> usize| {
            places().map(of).max().map_or(0, |last| last + 1 - places().map(of).min().unwrap())
        };
        [span(|at| at % SIZE[0]), span(|at| at / SIZE[0])]
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // Asked politely, the server removes its socket.
        super::player::signal(self.server.id(), rustix::process::Signal::TERM);
        let _ = self.server.wait();
    }
}
