//! Screenshots, clips, movies, and the machine's own file formats.

use crate::window::dialog::Browser;
use crate::window::gui::widgets::{self, Row};
use crate::window::shell::Shell;
use anyhow::{Context, Result};
use corebay::api::extension::export::{Format, ListFormats, WriteExport};
use corebay::timeline::Movie;
use egui::Ui;

pub fn show(ui: &mut Ui, shell: &mut Shell) {
    let Some(game) = shell.game() else { return };
    let formats = game.query(&ListFormats {}).unwrap_or_default();
    let (is_recording, progress) = (game.is_recording(), game.movie_progress());
    let (has_states, folder) = (game.why_stateless().is_none(), game.setup().folders.captures.clone());

    widgets::section(ui, "Pictures");
    action(ui, shell, "Take a screenshot", "The machine's own pixels, as a PNG", Shell::screenshot);
    let title = if shell.clip.is_some() { "Stop the clip and save it" } else { "Record a clip" };
    action(ui, shell, title, "A GIF of up to two minutes", Shell::toggle_clip);

    if has_states {
        widgets::section(ui, "Movies");
        let title = if is_recording { "Stop the movie and save it" } else { "Record a movie" };
        action(ui, shell, title, "Your input, frame by frame. Rewinding takes a mistake back", Shell::toggle_movie);
        if let Some((played, length)) = progress {
            action(ui, shell, "Take over", &format!("The movie is at frame {played} of {length}"), Shell::take_over);
        }
        if Row::new("Play a movie…", "Any of your keys takes over from it", "").show(ui).clicked() {
            pick_movie(shell, "Play a movie", Shell::play_movie);
        }
    }

    if !formats.is_empty() {
        widgets::section(ui, "For other emulators");
    }
    for format in formats {
        let detail = if format.recording { "Made from one of your movies" } else { "The machine as it is now" };
        if Row::new(&format.label, detail, &format!(".{}", format.extension)).show(ui).clicked() {
            if format.recording {
                pick_movie(shell, &format!("Turn a movie into .{}", format.extension), move |shell, movie| {
                    shell.export_movie(movie, &format.extension)
                });
            } else {
                shell.attempt(|shell| export_moment(shell, &format));
            }
        }
    }
    ui.add_space(4.0);
    widgets::note(ui, &format!("Everything is saved in {}", folder.display()));
}

fn action(ui: &mut Ui, shell: &mut Shell, title: &str, detail: &str, deed: fn(&mut Shell) -> Result<()>) {
    if Row::new(title, detail, "").show(ui).clicked() {
        shell.attempt(deed);
    }
}

/// A movie that is being recorded is finished first, so that it can be picked.
fn pick_movie(shell: &mut Shell, title: &str, deed: impl Fn(&mut Shell, Movie) -> Result<()> + 'static) {
    let Some(game) = shell.game() else { return };
    game.save_recording();
    let folder = game.setup().folders.captures.clone();
    shell.ask(Browser::new(title, Some(&folder), Some(vec![Movie::EXTENSION.into()]), move |shell, path| {
        deed(shell, Movie::read(&path)?).with_context(|| corebay::files::name(&path))
    }));
}

fn export_moment(shell: &mut Shell, format: &Format) -> Result<()> {
    let bytes = shell.playing()?.query(&WriteExport { extension: format.extension.clone() })?;
    shell.save_capture(&format.extension, &bytes)
}
