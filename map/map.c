#include "map/map.h"

#include "base/error.h"
#include "base/remedy.h"
#include "base/unpack.h"
#include "map/bsp.h"
#include "map/nav.h"
#include "map/overview.h"
#include "map/places.h"

enum { MAX_BSP_BYTES = 128 << 20, MAX_NAV_BYTES = 64 << 20, MAX_OVERVIEW_BYTES = 1 << 20, MAX_WADS = 128 };

void map_warn(Map *map, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(map->warnings, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

static GPtrArray *find_copies(const GameFolders *game, const MapRequest *request)
{
    GPtrArray *copies = g_ptr_array_new_with_free_func(g_free);
    if (request->path) {
        g_ptr_array_add(copies, g_strdup(request->path));
        return copies;
    }
    static const char *const ENDINGS[] = {".bsp", ".bsp.bz2"};
    for (size_t i = 0; i < G_N_ELEMENTS(ENDINGS); i++) {
        g_autofree char *name = g_strconcat("maps/", request->name, ENDINGS[i], NULL);
        g_autoptr(GPtrArray) found = folders_find_all(game, name);
        for (guint n = 0; n < found->len; n++)
            g_ptr_array_add(copies, g_strdup(found->pdata[n]));
    }
    return copies;
}

static Bsp *read_bsp(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = unpack_all(path, MAX_BSP_BYTES, error);
    Bsp *bsp = bytes ? bsp_parse(bytes, error) : NULL;
    if (bytes && !bsp)
        g_prefix_error(error, "%s: ", path);
    return bsp;
}

static void take_copy(Map *map, const char *path, Bsp *bsp, char *failure)
{
    bsp_free(map->bsp);
    g_free(map->path);
    g_free(map->failure);
    map->bsp = bsp;
    map->path = g_strdup(path);
    map->failure = failure;
}

static void choose_bsp(Map *map, const GameFolders *game, const MapRequest *request)
{
    g_autoptr(GPtrArray) copies = find_copies(game, request);
    map->failure = g_strdup_printf(
        "The map %s.bsp was not found, and a demo does not contain its map. To use it, " REMEDY_GAME_FOLDER
        ".",
        map->name);
    unsigned others = 0;
    for (guint i = 0; i < copies->len && (!map->bsp || map->other_version); i++) {
        const char *path = copies->pdata[i];
        g_autoptr(GError) error = NULL;
        g_autoptr(Bsp) bsp = read_bsp(path, &error);
        if (!bsp) {
            if (!map->path)
                take_copy(map, path, NULL, g_strdup(error->message));
            continue;
        }
        const bool other_version = request->has_crc && bsp->crc != request->crc;
        others += other_version;
        if (other_version && map->bsp)
            continue;
        map->other_version = other_version;
        if (other_version && others <= request->refused)
            take_copy(map, path, NULL,
                      g_strdup_printf("%s is another version of the map: the players do not stand on its "
                                      "floors. Find the version that was played, and " REMEDY_GAME_FOLDER ".",
                                      path));
        else
            take_copy(map, path, g_steal_pointer(&bsp), NULL);
    }
}

/* How many folders deep two paths agree. */
static size_t shared_depth(const char *a, const char *b)
{
    size_t depth = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++)
        depth += G_IS_DIR_SEPARATOR(a[i]);
    return depth;
}

static bool is_closer_to_a_rival(const char *path, const char *owner, const GPtrArray *rivals)
{
    g_autofree char *absolute = g_canonicalize_filename(owner, NULL);
    for (guint i = 0; i < rivals->len; i++)
        if (shared_depth(path, rivals->pdata[i]) > shared_depth(path, absolute))
            return true;
    return false;
}

/* A companion of the file `owner` (may be NULL): the first copy in the game's order, unless that lies with
 * another copy of the owner, one of `rivals`, and so belongs to another version. */
static char *find_companion(const GameFolders *game, const char *name, const char *owner,
                            const GPtrArray *rivals)
{
    g_autoptr(GPtrArray) copies = folders_find_all(game, name);
    for (guint i = 0; owner && i < copies->len; i++)
        if (!is_closer_to_a_rival(copies->pdata[i], owner, rivals))
            return g_strdup(copies->pdata[i]);
    return copies->len > 0 ? g_strdup(copies->pdata[0]) : NULL;
}

static char *find_for_bsp(const Map *map, const GameFolders *game, const char *name)
{
    g_autoptr(GPtrArray) bsps = find_copies(game, &(MapRequest){.name = map->name});
    return find_companion(game, name, map->path, bsps);
}

static char *overview_name(const Map *map)
{
    return g_strconcat("overviews/", map->name, ".txt", NULL);
}

/* False if there is no usable copy. */
static bool add_wad(Map *map, const GameFolders *game, const char *name)
{
    g_autoptr(GPtrArray) copies = folders_find_all(game, name);
    for (guint i = 0; i < copies->len && bsp_missing_textures(map->bsp) > 0; i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GMappedFile) file = g_mapped_file_new(copies->pdata[i], FALSE, NULL);
        g_autoptr(GBytes) bytes = file ? g_mapped_file_get_bytes(file) : NULL;
        if (!bytes)
            map_warn(map, "%s cannot be opened. Check that you may read it.", (const char *)copies->pdata[i]);
        else if (!bsp_add_wad(map->bsp, bytes, &error))
            map_warn(map, "%s: %s", (const char *)copies->pdata[i], error->message);
    }
    return copies->len > 0;
}

