#include "render/scene/text_raster.h"

#include "vm/base/compiler.h"
#include "vm/base/text.h"

#include <math.h>
#include <stb_truetype.h>

static const double TALLEST_LINE = 4096;       /* in pixels */
static const double LONGEST_SHAPED_LINE = 1e6; /* its bytes times its size: shapers count in ints */

/* Scripts and symbols whose characters neither join, combine nor run leftwards. */
static const uint32_t PLAIN_RANGES[][2] = {{0, 0x2FF},       {0x370, 0x482},   {0x48A, 0x58F},
                                           {0x1E00, 0x200A}, {0x2010, 0x2027}, {0x202F, 0x205F},
                                           {0x2070, 0x20CF}, {0x2100, 0x2BFF}};

typedef struct typesetter {
    mm_text_raster *out;
    stbtt_fontinfo font;
    float scale; /* pixels for each of the font's units */
    double line_height;
    double ascent;
    const mm_screen_text *text;
    mm_text_shaper shaper;
    mm_text_screen screen;
} typesetter;

/* A walk along one line. */
typedef struct pen {
    const char *next;
    const char *end;
    uint32_t code;
    int glyph;
    double x; /* where that glyph starts */
    double advance;
} pen;

static pen pen_at(const char *line, double x) {
    return (pen){.next = line, .end = line + strcspn(line, "\n"), .x = x};
}

/* Moves to the next glyph. At the end of the line it gives false, and `x` is past the last one. */
static bool step(const typesetter *t, pen *p) {
    p->x += p->advance;
    if (p->next == p->end) {
        return false;
    }
    uint32_t code = 0;
    const size_t size = mm_text_character(p->next, (size_t)(p->end - p->next), &code);
    p->next += size > 0 ? size : 1;
    code = size > 0 ? code : 0xFFFD;
    const int glyph = stbtt_FindGlyphIndex(&t->font, code < ' ' ? ' ' : (int)code);
    if (p->glyph) {
        p->x += t->scale * (double)stbtt_GetGlyphKernAdvance(&t->font, p->glyph, glyph);
    }
    int advance = 0;
    stbtt_GetGlyphHMetrics(&t->font, glyph, &advance, NULL);
    p->code = code;
    p->glyph = glyph;
    p->advance = t->scale * (double)advance;
    return true;
}

static bool is_plain(uint32_t code) {
    for (size_t i = 0; i < MM_COUNT_OF(PLAIN_RANGES); i++) {
        if (code >= PLAIN_RANGES[i][0] && code <= PLAIN_RANGES[i][1]) {
            return true;
        }
    }
    return false;
}

typedef struct measured_line {
    mm_text_line line;
    bool is_shaped;
    double left; /* on the screen */
    double width;
} measured_line;

static measured_line measure(const typesetter *t, const char *line) {
    pen p = pen_at(line, 0);
    measured_line out = {.line = {line, (size_t)(p.end - line),
                                  t->scale / stbtt_ScaleForMappingEmToPixels(&t->font, 1)}};
    bool plain = true;
    uint32_t missing = 0;
    while (step(t, &p)) {
        plain = plain && p.glyph != 0 && is_plain(p.code);
        missing = p.glyph == 0 ? p.code : missing;
    }
    out.is_shaped =
        !plain && t->shaper.measure && (double)out.line.size * out.line.em < LONGEST_SHAPED_LINE;
    missing = out.is_shaped ? 0 : missing;
    out.width = out.is_shaped ? t->shaper.measure(&out.line, &missing, t->shaper.user) : p.x;
    out.left = t->text->x * t->screen.width - t->text->align[0] * out.width;
    t->out->missing = missing ? missing : t->out->missing;
    return out;
}

static const char *next_line(const char *line) {
    const char *end = strchr(line, '\n');
    return end ? end + 1 : NULL;
}

static int clamp_to(double value, int most) {
    return (int)fmax(0, fmin(value, most));
}

/* Adds the glyph's bitmap, whose top left is at (left, top) of the cover. */
static void add_cover(mm_text_raster *out, int left, int top, int width, int height) {
    const int right = clamp_to(left + width, out->width);
    const int bottom = clamp_to(top + height, out->height);
    for (int y = clamp_to(top, out->height); y < bottom; y++) {
        const uint8_t *from = out->glyph.items + (size_t)(y - top) * (size_t)width;
        uint8_t *to = out->cover.items + (size_t)y * (size_t)out->width;
        for (int x = clamp_to(left, out->width); x < right; x++) {
            const int sum = to[x] + from[x - left];
            to[x] = (uint8_t)(sum < UINT8_MAX ? sum : UINT8_MAX);
        }
    }
}

