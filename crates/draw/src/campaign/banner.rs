//! What is announced in the campaign: a sector, the end of its job, and a capture.

use deflection_canvas::font;
use deflection_game::run::{SectorKind, act_of};

use crate::{prelude::*, sectors::SectorLook};

/// The seconds for which a banner is shown, and in which it comes and goes.
const LASTS: f32 = 3.2;
const FADE_IN: f32 = 0.25;
const FADE_OUT: f32 = 0.8;

/// A few centred lines.
pub(crate) struct Banner {
    /// The size, the pen and the words of each.
    lines: Vec<(f32, Pen, String)>,
    began: f64,
}

pub(crate) fn draw(
    mut canvas: ResMut<Canvas>,
    scene: Scene,
    mut banners: Local<[Option<Banner>; 2]>,
) {
    let shown = &*scene.shown;
    if shown.is_cut {
        *banners = default();
    }
    let [news, capture] = &mut *banners;
    for seen in &shown.events {
        let (place, lines) = match &seen.event {
            &Event::Sector { kind, number } => (&mut *news, sector(kind, number)),
            &Event::JobEnded { success } => (&mut *news, ending(&shown.frame, success)),
            &Event::Phase {
                number: number @ 2..,
                ..
            } => {
                let Some(sector) = shown.frame.sector else {
                    continue;
                };
                let words = SectorLook::of(sector.kind).phase(number).0;
                (
                    &mut *news,
                    vec![(18.0, palette::DANGER.wide(2.2), words.to_owned())],
                )
            }
            &Event::Fled { kind, .. } => {
                let words = format!(
                    "{} has fled. It will remember this.",
                    Look::of_kind(kind).name(kind)
                );
                (&mut *capture, vec![(14.0, palette::GOAL, words)])
            }
            Event::Won => (&mut *news, vec![heading(palette::GOAL, "The run is won")]),
            Event::Captured { component } => {
                let rules = scene.setup.rules();
                let known = rules.and_then(|rules| rules.components.get(component));
                let name =
                    known.map_or_else(|| component.replace('-', " "), |known| known.name.clone());
                (&mut *capture, captured(&name))
            }
            _ => continue,
        };
        let began = shown.seconds();
        *place = Some(Banner { lines, began });
    }
    if matches!(scene.view.hud, Hud::Live | Hud::Replay) {
        let half = canvas.half.y;
        for (banner, y) in [(news, half - 104.0), (capture, half - 72.0)] {
            if let Some(banner) = banner {
                banner.draw(&mut canvas, y, shown.seconds());
            }
        }
    }
}

fn heading(pen: Pen, words: &str) -> (f32, Pen, String) {
    (28.0, pen.wide(2.6), words.to_owned())
}

fn sector(kind: SectorKind, number: u32) -> Vec<(f32, Pen, String)> {
    let look = SectorLook::of(kind);
    let pen = if kind.is_boss() {
        palette::DANGER
    } else {
        palette::TEXT
    };
    let place = format!("Act {} · Sector {number}", act_of(number));
    vec![(11.0, palette::QUIET, place), heading(pen, &look.title)]
}

fn captured(name: &str) -> Vec<(f32, Pen, String)> {
    vec![(13.0, palette::GOAL, format!("Captured: {name}"))]
}

fn ending(frame: &Frame, success: bool) -> Vec<(f32, Pen, String)> {
    let done = |words: &str| heading(palette::GOAL, words);
    let heading = match frame.sector.filter(|sector| sector.kind.is_boss()) {
        _ if !success => heading(palette::DANGER, "Job failed"),
        _ if frame.is_won() => (48.0, palette::SUN.wide(3.6), "Victory".to_owned()),
        Some(boss) => done(&format!("{}: destroyed", SectorLook::of(boss.kind).title)),
        None => done("Job done"),
    };
    let loss = (
        12.0,
        palette::SALVAGE.thin(),
        "The reward is lost".to_owned(),
    );
    [heading]
        .into_iter()
        .chain((!success).then_some(loss))
        .collect()
}

impl Banner {
    fn draw(&self, canvas: &mut Canvas, mut y: f32, now: f64) {
        let age = (now - self.began).max(0.0) as f32;
        let brightness = (0.3 + age / FADE_IN).min((LASTS - age) / FADE_OUT).min(1.0);
        for (size, pen, words) in self.lines.iter().filter(|_| brightness > 0.0) {
            let size = font::size_to_fit(words, *size, canvas.text_width()).max(size.min(12.0));
            y -= 0.5 * size;
            canvas.paragraph_near(y, size, pen.dim(brightness), words);
            y -= 0.5 * size + 16.0;
        }
    }
}
