//! What is on the ships: a page of its own, where a refit removes things, and the pause menu's part.

use deflection_draw::SectorLook;
use deflection_game::{
    frame::Frame,
    run::{Pick, RunShip, SECTORS},
};
use deflection_ui::Card;

use super::{
    CARDS, Panel,
    ship_sheet::{ShipSheet, effect, standing},
};
use crate::{game_over::whose, prelude::*};

pub(super) fn plugin(app: &mut App) {
    let forget = |mut asked: ResMut<Asked>| asked.0 = None;
    app.init_resource::<Asked>()
        .add_systems(OnEnter(Screen::Ship), forget)
        .add_screen(Screen::Ship, Backdrop::PAGE, page);
}

/// The row that has been pressed once, and is removed by a second press.
#[derive(Resource, Default)]
struct Asked(Option<usize>);

/// A player's ship as it is in this tick, if the game is the campaign.
pub(super) fn ship_now(frame: &Frame, player: usize) -> Option<RunShip> {
    let saved = frame.run.as_ref()?.ships.get(player)?.clone();
    let gear = frame.players.get(player)?.gear.as_ref();
    Some(match gear.filter(|_| frame.offers.is_empty()) {
        Some(gear) => RunShip {
            damage: gear.full_hull.saturating_sub(gear.hull),
            salvage: gear.salvage,
            ..saved
        },
        None => saved,
    })
}

fn page(
    mut ui: Ui,
    mut navigator: Navigator,
    mut game: NonSendMut<CurrentGame>,
    mut panel: ResMut<Panel>,
    mut asked: ResMut<Asked>,
    focus: Res<Focus>,
) {
    let player = game.offer().map_or(game.own_player(), |offer| offer.player);
    let shown = (game.active())
        .and_then(|current| Some((current.setup.rules(), ship_now(current.frame(), player)?)));
    let Some((rules, ship)) = shown else {
        return navigator.back();
    };
    asked.0.take_if(|row| *row != focus.row);
    ui.make_room_for_panel(CARDS);
    ui.heading(&format!("{}your ship", whose(game.ships(), player)));
    ui.title(TextStyle::RESULT, &standing(rules, &ship));

    let (mut chosen, mut previewed) = (None, ship.clone());
    for (row, (key, component)) in ship.components.iter().zip(rules.fitted(&ship)).enumerate() {
        let mut card = (Card::new(&component.name).subtitle(component.slot().name()))
            .text(&component.about, palette::TEXT);
        let removal = Pick::Remove {
            component: key.clone(),
        };
        let can_go = game
            .offer()
            .is_some_and(|offer| offer.options.contains(&removal));
        if can_go {
            let mut after = ship.clone();
            after.components.remove(row);
            let effect = effect(rules, &ship, &after).join(" · ");
            card = if asked.0 == Some(row) {
                card.tag("Throw it away?", palette::EXHAUST)
            } else {
                card.tag("Remove", palette::TEXT)
            };
            if !effect.is_empty() {
                card = card.text(format!("Without it: {effect}"), palette::PATH);
            }
            if row == focus.row {
                previewed = after;
            }
        }
        if ui.card(card) && can_go && asked.0.replace(row) == Some(row) {
            chosen = Some(removal);
        }
    }
    *panel = Panel::Ship(ShipSheet::of_change(rules, [&ship, &previewed], player));
    if let Some(pick) = &chosen {
        game.choose(pick);
    }
    if ui.back() || chosen.is_some() {
        navigator.back();
    }
}

/// Says on the pause menu what the sector's job is, and shows the ship's components beside it. Gives
/// true if there is a ship to describe and no room for that.
pub fn pause_summary(ui: &mut Ui, game: &CurrentGame, panel: &mut Panel) -> bool {
    let Some(current) = game.active() else {
        return false;
    };
    if let Some(sector) = current.frame().sector {
        let look = SectorLook::of(sector.kind);
        let place = format!("Sector {} of {SECTORS}: {}", sector.number, look.title);
        ui.title(TextStyle::RESULT.sized(13.0), &place);
        ui.title(TextStyle::PLAIN.sized(11.0), &look.job);
        if !ui.is_short() {
            ui.title(TextStyle::QUIET.sized(10.0), &look.hint);
        }
    }
    let player = game.offer().map_or(game.own_player(), |offer| offer.player);
    let Some(ship) = ship_now(current.frame(), player) else {
        return false;
    };
    let has_room = !ui.is_short() && ui.is_wide() && ui.make_room_for_panel(0.45);
    if has_room {
        *panel = Panel::Build(ShipSheet::new(current.setup.rules(), &ship, player));
    }
    !has_room
}
