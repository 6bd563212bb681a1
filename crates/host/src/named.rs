//! Builds an enum of methods from a table, so that adding a method is one line.

/// Defines an enum, its list and names, and a private `function` that gives each variant's code.
///
/// A variant after the `;` is not in `ALL`.
#[macro_export]
#[doc(hidden)]
macro_rules! named_methods {
    (
        $(#[$attribute:meta])*
        pub enum $enum:ident: $function:ty {
            $($(#[$listed_attribute:meta])* $listed:ident = $listed_name:literal => $listed_code:expr),+;
            $($(#[$other_attribute:meta])* $other:ident = $other_name:literal => $other_code:expr,)+
        }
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
    };
}
