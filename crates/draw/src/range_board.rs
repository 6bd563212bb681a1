//! The range's tally and settings, its keys, and where all eight aimers would shoot.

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

/// The keys that the range acts on.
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
    let Some(board) = scene.shown.frame.range.as_ref().filter(|_| scene.is_live()) else {
        return;
    };
    let mut at = canvas.half * vec2(-1.0, 1.0) + vec2(26.0, -26.0 - canvas.top_inset);
    let mut write = |pen: Pen, words: &str| {
        canvas.text(at, Align::Left, 10.0, pen.thin(), words);
        at.y -= LINE;
    };
    for row in &board.rows {
        let words = format!("{}: {} of {} hit", row.aimer, row.hits, row.shots);
        if row.aimer == board.aimer {
            write(palette::HIGHLIGHT, &words);
        } else if row.shots > 0 {
            write(palette::TEXT.dim(0.8), &words);
        }
    }
    write(
        palette::QUIET,
        &format!("Missile speed {:.0} · Passes {}", board.speed, board.passes),
    );
    write(
        palette::QUIET,
        &format!("Law {} · Turn limit {:.0}°", board.law, board.turn_limit),
    );
    if game.time.is_frozen || game.time.is_slow {
        write(
            palette::PATH,
            if game.time.is_frozen {
                "Frozen"
            } else {
                "Slow"
            },
        );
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
    let solutions = board
        .rows
        .iter()
        .filter_map(|row| Some((row.aimer, row.gun.as_ref()?)));
    let mut labelled: Vec<(Vec2, Vec<&str>)> = Vec::new();
    for (aimer, solution) in solutions.filter(|_| overlays.all_aimers) {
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
            Some((_, names)) => names.push(aimer.name()),
            None => labelled.push((solution.aim_point, vec![aimer.name()])),
        }
    }
    for (at, names) in labelled {
        let label = match names.len() {
            ..=2 => names.join(", "),
            count => format!("{} and {} more", names[0], count - 1),
        };
        painter.label(at, -30.0, palette::TEXT, &label);
    }
}
