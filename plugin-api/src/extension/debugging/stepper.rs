//! Steps a core and tests the breakpoints after each step.

use super::{
    Access, AccessKind, Activity, Beam, Breakpoint, Condition, Event, Flow, Instruction, Operand, RunSteps, Target,
    Trigger, debugging, registers,
};
use crate::extension::memory::CPU;
use crate::{Core, ErrorKind, Input, Result};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Outcome {
    /// The steps that were completed.
    pub steps: u64,
    pub frame_ended: bool,
    pub hit: Option<Hit>,
    /// Why the guest could not take the next step.
    pub halt: Option<String>,
    pub trace: Vec<Traced>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hit {
    /// An index into the breakpoints.
    pub breakpoint: usize,
    /// The steps completed when it was hit.
    pub steps: u64,
    /// The instruction that caused it, as it was before it ran.
    pub instruction: Option<Instruction>,
    pub access: Option<Access>,
    pub event: Option<Event>,
}

/// The machine before a step. Short names, since there is one for every instruction.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Traced {
    #[serde(rename = "i")]
    pub instruction: Instruction,
    #[serde(rename = "r")]
    pub registers: Vec<u32>,
    #[serde(rename = "b")]
    pub beam: Option<Beam>,
}

/// What the last step did.
#[derive(Default)]
struct Stepped {
    activity: Activity,
    instruction: Option<Instruction>,
    line_before: Option<u32>,
}

struct Stepper<'a, C> {
    core: &'a mut C,
    target: Target,
    /// The `cpu` memory region and its size.
    memory: Option<(usize, u32)>,
}

pub(super) fn run<C: Core>(core: &mut C, run: &RunSteps) -> Result<Outcome> {
    if skim(core, run)? {
        return Ok(Outcome { frame_ended: true, ..Outcome::default() });
    }
    let regions = core.memory().map_or_default(|memory| memory.regions());
    let memory = regions.iter().position(|region| region.name == CPU).map(|index| (index, regions[index].size));
    let mut stepper = Stepper { target: debugging(core)?.target(), core, memory };
    let watches = |trigger| run.breakpoints.iter().any(|breakpoint| breakpoint.trigger == trigger);
    // A bank switch can replace an instruction while it runs, so it is read beforehand.
    let needs_instruction = !run.survey && run.breakpoints.iter().any(|it| it.trigger != Trigger::Execute);
    let needs_line = watches(Trigger::Line);

    let (mut outcome, mut last) = (Outcome::default(), Stepped::default());
    if run.from_the_start {
        outcome.hit = stepper.find_hit(&run.breakpoints, &last)?;
    }
    while !outcome.frame_ended && run.limit != Some(outcome.steps) && (run.survey || outcome.hit.is_none()) {
        let machine = debugging(stepper.core)?;
        let next = || machine.disassemble(machine.program_counter());
        if run.trace {
            let registers = registers(machine, stepper.target.registers.len());
            outcome.trace.push(Traced { instruction: next(), registers, beam: machine.beam() });
        }
        last.instruction = needs_instruction.then(next);
        last.line_before = needs_line.then(|| machine.beam()).flatten().map(|beam| beam.line);
        last.activity.accesses.clear();
        last.activity.events.clear();
        match machine.step(Input(&run.input), &mut last.activity) {
            Ok(frame_ended) => outcome.frame_ended = frame_ended,
            Err(error) if error.kind == ErrorKind::HALTED => {
                return Ok(Outcome { halt: Some(error.message), ..outcome });
            }
            Err(error) => return Err(error),
        }
        outcome.steps += 1;
        if let Some(hit) = stepper.find_hit(&run.breakpoints, &last)? {
            outcome.hit = Some(Hit { steps: outcome.steps, ..hit });
        }
    }
    Ok(outcome)
}

