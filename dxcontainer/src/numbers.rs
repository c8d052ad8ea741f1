//! The types of fields: the generated enumerations and flag sets, and floats.
//!
//! Each is a plain number, so that a value from a newer compiler survives reading and writing. JSON shows it by name if
//! it has one.

use std::fmt;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::codec::Field;

/// A value or flag, as JSON shows it.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a name or a number")]
enum Spelled {
    Name(String),
    Number(u64),
}

impl fmt::Display for Spelled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => f.write_str(name),
            Self::Number(number) => write!(f, "{number:#x}"),
        }
    }
}

struct Names {
    of: &'static str,
    cases: &'static [(&'static str, u64)],
    /// Masks in which at most one flag may be set.
    exclusive: &'static [u64],
}

impl Names {
    fn spell(&self, number: u64) -> Spelled {
        let case = self.cases.iter().find(|case| case.1 == number);
        case.map_or(Spelled::Number(number), |case| Spelled::Name(case.0.to_owned()))
    }

    fn spell_flags(&self, mask: u64) -> Vec<Spelled> {
        (0..u64::BITS).map(|position| 1 << position).filter(|bit| mask & bit != 0).map(|bit| self.spell(bit)).collect()
    }

    fn number<T: TryFrom<u64>>(&self, spelled: &Spelled) -> Result<T, String> {
        let number = match spelled {
            Spelled::Number(number) => Some(*number),
            Spelled::Name(name) => self.cases.iter().find(|case| case.0 == name).map(|case| case.1),
        };
        number.and_then(|number| number.try_into().ok()).ok_or_else(|| {
            let names: Vec<_> = self.cases.iter().map(|case| case.0).collect();
            format!("`{spelled}` is not a known {}: try one of {}", self.of, names.join(", "))
        })
    }

    fn objection(&self, number: u64) -> Option<String> {
        self.cases.iter().all(|case| case.1 != number).then(|| format!("{number} is not a known {}", self.of))
    }

    fn objection_to_flags(&self, mask: u64) -> Option<String> {
        let unknown = self.cases.iter().fold(mask, |rest, case| rest & !case.1);
        if unknown != 0 {
            return Some(format!("{unknown:#x} is not among the {}", self.of));
        }
        let clash = self.exclusive.iter().map(|group| group & mask).find(|set| set.count_ones() > 1)?;
        let names: Vec<_> = self.spell_flags(clash).iter().map(Spelled::to_string).collect();
        Some(format!("{} exclude each other", names.join(" and ")))
    }
}

macro_rules! named_numbers {
    (#[$doc:meta] $shape:ident $name:ident($number:ty) { $($constant:ident = $value:expr, $text:literal;)* }
     exclusive $exclusive:expr) => {
        #[$doc]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub $number);

        impl $name {
            $(#[doc = concat!("`", $text, "`")] pub const $constant: Self = Self($value);)*

            const NAMES: Names =
                Names { of: stringify!($name), cases: &[$(($text, $value)),*], exclusive: &$exclusive };

            /// The value or flag with this name.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::NAMES.number(&Spelled::Name(name.to_owned())).ok().map(Self)
            }
        }

        named_numbers!($shape $name($number));
    };
    (choice $name:ident($number:ty)) => {
        named_numbers!(field $name($number) objection);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                Self::NAMES.spell(self.to_bits()).fmt(f)
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                Self::NAMES.spell(self.to_bits()).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::NAMES.number(&Spelled::deserialize(deserializer)?).map(Self).map_err(D::Error::custom)
            }
        }
    };
    (flags $name:ident($number:ty)) => {
        named_numbers!(field $name($number) objection_to_flags);

        impl $name {
            /// Whether any of `flags` is set.
            pub fn intersects(self, flags: Self) -> bool {
                self.0 & flags.0 != 0
            }
        }

        impl std::ops::BitOr for $name {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                Self::NAMES.spell_flags(self.to_bits()).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Vec::deserialize(deserializer)?.iter().try_fold(Self(0), |mask, flag| {
                    Ok(mask | Self(Self::NAMES.number(flag).map_err(D::Error::custom)?))
                })
            }
        }
    };
    (field $name:ident($number:ty) $objection:ident) => {
        impl Field for $name {
            const WIDTH: usize = <$number>::WIDTH;

            fn to_bits(self) -> u64 {
                self.0.to_bits()
            }

            fn from_bits(bits: u64) -> Self {
                Self(<$number>::from_bits(bits))
            }

            fn objection(self) -> Option<String> {
                Self::NAMES.$objection(self.to_bits())
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/enumerations.rs"));

/// An `f32` that is equal to another only if their bits are. JSON has no infinities or NaNs, so those show as
/// `{"bits": N}`.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(from = "SpelledFloat", into = "SpelledFloat")]
pub struct Float(pub f32);

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a number, or its bits")]
enum SpelledFloat {
    Finite(f32),
    Other { bits: u32 },
}

impl From<Float> for SpelledFloat {
    fn from(Float(value): Float) -> Self {
        if value.is_finite() { Self::Finite(value) } else { Self::Other { bits: value.to_bits() } }
    }
}

impl From<SpelledFloat> for Float {
    fn from(spelled: SpelledFloat) -> Self {
        match spelled {
            SpelledFloat::Finite(value) => Self(value),
            SpelledFloat::Other { bits } => Self(f32::from_bits(bits)),
        }
    }
}

impl PartialEq for Float {
    fn eq(&self, other: &Self) -> bool {
        self.to_bits() == other.to_bits()
    }
}

impl Field for Float {
    const WIDTH: usize = u32::WIDTH;

    fn to_bits(self) -> u64 {
        self.0.to_bits().into()
    }

    fn from_bits(bits: u64) -> Self {
        Self(f32::from_bits(bits as u32))
    }

    fn objection(self) -> Option<String> {
        self.0.is_nan().then(|| "is not a number".to_owned())
    }
}
