//! Whole programs: a kernel, the functions that it calls, and its input.

use std::mem;

use fastrand::Rng;

use super::arenas::pointer;
use super::builder::{Builder, Function};

use super::flow::Branching;
use super::theme::{Palette, Theme, pick};
use super::types::{ADDRESS, Space, Value, WORD, list};

pub const INVOCATIONS: u32 = 16;
pub const WORKGROUP_SIZE: u32 = 8;
pub const INPUT_WORDS: u32 = 48;
/// The kernel's third and fourth parameters, each with an arena for every invocation.
pub const SCRATCH_BUFFERS: [&str; 2] = ["%scratch0", "%scratch1"];
const KERNEL_STATEMENTS: usize = 20;

/// The kernel's first parameter.
pub fn input() -> Value {
    pointer(Space::Global, 4).value("%input")
}

/// The kernel's second parameter.
pub fn output() -> Value {
    pointer(Space::Global, 4).value("%output")
}

/// What a program may rely on.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Full,
    /// No atomics wider than a word. Nothing about NaNs, infinities, the sign of zero or the order of float operations.
    Wgpu,
}

/// What decides a program.
#[derive(Clone)]
pub struct Recipe {
    pub theme: &'static Theme,
    pub seed: u64,
    pub dialect: Dialect,
    /// The statements to leave out.
    pub omitted: Vec<u64>,
}

/// A generated program.
pub struct Program {
    pub kernel: String,
    /// LLVM IR that lacks only the builtins' declarations.
    pub text: String,
    pub input: Vec<u32>,
    /// What each row of the output observes.
    pub rows: Vec<String>,
    /// The statements that could be left out.
    pub statements: Vec<u64>,
}

impl Recipe {
    pub fn generate(&self) -> Program {
        let mut rng =
            Rng::with_seed(self.theme.name.bytes().fold(self.seed, |seed, byte| seed.rotate_left(7) ^ u64::from(byte)));
        let input = (0..INPUT_WORDS).map(|_| input_word(&mut rng)).collect();
        let mut builder = Builder {
            palette: Palette::draw(self.theme, &mut rng),
            rng,
            theme: self.theme,
            dialect: self.dialect,
            name: format!("{}_{}", self.theme.name, self.seed),
            function: Function::default(),
            definitions: Vec::new(),
            roots: Vec::new(),
            rows: Vec::new(),
            omitted: self.omitted.clone(),
            statements: Vec::new(),
            name_count: 0,
        };
        builder.kernel();
        let Builder { name, definitions, rows, statements, .. } = builder;
        Program { kernel: name, text: definitions.join("\n"), input, rows, statements }
    }
}

fn input_word(rng: &mut Rng) -> u32 {
    match rng.u32(..8) {
        0 | 1 => pick(rng, &[0, 1, u32::MAX, i32::MAX as u32, i32::MIN as u32]),
        2 => rng.i32(-40..40) as u32,
        _ => rng.u32(..),
    }
}

impl Builder {
    fn kernel(&mut self) {
        self.start_block("entry");
        let id = self.builtin(&ADDRESS, "_Z13get_global_idj", WORD.literal(0));
        self.effect(format!("%id = trunc {id} to i32"));
        self.create_arenas();
        let blocks = self.rng.usize(self.theme.blocks.div_ceil(2)..=self.theme.blocks);
        if self.theme.uniform_statements.is_empty() {
            self.region(Branching::Divergent, blocks, KERNEL_STATEMENTS);
        } else {
            self.region(Branching::Uniform, blocks, KERNEL_STATEMENTS / 2);
        }
        self.observe_arenas();
        let last = self.input_word();
        self.observe(&last);
        self.effect("ret void");
        let scratch = SCRATCH_BUFFERS.map(|name| input().ty.value(name));
        let parameters = list(&[&input(), &output(), &scratch[0], &scratch[1]]);
        self.finish_function(&format!("spir_kernel void @{}({parameters}) convergent", self.name));
    }

    /// Moves the function being written to the definitions.
    pub fn finish_function(&mut self, signature: &str) {
        let Function { variables, mut lines, .. } = mem::take(&mut self.function);
        lines.splice(1..1, variables);
        self.definitions.push(format!("\ndefine {signature} {{\n{}\n}}\n", lines.join("\n")));
    }
}