/// Runs the whole frame if the core can tell, without stepping, that it has no hit.
fn skim(core: &mut impl Core, run: &RunSteps) -> Result<bool> {
    let [Breakpoint { trigger: Trigger::Write, from, to, .. }] = run.breakpoints[..] else { return Ok(false) };
    if !run.skim || run.trace || run.limit.is_some() || from != to {
        return Ok(false);
    }
    let mut start = Vec::new();
    core.save_state(&mut start)?;
    let is_unwritten = debugging(core)?.skim(Input(&run.input), from);
    if !is_unwritten {
        core.load_state(&start)?;
    }
    Ok(is_unwritten)
}

impl<C: Core> Stepper<'_, C> {
    fn find_hit(&mut self, breakpoints: &[Breakpoint], stepped: &Stepped) -> Result<Option<Hit>> {
        for (index, breakpoint) in breakpoints.iter().enumerate() {
            if let Some(hit) = self.test(breakpoint, stepped)? {
                let instruction = stepped.instruction.clone().filter(|_| breakpoint.trigger != Trigger::Execute);
                return Ok(Some(Hit { breakpoint: index, instruction, ..hit }));
            }
        }
        Ok(None)
    }

    fn test(&mut self, breakpoint: &Breakpoint, stepped: &Stepped) -> Result<Option<Hit>> {
        let machine = debugging(self.core)?;
        let is_triggered = match breakpoint.trigger {
            Trigger::Execute => breakpoint.covers(machine.program_counter(), self.target.address_mask),
            Trigger::Return => stepped.instruction.as_ref().is_some_and(|it| it.flow == Flow::Return),
            Trigger::Line => stepped.line_before.zip(machine.beam()).is_some_and(|(before, now)| {
                // One step can pass several lines, and the end of the frame.
                let (reached, was_ahead) = (now.line >= breakpoint.from, before < breakpoint.from);
                if now.line < before { reached } else { reached && was_ahead }
            }),
            Trigger::Event => {
                for event in stepped.activity.events.iter().filter(|event| event.name == breakpoint.event) {
                    if self.all_hold(breakpoint, event.cause)? {
                        return Ok(Some(Hit { access: event.cause, event: Some(event.clone()), ..Hit::default() }));
                    }
                }
                false
            }
            _ => {
                for &access in &stepped.activity.accesses {
                    if self.is_watched(breakpoint, access) && self.all_hold(breakpoint, Some(access))? {
                        return Ok(Some(Hit { access: Some(access), ..Hit::default() }));
                    }
                }
                false
            }
        };
        Ok((is_triggered && self.all_hold(breakpoint, None)?).then(Hit::default))
    }

    fn is_watched(&self, breakpoint: &Breakpoint, access: Access) -> bool {
        match (breakpoint.trigger, access.kind) {
            (Trigger::Read | Trigger::Access, AccessKind::Read)
            | (Trigger::Write | Trigger::Access, AccessKind::Write) => {
                breakpoint.covers(access.address, self.target.address_mask)
            }
            (Trigger::In, AccessKind::In) | (Trigger::Out, AccessKind::Out) => {
                breakpoint.covers(access.address, if breakpoint.to <= 0xFF { 0xFF } else { 0 })
            }
            _ => false,
        }
    }

    fn all_hold(&mut self, breakpoint: &Breakpoint, access: Option<Access>) -> Result<bool> {
        for &Condition { left, comparison, right } in &breakpoint.conditions {
            let operands = self.evaluate(left, access)?.zip(self.evaluate(right, access)?);
            if !operands.is_some_and(|(left, right)| comparison.holds(left, right)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// `None` for something that this machine or this trigger lacks.
    fn evaluate(&mut self, operand: Operand, access: Option<Access>) -> Result<Option<i64>> {
        let machine = debugging(self.core)?;
        Ok(match operand {
            Operand::Number(number) => Some(number),
            Operand::Register(index) => (index < self.target.registers.len()).then(|| machine.register(index).into()),
            Operand::Value => access.map(|access| access.value.into()),
            Operand::Line => machine.beam().map(|beam| beam.line.into()),
            Operand::Depth => Some(machine.stack_depth().into()),
            Operand::Memory(address) => {
                let region = self.memory.filter(|&(_, size)| address < size);
                region.zip(self.core.memory()).map(|((region, _), memory)| memory.peek(region, address).into())
            }
        })
    }
}
