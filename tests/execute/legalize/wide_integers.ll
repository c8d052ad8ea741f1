; Carries, shifts and comparisons cross limbs. The last `a` lies just above a tie, so it only rounds up if its lowest
; bit is seen.
; LAUNCH: test
; BUFFER: u32 0xffffffff 0xffffffff 0 0 0xbbaa9989 0xffeeddcc 0x76543210 0xfedcba98 1 0 0x1000 16 1 0*5 64 0 \
; BUFFER: 0xffffffff*4 10 0*3 3 0 2 0 0xffffcfc7 0xffffffff*3 64 0*3 99 0*3 5 0*3
; BUFFER: u32 0*177
; EXPECT: u32 0 0 1 0 0xbbaa9989 0xffeeddcc 0x76543250 0xfedcba98 0 0 0x1000 16 # add
; EXPECT: u32 0xfffffffe 0xffffffff 0 0 0xbbaa9989 0xffeeddcc 0x765431d0 0xfedcba98 2 0 0x1000 16 # sub
; EXPECT: u32 0xffffffff 0xffffffff 0*4 0xeaa66240 0xfbb7732e 0xffffffff 0xffffffff 0xffffefff 0xffffffef # mul
; EXPECT: u32 0x99999999 0x19999999 0 0 0x3b2a1907 0x7f6e5d4c 0*6 # udiv
; EXPECT: u32 5 0*3 0xa2c4e6e 0x1a3c5e8 0xffffffff 0xffffffff 0x846 0*3 # srem
; EXPECT: u32 0 0 0xffffffff 0xffffffff 0*3 0xdd54cc48 32 0 0x20000 512 # shl
; EXPECT: u32 0*4 0x1fdb9753 0*5 0x80000080 0 # lshr
; EXPECT: u32 0*4 0xffdb9753 0xffffffff*3 0 0 0x80000080 0 # ashr
; EXPECT: u32 0 0 1 # ult
; EXPECT: u32 1 0 1 # sgt
; EXPECT: u32 64 0*7 27 0*3 # ctlz
; EXPECT: u32 0*12 # cttz
; EXPECT: u32 64 0*3 73 0*3 3 0*3 # ctpop
; EXPECT: u32 0 0 0xffffffff 0xffffffff 0x98badcfe 0x10325476 0xccddeeff 0x8999aabb 0x10000000 0x100000 0 # bswap
; EXPECT: 0x1000000
; EXPECT: u32 0*3 0xffc00000 0 0 8 0x20000000 0xffffffff 0x3ffffff 0 0 # fshr
; EXPECT: u32 0 0xffffffff 0 # smul.overflow
; EXPECT: u32 0 0xffffffff 0xffffffff # umul.overflow
; EXPECT: f32 1.8446744e+19 3.3877e+38 1.2676508e+30 # uitofp.float
; EXPECT: f64 1.8446744073709552e+19 -1.512366075204171e+36 1.267650675786093e+30 # sitofp.double

