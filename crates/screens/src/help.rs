//! How to play.

use deflection_canvas::{font, shape};
use deflection_catalogue::{HELP, Look, Page};
use deflection_draw::{crested, weakness};
use deflection_game::Team;
use deflection_guidance::Law;
use deflection_gunnery::Aimer;
use deflection_input::{Device, axis_name, button_name};
use deflection_platform::can_fill_screen;
use deflection_play::Facts;
use deflection_store::Tilt;
use deflection_ui::{Cell, Cells, Icon, cycle};

use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tab>()
        .add_systems(OnEnter(Screen::Help), enter)
        .add_screen(Screen::Help, Backdrop::PAGE, help);
}

/// The page that is shown: 0 for the controls, and then those of the help file.
#[derive(Resource, Default)]
struct Tab(usize);

/// In a run and in Versus it opens on their own pages.
fn enter(mut tab: ResMut<Tab>, game: NonSend<CurrentGame>) {
    let mode = game.active().map(|player| player.setup.scenario.mode);
    let mode = mode.filter(|mode| Facts::of(*mode).has_sectors || game.has_rounds());
    let page = |mode: Mode| {
        (HELP.pages.iter()).position(|page| page.title.eq_ignore_ascii_case(mode.name()))
    };
    tab.0 = mode.and_then(page).map_or(0, |index| index + 1);
}

fn help(
    mut ui: Ui,
    mut navigator: Navigator,
    settings: Res<Settings>,
    mut tab: ResMut<Tab>,
    mut focus: ResMut<Focus>,
    game: NonSend<CurrentGame>,
) {
    // Away from a game, it speaks of every ship.
    let own = game
        .frame()
        .and_then(|frame| frame.players.get(game.own_player()));
    let has_decoys = matches!(game.kind, GameKind::Demo) || own.is_some_and(|own| own.has_decoys());
    let (before, tabs) = (tab.0, Vec::from_iter(0..=HELP.pages.len()));
    let page_at = |tab: usize| HELP.pages.get(tab.checked_sub(1)?);
    if ui.nav() == Some(Nav::Confirm) {
        tab.0 = cycle(&tabs, tab.0, 1);
    }
    ui.heading("How to play");
    let title = |tab| String::from(page_at(tab).map_or("Controls", |page| &page.title));
    ui.tabs("page", &tabs, &mut tab.0, title);
    if tab.0 != before {
        *focus = default();
    }
    match page_at(tab.0) {
        None if *ui.prompts.device == Device::Touch => touch_controls(&mut ui, &settings),
        None => controls(&mut ui, &settings),
        Some(page) => topics(&mut ui, page, has_decoys),
    }
    navigator.offer_back(&mut ui);
}

const GOAL: &str = "Shoot everything. The edges wrap, for shots too. Turn the gizmos on to see where each enemy is aiming.";

fn touch_controls(ui: &mut Ui, settings: &Settings) {
    let stick = if settings.steering.points(true) {
        "Left thumb: point the stick the way that the ship should face. Push it to the rim to thrust."
    } else {
        "Left thumb: push the stick sideways to turn, and up to thrust."
    };
    for line in [
        stick,
        "Right thumb: tap or hold Fire. Round it are hyperspace, whose ring is its charge, Deflect in a game that has it, and any decoys and torpedoes.",
        "",
        GOAL,
    ] {
        ui.text(TextStyle::PLAIN, line);
    }
}

fn controls(ui: &mut Ui, settings: &Settings) {
    for action in Action::ALL {
        let binding = settings.bindings.of(action);
        let names = &ui.prompts.names;
        let keys: Vec<_> = binding.keys.iter().map(|key| names.name(*key)).collect();
        let stick = match binding.axis {
            Tilt::None => String::new(),
            tilt => format!(", {}", axis_name(tilt)),
        };
        let cells = [
            Cell::new(keys.join(" or "), palette::HIGHLIGHT),
            Cell::new(button_name(binding.button) + &stick, palette::PATH),
        ];
        ui.table_row(Cells::new(cells, 220.0, 15.0).labelled(format!("{action:?}")));
    }
    ui.text(TextStyle::NOTE, "Set Steering to Point in the settings, and the ship turns to the mouse or a stick. The left mouse button fires, the right thrusts and the middle deflects.");
    ui.text(TextStyle::PLAIN, GOAL);
    let keys = if can_fill_screen() {
        "F3 timings · F11 full screen"
    } else {
        "F3 timings"
    };
    let keys = super::fixed_keys::still_true(keys, &settings.bindings);
    ui.text(TextStyle::QUIET, &keys);
}

fn topics(ui: &mut Ui, page: &'static Page, has_decoys: bool) {
    let laws = if page.lists_laws { Law::ALL } else { &[] };
    for name in laws.iter().map(|law| law.name()) {
        let icon = Icon {
            lines: shape(name).collect(),
            radius: 6.0,
            pen: palette::TORPEDO,
        };
        ui.topic(icon, &both_names(name), weakness(name, has_decoys));
    }
    for kind in &page.enemies {
        let look = Look::of_kind(*kind);
        let icon = Icon {
            lines: look.shapes.iter().flat_map(|name| shape(name)).collect(),
            radius: 13.0,
            pen: look.pen(Team::Enemies),
        };
        ui.topic(
            icon,
            &font::capitalised(kind.name()),
            look.advice.as_deref().unwrap_or_default(),
        );
    }
    for topic in &page.topics {
        let icon = topic.icon.as_ref();
        let shapes = icon.iter().flat_map(|icon| &icon.shapes);
        let icon = Icon {
            lines: shapes.flat_map(|name| shape(name)).collect(),
            radius: icon.map_or(0.0, |icon| icon.radius),
            pen: icon.map_or(palette::SHIP, |icon| icon.pen),
        };
        ui.topic(icon, &topic.name, &topic.text);
    }
    for aimer in Aimer::ALL.iter().filter(|_| page.lists_aimers) {
        let icon = Icon {
            lines: crested(*aimer).collect(),
            radius: 13.0,
            pen: page
                .topics
                .iter()
                .find_map(|topic| Some(topic.icon.as_ref()?.pen))
                .unwrap_or(palette::ENEMY),
        };
        ui.topic(icon, &both_names(aimer.name()), &HELP.aimer(*aimer).advice);
    }
}

/// An aimer's or a law's name in play, and then its name on the range.
fn both_names(name: &str) -> String {
    format!("{} ({name})", HELP.plain_name(name))
}
