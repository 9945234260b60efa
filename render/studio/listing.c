#include "render/studio/listing.h"

#include <string.h>

static size_t line_size(const mm_source *source, size_t start) {
    const char *end = memchr(source->text + start, '\n', source->size - start);
    return end ? (size_t)(end - source->text) - start : source->size - start;
}

static size_t shown_size(size_t size) {
    return size < MM_LONGEST_LINE ? size : MM_LONGEST_LINE;
}

void mm_listing_focus(mm_listing *listing, const mm_program *program, mm_place place) {
    const mm_source *source = &program->sources.items[place.source];
    listing->focus = place;
    listing->reveals = true;
    if (source == listing->source) {
        return;
    }
    listing->source = source;
    listing->starts.count = listing->widest = 0;
    for (size_t start = 0;
         source->text && start < source->size && mm_array_push(&listing->starts, start);) {
        const size_t size = line_size(source, start);
        listing->widest = size > listing->widest ? shown_size(size) : listing->widest;
        start += size + 1;
    }
}

const char *mm_listing_line(const mm_listing *listing, size_t line, size_t *size) {
    const size_t start = listing->starts.items[line];
    *size = shown_size(line_size(listing->source, start));
    return listing->source->text + start;
}

void mm_listing_clear(mm_listing *listing) {
    free(listing->starts.items);
    *listing = (mm_listing){0};
}
