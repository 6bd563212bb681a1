//! Bodies are drawn and named from data.

use std::collections::BTreeSet;

use deflection_canvas::{Pen, palette, shape};
use deflection_catalogue::{Form, HELP, LOOKS, Look};
use deflection_game::{
    Appearance, Game, Inputs, Kind, Mode, assets::CHALLENGES, frame::BodyView, run::SectorKind,
    scenario::Pilot, world::Team,
};
use deflection_play::ShownFrame;

use super::{picture::drawn, sectors::sector_text, *};

#[test]
fn every_shape_that_is_named_exists_and_every_outline_has_one() {
    let topics = HELP.pages.iter().flat_map(|page| &page.topics);
    let icons = topics
        .flat_map(|topic| &topic.icon)
        .map(|icon| &icon.shapes);
    for name in LOOKS
        .values()
        .map(|look| &look.shapes)
        .chain(icons)
        .flatten()
    {
        assert!(shape(name).next().is_some(), "no shape is named {name}");
    }
    for (name, look) in &*LOOKS {
        for extra in look
            .details
            .iter()
            .map(|detail| &detail.shape)
            .chain(&look.head)
        {
            assert!(shape(extra).next().is_some(), "no shape is named {extra}");
        }
        assert_eq!(look.form != Form::Outline, look.shapes.is_empty(), "{name}");
    }
}

#[test]
fn a_file_that_names_a_missing_pen_does_not_load() {
    let pen = |name| {
        toml::from_str::<Look>(&format!("pen = '{name}'")).map(|look| look.pen(Team::Neutral))
    };
    assert_eq!(pen("danger"), Ok(palette::DANGER));
    assert_eq!(pen("saucer"), Ok(Pen::rgb(0x7DFF9B)));
    assert!(pen("crayon").unwrap_err().message().contains("crayon"));
}

#[test]
fn every_appearance_that_the_games_spawn_has_an_entry() {
    let load = |source: Source| Setup::load(source, None).unwrap();
    let whole_games = Mode::ALL
        .iter()
        .map(|mode| Setup::standard(*mode, 1).piloted_by(Pilot::Auto));
    let mut setups: Vec<_> = whole_games
        .chain(CHALLENGES.iter().copied().map(load))
        .collect();
    let armed = "mode = 'hunter'\nscore = 100000\nship = { position = [99, 99] }\nsaucer = [{ position = [600, 500], size = 'large' }, { position = [900, 500], learns = true }]\ninput = [{ hold = ['decoy', 'torpedo'] }]";
    setups.push(load(Source::new("armed", armed.as_bytes())));

    let stand_off = "mode = 'versus'\nplayer = [{}, {}]\nrules.versus.ring.after = 1";
    setups.push(load(Source::new("stand-off", stand_off.as_bytes())));

    let ships = [
        "model = 'ghost'\ncomponents = ['ion', 'railgun', 'harpoon']",
        "model = 'brawler'\ncomponents = ['direct-turret', 'mines']",
        "model = 'comet'",
    ];
    for (kind, ship) in SectorKind::ALL.iter().zip(ships.iter().cycle()) {
        let keys =
            "pilot = 'auto'\nrules = { ship.hull = 99, campaign.boss.mothership.part_hull = 1 }";
        let text = format!("{}[[run.ship]]\n{ship}", sector_text(*kind, keys));
        setups.push(load(Source::new("sector", text.as_bytes())));
    }

    let kinds =
        "bracket bracket artillery spotter warden hive lancer bluffer minelayer mirror rival";
    let enemies = kinds.split(' ').zip(0..).map(|(kind, index)| {
        format!(
            "[[enemy]]\nkind = '{kind}'\nposition = [{}, 200]\nfollows = {}\n",
            150 * index,
            index == 1
        )
    });
    let keys = "mode = 'campaign'\nwaves = true\nrules = { ship.hull = 999, sensors.range = 0, crossfire.on = false }\n";
    let text = keys.to_owned() + &enemies.collect::<String>();
    setups.push(load(Source::new("enemies", text.as_bytes())));

    let mods = "pilot = 'auto'\nrules.ship.hull = 99\n[[run.ship]]\nmods = ['sling', 'moonlets', 'pothole', 'slingshot', 'haunting']";
    let text = format!("mode = 'campaign'\nwaves = true\n{mods}");
    setups.push(load(Source::new("mods", text.as_bytes())));

    // A blast's body is gone before the end of its tick.
    let mut seen = BTreeSet::from([Appearance::new("blast")]);
    for setup in setups {
        let mut game = Game::new(&setup);
        for tick in 0..if setup.scenario.waves { 3600 } else { 300 } {
            game.step(&Inputs::default());
            if tick == 1500 || tick == 2400 {
                use deflection_game::{
                    enemies::Boss,
                    world::{Champion, Hull},
                };
                let world = game.world_mut();
                let mut bosses = world.query_filtered::<(&Champion, &mut Hull), With<Boss>>();
                (bosses.iter_mut(world))
                    .for_each(|(champion, mut hull)| hull.0 = champion.floor.max(1));
            }
            if tick % 10 == 0 {
                seen.extend(game.frame().bodies.iter().map(|body| body.appearance));
            }
        }
    }
    let fallbacks = [
        "unknown", "asteroid", "saucer", "missile", "turret", "bay", "search",
    ]
    .map(Appearance::new);
    let entries = LOOKS
        .keys()
        .copied()
        .filter(|appearance| !fallbacks.contains(appearance));
    assert_eq!(seen, entries.collect());
}

#[test]
fn a_new_body_looks_like_its_kind_or_else_is_a_circle_in_its_teams_pen() {
    let mut rig = Rig::scenario("ship = { position = [300, 300] }");
    let ship = rig.frame().ship(0).unwrap().clone();
    let mut lines = |kind, team, pen| {
        let mut frame = rig.frame().clone();
        frame.bodies = vec![BodyView {
            kind,
            team,
            appearance: Appearance::new("brand-new"),
            ..ship.clone()
        }];
        rig.app
            .world_mut()
            .resource_mut::<ShownFrame>()
            .cut_to(frame.into());
        rig.frames(1, 0.0);
        drawn(&rig, pen)
    };
    assert_eq!(
        lines(Kind::RAIDER, Team::Enemies, palette::ENEMY).len(),
        shape("raider").count()
    );
    let barge = Kind::new("barge");
    for (team, pen) in [
        (Team::Enemies, palette::ENEMY),
        (Team::Players, palette::SHIP),
        (Team::Neutral, palette::ROCK),
    ] {
        let corners: Vec<_> = lines(barge, team, pen)
            .iter()
            .map(|[from, _]| *from)
            .collect();
        let centre = corners.iter().sum::<Vec2>() / corners.len() as f32;
        let radius = corners[0].distance(centre);
        assert!(corners.len() > 12 && radius > 5.0);
        assert!(
            corners
                .iter()
                .all(|point| (point.distance(centre) - radius).abs() < 0.01)
        );
    }
    assert_eq!(Look::of_kind(barge).name(barge), "A barge");
}

#[test]
fn every_aimer_has_its_notes() {
    for aimer in deflection_gunnery::Aimer::ALL
        .iter()
        .chain(&[deflection_gunnery::Aimer::Learner])
    {
        let deflection_catalogue::AimerNotes {
            advice,
            assumed,
            failed,
        } = HELP.aimer(*aimer);
        assert!(
            [advice, assumed, failed]
                .iter()
                .all(|words| words.len() > 10),
            "{aimer}"
        );
    }
}
