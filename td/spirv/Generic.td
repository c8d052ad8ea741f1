// The generic operations of the machine IR, which patterns select and builtins become.

#ifndef SPIRV_GENERIC_TD
#define SPIRV_GENERIC_TD

// `Rust` is a variant of `spirv_mir::Op`, with what it carries. An `Arity` of -1 stands for any number of operands.
class GenericOp<string rust, int arity> {
  string Rust = rust;
  int Arity = arity;
}

foreach op = ["StackSave", "LoopToken"] in
  def G_#op : GenericOp<op, 0>;

foreach op = ["FNeg", "Freeze", "Trunc", "ZExt", "SExt", "FpTrunc", "FpExt", "FpToUi", "FpToSi", "UiToFp", "SiToFp",
              "PtrToInt", "IntToPtr", "Bitcast", "AddrSpaceCast", "Load", "LifetimeStart", "LifetimeEnd",
              "StackRestore", "VaStart", "Abs", "Ctlz", "Cttz", "Ctpop", "Bswap", "BitReverse", "FpToSiSat",
              "FpToUiSat"] in
  def G_#op : GenericOp<op, 1>;

foreach op = ["Add", "Sub", "Mul", "UDiv", "SDiv", "URem", "SRem", "Shl", "LShr", "AShr", "And", "Or", "Xor", "FAdd",
              "FSub", "FMul", "FDiv", "FRem", "ExtractLane", "Store", "PtrMask", "VaCopy", "SMin", "SMax", "UMin",
              "UMax", "SCmp", "UCmp", "UMulHigh", "SMulHigh", "SAddSat", "UAddSat", "SSubSat", "USubSat", "SShlSat",
              "UShlSat", "SAddOverflow", "UAddOverflow", "SSubOverflow", "USubOverflow", "SMulOverflow",
              "UMulOverflow", "IsFpClass", "MinNum", "MaxNum", "Minimum", "Maximum", "MinimumNum", "MaximumNum"] in
  def G_#op : GenericOp<op, 2>;

foreach op = ["Select", "InsertLane", "MemCopy", "MemMove", "MemSet", "MaskedLoad", "MaskedStore", "Gather", "Scatter",
              "ExpandLoad", "CompressStore", "Fshl", "Fshr", "FMulAdd"] in
  def G_#op : GenericOp<op, 3>;

foreach op = ["Extract", "Insert", "Construct", "Shuffle", "Trap"] in
  def G_#op : GenericOp<op, -1>;

foreach predicate = ["Eq", "Ne", "Ugt", "Uge", "Ult", "Ule", "Sgt", "Sge", "Slt", "Sle"] in
  def G_ICmp#predicate : GenericOp<"ICmp(IntPredicate::" # predicate # ")", 2>;

foreach predicate = ["Oeq", "Ogt", "Oge", "Olt", "Ole", "One", "Ord", "Uno", "Ueq", "Ugt", "Uge", "Ult", "Ule",
                     "Une"] in
  def G_FCmp#predicate : GenericOp<"FCmp(FloatPredicate::" # predicate # ")", 2>;

foreach reduction = ["Add", "Mul", "And", "Or", "Xor", "SMin", "SMax", "UMin", "UMax", "FMin", "FMax", "FMinimum",
                     "FMaximum"] in
  def G_Reduce#reduction : GenericOp<"Reduce(Reduction::" # reduction # ")", 1>;

// These keep their order, and so take a value to start from.
foreach reduction = ["FAdd", "FMul"] in
  def G_Reduce#reduction : GenericOp<"Reduce(Reduction::" # reduction # ")", 2>;

#endif
