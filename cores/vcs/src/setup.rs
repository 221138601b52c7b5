//! The options, and what they come to for one game.

use crate::bus::InputsRead;
use crate::cartridge::{Cartridge, MAPPERS, Mapper, mapper_named};
use crate::console::Console;
use crate::controller::{Controller, Jack, Jacks, controls};
use crate::detect::{board, dump, needs};
use crate::tv::{Output, Standard, Window};
use corebay_plugin_api::{Binding, Error, Game, Launch, OptionSpec, ResolvedOption, Result};

const JACKS: [&str; 2] = ["left", "right"];

pub fn option_specs() -> Vec<OptionSpec> {
    let mappers: Vec<_> = MAPPERS.iter().map(|mapper| mapper.name).collect();
    let controllers = Controller::ALL.map(Controller::name);
    vec![
        OptionSpec::choice("mapper", "Cartridge board", "How the cartridge switches banks.", &mappers),
        OptionSpec::choice("tv", "TV standard", "The colours and the speed.", &Standard::ALL.map(Standard::name)),
        OptionSpec::choice(JACKS[0], "Left controller", "What is plugged into the left jack.", &controllers),
        OptionSpec::choice(JACKS[1], "Right controller", "What is plugged into the right jack.", &controllers),
        OptionSpec::choice("swap", "Swap players", "Gives player 1 the second joystick or paddle.", &["on", "off"]),
        OptionSpec::choice("blend", "Blend flicker", "Mixes each picture with the last.", &["on", "off"]),
        OptionSpec::choice("lines", "Lines shown", "What a TV shows, or every line after VSYNC.", &["visible", "all"]),
    ]
}

/// Everything needed to power the console on.
pub struct Setup {
    pub image: Vec<u8>,
    pub mapper: &'static Mapper,
    pub mapper_is_chosen: bool,
    pub jacks: Jacks,
    /// `None` follows the game.
    pub blend: Option<bool>,
    standard: Standard,
    window: Window,
    inputs_read: InputsRead,
}

/// Collects each option's value, chosen or detected, with its reason.
struct Resolver<'a> {
    launch: &'a Launch,
    resolved: Vec<ResolvedOption>,
}

impl Resolver<'_> {
    fn chosen<T>(&self, key: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>> {
        let value = self.launch.option(key).filter(|value| !value.eq_ignore_ascii_case("auto"));
        value
            .map(|value| parse(value).ok_or_else(|| Error::new(format!("{value} is not a value of the {key} option"))))
            .transpose()
    }

    fn among<T: Copy>(
        &mut self,
        key: &str,
        all: &[T],
        name: fn(T) -> &'static str,
        detected: T,
        reason: &str,
    ) -> Result<T> {
        let chosen =
            self.chosen(key, |value| all.iter().copied().find(|&each| name(each).eq_ignore_ascii_case(value)))?;
        let (value, reason) = chosen.map_or((detected, reason), |value| (value, ResolvedOption::CHOSEN));
        self.resolved.push(ResolvedOption::new(key, name(value), reason));
        Ok(value)
    }

    fn last_was_chosen(&self) -> bool {
        self.resolved.last().is_some_and(|option| option.reason == ResolvedOption::CHOSEN)
    }
}

impl Setup {
    pub fn resolve(launch: &Launch) -> Result<(Self, Game)> {
        let content = &launch.content.as_ref().ok_or_else(|| Error::new("the VCS needs a cartridge"))?.bytes;
        let mut options = Resolver { launch, resolved: Vec::new() };
        let chosen_mapper = options.chosen("mapper", mapper_named)?;
        let image = chosen_mapper.map_or_else(|| dump::image(content), |mapper| dump::image_for(mapper, content));
        let (mapper, reason) =
            chosen_mapper.map_or_else(|| board::detect(image), |mapper| Ok((mapper, ResolvedOption::CHOSEN)))?;
        options.resolved.push(ResolvedOption::new("mapper", mapper.name, reason));

        let findings = needs::examine(mapper, image)?;
        let natural = findings.lines.map_or(Standard::Ntsc, Standard::for_lines);
        let reason =
            findings.lines.map_or("no steady frame was seen".into(), |lines| format!("its frames have {lines} lines"));
        let standard = options.among("tv", &Standard::ALL, Standard::name, natural, &reason)?;
        let mut jacks = Jacks::default();
        for ((jack, key), detected) in jacks.both.iter_mut().zip(JACKS).zip(findings.controllers) {
            let controller =
                options.among(key, &Controller::ALL, Controller::name, detected, controller_reason(detected))?;
            *jack = Jack::new(controller, options.last_was_chosen());
        }
        let reason = if findings.swapped {
            "it follows only the second controller"
        } else {
            "it does not favour the second controller"
        };
        jacks.swapped = options.among("swap", &[true, false], on_or_off, findings.swapped, reason)?;
        let blend_name = |blend: Option<bool>| blend.map_or("auto", on_or_off);
        let blend =
            options.among("blend", &[Some(true), Some(false)], blend_name, None, "on while the game flickers")?;
        let lines_name = |all: bool| if all { "all" } else { "visible" };
        let all_lines = options.among("lines", &[false, true], lines_name, false, "fitted to what the game draws")?;
        // The window follows the game's own frames, so that a 60 Hz game can have PAL colours.
        let shape = if findings.lines.is_some() { natural } else { standard };
        let window = if all_lines { Window::full(shape) } else { Window::around(shape, findings.drawn) };

        let mut game = Game { options: options.resolved, bindings: bindings(jacks), ..Game::default() };
        if findings.lines.is_none() {
            game.warnings
                .push(format!("it shows no steady picture on the {} board; try the mapper option", mapper.name));
        }
        let (image, mapper_is_chosen, inputs_read) = (image.to_vec(), chosen_mapper.is_some(), findings.inputs_read);
        Ok((Self { image, mapper, mapper_is_chosen, jacks, blend, standard, window, inputs_read }, game))
    }

    pub fn power_on(&self) -> Result<Console> {
        let output = Output::new(self.standard, self.window);
        let console = Console::new(Cartridge::new(self.mapper, &self.image)?, self.jacks, output);
        Ok(Console { inputs_read: self.inputs_read, ..console })
    }
}

fn on_or_off(on: bool) -> &'static str {
    if on { "on" } else { "off" }
}

fn controller_reason(controller: Controller) -> &'static str {
    match controller {
        Controller::Joystick => "it asks for nothing else",
        Controller::Paddles => "it times the paddle inputs",
        Controller::Keypad => "it scans a keypad's rows",
        Controller::Driving => "it counts the turns of a Gray code",
    }
}

fn bindings(jacks: Jacks) -> Vec<Binding> {
    match jacks.both.map(|jack| jack.controller) {
        [Controller::Paddles | Controller::Driving, _] => controls::mouse_bindings().into(),
        [Controller::Joystick, Controller::Keypad] => controls::digit_bindings(1).collect(),
        _ => Vec::new(),
    }
}
