; What front ends give only with special flags, and variables whose place is hard to state.
;
; RUN: spirv-llc -g %s -filetype=obj -o - | spirv-dis | FileCheck %s
target triple = "spirv64"

; CHECK-DAG: [[ID:%[0-9]+]] = OpString "00000000000000ff"
; CHECK-DAG: [[PATH:%[0-9]+]] = OpString "corners.dwo"
; CHECK-DAG: DebugBuildIdentifier [[ID]] %uint_0
; CHECK-DAG: DebugStoragePath [[PATH]]
; CHECK-DAG: DebugLexicalBlockDiscriminator {{%[0-9]+}} %uint_6
; CHECK-DAG: DebugTypePtrToMember
; CHECK-DAG: DebugTypeFunction %uint_0 %void
; CHECK-DAG: DebugGlobalVariable {{.*}} %uint_42 %uint_12
; CHECK-DAG: [[LOST:%[0-9]+]] = OpUndef %uint
; CHECK-DAG: [[DEREF:%[0-9]+]] = {{.*}} DebugOperation %uint_0{{$}}
; CHECK-DAG: [[LOADED:%[0-9]+]] = {{.*}} DebugExpression [[DEREF]]
; CHECK-DAG: [[FRAGMENT:%[0-9]+]] = {{.*}} DebugOperation %uint_9 %uint_16 %uint_16
; CHECK-DAG: [[UPPER:%[0-9]+]] = {{.*}} DebugExpression [[FRAGMENT]]
; CHECK-DAG: [[WHOLE:%[0-9]+]] = {{.*}} DebugExpression{{$}}
; CHECK-DAG: [[ALIAS:%[0-9]+]] = OpString "Alias"
; CHECK-DAG: DebugTypeMember [[ALIAS]] {{.*}} %uint_0 %uint_96 %uint_32
; CHECK: DebugFunctionDefinition
define spir_kernel void @corners(ptr addrspace(1) %out, i32 %number) !dbg !3 {
  ; The value is defined later.
  ; CHECK: DebugValue [[VARIABLE:%[0-9]+]] [[LOST]]
    #dbg_value(i32 %sum, !5, !DIExpression(), !7)
  %sum = add i32 %number, 1, !dbg !7
  ; The set cannot multiply, and the part that is lost is only the upper half.
  ; CHECK: DebugValue [[VARIABLE]] [[LOST]] [[UPPER]]
    #dbg_value(i32 %sum, !5, !DIExpression(DW_OP_constu, 2, DW_OP_mul, DW_OP_stack_value, DW_OP_LLVM_fragment, 16, 16), !7)
  ; Here the number of `DW_OP_LLVM_fragment` is only an operand, so all of the variable is lost.
  ; CHECK: DebugValue [[VARIABLE]] [[LOST]] [[WHOLE]]
    #dbg_value(i32 %sum, !5, !DIExpression(DW_OP_constu, 4096, DW_OP_mul, DW_OP_stack_value), !7)
  ; A `double` would need a capability that the code does not.
  ; CHECK: DebugValue [[VARIABLE]] [[LOST]]
    #dbg_value(double 1.0, !5, !DIExpression(), !7)
  %element = getelementptr i32, ptr addrspace(1) %out, i32 %number, !dbg !7
  ; CHECK: [[ELEMENT:%[0-9a-z]+]] = OpPtrAccessChain
  ; CHECK: DebugValue {{%[0-9]+}} [[ELEMENT]] [[LOADED]]
    #dbg_declare(ptr addrspace(1) %element, !14, !DIExpression(), !7)
  store i32 %sum, ptr addrspace(1) %element, !dbg !7
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug, dwoId: 255, splitDebugFilename: "corners.dwo", retainedTypes: !{!9, !15}, globals: !{!12})
!1 = !DIFile(filename: "corners.cl", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "corners", file: !1, line: 1, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocalVariable(name: "sum", scope: !3, type: !6)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocation(line: 2, column: 3, scope: !8)
!8 = !DILexicalBlockFile(scope: !3, file: !1, discriminator: 6)
!9 = !DIDerivedType(tag: DW_TAG_ptr_to_member_type, baseType: !6, size: 64, extraData: !10)
!10 = !DICompositeType(tag: DW_TAG_structure_type, name: "Opaque", flags: DIFlagFwdDecl)
!12 = !DIGlobalVariableExpression(var: !13, expr: !DIExpression(DW_OP_constu, 42, DW_OP_stack_value))
!13 = distinct !DIGlobalVariable(name: "answer", scope: !0, file: !1, type: !6, isLocal: true, isDefinition: true)
!14 = !DILocalVariable(name: "element", scope: !3, type: !6)
!15 = !DICompositeType(tag: DW_TAG_structure_type, name: "Derived", size: 96, elements: !{!16})
!16 = !DIDerivedType(tag: DW_TAG_inheritance, scope: !15, baseType: !17)
!17 = !DIDerivedType(tag: DW_TAG_typedef, name: "Alias", baseType: !18)
!18 = !DICompositeType(tag: DW_TAG_structure_type, name: "Base", size: 96, elements: !{})
