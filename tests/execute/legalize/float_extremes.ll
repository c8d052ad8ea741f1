; Minimum and maximum on NaNs and on zeros of both signs, and the classes of floats.
; LAUNCH: test
; BUFFER: u32 0x7fc00000 0x3f800000 0 0x80000000 0x7fc00000 0xff800000 0x40000000 0x40400000 0x3f800000 \
; BUFFER: 0x7fc00000 0x80000000 0 0x7fc00000 0x7f800000 0x40400000 0x40000000 0x7fc00000 0xff800000 0xbf800000 \
; BUFFER: 0x800116c2 0x80000000 0 0x116c2 0x7f800000
; BUFFER: u32 0*72
; EXPECT: f32 nan nan -0 -0 nan -inf 2 2 # minimum
; EXPECT: f32 nan nan 0 0 nan inf 3 3 # maximum
; EXPECT: f32 1 1 -0 -0 nan -inf 2 2 # minimumnum
; EXPECT: f32 1 1 0 0 nan inf 3 3 # maximumnum
; EXPECT: u32 1 0*7 # nan
; EXPECT: u32 0 0 1*5 0 # finite
; EXPECT: u32 0 1*4 0*3 # negative
; EXPECT: u32 0 1 0 0 1 1 0 1 # zero_or_infinite
; EXPECT: u32 0*3 1 0 0 1 0 # subnormal

target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load <8 x float>, ptr addrspace(1) %in, align 4
  %b.at = getelementptr i8, ptr addrspace(1) %in, i64 32
  %b = load <8 x float>, ptr addrspace(1) %b.at, align 4
  %classes.at = getelementptr i8, ptr addrspace(1) %in, i64 64
  %classes = load <8 x float>, ptr addrspace(1) %classes.at, align 4

  %minimum = call <8 x float> @llvm.minimum(<8 x float> %a, <8 x float> %b)
  store <8 x float> %minimum, ptr addrspace(1) %out, align 4

  %maximum = call <8 x float> @llvm.maximum(<8 x float> %a, <8 x float> %b)
  %maximum.at = getelementptr i8, ptr addrspace(1) %out, i64 32
  store <8 x float> %maximum, ptr addrspace(1) %maximum.at, align 4

  %minimumnum = call <8 x float> @llvm.minimumnum(<8 x float> %a, <8 x float> %b)
  %minimumnum.at = getelementptr i8, ptr addrspace(1) %out, i64 64
  store <8 x float> %minimumnum, ptr addrspace(1) %minimumnum.at, align 4

  %maximumnum = call <8 x float> @llvm.maximumnum(<8 x float> %a, <8 x float> %b)
  %maximumnum.at = getelementptr i8, ptr addrspace(1) %out, i64 96
  store <8 x float> %maximumnum, ptr addrspace(1) %maximumnum.at, align 4

  %nan.flag = call <8 x i1> @llvm.is.fpclass(<8 x float> %classes, i32 3)
  %nan = zext <8 x i1> %nan.flag to <8 x i32>
  %nan.at = getelementptr i8, ptr addrspace(1) %out, i64 128
  store <8 x i32> %nan, ptr addrspace(1) %nan.at, align 4

  %finite.flag = call <8 x i1> @llvm.is.fpclass(<8 x float> %classes, i32 504)
  %finite = zext <8 x i1> %finite.flag to <8 x i32>
  %finite.at = getelementptr i8, ptr addrspace(1) %out, i64 160
  store <8 x i32> %finite, ptr addrspace(1) %finite.at, align 4

  %negative.flag = call <8 x i1> @llvm.is.fpclass(<8 x float> %classes, i32 60)
  %negative = zext <8 x i1> %negative.flag to <8 x i32>
  %negative.at = getelementptr i8, ptr addrspace(1) %out, i64 192
  store <8 x i32> %negative, ptr addrspace(1) %negative.at, align 4

  %zero_or_infinite.flag = call <8 x i1> @llvm.is.fpclass(<8 x float> %classes, i32 612)
  %zero_or_infinite = zext <8 x i1> %zero_or_infinite.flag to <8 x i32>
  %zero_or_infinite.at = getelementptr i8, ptr addrspace(1) %out, i64 224
  store <8 x i32> %zero_or_infinite, ptr addrspace(1) %zero_or_infinite.at, align 4

  %subnormal.flag = call <8 x i1> @llvm.is.fpclass(<8 x float> %classes, i32 144)
  %subnormal = zext <8 x i1> %subnormal.flag to <8 x i32>
  %subnormal.at = getelementptr i8, ptr addrspace(1) %out, i64 256
  store <8 x i32> %subnormal, ptr addrspace(1) %subnormal.at, align 4
  ret void
}
