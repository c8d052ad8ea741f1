//! Reads the functions that are reached, in waves: all that the last wave named, side by side.
//!
//! Each function, variable and constant is visited once, so the time follows what is reached. What a wave adds to the
//! module is added afterwards, in order, so that the number of threads makes no difference.

use crate::metadata::Importer;
use crate::module::Tables;
use crate::{damaged, function};
use cranelift_entity::EntitySet;
use spirv_mir::*;

pub fn read_reached<'a>(
    tables: &'a Tables<'a>,
    more_roots: Vec<FuncId>,
    importer: &mut Importer<'a>,
    module: &mut Module,
    workers: &Workers,
) -> Result<()> {
    for id in module.globals.keys() {
        module.globals[id].initializer = initializer(tables, module, id).unwrap_or(None);
    }
    let mut search = Search { tables, constants: EntitySet::new(), functions: EntitySet::new(), wave: Vec::new() };
    let mut errors = Vec::new();
    for &root in &tables.symbols.roots {
        let address = tables.values.get(root).and_then(|root| root.expect_constant());
        errors.extend(address.and_then(|address| search.visit_constants(module, vec![address])).err());
    }
    more_roots.into_iter().for_each(|id| search.visit_function(id));
    while !search.wave.is_empty() {
        let (wave, cx) = (std::mem::take(&mut search.wave), &module.cx);
        let read = |id| (id, function::read(tables, cx, id));
        // Waking the pool would cost more than most functions of a long chain do.
        let functions = if let [only] = wave[..] { vec![read(only)] } else { workers.map(wave, read) };
        for (id, function) in functions {
            let added = function.and_then(|mut function| {
                importer.import_function(&mut function, id, module)?;
                module.bodies[id] = Some(Box::new(function.body));
                function.callees.into_iter().for_each(|callee| search.visit_function(callee));
                search.visit_constants(module, function.addresses)
            });
            errors.extend(added.err().map(|error| error.in_function(module, id)));
        }
    }
    Error::all(errors)
}

fn initializer(tables: &Tables, module: &Module, id: GlobalId) -> Result<Option<Const>> {
    let global = &module.globals[id];
    let read = |number| match tables.values.get(number)? {
        operand if operand.ty == global.ty => operand.expect_constant(),
        _ => Err(damaged("an initializer does not have its variable's type")),
    };
    let initializer = tables.symbols.initializers[id].map(read).transpose();
    initializer.map_err(|error| error.note(format!("in the initializer of `{}`", global.name)))
}

struct Search<'a> {
    tables: &'a Tables<'a>,
    constants: EntitySet<Const>,
    functions: EntitySet<FuncId>,
    /// The functions that are reached and not yet read.
    wave: Vec<FuncId>,
}

impl Search<'_> {
    fn visit_function(&mut self, id: FuncId) {
        if self.functions.insert(id) && self.tables.symbols.callees[id].body.is_some() {
            self.wave.push(id);
        }
    }

    fn visit_constants(&mut self, module: &Module, mut stack: Vec<Const>) -> Result<()> {
        while let Some(constant) = stack.pop() {
            if self.constants.insert(constant) {
                match module.cx.const_data(constant) {
                    &ConstData::Function(id) => self.visit_function(id),
                    &ConstData::Global(id) => stack.extend(initializer(self.tables, module, id)?),
                    data => stack.extend(data.operands()),
                }
            }
        }
        Ok(())
    }
}
