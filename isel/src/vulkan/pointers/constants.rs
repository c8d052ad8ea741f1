//! Constants as the bytes that they are in memory, with the addresses in them worked out.

use super::arenas::{Arena, Arenas};
use super::roots::{Object, holds_address, is_address, without_addresses};
use super::survey::Survey;
use spirv_mir::*;

/// Evaluates constants, now that every root has an address.
#[derive(Clone, Copy)]
pub struct Evaluator<'a> {
    pub module: &'a Module,
    pub survey: &'a Survey,
    pub arenas: &'a Arenas,
}

impl Evaluator<'_> {
    /// The first contents of an arena, unless they are all undefined.
    pub fn image(self, arena: &Arena) -> Result<Option<Vec<u8>>> {
        let mut image = None;
        for &(object, offset) in &arena.members {
            let Object::Global(id) = object else { continue };
            let global = &self.module.globals[id];
            let is_import = global.linkage != Linkage::Internal && global.space != AddrSpace::WORKGROUP;
            match global.initializer {
                Some(initializer) if !self.module.cx.is_undef(initializer) => {
                    let image = image.get_or_insert_with(|| vec![0; arena.size as usize]);
                    self.write(initializer, &mut image[offset as usize..])
                        .map_err(|error| error.note(format!("in the initializer of `{}`", global.name)))?;
                }
                None if is_import => {
                    let message = format!("`{}` has no definition, and Vulkan cannot link to one", global.name);
                    return Err(Error::unsupported(message));
                }
                _ => {}
            }
        }
        Ok(image)
    }

    /// Writes a constant to the start of `bytes`, which are zero.
    fn write(self, constant: Const, bytes: &mut [u8]) -> Result<()> {
        let cx = &self.module.cx;
        let ty = cx.const_type(constant);
        let size = cx.layout(ty).store_size as usize;
        match cx.const_data(constant) {
            ConstData::Null | ConstData::Undef => {}
            ConstData::Aggregate(lanes) if cx.lanes(ty).is_some() && !cx.bits(ty).is_multiple_of(8) => {
                let lane_bits = cx.bits(ty) as usize;
                for (index, &lane) in lanes.iter().enumerate() {
                    match cx.const_data(lane) {
                        ConstData::WideBits(words) => write_lane(bytes, index, lane_bits, words),
                        _ => write_lane(bytes, index, lane_bits, &[self.number(lane)?]),
                    }
                }
            }
            ConstData::Aggregate(members) => {
                for (index, &member) in members.iter().enumerate() {
                    self.write(member, &mut bytes[cx.member_offset(ty, index as u64) as usize..])?;
                }
            }
            ConstData::WideBits(words) => fill(&mut bytes[..size], words),
            _ => fill(&mut bytes[..size], &[self.number(constant)?]),
        }
        Ok(())
    }

    /// The bits of a scalar.
    pub fn number(self, constant: Const) -> Result<u64> {
        let cx = &self.module.cx;
        let bits_of = |constant| cx.bits(without_addresses(cx, cx.const_type(constant)));
        let unsupported = || Error::unsupported("Vulkan cannot compute this constant before the kernel runs");
        let operand = |value: Value| self.number(value.as_const().ok_or_else(unsupported)?);
        let number = match cx.const_data(constant) {
            &ConstData::Bits(bits) => bits,
            ConstData::Null | ConstData::Undef => 0,
            ConstData::Global(global) => {
                let (arena, offset) = self.arenas.homes[self.survey.globals.get(global).ok_or_else(unsupported)?.0];
                self.arenas.encoding.number(self.arenas.all[arena].tag, offset)
            }
            ConstData::Inst { op, args } if cx.lanes(cx.const_type(constant)).is_none() => match (op, &**args) {
                (Op::Bitcast | Op::AddrSpaceCast | Op::PtrToInt | Op::IntToPtr | Op::Trunc, &[value]) => {
                    operand(value)?
                }
                (Op::Add, &[left, right]) => operand(left)?.wrapping_add(operand(right)?),
                (Op::Sub, &[left, right]) => operand(left)?.wrapping_sub(operand(right)?),
                (Op::Mul, &[left, right]) => operand(left)?.wrapping_mul(operand(right)?),
                (Op::Xor, &[left, right]) => operand(left)? ^ operand(right)?,
                (Op::PtrAdd(_), _) => {
                    let by = PtrAdd::new(args);
                    let mut sum = operand(by.base)?.wrapping_add_signed(by.offset);
                    for (index, ty) in by.terms() {
                        let index = sign_extend(operand(index)?, index.as_const().map_or(64, bits_of));
                        sum = sum.wrapping_add((index as u64).wrapping_mul(cx.size(ty)));
                    }
                    sum
                }
                _ => return Err(unsupported()),
            },
            _ => return Err(unsupported()),
        };
        Ok(truncate(number, bits_of(constant)))
    }

    /// The constant with each address in it replaced by its integer.
    pub fn without_addresses(self, constant: Const) -> Result<Const> {
        let cx = &self.module.cx;
        let ty = cx.const_type(constant);
        let plain = without_addresses(cx, ty);
        Ok(match cx.const_data(constant) {
            _ if !holds_address(cx, ty) => constant,
            ConstData::Undef => cx.undef(plain),
            ConstData::Aggregate(members) => {
                let members: Result<Vec<_>> = members.iter().map(|&member| self.without_addresses(member)).collect();
                cx.aggregate(plain, members?)
            }
            ConstData::Null if !is_address(cx, ty) => cx.zero(plain),
            _ => cx.from_words(plain, &[self.number(constant)?]),
        })
    }
}

fn fill(bytes: &mut [u8], words: &[u64]) {
    bytes.iter_mut().zip(words.iter().flat_map(|word| word.to_le_bytes())).for_each(|(byte, new)| *byte = new);
}

/// The unit at `offset` in an image, which goes on with zeros.
pub fn read_unit(cx: &Context, image: &[u8], offset: u64, ty: Type) -> Const {
    if let Some(lanes) = cx.lanes(ty) {
        let lane = |index: u32| read_unit(cx, image, offset + cx.member_offset(ty, index.into()), cx.scalar(ty));
        return cx.aggregate(ty, (0..lanes).map(lane).collect::<Vec<_>>());
    }
    if cx.as_opaque(ty).is_some() {
        return cx.undef(ty);
    }
    let bytes = image.get(offset as usize..).unwrap_or_default().iter().take(cx.size(ty) as usize);
    let bits = bytes.rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
    if cx.is_int(ty) { cx.int(ty, bits as i64) } else { cx.from_words(ty, &[bits]) }
}
