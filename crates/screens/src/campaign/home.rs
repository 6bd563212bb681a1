//! The campaign's menu, the choice of a ship, and the question before a saved run is replaced.

use bevy::ecs::system::SystemParam;
use deflection_game::{
    rules::{RuleSheet, Rules},
    run::{RunShip, sector_in_words},
};
use deflection_input::Party;
use deflection_play::{Overrides, RunStart, daily_seed};
use deflection_store::{SavedCampaign, SavedRun};
use deflection_ui::Card;

use super::{
    CARDS, Panel,
    ship_sheet::{ShipSheet, build, hull, model_name, thumbnail},
    stages,
};
use crate::{games::DifficultyTabs, prelude::*};

pub(super) fn plugin(app: &mut App) {
    let is_shown = in_state(Screen::Campaign).or_else(in_state(Screen::ReplaceRun));
    let is_stale = is_shown.and_then(resource_changed::<SavedCampaign>);
    app.add_systems(OnEnter(Screen::Campaign), deflection_store::read_records)
        .add_systems(Update, work_out_menu.run_if(is_stale).before(Phase::Screen))
        .add_systems(OnEnter(Screen::NewRun), enter_new_run)
        .add_screen(Screen::Campaign, Backdrop::PAGE, menu)
        .add_screen(Screen::NewRun, Backdrop::PAGE, new_run)
        .add_screen(Screen::ReplaceRun, Backdrop::PAGE, replace_run);
}

/// What the menu knows that takes the rules to work out.
#[derive(Resource)]
struct Menu {
    /// The saved run, in a line.
    summary: String,
    /// Whether `--rules` changes the campaign, so that runs are neither saved nor brought home.
    has_changed_rules: bool,
}

/// The run that ships are being chosen for.
#[derive(Resource)]
struct NewRun {
    difficulty: Difficulty,
    sheet: RuleSheet,
    /// The ships that have been chosen so far, in order of player.
    ships: Vec<String>,
    level: u32,
}

/// The run that starts if the saved one is given up.
#[derive(Resource)]
struct Replacement(RunStart);

fn work_out_menu(mut commands: Commands, campaign: Res<SavedCampaign>, overrides: Res<Overrides>) {
    let difficulty = (campaign.current.as_ref()).map_or(default(), |run| run.difficulty);
    let usual = stages::usual_rules(difficulty);
    let changed = overrides.apply(usual.clone());
    commands.insert_resource(Menu {
        summary: (campaign.current.as_ref()).map_or(default(), |run| summary(run, usual.rules())),
        has_changed_rules: !changed.is_ok_and(|sheet| sheet.rules() == usual.rules()),
    });
}

/// "Sector 4 of 15 · Scout · hull 5 of 8 · normal".
pub(crate) fn summary(saved: &SavedRun, rules: &Rules) -> String {
    let ships = saved.run.ships.iter().map(|ship| {
        let [hull, full] = hull(rules, ship);
        format!(" · {} · hull {hull} of {full}", model_name(rules, ship))
    });
    let sort = if saved.is_daily {
        "daily run"
    } else {
        saved.difficulty.name()
    };
    let place = sector_in_words(saved.run.sector);
    let ships: String = ships.collect();
    let level = (saved.run.level > 0).then(|| format!(" · level {}", saved.run.level));
    format!("{place}{ships} · {sort}{}", level.unwrap_or_default())
}

/// Starts a run, or first asks about the saved one that it would replace.
#[derive(SystemParam)]
struct Launcher<'w, 's> {
    commands: Commands<'w, 's>,
    navigator: Navigator<'w>,
    campaign: Res<'w, SavedCampaign>,
    menu: Res<'w, Menu>,
}

impl Launcher<'_, '_> {
    fn begin(&mut self, start: RunStart) {
        if self.campaign.current.is_none() || self.menu.has_changed_rules {
            return self.navigator.start(GameKind::Campaign(start));
        }
        self.commands.insert_resource(Replacement(start));
        self.navigator.open(Screen::ReplaceRun);
    }
}

fn menu(
    mut ui: Ui,
    mut launcher: Launcher,
    mut panel: ResMut<Panel>,
    party: Res<Party>,
    mut tabs: DifficultyTabs,
) {
    let before = launcher.campaign.brought_home;
    *panel = Panel::Home {
        salvage: before as f32,
        before,
    };
    let has_panel = ui.make_room_for_panel(0.42);
    ui.title(TextStyle::HEADING, "Campaign");
    if !has_panel {
        let outlook = stages::outlook(before);
        let sphere = format!("Dyson sphere: {before} salvage · {outlook}");
        ui.title(TextStyle::NOTE, &sphere);
    } else if !ui.is_short() {
        let ships = if party.members().is_empty() {
            "one ship"
        } else {
            "a ship each"
        };
        let about = format!(
            "Fifteen sectors, {ships}. Bring salvage home to build a sphere round your star."
        );
        ui.title(TextStyle::NOTE, &about);
    }
    let about = match tabs.choose(&mut ui) {
        _ if launcher.menu.has_changed_rules => "The rules are changed, so nothing is saved.",
        Difficulty::Easy => "A tougher ship, and slower enemies.",
        Difficulty::Normal => "An even fight.",
        Difficulty::Hard => "A thinner hull, and quicker enemies.",
    };
    ui.title(TextStyle::QUIET, about);

    if let Some(saved) = launcher.campaign.current.clone() {
        let (ships, people) = (saved.run.ships.len().max(1), party.members().len());
        let mut card = Card::new("Continue").text(&launcher.menu.summary, palette::PATH);
        if people > ships {
            let players = if ships == 1 {
                "one player".to_owned()
            } else {
                format!("{ships} players")
            };
            card = card
                .tag(format!("For {players}"), palette::EXHAUST)
                .dimmed(true);
        }
        if ui.card(card) && people <= ships {
            // Several see whose ship is whose before they fly.
            let first = if ships > 1 {
                Screen::Join
            } else {
                Screen::Playing
            };
            let kind = GameKind::Campaign(RunStart::Saved(saved.into()));
            launcher.navigator.start_behind(first, kind);
        }
    }
    if ui.card(Card::new("New run").text("Choose a ship, and set out.", palette::QUIET)) {
        launcher.navigator.open(Screen::NewRun);
    }
    let about = "The same run for everyone today, at normal.";
    if party.members().is_empty() && ui.card(Card::new("Daily run").text(about, palette::QUIET)) {
        launcher.begin(RunStart::Daily(daily_seed()));
    }
    if ui.card(Card::new("Feats").subtitle("They open more mods")) {
        launcher.navigator.open(Screen::Feats);
    }
    launcher.navigator.offer_back(&mut ui);
}

