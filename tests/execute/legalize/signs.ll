; The sign of a float that is not computed with changes, and no other bit does: a signalling NaN stays one.
; ENV: opencl
; LAUNCH: test
; BUFFER: u16 0xff81 0x3f80 0*6 u64 5 0xc000000000000007
; BUFFER: u16 0*8 u64 0*4
; EXPECT: u16 0x7f81 0xbf80 0x7f81 0*5 u64 5 0x4000000000000007 5 0xc000000000000007

target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %pair = load <2 x bfloat>, ptr addrspace(1) %in
  %swapped = shufflevector <2 x bfloat> %pair, <2 x bfloat> poison, <2 x i32> <i32 1, i32 0>
  %exchanged = call <2 x bfloat> @llvm.copysign(<2 x bfloat> %pair, <2 x bfloat> %swapped)
  store <2 x bfloat> %exchanged, ptr addrspace(1) %out
  %nan = extractelement <2 x bfloat> %pair, i32 0
  %positive = call bfloat @llvm.fabs(bfloat %nan)
  %third = getelementptr bfloat, ptr addrspace(1) %out, i32 2
  store bfloat %positive, ptr addrspace(1) %third

  %from = getelementptr fp128, ptr addrspace(1) %in, i32 1
  %quad = load fp128, ptr addrspace(1) %from
  %magnitude = call fp128 @llvm.fabs(fp128 %quad)
  %first = getelementptr fp128, ptr addrspace(1) %out, i32 1
  store fp128 %magnitude, ptr addrspace(1) %first
  %restored = call fp128 @llvm.copysign(fp128 %magnitude, fp128 %quad)
  %second = getelementptr fp128, ptr addrspace(1) %out, i32 2
  store fp128 %restored, ptr addrspace(1) %second
  ret void
}
