//! Whether a root signature binds the resources that a shader uses, and a signature that does.

use std::fmt;

use super::{Binding, DescriptorRange, RootParameter, RootSignature};
use crate::{RangeFlags, RangeType, RootFlags, ShaderVisibility};

/// Consecutive registers of one class and space. Displays as `t2..t5, space1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Resource {
    /// The class of the registers.
    pub range_type: RangeType,
    /// The register space.
    pub space: u32,
    /// The first register.
    pub first: u32,
    /// The last register; `u32::MAX` for an unbounded array.
    pub last: u32,
    /// Whether an address is not enough, as for a texture, a typed buffer or a buffer with a counter.
    pub needs_table: bool,
}

impl Resource {
    /// `count` registers from `first`, where the count may be [`DescriptorRange::UNBOUNDED`].
    pub fn new(range_type: RangeType, space: u32, first: u32, count: u32) -> Self {
        let last =
            if count == DescriptorRange::UNBOUNDED { u32::MAX } else { first.saturating_add(count.saturating_sub(1)) };
        Self { range_type, space, first, last, needs_table: false }
    }

    /// The class and the space. Registers in different banks never clash.
    pub fn bank(&self) -> (RangeType, u32) {
        (self.range_type, self.space)
    }
}

impl fmt::Display for Resource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = ['t', 'u', 'b', 's'].get(self.range_type.0 as usize).unwrap_or(&'?');
        write!(f, "{letter}{}", self.first)?;
        match self.last {
            last if last == self.first => {}
            u32::MAX => f.write_str("..")?,
            last => write!(f, "..{letter}{last}")?,
        }
        write!(f, ", space{}", self.space)
    }
}

impl RangeType {
    /// The flags of a range that promises nothing, as every range does in version 1.0.
    pub fn volatile_flags(self) -> RangeFlags {
        let data_flags = if self == Self::SAMPLER { RangeFlags::default() } else { RangeFlags::DATA_VOLATILE };
        RangeFlags::DESCRIPTORS_VOLATILE | data_flags
    }
}

/// Why a signature does not cover a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Uncovered {
    /// No one parameter, range or sampler that the stage sees has all its registers.
    Unbound,
    /// A root descriptor binds it, but it [needs a table](Resource::needs_table).
    NeedsTable,
    /// The signature's flags keep the stage from seeing anything.
    Denied,
}

impl fmt::Display for Uncovered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unbound => "no one parameter or range that the stage sees binds all of it",
            Self::NeedsTable => "a root descriptor binds it, but a typed resource or one with a counter needs a table",
            Self::Denied => "the flags deny the stage access to the root signature",
        })
    }
}

/// The registers that one parameter, range or static sampler binds.
pub(super) struct Slot {
    pub registers: Resource,
    pub visibility: ShaderVisibility,
    is_in_table: bool,
    pub path: String,
}

impl Slot {
    pub fn is_visible_to(&self, stage: ShaderVisibility) -> bool {
        self.visibility == ShaderVisibility::ALL || self.visibility == stage
    }
}

/// What one stage sees of a root signature.
pub struct Coverage {
    /// In the order of their registers.
    slots: Vec<Slot>,
    is_denied: bool,
}

impl Coverage {
    /// Whether the stage can reach `resource`. Where ranges overlap, which is a fault, the later one counts.
    pub fn covers(&self, resource: &Resource) -> Result<(), Uncovered> {
        let start = |registers: &Resource| (registers.bank(), registers.first);
        let candidates = &self.slots[..self.slots.partition_point(|slot| start(&slot.registers) <= start(resource))];
        match candidates
            .last()
            .filter(|it| it.registers.bank() == resource.bank() && it.registers.last >= resource.last)
        {
            _ if self.is_denied => Err(Uncovered::Denied),
            None => Err(Uncovered::Unbound),
            Some(slot) if resource.needs_table && !slot.is_in_table => Err(Uncovered::NeedsTable),
            Some(_) => Ok(()),
        }
    }
}

