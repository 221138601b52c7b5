//! The library: recent games, the cores' demos, and the games in the player's folders.

use super::Page;
use crate::window::dialog::{Browser, Entry as TextEntry, Question};
use crate::window::gui::cards::{self, Card, Cards};
use crate::window::gui::focus::{self, Zone};
use crate::window::gui::theme::{ACCENT, MUTED, SMALL, SURFACE};
use crate::window::gui::widgets;
use crate::window::shell::{Shell, View};
use corebay::content::Origin;
use corebay::library::{self, Cover, Entry, Library, Progress};
use egui::{Align2, Id, Key, Rect, Response, Ui, vec2};
use std::time::Duration;

const RECENT: &str = "Recent";

/// How often the page looks for a picture that is being made.
const PICTURE_PATIENCE: Duration = Duration::from_millis(150);

#[derive(Default)]
pub struct LibraryPage {
    /// Open while it is looked at or scanned, so that it costs a game nothing.
    library: Option<Library>,
    progress: Option<(&'static str, Progress)>,
    /// The content that was last put among the recent games.
    noted: String,
}

impl LibraryPage {
    /// Says whether the page now looks different.
    pub fn tend(&mut self, shell: &mut Shell) -> bool {
        if let Some(game) = shell.game().filter(|game| game.setup().content.id != self.noted) {
            self.noted.clone_from(&game.setup().content.id);
            let noted = match &mut self.library {
                Some(library) => library.note_played(game.machine()),
                None => library::note_played(game.machine()),
            };
            shell.attempt(|_| noted);
        }
        let is_shown = shell.view == View::Menu(Page::Library);
        self.library.take_if(|library| shell.view == View::Playing && library.scan_progress().is_none());
        let Some(library) = &mut self.library else { return false };
        let has_changed = library.tend(&shell.games.catalog, &shell.user.general, !is_shown);
        library.take_notices().into_iter().for_each(|notice| shell.messages.tell(notice));
        let scanning = library.scan_progress().map(|progress| ("Looking for games", progress));
        let progress = scanning.or_else(|| library.picture_progress().map(|progress| ("Making pictures", progress)));
        is_shown && (std::mem::replace(&mut self.progress, progress) != progress || has_changed)
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell, cards: &mut Cards) {
        let library = self.library.get_or_insert_with(|| Library::open(&shell.games.catalog, &shell.user.general));
        if let Some((task, progress)) = self.progress {
            progress_bar(ui, task, progress);
        }
        ui.horizontal(|ui| toolbar(ui, shell));
        let id = Id::new(("library", &shell.search));
        let mut shelves = Shelves { shell, cards, library, hovered: None, focused: None, forgotten: None };
        widgets::scrolling_with_footer(ui, id, |ui| {
            shelves.show(ui);
            shelves.hovered.or(shelves.focused).map_or_default(describe)
        });
        if let Some(origin) = shelves.forgotten {
            shell.attempt(|_| library.forget_recent(&origin));
            ui.ctx().request_repaint();
        }
    }
}

/// One showing of the cards.
struct Shelves<'a> {
    shell: &'a mut Shell,
    cards: &'a mut Cards,
    library: &'a Library,
    hovered: Option<&'a Entry>,
    focused: Option<&'a Entry>,
    /// To be taken off the recent games.
    forgotten: Option<Origin>,
}

impl<'a> Shelves<'a> {
    fn show(&mut self, ui: &mut Ui) {
        let library = self.library;
        if !self.shell.search.trim().is_empty() {
            let found = library.search(&self.shell.search);
            if found.is_empty() {
                widgets::empty_state(
                    ui,
                    "No game has that name",
                    "The search looks at titles, file names and machines.",
                );
            }
            return self.shelf(ui, &format!("{} found", found.len()), &found);
        }
        self.shelf(ui, RECENT, &library.recent().iter().take(cards::columns(ui)).collect::<Vec<_>>());
        self.shelf(ui, "Built in", &library.built_in().iter().collect::<Vec<_>>());
        self.shelf(ui, "Your games", &library.games().iter().collect::<Vec<_>>());
        if library.games().is_empty() && library.scan_progress().is_none() {
            invitation(ui, self.shell);
        }
    }

