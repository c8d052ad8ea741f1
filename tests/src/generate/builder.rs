//! The state of a program under construction, and the instructions that every family of statements needs.

use std::fmt::Display;
use std::mem;

use fastrand::Rng;

use super::program::Dialect;
use super::theme::{Palette, Theme, pick};
use super::types::{BOOL, Type, Value, list};

/// The text of a function so far, and what its next instruction may use.
#[derive(Default)]
pub struct Function {
    /// The `alloca` instructions, which go first.
    pub variables: Vec<String>,
    pub lines: Vec<String>,
    /// The label of the block being written.
    pub block: String,
    /// The values that dominate the next instruction.
    pub available: Vec<Value>,
    /// The type that it returns, from any block; `None` for the kernel, which returns only at its end.
    pub result: Option<Type>,
    /// How many calls lead here.
    pub depth: usize,
}

/// A program under construction.
pub struct Builder {
    pub rng: Rng,
    pub theme: &'static Theme,
    pub dialect: Dialect,
    pub palette: Palette,
    /// The kernel's name, which starts every other global name.
    pub name: String,
    pub function: Function,
    /// The globals and finished functions.
    pub definitions: Vec<String>,
    /// The arenas' starts, which every function has under the same names.
    pub roots: Vec<Value>,
    /// For each row of the output, the value that it observes.
    pub rows: Vec<String>,
    /// The statements so far, and those that a reduction has removed. Each is known by its random seed.
    pub statements: Vec<u64>,
    pub omitted: Vec<u64>,
    pub name_count: usize,
}

impl Builder {
    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        pick(&mut self.rng, choices)
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    pub fn any_type(&mut self) -> Type {
        self.palette.any(&mut self.rng)
    }

    /// Runs `build` on random numbers of its own, so that later choices do not depend on how many it takes.
    pub fn isolated<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let own = self.rng.fork();
        let outer = mem::replace(&mut self.rng, own);
        let result = build(self);
        self.rng = outer;
        result
    }

    /// Runs `build` unless a reduction has removed it. The rest of the program keeps its shape either way.
    pub fn removable(&mut self, build: impl FnOnce(&mut Self)) {
        self.isolated(|builder| {
            let identity = builder.rng.get_seed();
            if !builder.omitted.contains(&identity) {
                builder.statements.push(identity);
                build(builder);
            }
        });
    }

    pub fn unique(&mut self, prefix: &str) -> String {
        self.name_count += 1;
        format!("{prefix}{}", self.name_count)
    }

    pub fn global_name(&mut self, kind: &str) -> String {
        self.unique(&format!("@{}.{kind}", self.name))
    }

    pub fn start_block(&mut self, label: &str) {
        self.function.lines.push(format!("{label}:"));
        self.function.block = label.to_owned();
    }

    /// Adds an instruction with no result.
    pub fn effect(&mut self, instruction: impl Display) {
        self.function.lines.push(format!("  {instruction}"));
    }

    /// Adds an instruction whose result has type `ty`.
    pub fn emit(&mut self, ty: &Type, instruction: impl Display) -> Value {
        let name = self.unique("%v");
        self.effect(format!("{name} = {instruction}"));
        ty.value(name)
    }

    /// Observes `value`, and offers it to later statements.
    pub fn result(&mut self, value: Value) {
        self.observe(&value);
        self.function.available.push(value);
    }

    pub fn binary(&mut self, operation: &str, left: &Value, right: &Value) -> Value {
        self.emit(&left.ty, format!("{operation} {left}, {}", right.text))
    }

    /// A binary operation whose right operand is a constant.
    pub fn binary_with(&mut self, operation: &str, left: &Value, right: impl Display) -> Value {
        self.binary(operation, left, &left.ty.literal(right))
    }

    pub fn compare(&mut self, predicate: &str, left: &Value, right: &Value) -> Value {
        let instruction = if left.ty.is_float() { "fcmp" } else { "icmp" };
        self.emit(&left.ty.with_scalar(BOOL), format!("{instruction} {predicate} {left}, {}", right.text))
    }

    /// A comparison whose right operand is a constant.
    pub fn compare_with(&mut self, predicate: &str, left: &Value, right: impl Display) -> Value {
        self.compare(predicate, left, &left.ty.literal(right))
    }

    pub fn select(&mut self, condition: &Value, yes: &Value, no: &Value) -> Value {
        self.emit(&yes.ty, format!("select {condition}, {yes}, {no}"))
    }

    pub fn cast(&mut self, operation: &str, value: &Value, ty: &Type) -> Value {
        self.emit(ty, format!("{operation} {value} to {ty}"))
    }

    /// Gives an integer, or each lane, another width. `extension` is `zext` or `sext`.
    pub fn resize(&mut self, extension: &str, value: &Value, width: u32) -> Value {
        let ty = value.ty.with_scalar(Type::Int(width));
        match width.cmp(&value.ty.width()) {
            std::cmp::Ordering::Less => self.cast("trunc", value, &ty),
            std::cmp::Ordering::Equal => value.clone(),
            std::cmp::Ordering::Greater => self.cast(extension, value, &ty),
        }
    }

    /// Calls an intrinsic. LLVM's parser adds its declaration and the types in its name.
    pub fn intrinsic(&mut self, ty: &Type, name: &str, arguments: &[&Value]) -> Value {
        self.emit(ty, format!("call {ty} @llvm.{name}({})", list(arguments)))
    }

    /// The address of element `index` of an array of `element`.
    pub fn element_address(&mut self, base: &Value, element: &Type, index: &Value) -> Value {
        self.emit(&base.ty, format!("getelementptr inbounds {element}, {base}, {index}"))
    }

    pub fn load(&mut self, ty: &Type, address: &Value, alignment: u32) -> Value {
        self.emit(ty, format!("load {ty}, {address}, align {alignment}"))
    }

    pub fn store(&mut self, value: &Value, address: &Value, alignment: u32) {
        self.effect(format!("store {value}, {address}, align {alignment}"));
    }
}
