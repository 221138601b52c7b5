//! Colours, type and spacing.

use egui::style::{ScrollAnimation, ScrollStyle};
use egui::{Color32, Context, FontId, Stroke, TextStyle, Theme, vec2};

pub const BACKGROUND: Color32 = Color32::from_rgb(0x11, 0x13, 0x19);
pub const PANEL: Color32 = Color32::from_rgb(0x18, 0x1B, 0x24);
pub const SURFACE: Color32 = Color32::from_rgb(0x22, 0x26, 0x32);
pub const RAISED: Color32 = Color32::from_rgb(0x30, 0x36, 0x46);
pub const TEXT: Color32 = Color32::from_rgb(0xF2, 0xF3, 0xF7);
pub const MUTED: Color32 = Color32::from_rgb(0xA6, 0xAE, 0xC2);
pub const FAINT: Color32 = Color32::from_rgb(0x6C, 0x74, 0x88);
pub const ACCENT: Color32 = Color32::from_rgb(0xFF, 0xB8, 0x5C);
/// A surface that is chosen or held.
pub const TINTED: Color32 = Color32::from_rgb(0x4A, 0x3A, 0x26);
pub const PROBLEM: Color32 = Color32::from_rgb(0xFF, 0x85, 0x7A);

pub const TITLE: FontId = FontId::proportional(26.0);
pub const LARGE: FontId = FontId::proportional(19.0);
pub const BODY: FontId = FontId::proportional(16.0);
pub const SMALL: FontId = FontId::proportional(13.0);
pub const TINY: FontId = FontId::proportional(12.0);

pub const GAP: f32 = 8.0;
pub const RADIUS: f32 = 6.0;

pub fn apply(context: &Context) {
    context.set_theme(Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.global_style_mut(|style| {
        let sizes = [(TextStyle::Heading, TITLE), (TextStyle::Body, BODY), (TextStyle::Button, BODY)];
        style.text_styles.extend(sizes.into_iter().chain([(TextStyle::Small, SMALL)]));
        style.spacing.item_spacing = vec2(GAP, GAP);
        style.spacing.scroll = ScrollStyle { bar_width: 6.0, foreground_color: false, ..ScrollStyle::solid() };
        style.spacing.scroll.fade.strength = 0.0;
        style.interaction.selectable_labels = false;
        // Nothing moves by itself, so an idle menu is never drawn again.
        style.animation_time = 0.0;
        style.scroll_animation = ScrollAnimation::none();

        let visuals = &mut style.visuals;
        // What lies under a dialog is dimmed once, by its backdrop.
        visuals.disabled_alpha = 1.0;
        visuals.text_cursor.blink = false;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, BACKGROUND);
        (visuals.selection.bg_fill, visuals.selection.stroke) = (TINTED, Stroke::new(1.0, ACCENT));
        (visuals.weak_text_color, visuals.error_fg_color, visuals.warn_fg_color) = (Some(MUTED), PROBLEM, ACCENT);
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = RAISED;
        for (state, fill) in [
            (&mut widgets.noninteractive, PANEL),
            (&mut widgets.inactive, RAISED),
            (&mut widgets.hovered, FAINT),
            (&mut widgets.active, FAINT),
        ] {
            (state.bg_fill, state.weak_bg_fill, state.fg_stroke.color) = (fill, fill, TEXT);
            state.corner_radius = 0.into();
        }
    });
}
