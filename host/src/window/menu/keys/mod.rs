//! The key screen: the machine's own controls, with the player's keys on them. Click one, press a key, done.

mod binding;

use super::scope_chips;
use crate::window::gui::focus;
use crate::window::gui::keycaps::{self, Face};
use crate::window::gui::theme::{BODY, GAP};
use crate::window::gui::widgets::{self, Row};
use crate::window::labels;
use crate::window::shell::Shell;
use corebay::api::{KeyCap, Panel};
use corebay::input::{HostInput, KeyMap};
use corebay::settings::{Layer, Scope};
use egui::{Id, Response, Ui, Vec2, vec2};
use std::collections::{BTreeMap, BTreeSet};

const KEY_PITCH: Vec2 = vec2(66.0, 54.0);

/// A game that reads more controls than this scans its whole keyboard, which says nothing about the ones it uses.
const MOST_POLLED: usize = 18;

/// One showing of the screen.
struct KeyScreen<'a> {
    shell: &'a mut Shell,
    scope: Scope,
    map: KeyMap,
    polled: Vec<usize>,
    /// What the game uses controls for.
    descriptions: BTreeMap<String, String>,
    hovered: Option<usize>,
    focused: Option<usize>,
}

pub fn show(ui: &mut Ui, shell: &mut Shell, is_for_system: &mut bool) {
    let Some((_, seat)) = shell.games.current() else { return };
    let (map, descriptions) = (seat.settings.key_map().clone(), seat.settings.companion().descriptions.clone());
    let mut polled: Vec<_> = seat.settings.polled().controls.iter().filter_map(|name| map.core.control(name)).collect();
    if polled.len() > MOST_POLLED || polled.len() == map.core.controls.len() {
        polled.clear();
    }
    let scope = ui.horizontal(|ui| toolbar(ui, shell, &map, is_for_system)).inner;
    let mut screen = KeyScreen { shell, scope, map, polled, descriptions, hovered: None, focused: None };
    widgets::scrolling_with_footer(ui, Id::new("keys"), |ui| {
        screen.body(ui);
        screen.footer()
    });
}

fn toolbar(ui: &mut Ui, shell: &mut Shell, map: &KeyMap, is_for_system: &mut bool) -> Scope {
    let scope = scope_chips(ui, &map.core.name, is_for_system);
    let Some((_, seat)) = shell.games.current() else { return scope };
    let (can_undo, has_own) = (seat.settings.can_undo(), !seat.settings.own_inputs(scope).is_empty());
    ui.add_space(2.0 * GAP);
    if can_undo && widgets::button(ui, "Undo") {
        shell.attempt(|shell| shell.seated()?.1.settings.undo());
    }
    if has_own && widgets::button(ui, "Restore defaults") {
        shell.attempt(|shell| shell.seated()?.1.settings.restore_all(scope));
    }
    scope
}

