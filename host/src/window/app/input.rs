//! Where each event goes: to a dialog that listens, to a hotkey, to the screens or to the game.

use super::App;
use crate::window::gui::Gui;
use crate::window::gui::pad_keys::{PadKeys, Stroke};
use crate::window::screens::{self, Scene, Screens};
use crate::window::shell::Shell;
use corebay::api::extension::keyboard::TypeText;
use corebay::input::{Event, HostInput, KeyMap, MouseButton, Reaction};
use sdl2::event::{Event as SdlEvent, WindowEvent};
use sdl2::keyboard::{Keycode, Mod, Scancode};
use sdl2::mouse::MouseButton as SdlButton;
use std::path::Path;
use std::time::Instant;

impl App {
    pub(super) fn handle(&mut self, event: &SdlEvent) {
        self.follow_scene();
        match *event {
            SdlEvent::Quit { .. } => self.shell.is_quitting = true,
            SdlEvent::DropFile { ref filename, .. } => {
                self.shell.dialogs.clear();
                self.shell.attempt(|shell| shell.open_path(Path::new(filename)));
                self.display.canvas.window_mut().raise();
                self.is_stale = true;
            }
            SdlEvent::JoyDeviceAdded { which, .. } => {
                if let Some(Err(error)) = self.pads.as_mut().map(|pads| pads.connect(which, &mut self.shell.messages)) {
                    self.shell.messages.tell(error);
                }
            }
            SdlEvent::RenderDeviceReset { .. } => {
                self.display.forget_picture();
                (self.gui, self.screens, self.is_stale) = (None, Screens::default(), true);
            }
            SdlEvent::Window { win_event, .. } => self.handle_window(event, win_event),
            SdlEvent::KeyDown { scancode: Some(key), repeat, .. } => self.handle_key(event, (key, true), repeat),
            SdlEvent::KeyUp { scancode: Some(key), .. } => self.handle_key(event, (key, false), false),
            SdlEvent::TextInput { ref text, .. } if self.shell.is_in_game() || self.shell.is_running_in_debugger() => {
                self.send_to_game(Event::Text(text.clone()));
            }
            SdlEvent::MouseButtonDown { mouse_btn, .. } => self.handle_click(event, mouse_btn, Event::Press),
            SdlEvent::MouseButtonUp { mouse_btn, .. } => self.handle_click(event, mouse_btn, Event::Release),
            SdlEvent::MouseMotion { xrel, yrel, .. } if self.sdl.mouse().relative_mouse_mode() => {
                self.send_to_game(Event::Motion { x: xrel, y: yrel });
            }
            SdlEvent::MouseMotion { xrel, yrel, .. } => {
                if (xrel, yrel) != (0, 0) {
                    self.screens.overlay.wake_pointer();
                }
                self.feed(event);
            }
            SdlEvent::TextInput { .. } => self.feed_and_run(event),
            SdlEvent::MouseWheel { .. } => self.feed(event),
            _ => {}
        }
        self.follow_scene();
    }

    pub(super) fn poll_pads(&mut self) {
        for event in self.pads.as_mut().map_or_default(|pads| pads.poll(&mut self.shell.messages)) {
            self.follow_scene();
            let stroke = self.pad_keys.translate(&event);
            if !self.offer_to_dialog(&event) {
                self.route_pad(event, stroke);
            }
        }
        self.follow_scene();
        if let Some(stroke) = self.pad_keys.repeat(Instant::now())
            && (!self.shell.is_in_game() || (self.has_controls_over_game() && moves_or_chooses(stroke.0)))
        {
            self.strike(stroke);
        }
    }

    /// `stroke` is the key that the event stands for in a menu.
    fn route_pad(&mut self, event: Event, stroke: Option<Stroke>) {
        // The shoulders stay the game's, since they rewind and fast-forward.
        let is_shoulder = matches!(stroke, Some((Scancode::PageUp | Scancode::PageDown, _)));
        let is_for_overlay = self.has_controls_over_game() && !is_shoulder;
        match stroke {
            _ if self.shell.is_running_in_debugger() => self.send_to_game(event),
            Some(stroke) if !self.shell.is_in_game() || is_for_overlay => self.strike(stroke),
            _ if !self.shell.is_in_game() => _ = self.obey_in_menu(event),
            _ if is_for_overlay && matches!(event, Event::Stick { .. }) => {}
            _ => self.send_to_game(event),
        }
    }

    fn handle_window(&mut self, event: &SdlEvent, change: WindowEvent) {
        match change {
            WindowEvent::FocusGained => self.shell.has_focus = true,
            WindowEvent::FocusLost => self.shell.has_focus = false,
            _ => self.feed(event),
        }
        self.is_stale = true;
    }

    fn handle_key(&mut self, event: &SdlEvent, (key, is_down): Stroke, is_repeat: bool) {
        let input = HostInput::Key(key as u16);
        let change = match (is_down, is_repeat) {
            (true, true) => Event::Repeat(input),
            (true, false) => Event::Press(input),
            (false, _) => Event::Release(input),
        };
        let is_for_game = self.shell.is_in_game() && !(self.has_controls_over_game() && moves_or_chooses(key));
        if is_for_game || self.shell.is_running_in_debugger() {
            return self.send_to_game(change);
        }
        // A menu keeps its letters and arrows, even those that are also hotkeys.
        let is_kept = moves_or_chooses(key)
            || Keycode::from_scancode(key).is_some_and(|code| (0x20..1 << 30).contains(&code.into_i32()));
        if is_down && !is_repeat {
            self.repeating = Some(key).filter(|key| {
                !matches!(key, Scancode::Escape | Scancode::Space | Scancode::Return | Scancode::KpEnter)
            });
        }
        if is_repeat && self.repeating != Some(key)
            || !is_repeat && (self.offer_to_dialog(&change) || (!is_kept && self.obey_in_menu(change)))
        {
            return;
        }
        match key {
            Scancode::Escape => self.strike((key, is_down)),
            Scancode::KpEnter => self.strike((Scancode::Return, is_down)),
            _ => self.feed_and_run(event),
        }
    }

