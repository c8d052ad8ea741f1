// The work-item functions in three dimensions, and past them.
//
// LAUNCH: describe global=4,6,2 local=2,3,1
// BUFFER: u32 0*24
// EXPECT: 3 5 1 0  # global id
// EXPECT: 1 2 0 0  # local id
// EXPECT: 1 1 1 0  # group id
// EXPECT: 4 6 2 1  # global size
// EXPECT: 2 3 1 1  # local size
// EXPECT: 2 2 2 1  # number of groups
// VALUE: u32 4

kernel void describe(global uint *facts, uint dimensions) {
  if (get_global_id(0) != 3 || get_global_id(1) != 5 || get_global_id(2) != 1) return;
  for (uint dimension = 0; dimension < dimensions; dimension++) {
    facts[dimension] = get_global_id(dimension);
    facts[4 + dimension] = get_local_id(dimension);
    facts[8 + dimension] = get_group_id(dimension);
    facts[12 + dimension] = get_global_size(dimension);
    facts[16 + dimension] = get_local_size(dimension);
    facts[20 + dimension] = get_num_groups(dimension);
  }
}
