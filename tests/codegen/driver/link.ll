; RUN: split-file %s %t && llvm-as %t/library.ll -o %t/library.bc
; RUN: spirv-llc %t/kernel.ll %t/library.bc -o - | FileCheck %s --implicit-check-not=Import
; RUN: spirv-llc %vulkan --entry=kernel %t/library.bc %t/kernel.ll -o - | FileCheck %s --check-prefix=VULKAN
; CHECK-DAG: OpName [[SCALE:%[0-9]+]] "scale"
; CHECK-DAG: OpConstant %{{[0-9]+}} 77
; CHECK: OpFunctionCall %{{[0-9]+}} [[SCALE]]
; VULKAN: OpEntryPoint GLCompute %{{[0-9]+}} "kernel"

; RUN: not spirv-llc %t/kernel.ll %t/library.bc %t/library.ll -o - 2>&1 | FileCheck %s --check-prefix=TWICE
; TWICE: inputs 2 and 3 both define `scale`

;--- kernel.ll
target triple = "spirv64"
declare spir_func i32 @scale(i32)
define internal spir_func i32 @helper() {
  ret i32 1
}
define spir_kernel void @kernel(ptr addrspace(1) %out) {
  %one = call spir_func i32 @helper()
  %scaled = call spir_func i32 @scale(i32 %one)
  store i32 %scaled, ptr addrspace(1) %out
  ret void
}

;--- library.ll
target triple = "spirv64"
@factor = addrspace(2) constant i32 77
define internal spir_func i32 @helper() {
  %factor = load i32, ptr addrspace(2) @factor
  ret i32 %factor
}
define spir_func i32 @scale(i32 %x) {
  %factor = call spir_func i32 @helper()
  %scaled = mul i32 %x, %factor
  ret i32 %scaled
}
