//! Values that are chosen by name.

use std::{fmt::Display, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// Defines an enum whose variants are written by name, and read in any case.
macro_rules! named {
    ($(#[$meta:meta])* $vis:vis enum $type:ident ($what:literal) {
        $($(#[$doc:meta])* $variant:ident = $name:literal,)+
    }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = String;

            fn from_str(name: &str) -> Result<Self, String> {
                let mut all = Self::ALL.iter().copied();
                all.find(|value| value.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
                    format!("unknown {} `{name}`, expected one of {}", $what, [$($name),+].join(", "))
                })
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.serialize_str(self.name())
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                $crate::files::names::Named::deserialize(from).map(|named| named.0)
            }
        }
    };
}
pub(crate) use named;

/// A library's enum, written and read by its name.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Named<T>(pub T);

impl<T: Display> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let name = String::deserialize(from)?;
        name.trim().parse().map(Self).map_err(D::Error::custom)
    }
}

/// For a message of the form "unknown … `x`, expected one of a, b": which was probably meant.
pub(super) fn suggestion(message: &str) -> Option<String> {
    let (unknown, known) = message
        .strip_prefix("unknown ")?
        .rsplit_once("`, expected ")?;
    let unknown = unknown.split_once('`')?.1.to_lowercase();
    if unknown.len() > 64 {
        return None;
    }
    (known.trim_start_matches("one of ").split([',', ' ', '`']))
        .filter(|name| !["", "or"].contains(name))
        .map(|name| (strsim::jaro_winkler(&unknown, name), name))
        .filter(|(likeness, _)| *likeness > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| format!("; did you mean `{name}`?"))
}
