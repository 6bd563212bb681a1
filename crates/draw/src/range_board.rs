//! The range's tally and keys, and where all eight aimers would shoot.

use deflection_game::frame::RangeView;
use deflection_input::Device;
use deflection_play::CurrentGame;

use crate::{prelude::*, view::Overlays};

const LINE: f32 = 19.0;

/// The range's keys, by their places on the keyboard.
pub struct RangeKeys {
    pub aimers: [KeyCode; 8],
    /// Each pair is less, then more.
    pub speed: [KeyCode; 2],
    pub passes: [KeyCode; 2],
    pub turn_limit: [KeyCode; 2],
    pub law: KeyCode,
    pub launch: KeyCode,
    pub asteroids: KeyCode,
    pub all_aimers: KeyCode,
    pub legend: KeyCode,
    pub slow: KeyCode,
    pub freeze: KeyCode,
    pub step: KeyCode,
}

impl RangeKeys {
    /// Every one of them.
    pub fn all(&self) -> impl Iterator<Item = KeyCode> {
        let singles = [
            self.law,
            self.launch,
            self.asteroids,
            self.all_aimers,
            self.legend,
            self.slow,
            self.freeze,
            self.step,
        ];
        let pairs = [self.speed, self.passes, self.turn_limit].concat();
        self.aimers.into_iter().chain(pairs).chain(singles)
    }
}

/// A key's name, or a blank if an action has taken the key from the range.
fn offer(key: KeyCode, scene: &Scene) -> String {
    if scene.settings.bindings.is_free_on_range(key) {
        scene.prompts.names.name(key)
    } else {
        " ".to_owned()
    }
}

/// The keys that the board lists, and the range acts on.
pub const RANGE_KEYS: RangeKeys = {
    use KeyCode::*;
    RangeKeys {
        aimers: [
            Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8,
        ],
        speed: [KeyZ, KeyX],
        passes: [KeyN, KeyM],
        turn_limit: [Digit9, Digit0],
        law: KeyK,
        launch: KeyL,
        asteroids: KeyC,
        all_aimers: KeyV,
        legend: KeyH,
        slow: KeyT,
        freeze: KeyF,
        step: KeyB,
    }
};

pub(super) fn draw(mut canvas: ResMut<Canvas>, scene: Scene, game: NonSend<CurrentGame>) {
    let (frame, overlays) = (&scene.shown.frame, &scene.overlays);
    let Some(board) = frame.range.as_ref().filter(|_| scene.is_live()) else {
        return;
    };
    let (bindings, has_asteroids) = (&scene.settings.bindings, has_asteroids(frame));
    tally(&mut canvas, board, &scene);

    let on = |name: &str, is_on: bool| format!("{name}{}", if is_on { ": on" } else { ": off" });
    let (keys, turn_limit) = (RANGE_KEYS, board.turn_limit);
    let rows: [(&[KeyCode], String); 11] = [
        (&keys.speed, format!("Missile speed {:.0}", board.speed)),
        (&keys.passes, format!("Passes {}", board.passes)),
        (&[keys.all_aimers], on("All aimers", overlays.all_aimers)),
        (&[keys.asteroids], on("Asteroids", has_asteroids)),
        (&[keys.slow], on("Slow", game.time.is_slow)),
        (&[keys.freeze], on("Freeze", game.time.is_frozen)),
        (&[keys.step], "Step a tick".to_owned()),
        (&[keys.law], format!("Law {}", board.law)),
        (&keys.turn_limit, format!("Turn limit {turn_limit:.0}°")),
        (&[keys.launch], "Launch".to_owned()),
        (&[keys.legend], on("Key to marks", !overlays.hides_legend)),
    ];
    let has_keys = matches!(*scene.prompts.device, Device::Keyboard | Device::Mouse);
    let mut at = canvas.half - Vec2::new(196.0, 26.0 + canvas.top_inset);
    for (keys, text) in rows {
        if has_keys {
            let names: Vec<_> = keys.iter().map(|key| offer(*key, &scene)).collect();
            let end = at - Vec2::X * 16.0;
            let bright = palette::HIGHLIGHT.thin().dim(0.8);
            canvas.text(end, Align::Right, 10.0, bright, &names.join(" "));
        }
        canvas.text(at, Align::Left, 10.0, palette::QUIET, &text);
        at.y -= LINE;
    }
    if !has_keys || !keys.all().all(|key| bindings.is_free_on_range(key)) {
        let bright = palette::HIGHLIGHT.thin();
        canvas.text(at, Align::Left, 10.0, bright, "Pause to change");
    }
}

/// Whether the range's asteroids are on. Its command clears them if there are any, and else brings some.
pub fn has_asteroids(frame: &Frame) -> bool {
    frame.bodies.iter().any(|body| body.kind == Kind::ASTEROID)
}

pub(super) fn draw_aimers(mut arena: ArenaCanvas, overlays: Res<Overlays>, view: Res<View>) {
    let (mut painter, shown) = arena.painter();
    let Some(board) = shown.frame.range.as_ref().filter(|_| view.hud == Hud::Live) else {
        return;
    };
    let solutions = (1..)
        .zip(&board.rows)
        .filter_map(|(number, row)| Some((number, row.gun.as_ref()?)));
    let mut labelled: Vec<(Vec2, String)> = Vec::new();
    for (number, solution) in solutions.filter(|_| overlays.all_aimers) {
        let pen = if solution.expects_hit {
            palette::DANGER.thin()
        } else {
            palette::QUIET
        };
        painter.path(solution.line_of_fire.iter().copied(), pen.dim(0.6));
        painter.cross(solution.aim_point, 4.0, pen);
        // Aimers that agree share a label.
        let is_near =
            |at: Vec2| painter.torus.distance(at, solution.aim_point) < painter.fixed(16.0);
        match labelled.iter_mut().find(|(at, _)| is_near(*at)) {
            Some((_, label)) => *label += &format!(" {number}"),
            None => labelled.push((solution.aim_point, number.to_string())),
        }
    }
    for (at, label) in labelled {
        painter.label(at, -30.0, palette::TEXT, &label);
    }
}

fn tally(canvas: &mut Canvas, board: &RangeView, scene: &Scene) {
    let mut at = canvas.half * Vec2::new(-1.0, 1.0) + Vec2::new(26.0, -26.0 - canvas.top_inset);
    canvas.text(at, Align::Left, 10.0, palette::QUIET, "  Aimer        Hits");
    for (key, row) in RANGE_KEYS.aimers.into_iter().zip(&board.rows) {
        let number = offer(key, scene);
        at.y -= LINE;
        let is_chosen = row.aimer == board.aimer;
        let (pen, mark) = if is_chosen {
            (palette::HIGHLIGHT, "<")
        } else {
            (palette::TEXT.dim(0.8), "")
        };
        let (aimer, hits, shots) = (row.aimer, row.hits, row.shots);
        let line = format!("{number} {aimer:<12} {hits}/{shots} {mark}");
        canvas.text(at, Align::Left, 10.0, pen.thin(), &line);
    }
}
