//! Settings as people type and save them.

use bevy::prelude::*;
use proptest::prelude::*;

use crate::{
    Action, Control, Effects, Settings,
    settings_file::{SettingsFile, Unreadable},
};

const CLEAN: &str = include_str!("../../../tests/fixtures/v1/settings.toml");

fn read(text: impl AsRef<[u8]>) -> SettingsFile {
    SettingsFile::read(text.as_ref()).unwrap()
}

#[test]
fn settings_as_people_type_and_save_them_read_as_the_clean_file_does() {
    let utf16 = |unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
        let text = format!("\u{FEFF}{}", CLEAN.replace('\n', "\r\n"));
        text.encode_utf16().flat_map(unit).collect()
    };
    let replacements = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", " \t# why\n\n  "),
        ("version", "\u{FEFF}version"),
        ("_", "-"),
        ("_", " "),
        ("_", ""),
        (" = ", "="),
        (" = ", ": "),
        (" = ", "\u{A0}=\u{A0}"),
        ("\"", ""),
        ("\"", "'"),
        ("\"", "”"),
        ("\"plain\"", "\" Plain \""),
        ("0\n", "0.0\n"),
        ("70", "\"70\""),
        ("70", "70%"),
        ("70", "070"),
        ("true", "True"),
        ("true", "yes"),
        ("false", "0"),
        ("\"Key", "\""),
        ("[\"KeyJ\"]", "\"j\""),
        ("ShiftLeft", "left shift"),
        ("DPadLeft", "d-pad left"),
    ];
    let variants = (replacements.iter())
        .map(|(from, to)| CLEAN.replace(from, to))
        .chain([
            CLEAN.to_uppercase(),
            CLEAN.to_lowercase().replace("zed", "ZED"),
        ])
        .map(String::into_bytes)
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]);
    let clean: Settings = toml::from_str(CLEAN).unwrap();
    for variant in variants {
        let (file, text) = (read(&variant), String::from_utf8_lossy(&variant));
        assert_eq!(file.warnings, [""; 0], "{text}");
        assert_eq!(file.settings, clean, "{text}");
    }
}

#[test]
fn each_spelling_in_the_manual_is_read_without_a_notice_and_saved_as_toml() {
    for (typed, meant) in [
        ("Auto-Fire = yes", "auto_fire = true"),
        ("auto fire: True", "auto_fire = true"),
        ("effects = \"Plain\"", "effects = 'plain'"),
        ("effects = plain # no bloom", "effects = 'plain'"),
        ("speed = 70.0", "speed = 70"),
        ("speed = \"70\"", "speed = 70"),
        ("speed = 70%", "speed = 70"),
        ("difficulty = HARD", "difficulty = 'hard'"),
        (
            "bindings.fire.keys = [\"J\"]",
            "bindings.fire.keys = ['KeyJ']",
        ),
        (
            "bindings.fire.keys = \"left shift\"",
            "bindings.fire.keys = ['ShiftLeft']",
        ),
        (
            "bindings.fire.keys = [j, esc]",
            "bindings.fire.keys = ['KeyJ', 'Escape']",
        ),
    ] {
        let (file, meant) = (read(typed), toml::from_str::<Settings>(meant).unwrap());
        assert_ne!(meant, Settings::default());
        assert_eq!(
            (&file.settings, file.warnings.len()),
            (&meant, 0),
            "{typed}"
        );
        let saved = file.text_with(&meant);
        assert!(saved.parse::<toml::Table>().is_ok(), "{saved}");
        assert_eq!(read(&saved).settings, meant, "{saved}");
    }
}

#[test]
fn a_bad_line_is_named_and_stays_in_the_file_and_the_lines_round_it_count() {
    let file = read(
        "speed = 70\nwhat is this\nspeed = 80\n[bindings.fire]\nkeys = [\n  'J', # mine\n  'K',\n]\nbutton = north",
    );
    let meant = "speed = 70\nbindings.fire = { keys = ['KeyJ', 'KeyK'], button = 'North' }";
    assert_eq!(file.settings, toml::from_str(meant).unwrap());
    assert_eq!(
        file.warnings,
        [
            "settings.toml: line 2, `what is this`, is not understood",
            "settings.toml: line 3, `speed = 80`, is not understood"
        ]
    );
    let saved = file.text_with(&file.settings);
    for kept in [
        "# Not understood: what is this\n",
        "# Not understood: speed = 80\n",
        "# mine",
    ] {
        assert!(saved.contains(kept), "{kept} in {saved}");
    }
}

#[test]
fn one_bad_value_costs_only_that_value_and_a_notice_names_it() {
    for (good, bad, as_if, named) in [
        ("speed = 70", "speed = \"fast\"", "", "speed"),
        ("speed = 70", "speed = nan", "", "speed"),
        ("speed = 70", "speed =", "", "speed"),
        ("speed = 70", "speed = 999", "speed = 150", "150"),
        ("sun = true", "sun = true\nsun = false", "sun = true", "sun"),
        ("sun = true", "sun = true\nSun = false", "sun = true", "Sun"),
        ("sun = true", "snu = true", "", "snu"),
        ("effects = \"plain\"", "effects = \"plain", "", "line 3"),
        ("master = 10", "master = -1", "", "volume.master"),
        ("keys = [\"KeyJ\"]", "keys = [\"KeyJ\"", "", "KeyJ"),
        ("keys = [\"KeyJ\"]", "keys = [\"Jay\"]", "", "left.keys"),
        ("[\"KeyJ\"]", "[\"Jay\", \"J\"]", "[\"KeyJ\"]", "left.keys"),
    ] {
        let file = read(CLEAN.replace(good, bad));
        assert_eq!(file.settings, read(CLEAN.replace(good, as_if)).settings);
        assert!(
            file.warnings.len() == 1 && file.warnings[0].contains(named),
            "{bad}: {:?}",
            file.warnings
        );
    }
}

