//! The help pages, and the notes that name enemies, from `assets/help.toml`. The file describes
//! each key.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::canvas::Pen;

/// The whole file.
pub static HELP: LazyLock<Help> = LazyLock::new(|| {
    toml::from_str(include_str!("../assets/help.toml")).expect("the embedded help is valid")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Help {
    pub notes: Notes,
    pub pages: Vec<Page>,
}

/// Each is the line of help for one row of a menu, or for one command.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Notes {
    pub classic: String,
    pub hunter: String,
    pub orbit: String,
    pub range_aimer: String,
    pub warnings_volume: String,
    pub cheats: String,
    pub fairness_study: String,
}

/// A page of "How to play".
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Page {
    pub title: String,
    #[serde(default)]
    pub lists_laws: bool,
    pub topics: Vec<Topic>,
}

/// A name, and what there is to know.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Topic {
    pub name: String,
    pub text: String,
    pub icon: Option<TopicIcon>,
}

/// Shapes drawn over each other, beside a topic.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TopicIcon {
    pub shapes: Vec<String>,
    pub radius: f32,
    pub pen: Pen,
}
