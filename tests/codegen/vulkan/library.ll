; Without an entry point, functions are exported.
; RUN: spirv-llc -mtriple=spirv1.6-unknown-vulkan1.3-library %s -o - | FileCheck %s

; CHECK: OpCapability Linkage
; CHECK: LinkageAttributes "lookup" Export
; CHECK: OpAccessChain

@table = internal constant [4 x i32] [i32 2, i32 3, i32 5, i32 7]

define i32 @lookup(i32 %index) {
  %entry = getelementptr inbounds i32, ptr @table, i32 %index
  %value = load i32, ptr %entry
  ret i32 %value
}
