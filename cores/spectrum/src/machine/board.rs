//! Everything in the machine but the processor.

use super::memory::Memory;
use super::ports::PortUse;
use super::watch::Watch;
use crate::disk::beta::Beta;
use crate::input::keyboard::Keyboard;
use crate::model::{Model, Timing};
use crate::settings::Settings;
use crate::sound::ay::Ay;
use crate::sound::mixer::Mixer;
use crate::tape::deck::Deck;
use crate::ula::contention::Contention;
use crate::ula::raster::Raster;

/// Keeps the promise of [`corebay_z80::Bus::is_soon_due`].
const LONGEST_RUN: u32 = 4 * corebay_z80::BUDGET as u32;

/// Something that the machine attends to once the current instruction is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// The program reads the EAR socket's port so often that it may be a loader.
    Listen,
    /// The ROM has begun to save a block.
    Save,
    /// The program has entered the ROM of TR-DOS, and we do not have it.
    TrDos,
}

/// The memory comes first and inline, so that instructions reach it through the same pointer as the rest.
#[repr(C)]
pub struct Board {
    pub memory: Memory,
    /// T-states since the frame began.
    pub time: u32,
    /// The processor runs until an instruction ends at or after this time.
    pub due_at: u32,
    pub contention: Contention,
    pub model: Model,
    pub timing: Timing,
    pub settings: Settings,
    pub issue_2: bool,
    /// The last write to the ULA. Bits 0–2: the border. Bit 3: MIC. Bit 4: EAR and the speaker.
    pub ula_port: u8,
    /// Reads of the ULA in this frame.
    pub ula_reads: u32,
    pub keyboard: Keyboard,
    pub ay: Option<Ay>,
    pub deck: Deck,
    pub beta: Option<Beta>,
    pub request: Option<Request>,
    // The rest only observes the machine, and is no part of its state.
    pub raster: Raster,
    pub mixer: Mixer,
    pub port_use: PortUse,
    pub watch: Watch,
}

impl Board {
    pub fn new(model: Model, roms: &[&[u8]], settings: Settings) -> Box<Self> {
        let timing = model.timing();
        let (contention, mixer) = (Contention::new(timing), Mixer::new(timing.clock_rate, settings.stereo));
        let mut board = Box::new(Self {
            time: 0,
            due_at: 0,
            memory: Memory::empty(model),
            contention,
            model,
            timing,
            settings,
            issue_2: settings.issue_2.unwrap_or(false),
            ula_port: 0,
            ula_reads: 0,
            keyboard: Keyboard::default(),
            ay: model.is_128k().then(Ay::default),
            deck: Deck::default(),
            beta: None,
            request: None,
            raster: Raster::new(timing),
            mixer,
            port_use: PortUse::default(),
            watch: Watch::default(),
        });
        board.memory.install(roms);
        board
    }

    pub fn border(&self) -> u8 {
        self.ula_port & 7
    }

    /// Makes the processor due when the beam next enters or leaves the lines with pixels, or the frame ends.
    pub fn plan_run(&mut self, halted: bool) {
        let paper = self.contention.paper_lines();
        self.memory.set_beam_on_paper(paper.contains(&self.time));
        let edge = [paper.start, paper.end].into_iter().find(|&edge| edge > self.time).unwrap_or(self.timing.frame);
        self.due_at = if halted { edge } else { edge.min(self.time + LONGEST_RUN) };
        if self.time >= paper.end {
            // Writes are no longer watched.
            self.raster.catch_up(self.time, self.memory.screen());
        }
    }

    /// Ends the processor's run after the current instruction.
    pub fn raise(&mut self, request: Request) {
        self.request = Some(request);
        self.due_at = 0;
    }

    /// Plays the tape up to `time`. It is heard only when it loads at its real speed.
    #[inline(never)]
    pub fn play_tape(&mut self, time: u32) {
        let (mixer, audible) = (&mut self.mixer, !self.settings.fast_loading);
        self.deck.advance(time, |time, level| {
            if audible {
                mixer.set_tape(time, level);
            }
        });
    }

    /// Brings the chips up to the end of the frame, and starts their clocks anew.
    pub fn end_frame(&mut self) {
        let length = self.timing.frame;
        self.play_tape(self.time);
        self.deck.end_frame(length);
        if let Some(ay) = &mut self.ay {
            ay.end_frame(length, &mut self.mixer);
        }
        if let Some(beta) = &mut self.beta {
            beta.end_frame(self.time, length);
        }
        self.time -= length;
        self.ula_reads = 0;
    }
}
