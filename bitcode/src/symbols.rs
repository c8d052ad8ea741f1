//! The records of functions, global variables and aliases.

use crate::attributes::AttributeTable;
use crate::codes::{function, module as code};
use crate::constants::Batch;
use crate::damaged;
use crate::stream::{Fields, Record, Span, lookup};
use crate::types::{TypeTable, pointer_type, signature, storable};
use crate::values::{Operand, ValueTable};
use cranelift_entity::{PrimaryMap, SecondaryMap};
use rustc_hash::FxHashSet;
use spirv_mir::*;
use std::sync::Arc;

const SPIR_KERNEL_CONVENTION: u64 = 76;
/// The linkage of `llvm.used` and its kin, which list what must be kept.
const APPENDING_LINKAGE: u64 = 2;

/// What the reader knows about a function beyond its [`Function`].
#[derive(Clone, Copy)]
pub struct Callee<'a> {
    pub ty: Type,
    pub body: Option<Span<'a>>,
    /// If it is one of `llvm.dbg.*`, the code of the record that has replaced calls to it.
    pub debug_record: Option<u64>,
}

/// The symbols of a module. Each is also a value, with the number of its record.
#[derive(Default)]
pub struct Symbols<'a> {
    pub callees: PrimaryMap<FuncId, Callee<'a>>,
    /// The value number of each initializer.
    pub initializers: SecondaryMap<GlobalId, Option<u64>>,
    /// The value numbers of the symbols from which code is reached.
    pub roots: Vec<u64>,
    /// The aliases from which code is reached.
    root_aliases: Vec<(u64, String, Linkage)>,
}

/// Reads symbol records into a module.
pub struct SymbolReader<'a, 'r> {
    pub module: &'r mut Module,
    pub types: &'r TypeTable,
    pub attributes: &'r AttributeTable,
    pub sections: &'r [String],
    /// The function blocks, which are in the order of the definitions' records.
    pub bodies: std::slice::Iter<'r, Span<'a>>,
    pub symbols: Symbols<'a>,
}

/// Where the fields that all symbols have lie, after the name.
const LINKAGE_FIELD: usize = 3;

impl<'a> SymbolReader<'a, '_> {
    /// Reads the records, and puts the symbols' addresses into `values`.
    pub fn read(
        mut self,
        records: &[Record],
        names: &[u8],
        entries: &[String],
        values: &mut Batch,
    ) -> Result<Symbols<'a>> {
        let entries: FxHashSet<&str> = entries.iter().map(String::as_str).collect();
        for (id, (record, name)) in (0..).zip(records.iter().zip(symbol_names(records, names)?)) {
            let mut fields = Fields(&record.fields[2..]);
            let header: [u64; 4] = fields.array()?;
            let linkage = linkage(header[LINKAGE_FIELD]);
            let is_exported = linkage != Linkage::Internal || header[LINKAGE_FIELD] == APPENDING_LINKAGE;
            let is_root = match entries.is_empty() {
                true => is_kernel(record.code, header) || is_exported && is_definition(record.code, header),
                false => entries.contains(name.as_str()),
            };
            self.symbols.roots.extend((is_root && record.code != code::ALIAS).then_some(id));
            let address = match record.code {
                code::FUNCTION => self.function(&name, header, fields.0),
                code::VARIABLE => self.variable(&name, header, fields.0),
                code::ALIAS => {
                    let [_type, _space, aliasee, _linkage] = header;
                    self.symbols.root_aliases.extend(is_root.then_some((id, name, linkage)));
                    values.push_alias(aliasee);
                    continue;
                }
                _ => Err(Error::unsupported("SPIR-V has no ifuncs, which a loader resolves")),
            };
            let explain = |error: Error| Arc::new(error.note(format!("in the declaration of `{name}`")));
            values.push(address.map(|address| Operand::constant(&self.module.cx, address)).map_err(explain));
        }
        Ok(self.symbols)
    }

    fn function(&mut self, name: &str, header: [u64; 4], rest: &[u64]) -> Result<Const> {
        const ATTRIBUTES: u64 = 0;
        const ADDRESS_SPACE: u64 = 12;
        let [type_id, _convention, _is_declaration, linkage_code] = header;
        let missing_body = || damaged("a function's body is missing");
        let body = is_definition(code::FUNCTION, header).then(|| self.bodies.next().ok_or_else(missing_body));
        let (cx, ty, body) = (&self.module.cx, self.types.get(type_id)?, body.transpose()?.copied());
        let address_type = pointer_type(cx, field(rest, ADDRESS_SPACE))?;
        let signature = signature(cx, ty)?;
        let mut function = Function::new(name, signature.result, signature.params.iter().copied());
        function.variadic = signature.variadic;
        function.linkage = linkage(linkage_code);
        if is_kernel(code::FUNCTION, header) {
            function.entry_point = Some(EntryPoint::new(spirv::ExecutionModel::Kernel));
        }
        let params = [&mut function.result].into_iter().chain(&mut function.params);
        params.zip(self.types.pointees(type_id)).for_each(|(param, pointee)| param.pointee = pointee);
        self.attributes.apply(field(rest, ATTRIBUTES), self.types, &mut function)?;
        self.symbols.callees.push(Callee { ty, body, debug_record: debug_record(name) });
        Ok(cx.intern_const(address_type, ConstData::Function(self.module.functions.push(function))))
    }

    fn variable(&mut self, name: &str, header: [u64; 4], rest: &[u64]) -> Result<Const> {
        const ALIGNMENT: u64 = 0;
        const SECTION: u64 = 1;
        const THREAD_LOCAL: u64 = 3;
        const EXTERNALLY_INITIALIZED: u64 = 5;
        const ATTRIBUTES: u64 = 8;
        let [type_id, flags, initializer, linkage_code] = header;
        let (is_constant, space, initializer) = (flags & 1 != 0, flags >> 2, initializer.checked_sub(1));
        let cx = &self.module.cx;
        let (ty, address_type) = (storable(cx, self.types.get(type_id)?)?, pointer_type(cx, space)?);
        let stated = self.attributes.strings(field(rest, ATTRIBUTES))?;
        let section = lookup(self.sections, field(rest, SECTION).wrapping_sub(1));
        let section = section.map(|section| ("section".into(), section.clone()));
        let string_attributes = stated.iter().cloned().chain(section).collect();
        let id = self.module.globals.push(Global {
            linkage: linkage(linkage_code),
            constant: is_constant && !(initializer.is_some() && field(rest, EXTERNALLY_INITIALIZED) != 0),
            thread_local: field(rest, THREAD_LOCAL) != 0,
            align: alignment(field(rest, ALIGNMENT)),
            string_attributes,
            ..Global::new(name, ty, AddrSpace(space as u32))
        });
        self.symbols.initializers[id] = initializer;
        Ok(cx.intern_const(address_type, ConstData::Global(id)))
    }
}

