// Structs in buffers and by value, with padding, and scalars of every size among the arguments.
//
// CLANG: -O0
// CLANG: -O2
// LAUNCH: advance global=2
// BUFFER: u8 1 0 u16 10 f32 0.5 i64 -1  u8 2 0 u16 20 f32 1.5 i64 0xffffffff
// EXPECT: u8 4 _ u16 310 f32 2.5 i64 0  u8 5 _ u16 320 f32 3.5 i64 0x100000000
// VALUE: u8 3 0 u16 300 f32 2 i64 1
//
// LAUNCH: gather
// VALUE: i8 -3
// VALUE: i64 -5000000000
// BUFFER: i64 0*5
// EXPECT: -3 -5000000000 60000 7 9
// VALUE: u16 60000
// VALUE: align=16 f32 1 2 3 4
// VALUE: align=16 i32 1 3 5 0
//
// LAUNCH: look_up global=3
// BUFFER: i32 0*3
// EXPECT: 111 222 333

typedef struct {
  uchar kind;
  ushort age;
  float position;
  long energy;
} Particle;

kernel void advance(global Particle *particles, Particle step) {
  Particle particle = particles[get_global_id(0)];
  particle.kind += step.kind;
  particle.age += step.age;
  particle.position += step.position;
  particle.energy += step.energy;
  particles[get_global_id(0)] = particle;
}

kernel void gather(char small, long large, global long *results, ushort medium, float4 four, int3 three) {
  results[0] = small;
  results[1] = large;
  results[2] = medium;
  results[3] = four.z + four.w;
  results[4] = three.x + three.y + three.z;
}

constant Particle table[] = {{1, 10, 0.0f, 100}, {2, 20, 0.0f, 200}, {3, 30, 0.0f, 300}};

kernel void look_up(global int *results) {
  constant Particle *particle = &table[get_global_id(0)];
  results[get_global_id(0)] = particle->kind + particle->age + particle->energy;
}
