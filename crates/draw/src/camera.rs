//! In Orbit and the campaign, frames the ships, the planet and whatever threatens them. It moves on
//! the game's clock.

use bevy::prelude::*;
use deflection_canvas::Canvas;
use deflection_catalogue::{Explosion, Look};
use deflection_game::{Event, Kind, frame::BodyView, scenario::Station, world::Team};
use deflection_input::Device;
use deflection_physics::Torus;
use deflection_play::ShownFrame;

use crate::shown_game::Scene;

/// How tightly a mode is framed. Distances are in the arena's units.
struct Lens {
    /// The most of the canvas's units that one of the arena's takes.
    closest: f32,
    /// The room that is kept round a ship.
    ship_room: f32,
    /// An enemy is framed within the first distance of a ship, and is let go of by the second.
    near: [f32; 2],
    /// The two distances for an enemy that is about to fire.
    near_signalling: [f32; 2],
    /// The canvas's units that the display takes along the top.
    display: f32,
}

const ORBIT: Lens = Lens {
    closest: 1.6,
    ship_room: 140.0,
    near: [230.0, 380.0],
    near_signalling: [450.0, 600.0],
    display: 0.0,
};
/// Guns reach much further in the campaign, and its ships fly faster.
const CAMPAIGN: Lens = Lens {
    closest: 1.15,
    ship_room: 250.0,
    near: [400.0, 600.0],
    near_signalling: [520.0, 760.0],
    display: 76.0,
};
/// The room that is kept round anything but a ship.
const ROOM: f32 = 45.0;
/// The seconds of a ship's course that are kept in view.
const AHEAD: f32 = 0.5;
/// The planet or a star is framed within the first share of the way across half the arena,
/// and is let go of by the second. So the view follows a ship to where that changes sides.
const NEAR_PLANET: [f32; 2] = [0.7, 0.98];
/// A boss is kept on its side of the ship until it is this share of the arena away.
const BOSS_CHANGES_SIDE: f32 = 0.56;
/// How fast the view pans, widens and narrows: the inverse of each one's time constant.
const PAN: f32 = 4.0;
const WIDEN: f32 = 4.0;
const NARROW: f32 = 0.45;
/// The seconds for which it stays with a lost ship.
const LINGER: f64 = 1.3;
/// However the view lags, no ship is further from its middle than this share of the way to its edge.
const SAFE: f32 = 0.88;

/// Where the camera looks.
#[derive(Resource, Default)]
pub(super) struct Framing {
    /// The middle of the view and its magnification, unless it is the whole arena.
    pub close_up: Option<(Vec2, f32)>,
    /// How far the picture is moved in this frame, in the canvas's units.
    pub shake: Vec2,
    /// The share by which it is magnified in this frame.
    pub punch: f32,
    /// The view, and the view that it is easing toward. That eases too, so no move starts with a jerk.
    views: Option<[Area; 2]>,
    /// Where a ship was last lost, and when.
    loss: Option<(Vec2, f64)>,
    clock: f64,
}

/// A part of the arena, which may lie across an edge.
#[derive(Clone, Copy)]
struct Area {
    centre: Vec2,
    half: Vec2,
}

impl Area {
    fn ease_to(&mut self, goal: Self, torus: &Torus, seconds: f32, narrowing: f32) {
        let share = |rate: f32| 1.0 - ops::exp(-rate * seconds);
        self.centre = torus.wrap(self.centre + torus.delta(self.centre, goal.centre) * share(PAN));
        let change = goal.half - self.half;
        self.half += change.max(Vec2::ZERO) * share(WIDEN);
        self.half += change.min(Vec2::ZERO) * share(narrowing);
    }
}

pub(super) fn follow(mut framing: ResMut<Framing>, scene: Scene, canvas: Res<Canvas>) {
    let (shown, has_sectors) = (&*scene.shown, scene.mode.facts().has_sectors);
    let (arena, now) = (shown.frame.arena.max(Vec2::ONE), shown.seconds());
    let whole = (2.0 * canvas.half / arena).min_element();
    let lens = if has_sectors { &CAMPAIGN } else { &ORBIT };
    // Rivals must all see the same, whole arena, and so must someone who is dragging things about.
    let has_camera = (scene.mode.has_planet() || has_sectors)
        && shown.frame.versus.is_none()
        && shown.frame.range.is_none();
    let is_wanted = scene.settings.orbit_camera && has_camera && whole < lens.closest;
    if shown.is_cut || !is_wanted {
        *framing = default();
    }
    if !is_wanted {
        return;
    }
    for seen in &shown.events {
        if let (Event::Destroyed { .. }, Some(body)) = (&seen.event, &seen.body)
            && body.kind == Kind::SHIP
        {
            framing.loss = Some((body.position, now));
        }
    }
    framing.loss.take_if(|(_, then)| now - *then > LINGER);

    let torus = Torus::new(arena);
    let seconds = (now - std::mem::replace(&mut framing.clock, now)) as f32;
    let origin = (framing.views).map_or(torus.centre(), |[view, _]| view.centre);
    let loss = framing.loss.map(|(at, _)| at);
    let mut goal = fight(shown, lens, scene.setup.station(), &torus, origin, loss);
    // The display takes the top, and on a touch screen the buttons and the hint take the foot.
    let top = lens.display + canvas.top_inset;
    let foot = lens.display * f32::from(*scene.prompts.device == Device::Touch);
    let free = canvas.half - vec2(0.0, (top + foot) / 2.0);
    let scale = |half: Vec2| (free / half).min_element().min(lens.closest).max(whole);
    keep_boss_in(&mut goal, shown, &torus, origin, |half| {
        (free / scale(half)).min(arena / 2.0)
    });
    let [view, lead] = framing.views.get_or_insert([goal; 2]);
    if seconds > 0.0 {
        lead.ease_to(goal, &torus, seconds, NARROW);
        view.ease_to(*lead, &torus, seconds, WIDEN);
    }
    let ships = shown.frame.ships();
    let offsets = ships.map(|ship| torus.delta(view.centre, shown.position(ship)).abs() / SAFE);
    view.half = offsets.fold(view.half, Vec2::max);
    let scale = scale(view.half);
    // In an upright window the arena does not reach the display.
    let spare = (canvas.half.y - arena.y / 2.0 * scale).max(0.0);
    let lift = (top - spare).max(0.0) - (foot - spare).max(0.0);
    let centre = view.centre + Vec2::Y * lift / 2.0 / scale;
    framing.close_up = Some((centre, scale / whole));
}