impl RootSignature {
    /// What `stage` sees. A compute shader is [`ShaderVisibility::ALL`], and sees what all stages do.
    pub fn coverage(&self, stage: ShaderVisibility) -> Coverage {
        let denial = RootFlags::from_name(&format!("Deny{stage}ShaderRootAccess"));
        let slots = self.slots().into_iter().filter(|slot| slot.is_visible_to(stage)).collect();
        Coverage { slots, is_denied: denial.is_some_and(|flag| self.flags.intersects(flag)) }
    }

    /// Everything that the signature binds, in the order of registers.
    pub(super) fn slots(&self) -> Vec<Slot> {
        let mut slots = Vec::new();
        for (index, RootParameter { visibility, binding }) in self.parameters.iter().enumerate() {
            let path = format!("parameters[{index}].binding");
            let mut add = |registers, is_in_table, path| {
                slots.push(Slot { registers, visibility: *visibility, is_in_table, path })
            };
            match binding {
                Binding::Constants32Bit(it) => {
                    add(Resource::new(RangeType::CBV, it.space, it.register, 1), false, path)
                }
                Binding::CBV(it) => add(Resource::new(RangeType::CBV, it.space, it.register, 1), false, path),
                Binding::SRV(it) => add(Resource::new(RangeType::SRV, it.space, it.register, 1), false, path),
                Binding::UAV(it) => add(Resource::new(RangeType::UAV, it.space, it.register, 1), false, path),
                Binding::DescriptorTable(ranges) => {
                    for (index, range) in ranges.iter().enumerate().filter(|(_, range)| range.count != 0) {
                        let registers = Resource::new(range.range_type, range.space, range.register, range.count);
                        add(registers, true, format!("{path}.ranges[{index}]"));
                    }
                }
            }
        }
        slots.extend(self.static_samplers.iter().enumerate().map(|(index, sampler)| Slot {
            registers: Resource::new(RangeType::SAMPLER, sampler.space, sampler.register, 1),
            visibility: sampler.visibility,
            is_in_table: false,
            path: format!("static_samplers[{index}]"),
        }));
        slots.sort_by_key(|slot| (slot.registers.bank(), slot.registers.first));
        slots
    }

    /// A signature that covers `resources` for every stage.
    ///
    /// Views go in one table and samplers in a second, sorted by class, space and register. Each unbounded array gets a
    /// further table to itself. Descriptors are volatile, so that those which a shader skips need not be valid.
    pub fn derive(resources: &[Resource]) -> Self {
        let mut tables = vec![Vec::new(), Vec::new()];
        for Resource { range_type, space, first, last, .. } in merged(resources) {
            let is_sampler = range_type == RangeType::SAMPLER;
            let flags = range_type.volatile_flags();
            let range =
                |count| DescriptorRange { range_type, count, register: first, space, flags, ..Default::default() };
            match last {
                u32::MAX => tables.push(vec![range(DescriptorRange::UNBOUNDED)]),
                _ => tables[usize::from(is_sampler)].push(range(last.saturating_sub(first) + 1)),
            }
        }
        let table =
            |ranges| RootParameter { visibility: ShaderVisibility::ALL, binding: Binding::DescriptorTable(ranges) };
        Self {
            parameters: tables.into_iter().filter(|ranges| !ranges.is_empty()).map(table).collect(),
            ..Self::default()
        }
    }
}

/// Sorted, with those that overlap joined.
fn merged(resources: &[Resource]) -> Vec<Resource> {
    let mut resources = resources.to_vec();
    resources.sort();
    resources.dedup_by(|next, kept| {
        let overlaps = next.bank() == kept.bank() && next.first <= kept.last;
        if overlaps {
            kept.last = kept.last.max(next.last);
        }
        overlaps
    });
    resources
}
