//! Line and scatter plots, as SVG.

use std::ops::Range;

use plotters::{coord::Shift, prelude::*};

type DrawResult<T> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

/// Okabe and Ito's palette, which colour-blind readers can tell apart, with grey for its yellow.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(213, 94, 0),
    RGBColor(0, 0, 0),
    RGBColor(150, 150, 150),
];
const PANEL: (u32, u32) = (560, 420);
const LEGEND_HEIGHT: u32 = 26;
const FONT: &str = "sans-serif";

/// How a series is drawn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum SeriesStyle {
    Line,
    Dashed,
    Dots,
    LineWithDots,
}

/// Points that are drawn alike.
pub(crate) struct Series {
    /// Its name in the legend. An empty one is left out, and panels share one entry for a name.
    pub label: String,
    /// An index into the palette.
    pub colour: usize,
    pub style: SeriesStyle,
    pub points: Vec<(f64, f64)>,
}

/// One panel of a figure.
pub(crate) struct Plot {
    pub title: String,
    pub x: (&'static str, Range<f64>),
    pub y: (&'static str, Range<f64>),
    pub series: Vec<Series>,
}

impl Plot {
    /// The width of the area inside the axes over its height. A map keeps its shape when its x
    /// range is this many times its y range.
    pub const ASPECT: f64 = 476.0 / 320.0;

    /// Draws the panels in rows of `columns`, over one legend.
    pub fn svg(plots: &[Self], columns: usize) -> DrawResult<String> {
        let mut legend: Vec<&Series> = Vec::new();
        for series in plots.iter().flat_map(|plot| &plot.series) {
            if !series.label.is_empty() && legend.iter().all(|known| known.label != series.label) {
                legend.push(series);
            }
        }
        let (rows, per_line) = (plots.len().div_ceil(columns), 3 * columns);
        let (width, height) = (PANEL.0 * columns as u32, PANEL.1 * rows as u32);
        let legend_height = LEGEND_HEIGHT * legend.len().div_ceil(per_line) as u32 + 10;

        let mut svg = String::new();
        {
            let page = SVGBackend::with_string(&mut svg, (width, height + legend_height));
            let page = page.into_drawing_area();
            page.fill(&WHITE)?;
            let (panels, footer) = page.split_vertically(height);
            for (plot, panel) in plots.iter().zip(panels.split_evenly((rows, columns))) {
                plot.draw(&panel)?;
            }
            for (index, series) in legend.iter().enumerate() {
                let x = 40 + 172 * (index % per_line) as i32;
                let y = 12 + LEGEND_HEIGHT as i32 * (index / per_line) as i32;
                series.draw_key(&footer, x, y)?;
            }
            page.present()?;
        }
        Ok(svg)
    }

    fn draw(&self, panel: &DrawingArea<SVGBackend, Shift>) -> DrawResult<()> {
        // An axis with no length cannot be divided into labels.
        let span = |range: &Range<f64>| match range.end - range.start {
            length if length.is_finite() && length > 1e-9 => range.clone(),
            _ => 0.0..1.0,
        };
        let mut chart = ChartBuilder::on(panel)
            .caption(&self.title, (FONT, 22))
            .margin(14)
            .x_label_area_size(44)
            .y_label_area_size(56)
            .build_cartesian_2d(span(&self.x.1), span(&self.y.1))?;
        chart
            .configure_mesh()
            .x_desc(self.x.0)
            .y_desc(self.y.0)
            .x_labels(8)
            .y_labels(8)
            .x_label_formatter(&short)
            .y_label_formatter(&short)
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.08))
            .label_style((FONT, 16))
            .draw()?;
        for series in &self.series {
            let points = series.points.iter().copied();
            let points = points.filter(|(x, y)| x.is_finite() && y.is_finite());
            let (line, dot) = series.styles();
            match series.style {
                SeriesStyle::Dots => {}
                SeriesStyle::Dashed => {
                    chart.draw_series(DashedLineSeries::new(points.clone(), 6, 4, line))?;
                }
                SeriesStyle::Line | SeriesStyle::LineWithDots => {
                    chart.draw_series(LineSeries::new(points.clone(), line))?;
                }
            }
            if matches!(series.style, SeriesStyle::Dots | SeriesStyle::LineWithDots) {
                chart.draw_series(points.map(|point| Circle::new(point, 3, dot)))?;
            }
        }
        Ok(())
    }
}

impl Series {
    pub fn new(label: &str, colour: usize, style: SeriesStyle, points: Vec<(f64, f64)>) -> Self {
        Self {
            label: label.to_owned(),
            colour,
            style,
            points,
        }
    }

    fn styles(&self) -> (ShapeStyle, ShapeStyle) {
        let colour = COLOURS[self.colour % COLOURS.len()];
        (colour.stroke_width(2), colour.filled())
    }

    fn draw_key(&self, area: &DrawingArea<SVGBackend, Shift>, x: i32, y: i32) -> DrawResult<()> {
        let (line, dot) = self.styles();
        let strokes: &[(i32, i32)] = match self.style {
            SeriesStyle::Dots => &[],
            SeriesStyle::Dashed => &[(0, 6), (10, 16), (20, 26)],
            SeriesStyle::Line | SeriesStyle::LineWithDots => &[(0, 26)],
        };
        for (from, to) in strokes {
            area.draw(&PathElement::new([(x + from, y), (x + to, y)], line))?;
        }
        if matches!(self.style, SeriesStyle::Dots | SeriesStyle::LineWithDots) {
            area.draw(&Circle::new((x + 13, y), 3, dot))?;
        }
        area.draw(&Text::new(self.label.as_str(), (x + 32, y - 6), (FONT, 17)))
    }
}

/// Writes a number without the noise of binary fractions.
fn short(value: &f64) -> String {
    ((value * 1e6).round() / 1e6 + 0.0).to_string()
}
