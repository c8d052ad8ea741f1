//! Attributes. A symbol names a list of groups, and each group is about the symbol, its result or one parameter.

use crate::codes::attribute as key;
use crate::damaged;
use crate::stream::{BlockInfo, Fields, Span, lookup, text};
use crate::types::TypeTable;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spirv_mir::{Align, Function, FunctionAttributes, Param, ParamAttributes, Result, StringAttributes};

/// The subject of a group that is about the whole symbol. Zero is the result, and the parameters follow.
const WHOLE_SYMBOL: u64 = u32::MAX as u64;
/// `memory` has a read bit and a write bit for each kind of memory, and its version in the top byte.
const MEMORY_READS: u64 = 0x0055_5555_5555_5555;
const MEMORY_WRITES: u64 = MEMORY_READS << 1;

/// How an attribute's value is written.
mod form {
    pub const FLAG: u64 = 0;
    pub const INTEGER: u64 = 1;
    pub const STRING_KEY: u64 = 3;
    pub const STRING_PAIR: u64 = 4;
    pub const MISSING_TYPE: u64 = 5;
    pub const TYPE: u64 = 6;
    pub const RANGE: u64 = 7;
    pub const RANGE_LIST: u64 = 8;
}

#[derive(Default)]
struct Group {
    subject: u64,
    function: FunctionAttributes,
    param: ParamAttributes,
    pointee: Option<u64>,
    align: Option<Align>,
    max_error: Option<f32>,
    strings: StringAttributes,
}

/// The attribute lists of a module.
#[derive(Default)]
pub struct AttributeTable {
    groups: FxHashMap<u64, Group>,
    lists: Vec<List>,
}

struct List {
    groups: SmallVec<[u64; 4]>,
    call_site: CallSite,
}

/// What a list says about a call. Every call asks, so it is worked out once.
pub struct CallSite {
    /// By the index of the argument, in order.
    pub alignments: Vec<(u64, Align)>,
    /// The error that a `llvm.fpbuiltin.*` may have, in units of the last place.
    pub max_error: Option<f32>,
}

impl AttributeTable {
    pub fn read_groups(&mut self, span: Span, info: &BlockInfo) -> Result<()> {
        span.for_each(info, |record| {
            let mut fields = Fields(&record.fields);
            let [id, subject] = fields.array()?;
            self.groups.insert(id, Group::read(subject, fields)?);
            Ok(())
        })
    }

    /// The groups must have been read.
    pub fn read_lists(&mut self, span: Span, info: &BlockInfo) -> Result<()> {
        span.for_each(info, |record| {
            let mut groups = SmallVec::from_slice(&record.fields);
            groups.sort_unstable();
            groups.dedup();
            let alignment = |group: &Group| Some((group.subject.checked_sub(1)?, group.align?));
            let mut alignments: Vec<_> = groups.iter().filter_map(|id| alignment(self.groups.get(id)?)).collect();
            alignments.sort_unstable();
            let max_error = groups.iter().find_map(|id| self.groups.get(id)?.max_error);
            self.lists.push(List { groups, call_site: CallSite { alignments, max_error } });
            Ok(())
        })
    }

    /// The groups of a list. Lists count from one, and zero has none.
    fn groups(&self, list: u64) -> Result<SmallVec<[&Group; 8]>> {
        let Some(index) = list.checked_sub(1) else { return Ok(SmallVec::new()) };
        let groups =
            lookup(&self.lists, index).and_then(|list| list.groups.iter().map(|id| self.groups.get(id)).collect());
        groups.ok_or_else(|| damaged("attributes are used and not defined"))
    }

    #[inline]
    pub fn call_site(&self, list: u64) -> Option<&CallSite> {
        lookup(&self.lists, list.wrapping_sub(1)).map(|list| &list.call_site)
    }

    /// The string attributes that a list gives its symbol.
    pub fn strings(&self, list: u64) -> Result<StringAttributes> {
        let group = self.groups(list)?.into_iter().find(|group| group.subject == WHOLE_SYMBOL);
        Ok(group.map(|group| group.strings.clone()).unwrap_or_default())
    }

