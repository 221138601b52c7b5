//! The two jacks and what is plugged into them.
//!
//! A jack has four pins on the RIOT's port A, a button pin, and two pins with capacitors on the TIA.

pub mod controls;
mod demand;
mod knob;
mod switches;

use crate::riot::Port;
use controls::{Action, KEYS, action};
use corebay_plugin_api::Input;
use demand::Demand;
use knob::Knob;
use serde::{Deserialize, Serialize};
pub use switches::Switches;

/// The pins that a driving controller grounds as it turns clockwise.
pub const GRAY_CODE: [u8; 4] = [0b00, 0b10, 0b11, 0b01];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Controller {
    #[default]
    Joystick,
    Paddles,
    Keypad,
    Driving,
}

impl Controller {
    pub const ALL: [Self; 4] = [Self::Joystick, Self::Paddles, Self::Keypad, Self::Driving];

    pub fn name(self) -> &'static str {
        ["joystick", "paddles", "keypad", "driving"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Jack {
    pub controller: Controller,
    /// The user has chosen the controller, so it is never exchanged.
    pub chosen: bool,
    knobs: [Knob; 2],
    keys: u16,
    fire: bool,
    grounded: u8,
    demand: Demand,
}

impl Jack {
    pub fn new(controller: Controller, chosen: bool) -> Self {
        Self { controller, chosen, ..Self::default() }
    }

    fn update(&mut self, input: Input, index: usize, players: [usize; 2]) {
        let player = players[0];
        let fires = |player| input.held(action(player, Action::Fire));
        (self.keys, self.grounded, self.fire) = (0, 0, false);
        match self.controller {
            Controller::Joystick => {
                // A stick cannot lean both ways, and some games crash if it does.
                let axis = |pins: [Action; 2]| match pins.map(|pin| input.held(action(player, pin))) {
                    [true, true] => 0,
                    [first, second] => u8::from(first) | u8::from(second) << 1,
                };
                self.grounded = axis([Action::Up, Action::Down]) | axis([Action::Left, Action::Right]) << 2;
                self.fire = fires(player);
            }
            Controller::Paddles => {
                for (paddle, (knob, player)) in self.knobs.iter_mut().zip(players).enumerate() {
                    knob.turn_paddle(input, player);
                    self.grounded |= u8::from(fires(player)) << (3 - paddle);
                }
            }
            Controller::Keypad => {
                self.keys = (0..KEYS).map(|key| u16::from(input.held(controls::key(index, key))) << key).sum();
            }
            Controller::Driving => {
                self.knobs[0].turn_wheel(input, player);
                (self.grounded, self.fire) = (self.knobs[0].wheel_code(), fires(player));
            }
        }
    }

    /// A key joins its column to its row, and the game pulls the rows low in turn.
    fn column_is_low(&self, column: usize, low_rows: u8) -> bool {
        (0..4).any(|row| low_rows >> row & 1 != 0 && self.keys >> (row * 3 + column) & 1 != 0)
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Jacks {
    /// Left and right.
    pub both: [Jack; 2],
    /// The first two players change places, for games that give a lone player the second controller.
    #[serde(skip)]
    pub swapped: bool,
}

impl Jacks {
    /// Takes a frame's input. Returns a line for the user if the game has asked for another controller.
    pub fn update(&mut self, input: Input) -> Option<&'static str> {
        let mut news = None;
        for index in 0..2 {
            let jack = &mut self.both[index];
            if let Some(controller) = jack.demand.end_frame()
                && jack.controller == Controller::Joystick
                && !jack.chosen
            {
                jack.controller = controller;
                news = Some(if controller == Controller::Paddles { "Paddles plugged in" } else { "Keypad plugged in" });
            }
            let players = self.players(index);
            self.both[index].update(input, index, players);
        }
        news
    }

    /// Who holds a jack's controller, and its second paddle. A joystick beside paddles goes to their second player.
    pub fn players(&self, index: usize) -> [usize; 2] {
        let first = index << usize::from(self.both.iter().all(|jack| jack.controller == Controller::Paddles));
        [first, first + 1].map(|player| player ^ usize::from(self.swapped && player < 2))
    }

    /// As bits of port A.
    pub fn grounded(&self) -> u8 {
        self.both[0].grounded << 4 | self.both[1].grounded & 0xF
    }

    pub fn buttons(&self, port: Port) -> [bool; 2] {
        [0, 1].map(|index| self.both[index].fire || self.both[index].column_is_low(2, low_pins(port, index)))
    }

    /// INPT0 to INPT3. A keypad pulls its pins up through a small resistor, and a joystick leaves them open.
    #[inline]
    pub fn capacitor_is_high(&self, input: usize, charge: Option<u64>, port: Port) -> bool {
        let (jack, pin) = (&self.both[input / 2], input % 2);
        charge.is_some_and(|cycles| match jack.controller {
            Controller::Paddles => cycles >= jack.knobs[pin].charge_cycles(),
            Controller::Keypad => !jack.column_is_low(pin, low_pins(port, input / 2)),
            Controller::Joystick | Controller::Driving => false,
        })
    }

    #[inline]
    pub fn note_capacitor_read(&mut self, input: usize, charge: Option<u64>, port: Port) {
        self.both[input / 2].demand.note_read(input % 2, charge, low_pins(port, input / 2));
    }
}

/// The pins of a jack that the RIOT drives low.
fn low_pins(port: Port, jack: usize) -> u8 {
    !port.driven() >> (4 - 4 * jack) & 0xF
}
