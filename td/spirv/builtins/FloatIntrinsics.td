// LLVM's intrinsics for floats.

def rounds_to_nearest : Handler<"conversions", -1>;

// An operation under its three names. The constrained form adds promises about the floating-point environment, which
// never changes here, and SYCL's form asks for an accuracy, which the instruction's site keeps.
class FloatIntrinsic<string name, dag signature, dag lowering>
    : LlvmIntrinsic<[name, "experimental.constrained." # name, "fpbuiltin." # name],
                    !con(signature, (fn rest:$environment)), (seq (rounds_to_nearest $environment), lowering)>;

foreach name = ["acos", "acosh", "asin", "asinh", "atan", "atanh", "ceil", "cos", "cosh", "erf", "erfc", "exp", "exp2",
                "exp10", "expm1", "fabs", "floor", "log", "log2", "log10", "log1p", "rint", "round", "rsqrt", "sin",
                "sinh", "sqrt", "tan", "tanh", "trunc"] in
  def : FloatIntrinsic<name, UnaryFloat, (!cast<Instruction>("OpenCL_" # name) $x)>;
foreach name = ["nearbyint", "roundeven"] in
  def : FloatIntrinsic<name, UnaryFloat, (OpenCL_rint $x)>;
foreach name = ["atan2", "copysign", "hypot", "pow"] in
  def : FloatIntrinsic<name, BinaryFloat, (!cast<Instruction>("OpenCL_" # name) $x, $y)>;
foreach op = ["FAdd", "FSub", "FMul", "FDiv", "FRem", "MinNum", "MaxNum", "Minimum", "Maximum", "MinimumNum",
              "MaximumNum"] in
  def : FloatIntrinsic<!tolower(op), BinaryFloat, (!cast<GenericOp>("G_" # op) $x, $y)>;

def : FloatIntrinsic<"fma", TernaryFloat, (OpenCL_fma $x, $y, $z)>;
def : FloatIntrinsic<"fmuladd", TernaryFloat, (G_FMulAdd $x, $y, $z)>;
def : LlvmIntrinsic<["canonicalize"], UnaryFloat, (G_FMul $x, (like $x, 1))>;
def : LlvmIntrinsic<["is.fpclass"], (fn genbool, genF:$x, i32:$classes), (G_IsFpClass $x, (literal $classes))>;

// The exponent may have any width.
def : FloatIntrinsic<"ldexp", (fn genF, genF:$x, genI:$n),
                     (OpenCL_ldexp $x, (typed (gen i32), (convert $n, 1, 1, 1, DefaultRounding)))>;
def : FloatIntrinsic<"powi", (fn genF, genF:$x, I:$n),
                     (OpenCL_pown $x, (splat_like $x, (typed i32, (sign_extend $n))))>;

// Round to nearest, as `FLT_ROUNDS` numbers it.
def : LlvmIntrinsic<["get.rounding", "flt.rounds"], (fn i32), (seq 1)>;

//===-- Two results ---------------------------------------------------------------------------------------------===//

def : LlvmIntrinsic<["sincos"], (fn (pair genF, genF), genF:$x), (G_Construct (OpenCL_sin $x), (OpenCL_cos $x))>;
def : LlvmIntrinsic<["sincospi"], (fn (pair genF, genF), genF:$x), (G_Construct (OpenCL_sinpi $x), (OpenCL_cospi $x))>;
def : LlvmIntrinsic<["fpbuiltin.sincos"], (fn void, genF:$x, (ptr):$sine, (ptr):$cosine),
                    (seq (write $sine, (OpenCL_sin $x)), (write $cosine, (OpenCL_cos $x)))>;

// A whole number has no fraction, even if it is infinite.
def : LlvmIntrinsic<["modf"], (fn (pair genF, genF), genF:$x),
  (G_Construct (OpenCL_copysign (G_Select (G_FCmpOeq $x, (OpenCL_trunc $x)), (like $x, 0),
                                          (G_FSub $x, (OpenCL_trunc $x))),
                                $x),
               (OpenCL_trunc $x))>;

def fraction_and_exponent : Handler<"memory", 1>;
def : LlvmIntrinsic<["frexp"], (fn (pair genF, genI), genF:$x), (fraction_and_exponent $x)>;

//===-- Conversions and comparisons -----------------------------------------------------------------------------===//

foreach name = ["lrint", "llrint"] in
  def : FloatIntrinsic<name, (fn genI, genF:$x), (G_FpToSi (OpenCL_rint $x))>;
foreach name = ["lround", "llround"] in
  def : FloatIntrinsic<name, (fn genI, genF:$x), (G_FpToSi (OpenCL_round $x))>;

foreach op = ["FpToSi", "FpToUi"] in {
  def : Namesake<[!tolower(op) # ".sat", op # "Sat"], (fn genI, genF:$x), (with $x)>;
  def : Namesake<["experimental.constrained." # !tolower(op), op], (fn genI, genF:$x, any), (with $x)>;
}

// The rounding mode that a metadata string names.
def named_rounding : Handler<"conversions", 1>;

def : Namesake<["experimental.constrained.fpext", "FpExt"], (fn genG, genF:$x, any), (with $x)>;
def : LlvmIntrinsic<["fptrunc.round", "experimental.constrained.fptrunc"], (fn genG, genF:$x, any:$mode, rest),
                    (convert $x, 0, 0, 0, (named_rounding $mode))>;
foreach signed = [0, 1] in
  def : LlvmIntrinsic<["experimental.constrained." # !if(signed, "sitofp", "uitofp")],
                      (fn genF, genI:$x, any:$mode, any), (convert $x, signed, 0, 0, (named_rounding $mode))>;

def : LlvmIntrinsic<["convert.to.fp16"], (fn i16, F:$x), (reinterpret (typed f16, (G_FpTrunc $x)))>;
def : LlvmIntrinsic<["convert.from.fp16"], (fn F, i16:$x), (G_FpExt (typed f16, (reinterpret $x)))>;

def named_comparison : Handler<"conversions", 3>;
def : LlvmIntrinsic<["experimental.constrained.fcmp", "experimental.constrained.fcmps"],
                    (fn genbool, genF:$x, genF:$y, any:$predicate, any), (named_comparison $x, $y, $predicate)>;
