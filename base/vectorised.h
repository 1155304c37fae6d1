/* Loops that gain from AVX2, in a program that must also run without it. */
#pragma once

/* Heads the definition of a static function that is compiled twice, and runs with AVX2 if the processor has
 * it:
 *
 *     VECTORISED(int, sum, (const int *values, int count), (values, count)) { ... }
 *
 * What it calls gains only if it is inlined. gcc's target_clones would do the same, but not on Windows. clang
 * does without, so that the sanitized tests run the other variant. */
#if defined(__x86_64__) && !defined(__clang__)
#define VECTORISED(type, name, parameters, arguments)                                           \
    __attribute__((always_inline)) static inline type name##_body parameters;                   \
    __attribute__((target("avx2"))) static type name##_avx2 parameters                          \
    {                                                                                           \
        return name##_body arguments;                                                           \
    }                                                                                           \
    __attribute__((noinline)) static type name##_plain parameters                               \
    {                                                                                           \
        return name##_body arguments;                                                           \
    }                                                                                           \
    static type name parameters                                                                 \
    {                                                                                           \
        return __builtin_cpu_supports("avx2") ? name##_avx2 arguments : name##_plain arguments; \
    }                                                                                           \
    static inline type name##_body parameters
#else
#define VECTORISED(type, name, parameters, arguments) static type name parameters
#endif
