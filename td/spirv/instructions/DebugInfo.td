// The instructions of NonSemantic.Shader.DebugInfo.100 that take enumerants. The grammar shows those operands as plain
// ids, which is all there is to say about the set's other instructions.

let Set = DebugInfo in {
  defm NonSemantic_ : EffectfulInstrs<(AnyReg AnyReg, AnyReg, DebugBaseTypeAttributeEncoding, DebugInfoFlags), [
    "DebugTypeBasic"]>;
  defm NonSemantic_ : EffectfulInstrs<(AnyReg AnyReg, AnyReg, DebugInfoFlags), ["DebugTypePointer"]>;
  defm NonSemantic_ : EffectfulInstrs<(AnyReg AnyReg, DebugTypeQualifier), ["DebugTypeQualifier"]>;
  defm NonSemantic_ : EffectfulInstrs<(AnyReg DebugInfoFlags, AnyReg, AnyReg), ["DebugTypeFunction"]>;
  defm NonSemantic_ : EffectfulInstrs<(AnyReg AnyReg, AnyReg, AnyReg, AnyReg, AnyReg, AnyReg, AnyReg, DebugInfoFlags,
      AnyReg), ["DebugTypeEnum", "DebugTypeMember"]>;
  defm NonSemantic_ : EffectfulInstrs<(AnyReg AnyReg, DebugCompositeType, AnyReg, AnyReg, AnyReg, AnyReg, AnyReg,
      AnyReg, DebugInfoFlags, AnyReg), ["DebugTypeComposite"]>;
  defm NonSemantic_ : EffectfulInstrs<(AnyReg AnyReg, AnyReg, AnyReg, DebugInfoFlags), ["DebugTypeInheritance"]>;
  defm NonSemantic_ : EffectfulInstrs<(AnyReg AnyReg, AnyReg, AnyReg, AnyReg, AnyReg, AnyReg, AnyReg, AnyReg,
      DebugInfoFlags, AnyReg), ["DebugGlobalVariable"]>;
  defm NonSemantic_ : EffectfulInstrs<(AnyReg AnyReg, AnyReg, AnyReg, AnyReg, AnyReg, AnyReg, AnyReg, DebugInfoFlags), [
    "DebugFunctionDeclaration"]>;
  defm NonSemantic_ : EffectfulInstrs<(AnyReg AnyReg, AnyReg, AnyReg, AnyReg, AnyReg, AnyReg, AnyReg, DebugInfoFlags,
      AnyReg, AnyReg), ["DebugFunction"]>;
  defm NonSemantic_ : EffectfulInstrs<(AnyReg AnyReg, AnyReg, AnyReg, AnyReg, AnyReg, AnyReg, DebugInfoFlags, AnyReg), [
    "DebugLocalVariable"]>;
  defm NonSemantic_ : EffectfulInstrs<(AnyReg DebugOperation, AnyReg), ["DebugOperation"]>;
  defm NonSemantic_ : EffectfulInstrs<(AnyReg AnyReg, DebugImportedEntity, AnyReg, AnyReg, AnyReg, AnyReg, AnyReg), [
    "DebugImportedEntity"]>;
  defm NonSemantic_ : EffectfulInstrs<(AnyReg AnyReg, BuildIdentifierFlags), ["DebugBuildIdentifier"]>;
}
