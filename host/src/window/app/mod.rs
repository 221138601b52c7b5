//! The main loop: wait, take input, run what is due, and draw what has changed.

mod drawing;
mod input;
mod playing;

use super::display::Display;
use super::gui::Gui;
use super::gui::pad_keys::PadKeys;
use super::pads::Pads;
use super::screens::{Scene, Screens};
use super::shell::Shell;
use super::speaker::Speaker;
use anyhow::{Context, Error, Result};
use corebay::audio::Pacer;
use corebay::input::Mapper;
use corebay::platform;
use sdl2::keyboard::Scancode;
use sdl2::{EventPump, Sdl};
use std::time::{Duration, Instant};

const TENDING_IN_PLAY: Duration = Duration::from_millis(100);
const TENDING_AT_REST: Duration = Duration::from_millis(250);
/// How often pads are polled and a moving menu is drawn, while no game sets the pace.
const MENU_FRAME: Duration = Duration::from_millis(16);

pub struct App {
    shell: Shell,
    screens: Screens,
    /// Made when something is first drawn with it, since loading its fonts takes longer than starting a game.
    gui: Option<Gui>,
    display: Display,
    speaker: Option<Speaker>,
    pads: Option<Pads>,
    events: EventPump,
    sdl: Sdl,

    pacer: Pacer,
    next_tending: Instant,
    last_drawn: Instant,
    /// The screens may look different, or the window has lost what it showed.
    is_stale: bool,
    /// Something covered the picture when the window was last drawn.
    was_covered: bool,
    /// The player has been told once how to get it back.
    has_taken_mouse: bool,

    /// Finds the hotkeys while no game has the keys.
    menu_mapper: Mapper,
    pad_keys: PadKeys,
    scene: Scene,
    /// The key that was last pressed in this scene. One that is still held from play must not repeat in a menu.
    repeating: Option<Scancode>,
}

impl App {
    /// Shows the first frame, and only then opens the devices, which can be slow.
    pub fn open(shell: Shell) -> Result<Self> {
        sdl2::hint::set("SDL_APP_NAME", "corebay");
        sdl2::hint::set("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
        sdl2::hint::set("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1");
        // Buttons are bound by position, whatever is printed on them.
        sdl2::hint::set("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0");
        let sdl = sdl2::init().map_err(Error::msg)?;
        // SDL turns SIGINT and SIGTERM into a request to quit.
        platform::treat_hang_up_as_termination();
        let mut app = Self {
            display: Display::open(&sdl, shell.user.general.fullscreen).context("cannot open a window")?,
            events: sdl.event_pump().map_err(Error::msg)?,
            screens: Screens::default(),
            gui: None,
            speaker: None,
            pads: None,
            pacer: Pacer::default(),
            next_tending: Instant::now(),
            last_drawn: Instant::now(),
            is_stale: true,
            was_covered: true,
            has_taken_mouse: false,
            menu_mapper: Mapper::default(),
            pad_keys: PadKeys::default(),
            scene: Scene::of(&shell),
            repeating: None,
            shell,
            sdl,
        };
        app.play();
        app.draw_first()?;
        let messages = &mut app.shell.messages;
        app.speaker = Speaker::open(&app.sdl).map_err(|error| messages.tell(error.context(playing::NO_SOUND))).ok();
        app.pads = Pads::open(&app.sdl).map_err(|error| messages.tell(error.context("Pads cannot be used"))).ok();
        Ok(app)
    }

    /// Everything is saved at the end, even after a failure.
    pub fn run(mut self) -> Result<()> {
        let mut outcome = Ok(());
        while outcome.is_ok() && !self.shell.is_quitting {
            outcome = self.turn();
        }
        // An export may still take a while.
        self.display.canvas.window_mut().hide();
        outcome.and(self.shell.wind_up())
    }

    fn turn(&mut self) -> Result<()> {
        if let Some(event) = self.wait() {
            self.handle(&event);
        }
        while let Some(event) = self.events.poll_event() {
            self.handle(&event);
        }
        self.poll_pads();
        self.play();
        self.draw()?;
        let now = Instant::now();
        if now >= self.next_tending {
            self.next_tending = now + if self.shell.is_running() { TENDING_IN_PLAY } else { TENDING_AT_REST };
            self.is_stale |= self.shell.tend() | self.screens.tend(&mut self.shell);
        }
        Ok(())
    }

    /// In play, input is read just before the frame that it is for, so nothing is gained by waking for it.
    fn wait(&mut self) -> Option<sdl2::event::Event> {
        let now = Instant::now();
        if self.is_in_motion() {
            std::thread::sleep(self.pacer.wait(now).min(TENDING_IN_PLAY));
            return None;
        }
        self.pacer.restart();
        let redraw = self.gui.as_ref().and_then(|gui| gui.due).or(self.is_stale.then_some(now));
        let due = redraw.map_or(self.next_tending, |due| due.max(self.last_drawn + MENU_FRAME).min(self.next_tending));
        let patience = due.saturating_duration_since(now);
        if self.pads.as_ref().is_some_and(|pads| !pads.is_empty()) {
            // SDL's own wait would look at the pads a thousand times a second.
            std::thread::sleep(patience.min(MENU_FRAME));
            return None;
        }
        self.events.wait_event_timeout(patience.as_millis() as u32 + 1)
    }
}
