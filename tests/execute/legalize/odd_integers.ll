; Integers of 24 bits keep their own sign, overflow and bit counts inside a wider word.
; LAUNCH: test
; BUFFER: u32 0xff800000 0x29797fff 237 0x1ffffff 0xff000000 0 0xf9000003 0x3e8ffff 0x1900 0x1000017 0x70000 \
; BUFFER: 0
; BUFFER: u32 0*69
; EXPECT: u32 0x7fffff 0x28798000 238 # add
; EXPECT: u32 0xff800000 0x87007fff 79 # mul
; EXPECT: u32 0xdcd55556 0xfb2eedb6 255 # sdiv
; EXPECT: u32 0xff000002 0x2897fff 0 # urem
; EXPECT: u32 0xfe000000 0xbc80ffff 148 # shl
; EXPECT: u32 0xffffffff 0xda523fff 255 # ashr
; EXPECT: u32 1 0 1 0 # slt
; EXPECT: u32 0x1800000 0x29790000 237 # smin
; EXPECT: u32 0xff800000 0x28797fff 238 # sadd.sat
; EXPECT: u32 0xfe000000 0x2a797fff 236 # usub.sat
; EXPECT: u32 0xff800000 0x7fff 128 # sshl.sat
; EXPECT: u32 0xffffffff 1 0xffffffff 0 # scmp
; EXPECT: u32 0xff800000 0xd6877fff 18 # abs
; EXPECT: u32 0x1000000 0 0x1800 # ctlz
; EXPECT: u32 23 0 0x1800 # cttz
; EXPECT: u32 0xfe000001 0x94b7ffff 158 # bitreverse
; EXPECT: u32 7 0xfffffe 121 # fshl
; EXPECT: u32 0*4 # ssub.overflow
; EXPECT: u32 0xffffffff 0 0xffffffff 0 # smul.overflow
; EXPECT: u32 0xffffffff 0 0xffffffff 0 # umul.overflow
; EXPECT: f32 -8.388608e+06 8.388607e+06 -1.234567e+06 0 # sitofp.float

