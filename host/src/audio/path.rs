//! Resampling with dynamic rate control: the ratio follows the device's queue, so clock drift never empties it.

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{
    Adjustable, Async, FixedAsync, Resampler, SincInterpolationParameters, SincInterpolationType, WindowFunction,
};

/// Stereo pairs that the resampler takes at a time.
const CHUNK: usize = 32;

/// The seconds of sound to have left in the queue, on average, when the next frame's sound arrives.
const TARGET: f64 = 0.016;
/// Sound is dropped while the queue is this far over its target, as when frames catch up after a stall.
const MAX_EXCESS: f64 = 0.05;

/// The queue drains in bursts; its level is averaged over this many seconds.
const SMOOTHING: f64 = 0.15;
/// Ratio change per second of queue error, and per second of that error for each second it lasts.
const PROPORTIONAL_GAIN: f64 = 1.0;
const INTEGRAL_GAIN: f64 = 0.25;
const MAX_CORRECTION: f64 = 0.02;

pub struct AudioPath {
    device_rate: f64,
    /// With the source rate that it was built for.
    resampler: Option<(Async<f32>, f64)>,
    pending: Vec<f32>,
    output: Vec<f32>,
    error: f64,
    /// What has been learned of the difference between the device's clock and ours.
    drift: f64,
    pub volume: f32,
}

impl AudioPath {
    /// The stereo pairs that the device should take at a time, at 48 kHz.
    pub const DEVICE_BUFFER: u16 = 512;

    pub fn new(device_rate: u32) -> Self {
        let (pending, output) = (Vec::new(), Vec::new());
        Self { device_rate: device_rate.into(), resampler: None, pending, output, error: 0.0, drift: 0.0, volume: 1.0 }
    }

    /// Turns one frame's sound into what to append to the device's queue, which holds `queued` pairs.
    pub fn process(&mut self, samples: &[i16], sample_rate: f64, queued: usize) -> &[f32] {
        self.output.clear();
        let mut level = queued as f64 / self.device_rate;
        if samples.is_empty() || level > TARGET + MAX_EXCESS {
            return &self.output;
        }
        if queued == 0 {
            // At the start, or after a pause or a stall: begin again with the cushion in place.
            self.output.resize((TARGET * self.device_rate) as usize * 2, 0.0);
            (level, self.error) = (TARGET, 0.0);
        }
        let correction = self.correction(level, samples.len() as f64 / 2.0 / sample_rate);
        let gain = self.volume / 32768.0;
        self.pending.extend(samples.iter().map(|&sample| f32::from(sample) * gain));
        self.resample(sample_rate, correction);
        &self.output
    }

    fn correction(&mut self, level: f64, elapsed: f64) -> f64 {
        self.error += (TARGET - level - self.error) * (elapsed / SMOOTHING).min(1.0);
        self.drift = (self.drift + self.error * elapsed * INTEGRAL_GAIN).clamp(-MAX_CORRECTION, MAX_CORRECTION);
        (self.drift + self.error * PROPORTIONAL_GAIN).clamp(-MAX_CORRECTION, MAX_CORRECTION)
    }

    fn resample(&mut self, sample_rate: f64, correction: f64) {
        let ratio = self.device_rate / sample_rate;
        self.resampler.take_if(|(_, built_for)| (*built_for / sample_rate - 1.0).abs() > 0.03);
        let (resampler, _) = self.resampler.get_or_insert_with(|| (resampler(ratio), sample_rate));
        resampler.set_resample_ratio(ratio * (1.0 + correction), false).expect("the ratio is within its range");
        let room = resampler.output_frames_max();
        for chunk in self.pending.as_chunks::<{ CHUNK * 2 }>().0 {
            let start = self.output.len();
            self.output.resize(start + room * 2, 0.0);
            let input = InterleavedSlice::new(chunk, 2, CHUNK).expect("the chunk is whole");
            let mut output = InterleavedSlice::new_mut(&mut self.output[start..], 2, room).expect("there is room");
            let (_, written) = resampler.process_into_buffer(&input, &mut output, None).expect("the sizes are right");
            self.output.truncate(start + written * 2);
        }
        self.pending.drain(..self.pending.len() / (CHUNK * 2) * (CHUNK * 2));
    }
}

