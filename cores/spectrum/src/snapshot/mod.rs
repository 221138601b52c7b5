//! Snapshots: a machine at one moment, in the formats that all Spectrum emulators share.

pub mod scr;
pub mod sna;
pub mod szx;
pub mod z80;

use crate::disk::beta::Latches;
use crate::firmware::Firmware;
use crate::input::typist::Typist;
use crate::machine::Machine;
use crate::machine::memory::{PAGE, Page, Paging};
use crate::model::Model;
use crate::settings::Settings;
use crate::sound::ay::Ay;
use corebay_plugin_api::{Error, Result};
use corebay_z80::Z80;

const HALT: u8 = 0x76;
/// Each block can take a while to unpack. A real snapshot has a few dozen at most.
const MOST_BLOCKS: usize = 1000;

#[derive(Clone, Debug)]
pub struct Snapshot {
    pub model: Model,
    pub cpu: Z80,
    /// All eight banks, of which a 48K uses 5, 2 and 0.
    pub ram: Vec<u8>,
    pub paging: Paging,
    pub ula_port: u8,
    /// The AY's registers, and the selected one. A 48K can have the chip as an add-on.
    pub ay: Option<([u8; 16], u8)>,
    pub beta: Option<Latches>,
    /// T-states into the frame.
    pub time: u32,
    pub issue_2: bool,
    pub warnings: Vec<String>,
}

fn lacking(hardware: &str) -> Error {
    Error::new(format!("the snapshot needs hardware that this core lacks: {hardware}"))
}

fn too_many_blocks() -> Error {
    Error::new(format!("it has more than {MOST_BLOCKS} blocks"))
}

const PLUS_3_WARNING: &str = "The snapshot is of a ZX Spectrum +3. It runs on a +2A, which has no disk drive.";

impl Snapshot {
    /// Formats that do not give the time resume a line before the interrupt.
    pub fn blank(model: Model) -> Self {
        let timing = model.timing();
        Self {
            model,
            cpu: Z80::default(),
            ram: vec![0; 8 * PAGE],
            paging: Paging::default(),
            ula_port: 0,
            ay: model.is_128k().then_some(([0; 16], 0)),
            beta: None,
            time: timing.frame - timing.line,
            issue_2: false,
            warnings: Vec::new(),
        }
    }

    pub fn of(machine: &Machine) -> Self {
        let board = &machine.board;
        Self {
            model: board.model,
            cpu: machine.cpu.clone(),
            ram: (0..8).map(|bank| board.memory.bank(bank)).collect::<Vec<_>>().concat(),
            paging: board.memory.paging(),
            ula_port: board.ula_port,
            ay: board.ay.as_ref().map(|ay| (ay.registers(), ay.selected())),
            beta: machine.beta_latches(),
            time: board.time,
            issue_2: board.issue_2,
            warnings: Vec::new(),
        }
    }

    /// The machine, as the model that the user chose if there is one.
    pub fn restore(&self, firmware: &Firmware, settings: Settings) -> Result<Machine> {
        let model = settings.model.unwrap_or(self.model);
        if self.model.is_128k() && !model.is_128k() || self.paging.port_1ffd & 1 != 0 && model != Model::Plus2A {
            return Err(Error::new(format!(
                "a snapshot of the {} model cannot run on the {}",
                self.model.id(),
                model.id()
            )));
        }
        let mut machine = Machine::power_on(model, firmware, settings)?;
        (machine.cpu, machine.typist) = (self.cpu.clone(), Typist::default());
        if let Some(latches) = self.beta {
            machine.restore_beta(latches, firmware)?;
        }
        let board = &mut machine.board;
        for &bank in model.banks() {
            board.memory.bank_mut(bank).copy_from_slice(self.bank(bank));
        }
        board.memory.set_paging(match self.model {
            Model::Spectrum48 => Paging { port_7ffd: Paging::BASIC.port_7ffd | Paging::LOCK, ..Paging::BASIC },
            Model::Plus2A => self.paging,
            // On a +2A, BASIC is ROM 3.
            _ => Paging { port_1ffd: self.paging.port_7ffd >> 2 & 4, ..self.paging },
        });
        if let Some((registers, selected)) = self.ay {
            board.ay = Some(Ay::with_registers(registers, selected));
        }
        board.ula_port = self.ula_port & 0x1F;
        board.time = self.time.min(board.timing.frame - 1);
        board.issue_2 = settings.issue_2.unwrap_or(self.issue_2);
        Ok(machine)
    }

    pub fn bank(&self, bank: usize) -> &[u8] {
        &self.ram[bank * PAGE..][..PAGE]
    }

    pub fn bank_mut(&mut self, bank: usize) -> &mut [u8] {
        &mut self.ram[bank * PAGE..][..PAGE]
    }

    /// The byte at an address, unless that is in ROM.
    fn byte_mut(&mut self, address: u16) -> Option<&mut u8> {
        let Page::Ram(bank) = self.paging.slots()[usize::from(address) / PAGE] else { return None };
        Some(&mut self.bank_mut(bank)[usize::from(address) % PAGE])
    }

    /// Where to resume, for formats that know nothing of HALT or of an unfinished run of prefixes.
    fn resume_address(&self) -> u16 {
        self.cpu.pc.wrapping_sub((self.cpu.halted || self.cpu.is_mid_instruction()).into())
    }

    fn require_banks(&self, present: [bool; 8]) -> Result<()> {
        match self.model.banks().iter().find(|&&bank| !present[bank]) {
            Some(bank) => Err(Error::new(format!("it lacks RAM bank {bank}"))),
            None => Ok(()),
        }
    }
}

fn interrupt_mode(mode: u8) -> Result<u8> {
    if mode > 2 { Err(Error::new(format!("its interrupt mode is {mode}, which no Z80 has"))) } else { Ok(mode) }
}

fn little_endian(words: &[u16]) -> impl Iterator<Item = u8> {
    words.iter().flat_map(|word| word.to_le_bytes())
}
