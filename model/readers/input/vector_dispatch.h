#pragma once

// Highway's assertions would need its shared library.
#define HWY_IS_DEBUG_BUILD 0
#include <hwy/detect_targets.h>

// Picks the best version of a function that Highway has compiled for several instruction sets. Highway's own dispatch
// needs its shared library, which calibrates a timer for 3 ms in every process that loads it.
#if HWY_ARCH_X86_64 && HWY_HAVE_RUNTIME_DISPATCH
#define JITLENS_BEST_VECTOR_VERSION(function)                                                                          \
    (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq")    \
         ? &N_AVX3::function                                                                                           \
     : __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") ? &N_AVX2::function                            \
                                                                        : &HWY_STATIC_DISPATCH(function))
#else
#define JITLENS_BEST_VECTOR_VERSION(function) (&HWY_STATIC_DISPATCH(function))
#endif
