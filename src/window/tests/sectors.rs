//! How the campaign and sensors look in play.

use std::collections::BTreeSet;

use deflection_canvas::{Pen, font::can_write, palette, shape};
use deflection_catalogue::{LOOKS, Look};
use deflection_draw::{SectorLook, sector_emblem, ship_portrait};
use deflection_game::{
    Event, Mode, Stamped,
    frame::{GearView, SectorPhase},
    run::SectorKind,
};
use deflection_play::ShownFrame;

use super::{picture::drawn, *};

/// A sector of this kind, in a scenario that has these other keys at its top.
pub(super) fn sector_text(kind: SectorKind, keys: &str) -> String {
    let boss = SectorKind::bosses().find(|(boss, _)| *boss == kind);
    let number = boss.map_or(8, |(_, number)| number);
    format!(
        "mode = 'campaign'\nwaves = true\nseconds = 600\n{keys}\n[run]\nsector = {number}\nroute = {{ kind = '{kind}', threat = 1 }}\n"
    )
}

fn sector(kind: SectorKind, keys: &str) -> Rig {
    let mut rig = Rig::scenario(&sector_text(kind, keys));
    rig.wait(0.2);
    rig
}

/// Shows a changed copy of the frame on screen as the next one, with these events.
fn show(rig: &mut Rig, events: &[Event], change: impl FnOnce(&mut Frame)) {
    let mut frame = (*rig.app.world().resource::<ShownFrame>().frame).clone();
    change(&mut frame);
    let stamp = |event: &Event| Stamped {
        tick: frame.tick,
        event: event.clone(),
    };
    let events: Vec<_> = events.iter().map(stamp).collect();
    let mut next = Some((frame, events));
    let advance = move |mut shown: ResMut<ShownFrame>| {
        if let Some((frame, events)) = next.take() {
            shown.advance(frame.into(), &events);
        }
    };
    rig.app
        .add_systems(Update, advance.in_set(deflection_platform::Phase::Layout));
    rig.frames(1, 0.0);
}

fn gear(frame: &mut Frame) -> &mut GearView {
    frame.players[0].gear.as_mut().unwrap()
}

/// How many lines have this pen's colour, at any width.
fn count(rig: &Rig, pen: Pen) -> usize {
    (rig.canvas().lines.iter())
        .filter(|line| line.pen.colour == pen.colour)
        .count()
}

fn picture(draw: impl FnOnce(&mut Canvas)) -> String {
    let mut canvas = Canvas::default();
    draw(&mut canvas);
    format!("{:?}", canvas.lines)
}

#[test]
fn every_ship_and_every_component_has_a_look_of_its_own_and_an_added_one_has_a_plain_one() {
    let setup = Setup::standard(Mode::Campaign, 1);
    let portrait = |model: &str, components: &[String]| {
        picture(|canvas| {
            ship_portrait(
                canvas,
                model,
                components,
                Vec2::ZERO,
                Vec2::X * 50.0,
                palette::SHIP,
            )
        })
    };
    let (models, components) = (setup.rules().ship_models(), &setup.rules().components);
    let added = "added".to_owned();
    let hulls = models.iter().map(|(model, _)| portrait(model, &[]));
    let fitted =
        (components.keys().chain([&added])).map(|key| portrait("scout", std::slice::from_ref(key)));
    let all: BTreeSet<_> = hulls.chain(fitted).collect();
    assert_eq!(all.len(), models.len() + components.len() + 1);
    assert_eq!(portrait("added", &[]), portrait("scout", &[]));
}

#[test]
fn every_kind_of_sector_has_words_and_an_emblem_of_its_own_that_stays_in_its_place() {
    let mut emblems = BTreeSet::new();
    for kind in SectorKind::ALL {
        let look = SectorLook::of(*kind);
        for words in [&look.title, &look.job, &look.task, &look.hint] {
            assert!(!words.is_empty() && words.chars().all(can_write), "{kind}");
        }
        assert!(
            look.emblem
                .iter()
                .all(|part| shape(&part.shape).next().is_some()),
            "{kind}"
        );
        emblems.insert(picture(|canvas| {
            sector_emblem(canvas, *kind, Vec2::ZERO, 100.0, 1.0);
            let mut ends = canvas.lines.iter().flat_map(|line| line.ends);
            assert!(ends.all(|end| end.abs().max_element() <= 101.0), "{kind}");
        }));
    }
    assert_eq!(emblems.len(), SectorKind::ALL.len());
}

