//! The debugger's screen: code and breakpoints, the picture and memory, registers and chips.

mod breakpoints;
mod code;
mod memory;
mod parts;
mod registers;
mod search;
mod toolbar;

use super::gui::theme;
use super::shell::{Seat, Shell};
use anyhow::Result;
use corebay::api::extension::debugging::{Beam, Inspect, Inspection, PartialPicture};
use corebay::debugger::{Debugger, Symbols};
use corebay::picture::Picture;
use corebay::play::OpenGame;
use egui::{Rect, Ui};

/// A game's debugger, and what its screen remembers.
pub struct Workbench {
    pub debugger: Debugger,
    /// As far as it is drawn, with the beam marked.
    pub picture: Picture,
    toolbar: toolbar::Toolbar,
    code: code::Code,
    breakpoints: breakpoints::Breakpoints,
    registers: registers::Registers,
    memory: memory::Memory,
    search: search::Search,
    shows_search: bool,
}

/// What every pane works on.
struct Bench<'a> {
    game: &'a mut OpenGame,
    debugger: &'a mut Debugger,
    now: Inspection,
    /// The controls as they were last held, for steps into a new frame.
    input: &'a [i16],
}

impl Workbench {
    pub fn open(game: &mut OpenGame, symbols: Symbols) -> Result<Self> {
        Ok(Self {
            debugger: Debugger::attach(game, symbols)?,
            picture: Picture::default(),
            toolbar: toolbar::Toolbar::default(),
            code: code::Code::default(),
            breakpoints: breakpoints::Breakpoints::default(),
            registers: registers::Registers::default(),
            memory: memory::Memory::default(),
            search: search::Search::default(),
            shows_search: false,
        })
    }
}

/// Returns the room for the picture.
pub fn show(ui: &mut Ui, shell: &mut Shell) -> Option<Rect> {
    let (game, seat) = shell.games.current()?;
    parts::apply_style(ui);
    let areas = parts::Areas::divide(ui.max_rect());
    if let Err(error) = panes(ui, &areas, game, seat) {
        let (shown, line) = (&mut seat.workbench.as_mut()?.debugger.message, corebay::text::error_line(&error));
        // An error that comes back with every pass must not ask for another.
        if *shown != line {
            *shown = line;
            ui.ctx().request_repaint();
        }
    }
    Some(areas.picture)
}

fn panes(ui: &mut Ui, areas: &parts::Areas, game: &mut OpenGame, seat: &mut Seat) -> Result<()> {
    let Seat { workbench: Some(workbench), mapper, cheats, settings, .. } = seat else { return Ok(()) };
    let Workbench { debugger, picture, toolbar, code, breakpoints, registers, memory, search, shows_search } =
        &mut **workbench;
    let now = game.query(&Inspect {}).inspect_err(|error| {
        parts::pane(ui, areas.toolbar, |ui| ui.colored_label(theme::PROBLEM, corebay::text::error_line(error)));
    })?;
    let mut bench = Bench { now, game, debugger, input: mapper.last_frame() };
    // The toolbar acts first, so that the other panes show where it led.
    let stepped = parts::pane(ui, areas.toolbar, |ui| toolbar.show(ui, &mut bench));
    let outcomes = [
        stepped,
        partial_picture(&mut bench).map(|partial| *picture = partial),
        parts::pane(ui, areas.code, |ui| code.show(ui, &mut bench)),
        parts::pane(ui, areas.breakpoints, |ui| breakpoints.show(ui, &mut bench)),
        parts::pane(ui, areas.registers, |ui| registers.show(ui, &mut bench)),
        parts::pane(ui, areas.memory, |ui| {
            if !memory.find_regions(&mut bench) {
                ui.colored_label(theme::FAINT, "This core shows no memory.");
                return Ok(());
            }
            memory.choose_region(ui, &mut bench, shows_search)?;
            if !*shows_search {
                return memory.show(ui, &mut bench);
            }
            match search.show(ui, &mut bench, memory.region()?)? {
                Some(search::Choice::Show(offset)) => {
                    memory.select(offset);
                    *shows_search = false;
                }
                Some(search::Choice::Cheat(name, code)) => {
                    cheats.add(&name, &code, bench.game, settings)?;
                    bench.debugger.message = format!("The cheat \"{name}\" is on: {code}");
                }
                None => {}
            }
            Ok(())
        }),
    ];
    outcomes.into_iter().collect()
}

fn partial_picture(bench: &mut Bench) -> Result<Picture> {
    let mut picture = Picture::from_words(bench.game.query(&PartialPicture {})?)?;
    if let Some(beam) = bench.now.beam.filter(|_| bench.debugger.is_paused() && bench.game.moment().steps > 0) {
        mark_beam(&mut picture, beam);
    }
    Ok(picture)
}

/// Dims what is left of the previous frame, and draws a cross around the beam.
fn mark_beam(picture: &mut Picture, Beam { x, y, .. }: Beam) {
    let (width, height) = (picture.info.width as i32, picture.info.height as i32);
    let drawn = (y.clamp(-1, height) * width + x.clamp(0, width)).clamp(0, width * height);
    for pixel in &mut picture.pixels[drawn as usize..] {
        *pixel = (*pixel >> 2 & 0x3F_3F3F) + 0x10_1010;
    }
    let (x, y) = (x.clamp(0, width - 1), y.clamp(0, height - 1));
    let [red, green, blue, _] = theme::ACCENT.to_array();
    for (across, down) in (2..9).flat_map(|far| [(far, 0), (-far, 0), (0, far), (0, -far)]) {
        if (0..width).contains(&(x + across)) && (0..height).contains(&(y + down)) {
            picture.pixels[((y + down) * width + x + across) as usize] = u32::from_be_bytes([0, red, green, blue]);
        }
    }
}
