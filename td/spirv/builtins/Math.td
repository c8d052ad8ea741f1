// The maths, common, geometric and relational functions of OpenCL C, and the C maths library.

defvar UnaryFloat = (fn genF, genF:$x);
defvar BinaryFloat = (fn genF, genF:$x, genF:$y);
defvar TernaryFloat = (fn genF, genF:$x, genF:$y, genF:$z);

defvar UnaryLibm = ["acos", "acosh", "asin", "asinh", "atan", "atanh", "cbrt", "ceil", "cos", "cosh", "erf", "erfc",
                    "exp", "exp2", "exp10", "expm1", "fabs", "floor", "lgamma", "log", "log2", "log10", "log1p", "logb",
                    "rint", "round", "sin", "sinh", "sqrt", "tan", "tanh", "tgamma", "trunc"];
defvar BinaryLibm = ["atan2", "copysign", "fdim", "fmax", "fmin", "fmod", "hypot", "nextafter", "pow", "remainder"];

foreach name = !listconcat(UnaryLibm, ["acospi", "asinpi", "atanpi", "cospi", "sinpi", "tanpi", "rsqrt", "degrees",
                                       "radians", "sign", "normalize", "fast_normalize"]) in
  def : OpenClC<[name], UnaryFloat, (!cast<Instruction>("OpenCL_" # name) $x)>;

foreach name = !listconcat(BinaryLibm, ["atan2pi", "maxmag", "minmag", "powr", "step", "cross"]) in
  def : OpenClC<[name], BinaryFloat, (!cast<Instruction>("OpenCL_" # name) $x, $y)>;

foreach name = ["fma", "mad", "mix", "smoothstep"] in
  def : OpenClC<[name], TernaryFloat, (!cast<Instruction>("OpenCL_" # name) $x, $y, $z)>;

foreach prefix = ["half_", "native_"] in {
  foreach name = ["cos", "exp", "exp2", "exp10", "log", "log2", "log10", "recip", "rsqrt", "sin", "sqrt", "tan"] in
    def : OpenClC<[prefix # name], UnaryFloat, (!cast<Instruction>("OpenCL_" # prefix # name) $x)>;
  foreach name = ["divide", "powr"] in
    def : OpenClC<[prefix # name], BinaryFloat, (!cast<Instruction>("OpenCL_" # prefix # name) $x, $y)>;
}

foreach name = ["ldexp", "pown", "rootn"] in
  def : OpenClC<[name], (fn genF, genF:$x, (gen i32):$n), (!cast<Instruction>("OpenCL_" # name) $x, $n)>;

def : OpenClC<["ilogb"], (fn (gen i32), genF:$x), (OpenCL_ilogb $x)>;
def : OpenClC<["nan"], (fn genF, genI:$code), (OpenCL_nan $code)>;
def : OpenClC<["max"], BinaryFloat, (OpenCL_fmax_common $x, $y)>;
def : OpenClC<["min"], BinaryFloat, (OpenCL_fmin_common $x, $y)>;
def : OpenClC<["clamp"], TernaryFloat, (OpenCL_fclamp $x, $y, $z)>;

// A scalar argument stands for a vector with it in every lane.
foreach names = [["fmax", "fmax"], ["fmin", "fmin"], ["max", "fmax_common"], ["min", "fmin_common"]] in
  def : OpenClC<[names[0]], (fn genF, genF:$x, F:$y),
                (!cast<Instruction>("OpenCL_" # names[1]) $x, (splat_like $x, $y))>;
def : OpenClC<["ldexp"], (fn genF, genF:$x, i32:$n), (OpenCL_ldexp $x, (splat_like $x, $n))>;
def : OpenClC<["clamp"], (fn genF, genF:$x, F:$low, F:$high),
              (OpenCL_fclamp $x, (splat_like $x, $low), (splat_like $x, $high))>;
def : OpenClC<["mix"], (fn genF, genF:$x, genF:$y, F:$share), (OpenCL_mix $x, $y, (splat_like $x, $share))>;
def : OpenClC<["step"], (fn genF, F:$edge, genF:$x), (OpenCL_step (splat_like $x, $edge), $x)>;
def : OpenClC<["smoothstep"], (fn genF, F:$low, F:$high, genF:$x),
              (OpenCL_smoothstep (splat_like $x, $low), (splat_like $x, $high), $x)>;

// A second result goes through a pointer.
foreach name = ["fract", "modf", "sincos"] in
  def : OpenClC<[name, "__spirv_ocl_" # name], (fn genF, genF:$x, (ptr mutable, genF):$second),
                (!cast<Instruction>("OpenCL_" # name) $x, $second)>;
foreach name = ["frexp", "lgamma_r"] in
  def : OpenClC<[name, "__spirv_ocl_" # name], (fn genF, genF:$x, (ptr mutable, (gen i32)):$second),
                (!cast<Instruction>("OpenCL_" # name) $x, $second)>;
def : OpenClC<["remquo", "__spirv_ocl_remquo"], (fn genF, genF:$x, genF:$y, (ptr mutable, (gen i32)):$quotient),
              (OpenCL_remquo $x, $y, $quotient)>;

//===-- Geometry ------------------------------------------------------------------------------------------------===//

def : OpenClC<["dot"], (fn F, F:$x, F:$y), (G_FMul $x, $y)>;
def : OpenClC<["dot"], (fn F, (vec N, F):$x, (vec N, F):$y), (OpDot $x, $y)>;

foreach prefix = ["", "fast_"] in {
  def : OpenClC<[prefix # "length"], (fn F, genF:$x), (!cast<Instruction>("OpenCL_" # prefix # "length") $x)>;
  def : OpenClC<[prefix # "distance"], (fn F, genF:$x, genF:$y),
                (!cast<Instruction>("OpenCL_" # prefix # "distance") $x, $y)>;
}

//===-- Relations -----------------------------------------------------------------------------------------------===//

// Each by its names in OpenCL C and in SPIR-V. SYCL declares the latter with integer results too.
foreach names = [["isequal", "FOrdEqual", "Oeq"], ["isnotequal", "FUnordNotEqual", "Une"],
                 ["isgreater", "FOrdGreaterThan", "Ogt"], ["isgreaterequal", "FOrdGreaterThanEqual", "Oge"],
                 ["isless", "FOrdLessThan", "Olt"], ["islessequal", "FOrdLessThanEqual", "Ole"],
                 ["islessgreater", "LessOrGreater", "One"], ["isordered", "Ordered", "Ord"],
                 ["isunordered", "Unordered", "Uno"]] in
  def : OpenClC<[names[0], "__spirv_" # names[1]], (fn genI, genF:$x, genF:$y),
                (truth (!cast<GenericOp>("G_FCmp" # names[2]) $x, $y))>;

foreach names = [["isfinite", "IsFinite"], ["isinf", "IsInf"], ["isnan", "IsNan"], ["isnormal", "IsNormal"],
                 ["signbit", "SignBitSet"]] in {
  defvar test = !cast<Instruction>("Op" # names[1]);
  // The instructions take no `bfloat`, whose classes are those of the `float` that it extends to.
  def : Overload<["__spirv_" # names[1]], (fn genI, (gen bf16):$x),
                 (truth (typed genbool, (test (typed (gen f32), (G_FpExt $x)))))>;
  def : OpenClC<[names[0], "__spirv_" # names[1]], (fn genI, genF:$x), (truth (typed genbool, (test $x)))>;
}

def : OpenClC<["any", "all"], (fn I, W:$x), (truth (is_negative $x))>;
def : OpenClC<["any"], (fn I, (vec N, W):$x), (truth (G_ReduceOr (is_negative $x)))>;
def : OpenClC<["all"], (fn I, (vec N, W):$x), (truth (G_ReduceAnd (is_negative $x)))>;

def : OpenClC<["bitselect"], (fn genT, genT:$x, genT:$y, genT:$mask), (OpenCL_bitselect $x, $y, $mask)>;
def : OpenClC<["select"], (fn genT, genT:$x, genT:$y, genW:$mask), (OpenCL_select $x, $y, $mask)>;

def : OpenClC<["shuffle"], (fn (vec N, T), (vec M, T):$x, (vec N, W):$mask), (OpenCL_shuffle $x, $mask)>;
def : OpenClC<["shuffle2"], (fn (vec N, T), (vec M, T):$x, (vec M, T):$y, (vec N, W):$mask),
              (OpenCL_shuffle2 $x, $y, $mask)>;

//===-- The C library -------------------------------------------------------------------------------------------===//

foreach name = UnaryLibm in
  def : Libm<[name], (fn F, F:$x), (!cast<Instruction>("OpenCL_" # name) $x)>;
foreach name = BinaryLibm in
  def : Libm<[name], (fn F, F:$x, F:$y), (!cast<Instruction>("OpenCL_" # name) $x, $y)>;

def : Libm<["nearbyint", "roundeven"], (fn F, F:$x), (OpenCL_rint $x)>;
def : Libm<["lrint", "llrint"], (fn I, F:$x), (G_FpToSi (OpenCL_rint $x))>;
def : Libm<["lround", "llround"], (fn I, F:$x), (G_FpToSi (OpenCL_round $x))>;
def : Libm<["fma"], (fn F, F:$x, F:$y, F:$z), (OpenCL_fma $x, $y, $z)>;
def : Libm<["ilogb"], (fn i32, F:$x), (OpenCL_ilogb $x)>;
def : Libm<["ldexp", "scalbn"], (fn F, F:$x, i32:$n), (OpenCL_ldexp $x, $n)>;
def : Libm<["frexp"], (fn F, F:$x, (ptr i32):$exponent), (OpenCL_frexp $x, $exponent)>;
def : Libm<["modf"], (fn F, F:$x, (ptr F):$whole), (OpenCL_modf $x, $whole)>;
def : Libm<["remquo"], (fn F, F:$x, F:$y, (ptr i32):$quotient), (OpenCL_remquo $x, $y, $quotient)>;
def : Libm<["sincos"], (fn void, F:$x, (ptr):$sine, (ptr):$cosine),
           (seq (write $sine, (OpenCL_sin $x)), (write $cosine, (OpenCL_cos $x)))>;

let When = ForHostInput in
  def : Overload<["lgamma_r", "lgammaf_r"], (fn F, F:$x, (ptr i32):$sign), (OpenCL_lgamma_r $x, $sign)>;
