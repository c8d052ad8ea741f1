// The instructions on images. What an image's own type asks of the other operands is checked in
// `isel/src/builtins/rules/images.rs`, once a handle that is passed as a pointer has its type back.

def Coordinates : UnionOf<[i32, f32]>;

defvar Texel4 = (vec 4, C);
defvar At = (lanes Coordinates);
defvar AtTexel = (lanes i32);
defvar AtPoint = (lanes f32);

let Conditions = [(can_be_sampled $image)] in {
  def : Friendly<["SampledImage"], (fn sampled_image_t, AnyImage:$image, sampler_t:$sampler),
                 (sampled_image $image, $sampler)>;
  def : Friendly<["SampledImage"], (fn Objects, Objects:$image, sampler_t:$sampler), (sampled_image $image, $sampler)>;
}
def : Plain<["Image"], (fn Objects, Objects)>;
def : Plain<["ConvertHandleToSamplerINTEL"], (fn sampler_t, size_t)>;
def : Plain<["ConvertHandleToImageINTEL"], (fn Objects, size_t), [(gives_image)]>;
def : Plain<["ConvertHandleToSampledImageINTEL"], (fn Objects, size_t), [(gives_sampled_image)]>;

//===-- Texels, which have a sign only in the name --------------------------------------------------------------===//

// (texel_access OPCODE, EXTENSION, OPERANDS...) adds the extension to the instruction's image operands.
def texel_access : Handler<"images", -1>;

multiclass FriendlyTexels<TemplateType Channel, NamedConstant extension> {
  def : Friendly<["ImageRead"], (fn (gen Channel), AnyImage:$image, At:$at, rest:$operands),
                 (texel_access Spv<"Op", "ImageRead">, extension, $image, $at, $operands)>;
  def : Friendly<["ImageSampleExplicitLod"], (fn (gen Channel), Values:$image, At:$at, rest:$operands),
                 (texel_access Spv<"Op", "ImageSampleExplicitLod">, extension, $image, $at, $operands)>;
  def : Friendly<["ImageWrite"], (fn void, AnyImage:$image, AtTexel:$at, (gen Channel):$texel, rest:$operands),
                 (texel_access Spv<"Op", "ImageWrite">, extension, $image, $at, $texel, $operands)>;
}
defm : FriendlyTexels<S, ImageOperand<"SIGN_EXTEND">>;
defm : FriendlyTexels<U, ImageOperand<"ZERO_EXTEND">>;

def : Plain<["ImageRead", "ImageSampleExplicitLod"], (fn (gen C), Values, At, rest)>;
def : Plain<["ImageWrite"], (fn void, Values, AtTexel, (gen C), rest)>;
def : Plain<["ImageSparseRead"], (fn (pair i32, (gen C)), Values, AtTexel, rest)>;
def : Plain<["ImageSampleProjImplicitLod", "ImageSampleProjExplicitLod"], (fn Texel4, Values, AtPoint, rest)>;
def : Plain<["ImageSampleProjDrefImplicitLod", "ImageSampleProjDrefExplicitLod"], (fn C, Values, AtPoint, f32, rest)>;
def : Plain<["ImageSparseSampleExplicitLod"], (fn (pair i32, Texel4), Values, AtPoint, rest)>;
def : Plain<["ImageSparseTexelsResident"], (fn bool, i32)>;

// An instruction, and its sparse form, which also tells whether the texels were there.
multiclass WithSparse<list<string> names, dag Texel, dag parameters, list<dag> conditions = []> {
  def : Plain<!foreach(name, names, "Image" # name), !con((fn Texel, Values), parameters, (fn rest)), conditions>;
  def : Plain<!foreach(name, names, "ImageSparse" # name), !con((fn (pair i32, Texel), Values), parameters, (fn rest)),
              conditions>;
}
defm : WithSparse<["SampleImplicitLod"], Texel4, (fn AtPoint)>;
defm : WithSparse<["SampleDrefImplicitLod", "SampleDrefExplicitLod"], (vec 0, C), (fn AtPoint, f32)>;
defm : WithSparse<["Fetch"], Texel4, (fn AtTexel)>;
defm : WithSparse<["Gather"], Texel4, (fn AtPoint, i32:$channel), [(is_constant $channel)]>;
defm : WithSparse<["DrefGather"], Texel4, (fn AtPoint, f32)>;

//===-- Queries -------------------------------------------------------------------------------------------------===//

def : Plain<["ImageQueryFormat", "ImageQueryOrder", "ImageQueryLevels", "ImageQuerySamples"], (fn W, Values)>;
def : Plain<["ImageQuerySize"], (fn genW, Values)>;
def : Plain<["ImageQuerySizeLod"], (fn genW, Values, i32)>;
def : Plain<["ImageQueryLod"], (fn (vec 2, f32), Values, AtPoint)>;

//===-- Blocks that a subgroup reads and writes together --------------------------------------------------------===//

let When = ForOpenCL in {
  def : Plain<["SubgroupImageBlockReadINTEL"], (fn (gen V), AnyImage, (vec 2, i32))>;
  def : Plain<["SubgroupImageBlockWriteINTEL"], (fn void, AnyImage, (vec 2, i32), (gen V))>;
  def : Plain<["SubgroupImageMediaBlockReadINTEL"], (fn (gen V), AnyImage, (vec 2, i32), i32, i32)>;
  def : Plain<["SubgroupImageMediaBlockWriteINTEL"], (fn void, AnyImage, (vec 2, i32), i32, i32, (gen V))>;
}
