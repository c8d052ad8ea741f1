//! Integer operations, on scalars and vectors of any width. Operands are steered away from undefined cases.

use super::builder::Builder;
use super::operands::hexadecimal;
use super::types::{BOOL, Type, Value};

const PREDICATES: &[&str] = &["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"];

impl Builder {
    /// One of the operations that every target has.
    pub fn arithmetic(&mut self) {
        let ty = self.palette.integer(&mut self.rng);
        let (left, right) = (self.operand(&ty), self.operand(&ty));
        let result = self.plain_operation(&left, &right);
        self.result(result);
    }

    /// Any integer instruction or intrinsic.
    pub fn integer(&mut self) {
        let ty = self.palette.integer(&mut self.rng);
        let (left, right) = (self.operand(&ty), self.operand(&ty));
        let result = match self.rng.u32(..16) {
            0..3 => self.plain_operation(&left, &right),
            3 | 4 => self.shift(&left, &right),
            5 | 6 => self.division(&left, &right),
            7 => self.comparison(&left, &right),
            8 | 9 => {
                let (extension, other) = (self.pick(&["zext", "sext"]), self.palette.integer(&mut self.rng));
                self.resize(extension, &left, other.width())
            }
            10 | 11 => self.unary_intrinsic(&left),
            12 => self.overflow(&left, &right),
            _ => self.binary_intrinsic(&left, &right),
        };
        self.result(result);
    }

    /// An `i1` that usually differs between invocations.
    pub fn condition(&mut self) -> Value {
        let ty = self.pick(&self.palette.integers.clone());
        let (left, right) = (self.operand(&ty), self.operand(&ty));
        self.comparison(&left, &right)
    }

    fn comparison(&mut self, left: &Value, right: &Value) -> Value {
        let predicate = self.pick(PREDICATES);
        self.compare(predicate, left, right)
    }

    fn plain_operation(&mut self, left: &Value, right: &Value) -> Value {
        let operation = self.pick(&["add", "add", "sub", "sub", "mul", "mul", "and", "or", "xor"]);
        self.binary(operation, left, right)
    }

    fn shift(&mut self, value: &Value, amount: &Value) -> Value {
        let (ty, width) = (&value.ty, value.ty.width());
        let amount =
            if self.one_in(3) { ty.literal(self.rng.u32(..width)) } else { self.binary_with("urem", amount, width) };
        match self.pick(&["shl", "shl", "lshr", "lshr", "ashr", "ashr", "ushl.sat", "sshl.sat"]) {
            saturating if saturating.ends_with("sat") => self.intrinsic(ty, saturating, &[value, &amount]),
            operation => self.binary(operation, value, &amount),
        }
    }

    fn division(&mut self, dividend: &Value, divisor: &Value) -> Value {
        let width = dividend.ty.width();
        let mut undefined = self.compare_with("eq", divisor, 0);
        // The only signed divisor of one bit is -1, so 1 cannot stand in for it.
        let signed = self.rng.bool() && width > 1;
        if signed {
            let lowest = self.compare_with("eq", dividend, hexadecimal(width, |bit| bit == width - 1));
            let minus_one = self.compare_with("eq", divisor, -1);
            let overflows = self.binary("and", &lowest, &minus_one);
            undefined = self.binary("or", &undefined, &overflows);
        }
        let divisor = self.select(&undefined, &divisor.ty.literal(1), divisor);
        let operation = self.pick(if signed { &["sdiv", "srem"] } else { &["udiv", "urem"] });
        self.binary(operation, dividend, &divisor)
    }

    fn unary_intrinsic(&mut self, value: &Value) -> Value {
        let ty = &value.ty;
        match self.pick(&["abs", "ctlz", "cttz", "ctpop", "bitreverse", "bswap", "bswap"]) {
            name @ ("abs" | "ctlz" | "cttz") => self.intrinsic(ty, name, &[value, &BOOL.literal(false)]),
            "bswap" if !ty.width().is_multiple_of(16) => self.emit(ty, format!("freeze {value}")),
            name => self.intrinsic(ty, name, &[value]),
        }
    }

    fn overflow(&mut self, left: &Value, right: &Value) -> Value {
        let ty = Type::Struct { packed: false, members: vec![left.ty.clone(), left.ty.with_scalar(BOOL)] };
        let operation = self.pick(&["uadd", "sadd", "usub", "ssub", "umul", "smul"]);
        self.intrinsic(&ty, &format!("{operation}.with.overflow"), &[left, right])
    }

    fn binary_intrinsic(&mut self, left: &Value, right: &Value) -> Value {
        let ty = &left.ty;
        let names = [
            "umin", "umax", "smin", "smax", "uadd.sat", "sadd.sat", "usub.sat", "ssub.sat", "fshl", "fshr", "ucmp",
            "scmp",
        ];
        match self.pick(&names) {
            name @ ("fshl" | "fshr") => {
                // LLVM's x86 backend, which gives the expected values, takes only constant amounts at such widths.
                let constant = ty.width() > u128::BITS && !ty.width().is_power_of_two();
                let amount = if constant { ty.literal(self.rng.u16(..)) } else { self.operand(ty) };
                self.intrinsic(ty, name, &[left, right, &amount])
            }
            name @ ("ucmp" | "scmp") => {
                let ordering = ty.with_scalar(Type::Int(self.pick(&[2, 8, 32])));
                self.intrinsic(&ordering, name, &[left, right])
            }
            name => self.intrinsic(ty, name, &[left, right]),
        }
    }
}
