// The `__spirv_*` functions that are more than their instruction with the arguments as its operands.
// For the others, see SpirvTypes.td.

class Friendly<list<string> names, dag signature, dag lowering>
    : Overload<!foreach(name, names, "__spirv_" # name), signature, lowering>;

def specialization_constant : Handler<"values", 2>;
def : Friendly<["SpecConstant"], (fn T, i32:$id, T:$default), (specialization_constant $id, $default)>;
def : Friendly<["SpecConstant"], (fn bool, i32:$id, I:$default), (specialization_constant $id, (is_nonzero $default))>;

def composite : Handler<"values", -1>;
def : Friendly<["CompositeConstruct"], (fn (mat T), T:$x), (OpCompositeConstruct $x)>;
def : Friendly<["SpecConstantComposite"], (fn A, rest:$members), (composite $members)>;

// SYCL passes vectors of bools as vectors of integers.
def : Friendly<["Any"], (fn I, (vec N, J):$x), (truth (G_ReduceOr (is_nonzero $x)))>;
def : Friendly<["All"], (fn I, (vec N, J):$x), (truth (G_ReduceAnd (is_nonzero $x)))>;
foreach names = [["FOrdNotEqual", "One"], ["FUnordEqual", "Ueq"], ["FUnordLessThan", "Ult"], ["FUnordGreaterThan", "Ugt"],
                 ["FUnordLessThanEqual", "Ule"], ["FUnordGreaterThanEqual", "Uge"]] in
  def : Friendly<[names[0]], (fn genI, genF:$x, genF:$y), (truth (!cast<GenericOp>("G_FCmp" # names[1]) $x, $y))>;
foreach name = ["GroupAll", "GroupAny", "GroupNonUniformAll", "GroupNonUniformAny"] in
  def : Friendly<[name], (fn I, i32:$scope, J:$x),
                 (truth (typed bool, (!cast<Instruction>("Op" # name) $scope, (is_nonzero $x))))>;
foreach op = ["And", "Or", "Xor"] in
  foreach name = ["GroupLogical" # op # "KHR", "GroupNonUniformLogical" # op] in
    def : Friendly<[name], (fn W, i32:$scope, i32:$kind, W:$x),
                   (truth (typed bool, (!cast<Instruction>("Op" # name) $scope, $kind, (is_nonzero $x))))>;
def : Friendly<["Select"], (fn A, genI:$condition, A:$x, A:$y), (G_Select (is_nonzero $condition), $x, $y)>;

//===-- Conversions, whose names may end in `_sat` and a rounding mode ------------------------------------------===//

def stated_saturation : Handler<"conversions", 0>;
def stated_rounding : Handler<"conversions", 0>;

class FriendlyConversion<string name, dag From, dag To, int from_signed, int to_signed>
    : Friendly<[name], (fn To, From:$x), (convert $x, from_signed, to_signed, (stated_saturation), (stated_rounding))>;

def : FriendlyConversion<"ConvertFToU", genF, genI, 0, 0>;
def : FriendlyConversion<"ConvertFToS", genF, genI, 0, 1>;
def : FriendlyConversion<"ConvertUToF", genI, genF, 0, 0>;
def : FriendlyConversion<"ConvertSToF", genI, genF, 1, 0>;
def : FriendlyConversion<"UConvert", genI, genJ, 0, 0>;
def : FriendlyConversion<"SConvert", genI, genJ, 1, 1>;
def : FriendlyConversion<"FConvert", genF, genG, 0, 0>;
def : Friendly<["SatConvertSToU"], (fn genJ, genI:$x), (convert $x, 1, 0, 1, DefaultRounding)>;
def : Friendly<["SatConvertUToS"], (fn genJ, genI:$x), (convert $x, 0, 1, 1, DefaultRounding)>;

//===-- Pointers, whose pointees follow from the other operands -------------------------------------------------===//

def : Friendly<["Load"], (fn A, (ptr):$p), (read $p)>;
def : Friendly<["Store"], (fn void, (ptr):$p, A:$x), (write $p, $x)>;
def : Friendly<["Load"], (fn A, (ptr A):$p, rest:$access), (OpLoad $p, $access)>;
def : Friendly<["Store"], (fn void, (ptr A):$p, A:$x, rest:$access), (OpStore $p, $x, $access)>;
def : Friendly<["PtrEqual"], (fn bool, A:$x, A:$y), (G_ICmpEq $x, $y)>;
def : Friendly<["PtrNotEqual"], (fn bool, A:$x, A:$y), (G_ICmpNe $x, $y)>;
def : Friendly<["GenericCastToPtr"], (fn (ptr), (ptr generic):$p, rest), (G_AddrSpaceCast $p)>;
def : Friendly<["PtrCastToGeneric"], (fn (ptr generic), (ptr):$p), (G_AddrSpaceCast $p)>;

def : Friendly<["ocl_vloadn"], (fn (vec N, T), size_t:$offset, (ptr T):$p, rest), (OpenCL_vloadn $offset, $p, N)>;
def : Friendly<["ocl_vstoren"], (fn void, (vec N, T):$data, size_t:$offset, (ptr T):$p),
               (OpenCL_vstoren $data, $offset, $p)>;

// `values` are the parameters after the scope and the semantics.
multiclass FriendlyAtomics<list<string> names, dag Value, dag values = (fn), dag operands = (with)> {
  foreach name = names in
    def : Friendly<["Atomic" # name], !con((fn Value, (ptr Value):$p, i32:$scope, i32:$semantics), values),
                   !setdagop(!con((with $p, $scope, $semantics), operands), !cast<Instruction>("OpAtomic" # name))>;
}
defm : FriendlyAtomics<["Load"], (vec 0, V)>;
defm : FriendlyAtomics<["IIncrement", "IDecrement"], (vec 0, W)>;
defm : FriendlyAtomics<["IAdd", "ISub", "SMin", "UMin", "SMax", "UMax", "And", "Or", "Xor"], (vec 0, W),
                       (fn W:$x), (with $x)>;
defm : FriendlyAtomics<["Exchange"], (gen V), (fn (gen V):$x), (with $x)>;
defm : FriendlyAtomics<["FAddEXT", "FMinEXT", "FMaxEXT"], genF, (fn genF:$x), (with $x)>;

// The weak form is gone from SPIR-V 1.4, and never differed.
def : Friendly<["AtomicCompareExchange", "AtomicCompareExchangeWeak"],
               (fn W, (ptr W):$p, i32:$scope, i32:$equal, i32:$unequal, W:$x, W:$expected),
               (OpAtomicCompareExchange $p, $scope, $equal, $unequal, $x, $expected)>;
def : Friendly<["AtomicStore"], (fn void, (ptr V):$p, i32:$scope, i32:$semantics, V:$x),
               (OpAtomicStore $p, $scope, $semantics, $x)>;
def : Friendly<["AtomicFlagTestAndSet"], (fn I, (ptr i32):$p, i32:$scope, i32:$semantics),
               (truth (typed bool, (OpAtomicFlagTestAndSet $p, $scope, $semantics)))>;
def : Friendly<["AtomicFlagClear"], (fn void, (ptr i32):$p, i32:$scope, i32:$semantics),
               (OpAtomicFlagClear $p, $scope, $semantics)>;

def : Friendly<["GroupAsyncCopy"],
               (fn event_t, i32:$scope, (ptr A):$to, (ptr A):$from, size_t:$count, size_t:$stride, event_t:$event),
               (OpGroupAsyncCopy $scope, $to, $from, $count, $stride, $event)>;
def : Friendly<["GroupWaitEvents"], (fn void, i32:$scope, i32:$count, (ptr event_t):$events),
               (OpGroupWaitEvents $scope, $count, $events)>;

//===-- Images, whose texels have a sign only in the name -------------------------------------------------------===//

// (texel_access OPCODE, EXTENSION, OPERANDS...) adds the extension to the instruction's image operands.
def texel_access : Handler<"images", -1>;

def : Friendly<["SampledImage"], (fn sampled_image_t, AnyImage:$image, sampler_t:$sampler),
               (sampled_image $image, $sampler)>;

multiclass FriendlyTexels<TemplateType Channel, NamedConstant extension> {
  def : Friendly<["ImageRead"], (fn (gen Channel), AnyImage:$image, rest:$operands),
                 (texel_access Spv<"Op", "ImageRead">, extension, $image, $operands)>;
  def : Friendly<["ImageSampleExplicitLod"], (fn (gen Channel), rest:$operands),
                 (texel_access Spv<"Op", "ImageSampleExplicitLod">, extension, $operands)>;
  def : Friendly<["ImageWrite"], (fn void, AnyImage:$image, A:$at, (gen Channel):$texel, rest:$operands),
                 (texel_access Spv<"Op", "ImageWrite">, extension, $image, $at, $texel, $operands)>;
}
defm : FriendlyTexels<S, ImageOperand<"SIGN_EXTEND">>;
defm : FriendlyTexels<U, ImageOperand<"ZERO_EXTEND">>;
