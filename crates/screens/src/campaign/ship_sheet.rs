//! A ship as the campaign's screens describe it: its picture, its slots and how it flies.

use deflection_canvas::{Align, Pen, font};
use deflection_draw::{component_icon, ship_portrait};
use deflection_game::{
    rules::{Performance, Rules, ShipComponent, Slot},
    run::{Loadout, RunShip},
};
use deflection_physics::{DT, Gravity};
use deflection_ui::Drawing;

use super::dossier::mod_names;
use crate::prelude::*;

/// The height of a line of the sheet, and of its capitals.
const LINE: f32 = 23.0;
const TEXT: f32 = 11.0;
/// The height of the capitals of small print, and of its lines.
const SMALL: [f32; 2] = [9.5, 16.0];
/// The width of the column of labels, and the most that the whole sheet takes.
const LABELS: f32 = 108.0;
const WIDEST: f32 = 420.0;
/// The least and the most height of the picture. With less room it is left out.
const PORTRAIT: [f32; 2] = [50.0, 250.0];
/// The size of a card's picture.
const ICON: Vec2 = Vec2::splat(44.0);
/// The thrust and the turn rate that fill their gauges.
const FULL_THRUST: f32 = 500.0;
const FULL_TURN: f32 = 400.0;

/// All that is shown of one ship, and of what a choice would make of it.
pub struct ShipSheet {
    name: String,
    pen: Pen,
    /// The ship as it is now, and after the choice. The next two fields are pairs in the same order.
    ships: [RunShip; 2],
    performances: [Performance; 2],
    components: [Vec<ShipComponent>; 2],
    /// The slots that nothing can fill until something has been captured.
    locked: Vec<Slot>,
    /// The names of its mods.
    mods: String,
}

/// A ship's hull now, and when it is whole.
pub fn hull(rules: &Rules, ship: &RunShip) -> [u32; 2] {
    let full = rules.full_hull(ship);
    [full.saturating_sub(ship.damage), full]
}

/// "Hull 5 of 8 · 45 salvage".
pub fn standing(rules: &Rules, ship: &RunShip) -> String {
    let [hull, full] = hull(rules, ship);
    format!("Hull {hull} of {full} · {} salvage", ship.salvage)
}

/// What a ship's model is called.
pub fn model_name(rules: &Rules, ship: &RunShip) -> String {
    let model = (rules.campaign.as_ref()).and_then(|campaign| campaign.ship.get(&ship.model));
    model.map_or_else(|| "Ship".to_owned(), |model| model.name.clone())
}

/// A component's name, with its rank if that is above the first.
pub fn ranked_name(ship: &RunShip, key: &str, component: &ShipComponent) -> String {
    let numeral = ["", " II", " III"].get(ship.rank(key) as usize - 1);
    format!("{}{}", component.name, numeral.unwrap_or(&""))
}

fn ranked_components(rules: &Rules, ship: &RunShip) -> Vec<ShipComponent> {
    let named = |(key, part): (&String, &ShipComponent)| ShipComponent {
        name: ranked_name(ship, key, part),
        ..part.clone()
    };
    ship.components
        .iter()
        .zip(rules.fitted(ship))
        .map(named)
        .collect()
}

/// The names of a ship's components.
pub fn build(rules: &Rules, ship: &RunShip) -> String {
    let names: Vec<_> = ranked_components(rules, ship)
        .into_iter()
        .map(|part| part.name)
        .collect();
    names.join(", ")
}

/// The damage a second of a ship's gun, until it overheats, and its range, with its rank and the ship's mods.
fn firepower(rules: &Rules, ship: &RunShip) -> [f32; 2] {
    let loadout = Loadout::fitted(ship, rules, Gravity::NONE);
    let gun = (loadout.components.iter()).find_map(|(_, part)| part.gun.as_ref());
    gun.map_or([1.0; 2], |gun| {
        let damage = gun.damage as f32 * gun.pellets as f32;
        [damage / gun.reload.max(DT), gun.speed * gun.life]
    })
}

/// What a turret or a launcher adds, in figures.
pub fn figures(component: &ShipComponent) -> Option<String> {
    let turret =
        (component.turret.as_ref()).map(|turret| format!("A shot every {} s", turret.reload));
    let launcher = (component.launcher.as_ref())
        .map(|launcher| format!("Holds {}, of {} damage", launcher.stock, launcher.damage));
    turret.or(launcher)
}

