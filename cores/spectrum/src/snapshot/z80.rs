//! Z80: versions 1 to 3 are read, and version 3 is written.

use super::{MOST_BLOCKS, PLUS_3_WARNING, Snapshot, interrupt_mode, lacking, little_endian, too_many_blocks};
use crate::machine::memory::{PAGE, Paging};
use crate::model::Model;
use crate::reader::{Reader, within};
use corebay_padding as padding;
use corebay_plugin_api::{Error, Result};
use corebay_z80::Z80;

const HEADER: usize = 30;
/// Of a version 1 file whose RAM is stored as it is.
pub const UNPACKED_SIZE: usize = HEADER + 3 * PAGE;
/// Follows the packed RAM of version 1.
const END_MARK: [u8; 4] = [0, ESCAPE, ESCAPE, 0];
/// Twice in a row, it begins a run: a count and a byte follow.
const ESCAPE: u8 = 0xED;
/// The length of a page that is stored as it is.
const UNPACKED: u16 = 0xFFFF;

const FLAGS: usize = 12;
// Bits of the first header's byte 12 and 29, and of the second header's byte 5.
const PACKED: u8 = 0x20;
const ISSUE_2: u8 = 0x04;
const HAS_AY: u8 = 0x04;
const VARIANT: u8 = 0x80;

/// The number under which a bank is stored.
fn page_number(model: Model, bank: usize) -> u8 {
    match bank {
        2 if !model.is_128k() => 4,
        0 if !model.is_128k() => 5,
        _ => bank as u8 + 3,
    }
}

pub fn read(bytes: &[u8]) -> Result<Snapshot> {
    let mut file = Reader(bytes);
    let (cpu, flags, options) =
        file.take(HEADER).and_then(|header| registers(Reader(header))).map_err(within("the header"))?;
    let mut snapshot = if cpu.pc == 0 {
        let header = file.counted(2).map_err(within("the second header"))?;
        let (mut snapshot, is_16k) = hardware(&cpu, header)?;
        pages(&mut snapshot, file, is_16k)?;
        snapshot
    } else {
        let ram = if flags & PACKED == 0 { file.take(3 * PAGE).map(Vec::from) } else { unpack(file.0, 3 * PAGE) };
        let mut snapshot = Snapshot { cpu, ..Snapshot::blank(Model::Spectrum48) };
        for (&bank, bytes) in Model::Spectrum48.banks().iter().zip(ram.map_err(within("the RAM"))?.chunks(PAGE)) {
            snapshot.bank_mut(bank).copy_from_slice(bytes);
        }
        snapshot
    };
    (snapshot.ula_port, snapshot.issue_2) = (flags >> 1 & 7, options & ISSUE_2 != 0);
    Ok(snapshot)
}

fn registers(mut header: Reader) -> Result<(Z80, u8, u8)> {
    let mut cpu = Z80::default();
    [cpu.a, cpu.f] = header.array()?;
    [cpu.bc, cpu.hl, cpu.pc, cpu.sp] = header.u16s()?;
    let [i, r, flags] = header.array()?;
    // The oldest files have 255 here for 1.
    let flags = if flags == 0xFF { 1 } else { flags };
    (cpu.i, cpu.r) = (i, r & 0x7F | flags << 7);
    [cpu.de, cpu.bc_alt, cpu.de_alt, cpu.hl_alt, cpu.af_alt, cpu.iy, cpu.ix] = header.u16s()?;
    cpu.af_alt = cpu.af_alt.swap_bytes();
    let [iff1, iff2, options] = header.array()?;
    (cpu.iff1, cpu.iff2, cpu.im) = (iff1 != 0, iff2 != 0, interrupt_mode(options & 3)?);
    Ok((cpu, flags, options))
}

