//! Breakpoints and addresses as people type them: `write lives if value < 3`.

use super::Vocabulary;
use crate::api::extension::debugging::{Breakpoint, Comparison, Condition, Operand, Trigger};
use crate::text;
use anyhow::{Context, Result, bail, ensure};

const TRIGGERS: [(&str, Trigger); 9] = [
    ("exec", Trigger::Execute),
    ("pc", Trigger::Execute),
    ("read", Trigger::Read),
    ("write", Trigger::Write),
    ("access", Trigger::Access),
    ("in", Trigger::In),
    ("out", Trigger::Out),
    ("event", Trigger::Event),
    ("line", Trigger::Line),
];

/// The longer spellings come first, so that `<=` is not read as `<`.
const COMPARISONS: [(&str, Comparison); 8] = [
    ("==", Comparison::Equal),
    ("!=", Comparison::Unequal),
    ("<=", Comparison::AtMost),
    (">=", Comparison::AtLeast),
    ("=", Comparison::Equal),
    ("<", Comparison::Less),
    (">", Comparison::Greater),
    ("&", Comparison::Shares),
];

#[derive(Clone, Debug, PartialEq)]
pub enum Spec {
    Breakpoint(Breakpoint),
    /// The start of a frame, which the host counts.
    Frame(u64),
}

impl Vocabulary {
    /// Errors quote the text.
    pub fn parse_spec(&self, text: &str) -> Result<Spec> {
        let words: Vec<_> = text.split_whitespace().collect();
        let (place, conditions) =
            words.split_at(words.iter().position(|it| it.eq_ignore_ascii_case("if")).unwrap_or(words.len()));
        self.spec(&place.join(" "), conditions).with_context(|| format!("breakpoint \"{}\"", text.trim()))
    }

    /// A number or a label, perhaps plus a number, inside the CPU's address space.
    pub fn parse_address(&self, text: &str) -> Result<u32> {
        let address = self.value(text)?;
        // A CPU with few address lines sees the same place at several addresses.
        ensure!(
            address <= self.last_address(),
            "{} is past the last address, {}",
            text.trim(),
            self.hex(self.last_address())
        );
        Ok(address)
    }

    /// A number or a label, perhaps plus a number.
    pub fn value(&self, text: &str) -> Result<u32> {
        let term = |text: &str| {
            let text = text.trim();
            ensure!(!text.is_empty(), "a number or label is missing");
            text::listed_number(text).ok().or_else(|| self.symbols.address(text)).with_context(|| {
                let hint = match text::nearest(text, self.symbols.names()) {
                    _ if u32::from_str_radix(text, 16).is_ok() => format!("; for hex write ${text}"),
                    Some(label) => format!("; the nearest label is {label}"),
                    None => String::new(),
                };
                format!("{text} is neither a number nor a known label{hint}")
            })
        };
        text.split('+').try_fold(0_u32, |sum, text| sum.checked_add(term(text)?).context("the sum is too large"))
    }

    fn spec(&self, place: &str, condition_words: &[&str]) -> Result<Spec> {
        let (word, argument) = place.split_once([' ', ':', '=']).unwrap_or((place, ""));
        if word.eq_ignore_ascii_case("frame") && !argument.is_empty() {
            ensure!(condition_words.is_empty(), "a frame takes no condition");
            return Ok(Spec::Frame(text::number(argument)?));
        }
        let named = TRIGGERS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word) && !argument.is_empty());
        let mut breakpoint = match named {
            Some(&(_, trigger)) => self.breakpoint(trigger, argument.trim())?,
            None if self.event(place).is_some() => self.breakpoint(Trigger::Event, place)?,
            None => self.breakpoint(Trigger::Execute, place)?,
        };
        if let [_if, words @ ..] = condition_words {
            let clauses = words.join(" ").replace("&&", " and ").replace(" AND ", " and ");
            let has_value = !matches!(breakpoint.trigger, Trigger::Execute | Trigger::Line);
            breakpoint.conditions =
                clauses.split(" and ").map(|it| self.condition(it, has_value)).collect::<Result<_>>()?;
        }
        Ok(Spec::Breakpoint(breakpoint))
    }

    fn event(&self, name: &str) -> Option<&String> {
        self.target.events.iter().find(|event| event.eq_ignore_ascii_case(name))
    }

    fn breakpoint(&self, trigger: Trigger, argument: &str) -> Result<Breakpoint> {
        if trigger == Trigger::Event {
            let known = || format!("this core has no such event; there are: {}", self.target.events.join(", "));
            return Ok(Breakpoint {
                trigger,
                event: self.event(argument).with_context(known)?.clone(),
                ..Breakpoint::default()
            });
        }
        if trigger == Trigger::Line {
            ensure!(self.has_beam, "this machine has no beam");
            return Ok(Breakpoint::at(trigger, self.value(argument)?));
        }
        ensure!(self.target.has_ports || !matches!(trigger, Trigger::In | Trigger::Out), "this machine has no ports");
        let (from, to) = argument.split_once('-').unwrap_or((argument, argument));
        let (from, to) = (self.parse_address(from)?, self.parse_address(to)?);
        ensure!(from <= to, "the range ends before it starts");
        Ok(Breakpoint { to, ..Breakpoint::at(trigger, from) })
    }

    fn condition(&self, text: &str, has_value: bool) -> Result<Condition> {
        let split = COMPARISONS.iter().find_map(|&(sign, comparison)| Some((text.split_once(sign)?, comparison)));
        let Some(((left, right), comparison)) = split else {
            bail!("the condition \"{}\" compares nothing; use ==, !=, <, <=, >, >= or &", text.trim());
        };
        let (left, right) = (self.operand(left.trim())?, self.operand(right.trim())?);
        ensure!(has_value || ![left, right].contains(&Operand::Value), "only a watchpoint or an event has a value");
        Ok(Condition { left, comparison, right })
    }

    fn operand(&self, text: &str) -> Result<Operand> {
        if let Some(address) = text.strip_prefix(['[', '(']).and_then(|it| it.strip_suffix([']', ')'])) {
            return Ok(Operand::Memory(self.parse_address(address)? % self.memory_size.max(1)));
        }
        let registers = &self.target.registers;
        Ok(match registers.iter().position(|register| register.name.eq_ignore_ascii_case(text)) {
            Some(index) => Operand::Register(index),
            None if text.eq_ignore_ascii_case("value") => Operand::Value,
            None if text.eq_ignore_ascii_case("line") && self.has_beam => Operand::Line,
            None => Operand::Number(self.value(text).map(i64::from).with_context(|| {
                let names: Vec<_> = registers.iter().map(|register| register.name.as_str()).collect();
                format!("not one of the registers ({})", names.join(" "))
            })?),
        })
    }
}
