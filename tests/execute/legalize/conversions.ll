; Saturating conversions, conversions to wide integers, and `bfloat`. The first `b` lies just above a tie between two
; `bfloat`s, which a rounding through `float` would miss.
; LAUNCH: test
; BUFFER: u32 0x7fc00000 0xff800000 0xbff33333 0x43488000 0x4f800000 0x7149f2ca 0x1000 0x3ff01000 0 \
; BUFFER: 0xbfe80000 0 0 0x9fbe76c9 0xc0fe240c 1 0x43d00000 0x674ec800 0xc3abc16d
; BUFFER: u32 0*79
; EXPECT: u32 0x7fff8000 0x7f7f # fptosi.i8
; EXPECT: u32 0*3 200 0xffffffff 0xffffffff # fptoui.i32
; EXPECT: u32 0*3 0x80000000 0xffffffff 0xffffffff 200 0 0 1 0xffffffff 0x7fffffff # fptosi.i64
; EXPECT: u32 0 0 0xc800 0xffffffff 0xffff # fptoui.i24
; EXPECT: u32 0*7 0x80000000 0xffffffff*4 200 0*4 1 0*4 0x9f2ca000 12 # fptosi.i128
; EXPECT: u32 1 0*8 0xfffe1dc0 0xffffffff 0xffffffff 0x400 0x40000000 0 0x589c0000 0xf21f494c 0xffffffff # wide
; EXPECT: u32 0xbf403f81 0xc7f10000 0xdd5e5e80 # bfloat
; EXPECT: u32 0x3f103f82 0x50630000 0x7b417d80 # square
; EXPECT: f32 1.015625 0.5625 0 1.5233712e+10 2.1267648e+37 1.0021133e+36 # extended

target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load <6 x float>, ptr addrspace(1) %in, align 4
  %b.at = getelementptr i8, ptr addrspace(1) %in, i64 24
  %b = load <6 x double>, ptr addrspace(1) %b.at, align 4

  %fptosi.i8 = call <6 x i8> @llvm.fptosi.sat(<6 x float> %a)
  store <6 x i8> %fptosi.i8, ptr addrspace(1) %out, align 4

  %fptoui.i32 = call <6 x i32> @llvm.fptoui.sat(<6 x float> %a)
  %fptoui.i32.at = getelementptr i8, ptr addrspace(1) %out, i64 8
  store <6 x i32> %fptoui.i32, ptr addrspace(1) %fptoui.i32.at, align 4

  %fptosi.i64 = call <6 x i64> @llvm.fptosi.sat(<6 x float> %a)
  %fptosi.i64.at = getelementptr i8, ptr addrspace(1) %out, i64 32
  store <6 x i64> %fptosi.i64, ptr addrspace(1) %fptosi.i64.at, align 4

  %fptoui.i24 = call <6 x i24> @llvm.fptoui.sat(<6 x float> %a)
  %fptoui.i24.at = getelementptr i8, ptr addrspace(1) %out, i64 80
  store <6 x i24> %fptoui.i24, ptr addrspace(1) %fptoui.i24.at, align 4

  %fptosi.i128 = call <6 x i128> @llvm.fptosi.sat(<6 x float> %a)
  %fptosi.i128.at = getelementptr i8, ptr addrspace(1) %out, i64 100
  store <6 x i128> %fptosi.i128, ptr addrspace(1) %fptosi.i128.at, align 4

  %wide = fptosi <6 x double> %b to <6 x i96>
  %wide.at = getelementptr i8, ptr addrspace(1) %out, i64 196
  store <6 x i96> %wide, ptr addrspace(1) %wide.at, align 4

  %bfloat = fptrunc <6 x double> %b to <6 x bfloat>
  %bfloat.at = getelementptr i8, ptr addrspace(1) %out, i64 268
  store <6 x bfloat> %bfloat, ptr addrspace(1) %bfloat.at, align 4

  %square = fmul <6 x bfloat> %bfloat, %bfloat
  %square.at = getelementptr i8, ptr addrspace(1) %out, i64 280
  store <6 x bfloat> %square, ptr addrspace(1) %square.at, align 4

  %extended = fpext <6 x bfloat> %square to <6 x float>
  %extended.at = getelementptr i8, ptr addrspace(1) %out, i64 292
  store <6 x float> %extended, ptr addrspace(1) %extended.at, align 4
  ret void
}
