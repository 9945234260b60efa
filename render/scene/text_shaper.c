#include "render/scene/text_shaper.h"

#ifdef MM_WITH_PANGO

#include <math.h>
#include <pango/pangoft2.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

/* Fontconfig keeps its settings for good, behind offsets that a leak checker cannot follow. */
static void load_font_settings(void) {
#ifdef __SANITIZE_ADDRESS__
    __lsan_disable();
    FcInit();
    __lsan_enable();
#endif
}

typedef struct pango {
    PangoLayout *layout; /* NULL until the first line, since finding fonts takes time */
} pango;

static PangoLayoutLine *lay_out(pango *self, const mm_text_line *line) {
    if (!self->layout) {
        load_font_settings();
        PangoFontMap *fonts = pango_ft2_font_map_new();
        PangoContext *context = pango_font_map_create_context(fonts);
        pango_context_set_round_glyph_positions(context, FALSE);
        self->layout = pango_layout_new(context);
        pango_layout_set_single_paragraph_mode(self->layout, TRUE);
        g_object_unref(context);
        g_object_unref(fonts);
    }
    PangoFontDescription *font = pango_font_description_from_string("DejaVu Sans, sans-serif");
    pango_font_description_set_absolute_size(font, line->em * PANGO_SCALE);
    pango_layout_set_font_description(self->layout, font);
    pango_font_description_free(font);
    char *text = g_utf8_make_valid(line->text, (gssize)line->size);
    pango_layout_set_text(self->layout, text, -1);
    g_free(text);
    return pango_layout_get_line_readonly(self->layout, 0);
}

static double measure(const mm_text_line *line, uint32_t *missing, void *user) {
    PangoLayoutLine *laid = lay_out(user, line);
    for (const GSList *run = laid->runs; run; run = run->next) {
        const PangoGlyphString *glyphs = ((const PangoGlyphItem *)run->data)->glyphs;
        for (int i = 0; i < glyphs->num_glyphs; i++) {
            const PangoGlyph glyph = glyphs->glyphs[i].glyph;
            *missing =
                glyph & PANGO_GLYPH_UNKNOWN_FLAG ? glyph & ~PANGO_GLYPH_UNKNOWN_FLAG : *missing;
        }
    }
    PangoRectangle extent;
    pango_layout_line_get_extents(laid, NULL, &extent);
    return pango_units_to_double(extent.width);
}

static void draw(const mm_text_line *line, double x, int baseline, mm_text_cover cover,
                 void *user) {
    FT_Bitmap bitmap = {.rows = (unsigned)cover.height,
                        .width = (unsigned)cover.width,
                        .pitch = cover.width,
                        .buffer = cover.bytes,
                        .num_grays = 256,
                        .pixel_mode = FT_PIXEL_MODE_GRAY};
    pango_ft2_render_layout_line(&bitmap, lay_out(user, line), (int)round(x), baseline);
}

mm_text_shaper mm_system_shaper_new(void) {
    pango *self = g_try_new0(pango, 1);
    return self ? (mm_text_shaper){measure, draw, self} : (mm_text_shaper){0};
}

void mm_system_shaper_free(mm_text_shaper shaper) {
    pango *self = shaper.user;
    if (self && self->layout) {
        g_object_unref(self->layout);
    }
    g_free(self);
}

#else

mm_text_shaper mm_system_shaper_new(void) {
    return (mm_text_shaper){0};
}

void mm_system_shaper_free(mm_text_shaper shaper) {
    (void)shaper;
}

#endif
