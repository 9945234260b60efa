/* The options that commands share. */
#ifndef MM_CLI_COMMON_SETTINGS_H
#define MM_CLI_COMMON_SETTINGS_H

#include "cli/common/options.h"
#include "vm/base/array.h"
#include "vm/base/limits.h"

/* One --set. The name points into the option's text, and does not end in a NUL. */
typedef struct cli_set {
    const char *name;
    size_t name_size;
    double value;
} cli_set;

typedef MM_ARRAY(cli_set) cli_sets;

typedef struct cli_settings {
    cli_sets sets; /* in order, so the last of a name wins */
    uint64_t seed;
    bool has_seed;     /* --seed was given */
    const char *input; /* a path, or NULL */
    int threads;       /* 0 for one a processor */
    mm_limits limits;
} cli_settings;

/* Tables over cli_settings. */
extern const cli_option cli_world_options[]; /* --set --seed --input --threads */
extern const cli_option cli_limit_options[]; /* --limit */

cli_settings cli_settings_default(void);
void cli_settings_free(cli_settings *settings);

#endif