#[test]
fn the_keys_under_a_broken_heading_do_not_fall_into_the_table_before_it() {
    let file =
        read("[volume]\nmaster = 5\n[bindings.fire\neffects = 7\n[bindings.left]\nkeys = []");
    let (volume, left) = (
        file.settings.volume,
        file.settings.bindings.of(Action::Left),
    );
    assert_eq!(
        (volume.master, volume.effects, left.keys.len()),
        (5, 100, 0)
    );
    assert_eq!(file.warnings.len(), 2);
}

#[test]
fn a_save_keeps_comments_spellings_and_unknown_keys() {
    let text = "# Mine\nversion = 1\nauto-fire = true # sore thumb\nEffects = 'Plain'\nfuture = 3\n\n\
        [bindings.fire] # the gun\nkeys = [\n  \"J\", # index finger\n]\n# The end\n";
    let file = read(text);
    assert_eq!(file.text_with(&file.settings), text);

    let mut settings = file.settings.clone();
    assert!(settings.auto_fire && settings.effects == Effects::Plain);
    (settings.auto_fire, settings.volume.master) = (false, 5);
    (settings.bindings).bind(Action::Fire, 0, Control::Key(KeyCode::KeyK));
    let saved = file.text_with(&settings);
    assert_eq!(read(&saved).settings, settings);
    for kept in [
        "# Mine\n",
        "auto-fire = false # sore thumb\nEffects = 'Plain'\nfuture = 3\n",
        "# the gun",
        "# index finger",
        "# The end",
    ] {
        assert!(saved.contains(kept), "{kept} in {saved}");
    }
}

#[test]
fn a_newer_format_and_a_file_of_noise_are_not_read() {
    let refusal = |bytes: &[u8]| SettingsFile::read(bytes).unwrap_err();
    assert_eq!(refusal(b"Version = 2.0\n?"), Unreadable::Newer(2));
    for noise in [&[0; 50][..], &[0xFF; 51], &[b'#'; 70_000]] {
        assert!(matches!(refusal(noise), Unreadable::Damaged(_)));
    }
}

const LINES: &[&str] = &[
    "speed = 70",
    "Speed: 60",
    "speed.x = 1",
    "[speed]",
    "[[speed]]",
    "volume = 3 # loud",
    "volume = { master = 1 }",
    "volume.effects = 2",
    "[volume]",
    "[Volume]",
    "[[volume]]",
    "master = 9",
    "bindings = {}",
    "bindings = { fire.keys = ['J'] }",
    "bindings.fire.keys = []",
    "[bindings]",
    "fire = 'J'",
    "[bindings.fire]",
    "[bindings.fire.button]",
    "Other = 3",
    "keys = [",
    "]",
    "# a comment",
];

proptest! {
    #[test]
    fn whatever_a_file_holds_what_is_saved_over_it_is_read_back(
        lines in prop::collection::vec(prop::sample::select(LINES), 0..8),
    ) {
        let file = read(format!("version = 1\n{}", lines.join("\n")));
        let mut settings = file.settings.clone();
        (settings.speed, settings.volume.master) = (55, 44);
        let other = GamepadButton::Other(7);
        settings.bindings.bind(Action::Fire, 0, Control::Key(KeyCode::KeyK));
        settings.bindings.bind(Action::Fire, 0, Control::Button(other));
        let saved = file.text_with(&settings);
        prop_assert!(saved.parse::<toml::Table>().is_ok(), "{}", saved);
        prop_assert_eq!(read(&saved).settings, settings, "{}", saved);
    }
}

#[test]
fn deflect_takes_no_key_or_button_that_an_older_file_has_bound() {
    let text = "bindings.fire = { keys = ['KeyF', 'KeyV'], button = 'RightTrigger' }
        [shared_keys.left_half]
        left = 'KeyA'\nright = 'KeyD'\nthrust = 'KeyW'\nfire = 'KeyF'\nhyperspace = 'KeyS'\ndecoy = 'KeyM'\ntorpedo = 'KeyE'";
    let settings = read(text).settings;
    let deflect = settings.bindings.of(Action::Deflect);
    assert_eq!(
        (&deflect.keys[..], deflect.button),
        (&[KeyCode::KeyB][..], GamepadButton::LeftTrigger2)
    );
    assert_eq!(
        settings.bindings.of(Action::Fire).keys,
        [KeyCode::KeyF, KeyCode::KeyV]
    );
    let halves = crate::Half::BOTH.map(|half| settings.shared_keys.of(half));
    assert_eq!(
        halves.map(|keys| keys[Action::Deflect as usize]),
        [KeyCode::KeyV, KeyCode::KeyB]
    );
    assert_eq!(halves[0][Action::Fire as usize], KeyCode::KeyF);
}
