//! The refit. A row keeps its place when it has been used, so that a second press buys nothing else.

use deflection_draw::SectorLook;
use deflection_game::run::{Pick, RunShip, TOP_RANK, sector_in_words};
use deflection_input::Device;
use deflection_play::{GameReport, Waiting};
use deflection_ui::{Card, forget_page};

use super::{
    CARDS, Panel,
    news::News,
    offer_pause,
    ship_sheet::{ShipSheet, effect, emblem, figures, hull, icon, ranked_name, standing},
};
use crate::{game_over::whose, prelude::*};

/// What launches from any row.
const LAUNCH: Shortcut = Shortcut::Either(KeyCode::KeyL, GamepadButton::North);
const REPAIR_ALL: Shortcut = Shortcut::Either(KeyCode::KeyR, GamepadButton::West);
/// The most figures on a card. The ship's panel has the rest.
const MOST_CHANGES: usize = 2;

pub(super) fn plugin(app: &mut App) {
    let forget = |mut shelf: ResMut<Shelf>| *shelf = default();
    let forget = forget.run_if(on_message::<GameReport>);
    app.init_resource::<Shelf>()
        .add_screen(Screen::Refit, Backdrop::PAGE, refit)
        .add_systems(Update, forget.in_set(Phase::Layout));
}

/// What one player's refit has had on sale.
#[derive(Resource, Default)]
struct Shelf {
    /// The sector that it comes before, and the player.
    refit: Option<(u32, usize)>,
    /// The keys of the components, with the prize first.
    components: Vec<String>,
    /// The bargain that has been offered, if any has.
    bargain: Option<String>,
    /// Whether the hull is being repaired, a point in each tick, for as far as the salvage goes.
    is_repairing: bool,
}

impl Shelf {
    /// Adds whatever is newly on sale. Says whether this is another refit than before.
    fn restock(&mut self, waiting: &Waiting) -> bool {
        let refit = Some((waiting.run.sector, waiting.offer.player));
        let is_new = self.refit != refit;
        if is_new {
            *self = Self { refit, ..default() };
        }
        self.bargain = self.bargain.take().or(waiting.ship.bargain.clone());
        let mut stock: Vec<_> = waiting.offer.stock.iter().collect();
        stock.sort_by_key(|(_, price)| *price > 0);
        for (key, _) in stock {
            if !self.components.contains(key) {
                self.components.push(key.clone());
            }
        }
        is_new
    }
}

/// A row, what pressing it chooses, and the ship that this would leave.
struct Choice {
    card: Card,
    pick: Option<Pick>,
    /// The question that a first press asks, if it takes two.
    question: Option<String>,
    after: RunShip,
}

fn refit(
    mut commands: Commands,
    mut ui: Ui,
    mut navigator: Navigator,
    mut game: NonSendMut<CurrentGame>,
    mut panel: ResMut<Panel>,
    mut shelf: ResMut<Shelf>,
    mut focus: ResMut<Focus>,
    mut news: ResMut<News>,
) {
    let Some(waiting) = game.waiting() else {
        return;
    };
    let (rules, ship, player) = (waiting.rules, waiting.ship, waiting.offer.player);
    if shelf.restock(&waiting) {
        *focus = default();
        // One player's refit follows another's on the same screen.
        commands.queue(forget_page);
        // The focus begins on "Your ship", where one more press spends nothing, unless there is a gift.
        if unclaimed_prize(&waiting).is_some() {
            focus.move_to(1 + usize::from(shelf.bargain.is_some()));
        }
    }
    ui.make_room_for_panel(CARDS);
    let title = format!("{}Refit", whose(game.ships(), player));
    ui.align_top();
    ui.title(TextStyle::HEADING.sized(22.0), &title);
    ui.title(TextStyle::RESULT.sized(14.0), &standing(rules, ship));
    news.tell(&mut ui, &waiting);

    if ui.card(Card::new("Your ship").subtitle("Read about your mods, or sell a component")) {
        navigator.open(Screen::Ship);
    }
    let is_touched = *ui.prompts.device == Device::Touch;
    let choices = (shelf.components.iter()).filter_map(|key| component(&waiting, key, is_touched));
    let (mut chosen, mut after, mut rows) = (None, ship.clone(), 1);
    let ranks = ship
        .components
        .iter()
        .filter_map(|key| rank(&waiting, key, is_touched));
    let bargain = shelf
        .bargain
        .as_ref()
        .and_then(|key| bargain(&waiting, key));
    for choice in bargain
        .into_iter()
        .chain(choices)
        .chain([repair(&waiting)])
        .chain(ranks)
    {
        if ui.card_that_asks(choice.card, choice.question.as_deref(), false) {
            chosen = choice.pick;
        }
        if rows == focus.row {
            after = choice.after;
        }
        rows += 1;
    }
    *panel = Panel::Ship(ShipSheet::of_change(
        rules,
        &waiting.run.captured,
        [ship, &after],
        player,
    ));

    let question = unclaimed_prize(&waiting).map(|prize| format!("Leave the free {prize}?"));
    let wants_launch = ui.shortcut(LAUNCH, "Launch");
    if wants_launch {
        focus.move_to(rows);
    }
    let launch = Card::new("Launch").subtitle(destination(&waiting));
    if ui.card_that_asks(launch, question.as_deref(), wants_launch) {
        chosen = Some(Pick::Launch);
    }
    offer_pause(&mut ui, &mut navigator);
    let next_repair = repair(&waiting).pick;
    if let Some(Pick::Repair { price }) = next_repair {
        let points = ship.damage.min(ship.salvage / price.max(1));
        let label = format!("Repair {points} for {}", points * price);
        shelf.is_repairing |= points > 1 && ui.shortcut(REPAIR_ALL, &label);
    }
    shelf.is_repairing &= next_repair.is_some();
    if let Some(pick) = chosen.or(next_repair.filter(|_| shelf.is_repairing)) {
        game.choose(&pick);
    }
}

