//! POKEs as people type them.

use crate::api::extension::memory::CPU;
use crate::plugin::Poke;
use crate::text;
use anyhow::{Context, Result, bail, ensure};
use std::fmt;
use std::str::FromStr;

const HOLD: &str = "hold";

/// Reads `POKE 35899,0`, `0x80=3`, `ram $80,3`, and several of those with `:` or `;` between them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Code {
    pub pokes: Vec<Poke>,
    /// Written before every frame, as a counter needs, and not just once, as a change to the program does. The text
    /// starts with `hold`.
    pub holds: bool,
}

impl FromStr for Code {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim().to_lowercase();
        let held = text.strip_prefix(HOLD).filter(|rest| rest.starts_with(char::is_whitespace));
        let statements = held.unwrap_or(&text).split([':', ';', '\n']).filter(|it| !it.trim().is_empty());
        let pokes: Vec<_> = statements.map(poke).collect::<Result<_>>()?;
        ensure!(!pokes.is_empty(), "type an address and a value, as in 35899,0");
        Ok(Self { pokes, holds: held.is_some() })
    }
}

fn poke(statement: &str) -> Result<Poke> {
    let statement = statement.trim();
    let arguments = statement.strip_prefix("poke").unwrap_or(statement);
    let words: Vec<_> =
        arguments.split(|it: char| it.is_whitespace() || ",=".contains(it)).filter(|it| !it.is_empty()).collect();
    let (region, address, value) = match words[..] {
        [address, value] => (CPU, address, value),
        [region, address, value] if region.starts_with(char::is_alphabetic) => (region, address, value),
        _ => bail!("\"{statement}\" is not an address and a value, as in 35899,0"),
    };
    let value = text::listed_number(value).context("a value is from 0 to 255")?;
    Ok(Poke { region: region.into(), offset: text::listed_number(address)?, value })
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let one = |Poke { region, offset, value }: &Poke| match region.as_str() {
            CPU => format!("{offset},{value}"),
            _ => format!("{region} {offset:#x},{value}"),
        };
        let pokes = self.pokes.iter().map(one).collect::<Vec<_>>().join("; ");
        if self.holds { write!(f, "{HOLD} {pokes}") } else { f.write_str(&pokes) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pokes_are_read_as_magazines_and_debuggers_print_them() {
        for typed in ["POKE 35899,0: POKE 128, 255", "0x8C3B=0;$80 #FF", " cpu 35899 0\npoke128,255 "] {
            assert_eq!(typed.parse::<Code>().unwrap().to_string(), "35899,0; 128,255");
        }
        for (typed, cause) in [("35899,256", "from 0 to 255"), ("35899", "not an address and a value"), ("", "type an")]
        {
            assert!(typed.parse::<Code>().unwrap_err().to_string().contains(cause), "{typed}");
        }
    }
}
