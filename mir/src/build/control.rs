//! The builder's terminators, and the branches and loops made from them.

use crate::*;
use std::convert::Infallible;

impl Builder<'_> {
    /// An edge that passes `args`.
    pub fn edge(&mut self, target: Block, args: &[Value]) -> Edge {
        Edge { target, args: self.body.list(args) }
    }

    /// Ends the current block.
    pub fn terminate(&mut self, kind: TerminatorKind, value: Option<Value>, edges: &[Edge]) {
        self.body.blocks[self.block].terminator = Terminator { kind, value, edges: edges.into(), site: self.site };
    }

    /// Ends the current block with a jump.
    pub fn jump(&mut self, target: Block, args: &[Value]) {
        let edge = self.edge(target, args);
        self.terminate(TerminatorKind::Jump, None, &[edge]);
    }

    /// Ends the current block with a branch to one of two blocks, each given with its arguments.
    pub fn branch(&mut self, condition: Value, if_true: (Block, &[Value]), if_false: (Block, &[Value])) {
        let edges = [if_true, if_false].map(|(target, args)| self.edge(target, args));
        self.terminate(TerminatorKind::Branch, Some(condition), &edges);
    }

    /// Ends the current block by leaving the function.
    pub fn ret(&mut self, value: Option<Value>) {
        self.terminate(TerminatorKind::Return, value, &[]);
    }

    /// A block that takes values like these.
    fn block_taking(&mut self, values: &[Value]) -> Block {
        let types: Vec<Type> = values.iter().map(|&value| self.ty(value)).collect();
        self.body.add_block(types)
    }

    /// Runs one of two pieces of code, and gives the values of the one that ran.
    pub fn if_else<const N: usize>(
        &mut self,
        condition: Value,
        if_true: impl FnOnce(&mut Self) -> [Value; N],
        if_false: impl FnOnce(&mut Self) -> [Value; N],
    ) -> [Value; N] {
        if let Some(known) = self.cx.as_u64(condition) {
            return if known == 1 { if_true(self) } else { if_false(self) };
        }
        let (first, second) = (self.body.add_block([]), self.body.add_block([]));
        self.branch(condition, (first, &[]), (second, &[]));
        self.start_block(first);
        let values = if_true(self);
        let join = self.block_taking(&values);
        self.jump(join, &values);
        self.start_block(second);
        let values = if_false(self);
        self.jump(join, &values);
        let joined = self.start_block(join);
        std::array::from_fn(|index| joined[index])
    }

    /// Runs a piece of code only if `condition` holds.
    pub fn if_then(&mut self, condition: Value, code: impl FnOnce(&mut Self)) {
        let if_true = |builder: &mut Self| {
            code(builder);
            []
        };
        self.if_else(condition, if_true, |_| []);
    }

    /// Runs `case` with the index of the key that equals `selector`, or with `None` if none does. Gives the `ty` that
    /// it gave, which counts only if it is not `void`.
    pub fn switch(
        &mut self,
        selector: Value,
        keys: Vec<Const>,
        ty: Type,
        mut case: impl FnMut(&mut Self, Option<usize>) -> Value,
    ) -> Value {
        let Ok(value) = self.try_switch::<Infallible>(selector, keys, ty, |builder, index| Ok(case(builder, index)));
        value
    }

    /// As [`Self::switch`], for cases that may fail to be built.
    pub fn try_switch<E>(
        &mut self,
        selector: Value,
        keys: Vec<Const>,
        ty: Type,
        mut case: impl FnMut(&mut Self, Option<usize>) -> std::result::Result<Value, E>,
    ) -> std::result::Result<Value, E> {
        let has_value = ty != Type::VOID;
        let edges: Vec<Edge> =
            (0..=keys.len()).map(|_| Edge { target: self.body.add_block([]), args: ValueList::new() }).collect();
        let join = self.body.add_block(has_value.then_some(ty));
        self.terminate(TerminatorKind::Switch(keys), Some(selector), &edges);
        for (index, edge) in edges.iter().enumerate() {
            self.start_block(edge.target);
            let value = case(self, index.checked_sub(1))?;
            self.jump(join, has_value.then_some(value).as_slice());
        }
        Ok(self.start_block(join).first().copied().unwrap_or(Type::VOID.into()))
    }

    /// Replaces `state` by what `step` makes of it for as long as `test` holds, and gives the last state.
    pub fn while_loop<const N: usize>(
        &mut self,
        state: [Value; N],
        test: impl FnOnce(&mut Self, [Value; N]) -> Value,
        step: impl FnOnce(&mut Self, [Value; N]) -> [Value; N],
    ) -> [Value; N] {
        let (header, repeat, exit) = (self.block_taking(&state), self.body.add_block([]), self.body.add_block([]));
        self.jump(header, &state);
        let params = self.start_block(header);
        let state = std::array::from_fn(|index| params[index]);
        let again = test(self, state);
        self.branch(again, (repeat, &[]), (exit, &[]));
        self.start_block(repeat);
        let next = step(self, state);
        self.jump(header, &next);
        self.start_block(exit);
        state
    }

    /// Runs `code` for each index from zero up to the unsigned `count`.
    pub fn for_each_index(&mut self, count: Value, code: impl FnOnce(&mut Self, Value)) {
        self.while_loop(
            [self.int_like(count, 0)],
            |builder, [index]| builder.icmp(IntPredicate::Ult, index, count),
            |builder, [index]| {
                code(builder, index);
                [builder.add(index, builder.int_like(index, 1))]
            },
        );
    }
}
