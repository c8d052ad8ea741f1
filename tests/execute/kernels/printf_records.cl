// On Vulkan, printf leaves records that the reflection explains.
//
// ENV: vulkan
// BIND: reflection
// LAUNCH: report
// BUFFER: i32 -7 255
// PRINTS: "%d %lx\n" 0xfffffff9 0x0 0xff
// PRINTS: "%v2hld 100%%\n" 0x1 0xff

kernel void report(global const int *numbers) {
  printf("%d %lx\n", numbers[0], (ulong)numbers[1] << 32);
  printf("%v2hld 100%%\n", (int2)(1, numbers[1]));
}
