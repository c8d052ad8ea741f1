// The vocabulary that instructions are described in.

// The register classes that an operand or result may have. The list is exact: ID stands for the values that have no
// narrower class, and does not bring its subclasses with it.
class OperandClass<list<RegisterClass> classes> {
  list<RegisterClass> Classes = classes;
}

def NoResult : OperandClass<[]>;
def Imm      : OperandClass<[]>; // A literal, an enumerant or a mask.

def IntScalarReg   : OperandClass<[iID]>; // Booleans count as integers.
def IntVectorReg   : OperandClass<[viID]>;
def IntReg         : OperandClass<[iID, viID]>;
def FloatScalarReg : OperandClass<[fID]>;
def FloatVectorReg : OperandClass<[vfID]>;
def FloatReg       : OperandClass<[fID, vfID]>;
def ScalarReg      : OperandClass<[iID, fID]>;
def NumberReg      : OperandClass<IntReg.Classes # FloatReg.Classes>;
def PointerReg     : OperandClass<[pID]>;
def PointersReg    : OperandClass<[pID, vpID]>;
def VectorReg      : OperandClass<[viID, vfID, vpID]>;
def ObjectReg      : OperandClass<[ID]>; // An aggregate, a matrix, an image, an event, ...
def CompositeReg   : OperandClass<VectorReg.Classes # [ID]>;
def ValueReg       : OperandClass<NumberReg.Classes # PointersReg.Classes # [ID]>;
def TypeReg        : OperandClass<[TYPE]>;
def AnyReg         : OperandClass<ValueReg.Classes # [TYPE, ANY]>; // Also labels, functions, strings and void results.

// Arithmetic and conversions also work on cooperative matrices.
def IntOrMatrixReg   : OperandClass<IntReg.Classes # [ID]>;
def FloatOrMatrixReg : OperandClass<FloatReg.Classes # [ID]>;

// The constants that give a scope and memory semantics.
defvar ScopeReg = IntScalarReg;
defvar OrderReg = IntScalarReg;

class InstrBehaviour<bit pure = false, bit convergent = false, bit lanewise = false> {
  bit IsPure = pure;             // It touches no writable memory, and can be removed if its result is unused.
  bit IsConvergent = convergent; // It communicates with other invocations, so control flow around it matters.
  bit IsLanewise = lanewise;     // On vectors it does to each lane what it does to a scalar.
}

def EffectfulInstr  : InstrBehaviour;
def PureInstr       : InstrBehaviour<pure = true>;
def LanewiseInstr   : InstrBehaviour<pure = true, lanewise = true>;
def ConvergentInstr : InstrBehaviour<convergent = true>;

class InstructionSet;
def Core        : InstructionSet;
def OpenCl      : InstructionSet;
def Glsl        : InstructionSet;
def DebugInfo   : InstructionSet;
def DebugPrintf : InstructionSet;

// An instruction of the grammar. One that has no record is unconstrained and effectful.
class Instruction<string name, dag signature, InstrBehaviour behaviour> {
  InstructionSet Set = Core;
  string Name = name;        // As in the grammar, without `Op`.
  dag Signature = signature; // (result operand, ...), with one entry for an optional or repeated operand.
  InstrBehaviour Behaviour = behaviour;
}

// Instructions that share a signature. `defm Op : Instrs<..., ["IAdd"]>` defines OpIAdd.
multiclass Instrs<dag signature, InstrBehaviour behaviour, list<string> names> {
  foreach name = names in
    def NAME # name : Instruction<name, signature, behaviour>;
}

multiclass PureInstrs<dag signature, list<string> names> : Instrs<signature, PureInstr, names>;
multiclass LanewiseInstrs<dag signature, list<string> names> : Instrs<signature, LanewiseInstr, names>;
multiclass EffectfulInstrs<dag signature, list<string> names> : Instrs<signature, EffectfulInstr, names>;
multiclass ConvergentInstrs<dag signature, list<string> names> : Instrs<signature, ConvergentInstr, names>;
