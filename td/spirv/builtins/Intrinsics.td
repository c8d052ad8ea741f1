// LLVM's intrinsics for integers, memory and control, and those that only inform the optimizer.

// A name in LLVM, and the generic operation that means the same.
class Namesake<list<string> names, dag signature, dag operands>
    : LlvmIntrinsic<[names[0]], signature, !setdagop(operands, !cast<GenericOp>("G_" # names[1]))>;

//===-- Integers ------------------------------------------------------------------------------------------------===//

foreach names = [["ctpop", "Ctpop"], ["bswap", "Bswap"], ["bitreverse", "BitReverse"]] in
  def : Namesake<names, (fn genI, genI:$x), (with $x)>;

// The flag only makes more results poison.
foreach names = [["abs", "Abs"], ["ctlz", "Ctlz"], ["cttz", "Cttz"]] in
  def : Namesake<names, (fn genI, genI:$x, bool), (with $x)>;

foreach names = [["fshl", "Fshl"], ["fshr", "Fshr"]] in
  def : Namesake<names, (fn genI, genI:$high, genI:$low, genI:$count), (with $high, $low, $count)>;

def carryless_product : Handler<"integers", 2>;
def : LlvmIntrinsic<["clmul"], (fn genI, genI:$x, genI:$y), (carryless_product $x, $y)>;

// (fixed_point $x, $y, $scale, SIGNED, SATURATE, DIVIDE)
def fixed_point : Handler<"integers", 6>;

foreach Sign = ["S", "U"] in {
  defvar sign = !tolower(Sign);
  foreach Op = ["Min", "Max"] in
    def : Namesake<[sign # !tolower(Op), Sign # Op], (fn genI, genI:$x, genI:$y), (with $x, $y)>;
  foreach Op = ["Add", "Sub", "Shl"] in
    def : Namesake<[sign # !tolower(Op) # ".sat", Sign # Op # "Sat"], (fn genI, genI:$x, genI:$y), (with $x, $y)>;
  foreach Op = ["Add", "Sub", "Mul"] in
    def : Namesake<[sign # !tolower(Op) # ".with.overflow", Sign # Op # "Overflow"],
                   (fn (pair genI, genbool), genI:$x, genI:$y), (with $x, $y)>;
  def : Namesake<[sign # "cmp", Sign # "Cmp"], (fn genJ, genI:$x, genI:$y), (with $x, $y)>;

  foreach divide = [0, 1] in
    foreach saturate = [0, 1] in
      def : LlvmIntrinsic<[sign # !if(divide, "div", "mul") # ".fix" # !if(saturate, ".sat", "")],
                          (fn genI, genI:$x, genI:$y, i32:$scale),
                          (fixed_point $x, $y, $scale, !if(!eq(Sign, "S"), 1, 0), saturate, divide)>;
}

//===-- Memory --------------------------------------------------------------------------------------------------===//

// (volatile_if $flag) marks the accesses that follow it.
def volatile_if : Handler<"memory", 1>;

foreach names = [["memcpy", "MemCopy"], ["memmove", "MemMove"]] in
  def : LlvmIntrinsic<[names[0]], (fn void, (ptr):$to, (ptr):$from, I:$bytes, bool:$volatile),
                      (seq (volatile_if $volatile), (!cast<GenericOp>("G_" # names[1]) $to, $from, $bytes))>;
def : LlvmIntrinsic<["memset"], (fn void, (ptr):$to, i8:$byte, I:$bytes, bool:$volatile),
                    (seq (volatile_if $volatile), (G_MemSet $to, $byte, $bytes))>;

def fill : Handler<"memory", 3>;
def : LlvmIntrinsic<["experimental.memset.pattern"], (fn void, (ptr):$to, A:$pattern, I:$count, bool:$volatile),
                    (seq (volatile_if $volatile), (fill $to, $pattern, $count))>;

// Up to LLVM 21, these took a size first.
foreach names = [["lifetime.start", "LifetimeStart"], ["lifetime.end", "LifetimeEnd"]] in {
  def : Namesake<names, (fn void, (ptr):$p), (with $p)>;
  def : Namesake<names, (fn void, i64, (ptr):$p), (with $p)>;
}

def : Namesake<["stacksave", "StackSave"], (fn (ptr)), (with)>;
def : Namesake<["stackrestore", "StackRestore"], (fn void, (ptr):$p), (with $p)>;
def : Namesake<["ptrmask", "PtrMask"], (fn A, A:$p, (gen I):$mask), (with $p, $mask)>;
def : LlvmIntrinsic<["load.relative"], (fn (ptr), (ptr):$table, I:$offset),
                    (advance $table, (typed i32, (read (advance $table, $offset))))>;

def : Namesake<["va_start", "VaStart"], (fn void, (ptr):$list), (with $list)>;
def : Namesake<["va_copy", "VaCopy"], (fn void, (ptr):$to, (ptr):$from), (with $to, $from)>;

def : LlvmIntrinsic<["trap", "ubsantrap"], (fn void, rest), (G_Trap)>;

//===-- Hints ---------------------------------------------------------------------------------------------------===//

def Expectable : UnionOf<[StandardInts, bool]>;
def HasExpectAssume : KernelExtension<"SPV_KHR_expect_assume">;
let When = HasExpectAssume in {
  def : LlvmIntrinsic<["assume", "spv.assume"], (fn void, bool:$condition), (OpAssumeTrueKHR $condition)>;
  def : LlvmIntrinsic<["expect", "spv.expect"], (fn Expectable, I:$x, I:$likely, rest), (OpExpectKHR $x, $likely)>;
}

def HasArithmeticFence : KernelExtension<"SPV_EXT_arithmetic_fence">;
let When = HasArithmeticFence in
  def : LlvmIntrinsic<["arithmetic.fence"], (fn genF, genF:$x), (OpArithmeticFenceEXT $x)>;

def : Namesake<["experimental.convergence.loop", "LoopToken"], (fn any), (with)>;

// These give their first argument.
def : LlvmIntrinsic<["expect", "spv.expect", "arithmetic.fence", "annotation", "ptr.annotation", "ssa.copy",
                     "launder.invariant.group", "strip.invariant.group", "threadlocal.address",
                     "preserve.static.offset"],
                    (fn A, A:$x, rest), (seq $x)>;

// These mean nothing on a device: there is no debugger to stop in, no profile, and no cache to manage.
def : LlvmIntrinsic<["assume", "spv.assume", "donothing", "sideeffect", "fake.use", "debugtrap", "prefetch", "pcmarker",
                     "clear_cache", "var.annotation", "codeview.annotation", "invariant.start", "invariant.end",
                     "experimental.noalias.scope.decl", "experimental.convergence", "pseudoprobe", "instrprof", "dbg",
                     "va_end", "stackprotector", "reloc.none", "xray.customevent", "xray.typedevent",
                     "x86.sse2.pause", "aarch64.isb", "aarch64.hint"],
                    (fn any, rest), (undefined)>;

// LLVM defines zero as the answer of a target that cannot tell.
def : LlvmIntrinsic<["is.constant", "readcyclecounter", "readsteadycounter", "returnaddress", "frameaddress",
                     "stackguard", "get.dynamic.area.offset"],
                    (fn any, rest), (zero)>;
def : LlvmIntrinsic<["allow.runtime.check", "allow.ubsan.check", "experimental.widenable.condition",
                     "public.type.test"],
                    (fn bool, rest), (zero_extend 1)>;
def : LlvmIntrinsic<["objectsize"], (fn I, (ptr), bool:$least, rest), (sign_extend (complement $least))>;
