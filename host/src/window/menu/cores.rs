//! The cores: those that can play this game, the rest, and the libraries that were refused.

use crate::window::dialog::Question;
use crate::window::gui::widgets::{self, Row};
use crate::window::shell::Shell;
use corebay::content::Origin;
use corebay::files;
use corebay::plugin::{CoreEntry, Interface, Prober};
use egui::Ui;
use std::path::PathBuf;

#[derive(Default)]
pub struct CoresPage {
    /// The game and the cores that `willing` was found for. Asking them takes a process.
    asked: (String, Vec<CoreEntry>),
    willing: Vec<PathBuf>,
}

impl CoresPage {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let catalog = shell.games.catalog.clone();
        let running = shell.game().map(|game| game.setup().build.entry.path.clone());
        self.find_willing(shell);
        let plays = |entry: &&CoreEntry| Some(&entry.path) == running.as_ref() || self.willing.contains(&entry.path);
        let (willing, others): (Vec<_>, Vec<_>) = catalog.cores.iter().partition(plays);
        if !willing.is_empty() {
            widgets::section(ui, "For this game");
        }
        for entry in &willing {
            let is_running = Some(&entry.path) == running.as_ref();
            if row(ui, entry, if is_running { "Running" } else { "Move here" }, is_running) && !is_running {
                shell.attempt(|shell| shell.move_to(entry));
            }
        }
        if !others.is_empty() {
            widgets::section(ui, if willing.is_empty() { "Installed" } else { "Other cores" });
        }
        for entry in others {
            if row(ui, entry, "", false) {
                shell.ask(about(entry, running.is_some()));
            }
        }
        if !catalog.refused.is_empty() {
            widgets::section(ui, "Refused");
        }
        for refused in &catalog.refused {
            let name = files::name(&refused.path);
            if Row::new(&name, &refused.reason, "").show(ui).clicked() {
                shell.ask(Question::new(format!("{name} was refused"), &refused.reason, ["Close"], |_, _| Ok(())));
            }
        }
        ui.add_space(4.0);
        let folder = catalog.folders.cores.display();
        widgets::note(ui, &format!("A core, native or libretro, is ready as soon as you copy it into {folder}"));
    }

    fn find_willing(&mut self, shell: &mut Shell) {
        let content = shell.game().map(|game| game.setup().content.clone());
        let catalog = &shell.games.catalog;
        let asked = (content.as_ref().map_or_default(|content| content.id.clone()), catalog.cores.clone());
        if self.asked != asked {
            self.asked = asked;
            self.willing.clear();
            if let Some(file) = content.as_ref().and_then(|content| content.file.as_ref()) {
                let prober = Prober::new(catalog, &catalog.child());
                self.willing.extend(prober.rank(file).into_iter().map(|(entry, _)| entry.path.clone()));
            }
        }
    }
}

fn row(ui: &mut Ui, entry: &CoreEntry, value: &str, is_chosen: bool) -> bool {
    let descriptor = &entry.descriptor;
    let source = if entry.shipped { "built in".into() } else { files::name(&entry.path) };
    let interface = if entry.interface == Interface::Libretro { " · libretro" } else { "" };
    let detail = format!("{} {}{interface} · {source}", descriptor.id, descriptor.version);
    Row::new(&descriptor.name, &detail, value).chosen(is_chosen).show(ui).clicked()
}

fn about(entry: &CoreEntry, has_game: bool) -> Question {
    const EMPTY: &str = "Switch it on with no game";
    const ANYWAY: &str = "Try this game on it anyway";
    let offered = [(EMPTY, entry.descriptor.runs_empty), (ANYWAY, has_game), ("Close", true)];
    let answers: Vec<_> = offered.into_iter().filter_map(|(answer, applies)| applies.then_some(answer)).collect();
    let (descriptor, entry) = (&entry.descriptor, entry.clone());
    let text = format!("It plays files that end in: {}", descriptor.extensions.join(", "));
    Question::new(&descriptor.name, text, answers.clone(), move |shell, index| match answers[index] {
        EMPTY => shell.open(Origin::Empty { core: entry.descriptor.id.clone() }),
        ANYWAY => shell.move_to(&entry),
        _ => Ok(()),
    })
}