    fn shelf(&mut self, ui: &mut Ui, title: &str, entries: &[&'a Entry]) {
        if entries.is_empty() {
            return;
        }
        widgets::section(ui, title);
        for (index, response) in cards::cells(ui, entries.len()) {
            let entry = entries[index];
            self.paint(ui, &response, entry);
            if response.rect.top() >= ui.clip_rect().top() {
                focus::prefer(&response);
            }
            let has_focus = focus::is_on(&response);
            self.hovered = self.hovered.or(response.hovered().then_some(entry));
            self.focused = self.focused.or(has_focus.then_some(entry));
            if response.clicked() {
                self.shell.attempt(|shell| shell.open(entry.origin.clone()));
            }
            if title == RECENT && (response.secondary_clicked() || has_focus && focus::take_key(ui.ctx(), Key::Delete))
            {
                self.forgotten = Some(entry.origin.clone());
            }
        }
    }

    fn paint(&mut self, ui: &Ui, response: &Response, entry: &Entry) {
        let detail = if matches!(entry.origin, Origin::Empty { .. }) { "With no game" } else { &entry.machine };
        let card = Card { title: &entry.title, detail, picture_id: Id::new(entry.key), placeholder: &entry.machine };
        self.cards.paint(ui, response, &card, || match self.library.picture(entry) {
            Cover::Ready(picture) => Some(picture),
            Cover::Coming => {
                ui.ctx().request_repaint_after(PICTURE_PATIENCE);
                None
            }
            Cover::Missing => None,
        });
    }
}

/// A card cuts a long title short, and releases of one game often differ only at its end.
fn describe(entry: &Entry) -> [String; 2] {
    let source = entry
        .origin
        .core()
        .map_or_else(|| entry.origin.to_string(), |_| format!("Comes with the {} core", entry.machine));
    [entry.title.clone(), source]
}

fn toolbar(ui: &mut Ui, shell: &mut Shell) {
    let before = shell.search.clone();
    if widgets::text_field(ui, &mut shell.search, "Type to search", ui.available_width() - 236.0).clicked() {
        // With a mouse there is a keyboard too, which needs no dialog.
        if !ui.input(|input| input.pointer.any_click()) {
            shell.ask(TextEntry::new("Search", "A title or a machine", &shell.search.clone(), |shell, text| {
                shell.search = text.into();
                Ok(())
            }));
        }
    }
    if shell.search != before {
        focus::send_to(ui.ctx(), Zone::Page);
    }
    if widgets::button(ui, "Open a file…") {
        shell.browse_for_game();
    }
    if widgets::button(ui, "Folders…") {
        offer_folders(shell);
    }
}

fn invitation(ui: &mut Ui, shell: &mut Shell) {
    let title =
        if shell.user.general.library.is_empty() { "Bring your own games" } else { "Your folders hold no games" };
    widgets::empty_state(ui, title, "Add a folder, or drop a file or a folder on this window.");

    if ui.vertical_centered(|ui| widgets::chip(ui, "Add a folder…", true)).inner {
        pick_folder(shell);
    }
}

fn offer_folders(shell: &mut Shell) {
    let folders = shell.user.general.library.clone();
    let removals = folders.iter().map(|folder| format!("Remove {}", folder.display()));
    let answers: Vec<_> = std::iter::once("Add a folder…".into()).chain(removals).collect();
    let text = "Games are looked for in these folders and those inside them. Removing one deletes nothing.";
    shell.ask(Question::new("Folders", text, answers, move |shell, answer| {
        match answer.checked_sub(1) {
            None => pick_folder(shell),
            Some(index) => shell.general_mut().library.retain(|folder| *folder != folders[index]),
        }
        Ok(())
    }));
}

fn pick_folder(shell: &mut Shell) {
    let start = shell.game_folder();
    shell.ask(Browser::new("Add a folder of games", start.as_deref(), None, |shell, folder| shell.add_folder(&folder)));
}

/// Beside the heading, so that nothing moves when it goes.
fn progress_bar(ui: &Ui, task: &str, Progress { done, total }: Progress) {
    let rail = Rect::from_min_size(ui.max_rect().right_top() + vec2(-228.0, 24.0), vec2(228.0, 3.0));
    let text = if done == 0 { format!("{task}…") } else { format!("{task}: {done} of {total}") };
    widgets::line(ui, (rail.min - vec2(0.0, 5.0), Align2::LEFT_BOTTOM), rail.width(), &text, SMALL, MUTED);
    ui.painter().rect_filled(rail, 0.0, SURFACE);
    ui.painter().rect_filled(
        rail.with_max_x(rail.left() + rail.width() * done as f32 / total.max(1) as f32),
        0.0,
        ACCENT,
    );
}