#[test]
fn each_sector_says_its_job_in_any_window_with_one_player_or_four_and_nothing_overprints() {
    for (kind, players) in SectorKind::ALL
        .iter()
        .flat_map(|kind| [(*kind, 1), (*kind, 4)])
    {
        let mut rig = sector(kind, &format!("player = [{}]", "{}, ".repeat(players)));
        let look = SectorLook::of(kind);
        rig.shows(&look.title);
        for (width, height) in [
            (1280.0, 720.0),
            (360.0, 800.0),
            (520.0, 400.0),
            (800.0, 360.0),
        ] {
            rig.resize(width, height);
            rig.wait(0.1);
            rig.shows(if kind.is_boss() {
                &look.title
            } else {
                &look.task
            });
            rig.shows(" of 15");
            assert!(!rig.text().contains("WAVE"));
            let window = Rect::from_center_half_size(Vec2::ZERO, rig.canvas().half);
            let written = &rig.canvas().words;
            for (index, (words, area)) in written.iter().enumerate() {
                assert_eq!(window.union(*area), window, "{words:?} at {width}");
                let under = written[..index]
                    .iter()
                    .find(|word| !area.intersect(word.1).is_empty());
                assert_eq!(under, None, "{words:?} at {width}");
            }
        }
    }
}

#[test]
fn among_gizmos_a_boss_names_each_part_is_drawn_by_its_edge_and_shows_whether_it_is_armoured() {
    for (kind, _) in SectorKind::bosses() {
        let mut rig = sector(kind, "");
        rig.keys(&[KeyCode::KeyG]);
        rig.wait(4.5);
        let boss = rig
            .frame()
            .bodies
            .iter()
            .find(|body| body.kind.name() == kind.name());
        let boss = boss.unwrap().clone();
        let mut names: Vec<_> = (rig.frame().bodies.iter())
            .filter_map(|body| Look::of(body).label.clone())
            .collect();
        assert!(names.len() >= 4);
        // A name gives way to a signal's marks for a moment.
        for _ in 0..20 {
            rig.wait(0.2);
            names.retain(|name| {
                rig.canvas()
                    .words
                    .iter()
                    .all(|word| word.0 != name.to_uppercase())
            });
        }
        assert_eq!(names, [""; 0]);
        assert_eq!(Look::of(&boss).shapes, [format!("{kind}-edge")]);

        let mut plates = |is_armoured| {
            show(&mut rig, &[], |frame| {
                (frame
                    .bodies
                    .iter_mut()
                    .filter(|body| body.kind == boss.kind))
                .for_each(|body| body.shielded = is_armoured);
            });
            rig.shows(if is_armoured { "armoured" } else { "open" });
            drawn(&rig, palette::ARMOUR.wide(2.4)).len()
        };
        assert!(plates(true) > 5 && plates(false) == 0, "{kind}");
    }
}

#[test]
fn every_part_of_a_boss_looks_unlike_the_others() {
    let parts = LOOKS
        .iter()
        .filter(|(name, look)| name.name().contains('-') && look.label.is_some() && !look.pickup);
    let looks: Vec<_> = parts
        .map(|(_, look)| {
            let name = look.head.as_ref().unwrap_or_else(|| &look.details[0].shape);
            format!("{:?}", shape(name).collect::<Vec<_>>())
        })
        .collect();
    assert_eq!(
        (looks.len(), looks.iter().collect::<BTreeSet<_>>().len()),
        (17, 17)
    );
}

#[test]
fn a_hit_enemy_flashes_and_then_shows_what_is_left_of_its_hull() {
    let mut rig = sector(SectorKind::Convoy, "");
    rig.app.world_mut().resource_mut::<Settings>().orbit_camera = false;
    let is_freighter = |kind: Kind| kind.name() == "freighter";
    let body = rig
        .frame()
        .bodies
        .iter()
        .find(|body| is_freighter(body.kind));
    let (id, hull) = body.map(|body| (body.id, body.hull / 2)).unwrap();
    let (bar, by) = (palette::ENEMY.wide(3.0), Kind::MISSILE);
    rig.frames(1, 0.0);
    assert!(drawn(&rig, bar).is_empty() && count(&rig, palette::ENEMY) > 10);

    show(&mut rig, &[Event::Damaged { id, by, hull }], |frame| {
        (frame.bodies.iter_mut().filter(|body| body.id == id)).for_each(|body| body.hull = hull);
    });
    let length = |pen| {
        drawn(&rig, pen)
            .iter()
            .map(|[a, b]| a.distance(*b))
            .sum::<f32>()
    };
    assert!((length(bar) / length(bar.dim(0.35)) - 0.5).abs() < 0.05);
    assert_eq!(count(&rig, palette::ENEMY), 1);
}

