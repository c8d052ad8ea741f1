//! Where operands come from: earlier results, constants, and the input.

use super::builder::Builder;
use super::program::{INPUT_WORDS, INVOCATIONS, input};
use super::types::{BOOL, Space, Type, Value, WORD};

impl Builder {
    /// Some value of type `ty`.
    pub fn operand(&mut self, ty: &Type) -> Value {
        self.isolated(|builder| {
            if builder.one_in(7)
                && let Some(constant) = builder.constant(ty)
            {
                return constant;
            }
            let earlier: Vec<Value> =
                builder.function.available.iter().filter(|value| value.ty == *ty).cloned().collect();
            // Chains of operations drift towards zero, so new values keep coming in.
            if builder.rng.usize(..=earlier.len().min(3)) > 0 {
                return builder.pick(&earlier);
            }
            let value = builder.fresh(ty);
            builder.function.available.push(value.clone());
            value
        })
    }

    /// An `i32` below `limit`.
    pub fn index(&mut self, limit: u32) -> Value {
        if self.one_in(3) {
            return WORD.literal(self.rng.u32(..limit));
        }
        let word = self.operand(&WORD);
        self.binary_with("urem", &word, limit)
    }

    /// A word of the input, which differs between invocations.
    pub fn input_word(&mut self) -> Value {
        self.input_word_after(&WORD.value("%id"))
    }

    /// A word of the input, at a random distance from `start`, which is below the number of invocations.
    pub fn input_word_after(&mut self, start: &Value) -> Value {
        let distance = self.rng.u32(..=INPUT_WORDS - INVOCATIONS);
        let index = self.binary_with("add", start, distance);
        let address = self.element_address(&input(), &WORD, &index);
        self.load(&WORD, &address, 4)
    }

    fn fresh(&mut self, ty: &Type) -> Value {
        match *ty {
            Type::Int(width) => self.fresh_integer(width),
            Type::Pointer { space, alignment } => self.fresh_pointer(space, alignment),
            Type::Array(..) | Type::Struct { .. } => self.assemble(ty),
            _ if ty.is_float() => self.fresh_float(ty),
            _ => self.fresh_vector(ty),
        }
    }

    fn fresh_integer(&mut self, width: u32) -> Value {
        let mut word = self.input_word();
        if width < 32 && self.rng.bool() {
            // The top of a word, where the input has its signed extremes.
            word = self.binary_with("lshr", &word, 32 - width);
        }
        let mut value = self.resize("sext", &word, width);
        for _ in 0..self.rng.u32(..width.div_ceil(32) + 1).min(width.div_ceil(32) - 1) {
            let word = self.input_word();
            let (high, low) = (self.binary_with("shl", &value, 32), self.resize("zext", &word, width));
            value = self.binary("or", &high, &low);
        }
        value
    }

    /// A constant, or `None` if the type holds a pointer that only an invocation can compute.
    pub fn constant(&mut self, ty: &Type) -> Option<Value> {
        let members = match ty {
            Type::Int(width) => return Some(ty.value(self.integer_constant(*width))),
            Type::Float(_) => return Some(ty.value(self.float_constant())),
            Type::Pointer { space: Space::Constant, alignment } => return Some(self.constant_pointer(*alignment)),
            Type::Pointer { .. } => return None,
            Type::Vector(..) if self.one_in(3) => return Some(ty.literal(self.constant(ty.scalar())?.text)),
            Type::Vector(lanes, element) => vec![(**element).clone(); *lanes as usize],
            Type::Array(..) | Type::Struct { .. } => ty.members()?,
        };
        let members = members.iter().map(|member| self.constant(member)).collect::<Option<Vec<_>>>()?;
        Some(ty.value(ty.enclose(&members)))
    }

    fn integer_constant(&mut self, width: u32) -> String {
        if Type::Int(width) == BOOL {
            return self.rng.bool().to_string();
        }
        let (kind, chosen) = (self.rng.u32(..8), self.rng.u32(..width));
        hexadecimal(width, |bit| match kind {
            0 => false,
            1 => true,
            2 => bit == width - 1,
            3 => bit != width - 1,
            4 => bit == chosen,
            5 => bit < 4 && self.rng.bool(),
            _ => self.rng.bool(),
        })
    }
}

/// The integer constant that has these bits.
pub fn hexadecimal(width: u32, mut is_set: impl FnMut(u32) -> bool) -> String {
    let mut digit =
        |first: u32| (first..width.min(first + 4)).map(|bit| u32::from(is_set(bit)) << (bit % 4)).sum::<u32>();
    let digits: String = (0..width).step_by(4).rev().map(|first| format!("{:x}", digit(first))).collect();
    format!("u0x{digits}")
}
