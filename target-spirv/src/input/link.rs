//! Links modules: each symbol gets one definition, and all are copied into a new module.

use super::import::Import;
use crate::target::is_host_triple;
use cranelift_entity::{EntityRef, PrimaryMap};
use rustc_hash::FxHashMap;
use spirv_mir::{Error, FuncId, GlobalId, Linkage, Module, Result, demangle};
use std::collections::hash_map::Entry;

/// How firmly a module claims a symbol. The firmest claim wins, and the first among equals.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Declared,
    Replaceable,
    Defined,
}

/// Where one module's symbols of one kind end up.
pub(super) type Placement<Id> = PrimaryMap<Id, Id>;

/// Gives each function, or each variable, its place in the linked module.
struct Resolver<'a, Id: EntityRef> {
    /// For each place, the module and the symbol that fill it.
    winners: PrimaryMap<Id, (usize, Id)>,
    by_name: FxHashMap<&'a str, (Id, Claim)>,
}

impl<'a, Id: EntityRef> Resolver<'a, Id> {
    fn new() -> Self {
        Self { winners: PrimaryMap::new(), by_name: FxHashMap::default() }
    }

    fn place(&mut self, symbol: (usize, Id), name: &'a str, linkage: Linkage, is_defined: bool) -> Result<Id> {
        let claim = match linkage {
            _ if name.is_empty() => return Ok(self.winners.push(symbol)),
            Linkage::Internal => return Ok(self.winners.push(symbol)),
            _ if !is_defined => Claim::Declared,
            Linkage::LinkOnce => Claim::Replaceable,
            Linkage::External => Claim::Defined,
        };
        let (place, held) = match self.by_name.entry(name) {
            Entry::Vacant(entry) => return Ok(entry.insert((self.winners.push(symbol), claim)).0),
            Entry::Occupied(entry) => entry.into_mut(),
        };
        if (*held, claim) == (Claim::Defined, Claim::Defined) {
            let (first, second) = (self.winners[*place].0 + 1, symbol.0 + 1);
            return Err(Error::invalid(format!("inputs {first} and {second} both define `{}`", demangle(name))));
        }
        if claim > *held {
            (self.winners[*place], *held) = (symbol, claim);
        }
        Ok(*place)
    }
}

/// Links verified modules.
pub(super) fn link(mut modules: Vec<Module>) -> Result<Module> {
    let first = modules.first().ok_or_else(|| Error::invalid("there is no input"))?;
    if let Some(other) = modules.iter().find(|other| is_host_triple(&other.triple) != is_host_triple(&first.triple)) {
        return Err(Error::unsupported(format!(
            "code for `{}` cannot be linked with code for `{}`",
            first.triple, other.triple
        )));
    }
    let mut linked = Module::new(first.cx.data_layout().clone());
    (linked.triple, linked.source_name) = (first.triple.clone(), first.source_name.clone());

    let mut bodies: Vec<_> = modules.iter_mut().map(|module| std::mem::take(&mut module.bodies)).collect();
    let (mut functions, mut globals) = (Resolver::<FuncId>::new(), Resolver::<GlobalId>::new());
    let mut imports = Vec::new();
    for (index, module) in modules.iter().enumerate() {
        let own_functions = module.functions.iter().map(|(id, function)| {
            functions.place((index, id), &function.name, function.linkage, bodies[index][id].is_some())
        });
        let own_globals = module
            .globals
            .iter()
            .map(|(id, global)| globals.place((index, id), &global.name, global.linkage, global.initializer.is_some()));
        let (own_functions, own_globals) = (Error::collect(own_functions)?, Error::collect(own_globals)?);
        imports.push(Import::new(module, &mut linked, own_functions.into(), own_globals.into()));
    }
    for &(index, id) in functions.winners.values() {
        linked.functions.push(imports[index].function(&linked.cx, id));
    }
    for &(index, id) in globals.winners.values() {
        linked.globals.push(imports[index].global(&linked.cx, id));
    }
    for (place, &(index, id)) in &functions.winners {
        if let Some(mut body) = bodies[index][id].take() {
            imports[index].body(&linked, &mut body);
            linked.bodies[place] = Some(body);
        }
    }
    Error::collect(imports.into_iter().map(|import| import.finish(&linked)))?;
    Ok(linked)
}
