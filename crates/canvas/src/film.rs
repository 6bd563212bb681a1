//! Canvases as an animated GIF.

use std::{collections::BTreeMap, io};

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};

use crate::{canvas::Canvas, picture::Picture};

/// The palette's indices for black, which is most of any picture, and for a pixel that has not changed.
const BLACK: u8 = 254;
const UNCHANGED: u8 = 255;
/// The colours are chosen from about this many of the frames.
const SAMPLES: usize = 12;

/// Frames of one size, each with the hundredths of a second that it is shown for.
#[derive(Default)]
pub struct Film(Vec<(Canvas, u16)>);

impl Film {
    /// Adds what a canvas shows now.
    pub fn add(&mut self, canvas: &Canvas, hundredths: u16) {
        let copy = Canvas {
            lines: canvas.lines.clone(),
            hazes: canvas.hazes.clone(),
            half: canvas.half,
            scale: canvas.scale,
            high_contrast: canvas.high_contrast,
            ..Canvas::default()
        };
        self.0.push((copy, hundredths));
    }

    /// Encodes the frames as a GIF that loops.
    pub fn to_gif(&self) -> io::Result<Vec<u8>> {
        let draw = |(canvas, delay): &(Canvas, u16)| (Picture::of(canvas), *delay);
        let mut pictures = self.0.iter().map(draw).peekable();
        let size = pictures.peek().ok_or(io::ErrorKind::InvalidInput)?.0.size;
        let (width, height) = (size.x as u16, size.y as u16);
        let colours = self.choose_colours();
        let palette = [colours.color_map_rgb(), vec![0; 6]].concat();
        let mut encoder =
            Encoder::new(Vec::new(), width, height, &palette).map_err(io::Error::other)?;
        encoder
            .set_repeat(Repeat::Infinite)
            .map_err(io::Error::other)?;

        let mut nearest = vec![UNCHANGED; 1 << 18];
        nearest[0] = BLACK;
        let mut on_screen = vec![UNCHANGED; size.element_product() as usize];
        for (picture, delay) in pictures {
            let changes = picture.pixels().zip(&mut on_screen).map(|(pixel, shown)| {
                let index = &mut nearest[key(pixel)];
                if *index == UNCHANGED {
                    *index = colours.index_of(&opaque(pixel)) as u8;
                }
                if std::mem::replace(shown, *index) == *index {
                    UNCHANGED
                } else {
                    *index
                }
            });
            let frame = Frame {
                delay,
                dispose: DisposalMethod::Keep,
                transparent: Some(UNCHANGED),
                width,
                height,
                buffer: changes.collect(),
                ..Frame::default()
            };
            encoder.write_frame(&frame).map_err(io::Error::other)?;
        }
        encoder.into_inner().map_err(io::Error::other)
    }

    /// A colour counts by the root of how common it is, or the dim glow would leave none for a shot.
    fn choose_colours(&self) -> NeuQuant {
        let mut counts = BTreeMap::<usize, ([u8; 3], u32)>::new();
        for (canvas, _) in self.0.iter().rev().step_by(self.0.len().div_ceil(SAMPLES)) {
            let picture = Picture::of(canvas);
            for pixel in picture.pixels().filter(|pixel| key(*pixel) != 0) {
                counts.entry(key(pixel)).or_insert((pixel, 0)).1 += 1;
            }
        }
        let weighted = (counts.into_values().chain([([255; 3], 1)]))
            .flat_map(|(pixel, count)| std::iter::repeat_n(opaque(pixel), count.isqrt() as usize));
        // NeuQuant learns poorly from few samples, so they are repeated.
        let samples: Vec<_> = weighted.collect();
        let samples = samples.repeat(50_000_usize.div_ceil(samples.len()));
        NeuQuant::new(1, BLACK.into(), samples.as_flattened())
    }
}

/// Colours that differ only in their last two bits are taken as one.
fn key([red, green, blue]: [u8; 3]) -> usize {
    usize::from(red >> 2) << 12 | usize::from(green >> 2) << 6 | usize::from(blue >> 2)
}

fn opaque([red, green, blue]: [u8; 3]) -> [u8; 4] {
    [red, green, blue, 255]
}
