// What the `spirv` crate does not know about enumerants.

// The crate names mask bits in capitals, and the generator turns those back into camel case. These come out wrong.
class Spelling<string kind, string derived, string correct> {
  string Kind = kind;
  string Derived = derived;
  string Correct = correct;
}

def : Spelling<"FPFastMathMode", "NotNan", "NotNaN">;
def : Spelling<"FPFastMathMode", "Nsz", "NSZ">;
def : Spelling<"RayFlags", "SkipAabBsKHR", "SkipAABBsKHR">;
def : Spelling<"MatrixMultiplyAccumulateOperands", "MatrixCbFloat16INTEL", "MatrixCBFloat16INTEL">;
def : Spelling<"MatrixMultiplyAccumulateOperands", "MatrixAtf32intel", "MatrixATF32INTEL">;
def : Spelling<"MatrixMultiplyAccumulateOperands", "MatrixBtf32intel", "MatrixBTF32INTEL">;

// An operand kind of NonSemantic.Shader.DebugInfo.100. Such an operand is the id of a constant that holds the value.
class Enumeration<string module, bit isMask> : OperandClass<[iID]> {
  string Module = module; // The Rust module for its constants.
  bit IsMask = isMask;
}

class Enumerant<Enumeration of, string name, int value> {
  Enumeration Of = of;
  string Name = name;
  int Value = value;
}

// An enumeration whose values count from 0.
multiclass CountedEnumeration<string module, list<string> names> {
  def NAME : Enumeration<module, false>;
  foreach index = !range(names) in
    def NAME # "_" # names[index] : Enumerant<!cast<Enumeration>(NAME), names[index], index>;
}

// A mask whose bits count from the lowest.
multiclass MaskEnumeration<string module, list<string> names> {
  def NAME : Enumeration<module, true>;
  def NAME # "_None" : Enumerant<!cast<Enumeration>(NAME), "None", 0>;
  foreach index = !range(names) in
    def NAME # "_" # names[index] : Enumerant<!cast<Enumeration>(NAME), names[index], !shl(1, index)>;
}

defm DebugInfoFlags : MaskEnumeration<"flags", [
  "FlagIsProtected", "FlagIsPrivate", "FlagIsLocal", "FlagIsDefinition", "FlagFwdDecl", "FlagArtificial",
  "FlagExplicit", "FlagPrototyped", "FlagObjectPointer", "FlagStaticMember", "FlagIndirectVariable",
  "FlagLValueReference", "FlagRValueReference", "FlagIsOptimized", "FlagIsEnumClass", "FlagTypePassByValue",
  "FlagTypePassByReference", "FlagUnknownPhysicalLayout"]>;
def DebugInfoFlags_FlagIsPublic : Enumerant<DebugInfoFlags, "FlagIsPublic", 3>;

defm BuildIdentifierFlags : MaskEnumeration<"build_identifier_flags", ["IdentifierPossibleDuplicates"]>;
defm DebugBaseTypeAttributeEncoding : CountedEnumeration<"encoding",
  ["Unspecified", "Address", "Boolean", "Float", "Signed", "SignedChar", "Unsigned", "UnsignedChar"]>;
defm DebugCompositeType : CountedEnumeration<"composite", ["Class", "Structure", "Union"]>;
defm DebugTypeQualifier : CountedEnumeration<"qualifier", ["ConstType", "VolatileType", "RestrictType", "AtomicType"]>;
defm DebugOperation : CountedEnumeration<"operation",
  ["Deref", "Plus", "Minus", "PlusUconst", "BitPiece", "Swap", "Xderef", "StackValue", "Constu", "Fragment"]>;
defm DebugImportedEntity : CountedEnumeration<"imported_entity", ["ImportedModule", "ImportedDeclaration"]>;
