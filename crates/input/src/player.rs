//! Turns each player's keys, mouse, gamepad and thumbs into each tick's controls.

use bevy::{ecs::system::SystemParam, prelude::*};
use deflection_platform::Phase;
use deflection_rules::{Button, Controls, MAX_PLAYERS};
use deflection_store::{Action, Control, Settings, Steering, Tilt};
use leafwing_input_manager::prelude::*;

use crate::{
    Controller, Helm, MouseAim, Party, Press, TouchControls,
    seat::{self, Pads, Seat, dead_zone},
};

/// Ticks between shots while auto-fire is held.
const AUTO_FIRE: u32 = 10;
/// The two axes of each stick.
const STICKS: [[GamepadAxis; 2]; 2] = [
    [GamepadAxis::LeftStickX, GamepadAxis::LeftStickY],
    [GamepadAxis::RightStickX, GamepadAxis::RightStickY],
];
/// A stick points only from this share of its travel, so that the ship does not follow it as it springs back.
const POINTING: f32 = 0.4;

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

/// The controls that act for as long as they are held, as leafwing's actions.
#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Held {
    Left,
    Right,
    Fire,
    ThrustKey,
    /// The thrust button, which on most gamepads is analogue.
    Throttle,
    /// The axis that an action is bound to.
    Axis(GamepadAxis),
    /// One of the [`STICKS`], if it points.
    Stick(usize),
}

impl Actionlike for Held {
    fn input_control_kind(&self) -> InputControlKind {
        match self {
            Self::Axis(_) => InputControlKind::Axis,
            Self::Stick(_) => InputControlKind::DualAxis,
            _ => InputControlKind::Button,
        }
    }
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
            map_axes(&mut map, &settings);
            if is_alone && settings.steering == Steering::Point {
                map.insert(Held::Fire, MouseButton::Left)
                    .insert(Held::ThrustKey, MouseButton::Right);
            }
        }
        // With no pad named, leafwing would read whichever it found first.
        map.set_gamepad(pads.heard(hands.pad).unwrap_or(Entity::PLACEHOLDER));
    }
}

/// While pointing, a stick points unless something other than turning is bound to it.
fn map_axes(map: &mut InputMap<Held>, settings: &Settings) {
    let dead_zone = dead_zone(settings);
    let axis = |action: &Action| Some(settings.bindings.of(*action).axis.axis()?.0);
    let points = settings.steering == Steering::Point;
    let is_used = |action: &&Action| !(points && matches!(action, Action::Left | Action::Right));
    let bound = Vec::from_iter(Action::ALL.iter().filter(is_used).filter_map(axis));
    for axis in &bound {
        let input = GamepadControlAxis::new(*axis).with_deadzone_symmetric(dead_zone);
        map.insert_axis(Held::Axis(*axis), input);
    }
    for (index, stick) in [GamepadStick::LEFT, GamepadStick::RIGHT]
        .into_iter()
        .enumerate()
    {
        if points && !STICKS[index].iter().any(|axis| bound.contains(axis)) {
            map.insert_dual_axis(
                Held::Stick(index),
                stick.with_circle_deadzone_unscaled(dead_zone.max(POINTING)),
            );
        }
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
    mouse: ResMut<'w, MouseAim>,
    settings: Res<'w, Settings>,
    time: Res<'w, Time<Real>>,
}

impl PlayerInput<'_, '_> {
    /// How many people are at this machine's controls.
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
        self.mouse.clicked = default();
        for (mut hands, _) in &mut self.all {
            (hands.waiting, hands.ticks_since_shot) = default();
        }
    }

    /// Whether an axis of a player's pad works this action now.
    pub fn is_tilted(&self, player: usize, action: Action) -> bool {
        let tilt = self.settings.bindings.of(action).axis;
        self.pads.is_pushed(self.pad(player), tilt)
    }

    /// A player's gamepad, if they have one.
    pub fn pad(&self, player: usize) -> Option<Entity> {
        self.all
            .iter()
            .find(|(hands, _)| hands.player == player)?
            .0
            .pad
    }

    /// A player's controls for one tick. With `fires_while_held`, each tick of a held trigger is a shot.
    pub fn take(&mut self, player: usize, helm: Option<Helm>, fires_while_held: bool) -> Controls {
        // No other pad can take the seat while its ship is being flown.
        self.seat.last_used = self.time.elapsed();
        let (settings, mut all) = (&self.settings, self.all.iter_mut());
        let Some((mut hands, held)) = all.find(|(hands, _)| hands.player == player) else {
            return default();
        };
        // The touch controls are offered only to someone who is alone at the controls.
        let thumbs = &mut *self.thumbs;
        let mut tapped = hands.waiting.map(|waiting| waiting > 0);
        (Action::OF_SHIP.into_iter()).for_each(|action| {
            tapped[action as usize] |=
                thumbs.take_tap(action) | std::mem::take(&mut self.mouse.clicked[action as usize])
        });
        tapped[Action::Thrust as usize] |= thumbs.thrusts();
        hands.waiting = hands.waiting.map(|waiting| waiting.saturating_sub(1));
        let is_down = |action: Action, key: Held| tapped[action as usize] || held.pressed(&key);

        let keys = f32::from(is_down(Action::Left, Held::Left))
            - f32::from(is_down(Action::Right, Held::Right));
        let dead_zone = dead_zone(settings);
        let live = |amount: f32| (amount - dead_zone).max(0.0) / (1.0 - dead_zone);
        let axis = |action| settings.bindings.of(action).axis;
        let tilt = |action| {
            let bound: Tilt = axis(action);
            match bound.axis() {
                Some((axis, _)) if self.pads.rests_at_an_end(hands.pad, axis) => {
                    live(self.pads.amount(hands.pad, bound))
                }
                Some((axis, sign)) => (held.value(&Held::Axis(axis)) * sign).max(0.0),
                None => 0.0,
            }
        };
        let mut turn = keys + tilt(Action::Left) - tilt(Action::Right) + thumbs.turn();
        let rests_in_the_middle = |stick: &usize| {
            !STICKS[*stick]
                .iter()
                .any(|axis| self.pads.rests_at_an_end(hands.pad, *axis))
        };
        let sticks = (0..STICKS.len())
            .rev()
            .filter(rests_in_the_middle)
            .map(|stick| held.axis_pair(&Held::Stick(stick)));
        let way = sticks.chain(thumbs.way()).find(|way| *way != Vec2::ZERO);
        self.mouse.cursor.take_if(|_| turn != 0.0 || way.is_some());
        if let Some((helm, way)) = helm.zip(way.or(self.mouse.way())).filter(|_| turn == 0.0) {
            turn = helm.turn_toward(way);
        }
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
        Controls::new(turn, throttle)
            .with(Button::Thrust, is_down(Action::Thrust, Held::ThrustKey))
            .with(Button::Fire, fires)
            .with(Button::Hyperspace, tapped[Action::Hyperspace as usize])
            .with(Button::Decoy, tapped[Action::Decoy as usize])
            .with(Button::Torpedo, tapped[Action::Torpedo as usize])
            .with(Button::Deflect, tapped[Action::Deflect as usize])
    }
}
