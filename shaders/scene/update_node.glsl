// A node as a script's kernel sees it.
#include "scene/update_values.glsl"

struct Node {
    vecd position;
    float mass;
    vecd velocity;
    EACH_CHANNEL(DECLARE_CHANNEL)
};

int fault_of(Node before, Node after) {
#define OR_SPOILS_CHANNEL(type, name, number) || SPOILS(name)
    if (SPOILS(velocity) EACH_CHANNEL(OR_SPOILS_CHANNEL)) {
        return FAULT_NOT_FINITE;
    }
    return CHANGES(position) || CHANGES(mass) ? FAULT_NOT_VELOCITY : NO_FAULT;
}
