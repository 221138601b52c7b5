//! The keys as the program finds them. A short tap stays down until the program has looked at it.

use super::keys::Keys;
use serde::{Deserialize, Serialize};

/// A tap that has not been seen after this many frames is forgotten, so that it cannot surprise anyone later.
const LINGER_FRAMES: u8 = 12;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Keyboard {
    /// What the player holds.
    held: Keys,
    /// Pressed, and not scanned since.
    unseen: Keys,
    linger_frames: u8,
    /// What the program sees in this frame.
    down: Keys,
    scanned: Keys,
}

impl Keyboard {
    /// `typed` takes the place of the player's keys.
    pub fn begin_frame(&mut self, held: Keys, typed: Option<Keys>) {
        let pressed = held.without(self.held);
        if !pressed.is_empty() {
            self.unseen |= pressed;
            self.linger_frames = LINGER_FRAMES;
        }
        self.held = held;
        self.down = held | self.unseen;
        if let Some(typed) = typed {
            self.down = self.down & Keys::JOYSTICK | typed;
        }
    }

    /// The data lines on which a key of these half-rows is down.
    #[inline]
    pub fn scan(&mut self, rows: u8) -> u8 {
        self.look_at(Keys::in_rows(rows))
    }

    pub fn scan_kempston(&mut self) -> u8 {
        self.look_at(Keys::JOYSTICK)
    }

    #[inline]
    fn look_at(&mut self, keys: Keys) -> u8 {
        self.scanned |= keys;
        // A branch lets the host run on without waiting for the port's address, which a polling loop computes
        // from the value that it read last.
        if self.down.is_empty() {
            return 0;
        }
        std::hint::cold_path();
        (self.down & keys).columns()
    }

    pub fn down(&self) -> Keys {
        self.down
    }

    /// Returns the keys that the program looked at.
    pub fn end_frame(&mut self) -> Keys {
        self.linger_frames = self.linger_frames.saturating_sub(1);
        self.unseen = if self.linger_frames == 0 { Keys::NONE } else { self.unseen.without(self.scanned) };
        std::mem::take(&mut self.scanned)
    }
}