static void load_wads(Map *map, const GameFolders *game)
{
    g_auto(GStrv) names = bsp_wad_names(map->bsp);
    g_autoptr(GString) absent = g_string_new(NULL);
    for (size_t i = 0; names[i] && i < MAX_WADS && bsp_missing_textures(map->bsp) > 0; i++)
        if (!add_wad(map, game, names[i]))
            g_string_append_printf(absent, "%s%s", absent->len ? ", " : "; WADs not found: ", names[i]);
    const size_t count = bsp_missing_textures(map->bsp);
    if (count == 0)
        return;
    g_autofree char *valid = g_utf8_make_valid(absent->str, -1);
    map->missing = g_strdup_printf("%zu texture%s missing%s", count, count == 1 ? " is" : "s are", valid);
    map_warn(
        map,
        "On %s, %s. Those surfaces get a plain colour. Find the missing .wad file, and " REMEDY_GAME_FOLDER
        ".",
        map->name, map->missing);
}

/* Places are a nicety, so a damaged mesh is only a warning. */
static void load_nav(Map *map, const GameFolders *game)
{
    g_autofree char *name = g_strconcat("maps/", map->name, ".nav", NULL);
    g_autofree char *path = find_for_bsp(map, game, name);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = path ? unpack_all(path, MAX_NAV_BYTES, &error) : NULL;
    if (bytes && !(map->nav = nav_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &error)))
        g_prefix_error(&error, "%s: ", path);
    if (error)
        map_warn(map, "%s Its place names are not used.", error->message);
}

/* Renamed maps and converted images often leave IMAGE naming a file that is not there. */
static char *find_overview_image(const Map *map, const GameFolders *game, const char *named,
                                 const char *text_path)
{
    g_autofree char *stem = g_strdup(named ? named : "");
    char *dot = strrchr(stem, '.');
    if (dot)
        *dot = '\0';
    g_autofree char *own_stem = g_strconcat("overviews/", map->name, NULL);
    const char *const tries[][2] = {
        {named ? named : "", ""}, {stem, ".tga"}, {stem, ".bmp"}, {own_stem, ".tga"}, {own_stem, ".bmp"}};
    g_autofree char *text_name = overview_name(map);
    g_autoptr(GPtrArray) texts = folders_find_all(game, text_name);
    char *path = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(tries) && !path; i++) {
        g_autofree char *name = g_strconcat(tries[i][0], tries[i][1], NULL);
        path = find_companion(game, name, text_path, texts);
    }
    return path;
}

static Overview *read_overview(const Map *map, const GameFolders *game, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = unpack_all(path, MAX_OVERVIEW_BYTES, error);
    if (!bytes)
        return NULL;
    g_autoptr(Overview) overview =
        overview_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
    if (overview && (overview->image_path = find_overview_image(map, game, overview->image_name, path)))
        return g_steal_pointer(&overview);
    if (overview)
        fail(error, FAULT_INPUT, "Its image was not found. Put the .bmp or .tga file beside it.");
    g_prefix_error(error, "%s: ", path);
    return NULL;
}

static void load_overview(Map *map, const GameFolders *game)
{
    g_autofree char *name = overview_name(map);
    g_autofree char *path = find_for_bsp(map, game, name);
    g_autoptr(GError) error = NULL;
    map->overview = path ? read_overview(map, game, path, &error) : NULL;
    if (!map->overview)
        map->overview_failure =
            error ? g_strdup(error->message) : g_strdup_printf("The file %s was not found.", name);
}

Map *map_load(const GameFolders *game, const MapRequest *request)
{
    Map *map = g_new0(Map, 1);
    map->name = g_strdup(request->name);
    map->warnings = g_ptr_array_new_with_free_func(g_free);
    choose_bsp(map, game, request);
    if (!map->bsp) {
        map_warn(map, "%s", map->failure);
    } else {
        if (map->bsp->damage)
            map_warn(map, "%s is damaged (%s), and only the rest is used. Download the map again.", map->path,
                     map->bsp->damage);
        load_wads(map, game);
    }
    /* The mesh beside a refused copy describes that copy. */
    if (map->bsp || !map->other_version)
        load_nav(map, game);
    load_overview(map, game);
    return map;
}

bool map_has_same_files(const Map *a, const Map *b)
{
    return g_strcmp0(a->path, b->path) == 0 && !a->bsp == !b->bsp && !a->overview == !b->overview;
}

static int completeness(const Map *map)
{
    enum { NOTHING, OVERVIEW, OTHER_BSP, WANTED_BSP };
    if (map->bsp)
        return map->other_version ? OTHER_BSP : WANTED_BSP;
    return map->overview ? OVERVIEW : NOTHING;
}

bool map_is_better(const Map *map, const Map *other)
{
    return completeness(map) > completeness(other);
}

void map_free(Map *map)
{
    if (!map)
        return;
    bsp_free(map->bsp);
    overview_free(map->overview);
    nav_free(map->nav);
    places_free(map->places);
    g_ptr_array_unref(map->warnings);
    g_free(map->name);
    g_free(map->path);
    g_free(map->failure);
    g_free(map->overview_failure);
    g_free(map->missing);
    g_free(map);
}

const char *map_place_at(const Map *map, Vec3 feet)
{
    const Place *place = places_at(map->places, feet);
    if (place)
        return place->name;
    return map->nav ? nav_place_at(map->nav, feet) : NULL;
}
