//! Statements that a whole workgroup executes together.
//!
//! Subgroups have the size that the device likes, and natively a size of one. Their statements therefore observe
//! only facts that hold at every size, and that fail if invocations have not come together again after diverging.

use super::builder::Builder;
use super::flow::Branching;
use super::program::{WORKGROUP_SIZE, output};
use super::types::{ADDRESS, BOOL, BYTE, Space, Type, Value, WORD};

/// The builtins that generated programs call. `host.c` has them for the native run.
pub const DECLARATIONS: &str = "\
declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func i64 @_Z12get_group_idj(i32)
declare spir_func void @_Z7barrierj(i32) convergent
declare spir_func i32 @_Z18get_sub_group_sizev()
declare spir_func i32 @_Z20sub_group_reduce_addj(i32) convergent
declare spir_func <4 x i32> @_Z16sub_group_balloti(i32) convergent
";
const LOCAL_MEMORY_FENCE: u32 = 1;

impl Builder {
    /// Lets each invocation take its own way through a few blocks.
    pub fn diverge(&mut self) {
        let blocks = self.rng.usize(3..7);
        self.region(Branching::Divergent, blocks, blocks);
    }

    pub fn builtin(&mut self, ty: &Type, name: &str, argument: impl std::fmt::Display) -> Value {
        self.emit(ty, format!("call spir_func {ty} @{name}({argument})"))
    }

    fn local_id(&mut self) -> Value {
        self.binary_with("urem", &WORD.value("%id"), WORKGROUP_SIZE)
    }

    /// A word of the input that is the same throughout the workgroup.
    pub fn uniform_word(&mut self) -> Value {
        let group = self.builtin(&ADDRESS, "_Z12get_group_idj", WORD.literal(0));
        let group = self.resize("zext", &group, 32);
        self.input_word_after(&group)
    }

    fn barrier(&mut self) {
        self.effect(format!("call spir_func void @_Z7barrierj(i32 {LOCAL_MEMORY_FENCE})"));
    }

    /// Stores a value of one to four bytes in the `index`th place of that size, and returns its type.
    fn store_packed(&mut self, base: &Value, index: &Value) -> Type {
        let (ty, word) = (Type::Int(self.pick(&[8, 8, 16, 24, 32])), self.operand(&WORD));
        let (value, address) = (self.resize("zext", &word, ty.width()), self.packed_address(base, &ty, index));
        self.store(&value, &address, 1);
        ty
    }

    fn packed_address(&mut self, base: &Value, ty: &Type, index: &Value) -> Value {
        let offset = self.binary_with("mul", index, ty.width() / 8);
        self.element_address(base, &BYTE, &offset)
    }

    /// Passes a value to another invocation, through words of local memory that neighbours share.
    pub fn exchange(&mut self) {
        let contents = self.pick(&[WORD.array(WORKGROUP_SIZE), BYTE.array(4 * WORKGROUP_SIZE)]);
        let (shared, own) = (self.global(Space::Local, &contents.value("undef")), self.local_id());
        let ty = self.store_packed(&shared, &own);
        self.barrier();
        let other = self.index(WORKGROUP_SIZE);
        let address = self.packed_address(&shared, &ty, &other);
        let received = self.load(&ty, &address, 1);
        self.barrier();
        let received = self.resize("zext", &received, 32);
        self.result(received);
    }

    /// Fills the start of an output row, in words that neighbours share.
    pub fn store_beside_neighbours(&mut self) {
        let first = WORD.literal(self.new_row("packed stores"));
        let row = self.element_address(&output(), &WORD, &first);
        self.store_packed(&row, &WORD.value("%id"));
    }

    /// The whole subgroup is active again after diverging.
    pub fn check_reconvergence(&mut self) {
        self.diverge();
        let present = self.builtin(&WORD, "_Z20sub_group_reduce_addj", WORD.literal(1));
        let size = self.builtin(&WORD, "_Z18get_sub_group_sizev", "");
        let all_present = self.compare("eq", &present, &size);
        self.observe(&all_present);
    }

    /// Those who vote to enter a branch are the ones who are active in it.
    pub fn check_ballot(&mut self) {
        let (inside, after) = (self.unique("voted"), self.unique("counted"));
        let condition = self.condition();
        let voters = self.ballot(&condition);
        self.effect(format!("br {condition}, label %{inside}, label %{after}"));
        self.start_block(&inside);
        let active = self.ballot(&BOOL.literal(true));
        let same = self.compare("eq", &voters, &active);
        self.observe(&same);
        self.effect(format!("br label %{after}"));
        self.start_block(&after);
    }

    fn ballot(&mut self, vote: &Value) -> Value {
        let vote = self.resize("zext", vote, 32);
        let mask = self.builtin(&WORD.vector(4), "_Z16sub_group_balloti", vote);
        self.lane(&mask, &WORD.literal(0))
    }
}
