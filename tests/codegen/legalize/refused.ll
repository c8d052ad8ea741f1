; RUN: split-file %s %t
; RUN: not spirv-llc -mtriple=spirv64 %t/quad.ll -o - 2>&1 | FileCheck %s --check-prefix=QUAD
; RUN: not spirv-llc -mtriple=spirv64 %t/wide.ll -o - 2>&1 | FileCheck %s --check-prefix=WIDE
; RUN: not spirv-llc -mtriple=spirv64 %t/atomic.ll -o - 2>&1 | FileCheck %s --check-prefix=ATOMIC
; QUAD: no arithmetic on `fp128`
; WIDE: `i10000` is past the limit
; ATOMIC: atomic operations on `i128`

;--- quad.ll
define fp128 @twice(fp128 %x) {
  %sum = fadd fp128 %x, %x
  ret fp128 %sum
}

;--- wide.ll
define i10000 @square(i10000 %x) {
  %product = mul i10000 %x, %x
  ret i10000 %product
}

;--- atomic.ll
define void @count(ptr addrspace(1) %counter) {
  atomicrmw add ptr addrspace(1) %counter, i128 1 monotonic
  ret void
}
