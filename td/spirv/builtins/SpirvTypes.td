// The types that SPIR-V allows each instruction: here for arithmetic, and in the files that follow for the rest.
// They hold for `__spirv_*` calls, and for instructions in MIR input. An instruction with no overload is refused.

// A function that is just its instruction, with the arguments as its operands.
class Plain<list<string> names, dag signature, list<dag> conditions = []>
    : Friendly<names, signature, (named_instruction)> {
  let Conditions = conditions;
}

//===-- Arithmetic, bits and comparisons ------------------------------------------------------------------------===//

def : Plain<["SNegate", "Not"], (fn genZ, genZ)>;
def : Plain<["IAdd", "ISub", "IMul", "UDiv", "SDiv", "UMod", "SRem", "SMod", "BitwiseAnd", "BitwiseOr", "BitwiseXor"],
            (fn genZ, genZ, genZ)>;
def : Plain<["IAddCarry", "ISubBorrow", "UMulExtended", "SMulExtended"], (fn (pair genW, genW), genW, genW)>;
def : Plain<["ShiftLeftLogical", "ShiftRightLogical", "ShiftRightArithmetic"], (fn genZ, genZ, (gen NumericInts))>;
def : Plain<["BitwiseFunctionINTEL"], (fn genW, genW, genW, genW, i32:$table), [(is_constant $table)]>;

// Vulkan has these for 32 bits only.
let When = ForVulkan in {
  def : Friendly<["BitReverse"], (fn genW, genW:$x), (G_BitReverse $x)>;
  def : Friendly<["BitCount"], (fn (gen StandardInts), genW:$x), (zero_extend (G_Ctpop $x))>;
}
def : Plain<["BitReverse"], (fn genW, genW)>;
def : Plain<["BitCount"], (fn (gen StandardInts), genW)>;

multiclass BitFields<dag Value> {
  def : Plain<["BitFieldSExtract", "BitFieldUExtract"], (fn Value, Value, StandardInts, StandardInts)>;
  def : Plain<["BitFieldInsert"], (fn Value, Value, Value, StandardInts, StandardInts)>;
}
let When = ForVulkan in
  defm : BitFields<(gen i32)>;
let When = ForOpenCL in
  defm : BitFields<genW>;

