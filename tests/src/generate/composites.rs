//! Operations on the shape of vectors and aggregates, and `select` of any type.

use super::builder::Builder;
use super::program::Dialect;
use super::types::{BOOL, Type, Value, WORD};

impl Builder {
    /// An operation that moves or combines lanes.
    pub fn vector(&mut self) {
        let scalars = if self.one_in(5) { self.palette.floats.clone() } else { self.palette.integers.clone() };
        let scalar = if self.one_in(6) { BOOL } else { self.pick(&scalars) };
        let ty = self.palette.vector_of(scalar, &mut self.rng);
        let lanes = ty.lanes().unwrap_or(1);
        let (vector, other) = (self.operand(&ty), self.operand(&ty));
        let result = match self.rng.u32(..7) {
            0 => {
                let index = self.index(lanes);
                self.lane(&vector, &index)
            }
            1 => self.replace_some_lane(&vector),
            2 | 3 => self.shuffle(&vector, &other),
            4 => {
                let mask = self.operand(&ty.with_scalar(BOOL));
                self.select(&mask, &vector, &other)
            }
            5 => self.reinterpret(&vector),
            _ => self.reduce(&vector),
        };
        self.result(result);
    }

    pub fn lane(&mut self, vector: &Value, index: &Value) -> Value {
        self.emit(vector.ty.scalar(), format!("extractelement {vector}, {index}"))
    }

    /// A vector of integers with different lanes, in few instructions.
    pub fn fresh_vector(&mut self, ty: &Type) -> Value {
        let scalar = self.operand(ty.scalar());
        let first = self.emit(ty, format!("insertelement {ty} poison, {scalar}, i32 0"));
        let splat =
            self.emit(ty, format!("shufflevector {first}, {ty} poison, {} zeroinitializer", ty.with_scalar(WORD)));
        let differences = self.constant(ty).expect("integers have constants");
        let vector = self.binary("xor", &splat, &differences);
        self.replace_some_lane(&vector)
    }

    fn replace_some_lane(&mut self, vector: &Value) -> Value {
        let (scalar, index) = (self.operand(vector.ty.scalar()), self.index(vector.ty.lanes().unwrap_or(1)));
        self.emit(&vector.ty, format!("insertelement {vector}, {scalar}, {index}"))
    }

    fn shuffle(&mut self, first: &Value, second: &Value) -> Value {
        let ty = self.palette.vector_of(first.ty.scalar().clone(), &mut self.rng);
        let sources = 2 * first.ty.lanes().unwrap_or(1);
        let lanes: Vec<Value> = (0..ty.lanes().unwrap_or(1)).map(|_| WORD.literal(self.rng.u32(..sources))).collect();
        let mask = ty.with_scalar(WORD).value(ty.enclose(&lanes));
        self.emit(&ty, format!("shufflevector {first}, {second}, {mask}"))
    }

    /// The same bits as one integer, or as another number of lanes.
    fn reinterpret(&mut self, vector: &Value) -> Value {
        const MOST_LANES: u32 = 32;
        let bits = vector.ty.width() * vector.ty.lanes().unwrap_or(1);
        let divisors: Vec<u32> = (1..=MOST_LANES).filter(|&lanes| bits.is_multiple_of(lanes)).collect();
        let lanes = self.pick(&divisors);
        let ty = if self.one_in(3) { Type::Int(bits) } else { Type::Int(bits / lanes).vector(lanes) };
        if self.rng.bool() || vector.ty.is_float() {
            return self.cast("bitcast", vector, &ty);
        }
        let source = self.operand(&ty);
        self.cast("bitcast", &source, &vector.ty)
    }

    fn reduce(&mut self, vector: &Value) -> Value {
        let scalar = vector.ty.scalar();
        if !scalar.is_float() {
            let operation = self.pick(&["add", "mul", "and", "or", "xor", "umin", "umax", "smin", "smax"]);
            return self.intrinsic(scalar, &format!("vector.reduce.{operation}"), &[vector]);
        }
        let start = self.operand(scalar);
        let result = match self.pick(&["fadd", "fminimum", "fmaximum"]) {
            "fadd" if self.dialect == Dialect::Wgpu => start,
            "fadd" => self.intrinsic(scalar, "vector.reduce.fadd", &[&start, vector]),
            operation => self.intrinsic(scalar, &format!("vector.reduce.{operation}"), &[vector]),
        };
        self.tame(result)
    }

    /// Reads or replaces a member, at any depth.
    pub fn aggregate(&mut self) {
        let ty = self.pick(&self.palette.aggregates.clone());
        let aggregate = self.operand(&ty);
        let (path, member) = self.some_member(&ty);
        let path: String = path.iter().map(|index| format!(", {index}")).collect();
        let result = if path.is_empty() {
            self.emit(&ty, format!("freeze {aggregate}"))
        } else if self.rng.bool() {
            self.emit(&member, format!("extractvalue {aggregate}{path}"))
        } else {
            let replacement = self.operand(&member);
            self.emit(&ty, format!("insertvalue {aggregate}, {replacement}{path}"))
        };
        self.result(result);
    }

    /// The indices that lead to some part of `ty`, perhaps the whole, and its type.
    pub fn some_member(&mut self, ty: &Type) -> (Vec<usize>, Type) {
        let (mut path, mut ty) = (Vec::new(), ty.clone());
        while let Some(members) = ty.members().filter(|members| !members.is_empty())
            && !self.one_in(5)
        {
            let index = self.rng.usize(..members.len());
            path.push(index);
            ty = members[index].clone();
        }
        (path, ty)
    }

    pub fn member(&mut self, aggregate: &Value, index: usize) -> Value {
        let members = aggregate.ty.members().unwrap_or_default();
        self.emit(&members[index], format!("extractvalue {aggregate}, {index}"))
    }

    /// An aggregate, from an operand for each member.
    pub fn assemble(&mut self, ty: &Type) -> Value {
        let members = ty.members().unwrap_or_default();
        let start = ty.value(if members.is_empty() { "zeroinitializer" } else { "poison" });
        members.iter().enumerate().fold(start, |aggregate, (index, member)| {
            let member = self.operand(member);
            self.emit(ty, format!("insertvalue {aggregate}, {member}, {index}"))
        })
    }

    /// A `select` between two values of any type.
    pub fn choice(&mut self) {
        let ty = self.any_type();
        let result = self.choose_between(&ty);
        self.result(result);
    }

    pub fn choose_between(&mut self, ty: &Type) -> Value {
        let (condition, yes, no) = (self.condition(), self.operand(ty), self.operand(ty));
        self.select(&condition, &yes, &no)
    }
}
