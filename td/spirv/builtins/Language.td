// The language in which overloads are written.

//===-- Type matchers -------------------------------------------------------------------------------------------===//

class Matcher;

// Any of some kinds of scalar. `Kinds` are the flags of `Scalars` in Rust.
class TypeSet<list<string> kinds> : Matcher {
  list<string> Kinds = kinds;
}
class UnionOf<list<TypeSet> sets> : TypeSet<!foldl([]<string>, sets, kinds, part, !listconcat(kinds, part.Kinds))>;

// A set that is one type in the IR, so that a lowering may make values of it.
class ExactType<list<string> kinds> : TypeSet<kinds>;

def void : ExactType<["VOID"]>;
def bool : ExactType<["BOOL"]>;
def f16 : ExactType<["F16"]>;
def bf16 : TypeSet<["BF16"]>;
def f32 : ExactType<["F32"]>;
def f64 : ExactType<["F64"]>;

// The IR's integers have no sign. It comes from the mangled name, and an integer without one fits either set.
foreach width = [8, 16, 32, 64] in
  def i#width : ExactType<["S" # width, "U" # width]>;
def SignedInts : TypeSet<["S8", "S16", "S32", "S64"]>;
def UnsignedInts : TypeSet<["U8", "U16", "U32", "U64"]>;

def StandardInts : UnionOf<[SignedInts, UnsignedInts]>;
def Ints : UnionOf<[StandardInts, bool, TypeSet<["ODD_INT"]>]>;
def Floats : UnionOf<[f16, f32, f64, bf16, TypeSet<["WIDE_FLOAT"]>]>;
def Numbers : UnionOf<[Ints, Floats]>;
def Pointers : TypeSet<["POINTER"]>;
def Objects : TypeSet<["OPAQUE"]>;
def Values : UnionOf<[Numbers, Pointers, Objects, TypeSet<["OTHER"]>]>;
def any : UnionOf<[Values, void]>;

// What SPIR-V calls a numerical type, which a bool is not.
def NumericInts : UnionOf<[StandardInts, TypeSet<["ODD_INT"]>]>;
def Numeric : UnionOf<[NumericInts, Floats]>;
def IeeeFloats : UnionOf<[f16, f32, f64]>;
def StandardNumbers : UnionOf<[StandardInts, IeeeFloats]>;
def ShortFloats : UnionOf<[f16, f32]>;

// An integer as wide as an address.
def size_t : Matcher;

// Stands for one member of a set, the same throughout an overload.
class TemplateType<TypeSet set> : Matcher {
  TypeSet Set = set;
}
def F : TemplateType<Floats>;
def G : TemplateType<Floats>;
def I : TemplateType<Ints>;
def J : TemplateType<Ints>;
def S : TemplateType<SignedInts>;
def U : TemplateType<UnsignedInts>;
def W : TemplateType<StandardInts>;
def T : TemplateType<Numbers>;
def V : TemplateType<UnionOf<[StandardInts, Floats]>>;
def A : TemplateType<any>;
def B : TemplateType<Values>;
def C : TemplateType<StandardNumbers>;
def D : TemplateType<IeeeFloats>;
def H : TemplateType<ShortFloats>;
def P : TemplateType<Pointers>;
def Z : TemplateType<NumericInts>;

// Stands for one number of lanes, the same throughout an overload. In a lowering it is that number, as an `i32`.
class TemplateNumber;
def N : TemplateNumber;
def M : TemplateNumber;
def K : TemplateNumber;

// An opaque type, with its first integer parameter if that matters. Older front ends pass these as pointers.
class HandleType<string name, int parameter = -1> : Matcher {
  string TypeName = name;
  int Parameter = parameter;
}
def sampler_t : HandleType<"spirv.Sampler">;
def sampled_image_t : HandleType<"spirv.SampledImage">;
def event_t : HandleType<"spirv.Event">;
def clk_event_t : HandleType<"spirv.DeviceEvent">;
def queue_t : HandleType<"spirv.Queue">;
def reserve_id_t : HandleType<"spirv.ReserveId">;
def read_pipe_t : HandleType<"spirv.Pipe", 0>;
def write_pipe_t : HandleType<"spirv.Pipe", 1>;
def pipe_storage_t : HandleType<"spirv.PipeStorage">;
def named_barrier_t : HandleType<"spirv.NamedBarrier">;

// Images, by their shapes, which are the flags of `Shapes` in Rust.
class ImageSet<list<string> shapes> {
  list<string> Shapes = shapes;
}

// Access qualifiers and address spaces, by their numbers.
class NumberSet<list<int> members> {
  list<int> Members = members;
}
class AccessSet<list<int> members> : NumberSet<members>;
def read_only : AccessSet<[0]>;
def readable : AccessSet<[0, 2]>;
def writable : AccessSet<[1, 2]>;
def any_access : AccessSet<[0, 1, 2]>;