// Legalization knows where `bfloat` has arithmetic of its own.
def : Friendly<["FNegate"], (fn (gen bf16), (gen bf16):$x), (G_FNeg $x)>;
foreach name = ["FAdd", "FSub", "FMul", "FDiv", "FRem"] in
  def : Friendly<[name], (fn (gen bf16), (gen bf16):$x, (gen bf16):$y), (!cast<GenericOp>("G_" # name) $x, $y)>;
def : Plain<["FNegate", "ArithmeticFenceEXT"], (fn genF, genF)>;
def : Plain<["FAdd", "FSub", "FMul", "FDiv", "FRem"], (fn genF, genF, genF)>;
def : Plain<["FMod"], (fn (gen D), (gen D), (gen D))>;
def : Plain<["QuantizeToF16", "RoundFToTF32INTEL"], (fn (gen f32), (gen f32))>;
def : Plain<["ConvertFToBF16INTEL"], (fn (gen i16), (gen f32))>;
def : Plain<["ConvertBF16ToFINTEL"], (fn (gen f32), (gen i16))>;

def : Plain<["LogicalNot"], (fn genbool, genbool)>;
def : Plain<["LogicalEqual", "LogicalNotEqual", "LogicalAnd", "LogicalOr"], (fn genbool, genbool, genbool)>;
def : Plain<["IEqual", "INotEqual", "UGreaterThan", "SGreaterThan", "UGreaterThanEqual", "SGreaterThanEqual",
             "ULessThan", "SLessThan", "ULessThanEqual", "SLessThanEqual"], (fn genbool, genZ, genZ)>;

//===-- Dot products --------------------------------------------------------------------------------------------===//

def : Plain<["Dot"], (fn F, (vec N, F), (vec N, F))>;
def : Plain<["VectorTimesScalar"], (fn (vec N, F), (vec N, F), F)>;

// Scalars hold four bytes each, and come with a format that says so.
defvar IntegerDots = ["SDot", "UDot", "SUDot"];
defvar SaturatingDots = !foreach(name, IntegerDots, name # "AccSat");
def : Plain<IntegerDots, (fn W, (vec N, Z):$x, (vec N, Z)), [(is_no_wider_than_result $x)]>;
def : Plain<SaturatingDots, (fn W, (vec N, Z):$x, (vec N, Z), W), [(is_no_wider_than_result $x)]>;
def : Plain<IntegerDots, (fn W, i32, i32, i32)>;
def : Plain<SaturatingDots, (fn W, i32, i32, W, i32)>;

//===-- Matrices ------------------------------------------------------------------------------------------------===//

defvar IntMatrix = (mat Z);
defvar FloatMatrix = (mat F);

def : Plain<["SNegate"], (fn IntMatrix, IntMatrix)>;
def : Plain<["FNegate"], (fn FloatMatrix, FloatMatrix)>;
def : Plain<["IAdd", "ISub", "IMul", "UDiv", "SDiv"], (fn IntMatrix, IntMatrix, IntMatrix)>;
def : Plain<["FAdd", "FSub", "FMul", "FDiv"], (fn FloatMatrix, FloatMatrix, FloatMatrix)>;
def : Plain<["MatrixTimesScalar"], (fn (mat T), (mat T), T)>;

def : Plain<["ConvertFToU", "ConvertFToS"], (fn IntMatrix, FloatMatrix)>;
def : Plain<["ConvertUToF", "ConvertSToF"], (fn FloatMatrix, IntMatrix)>;
def : Plain<["UConvert", "SConvert"], (fn (mat NumericInts), IntMatrix:$x), [(is_not_the_result $x)]>;
def : Plain<["FConvert"], (fn (mat G), FloatMatrix:$x), [(is_not_the_result $x)]>;
def : Plain<["ConvertFToBF16INTEL"], (fn (mat i16), (mat f32))>;
def : Plain<["ConvertBF16ToFINTEL"], (fn (mat f32), (mat i16))>;
def : Plain<["RoundFToTF32INTEL"], (fn (mat f32), (mat f32))>;

def : Plain<["CooperativeMatrixLengthKHR"], (fn i32, (mat Numeric))>;
def : Plain<["CooperativeMatrixMulAddKHR"], (fn Objects, Objects:$a, Objects:$b, Objects:$sum, rest),
            [(are_factors $a, $b, $sum)]>;
def : Plain<["SubgroupMatrixMultiplyAccumulateINTEL"],
            (fn genT, i32:$depth, (lanes Numeric), (lanes Numeric), genT, rest), [(is_constant $depth)]>;

// N rows and M columns.
defvar Matrix = (cols M, (vec N, F));
def : Plain<["MatrixTimesScalar"], (fn Matrix, Matrix, F)>;
def : Plain<["VectorTimesMatrix"], (fn (vec M, F), (vec N, F), Matrix)>;
def : Plain<["MatrixTimesVector"], (fn (vec N, F), Matrix, (vec M, F))>;
def : Plain<["MatrixTimesMatrix"], (fn Matrix, (cols K, (vec N, F)), (cols M, (vec K, F)))>;
def : Plain<["OuterProduct"], (fn Matrix, (vec N, F), (vec M, F))>;
def : Plain<["Transpose"], (fn Matrix, (cols N, (vec M, F)))>;

//===-- Hints, clocks and pixels --------------------------------------------------------------------------------===//

def : Plain<["Nop", "DemoteToHelperInvocation"], (fn void)>;
def : Plain<["IsHelperInvocationEXT"], (fn bool)>;
def : Plain<["ExpectKHR"], (fn genI, genI, genI)>;
def : Plain<["AssumeTrueKHR"], (fn void, bool)>;
def : Plain<["ReadClockKHR"], (fn i64, i32)>;
def : Plain<["ReadClockKHR"], (fn (vec 2, i32), i32)>;
def : Plain<["DPdx", "DPdy", "Fwidth", "DPdxFine", "DPdyFine", "FwidthFine", "DPdxCoarse", "DPdyCoarse",
             "FwidthCoarse"], (fn (gen f32), (gen f32))>;

def : Plain<!foreach(name, ["Sqrt", "Recip", "Rsqrt", "Sin", "Cos", "SinCos", "SinPi", "CosPi", "SinCosPi", "Log",
                            "Exp"], "Fixed" # name # "ALTERA"), (fn NumericInts, NumericInts, rest)>;
