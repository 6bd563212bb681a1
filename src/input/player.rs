//! Turns the player's keys and gamepad into each tick's controls.

use bevy::{ecs::system::SystemParam, prelude::*};
use deflection_game::{Button, Controls};
use leafwing_input_manager::prelude::*;

use super::{
    Press,
    seat::{self, Pads, Seat, dead_zone},
};
use crate::{
    schedule::Phase,
    store::{Action, Control, Settings},
};

/// Ticks between shots while auto-fire is held.
const AUTO_FIRE: u32 = 10;

pub(super) fn plugin(app: &mut App) {
    let systems = (
        map_bindings.run_if(resource_changed::<Settings>),
        map_pad.after(seat::unplug),
    );
    app.add_plugins(InputManagerPlugin::<Held>::default())
        .add_systems(Update, systems.in_set(Phase::Input));
    app.world_mut().spawn((
        Seat::default(),
        InputMap::<Held>::default(),
        Taps::default(),
    ));
}

/// What matters for as long as it is held.
#[derive(Actionlike, Reflect, Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Held {
    Left,
    Right,
    Fire,
    ThrustKey,
    /// The thrust button, which on most gamepads is analogue.
    Throttle,
}

fn map_bindings(settings: Res<Settings>, mut map: Single<&mut InputMap<Held>>) {
    map.clear();
    for (action, by_key, by_button) in [
        (Action::Left, Held::Left, Held::Left),
        (Action::Right, Held::Right, Held::Right),
        (Action::Fire, Held::Fire, Held::Fire),
        (Action::Thrust, Held::ThrustKey, Held::Throttle),
    ] {
        let binding = settings.bindings.of(action);
        map.insert_one_to_many(by_key, binding.keys.iter().copied())
            .insert(by_button, binding.button);
    }
}

/// Gives each seat's map its pad. Without one, leafwing would read whichever pad it found first.
fn map_pad(pads: Res<Pads>, mut seats: Query<(&Seat, &mut InputMap<Held>)>) {
    for (seat, mut map) in &mut seats {
        map.set_gamepad(pads.of(seat).unwrap_or(Entity::PLACEHOLDER));
    }
}

#[derive(Component, Default)]
struct Taps {
    /// For each action, the presses that no tick has taken yet.
    waiting: [u8; Action::ALL.len()],
    ticks_since_shot: u32,
}

/// What the player is holding, and has pressed since the last tick.
#[derive(SystemParam)]
pub struct PlayerInput<'w, 's> {
    taps: Single<'w, 's, &'static mut Taps>,
    seat: Single<'w, 's, &'static mut Seat>,
    pads: Res<'w, Pads>,
    time: Res<'w, Time<Real>>,
    held: Single<'w, 's, &'static ActionState<Held>>,
}

impl PlayerInput<'_, '_> {
    /// Keeps a press until a tick takes it.
    pub fn add_press(&mut self, press: &Press, settings: &Settings) {
        for action in Action::ALL
            .into_iter()
            .filter(|action| press.is(*action, &settings.bindings))
        {
            // Each press of a trigger counts. A tap of a turn key only has to last one tick.
            let most = match action {
                Action::Thrust if press.key().is_none() => 0,
                Action::Left | Action::Right if matches!(press.control, Some(Control::Axis(_))) => {
                    0
                }
                Action::Fire | Action::Decoy | Action::Torpedo => 8,
                _ => 1,
            };
            let waiting = &mut self.taps.waiting[action as usize];
            *waiting = (*waiting + 1).min(most);
        }
    }

    /// Drops presses that were meant for a game that has stopped.
    pub fn clear(&mut self) {
        **self.taps = Taps::default();
    }

    /// The controls for one tick. With `fires_while_held`, each tick of a held trigger is a shot.
    pub fn take(&mut self, settings: &Settings, fires_while_held: bool) -> Controls {
        // No other pad can take the seat while its ship is being flown.
        self.seat.last_used = self.time.elapsed();
        let tapped = self.taps.waiting.map(|waiting| waiting > 0);
        self.taps.waiting = self.taps.waiting.map(|waiting| waiting.saturating_sub(1));
        let is_down =
            |action: Action, held: Held| tapped[action as usize] || self.held.pressed(&held);

        let keys = f32::from(is_down(Action::Left, Held::Left))
            - f32::from(is_down(Action::Right, Held::Right));
        let dead_zone = dead_zone(settings);
        let live = |amount: f32| (amount - dead_zone).max(0.0) / (1.0 - dead_zone);
        let axis = |action| settings.bindings.of(action).axis;
        let tilt = |action| live(self.pads.amount(&self.seat, axis(action)));
        let stick = tilt(Action::Left) - tilt(Action::Right);
        let pull = live(self.held.clamped_button_value(&Held::Throttle));
        let throttle = pull.max(tilt(Action::Thrust));
        let is_due = settings.auto_fire && self.taps.ticks_since_shot >= AUTO_FIRE;
        let repeats = (fires_while_held || is_due)
            && (self.held.pressed(&Held::Fire)
                || self.pads.is_pushed(&self.seat, axis(Action::Fire)));
        let fires = tapped[Action::Fire as usize] || repeats;
        let controls = Controls::new(keys + stick, throttle)
            .with(Button::Thrust, is_down(Action::Thrust, Held::ThrustKey))
            .with(Button::Fire, fires)
            .with(Button::Hyperspace, tapped[Action::Hyperspace as usize])
            .with(Button::Decoy, tapped[Action::Decoy as usize])
            .with(Button::Torpedo, tapped[Action::Torpedo as usize]);
        self.taps.ticks_since_shot = if fires {
            1
        } else {
            self.taps.ticks_since_shot.saturating_add(1)
        };
        controls
    }
}