/// Widens and moves the view until each boss is whole in it, with its parts. `seen` gives the half size that
/// would be in view, for one that is wanted.
fn keep_boss_in(
    goal: &mut Area,
    shown: &ShownFrame,
    torus: &Torus,
    origin: Vec2,
    seen: impl Fn(Vec2) -> Vec2,
) {
    let Some(ship) = shown.frame.ships().next() else {
        return;
    };
    let ship = torus.nearest_image(origin, shown.position(ship));
    let (mut needed, mut has_boss) = (
        Rect::from_center_half_size(ship, Vec2::splat(2.0 * ROOM)),
        false,
    );
    for boss in shown
        .frame
        .bodies
        .iter()
        .filter(|body| Look::of(body).explosion == Explosion::Boss)
    {
        let kept = torus.nearest_image(origin, shown.position(boss)) - ship;
        let is_kept = kept.abs().cmplt(BOSS_CHANGES_SIDE * torus.size());
        let at = ship + Vec2::select(is_kept, kept, torus.shortest(kept));
        needed = needed.union(Rect::from_center_half_size(
            at,
            Vec2::splat(1.2 * boss.radius + ROOM),
        ));
        has_boss = true;
    }
    if has_boss {
        let centre = torus.nearest_image(ship, goal.centre);
        let all = needed.union(Rect::from_center_half_size(centre, goal.half));
        goal.half = all.half_size().min(torus.size() / 2.0);
        let slack = (seen(goal.half) - needed.half_size()).max(Vec2::ZERO);
        goal.centre =
            torus.wrap(needed.center() + (all.center() - needed.center()).clamp(-slack, slack));
    }
}

/// What should be in view. Of each ship's images, it takes the nearest to `origin`.
fn fight(
    shown: &ShownFrame,
    lens: &Lens,
    station: Option<&Station>,
    torus: &Torus,
    origin: Vec2,
    loss: Option<Vec2>,
) -> Area {
    let frame = &*shown.frame;
    let ships = frame
        .ships()
        .map(|ship| (shown.position(ship), ship.velocity));
    let players = frame.players.iter();
    let sites = players.filter_map(|player| player.spawn.as_ref());
    let due = sites.filter(|site| site.wait.is_some() && loss.is_none());
    let still = loss.into_iter().chain(due.map(|site| site.position));

    let (mut bounds, mut least) = (Rect::EMPTY, 0.0_f32);
    let mut include = |at: Vec2, room: f32| {
        bounds = bounds.union(Rect::from_center_half_size(at, Vec2::splat(room)));
    };
    for (at, velocity) in ships.chain(still.map(|at| (at, Vec2::ZERO))) {
        let at = torus.nearest_image(origin, at);
        let ahead = (velocity * AHEAD).clamp_length_max(lens.ship_room);
        include(at, lens.ship_room);
        include(at + ahead, lens.ship_room);
        if let Some(station) = station {
            let rings = frame.bodies.iter().filter(|body| body.kind == station.by);
            let offsets = rings.map(|body| torus.delta(at, shown.position(body)));
            let nearest = offsets.min_by(|a, b| a.length().total_cmp(&b.length()));
            nearest.inspect(|offset| include(at + offset, station.within.min(lens.ship_room)));
        }
        for body in &frame.bodies {
            let offset = torus.delta(at, shown.position(body));
            let (pull, room) = (pull(body, offset, lens, torus), body.radius + ROOM);
            if pull > 0.0 {
                include(at + offset * pull, room * pull);
            }
            // A box would swell and shrink twice in each lap of a round orbit.
            if body.kind == Kind::PLANET {
                least = least.max((lens.ship_room + (offset.length() + room) * pull) / 2.0);
            }
        }
    }
    let whole = torus.size() / 2.0;
    let (centre, half) = if bounds.is_empty() {
        (torus.centre(), whole)
    } else {
        let half = bounds.half_size().max(Vec2::splat(least));
        (torus.wrap(bounds.center()), half.min(whole))
    };
    Area { centre, half }
}

/// The share of the way from a ship to this body that should be in view.
fn pull(body: &BodyView, offset: Vec2, lens: &Lens, torus: &Torus) -> f32 {
    let share = || (2.0 * offset / torus.size()).abs().max_element();
    let (distance, [near, far]) = match body.signal.or(body.launch) {
        _ if [Kind::PLANET, Kind::STAR].contains(&body.kind) => (share(), NEAR_PLANET),
        _ if body.team != Team::Enemies || body.kind == Kind::MISSILE => return 0.0,
        Some(_) => (offset.length(), lens.near_signalling),
        None => (offset.length(), lens.near),
    };
    ((far - distance) / (far - near)).clamp(0.0, 1.0)
}