fn enter_new_run(
    mut commands: Commands,
    settings: Res<Settings>,
    overrides: Res<Overrides>,
    campaign: Res<SavedCampaign>,
) {
    let difficulty = overrides.difficulty.unwrap_or(settings.difficulty);
    let usual = stages::usual_rules(difficulty);
    // If the file does not suit the campaign, starting the run says why.
    let sheet = overrides.apply(usual.clone()).unwrap_or(usual);
    commands.insert_resource(NewRun {
        difficulty,
        level: campaign.level.min(sheet.rules().levels.len() as u32),
        sheet,
        ships: Vec::new(),
    });
}

fn new_run(
    mut ui: Ui,
    mut launcher: Launcher,
    mut panel: ResMut<Panel>,
    mut new: ResMut<NewRun>,
    focus: Res<Focus>,
    party: Res<Party>,
) {
    let new = &mut *new;
    let ships = &mut new.ships;
    let (rules, salvage) = (new.sheet.rules(), launcher.campaign.brought_home);
    let (player, people) = (ships.len(), party.members().len().max(1));
    ui.make_room_for_panel(CARDS);
    match people {
        1 => ui.title(TextStyle::HEADING, "Choose a ship"),
        _ => {
            let style = TextStyle::new(TextStyle::HEADING.size, palette::player(player).wide(2.4));
            ui.title(style, &format!("Player {}: choose a ship", player + 1));
        }
    }
    let top = launcher.campaign.level.min(rules.levels.len() as u32);
    if top > 0 && player == 0 {
        ui.tabs("level", &Vec::from_iter(0..=top), &mut new.level, |level| {
            level.to_string()
        });
        let newest = (new.level.checked_sub(1)).map(|below| &rules.levels[below as usize].about);
        let about = match (newest, new.level) {
            (Some(about), 1) => format!("Level 1: {about}"),
            (Some(about), level) => format!("Level {level}: {about} The levels below it hold too."),
            (None, _) => "Level 0: the enemy as you first met it.".to_owned(),
        };
        ui.title(TextStyle::QUIET, &about);
    }
    for (row, (key, model)) in rules.ship_models().into_iter().enumerate() {
        let ship = RunShip {
            model: key.to_owned(),
            components: model.components.clone(),
            ..default()
        };
        if row == focus.row {
            *panel = Panel::Ship(ShipSheet::new(rules, &[], &ship, player));
        }
        let card = (Card::new(&model.name).picture(thumbnail(&ship, palette::player(player))))
            .text(&model.about, palette::TEXT)
            .text(build(rules, &ship), palette::PATH);
        let is_open = salvage >= model.opens_at;
        let card = if is_open {
            card.tag(format!("Hull {}", rules.full_hull(&ship)), palette::TEXT)
        } else {
            let stage = stages::around(model.opens_at).0.name;
            let more = model.opens_at - salvage;
            let how = format!("{stage}: bring {more} more salvage home.");
            (card.tag("Locked", palette::EXHAUST).text(how, palette::SUN)).dimmed(true)
        };
        if ui.card(card) && is_open {
            ships.push(ship.model);
        }
    }
    let goes_back = ui.back();
    if ships.len() >= people {
        let (ships, difficulty) = (ships.clone(), new.difficulty);
        launcher.begin(RunStart::New {
            ships,
            difficulty,
            level: new.level,
            closed: None,
        });
        new.ships.pop();
    } else if goes_back && ships.pop().is_none() {
        launcher.navigator.back();
    }
}

fn replace_run(
    mut ui: Ui,
    mut navigator: Navigator,
    mut store: ResMut<Store>,
    mut campaign: ResMut<SavedCampaign>,
    menu: Res<Menu>,
    replacement: Res<Replacement>,
) {
    let Some(saved) = campaign.current.clone() else {
        return navigator.back();
    };
    ui.title(TextStyle::HEADING, "Replace the saved run?");
    ui.title(TextStyle::RESULT.sized(13.0), &menu.summary);
    let goes_back = ui.back();
    if ui.button("Keep it", "") || goes_back {
        navigator.back();
    }
    let salvage = saved.salvage();
    let note = format!("It gets no score. Its {salvage} salvage is brought home.");
    if ui.button("Give it up", &note) {
        let mut has_ended = true;
        store.update(|campaign: &mut SavedCampaign| has_ended = campaign.give_up(&saved));
        *campaign = store.load();
        if has_ended {
            navigator.start(GameKind::Campaign(replacement.0.clone()));
        } else {
            (store.warnings)
                .push("Another copy of the game has just saved, so nothing was given up".into());
        }
    }
}
