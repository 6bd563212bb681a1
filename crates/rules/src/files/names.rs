//! Values that are chosen by name. A name is read in any case, and a wrong one gets a suggestion.

use std::collections::{BTreeMap, BTreeSet};

use deflection_guidance::Law;
use deflection_gunnery::Aimer;
use deflection_orbit::Planner;
use deflection_snapshot::{Save, StateHasher};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// One of the library's enums, whose variants have names.
pub trait Choice: Copy + 'static {
    /// What to call the set in an error.
    const WHAT: &str;
    /// The whole set.
    const CHOICES: &[Self];

    /// The name of this variant.
    fn as_name(self) -> &'static str;
}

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

impl Choice for Law {
    const WHAT: &str = "law";
    const CHOICES: &[Self] = Self::ALL;

    fn as_name(self) -> &'static str {
        self.name()
    }
}

impl Choice for Planner {
    const WHAT: &str = "planner";
    const CHOICES: &[Self] = Self::ALL;

    fn as_name(self) -> &'static str {
        self.name()
    }
}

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
    let names: Vec<_> = T::CHOICES.iter().map(|choice| choice.as_name()).collect();
    find(T::WHAT, name, &names).map(|index| T::CHOICES[index])
}

/// Has an enum that derives strum's `VariantArray` and `IntoStaticStr` read in any case, with an error
/// that calls it a `$what` and suggests a name.
macro_rules! read_by_name {
    ($type:ty, $what:literal) => {
        impl $type {
            /// Every value.
            pub const ALL: &[Self] = Self::VARIANTS;

            /// Its name in files, flags and events.
            pub fn name(self) -> &'static str {
                self.into()
            }
        }

        impl std::str::FromStr for $type {
            type Err = String;

            fn from_str(name: &str) -> Result<Self, String> {
                let names: Vec<_> = Self::ALL.iter().map(|value| value.name()).collect();
                $crate::files::names::find($what, name, &names).map(|index| Self::ALL[index])
            }
        }

        impl TryFrom<String> for $type {
            type Error = String;

            fn try_from(name: String) -> Result<Self, String> {
                name.parse()
            }
        }
    };
}
pub(crate) use read_by_name;

/// Where in `known` this name is, in any case.
pub(crate) fn find(what: &str, name: &str, known: &[&str]) -> Result<usize, String> {
    let name = name.trim();
    let found = known
        .iter()
        .position(|known| known.eq_ignore_ascii_case(name));
    found.ok_or_else(|| unknown(what, name, known))
}

/// Gives the name of a component, a mod or the like, in any case, the spelling that it has in the rules.
pub(crate) fn spell<T>(
    what: &str,
    name: &mut String,
    tables: &BTreeMap<String, T>,
) -> Result<(), String> {
    if !tables.contains_key(name) {
        let known: Vec<_> = tables.keys().map(String::as_str).collect();
        *name = known[find(what, name, &known)?].to_owned();
    }
    Ok(())
}

/// Spells each of a list of names, and keeps only the first of any that come twice.
pub(crate) fn spell_each<T>(
    what: &str,
    names: &mut Vec<String>,
    tables: &BTreeMap<String, T>,
) -> Result<(), String> {
    names
        .iter_mut()
        .try_for_each(|name| spell(what, name, tables))?;
    let mut seen = BTreeSet::new();
    names.retain(|name| seen.insert(name.clone()));
    Ok(())
}

/// Says that a name is not among the known ones, and which of them was probably meant.
pub fn unknown(what: &str, name: &str, known: &[&str]) -> String {
    const LONGEST: usize = 64;
    let name: String = super::clipped(name).chars().take(LONGEST).collect();
    let hint = nearest(&name, known);
    let hint = hint.map_or(String::new(), |nearest| {
        format!("; did you mean `{nearest}`?")
    });
    format!(
        "unknown {what} `{name}`, expected one of {}{hint}",
        known.join(", ")
    )
}

/// The known name that is most like this one, if any is much like it.
pub(super) fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let likeness = |known: &str| strsim::jaro_winkler(&name.to_lowercase(), &known.to_lowercase());
    (known.iter().map(|known| (likeness(known), *known)))
        .filter(|(likeness, _)| *likeness > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, nearest)| nearest)
}
