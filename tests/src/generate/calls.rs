//! Functions, called directly and through pointers.

use std::mem;

use super::arenas::pointer;
use super::builder::{Builder, Function};
use super::flow::Branching;
use super::program::{input, output};
use super::types::{Space, Type, Value, WORD, list};

const CALLEE_STATEMENTS: usize = 3;
const MOST_CALLEE_BLOCKS: usize = 5;
const MOST_CALL_DEPTH: usize = 2;

struct Signature {
    result: Type,
    parameters: Vec<Type>,
    /// The type of a last parameter that is passed in memory, of which the callee has a copy of its own.
    by_value: Option<Type>,
}

impl Builder {
    /// Defines a function or two, and makes a call or two.
    pub fn call(&mut self) {
        if self.function.depth == MOST_CALL_DEPTH {
            return self.choice();
        }
        let signature = Signature {
            result: self.any_type(),
            parameters: (0..self.rng.usize(..4)).map(|_| self.any_type()).collect(),
            by_value: self.one_in(4).then(|| self.any_type()),
        };
        let mut callee = self.define_callee(&signature);
        if self.one_in(5) {
            let (other, condition) = (self.define_callee(&signature), self.condition());
            callee = self.select(&condition, &callee, &other);
        }
        for _ in 0..self.rng.usize(1..=2) {
            self.call_once(&callee, &signature);
        }
    }

    fn call_once(&mut self, callee: &Value, signature: &Signature) {
        let own: Vec<Value> = signature.parameters.iter().map(|ty| self.operand(ty)).collect();
        let original = signature.by_value.as_ref().map(|ty| {
            let (variable, contents) = (self.variable(ty), self.operand(ty));
            self.store(&contents, &variable, 1);
            (ty, variable)
        });
        let (result, arguments) = (&signature.result, self.argument_list(&own, original.as_ref()));
        let returned = self.emit(result, format!("call spir_func {result} {}({arguments})", callee.text));
        self.result(returned);
        if let Some((ty, variable)) = original {
            let unchanged = self.load(ty, &variable, 1);
            self.observe(&unchanged);
        }
    }

    /// Before its own, every function receives what the kernel has under the same names.
    fn argument_list(&self, own: &[Value], by_value: Option<&(&Type, Value)>) -> String {
        let arenas = self.roots.iter().filter(|root| root.text.starts_with('%')).cloned();
        let values: Vec<Value> =
            [input(), output(), WORD.value("%id")].into_iter().chain(arenas).chain(own.to_vec()).collect();
        match by_value {
            Some((ty, address)) => format!("{}, ptr byval({ty}) align 8 {}", list(&values), address.text),
            None => list(&values),
        }
    }

    fn define_callee(&mut self, signature: &Signature) -> Value {
        let (name, result, address) = (self.global_name("function"), &signature.result, pointer(Space::Private, 1));
        let own: Vec<Value> = signature.parameters.iter().map(|ty| ty.value(self.unique("%parameter"))).collect();
        let copy = signature.by_value.as_ref().map(|ty| (ty, address.value("%copy")));
        let parameters = self.argument_list(&own, copy.as_ref());
        let depth = self.function.depth + 1;
        let callee = Function { available: own, result: Some(result.clone()), depth, ..Function::default() };
        let caller = mem::replace(&mut self.function, callee);

        self.start_block("entry");
        if let Some((ty, copy)) = copy {
            let (received, replacement) = (self.load(ty, &copy, 1), self.operand(ty));
            self.store(&replacement, &copy, 1);
            self.result(received);
        }
        let blocks = self.rng.usize(1..=self.theme.blocks.min(MOST_CALLEE_BLOCKS));
        self.region(Branching::Divergent, blocks, CALLEE_STATEMENTS);
        self.return_result();

        let attribute = self.pick(&["", " noinline"]);
        self.finish_function(&format!("internal spir_func {result} {name}({parameters}){attribute}"));
        self.function = caller;
        address.value(name)
    }

    /// Returns from a function that has a result.
    pub fn return_result(&mut self) {
        let ty = self.function.result.clone().expect("the kernel returns only at its end");
        let value = self.operand(&ty);
        self.effect(format!("ret {value}"));
    }
}
