#include "formats/files/host.h"

#include "vm/base/text.h"

#include <errno.h>

/* ---- The disk ---- */

static int disk_read(void *user, const char *path, uint64_t most, mm_buffer *out) {
    (void)user;
    return mm_file_read(path, most, out);
}

static bool disk_exists(void *user, const char *path) {
    (void)user;
    return mm_path_exists(path);
}

static void disk_list(void *user, const char *folder, mm_entry_visitor *visit, void *state) {
    (void)user;
    mm_folder_list(folder, visit, state);
}

static char *disk_canonical(void *user, const char *path) {
    (void)user;
    return mm_path_canonical(path);
}

const mm_file_host mm_disk = {disk_read, disk_exists, disk_list, disk_canonical, NULL, NULL};

/* ---- Any host ---- */

static const mm_file_host *or_disk(const mm_file_host *host) {
    return host ? host : &mm_disk;
}

int mm_files_read(const mm_file_host *host, const char *path, uint64_t most, mm_buffer *out) {
    return or_disk(host)->read(or_disk(host)->user, path, most, out);
}

bool mm_files_exist(const mm_file_host *host, const char *path) {
    return or_disk(host)->exists(or_disk(host)->user, path);
}

void mm_files_list(const mm_file_host *host, const char *folder, mm_entry_visitor *visit,
                   void *state) {
    if (or_disk(host)->list) {
        or_disk(host)->list(or_disk(host)->user, folder, visit, state);
    }
}

char *mm_files_canonical(const mm_file_host *host, const char *path) {
    return or_disk(host)->canonical(or_disk(host)->user, path);
}

bool mm_files_load(const mm_file_host *host, const char *path, const mm_limits *limits,
                   mm_limit limit, mm_location where, mm_buffer *out, mm_report *report) {
    const int cause = mm_files_read(host, path, mm_limits_or_defaults(limits).most[limit], out);
    return cause == 0 || mm_report_unread(report, where, path, cause, limits, limit);
}

/* The search of a folder for a name in any letter case. */
typedef struct case_search {
    const char *name;
    mm_buffer match;
    size_t match_count;
} case_search;

static void match_entry(const char *name, size_t size, void *state) {
    case_search *search = state;
    const bool is_known = search->match_count > 0 && search->match.size == size &&
                          memcmp(search->match.bytes, name, size) == 0;
    if (!is_known && mm_text_is_word(name, size, search->name) && search->match_count++ == 0) {
        mm_buffer_append(&search->match, name, size);
    }
}

/* Respells the last step of `path`, which begins at `start`, as the one entry of its folder that
 * differs only in letter case. */
static void match_case(const mm_file_host *host, mm_buffer *path, size_t start) {
    mm_buffer folder = {0};
    case_search search = {.name = path->bytes + start};
    mm_buffer_append(&folder, start > 0 ? path->bytes : ".", start > 0 ? start : 1);
    if (!folder.failed) {
        mm_files_list(host, folder.bytes, match_entry, &search);
    }
    path->failed = folder.failed || search.match.failed;
    if (search.match_count == 1 && !path->failed) {
        memcpy(path->bytes + start, search.match.bytes, search.match.size);
    }
    mm_buffer_free(&search.match);
    mm_buffer_free(&folder);
}

static void append_step(const mm_file_host *host, mm_buffer *path, const char *step, size_t size) {
    const size_t start = path->size;
    mm_buffer_append(path, step, size);
    if (size > 0 && !path->failed && !mm_files_exist(host, path->bytes)) {
        match_case(host, path, start);
    }
}

char *mm_files_resolve(const mm_file_host *host, const char *naming_file, const char *written) {
    mm_buffer path = {0};
    const size_t root = mm_path_root_size(written);
    for (size_t i = 0; i < root; i++) {
        mm_buffer_append(&path, written[i] == '\\' ? "/" : &written[i], 1);
    }
    mm_buffer_append(&path, naming_file, root > 0 ? 0 : mm_path_folder_size(naming_file));
    for (written += root; *written != '\0';) {
        const size_t size = strcspn(written, "/\\");
        const bool is_last = written[size] == '\0';
        if (is_last || size > 1 || (size == 1 && *written != '.')) {
            append_step(host, &path, written, size);
            mm_buffer_append_text(&path, is_last ? "" : "/");
        }
        written += size + !is_last;
    }
    if (path.size == 0) {
        mm_buffer_append_char(&path, '.');
    }
    if (path.failed) {
        mm_buffer_free(&path);
    }
    return path.bytes;
}

