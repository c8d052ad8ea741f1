// The instructions of OpenCL.std for which Vulkan has one of GLSL.std.450 with the same operands.

#ifndef SPIRV_EQUIVALENTS_TD
#define SPIRV_EQUIVALENTS_TD

include "Machine.td"

class Equivalent<string from, string to> {
  Instruction From = !cast<Instruction>("OpenCL_" # from);
  Instruction To = !cast<Instruction>("GLSL_" # to);
  // Whether it keeps OpenCL's accuracy and special values. If not, it serves only shaders and fast maths.
  bit Faithful = true;
  // Whether it serves for doubles.
  bit Doubles = true;
}

def : Equivalent<"fabs", "FAbs">;
def : Equivalent<"fmin", "NMin">;
def : Equivalent<"fmax", "NMax">;
def : Equivalent<"fmin_common", "FMin">;
def : Equivalent<"fmax_common", "FMax">;
def : Equivalent<"fclamp", "NClamp">;
def : Equivalent<"step", "Step">;
def : Equivalent<"cross", "Cross">;
def : Equivalent<"fast_length", "Length">;
def : Equivalent<"fast_distance", "Distance">;
foreach prefix = ["", "half_", "native_"] in {
  def : Equivalent<prefix # "sqrt", "Sqrt">;
  def : Equivalent<prefix # "rsqrt", "InverseSqrt">;
}

let Doubles = false in {
  def : Equivalent<"ceil", "Ceil">;
  def : Equivalent<"floor", "Floor">;
  def : Equivalent<"trunc", "Trunc">;
  def : Equivalent<"rint", "RoundEven">;
  foreach prefix = ["", "half_", "native_"] in let Faithful = !ne(prefix, "") in {
    def : Equivalent<prefix # "sin", "Sin">;
    def : Equivalent<prefix # "cos", "Cos">;
    def : Equivalent<prefix # "tan", "Tan">;
    def : Equivalent<prefix # "exp", "Exp">;
    def : Equivalent<prefix # "exp2", "Exp2">;
    def : Equivalent<prefix # "log", "Log">;
    def : Equivalent<prefix # "log2", "Log2">;
    def : Equivalent<prefix # "powr", "Pow">;
  }
}

let Faithful = false in {
  def : Equivalent<"fma", "Fma">;
  def : Equivalent<"ldexp", "Ldexp">;
  def : Equivalent<"mix", "FMix">;
  def : Equivalent<"smoothstep", "SmoothStep">;
  def : Equivalent<"sign", "FSign">;
  def : Equivalent<"length", "Length">;
  def : Equivalent<"distance", "Distance">;
  def : Equivalent<"normalize", "Normalize">;
  def : Equivalent<"fast_normalize", "Normalize">;

  let Doubles = false in {
    def : Equivalent<"asin", "Asin">;
    def : Equivalent<"acos", "Acos">;
    def : Equivalent<"atan", "Atan">;
    def : Equivalent<"atan2", "Atan2">;
    def : Equivalent<"sinh", "Sinh">;
    def : Equivalent<"cosh", "Cosh">;
    def : Equivalent<"tanh", "Tanh">;
    def : Equivalent<"asinh", "Asinh">;
    def : Equivalent<"acosh", "Acosh">;
    def : Equivalent<"atanh", "Atanh">;
    def : Equivalent<"degrees", "Degrees">;
    def : Equivalent<"radians", "Radians">;
  }
}

#endif
