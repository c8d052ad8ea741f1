// The instructions on pointers, whose pointees follow from the other operands.

//===-- Accesses ------------------------------------------------------------------------------------------------===//

def : Friendly<["Load"], (fn B, (ptr):$p), (read $p)>;
def : Friendly<["Store"], (fn void, (ptr):$p, B:$x), (write $p, $x)>;
def : Friendly<["Load"], (fn B, (ptr B):$p, rest:$access), (OpLoad $p, $access)>;
def : Friendly<["Store"], (fn void, (ptr mutable, B):$p, B:$x, rest:$access), (OpStore $p, $x, $access)>;

def : Plain<["CopyMemory"], (fn void, (ptr mutable), (ptr), rest), [(have_one_pointee)]>;
def : Plain<["CopyMemorySized"], (fn void, (ptr mutable), (ptr), W:$bytes, rest), [(is_not_zero $bytes)]>;
def : Plain<["LifetimeStart", "LifetimeStop"], (fn void, (ptr private), i32)>;

multiclass MatrixAccess<string name, dag signature> {
  def : Plain<[name], !con(signature, (fn i32:$layout)), [(points_to_numbers), (needs_no_stride $layout)]>;
  def : Plain<[name], !con(signature, (fn i32:$layout, W, rest)), [(points_to_numbers), (is_constant $layout)]>;
}
defm : MatrixAccess<"CooperativeMatrixLoadKHR", (fn (mat Numeric), (ptr))>;
defm : MatrixAccess<"CooperativeMatrixStoreKHR", (fn void, (ptr mutable), (mat Numeric))>;

let When = ForOpenCL in {
  def : Plain<["VariableLengthArrayINTEL"], (fn (ptr private), W)>;
  def : Plain<["SaveMemoryINTEL"], (fn (ptr private))>;
  def : Plain<["RestoreMemoryINTEL"], (fn void, (ptr private))>;
}

//===-- Addresses -----------------------------------------------------------------------------------------------===//

foreach name = ["member_address", "element_address"] in
  def "" # name : Handler<"composites", -1>;
def : Friendly<["AccessChain", "InBoundsAccessChain"], (fn (ptr), (ptr):$base, rest:$path),
               (member_address $base, $path)>;
def : Friendly<["PtrAccessChain", "InBoundsPtrAccessChain"], (fn (ptr), (ptr):$base, W:$element, rest:$path),
               (element_address $base, $element, $path)>;

def : Friendly<["PtrEqual"], (fn bool, P:$x, P:$y), (G_ICmpEq $x, $y)>;
def : Friendly<["PtrNotEqual"], (fn bool, P:$x, P:$y), (G_ICmpNe $x, $y)>;
def : Plain<["PtrDiff"], (fn W, P, P), [(have_one_pointee)]>;
def : Plain<["SizeOf"], (fn i32, (ptr))>;
def : Plain<["GenericPtrMemSemantics"], (fn i32, (ptr generic))>;

def : Friendly<["ConvertPtrToU"], (fn (gen Z), (gen P):$p), (G_PtrToInt $p)>;
def : Friendly<["ConvertUToPtr"], (fn (gen P), (gen Z):$x), (G_IntToPtr $x)>;
def : Friendly<["GenericCastToPtr"], (fn (ptr), (ptr generic):$p, rest), (G_AddrSpaceCast $p)>;
def : Friendly<["PtrCastToGeneric"], (fn (ptr generic), (ptr):$p), (G_AddrSpaceCast $p)>;
def : Friendly<["PtrCastToCrossWorkgroupALTERA"], (fn (ptr global), (ptr usm):$p), (G_AddrSpaceCast $p)>;
def : Friendly<["CrossWorkgroupCastToPtrALTERA"], (fn (ptr usm), (ptr global):$p), (G_AddrSpaceCast $p)>;

//===-- Atomics and barriers ------------------------------------------------------------------------------------===//

// `values` are the parameters after the scope and the semantics.
multiclass FriendlyAtomics<list<string> names, dag Value, dag values = (fn), dag operands = (with)> {
  foreach name = names in
    def : Friendly<["Atomic" # name], !con((fn Value, (ptr mutable, Value):$p, i32:$scope, i32:$semantics), values),
                   !setdagop(!con((with $p, $scope, $semantics), operands), !cast<Instruction>("OpAtomic" # name))>;
}
defm : FriendlyAtomics<["Load"], (vec 0, V)>;
defm : FriendlyAtomics<["IIncrement", "IDecrement"], (vec 0, W)>;
defm : FriendlyAtomics<["IAdd", "ISub", "SMin", "UMin", "SMax", "UMax", "And", "Or", "Xor"], (vec 0, W),
                       (fn W:$x), (with $x)>;
defm : FriendlyAtomics<["Exchange"], (vec 0, V), (fn V:$x), (with $x)>;
defvar FloatAtomics = ["FAddEXT", "FMinEXT", "FMaxEXT"];
defm : FriendlyAtomics<FloatAtomics, (vec 0, F), (fn F:$x), (with $x)>;
let When = ForOpenCL in
  foreach count = [2, 4] in
    defm : FriendlyAtomics<FloatAtomics # ["Exchange"], (vec count, f16), (fn (vec count, f16):$x), (with $x)>;

def no_weaker_than : Handler<"atomics", 2>;

// The weak form is gone from SPIR-V 1.4, and never differed.
def : Friendly<["AtomicCompareExchange", "AtomicCompareExchangeWeak"],
               (fn W, (ptr mutable, W):$p, i32:$scope, i32:$equal, i32:$unequal, W:$x, W:$expected),
               (OpAtomicCompareExchange $p, $scope, (no_weaker_than $equal, $unequal), $unequal, $x, $expected)>;
def : Friendly<["AtomicStore"], (fn void, (ptr mutable, V):$p, i32:$scope, i32:$semantics, V:$x),
               (OpAtomicStore $p, $scope, $semantics, $x)>;
def : Friendly<["AtomicFlagTestAndSet"], (fn I, (ptr mutable, i32):$p, i32:$scope, i32:$semantics),
               (truth (typed bool, (OpAtomicFlagTestAndSet $p, $scope, $semantics)))>;
def : Friendly<["AtomicFlagClear"], (fn void, (ptr mutable, i32):$p, i32:$scope, i32:$semantics),
               (OpAtomicFlagClear $p, $scope, $semantics)>;

def : Plain<["MemoryBarrier"], (fn void, i32, i32)>;
def : Plain<["ControlBarrier", "ControlBarrierArriveINTEL", "ControlBarrierWaitINTEL"], (fn void, i32, i32, i32)>;
def : Plain<["NamedBarrierInitialize"], (fn named_barrier_t, i32)>;
def : Plain<["MemoryNamedBarrier"], (fn void, named_barrier_t, i32, i32)>;
