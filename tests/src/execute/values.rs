//! Lists of typed numbers, as arguments and as expectations.

use std::fmt::Display;

use anyhow::{Context, Result, bail, ensure};

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Signed,
    Unsigned,
    Float,
}

/// The type of the numbers in a list.
#[derive(Clone, Copy)]
pub struct Scalar {
    class: Class,
    /// In bytes.
    pub size: usize,
}

impl Scalar {
    fn named(name: &str) -> Option<Self> {
        let (class, bits) = match name.split_at_checked(1)? {
            ("i", bits @ ("8" | "16" | "32" | "64")) => (Class::Signed, bits),
            ("u", bits @ ("8" | "16" | "32" | "64")) => (Class::Unsigned, bits),
            ("f", bits @ ("32" | "64")) => (Class::Float, bits),
            _ => return None,
        };
        Some(Self { class, size: bits.parse::<usize>().ok()? / 8 })
    }

    fn unused_bits(self) -> usize {
        64 - 8 * self.size
    }

    /// The bits of a number. Hexadecimal gives the bits themselves, of a float too.
    fn parse(self, text: &str) -> Result<u64> {
        let value = match (text.strip_prefix("0x"), self.class, self.size) {
            (Some(digits), ..) => i128::from_str_radix(digits, 16)?,
            (None, Class::Float, 4) => text.parse::<f32>()?.to_bits().into(),
            (None, Class::Float, _) => text.parse::<f64>()?.to_bits().into(),
            (None, ..) => text.parse()?,
        };
        let limit = 1 << (8 * self.size);
        ensure!((-limit / 2..limit).contains(&value), "it does not fit its type");
        Ok((value & (limit - 1)) as u64)
    }

    fn signed(self, bits: u64) -> i64 {
        (bits << self.unused_bits()) as i64 >> self.unused_bits()
    }

    fn value(self, bits: u64) -> f64 {
        match (self.class, self.size) {
            (Class::Float, 4) => f32::from_bits(bits as u32).into(),
            (Class::Float, _) => f64::from_bits(bits),
            (Class::Signed, _) => self.signed(bits) as f64,
            (Class::Unsigned, _) => bits as f64,
        }
    }

    /// Numbers floats so that neighbours differ by one.
    fn float_rank(self, bits: u64) -> i64 {
        let magnitude = (bits & u64::MAX >> (self.unused_bits() + 1)) as i64;
        if self.signed(bits) < 0 { -magnitude } else { magnitude }
    }

    fn show(self, bits: u64) -> String {
        let value: &dyn Display = match self.class {
            Class::Float => &self.value(bits),
            Class::Signed => &self.signed(bits),
            Class::Unsigned => &bits,
        };
        format!("{value} ({bits:#x})")
    }
}

/// One number of a list.
#[derive(Clone, Copy)]
pub struct Number {
    pub scalar: Scalar,
    /// `None` for `_`, which matches anything.
    bits: Option<u64>,
}

/// Parses type names and the numbers that follow them. `scalar` is the type in force, before and after.
pub fn parse_numbers(words: &[&str], scalar: &mut Option<Scalar>) -> Result<Vec<Number>> {
    let mut numbers = Vec::new();
    for word in words {
        match (Scalar::named(word), *scalar) {
            (Some(named), _) => *scalar = Some(named),
            (None, Some(scalar)) => numbers.extend(parse_word(word, scalar).with_context(|| format!("in `{word}`"))?),
            (None, None) => bail!("expected a type such as u32 or f32 before `{word}`"),
        }
    }
    Ok(numbers)
}

fn parse_word(word: &str, scalar: Scalar) -> Result<Vec<Number>> {
    let number = |bits| Number { scalar, bits };
    if let Some((item, count)) = word.rsplit_once('*') {
        Ok(parse_word(item, scalar)?.repeat(count.parse()?))
    } else if let Some((start, end)) = word.split_once("..") {
        (start.parse::<i64>()?..end.parse()?).map(|value| Ok(number(Some(scalar.parse(&value.to_string())?)))).collect()
    } else if word == "_" {
        Ok(vec![number(None)])
    } else {
        Ok(vec![number(Some(scalar.parse(word)?))])
    }
}

/// The numbers one after another, little-endian.
pub fn to_bytes(numbers: &[Number]) -> Vec<u8> {
    let bytes = |number: &Number| number.bits.unwrap_or(0).to_le_bytes().into_iter().take(number.scalar.size);
    numbers.iter().flat_map(bytes).collect()
}

/// One EXPECT line.
pub struct Expectation {
    pub line: usize,
    /// Empty, or ` #` and the text after it.
    pub remark: String,
    pub numbers: Vec<Number>,
    /// How many floats may lie between a result and its expected value.
    pub ulp: u64,
    /// How far a result may lie from its expected value.
    pub absolute: f64,
}

impl Expectation {
    /// Compares the start of `bytes`, and returns the rest.
    pub fn check<'a>(&self, mut bytes: &'a [u8]) -> Result<&'a [u8]> {
        for (index, &Number { scalar, bits }) in self.numbers.iter().enumerate() {
            let element = bytes.split_off(..scalar.size).context("there are more values than the argument holds")?;
            let actual = element.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
            if let Some(expected) = bits.filter(|&expected| !self.accepts(scalar, expected, actual)) {
                bail!("value {index} is {}, not {}", scalar.show(actual), scalar.show(expected));
            }
        }
        Ok(bytes)
    }

    fn accepts(&self, scalar: Scalar, expected: u64, actual: u64) -> bool {
        let (expected_value, actual_value) = (scalar.value(expected), scalar.value(actual));
        if !expected_value.is_finite() || !actual_value.is_finite() {
            return expected == actual || expected_value.is_nan() && actual_value.is_nan();
        }
        let steps = || scalar.float_rank(expected).abs_diff(scalar.float_rank(actual));
        expected == actual
            || self.absolute > 0.0 && (expected_value - actual_value).abs() <= self.absolute
            || self.ulp > 0 && scalar.class == Class::Float && steps() <= self.ulp
    }
}