/* ---- Files in memory ---- */

static char *set_canonical(void *user, const char *path) {
    const mm_file_set *set = user;
    return set->fallback ? mm_files_canonical(set->fallback, path) : mm_path_normalise(path);
}

static mm_memory_file *find_file(const mm_file_set *set, const char *canonical) {
    for (size_t i = 0; canonical && i < set->files.count; i++) {
        if (strcmp(set->files.items[i].path, canonical) == 0) {
            return &set->files.items[i];
        }
    }
    return NULL;
}

/* What follows a folder in the path of something inside it; else NULL. Both are canonical. */
static const char *inside(const char *path, const char *folder) {
    const size_t size = folder ? strlen(folder) : 0;
    if (!folder || strncmp(path, folder, size) != 0) {
        return NULL;
    }
    if (size == mm_path_root_size(path)) {
        return path + size;
    }
    return size > 0 && path[size] == '/' ? path + size + 1 : NULL;
}

static int set_read(void *user, const char *path, uint64_t most, mm_buffer *out) {
    const mm_file_set *set = user;
    char *canonical = set_canonical(user, path);
    if (!canonical) {
        return ENOMEM;
    }
    const mm_memory_file *file = find_file(set, canonical);
    free(canonical);
    if (!file) {
        return set->fallback ? mm_files_read(set->fallback, path, most, out) : ENOENT;
    }
    if (file->bytes.size > most) {
        return EFBIG;
    }
    mm_buffer_append(out, mm_buffer_text(&file->bytes), file->bytes.size);
    return out->failed ? ENOMEM : 0;
}

static bool set_exists(void *user, const char *path) {
    mm_file_set *set = user;
    char *canonical = set_canonical(user, path);
    set->lacks_memory |= !canonical;
    bool found = find_file(set, canonical) != NULL;
    for (size_t i = 0; !found && i < set->files.count; i++) {
        found = inside(set->files.items[i].path, canonical) != NULL;
    }
    free(canonical);
    return found || (set->fallback && mm_files_exist(set->fallback, path));
}

static void set_list(void *user, const char *folder, mm_entry_visitor *visit, void *state) {
    mm_file_set *set = user;
    char *canonical = set_canonical(user, folder);
    set->lacks_memory |= !canonical;
    for (size_t i = 0; i < set->files.count; i++) {
        const char *rest = inside(set->files.items[i].path, canonical);
        if (rest) {
            visit(rest, strcspn(rest, "/"), state);
        }
    }
    free(canonical);
    if (set->fallback) {
        mm_files_list(set->fallback, folder, visit, state);
    }
}

mm_file_host mm_file_set_host(mm_file_set *set) {
    return (mm_file_host){set_read, set_exists, set_list, set_canonical, set, &set->lacks_memory};
}

static void free_file(mm_memory_file *file) {
    free(file->path);
    mm_buffer_free(&file->bytes);
}

bool mm_file_set_put(mm_file_set *set, const char *path, const void *bytes, size_t size) {
    mm_memory_file file = {.path = set_canonical(set, path)};
    mm_buffer_append(&file.bytes, size > 0 ? bytes : "", size);
    if (!file.path || file.bytes.failed || !mm_array_reserve(&set->files, set->files.count + 1)) {
        free_file(&file);
        return false;
    }
    mm_memory_file *earlier = find_file(set, file.path);
    if (earlier) {
        free_file(earlier);
    }
    *(earlier ? earlier : &set->files.items[set->files.count++]) = file;
    return true;
}

void mm_file_set_remove(mm_file_set *set, const char *path) {
    char *canonical = set_canonical(set, path);
    mm_memory_file *file = find_file(set, canonical);
    free(canonical);
    if (file) {
        free_file(file);
        *file = set->files.items[--set->files.count];
    }
}

void mm_file_set_free(mm_file_set *set) {
    for (size_t i = 0; i < set->files.count; i++) {
        free_file(&set->files.items[i]);
    }
    free(set->files.items);
    *set = (mm_file_set){.fallback = set->fallback};
}
