// The extended instruction set OpenCL.std.

// The families whose operands all have the type of the result.
defvar OclUnaryFloats = [
  "acos", "acosh", "acospi", "asin", "asinh", "asinpi", "atan", "atanh", "atanpi", "cbrt", "ceil", "cos", "cosh",
  "cospi", "erfc", "erf", "exp", "exp2", "exp10", "expm1", "fabs", "floor", "lgamma", "log", "log2", "log10", "log1p",
  "logb", "rint", "round", "rsqrt", "sin", "sinh", "sinpi", "sqrt", "tan", "tanh", "tanpi", "tgamma", "trunc",
  "degrees", "radians", "sign"];
defvar OclBinaryFloats = [
  "atan2", "atan2pi", "copysign", "fdim", "fmax", "fmin", "fmod", "hypot", "maxmag", "minmag", "nextafter", "pow",
  "powr", "remainder", "fmax_common", "fmin_common", "step"];
defvar OclTernaryFloats = ["fma", "mad", "fclamp", "mix", "smoothstep"];
defvar OclUnaryEstimates = [
  "half_cos", "half_exp", "half_exp2", "half_exp10", "half_log", "half_log2", "half_log10", "half_recip",
  "half_rsqrt", "half_sin", "half_sqrt", "half_tan", "native_cos", "native_exp", "native_exp2", "native_exp10",
  "native_log", "native_log2", "native_log10", "native_recip", "native_rsqrt", "native_sin", "native_sqrt",
  "native_tan"];
defvar OclBinaryEstimates = ["half_divide", "half_powr", "native_divide", "native_powr"];
defvar OclUnaryInts = ["s_abs", "u_abs", "clz", "ctz", "popcount"];
defvar OclBinaryInts = [
  "s_abs_diff", "u_abs_diff", "s_add_sat", "u_add_sat", "s_sub_sat", "u_sub_sat", "s_hadd", "u_hadd", "s_rhadd",
  "u_rhadd", "s_max", "u_max", "s_min", "u_min", "s_mul_hi", "u_mul_hi", "rotate"];
defvar OclTernaryInts = ["s_clamp", "u_clamp", "s_mad_hi", "u_mad_hi", "s_mad_sat", "u_mad_sat"];

let Set = OpenCl in {
  // Floats.
  defm OpenCL_ : LanewiseInstrs<(FloatReg FloatReg), OclUnaryFloats>;
  defm OpenCL_ : LanewiseInstrs<(FloatReg FloatReg, FloatReg), OclBinaryFloats>;
  defm OpenCL_ : LanewiseInstrs<(FloatReg FloatReg, FloatReg, FloatReg), OclTernaryFloats>;
  defm OpenCL_ : LanewiseInstrs<(FloatReg FloatReg, IntReg), ["ldexp", "pown", "rootn"]>;
  defm OpenCL_ : LanewiseInstrs<(IntReg FloatReg), ["ilogb"]>;
  defm OpenCL_ : LanewiseInstrs<(FloatReg IntReg), ["nan"]>;

  // Floats, with less precision.
  defm OpenCL_ : LanewiseInstrs<(FloatReg FloatReg), OclUnaryEstimates>;
  defm OpenCL_ : LanewiseInstrs<(FloatReg FloatReg, FloatReg), OclBinaryEstimates>;

  // Floats, with a second result stored through a pointer.
  defm OpenCL_ : EffectfulInstrs<(FloatReg FloatReg, PointerReg), ["fract", "frexp", "lgamma_r", "modf", "sincos"]>;
  defm OpenCL_ : EffectfulInstrs<(FloatReg FloatReg, FloatReg, PointerReg), ["remquo"]>;

  // Geometry.
  defm OpenCL_ : PureInstrs<(FloatVectorReg FloatVectorReg, FloatVectorReg), ["cross"]>;
  defm OpenCL_ : PureInstrs<(FloatScalarReg FloatReg), ["length", "fast_length"]>;
  defm OpenCL_ : PureInstrs<(FloatScalarReg FloatReg, FloatReg), ["distance", "fast_distance"]>;
  defm OpenCL_ : PureInstrs<(FloatReg FloatReg), ["normalize", "fast_normalize"]>;

  // Integers.
  defm OpenCL_ : LanewiseInstrs<(IntReg IntReg), OclUnaryInts>;
  defm OpenCL_ : LanewiseInstrs<(IntReg IntReg, IntReg), OclBinaryInts>;
  defm OpenCL_ : LanewiseInstrs<(IntReg IntReg, IntReg), ["s_mul24", "u_mul24", "s_upsample", "u_upsample"]>;
  defm OpenCL_ : LanewiseInstrs<(IntReg IntReg, IntReg, IntReg), OclTernaryInts # ["s_mad24", "u_mad24"]>;

  // Choosing. `select` is not lanewise: it tests a scalar for zero, but a lane by its top bit.
  defm OpenCL_ : LanewiseInstrs<(NumberReg NumberReg, NumberReg, NumberReg), ["bitselect"]>;
  defm OpenCL_ : PureInstrs<(NumberReg NumberReg, NumberReg, IntReg), ["select"]>;
  defm OpenCL_ : PureInstrs<(VectorReg VectorReg, IntVectorReg), ["shuffle"]>;
  defm OpenCL_ : PureInstrs<(VectorReg VectorReg, VectorReg, IntVectorReg), ["shuffle2"]>;

  // Memory.
  defm OpenCL_ : EffectfulInstrs<(VectorReg IntScalarReg, PointerReg, Imm), ["vloadn"]>;
  defm OpenCL_ : EffectfulInstrs<(FloatScalarReg IntScalarReg, PointerReg), ["vload_half"]>;
  defm OpenCL_ : EffectfulInstrs<(FloatReg IntScalarReg, PointerReg, Imm), ["vload_halfn", "vloada_halfn"]>;
  defm OpenCL_ : EffectfulInstrs<(AnyReg VectorReg, IntScalarReg, PointerReg), ["vstoren"]>;
  defm OpenCL_ : EffectfulInstrs<(AnyReg FloatReg, IntScalarReg, PointerReg), [
    "vstore_half", "vstore_halfn", "vstorea_halfn"]>;
  defm OpenCL_ : EffectfulInstrs<(AnyReg FloatReg, IntScalarReg, PointerReg, Imm), [
    "vstore_half_r", "vstore_halfn_r", "vstorea_halfn_r"]>;
  defm OpenCL_ : EffectfulInstrs<(AnyReg PointerReg, IntScalarReg), ["prefetch"]>;
  defm OpenCL_ : EffectfulInstrs<(IntScalarReg PointerReg, ValueReg), ["printf"]>;
}
