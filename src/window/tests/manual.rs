//! Takes the manual's pictures. `cargo pictures` runs this. `DEFLECTION_PICTURES` names another folder.

use std::{collections::BTreeMap, fs, path::Path};

use deflection_canvas::Film;
use deflection_draw::ShownMode;
use deflection_game::Mode;
use deflection_screens::clips;
use serde::Deserialize;

use super::*;

/// One table of `docs/images/pictures.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Picture {
    /// What is played. With neither, the window opens at the title.
    scenario: Option<String>,
    mode: Option<Mode>,
    /// The text of `campaign.toml`.
    campaign: Option<String>,
    /// The size of a touch screen, if it is taken on one.
    phone: Option<[f32; 2]>,
    steps: Vec<Step>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Step {
    /// Plays so many seconds.
    Wait(f64),
    /// The same, while this key is held.
    Hold(KeyCode, f64),
    Keys(Vec<KeyCode>),
    /// Plays until these words are on screen.
    Until(String),
    /// Makes the picture the clip that the debrief would save.
    Debrief,
    /// Makes the picture a clip of the next so many seconds.
    Film(u32),
}

fn play(rig: &mut Rig, seconds: f64) {
    rig.frames((seconds * 30.0) as u32, 1.0 / 30.0);
}

fn take(picture: &Picture) -> Vec<u8> {
    let saves = tempfile::tempdir().unwrap();
    if let Some(text) = &picture.campaign {
        fs::write(saves.path().join("campaign.toml"), text).unwrap();
    }
    let load =
        |text: &String| Setup::load(Source::new("the picture", text.as_bytes()), None).unwrap();
    let scenario = (picture.scenario.as_ref()).map(|text| GameKind::Scenario(load(text).into()));
    let kind = scenario.or(picture.mode.map(GameKind::Solo));
    let mut rig = Rig::open(kind.map_or(Opening::Title, Opening::Game), saves);
    if let Some([width, height]) = picture.phone {
        rig.resize(width, height);
        rig.frames(1, 0.0);
        rig.app.insert_resource(deflection_input::Device::Touch);
    }
    for step in &picture.steps {
        match step {
            Step::Wait(seconds) => play(&mut rig, *seconds),
            Step::Hold(key, seconds) => {
                rig.key(*key, None, ButtonState::Pressed);
                play(&mut rig, *seconds);
                rig.key(*key, None, ButtonState::Released);
            }
            Step::Keys(keys) => rig.keys(keys),
            Step::Until(words) => {
                let words = words.to_uppercase();
                (0..9000).any(|_| rig.text().contains(&words) || (play(&mut rig, 0.04), false).1);
                rig.shows(&words);
            }
            Step::Film(seconds) => {
                let mut film = Film::default();
                rig.resize(720.0, 405.0);
                for _ in 0..100 * seconds / 7 {
                    rig.frames(1, 0.07);
                    film.add(rig.canvas(), 7);
                }
                return film.to_gif().unwrap();
            }
            Step::Debrief => {
                let (moments, mode) = (
                    rig.game().games[0].last_loss.clone(),
                    *rig.app.world().resource::<ShownMode>(),
                );
                return clips::of_debrief(moments, mode, false, default()).unwrap();
            }
        }
    }
    let mut film = Film::default();
    film.add(rig.canvas(), 0);
    film.to_gif().unwrap()
}

#[test]
#[ignore = "it writes into docs/images"]
fn take_the_manuals_pictures() {
    let folder = std::env::var("DEFLECTION_PICTURES").unwrap_or("docs/images".into());
    let folder = Path::new(&folder);
    let list = fs::read_to_string(folder.join("pictures.toml")).unwrap();
    for (name, picture) in toml::from_str::<BTreeMap<String, Picture>>(&list).unwrap() {
        fs::write(folder.join(format!("{name}.gif")), take(&picture)).unwrap();
    }
}
