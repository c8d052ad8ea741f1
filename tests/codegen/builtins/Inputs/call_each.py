"""Reads clang's preprocessed opencl-c.h, and writes a function that calls each builtin that it declares.

With an argument N, only the first overload of each name and every N-th after it are called.
"""
import re
import sys
from collections import Counter

# Vendor extensions that SPIR-V for OpenCL does not cover, or that docs/builtins.md lists as left out.
LEFT_OUT = re.compile(r"printf|amd_|arm_|intel_sub_group_(avc|ime)_")
DECLARATION = re.compile(r"\s*([\w\s*]+?)\b(\w+)\s*\(([^()]*)\)\s*")
QUALIFIER = r"(?:__)?(?:const|volatile|global|local|constant|private|generic|read_only|write_only|read_write|unsigned)\b"
PARAMETER = re.compile(rf"\s*((?:{QUALIFIER}\s*)*\w+(?:\s*{QUALIFIER}|\s*\*)*)\s*\w*\s*(\[\d*\])?\s*")

stride = int(sys.argv[1]) if len(sys.argv) > 1 else 1
seen = Counter()
text = re.sub(r"__attribute__\s*\(\(\w+(\([^)]*\))?\)\)|^#.*", "", sys.stdin.read(), flags=re.MULTILINE)
print("#pragma OPENCL EXTENSION cl_khr_fp16 : enable")
for number, statement in enumerate(text.split(";")):
    declaration = DECLARATION.fullmatch(statement)
    if not declaration or LEFT_OUT.match(declaration[2]):
        continue
    result, name, parameters = declaration.groups()
    types = [PARAMETER.fullmatch(each) for each in parameters.split(",") if each.strip() not in ("", "void")]
    # spirv-val does not know that cl_khr_mipmap_image_writes lets a write name its level.
    if name.startswith("write_image") and len(types) == 4:
        continue
    seen[name] += 1
    if (seen[name] - 1) % stride:
        continue
    declared = [f"{each[1]} p{index}{each[2] or ''}" for index, each in enumerate(types)]
    arguments = [f"p{index}" for index in range(len(types))]
    if "clustered" in name:
        arguments[-1] = "4"
    print(f"{result} call_{number}({', '.join(declared) or 'void'}) {{ return {name}({', '.join(arguments)}); }}")
