//! The real window under Xvfb, driven by real key, mouse and pad events.

mod player;
mod programs;
mod screen;

mod bindings;
mod cheats;
mod controls;
mod cores;
mod debugger;
mod media;
mod menus;
mod movies;
mod playing;
mod progress;
