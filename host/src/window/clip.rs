//! Recording a GIF clip, which is encoded on a thread of its own while the game goes on.

use anyhow::{Context, Result, anyhow};
use corebay::files;
use corebay::picture::Picture;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::JoinHandle;

pub const LONGEST_SECONDS: f64 = 120.0;

/// Viewers blur what they enlarge, so small pictures are enlarged to at least this height.
const LEAST_HEIGHT: u32 = 384;
/// In hundredths of a second. Browsers play shorter frames slower, not faster.
const SHORTEST_DELAY: u32 = 2;
/// Pictures that may wait for the encoder. Past that, the one before stays up for longer.
const BACKLOG: usize = 64;

pub struct Clip {
    /// Each picture with the time at which it appears.
    pictures: SyncSender<(Picture, u32)>,
    encoder: JoinHandle<Result<Vec<u8>>>,
    path: PathBuf,
    last: Option<(Picture, u32)>,
    pub seconds: f64,
}

impl Clip {
    pub fn start(path: PathBuf) -> Self {
        let (pictures, received) = mpsc::sync_channel(BACKLOG);
        Self { pictures, encoder: std::thread::spawn(move || encode(&received)), path, last: None, seconds: 0.0 }
    }

    pub fn add(&mut self, picture: Picture) {
        // A game that stopped in its first frame has none.
        if picture.pixels.is_empty() {
            return;
        }
        let now = self.now();
        self.seconds += picture.info.frame_rate.recip();
        let is_due = self
            .last
            .as_ref()
            .is_none_or(|(last, since)| now >= since + SHORTEST_DELAY && last.pixels != picture.pixels);
        if is_due && self.pictures.try_send((picture.clone(), now)).is_ok() {
            self.last = Some((picture, now));
        }
    }

    /// Writes the file.
    pub fn finish(self) -> Result<PathBuf> {
        // An encoder that has failed no longer listens; its error comes next.
        let _ = self.pictures.send((Picture::default(), self.now()));
        drop(self.pictures);
        files::write(&self.path, &self.encoder.join().map_err(|_| anyhow!("the GIF encoder failed"))??)?;
        Ok(self.path)
    }

    fn now(&self) -> u32 {
        (self.seconds * 100.0).round() as u32
    }
}

/// The last item only marks the end.
fn encode(pictures: &Receiver<(Picture, u32)>) -> Result<Vec<u8>> {
    let first = pictures.recv().ok().filter(|(picture, _)| !picture.pixels.is_empty());
    let (mut picture, mut since) = first.context("the clip has no frames, since the game did not run")?;
    let info = picture.info;
    let scale = LEAST_HEIGHT.div_ceil(info.height);
    let (width, height) =
        ((f64::from(info.width * scale) * info.pixel_aspect).ceil() as u16, (info.height * scale) as u16);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    for (next, now) in pictures {
        let delay = (now - since).max(SHORTEST_DELAY) as u16;
        encoder.write_frame(&gif::Frame { delay, ..enlarged(&picture, width, height) })?;
        (picture, since) = (next, now);
    }
    Ok(encoder.into_inner()?)
}

/// By repeating pixels, since mixing them would need more colours than a GIF has.
fn enlarged(picture: &Picture, width: u16, height: u16) -> gif::Frame<'static> {
    let small = gif::Frame::from_rgb_speed(picture.info.width as u16, picture.info.height as u16, &picture.rgb(), 20);
    let nearest = |from: u16, to: u16| (0..usize::from(to)).map(move |at| at * usize::from(from) / usize::from(to));
    let columns: Vec<_> = nearest(small.width, width).collect();
    let rows = nearest(small.height, height).map(|y| &small.buffer[y * usize::from(small.width)..]);
    let buffer = rows.flat_map(|row| columns.iter().map(|&x| row[x])).collect();
    gif::Frame { width, height, buffer, ..small }
}

#[cfg(test)]
mod tests {
    use super::*;
    use corebay::api::FrameInfo;

    #[test]
    fn a_clip_keeps_the_games_pace_and_shape_and_merges_equal_frames() {
        let folder = tempfile::tempdir().unwrap();
        let mut clip = Clip::start(folder.path().join("clip.gif"));
        let info = FrameInfo { width: 4, height: 4, pixel_aspect: 1.5, frame_rate: 60.0, ..FrameInfo::default() };
        for frame in 0..120 {
            clip.add(Picture { info, pixels: vec![frame.min(59); 16] });
            clip.add(Picture::default());
        }
        let mut decoder = gif::Decoder::new(std::fs::File::open(clip.finish().unwrap()).unwrap()).unwrap();
        assert_eq!((decoder.width(), decoder.height()), (576, 384));
        let delays: Vec<_> = std::iter::from_fn(|| Some(decoder.read_next_frame().unwrap()?.delay)).collect();
        assert_eq!(delays.iter().sum::<u16>(), 200);
        assert!(delays.iter().all(|&delay| delay >= 2) && delays[delays.len() - 1] >= 100, "{delays:?}");
    }
}
