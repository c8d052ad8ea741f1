; A function that touches buffers is copied for each kernel, and one that only computes is not.
; Accesses through a pointer that may reach several buffers share one function.
; RUN: spirv-llc %vulkan --spirv-emit-op-names %s -o - | FileCheck %s
; RUN: spirv-llc %vulkan %s -o - | grep -c OpSwitch | FileCheck %s --check-prefix=SWITCHES

; CHECK-COUNT-1: OpName {{%[0-9]+}} "square"
; CHECK-NOT: "square"
; SWITCHES: {{^}}1{{$}}

@count = addrspace(1) global i32 0

define i32 @square(i32 %value) {
  %product = mul i32 %value, %value
  ret i32 %product
}

define void @note(i32 %value) {
  %product = call i32 @square(i32 %value)
  store i32 %product, ptr addrspace(1) @count
  ret void
}

define spir_kernel void @first(i32 %value) {
  call void @note(i32 %value)
  ret void
}

define spir_kernel void @second(ptr addrspace(1) %left, ptr addrspace(1) %right, i1 %choice) {
  %chosen = select i1 %choice, ptr addrspace(1) %left, ptr addrspace(1) %right
  %index = load i32, ptr addrspace(1) %chosen
  %element = getelementptr inbounds i32, ptr addrspace(1) %chosen, i32 %index
  %value = load i32, ptr addrspace(1) %element
  call void @note(i32 %value)
  ret void
}
