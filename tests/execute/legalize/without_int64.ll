; With no 64-bit integers, `i64` is two limbs of 32 bits.
; ENV: vulkan
; FLAGS: --avoid-spirv-capabilities=Int8,Int16,Int64
; LAUNCH: test
; BUFFER: u32 0xffffffff 0 0x76543211 0xfedcba98 1 0x10000010 1 0 0 256 0xffffffff 0xffffffff 10 0 3 2 \
; BUFFER: 0xffffcfc7 0xffffffff 32 0 49 0 5 0
; BUFFER: u32 0*81
; EXPECT: u32 0 1 0x76543211 0xfedcbb98 0 0x10000010 # add
; EXPECT: u32 0xffffffff 0 0 0x54321100 0xffffffff 0xefffffef # mul
; EXPECT: u32 0x19999999 0 0xff6e5d4d 0xffffffff 0x87e3f6a1 0xffffab0f # sdiv
; EXPECT: u32 5 0 0xf8091a30 0 1 0x10000010 # urem
; EXPECT: u32 0 0xffffffff 0 0x64220000 32 512 # shl
; EXPECT: u32 0 0 0xffffff6e 0xffffffff 0x80000000 0x800000 # ashr
; EXPECT: u32 0 1 0 # sle
; EXPECT: u32 0xffffffff 0 0x76543211 0xfedcba98 0xffffffff 0xffffffff # umax
; EXPECT: u32 0xffffffff 0 0x89abcdef 0x1234567 1 0x10000010 # abs
; EXPECT: u32 32 0*3 3 0 # ctlz
; EXPECT: u32 0 0xffffffff 0x98badcfe 0x11325476 0x10000010 0x1000000 # bswap
; EXPECT: u32 0x7fffffff 0x80000000 0x76543211 0xfedcba98 2 0x20000020 # rotate
; EXPECT: u32 0 0xffffffff 0xffffffff # umul.overflow
; EXPECT: f32 4.2949673e+09 1.8364759e+19 1.1529216e+18 # uitofp.float
; EXPECT: f64 4294967295 -8.19855292164869e+16 1.1529215733263237e+18 # sitofp.double

target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load <3 x i64>, ptr addrspace(1) %in, align 4
  %b.at = getelementptr i8, ptr addrspace(1) %in, i64 24
  %b = load <3 x i64>, ptr addrspace(1) %b.at, align 4
  %divisor.at = getelementptr i8, ptr addrspace(1) %in, i64 48
  %divisor = load <3 x i64>, ptr addrspace(1) %divisor.at, align 4
  %amount.at = getelementptr i8, ptr addrspace(1) %in, i64 72
  %amount = load <3 x i64>, ptr addrspace(1) %amount.at, align 4

  %add = add <3 x i64> %a, %b
  store <3 x i64> %add, ptr addrspace(1) %out, align 4

  %mul = mul <3 x i64> %a, %b
  %mul.at = getelementptr i8, ptr addrspace(1) %out, i64 24
  store <3 x i64> %mul, ptr addrspace(1) %mul.at, align 4

  %sdiv = sdiv <3 x i64> %a, %divisor
  %sdiv.at = getelementptr i8, ptr addrspace(1) %out, i64 48
  store <3 x i64> %sdiv, ptr addrspace(1) %sdiv.at, align 4

  %urem = urem <3 x i64> %a, %divisor
  %urem.at = getelementptr i8, ptr addrspace(1) %out, i64 72
  store <3 x i64> %urem, ptr addrspace(1) %urem.at, align 4

  %shl = shl <3 x i64> %a, %amount
  %shl.at = getelementptr i8, ptr addrspace(1) %out, i64 96
  store <3 x i64> %shl, ptr addrspace(1) %shl.at, align 4

  %ashr = ashr <3 x i64> %a, %amount
  %ashr.at = getelementptr i8, ptr addrspace(1) %out, i64 120
  store <3 x i64> %ashr, ptr addrspace(1) %ashr.at, align 4

  %sle.flag = icmp sle <3 x i64> %a, %b
  %sle = zext <3 x i1> %sle.flag to <3 x i32>
  %sle.at = getelementptr i8, ptr addrspace(1) %out, i64 144
  store <3 x i32> %sle, ptr addrspace(1) %sle.at, align 4

  %umax = call <3 x i64> @llvm.umax(<3 x i64> %a, <3 x i64> %b)
  %umax.at = getelementptr i8, ptr addrspace(1) %out, i64 156
  store <3 x i64> %umax, ptr addrspace(1) %umax.at, align 4

  %abs = call <3 x i64> @llvm.abs(<3 x i64> %a, i1 false)
  %abs.at = getelementptr i8, ptr addrspace(1) %out, i64 180
  store <3 x i64> %abs, ptr addrspace(1) %abs.at, align 4

  %ctlz = call <3 x i64> @llvm.ctlz(<3 x i64> %a, i1 false)
  %ctlz.at = getelementptr i8, ptr addrspace(1) %out, i64 204
  store <3 x i64> %ctlz, ptr addrspace(1) %ctlz.at, align 4

  %bswap = call <3 x i64> @llvm.bswap(<3 x i64> %a)
  %bswap.at = getelementptr i8, ptr addrspace(1) %out, i64 228
  store <3 x i64> %bswap, ptr addrspace(1) %bswap.at, align 4

  %rotate = call <3 x i64> @llvm.fshr(<3 x i64> %a, <3 x i64> %a, <3 x i64> %b)
  %rotate.at = getelementptr i8, ptr addrspace(1) %out, i64 252
  store <3 x i64> %rotate, ptr addrspace(1) %rotate.at, align 4

  %umul.pair = call {<3 x i64>, <3 x i1>} @llvm.umul.with.overflow(<3 x i64> %a, <3 x i64> %b)
  %umul.flag = extractvalue {<3 x i64>, <3 x i1>} %umul.pair, 1
  %umul.overflow = sext <3 x i1> %umul.flag to <3 x i32>
  %umul.overflow.at = getelementptr i8, ptr addrspace(1) %out, i64 276
  store <3 x i32> %umul.overflow, ptr addrspace(1) %umul.overflow.at, align 4

  %uitofp.float = uitofp <3 x i64> %a to <3 x float>
  %uitofp.float.at = getelementptr i8, ptr addrspace(1) %out, i64 288
  store <3 x float> %uitofp.float, ptr addrspace(1) %uitofp.float.at, align 4

  %sitofp.double = sitofp <3 x i64> %a to <3 x double>
  %sitofp.double.at = getelementptr i8, ptr addrspace(1) %out, i64 300
  store <3 x double> %sitofp.double, ptr addrspace(1) %sitofp.double.at, align 4
  ret void
}