class SpaceSet<list<int> members> : NumberSet<members>;
def private : SpaceSet<[0]>;
def global : SpaceSet<[1]>;
def local : SpaceSet<[3]>;
def generic : SpaceSet<[4]>;
def usm : SpaceSet<[5, 6]>;
def device : SpaceSet<[1, 5, 6]>; // Global memory, with the kinds of it that unified shared memory tells apart.
def mutable : SpaceSet<[0, 1, 3, 4, 5, 6]>;

class TypeConstructor;
def vec : TypeConstructor;    // (vec LANES, ELEMENT), where LANES is a template number, a number, or 0 for a scalar
def gen : TypeConstructor;    // (gen ELEMENT): a scalar or a vector, shaped like every other `gen` of the overload
def lanes : TypeConstructor;  // (lanes ELEMENT): a scalar or a vector, whatever the shape of the others
def each : TypeConstructor;   // (each ELEMENT): a `gen`, or a scalar that stands for one with it in every lane
def mat : TypeConstructor;    // (mat ELEMENT): a cooperative matrix, shaped like every other one of the overload
def cols : TypeConstructor;   // (cols COUNT, COLUMN): an `OpTypeMatrix`, where COUNT is a template number
def pair : TypeConstructor;   // (pair FIRST, SECOND): a structure of two
def ptr : TypeConstructor;    // (ptr SPACES, POINTEE), where either may be left out
def atomic : TypeConstructor; // (atomic VALUE), as a pointee
def image : TypeConstructor;  // (image SHAPES, ACCESS)

defvar genF = (gen F);
defvar genG = (gen G);
defvar genI = (gen I);
defvar genJ = (gen J);
defvar genS = (gen S);
defvar genU = (gen U);
defvar genW = (gen W);
defvar genT = (gen T);
defvar genZ = (gen Z);
defvar genbool = (gen bool);

// A signature is (fn RESULT, TYPE:$parameter, ...). A last parameter of `rest` takes any further arguments.
def fn;
def rest;

//===-- Lowerings -----------------------------------------------------------------------------------------------===//
//
// A lowering is a dag whose operators are instructions, generic operations, handlers and fragments, and whose leaves
// are parameters, template numbers, integers and constants. Equal parts of one dag are built once.
//
// The root has the type of the call. Any other node has the type that its operation implies, which is that of the
// first operand unless the operation compares, selects or extracts.

def typed; // (typed TYPE, NODE) states the type of a node.
def seq;   // (seq NODE, ...) builds each node in turn, and gives the last.

// As a whole lowering: the instruction that a `__spirv_*` function is named after, with the arguments as its operands.
def named_instruction;

// An `i32`, as an expression in Rust. Where an instruction takes a literal, a constant becomes one.
class NamedConstant<string rust> {
  string Rust = rust;
}
class Spv<string kind, string name> : NamedConstant<"spirv::" # kind # "::" # name>;
class SpvBit<string kind, string name> : NamedConstant<"spirv::" # kind # "::" # name # ".bits()">;

// A function in `isel/src/builtins/handlers`, for what a dag cannot say. It takes a slice if `arity` is -1.
class Handler<string module, int arity> {
  string Module = module;
  int Arity = arity;
}

// A piece of a lowering with a name and parameters: `Fragment<(with $x), (G_Add $x, 1)>`.
def with;
class Fragment<dag parameters, dag body> {
  dag Parameters = parameters;
  dag Body = body;
}

//===-- Overloads -----------------------------------------------------------------------------------------------===//

def Always : TargetTest<"true">;
def ForHostInput : TargetTest<"target.host_input">;
class KernelExtension<string name> : TargetTest<"!target.is_vulkan() && target.has_extension(\"" # name # "\")">;

// The first overload of a name that the target has, and whose signature fits, is taken.
class Overload<list<string> names, dag signature, dag lowering> {
  list<string> Names = names;
  dag Signature = signature;
  dag Lowering = lowering;
  TargetTest When = Always;
  bit NeedsMangling = 0;
  // What a signature cannot say. Each is built before the lowering, and refuses the call if it does not hold.
  list<dag> Conditions = [];
}

// A function of OpenCL C. Without mangling, its name is the user's own.
class OpenClC<list<string> names, dag signature, dag lowering> : Overload<names, signature, lowering> {
  let NeedsMangling = 1;
}

// An intrinsic, by its name between `llvm.` and the type suffixes.
class LlvmIntrinsic<list<string> names, dag signature, dag lowering>
    : Overload<!foreach(name, names, "llvm." # name), signature, lowering>;

// A function of the C maths library, for doubles and for floats.
class Libm<list<string> names, dag signature, dag lowering>
    : Overload<!listconcat(names, !foreach(name, names, name # "f")), signature, lowering> {
  let When = ForHostInput;
}
