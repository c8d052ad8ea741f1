//! Instructions and terminators.

use super::*;
use cranelift_entity::packed_option::PackedOption;
use smallvec::{SmallVec, smallvec};

/// One instruction. It is a plain value, with its operands in the body's pool.
#[derive(Clone, Copy, Debug)]
pub struct Inst {
    /// What it does.
    pub op: Op,
    /// The register that it defines, unless it gives `void`.
    pub result: PackedOption<VReg>,
    /// The operands. No two instructions share a list.
    pub args: ValueList,
    /// Where it came from.
    pub site: Site,
    /// What it may assume.
    pub flags: Flags,
    /// The alignment of the memory that it reserves or accesses.
    pub align: Align,
}

impl Inst {
    /// Whether it only tells a debugger something. Such an instruction never counts as a use.
    #[inline]
    pub fn is_debug_record(&self) -> bool {
        matches!(self.op, Op::DebugValue | Op::DebugDeclare)
    }
}

const _: () = assert!(size_of::<Inst>() == 24);

/// Operands copied out of the pool, so that the body can change while they are in use.
pub type Args = SmallVec<[Value; 8]>;

bitflags::bitflags! {
    /// LLVM's flags on instructions.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u16 {
        /// `nsw`.
        const NSW = 1 << 0;
        /// `nnan`. The fast-math flags have the bits that they have in bitcode.
        const NNAN = 1 << 1;
        /// `ninf`.
        const NINF = 1 << 2;
        /// `nsz`.
        const NSZ = 1 << 3;
        /// `arcp`.
        const ARCP = 1 << 4;
        /// `contract`.
        const CONTRACT = 1 << 5;
        /// `afn`.
        const AFN = 1 << 6;
        /// `reassoc`.
        const REASSOC = 1 << 7;
        /// `nuw`.
        const NUW = 1 << 8;
        /// `inbounds`. On a comparison of pointers: its result matters only if both point into one object.
        const IN_BOUNDS = 1 << 9;
        /// `volatile`.
        const VOLATILE = 1 << 10;
        /// `!nontemporal`.
        const NONTEMPORAL = 1 << 11;
    }
}

impl Flags {
    /// All the fast-math flags.
    pub const FAST: Self = Self::from_bits_truncate(0xfe);
}

/// The operands of an [`Op::PtrAdd`], which computes `base + offset + Σ index × size of type`.
///
/// This is all that is kept of a `getelementptr`: pointer lowering finds the members again from the offsets.
/// An index has any width and is signed. If the result is a vector, the base and each index may be one or a scalar.
#[derive(Clone, Copy, Debug)]
pub struct PtrAdd<'a> {
    /// The pointer that is moved.
    pub base: Value,
    /// The constant part, in bytes.
    pub offset: i64,
    terms: &'a [Value],
}

impl<'a> PtrAdd<'a> {
    /// Reads `(base, literal offset, (index, type)...)`.
    #[inline]
    pub fn new(args: &'a [Value]) -> Self {
        Self { base: args[0], offset: args[1].as_literal().unwrap_or(0).into(), terms: &args[2..] }
    }

    /// The operands for these parts. An offset too large for a literal becomes a term.
    pub fn operands(cx: &Context, base: Value, offset: i64, terms: &[(Value, Type)]) -> Args {
        let fits = Value::LITERALS.contains(&offset);
        let mut args: Args = smallvec![base, Value::literal(if fits { offset as i32 } else { 0 })];
        args.extend(terms.iter().flat_map(|&(index, ty)| [index, ty.into()]));
        if !fits {
            args.extend([Value::from(cx.int(Type::I64, offset)), Type::I8.into()]);
        }
        args
    }

    /// The whole distance in bytes, if every index is a constant.
    pub fn constant_offset(self, cx: &Context) -> Option<i64> {
        let add = |sum: i64, (index, ty)| Some(sum.wrapping_add(cx.as_i64(index)?.wrapping_mul(cx.size(ty) as i64)));
        self.terms().try_fold(self.offset, add)
    }

    /// Each index, with the type whose size is its stride.
    pub fn terms(self) -> impl ExactSizeIterator<Item = (Value, Type)> + 'a {
        self.terms.as_chunks().0.iter().map(|&[index, ty]| (index, ty.as_type().unwrap_or(Type::I8)))
    }
}

/// How a block ends.
#[derive(Clone, Debug, Default)]
pub struct Terminator {
    /// What it does.
    pub kind: TerminatorKind,
    /// The condition, the selector or the returned value.
    pub value: Option<Value>,
    /// Where it may lead. Several edges may lead to one block.
    pub edges: SmallVec<[Edge; 2]>,
    /// Where it came from. Loop and branch hints are attached here.
    pub site: Site,
}

/// The kinds of [`Terminator`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum TerminatorKind {
    /// The block is still being built.
    #[default]
    Missing,
    /// Takes its one edge.
    Jump,
    /// Takes the first edge if the value is true, else the second.
    Branch,
    /// Takes the edge after that of the matching case; the first edge is the default.
    Switch(Vec<Const>),
    /// Leaves the function.
    Return,
    /// Is never reached.
    Unreachable,
    /// Discards the fragment.
    Kill,
}

/// A way from one block to another.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    /// The block that it leads to.
    pub target: Block,
    /// The values of that block's parameters.
    pub args: ValueList,
}

/// The structured construct that a block heads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merge {
    /// An `OpSelectionMerge`.
    Selection {
        /// Where the arms meet.
        merge: Block,
        /// The hint.
        control: spirv::SelectionControl,
    },
    /// An `OpLoopMerge`.
    Loop {
        /// Where the loop is left.
        merge: Block,
        /// Where the next iteration is prepared.
        continue_target: Block,
        /// The hint. It has no bit that takes a parameter.
        control: spirv::LoopControl,
    },
}
