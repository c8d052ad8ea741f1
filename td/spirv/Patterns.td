// Selection patterns: which SPIR-V instruction each generic operation becomes.
//
// The first pattern that fits is taken. Legalization has already expanded what no pattern covers.

#ifndef SPIRV_PATTERNS_TD
#define SPIRV_PATTERNS_TD

include "Machine.td"
include "Generic.td"

// A test of an operand's type, or of the type of its lanes, with the classes of the values that pass it.
class TypeTest<OperandClass class_> {
  OperandClass Class = class_;
}

def IsBool    : TypeTest<IntReg>;
def IsInt     : TypeTest<IntReg>; // Not a bool.
def IsInt32   : TypeTest<IntReg>;
def IsFloat   : TypeTest<FloatReg>;
def IsPointer : TypeTest<PointerReg>;

// Stands for all the remaining operands, which are passed on as they are.
def variable_ops;

// A condition on the target, as a Rust expression.
class TargetTest<string rust> {
  string Rust = rust;
}

def ForOpenCL : TargetTest<"!target.is_vulkan()">;
def ForVulkan : TargetTest<"target.is_vulkan()">;
class ForExtension<string name> : TargetTest<"target.has_extension(\"" # name # "\")">;

// `result` lists each operand of `source` once, in any order. An operand without a test may have any type.
class Pat<dag source, dag result> {
  dag Source = source;
  dag Result = result;
  TargetTest When = ?;
}

class UnaryPat<GenericOp from, TypeTest test, Instruction to> : Pat<(from test:$a), (to $a)>;
class BinaryPat<GenericOp from, TypeTest test, Instruction to> : Pat<(from test:$a, test:$b), (to $a, $b)>;

// Integers.

def : BinaryPat<G_Add,  IsInt, OpIAdd>;
def : BinaryPat<G_Sub,  IsInt, OpISub>;
def : BinaryPat<G_Mul,  IsInt, OpIMul>;
def : BinaryPat<G_UDiv, IsInt, OpUDiv>;
def : BinaryPat<G_SDiv, IsInt, OpSDiv>;
def : BinaryPat<G_URem, IsInt, OpUMod>;
def : BinaryPat<G_SRem, IsInt, OpSRem>;
def : BinaryPat<G_Shl,  IsInt, OpShiftLeftLogical>;
def : BinaryPat<G_LShr, IsInt, OpShiftRightLogical>;
def : BinaryPat<G_AShr, IsInt, OpShiftRightArithmetic>;
def : BinaryPat<G_And,  IsInt, OpBitwiseAnd>;
def : BinaryPat<G_Or,   IsInt, OpBitwiseOr>;
def : BinaryPat<G_Xor,  IsInt, OpBitwiseXor>;

def : BinaryPat<G_ICmpEq,  IsInt, OpIEqual>;
def : BinaryPat<G_ICmpNe,  IsInt, OpINotEqual>;
def : BinaryPat<G_ICmpUgt, IsInt, OpUGreaterThan>;
def : BinaryPat<G_ICmpUge, IsInt, OpUGreaterThanEqual>;
def : BinaryPat<G_ICmpUlt, IsInt, OpULessThan>;
def : BinaryPat<G_ICmpUle, IsInt, OpULessThanEqual>;
def : BinaryPat<G_ICmpSgt, IsInt, OpSGreaterThan>;
def : BinaryPat<G_ICmpSge, IsInt, OpSGreaterThanEqual>;
def : BinaryPat<G_ICmpSlt, IsInt, OpSLessThan>;
def : BinaryPat<G_ICmpSle, IsInt, OpSLessThanEqual>;

let When = ForOpenCL in {
  def : UnaryPat<G_Abs,   IsInt, OpenCL_s_abs>;
  def : UnaryPat<G_Ctlz,  IsInt, OpenCL_clz>;
  def : UnaryPat<G_Cttz,  IsInt, OpenCL_ctz>;
  def : UnaryPat<G_Ctpop, IsInt, OpenCL_popcount>;
  def : BinaryPat<G_SMin,     IsInt, OpenCL_s_min>;
  def : BinaryPat<G_SMax,     IsInt, OpenCL_s_max>;
  def : BinaryPat<G_UMin,     IsInt, OpenCL_u_min>;
  def : BinaryPat<G_UMax,     IsInt, OpenCL_u_max>;
  def : BinaryPat<G_SMulHigh, IsInt, OpenCL_s_mul_hi>;
  def : BinaryPat<G_UMulHigh, IsInt, OpenCL_u_mul_hi>;
  def : BinaryPat<G_SAddSat,  IsInt, OpenCL_s_add_sat>;
  def : BinaryPat<G_UAddSat,  IsInt, OpenCL_u_add_sat>;
  def : BinaryPat<G_SSubSat,  IsInt, OpenCL_s_sub_sat>;
  def : BinaryPat<G_USubSat,  IsInt, OpenCL_u_sub_sat>;
}

let When = ForVulkan in {
  def : UnaryPat<G_Abs,        IsInt,   GLSL_SAbs>;
  def : UnaryPat<G_Ctpop,      IsInt32, OpBitCount>;
  def : UnaryPat<G_BitReverse, IsInt32, OpBitReverse>;
  def : BinaryPat<G_SMin, IsInt, GLSL_SMin>;
  def : BinaryPat<G_SMax, IsInt, GLSL_SMax>;
  def : BinaryPat<G_UMin, IsInt, GLSL_UMin>;
  def : BinaryPat<G_UMax, IsInt, GLSL_UMax>;
}

