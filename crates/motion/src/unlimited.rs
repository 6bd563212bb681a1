//! Writes a number that may be infinite as an option, since JSON has no infinity.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Writes infinity as `None`.
pub fn serialize<S: Serializer>(value: &f32, serializer: S) -> Result<S::Ok, S::Error> {
    (*value != f32::INFINITY)
        .then_some(*value)
        .serialize(serializer)
}

/// Reads `None` as infinity.
pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    Ok(Option::deserialize(deserializer)?.unwrap_or(f32::INFINITY))
}

/// The value of a field that is missing.
pub fn value() -> f32 {
    f32::INFINITY
}
