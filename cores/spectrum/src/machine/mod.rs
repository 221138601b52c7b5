//! The whole machine, and the loop that takes it through a frame.

pub mod board;
pub mod bus;
pub mod lookahead;
pub mod memory;
pub mod ports;
mod tape_routines;
pub mod watch;

use crate::firmware::Firmware;
use crate::input::keys::Keys;
use crate::input::typist::Typist;
use crate::model::Model;
use crate::settings::Settings;
use crate::tape::recorder::Recorder;
use board::{Board, Request};
use bus::Wires;
use corebay_plugin_api::Result;
use corebay_z80::Z80;
use watch::Watched;

/// The attributes' flash has a period of this many frames.
pub const FLASH_PERIOD: u8 = 32;

/// How the processor is driven: flat out, or under the eyes of a debugger.
pub trait Driver {
    /// Runs at least one instruction, and stops at the latest when the board is due.
    fn run(&mut self, cpu: &mut Z80, board: &mut Board);

    fn interrupt(&mut self, cpu: &mut Z80, board: &mut Board);
}

pub struct FullSpeed;

impl Driver for FullSpeed {
    #[inline(never)]
    fn run(&mut self, cpu: &mut Z80, board: &mut Board) {
        if board.is_under_watch() {
            return Watched::run(cpu, board);
        }
        cpu.run(Wires::new(board)).finish();
    }

    fn interrupt(&mut self, cpu: &mut Z80, board: &mut Board) {
        let mut bus = Watched::new(board);
        cpu.interrupt(&mut bus);
        bus.0.finish();
    }
}

pub struct Machine {
    pub cpu: Z80,
    pub board: Box<Board>,
    pub typist: Typist,
    pub recorder: Recorder,
    /// Frames since the flash's period began.
    pub flash_phase: u8,
    /// What the program has asked of TR-DOS in this frame that only its ROM can do.
    pub unserved: Option<String>,
}

impl Machine {
    pub fn power_on(model: Model, firmware: &Firmware, settings: Settings) -> Result<Self> {
        let board = Board::new(model, &firmware.roms(model)?, settings);
        let (typist, recorder) = (Typist::at_power_on(), Recorder::default());
        let mut machine = Self { cpu: Z80::power_on(), board, typist, recorder, flash_phase: 0, unserved: None };
        if model == Model::Pentagon {
            machine.attach_beta(firmware)?;
        }
        Ok(machine)
    }

    /// Becomes another machine, which gets this one's tape and disks and carries on its sound.
    pub fn replace_with(&mut self, other: Self) {
        let mut old = std::mem::replace(self, other).board;
        self.board.deck.insert(old.deck.tape().cloned());
        if let (Some(old), Some(new)) = (old.beta.take(), &mut self.board.beta) {
            new.drives = old.drives;
        }
        if old.model == self.board.model {
            std::mem::swap(&mut old.mixer, &mut self.board.mixer);
        }
    }

    /// Takes the controls for a frame.
    pub fn press(&mut self, held: Keys) {
        let board = &mut self.board;
        board.keyboard.begin_frame(board.settings.joystick.wire(held), self.typist.chord());
    }

    /// Says whether this frame's picture is wanted.
    pub fn watch(&mut self, wanted: bool) {
        let border = self.board.border();
        self.board.raster.begin(wanted, border);
    }

    /// Says whether the sound is wanted from now on.
    pub fn listen(&mut self, wanted: bool) {
        self.board.mixer.begin(wanted, self.board.ula_port);
    }

    /// Accepts an interrupt or lets `driver` run, and says whether the frame's time is up.
    pub fn advance(&mut self, driver: &mut impl Driver) -> bool {
        let board = &mut *self.board;
        board.plan_run(self.cpu.halted);
        let interrupting = board.time < board.timing.interrupt_length;
        if interrupting && self.cpu.accepts_interrupt() {
            driver.interrupt(&mut self.cpu, board);
        } else {
            if interrupting {
                board.due_at = 0;
            }
            driver.run(&mut self.cpu, board);
        }
        match board.request.take() {
            Some(Request::Listen) => self.serve_loader(),
            Some(Request::Save) => self.save_block(),
            Some(Request::TrDos) => self.serve_trdos(),
            None => {}
        }
        self.board.time >= self.board.timing.frame
    }

    fn serve_loader(&mut self) {
        self.board.play_tape(self.board.time);
        let loaded = self.board.settings.fast_loading && self.load_block();
        if !loaded && lookahead::listens_to_tape(&self.cpu, &self.board.memory) {
            self.board.deck.hear_loader(self.board.time, self.board.model.is_128k());
        }
    }

    pub fn end_frame(&mut self) {
        self.board.end_frame();
        let scanned = self.board.keyboard.end_frame();
        self.typist.end_frame(scanned, || lookahead::waits_for_text(&self.cpu, &self.board.memory));
        self.recorder.end_frame();
        self.flash_phase = self.flash_phase.wrapping_add(1) % FLASH_PERIOD;
    }

    /// Runs a frame that nobody sees, hears or plays.
    pub fn run_unattended(&mut self) {
        self.press(Keys::NONE);
        self.watch(false);
        self.listen(false);
        while !self.advance(&mut FullSpeed) {}
        self.end_frame();
    }

    pub fn waits_for_text(&self) -> bool {
        lookahead::waits_for_text(&self.cpu, &self.board.memory)
    }
}
