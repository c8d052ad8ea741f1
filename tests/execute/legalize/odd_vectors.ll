; Vectors of lengths that no environment has, and bitcasts that regroup their bits.
; LAUNCH: test
; BUFFER: u32 0xfffe0001 0xf060012c 0x7fff0005 7 5
; BUFFER: u32 0*19
; EXPECT: u32 0x7fff # lane
; EXPECT: u32 0xfffe0001 0xf060012c 0x630005 7 # replaced
; EXPECT: u32 0x10063 7 # shuffled
; EXPECT: u32 600 # doubled
; EXPECT: u32 0x8887999a 0x89f99ab5 0x888999e 0x9990 # nibble_sum
; EXPECT: u32 0x7fff0000 0xf8300096 0xbfff8002 3 # halved
; EXPECT: u32 10 # signs
; EXPECT: u32 0x7196 # sum
; EXPECT: u32 0xf060 # least

target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load <7 x i16>, ptr addrspace(1) %in, align 4
  %index.at = getelementptr i8, ptr addrspace(1) %in, i64 16
  %index = load i32, ptr addrspace(1) %index.at, align 4

  %lane = extractelement <7 x i16> %a, i32 %index
  store i16 %lane, ptr addrspace(1) %out, align 4

  %replaced = insertelement <7 x i16> %a, i16 99, i32 %index
  %replaced.at = getelementptr i8, ptr addrspace(1) %out, i64 4
  store <7 x i16> %replaced, ptr addrspace(1) %replaced.at, align 4

  %shuffled = shufflevector <7 x i16> %a, <7 x i16> %replaced, <3 x i32> <i32 12, i32 0, i32 6>
  %shuffled.at = getelementptr i8, ptr addrspace(1) %out, i64 20
  store <3 x i16> %shuffled, ptr addrspace(1) %shuffled.at, align 4

  %single = shufflevector <7 x i16> %a, <7 x i16> poison, <1 x i32> <i32 2>
  %doubled = add <1 x i16> %single, %single
  %doubled.at = getelementptr i8, ptr addrspace(1) %out, i64 28
  store <1 x i16> %doubled, ptr addrspace(1) %doubled.at, align 4

  %nibbles = bitcast <7 x i16> %a to <28 x i4>
  %nibble_sum = add <28 x i4> %nibbles, splat (i4 9)
  %nibble_sum.at = getelementptr i8, ptr addrspace(1) %out, i64 32
  store <28 x i4> %nibble_sum, ptr addrspace(1) %nibble_sum.at, align 4

  %halves = bitcast <7 x i16> %a to <2 x i56>
  %halved = ashr <2 x i56> %halves, splat (i56 1)
  %halved.at = getelementptr i8, ptr addrspace(1) %out, i64 48
  store <2 x i56> %halved, ptr addrspace(1) %halved.at, align 4

  %negative = icmp slt <7 x i16> %a, zeroinitializer
  %packed = bitcast <7 x i1> %negative to i7
  %signs = zext i7 %packed to i32
  %signs.at = getelementptr i8, ptr addrspace(1) %out, i64 64
  store i32 %signs, ptr addrspace(1) %signs.at, align 4

  %sum = call i16 @llvm.vector.reduce.add(<7 x i16> %a)
  %sum.at = getelementptr i8, ptr addrspace(1) %out, i64 68
  store i16 %sum, ptr addrspace(1) %sum.at, align 4

  %least = call i16 @llvm.vector.reduce.smin(<7 x i16> %a)
  %least.at = getelementptr i8, ptr addrspace(1) %out, i64 72
  store i16 %least, ptr addrspace(1) %least.at, align 4
  ret void
}
