//! The disk drives, and the choice of a program.

use super::Spectrum;
use super::media::REINSERT;
use crate::disk::drives::{Drives, NAMES};
use crate::disk::image::Image;
use crate::disk::{self, Disk, boot, catalogue};
use corebay_plugin_api::extension::media::Drive;
use corebay_plugin_api::{Error, File, FrameFlags, Result};

const EJECT: &str = "eject";

impl Spectrum {
    /// Gives a machine that has just been started its drives, and runs the game's disk. Says what it cannot run.
    pub(super) fn start_disks(&mut self, drives: Drives) -> Option<String> {
        let beta = self.machine.board.beta.as_mut()?;
        beta.drives = drives;
        beta.drives.insert(0, Disk::of_content(self.content.disk()?.clone()));
        let programs = catalogue::programs(beta.drives.units[0].disk.as_ref()?);
        if let Some(program) = boot::obvious_program(&programs) {
            boot::run(&mut self.machine, 0, program.name);
            return None;
        } else if programs.is_empty() {
            return Some("The disk has no BASIC program to start, so the machine waits for a command.".into());
        }
        beta.awaits_choice = true;
        boot::offer(&mut self.machine, &programs);
        let numbered = programs.iter().enumerate().map(|(index, program)| format!("{index} {}", program.label()));
        Some(format!(
            "The disk has no boot file. Choose a program in drive a: {}.",
            numbered.collect::<Vec<_>>().join(", ")
        ))
    }

    pub(super) fn end_disk_frame(&mut self) {
        if self.machine.board.beta.as_mut().is_some_and(|beta| beta.drives.take_written()) {
            self.flags |= FrameFlags::STORED;
        }
    }

    pub(super) fn first_disk(&self) -> Option<&Disk> {
        self.machine.board.beta.as_ref()?.drives.disks().next()
    }

    fn disk_in(&self, unit: usize) -> Option<&Disk> {
        self.machine.board.beta.as_ref()?.drives.units[unit].disk.as_ref()
    }

    fn drives_mut(&mut self) -> Result<&mut Drives> {
        Ok(&mut self.machine.attach_beta(&self.firmware)?.drives)
    }

    pub(super) fn disk_drive(&self, unit: usize) -> Drive {
        let mut drive = Drive {
            name: NAMES[unit].into(),
            label: format!("Drive {}", NAMES[unit].to_ascii_uppercase()),
            extensions: disk::EXTENSIONS.map(String::from).into(),
            status: "empty".into(),
            ..Drive::default()
        };
        if let (Some(disk), Some(beta)) = (self.disk_in(unit), &self.machine.board.beta) {
            drive.medium = Some(disk.image().name.clone());
            drive.marks = catalogue::programs(disk).iter().map(catalogue::Entry::label).collect();
            drive.awaits_choice = unit == 0 && beta.awaits_choice && !drive.marks.is_empty();
            let doing = match catalogue::Info::of(disk) {
                _ if drive.awaits_choice => "choose a program".into(),
                _ if beta.unit() == unit && beta.controller.is_busy() => "working".into(),
                Ok(info) => format!("{} sectors free", info.free),
                Err(_) => "not formatted by TR-DOS".into(),
            };
            drive.status = disk.image().warnings.iter().fold(doing, |text, warning| format!("{text}. {warning}"));
            drive.actions.push(EJECT.into());
        }
        if unit == 0 && self.content.disk().is_some() && !self.disk_in(unit).is_some_and(Disk::is_content) {
            drive.actions.push(REINSERT.into());
        }
        drive
    }

    pub(super) fn insert_disk(&mut self, unit: usize, file: &File) -> Result<()> {
        let image = Image::parse(file)?;
        let content = self.content.disk().filter(|content| content.id == image.id).cloned();
        self.drives_mut()?.insert(unit, content.map_or_else(|| Disk::inserted(image), Disk::of_content));
        Ok(())
    }

    pub(super) fn operate_disk(&mut self, unit: usize, action: &str) -> Result<()> {
        match (action, self.content.disk().cloned()) {
            (EJECT, _) => self.drives_mut()?.eject(unit),
            (REINSERT, Some(image)) => self.drives_mut()?.insert(unit, Disk::of_content(image)),
            _ => return Err(Error::new(format!("a disk drive cannot {action}"))),
        }
        Ok(())
    }

    /// Restarts the machine to run one of a disk's programs.
    pub(super) fn run_program(&mut self, unit: usize, position: u32) -> Result<()> {
        let programs = self.disk_in(unit).map_or_default(catalogue::programs);
        let program =
            programs.get(position as usize).ok_or_else(|| Error::new(format!("there is no program {position}")))?;
        self.machine.replace_with(boot::machine(self.machine.board.model, &self.firmware, self.settings)?);
        boot::run(&mut self.machine, unit, program.name);
        self.progress = super::Progress::default();
        self.spoil_recording();
        if let Some(replay) = &mut self.replay {
            replay.take_over();
        }
        Ok(())
    }
}
