//! Turns each player's keys and gamepad into each tick's controls.

use bevy::{ecs::system::SystemParam, prelude::*};
use deflection_platform::Phase;
use deflection_rules::{Button, Controls, MAX_PLAYERS};
use deflection_store::{Action, Control, Settings};
use leafwing_input_manager::prelude::*;

use crate::{
    Controller, Party, Press, TouchControls,
    seat::{self, Pads, Seat, dead_zone},
};

/// Ticks between shots while auto-fire is held.
const AUTO_FIRE: u32 = 10;

pub(super) fn plugin(app: &mut App) {
    let map_controls = map_controls.after(seat::unplug);
    app.add_plugins(InputManagerPlugin::<Held>::default())
        .add_systems(Update, map_controls.in_set(Phase::Input));
    for player in 0..MAX_PLAYERS {
        let hands = PlayerControls {
            player,
            ..default()
        };
        app.world_mut().spawn((hands, InputMap::<Held>::default()));
    }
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

/// One player's controls. Its entity has their map, and what they hold.
#[derive(Component, Default)]
struct PlayerControls {
    player: usize,
    pad: Option<Entity>,
    /// For each action, the presses that no tick has taken yet.
    waiting: [u8; Action::ALL.len()],
    ticks_since_shot: u32,
}

fn map_controls(
    settings: Res<Settings>,
    party: Res<Party>,
    pads: Res<Pads>,
    seat: Res<Seat>,
    mut all: Query<(&mut PlayerControls, &mut InputMap<Held>)>,
) {
    for (mut hands, mut map) in &mut all {
        let member = party.members().get(hands.player);
        let is_alone = party.members().is_empty() && hands.player == 0;
        hands.pad = match member {
            Some(Controller::Pad(pad)) => Some(*pad),
            _ => seat.pad.filter(|_| is_alone),
        };
        if settings.is_changed() || party.is_changed() {
            map.clear();
            for (action, by_key, by_button) in [
                (Action::Left, Held::Left, Held::Left),
                (Action::Right, Held::Right, Held::Right),
                (Action::Fire, Held::Fire, Held::Fire),
                (Action::Thrust, Held::ThrustKey, Held::Throttle),
            ] {
                let binding = settings.bindings.of(action);
                map.insert(by_button, binding.button);
                if let Some(Controller::Keys(half)) = member {
                    map.insert(by_key, settings.shared_keys.of(*half)[action as usize]);
                } else if is_alone {
                    map.insert_one_to_many(by_key, binding.keys.iter().copied());
                }
            }
        }
        // With no pad named, leafwing would read whichever it found first.
        map.set_gamepad(pads.heard(hands.pad).unwrap_or(Entity::PLACEHOLDER));
    }
}

/// What the players at this machine are holding, and have pressed since the last tick.
#[derive(SystemParam)]
pub struct PlayerInput<'w, 's> {
    all: Query<'w, 's, (&'static mut PlayerControls, &'static ActionState<Held>)>,
    party: Res<'w, Party>,
    seat: ResMut<'w, Seat>,
    pads: Res<'w, Pads>,
    thumbs: ResMut<'w, TouchControls>,
    settings: Res<'w, Settings>,
    time: Res<'w, Time<Real>>,
}

impl PlayerInput<'_, '_> {
    /// How many are at the controls.
    pub fn count(&self) -> usize {
        self.party.members().len().max(1)
    }

    /// Keeps a press until a tick takes it.
    pub fn add_press(&mut self, press: &Press) {
        let (settings, is_alone) = (&self.settings, self.party.members().is_empty());
        let player = press.player.or(is_alone.then_some(0));
        let mut all = self.all.iter_mut();
        let Some((mut hands, _)) = all.find(|(hands, _)| Some(hands.player) == player) else {
            return;
        };
        let is_pressed = |action: &Action| match press.key().filter(|_| !is_alone) {
            Some(key) => settings.shared_keys.find(key).map(|(_, bound)| bound) == Some(*action),
            None => press.is(*action, &settings.bindings),
        };
        let is_axis = matches!(press.control, Some(Control::Axis(_)));
        for action in Action::OF_SHIP.into_iter().filter(is_pressed) {
            // Each press of a trigger counts. A tap of a turn key only has to last one tick.
            let most = match action {
                Action::Thrust if press.key().is_none() => 0,
                Action::Left | Action::Right if is_axis => 0,
                Action::Fire | Action::Decoy | Action::Torpedo => 8,
                _ => 1,
            };
            let waiting = &mut hands.waiting[action as usize];
            *waiting = (*waiting + 1).min(most);
        }
    }

    /// Drops presses that were meant for a game that has stopped.
    pub fn clear(&mut self) {
        for (mut hands, _) in &mut self.all {
            (hands.waiting, hands.ticks_since_shot) = default();
        }
    }

    /// Whether an axis of a player's pad works this action now.
    pub fn is_tilted(&self, player: usize, action: Action) -> bool {
        let hands = self.all.iter().find(|(hands, _)| hands.player == player);
        let pad = hands.and_then(|(hands, _)| hands.pad);
        let tilt = self.settings.bindings.of(action).axis;
        self.pads.is_pushed(pad, tilt)
    }

    /// A player's controls for one tick. With `fires_while_held`, each tick of a held trigger is a shot.
    pub fn take(&mut self, player: usize, fires_while_held: bool) -> Controls {
        // No other pad can take the seat while its ship is being flown.
        self.seat.last_used = self.time.elapsed();
        let (settings, mut all) = (&self.settings, self.all.iter_mut());
        let Some((mut hands, held)) = all.find(|(hands, _)| hands.player == player) else {
            return default();
        };
        // The touch controls are offered only to someone who is alone at the controls.
        let thumbs = &mut *self.thumbs;
        let mut tapped = hands.waiting.map(|waiting| waiting > 0);
        (Action::OF_SHIP.into_iter())
            .for_each(|action| tapped[action as usize] |= thumbs.take_tap(action));
        tapped[Action::Thrust as usize] |= thumbs.thrusts();
        hands.waiting = hands.waiting.map(|waiting| waiting.saturating_sub(1));
        let is_down = |action: Action, key: Held| tapped[action as usize] || held.pressed(&key);

        let keys = f32::from(is_down(Action::Left, Held::Left))
            - f32::from(is_down(Action::Right, Held::Right));
        let dead_zone = dead_zone(settings);
        let live = |amount: f32| (amount - dead_zone).max(0.0) / (1.0 - dead_zone);
        let axis = |action| settings.bindings.of(action).axis;
        let tilt = |action| live(self.pads.amount(hands.pad, axis(action)));
        let stick = tilt(Action::Left) - tilt(Action::Right) + thumbs.turn();
        let pull = live(held.clamped_button_value(&Held::Throttle));
        let throttle = pull.max(tilt(Action::Thrust));
        // A thumb cannot tap as a finger can, so it always has auto-fire.
        let has_thumb = thumbs.holds(Action::Fire);
        let is_due = (settings.auto_fire || has_thumb) && hands.ticks_since_shot >= AUTO_FIRE;
        let is_held =
            held.pressed(&Held::Fire) || self.pads.is_pushed(hands.pad, axis(Action::Fire));
        let repeats = (fires_while_held || is_due) && (is_held || has_thumb);
        let fires = tapped[Action::Fire as usize] || repeats;
        let idle = if fires { 0 } else { hands.ticks_since_shot };
        hands.ticks_since_shot = idle.saturating_add(1);
        Controls::new(keys + stick, throttle)
            .with(Button::Thrust, is_down(Action::Thrust, Held::ThrustKey))
            .with(Button::Fire, fires)
            .with(Button::Hyperspace, tapped[Action::Hyperspace as usize])
            .with(Button::Decoy, tapped[Action::Decoy as usize])
            .with(Button::Torpedo, tapped[Action::Torpedo as usize])
            .with(Button::Deflect, tapped[Action::Deflect as usize])
    }
}
