//! Where players at this machine take their seats. Held keys light up, since a plain keyboard drops
//! some combinations, and this is the place to find out which.

use bevy::ecs::system::SystemParam;
use deflection_canvas::Align;
use deflection_draw::player_shape;
use deflection_game::MAX_PLAYERS;
use deflection_input::{Controller, Device, KeyNames, Party, PlayerInput, button_name};
use deflection_store::{Control, Half};
use deflection_ui::{Drawing, KeyMode};

use super::{TogetherChoices, keys::key_name};
use crate::{campaign::seat_summary, prelude::*};

/// A seat's box, the space between two, and the height of a line in one.
const SEAT: Vec2 = Vec2::new(198.0, 262.0);
const GAP: f32 = 10.0;
const LINE: f32 = 23.0;
/// The key and the button that lead to the keys.
const KEYS: (KeyCode, GamepadButton) = (KeyCode::Tab, GamepadButton::Select);

pub(super) fn plugin(app: &mut App) {
    let close = |mut party: ResMut<Party>| party.room = 0;
    app.add_screen(Screen::Join, Backdrop::PAGE, (seats, buttons).chain())
        .add_systems(OnExit(Screen::Join), close);
}

/// The fewest who must join, and the player that each would be: in the game in play, or in one to come.
fn places(game: &CurrentGame, online: &Online) -> (usize, Vec<usize>) {
    match (&game.kind, &online.peer) {
        (GameKind::Demo, Some(peer)) => (0, crate::online::seats_for(peer)),
        (GameKind::Demo, None) => (2, Vec::from_iter(0..MAX_PLAYERS)),
        (GameKind::Online(started), _) => (game.people(), started.players.clone()),
        _ => {
            let people =
                (0..game.ships()).take_while(|seat| *seat == 0 || game.computer(*seat).is_none());
            (game.people(), people.collect())
        }
    }
}

/// What is held down on each device.
#[derive(SystemParam)]
struct Held<'w, 's> {
    keys: Res<'w, ButtonInput<KeyCode>>,
    pads: Query<'w, 's, &'static Gamepad>,
    input: PlayerInput<'w, 's>,
    settings: Res<'w, Settings>,
}

impl Held<'_, '_> {
    /// For each of a ship's actions, the name of what works it, and whether that is held.
    fn of(&self, player: usize, controller: Controller, names: &KeyNames) -> [(String, bool); 8] {
        Action::OF_SHIP.map(|action| match controller {
            Controller::Keys(half) => {
                let key = self.settings.shared_keys.of(half)[action as usize];
                (key_name(key, names), self.keys.pressed(key))
            }
            Controller::Pad(pad) | Controller::Unplugged(pad) => {
                let button = self.settings.bindings.of(action).button;
                let is_pressed = self.pads.get(pad).is_ok_and(|pad| pad.pressed(button));
                let is_tilted = self.input.is_tilted(player, action);
                (button_name(button), is_pressed || is_tilted)
            }
        })
    }
}

fn seats(
    mut ui: Ui,
    party: Res<Party>,
    held: Held,
    game: NonSend<CurrentGame>,
    online: NonSend<Online>,
) {
    let (_, players) = places(&game, &online);
    ui.title(TextStyle::HEADING, "Who is playing?");
    if *ui.prompts.device == Device::Touch {
        ui.title(
            TextStyle::QUIET,
            "Each player needs a gamepad, or half of a keyboard.",
        );
    }
    let mut free =
        (Half::BOTH.into_iter()).filter(|half| !party.members().contains(&Controller::Keys(*half)));
    let names = &ui.prompts.names;
    let size = Vec2::new((SEAT.x + GAP) * players.len() as f32, SEAT.y + GAP);
    let drawing = Drawing::new(size, |canvas| {
        for (person, &player) in players.iter().enumerate() {
            let x = (person as f32 + 0.5) * (SEAT.x + GAP) - size.x / 2.0;
            let area = Rect::from_center_size(Vec2::X * x, SEAT);
            match party.members().get(person) {
                Some(&member) => {
                    let controls = held.of(person, member, names);
                    taken(canvas, area, player, member, &controls);
                }
                None => {
                    let fire = |half| held.settings.shared_keys.of(half)[Action::Fire as usize];
                    let key = free.next().map(|half| key_name(fire(half), names));
                    empty(canvas, area, key);
                }
            }
        }
    });
    ui.drawing(drawing);
    let ships: Vec<_> = (players.iter())
        .map_while(|&player| Some((player, seat_summary(&game, player)?)))
        .collect();
    for (player, ship) in &ships {
        ui.text(TextStyle::new(10.0, palette::player(*player).thin()), ship);
    }
    if !ui.is_short() && ships.is_empty() && *ui.prompts.device != Device::Touch {
        let advice = "Some keyboards miss keys held together. Change any that stay dark.";
        ui.title(TextStyle::QUIET.sized(10.0), advice);
    }
}

