//! `--audio`: the sound of a run as a WAV file, which takes no memory however long it grows.

use anyhow::{Context, Result, ensure};
use corebay::api::Frame;
use corebay::files;
use hound::{SampleFormat, WavSpec, WavWriter};
use std::fs::File;
use std::io::{BufWriter, Seek};
use std::path::Path;

/// Some four hours.
const MAX_SAMPLES: u32 = 1500 << 20;
/// For a run with no sound at all.
const USUAL_RATE: f64 = 48_000.0;

pub struct SoundFile<'a> {
    path: &'a Path,
    /// Has no name, so a run that fails or is interrupted leaves nothing behind.
    spool: File,
    /// Begun by the first sound, which tells the rate.
    writer: Option<WavWriter<BufWriter<File>>>,
}

impl<'a> SoundFile<'a> {
    pub fn begin(path: &'a Path, cache: &Path) -> Result<Self> {
        Ok(Self {
            path,
            spool: tempfile::tempfile_in(cache).with_context(|| files::cannot_write(cache))?,
            writer: None,
        })
    }

    pub fn add(&mut self, frame: &Frame) -> Result<()> {
        self.append(frame).with_context(|| files::cannot_write(self.path))
    }

    pub fn write(&mut self) -> Result<()> {
        let complete = self.writer(USUAL_RATE).and_then(|writer| Ok(writer.flush()?));
        complete.and_then(|()| Ok(self.spool.rewind()?)).with_context(|| files::cannot_write(self.path))?;
        files::write_from(self.path, &self.spool)
    }

    fn append(&mut self, frame: &Frame) -> Result<()> {
        if frame.samples.is_empty() {
            return Ok(());
        }
        let writer = self.writer(frame.info.sample_rate)?;
        ensure!(writer.len() < MAX_SAMPLES, "the sound is too long for a WAV file");
        let mut block = writer.get_i16_writer(frame.samples.len() as u32);
        frame.samples.iter().for_each(|&sample| block.write_sample(sample));
        Ok(block.flush()?)
    }

    fn writer(&mut self, rate: f64) -> Result<&mut WavWriter<BufWriter<File>>> {
        let sample_rate = rate.round() as u32;
        let spec = WavSpec { channels: 2, sample_rate, bits_per_sample: 16, sample_format: SampleFormat::Int };
        Ok(match &mut self.writer {
            Some(writer) => writer,
            none => none.insert(WavWriter::new(BufWriter::new(self.spool.try_clone()?), spec)?),
        })
    }
}
