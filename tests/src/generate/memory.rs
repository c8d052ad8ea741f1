//! Loads, stores, copies and operations on pointers.

use super::arenas::{ROOM, pointer_facts};
use super::builder::Builder;
use super::program::Dialect;
use super::types::{ADDRESS, BOOL, BYTE, Space, Type, Value, WORD};

const ATOMIC_OPERATIONS: &[&str] = &[
    "xchg",
    "add",
    "sub",
    "and",
    "nand",
    "or",
    "xor",
    "max",
    "min",
    "umax",
    "umin",
    "uinc_wrap",
    "udec_wrap",
    "usub_cond",
    "usub_sat",
];

impl Builder {
    /// Reads or writes an arena, as a type that has nothing to do with what was stored there.
    pub fn access(&mut self) {
        let base = self.some_pointer();
        let (space, alignment) = pointer_facts(&base);
        let (ty, size) = self.dense_type();
        let address = self.step(&base, ROOM - size);
        let writable = space != Space::Constant;
        match self.rng.u32(..10) {
            0..4 if writable => {
                let value = self.operand(&ty);
                self.store(&value, &address, alignment);
            }
            4 | 5 if writable => self.copy_to(&base),
            6 if writable => self.atomic(&base),
            7 if ty.lanes().is_some() && [8, 16, 32, 64].contains(&ty.width()) => self.masked(&ty, &address),
            _ => {
                let loaded = self.load(&ty, &address, alignment);
                let loaded = self.tame(loaded);
                self.result(loaded);
            }
        }
    }

    fn some_pointer(&mut self) -> Value {
        let ty = self.pick(&self.palette.pointers.clone());
        self.operand(&ty)
    }

    /// A type without padding that fits after any pointer, and its size.
    fn dense_type(&mut self) -> (Type, u32) {
        let common = [BYTE, Type::Int(16), WORD, ADDRESS];
        loop {
            let ty = match self.rng.u32(..6) {
                0 => self.pick(&common),
                1 => Type::Struct { packed: true, members: (0..3).map(|_| self.pick(&common)).collect() },
                _ => self.any_type(),
            };
            if let Some(size) = ty.dense_size().filter(|&size| size <= ROOM) {
                return (ty, size);
            }
        }
    }

    fn copy_to(&mut self, destination: &Value) {
        let source = self.some_pointer();
        let length = self.index(ROOM + 1);
        let length = if self.rng.bool() { length } else { ADDRESS.literal(self.rng.u32(..=ROOM)) };
        let spaces = [destination, &source].map(|pointer| pointer_facts(pointer).0);
        let may_overlap = spaces[0] == spaces[1] || spaces.contains(&Space::Generic);
        let aligned = |pointer: &Value| format!("{} align {} {}", pointer.ty, pointer_facts(pointer).1, pointer.text);
        let (name, source) = match self.rng.u32(..3) {
            0 => ("memset", self.operand(&BYTE).to_string()),
            1 if !may_overlap => ("memcpy", aligned(&source)),
            _ => ("memmove", aligned(&source)),
        };
        self.effect(format!("call void @llvm.{name}({}, {source}, {length}, i1 false)", aligned(destination)));
    }

    /// An atomic operation of any width that the address is aligned for.
    fn atomic(&mut self, address: &Value) {
        let widest = if self.dialect == Dialect::Wgpu { 4 } else { 8 };
        let size = 1 << self.rng.u32(..=pointer_facts(address).1.min(widest).ilog2());
        let ty = Type::Int(8 * size);
        let value = self.operand(&ty);
        let result = if self.one_in(5) {
            let (present, condition) = (self.load(&ty, address, size), self.condition());
            let expected = self.select(&condition, &present, &value);
            let pair = Type::Struct { packed: false, members: vec![ty, BOOL] };
            self.emit(&pair, format!("cmpxchg {address}, {expected}, {value} monotonic monotonic"))
        } else {
            let operation = self.pick(ATOMIC_OPERATIONS);
            self.emit(&ty, format!("atomicrmw {operation} {address}, {value} monotonic"))
        };
        self.result(result);
    }