/// The row of a component on sale. A finger cannot hover, so its first tap only shows what it would do.
fn component(waiting: &Waiting, key: &String, is_touched: bool) -> Option<Choice> {
    let (rules, ship, offer) = (waiting.rules, waiting.ship, waiting.offer);
    let component = rules.components.get(key)?;
    let line = if component.line.is_empty() {
        &component.about
    } else {
        &component.line
    };
    let card = (Card::new(&component.name).picture(icon(key, component))).text(line, palette::TEXT);
    let is_fitted = ship.components.contains(key);
    let mut stock = offer.stock.iter();
    let on_sale = stock.find(|(sold, _)| *sold == *key && !is_fitted);
    let Some(&(_, price)) = on_sale else {
        let (tag, line) = if is_fitted {
            ("Fitted", "It is on your ship.")
        } else {
            ("Gone", "It was taken off your ship.")
        };
        return Some(Choice {
            card: (card.tag(tag, palette::SHIP).text(line, palette::PATH)).dimmed(true),
            pick: None,
            question: None,
            after: ship.clone(),
        });
    };

    let mut after = ship.clone();
    after.fit(key, rules);
    let replaced = (ship.components.iter().zip(rules.fitted(ship)))
        .find(|(_, fitted)| fitted.slot() == component.slot());
    let old = replaced.map(|(key, old)| (ranked_name(ship, key, old), rules.resale(ship, key)));
    let place = old.as_ref().map_or(
        format!("for your empty {} slot", component.slot()),
        |(name, _)| format!("replaces your {name}"),
    );
    let resale = old.map(|(name, price)| format!("Your {name} sells for {price}."));
    let note = [component.about.clone()]
        .into_iter()
        .chain(figures(component).map(|words| words + "."))
        .chain(resale);
    let card = card.subtitle(place).note(Vec::from_iter(note).join(" "));
    let mut changes = effect(rules, ship, &after);
    changes.truncate(MOST_CHANGES);
    if changes.is_empty() {
        changes.push("You fly as before".to_owned());
    }
    let is_this = |pick: &&Pick| matches!(pick, Pick::Fit { component, .. } if component == key);
    let pick = offer.options.iter().find(is_this).cloned();
    let question = match replaced {
        Some((key, old)) if old.price >= component.price || ship.rank(key) > 1 => {
            Some(format!("Sell the {}?", old.name))
        }
        _ if !is_touched => None,
        _ if price == 0 => Some("Tap again to fit".to_owned()),
        _ => Some(format!("Tap again to pay {price}")),
    };
    Some(Choice {
        question: question.filter(|_| pick.is_some()),
        card: priced(card, price, pick.is_some()).text(changes.join(" · "), palette::PATH),
        pick,
        after,
    })
}

