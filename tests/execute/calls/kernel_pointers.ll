; A kernel that is also called through a pointer: one that is known, and one that is not. It is given the stack.
; FLAGS: --entry=increment --entry=test --max-recursion-depth=4
; LAUNCH: increment
; BUFFER: u32 4
; EXPECT: 5
; LAUNCH: test
; BUFFER: u32 10 0
; EXPECT: 12 3

target triple = "x86_64-unknown-linux-gnu"

@known = internal constant ptr @increment

define void @increment(ptr %number) {
  %old = load i32, ptr %number
  %new = add i32 %old, 1
  store i32 %new, ptr %number
  ret void
}

; It calls itself too, until the second number is 3.
define void @test(ptr %numbers) {
  %second = getelementptr i32, ptr %numbers, i64 1
  %first = load ptr, ptr @known
  call void %first(ptr %second)
  %count = load i32, ptr %second
  %is_last = icmp eq i32 %count, 3
  br i1 %is_last, label %done, label %again
again:
  %local = alloca i32
  %old = load i32, ptr %numbers
  store i32 %old, ptr %local
  %slot = alloca ptr
  store volatile ptr @increment, ptr %slot
  %hidden = load volatile ptr, ptr %slot
  call void %hidden(ptr %local)
  %new = load i32, ptr %local
  store i32 %new, ptr %numbers
  store volatile ptr @test, ptr %slot
  %itself = load volatile ptr, ptr %slot
  call void %itself(ptr %numbers)
  br label %done
done:
  ret void
}
