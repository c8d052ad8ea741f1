// The extended instruction set GLSL.std.450.

// The families whose operands all have the type of the result.
defvar GlslUnaryFloats = [
  "Round", "RoundEven", "Trunc", "FAbs", "FSign", "Floor", "Ceil", "Fract", "Sqrt", "InverseSqrt"];
defvar GlslUnaryShortFloats = [
  "Radians", "Degrees", "Sin", "Cos", "Tan", "Asin", "Acos", "Atan", "Sinh", "Cosh", "Tanh", "Asinh", "Acosh", "Atanh",
  "Exp", "Log", "Exp2", "Log2"];
defvar GlslBinaryFloats = ["FMin", "FMax", "NMin", "NMax", "Step"];
defvar GlslTernaryFloats = ["FClamp", "NClamp", "FMix", "SmoothStep", "Fma"];

let Set = Glsl in {
  // Floats.
  defm GLSL_ : LanewiseInstrs<(FloatReg FloatReg), GlslUnaryFloats # GlslUnaryShortFloats>;
  defm GLSL_ : LanewiseInstrs<(FloatReg FloatReg, FloatReg), GlslBinaryFloats # ["Atan2", "Pow"]>;
  defm GLSL_ : LanewiseInstrs<(FloatReg FloatReg, FloatReg, FloatReg), GlslTernaryFloats>;
  defm GLSL_ : LanewiseInstrs<(FloatReg FloatReg, IntReg), ["Ldexp"]>;
  defm GLSL_ : PureInstrs<(ObjectReg FloatReg), ["ModfStruct", "FrexpStruct"]>;
  defm GLSL_ : EffectfulInstrs<(FloatReg FloatReg, PointerReg), ["Modf", "Frexp"]>;

  // Integers.
  defm GLSL_ : LanewiseInstrs<(IntReg IntReg), ["SAbs", "SSign", "FindILsb", "FindSMsb", "FindUMsb"]>;
  defm GLSL_ : LanewiseInstrs<(IntReg IntReg, IntReg), ["UMin", "SMin", "UMax", "SMax"]>;
  defm GLSL_ : LanewiseInstrs<(IntReg IntReg, IntReg, IntReg), ["UClamp", "SClamp", "IMix"]>;

  // Packing.
  defm GLSL_ : PureInstrs<(IntScalarReg FloatVectorReg), [
    "PackSnorm4x8", "PackUnorm4x8", "PackSnorm2x16", "PackUnorm2x16", "PackHalf2x16"]>;
  defm GLSL_ : PureInstrs<(FloatVectorReg IntScalarReg), [
    "UnpackSnorm4x8", "UnpackUnorm4x8", "UnpackSnorm2x16", "UnpackUnorm2x16", "UnpackHalf2x16"]>;
  defm GLSL_ : PureInstrs<(FloatScalarReg IntVectorReg), ["PackDouble2x32"]>;
  defm GLSL_ : PureInstrs<(IntVectorReg FloatScalarReg), ["UnpackDouble2x32"]>;

  // Geometry and matrices.
  defm GLSL_ : PureInstrs<(FloatScalarReg FloatReg), ["Length"]>;
  defm GLSL_ : PureInstrs<(FloatScalarReg FloatReg, FloatReg), ["Distance"]>;
  defm GLSL_ : PureInstrs<(FloatVectorReg FloatVectorReg, FloatVectorReg), ["Cross"]>;
  defm GLSL_ : PureInstrs<(FloatReg FloatReg), ["Normalize"]>;
  defm GLSL_ : PureInstrs<(FloatReg FloatReg, FloatReg), ["Reflect"]>;
  defm GLSL_ : PureInstrs<(FloatReg FloatReg, FloatReg, FloatReg), ["FaceForward"]>;
  defm GLSL_ : PureInstrs<(FloatReg FloatReg, FloatReg, FloatScalarReg), ["Refract"]>;
  defm GLSL_ : PureInstrs<(FloatScalarReg ObjectReg), ["Determinant"]>;
  defm GLSL_ : PureInstrs<(ObjectReg ObjectReg), ["MatrixInverse"]>;

  // Interpolation.
  defm GLSL_ : PureInstrs<(FloatReg PointerReg), ["InterpolateAtCentroid"]>;
  defm GLSL_ : PureInstrs<(FloatReg PointerReg, IntScalarReg), ["InterpolateAtSample"]>;
  defm GLSL_ : PureInstrs<(FloatReg PointerReg, FloatVectorReg), ["InterpolateAtOffset"]>;
}
