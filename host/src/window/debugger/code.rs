//! The disassembly.

use super::{Bench, parts};
use crate::window::gui::theme;
use anyhow::Result;
use corebay::api::extension::debugging::{Breakpoint, Disassemble, Instruction, Trigger};
use corebay::debugger::{Spec, Vocabulary};
use egui::{Align, Align2, Color32, Layout, Sense, Ui, vec2};

/// No CPU here has a longer instruction.
const LONGEST: u32 = 4;

#[derive(Default)]
pub struct Code {
    top: u32,
    /// The program counter that the view was last placed for.
    followed: Option<u32>,
    wanted: String,
    /// Wheel movement that has not yet made a whole row.
    scrolled: f32,
}

impl Code {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Bench) -> Result<()> {
        let is_entered = ui.horizontal(|ui| {
            parts::title(ui, &bench.debugger.vocabulary.target.cpu);
            let field = |ui: &mut Ui| parts::field(ui, &mut self.wanted, "go to address", 120.0);
            ui.with_layout(Layout::right_to_left(Align::Center), field).inner
        });
        let sought =
            is_entered.inner.then(|| bench.debugger.vocabulary.parse_address(&std::mem::take(&mut self.wanted)));
        if let Some(Ok(address)) = sought {
            self.top = address;
        }
        let rows = (ui.available_height() / parts::ROW) as usize;
        let pc = bench.now.next.address;
        // A label takes a row too, so the view moves well before the last instruction that might fit.
        let is_in_view = self.listing(bench, rows * 2 / 3)?.iter().any(|instruction| instruction.address == pc);
        if self.followed.replace(pc) != Some(pc) && !is_in_view {
            self.top = before(bench, pc, 6)?;
        }
        self.scroll(ui, bench)?;

        ui.spacing_mut().item_spacing.y = 0.0;
        for instruction in self.listing(bench, rows)? {
            if let Some(label) = bench.debugger.vocabulary.symbols.label(instruction.address) {
                row(ui, &format!("{label}:"), theme::ACCENT, false, false);
            }
            let breakpoint = bench.debugger.breakpoint_at(instruction.address);
            let text = narrow_listing(&bench.debugger.vocabulary, &instruction);
            let is_next = instruction.address == pc;
            let response =
                row(ui, &text, if is_next { theme::TEXT } else { theme::MUTED }, is_next, breakpoint.is_some());
            match breakpoint {
                _ if response.secondary_clicked() => {
                    bench.debugger.run(Some(Spec::Breakpoint(Breakpoint::at(Trigger::Execute, instruction.address))));
                }
                Some(index) if response.clicked() => drop(bench.debugger.breakpoints.remove(index)),
                None if response.clicked() => {
                    let vocabulary = &bench.debugger.vocabulary;
                    let label = vocabulary.symbols.label(instruction.address).map(String::from);
                    bench.debugger.add_breakpoint(&label.unwrap_or_else(|| vocabulary.hex(instruction.address)))?;
                }
                _ => {}
            }
        }
        sought.transpose().map(drop)
    }

    fn listing(&self, bench: &mut Bench, rows: usize) -> Result<Vec<Instruction>> {
        let to = self.top.saturating_add(rows as u32 * LONGEST).min(bench.debugger.vocabulary.last_address());
        let mut listing = bench.game.query(&Disassemble { from: self.top, to })?;
        listing.truncate(rows);
        Ok(listing)
    }

    fn scroll(&mut self, ui: &Ui, bench: &mut Bench) -> Result<()> {
        if ui.rect_contains_pointer(ui.max_rect()) {
            self.scrolled += ui.input(|input| input.smooth_scroll_delta.y) / parts::ROW;
        }
        let rows = self.scrolled.trunc();
        self.scrolled -= rows;
        if rows > 0.0 {
            self.top = before(bench, self.top, rows as usize)?;
        } else if rows < 0.0 {
            self.top = self.listing(bench, 1 + -rows as usize)?.last().map_or(self.top, |last| last.address);
        }
        Ok(())
    }
}

/// The address some instructions earlier. Code cannot be read backwards, so this tries starts that lead here.
fn before(bench: &mut Bench, address: u32, count: usize) -> Result<u32> {
    let earliest = address.saturating_sub((count as u32 + 4) * LONGEST);
    for from in (earliest..address).take(2 * LONGEST as usize) {
        let listing = bench.game.query(&Disassemble { from, to: address })?;
        if listing.last().is_some_and(|last| last.address == address) {
            return Ok(listing[listing.len().saturating_sub(count + 1)].address);
        }
    }
    Ok(address.saturating_sub(1))
}

/// With no spaces between the bytes, which leaves more of the pane to labels.
fn narrow_listing(vocabulary: &Vocabulary, instruction: &Instruction) -> String {
    let bytes: Vec<_> = instruction.bytes.iter().map(|byte| format!("{byte:02X}")).collect();
    let text = corebay::text::printable(&vocabulary.text(instruction));
    format!("{} {:8} {text}", &vocabulary.hex(instruction.address)[1..], bytes.concat())
}

fn row(ui: &mut Ui, text: &str, colour: Color32, is_next: bool, has_breakpoint: bool) -> egui::Response {
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), parts::ROW), Sense::CLICK);
    if is_next || response.hovered() {
        ui.painter().rect_filled(area, 2.0, if is_next { theme::TINTED } else { theme::SURFACE });
    }
    if has_breakpoint {
        ui.painter().circle_filled(area.left_center() + vec2(6.0, 0.0), 4.0, theme::PROBLEM);
    }
    ui.painter().text(area.left_center() + vec2(14.0, 0.0), Align2::LEFT_CENTER, text, parts::MONO, colour);
    response
}
