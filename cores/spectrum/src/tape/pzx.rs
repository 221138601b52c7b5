//! PZX 1.0: tagged blocks, each of which says at which level it starts.

use super::builder::Builder;
use super::signal::{Segment, Symbol};
use super::{Tape, label};
use crate::reader::{Reader, one_line, text, within};
use corebay_plugin_api::{Error, Result};

pub const SIGNATURE: &[u8] = b"PZXT";
const HIGH: u32 = 1 << 31;

pub fn parse(bytes: &[u8]) -> Result<Tape> {
    Builder::read_all(Reader(bytes), |builder, file| {
        let tag = file.array()?;
        file.counted(4).and_then(|body| block(builder, tag, Reader(body))).map_err(within(text(&tag)))
    })
}

fn block(builder: &mut Builder, tag: [u8; 4], mut body: Reader) -> Result<()> {
    match &tag {
        b"PZXT" => {
            let [major, minor] = body.array()?;
            if major != 1 {
                return Err(Error::new(format!("it is version {major}.{minor}, and only version 1 is known")));
            }
            if builder.tape.title.is_empty() {
                builder.tape.title = first_string(body);
            }
        }
        b"PULS" => pulses(builder, body)?,
        b"DATA" => {
            let (count, tail, [zeros, ones]) = (body.u32()?, body.u16()?, body.array()?);
            let alphabet = vec![Symbol::new(body.words(zeros.into())?), Symbol::new(body.words(ones.into())?)];
            let bytes = body.take((count & !HIGH).div_ceil(8) as usize)?;
            builder.relabel_last(label::of_block(bytes), "Tone");
            builder.push(Segment::level(count & HIGH != 0));
            builder.push(Segment::Data { alphabet, bytes: bytes.into(), count: count & !HIGH });
            builder.push(Segment::Pause(Symbol::new([tail.into()])));
        }
        b"PAUS" => {
            let length = body.u32()?;
            builder.push(Segment::Pause(Symbol::steady(length & HIGH != 0, length & !HIGH)));
        }
        b"BRWS" => builder.label(first_string(body)),
        b"STOP" => builder.push(Segment::Stop { only_on_48k: body.u16()? == 1 }),
        _ => {}
    }
    Ok(())
}

fn first_string(body: Reader) -> String {
    one_line(String::from_utf8_lossy(body.0).chars().take_while(|&character| character != '\0'))
}

/// Each length may have a count in front of it, and takes a second word if its top bit is set.
fn pulses(builder: &mut Builder, mut body: Reader) -> Result<()> {
    builder.label("Tone");
    builder.push(Segment::level(false));
    let mut singles = Vec::new();
    while !body.is_empty() {
        let first = u32::from(body.u16()?);
        let (count, length) = if first > 0x8000 { (first & 0x7FFF, body.u16()?.into()) } else { (1, first) };
        let length = if length < 0x8000 { length } else { (length & 0x7FFF) << 16 | u32::from(body.u16()?) };
        if count <= 8 || length == 0 {
            let count = if length == 0 { count % 2 } else { count } as usize;
            builder.spend_pulses(count)?;
            singles.extend(std::iter::repeat_n(length, count));
        } else {
            builder.spend_pulses(16)?;
            builder.push(Segment::pulses(std::mem::take(&mut singles)));
            builder.push(Segment::tone(length, count));
        }
    }
    builder.push(Segment::pulses(singles));
    Ok(())
}
