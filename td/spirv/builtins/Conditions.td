// What an overload can list among its `Conditions`. Each handler is documented in Rust.

foreach name = ["have_one_pointee", "points_to_numbers", "gives_image", "gives_sampled_image", "can_write_levels"] in
  def "" # name : Handler<"conditions", 0>;
foreach name = ["is_constant", "is_not_zero", "is_lane_index", "is_cluster_size", "is_as_wide_as_result",
                "is_no_wider_than_result", "is_not_the_result", "is_logically_the_result", "is_range",
                "is_as_wide_as_addresses", "needs_no_stride", "can_be_sampled"] in
  def "" # name : Handler<"conditions", 1>;
def are_factors : Handler<"conditions", 3>;

// (is_one_of $x, CONSTANTS...) and (has_lanes $x, COUNTS...)
foreach name = ["is_one_of", "has_lanes"] in
  def "" # name : Handler<"conditions", -1>;