fn resampler(ratio: f64) -> Async<f32> {
    // Going down in rate needs a filter that is longer in proportion.
    let length = (32.0 / ratio.clamp(1.0 / 64.0, 1.0)) as usize;
    let filter = SincInterpolationParameters::new(length.next_multiple_of(8), WindowFunction::Blackman2)
        .interpolation(SincInterpolationType::Linear);
    Async::new_sinc(ratio, 1.1, &filter, CHUNK, 2, FixedAsync::Input).expect("the ratio is positive")
}

#[cfg(test)]
mod tests {
    use super::*;

    const DEVICE_RATE: f64 = 48_000.0;

    #[derive(Debug, Default)]
    struct Outcome {
        underruns: u32,
        most_queued_ms: f64,
        /// Of a 440 Hz tone, as heard in real time.
        pitch: f64,
    }

    /// Frames arrive up to 3 ms late, and the device takes whole buffers by a clock that is off by `drift`.
    fn simulate(seconds: f64, frame_rate: f64, sample_rate: f64, drift: f64) -> Outcome {
        let buffer = usize::from(AudioPath::DEVICE_BUFFER);
        let period = buffer as f64 / (DEVICE_RATE * (1.0 + drift));
        let tone: Vec<i16> = (0..sample_rate as usize)
            .map(|at| ((at as f64 * 440.0 / sample_rate * std::f64::consts::TAU).sin() * 9000.0) as i16)
            .collect();
        let mut tone = tone.iter().cycle().flat_map(|&sample| [sample; 2]);
        let (mut path, mut outcome) = (AudioPath::new(DEVICE_RATE as u32), Outcome::default());
        let (mut queued, mut next_pull, mut made, mut crossings, mut was_high) = (0, 0.004, 0, 0, false);
        for frame in 0..(seconds * frame_rate) as u32 {
            let late = f64::from(frame.wrapping_mul(2_654_435_761) >> 24) / 256.0 * 0.003;
            while next_pull < f64::from(frame) / frame_rate + late {
                outcome.underruns += u32::from(queued < buffer);
                queued = queued.saturating_sub(buffer);
                next_pull += period;
            }
            let due = (f64::from(frame + 1) / frame_rate * sample_rate) as usize;
            let samples: Vec<i16> = tone.by_ref().take((due - made) * 2).collect();
            made = due;
            let output = path.process(&samples, sample_rate, queued);
            queued += output.len() / 2;
            outcome.most_queued_ms = outcome.most_queued_ms.max(queued as f64 / DEVICE_RATE * 1000.0);
            for is_high in output.iter().step_by(2).map(|&sample| sample > 0.1) {
                crossings += u32::from(is_high && !was_high);
                was_high = is_high;
            }
        }
        Outcome { pitch: f64::from(crossings) / seconds, ..outcome }
    }

    fn assert_steady(seconds: f64, frame_rate: f64, sample_rate: f64) {
        for drift in [-0.005, 0.005] {
            let outcome = simulate(seconds, frame_rate, sample_rate, drift);
            println!("{frame_rate} Hz, drift {drift}: {outcome:?}");
            assert_eq!(outcome.underruns, 0);
            assert!(outcome.most_queued_ms <= 50.0);
            assert!((outcome.pitch - 440.0).abs() < 0.2);
        }
    }

    #[test]
    fn ten_minutes_of_drift_neither_empty_nor_swell_the_queue() {
        assert_steady(600.0, 50.08, 48_000.0);
    }

    #[test]
    fn other_frame_and_sample_rates_are_steady_and_in_tune() {
        assert_steady(30.0, 59.92, 31_400.0);
        assert_steady(30.0, 60.0, 131_072.0);
    }

    #[test]
    fn a_swollen_queue_is_left_to_drain() {
        assert_eq!(AudioPath::new(48_000).process(&[100; 1600], 48_000.0, 4800), []);
    }
}
