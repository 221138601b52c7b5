//! The dialogs that make and change one binding.

use crate::window::dialog::{Listener, Question};
use crate::window::labels;
use crate::window::shell::Shell;
use anyhow::{Result, bail, ensure};
use corebay::api::{ControlKind, Descriptor};
use corebay::input::{Action, Bound, Drive, HostInput, KeyMap, Target};
use corebay::settings::{Layer, Scope};
use std::sync::Arc;

/// The mouse counts for each frame that a key is held.
const KEY_MOTION: i16 = 4;

pub fn ask_for_input(shell: &mut Shell, scope: Scope, map: &KeyMap, control: usize) {
    let label = &map.core.controls[control].label;
    if map.core.controls[control].kind == ControlKind::Button {
        return shell.ask(listener(label, scope, Action::press([control])));
    }
    let ways = [
        "A stick…",
        "The mouse, left and right",
        "The mouse, up and down",
        "A key for left or up…",
        "A key for right or down…",
    ];
    let (name, key_drive) = (label.clone(), key_drive(map, control));
    shell.ask(Question::new(format!("What moves {label}?"), "", ways, move |shell, way| {
        let whole = Action::press([control]);
        let by_key = |sign| Action { targets: vec![Target { control, drive: key_drive(sign) }], autofire: false };
        match way {
            0 => shell.ask(Listener::for_input(format!("Push a stick for {name}"), move |shell, input| match input {
                HostInput::AxisMinus(pad, axis) | HostInput::AxisPlus(pad, axis) => {
                    bind(shell, scope, HostInput::Axis(pad, axis), &whole)
                }
                _ => bail!("{} is not a stick", labels::input(input)),
            })),
            1 => bind(shell, scope, HostInput::MouseX, &whole)?,
            2 => bind(shell, scope, HostInput::MouseY, &whole)?,
            _ => shell.ask(listener(&name, scope, by_key(if way == 3 { -1 } else { 1 }))),
        }
        Ok(())
    }));
}

/// A new key moves an axis as its other keys do: a paddle stays where it is left, and a stick springs back.
fn key_drive(map: &KeyMap, control: usize) -> impl Fn(i16) -> Drive + use<> {
    let known = map.inputs_of(control).map(|(_, bound)| bound.action.targets[0].drive).find(|&it| it != Drive::Direct);
    let full = if map.core.controls[control].kind == ControlKind::Motion { KEY_MOTION } else { i16::MAX };
    move |sign| match known {
        Some(Drive::By(step)) => Drive::By(sign * step.saturating_abs()),
        Some(Drive::To(value)) => Drive::To(sign * value.saturating_abs()),
        _ => Drive::To(sign * full),
    }
}

pub fn ask_for_combination(shell: &mut Shell, scope: Scope, core: Arc<Descriptor>) {
    shell.ask(button_question("The first control", &core.clone(), move |shell, first| {
        let core = core.clone();
        shell.ask(button_question("The second control", &core.clone(), move |shell, second| {
            let action = Action::press([first, second]);
            shell.ask(listener(&labels::action(&action, &core), scope, action));
        }));
    }));
}

fn button_question(title: &str, core: &Descriptor, deed: impl Fn(&mut Shell, usize) + 'static) -> Question {
    let buttons: Vec<_> =
        (0..core.controls.len()).filter(|&it| core.controls[it].kind == ControlKind::Button).collect();
    let names: Vec<_> = buttons.iter().map(|&button| core.controls[button].label.clone()).collect();
    Question::new(title, "", names, move |shell, index| {
        deed(shell, buttons[index]);
        Ok(())
    })
}

pub fn edit_question(title: String, scope: Scope, input: HostInput, bound: &Bound) -> Question {
    let Bound { action, layer } = bound;
    let mut changes = Vec::new();
    if !action.targets.is_empty() {
        changes.push(("Erase it", Some(Action::default())));
        let flipped = Action { autofire: !action.autofire, ..action.clone() };
        changes.extend(
            (!input.is_axis()).then_some((if action.autofire { "Autofire off" } else { "Autofire on" }, Some(flipped))),
        );
    }
    let own_scope = match layer {
        Layer::Game => Some(Scope::Game),
        Layer::System => Some(Scope::System),
        _ => None,
    };
    changes.extend(own_scope.map(|_| ("Restore the default", None)));
    let answers: Vec<_> = changes.iter().map(|&(answer, _)| answer).chain(["Cancel"]).collect();
    Question::new(title, format!("Source: {}.", layer.description()), answers, move |shell, index| {
        let Some((_, action)) = changes.get(index) else { return Ok(()) };
        let scope = own_scope.filter(|_| action.is_none()).unwrap_or(scope);
        shell.seated()?.1.settings.rebind(scope, &[(input, action.clone())])
    })
}

fn listener(label: &str, scope: Scope, action: Action) -> Listener {
    Listener::for_input(format!("Press a key for {label}"), move |shell, input| bind(shell, scope, input, &action))
}

fn bind(shell: &mut Shell, scope: Scope, input: HostInput, action: &Action) -> Result<()> {
    let settings = &mut shell.seated()?.1.settings;
    let controls = settings.core().controls.len();
    ensure!(action.targets.iter().all(|target| target.control < controls), "the core has changed meanwhile");
    settings.bind(scope, input, action)?;
    let news = format!("{} is now {}", labels::input(input), labels::action(action, settings.core()));
    shell.messages.update("binding", news);
    Ok(())
}
