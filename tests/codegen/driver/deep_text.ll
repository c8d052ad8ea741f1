; LLVM's parser recurses along chains that no bracket shows. A long one must not overflow its stack.

; RUN: (cat %s; echo '!chain = !{!0}'; seq 0 49999 | awk '{ print "!" $1 "=!{!" $1 + 1 "}" }'; echo '!50000=!{}') \
; RUN:   | spirv-llc -o - | FileCheck %s
; CHECK: OpEntryPoint Kernel

; RUN: (cat %s; seq 0 49999 | awk '{ print "%%" $1 "=type{%%" $1 + 1 "}" }'; echo '%%50000=type{i8}'; \
; RUN:   echo '@deep = addrspace(1) global %%0 zeroinitializer') | not spirv-llc -o - 2>&1 | FileCheck %s --check-prefix=TYPES
; TYPES: a type nests more than

target triple = "spirv64-unknown-unknown"

define spir_kernel void @empty() {
  ret void
}
