//! Rust's operators on [`Num`]. On integers, `/`, `%` and `>>` are unsigned.

use super::{Num, Operand};
use spirv_mir::Op;
use std::ops::*;

macro_rules! operators {
    ($($trait:ident::$method:ident => $int:ident $(, $float:ident)?;)*) => {$(
        impl<'a, Right: Operand<'a>> $trait<Right> for Num<'a> {
            type Output = Self;

            fn $method(self, right: Right) -> Self {
                $(if self.is_float() {
                    return self.with(Op::$float, right);
                })?
                self.with(Op::$int, right)
            }
        }

        $(impl<'a> $trait<Num<'a>> for f64 {
            type Output = Num<'a>;

            fn $method(self, right: Num<'a>) -> Num<'a> {
                self.like(right).with(Op::$float, right)
            }
        })?
    )*};
}

operators! {
    Add::add => Add, FAdd;
    Sub::sub => Sub, FSub;
    Mul::mul => Mul, FMul;
    Div::div => UDiv, FDiv;
    Rem::rem => URem;
    BitAnd::bitand => And;
    BitOr::bitor => Or;
    BitXor::bitxor => Xor;
    Shl::shl => Shl;
    Shr::shr => LShr;
}

impl Neg for Num<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        if self.is_float() { self.apply(Op::FNeg) } else { 0.like(self) - self }
    }
}

impl Not for Num<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self ^ -1
    }
}
