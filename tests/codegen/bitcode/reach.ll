; Only what is reached is read, so only that can be refused.
;
; RUN: spirv-llc --entry=twin --print-after=read %s -o %t 2>&1 | FileCheck %s
; RUN: not spirv-llc %s -o %t 2>&1 | FileCheck %s --check-prefix=ALL
target triple = "spirv64"

; ALL-DAG: SPIR-V has no scalable vectors
; ALL-DAG: an integer has 20000 bits, and the limit is 16384
; ALL-DAG: SPIR-V has no ifuncs

; CHECK: function @kernel({{[^{]*$}}
; CHECK: function @helper({{.*}} {
; CHECK: function @scalable({{[^{]*$}}
; CHECK: function @twin({{.*}} {
@twin = alias void (ptr addrspace(1)), ptr @kernel
@resolved = ifunc void (), ptr @resolver

define spir_kernel void @kernel(ptr addrspace(1) %out) {
  call void @helper(ptr addrspace(1) %out)
  ret void
}

define available_externally void @helper(ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(1) %out
  ret void
}

define void @scalable(ptr %pointer) {
  %vector = load volatile <vscale x 4 x i32>, ptr %pointer
  ret void
}

define void @huge(ptr %pointer) {
  %number = load volatile i20000, ptr %pointer
  ret void
}

define internal ptr @resolver() {
  ret ptr null
}
