/* Chooses a kernel at run time. */
#include "nn/kernel.h"

#include <string.h>
#if defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

extern const sy_kernel sy_kernel_scalar, sy_kernel_avx2, sy_kernel_vnni, sy_kernel_neon,
    sy_kernel_dotprod;

const sy_kernel *sy_kernel_find(const char *name) {
    const sy_kernel *usable[3];
    size_t count = 0;
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512bw"))
        usable[count++] = &sy_kernel_vnni;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        usable[count++] = &sy_kernel_avx2;
#elif defined(__aarch64__)
#ifdef __linux__
    if (getauxval(AT_HWCAP) & HWCAP_ASIMDDP)
        usable[count++] = &sy_kernel_dotprod;
#endif
    usable[count++] = &sy_kernel_neon;
#endif
    usable[count++] = &sy_kernel_scalar;
    for (size_t i = 0; i < count; i++)
        if (!name || strcmp(name, usable[i]->name) == 0)
            return usable[i];
    return NULL;
}
