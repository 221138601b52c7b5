//! TZX 1.20.

use super::builder::{Builder, MOST_PULSES, Then};
use super::signal::{Segment, Start, Symbol, T_STATES_PER_SECOND, bits_per_symbol};
use super::{Tape, label};
use crate::reader::{Reader, inflate, text, within};
use corebay_plugin_api::{Error, Result};

pub const SIGNATURE: &[u8] = b"ZXTape!\x1A";
/// A symbol takes as much memory as this many pulses, beside its own.
const SYMBOL_COST: usize = 8;

pub fn parse(bytes: &[u8]) -> Result<Tape> {
    let mut file = Reader(bytes);
    let [.., major, minor] = file.array::<10>().map_err(within("the header"))?;
    if major > 1 {
        return Err(Error::new(format!("it is TZX version {major}.{minor}, and only version 1 is known")));
    }
    Builder::read_all(file, |builder, file| {
        let id = file.u8()?;
        block(builder, id, file).map_err(within(format!("type {id:#04X}")))
    })
}

fn block(builder: &mut Builder, id: u8, file: &mut Reader) -> Result<()> {
    match id {
        0x10 => {
            let pause = file.u16()?;
            builder.rom_block(file.counted(2)?, pause);
        }
        0x11 => {
            let [pilot, sync_1, sync_2, zero, one, pilot_count] = file.u16s()?.map(u32::from);
            builder.push(Segment::tone(pilot, pilot_count));
            builder.push(Segment::pulses([sync_1, sync_2]));
            data(builder, zero, one, file)?;
        }
        0x12 => {
            let [length, count] = file.u16s()?.map(u32::from);
            builder.label("Tone");
            builder.push(Segment::tone(length, count));
        }
        0x13 => {
            let count = file.u8()?;
            builder.push(Segment::pulses(file.words(count.into())?));
        }
        0x14 => {
            let [zero, one] = file.u16s()?.map(u32::from);
            data(builder, zero, one, file)?;
        }
        0x15 => {
            let (length, pause, last_bits) = (file.u16()?.into(), file.u16()?, file.u8()?);
            builder.label("Direct recording");
            builder.push(Segment::bits(
                [false, true].map(|high| Symbol::steady(high, length)),
                file.counted(3)?,
                last_bits,
            ));
            if pause > 0 {
                // The last sample leaves its level standing, and a pause begins with an edge.
                builder.push(Segment::Pause(Symbol { start: Start::Same, pulses: Vec::new() }));
            }
            builder.pause(pause);
        }
        0x16 | 0x17 => return Err(Error::new("it is for the Commodore 64")),
        0x18 => square_wave(builder, Reader(file.counted(4)?))?,
        0x19 => generalised(builder, Reader(file.counted(4)?))?,
        0x20 => match file.u16()? {
            0 => builder.push(Segment::Stop { only_on_48k: false }),
            pause => builder.pause(pause),
        },
        0x21 => {
            builder.label(text(file.counted(1)?));
            builder.in_group = true;
        }
        0x22 => builder.in_group = false,
        0x23 => builder.then(Then::Jump(file.u16()? as i16)),
        0x24 => builder.then(Then::LoopStart(file.u16()?)),
        0x25 => builder.then(Then::LoopEnd),
        0x26 => {
            let count = file.u16()?;
            builder.then(Then::Call(file.words(count.into())?.into_iter().map(|offset| offset as i16).collect()));
        }
        0x27 => builder.then(Then::Return),
        // A menu of parts, which are all among the marks.
        0x28 => _ = file.counted(2)?,
        0x2A => {
            file.counted(4)?;
            builder.push(Segment::Stop { only_on_48k: true });
        }
        0x2B => builder.push(Segment::level(Reader(file.counted(4)?).u8()? != 0)),
        0x30 => builder.label(text(file.counted(1)?)),
        0x31 => _ = (file.u8()?, file.counted(1)?),
        0x32 => archive_info(builder, Reader(file.counted(2)?)),
        0x33 => hardware(builder, file)?,
        0x34 => _ = file.take(8)?,
        0x35 => _ = (file.take(16)?, file.counted(4)?),
        0x40 => _ = (file.u8()?, file.counted(3)?),
        // The header of another file, joined on.
        0x5A => _ = file.take(9)?,
        // Every type newer than version 1.10 begins with its length.
        _ => _ = file.counted(4)?,
    }
    Ok(())
}

/// The part that turbo and pure data blocks share.
fn data(builder: &mut Builder, zero: u32, one: u32, file: &mut Reader) -> Result<()> {
    let (last_bits, pause, bytes) = (file.u8()?, file.u16()?, file.counted(3)?);
    builder.relabel_last(label::of_block(bytes), "Tone");
    builder.data(zero, one, bytes, last_bits);
    builder.pause(pause);
    Ok(())
}

