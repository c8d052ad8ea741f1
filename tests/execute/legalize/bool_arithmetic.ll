; `i1` as a number: true is 1 when unsigned and -1 when signed.
; LAUNCH: test
; BUFFER: u32 12 10
; BUFFER: u32 0*33
; EXPECT: u32 6 # add
; EXPECT: u32 8 # mul
; EXPECT: u32 0 1 0 0 # ult
; EXPECT: u32 1 0 1 1 # uge
; EXPECT: u32 0 0 1 0 # slt
; EXPECT: u32 1 1 0 1 # sge
; EXPECT: u32 8 # smax
; EXPECT: u32 4 # usub.sat
; EXPECT: u32 3 # ctlz
; EXPECT: u32 0*3 0xffffffff # sadd.overflow
; EXPECT: u32 0*3 0xffffffff # smul.overflow
; EXPECT: f32 0 0 -1 -1 # sitofp.float

target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load <4 x i1>, ptr addrspace(1) %in, align 4
  %b.at = getelementptr i8, ptr addrspace(1) %in, i64 4
  %b = load <4 x i1>, ptr addrspace(1) %b.at, align 4

  %add = add <4 x i1> %a, %b
  store <4 x i1> %add, ptr addrspace(1) %out, align 4

  %mul = mul <4 x i1> %a, %b
  %mul.at = getelementptr i8, ptr addrspace(1) %out, i64 4
  store <4 x i1> %mul, ptr addrspace(1) %mul.at, align 4

  %ult.flag = icmp ult <4 x i1> %a, %b
  %ult = zext <4 x i1> %ult.flag to <4 x i32>
  %ult.at = getelementptr i8, ptr addrspace(1) %out, i64 8
  store <4 x i32> %ult, ptr addrspace(1) %ult.at, align 4

  %uge.flag = icmp uge <4 x i1> %a, %b
  %uge = zext <4 x i1> %uge.flag to <4 x i32>
  %uge.at = getelementptr i8, ptr addrspace(1) %out, i64 24
  store <4 x i32> %uge, ptr addrspace(1) %uge.at, align 4

  %slt.flag = icmp slt <4 x i1> %a, %b
  %slt = zext <4 x i1> %slt.flag to <4 x i32>
  %slt.at = getelementptr i8, ptr addrspace(1) %out, i64 40
  store <4 x i32> %slt, ptr addrspace(1) %slt.at, align 4

  %sge.flag = icmp sge <4 x i1> %a, %b
  %sge = zext <4 x i1> %sge.flag to <4 x i32>
  %sge.at = getelementptr i8, ptr addrspace(1) %out, i64 56
  store <4 x i32> %sge, ptr addrspace(1) %sge.at, align 4

  %smax = call <4 x i1> @llvm.smax(<4 x i1> %a, <4 x i1> %b)
  %smax.at = getelementptr i8, ptr addrspace(1) %out, i64 72
  store <4 x i1> %smax, ptr addrspace(1) %smax.at, align 4

  %usub.sat = call <4 x i1> @llvm.usub.sat(<4 x i1> %a, <4 x i1> %b)
  %usub.sat.at = getelementptr i8, ptr addrspace(1) %out, i64 76
  store <4 x i1> %usub.sat, ptr addrspace(1) %usub.sat.at, align 4

  %ctlz = call <4 x i1> @llvm.ctlz(<4 x i1> %a, i1 false)
  %ctlz.at = getelementptr i8, ptr addrspace(1) %out, i64 80
  store <4 x i1> %ctlz, ptr addrspace(1) %ctlz.at, align 4

  %sadd.pair = call {<4 x i1>, <4 x i1>} @llvm.sadd.with.overflow(<4 x i1> %a, <4 x i1> %b)
  %sadd.flag = extractvalue {<4 x i1>, <4 x i1>} %sadd.pair, 1
  %sadd.overflow = sext <4 x i1> %sadd.flag to <4 x i32>
  %sadd.overflow.at = getelementptr i8, ptr addrspace(1) %out, i64 84
  store <4 x i32> %sadd.overflow, ptr addrspace(1) %sadd.overflow.at, align 4

  %smul.pair = call {<4 x i1>, <4 x i1>} @llvm.smul.with.overflow(<4 x i1> %a, <4 x i1> %b)
  %smul.flag = extractvalue {<4 x i1>, <4 x i1>} %smul.pair, 1
  %smul.overflow = sext <4 x i1> %smul.flag to <4 x i32>
  %smul.overflow.at = getelementptr i8, ptr addrspace(1) %out, i64 100
  store <4 x i32> %smul.overflow, ptr addrspace(1) %smul.overflow.at, align 4

  %sitofp.float = sitofp <4 x i1> %a to <4 x float>
  %sitofp.float.at = getelementptr i8, ptr addrspace(1) %out, i64 116
  store <4 x float> %sitofp.float, ptr addrspace(1) %sitofp.float.at, align 4
  ret void
}
