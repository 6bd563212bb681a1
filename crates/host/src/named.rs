//! Builds an enum of methods from a table, so that adding a method is one line.

/// Defines an enum, its list and names, a private `function` that gives each variant's code, and the
/// error for an unknown name.
///
/// A variant after the `;` is not in `ALL`. The enum must have one called `Custom`, which no name parses as.
#[macro_export]
#[doc(hidden)]
macro_rules! named_methods {
    (
        $(#[$attribute:meta])*
        pub enum $enum:ident: $function:ty {
            $($(#[$listed_attribute:meta])* $listed:ident = $listed_name:literal => $listed_code:expr),+;
            $($(#[$other_attribute:meta])* $other:ident = $other_name:literal => $other_code:expr,)+
        }
        pub struct $unknown:ident($noun:literal);
    ) => {
        $(#[$attribute])*
        #[non_exhaustive]
        pub enum $enum {
            $($(#[$listed_attribute])* $listed,)+
            $($(#[$other_attribute])* $other,)+
        }

        impl $enum {
            /// All that can be chosen by name, simplest first.
            pub const ALL: &'static [Self] = &[$(Self::$listed),+];

            /// The name that it is printed as and parsed from.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$listed => $listed_name,)+
                    $(Self::$other => $other_name,)+
                }
            }

            #[inline]
            fn function(self) -> $function {
                match self {
                    $(Self::$listed => $listed_code,)+
                    $(Self::$other => $other_code,)+
                }
            }
        }

        impl ::std::fmt::Display for $enum {
            fn fmt(&self, formatter: &mut ::std::fmt::Formatter) -> ::std::fmt::Result {
                formatter.pad(self.name())
            }
        }

        /// Reads a name, ignoring its case and any spaces at either end.
        impl ::std::str::FromStr for $enum {
            type Err = $unknown;

            fn from_str(name: &str) -> Result<Self, $unknown> {
                let mut all = [$(Self::$listed,)+ $(Self::$other,)+].into_iter();
                all.find(|method| *method != Self::Custom && method.name().eq_ignore_ascii_case(name.trim()))
                    .ok_or_else(|| $unknown(name.to_owned()))
            }
        }

        #[doc = concat!("The error for a name that no ", $noun, " has. Its message lists the names that exist.")]
        #[derive(Debug, Clone, PartialEq, Eq)]
        pub struct $unknown(String);

        impl ::std::fmt::Display for $unknown {
            fn fmt(&self, formatter: &mut ::std::fmt::Formatter) -> ::std::fmt::Result {
                let known = [$($listed_name),+].join(", ");
                write!(formatter, "unknown {} `{}`, expected one of {known}", $noun, self.0)
            }
        }

        impl ::std::error::Error for $unknown {}
    };
}
