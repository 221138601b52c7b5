//! The window. `shell` is what the player has open and can do, the screens show it, and `app` runs it in real time.

mod app;
mod clip;
mod debugger;
mod dialog;
mod display;
mod export;
mod gui;
mod labels;
mod menu;
mod messages;
mod overlay;
mod pads;
mod screens;
mod shell;
mod speaker;

pub use shell::Authoring;

use anyhow::Result;
use corebay::play::Request;
use corebay::plugin::Catalog;

/// Plays what was asked for, or shows the library, until the window is closed or the process is told to end.
pub fn run(catalog: Catalog, request: &Request, authoring: &Authoring) -> Result<()> {
    app::App::open(shell::Shell::start(catalog, request, authoring)?)?.run()
}
