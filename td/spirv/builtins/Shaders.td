// The `llvm.spv.*` intrinsics of HLSL. Those for resources are left to the shader lowering.

class ShaderIntrinsic<string name, dag signature, dag lowering> : LlvmIntrinsic<["spv." # name], signature, lowering>;

// An instruction of GLSL.std.450 on Vulkan, and something else on OpenCL.
multiclass Portable<string name, dag signature, dag on_vulkan, dag on_opencl> {
  let When = ForVulkan in
    def : ShaderIntrinsic<name, signature, on_vulkan>;
  def : ShaderIntrinsic<name, signature, on_opencl>;
}

// The two instruction sets take the same operands.
multiclass InBothSets<string name, string glsl, string opencl, dag signature, dag operands>
    : Portable<name, signature, !setdagop(operands, !cast<Instruction>("GLSL_" # glsl)),
               !setdagop(operands, !cast<Instruction>("OpenCL_" # opencl))>;

foreach names = [["degrees", "Degrees"], ["radians", "Radians"], ["normalize", "Normalize"],
                 ["rsqrt", "InverseSqrt"]] in
  defm : InBothSets<names[0], names[1], names[0], UnaryFloat, (with $x)>;
foreach names = [["cross", "Cross"], ["step", "Step"]] in
  defm : InBothSets<names[0], names[1], names[0], BinaryFloat, (with $x, $y)>;
foreach names = [["lerp", "FMix", "mix"], ["smoothstep", "SmoothStep", "smoothstep"], ["nclamp", "NClamp", "fclamp"]] in
  defm : InBothSets<names[0], names[1], names[2], TernaryFloat, (with $x, $y, $z)>;
defm : InBothSets<"saturate", "NClamp", "fclamp", UnaryFloat, (with $x, (like $x, 0), (like $x, 1))>;
defm : InBothSets<"length", "Length", "length", (fn F, genF:$x), (with $x)>;
defm : InBothSets<"distance", "Distance", "distance", (fn F, genF:$x, genF:$y), (with $x, $y)>;
defm : Portable<"frac", UnaryFloat, (GLSL_Fract $x), (G_FSub $x, (OpenCL_floor $x))>;

// HLSL's clamp is defined for crossed limits too.
foreach Sign = ["S", "U"] in
  def : ShaderIntrinsic<!tolower(Sign) # "clamp", (fn genI, genI:$x, genI:$low, genI:$high),
    (!cast<GenericOp>("G_" # Sign # "Min") (!cast<GenericOp>("G_" # Sign # "Max") $x, $low), $high)>;

let When = ForVulkan in {
  def : ShaderIntrinsic<"reflect", BinaryFloat, (GLSL_Reflect $x, $y)>;
  def : ShaderIntrinsic<"refract", (fn genF, genF:$x, genF:$normal, G:$ratio), (GLSL_Refract $x, $normal, $ratio)>;
  def : ShaderIntrinsic<"faceforward", TernaryFloat, (GLSL_FaceForward $x, $y, $z)>;
  def : ShaderIntrinsic<"unpackhalf2x16", (fn (vec 2, f32), i32:$x), (GLSL_UnpackHalf2x16 $x)>;
}

def : ShaderIntrinsic<"isinf", (fn genbool, genF:$x), (OpIsInf $x)>;
def : ShaderIntrinsic<"isnan", (fn genbool, genF:$x), (OpIsNan $x)>;

def sign_from : Fragment<(with $positive, $negative),
  (G_Sub (typed (gen i32), (zero_extend $positive)), (typed (gen i32), (zero_extend $negative)))>;
def : ShaderIntrinsic<"sign", (fn (gen i32), genI:$x), (sign_from (G_ICmpSgt $x, (like $x, 0)), (is_negative $x))>;
def : ShaderIntrinsic<"sign", (fn (gen i32), genF:$x),
                      (sign_from (G_FCmpOgt $x, (like $x, 0)), (G_FCmpOlt $x, (like $x, 0)))>;

def is_nonzero_float : Fragment<(with $x), (G_FCmpUne $x, (like $x, 0))>;
foreach names = [["all", "G_ReduceAnd"], ["any", "G_ReduceOr"]] in {
  defvar reduce = !cast<GenericOp>(names[1]);
  def : ShaderIntrinsic<names[0], (fn bool, I:$x), (is_nonzero $x)>;
  def : ShaderIntrinsic<names[0], (fn bool, F:$x), (is_nonzero_float $x)>;
  def : ShaderIntrinsic<names[0], (fn bool, (vec N, I):$x), (reduce (is_nonzero $x))>;
  def : ShaderIntrinsic<names[0], (fn bool, (vec N, F):$x), (reduce (is_nonzero_float $x))>;
}

def : ShaderIntrinsic<"fdot", (fn F, (vec 1, F):$x, (vec 1, F):$y), (G_FMul (lane $x, 0), (lane $y, 0))>;
def : ShaderIntrinsic<"fdot", (fn F, (vec N, F):$x, (vec N, F):$y), (OpDot $x, $y)>;
def : LlvmIntrinsic<["spv.sdot", "spv.udot"], (fn I, (vec N, I):$x, (vec N, I):$y), (integer_dot $x, $y)>;
foreach names = [["i8", "signed_bytes"], ["u8", "unsigned_bytes"]] in {
  defvar bytes = !cast<Fragment>(names[1]);
  def : ShaderIntrinsic<"dot4add." # names[0] # "packed", (fn i32, i32:$sum, i32:$x, i32:$y),
                        (G_Add $sum, (integer_dot (bytes $x), (bytes $y)))>;
}

// The place of a bit, counted from the lowest, or -1 if there is none.
def each_to_i32 : Fragment<(with $x), (typed (gen i32), (zero_extend $x))>;
def highest_bit : Fragment<(with $x),
  (G_Sub (splat_like $x, (G_Sub (bit_width $x), 1)), (each_to_i32 (G_Ctlz $x)))>;
defvar FindBit = (fn (gen i32), genI:$x);
def : ShaderIntrinsic<"firstbituhigh", FindBit, (highest_bit $x)>;
def : ShaderIntrinsic<"firstbitshigh", FindBit, (highest_bit (G_Select (is_negative $x), (complement $x), $x))>;
def : ShaderIntrinsic<"firstbitlow", FindBit,
                      (G_Select (is_nonzero $x), (each_to_i32 (G_Cttz $x)), (splat_like $x, -1))>;

//===-- Waves and groups ----------------------------------------------------------------------------------------===//

def : ShaderIntrinsic<"wave.all", (fn bool, bool:$x), (OpGroupNonUniformAll InSubgroup, $x)>;
def : ShaderIntrinsic<"wave.any", (fn bool, bool:$x), (OpGroupNonUniformAny InSubgroup, $x)>;
def : ShaderIntrinsic<"wave.ballot", (fn Ballot, bool:$x), (OpGroupNonUniformBallot InSubgroup, $x)>;
def : ShaderIntrinsic<"wave.is.first.lane", (fn bool), (OpGroupNonUniformElect InSubgroup)>;
def : ShaderIntrinsic<"wave.readlane", Exchange, (OpGroupNonUniformShuffle InSubgroup, $x, $lane)>;
def : ShaderIntrinsic<"wave.active.countbits", (fn i32, bool:$x),
  (OpGroupNonUniformBallotBitCount InSubgroup, GroupKind<"Reduce">,
                                   (typed Ballot, (OpGroupNonUniformBallot InSubgroup, $x)))>;

foreach combiner = [Combiner<"sum", W, "IAdd">, Combiner<"sum", F, "FAdd">,
                    Combiner<"min", W, "SMin">, Combiner<"umin", W, "UMin">, Combiner<"min", F, "FMin">,
                    Combiner<"max", W, "SMax">, Combiner<"umax", W, "UMax">, Combiner<"max", F, "FMax">] in
  def : ShaderIntrinsic<"wave.reduce." # combiner.Stem, (fn (gen combiner.Type), (gen combiner.Type):$x),
    (!cast<Instruction>("OpGroupNonUniform" # combiner.Op) InSubgroup, GroupKind<"Reduce">, $x)>;

defvar CLK_LOCAL_MEM_FENCE = 1;
def : ShaderIntrinsic<"group.memory.barrier.with.group.sync", (fn void),
  (OpControlBarrier InWorkgroup, InWorkgroup, (memory_semantics CLK_LOCAL_MEM_FENCE, order_acq_rel))>;

//===-- Pixels --------------------------------------------------------------------------------------------------===//

// Derivatives exist for 32 bits only.
foreach names = [["ddx", "DPdx"], ["ddy", "DPdy"], ["ddx.coarse", "DPdxCoarse"], ["ddy.coarse", "DPdyCoarse"],
                 ["ddx.fine", "DPdxFine"], ["ddy.fine", "DPdyFine"], ["fwidth", "Fwidth"]] in
  def : ShaderIntrinsic<names[0], UnaryFloat,
    (convert (!cast<Instruction>("Op" # names[1]) (typed (gen f32), (convert $x, 0, 0, 0, DefaultRounding))),
             0, 0, 0, DefaultRounding)>;

def discard : Handler<"work_items", 0>;
def : ShaderIntrinsic<"discard", (fn void), (discard)>;
