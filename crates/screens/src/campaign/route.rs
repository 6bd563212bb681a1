//! The choice of a route to the next sector.

use deflection_canvas::Pen;
use deflection_draw::{SectorLook, sector_emblem};
use deflection_game::{
    rules::Rules,
    run::{Pick, Route, Run, Stop, act_of, sector_in_words},
};
use deflection_ui::{Card, Drawing};

use super::{
    CARDS, Panel,
    act_map::act_map,
    offer_pause,
    ship_sheet::{ShipSheet, standing},
};
use crate::{game_over::whose, prelude::*};

/// The radius of the emblem on a card.
const EMBLEM: f32 = 30.0;

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::Route, Backdrop::PAGE, route);
}

fn route(
    mut ui: Ui,
    mut navigator: Navigator,
    mut game: NonSendMut<CurrentGame>,
    mut panel: ResMut<Panel>,
    focus: Res<Focus>,
) {
    let Some(waiting) = game.waiting() else {
        return;
    };
    let (rules, player, sector) = (waiting.rules, waiting.offer.player, waiting.run.sector);
    ui.make_room_for_panel(CARDS);
    *panel = Panel::Ship(ShipSheet::new(
        rules,
        &waiting.run.captured,
        waiting.ship,
        player,
    ));

    ui.align_top();
    let title = format!("{}Choose a route", whose(game.ships(), player));
    ui.title(TextStyle::HEADING.sized(22.0), &title);
    let place = format!("Act {} · {}", act_of(sector), sector_in_words(sector));
    let line = format!("{place} · {}", standing(rules, waiting.ship));
    ui.title(TextStyle::RESULT.sized(12.0), &line);
    if let Some(news) = new_act(waiting.run) {
        ui.title(TextStyle::new(12.0, palette::SUN), &news);
    }
    // The cards stand in the order of the map's lanes, so that Down moves down both.
    let mut routes: Vec<_> = (waiting.offer.options.iter())
        .filter_map(|pick| match pick {
            Pick::Route(route) => Some(route),
            _ => None,
        })
        .collect();
    routes.sort_by_key(|route| route.lane);
    let focused = routes.get(focus.row).copied();
    let lane = if ui.is_short() { 33.0 } else { 60.0 };
    ui.drawing(act_map(&waiting, focused, lane));
    let prize = (waiting.run.prize.as_ref()).and_then(|key| rules.components.get(key));
    if let Some(prize) = prize {
        let mut prices =
            (0..game.ships()).map(|player| waiting.run.price_of_spare_prize(player, rules));
        let how = match prices.find_map(|price| price) {
            None => "It is free in the next refit.".to_owned(),
            Some(price) if game.ships() == 1 => {
                format!("You have one, so the next refit pays you {price} salvage.")
            }
            Some(price) => {
                format!("It is free in the next refit, and whoever has one gets {price} salvage.")
            }
        };
        let news = format!("You won: {}. {how}", prize.name);
        ui.title(TextStyle::new(10.0, palette::SUN.thin()), &news);
    }
    let mut chosen = None;
    for route in routes {
        if ui.card(card(route, rules)) {
            chosen = Some(Pick::Route(route.clone()));
        }
    }
    ui.text(
        TextStyle::QUIET.sized(9.0),
        "With a higher threat, enemies are quicker and there is more to destroy.",
    );
    if !ui.is_short() {
        ui.text(
            TextStyle::QUIET.sized(9.0),
            "On the map, a crown marks elites, a gem a trader, a cross a derelict and a mask a bargain.",
        );
    }
    offer_pause(&mut ui, &mut navigator);
    if let Some(pick) = chosen {
        game.choose(&pick);
    }
}

/// What is said when a boss has fallen.
fn new_act(run: &Run) -> Option<String> {
    let boss = run.route.as_ref().filter(|last| last.kind.is_boss())?;
    let outlook = match act_of(run.sector) {
        2 => "A planet is yours, and its neighbours have ordered thicker hulls.",
        3 => "Two planets are yours. The warlord has been taking notes.",
        _ => "There is always another planet.",
    };
    Some(format!(
        "You have beaten {}. {outlook}",
        SectorLook::of(boss.kind).title.to_lowercase()
    ))
}

fn card(route: &Route, rules: &Rules) -> Card {
    let look = SectorLook::of(route.kind);
    let emblem = Drawing::new(Vec2::splat(2.0 * EMBLEM + 6.0), |canvas| {
        sector_emblem(canvas, route.kind, Vec2::ZERO, EMBLEM, 1.0)
    });
    let (threat, pen) = threat(route.threat);
    let threat = if route.elite { "Elites" } else { threat };
    let mut card = (Card::new(&look.title).picture(emblem))
        .tag(threat, pen)
        .text(&look.job, palette::TEXT);
    if route.kind.is_boss() {
        card = card.text(format!("Boss: {}", look.hint), palette::EXHAUST);
    }
    let stop = route.stop.map(|stop| match stop {
        Stop::Trader => "a trader, with more on sale for less".into(),
        Stop::Derelict => format!("a derelict, which repairs {} hull", Stop::PLATING),
        Stop::Bargain => "someone with a bargain".into(),
    });
    let stop = stop.map(|stop| format!("On the way: {stop}."));
    card = card.text(stop.unwrap_or_default(), palette::GOAL.thin());
    let extra = if route.elite { " + one more mod" } else { "" };
    let extra = if route.kind.is_boss() {
        " + its wreck"
    } else {
        extra
    };
    let reward = format!("Reward: {} salvage{extra}", route.salvage);
    match (route.component.as_ref()).and_then(|key| rules.components.get(key)) {
        Some(prize) => {
            let reward = format!("{reward} + {} ({})", prize.name, prize.slot());
            card.text(reward, palette::PATH)
                .note(format!("{}: {}", prize.name, prize.about))
        }
        None => card.text(reward, palette::PATH),
    }
}

/// A threat in words, and their pen.
pub(super) fn threat(threat: u32) -> (&'static str, Pen) {
    match threat {
        0 => ("Gentle", palette::PATH.wide(1.9)),
        1 => ("Low threat", palette::PATH.wide(1.9)),
        2 => ("Medium threat", palette::EXHAUST),
        _ => ("High threat", palette::DANGER),
    }
}
