//! Numbers the places that can trap. A report holds one more than an index into their table, or zero.

use crate::reflection::TrapSite;
use rustc_hash::FxHashMap;
use spirv_mir::{Body, FuncId, Module, Site, demangle};

/// A file, line and column.
pub(super) type Place = (Option<String>, u32, u32);

pub(crate) struct Sites {
    /// If not, all traps have one number, and the table stays empty.
    pub(super) are_reported: bool,
    numbers: FxHashMap<(FuncId, Place), u32>,
    table: Vec<TrapSite>,
}

impl Sites {
    pub(super) fn new(are_reported: bool) -> Self {
        Self { are_reported, numbers: FxHashMap::default(), table: Vec::new() }
    }

    pub(super) fn number(&mut self, module: &Module, function: FuncId, place: Place) -> u32 {
        if !self.are_reported {
            return 1;
        }
        *self.numbers.entry((function, place)).or_insert_with_key(|(_, (file, line, column))| {
            let function = demangle(&module.functions[function].name).into_owned();
            self.table.push(TrapSite { function, file: file.clone(), line: *line, column: *column });
            self.table.len() as u32
        })
    }

    /// The number for the place that an instruction's debug location gives.
    pub(super) fn number_at(&mut self, module: &Module, function: FuncId, body: &Body, site: Site) -> u32 {
        let location = body.sites[site].location.or(module.functions[function].location);
        let place = location.map(|at| (Some(module.metadata.files[at.file].path.clone()), at.line, at.column));
        self.number(module, function, place.unwrap_or_default())
    }

    pub(super) fn into_table(self) -> Vec<TrapSite> {
        self.table
    }
}
