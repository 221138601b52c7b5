//! Running the game by its own clock: forwards, fast and backwards.

use super::App;
use crate::window::overlay::Motion;
use crate::window::shell::{Shell, View};
use corebay::api::{ControlKind, Wanted};
use corebay::input::Hotkey;
use std::time::{Duration, Instant};

pub const NO_SOUND: &str = "Playing without sound";

/// The pace until a game has told its own.
const USUAL_RATE: f64 = 60.0;
/// Fast-forward leaves the rest of each frame's time for input and drawing.
const BUSY_SHARE: f64 = 0.75;

impl App {
    pub(super) fn motion(&self) -> Motion {
        let seat = self.shell.games.all().get(self.shell.games.current_index()).map(|(_, seat)| seat);
        let is_held = |hotkey| self.shell.is_in_game() && seat.is_some_and(|seat| seat.mapper.is_held(hotkey));
        match () {
            () if is_held(Hotkey::Rewind) => Motion::Rewinding,
            () if self.shell.is_running_in_debugger() => Motion::Normal,
            () if !self.shell.is_running() => Motion::Still,
            () if is_held(Hotkey::FastForward) => Motion::Fast,
            () => Motion::Normal,
        }
    }

    pub(super) fn is_in_motion(&self) -> bool {
        self.motion() != Motion::Still
    }

    /// Runs a frame if one is due.
    pub(super) fn play(&mut self) {
        let now = Instant::now();
        if !self.is_in_motion() || !self.pacer.wait(now).is_zero() {
            return;
        }
        match self.motion() {
            Motion::Rewinding => self.shell.attempt(|shell| shell.rewind(shell.user.general.rewind_speed.into())),
            Motion::Fast => {
                let deadline = now + Duration::from_secs_f64(BUSY_SHARE / self.frame_rate());
                for _ in (1..self.shell.user.general.fast_forward_speed).take_while(|_| Instant::now() < deadline) {
                    self.run_frame(Wanted::NOTHING);
                }
                self.run_frame(Wanted::ALL);
            }
            Motion::Normal | Motion::Still => self.run_frame(Wanted::ALL),
        }
        if let Some((game, seat)) = self.shell.games.current() {
            seat.afterglow.apply(game.picture());
        }
        let rate = self.frame_rate();
        self.pacer.advance(now, rate);
        self.shell.extend_clip();
        self.is_stale |= self.shell.view == View::Debugger;
        if self.motion() != Motion::Rewinding && self.shell.view != View::Debugger {
            self.shell.notice_stop();
        }
    }

    fn frame_rate(&mut self) -> f64 {
        self.shell.game().map(|game| game.picture().info.frame_rate).filter(|&rate| rate >= 1.0).unwrap_or(USUAL_RATE)
    }

    fn run_frame(&mut self, wanted: Wanted) {
        let Shell { games, user, on_screen_keys, messages, is_muted, view, .. } = &mut self.shell;
        let Some((game, seat)) = games.current() else { return };
        if !seat.start_keys.is_empty() {
            seat.mapper.tap_in_turn(&std::mem::take(&mut seat.start_keys), seat.settings.key_map());
        }
        let before = seat.mapper.last_frame().to_vec();
        let mut input = seat.mapper.frame(&user.general, seat.settings.key_map()).to_vec();
        if let Some(keys) = on_screen_keys {
            keys.press(&mut input);
        }
        let is_pressed = |(index, control): (usize, &corebay::api::Control)| {
            control.kind == ControlKind::Button && input.get(index) > Some(&0) && before.get(index) <= Some(&0)
        };
        if game.movie_progress().is_some() && game.setup().descriptor().controls.iter().enumerate().any(is_pressed) {
            game.take_over();
            messages.news("The game is yours");
        }
        let wanted = if self.speaker.is_some() { wanted } else { Wanted(wanted.0 & Wanted::PICTURE.0) };
        if let Err(error) = seat.advance(game, view, &input, wanted) {
            messages.tell(error);
        }
        let sound = game.sound();
        let volume = if *is_muted { 0.0 } else { user.general.volume as f32 / 100.0 };
        if let Some(Err(error)) = self.speaker.as_mut().map(|speaker| speaker.play(sound, volume)) {
            self.speaker = None;
            messages.tell(error.context(NO_SOUND));
        }
    }
}
