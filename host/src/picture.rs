//! A frame's pixels, kept by the host.

use crate::api::{Frame, FrameFlags, FrameInfo};
use anyhow::{Context, Result, ensure};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    pub info: FrameInfo,
    /// `0x00RRGGBB`, row by row. Empty before the first frame.
    pub pixels: Vec<u32>,
}

impl Picture {
    pub fn copy_from(&mut self, frame: &Frame) {
        self.info = frame.info;
        frame.pixels.clone_into(&mut self.pixels);
    }

    /// Takes the answer to [`crate::api::extension::debugging::PartialPicture`].
    pub fn from_words((info, bytes): (FrameInfo, serde_bytes::ByteBuf)) -> Result<Self> {
        let picture = Self { info, pixels: bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect() };
        crate::plugin::check_frame(picture.as_frame(), crate::api::Wanted::PICTURE)?;
        Ok(picture)
    }

    pub fn as_frame(&self) -> Frame<'_> {
        Frame { info: self.info, pixels: &self.pixels, ..Frame::default() }
    }

    /// Equal for equal sizes and colours.
    pub fn hash(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64_with_seed(&self.rgb(), self.info.width.into())
    }

    pub fn rgb(&self) -> Vec<u8> {
        let mut rgb = vec![0; self.pixels.len() * 3];
        for (channels, pixel) in rgb.as_chunks_mut::<3>().0.iter_mut().zip(&self.pixels) {
            channels.copy_from_slice(&pixel.to_be_bytes()[1..]);
        }
        rgb
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        ensure!(!self.pixels.is_empty(), "there is no picture before the first frame");
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.info.width, self.info.height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Balanced);
        encoder.set_filter(png::Filter::NoFilter);
        encoder.write_header()?.write_image_data(&self.rgb())?;
        Ok(file)
    }

    /// Reads what [`Self::to_png`] wrote. A PNG holds only the size, so the rest of `info` is kept.
    pub fn from_png(file: &[u8], info: FrameInfo) -> Result<Self> {
        let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info()?;
        let (width, height) = reader.info().size();
        ensure!(width.max(height) <= FrameInfo::MAX_SIDE, "the picture is too large");
        ensure!(reader.output_color_type() == (png::ColorType::Rgb, png::BitDepth::Eight), "the picture is not RGB");
        let mut rgb = vec![0; reader.output_buffer_size().context("the picture is too large")?];
        reader.next_frame(&mut rgb)?;
        let pixels =
            rgb.as_chunks().0.iter().map(|&[red, green, blue]| u32::from_be_bytes([0, red, green, blue])).collect();
        Ok(Self { info: FrameInfo { width, height, ..info }, pixels })
    }
}

/// The filters against flicker that a core can ask for. Screenshots and hashes never pass through them.
#[derive(Default)]
pub struct Afterglow {
    previous: Vec<u32>,
    shown: Vec<u32>,
}

impl Afterglow {
    /// Takes each new picture once, and returns the pixels to show.
    pub fn apply<'a>(&'a mut self, picture: &'a Picture) -> &'a [u32] {
        let fade = picture.info.flags.contains(FrameFlags::FADE);
        if !fade && !picture.info.flags.contains(FrameFlags::BLEND) {
            self.clear();
            return &picture.pixels;
        }
        if self.shown.len() != picture.pixels.len() {
            self.shown.clone_from(&picture.pixels);
            self.previous.clone_from(&picture.pixels);
        }
        for ((shown, &previous), &now) in self.shown.iter_mut().zip(&self.previous).zip(&picture.pixels) {
            *shown = if fade { faded(*shown, now) } else { average(previous, now) };
        }
        self.previous.clone_from(&picture.pixels);
        &self.shown
    }

    /// The pixels to show for the picture that was applied last. Any other picture is shown as it is.
    pub fn still<'a>(&'a self, picture: &'a Picture) -> &'a [u32] {
        if !self.shown.is_empty() && self.previous == picture.pixels { &self.shown } else { &picture.pixels }
    }

    /// Forgets earlier pictures, as after a jump in time or to another game.
    pub fn clear(&mut self) {
        self.shown.clear();
    }
}

fn average(a: u32, b: u32) -> u32 {
    (a & b) + (((a ^ b) & 0x00FE_FEFE) >> 1)
}

/// As on a phosphor, light comes at once and goes slowly.
fn faded(shown: u32, now: u32) -> u32 {
    let (shown, now) = (shown.to_le_bytes(), now.to_le_bytes());
    u32::from_le_bytes(std::array::from_fn(|channel| {
        now[channel] + (u16::from(shown[channel].saturating_sub(now[channel])) * 5 / 8) as u8
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dot(colour: u32, flags: FrameFlags) -> Picture {
        Picture { info: FrameInfo { width: 1, height: 1, flags, ..FrameInfo::default() }, pixels: vec![colour] }
    }

    #[test]
    fn a_faded_pixel_lights_at_once_and_dies_away_completely() {
        let mut glow = Afterglow::default();
        glow.apply(&dot(0x10_1010, FrameFlags::FADE));
        assert_eq!(glow.apply(&dot(0x90_1010, FrameFlags::FADE)), [0x90_1010]);
        let dark = dot(0x10_1010, FrameFlags::FADE);
        let trail: Vec<_> = (0..12).map(|_| glow.apply(&dark)[0]).collect();
        assert_eq!((trail[0], trail[11]), (0x60_1010, 0x10_1010));
    }

    #[test]
    fn blending_steadies_a_pixel_shown_on_alternate_frames() {
        let mut glow = Afterglow::default();
        let shown = [0xC8_0002, 0, 0xC8_0002, 0].map(|colour| glow.apply(&dot(colour, FrameFlags::BLEND))[0]);
        assert_eq!(shown[1..], [0x64_0001; 3]);
    }

    #[test]
    fn a_picture_survives_png() {
        let picture = dot(0x12_3456, FrameFlags::NONE);
        assert_eq!(Picture::from_png(&picture.to_png().unwrap(), picture.info).unwrap(), picture);
    }
}
