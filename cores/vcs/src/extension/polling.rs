//! The controls that the game reads, given what is plugged in.

use crate::Vcs;
use crate::controller::Controller;
use crate::controller::controls::{self, Action, KEYS, Switch, action};
use corebay_plugin_api::extension::polling::{Polled, Polling};

const DIRECTIONS: [(Action, &str); 4] =
    [(Action::Up, "up"), (Action::Down, "down"), (Action::Left, "left"), (Action::Right, "right")];

impl Polling for Vcs {
    fn polled(&self) -> Polled {
        let (jacks, read) = (&self.console.chips.jacks, self.console.inputs_read);
        let mut polled = Polled::default();
        let mut add = |control: usize, role: Option<String>| {
            polled.controls.push(controls::name(control));
            polled.roles.extend(role.map(|role| (role, controls::name(control))));
        };
        for (index, jack) in jacks.both.iter().enumerate() {
            let (players, directions, fire) = match jack.controller {
                Controller::Joystick if read.directions => (1, &DIRECTIONS[..], read.buttons[index]),
                Controller::Joystick => (1, &[][..], read.buttons[index]),
                Controller::Driving => (1, &DIRECTIONS[2..], read.buttons[index]),
                Controller::Paddles => (2, &DIRECTIONS[2..], read.directions),
                Controller::Keypad => {
                    (0..KEYS).for_each(|key| add(controls::key(index, key), None));
                    continue;
                }
            };
            for player in jacks.players(index).into_iter().take(players) {
                for &(which, role) in directions.iter().chain(fire.then_some(&(Action::Fire, "a"))) {
                    add(action(player, which), ["", "p2-"].get(player).map(|prefix| format!("{prefix}{role}")));
                }
                if jack.controller != Controller::Joystick {
                    add(action(player, Action::Dial), None);
                    add(action(player, Action::Mouse), None);
                }
            }
        }
        if read.switches {
            (controls::switch(Switch::Reset)..controls::COUNT).for_each(|control| add(control, None));
        }
        // Paddles and a joystick beside them share a player.
        let mut seen = std::collections::BTreeSet::new();
        polled.controls.retain(|name| seen.insert(name.clone()));
        polled
    }
}