/// What a change to a ship does to its gun, its flight and its hull: "Thrust 220 → 203".
pub fn effect(rules: &Rules, before: &RunShip, after: &RunShip) -> Vec<String> {
    let numbers = |ship: &RunShip| {
        let ([damage, range], flight) = (firepower(rules, ship), rules.performance(ship));
        [
            (10.0 * damage).round() / 10.0,
            range.round(),
            flight.hull as f32,
            flight.thrust.round(),
            flight.turn_rate.round(),
        ]
    };
    let names = ["Damage a second", "Range", "Hull", "Thrust", "Turn"].into_iter();
    let changes = names.zip(numbers(before).into_iter().zip(numbers(after)));
    let changes = changes.filter(|(_, (before, after))| before != after);
    changes
        .map(|(name, (before, after))| format!("{name} {before} → {after}"))
        .collect()
}

/// A component's picture, for a card.
pub fn icon(key: &str, component: &ShipComponent) -> Drawing {
    let slot = Slot::ALL.iter().position(|slot| *slot == component.slot());
    Drawing::new(ICON, |canvas| {
        component_icon(canvas, key, slot.unwrap_or(0), palette::HIGHLIGHT)
    })
}

/// A named shape, for a card.
pub fn emblem(shape: &str, radius: f32, pen: Pen) -> Drawing {
    Drawing::new(ICON, |canvas| {
        canvas.icon(shape, Vec2::ZERO, Vec2::X * radius, pen)
    })
}

/// A ship's picture, for a card.
pub fn thumbnail(ship: &RunShip, pen: Pen) -> Drawing {
    let area = Rect::from_center_size(Vec2::ZERO, Vec2::splat(58.0));
    Drawing::new(area.size(), |canvas| portrait(canvas, ship, area, pen))
}

/// A ship that points upward, as large as fits.
fn portrait(canvas: &mut Canvas, ship: &RunShip, area: Rect, pen: Pen) {
    let nose = Vec2::Y * (area.width() / 3.0).min(area.height() / 3.5);
    let at = area.center() - 0.25 * nose;
    ship_portrait(canvas, &ship.model, &ship.components, at, nose, pen);
}

/// Hands out the lines of an area, from the top down.
struct Lines(Rect);

impl Lines {
    /// For text of this height under a picture, in the middle of an area. Gives the picture's place too.
    fn under_picture(area: Rect, height: f32) -> (Self, Option<Rect>) {
        let room = (area.height() - height).min(PORTRAIT[1]);
        let picture = if room < PORTRAIT[0] { 0.0 } else { room };
        let size = Vec2::new(area.width().min(WIDEST), picture + height);
        let mut lines = Self(Rect::from_center_size(area.center(), size));
        let place = lines.next(picture);
        (lines, (picture > 0.0).then_some(place))
    }

    fn next(&mut self, height: f32) -> Rect {
        let top = self.0.max.y;
        self.0.max.y -= height;
        Rect::new(self.0.min.x, top - height, self.0.max.x, top)
    }

    /// Writes a label on the next line, and gives the rest of that.
    fn labelled(&mut self, canvas: &mut Canvas, label: &str) -> Rect {
        let mut line = self.next(LINE);
        canvas.text_in(
            line,
            Align::Left,
            TEXT - 1.0,
            palette::QUIET,
            &font::capitalised(label),
        );
        line.min.x += LABELS;
        line
    }
}

impl ShipSheet {
    /// Describes a player's ship as it is, in a run that has captured these components.
    pub fn new(rules: &Rules, captured: &[String], ship: &RunShip, player: usize) -> Self {
        Self::of_change(rules, captured, [ship, ship], player)
    }

    /// Describes a ship as it is, and as a choice would leave it.
    pub fn of_change(
        rules: &Rules,
        captured: &[String],
        ships: [&RunShip; 2],
        player: usize,
    ) -> Self {
        let is_locked = |slot: &Slot| {
            let mut fitting = rules
                .components
                .iter()
                .filter(|(_, part)| part.slot() == *slot);
            fitting.all(|(key, part)| part.must_be_captured() && !captured.contains(key))
        };
        Self {
            locked: Slot::ALL.iter().copied().filter(is_locked).collect(),
            name: model_name(rules, ships[0]),
            pen: palette::player(player),
            ships: ships.map(RunShip::clone),
            performances: ships.map(|ship| rules.performance(ship)),
            components: ships.map(|ship| ranked_components(rules, ship)),
            mods: mod_names(rules, ships[0]),
        }
    }