static bool draw_glyph(const typesetter *t, const pen *p, int baseline) {
    const float shift = (float)(p->x - floor(p->x));
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
    stbtt_GetGlyphBitmapBoxSubpixel(&t->font, p->glyph, t->scale, t->scale, shift, 0, &left, &top,
                                    &right, &bottom);
    const int width = right - left;
    const int height = bottom - top;
    if (width <= 0 || height <= 0) {
        return true;
    }
    if (!mm_array_reserve(&t->out->glyph, (size_t)width * (size_t)height)) {
        return false;
    }
    stbtt_MakeGlyphBitmapSubpixel(&t->font, t->out->glyph.items, width, height, width, t->scale,
                                  t->scale, shift, 0, p->glyph);
    add_cover(t->out, (int)floor(p->x) + left - t->out->left, baseline + top - t->out->top, width,
              height);
    return true;
}

static bool draw_line(const typesetter *t, const char *line, double top) {
    const mm_text_raster *out = t->out;
    if (top + 2 * t->line_height < out->top || top - t->line_height > out->top + out->height) {
        return true;
    }
    const measured_line found = measure(t, line);
    if (found.is_shaped) {
        if (found.left < t->screen.width && found.left + found.width > 0) {
            t->shaper.draw(
                &found.line, found.left - out->left, (int)round(top + t->ascent) - out->top,
                (mm_text_cover){out->cover.items, out->width, out->height}, t->shaper.user);
        }
        return true;
    }
    pen p = pen_at(line, found.left);
    while (step(t, &p) && p.x < t->screen.width + t->line_height) {
        if (p.x + p.advance > -t->line_height && !draw_glyph(t, &p, (int)round(top + t->ascent))) {
            return false;
        }
    }
    return true;
}

/* Sizes the cover to the text, with room for letters that overhang, and gives the text's top. */
static double lay_out(const typesetter *t, const mm_screen_text *text) {
    double width = 0;
    double height = 0;
    for (const char *line = text->text; line; line = next_line(line)) {
        width = fmax(width, measure(t, line).width);
        height += t->line_height;
    }
    const double left = text->x * t->screen.width - text->align[0] * width;
    const double top = text->y * t->screen.height - text->align[1] * height;
    const double spare = t->line_height / 4 + 1;
    mm_text_raster *out = t->out;
    out->left = clamp_to(left - spare, t->screen.width);
    out->top = clamp_to(fmax(top - spare, t->screen.first_row), t->screen.end_row);
    out->height = clamp_to(top + height + spare, t->screen.end_row) - out->top;
    out->width = out->height > 0 ? clamp_to(left + width + spare, t->screen.width) - out->left : 0;
    return top;
}

bool mm_text_raster_set(mm_text_raster *text_raster, mm_font font, mm_text_shaper shaper,
                        const mm_screen_text *text, mm_text_screen screen) {
    typesetter t = {.out = text_raster,
                    .line_height = fmin(fabs(text->size) * screen.height, TALLEST_LINE),
                    .text = text,
                    .shaper = shaper,
                    .screen = screen};
    text_raster->width = 0;
    text_raster->missing = 0;
    if (t.line_height < 1) {
        return true;
    }
    stbtt_InitFont(&t.font, font.bytes, 0);
    t.scale = stbtt_ScaleForPixelHeight(&t.font, (float)t.line_height);
    int ascent = 0;
    stbtt_GetFontVMetrics(&t.font, &ascent, NULL, NULL);
    t.ascent = t.scale * (double)ascent;

    double top = lay_out(&t, text);
    const size_t size = (size_t)text_raster->width * (size_t)text_raster->height;
    if (size == 0) {
        return true;
    }
    if (!mm_array_reserve(&text_raster->cover, size)) {
        return false;
    }
    memset(text_raster->cover.items, 0, size);
    for (const char *line = text->text; line; line = next_line(line)) {
        if (!draw_line(&t, line, top)) {
            return false;
        }
        top += t.line_height;
    }
    return true;
}

void mm_text_raster_free(mm_text_raster *text_raster) {
    free(text_raster->cover.items);
    free(text_raster->glyph.items);
    *text_raster = (mm_text_raster){0};
}
