/* A teacher's program, run once, that answers are then held against. */
#ifndef MM_CLI_MARKING_REFERENCE_H
#define MM_CLI_MARKING_REFERENCE_H

#include "cli/common/settings.h"
#include "cli/marking/snapshot.h"
#include "vm/base/report.h"

typedef struct cli_reference {
    const mm_program *program; /* these three are the caller's to set, and the rest start zeroed */
    const cli_settings *settings;
    cli_criterion by;
    MM_ARRAY(cli_snapshot) snapshots;
    double tolerance;
    bool has_lines;
} cli_reference;

/* Runs it at a list of times, or with NULL, at eight across its duration. False, with the cause in
 * `report`, if it fails or has nothing to compare. Free it either way. */
bool cli_reference_run(cli_reference *reference, const char *times, mm_report *report);
void cli_reference_free(cli_reference *reference);

/* Whether an answer does the same. If not, the first difference or fault is an error in `report`.
 */
bool cli_reference_accepts(const cli_reference *reference, const mm_program *answer,
                           mm_report *report);

#endif
