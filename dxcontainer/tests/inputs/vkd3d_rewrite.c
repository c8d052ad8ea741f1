/* Has vkd3d parse each root signature that is named, and replaces the file with vkd3d's own serialization of it. */
#include <stdio.h>
#include <vkd3d_shader.h>

int main(int count, char **paths)
{
    static char bytes[1 << 16];
    for (int i = 1; i < count; i++) {
        FILE *file = fopen(paths[i], "rb");
        struct vkd3d_shader_code in = {bytes, fread(bytes, 1, sizeof bytes, file)}, out;
        struct vkd3d_shader_versioned_root_signature_desc signature;
        char *messages = NULL;
        if (vkd3d_shader_parse_root_signature(&in, &signature, &messages) < 0 ||
            vkd3d_shader_serialize_root_signature(&signature, &out, &messages) < 0) {
            fprintf(stderr, "%s: %s\n", paths[i], messages ? messages : "refused");
            return 1;
        }
        file = freopen(paths[i], "wb", file);
        fwrite(out.code, 1, out.size, file);
        fclose(file);
    }
    return 0;
}
