//! The Spectrum through the `Core` trait, as a host uses it.

mod basic;
mod corpus;
mod damage;
mod debugging;
mod demo;
mod disk_corpus;
mod disk_files;
mod disks;
mod files;
mod player;
mod recordings;
mod renamed;
mod snapshots;
mod sound;
mod tapes;
mod trdos;
mod video;