#[test]
fn the_display_warns_of_a_failing_hull_and_announces_salvage_captures_and_the_end_of_a_job() {
    let mut rig = sector(SectorKind::Belt, "");
    assert!(!rig.text().contains("CRITICAL"));
    let position = rig.frame().ship(0).unwrap().position;
    let events = [
        Event::Salvaged {
            amount: 4,
            player: 0,
            position,
        },
        Event::Captured {
            component: "sweep-turret".into(),
        },
        Event::JobEnded { success: false },
    ];
    show(&mut rig, &events, |frame| {
        (
            gear(frame).hull,
            gear(frame).salvage,
            gear(frame).multiplier,
        ) = (2, 37, 3);
        let sector = frame.sector.as_mut().unwrap();
        (sector.phase, sector.seconds_left) = (SectorPhase::Failed, Some(4.2));
    });
    for words in [
        "Hull critical",
        "37 salvage",
        "×3",
        "+4",
        "Captured: Searcher turret",
        "Job failed",
        "Collect the salvage: 5 s left",
    ] {
        rig.shows(words);
    }
}

#[test]
fn each_state_of_a_component_changes_the_picture() {
    let mut rig = sector(SectorKind::Fortress, "");
    let (boss, at) = (
        rig.frame().bodies.last().unwrap().id,
        rig.frame().ship(0).unwrap().position,
    );
    let changes: [&dyn Fn(&mut GearView); 13] = [
        &|_| {},
        &|gear| gear.kick = Some(0.5),
        &|gear| gear.kick = Some(1.0),
        &|gear| gear.heat = Some((0.5, false)),
        &|gear| gear.turret = Some(1.0),
        &|gear| gear.shield = Some(0.5),
        &|gear| gear.shield = Some(1.0),
        &|gear| gear.point_defence = Some((0.5, 120.0)),
        &|gear| gear.point_defence = Some((1.0, 120.0)),
        &|gear| gear.jammer = Some(200.0),
        &|gear| gear.leads = vec![(boss, at + 99.0)],
        &|gear| gear.long_path = vec![at, at + 99.0],
        &|gear| gear.warnings = vec![(boss, 2.0)],
    ];
    let plain = gear(&mut rig.frame().clone()).clone();
    let pictures = changes.map(|change| {
        show(&mut rig, &[], |frame| {
            *gear(frame) = plain.clone();
            change(gear(frame));
        });
        format!("{:?}", rig.canvas().lines)
    });
    assert_eq!(
        pictures.iter().collect::<BTreeSet<_>>().len(),
        changes.len()
    );
}

#[test]
fn in_any_mode_a_ship_that_burns_unseen_leaves_a_guess_where_they_think_it_is() {
    let mut rig = Rig::scenario(
        "mode = 'hunter'\nrules.sensors = { range = 110, cold_range = 100 }\nship = { position = [300, 400], heading = 90 }\nsaucer = [{ position = [900, 400], shots = 0 }, { position = [210, 400], shots = 0 }]",
    );
    rig.wait(0.3);
    rig.shows("Too close to hide");
    assert!(!rig.text().contains("THEY THINK"));
    rig.key(KeyCode::ArrowUp, None, ButtonState::Pressed);
    rig.wait(1.6);
    rig.shows("They think you are here");
    rig.shows("?");
    rig.key(KeyCode::ArrowUp, None, ButtonState::Released);
    rig.wait(1.2);
    rig.shows("Hidden");
}

#[test]
fn the_cloud_hides_the_sky_everywhere_but_round_the_ship() {
    let rig = sector(SectorKind::Nebula, "");
    let ship = drawn(&rig, palette::SHIP)[0][0];
    let puffs = rig.canvas().hazes.iter().filter(|haze| haze.radius > 120.0);
    let distances: Vec<_> = puffs.map(|haze| haze.centre.distance(ship)).collect();
    assert!(distances.len() > 10 && distances.iter().all(|distance| *distance > 150.0));
}

#[test]
fn the_first_sector_teaches_the_controls_deflect_baits_and_salvage() {
    let mut rig = Rig::scenario("mode = 'campaign'\nwaves = true\nseconds = 600\npilot = 'auto'");
    let mut all = String::new();
    while rig.frame().sector.is_none_or(|sector| sector.number == 1) {
        rig.wait(0.2);
        all += &rig.text();
    }
    for words in [
        "↑ THRUSTS",
        "GOLD SALVAGE",
        "SENDS IT BACK",
        "HITS ITS FRIENDS",
    ] {
        assert!(all.contains(words), "{words}");
    }
}
