//! Finding, loading and calling cores.

mod build;
mod catalog;
pub mod child;
mod interface;
mod library;
mod libretro;
mod native;
pub mod options;
mod prober;
mod shipped;
mod step;
mod watcher;

pub use build::{Build, Isolation};
pub use catalog::{Catalog, CoreEntry, Refused};
pub use interface::{Core, Interface, Plugin, Site, check_descriptor, check_frame, is_kind};
pub use library::{libretro_suffix, load};
pub use libretro::{ShownPicture, libretro_files};
pub use prober::Prober;
pub(crate) use prober::{LISTED, SAMPLE_SIZE, sample};
pub use step::{Cue, Poke, Step};
pub use watcher::Watcher;