    /// Gives a function, its result and its parameters the attributes of a list.
    pub fn apply(&self, list: u64, types: &TypeTable, function: &mut Function) -> Result<()> {
        for group in self.groups(list)? {
            match group.subject {
                WHOLE_SYMBOL => {
                    function.attributes |= group.function;
                    function.string_attributes = group.strings.clone();
                }
                0 => group.apply(types, &mut function.result)?,
                position => {
                    let param = function.params.get_mut(position as usize - 1);
                    group.apply(types, param.ok_or_else(|| damaged("an attribute is on no parameter"))?)?;
                }
            }
        }
        Ok(())
    }
}

impl Group {
    fn read(subject: u64, mut fields: Fields) -> Result<Self> {
        let mut group = Self { subject: subject.min(WHOLE_SYMBOL), ..Self::default() };
        let mut strings = Vec::new();
        while let Some(form) = fields.optional() {
            match form {
                form::FLAG | form::MISSING_TYPE => group.add(fields.take()?, None),
                form::INTEGER | form::TYPE => group.add(fields.take()?, Some(fields.take()?)),
                form::STRING_KEY => strings.push((c_string(&mut fields)?, String::new())),
                form::STRING_PAIR => strings.push((c_string(&mut fields)?, c_string(&mut fields)?)),
                form::RANGE => {
                    let [_key, bits] = fields.array()?;
                    fields.skip_range(bits)?;
                }
                form::RANGE_LIST => {
                    let [_key, count, bits] = fields.array()?;
                    (0..count).try_for_each(|_| fields.skip_range(bits))?;
                }
                // Its length is unknown. LLVM writes the forms in the order in which it gained them.
                _ => break,
            }
        }
        group.strings = strings.into_iter().collect();
        let max_error = group.strings.get("fpbuiltin-max-error");
        group.max_error = max_error.and_then(|value| value.trim_end_matches('f').parse().ok());
        Ok(group)
    }

    fn add(&mut self, key: u64, value: Option<u64>) {
        self.function |= match (key, value) {
            (key::NO_INLINE, _) => FunctionAttributes::NO_INLINE,
            (key::ALWAYS_INLINE, _) => FunctionAttributes::ALWAYS_INLINE,
            (key::OPTIMIZE_NONE, _) => FunctionAttributes::OPT_NONE,
            (key::CONVERGENT, _) => FunctionAttributes::CONVERGENT,
            (key::NO_RETURN, _) => FunctionAttributes::NO_RETURN,
            (key::READ_NONE, _) => FunctionAttributes::NO_MEMORY,
            (key::READ_ONLY, _) => FunctionAttributes::READ_ONLY,
            (key::MEMORY, Some(bits)) if bits & (MEMORY_READS | MEMORY_WRITES) == 0 => FunctionAttributes::NO_MEMORY,
            (key::MEMORY, Some(bits)) if bits & MEMORY_WRITES == 0 => FunctionAttributes::READ_ONLY,
            _ => FunctionAttributes::empty(),
        };
        self.param |= match (key, value) {
            (key::ZERO_EXTEND, _) => ParamAttributes::ZERO_EXTEND,
            (key::SIGN_EXTEND, _) => ParamAttributes::SIGN_EXTEND,
            (key::BY_VAL, _) => ParamAttributes::BY_VALUE,
            (key::STRUCT_RET, _) => ParamAttributes::STRUCT_RETURN,
            (key::NO_ALIAS, _) => ParamAttributes::NO_ALIAS,
            (key::NO_CAPTURE, _) | (key::CAPTURES, Some(0)) => ParamAttributes::NO_CAPTURE,
            (key::READ_NONE, _) => ParamAttributes::NO_READ | ParamAttributes::NO_WRITE,
            (key::READ_ONLY, _) => ParamAttributes::NO_WRITE,
            (key::WRITE_ONLY, _) => ParamAttributes::NO_READ,
            _ => ParamAttributes::empty(),
        };
        match key {
            key::BY_VAL | key::BY_REF | key::STRUCT_RET => self.pointee = value,
            key::ALIGNMENT => self.align = value.map(Align::of),
            _ => {}
        }
    }

    fn apply(&self, types: &TypeTable, param: &mut Param) -> Result<()> {
        param.attributes |= self.param;
        param.align = self.align;
        param.pointee = self.pointee.map(|id| types.get(id)).transpose()?.or(param.pointee);
        Ok(())
    }
}

fn c_string(fields: &mut Fields) -> Result<String> {
    let length = fields.0.iter().take_while(|&&byte| byte != 0).count();
    Ok(text(&fields.slice(length as u64 + 1)?[..length]))
}
