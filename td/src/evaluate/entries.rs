//! Keeps what a multiclass or a loop defines until its variables have values.

use std::rc::Rc;

use super::draft::{Check, Draft, Signature};
use super::resolve::{Binding, Resolver};
use super::{Evaluator, fail};
use crate::term::Variable;
use crate::{Location, Result, Value};

pub enum Entry {
    Record(Draft),
    Check(Check),
    Loop(Loop),
}

/// A `foreach`, or one arm of an `if`, which has no iterator and goes over one element or none.
pub struct Loop {
    pub iterator: Option<Variable>,
    pub over: Value,
    pub entries: Vec<Entry>,
    pub at: Location,
}

pub struct Multiclass {
    pub signature: Rc<Signature>,
    pub entries: Vec<Entry>,
}

/// How entries are copied.
pub struct Expansion {
    pub resolver: Resolver,
    /// Whether no variable can be left, so that every loop must be unrolled.
    pub is_last: bool,
    /// The copies. With `None`, each takes effect as soon as it is made.
    pub copies: Option<Vec<Entry>>,
}

impl Evaluator {
    /// Hands `entry` to the enclosing loop or multiclass, or carries it out if there is none.
    pub(super) fn add_entry(&mut self, entry: Entry) -> Result<()> {
        match (self.open_loops.last_mut(), &mut self.open_multiclass, entry) {
            (Some(entries), _, entry) | (None, Some((_, entries)), entry @ (Entry::Record(_) | Entry::Check(_))) => {
                entries.push(entry);
                Ok(())
            }
            (None, multiclass, Entry::Loop(outermost)) => {
                let copies = multiclass.as_mut().map(|(_, entries)| std::mem::take(entries));
                let mut expansion =
                    Expansion { resolver: Resolver::new(Vec::new()), is_last: copies.is_none(), copies };
                self.unroll(&outermost, &mut expansion)?;
                if let Some((_, entries)) = &mut self.open_multiclass {
                    *entries = expansion.copies.unwrap_or_default();
                }
                Ok(())
            }
            (None, None, Entry::Record(draft)) => self.define_record(draft),
            (None, None, Entry::Check(check)) => self.run_check(&check),
        }
    }

    /// Copies `entries`. Each record notes the `defm`, except that LLVM forgets it for those still in a loop.
    pub(super) fn expand(
        &mut self,
        entries: &[Entry],
        expansion: &mut Expansion,
        defm: Option<&Location>,
    ) -> Result<()> {
        for entry in entries {
            let copy = match entry {
                Entry::Loop(inner) => {
                    self.unroll(inner, expansion)?;
                    continue;
                }
                Entry::Record(original) => {
                    let mut draft = original.clone();
                    draft.locations.extend(defm.cloned());
                    self.resolve_draft(&mut draft, &mut expansion.resolver, &original.locations[0])?;
                    Entry::Record(draft)
                }
                Entry::Check(original) => {
                    let mut check = original.clone();
                    self.spend(1, &check.at)?;
                    self.resolve_check(&mut check, &mut expansion.resolver)?;
                    Entry::Check(check)
                }
            };
            match &mut expansion.copies {
                Some(copies) => copies.push(copy),
                None => self.add_entry(copy)?,
            }
        }
        Ok(())
    }

    fn unroll(&mut self, original: &Loop, expansion: &mut Expansion) -> Result<()> {
        let Loop { iterator, over, entries, at } = original;
        let mut over = self.resolved(over, &mut expansion.resolver, at)?;
        if expansion.is_last && over.as_list().is_none() {
            over = self.settled(&over, at)?;
        }
        self.nested(at, |this| match over {
            Value::List(elements) => elements.iter().try_for_each(|element| {
                this.spend(1, at)?;
                let outer_count = expansion.resolver.bindings.len();
                expansion.resolver.bindings.extend(iterator.iter().map(|it| Binding::new(it, element.clone())));
                this.expand(entries, expansion, None)?;
                expansion.resolver.bindings.truncate(outer_count);
                Ok(())
            }),
            _ if expansion.is_last => {
                fail(at, format!("cannot evaluate {}", over.obstacle().map_or(over, Value::Unresolved)))
            }
            over => {
                let mut outer = expansion.copies.replace(Vec::new()).unwrap_or_default();
                this.expand(entries, expansion, None)?;
                let entries = expansion.copies.take().unwrap_or_default();
                outer.push(Entry::Loop(Loop { iterator: iterator.clone(), over, entries, at: at.clone() }));
                expansion.copies = Some(outer);
                Ok(())
            }
        })
    }

    /// Changes every record in `entries`, also inside loops.
    pub(super) fn amend(
        &mut self,
        entries: &mut [Entry],
        change: &mut dyn FnMut(&mut Self, &mut Draft) -> Result<()>,
    ) -> Result<()> {
        entries.iter_mut().try_for_each(|entry| match entry {
            Entry::Record(draft) => change(self, draft),
            Entry::Loop(inner) => self.amend(&mut inner.entries, change),
            Entry::Check(_) => Ok(()),
        })
    }
}
