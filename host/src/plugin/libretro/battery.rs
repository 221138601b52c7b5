//! Battery RAM and the cartridge's clock, which a libretro core leaves to the frontend to keep.

use super::functions::Functions;
use super::memory::block;
use crate::api::File;
use crate::api::libretro::header::memory;
use xxhash_rust::xxh3::xxh3_64_with_seed;

struct Chip {
    kind: u32,
    file_name: String,
    /// The bytes as last seen. A longer file keeps its end, which another core may have written.
    seen: Vec<u8>,
}

/// All methods have the safety conditions of [`block`].
pub struct Battery([Chip; 2]);

impl Battery {
    /// Puts the stored files into the core. All cores of a machine agree on its RAM, but not on its clock.
    pub unsafe fn restore(core: &Functions, id: &str, stored: &[File]) -> Self {
        let chips = [(memory::SAVE_RAM, "battery.srm".to_owned()), (memory::RTC, format!("{id}.rtc"))];
        let mut battery = Self(chips.map(|(kind, file_name)| {
            let seen = stored.iter().find(|file| file.name == file_name).map_or_default(|file| file.bytes.clone());
            // SAFETY: the caller's promise.
            let bytes = unsafe { block(core, kind) };
            let shared = bytes.len().min(seen.len());
            bytes[..shared].copy_from_slice(&seen[..shared]);
            Chip { kind, file_name, seen }
        }));
        // SAFETY: the caller's promise.
        unsafe { battery.look(core) };
        battery
    }

    /// Says whether anything was written since the last look.
    pub unsafe fn look(&mut self, core: &Functions) -> bool {
        let mut changed = false;
        for Chip { kind, seen, .. } in &mut self.0 {
            // SAFETY: the caller's promise.
            let bytes = unsafe { block(core, *kind) };
            let known = seen.len().min(bytes.len());
            if seen[..known] != bytes[..known] {
                seen[..known].copy_from_slice(&bytes[..known]);
                changed = true;
            }
            seen.extend_from_slice(&bytes[known..]);
        }
        changed
    }

    /// Tells contents apart.
    pub fn hash(&self) -> u64 {
        self.0.iter().fold(0, |seed, chip| xxh3_64_with_seed(&chip.seen, seed))
    }

    pub fn files(&self) -> Vec<File> {
        let present = self.0.iter().filter(|chip| !chip.seen.is_empty());
        present.map(|chip| File::new(&chip.file_name, chip.seen.as_slice())).collect()
    }
}
