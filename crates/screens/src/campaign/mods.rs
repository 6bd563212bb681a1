//! The choice of a mod, at the start of a run and before each refit.

use deflection_canvas::{Pen, font};
use deflection_game::{
    rules::Rules,
    run::{Pick, Run, RunShip, Stage},
};
use deflection_ui::{Card, Drawing};

use super::{
    CARDS, Panel,
    news::News,
    offer_pause,
    ship_sheet::{ShipSheet, emblem, standing},
};
use crate::{game_over::whose, prelude::*};

const REROLL: Shortcut = Shortcut::Either(KeyCode::KeyR, GamepadButton::West);

/// The game's own words, each with the sentence that explains it under the cards that use it.
const WORDS: [(&str, &str); 6] = [
    ("thinker", "A thinker is any enemy craft but a drone."),
    ("signal", "A gun signals just before it fires."),
    ("ghost", "Your ghost shows where a gun expects you to be."),
    (
        "bait",
        "A bait is an enemy's shot that misses you and hits its friend.",
    ),
    ("ambush", "An ambush is a shot of triple damage."),
    ("expose", "An exposed enemy takes triple damage."),
];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<News>()
        .add_screen(Screen::Mods, Backdrop::PAGE, choose);
}

fn choose(
    mut commands: Commands,
    mut ui: Ui,
    mut navigator: Navigator,
    mut game: NonSendMut<CurrentGame>,
    mut panel: ResMut<Panel>,
    mut news: ResMut<News>,
) {
    let Some(waiting) = game.waiting() else {
        return;
    };
    let (rules, run, ship, player) = (
        waiting.rules,
        waiting.run,
        waiting.ship,
        waiting.offer.player,
    );
    ui.make_room_for_panel(CARDS);
    *panel = Panel::Ship(ShipSheet::new(rules, &run.captured, ship, player));
    ui.align_top();
    let title = format!("{}Choose a mod", whose(game.ships(), player));
    ui.title(TextStyle::HEADING.sized(22.0), &title);
    match (run.stage, ship.picks) {
        (Stage::Start, _) => ui.title(
            TextStyle::new(11.0, palette::EXHAUST.thin()),
            &enemy_in_words(run, rules),
        ),
        (_, 1) => ui.title(TextStyle::RESULT.sized(12.0), &standing(rules, ship)),
        (_, picks) => ui.title(
            TextStyle::RESULT.sized(12.0),
            &format!("{} · {picks} mods to choose", standing(rules, ship)),
        ),
    }
    news.tell(&mut ui, &waiting);
    let mut chosen = None;
    for pick in &waiting.offer.options {
        let is_chosen = match pick {
            Pick::Mod { key } => card(key, run, ship, rules).is_some_and(|card| ui.card(card)),
            Pick::Reroll { price } => ui.shortcut(REROLL, &format!("Three others for {price}")),
            _ => false,
        };
        chosen = chosen.or(is_chosen.then(|| pick.clone()));
    }
    let offered = (waiting.offer.options.iter()).filter_map(|pick| match pick {
        Pick::Mod { key } => rules.mods.get(key),
        _ => None,
    });
    let cards = String::from_iter(offered.map(|own| own.about.to_lowercase()));
    let meanings = WORDS.iter().filter(|(word, _)| cards.contains(word));
    let meanings = Vec::from_iter(meanings.map(|(_, meaning)| *meaning)).join(" ");
    if !meanings.is_empty() {
        ui.text(TextStyle::new(9.0, palette::TEXT.thin()), &meanings);
    }
    let price = rules.reroll_price(ship);
    if run.stage != Stage::Start && price > ship.salvage {
        let words = format!("Three others would cost {price} salvage, which you do not have.");
        ui.text(TextStyle::QUIET.sized(9.0), &words);
    } else if !ui.is_short() {
        ui.text(TextStyle::QUIET.sized(9.0), "A mod is free, and yours for the whole run. Later offers lean toward the families that you have.");
    }
    offer_pause(&mut ui, &mut navigator);
    if let Some(pick) = chosen {
        game.choose(&pick);
        // Another choice of mods may follow on the same screen.
        commands.queue(deflection_ui::forget_page);
    }
}

