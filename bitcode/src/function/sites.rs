//! The locations and attachments of instructions.

use super::{FunctionReader, Place};
use crate::codes::metadata as code;
use crate::damaged;
use crate::metadata::{Node, Nodes, Treatment};
use crate::stream::{Fields, Record, Span, lookup};
use rustc_hash::FxHashMap;
use spirv_mir::*;

/// What has been decoded of the nodes that locations name.
#[derive(Default)]
pub struct SiteCache<'a> {
    /// By scope.
    files: FxHashMap<u64, FileId>,
    /// By location node.
    sites: FxHashMap<u64, Site>,
    last: Site,
    record: Record<'a>,
}

/// A number from the file that is to be held in a handle.
fn handle_number(field: u64) -> Result<u32> {
    u32::try_from(field).ok().filter(|&number| number < u32::MAX).ok_or_else(|| damaged("a node's number is too large"))
}

impl<'a> FunctionReader<'a, '_> {
    pub(super) fn read_location(&mut self, mut fields: Fields) -> Result<()> {
        let [line, column, scope, inlined_at] = fields.array()?;
        let inlined_at = inlined_at.checked_sub(1).map(|node| self.site_of_node(node)).transpose()?;
        self.sites.last = self.add_site(line, column, scope.wrapping_sub(1), inlined_at)?;
        self.repeat_location();
        Ok(())
    }

    /// Gives the last instruction the last location.
    pub(super) fn repeat_location(&mut self) {
        let last = self.sites.last;
        if let Some(site) = self.places.last().copied().and_then(|place| self.site_at(place)) {
            *site = last;
        }
    }

    fn site_at(&mut self, place: Place) -> Option<&mut Site> {
        match place {
            Place::Nowhere => None,
            Place::Variable(index) => Some(&mut self.variables[index as usize].site),
            Place::Inst(block, index) => Some(&mut self.body.blocks[block].insts[index as usize].site),
            Place::Terminator(block) => Some(&mut self.body.blocks[block].terminator.site),
        }
    }

    /// The site of a location node. The calls that it was inlined into get theirs first.
    pub(super) fn site_of_node(&mut self, node: u64) -> Result<Site> {
        let nodes = Nodes { module: &self.tables.nodes, function: &self.nodes };
        let (mut chain, mut next) = (Vec::new(), Some(node));
        while let Some(node) = next.filter(|node| !self.sites.sites.contains_key(node)) {
            if chain.len() > nodes.module.count() + nodes.function.count() {
                return Err(damaged("a location is inlined into itself"));
            }
            let [_distinct, line, column, scope, caller] =
                nodes.fields(node, &[code::LOCATION], &mut self.sites.record)?;
            chain.push((node, line, column, scope));
            next = caller.checked_sub(1);
        }
        let mut site = next.map(|node| self.sites.sites[&node]);
        for (node, line, column, scope) in chain.into_iter().rev() {
            let inner = self.add_site(line, column, scope, site)?;
            self.sites.sites.insert(node, inner);
            site = Some(inner);
        }
        Ok(site.unwrap_or_default())
    }

    fn add_site(&mut self, line: u64, column: u64, scope: u64, inlined_at: Option<Site>) -> Result<Site> {
        let location = Location { inlined_at, ..self.location(line, column, scope)? };
        Ok(self.body.sites.push(SiteData { location: Some(location), attachments: Attachments::default() }))
    }

    fn location(&mut self, line: u64, column: u64, scope: u64) -> Result<Location> {
        let file = self.file_of_scope(scope)?;
        let scope = self.tables.options.debug_info.then_some(Md::from_u32(handle_number(scope)?));
        Ok(Location { file, line: line as u32, column: column as u32, scope, inlined_at: None })
    }

    fn file_of_scope(&mut self, scope: u64) -> Result<FileId> {
        if let Some(&file) = self.sites.files.get(&scope) {
            return Ok(file);
        }
        let nodes = Nodes { module: &self.tables.nodes, function: &self.nodes };
        let file = match nodes.get(scope, &mut self.sites.record)? {
            Node::Record(code::SUBPROGRAM, &[_flags, _scope, _name, _linkage_name, file, ..]) => file,
            Node::Record(code::LEXICAL_BLOCK | code::LEXICAL_BLOCK_FILE, &[_flags, _scope, file, ..]) => file,
            _ => return Err(damaged("a location has no scope")),
        };
        let file = FileId::from_u32(handle_number(file)?);
        self.sites.files.insert(scope, file);
        Ok(file)
    }

    /// Where the function's subprogram says that it is.
    pub(super) fn function_location(&mut self) -> Result<Option<Location>> {
        let attached = self.attachments.iter().find(|&&[kind, _]| self.tables.kinds.name(kind) == "dbg");
        let Some(&[_, subprogram]) = attached else { return Ok(None) };
        let nodes = Nodes { module: &self.tables.nodes, function: &self.nodes };
        let [_flags, _scope, _name, _linkage_name, _file, line] =
            nodes.fields(subprogram, &[code::SUBPROGRAM], &mut self.sites.record)?;
        self.location(line, 0, subprogram).map(Some)
    }

    /// Each record is pairs of kind and node, after the number of an instruction unless they are the function's own.
    pub(super) fn read_attachments(&mut self, span: Span<'a>) -> Result<()> {
        let kinds = &self.tables.kinds;
        span.for_each(self.tables.info, |record| {
            match record.fields.as_rchunks() {
                (&[instruction], pairs) if pairs.iter().any(|&[kind, _]| kinds.treatment(kind) != Treatment::Drop) => {
                    self.attach(instruction, pairs)?;
                }
                ([], pairs) => self.attachments.extend(pairs),
                _ => {}
            }
            Ok(())
        })
    }

    fn attach(&mut self, instruction: u64, pairs: &[[u64; 2]]) -> Result<()> {
        let place = *lookup(&self.places, instruction).ok_or_else(|| damaged("metadata is on no instruction"))?;
        let (kinds, mut kept) = (&self.tables.kinds, Vec::new());
        for &[kind, node] in pairs {
            match (kinds.treatment(kind), place) {
                (Treatment::Keep, _) => kept.push((kinds.name(kind).into(), Md::from_u32(handle_number(node)?))),
                (Treatment::NonTemporal, Place::Inst(block, index)) => {
                    self.body.blocks[block].insts[index as usize].flags |= Flags::NONTEMPORAL;
                }
                _ => {}
            }
        }
        if !kept.is_empty()
            && let Some(site) = self.own_site(place)
        {
            self.body.sites[site].attachments = Attachments(kept);
        }
        Ok(())
    }

    /// Gives an instruction a copy of its site, which can then change without changing any other's.
    pub(super) fn own_site(&mut self, place: Place) -> Option<Site> {
        let own = self.body.sites.next_key();
        let shared = std::mem::replace(self.site_at(place)?, own);
        Some(self.body.sites.push(self.body.sites[shared].clone()))
    }
}
