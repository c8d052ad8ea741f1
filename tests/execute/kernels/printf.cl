// ENV: opencl
// LAUNCH: report
// BUFFER: i32 -7 255
// VALUE: f32 1.5
// PRINTS: -7 ff 1.50 text
// PRINTS: 1,2,3,-7 100%

kernel void report(global const int *numbers, float ratio) {
  printf("%d %x %.2f %s\n", numbers[0], numbers[1], ratio, "text");
  printf("%v4hld 100%%\n", (int4)(1, 2, 3, numbers[0]));
}
