//! What the densest fight sounds like.

use std::f32::consts::TAU;

use bevy::prelude::*;
use deflection_game::{Event, Game, Inputs, Setup, Source};
use deflection_play::ShownFrame;
use deflection_store::Settings;

use super::{RATE, energy, peak};
use crate::{Audible, SharedMixer, Sound};

/// The samples of one channel in a tick.
const TICK: usize = RATE as usize / 60;

/// Half a minute of it at full volume, left and right in turn, with these sounds muted in each take. It
/// gives the ticks of the signals too.
fn record<const TAKES: usize>(
    mutes: [fn(Sound) -> bool; TAKES],
) -> ([Vec<f32>; TAKES], Vec<usize>) {
    let text = include_bytes!("../../../../benches/densest.toml");
    let mut game = Game::new(&Setup::load(Source::new("densest", text), None).unwrap());
    let mut takes = mutes.map(|is_muted| {
        let (mut app, mut settings) = (App::new(), Settings::default());
        settings.volume.master = 100;
        app.add_plugins(crate::plugin)
            .init_resource::<ShownFrame>()
            .init_resource::<Time<Real>>()
            .insert_resource(settings)
            .insert_resource(Audible(true));
        app.world().resource::<SharedMixer>().lock().mute(is_muted);
        (app, Vec::new())
    });
    let mut signals = Vec::new();
    for tick in 0..1800 {
        game.step(&Inputs::default());
        let (frame, events) = (std::sync::Arc::new(game.frame()), game.take_events());
        let is_signal = |event: &Event| matches!(event, Event::Signalled { launch: false, .. });
        signals.extend(
            events
                .iter()
                .any(|stamped| is_signal(&stamped.event))
                .then_some(tick),
        );
        for (app, samples) in &mut takes {
            let mut shown = app.world_mut().resource_mut::<ShownFrame>();
            shown.events.clear();
            shown.advance(frame.clone(), &events);
            app.update();
            let mut more = [0.0; 2 * TICK];
            app.world().resource::<SharedMixer>().fill(&mut more, RATE);
            samples.extend(more);
        }
    }
    (takes.map(|(_, samples)| samples), signals)
}

/// The energy from 1,200 to 2,300 Hz in both channels, by a Fourier transform.
fn in_the_signals_band(samples: &[f32]) -> f32 {
    let pairs = samples.as_chunks::<2>().0;
    let bin = |hertz: u32| (hertz * pairs.len() as u32 / RATE) as usize;
    let power = |bin: usize| {
        let turn = |index: usize| {
            Vec2::from_angle(TAU * (bin * index % pairs.len()) as f32 / pairs.len() as f32)
        };
        let sum = |side: usize| {
            (pairs.iter().enumerate())
                .map(|(index, pair)| turn(index) * pair[side])
                .sum::<Vec2>()
        };
        sum(0).length_squared() + sum(1).length_squared()
    };
    (bin(1200)..=bin(2300)).map(power).sum()
}

#[test]
fn the_densest_fight_does_not_clip_and_each_signal_stands_out_in_its_band() {
    let ([all, signal, rest], ticks) = record([
        |_| false,
        |sound| sound != Sound::SIGNAL,
        |sound| sound == Sound::SIGNAL,
    ]);
    // The limiter only rounds a peak of this height, and squashes a higher one.
    assert!(peak(&all) < 0.8 && energy(&all) > 100.0, "{}", peak(&all));
    let decibels = |tick: &usize| {
        let first_tenth = 2 * TICK * tick..2 * TICK * (tick + 6);
        let [signal, rest] =
            [&signal, &rest].map(|take| take.get(first_tenth.clone()).map(in_the_signals_band));
        Some(10.0 * ops::log10(signal? / rest?))
    };
    let margins = Vec::from_iter(ticks.iter().filter_map(decibels));
    println!("peak {:.2}, margins {margins:.0?}", peak(&all));
    assert!(margins.len() >= 10 && margins.iter().all(|margin| *margin > 6.0));
}

#[test]
fn each_kill_of_a_chain_can_be_played_higher_than_the_last() {
    let crossings = [0, 12].map(|semitones| {
        let mut mixer = crate::mixer::Mixer::default();
        mixer.play_higher(Sound::CHAIN, 0.0, semitones);
        let [left, _] = super::render(&mut mixer, 0.2);
        left.array_windows()
            .filter(|[a, b]| *a > 0.0 && *b <= 0.0)
            .count()
    });
    assert!(
        crossings[0].abs_diff(44) <= 1 && crossings[1].abs_diff(88) <= 1,
        "{crossings:?}"
    );
}