/// Reads the second header, and also says whether the machine is a 16K.
fn hardware(cpu: &Z80, header: &[u8]) -> Result<(Snapshot, bool)> {
    if !matches!(header.len(), 23 | 54 | 55) {
        return Err(Error::new(format!("its second header has {} bytes, which fits no version", header.len())));
    }
    let (mut fields, is_version_3) = (Reader(header), header.len() > 23);
    let (pc, [mode, port_7ffd, interface_1, flags, selected], ay) = (fields.u16()?, fields.array()?, fields.array()?);
    let model = match (mode, is_version_3) {
        (0 | 1, _) | (3, true) => Model::Spectrum48,
        (3 | 4, _) | (5 | 6, true) if flags & VARIANT == 0 => Model::Spectrum128,
        (3 | 4 | 12, _) | (5 | 6, true) => Model::Plus2,
        (7 | 8 | 13, _) => Model::Plus2A,
        (9, _) => Model::Pentagon,
        (2, _) => return Err(lacking("SamRam")),
        (10, _) => return Err(lacking("the Scorpion ZS 256")),
        (11, _) => return Err(lacking("the Didaktik Kompakt")),
        (14, _) => return Err(lacking("the Timex TC2048")),
        (15, _) => return Err(lacking("the Timex TC2068")),
        (128, _) => return Err(lacking("the Timex TS2068")),
        _ => return Err(lacking(&format!("machine number {mode}"))),
    };
    if interface_1 == 0xFF && matches!((mode, is_version_3), (1, _) | (4, false) | (5, true)) {
        return Err(lacking("the Interface 1, whose ROM is paged in"));
    }
    let mut snapshot = Snapshot { cpu: Z80 { pc, ..*cpu }, ..Snapshot::blank(model) };
    snapshot.ay = (model.is_128k() || flags & HAS_AY != 0).then_some((ay, selected & 15));
    // Without the last byte, a +2A is taken to have paged its ROMs as a 128K would.
    snapshot.paging = Paging { port_7ffd, port_1ffd: header.get(54).copied().unwrap_or(port_7ffd >> 2 & 4) }.on(model);
    if matches!(mode, 7 | 8) && flags & VARIANT == 0 {
        snapshot.warnings.push(PLUS_3_WARNING.into());
    }
    if is_version_3 {
        // A count down through each quarter of the frame, and the quarter, of which the first is number 3.
        let (countdown, [number, _, disk_rom, multiface_rom]) = (u32::from(fields.u16()?), fields.array()?);
        let quarter = model.timing().frame / 4;
        if countdown < quarter {
            snapshot.time = (u32::from(number) + 1) % 4 * quarter + quarter - 1 - countdown;
        }
        if disk_rom == 0xFF && matches!(mode, 3 | 6) {
            return Err(lacking("the DISCiPLE or +D, whose ROM is paged in"));
        } else if multiface_rom == 0xFF {
            return Err(lacking("the Multiface, whose ROM is paged in"));
        }
    }
    Ok((snapshot, !model.is_128k() && flags & VARIANT != 0))
}

fn pages(snapshot: &mut Snapshot, mut file: Reader, is_16k: bool) -> Result<()> {
    let mut present = std::array::from_fn(|bank| is_16k && bank != 5);
    let mut blocks = 0..MOST_BLOCKS;
    while !file.is_empty() {
        blocks.next().ok_or_else(too_many_blocks)?;
        let page = page(&mut file);
        // Padding may follow the pages, and so may the levels of an SLT file.
        if page.is_err() && snapshot.require_banks(present).is_ok() {
            break;
        }
        let (number, bytes) = page?;
        if let Some(&bank) = snapshot.model.banks().iter().find(|&&bank| page_number(snapshot.model, bank) == number) {
            snapshot.bank_mut(bank).copy_from_slice(&bytes);
            present[bank] = true;
        }
    }
    snapshot.require_banks(present)
}

/// A page's number and bytes.
fn page(file: &mut Reader) -> Result<(u8, Vec<u8>)> {
    let [low, high, number] = file.array().map_err(within("the header of a page"))?;
    let bytes = match u16::from_le_bytes([low, high]) {
        UNPACKED => file.take(PAGE).map(Vec::from),
        length => file.take(length.into()).and_then(|packed| unpack(packed, PAGE)),
    };
    Ok((number, bytes.map_err(within(format!("page {number}")))?))
}

fn unpack(mut packed: &[u8], size: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(size);
    while bytes.len() < size {
        let (count, byte);
        (count, byte, packed) = match packed {
            [ESCAPE, ESCAPE, count, byte, rest @ ..] => (*count, *byte, rest),
            [byte, rest @ ..] => (1, *byte, rest),
            [] => return Err(Error::new(format!("it is cut short: it unpacks to {} of {size} bytes", bytes.len()))),
        };
        bytes.extend(std::iter::repeat_n(byte, count.into()));
    }
    if bytes.len() > size { Err(Error::new(format!("it unpacks to more than {size} bytes"))) } else { Ok(bytes) }
}

