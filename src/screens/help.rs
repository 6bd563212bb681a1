//! How to play.

use bevy::prelude::*;
use deflection_guidance::Law;

use super::{AddScreen, Backdrop, Navigator, Screen};
use crate::{
    canvas::{Pen, palette},
    draw::weakness,
    input::{Nav, button_name},
    store::{Action, Settings},
    ui::{Cell, Cells, Focus, Icon, TextStyle, Ui, cycle},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tab>()
        .add_systems(OnEnter(Screen::Help), |mut tab: ResMut<Tab>| {
            *tab = default()
        })
        .add_screen(Screen::Help, Backdrop::PAGE, help);
}

/// The page that is shown.
#[derive(Resource, Debug, Default, Clone, Copy, PartialEq)]
enum Tab {
    #[default]
    Controls,
    Saucers,
    Torpedoes,
    Orbit,
}

const TABS: [Tab; 4] = [Tab::Controls, Tab::Saucers, Tab::Torpedoes, Tab::Orbit];

/// An icon's shapes, radius and pen; a name; and what there is to know.
type Topic = (&'static str, f32, Pen, &'static str, &'static str);

const SAUCERS: &[Topic] = &[
    (
        "saucer",
        20.0,
        palette::SAUCER,
        "Large saucer",
        "Aims one shot in four. The rest go anywhere.",
    ),
    (
        "saucer",
        11.0,
        palette::SAUCER,
        "Small saucer",
        "Leads every shot, across the edges too. Turn or brake.",
    ),
    (
        "saucer chevrons",
        12.0,
        palette::DANGER,
        "Ace",
        "Knows where your thrust and turn will take you.",
    ),
    (
        "signal",
        13.0,
        palette::DANGER,
        "The signal",
        "A red sight closes on a gun just before it fires. Change course.",
    ),
    (
        "dart",
        2.0,
        palette::DANGER,
        "Red dart",
        "A shot that expects to hit you. It will, unless you move.",
    ),
    (
        "ship",
        11.0,
        palette::SHIP,
        "Your next ship",
        "Waits until the centre is safe. You earn one every 10,000 points.",
    ),
    (
        "",
        0.0,
        palette::SHIP,
        "Hyperspace",
        "Puts you anywhere. In Classic, with few rocks left, it can kill.",
    ),
];

const ORBIT: &[Topic] = &[
    (
        "ship",
        11.0,
        palette::SHIP,
        "Your path",
        "The dots show where you will go. Red means the planet.",
    ),
    (
        "exhaust",
        11.0,
        palette::EXHAUST,
        "Thrust",
        "A key starts gently. Forward lifts the far side of your orbit.",
    ),
    (
        "raider",
        12.0,
        palette::ENEMY,
        "Raider",
        "Matches your orbit and dodges long shots. Get close.",
    ),
    (
        "predictive",
        6.0,
        palette::TORPEDO,
        "Rocket",
        "Comes round the planet for you. Shoot it.",
    ),
    (
        "dart",
        2.0,
        palette::DANGER,
        "Shots",
        "Theirs and yours both curve, and the planet stops them.",
    ),
];

const CARRIER: Topic = (
    "carrier",
    18.0,
    palette::ENEMY,
    "Carrier",
    "Lure its own torpedo into it for the most points.",
);

fn help(
    mut ui: Ui,
    mut navigator: Navigator,
    settings: Res<Settings>,
    mut tab: ResMut<Tab>,
    mut focus: ResMut<Focus>,
) {
    let before = *tab;
    if ui.nav() == Some(Nav::Confirm) {
        *tab = cycle(&TABS, *tab, 1);
    }
    ui.heading("How to play");
    ui.tabs(&TABS, &mut tab);
    if *tab != before {
        *focus = default();
    }
    match *tab {
        Tab::Controls => controls(&mut ui, &settings),
        Tab::Saucers => topics(&mut ui, SAUCERS),
        Tab::Torpedoes => {
            for name in Law::ALL.iter().map(|law| law.name()) {
                topics(
                    &mut ui,
                    &[(name, 6.0, palette::TORPEDO, name, weakness(name))],
                );
            }
            topics(&mut ui, &[CARRIER]);
        }
        Tab::Orbit => topics(&mut ui, ORBIT),
    }
    if ui.back() {
        navigator.back();
    }
}

fn controls(ui: &mut Ui, settings: &Settings) {
    for action in Action::ALL {
        let binding = settings.bindings.of(action);
        let keys: Vec<_> = binding
            .keys
            .iter()
            .map(|key| ui.prompts.names.name(*key))
            .collect();
        let stick = if matches!(action, Action::Left | Action::Right) {
            " or stick"
        } else {
            ""
        };
        ui.table_row(Cells {
            label: Some(format!("{action:?}")),
            cells: vec![
                Cell::new(keys.join(" or "), palette::HIGHLIGHT),
                Cell::new(button_name(binding.button) + stick, palette::PATH),
            ],
            cell_width: 220.0,
            size: 15.0,
        });
    }
    ui.text(TextStyle::PLAIN, "");
    ui.text(
        TextStyle::PLAIN,
        "Shoot everything. The edges wrap, for shots too. Turn the gizmos on to see where each enemy is aiming.",
    );
    ui.text(TextStyle::QUIET, "F3 timings · F11 full screen");
}

fn topics(ui: &mut Ui, topics: &[Topic]) {
    for &(shapes, radius, pen, name, text) in topics {
        ui.topic(
            Icon {
                shapes: shapes.split(' ').collect(),
                radius,
                pen,
            },
            name,
            text,
        );
    }
}
