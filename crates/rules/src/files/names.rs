//! Values that are chosen by name.

use deflection_guidance::Law;
use deflection_gunnery::Aimer;
use deflection_orbit::Planner;
use deflection_snapshot::{Save, StateHasher};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// One of a fixed set of values, each with a name.
pub trait Choice: Copy + 'static {
    /// What to call the set in an error.
    const WHAT: &str;
    /// The whole set.
    const CHOICES: &[Self];

    /// This one's name.
    fn as_name(self) -> &'static str;
}

/// Makes a [`Choice`] of each type that has an `ALL` and a `name`.
macro_rules! choices {
    ($($type:ty = $what:literal),+) => {$(
        impl $crate::files::names::Choice for $type {
            const WHAT: &str = $what;
            const CHOICES: &[Self] = Self::ALL;

            fn as_name(self) -> &'static str {
                self.name()
            }
        }
    )+};
}
pub(crate) use choices;

impl Choice for Aimer {
    const WHAT: &str = "aimer";
    const CHOICES: &[Self] = &{
        let mut all = [Self::Learner; Self::ALL.len() + 1];
        all.split_at_mut(Self::ALL.len())
            .0
            .copy_from_slice(Self::ALL);
        all
    };

    fn as_name(self) -> &'static str {
        self.name()
    }
}

choices!(Law = "law", Planner = "planner");

/// Defines an enum whose variants are written by name, and read in any case.
macro_rules! named {
    ($(#[$meta:meta])* $vis:vis enum $type:ident ($what:literal) {
        $($(#[$doc:meta])* $variant:ident = $name:literal,)+
    }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, deflection_snapshot::Save)]
        $vis enum $type {
            $($(#[$doc])* $variant,)+
        }

        impl $type {
            /// Every value.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// Its name in files, flags and events.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        $crate::files::names::choices!($type = $what);

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = String;

            fn from_str(name: &str) -> Result<Self, String> {
                $crate::files::names::parse(name)
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.serialize_str(self.name())
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                $crate::files::names::by_name::deserialize(from)
            }
        }
    };
}
pub(crate) use named;

/// A library's enum, written and read by its name.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent, bound = "T: Choice")]
pub struct Named<T>(#[serde(with = "by_name")] pub T);

impl<T: Save> Save for Named<T> {
    fn digest(&self, hasher: &mut StateHasher) {
        self.0.digest(hasher);
    }
}

/// For `#[serde(with)]` on a [`Choice`].
pub(crate) mod by_name {
    use super::*;

    pub fn serialize<T: Choice, S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(value.as_name())
    }

    pub fn deserialize<'de, T: Choice, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
        parse(&String::deserialize(from)?).map_err(D::Error::custom)
    }
}

/// The value with this name, in any case.
pub fn parse<T: Choice>(name: &str) -> Result<T, String> {
    let names: Vec<_> = T::CHOICES.iter().map(|it| it.as_name()).collect();
    find(T::WHAT, name, &names).map(|index| T::CHOICES[index])
}

/// Where in `known` this name is, in any case.
pub(crate) fn find(what: &str, name: &str, known: &[&str]) -> Result<usize, String> {
    let name = name.trim();
    let found = known.iter().position(|it| it.eq_ignore_ascii_case(name));
    found.ok_or_else(|| unknown(what, name, known))
}

/// Says that a name is not among the known ones, and which of them was probably meant.
pub fn unknown(what: &str, name: &str, known: &[&str]) -> String {
    const LONGEST: usize = 64;
    let name: String = super::clipped(name).chars().take(LONGEST).collect();
    let likeness = |known: &str| strsim::jaro_winkler(&name.to_lowercase(), &known.to_lowercase());
    let hint = (known.iter().map(|known| (likeness(known), known)))
        .filter(|(likeness, _)| *likeness > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(String::new(), |(_, it)| format!("; did you mean `{it}`?"));
    format!(
        "unknown {what} `{name}`, expected one of {}{hint}",
        known.join(", ")
    )
}