fn pack(mut bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    while let Some(&byte) = bytes.first() {
        let run = bytes.iter().take(255).take_while(|&&next| next == byte).count();
        let is_run = run >= if byte == ESCAPE { 2 } else { 5 };
        // The byte after a single escape never begins a run.
        let length = if is_run { run } else { bytes.len().min(1 + usize::from(byte == ESCAPE)) };
        if is_run {
            packed.extend([ESCAPE, ESCAPE, run as u8, byte]);
        } else {
            packed.extend(&bytes[..length]);
        }
        bytes = &bytes[length..];
    }
    packed
}

pub fn write(snapshot: &Snapshot) -> Vec<u8> {
    let (cpu, model, timing) = (&snapshot.cpu, snapshot.model, snapshot.model.timing());
    let mut file = vec![cpu.a, cpu.f];
    file.extend(little_endian(&[cpu.bc, cpu.hl, 0, cpu.sp]));
    file.extend([cpu.i, cpu.r & 0x7F, cpu.r >> 7 | (snapshot.ula_port & 7) << 1]);
    file.extend(little_endian(&[cpu.de, cpu.bc_alt, cpu.de_alt, cpu.hl_alt, cpu.af_alt.swap_bytes(), cpu.iy, cpu.ix]));
    file.extend([cpu.iff1.into(), cpu.iff2.into(), cpu.im | if snapshot.issue_2 { ISSUE_2 } else { 0 }]);

    // A HALT that the interrupt is about to end must not be run again.
    let waking = cpu.halted && cpu.iff1 && snapshot.time < timing.interrupt_length;
    file.extend(little_endian(&[
        54 + u16::from(model == Model::Plus2A),
        if waking { cpu.pc } else { snapshot.resume_address() },
    ]));
    let mode = match model {
        Model::Spectrum48 => 0,
        Model::Spectrum128 => 4,
        Model::Pentagon => 9,
        Model::Plus2 => 12,
        Model::Plus2A => 13,
    };
    let (registers, selected) = snapshot.ay.unwrap_or_default();
    file.extend([mode, snapshot.paging.port_7ffd, 0, if snapshot.ay.is_some() { HAS_AY } else { 0 }, selected]);
    file.extend(registers);
    let quarter = timing.frame / 4;
    file.extend(((quarter - 1 - snapshot.time % quarter) as u16).to_le_bytes());
    // After the quarter come three flags for add-ons, and two that say that the first 16K are ROM.
    file.extend([(snapshot.time / quarter + 3) as u8 % 4, 0, 0, 0, 0xFF, 0xFF]);
    file.resize(86, 0);
    file.extend((model == Model::Plus2A).then_some(snapshot.paging.port_1ffd));

    for &bank in model.banks() {
        let packed = pack(snapshot.bank(bank));
        let (length, bytes) =
            if packed.len() < PAGE { (packed.len() as u16, &packed[..]) } else { (UNPACKED, snapshot.bank(bank)) };
        file.extend(length.to_le_bytes());
        file.push(page_number(model, bank));
        file.extend(bytes);
    }
    file
}

/// Version 1 is known by the mark after its packed RAM, and the later ones by their second header and pages.
pub fn is_recognisable(bytes: &[u8]) -> bool {
    let has_mark = match bytes.first_chunk::<{ HEADER + 2 }>() {
        Some([_, _, _, _, _, _, 0, 0, .., low, high]) => matches!([low, high], [23 | 54 | 55, 0]),
        Some(header) if header[FLAGS] & PACKED != 0 => {
            // The mark's last byte passes for filler.
            bytes.get(..=padding::start(bytes)).is_some_and(|bytes| bytes.ends_with(&END_MARK))
        }
        _ => false,
    };
    has_mark && read(bytes).is_ok()
}

/// A version 1 file that is not packed has nothing else to be known by.
pub fn has_unpacked_size(bytes: &[u8]) -> bool {
    padding::rounds_up(bytes, UNPACKED_SIZE) && read(bytes).is_ok()
}