/// A CSW recording: pulse lengths in samples, each a byte, or a zero and then four bytes.
fn square_wave(builder: &mut Builder, mut block: Reader) -> Result<()> {
    let pause = block.u16()?;
    let [low, middle, high, compression] = block.array()?;
    let rate = u64::from(u32::from_le_bytes([low, middle, high, 0]));
    block.u32()?;
    let runs = match compression {
        _ if rate == 0 => return Err(Error::new("its sample rate is 0")),
        1 => block.0.to_vec(),
        2 => inflate(block.0, MOST_PULSES)?,
        _ => return Err(Error::new(format!("its compression, {compression}, is unknown"))),
    };
    builder.spend_pulses(runs.len())?;
    let (mut runs, mut pulses) = (Reader(&runs), Vec::new());
    while !runs.is_empty() {
        let samples = match runs.u8()? {
            0 => runs.u32()?,
            short => short.into(),
        };
        pulses.push(u32::try_from(u64::from(samples) * u64::from(T_STATES_PER_SECOND) / rate).unwrap_or(u32::MAX));
    }
    builder.label("CSW recording");
    builder.push(Segment::pulses(pulses));
    builder.pause(pause);
    Ok(())
}

/// Runs of symbols for the pilot and sync, and then data in a second alphabet.
fn generalised(builder: &mut Builder, mut block: Reader) -> Result<()> {
    let pause = block.u16()?;
    let (runs, pilot_shape) = (block.u32()?, block.array()?);
    let (count, data_shape) = (block.u32()?, block.array()?);
    builder.label("Tone");
    if runs > 0 {
        let alphabet = alphabet(builder, &mut block, pilot_shape)?;
        for _ in 0..runs {
            let (code, count) = (block.u8()?, block.u16()?.into());
            let symbol = alphabet.get(usize::from(code));
            let symbol =
                symbol.ok_or_else(|| Error::new(format!("its pilot uses symbol {code}, which it does not define")))?;
            builder.spend_pulses(SYMBOL_COST + symbol.pulses.len())?;
            builder.push(Segment::Repeat { symbol: symbol.clone(), count });
        }
    }
    if count > 0 {
        let alphabet = alphabet(builder, &mut block, data_shape)?;
        let bytes = block.take((count as usize).saturating_mul(bits_per_symbol(alphabet.len())).div_ceil(8))?;
        builder.label(label::of_block(bytes));
        builder.push(Segment::Data { alphabet, bytes: bytes.into(), count });
    }
    builder.pause(pause);
    Ok(())
}

/// A size of 0 means 256, and a pulse of length 0 ends a symbol early.
fn alphabet(builder: &mut Builder, block: &mut Reader, [most_pulses, size]: [u8; 2]) -> Result<Vec<Symbol>> {
    let symbols = 0..=size.wrapping_sub(1);
    builder.spend_pulses(SYMBOL_COST * symbols.len())?;
    let symbol = |_| {
        let start = [Start::Edge, Start::Same, Start::Low, Start::High][usize::from(block.u8()? & 3)];
        Ok(Symbol {
            start,
            pulses: block.words(most_pulses.into())?.into_iter().take_while(|&length| length > 0).collect(),
        })
    };
    symbols.map(symbol).collect()
}

/// Nothing depends on these texts, so one that is cut short does not spoil the tape.
fn archive_info(builder: &mut Builder, mut block: Reader) {
    for _ in 0..block.u8().unwrap_or(0) {
        let (Ok(kind), Ok(bytes)) = (block.u8(), block.counted(1)) else { break };
        if kind == 0 && builder.tape.title.is_empty() {
            builder.tape.title = text(bytes);
        }
    }
}

/// Entries of a kind of hardware, a model, and how the tape gets on with it.
fn hardware(builder: &mut Builder, file: &mut Reader) -> Result<()> {
    const COMPUTER: u8 = 0;
    const SPECTRUM_48K: u8 = 1;
    const SPECTRUM_128K: u8 = 3;
    const USES_IT: u8 = 1;
    const DOES_NOT_RUN: u8 = 3;
    for _ in 0..file.u8()? {
        match file.array()? {
            [COMPUTER, SPECTRUM_128K, USES_IT] | [COMPUTER, SPECTRUM_48K, DOES_NOT_RUN] => {
                builder.tape.for_128k = Some(true);
            }
            [COMPUTER, SPECTRUM_128K, DOES_NOT_RUN] => _ = builder.tape.for_128k.get_or_insert(false),
            _ => {}
        }
    }
    Ok(())
}