target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load <3 x i128>, ptr addrspace(1) %in, align 4
  %b.at = getelementptr i8, ptr addrspace(1) %in, i64 48
  %b = load <3 x i128>, ptr addrspace(1) %b.at, align 4
  %divisor.at = getelementptr i8, ptr addrspace(1) %in, i64 96
  %divisor = load <3 x i128>, ptr addrspace(1) %divisor.at, align 4
  %amount.at = getelementptr i8, ptr addrspace(1) %in, i64 144
  %amount = load <3 x i128>, ptr addrspace(1) %amount.at, align 4

  %add = add <3 x i128> %a, %b
  store <3 x i128> %add, ptr addrspace(1) %out, align 4

  %sub = sub <3 x i128> %a, %b
  %sub.at = getelementptr i8, ptr addrspace(1) %out, i64 48
  store <3 x i128> %sub, ptr addrspace(1) %sub.at, align 4

  %mul = mul <3 x i128> %a, %b
  %mul.at = getelementptr i8, ptr addrspace(1) %out, i64 96
  store <3 x i128> %mul, ptr addrspace(1) %mul.at, align 4

  %udiv = udiv <3 x i128> %a, %divisor
  %udiv.at = getelementptr i8, ptr addrspace(1) %out, i64 144
  store <3 x i128> %udiv, ptr addrspace(1) %udiv.at, align 4

  %srem = srem <3 x i128> %a, %divisor
  %srem.at = getelementptr i8, ptr addrspace(1) %out, i64 192
  store <3 x i128> %srem, ptr addrspace(1) %srem.at, align 4

  %shl = shl <3 x i128> %a, %amount
  %shl.at = getelementptr i8, ptr addrspace(1) %out, i64 240
  store <3 x i128> %shl, ptr addrspace(1) %shl.at, align 4

  %lshr = lshr <3 x i128> %a, %amount
  %lshr.at = getelementptr i8, ptr addrspace(1) %out, i64 288
  store <3 x i128> %lshr, ptr addrspace(1) %lshr.at, align 4

  %ashr = ashr <3 x i128> %a, %amount
  %ashr.at = getelementptr i8, ptr addrspace(1) %out, i64 336
  store <3 x i128> %ashr, ptr addrspace(1) %ashr.at, align 4

  %ult.flag = icmp ult <3 x i128> %a, %b
  %ult = zext <3 x i1> %ult.flag to <3 x i32>
  %ult.at = getelementptr i8, ptr addrspace(1) %out, i64 384
  store <3 x i32> %ult, ptr addrspace(1) %ult.at, align 4

  %sgt.flag = icmp sgt <3 x i128> %a, %b
  %sgt = zext <3 x i1> %sgt.flag to <3 x i32>
  %sgt.at = getelementptr i8, ptr addrspace(1) %out, i64 396
  store <3 x i32> %sgt, ptr addrspace(1) %sgt.at, align 4

  %ctlz = call <3 x i128> @llvm.ctlz(<3 x i128> %a, i1 false)
  %ctlz.at = getelementptr i8, ptr addrspace(1) %out, i64 408
  store <3 x i128> %ctlz, ptr addrspace(1) %ctlz.at, align 4

  %cttz = call <3 x i128> @llvm.cttz(<3 x i128> %a, i1 false)
  %cttz.at = getelementptr i8, ptr addrspace(1) %out, i64 456
  store <3 x i128> %cttz, ptr addrspace(1) %cttz.at, align 4

  %ctpop = call <3 x i128> @llvm.ctpop(<3 x i128> %a)
  %ctpop.at = getelementptr i8, ptr addrspace(1) %out, i64 504
  store <3 x i128> %ctpop, ptr addrspace(1) %ctpop.at, align 4

  %bswap = call <3 x i128> @llvm.bswap(<3 x i128> %a)
  %bswap.at = getelementptr i8, ptr addrspace(1) %out, i64 552
  store <3 x i128> %bswap, ptr addrspace(1) %bswap.at, align 4

  %fshr = call <3 x i128> @llvm.fshr(<3 x i128> %a, <3 x i128> %b, <3 x i128> %divisor)
  %fshr.at = getelementptr i8, ptr addrspace(1) %out, i64 600
  store <3 x i128> %fshr, ptr addrspace(1) %fshr.at, align 4

  %smul.pair = call {<3 x i128>, <3 x i1>} @llvm.smul.with.overflow(<3 x i128> %a, <3 x i128> %b)
  %smul.flag = extractvalue {<3 x i128>, <3 x i1>} %smul.pair, 1
  %smul.overflow = sext <3 x i1> %smul.flag to <3 x i32>
  %smul.overflow.at = getelementptr i8, ptr addrspace(1) %out, i64 648
  store <3 x i32> %smul.overflow, ptr addrspace(1) %smul.overflow.at, align 4

  %umul.pair = call {<3 x i128>, <3 x i1>} @llvm.umul.with.overflow(<3 x i128> %a, <3 x i128> %b)
  %umul.flag = extractvalue {<3 x i128>, <3 x i1>} %umul.pair, 1
  %umul.overflow = sext <3 x i1> %umul.flag to <3 x i32>
  %umul.overflow.at = getelementptr i8, ptr addrspace(1) %out, i64 660
  store <3 x i32> %umul.overflow, ptr addrspace(1) %umul.overflow.at, align 4

  %uitofp.float = uitofp <3 x i128> %a to <3 x float>
  %uitofp.float.at = getelementptr i8, ptr addrspace(1) %out, i64 672
  store <3 x float> %uitofp.float, ptr addrspace(1) %uitofp.float.at, align 4

  %sitofp.double = sitofp <3 x i128> %a to <3 x double>
  %sitofp.double.at = getelementptr i8, ptr addrspace(1) %out, i64 684
  store <3 x double> %sitofp.double, ptr addrspace(1) %sitofp.double.at, align 4
  ret void
}
