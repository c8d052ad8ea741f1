//! Sine, cosine and tangent. The argument is reduced to a number of quarter turns and a rest of at most `π/4`.

use super::super::formula::{Num, Operand, routine};
use super::exact::Unpacked;
use super::pair::{Constant, Pair};
use super::series::{alternate, factorial, power_series};
use spirv_mir::{Op, Type};
use std::f64::consts::{FRAC_2_PI, FRAC_PI_4, PI};

/// Below this, the number of quarter turns has at most half of a `float`'s digits.
const MODERATE: f64 = 4096.0;

const WORD: i32 = 32;

/// The binary digits of `2/π` after the point, as far as the largest `double` needs them.
const TWO_OVER_PI: [u32; 37] = [
    0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab, 0xdebbc561, 0xb7246e3a,
    0x424dd2e0, 0x06492eea, 0x09d1921c, 0xfe1deb1c, 0xb129a73e, 0xe88235f5, 0x2ebb4484, 0xe99c7026, 0xb45f7e41,
    0x3991d639, 0x835339f4, 0x9c845f8b, 0xbdf9283b, 0x1ff897ff, 0xde05980f, 0xef2f118b, 0x5a0a6d1f, 0x6d367ecf,
    0x27cb09b7, 0x4f463f66, 0x9e5fea2d, 0x7527bac7, 0xebe5f17b, 0x3d0739f7, 0x8a5292ea, 0x6bfb5fb1, 0x1f8d5d08,
    0x56033046,
];

/// The words of zeros that stand before the point, for arguments whose last digit is a fraction.
const LEADING_WORDS: i32 = 2;

/// Subtracts the quarter turns in pieces, of which the first two are short enough to come off exactly.
fn reduce_moderate(a: Num<'_>) -> [Num<'_>; 2] {
    let turns = (a * FRAC_2_PI).round_even();
    let digits = a.format().precision / 2;
    let (first, rest) = Constant::HALF_PI.cut(digits - 1);
    let (second, rest) = rest.cut(2 * digits - 1);
    let exact = ((a - turns * first).rounded() - turns * second).rounded();
    let rest = rest.pair(a) * turns;
    [turns.signed(Type::I32), (exact - rest.high).rounded() - rest.low]
}

/// `count` words of the digits of `2/π`, lowest first, after skipping `skipped` of at most `most_skipped` digits.
fn window_of_digits(skipped: Num<'_>, most_skipped: i32, count: usize) -> Vec<Num<'_>> {
    let word = |index: i32| usize::try_from(index - LEADING_WORDS).ok().and_then(|index| TWO_OVER_PI.get(index));
    // A barrel shifter over the words, which spares the kernel a table in memory.
    let levels = (most_skipped / WORD).ilog2() + 1;
    let all = 0..count as i32 + (1 << levels);
    let mut words: Vec<_> = all.map(|index| skipped.code.u32(word(index).copied().unwrap_or(0))).collect();
    for step in (0..levels).rev().map(|level| 1 << level) {
        let moves = (skipped & (step as i32 * WORD)).differs(0);
        words = (0..count + step).map(|index| moves.select(words[index + step], words[index])).collect();
    }
    let shift = skipped & (WORD - 1);
    words.windows(2).rev().map(|pair| pair[0] << shift | pair[1] >> 1 >> (shift ^ (WORD - 1))).collect()
}

/// Payne and Hanek's reduction. The leading digits of `2/π` only add whole turns to `a * 2/π`, so they are skipped,
/// and an integer product with the next ones gives the turns in fixed point: two bits before the point, the rest after.
fn reduce_large(a: Num<'_>) -> [Num<'_>; 2] {
    let (format, code) = (a.format(), a.code);
    // The significand's digits, as many again that may cancel, and as many for the result.
    let width = 3 * format.width;
    let Unpacked { significand, exponent } = Unpacked::of(a);
    let offset = LEADING_WORDS * WORD - 2;
    let window = window_of_digits(exponent + offset, format.bias() + offset, (width / WORD) as usize);
    let window = code.op(Op::Bitcast, code.cx.int_type(width as u32), &[code.vector(window)]);
    let turns = window * significand;

    let fraction = turns << 2;
    let overshoots = fraction.lt(0);
    let magnitude = (fraction >> format.width).resize(2 * format.width);
    let magnitude = magnitude.except(overshoots, !magnitude);
    let step = format.width / 2;
    let piece = |index: i32| {
        let digits = (magnitude >> ((4 - index) * step)).resize(WORD) & ((1i64 << step) - 1);
        digits.unsigned(a.scalar()) * 0.5f64.powi(index * step)
    };
    let rest = Pair::sum(piece(1), piece(2)) + (piece(3) + piece(4));
    let rest = (rest * Constant::HALF_PI.pair(a)).round().negated_if(overshoots);
    [(turns >> (width - 2)).resize(WORD) + overshoots, rest]
}

/// The sine and cosine of `turns` quarter turns plus `r`.
fn rotate<'a>(turns: Num<'a>, r: Num<'a>) -> [Num<'a>; 2] {
    let (z, reach) = (r * r, FRAC_PI_4 * FRAC_PI_4);
    let sin = r - r * z * power_series(z, reach, 1.0 / reach, |n| alternate(n) / factorial(2 * n + 3));
    let cos = 1.0 - z * power_series(z, reach, 1.0 / reach, |n| alternate(n) / factorial(2 * n + 2));
    let swapped = turns.is_odd();
    let (sin, cos) = (swapped.select(cos, sin), swapped.select(sin, cos));
    [sin.negated_if((turns & 2).differs(0)), cos.negated_if(((turns + 1) & 2).differs(0))]
}

pub(super) fn sincos(x: Num<'_>) -> [Num<'_>; 2] {
    routine("sincos", [x], |[x]| {
        let a = x.abs();
        let [turns, r] = x.code.branch(a.ge(MODERATE), || reduce_large(a), || reduce_moderate(a));
        let [sin, cos] = rotate(turns, r.except(!x.is_finite(), f64::NAN));
        [sin.negated_if(x.is_negative()), cos]
    })
}

/// The sine and cosine of `πx`. Exact zeros are positive, until the sine takes the sign of `x`.
pub(super) fn sincos_pi(x: Num<'_>) -> [Num<'_>; 2] {
    routine("sincospi", [x], |[x]| {
        let a = (x.abs() - 2.0 * (0.5 * x.abs()).floor()).rounded();
        let turns = (a + a).round_even();
        let values = rotate(turns.signed(Type::I32), (a - 0.5 * turns).rounded() * PI);
        let [sin, cos] = values.map(|value| value.except(value.is_zero(), 0.0).except(!x.is_finite(), f64::NAN));
        [sin.negated_if(x.is_negative()), cos]
    })
}

/// The tangent, from the sine and the cosine.
pub(super) fn ratio([sin, cos]: [Num<'_>; 2]) -> Num<'_> {
    (sin / cos).except(cos.is_zero(), f64::INFINITY.like(sin).copysign(sin))
}
