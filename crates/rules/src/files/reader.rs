//! Deserializes parsed TOML with an error type of our own, to which serde hands an unknown key and
//! the known ones as values. That is what a hint is made from.

use std::fmt::Display;

use serde::{
    Deserialize, Deserializer,
    de::{
        Error, IntoDeserializer, Visitor,
        value::{MapDeserializer, SeqDeserializer},
    },
    forward_to_deserialize_any,
};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::{clipped, names::unknown};

/// What is wrong with a value.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Problem {
    message: String,
    /// Where in the text it is, in bytes.
    pub offset: Option<usize>,
    /// Whether the message has `[name]` in it, to be replaced by the key.
    is_about_heading: bool,
}

impl Error for Problem {
    fn custom<T: Display>(message: T) -> Self {
        Self {
            message: clipped(&message.to_string()),
            offset: None,
            is_about_heading: false,
        }
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        Self::custom(unknown("key", key, known))
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::custom(unknown("value", name, known))
    }

    fn missing_field(key: &'static str) -> Self {
        Self::custom(format!("missing key `{key}`"))
    }
}

/// Deserializes a document. A problem's message starts with `prefix` and its key.
pub(crate) fn read<'de, T: Deserialize<'de>>(
    document: Spanned<DeTable<'de>>,
    prefix: &str,
) -> Result<T, Problem> {
    let root = Node(Spanned::new(
        document.span(),
        DeValue::Table(document.into_inner()),
    ));
    serde_path_to_error::deserialize(root).map_err(|error| {
        let key = match error.path().iter().next() {
            Some(_) => format!("{prefix}{}: ", clipped(&error.path().to_string())),
            None => String::new(),
        };
        let mut problem = error.into_inner();
        if problem.is_about_heading {
            let heading = format!("[{}]", key.trim_end_matches([':', ' ']));
            problem.message = problem.message.replace("[name]", &heading);
        }
        problem.message.insert_str(0, &key);
        problem
    })
}

/// A value or a key, and its place in the text.
struct Node<'de>(Spanned<DeValue<'de>>);

impl<'de> Node<'de> {
    /// Runs `visit`, and puts any problem here unless it already has a place.
    fn visit<T>(
        self,
        visit: impl FnOnce(DeValue<'de>) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let start = self.0.span().start;
        visit(self.0.into_inner()).map_err(|mut problem| {
            problem.offset.get_or_insert(start);
            problem
        })
    }
}

fn entries<'de>(
    table: DeTable<'de>,
) -> MapDeserializer<'de, impl Iterator<Item = (Node<'de>, Node<'de>)>, Problem> {
    MapDeserializer::new(table.into_iter().map(|(key, value)| {
        let key = Spanned::new(key.span(), DeValue::String(key.into_inner()));
        (Node(key), Node(value))
    }))
}

impl<'de> IntoDeserializer<'de, Problem> for Node<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Node<'de> {
    type Error = Problem;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        self.visit(|value| match value {
            DeValue::String(text) => visitor.visit_str(&text),
            DeValue::Integer(whole) => {
                let (digits, radix) = (whole.as_str(), whole.radix());
                match (
                    i64::from_str_radix(digits, radix),
                    u64::from_str_radix(digits, radix),
                ) {
                    (Ok(signed), _) => visitor.visit_i64(signed),
                    (_, Ok(unsigned)) => visitor.visit_u64(unsigned),
                    _ => Err(Problem::custom(format!("{whole} is too large a number"))),
                }
            }
            DeValue::Float(real) => {
                visitor.visit_f64(real.as_str().parse().map_err(Error::custom)?)
            }
            DeValue::Boolean(truth) => visitor.visit_bool(truth),
            DeValue::Datetime(date) => visitor.visit_string(date.to_string()),
            DeValue::Array(items) => {
                SeqDeserializer::new(items.into_iter().map(Node)).deserialize_any(visitor)
            }
            DeValue::Table(table) => entries(table).deserialize_any(visitor),
        })
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        let hint = match self.0.get_ref() {
            DeValue::Array(_) => return self.deserialize_any(visitor),
            DeValue::Table(_) => {
                "there can be several of these, so write its heading in double brackets, as [[name]]"
            }
            _ => "must be a list in brackets, even of one",
        };
        self.visit(|_| {
            Err(Problem {
                is_about_heading: true,
                ..Problem::custom(hint)
            })
        })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        match self.0.get_ref() {
            DeValue::Array(items) if items.first().is_some_and(|it| it.get_ref().is_table()) => {
                let hint = "there is only one of these, so write its heading in single brackets, as [name]";
                self.visit(|_| {
                    Err(Problem {
                        is_about_heading: true,
                        ..Problem::custom(hint)
                    })
                })
            }
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Problem> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        self.visit(|value| match value {
            DeValue::String(name) => visitor.visit_enum(name.into_deserializer()),
            DeValue::Table(table) => {
                visitor.visit_enum(serde::de::value::MapAccessDeserializer::new(entries(table)))
            }
            other => Err(Problem::custom(format!(
                "must be a name in quotes, not of type {}",
                other.type_str()
            ))),
        })
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        tuple tuple_struct map identifier ignored_any
    }
}
