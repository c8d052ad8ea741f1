//! Reads and writes the memory image of a constant.

use crate::*;

/// The `ty` at `offset` in `image`, if that is plain data or the address of a variable.
pub fn read_constant(cx: &Context, image: Const, offset: u64, ty: Type) -> Option<Const> {
    if let Some((found, _)) =
        members_at(cx, image, offset).find(|&(member, rest)| rest == 0 && cx.const_type(member) == ty)
    {
        let is_address = matches!(cx.const_data(found), ConstData::Global(_));
        let is_small_data = cx.is_plain(found) && !cx.is_undef(found) && !cx.is_aggregate(ty);
        return (is_address || is_small_data).then_some(found);
    }
    let is_number = cx.lanes(ty).is_none() && (cx.is_int(ty) || cx.is_float(ty)) && cx.bits(ty) <= u64::BITS;
    let append = |bits: u64, index| Some(bits | byte_at(cx, image, offset.checked_add(index)?)? << (index * 8));
    let bits = is_number.then(|| (0..cx.layout(ty).store_size).try_fold(0, append))??;
    Some(cx.from_words(ty, &[bits]))
}

/// `image` and its ever smaller members that hold the byte at `offset`, each with that byte's offset in it.
fn members_at(cx: &Context, image: Const, offset: u64) -> impl Iterator<Item = (Const, u64)> {
    std::iter::successors(Some((image, offset)), |&(outer, offset)| {
        let ty = cx.const_type(outer);
        let index = cx.member_at(ty, offset)?;
        Some((cx.const_member(outer, index)?, offset - cx.member_offset(ty, index)))
    })
}

fn byte_at(cx: &Context, image: Const, offset: u64) -> Option<u64> {
    let (scalar, index) = members_at(cx, image, offset).last()?;
    let &ConstData::Bits(bits) = cx.const_data(scalar) else { return None };
    (index < cx.layout(cx.const_type(scalar)).store_size).then(|| (bits >> (index * 8)) & 0xff)
}

/// Puts the bits in `words` into one lane of a vector's image, which is zero there. Lanes are packed bit by bit.
pub fn write_lane(image: &mut [u8], lane: usize, lane_bits: usize, words: &[u64]) {
    let is_set = |&bit: &usize| words.get(bit / 64).is_some_and(|word| word >> (bit % 64) & 1 == 1);
    for position in (0..lane_bits).filter(is_set).map(|bit| lane * lane_bits + bit) {
        image[position / 8] |= 1 << (position % 8);
    }
}
