//! Benchmarks of the aimers, the planners and whole ticks. `cargo speed core` runs them, and `docs/measurements/speed.md` has the figures.

mod aimers;
mod game;
mod orbit;
#[allow(dead_code, reason = "the other benchmarks use the rest")]
#[path = "../timing.rs"]
mod timing;

fn main() {
    let mut criterion = criterion::Criterion::default()
        .warm_up_time(std::time::Duration::from_secs(1))
        .measurement_time(std::time::Duration::from_secs(3))
        .sample_size(30)
        .configure_from_args();
    aimers::benchmarks(&mut criterion);
    game::benchmarks(&mut criterion);
    orbit::benchmarks(&mut criterion);
    criterion.final_summary();
}
