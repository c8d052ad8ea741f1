//! Numbers anonymous records as LLVM does.
//!
//! LLVM names a `def` or `defm` when it parses it, which for one in a loop or a multiclass is before any of that body
//! runs. The first record from the `def` gets that name, and each later one gets the next free number.

use std::collections::{HashMap, HashSet};

use crate::syntax::ast::{Definition, Name, Statement};

#[derive(Default)]
pub struct AnonymousNames {
    count: usize,
    reserved: HashMap<*const Definition, Name>,
    claimed: HashSet<*const Definition>,
}

impl AnonymousNames {
    pub fn fresh(&mut self) -> Name {
        self.count += 1;
        format!("anonymous_{}", self.count - 1).into()
    }

    /// The name that parsing gives to `definition`.
    pub fn reserved(&mut self, definition: &Definition) -> Name {
        let name = self.reserved.get(&std::ptr::from_ref(definition)).cloned().unwrap_or_else(|| self.fresh());
        self.reserved.insert(definition, name.clone());
        name
    }

    /// The reserved name, unless an earlier record from `definition` has it.
    pub fn claim(&mut self, definition: &Definition) -> Option<Name> {
        self.claimed.insert(definition).then(|| self.reserved(definition))
    }

    /// Reserves a name for each anonymous definition in `statement`, in the order of the source.
    pub fn reserve_in(&mut self, statement: &Statement) {
        let bodies: [&[Statement]; 2] = match statement {
            Statement::Def(definition) | Statement::Defm(definition) if definition.name.is_none() => {
                return drop(self.reserved(definition));
            }
            Statement::Multiclass(multiclass) => [&multiclass.body, &[]],
            Statement::Foreach { body, .. } | Statement::Let { body, .. } | Statement::Defset { body, .. } => {
                [body, &[]]
            }
            Statement::If { then, otherwise, .. } => [then, otherwise],
            _ => return,
        };
        bodies.into_iter().flatten().for_each(|statement| self.reserve_in(statement));
    }
}
