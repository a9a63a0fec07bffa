// Sets every word to one value.
#include "numerics/dispatch.glsl"

layout(local_size_x = 256) in;

layout(std430) restrict writeonly buffer filled {
    uint words[];
};

uniform uint count, word;

void main() {
    OWN_ITEM(i, count)
    words[i] = word;
}
