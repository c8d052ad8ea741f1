//! The memory that pointers point into.
//!
//! An arena belongs to one invocation, and all its bytes are always defined. Every pointer value lies less than
//! [`POINTER_RANGE`] bytes into one, so whatever a phi or a load yields has [`ROOM`] bytes after it.

use super::builder::Builder;
use super::program::{INVOCATIONS, SCRATCH_BUFFERS, input};
use super::types::{ADDRESS, BYTE, Space, Type, Value, WORD};

pub const ARENA_BYTES: u32 = 64;
pub const POINTER_RANGE: u32 = 24;
pub const ROOM: u32 = ARENA_BYTES - POINTER_RANGE;
const ARENA_ALIGNMENT: u32 = 8;
/// The spaces that a generic pointer can point into.
pub const NAMED_SPACES: [Space; 3] = [Space::Private, Space::Global, Space::Local];

/// The type of a pointer.
pub fn pointer(space: Space, alignment: u32) -> Type {
    Type::Pointer { space, alignment }
}

/// The space and alignment of a pointer.
pub fn pointer_facts(pointer: &Value) -> (Space, u32) {
    match pointer.ty {
        Type::Pointer { space, alignment } => (space, alignment),
        _ => unreachable!("only pointers are passed"),
    }
}

impl Builder {
    /// Gives the kernel two arenas in each space that its pointers name, and one in each that a generic one reaches.
    pub fn create_arenas(&mut self) {
        let uses = |space| {
            self.palette.pointers.iter().any(|ty| matches!(ty, Type::Pointer { space: used, .. } if *used == space))
        };
        let count = |space| if uses(space) { 2 } else { usize::from(uses(Space::Generic) && space != Space::Constant) };
        let counts = [Space::Private, Space::Global, Space::Local, Space::Constant].map(|space| (space, count(space)));
        for (space, count) in counts {
            for index in 0..count {
                let root = self.arena(space, index);
                self.roots.push(root);
            }
        }
    }

    fn arena(&mut self, space: Space, index: usize) -> Value {
        let (ty, contents) = (pointer(space, ARENA_ALIGNMENT), self.declared_type());
        let root = match space {
            Space::Constant => return self.constant_table(&contents).expect("numbers have constants"),
            Space::Global if !self.one_in(4) => {
                self.element_address(&ty.value(SCRATCH_BUFFERS[index]), &contents, &WORD.value("%id"))
            }
            Space::Global | Space::Local => {
                let initializer = if space == Space::Local { "undef" } else { "zeroinitializer" };
                let variable = self.global(space, &contents.clone().array(INVOCATIONS).value(initializer));
                self.element_address(&variable, &contents, &WORD.value("%id"))
            }
            _ => self.variable(&contents),
        };
        let start = self.binary_with("add", &WORD.value("%id"), self.roots.len());
        let source = self.element_address(&input(), &WORD, &start);
        self.effect(format!("call void @llvm.memcpy({root}, {source}, {}, i1 false)", ADDRESS.literal(ARENA_BYTES)));
        root
    }

    /// A type with an arena's size and no padding. Accesses take no notice of it.
    fn declared_type(&mut self) -> Type {
        let mut filling = |bytes: u32| {
            let element = self.pick(&[BYTE, Type::Int(16), WORD, WORD, ADDRESS, Type::Float(32), WORD.vector(4)]);
            let size = element.dense_size().unwrap_or(1);
            element.array(bytes / size)
        };
        let (whole, halves) = (filling(ARENA_BYTES), vec![filling(ARENA_BYTES / 2), filling(ARENA_BYTES / 2)]);
        if self.rng.bool() { whole } else { Type::Struct { packed: false, members: halves } }
    }

    /// Allocates a private variable.
    pub fn variable(&mut self, ty: &Type) -> Value {
        let name = self.unique("%variable");
        self.function.variables.push(format!("  {name} = alloca {ty}, align {ARENA_ALIGNMENT}"));
        pointer(Space::Private, ARENA_ALIGNMENT).value(name)
    }

    /// Defines a global variable, or a constant one in the constant space.
    pub fn global(&mut self, space: Space, initializer: &Value) -> Value {
        let kind = if space == Space::Constant { "constant" } else { "global" };
        let name = self.global_name(kind);
        let number = space as u32;
        self.definitions
            .push(format!("{name} = internal addrspace({number}) {kind} {initializer}, align {ARENA_ALIGNMENT}"));
        pointer(space, ARENA_ALIGNMENT).value(name)
    }

    /// Defines a constant of type `ty`, if it can have one.
    pub fn constant_table(&mut self, ty: &Type) -> Option<Value> {
        let initializer = self.constant(ty)?;
        Some(self.global(Space::Constant, &initializer))
    }

    fn root(&mut self, space: Space) -> Value {
        let roots: Vec<Value> = self.roots.iter().filter(|root| pointer_facts(root).0 == space).cloned().collect();
        self.pick(&roots)
    }

    pub fn fresh_pointer(&mut self, space: Space, alignment: u32) -> Value {
        let ty = pointer(space, alignment);
        if space == Space::Generic {
            let named = pointer(self.pick(&NAMED_SPACES), alignment);
            let source = self.operand(&named);
            return self.cast("addrspacecast", &source, &ty);
        }
        let root = ty.value(self.root(space).text);
        self.step(&root, POINTER_RANGE - 1)
    }

    /// A constant expression that points into a constant arena.
    pub fn constant_pointer(&mut self, alignment: u32) -> Value {
        let (root, offset) = (self.root(Space::Constant), self.rng.u32(..POINTER_RANGE / alignment) * alignment);
        pointer(Space::Constant, alignment).value(format!("getelementptr inbounds (i8, {root}, i64 {offset})"))
    }

    /// An address up to `most_bytes` after `base`, with its alignment.
    pub fn step(&mut self, base: &Value, most_bytes: u32) -> Value {
        let (_, alignment) = pointer_facts(base);
        let index = self.index(most_bytes / alignment + 1);
        if self.rng.bool() {
            return self.element_address(base, &Type::Int(8 * alignment), &index);
        }
        let offset = self.binary_with("mul", &index, alignment);
        self.element_address(base, &BYTE, &offset)
    }

    /// Observes every byte of the arenas that can be written.
    pub fn observe_arenas(&mut self) {
        for root in self.roots.clone().iter().filter(|root| pointer_facts(root).0 != Space::Constant) {
            self.removable(|builder| {
                let words = WORD.array(ARENA_BYTES / 4);
                let contents = builder.load(&words, root, ARENA_ALIGNMENT);
                builder.observe(&contents);
            });
        }
    }
}
