//! What is on the ships: a page of its own, where a refit removes things, and the pause menu's part.

use deflection_draw::SectorLook;
use deflection_game::{
    frame::Frame,
    run::{Pick, RunShip, sector_in_words},
};
use deflection_ui::Card;

use super::{
    CARDS, Panel,
    dossier::mod_names,
    mods::{enemy_in_words, family_pen},
    ship_sheet::{ShipSheet, build, effect, model_name, ranked_name, standing},
};
use crate::{game_over::whose, prelude::*};

pub(super) fn plugin(app: &mut App) {
    let enter = |mut commands: Commands, game: NonSend<CurrentGame>| {
        commands.insert_resource(Whose(player_in_turn(&game)));
    };
    app.add_systems(OnEnter(Screen::Ship), enter)
        .add_screen(Screen::Ship, Backdrop::PAGE, page);
}

/// The player whose ship the page shows.
#[derive(Resource)]
struct Whose(usize);

/// The player who has a choice to make, or else the one at the controls.
fn player_in_turn(game: &CurrentGame) -> usize {
    game.offer().map_or(game.own_player(), |offer| offer.player)
}

fn captured(frame: &Frame) -> &[String] {
    frame.run.as_ref().map_or(&[], |run| &run.captured)
}

/// Says which ship a seat has, if the game is the campaign.
pub fn seat_summary(game: &CurrentGame, player: usize) -> Option<String> {
    let current = game.active()?;
    let (rules, ship) = (current.setup.rules(), ship_now(current.frame(), player)?);
    let (name, build) = (model_name(rules, &ship), build(rules, &ship));
    Some(format!(
        "Player {}: {name} · {build} · {}",
        player + 1,
        standing(rules, &ship)
    ))
}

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
    mut shown: ResMut<Whose>,
    focus: Res<Focus>,
) {
    let player = shown.0;
    let current =
        (game.active()).and_then(|current| Some((current, ship_now(current.frame(), player)?)));
    let Some((current, ship)) = current else {
        return navigator.back();
    };
    let rules = current.setup.rules();
    ui.make_room_for_panel(CARDS);
    ui.heading(&format!("{}Your ship", whose(game.ships(), player)));
    if game.ships() > 1 {
        let players = Vec::from_iter(0..game.ships());
        ui.tabs("player", &players, &mut shown.0, |player| {
            format!("Player {}", player + 1)
        });
    }
    ui.title(TextStyle::RESULT, &standing(rules, &ship));

    let (mut chosen, mut previewed) = (None, ship.clone());
    for (row, (key, component)) in ship.components.iter().zip(rules.fitted(&ship)).enumerate() {
        let mut card = (Card::new(ranked_name(&ship, key, component))
            .subtitle(component.slot().name()))
        .text(&component.about, palette::TEXT);
        if ship.rank(key) > 1 {
            card = card.text(component.rank_in_words(ship.rank(key)), palette::SUN.thin());
        }
        let removal = Pick::Remove {
            component: key.clone(),
        };
        let can_go = game
            .offer()
            .is_some_and(|offer| offer.player == player && offer.options.contains(&removal));
        if can_go {
            let mut after = ship.clone();
            after.components.remove(row);
            let effect = effect(rules, &ship, &after).join(" · ");
            card = card.tag(
                format!("Sell for {}", rules.resale(&ship, key)),
                palette::TEXT,
            );
            if !effect.is_empty() {
                card = card.text(format!("Without it: {effect}"), palette::PATH);
            }
            if row == focus.row {
                previewed = after;
            }
        }
        if ui.card_that_asks(card, can_go.then_some("Sell it?"), false) && can_go {
            chosen = Some(removal);
        }
    }
    for (_, own) in rules.in_force(&ship.mods) {
        let (family, pen) = match own.family.as_str() {
            "" => ("combination", palette::SUN),
            family => (family, family_pen(family, rules)),
        };
        ui.card(
            Card::new(&own.name)
                .tag(family, pen)
                .text(&own.about, palette::TEXT),
        );
    }
    if let Some(run) = &current.frame().run {
        let levels = rules
            .levels
            .iter()
            .take(run.level as usize)
            .map(|level| &level.about);
        let bargains = run
            .bargains
            .iter()
            .filter_map(|key| rules.bargains.get(key))
            .filter_map(|bargain| bargain.enemy.as_ref().and(Some(&bargain.about)));
        let enemy = enemy_in_words(run, rules);
        let lines: Vec<_> = [&enemy]
            .into_iter()
            .chain(levels)
            .chain(bargains)
            .filter(|line| !line.is_empty())
            .collect();
        if !lines.is_empty() {
            ui.card(
                (lines.into_iter()).fold(Card::new("The enemy"), |card, line| {
                    card.text(line, palette::EXHAUST.thin())
                }),
            );
        }
    }
    *panel = Panel::Ship(ShipSheet::of_change(
        rules,
        captured(current.frame()),
        [&ship, &previewed],
        player,
    ));
    if let Some(pick) = &chosen {
        game.choose(pick);
    }
    if ui.back() || chosen.is_some() {
        navigator.back();
    }
}

/// Says on the pause menu what the sector's job is, and shows the ship's components beside it. If that leaves
/// a ship or a mod undescribed, it gives the note for a row that leads to them.
pub fn pause_summary(ui: &mut Ui, game: &CurrentGame, panel: &mut Panel) -> Option<String> {
    let current = game.active()?;
    if let Some(sector) = current.frame().sector {
        let look = SectorLook::of(sector.kind);
        let place = format!("{}: {}", sector_in_words(sector.number), look.title);
        ui.title(TextStyle::RESULT.sized(13.0), &place);
        ui.title(TextStyle::PLAIN.sized(11.0), &look.job);
        if !ui.is_short() {
            ui.title(TextStyle::QUIET.sized(10.0), &look.hint);
        }
    }
    let player = player_in_turn(game);
    let ship = ship_now(current.frame(), player)?;
    let has_room = !ui.is_short() && ui.is_wide() && ui.make_room_for_panel(0.45);
    if has_room {
        *panel = Panel::Build(ShipSheet::new(current.setup.rules(), &[], &ship, player));
    }
    let note = match &ship.mods[..] {
        [] => String::new(),
        [_] => format!(
            "Read about your mod, {}.",
            mod_names(current.setup.rules(), &ship)
        ),
        mods => format!("Read about your {} mods.", mods.len()),
    };
    (!has_room || game.ships() > 1 || !ship.mods.is_empty()).then_some(note)
}
