/* The sounds of hits and of what players get, by what they mean. */
#include "demo/game/state.h"

typedef struct {
    const char *stem; /* the name without the number of its variant */
    SoundKind kind;
    enum { FROM_PLAYER, FROM_ANYTHING } source;
} Meaning;

static const Meaning MEANINGS[] = {
    {"headshot", SOUND_HIT_HEAD, FROM_PLAYER},          {"bhit_helmet-", SOUND_HIT_HELMET, FROM_PLAYER},
    {"bhit_kevlar-", SOUND_HIT_VEST, FROM_PLAYER},      {"bhit_flesh-", SOUND_HIT_FLESH, FROM_PLAYER},
    {"knife_hit", SOUND_KNIFE_SLASH, FROM_PLAYER},      {"knife_stab", SOUND_KNIFE_STAB, FROM_PLAYER},
    {"ammopickup2", SOUND_GOT_ARMOUR, FROM_PLAYER},     {"kevlar", SOUND_GOT_KIT, FROM_PLAYER},
    {"gunpickup2", SOUND_GOT_WEAPON, FROM_PLAYER},      {"9mmclip1", SOUND_GOT_AMMUNITION, FROM_ANYTHING},
    {"equip_nvg", SOUND_GOT_NIGHT_VISION, FROM_PLAYER}, {"hos", SOUND_HOSTAGE_FOLLOWS, FROM_ANYTHING},
};

static bool is_variant_of(const char *name, const char *stem)
{
    if (name[0] != stem[0] || !g_str_has_prefix(name, stem))
        return false;
    const char *rest = name + strlen(stem);
    return rest[strspn(rest, "0123456789")] == '\0';
}

static const Meaning *meaning_of(const Notice *sound)
{
    for (size_t i = 0; i < G_N_ELEMENTS(MEANINGS); i++)
        if (is_variant_of(sound->name, MEANINGS[i].stem))
            return &MEANINGS[i];
    return NULL;
}

void sounds_hear(Game *game, const Notice *sound)
{
    const Meaning *meaning = game->level.is_counter_strike ? meaning_of(sound) : NULL;
    if (!meaning)
        return;
    const PersonId person = slots_person(game, sound->entity);
    if (person != NOBODY || meaning->source == FROM_ANYTHING)
        APPEND(game->timeline->sounds, game->timeline->sound_count,
               (Sound){game->now, meaning->kind, person, sound->origin});
}

/* A round's start hands out weapons and ammunition. */
bool sound_tells_of_play(const Notice *sound)
{
    const Meaning *meaning = meaning_of(sound);
    return !meaning || meaning->kind < SOUND_GOT_ARMOUR || meaning->kind > SOUND_GOT_NIGHT_VISION;
}
