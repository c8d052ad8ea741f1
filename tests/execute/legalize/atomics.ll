; Updates that SPIR-V lacks lose nothing when invocations contend, also for different bytes of one word.
; LAUNCH: test global=64 local=16
; BUFFER: u32 0*5 100 0
; EXPECT: u8 16*4 # one counter in each byte
; EXPECT: f32 32 63 # the sum and the maximum
; EXPECT: u32 4 # counted modulo 10
; EXPECT: u16 0 7 # exchanged once, beside a neighbour that stays
; EXPECT: u32 1 # 100 - 3 * 33
; EXPECT: 1 # the number of exchanges that succeeded

target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)

define spir_kernel void @test(ptr addrspace(1) %cells) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %byte = and i64 %id, 3
  %counter = getelementptr i8, ptr addrspace(1) %cells, i64 %byte
  atomicrmw add ptr addrspace(1) %counter, i8 1 monotonic

  %sum = getelementptr i32, ptr addrspace(1) %cells, i64 1
  atomicrmw fadd ptr addrspace(1) %sum, float 0.5 seq_cst
  %maximum = getelementptr i32, ptr addrspace(1) %cells, i64 2
  %number = uitofp i64 %id to float
  atomicrmw fmax ptr addrspace(1) %maximum, float %number syncscope("device") acq_rel

  %wrapping = getelementptr i32, ptr addrspace(1) %cells, i64 3
  atomicrmw uinc_wrap ptr addrspace(1) %wrapping, i32 9 monotonic
  %half = getelementptr i16, ptr addrspace(1) %cells, i64 9
  %exchange = cmpxchg ptr addrspace(1) %half, i16 0, i16 7 release acquire
  %stock = getelementptr i32, ptr addrspace(1) %cells, i64 5
  atomicrmw usub_cond ptr addrspace(1) %stock, i32 3 monotonic
  fence seq_cst

  %succeeded = extractvalue { i16, i1 } %exchange, 1
  %one = zext i1 %succeeded to i32
  %successes = getelementptr i32, ptr addrspace(1) %cells, i64 6
  atomicrmw add ptr addrspace(1) %successes, i32 %one monotonic
  ret void
}
