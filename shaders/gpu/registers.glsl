// Gives each thread the registers that are its share if RESIDENT_GROUPS work groups run on a
// multiprocessor at once. OWN_SHARED_WORDS may say how much shared memory a group has besides.
//
// NVIDIA's compiler aims at more groups than that, and spills registers to shared memory, which
// then has room for only two or three. It stops spilling once it sees that shared memory limits the
// groups anyway, so this takes up just too much for one group more.
#ifndef OWN_SHARED_WORDS
#define OWN_SHARED_WORDS 0
#endif

#if defined(GL_NV_gpu_shader5) && !SOFTWARE
const int WORDS_PER_MULTIPROCESSOR = 48 * 1024 / 4;
shared uint reserved_words[WORDS_PER_MULTIPROCESSOR / (RESIDENT_GROUPS + 1) + 1 - OWN_SHARED_WORDS];
uniform uint reserved_word; // always 0, which the compiler cannot know

void reserve_registers() {
    if (reserved_word != 0u) {
        reserved_words[0] = atomicAdd(reserved_words[reserved_word], 1u);
    }
}
#else
void reserve_registers() {
}
#endif
