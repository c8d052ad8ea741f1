//! The functions and variables that some roots lead to, through code and constants.

use crate::*;
use cranelift_entity::EntitySet;

/// What has been reached so far. Both lists are in the order of discovery, which is the same in every run.
#[derive(Default)]
pub struct Reach {
    /// The functions that are called or have their address taken, and the roots.
    pub functions: Vec<FuncId>,
    /// The variables that are named, and the roots.
    pub globals: Vec<GlobalId>,
    /// The functions that a constant names.
    pub address_taken: EntitySet<FuncId>,
    function_set: EntitySet<FuncId>,
    global_set: EntitySet<GlobalId>,
    constants: EntitySet<Const>,
    pending: Vec<Const>,
}

impl Reach {
    /// What is written: all that entry points, definitions that are not internal, and retained constants lead to.
    pub fn of_module(module: &Module) -> Self {
        let mut reach = Self::default();
        for (id, _) in module.definitions() {
            if module.functions[id].is_root() {
                reach.add_function(id);
            }
        }
        for (id, global) in module.globals.iter() {
            if global.linkage != Linkage::Internal && global.initializer.is_some() {
                reach.add_global(id);
            }
        }
        module.retained.iter().for_each(|&constant| reach.add_value(constant.into()));
        reach.close(module)
    }

    /// What these functions lead to.
    pub fn of_functions(module: &Module, roots: impl IntoIterator<Item = FuncId>) -> Self {
        let mut reach = Self::default();
        roots.into_iter().for_each(|root| reach.add_function(root));
        reach.close(module)
    }

    /// Whether a function is reached.
    pub fn has_function(&self, id: FuncId) -> bool {
        self.function_set.contains(id)
    }

    /// Whether a variable is reached.
    pub fn has_global(&self, id: GlobalId) -> bool {
        self.global_set.contains(id)
    }

    fn add_function(&mut self, id: FuncId) {
        if self.function_set.insert(id) {
            self.functions.push(id);
        }
    }

    fn add_global(&mut self, id: GlobalId) {
        if self.global_set.insert(id) {
            self.globals.push(id);
        }
    }

    #[inline]
    fn add_value(&mut self, value: Value) {
        if let Some(constant) = value.as_const()
            && self.constants.insert(constant)
        {
            self.pending.push(constant);
        }
    }

    fn close(mut self, module: &Module) -> Self {
        let (mut functions_done, mut globals_done) = (0, 0);
        loop {
            if let Some(constant) = self.pending.pop() {
                self.follow_constant(module.cx.const_data(constant));
            } else if let Some(&id) = self.globals.get(globals_done) {
                globals_done += 1;
                module.globals[id].initializer.into_iter().for_each(|constant| self.add_value(constant.into()));
            } else if let Some(&id) = self.functions.get(functions_done) {
                functions_done += 1;
                module.bodies[id].iter().for_each(|body| self.follow_body(body));
            } else {
                return self;
            }
        }
    }

    fn follow_constant(&mut self, data: &ConstData) {
        match *data {
            ConstData::Global(id) => self.add_global(id),
            ConstData::Function(id) => {
                self.address_taken.insert(id);
                self.add_function(id);
            }
            _ => data.operands().for_each(|operand| self.add_value(operand.into())),
        }
    }

    /// Debug records reach nothing, so that they cannot change the code.
    fn follow_body(&mut self, body: &Body) {
        for BlockData { insts, terminator, .. } in body.order.iter().map(|&block| &body.blocks[block]) {
            for inst in insts.iter().filter(|inst| !inst.is_debug_record()) {
                if let Op::Call(callee) = inst.op {
                    self.add_function(callee);
                }
                body.args(inst).iter().for_each(|&value| self.add_value(value));
            }
            let passed = terminator.edges.iter().flat_map(|edge| body.edge_args(edge));
            passed.chain(&terminator.value).for_each(|&value| self.add_value(value));
        }
    }
}