/// "Level 2 · Their doctrine: Snap shots. Shorter signals, but slower shots."
pub(super) fn enemy_in_words(run: &Run, rules: &Rules) -> String {
    let level = (run.level > 0).then(|| format!("Level {}", run.level));
    let doctrine = (run.doctrine.as_ref()).and_then(|key| rules.doctrines.get(key));
    let doctrine = doctrine.map(|own| format!("Their doctrine: {}. {}", own.name, own.about));
    Vec::from_iter(level.into_iter().chain(doctrine)).join(" · ")
}

/// Each family has a colour of its own.
pub(super) fn family_pen(family: &str, rules: &Rules) -> Pen {
    const PENS: [u32; 11] = [
        0xFFD24A, 0xA9C4E6, 0x8CFFF0, 0xFF7A70, 0xC5F06A, 0xB79CFF, 0x6AB8FF, 0xF2F2F2, 0xD9B38C,
        0xFFA23E, 0x6AF0A0,
    ];
    let place = rules.families().iter().position(|own| *own == family);
    Pen::rgb(PENS[place.unwrap_or(0) % PENS.len()])
}

fn family_emblem(family: &str, rules: &Rules) -> Drawing {
    let (shape, radius) = match family {
        "bait" => ("dart", 4.0),
        "cold" => ("shut-eye", 18.0),
        "deflect" => ("ring", 15.0),
        "echo" => ("ship", 14.0),
        "edge" => ("pointer", 15.0),
        "gravity" => ("wisp", 20.0),
        "graze" => ("rays", 11.0),
        "lead" => ("signal", 15.0),
        "rock" => ("rock", 16.0),
        "torpedo" => ("pn3d", 8.0),
        _ => ("wingman", 14.0),
    };
    emblem(shape, radius, family_pen(family, rules))
}

/// What a mod does, what it would make with those that the ship has, and what it could lead to.
fn card(key: &String, run: &Run, ship: &RunShip, rules: &Rules) -> Option<Card> {
    let own = rules.mods.get(key)?;
    let is_kin = |held: &&String| {
        rules
            .mods
            .get(*held)
            .is_some_and(|held| held.family == own.family)
    };
    let family = match ship.mods.iter().filter(is_kin).count() {
        0 => own.family.clone(),
        held => format!("{}: you have {held}", own.family),
    };
    let mut card = (Card::new(&own.name)
        .tag(font::capitalised(&family), family_pen(&own.family, rules)))
    .picture(family_emblem(&own.family, rules))
    .text(&own.about, palette::TEXT);
    let name = |key: &String| Some(rules.mods.get(key)?.name.as_str());
    let mut partners = Vec::new();
    for combination in rules
        .combinations
        .values()
        .filter(|own| own.needs.contains(key))
    {
        let others = || combination.needs.iter().filter(|need| *need != key);
        let names = others().filter_map(name).collect::<Vec<_>>().join(" and ");
        if others().all(|need| ship.mods.contains(need)) {
            let words = format!(
                "With your {names} it makes the combination {}. {}",
                combination.name, combination.about
            );
            card = card.text(words, palette::SUN);
        } else {
            partners.push(names);
        }
    }
    let combines =
        (!partners.is_empty()).then(|| format!("Combines with {}.", partners.join(", or with ")));
    let mut hints = Vec::from_iter(combines);
    let next = (rules.mods.values())
        .filter(|next| next.needs.contains(key) && run.is_open(&next.opened_by));
    hints.extend(next.map(|next| format!("Opens the mod {}.", next.name)));
    Some(card.text(hints.join(" "), palette::QUIET))
}
