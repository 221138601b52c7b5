//! End-to-end tests, through the real binary and real shared libraries.

mod support;

mod cheats;
mod command_line;
mod crashes;
mod debugger;
mod disks;
mod game_files;
mod keys;
mod kit;
mod library;
mod libretro;
mod loading;
mod measurements;
mod rzx;
mod states;
mod swapping;
mod timeline;
mod unwritable;
mod window;
