// The types that SPIR-V allows an instruction, for `__spirv_*` functions that are just that instruction.
// A name with no overload at all is checked only against the instruction's register classes.

class Plain<list<string> names, dag signature> : Friendly<names, signature, (named_instruction)>;

defvar Matrix = (mat any);

//===-- Arithmetic, bits and comparisons ------------------------------------------------------------------------===//

def : Plain<["SNegate", "Not", "BitReverse"], (fn genW, genW)>;
def : Plain<["IAdd", "ISub", "IMul", "UDiv", "SDiv", "UMod", "SRem", "SMod", "BitwiseAnd", "BitwiseOr", "BitwiseXor"],
            (fn genW, genW, genW)>;
def : Plain<["ShiftLeftLogical", "ShiftRightLogical", "ShiftRightArithmetic"], (fn genW, genW, (gen StandardInts))>;
def : Plain<["BitCount"], (fn (gen StandardInts), genW)>;
def : Plain<["BitFieldSExtract", "BitFieldUExtract"], (fn genW, genW, StandardInts, StandardInts)>;
def : Plain<["BitFieldInsert"], (fn genW, genW, genW, StandardInts, StandardInts)>;

def : Plain<["FNegate"], (fn genF, genF)>;
def : Plain<["FAdd", "FSub", "FMul", "FDiv", "FRem", "FMod"], (fn genF, genF, genF)>;

def : Plain<["SNegate", "FNegate", "ConvertFToU", "ConvertFToS", "ConvertUToF", "ConvertSToF", "UConvert", "SConvert",
             "FConvert"], (fn Matrix, Matrix)>;
def : Plain<["IAdd", "ISub", "IMul", "UDiv", "SDiv", "FAdd", "FSub", "FMul", "FDiv"], (fn Matrix, Matrix, Matrix)>;
def : Plain<["MatrixTimesScalar"], (fn Matrix, (mat T), T)>;
def : Plain<["CooperativeMatrixLengthKHR"], (fn i32, Matrix)>;

def : Plain<["LogicalNot"], (fn genbool, genbool)>;
def : Plain<["LogicalEqual", "LogicalNotEqual", "LogicalAnd", "LogicalOr"], (fn genbool, genbool, genbool)>;
def : Plain<["IEqual", "INotEqual", "UGreaterThan", "SGreaterThan", "UGreaterThanEqual", "SGreaterThanEqual",
             "ULessThan", "SLessThan", "ULessThanEqual", "SLessThanEqual"], (fn genbool, genW, genW)>;

def : Plain<["CopyObject"], (fn A, A)>;
def : Plain<["ExpectKHR"], (fn genI, genI, genI)>;
def : Plain<["AssumeTrueKHR"], (fn void, bool)>;
def : Plain<["ReadClockKHR"], (fn i64, i32)>;
def : Plain<["ReadClockKHR"], (fn (vec 2, i32), i32)>;

//===-- Images and composites ----------------------------------------------------------------------------------===//

def : Plain<["ImageRead", "ImageSampleExplicitLod"], (fn genT, any, rest)>;
def : Plain<["ImageWrite"], (fn void, any, any, genT, rest)>;
def : Plain<["CompositeConstruct"], (fn any, rest)>;

//===-- Groups --------------------------------------------------------------------------------------------------===//

defvar IntCombiners = ["IAdd", "SMin", "UMin", "SMax", "UMax"];
defvar MoreIntCombiners = ["IMul", "BitwiseAnd", "BitwiseOr", "BitwiseXor"];

multiclass GroupCombiners<list<string> core, list<string> more, dag Value> {
  def : Plain<!foreach(name, core, "Group" # name) # !foreach(name, more, "Group" # name # "KHR"),
              (fn Value, i32, i32, Value)>;
  def : Plain<!foreach(name, core # more, "GroupNonUniform" # name), (fn Value, i32, i32, Value, rest)>;
}
defm : GroupCombiners<IntCombiners, MoreIntCombiners, genW>;
defm : GroupCombiners<["FAdd", "FMin", "FMax"], ["FMul"], genF>;
defm : GroupCombiners<[]<string>, ["LogicalAnd", "LogicalOr", "LogicalXor"], genbool>;

def : Plain<["GroupBroadcast"], (fn genT, i32, genT, any)>;
def : Plain<["GroupNonUniformBroadcastFirst"], (fn genT, i32, genT)>;
def : Plain<!foreach(name, ["Broadcast", "Shuffle", "ShuffleXor", "ShuffleUp", "ShuffleDown", "QuadBroadcast", "QuadSwap"],
                     "GroupNonUniform" # name), (fn genT, i32, genT, StandardInts)>;
def : Plain<["GroupNonUniformRotateKHR"], (fn genT, i32, genT, StandardInts, rest)>;

defvar LaneMask = (vec 4, i32);
def : Plain<["GroupNonUniformElect"], (fn bool, i32)>;
def : Plain<["GroupNonUniformAllEqual"], (fn bool, i32, genT)>;
def : Plain<["GroupNonUniformBallot"], (fn LaneMask, i32, bool)>;
def : Plain<["GroupNonUniformInverseBallot"], (fn bool, i32, LaneMask)>;
def : Plain<["GroupNonUniformBallotBitExtract"], (fn bool, i32, LaneMask, StandardInts)>;
def : Plain<["GroupNonUniformBallotBitCount"], (fn StandardInts, i32, i32, LaneMask)>;
def : Plain<["GroupNonUniformBallotFindLSB", "GroupNonUniformBallotFindMSB"], (fn StandardInts, i32, LaneMask)>;
