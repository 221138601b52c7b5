//! Memory by region and bank, with editing and "who last wrote this byte?".

use super::{Bench, parts};
use crate::window::gui::theme;
use anyhow::{Context, Result, ensure};
use corebay::api::extension::memory::{CPU, ListRegions, ReadMemory, Region, WriteMemory};
use egui::{Align, Align2, ComboBox, Layout, Rect, ScrollArea, Sense, Ui, vec2};

#[derive(Default)]
pub struct Memory {
    regions: Vec<Region>,
    region: Option<usize>,
    selected: u32,
    /// The selected byte is to be brought into view.
    jumps: bool,
    wanted: String,
    typed: String,
}

impl Memory {
    pub fn region(&self) -> Result<&Region> {
        self.region.and_then(|index| self.regions.get(index)).context("this core shows no memory")
    }

    pub fn select(&mut self, offset: u32) {
        (self.selected, self.jumps) = (offset, true);
    }

    /// Says whether there are any. Memory is an extension of its own, which a core with a debugger may lack.
    pub fn find_regions(&mut self, bench: &mut Bench) -> bool {
        self.regions = bench.game.query(&ListRegions {}).unwrap_or_default();
        !self.regions.is_empty()
    }

    /// The line above the bytes, which the search shares.
    pub fn choose_region(&mut self, ui: &mut Ui, bench: &mut Bench, shows_search: &mut bool) -> Result<()> {
        let usual = self.regions.iter().position(|region| region.name == CPU).unwrap_or(0);
        let mut index = self.region.filter(|&index| index < self.regions.len()).unwrap_or(usual);
        self.region = Some(index);
        let region = self.region()?.clone();
        let is_entered = ui.horizontal(|ui| {
            ui.selectable_value(shows_search, false, "Memory");
            ui.selectable_value(shows_search, true, "Search");
            let names = |index: usize| self.regions[index].label.clone();
            ComboBox::from_id_salt("region").width(110.0).truncate().show_index(
                ui,
                &mut index,
                self.regions.len(),
                names,
            );
            if let Some(mut bank) = self.selected.checked_div(region.bank_size).map(|bank| bank as usize) {
                let banks = region.size.div_ceil(region.bank_size) as usize;
                if ComboBox::from_id_salt("bank")
                    .width(0.0)
                    .show_index(ui, &mut bank, banks, |it| format!("bank {it}"))
                    .changed()
                {
                    self.select(bank as u32 * region.bank_size);
                }
            }
            let field = |ui: &mut Ui| !*shows_search && parts::field(ui, &mut self.wanted, "go to", 64.0);
            ui.with_layout(Layout::right_to_left(Align::Center), field).inner
        });
        if self.region.replace(index) != Some(index) {
            self.select(0);
        } else if is_entered.inner {
            let vocabulary = &bench.debugger.vocabulary;
            let mask = if region.name == CPU { vocabulary.target.address_mask } else { 0 };
            let offset = vocabulary.value(&std::mem::take(&mut self.wanted))? & if mask == 0 { u32::MAX } else { mask };
            ensure!(offset < region.size, "{} ends at ${:X}", region.label, region.size.saturating_sub(1));
            self.select(offset);
        }
        Ok(())
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &mut Bench) -> Result<()> {
        let region = self.region()?.clone();
        let edited = ui.horizontal(|ui| self.editor(ui, bench, &region)).inner;
        let letter = parts::character_width(ui);
        let cell = letter * 2.8;
        let margin = letter * (place(&region, 0).len() + 1) as f32;
        let columns = if margin + cell * 16.0 < ui.available_width() - 8.0 { 16 } else { 8 };
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area = ScrollArea::vertical().id_salt("bytes").auto_shrink(false);
        if std::mem::take(&mut self.jumps) {
            area = area.vertical_scroll_offset((self.selected / columns) as f32 * parts::ROW);
        }
        let listed = area.show_rows(ui, parts::ROW, region.size.div_ceil(columns) as usize, |ui, rows| {
            let offset = (rows.start as u32 * columns).min(region.size);
            let length = (rows.len() as u32 * columns).min(region.size - offset);
            let bytes = bench.game.query(&ReadMemory { region: region.name.clone(), offset, length })?;
            for (start, row) in (offset..).step_by(columns as usize).zip(bytes.chunks(columns as usize)) {
                let (line, response) = ui.allocate_exact_size(vec2(ui.available_width(), parts::ROW), Sense::CLICK);
                ui.painter().text(
                    line.left_center(),
                    Align2::LEFT_CENTER,
                    place(&region, start),
                    parts::MONO,
                    theme::MUTED,
                );
                for (column, &byte) in (0..).zip(row) {
                    let area = Rect::from_min_size(
                        line.min + vec2(margin + cell * column as f32, 0.0),
                        vec2(cell, parts::ROW),
                    );
                    if response.clicked() && response.interact_pointer_pos().is_some_and(|it| area.contains(it)) {
                        self.selected = start + column;
                        ui.ctx().request_repaint();
                    }
                    if self.selected == start + column {
                        ui.painter().rect_filled(area, 2.0, theme::TINTED);
                    }
                    let colour = if byte == 0 { theme::FAINT } else { theme::TEXT };
                    ui.painter().text(area.center(), Align2::CENTER_CENTER, format!("{byte:02X}"), parts::MONO, colour);
                }
            }
            Ok(())
        });
        edited.and(listed.inner)
    }

    fn editor(&mut self, ui: &mut Ui, Bench { game, debugger, .. }: &mut Bench, region: &Region) -> Result<()> {
        let (offset, is_cpu) = (self.selected, region.name == CPU);
        let name = if is_cpu { debugger.vocabulary.place(offset) } else { place(region, offset) };
        ui.label(parts::mono(name, theme::ACCENT));
        let is_entered = parts::field(ui, &mut self.typed, "new hex bytes", 96.0);
        // Writes are watched on the CPU's bus, so these need its addresses.
        if is_cpu
            && ui
                .button("Who wrote it?")
                .on_hover_text("Go back to the instruction that last wrote this byte")
                .clicked()
        {
            debugger.find_last_write(game, offset)?;
        }
        if is_cpu && ui.button("Watch").on_hover_text("Stop when it is written").clicked() {
            debugger.add_breakpoint(&format!("write {}", debugger.vocabulary.hex(offset)))?;
        }
        if is_entered {
            let byte = |word: &str| {
                let digits = word.trim_start_matches('$').trim_start_matches("0x");
                u8::from_str_radix(digits, 16).ok().with_context(|| format!("{word} is not a byte in hex"))
            };
            let bytes: Vec<_> =
                self.typed.split([' ', ',']).filter(|it| !it.is_empty()).map(byte).collect::<Result<_>>()?;
            // One by one, so that the timeline has each byte that was written before one is refused.
            for (offset, byte) in (offset..).zip(bytes) {
                game.perform(&WriteMemory { region: region.name.clone(), offset, bytes: vec![byte].into() })?;
            }
            self.typed.clear();
        }
        Ok(())
    }
}

/// `bank:offset` in a region of banks.
pub fn place(region: &Region, offset: u32) -> String {
    let digits = |size: u32| size.saturating_sub(1).checked_ilog(16).unwrap_or(0) as usize + 1;
    match offset.checked_div(region.bank_size) {
        Some(bank) => {
            let width = (region.size / region.bank_size).saturating_sub(1).to_string().len();
            format!("{bank:width$}:{:0digits$X}", offset % region.bank_size, digits = digits(region.bank_size))
        }
        None => format!("{offset:0digits$X}", digits = digits(region.size)),
    }
}
