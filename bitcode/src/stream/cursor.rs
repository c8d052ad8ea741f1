//! Fields of any width, from the lowest bit up.

/// A position in a string of bits. Past the end it reads zeros, so that bounds are checked by record, not by field.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    bytes: &'a [u8],
    /// In bits.
    pub position: usize,
}

/// How many bits one load gives, wherever in a byte it starts.
const WINDOW_BITS: u32 = 56;

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    #[inline(always)]
    fn window(&self) -> u64 {
        let start = self.position / 8;
        let word = match self.bytes.get(start..start + 8).and_then(<[u8]>::first_chunk) {
            Some(&bytes) => u64::from_le_bytes(bytes),
            None => last_word(self.bytes, start),
        };
        word >> (self.position % 8)
    }

    /// A field of at most 32 bits.
    #[inline(always)]
    pub fn fixed(&mut self, width: u32) -> u64 {
        let value = self.window() & ((1 << width) - 1);
        self.position += width as usize;
        value
    }

    /// A number in chunks of 2 to 32 bits, where the top bit of each says that another follows.
    #[inline(always)]
    pub fn variable(&mut self, width: u32) -> u64 {
        let more = 1 << (width - 1);
        let (mut window, mut unread) = (self.window(), WINDOW_BITS);
        let (mut value, mut shift) = (0, 0);
        loop {
            value |= (window & (more - 1)) << shift;
            self.position += width as usize;
            shift += width - 1;
            if window & more == 0 || shift >= u64::BITS {
                return value;
            }
            (window, unread) = (window >> width, unread - width);
            if unread < width {
                (window, unread) = (self.window(), WINDOW_BITS);
            }
        }
    }

    /// [`Self::variable`] with the width of every field of a plain record. Whether one takes one chunk or two cannot
    /// be predicted, so that takes no branch.
    #[inline(always)]
    pub fn plain_field(&mut self) -> u64 {
        const WIDTH: u32 = 6;
        const MORE: u64 = 1 << (WIDTH - 1);
        let first = self.window();
        let has_second = first & MORE != 0;
        let second = std::hint::select_unpredictable(has_second, first >> WIDTH, 0);
        if second & MORE != 0 {
            return self.variable(WIDTH);
        }
        self.position += (WIDTH as usize) << u8::from(has_second);
        first & (MORE - 1) | (second & (MORE - 1)) << (WIDTH - 1)
    }

    /// Moves on to the start of a 32-bit word.
    pub fn align(&mut self) {
        self.position = self.position.next_multiple_of(32);
    }

    /// How many bits are left.
    #[inline]
    pub fn remaining(&self) -> u64 {
        (self.bytes.len() as u64 * 8).saturating_sub(self.position as u64)
    }

    /// Whether more was read than there is.
    #[inline]
    pub fn overran(&self) -> bool {
        self.position.div_ceil(8) > self.bytes.len()
    }

    /// Whole bytes, which start at a word and are padded to one.
    pub fn bytes(&mut self, count: u64) -> Option<&'a [u8]> {
        self.align();
        let bytes = self.bytes.get(self.position / 8..)?.get(..usize::try_from(count).ok()?)?;
        self.position += bytes.len() * 8;
        self.align();
        Some(bytes)
    }
}

#[cold]
fn last_word(bytes: &[u8], start: usize) -> u64 {
    bytes.get(start..).unwrap_or_default().iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_cross_bytes_and_end_in_zeros() {
        let mut cursor = Cursor::new(&[0b1110_1101, 0b0000_0011]);
        assert_eq!((cursor.fixed(3), cursor.fixed(7), cursor.overran()), (0b101, 0b111_1101, false));
        assert_eq!((cursor.fixed(32), cursor.overran()), (0, true));
    }

    #[test]
    fn a_plain_field_is_a_variable_one_of_six_bits() {
        for bits in 0..1_u32 << 18 {
            let bytes = bits.to_le_bytes();
            let [mut quick, mut general] = [Cursor::new(&bytes); 2];
            assert_eq!((quick.plain_field(), quick.position), (general.variable(6), general.position));
        }
    }

    #[test]
    fn a_variable_field_holds_64_bits_and_no_more() {
        let mut cursor = Cursor::new(&[0xff; 32]);
        assert_eq!((cursor.variable(6), cursor.position), (u64::MAX, 78));
    }
}
