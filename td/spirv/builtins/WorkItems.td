// What an invocation can ask about its place, in OpenCL C, as `llvm.spv.*` and as `__spirv_BuiltIn*`.

def built_in : Handler<"work_items", 1>;
def built_in_lane : Handler<"work_items", 3>;

class Variable<string name> : Spv<"BuiltIn", name>;

// `beyond` is the answer for a dimension that does not exist.
multiclass PerDimension<string variable, string function, list<string> intrinsics, int beyond> {
  defvar signature = (fn W, i32:$dimension);
  defvar lowering = (built_in_lane Variable<variable>, $dimension, beyond);
  def : OpenClC<[function], signature, lowering>;
  def : Overload<!listconcat(["__spirv_BuiltIn" # variable], !foreach(name, intrinsics, "llvm.spv." # name)),
                 signature, lowering>;
}
defm : PerDimension<"GlobalInvocationId", "get_global_id", ["thread.id"], 0>;
defm : PerDimension<"LocalInvocationId", "get_local_id", ["thread.id.in.group"], 0>;
defm : PerDimension<"WorkgroupId", "get_group_id", ["group.id"], 0>;
defm : PerDimension<"GlobalOffset", "get_global_offset", ["global.offset"], 0>;
defm : PerDimension<"GlobalSize", "get_global_size", ["global.size"], 1>;
defm : PerDimension<"WorkgroupSize", "get_local_size", ["workgroup.size"], 1>;
defm : PerDimension<"EnqueuedWorkgroupSize", "get_enqueued_local_size", [], 1>;
defm : PerDimension<"NumWorkgroups", "get_num_groups", ["num.workgroups"], 1>;

multiclass WholeVariable<string variable, string function, list<string> others, dag signature = (fn W)> {
  def : OpenClC<[function], signature, (built_in Variable<variable>)>;
  def : Overload<!listconcat(["__spirv_BuiltIn" # variable], others), signature, (built_in Variable<variable>)>;
}
defm : WholeVariable<"WorkDim", "get_work_dim", []>;
defm : WholeVariable<"GlobalLinearId", "get_global_linear_id", []>;
defm : WholeVariable<"LocalInvocationIndex", "get_local_linear_id", ["llvm.spv.flattened.thread.id.in.group"]>;
defm : WholeVariable<"SubgroupSize", "get_sub_group_size", ["llvm.spv.subgroup.size", "llvm.spv.wave.get.lane.count"]>;
defm : WholeVariable<"SubgroupMaxSize", "get_max_sub_group_size", ["llvm.spv.subgroup.max.size"]>;
defm : WholeVariable<"NumSubgroups", "get_num_sub_groups", ["llvm.spv.num.subgroups"]>;
defm : WholeVariable<"NumEnqueuedSubgroups", "get_enqueued_num_sub_groups", []>;
defm : WholeVariable<"SubgroupId", "get_sub_group_id", ["llvm.spv.subgroup.id"]>;
defm : WholeVariable<"SubgroupLocalInvocationId", "get_sub_group_local_id",
                     ["llvm.spv.subgroup.local.invocation.id", "__hlsl_wave_get_lane_index"]>;

foreach relation = ["Eq", "Ge", "Gt", "Le", "Lt"] in {
  defvar variable = "Subgroup" # relation # "Mask";
  defm : WholeVariable<variable, "get_sub_group_" # !tolower(relation) # "_mask",
                       ["__spirv_BuiltIn" # variable # "KHR"], (fn (vec 4, i32))>;
}

// cl_khr_kernel_clock
foreach names = [["device", "Device"], ["work_group", "Workgroup"], ["sub_group", "Subgroup"]] in {
  def : OpenClC<["clock_read_" # names[0]], (fn i64), (OpReadClockKHR Spv<"Scope", names[1]>)>;
  def : OpenClC<["clock_read_hilo_" # names[0]], (fn (vec 2, i32)), (OpReadClockKHR Spv<"Scope", names[1]>)>;
}
