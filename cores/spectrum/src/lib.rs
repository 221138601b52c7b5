//! The ZX Spectrum: 48K, 128K, +2, +2A and Pentagon, exact to the T-state.
//!
//! The processor runs flat out from one interrupt to the next. The picture, the sound and the tape are brought
//! up to its time only when it touches them, and at the end of the frame.

mod autostart;
mod companion;
mod content;
mod descriptor;
mod disk;
mod firmware;
mod format;
mod input;
mod machine;
mod model;
mod plugin;
mod reader;
mod rzx;
mod settings;
mod snapshot;
mod sound;
mod tape;
mod trdos;
mod ula;

pub use plugin::Spectrum;

corebay_plugin_api::export_core!(Spectrum);
