//! What a program is made of.
//!
//! Each program draws a few types and keeps to them. Results then feed later operations, and a feature is as often
//! absent as present, which finds more faults than an even mix would.

use fastrand::Rng;

use super::builder::Builder;
use super::form::Form;
use super::types::{Space, Type, WORD};
use crate::execute::Environment;

/// Adds one operation to the program, and observes its result.
pub type Statement = fn(&mut Builder);

/// A family of programs.
pub struct Theme {
    pub name: &'static str,
    pub statements: &'static [Statement],
    /// The most blocks that a function's control flow starts from.
    pub blocks: usize,
    /// If there are any, a whole workgroup enters the kernel's own blocks at once, and they hold these.
    pub uniform_statements: &'static [Statement],
    pub forms: &'static [Form],
    pub environments: &'static [Environment],
    types: Types,
}

/// The kinds of type that a theme's programs may draw, each including those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Types {
    Words,
    Scalars,
    Vectors,
    Aggregates,
    Pointers,
}

const fn theme(name: &'static str, types: Types, blocks: usize, statements: &'static [Statement]) -> Theme {
    Theme {
        name,
        statements,
        blocks,
        uniform_statements: &[],
        forms: &Form::ALL,
        environments: &Environment::ALL,
        types,
    }
}

pub const THEMES: &[Theme] = &[
    theme("integers", Types::Scalars, 1, &[Builder::integer]),
    theme("floats", Types::Vectors, 1, &[Builder::float]),
    theme("vectors", Types::Vectors, 2, &[Builder::integer, Builder::vector]),
    theme("aggregates", Types::Aggregates, 4, &[Builder::aggregate, Builder::choice, Builder::cell, Builder::call]),
    theme("memory", Types::Pointers, 4, &[Builder::access, Builder::access, Builder::pointer, Builder::cell]),
    theme("flow", Types::Words, 24, &[Builder::arithmetic, Builder::arithmetic, Builder::arithmetic, Builder::call]),
    Theme {
        uniform_statements: &[Builder::diverge, Builder::exchange, Builder::store_beside_neighbours],
        forms: &Form::WITH_LOCAL_MEMORY,
        ..theme("barriers", Types::Words, 5, &[Builder::arithmetic])
    },
    Theme {
        uniform_statements: &[Builder::check_reconvergence, Builder::check_ballot, Builder::exchange],
        // Intel's OpenCL driver aborts on subgroup operations in a kernel with irreducible control flow.
        environments: &[Environment::Vulkan],
        forms: &Form::WITH_LOCAL_MEMORY,
        ..theme("subgroups", Types::Words, 5, &[Builder::arithmetic])
    },
    theme(
        "mixed",
        Types::Pointers,
        8,
        &[
            Builder::integer,
            Builder::float,
            Builder::vector,
            Builder::aggregate,
            Builder::choice,
            Builder::access,
            Builder::pointer,
            Builder::cell,
            Builder::call,
        ],
    ),
];

const WIDTHS: &[u32] =
    &[1, 1, 2, 3, 7, 8, 8, 13, 16, 16, 24, 31, 32, 32, 33, 48, 63, 64, 64, 65, 96, 128, 128, 200, 256];
const LANE_COUNTS: &[u32] = &[1, 2, 2, 3, 3, 4, 4, 5, 7, 8, 9, 16, 19];
/// Keeps the drivers' compile times short.
const MOST_VECTOR_BITS: u32 = 512;

/// The types of one program.
pub struct Palette {
    pub integers: Vec<Type>,
    pub floats: Vec<Type>,
    /// Lane counts; empty if the program has no vectors.
    pub lanes: Vec<u32>,
    pub aggregates: Vec<Type>,
    pub pointers: Vec<Type>,
}

impl Palette {
    pub fn draw(theme: &Theme, rng: &mut Rng) -> Self {
        let mut palette =
            Self { integers: vec![WORD], floats: vec![], lanes: vec![], aggregates: vec![], pointers: vec![] };
        if theme.types >= Types::Scalars {
            palette.integers = (0..3).map(|_| Type::Int(pick(rng, WIDTHS))).collect();
            palette.floats = (0..2).map(|_| Type::Float(pick(rng, &[16, 32, 32, 32, 64, 64]))).collect();
        }
        if theme.types >= Types::Vectors {
            palette.lanes = (0..2).map(|_| pick(rng, LANE_COUNTS)).collect();
        }
        if theme.types >= Types::Pointers {
            let spaces = [Space::Private, Space::Private, Space::Global, Space::Local, Space::Constant, Space::Generic];
            let pointer = |_| Type::Pointer { space: pick(rng, &spaces), alignment: pick(rng, &[1, 2, 4, 4, 8]) };
            palette.pointers = (0..2).map(pointer).collect();
        }
        if theme.types >= Types::Aggregates {
            for _ in 0..2 {
                let aggregate = palette.new_aggregate(rng);
                palette.aggregates.push(aggregate);
            }
        }
        palette
    }

    fn new_aggregate(&self, rng: &mut Rng) -> Type {
        let count = pick(rng, &[0, 1, 2, 2, 2, 3, 3, 3, 4]);
        match rng.u32(0..4) {
            0 => self.any(rng).array(count),
            kind => Type::Struct { packed: kind == 1, members: (0..count).map(|_| self.any(rng)).collect() },
        }
    }

    /// A vector of `scalar` if it is not too large, with one of the program's lane counts.
    pub fn vector_of(&self, scalar: Type, rng: &mut Rng) -> Type {
        let lanes = pick(rng, &self.lanes).min(MOST_VECTOR_BITS / scalar.width());
        scalar.vector(lanes)
    }

    /// One of `scalars`, or half the time a vector of it.
    fn shaped(&self, scalars: &[Type], rng: &mut Rng) -> Type {
        let scalar = pick(rng, scalars);
        if self.lanes.is_empty() || rng.bool() { scalar } else { self.vector_of(scalar, rng) }
    }

    pub fn integer(&self, rng: &mut Rng) -> Type {
        self.shaped(&self.integers, rng)
    }

    pub fn float(&self, rng: &mut Rng) -> Type {
        self.shaped(&self.floats, rng)
    }

    pub fn any(&self, rng: &mut Rng) -> Type {
        match rng.u32(0..6) {
            0 if !self.floats.is_empty() => self.float(rng),
            1 | 2 if !self.aggregates.is_empty() => pick(rng, &self.aggregates),
            3 | 4 if !self.pointers.is_empty() => pick(rng, &self.pointers),
            _ => self.integer(rng),
        }
    }
}

/// One of `choices`.
pub fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}
