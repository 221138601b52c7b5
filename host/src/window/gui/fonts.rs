//! Fonts: egui's own, and the system's for the characters that those lack.

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, FontData, FontDefinitions, FontFamily, FullOutput, Plugin, Shape};
use fontdb::{Database, FaceInfo, Style, Weight};
use skrifa::{FontRef, MetadataProvider};
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::thread::JoinHandle;

pub fn install(context: &Context) {
    let mut fonts = FontDefinitions::default();
    // Only the monospaced font has the arrows.
    fonts.families.entry(FontFamily::Proportional).or_default().push("Hack".into());
    context.set_fonts(fonts);
    context.add_plugin(Fallback::default());
}

/// Call it after each pass. Says whether the screens are to be run again, for a font that has come or may come.
pub fn follow(context: &Context) -> bool {
    context.with_plugin(|fallback: &mut Fallback| fallback.follow(context)).unwrap_or(false)
}

/// Reading the system's fonts is slow, so it waits for a character that needs them, and has a thread of its own.
#[derive(Default)]
struct Fallback {
    /// Each character is looked for once.
    seen: BTreeSet<char>,
    /// Those that have not been looked for yet.
    fresh: Vec<char>,
    search: Option<JoinHandle<Vec<FontInsert>>>,
}

impl Plugin for Fallback {
    fn debug_name(&self) -> &'static str {
        "font fallback"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        for clipped in &output.shapes {
            if let Shape::Text(text) = &clipped.shape {
                self.fresh.extend(text.galley.text().chars().filter(|&it| !it.is_ascii() && self.seen.insert(it)));
            }
        }
    }
}

impl Fallback {
    fn follow(&mut self, context: &Context) -> bool {
        if let Some(search) = self.search.take_if(|search| search.is_finished()) {
            search.join().into_iter().flatten().for_each(|font| context.add_font(font));
            return true;
        }
        if self.search.is_none() && !self.fresh.is_empty() {
            let mut missing = std::mem::take(&mut self.fresh);
            context.fonts(|fonts| fonts.definitions().font_data.values().for_each(|font| strike(&mut missing, font)));
            self.search = (!missing.is_empty()).then(|| std::thread::spawn(|| search(missing)));
        }
        self.search.is_some()
    }
}

/// As few of the system's fonts as will draw these characters.
fn search(mut missing: Vec<char>) -> Vec<FontInsert> {
    let mut system = Database::new();
    system.load_system_fonts();
    let mut found = Vec::new();
    while !missing.is_empty()
        && let Some(face) = best_face(&system, &missing)
        && let Some(data) =
            system.with_face_data(face.id, |file, index| FontData { index, ..FontData::from_owned(file.into()) })
    {
        strike(&mut missing, &data);
        let families = [FontFamily::Proportional, FontFamily::Monospace]
            .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
        found.push(FontInsert::new(&face.post_script_name, data, families.into()));
    }
    found
}

/// The face that draws most of the characters, and among equals the plainest.
fn best_face<'a>(system: &'a Database, wanted: &[char]) -> Option<&'a FaceInfo> {
    let rank = |face: &'a FaceInfo| {
        let count = system.with_face_data(face.id, |file, index| drawn(file, index, wanted).len())?;
        let oddness = (
            face.style != Style::Normal,
            face.weight.0.abs_diff(Weight::NORMAL.0),
            !face.post_script_name.contains("Sans"),
            face.monospaced,
        );
        (count > 0).then_some(((count, Reverse(oddness)), face))
    };
    system.faces().filter_map(rank).max_by_key(|&(rank, _)| rank).map(|(_, face)| face)
}

fn strike(missing: &mut Vec<char>, font: &FontData) {
    let drawn = drawn(&font.font, font.index, missing);
    missing.retain(|character| !drawn.contains(character));
}

/// Those of the characters for which a face has outlines. egui cannot draw a bitmap font.
fn drawn(file: &[u8], index: u32, wanted: &[char]) -> Vec<char> {
    let Ok(face) = FontRef::from_index(file, index) else { return Vec::new() };
    let glyphs = face.charmap();
    let has = |&character: &char| glyphs.map(character).is_some_and(|it| face.outline_glyphs().get(it).is_some());
    wanted.iter().copied().filter(has).collect()
}
