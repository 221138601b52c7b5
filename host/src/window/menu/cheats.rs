//! The cheats in files beside the game, and the player's own.

use crate::window::dialog::{Entry, Question};
use crate::window::gui::widgets;
use crate::window::shell::Shell;
use anyhow::Result;
use corebay::cheats::{Cheat, Cheats, Code};
use egui::Ui;

const HINT: &str = "An address and a value, as in 35899,0";

pub fn show(ui: &mut Ui, shell: &mut Shell) {
    let Some((game, seat)) = shell.games.current() else { return };
    let (cheats, companions) = (seat.cheats.list().to_vec(), game.setup().descriptor().companions.clone());
    ui.horizontal(|ui| {
        if widgets::button(ui, "Type a POKE…") {
            shell.ask(Entry::new("Type a POKE", HINT, "", poke));
        }
        if widgets::button(ui, "Add a cheat…") {
            shell.ask(Entry::new("Add a cheat", HINT, "", add));
        }
        if cheats.iter().any(|cheat| cheat.is_own) && widgets::button(ui, "Remove…") {
            shell.ask(removal_question(&cheats));
        }
    });
    if cheats.is_empty() {
        let files = format!(" Those in a file beside the game (.{}) are listed here.", companions.join(", ."));
        let advice =
            format!("A POKE is written once; a cheat is kept.{}", if companions.is_empty() { "" } else { &files });
        widgets::empty_state(ui, "No cheats for this game", &advice);
    }
    for (index, cheat) in cheats.iter().enumerate() {
        if widgets::switch(ui, &cheat.name, &detail(cheat), cheat.is_on()) {
            shell.attempt(|shell| flip(shell, index, cheat));
        }
    }
}

fn detail(cheat: &Cheat) -> String {
    match cheat.writes(cheat.value()) {
        Ok(pokes) => Code { pokes, holds: cheat.holds }.to_string(),
        Err(_) => "Asks for a value".into(),
    }
}

fn flip(shell: &mut Shell, index: usize, cheat: &Cheat) -> Result<()> {
    let turn_on = move |shell: &mut Shell, value| {
        let (game, seat) = shell.seated()?;
        seat.cheats.turn_on(index, value, game, &mut seat.settings)
    };
    if cheat.is_on() {
        let (game, seat) = shell.seated()?;
        seat.cheats.turn_off(index, game, &mut seat.settings)
    } else if cheat.asks_value() {
        let hint = "A value from 0 to 255";
        shell.ask(Entry::new(&cheat.name, hint, "", move |shell, text| {
            turn_on(shell, Some(corebay::text::listed_number(text)?))
        }));
        Ok(())
    } else {
        turn_on(shell, None)
    }
}

fn poke(shell: &mut Shell, text: &str) -> Result<()> {
    Cheats::poke(shell.playing()?, text)?;
    shell.messages.news(format!("Wrote {}", text.parse::<Code>()?));
    Ok(())
}

fn add(shell: &mut Shell, text: &str) -> Result<()> {
    let code: Code = text.parse()?;
    let ways = ["Once, to change the program", "Before every frame, to hold a counter"];
    shell.ask(Question::new("When is it written?", code.to_string(), ways, move |shell, way| {
        let code = Code { holds: way == 1, ..code.clone() };
        shell.ask(Entry::new("Name the cheat", &code.to_string(), "", move |shell, name| {
            let name = if name.trim().is_empty() { code.to_string() } else { name.into() };
            let (game, seat) = shell.seated()?;
            seat.cheats.add(&name, &code, game, &mut seat.settings)
        }));
        Ok(())
    }));
    Ok(())
}

fn removal_question(cheats: &[Cheat]) -> Question {
    let names: Vec<_> = cheats.iter().filter(|cheat| cheat.is_own).map(|cheat| cheat.name.clone()).collect();
    Question::new("Remove a cheat", "", names.clone(), move |shell, index| {
        let (game, seat) = shell.seated()?;
        seat.cheats.remove(seat.cheats.find(&names[index])?, game, &mut seat.settings)
    })
}
