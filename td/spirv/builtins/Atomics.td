// Atomics, fences and barriers.

// The enumerations of OpenCL C, as clang numbers them.
defvar order_relaxed = 0;
defvar order_acquire = 2;
defvar order_release = 3;
defvar order_acq_rel = 4;
defvar order_seq_cst = 5;
defvar scope_work_group = 1;
defvar scope_device = 2;
defvar scope_sub_group = 4;

// Each takes an order and a scope of OpenCL C last.
def atomic_read : Handler<"atomics", 3>;
def atomic_write : Handler<"atomics", 4>;
def atomic_update : Handler<"atomics", 5>;
def compare_and_swap : Handler<"atomics", 6>;
def compare_and_exchange : Handler<"atomics", 6>;

class Update<string op> : NamedConstant<"RmwOp::" # op>;

// A function's name, the type in memory that an overload of it is for, and what that computes.
class AtomicUpdate<string name, TemplateType type, string op> {
  string Stem = name;
  TemplateType Type = type;
  NamedConstant Op = Update<op>;
}
defvar IntegerUpdates = [
  AtomicUpdate<"add", W, "Add">, AtomicUpdate<"sub", W, "Sub">,
  AtomicUpdate<"and", W, "And">, AtomicUpdate<"or", W, "Or">, AtomicUpdate<"xor", W, "Xor">,
  AtomicUpdate<"min", S, "Min">, AtomicUpdate<"min", U, "UMin">,
  AtomicUpdate<"max", S, "Max">, AtomicUpdate<"max", U, "UMax">,
];
defvar FloatUpdates = [
  AtomicUpdate<"add", F, "FAdd">, AtomicUpdate<"sub", F, "FSub">,
  AtomicUpdate<"min", F, "FMin">, AtomicUpdate<"max", F, "FMax">,
];

//===-- OpenCL 1.x ----------------------------------------------------------------------------------------------===//

class LegacyAtomic<string name, dag signature, dag lowering>
    : OpenClC<["atomic_" # name, "atom_" # name], signature, lowering>;

foreach update = !listconcat(IntegerUpdates, [AtomicUpdate<"xchg", T, "Xchg">]) in
  def : LegacyAtomic<update.Stem, (fn update.Type, (ptr mutable, update.Type):$p, update.Type:$x),
                     (atomic_update update.Op, $p, $x, order_relaxed, scope_device)>;
foreach names = [["inc", "Add"], ["dec", "Sub"]] in
  def : LegacyAtomic<names[0], (fn W, (ptr mutable, W):$p),
                     (atomic_update Update<names[1]>, $p, (typed W, (zero_extend 1)), order_relaxed, scope_device)>;
def : LegacyAtomic<"cmpxchg", (fn W, (ptr mutable, W):$p, W:$expected, W:$x),
                   (compare_and_swap $p, $expected, $x, order_relaxed, order_relaxed, scope_device)>;

//===-- C11 -----------------------------------------------------------------------------------------------------===//

// The three forms of a function: with neither an order nor a scope, with an order, and with both.
multiclass C11Atomic<string name, dag signature, dag lowering> {
  defvar op = !getdagop<Handler>(lowering);
  def : OpenClC<["atomic_" # name], signature, !con(lowering, (op order_seq_cst, scope_device))>;
  def : OpenClC<["atomic_" # name # "_explicit"], !con(signature, (fn i32:$order)),
                !con(lowering, (op $order, scope_device))>;
  def : OpenClC<["atomic_" # name # "_explicit"], !con(signature, (fn i32:$order, i32:$scope)),
                !con(lowering, (op $order, $scope))>;
}

// The sign is that of the object: an `atomic_uintptr_t` is updated with a `ptrdiff_t`.
foreach update = IntegerUpdates in
  defm : C11Atomic<"fetch_" # update.Stem, (fn I, (ptr mutable, (atomic update.Type)):$p, I:$x),
                   (atomic_update update.Op, $p, $x)>;
foreach update = FloatUpdates in
  defm : C11Atomic<"fetch_" # update.Stem, (fn F, (ptr mutable, (atomic F)):$p, F:$x),
                   (atomic_update update.Op, $p, $x)>;

defvar AtomicObject = (ptr mutable, (atomic T));
defm : C11Atomic<"exchange", (fn T, AtomicObject:$p, T:$x), (atomic_update Update<"Xchg">, $p, $x)>;
defm : C11Atomic<"load", (fn T, AtomicObject:$p), (atomic_read $p)>;
defm : C11Atomic<"store", (fn void, AtomicObject:$p, T:$x), (atomic_write $p, $x)>;
def : OpenClC<["atomic_init"], (fn void, AtomicObject:$p, T:$x), (write $p, $x)>;

// An `atomic_flag` is an integer, which is zero while it is clear.
def set_flag : Handler<"atomics", 3>;
defm : C11Atomic<"flag_test_and_set", (fn bool, (ptr mutable, (atomic i32)):$p), (set_flag $p)>;
defm : C11Atomic<"flag_clear", (fn void, (ptr mutable, (atomic i32)):$p), (atomic_write $p, 0)>;

foreach strength = ["strong", "weak"] in {
  defvar name = "atomic_compare_exchange_" # strength;
  defvar signature = (fn bool, AtomicObject:$p, (ptr mutable):$expected, T:$x);
  def : OpenClC<[name], signature,
                (compare_and_exchange $p, $expected, $x, order_seq_cst, order_seq_cst, scope_device)>;
  def : OpenClC<[name # "_explicit"], !con(signature, (fn i32:$success, i32:$failure)),
                (compare_and_exchange $p, $expected, $x, $success, $failure, scope_device)>;
  def : OpenClC<[name # "_explicit"], !con(signature, (fn i32:$success, i32:$failure, i32:$scope)),
                (compare_and_exchange $p, $expected, $x, $success, $failure, $scope)>;
}

//===-- Fences and barriers -------------------------------------------------------------------------------------===//

def memory_scope : Handler<"atomics", 1>;
def memory_semantics : Handler<"atomics", 2>;

def fence : Fragment<(with $flags, $order, $scope),
  (OpMemoryBarrier (memory_scope $scope), (memory_semantics $flags, $order))>;

def : OpenClC<["mem_fence"], (fn void, i32:$flags), (fence $flags, order_acq_rel, scope_work_group)>;
def : OpenClC<["read_mem_fence"], (fn void, i32:$flags), (fence $flags, order_acquire, scope_work_group)>;
def : OpenClC<["write_mem_fence"], (fn void, i32:$flags), (fence $flags, order_release, scope_work_group)>;
def : OpenClC<["atomic_work_item_fence"], (fn void, i32:$flags, i32:$order, i32:$scope),
              (fence $flags, $order, $scope)>;

multiclass Barrier<list<string> names, Instruction op, int group, int order> {
  def : OpenClC<names, (fn void, i32:$flags),
                (op (memory_scope group), (memory_scope group), (memory_semantics $flags, order))>;
  def : OpenClC<names, (fn void, i32:$flags, i32:$scope),
                (op (memory_scope group), (memory_scope $scope), (memory_semantics $flags, order))>;
}
defm : Barrier<["barrier", "work_group_barrier"], OpControlBarrier, scope_work_group, order_seq_cst>;
defm : Barrier<["sub_group_barrier"], OpControlBarrier, scope_sub_group, order_seq_cst>;
defm : Barrier<["intel_work_group_barrier_arrive"], OpControlBarrierArriveINTEL, scope_work_group, order_release>;
defm : Barrier<["intel_work_group_barrier_wait"], OpControlBarrierWaitINTEL, scope_work_group, order_acquire>;