    /// Draws the picture, each slot, and gauges. Whatever the choice changes has an arrow.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let height = (Slot::ALL.len() + 5) as f32 * LINE;
        let mut mods = font::wrap(&self.mods, SMALL[0], area.width().min(WIDEST));
        mods.truncate(((area.height() - height - LINE) / SMALL[1]) as usize);
        let (mut lines, picture) =
            Lines::under_picture(area, height + SMALL[1] * (1 + mods.len()) as f32);
        if let Some(picture) = picture {
            portrait(canvas, &self.ships[1], picture, self.pen.wide(2.6));
        }
        let title = lines.next(1.5 * LINE);
        canvas.text_in(title, Align::Centre, 15.0, self.pen, &self.name);
        for slot in Slot::ALL {
            let [now, then] = self.components.each_ref().map(|all| {
                let fitted = all.iter().find(|part| part.slot() == *slot);
                fitted.map(|part| part.name.as_str())
            });
            let (text, pen) = match then {
                _ if now != then => (format!("→ {}", then.unwrap_or("Empty")), palette::HIGHLIGHT),
                Some(name) => (name.to_owned(), palette::TEXT),
                None if self.locked.contains(slot) => {
                    ("Capture one".to_owned(), palette::QUIET.dim(0.55))
                }
                None => ("Empty".to_owned(), palette::QUIET.dim(0.55)),
            };
            let line = lines.labelled(canvas, slot.name());
            canvas.text_in(line, Align::Left, TEXT, pen.thin(), &text);
        }
        lines.next(0.5 * LINE);

        let [now, then] = self.performances;
        let hulls = [(now, &self.ships[0]), (then, &self.ships[1])];
        let hulls = hulls.map(|(performance, ship)| performance.hull.saturating_sub(ship.damage));
        let line = lines.labelled(canvas, "Hull");
        let track = figure(canvas, line, hulls.map(|hull| hull as f32));
        self.pips(canvas, track, hulls, then.hull);
        for (label, values, full) in [
            ("Thrust", [now.thrust, then.thrust], FULL_THRUST),
            ("Turn", [now.turn_rate, then.turn_rate], FULL_TURN),
        ] {
            let line = lines.labelled(canvas, label);
            let track = figure(canvas, line, values);
            let x = |value: f32| track.min.x.lerp(track.max.x, (value / full).min(1.0));
            let at = |value| track.center().with_x(x(value));
            canvas.gauge(at(0.0), track.width(), values[1] / full, palette::PATH);
            let (mark, half) = (at(values[0]), Vec2::Y * 5.0);
            canvas.line(mark - half, mark + half, palette::TEXT.thin());
        }
        lines.next(0.5 * LINE);
        for names in mods {
            canvas.text_in(
                lines.next(SMALL[1]),
                Align::Left,
                SMALL[0],
                palette::GOAL.thin(),
                &names,
            );
        }
    }

    /// A bar for each point of hull: tall if the ship has it, and a stub if it has been lost.
    fn pips(&self, canvas: &mut Canvas, track: Rect, [now, then]: [u32; 2], full: u32) {
        const MOST: u32 = 40;
        let step = (track.width() / full.min(MOST) as f32).min(14.0);
        let shown = |points: u32| (points * full.min(MOST)).div_ceil(full.max(1));
        for pip in 0..shown(full) {
            let (height, pen) = match pip {
                _ if pip >= shown(then) => (1.0, palette::DANGER),
                _ if pip >= shown(now) => (6.0, palette::HIGHLIGHT),
                _ => (6.0, self.pen),
            };
            let at = Vec2::new(track.min.x + 2.0 + step * pip as f32, track.center().y);
            canvas.line(at - Vec2::Y * height, at + Vec2::Y * height, pen.wide(3.4));
        }
    }

    /// Draws the picture, and each component with its sentence.
    pub fn draw_build(&self, canvas: &mut Canvas, area: Rect) {
        let width = area.width().min(1.3 * WIDEST);
        let sentences =
            (self.components[0].iter()).map(|part| font::wrap(&part.about, SMALL[0], width));
        let sentences: Vec<_> = sentences.collect();
        let heights = (sentences.iter()).map(|lines| 1.3 * LINE + SMALL[1] * lines.len() as f32);
        let (mut lines, picture) = Lines::under_picture(area, heights.sum());
        (lines.0.min.x, lines.0.max.x) =
            (area.center().x - width / 2.0, area.center().x + width / 2.0);
        if let Some(picture) = picture {
            portrait(canvas, &self.ships[0], picture, self.pen.wide(2.6));
        }
        for (component, sentence) in self.components[0].iter().zip(sentences) {
            lines.next(0.3 * LINE);
            let line = lines.labelled(canvas, component.slot().name());
            canvas.text_in(line, Align::Left, TEXT + 1.0, self.pen, &component.name);
            for words in sentence {
                let line = lines.next(SMALL[1]);
                canvas.text_in(line, Align::Left, SMALL[0], palette::TEXT.thin(), &words);
            }
        }
    }
}

/// Writes a figure at the right of a line, with what it would become, and gives the room that is left.
fn figure(canvas: &mut Canvas, mut line: Rect, values: [f32; 2]) -> Rect {
    let (text, pen) = match values.map(f32::round) {
        [now, then] if now == then => (format!("{now}"), palette::TEXT),
        [now, then] => (format!("{now} → {then}"), palette::HIGHLIGHT),
    };
    canvas.text_in(line, Align::Right, TEXT, pen.thin(), &text);
    line.max.x -= LABELS;
    line
}