impl KeyScreen<'_> {
    fn body(&mut self, ui: &mut Ui) {
        let core = self.map.core.clone();
        if core.controls.is_empty() {
            return widgets::empty_state(ui, "No controls", "This core takes no input.");
        }
        self.loose(ui, "This game reads", &self.polled.clone());
        self.schemes(ui);
        self.panels(ui, &core.panels);
        let placed: BTreeSet<_> =
            core.panels.iter().flat_map(|it| &it.keys).filter_map(|key| core.control(&key.control)).collect();
        self.loose(
            ui,
            "Other controls",
            &(0..core.controls.len()).filter(|it| !placed.contains(it)).collect::<Vec<_>>(),
        );
        self.bindings(ui);
    }

    /// Side by side, as far as they fit.
    fn panels(&mut self, ui: &mut Ui, mut panels: &[Panel]) {
        const SPACING: f32 = 3.0 * GAP;
        let width = |panel: &Panel| keycaps::extent(panel).x.max(2.0) * KEY_PITCH.x;
        while !panels.is_empty() {
            let (room, mut used) = (ui.available_width(), -SPACING);
            let fits = |panel: &&Panel| {
                used += width(panel) + SPACING;
                used <= room
            };
            let (row, rest) = panels.split_at(panels.iter().take_while(fits).count().max(1));
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = SPACING;
                for panel in row {
                    ui.vertical(|ui| {
                        ui.set_width(width(panel).min(room));
                        self.panel(ui, panel, KEY_PITCH);
                    });
                }
            });
            panels = rest;
        }
    }

    fn loose(&mut self, ui: &mut Ui, title: &str, controls: &[usize]) {
        let label_width = |&control: &usize| widgets::text_width(ui, &self.map.core.controls[control].label, BODY);
        let pitch = vec2(
            controls.iter().map(label_width).fold(KEY_PITCH.x, |widest, it| widest.max(it + 20.0)).min(160.0),
            KEY_PITCH.y,
        );
        let columns = ((ui.available_width() / pitch.x) as usize).max(1);
        let cap = |(index, &control): (usize, &usize)| {
            let name = &self.map.core.controls[control].name;
            let legend = self.descriptions.get(name).cloned().unwrap_or_default();
            KeyCap { legend, ..KeyCap::new(name, (index % columns) as f32, (index / columns) as f32) }
        };
        if !controls.is_empty() {
            let panel = Panel { title: title.into(), keys: controls.iter().enumerate().map(cap).collect() };
            self.panel(ui, &panel, pitch);
        }
    }

    fn panel(&mut self, ui: &mut Ui, panel: &Panel, pitch: Vec2) {
        widgets::section(ui, &panel.title);
        let core = self.map.core.clone();
        let face = |key: &KeyCap| {
            let control = core.control(&key.control);
            let inputs = control.map_or_default(|control| self.inputs_of(control));
            let has_key = inputs.iter().any(|(input, _)| input.is_key());
            let shown = inputs.iter().filter(|(input, _)| input.is_key() || !has_key);
            Face {
                footnotes: shown.map(|&(input, _)| labels::input(input)).collect(),
                is_lit: inputs.iter().any(|(_, layer)| layer.is_users()),
                is_dim: !self.polled.is_empty() && control.is_none_or(|control| !self.polled.contains(&control)),
                ..Face::of(key, &core)
            }
        };
        for (key, response) in keycaps::show(ui, panel, pitch, face) {
            if let Some(control) = core.control(&key.control) {
                self.answer(&response, control);
            }
        }
    }

    fn answer(&mut self, response: &Response, control: usize) {
        self.hovered = self.hovered.or(response.hovered().then_some(control));
        self.focused = self.focused.or(focus::is_on(response).then_some(control));
        focus::prefer(response);
        if response.clicked() {
            binding::ask_for_input(self.shell, self.scope, &self.map, control);
        }
    }

    /// Those that were set most particularly come first.
    fn inputs_of(&self, control: usize) -> Vec<(HostInput, Layer)> {
        let mut inputs: Vec<_> = self.map.inputs_of(control).map(|(input, bound)| (input, bound.layer)).collect();
        inputs.sort_by_key(|&(_, layer)| std::cmp::Reverse(layer));
        inputs
    }

    fn schemes(&mut self, ui: &mut Ui) {
        let Some((_, seat)) = self.shell.games.current() else { return };
        let schemes = seat.settings.schemes();
        if schemes.is_empty() {
            return;
        }
        widgets::section(ui, "Put the arrows and the pad on");
        let mut picked = None;
        ui.horizontal_wrapped(|ui| {
            for scheme in &schemes {
                picked =
                    picked.or(widgets::chip(ui, &scheme.title, seat.settings.follows_scheme(scheme)).then_some(scheme));
            }
        });
        if let Some(scheme) = picked {
            self.shell.attempt(|shell| shell.seated()?.1.settings.apply_scheme(self.scope, scheme));
        }
    }

    fn bindings(&mut self, ui: &mut Ui) {
        widgets::section(ui, "All bindings");
        if widgets::button(ui, "Bind two controls together…") {
            binding::ask_for_combination(self.shell, self.scope, self.map.core.clone());
        }
        let mut bindings: Vec<_> = self.map.bindings.iter().collect();
        bindings.sort_by_key(|(_, bound)| std::cmp::Reverse(bound.layer));
        for (index, response) in widgets::list(ui, bindings.len(), None) {
            let (&input, bound) = bindings[index];
            let title = format!("{}  =  {}", labels::input(input), labels::action(&bound.action, &self.map.core));
            Row::new(&title, "", bound.layer.description()).chosen(bound.layer.is_users()).paint(ui, &response);
            if response.clicked() {
                self.shell.ask(binding::edit_question(title, self.scope, input, bound));
            }
        }
    }

    fn footer(&self) -> [String; 2] {
        let Some(control) = self.hovered.or(self.focused) else {
            return ["Choose a control, then press a key".into(), "Your own bindings are lit.".into()];
        };
        let source = |&(input, layer): &(_, Layer)| format!("{} ({})", labels::input(input), layer.name());
        let sources: Vec<_> = self.inputs_of(control).iter().map(source).collect();
        let now = if sources.is_empty() { "nothing".into() } else { sources.join("  ·  ") };
        [format!("Choose {} to give it another key", self.map.core.controls[control].label), format!("Now: {now}")]
    }
}