    fn masked(&mut self, ty: &Type, address: &Value) {
        let (space, alignment) = pointer_facts(address);
        let address = format!("{} align {alignment} {}", address.ty, address.text);
        let (mask, value) = (self.operand(&ty.with_scalar(BOOL)), self.operand(ty));
        if space != Space::Constant && self.rng.bool() {
            return self.effect(format!("call void @llvm.masked.store({value}, {address}, {mask})"));
        }
        let loaded = self.emit(ty, format!("call {ty} @llvm.masked.load({address}, {mask}, {value})"));
        let loaded = self.tame(loaded);
        self.result(loaded);
    }

    /// Selects, compares or subtracts pointers, or takes one through an integer or a vector.
    pub fn pointer(&mut self) {
        let base = self.some_pointer();
        let ty = base.ty.clone();
        let result = match self.rng.u32(..7) {
            0 => {
                let (other, predicate) = (self.operand(&ty), self.pick(&["eq", "ne"]));
                self.compare(predicate, &base, &other)
            }
            1 => {
                let (first, second) = (self.step(&base, ROOM), self.step(&base, ROOM));
                let predicate = self.pick(&["ult", "ule", "ugt", "uge", "eq"]);
                self.compare(predicate, &first, &second)
            }
            2 => {
                let later = self.step(&base, ROOM);
                let (end, start) = (self.cast("ptrtoint", &later, &ADDRESS), self.cast("ptrtoint", &base, &ADDRESS));
                self.binary("sub", &end, &start)
            }
            3 => self.through_integer(&base),
            4 => self.through_vector(&base),
            _ => self.choose_between(&ty),
        };
        self.result(result);
    }

    /// Goes forward as a pointer, and back as an integer.
    fn through_integer(&mut self, base: &Value) -> Value {
        let distance = self.index(ROOM);
        let later = self.element_address(base, &BYTE, &distance);
        let (address, distance) = (self.cast("ptrtoint", &later, &ADDRESS), self.resize("zext", &distance, 64));
        let address = self.binary("sub", &address, &distance);
        self.cast("inttoptr", &address, &base.ty)
    }

    /// Loads a byte through one lane of a vector of pointers.
    fn through_vector(&mut self, base: &Value) -> Value {
        let lanes = self.pick(&self.palette.lanes.clone());
        let words = self.operand(&WORD.vector(lanes));
        let offsets = self.binary_with("urem", &words, ROOM);
        let pointers = self.emit(&base.ty.clone().vector(lanes), format!("getelementptr i8, {base}, {offsets}"));
        let index = self.index(lanes);
        let chosen = self.lane(&pointers, &index);
        self.load(&BYTE, &chosen, 1)
    }

    /// Keeps values of any type in an array of their own, which is only ever accessed as that type.
    pub fn cell(&mut self) {
        let (element, length) = (self.any_type(), self.rng.u32(1..4));
        let ty = element.clone().array(length);
        let table = if self.one_in(3) { self.constant_table(&ty) } else { None };
        let array = table.unwrap_or_else(|| {
            let (variable, contents) = (self.variable(&ty), self.operand(&ty));
            self.store(&contents, &variable, pointer_facts(&variable).1);
            let (address, member) = self.some_part(&variable, &element, length);
            let replacement = self.operand(&member);
            self.store(&replacement, &address, 1);
            variable
        });
        let (address, member) = self.some_part(&array, &element, length);
        let loaded = self.load(&member, &address, 1);
        self.result(loaded);
    }

    /// The address and type of some member of some element.
    fn some_part(&mut self, array: &Value, element: &Type, length: u32) -> (Value, Type) {
        let (index, (path, member)) = (self.index(length), self.some_member(element));
        let path: String = path.iter().map(|index| format!(", i32 {index}")).collect();
        (self.emit(&array.ty, format!("getelementptr inbounds {element}, {array}, {index}{path}")), member)
    }
}
