//! SZX (zx-state): tagged blocks. It alone keeps HALT, MEMPTR and the effects of the last instruction.

use super::{HALT, MOST_BLOCKS, PLUS_3_WARNING, Snapshot, interrupt_mode, lacking, little_endian, too_many_blocks};
use crate::disk::beta::Latches;
use crate::machine::memory::{PAGE, Paging};
use crate::model::Model;
use crate::reader::{Reader, inflate, text, within};
use corebay_plugin_api::{Error, Result};
use corebay_z80::Aftermath;
use std::io::Write;

pub const SIGNATURE: &[u8] = b"ZXST";

const SPECTRUM_16K: u8 = 0;
const PLUS_3: u8 = 5;
/// By machine number: a model, or the name of what we lack.
const MACHINES: [std::result::Result<Model, &str>; 17] = [
    Ok(Model::Spectrum48),
    Ok(Model::Spectrum48),
    Ok(Model::Spectrum128),
    Ok(Model::Plus2),
    Ok(Model::Plus2A),
    Ok(Model::Plus2A),
    Err("the ZX Spectrum +3e"),
    Ok(Model::Pentagon),
    Err("the Timex TC2048"),
    Err("the Timex TC2068"),
    Err("the Scorpion ZS 256"),
    Err("the Spectrum SE"),
    Err("the Timex TS2068"),
    Err("the Pentagon 512"),
    Err("the Pentagon 1024"),
    Err("the NTSC ZX Spectrum 48K"),
    Err("the ZX Spectrum 128Ke"),
];

/// Add-ons that do no harm until their ROM is paged in: the tag, and the byte and bit that say so.
const ADD_ONS: [(&[u8; 4], usize, u8, &str); 6] = [
    (b"IF1\0", 0, 4, "the Interface 1"),
    (b"MFCE", 1, 1, "the Multiface"),
    (b"PLSD", 0, 1, "the +D disk interface"),
    (b"OPUS", 0, 1, "the Opus Discovery"),
    (b"DIDE", 0, 2, "the DivIDE"),
    (b"DMMC", 0, 2, "the DivMMC"),
];

// Flags of the registers' block.
const AFTER_EI: u8 = 1;
const HALTED: u8 = 2;
const FLAGS_SET: u8 = 4;
/// In the AY's block: the chip is an add-on, at the 128K's ports.
const MELODIK: u8 = 2;
// Flags of the Beta 128's block.
const BETA_CONNECTED: u8 = 1;
const BETA_PAGED: u8 = 4;

pub fn read(bytes: &[u8]) -> Result<Snapshot> {
    let mut file = Reader(bytes);
    let header: [u8; 8] = file.array().map_err(within("the header"))?;
    if !header.starts_with(SIGNATURE) {
        return Err(Error::new("it does not begin with the signature of an SZX snapshot"));
    }
    let number = header[6];
    let machine = MACHINES.get(usize::from(number)).ok_or_else(|| lacking(&format!("machine number {number}")))?;
    let mut snapshot = Snapshot::blank(machine.map_err(lacking)?);
    snapshot.warnings.extend((number == PLUS_3).then(|| PLUS_3_WARNING.into()));
    let mut present = std::array::from_fn(|bank| number == SPECTRUM_16K && bank != 5);
    let (mut has_registers, mut blocks, padding) = (false, 0..MOST_BLOCKS, file.padding());
    while file.0.len() > padding {
        blocks.next().ok_or_else(too_many_blocks)?;
        let tag = file.array().map_err(within("the last block"))?;
        let body = file.counted(4).map(Reader);
        let outcome = body.and_then(|body| block(&mut snapshot, tag, body, &mut present));
        outcome.map_err(within(format!("block {}", text(&tag))))?;
        has_registers |= &tag == b"Z80R";
    }
    if !has_registers {
        return Err(Error::new("it lacks the block Z80R, which holds the registers"));
    }
    snapshot.require_banks(present)?;
    // The program counter of a halted processor is stored pointing at the HALT.
    if snapshot.cpu.halted && snapshot.byte_mut(snapshot.cpu.pc).is_none_or(|opcode| *opcode == HALT) {
        snapshot.cpu.pc = snapshot.cpu.pc.wrapping_add(1);
    }
    Ok(snapshot)
}

