//! What is pasted to a friend: a daily game's result, and a link to a scenario.

use deflection_game::Mode;
use deflection_platform::{copy_text, own_address};
use deflection_play::Facts;
use deflection_store::Store;

/// Puts a line on the clipboard, or else shows it.
pub fn copy(line: &str, store: &mut Store) {
    match copy_text(line) {
        Ok(()) => (store.confirmations).push("Copied. Paste it to a friend".into()),
        Err(why) => (store.warnings).push(format!("Cannot use the clipboard ({why}). {line}")),
    }
}

/// A link that carries this scenario. From a build that knows of no page, it is what follows a page's address.
pub fn link_to_scenario(text: &str) -> String {
    let encoded: String = form_urlencoded::byte_serialize(text.as_bytes()).collect();
    format!("{}#scenario={encoded}", own_address().unwrap_or_default())
}

/// The date of the daily game with this seed.
pub fn date_of(seed: u64) -> String {
    let (year, month, day) = (seed / 10_000, seed / 100 % 100, seed % 100);
    format!("{year}-{month:02}-{day:02}")
}

/// A daily game's result as one line. It ends with the way to play the same game: a link, or a
/// command from a build that knows of no page.
pub fn daily_line(mode: Mode, seed: u64, result: &str) -> String {
    let date = date_of(seed);
    let (name, key) = if Facts::of(mode).has_sectors {
        ("run", format!("&mode={mode}"))
    } else {
        ("game", String::new())
    };
    let way = match own_address() {
        Some(address) => format!("{address}?daily={date}{key}"),
        None => format!("deflection --mode {mode} --seed {seed}"),
    };
    format!("Deflection's daily {name}, {date}: {result}. Play it: {way}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_daily_line_has_the_date_the_result_and_the_way_to_the_same_game() {
        let line = daily_line(Mode::Classic, 20_270_105, "900 points, wave 2");
        let (start, way) = line.split_once(". Play it: ").unwrap();
        assert_eq!(
            start,
            "Deflection's daily game, 2027-01-05: 900 points, wave 2"
        );
        assert!(
            way.ends_with("--mode classic --seed 20270105") || way.ends_with("?daily=2027-01-05")
        );
        let run = daily_line(Mode::Campaign, 20_270_105, "900 points, sector 2");
        assert!(run.starts_with("Deflection's daily run, 2027-01-05: 900 points, sector 2. "));
        assert!(
            run.ends_with("--mode campaign --seed 20270105") || run.ends_with("&mode=campaign")
        );
    }
}
