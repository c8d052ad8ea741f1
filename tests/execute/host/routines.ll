; Routines that a CPU's linker would supply, on a string from a relative lookup table.
; FLAGS: --entry=test
; LAUNCH: test
; BUFFER: u8 4 0 0 0 0x74 0x68 0x72 0x6f
; BUFFER: i32 0*5
; EXPECT: 5 -10 2 1 20

target triple = "x86_64-unknown-linux-gnu"

@one = private constant [4 x i8] c"one\00"
@three = private constant [6 x i8] c"three\00"
@words = private constant [2 x i32] [
  i32 trunc (i64 sub (i64 ptrtoint (ptr @one to i64), i64 ptrtoint (ptr @words to i64)) to i32),
  i32 trunc (i64 sub (i64 ptrtoint (ptr @three to i64), i64 ptrtoint (ptr @words to i64)) to i32)]

declare i64 @strlen(ptr)
declare i32 @memcmp(ptr, ptr, i64)
declare ptr @memchr(ptr, i32, i64)
declare i128 @__udivti3(i128, i128)

define void @test(ptr %in, ptr %out) {
  %offset = load i32, ptr %in
  %word = call ptr @llvm.load.relative.i32(ptr @words, i32 %offset)
  %length = call i64 @strlen(ptr %word)
  %short = trunc i64 %length to i32
  store i32 %short, ptr %out

  %text = getelementptr i8, ptr %in, i64 4
  %order = call i32 @memcmp(ptr %word, ptr %text, i64 4)
  %out1 = getelementptr i32, ptr %out, i64 1
  store i32 %order, ptr %out1

  %found = call ptr @memchr(ptr %text, i32 114, i64 4)
  %found.address = ptrtoint ptr %found to i32
  %text.address = ptrtoint ptr %text to i32
  %position = sub i32 %found.address, %text.address
  %out2 = getelementptr i32, ptr %out, i64 2
  store i32 %position, ptr %out2

  %missing = call ptr @memchr(ptr %text, i32 114, i64 2)
  %is_null = icmp eq ptr %missing, null
  %flag = zext i1 %is_null to i32
  %out3 = getelementptr i32, ptr %out, i64 3
  store i32 %flag, ptr %out3

  %divisor = zext i64 %length to i128
  %quotient = call i128 @__udivti3(i128 101, i128 %divisor)
  %low = trunc i128 %quotient to i32
  %out4 = getelementptr i32, ptr %out, i64 4
  store i32 %low, ptr %out4
  ret void
}