target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load <4 x i24>, ptr addrspace(1) %in, align 4
  %b.at = getelementptr i8, ptr addrspace(1) %in, i64 12
  %b = load <4 x i24>, ptr addrspace(1) %b.at, align 4
  %divisor.at = getelementptr i8, ptr addrspace(1) %in, i64 24
  %divisor = load <4 x i24>, ptr addrspace(1) %divisor.at, align 4
  %amount.at = getelementptr i8, ptr addrspace(1) %in, i64 36
  %amount = load <4 x i24>, ptr addrspace(1) %amount.at, align 4

  %add = add <4 x i24> %a, %b
  store <4 x i24> %add, ptr addrspace(1) %out, align 4

  %mul = mul <4 x i24> %a, %b
  %mul.at = getelementptr i8, ptr addrspace(1) %out, i64 12
  store <4 x i24> %mul, ptr addrspace(1) %mul.at, align 4

  %sdiv = sdiv <4 x i24> %a, %divisor
  %sdiv.at = getelementptr i8, ptr addrspace(1) %out, i64 24
  store <4 x i24> %sdiv, ptr addrspace(1) %sdiv.at, align 4

  %urem = urem <4 x i24> %a, %divisor
  %urem.at = getelementptr i8, ptr addrspace(1) %out, i64 36
  store <4 x i24> %urem, ptr addrspace(1) %urem.at, align 4

  %shl = shl <4 x i24> %a, %amount
  %shl.at = getelementptr i8, ptr addrspace(1) %out, i64 48
  store <4 x i24> %shl, ptr addrspace(1) %shl.at, align 4

  %ashr = ashr <4 x i24> %a, %amount
  %ashr.at = getelementptr i8, ptr addrspace(1) %out, i64 60
  store <4 x i24> %ashr, ptr addrspace(1) %ashr.at, align 4

  %slt.flag = icmp slt <4 x i24> %a, %b
  %slt = zext <4 x i1> %slt.flag to <4 x i32>
  %slt.at = getelementptr i8, ptr addrspace(1) %out, i64 72
  store <4 x i32> %slt, ptr addrspace(1) %slt.at, align 4

  %smin = call <4 x i24> @llvm.smin(<4 x i24> %a, <4 x i24> %b)
  %smin.at = getelementptr i8, ptr addrspace(1) %out, i64 88
  store <4 x i24> %smin, ptr addrspace(1) %smin.at, align 4

  %sadd.sat = call <4 x i24> @llvm.sadd.sat(<4 x i24> %a, <4 x i24> %b)
  %sadd.sat.at = getelementptr i8, ptr addrspace(1) %out, i64 100
  store <4 x i24> %sadd.sat, ptr addrspace(1) %sadd.sat.at, align 4

  %usub.sat = call <4 x i24> @llvm.usub.sat(<4 x i24> %a, <4 x i24> %b)
  %usub.sat.at = getelementptr i8, ptr addrspace(1) %out, i64 112
  store <4 x i24> %usub.sat, ptr addrspace(1) %usub.sat.at, align 4

  %sshl.sat = call <4 x i24> @llvm.sshl.sat(<4 x i24> %a, <4 x i24> %amount)
  %sshl.sat.at = getelementptr i8, ptr addrspace(1) %out, i64 124
  store <4 x i24> %sshl.sat, ptr addrspace(1) %sshl.sat.at, align 4

  %scmp = call <4 x i32> @llvm.scmp(<4 x i24> %a, <4 x i24> %b)
  %scmp.at = getelementptr i8, ptr addrspace(1) %out, i64 136
  store <4 x i32> %scmp, ptr addrspace(1) %scmp.at, align 4

  %abs = call <4 x i24> @llvm.abs(<4 x i24> %a, i1 false)
  %abs.at = getelementptr i8, ptr addrspace(1) %out, i64 152
  store <4 x i24> %abs, ptr addrspace(1) %abs.at, align 4

  %ctlz = call <4 x i24> @llvm.ctlz(<4 x i24> %a, i1 false)
  %ctlz.at = getelementptr i8, ptr addrspace(1) %out, i64 164
  store <4 x i24> %ctlz, ptr addrspace(1) %ctlz.at, align 4

  %cttz = call <4 x i24> @llvm.cttz(<4 x i24> %a, i1 false)
  %cttz.at = getelementptr i8, ptr addrspace(1) %out, i64 176
  store <4 x i24> %cttz, ptr addrspace(1) %cttz.at, align 4

  %bitreverse = call <4 x i24> @llvm.bitreverse(<4 x i24> %a)
  %bitreverse.at = getelementptr i8, ptr addrspace(1) %out, i64 188
  store <4 x i24> %bitreverse, ptr addrspace(1) %bitreverse.at, align 4

  %fshl = call <4 x i24> @llvm.fshl(<4 x i24> %a, <4 x i24> %b, <4 x i24> %divisor)
  %fshl.at = getelementptr i8, ptr addrspace(1) %out, i64 200
  store <4 x i24> %fshl, ptr addrspace(1) %fshl.at, align 4

  %ssub.pair = call {<4 x i24>, <4 x i1>} @llvm.ssub.with.overflow(<4 x i24> %a, <4 x i24> %b)
  %ssub.flag = extractvalue {<4 x i24>, <4 x i1>} %ssub.pair, 1
  %ssub.overflow = sext <4 x i1> %ssub.flag to <4 x i32>
  %ssub.overflow.at = getelementptr i8, ptr addrspace(1) %out, i64 212
  store <4 x i32> %ssub.overflow, ptr addrspace(1) %ssub.overflow.at, align 4

  %smul.pair = call {<4 x i24>, <4 x i1>} @llvm.smul.with.overflow(<4 x i24> %a, <4 x i24> %b)
  %smul.flag = extractvalue {<4 x i24>, <4 x i1>} %smul.pair, 1
  %smul.overflow = sext <4 x i1> %smul.flag to <4 x i32>
  %smul.overflow.at = getelementptr i8, ptr addrspace(1) %out, i64 228
  store <4 x i32> %smul.overflow, ptr addrspace(1) %smul.overflow.at, align 4

  %umul.pair = call {<4 x i24>, <4 x i1>} @llvm.umul.with.overflow(<4 x i24> %a, <4 x i24> %b)
  %umul.flag = extractvalue {<4 x i24>, <4 x i1>} %umul.pair, 1
  %umul.overflow = sext <4 x i1> %umul.flag to <4 x i32>
  %umul.overflow.at = getelementptr i8, ptr addrspace(1) %out, i64 244
  store <4 x i32> %umul.overflow, ptr addrspace(1) %umul.overflow.at, align 4

  %sitofp.float = sitofp <4 x i24> %a to <4 x float>
  %sitofp.float.at = getelementptr i8, ptr addrspace(1) %out, i64 260
  store <4 x float> %sitofp.float, ptr addrspace(1) %sitofp.float.at, align 4
  ret void
}
