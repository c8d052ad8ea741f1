; Input and output go where llc's would, and the form of the input makes no difference.
; RUN: mkdir %t && cp %s %t/kernel.ll && llvm-as %s -o %t/bitcode.bc

; Assembly is the default. Without -o, the output is beside the input, or on standard output for standard input.
; RUN: spirv-llc %t/kernel.ll && FileCheck %s < %t/kernel.s
; RUN: spirv-llc -filetype=obj %t/kernel.ll && spirv-dis %t/kernel.o | FileCheck %s
; RUN: spirv-llc < %s | FileCheck %s
; RUN: spirv-llc - -o - < %t/bitcode.bc | FileCheck %s
; CHECK: OpEntryPoint Kernel %{{.*}} "fill"

; RUN: spirv-llc --filetype obj %t/bitcode.bc -o=%t/from-bitcode.spv && cmp %t/from-bitcode.spv %t/kernel.o

; CRLF, no final newline, and a name that is not ASCII.
; RUN: sed 's/$/\r/' %s | head -c -2 > %t/'größe 1.ll'
; RUN: spirv-llc -filetype=obj %t/'größe 1.ll' && cmp %t/'größe 1.o' %t/kernel.o

; RUN: spirv-llc -filetype=obj --threads=1 %s -o - | cmp - %t/kernel.o
; RUN: spirv-llc -filetype=obj --threads=3 %s -o - | cmp - %t/kernel.o

target triple = "spirv64-unknown-unknown"

define spir_kernel void @fill(ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(1) %out
  ret void
}