let When = ForExtension<"SPV_KHR_bit_instructions"> in
  def : UnaryPat<G_BitReverse, IsInt, OpBitReverse>;

// Bools.

def : BinaryPat<G_And,    IsBool, OpLogicalAnd>;
def : BinaryPat<G_Or,     IsBool, OpLogicalOr>;
def : BinaryPat<G_Xor,    IsBool, OpLogicalNotEqual>;
def : BinaryPat<G_ICmpEq, IsBool, OpLogicalEqual>;
def : BinaryPat<G_ICmpNe, IsBool, OpLogicalNotEqual>;

def : Pat<(G_Select IsBool:$condition, $a, $b), (OpSelect $condition, $a, $b)>;

// Floats.

def : UnaryPat<G_FNeg, IsFloat, OpFNegate>;
def : BinaryPat<G_FAdd, IsFloat, OpFAdd>;
def : BinaryPat<G_FSub, IsFloat, OpFSub>;
def : BinaryPat<G_FMul, IsFloat, OpFMul>;
def : BinaryPat<G_FDiv, IsFloat, OpFDiv>;
def : BinaryPat<G_FRem, IsFloat, OpFRem>;

def : BinaryPat<G_FCmpOeq, IsFloat, OpFOrdEqual>;
def : BinaryPat<G_FCmpOne, IsFloat, OpFOrdNotEqual>;
def : BinaryPat<G_FCmpOgt, IsFloat, OpFOrdGreaterThan>;
def : BinaryPat<G_FCmpOge, IsFloat, OpFOrdGreaterThanEqual>;
def : BinaryPat<G_FCmpOlt, IsFloat, OpFOrdLessThan>;
def : BinaryPat<G_FCmpOle, IsFloat, OpFOrdLessThanEqual>;
def : BinaryPat<G_FCmpUeq, IsFloat, OpFUnordEqual>;
def : BinaryPat<G_FCmpUne, IsFloat, OpFUnordNotEqual>;
def : BinaryPat<G_FCmpUgt, IsFloat, OpFUnordGreaterThan>;
def : BinaryPat<G_FCmpUge, IsFloat, OpFUnordGreaterThanEqual>;
def : BinaryPat<G_FCmpUlt, IsFloat, OpFUnordLessThan>;
def : BinaryPat<G_FCmpUle, IsFloat, OpFUnordLessThanEqual>;

let When = ForOpenCL in {
  def : BinaryPat<G_FCmpOrd, IsFloat, OpOrdered>;
  def : BinaryPat<G_FCmpUno, IsFloat, OpUnordered>;
  def : BinaryPat<G_MinNum,  IsFloat, OpenCL_fmin>;
  def : BinaryPat<G_MaxNum,  IsFloat, OpenCL_fmax>;
  def : Pat<(G_FMulAdd IsFloat:$a, IsFloat:$b, IsFloat:$c), (OpenCL_mad $a, $b, $c)>;
}

// Casts.

def : UnaryPat<G_Trunc,    IsInt,     OpUConvert>;
def : UnaryPat<G_ZExt,     IsInt,     OpUConvert>;
def : UnaryPat<G_SExt,     IsInt,     OpSConvert>;
def : UnaryPat<G_FpTrunc,  IsFloat,   OpFConvert>;
def : UnaryPat<G_FpExt,    IsFloat,   OpFConvert>;
def : UnaryPat<G_FpToUi,   IsFloat,   OpConvertFToU>;
def : UnaryPat<G_FpToSi,   IsFloat,   OpConvertFToS>;
def : UnaryPat<G_UiToFp,   IsInt,     OpConvertUToF>;
def : UnaryPat<G_SiToFp,   IsInt,     OpConvertSToF>;
def : UnaryPat<G_PtrToInt, IsPointer, OpConvertPtrToU>;
def : UnaryPat<G_IntToPtr, IsInt,     OpConvertUToPtr>;
def : Pat<(G_Bitcast $value), (OpBitcast $value)>;

// Composites.

def : Pat<(G_Extract $composite, variable_ops), (OpCompositeExtract $composite, variable_ops)>;
def : Pat<(G_Insert $composite, $member, variable_ops), (OpCompositeInsert $member, $composite, variable_ops)>;
def : Pat<(G_Construct variable_ops), (OpCompositeConstruct variable_ops)>;
def : Pat<(G_Shuffle $first, $second, variable_ops), (OpVectorShuffle $first, $second, variable_ops)>;
def : Pat<(G_ExtractLane $vector, IsInt:$index), (OpVectorExtractDynamic $vector, $index)>;
def : Pat<(G_InsertLane $vector, $lane, IsInt:$index), (OpVectorInsertDynamic $vector, $lane, $index)>;

// Memory. Selection appends the memory operands that the instruction's flags and alignment call for.

def : UnaryPat<G_Load, IsPointer, OpLoad>;
def : Pat<(G_Store IsPointer:$pointer, $value), (OpStore $pointer, $value)>;
def : Pat<(G_MemCopy IsPointer:$to, IsPointer:$from, IsInt:$bytes), (OpCopyMemorySized $to, $from, $bytes)>;
def : Pat<(G_StackSave), (OpSaveMemoryINTEL)>;
def : UnaryPat<G_StackRestore, IsPointer, OpRestoreMemoryINTEL>;

#endif
