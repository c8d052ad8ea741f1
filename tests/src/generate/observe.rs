//! How results reach the output.
//!
//! Each observed value has a row of the output, with a word for each invocation, into which every execution mixes a
//! hash of the value. The first row that differs so names the instruction at fault.

use super::builder::Builder;
use super::program::{INVOCATIONS, output};
use super::types::{BYTE, Type, Value, WORD};

/// Odd, so that multiplying by it loses nothing.
const MULTIPLIER: u32 = 0x0100_0193;

impl Builder {
    /// Gives `value` a row.
    pub fn observe(&mut self, value: &Value) {
        let hash = self.hash(value);
        let first = self.new_row(&value.text);
        let index = self.binary_with("add", &WORD.value("%id"), first);
        let address = self.element_address(&output(), &WORD, &index);
        let before = self.load(&WORD, &address, 4);
        // Counting the executions shows a zero that was not computed at all.
        let counted = self.binary_with("add", &before, 1);
        let after = self.mix(&counted, &hash);
        self.store(&after, &address, 4);
    }

    /// Adds a row, and returns the index of its first word.
    pub fn new_row(&mut self, label: &str) -> u32 {
        self.rows.push(label.to_owned());
        (self.rows.len() as u32 - 1) * INVOCATIONS
    }

    pub fn mix(&mut self, hash: &Value, word: &Value) -> Value {
        let scaled = self.binary_with("mul", hash, MULTIPLIER);
        self.binary("add", &scaled, word)
    }

    fn mix_all(&mut self, words: Vec<Value>) -> Value {
        words.into_iter().reduce(|hash, word| self.mix(&hash, &word)).unwrap_or_else(|| WORD.literal(0))
    }

    /// An `i32` that depends on every bit of `value`.
    fn hash(&mut self, value: &Value) -> Value {
        let parts = if let Some(members) = value.ty.members() {
            let hash_member = |index| {
                let member = self.member(value, index);
                self.hash(&member)
            };
            (0..members.len()).map(hash_member).collect()
        } else if let Type::Pointer { .. } = value.ty {
            let byte = self.load(&BYTE, value, 1);
            vec![self.hash(&byte)]
        } else {
            let hashes = self.hash_lanes(value);
            match value.ty.lanes() {
                Some(lanes) => (0..lanes).map(|lane| self.lane(&hashes, &WORD.literal(lane))).collect(),
                None => vec![hashes],
            }
        };
        self.mix_all(parts)
    }

    fn hash_lanes(&mut self, value: &Value) -> Value {
        let width = value.ty.width();
        let integers = value.ty.with_scalar(Type::Int(width));
        let bits = if value.ty.is_float() { self.cast("bitcast", value, &integers) } else { value.clone() };
        let word_at = |first| {
            let shifted = if first == 0 { bits.clone() } else { self.binary_with("lshr", &bits, first) };
            self.resize("zext", &shifted, 32)
        };
        let words = (0..width).step_by(32).map(word_at).collect();
        self.mix_all(words)
    }
}
