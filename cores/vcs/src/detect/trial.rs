//! An unseen run of the game, and how well it goes.

use crate::cartridge::{Cartridge, Mapper};
use crate::console::Console;
use crate::controller::Jacks;
use crate::controller::controls::{self, Action, Switch};
use crate::tv::{Output, Raster, Standard, Window};
use corebay_plugin_api::{Input, Result};
use std::cmp::Reverse;

/// Some games compute for a while before their first picture.
pub const MOST_FRAMES_TO_SYNC: usize = 120;
const FRAMES_TO_HOLD: usize = 8;
/// Frames for which the game is watched before it is started, and after.
pub const FRAMES_TO_WATCH: usize = 12;
/// A working game may stumble through the chips once.
const MOST_STRAY_INSTRUCTIONS: u64 = 200;
const FRAMES_PER_PRESS: usize = 3;

/// Better runs compare as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Health {
    survives: bool,
    pub holds_sync: bool,
    /// Up to two: a single one may only be the start-up code finding its first bank.
    bank_switches: u32,
    /// None, a few, or many.
    misuse: Reverse<u32>,
}

impl Health {
    pub fn switches_banks(self) -> bool {
        self.bank_switches == 2
    }

    pub fn is_perfect(self) -> bool {
        self.survives && self.holds_sync && self.switches_banks() && self.misuse.0 == 0
    }
}

pub struct Trial {
    pub console: Console,
    crashed: bool,
    /// The lengths of the frames that a television would hold.
    pub good_frames: Vec<u32>,
}

impl Trial {
    pub fn new(mapper: &'static Mapper, image: &[u8]) -> Result<Self> {
        let output = Output::new(Standard::Ntsc, Window { top: 0, height: 0 });
        let console = Console::new(Cartridge::new(mapper, image)?, Jacks::default(), output);
        Ok(Self { console, crashed: false, good_frames: Vec::new() })
    }

    pub fn check_health(&mut self, patience: usize) -> Health {
        for _ in 0..patience {
            if self.good_frames.len() >= FRAMES_TO_HOLD {
                break;
            }
            self.run(1, &[]);
        }
        self.health()
    }

    /// A title screen may use only one bank, so a game that has not shown its board yet is started.
    pub fn try_board(&mut self, patience: usize) -> Health {
        let health = self.check_health(patience);
        if !health.holds_sync || health.is_perfect() {
            return health;
        }
        self.start_game();
        self.run(FRAMES_TO_WATCH, &[]);
        self.health()
    }

    pub fn misuses(&self) -> u32 {
        self.console.cartridge.misuses
    }

    fn health(&self) -> Health {
        Health {
            survives: !self.crashed,
            holds_sync: !self.crashed && self.good_frames.len() >= FRAMES_TO_HOLD,
            misuse: Reverse(self.misuses().div_ceil(8).min(2)),
            bank_switches: self.console.cartridge.switches.min(2),
        }
    }

    pub fn start_game(&mut self) {
        for control in [controls::switch(Switch::Reset), controls::action(0, Action::Fire)] {
            self.run(FRAMES_PER_PRESS, &[control]);
            self.run(FRAMES_PER_PRESS, &[]);
        }
    }

    pub fn run(&mut self, frames: usize, held: &[usize]) {
        let mut input = [0; controls::COUNT];
        for &control in held {
            input[control] = 1;
        }
        for _ in 0..frames {
            self.console.begin_frame(Input(&input));
            self.finish_frame();
        }
    }

    pub fn finish_frame(&mut self) {
        if self.crashed {
            return;
        }
        let was_locked = self.console.chips.tia.raster.is_locked();
        match self.console.finish_frame() {
            Ok(lines) if was_locked && self.console.chips.tia.raster.is_locked() && Raster::HOLDS.contains(&lines) => {
                self.good_frames.push(lines);
            }
            Ok(_) => {}
            Err(_) => self.crashed = true,
        }
        self.crashed |= self.console.stray_instructions > MOST_STRAY_INSTRUCTIONS;
    }
}
