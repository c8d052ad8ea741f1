//! A value as a string of bits, cut into integers and put together again.
//!
//! The lowest bit comes first, and a vector's lanes lie side by side with no padding, as they do in memory and in a
//! bitcast. No integer is made that is wider than a lane or a piece, so the code grows only with their number.

use crate::*;

impl Context {
    /// The integers that cover `bytes` bytes, widest first, each with its offset. None has more than `widest` bytes.
    pub fn covering_integers(&self, bytes: u64, widest: u32) -> impl Iterator<Item = (u64, Type)> {
        let mut end = 0;
        std::iter::from_fn(move || {
            let size = 1 << (bytes - end).min(widest.into()).checked_ilog2()?;
            let offset = end;
            end += u64::from(size);
            Some((offset, self.int_type(size * 8)))
        })
    }

    /// The offset and type of each lane, element or field. Lanes must be whole bytes.
    pub fn placed_members(&self, ty: Type) -> impl Iterator<Item = (u64, Type)> {
        (0..self.member_count(ty))
            .filter_map(move |index| Some((self.member_offset(ty, index), self.member(ty, index)?)))
    }
}

impl Builder<'_> {
    /// The bits of an integer from `start` on, as a `ty`. Vectors are treated lane by lane.
    pub fn bits_at(&mut self, integer: Value, start: u32, ty: Type) -> Value {
        if start >= self.cx.bits(self.ty(integer)) {
            return self.zero(ty);
        }
        let shifted = self.lshr(integer, self.int_like(integer, start.into()));
        self.resize_unsigned(shifted, ty)
    }

    /// An integer with `piece` put into its zero bits from `start` on. Vectors are treated lane by lane.
    pub fn with_bits(&mut self, integer: Value, piece: Value, start: u32) -> Value {
        let piece = self.resize_unsigned(piece, self.ty(integer));
        let shifted = self.shl(piece, self.int_like(integer, start.into()));
        self.or(integer, shifted)
    }

    /// The lanes of a vector, or a scalar by itself.
    pub fn lanes(&mut self, value: Value) -> Args {
        if self.cx.lanes(self.ty(value)).is_some() { self.members(value) } else { Args::from_elem(value, 1) }
    }

    /// The reverse of [`Self::lanes`].
    pub fn gather(&mut self, ty: Type, lanes: &[Value]) -> Value {
        if self.cx.lanes(ty).is_some() { self.construct(ty, lanes) } else { lanes[0] }
    }

    /// Cuts a number or a vector of numbers into integers of these types. Bits past its end are zero.
    pub fn cut(&mut self, value: Value, pieces: impl Iterator<Item = Type>) -> Args {
        let integer = self.cx.int_type(self.cx.bits(self.ty(value)));
        let lanes: Args = self.lanes(value).into_iter().map(|lane| self.bitcast(lane, integer)).collect();
        self.regroup(&lanes, pieces)
    }

    /// The reverse of [`Self::cut`]: the `ty` that the first bits of `pieces` make up.
    pub fn assemble(&mut self, ty: Type, pieces: &[Value]) -> Value {
        let (cx, count) = (self.cx, self.cx.lanes(ty).unwrap_or(1) as usize);
        let integers = self.regroup(pieces, std::iter::repeat_n(cx.int_type(cx.bits(ty)), count));
        let lanes: Args = integers.into_iter().map(|bits| self.bitcast(bits, cx.scalar(ty))).collect();
        self.gather(ty, &lanes)
    }

    /// The bits of some integers, in integers of other widths.
    fn regroup(&mut self, mut sources: &[Value], types: impl Iterator<Item = Type>) -> Args {
        // How many bits of the first source earlier results have taken.
        let mut taken = 0;
        let next = |ty| {
            let (mut result, mut filled, width) = (self.zero(ty), 0, self.cx.bits(ty));
            while filled < width
                && let Some((&source, later)) = sources.split_first()
            {
                let left = self.cx.bits(self.ty(source)) - taken;
                let bits = self.bits_at(source, taken, ty);
                result = self.with_bits(result, bits, filled);
                (sources, taken) = if left > width - filled { (sources, taken + width - filled) } else { (later, 0) };
                filled += left;
            }
            result
        };
        types.map(next).collect()
    }
}
