//! egui in the SDL window, and the pieces that every screen is made of.

pub mod cards;
pub mod focus;
mod fonts;
pub mod keycaps;
pub mod pad_keys;
pub mod shapes;
pub mod theme;
pub mod widgets;

use super::display::Display;
use egui::{Context, Ui, Vec2};
use egui_sdl2::EguiCanvas;
use sdl2::event::{Event, WindowEvent};
use std::time::{Duration, Instant};

/// The screens are laid out for at least this many points, and grow with the window in steps of an eighth.
const DESIGN_SIZE: Vec2 = Vec2::new(900.0, 640.0);
/// How often the screens look for a font that is being searched for.
const FONT_PATIENCE: Duration = Duration::from_millis(100);

pub struct Gui {
    egui: EguiCanvas,
    /// When egui wants to be run again, though nothing has happened.
    pub due: Option<Instant>,
}

impl Gui {
    pub fn new(display: &Display) -> Self {
        let egui = EguiCanvas::new(&display.canvas);
        fonts::install(&egui.ctx);
        theme::apply(&egui.ctx);
        // SDL puts vertices on whole pixels when it draws in software, which turns soft edges into stray dots.
        egui.ctx.tessellation_options_mut(|options| options.feathering = !display.is_software);
        let mut gui = Self { egui, due: None };
        gui.feed(display, &window_event(WindowEvent::FocusGained));
        gui
    }

    pub fn context(&self) -> &Context {
        &self.egui.ctx
    }

    pub fn feed(&mut self, display: &Display, event: &Event) {
        // A pointer that rests over something must not light it while the keys are at work.
        if matches!(event, Event::KeyDown { .. }) && !self.egui.ctx.egui_is_using_pointer() {
            let _ = self.egui.on_event(&display.canvas, &window_event(WindowEvent::Leave));
        }
        let _ = self.egui.on_event(&display.canvas, event);
    }

    /// For when the keys go elsewhere before their releases come.
    pub fn release_all(&self) {
        self.egui.ctx.input_mut(|input| input.keys_down.clear());
    }

    /// Lays the screens out and lets them act on the events fed so far.
    pub fn run(&mut self, display: &Display, screens: impl FnMut(&mut Ui)) {
        self.egui.state.sync_window_size(display.canvas.window());
        let bounds = display.bounds();
        let fit = (Vec2::new(bounds.width() as f32, bounds.height() as f32) / DESIGN_SIZE).min_elem();
        let zoom = ((fit * 8.0).floor() / 8.0).max(0.75);
        if (zoom - self.egui.ctx.zoom_factor()).abs() > f32::EPSILON {
            // The zoom takes effect in one pass, and the window's size in points follows in the next.
            self.egui.ctx.set_zoom_factor(zoom);
            self.egui.run_ui(|_| {});
        }
        self.egui.run_ui(screens);
        let patience = if fonts::follow(&self.egui.ctx) { FONT_PATIENCE } else { Duration::MAX };
        self.due = Instant::now().checked_add(self.egui.repaint_delay().min(patience));
    }

    pub fn paint(&mut self, display: &mut Display) {
        self.egui.paint(&mut display.canvas);
    }
}

fn window_event(win_event: WindowEvent) -> Event {
    Event::Window { timestamp: 0, window_id: 0, win_event }
}
