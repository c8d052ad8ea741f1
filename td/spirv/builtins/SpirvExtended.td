// The extended instruction sets. Those of OpenCL.std that store a second result, and `printf`, share the records of
// their namesakes in OpenCL C.

//===-- OpenCL.std ----------------------------------------------------------------------------------------------===//

class Ocl<list<string> names, dag signature, list<dag> conditions = []>
    : Plain<!foreach(name, names, "ocl_" # name), signature, conditions>;

// As in OpenCL C, a scalar argument stands for a vector with it in every lane.
defvar eachF = (each F);
defvar eachZ = (each Z);
defvar each32 = (each i32);

def : Ocl<OclUnaryFloats # OclUnaryEstimates, (fn genF, eachF)>;
def : Ocl<OclBinaryFloats # OclBinaryEstimates, (fn genF, eachF, eachF)>;
def : Ocl<OclTernaryFloats, (fn genF, eachF, eachF, eachF)>;
def : Ocl<["ldexp", "pown", "rootn"], (fn genF, eachF, each32)>;
def : Ocl<["ilogb"], (fn (gen i32), eachF)>;
def : Ocl<["nan"], (fn genF, eachZ:$code), [(is_as_wide_as_result $code)]>;

def : Ocl<OclUnaryInts, (fn genZ, eachZ)>;
def : Ocl<OclBinaryInts, (fn genZ, eachZ, eachZ)>;
def : Ocl<OclTernaryInts, (fn genZ, eachZ, eachZ, eachZ)>;
def : Ocl<["s_mul24", "u_mul24"], (fn (gen i32), each32, each32)>;
def : Ocl<["s_mad24", "u_mad24"], (fn (gen i32), each32, each32, each32)>;
foreach width = [8, 16, 32] in {
  defvar Half = (each !cast<ExactType>("i" # width));
  def : Ocl<["s_upsample", "u_upsample"], (fn (gen !cast<ExactType>("i" # !mul(width, 2))), Half, Half)>;
}

defvar IsShort = [(has_lanes $x, 2, 3, 4)];
def : Ocl<["cross"], (fn (vec N, F), (vec N, F):$x, (vec N, F)), [(has_lanes $x, 3, 4)]>;
def : Ocl<["length", "fast_length"], (fn F, genF:$x), IsShort>;
def : Ocl<["distance", "fast_distance"], (fn F, genF:$x, genF), IsShort>;
def : Ocl<["normalize", "fast_normalize"], (fn genF, genF:$x), IsShort>;

def : Ocl<["bitselect"], (fn (gen V), (each V), (each V), (each V))>;
def : Ocl<["select"], (fn (gen V), (gen V), (gen V), genW:$mask), [(is_as_wide_as_result $mask)]>;

defvar CanShuffle = [(is_as_wide_as_result $mask), (has_lanes $x, 2, 4, 8, 16), (has_lanes $mask, 2, 4, 8, 16)];
def : Ocl<["shuffle"], (fn (vec N, V), (vec M, V):$x, (vec N, W):$mask), CanShuffle>;
def : Ocl<["shuffle2"], (fn (vec N, V), (vec M, V):$x, (vec M, V), (vec N, W):$mask), CanShuffle>;

// `operands` come before the offset and the pointer, and `literals` after them.
class OclAccess<string name, dag signature, dag operands, dag literals = (with)>
    : Friendly<["ocl_" # name], signature,
               !setdagop(!con(operands, (with (to_size $offset), $p), literals), !cast<Instruction>("OpenCL_" # name))>;

def : OclAccess<"vloadn", (fn (vec N, C), size_t:$offset, (ptr C):$p, rest), (with), (with N)>;
def : OclAccess<"vstoren", (fn void, (vec N, C):$data, size_t:$offset, (ptr mutable, C):$p), (with $data)>;
def : OclAccess<"vload_half", (fn F, size_t:$offset, (ptr f16):$p), (with)>;
foreach name = ["vload_halfn", "vloada_halfn"] in
  def : OclAccess<name, (fn (vec N, F), size_t:$offset, (ptr f16):$p, rest), (with), (with N)>;

def WideFloats : UnionOf<[f32, f64]>;
multiclass HalfStores<string name, dag Data> {
  defvar signature = (fn void, Data:$data, size_t:$offset, (ptr mutable, f16):$p);
  def : OclAccess<name, signature, (with $data)>;
  def : OclAccess<name # "_r", !con(signature, (fn i32:$rounding)), (with $data), (with $rounding)>;
}
defm : HalfStores<"vstore_half", (vec 0, WideFloats)>;
foreach name = ["vstore_halfn", "vstorea_halfn"] in
  defm : HalfStores<name, (vec N, WideFloats)>;

class Prefetch<SpaceSet spaces>
    : Ocl<["prefetch"], (fn void, (ptr spaces), size_t:$count), [(is_as_wide_as_addresses $count)]>;
def : Prefetch<device>;
let When = ForHostInput in
  def : Prefetch<private>;

//===-- GLSL.std.450 --------------------------------------------------------------------------------------------===//

class Glsl450<list<string> names, dag signature> : Plain<!foreach(name, names, "glsl_" # name), signature> {
  let When = ForVulkan;
}

defvar genH = (gen H);

def : Glsl450<GlslUnaryFloats # ["Normalize"], (fn genF, genF)>;
def : Glsl450<GlslBinaryFloats # ["Reflect"], (fn genF, genF, genF)>;
def : Glsl450<GlslTernaryFloats # ["FaceForward"], (fn genF, genF, genF, genF)>;
def : Glsl450<GlslUnaryShortFloats, (fn genH, genH)>;
def : Glsl450<["Atan2", "Pow"], (fn genH, genH, genH)>;
def : Glsl450<["Ldexp"], (fn genF, genF, genW)>;
def : Glsl450<["ModfStruct"], (fn (pair genF, genF), genF)>;
def : Glsl450<["FrexpStruct"], (fn (pair genF, (gen i32)), genF)>;

def : Glsl450<["SAbs", "SSign"], (fn genW, genW)>;
def : Glsl450<["UMin", "SMin", "UMax", "SMax"], (fn genW, genW, genW)>;
def : Glsl450<["UClamp", "SClamp"], (fn genW, genW, genW, genW)>;
def : Glsl450<["FindILsb", "FindSMsb", "FindUMsb"], (fn (gen i32), (gen i32))>;

multiclass Packing<list<string> names, ExactType Packed, dag Vector> {
  def : Glsl450<!foreach(name, names, "Pack" # name), (fn Packed, Vector)>;
  def : Glsl450<!foreach(name, names, "Unpack" # name), (fn Vector, Packed)>;
}
defm : Packing<["Snorm4x8", "Unorm4x8"], i32, (vec 4, f32)>;
defm : Packing<["Snorm2x16", "Unorm2x16", "Half2x16"], i32, (vec 2, f32)>;
defm : Packing<["Double2x32"], f64, (vec 2, i32)>;

def : Glsl450<["Length"], (fn F, genF)>;
def : Glsl450<["Distance"], (fn F, genF, genF)>;
def : Glsl450<["Cross"], (fn (vec 3, F), (vec 3, F), (vec 3, F))>;
def : Glsl450<["Refract"], (fn genF, genF, genF, Floats)>;

defvar SquareMatrix = (cols N, (vec N, F));
def : Glsl450<["Determinant"], (fn F, SquareMatrix)>;
def : Glsl450<["MatrixInverse"], (fn SquareMatrix, SquareMatrix)>;