    fn handle_click(&mut self, event: &SdlEvent, button: SdlButton, change: fn(HostInput) -> Event) {
        let button = match button {
            SdlButton::Left => MouseButton::Left,
            SdlButton::Middle => MouseButton::Middle,
            SdlButton::Right => MouseButton::Right,
            SdlButton::X1 => MouseButton::Back,
            SdlButton::X2 => MouseButton::Forward,
            SdlButton::Unknown => return,
        };
        if self.shell.is_in_game() && !self.has_controls_over_game() {
            self.send_to_game(change(HostInput::Mouse(button)));
        }
        if !self.sdl.mouse().relative_mouse_mode() {
            self.feed_and_run(event);
        }
    }

    /// The rewind bar of a paused game, or the on-screen keys.
    fn has_controls_over_game(&self) -> bool {
        self.shell.is_paused || self.shell.on_screen_keys.is_some()
    }

    fn send_to_game(&mut self, event: Event) {
        let Shell { games, user, .. } = &mut self.shell;
        let Some((_, seat)) = games.current() else { return };
        match seat.mapper.handle(event, &user.general, seat.settings.key_map()) {
            Some(Reaction::Hotkey(hotkey)) => {
                self.shell.attempt(|shell| shell.obey(hotkey));
                self.is_stale = true;
            }
            Some(Reaction::Type(text)) if !self.shell.is_paused => {
                // A character that the machine lacks does nothing, like a key that it lacks.
                let _ = self.shell.playing().and_then(|game| game.perform(&TypeText { text }));
            }
            _ => {}
        }
    }

    /// Says whether the event was a hotkey.
    fn obey_in_menu(&mut self, event: Event) -> bool {
        let reaction = self.menu_mapper.handle(event, &self.shell.user.general, &KeyMap::default());
        let Some(Reaction::Hotkey(hotkey)) = reaction else { return false };
        let is_obeyed = self.shell.works_in_menus(hotkey);
        if is_obeyed {
            self.shell.attempt(|shell| shell.obey(hotkey));
            self.settle_screens();
        }
        is_obeyed
    }

    fn offer_to_dialog(&mut self, event: &Event) -> bool {
        let is_taken = self.shell.dialogs.last_mut().is_some_and(|dialog| dialog.hear(event));
        if is_taken {
            self.pad_keys = PadKeys::default();
            self.settle_screens();
        }
        is_taken
    }

    /// Gives the screens a key that did not come from the keyboard as such.
    fn strike(&mut self, (key, is_down): Stroke) {
        if key == Scancode::Escape {
            if is_down {
                screens::go_back(self.gui.as_ref().map(Gui::context), &mut self.shell);
                self.settle_screens();
            }
            return;
        }
        let (timestamp, window_id, keymod, repeat) = (0, 0, Mod::NOMOD, false);
        let (scancode, keycode) = (Some(key), Keycode::from_name(key.name()));
        self.feed_and_run(&if is_down {
            SdlEvent::KeyDown { timestamp, window_id, keycode, scancode, keymod, repeat }
        } else {
            SdlEvent::KeyUp { timestamp, window_id, keycode, scancode, keymod, repeat }
        });
    }

    fn feed(&mut self, event: &SdlEvent) {
        if self.screens.cover_picture(&self.shell) {
            self.gui.get_or_insert_with(|| Gui::new(&self.display)).feed(&self.display, event);
            self.is_stale = true;
        }
    }

    /// Each key acts on the screen that the one before it led to, however fast they come.
    fn feed_and_run(&mut self, event: &SdlEvent) {
        // A click lands on what was last laid out, which the pointer's coming may have changed.
        if self.screens.is_behind(&self.shell) || matches!(event, SdlEvent::MouseButtonDown { .. }) {
            self.settle_screens();
        }
        self.feed(event);
        self.settle_screens();
    }

    fn settle_screens(&mut self) {
        if self.screens.cover_picture(&self.shell) {
            self.run_screens();
        }
        self.is_stale = true;
    }

    /// Whenever the keys change hands, everything that was held is let go.
    fn follow_scene(&mut self) {
        let scene = Scene::of(&self.shell);
        let before = std::mem::replace(&mut self.scene, scene);
        if before == scene {
            return;
        }
        self.screens.follow(&self.shell);
        self.is_stale = true;
        if before.is_page_turn_from(scene) {
            return;
        }
        if let Some((_, seat)) = self.shell.games.current() {
            seat.mapper.release_all();
        }
        self.menu_mapper.release_all();
        self.repeating = None;
        self.gui.iter().for_each(Gui::release_all);
        self.pad_keys = PadKeys::default();
    }
}

fn moves_or_chooses(key: Scancode) -> bool {
    matches!(key, Scancode::Up | Scancode::Down | Scancode::Left | Scancode::Right | Scancode::Return)
}
