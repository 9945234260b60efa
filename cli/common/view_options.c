#include "cli/common/view_options.h"

#include "render/gl/renderer.h"

#include <limits.h>
#include <string.h>

bool cli_parse_pair(const char *text, const char *separators, uint64_t *a, uint64_t *b) {
    const size_t split = strcspn(text, separators);
    return text[split] && cli_parse_whole(text, split, a) &&
           cli_parse_whole(text + split + 1, strlen(text + split + 1), b);
}

const char *cli_read_size(const char *text, void *place) {
    uint64_t width = 0;
    uint64_t height = 0;
    if (!cli_parse_pair(text, "xX", &width, &height) || width < 1 || height < 1 ||
        width > INT_MAX || height > INT_MAX) {
        return "a width and a height in pixels, such as 1280x720";
    }
    *(cli_size *)place = (cli_size){(int)width, (int)height};
    return NULL;
}

const char *cli_read_quality(const char *text, void *place) {
    static const char *const NAMES[MM_QUALITY_COUNT] = {"best", "high", "medium", "low", "lowest"};
    for (int i = 0; i < MM_QUALITY_COUNT; i++) {
        if (strcmp(text, NAMES[i]) == 0) {
            *(mm_quality *)place = (mm_quality)i;
            return NULL;
        }
    }
    return "best, high, medium, low or lowest";
}
