//! What lies over a game in play: badges, the rewind bar, messages and the on-screen keys.

mod on_screen_keys;

pub use on_screen_keys::OnScreenKeys;

use super::gui::theme::{self, ACCENT, BODY, GAP, PANEL, PROBLEM, RADIUS, TEXT};
use super::gui::{shapes, widgets};
use super::menu::{self, Page};
use super::shell::{Shell, View};
use egui::{Align2, Color32, Id, LayerId, Order, Rect, Sense, Ui, UiBuilder, pos2, vec2};
use std::time::{Duration, Instant};

const MARGIN: f32 = 16.0;
const BAR_HEIGHT: f32 = 54.0;
/// How long the pointer and the menu button stay after the mouse has moved.
const POINTER_TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Still,
    Normal,
    Fast,
    Rewinding,
}

#[derive(Default)]
pub struct Overlay {
    look: Look,
    pointer_moved: Option<Instant>,
}

#[derive(Default, PartialEq)]
struct Look {
    badges: Vec<(String, Color32)>,
    is_rewinding: bool,
    has_menu_button: bool,
}

impl Overlay {
    pub fn wake_pointer(&mut self) {
        self.pointer_moved = Some(Instant::now());
        self.look.has_menu_button = true;
    }

    pub fn is_pointer_awake(&self) -> bool {
        self.pointer_moved.is_some_and(|moved| moved.elapsed() < POINTER_TIME)
    }

    /// Catches up with the game, and says whether that changes how it looks.
    pub fn follow(&mut self, shell: &mut Shell, motion: Motion) -> bool {
        let look = Look {
            badges: badges(shell, motion),
            is_rewinding: motion == Motion::Rewinding,
            has_menu_button: self.is_pointer_awake() || shell.is_paused,
        };
        std::mem::replace(&mut self.look, look) != self.look && shell.view == View::Playing
    }

    pub fn is_visible(&self, shell: &Shell) -> bool {
        self.look != Look::default() || shell.is_paused || shell.on_screen_keys.is_some()
    }

    /// Over everything, with the newest nearest to the edge.
    pub fn show_messages(&self, ui: &Ui, shell: &Shell) {
        let painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, Id::new("messages")));
        let screen = ui.ctx().content_rect().shrink(MARGIN);
        let mut bottom = screen.bottom() - if self.has_bar(shell) { BAR_HEIGHT + GAP } else { 0.0 };
        for notice in shell.messages.shown().rev() {
            let text: String = notice.text.chars().take(400).collect();
            let galley = painter.layout(text, BODY, TEXT, (screen.width() - 34.0).min(640.0));
            let place = Align2::RIGHT_BOTTOM
                .anchor_size(pos2(screen.right(), bottom), (galley.size() + vec2(34.0, 18.0)).ceil());
            painter.rect_filled(place, 0.0, theme::RAISED);
            painter.rect_filled(
                place.with_max_x(place.left() + 4.0),
                0.0,
                if notice.is_problem { PROBLEM } else { ACCENT },
            );
            painter.galley(place.min + vec2(18.0, 9.0), galley, TEXT);
            bottom = place.top() - GAP;
        }
    }

    fn has_bar(&self, shell: &Shell) -> bool {
        shell.view == View::Playing && (self.look.is_rewinding || shell.is_paused)
    }

    /// Returns the room for the picture.
    pub fn show(&self, ui: &mut Ui, shell: &mut Shell) -> Rect {
        let mut stage = ui.max_rect();
        if let Some(mut keys) = shell.on_screen_keys.take() {
            let stays = keys.show(ui, &mut stage);
            shell.on_screen_keys = stays.then_some(keys);
        }
        let inner = stage.shrink(MARGIN);
        if self.has_bar(shell) {
            let place = inner.with_min_y(inner.bottom() - BAR_HEIGHT);
            menu::rewind_bar(&mut ui.new_child(UiBuilder::new().max_rect(place)), shell);
        }
        for (row, (text, colour)) in self.look.badges.iter().enumerate() {
            pill(ui, inner.right_top() + vec2(0.0, row as f32 * 40.0), Align2::RIGHT_TOP, text, *colour);
        }
        if self.look.has_menu_button {
            let place = pill(ui, inner.min, Align2::LEFT_TOP, "☰  Menu", TEXT);
            if ui.interact(place, Id::new("menu button"), Sense::CLICK).clicked() {
                shell.view = View::Menu(Page::Game);
            }
        }
        stage
    }
}

fn badges(shell: &mut Shell, motion: Motion) -> Vec<(String, Color32)> {
    let mut badges = match motion {
        Motion::Still if shell.is_in_game() => vec![("⏸  Paused".into(), TEXT)],
        Motion::Fast => vec![("⏩  Fast-forward".into(), ACCENT)],
        Motion::Rewinding => vec![("⏪  Rewinding".into(), ACCENT)],
        Motion::Still | Motion::Normal => Vec::new(),
    };
    badges.extend(shell.clip.as_ref().map(|clip| (format!("⏺  Clip {}", widgets::duration(clip.seconds)), PROBLEM)));
    badges.extend(shell.export.as_ref().map(|_| ("Exporting a movie".into(), ACCENT)));
    if let Some(game) = shell.game() {
        let time = |frames: u64| widgets::duration(frames as f64 / game.picture().info.frame_rate.max(1.0));
        let progress = |(played, length)| (format!("▶  Movie {} of {}", time(played), time(length)), ACCENT);
        badges.extend(game.movie_progress().map(progress));
        badges.extend(game.is_recording().then(|| ("⏺  Recording a movie".into(), PROBLEM)));
    }
    badges
}

fn pill(ui: &Ui, corner: egui::Pos2, anchor: Align2, text: &str, colour: Color32) -> Rect {
    let place = anchor.anchor_size(corner, vec2(widgets::text_width(ui, text, BODY).ceil() + 28.0, 32.0));
    shapes::rounded(ui, place, RADIUS, PANEL);
    ui.painter().text(place.center(), Align2::CENTER_CENTER, text, BODY, colour);
    place
}