fn block(snapshot: &mut Snapshot, tag: [u8; 4], mut body: Reader, present: &mut [bool; 8]) -> Result<()> {
    match &tag {
        b"Z80R" => registers(snapshot, body)?,
        b"SPCR" => {
            let [border, port_7ffd, port_1ffd, port_fe] = body.array()?;
            snapshot.ula_port = port_fe & 0x18 | border & 7;
            snapshot.paging = Paging { port_7ffd, port_1ffd }.on(snapshot.model);
        }
        b"RAMP" => {
            let (is_packed, bank) = (body.u16()? & 1 != 0, usize::from(body.u8()?));
            let bytes = if is_packed { inflate(body.0, PAGE)? } else { body.0.to_vec() };
            *present.get_mut(bank).ok_or_else(|| Error::new(format!("this machine has no RAM bank {bank}")))? = true;
            snapshot.bank_mut(bank).copy_from_slice(Reader(&bytes).take(PAGE)?);
        }
        b"AY\0\0" => {
            let ([flags, selected], registers) = (body.array()?, body.array()?);
            if snapshot.model.is_128k() || flags & MELODIK != 0 {
                snapshot.ay = Some((registers, selected & 15));
            }
        }
        b"B128" => {
            let [flags, _, _, _, _drives, system, track, sector, data] = body.array()?;
            let latches = Latches { paged: flags & BETA_PAGED != 0, system, track, sector, data };
            snapshot.beta = (flags & (BETA_CONNECTED | BETA_PAGED) != 0).then_some(latches);
        }
        b"KEYB" => snapshot.issue_2 = body.u32()? & 1 != 0,
        b"ROM\0" | b"IF2R" => return Err(lacking("a custom ROM or ROM cartridge")),
        _ => {
            let is_paged = |byte: usize, bit: u8| body.0.get(byte).is_some_and(|flags| flags & bit != 0);
            if let Some(add_on) = ADD_ONS.iter().find(|add_on| *add_on.0 == tag && is_paged(add_on.1, add_on.2)) {
                return Err(lacking(&format!("{}, whose ROM is paged in", add_on.3)));
            }
        }
    }
    Ok(())
}

fn registers(snapshot: &mut Snapshot, mut body: Reader) -> Result<()> {
    let cpu = &mut snapshot.cpu;
    [cpu.f, cpu.a] = body.array()?;
    [cpu.bc, cpu.de, cpu.hl, cpu.af_alt, cpu.bc_alt, cpu.de_alt, cpu.hl_alt, cpu.ix, cpu.iy, cpu.sp, cpu.pc] =
        body.u16s()?;
    let [i, r, iff1, iff2, im] = body.array()?;
    (cpu.i, cpu.r, cpu.iff1, cpu.iff2, cpu.im) = (i, r, iff1 != 0, iff2 != 0, interrupt_mode(im)?);
    snapshot.time = body.u32()? % snapshot.model.timing().frame;
    let [_, flags] = body.array()?;
    (cpu.halted, cpu.memptr) = (flags & HALTED != 0, body.u16()?);
    cpu.aftermath = match (flags & AFTER_EI, flags & FLAGS_SET) {
        (0, 0) => Aftermath::None,
        (0, _) => Aftermath::Flags,
        _ => Aftermath::Ei,
    };
    Ok(())
}

pub fn write(snapshot: &Snapshot) -> Result<Vec<u8>> {
    let (cpu, model) = (&snapshot.cpu, snapshot.model);
    let number = MACHINES.iter().skip(1).position(|machine| *machine == Ok(model)).unwrap_or(0) as u8 + 1;
    let mut file = [SIGNATURE, &[1, 5, number, 0]].concat();
    let mut block = |tag: &[u8; 4], body: &[u8]| file.extend([tag, &(body.len() as u32).to_le_bytes(), body].concat());

    let mut registers: Vec<_> = little_endian(&[cpu.af(), cpu.bc, cpu.de, cpu.hl]).collect();
    registers.extend(little_endian(&[cpu.af_alt, cpu.bc_alt, cpu.de_alt, cpu.hl_alt]));
    registers.extend(little_endian(&[cpu.ix, cpu.iy, cpu.sp, snapshot.resume_address()]));
    registers.extend([cpu.i, cpu.r, cpu.iff1.into(), cpu.iff2.into(), cpu.im]);
    registers.extend(snapshot.time.to_le_bytes());
    let flags = match cpu.aftermath {
        _ if cpu.halted => HALTED,
        Aftermath::None => 0,
        Aftermath::Flags | Aftermath::ReadIff2 => FLAGS_SET,
        _ => AFTER_EI,
    };
    registers.extend([model.timing().interrupt_length.saturating_sub(snapshot.time) as u8, flags]);
    registers.extend(cpu.memptr.to_le_bytes());
    block(b"Z80R", &registers);

    let Paging { port_7ffd, port_1ffd } = snapshot.paging;
    block(b"SPCR", &[snapshot.ula_port & 7, port_7ffd, port_1ffd, snapshot.ula_port, 0, 0, 0, 0]);
    // The last byte says that no joystick is mapped to the keyboard.
    block(b"KEYB", &[snapshot.issue_2.into(), 0, 0, 0, 8]);
    if let Some((registers, selected)) = snapshot.ay {
        block(b"AY\0\0", &[&[if model.is_128k() { 0 } else { MELODIK }, selected], &registers[..]].concat());
    }
    if let Some(Latches { paged, system, track, sector, data }) = snapshot.beta {
        let flags = BETA_CONNECTED | if paged { BETA_PAGED } else { 0 };
        block(b"B128", &[flags, 0, 0, 0, 4, system, track, sector, data, 0]);
    }
    for &bank in model.banks() {
        let mut packer = flate2::write::ZlibEncoder::new(vec![1, 0, bank as u8], flate2::Compression::default());
        block(b"RAMP", &packer.write_all(snapshot.bank(bank)).and_then(|()| packer.finish()).map_err(Error::new)?);
    }
    Ok(file)
}
