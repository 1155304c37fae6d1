/* Disjoint sets of the numbers from 0. Each set is known by one of its members, its root. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Each number on its own. The caller frees it. */
static inline uint32_t *sets_new(size_t count)
{
    uint32_t *parents = g_new(uint32_t, count + 1);
    for (size_t i = 0; i <= count; i++)
        parents[i] = (uint32_t)i;
    return parents;
}

static inline uint32_t sets_root(uint32_t *parents, size_t member)
{
    while (parents[member] != member)
        member = parents[member] = parents[parents[member]];
    return (uint32_t)member;
}

/* The lower root becomes the root of both. */
static inline void sets_join(uint32_t *parents, size_t a, size_t b)
{
    const uint32_t first = sets_root(parents, a), second = sets_root(parents, b);
    parents[MAX(first, second)] = MIN(first, second);
}