/// The row that raises a fitted component to its next rank.
fn rank(waiting: &Waiting, key: &String, is_touched: bool) -> Option<Choice> {
    let (rules, mut after) = (waiting.rules, waiting.ship.clone());
    let (component, rank) = (rules.components.get(key)?, after.rank(key) + 1);
    let (shown, price) = (rank.min(TOP_RANK), rules.rank_price(rank));
    after.ranks.insert(key.clone(), shown);
    let name = match rank {
        TOP_RANK => format!("{} → III", ranked_name(waiting.ship, key, component)),
        _ => ranked_name(&after, key, component),
    };
    let card = (Card::new(name).picture(icon(key, component)))
        .text(component.rank_in_words(shown), palette::TEXT);
    let pick = Some(Pick::Rank {
        component: key.clone(),
        rank,
        price,
    })
    .filter(|pick| waiting.offer.options.contains(pick));
    Some(Choice {
        card: if rank > TOP_RANK {
            card.tag("Top rank", palette::SHIP).dimmed(true)
        } else {
            priced(card, price, pick.is_some())
        },
        question: (is_touched && pick.is_some()).then(|| format!("Tap again to pay {price}")),
        pick,
        after,
    })
}

fn bargain(waiting: &Waiting, key: &str) -> Option<Choice> {
    let terms = waiting.rules.bargains.get(key)?;
    let pick = Some(Pick::Bargain {
        bargain: key.to_owned(),
    })
    .filter(|pick| waiting.offer.options.contains(pick));
    let tag = match (&pick, &waiting.ship.bargain) {
        (Some(_), _) => "A bargain",
        (None, Some(_)) => "Repair first",
        (None, None) => "Agreed",
    };
    let card = Card::new(&terms.name)
        .picture(emblem("bluffer", 15.0, palette::ENEMY))
        .tag(tag, palette::ENEMY)
        .text(&terms.about, palette::TEXT);
    Some(Choice {
        card: card.dimmed(pick.is_none()),
        question: pick.as_ref().map(|_| "Agree to it?".to_owned()),
        pick,
        after: waiting.ship.clone(),
    })
}

fn repair(waiting: &Waiting) -> Choice {
    let (rules, ship, offer) = (waiting.rules, waiting.ship, waiting.offer);
    let price_of = |pick: &Pick| match pick {
        Pick::Repair { price } => Some(*price),
        _ => None,
    };
    let offered = offer.options.iter().find_map(price_of);
    let price = offered.or(rules.campaign.as_ref().map(|campaign| campaign.repair));
    let card = Card::new("Repair").picture(emblem("plus", 14.0, palette::GOAL));
    let [now, full] = hull(rules, ship);
    let change = (now < full).then(|| format!("Hull {now} → {}", now + 1));
    let card = card
        .subtitle("One point of hull")
        .text(change.unwrap_or_default(), palette::PATH);
    Choice {
        card: match price.filter(|_| ship.damage > 0) {
            Some(price) => priced(card, price, offered.is_some()),
            None => card.tag("No damage", palette::QUIET).dimmed(true),
        },
        question: None,
        pick: offered.map(|price| Pick::Repair { price }),
        after: RunShip {
            damage: ship.damage.saturating_sub(1),
            ..ship.clone()
        },
    }
}

/// A card with its price, which is dimmed if that cannot be paid.
fn priced(card: Card, price: u32, is_offered: bool) -> Card {
    let card = card.dimmed(!is_offered);
    match price {
        0 => card.tag("Free", palette::SUN),
        _ if is_offered => card.tag(format!("{price} salvage"), palette::TEXT),
        _ => card.tag(format!("Needs {price}"), palette::QUIET),
    }
}

/// The name of a component that is free and has not been taken.
fn unclaimed_prize<'a>(waiting: &Waiting<'a>) -> Option<&'a str> {
    waiting.offer.options.iter().find_map(|pick| match pick {
        Pick::Fit {
            component,
            price: 0,
        } => Some(&*waiting.rules.components.get(component)?.name),
        _ => None,
    })
}

fn destination(waiting: &Waiting) -> String {
    let place = sector_in_words(waiting.run.sector);
    match &waiting.run.route {
        Some(route) => format!("{place}: {}", SectorLook::of(route.kind).title),
        None => place,
    }
}
