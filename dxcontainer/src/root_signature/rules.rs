//! What Direct3D 12 demands of a root signature, beyond values and flags that their types allow.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::coverage::Slot;
use super::{Binding, DescriptorRange, RootSignature, StaticSampler};
use crate::codec::Codec;
use crate::fault::{Fault, Findings};
use crate::{ComparisonFunction, Filter, PartType, RangeFlags, RangeType, RootFlags, ShaderVisibility};

/// The size of a root signature's memory, in 32-bit words.
pub const MAX_ROOT_WORDS: u64 = 64;
pub(super) const MAX_ANISOTROPY: u32 = 16;
const MAX_STATIC_SAMPLERS: usize = 2032;
const MIP_LOD_BIASES: RangeInclusive<f32> = -16.0..=15.99;
/// The spaces from this one up belong to the runtime and to drivers.
const FIRST_RESERVED_SPACE: u32 = 0xffff_fff0;

impl RootSignature {
    /// Everything that is wrong with the signature. The faults have no offsets, since they were found in no file.
    pub fn check(&self) -> Vec<Fault> {
        let mut codec = Codec::writing();
        let unwritable = self.clone().describe(&mut codec).err();
        let mut findings = Findings(codec.objections.into_iter().chain(unwritable).collect());
        self.apply_rules(&mut findings);
        findings.0.into_iter().map(|fault| fault.in_part(&PartType::RTS0.to_string())).collect()
    }

    pub(crate) fn apply_rules(&self, findings: &mut Findings) {
        // A local signature's arguments lie in a shader table, where there is more room.
        let words: u64 = self.parameters.iter().map(|parameter| parameter.binding.words()).sum();
        let fits = words <= MAX_ROOT_WORDS || self.flags.intersects(RootFlags::LOCAL_ROOT_SIGNATURE);
        findings.require(fits, "", "parameters", format_args!("take {words} words, but only {MAX_ROOT_WORDS} fit"));
        let fits = self.static_samplers.len() <= MAX_STATIC_SAMPLERS;
        findings.require(fits, "", "static_samplers", format_args!("there are more than {MAX_STATIC_SAMPLERS}"));
        for (index, parameter) in self.parameters.iter().enumerate() {
            if let Binding::DescriptorTable(ranges) = &parameter.binding {
                check_table(ranges, index, findings);
            }
        }
        for (index, sampler) in self.static_samplers.iter().enumerate() {
            check_sampler(sampler, &format!("static_samplers[{index}]"), findings);
        }
        let slots = self.slots();
        for Slot { registers, path, .. } in &slots {
            findings.require(registers.first != u32::MAX, path, "register", "0xffffffff is no register");
            findings.require(registers.space < FIRST_RESERVED_SPACE, path, "space", "is reserved");
        }
        check_overlaps(&slots, findings);
    }
}

impl Binding {
    fn words(&self) -> u64 {
        match self {
            Self::DescriptorTable(_) => 1,
            Self::Constants32Bit(constants) => constants.count.into(),
            Self::CBV(_) | Self::SRV(_) | Self::UAV(_) => 2,
        }
    }
}

fn check_table(ranges: &[DescriptorRange], parameter: usize, findings: &mut Findings) {
    let data_flags = RangeFlags::DATA_VOLATILE | RangeFlags::DATA_STATIC | RangeFlags::DATA_STATIC_WHILE_SET_AT_EXECUTE;
    let is_sampler = |range: &DescriptorRange| range.range_type == RangeType::SAMPLER;
    // Where an appended range would start; nowhere after an unbounded one.
    let mut next_offset = Some(0);
    for (index, range) in ranges.iter().enumerate() {
        let owner = format!("parameters[{parameter}].binding.ranges[{index}]");
        let mut require = |holds, field, message| findings.require(holds, &owner, field, message);
        require(is_sampler(range) == is_sampler(&ranges[0]), "range_type", "samplers need a table of their own");
        require(!is_sampler(range) || !range.flags.intersects(data_flags), "flags", "a sampler has no data");
        require(range.count != 0, "count", "a range cannot be empty");
        let offset = if range.offset == DescriptorRange::APPEND { next_offset } else { Some(range.offset.into()) };
        require(offset.is_some(), "offset", "nothing can be appended to an unbounded range");
        let count = (range.count != DescriptorRange::UNBOUNDED).then_some(u64::from(range.count));
        let fits = |start: u64| start + count.unwrap_or(1) <= 1 << u32::BITS;
        require(fits(range.register.into()), "count", "the range runs past the last register");
        require(offset.is_none_or(fits), "offset", "the range runs past the last descriptor");
        next_offset = count.map(|count| offset.unwrap_or(0) + count);
    }
}

fn check_sampler(sampler: &StaticSampler, owner: &str, findings: &mut Findings) {
    let compares = (Filter::COMPARISON_MIN_MAG_MIP_POINT..=Filter::COMPARISON_ANISOTROPIC).contains(&sampler.filter);
    let has_test = sampler.comparison != ComparisonFunction::NONE;
    findings.require(has_test || !compares, owner, "comparison", "a comparison filter needs a function");
    let is_in_range = MIP_LOD_BIASES.contains(&sampler.mip_lod_bias.0);
    findings.require(is_in_range, owner, "mip_lod_bias", format_args!("is outside {MIP_LOD_BIASES:?}"));
    let is_in_range = sampler.max_anisotropy <= MAX_ANISOTROPY;
    findings.require(is_in_range, owner, "max_anisotropy", format_args!("is above {MAX_ANISOTROPY}"));
}

/// Sweeps each class and space in the order of registers, keeping for each visibility the slot that reaches furthest.
fn check_overlaps(sorted: &[Slot], findings: &mut Findings) {
    for group in sorted.chunk_by(|first, second| first.registers.bank() == second.registers.bank()) {
        let mut furthest = BTreeMap::<ShaderVisibility, &Slot>::new();
        for slot in group.iter().filter(|slot| slot.visibility <= ShaderVisibility::MESH) {
            let shares_stage =
                |other: &Slot| other.is_visible_to(slot.visibility) || slot.is_visible_to(other.visibility);
            if let Some(other) =
                furthest.values().find(|it| shares_stage(it) && it.registers.last >= slot.registers.first)
            {
                let message = format!("{} overlaps {} of {}", slot.registers, other.registers, other.path);
                findings.require(false, &slot.path, "register", message);
            }
            if furthest.get(&slot.visibility).is_none_or(|other| other.registers.last < slot.registers.last) {
                furthest.insert(slot.visibility, slot);
            }
        }
    }
}