fn taken(
    canvas: &mut Canvas,
    area: Rect,
    player: usize,
    member: Controller,
    controls: &[(String, bool)],
) {
    let pen = palette::player(player);
    canvas.rectangle(area, pen.thin());
    let (left, right, mut y) = (area.min.x + 12.0, area.max.x - 12.0, area.max.y - 28.0);
    let ship = Vec2::new(left + 16.0, y - 10.0);
    canvas.icon(player_shape(player), ship, Vec2::Y * 17.0, pen);
    let title = format!("Player {}", player + 1);
    canvas.text(Vec2::new(right, y), Align::Right, 14.0, pen, &title);
    let (device, device_pen) = match member {
        Controller::Keys(Half::Left) => ("Left keys", palette::QUIET),
        Controller::Keys(Half::Right) => ("Right keys", palette::QUIET),
        Controller::Pad(_) => ("Pad", palette::QUIET),
        Controller::Unplugged(_) => ("Unplugged", palette::DANGER.thin()),
    };
    let under = Vec2::new(right, y - LINE);
    canvas.text(under, Align::Right, 10.0, device_pen, device);
    y -= 2.0 * LINE;
    for (action, (control, is_held)) in Action::OF_SHIP.iter().zip(controls) {
        y -= LINE;
        let line = Rect::new(left, y - LINE / 2.0, right, y + LINE / 2.0);
        let (name, key) = if *is_held {
            let frame = Rect::new(left - 6.0, line.min.y + 1.0, right + 6.0, line.max.y - 1.0);
            canvas.rectangle(frame, pen);
            (pen, pen.wide(2.6))
        } else {
            (palette::QUIET, palette::TEXT.thin())
        };
        let width = canvas.text_in(line, Align::Left, 9.0, name, &format!("{action:?}"));
        let rest = Rect::new(left + width + 8.0, line.min.y, right, line.max.y);
        canvas.text_in(rest, Align::Right, 11.0, key, control);
    }
}

/// A free seat, with the key that would take it if a half of the keyboard is free too.
fn empty(canvas: &mut Canvas, area: Rect, key: Option<String>) {
    canvas.rectangle(area, palette::QUIET.dim(0.4));
    let lines = match &key {
        Some(key) => ["To join, press", key, "or a pad's button"],
        None => ["To join, press", "a button", "on a pad"],
    };
    for (index, words) in lines.into_iter().enumerate() {
        let middle = area.center() + Vec2::Y * 30.0 * (1.0 - index as f32);
        let line = Rect::from_center_size(middle, Vec2::new(SEAT.x - 20.0, LINE));
        let (size, pen) = [(10.0, palette::QUIET), (16.0, palette::TEXT)][index % 2];
        canvas.text_in(line, Align::Centre, size, pen, words);
    }
}

fn buttons(
    mut commands: Commands,
    mut ui: Ui,
    mut navigator: Navigator,
    mut party: ResMut<Party>,
    mut plan: ResMut<TogetherChoices>,
    game: NonSend<CurrentGame>,
    online: NonSend<Online>,
) {
    // Any key may be someone's, so none moves through a menu here.
    ui.set_key_mode(KeyMode::Typing);
    let (fewest, players) = places(&game, &online);
    let (most, joined) = (players.len(), party.members().len());
    if party.room != most {
        party.room = most;
    }
    let press = ui.press();
    let mut is_pressed = |key, button, label: &str| {
        let controls = [Control::Key(key), Control::Button(button)].map(Some);
        ui.shortcut(Shortcut::Either(key, button), label)
            || press.is_some_and(|press| controls.contains(&press.control))
    };
    let wants_keys = is_pressed(KEYS.0, KEYS.1, "Change keys");
    let wants_fewer = is_pressed(KeyCode::Backspace, GamepadButton::East, "Leave");
    let wants_on = is_pressed(KeyCode::Enter, GamepadButton::Start, "Continue");
    let is_stranger = press.is_some_and(|press| {
        press.nav == Some(Nav::Back) && press.key().is_none() && press.player.is_none()
    });
    let wants_out = ui.shortcut(Shortcut::Key(KeyCode::Escape), "Back")
        || press.and_then(|press| press.key()) == Some(KeyCode::Escape)
        || is_stranger;

    let (status, pen) = match fewest.saturating_sub(joined) {
        0 => ("Continue when everyone is in".to_owned(), palette::PATH),
        1 => ("One more player is needed".to_owned(), palette::TEXT.thin()),
        more => (format!("{more} players are needed"), palette::TEXT.thin()),
    };
    ui.title(TextStyle::new(13.0, pen), &status);
    let is_in_game = !matches!(game.kind, GameKind::Demo);
    if wants_out && is_in_game {
        navigator.open_from(Screen::Playing, Screen::Pause);
    } else if !is_in_game && online.peer.is_some() && (wants_out || wants_on) {
        // Someone who is alone has the whole keyboard.
        if wants_out || joined < 2 {
            *party = default();
        }
        navigator.back();
    } else if wants_out {
        navigator.back();
    } else if wants_keys {
        navigator.open(Screen::SharedKeys);
    } else if wants_fewer {
        // A pad gives up its own seat. The keyboard frees the last.
        let own = press
            .filter(|press| press.key().is_none())
            .and_then(|press| press.player);
        party.leave(own.unwrap_or(joined.saturating_sub(1)));
        // A second press would free another seat, or leave the page.
        commands.queue(deflection_ui::forget_page);
    } else if wants_on && is_in_game && joined.max(1) >= fewest {
        navigator.go_to(Screen::Playing);
    } else if wants_on && joined >= fewest {
        plan.game.people = joined;
        navigator.open(Screen::TogetherGames);
    }
}
