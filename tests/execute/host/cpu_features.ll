; Code that chooses a path by `cpuid` takes the portable one, and the other need not compile.
; FLAGS: --entry=test --workgroup-size=1
; LAUNCH: test
; BUFFER: u32 20 0
; EXPECT: 20 41

target triple = "x86_64-unknown-linux-gnu"

define internal i32 @with_crc(i32 %x) "target-features"="+sse2,+crc32" {
  %sum = call i32 @llvm.x86.sse42.crc32.32.32(i32 0, i32 %x)
  ret i32 %sum
}

define internal i32 @portable(i32 %x) "target-features"="+sse2" {
  %sum = add i32 %x, 1
  ret i32 %sum
}

; This needs none of the instructions that it is allowed.
define internal i32 @doubled(i32 %x) "target-features"="+avx2" {
  %sum = add i32 %x, %x
  ret i32 %sum
}

define internal i1 @has_crc() noinline {
  %registers = call { i32, i32, i32, i32 } asm sideeffect inteldialect "mov ${0:q}, rbx\0Acpuid\0Axchg ${0:q}, rbx", "=&r,=&{ax},=&{cx},=&{dx},1,2"(i32 1, i32 0)
  %flags = extractvalue { i32, i32, i32, i32 } %registers, 2
  %shifted = lshr i32 %flags, 20
  %has = trunc i32 %shifted to i1
  ret i1 %has
}

define void @test(ptr %data) {
  %x = load i32, ptr %data
  %twice = call i32 @doubled(i32 %x)
  %has = call i1 @has_crc()
  %chosen = select i1 %has, ptr @with_crc, ptr @portable
  %result = call i32 %chosen(i32 %twice)
  %slot = getelementptr i32, ptr %data, i64 1
  store i32 %result, ptr %slot
  ret void
}
