// Debian's clang ships no HLSL library. This is as much of one as the tests use; beyond it they call clang's builtins.
namespace hlsl {
typedef unsigned int uint;

#define VECTORS(T)                                                                                                     \
  typedef vector<T, 2> T##2;                                                                                           \
  typedef vector<T, 3> T##3;                                                                                           \
  typedef vector<T, 4> T##4;
VECTORS(bool)
VECTORS(int)
VECTORS(uint)
VECTORS(half)
VECTORS(float)
VECTORS(double)
#undef VECTORS
} // namespace hlsl

#define GroupMemoryBarrierWithGroupSync __builtin_hlsl_group_memory_barrier_with_group_sync
