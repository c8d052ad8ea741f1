; Names that are not UTF-8 are escaped, and stay distinct from all others.
;
; RUN: spirv-llc %s -o - | FileCheck %s
target triple = "spirv64"

; CHECK-DAG: LinkageAttributes "a\\xff'" Export
; CHECK-DAG: LinkageAttributes "a\\xfe" Export
; CHECK-DAG: LinkageAttributes "a\\xff" Export
; CHECK-DAG: LinkageAttributes "größe" Export
@"a\FF" = addrspace(1) global i32 1
@"a\FE" = addrspace(1) global i32 2
@"a\5Cxff" = addrspace(1) global i32 3
@"gr\C3\B6\C3\9Fe" = addrspace(1) global i32 4
