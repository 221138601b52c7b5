//! Contention, the floating bus, and pictures that race the beam.

use crate::files::{SZX_48K, SZX_128K, SZX_PENTAGON, snapshot};
use crate::player::Player;
use corebay_plugin_api::Input;
use corebay_plugin_api::extension::debugging::{Activity, Debugging};

const WIDTH: usize = 320;
const RED: u32 = 0xD7_0000;
const BLUE: u32 = 0xD7;

fn start(machine: u8, time: u32, source: &str) -> Player {
    Player::open("test.szx", &snapshot(machine, time, source), &[])
}

/// The T-states that a program's first instructions take on a machine with lines of `line` T-states.
fn duration(machine: u8, line: u32, time: u32, source: &str) -> u32 {
    let mut player = start(machine, time, source);
    for _ in source.split(" / ") {
        player.core.step(Input(&[]), &mut Activity::default()).unwrap();
    }
    let beam = player.core.beam().unwrap();
    beam.line * line + beam.cycle - time
}

#[test]
fn a_read_of_screen_ram_waits_in_the_ulas_pattern() {
    for (machine, line, first) in [(SZX_48K, 224, 14_335), (SZX_128K, 228, 14_361)] {
        // The read begins 10 T-states into the instruction.
        let delay = |read_at: u32| duration(machine, line, read_at - 10, "ld a,($4000)") - 13;
        assert_eq!((first - 1..first + 9).map(delay).collect::<Vec<_>>(), [0, 6, 5, 4, 3, 2, 1, 0, 0, 6]);
        assert_eq!([120, 128, 191 * line, 192 * line].map(|later| delay(first + later)), [6, 0, 6, 0]);
    }
}

#[test]
fn only_odd_banks_are_contended_and_none_on_the_pentagon() {
    let read_bank = |machine, line, time: u32, bank| {
        duration(machine, line, time - 39, &format!("ld bc,$7FFD / ld a,{bank} / out (c),a / ld a,($C000)")) - 42
    };
    assert_eq!([0, 1, 2, 7].map(|bank| read_bank(SZX_128K, 228, 14_361, bank)), [0, 6, 0, 6]);
    assert_eq!(read_bank(SZX_PENTAGON, 224, 17_987, 5), 0);
}

#[test]
fn ports_wait_by_their_low_bit_and_their_high_byte() {
    let delay = |port: u16| duration(SZX_48K, 224, 14_335 - 18, &format!("ld bc,{port} / in a,(c)")) - 22;
    assert_eq!([0x80FF, 0x80FE, 0x40FE, 0x40FF].map(delay), [0, 5, 6, 12]);
}

#[test]
fn an_unused_port_shows_what_the_ula_fetches() {
    let source = "ld hl,$2211 / ld ($4000),hl / ld hl,$4433 / ld ($5800),hl / in a,($FF) / ld ($9000),a / halt";
    let read_at = |time: u32| start(SZX_48K, time - 62, source).run(1).peek(0x9000);
    assert_eq!((14_337..14_343).map(read_at).collect::<Vec<_>>(), [0xFF, 0x11, 0x33, 0x22, 0x44, 0xFF]);
}

#[test]
fn the_border_changes_under_the_beam() {
    // The OUT takes effect 15 T-states in, ten lines above the first pixel and three cells to its right.
    let picture = start(SZX_48K, 14_336 - 10 * 224 + 12 - 15, "ld a,2 / out ($FE),a / halt").picture();
    assert_eq!(picture.iter().position(|&pixel| pixel == RED), Some(14 * WIDTH + 32 + 24));
    assert_eq!((picture[100 * WIDTH + 31], picture[100 * WIDTH + 32], picture[240 * WIDTH - 1]), (RED, 0, RED));
}

#[test]
fn an_attribute_changed_behind_the_beam_shows_from_the_next_line() {
    let mut player = start(SZX_48K, 14_336 + 3 * 224 + 20, "ld a,$10 / ld ($5800),a / ld ($581F),a / halt");
    let lines_in_red = |picture: &[u32], x: usize| (24..32).filter(|y| picture[y * WIDTH + x] == RED).count();
    let picture = player.picture();
    assert_eq!([32, 287].map(|x| lines_in_red(&picture, x)), [4, 5]);
    assert_eq!(lines_in_red(&player.picture(), 32), 8);
}

#[test]
fn the_shadow_screen_takes_over_in_the_middle_of_a_line() {
    let source =
        "ld bc,$7FFD / ld a,7 / out (c),a / ld hl,$0808 / ld ($D800),hl / ld ($D81E),hl / ld a,15 / out (c),a / halt";
    let picture = start(SZX_128K, 14_362 - 40, source).picture();
    assert_eq!([(32, 24), (287, 24), (32, 25)].map(|(x, y)| picture[y * WIDTH + x]), [0, BLUE, BLUE]);
}

#[test]
fn a_screen_file_is_shown_and_flashes_every_sixteen_frames() {
    let mut screen = [0; 6912];
    (screen[0], screen[6144]) = (0x80, 0x8A);
    let mut player = Player::open("picture.scr", &screen, &[]);
    let corner: Vec<_> = (0..33).map(|_| player.picture()[24 * WIDTH + 32]).collect();
    assert_eq!(corner, [&[RED; 16][..], &[BLUE; 16], &[RED]].concat());
}

#[test]
fn a_picture_is_whole_after_frames_that_were_not_drawn() {
    let source = "again: ld a,r / out ($FE),a / ld (hl),a / inc hl / res 7,h / set 6,h / jr again";
    let [mut watched, mut skipped] = [(); 2].map(|()| start(SZX_48K, 0, source));
    (0..20).for_each(|_| _ = watched.picture());
    assert!(watched.picture() == skipped.run(20).picture(), "skipping frames changed the picture");
    assert!(watched.state() == skipped.state());
}
