//! Times an export and an import. `cargo speed saves` runs it.

use deflection_platform::Stopwatch;

use super::*;

#[test]
#[ignore = "it is a benchmark"]
fn an_export_and_an_import_are_timed() {
    let setup = Setup::load(Source::new("bench", b"waves = true\npilot = 'auto'"), None).unwrap();
    let minute = vec![deflection_game::Inputs::default(); 3600];
    let replay = Replay::record(&setup, &minute).to_bytes().unwrap();
    for count in [10, 100, 1000] {
        let ((_from, source), (_to, mut store)) = (store(), store());
        for number in 0..count {
            source
                .replays()
                .write(&format!("game-{number}.replay"), &replay)
                .unwrap();
        }
        let stopwatch = Stopwatch::start();
        let (name, bytes) = ("saves.zip".into(), block_on(source.pack()).unwrap());
        let (exported, megabytes) = (stopwatch.elapsed(), bytes.len() as f32 / 1e6);
        block_on(store.import(&File { name, bytes }, Replay::read));
        let imported = stopwatch.elapsed() - exported;
        assert_eq!(store.replay_names().len(), count);
        println!(
            "{count} replays of a minute, {megabytes:.1} MB: {exported:.1?} to export, {imported:.1?} to import"
        );
    }
}