impl Symbols<'_> {
    /// Makes each root that is an alias of a function a function of its own, since its name must not be lost.
    /// Optimizers turn one of two equal kernels into such an alias. Gives the new functions.
    pub fn define_aliases(&mut self, module: &mut Module, values: &ValueTable) -> Result<Vec<FuncId>> {
        let mut copies = Vec::new();
        for (id, name, linkage) in std::mem::take(&mut self.root_aliases) {
            if let Some(&ConstData::Function(aliasee)) = module.cx.data_of(values.get(id)?.value) {
                self.callees.push(self.callees[aliasee]);
                copies.push(module.functions.push(Function { name, linkage, ..module.functions[aliasee].clone() }));
            } else {
                self.roots.push(id);
            }
        }
        Ok(copies)
    }
}

fn debug_record(name: &str) -> Option<u64> {
    Some(match name.strip_prefix("llvm.dbg.")? {
        "declare" | "addr" => function::DEBUG_DECLARE,
        "value" | "assign" => function::DEBUG_VALUE,
        _ => function::DEBUG_LABEL,
    })
}

/// A field that older or simpler records leave out.
fn field(fields: &[u64], position: u64) -> u64 {
    lookup(fields, position).copied().unwrap_or(0)
}

fn is_definition(code: u64, [_, _, third, _]: [u64; 4]) -> bool {
    match code {
        code::FUNCTION => third == 0,
        code::VARIABLE => third != 0,
        _ => true,
    }
}

fn is_kernel(code: u64, header @ [_, convention, ..]: [u64; 4]) -> bool {
    code == code::FUNCTION && convention == SPIR_KERNEL_CONVENTION && is_definition(code, header)
}

/// An alignment is written as one more than its logarithm, or zero if it is not stated.
#[inline]
pub fn alignment(field: u64) -> Option<Align> {
    field.checked_sub(1).map(|log2| Align::from_log2(log2 as u32))
}

fn linkage(code: u64) -> Linkage {
    const INTERNAL: u64 = 3;
    const PRIVATE: u64 = 9;
    const AVAILABLE_EXTERNALLY: u64 = 12;
    const WEAK_ODR: u64 = 17;
    const LINK_ONCE_ANY: u64 = 18;
    const LINK_ONCE_ODR: u64 = 19;
    match code {
        APPENDING_LINKAGE | INTERNAL | PRIVATE | AVAILABLE_EXTERNALLY => Linkage::Internal,
        WEAK_ODR | LINK_ONCE_ANY | LINK_ONCE_ODR => Linkage::LinkOnce,
        _ => Linkage::External,
    }
}

/// The name of each symbol. One that SPIR-V cannot hold is escaped, and stays unlike all the others.
fn symbol_names(records: &[Record], string_table: &[u8]) -> Result<Vec<String>> {
    let (mut taken, mut unused_bytes) = (FxHashSet::default(), string_table.len());
    let raw_name = |record: &Record| {
        let [offset, size] = Fields(&record.fields).array()?.map(|field| field as usize);
        let name = string_table.get(offset..).and_then(|rest| rest.get(..size)).filter(|_| size <= unused_bytes);
        let name = name.ok_or_else(|| damaged("a symbol's name is outside the string table"))?;
        unused_bytes -= size;
        if !name.is_empty() && !taken.insert(name) {
            return Err(damaged(format_args!("two symbols are named `{}`", name.escape_ascii())));
        }
        Ok(name)
    };
    let names: Vec<&[u8]> = records.iter().map(raw_name).collect::<Result<_>>()?;
    let as_text = |name: &[u8]| match str::from_utf8(name) {
        Ok(text) if !text.contains('\0') => text.to_owned(),
        _ => {
            // Escaped text has no bare quote, so adding one cannot give another escaped name.
            let mut escaped = name.escape_ascii().to_string();
            while taken.contains(escaped.as_bytes()) {
                escaped.push('\'');
            }
            escaped
        }
    };
    Ok(names.into_iter().map(as_text).collect())
}
