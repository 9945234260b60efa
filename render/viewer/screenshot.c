#include "render/viewer/screenshot.h"

#include "formats/files/output.h"

#include <string.h>
#include <sys/stat.h>

static void choose_name(const char *title, mm_buffer *name) {
    const char *slash = strrchr(title, '/');
    const char *stem = slash ? slash + 1 : title;
    const char *dot = strrchr(stem, '.');
    const int size = (int)(dot ? (size_t)(dot - stem) : strlen(stem));
    struct stat status;
    int number = 0;
    do {
        mm_buffer_clear(name);
        mm_buffer_printf(name, "%.*s%s-%03d.png", size, stem, size > 0 ? "" : "screenshot",
                         ++number);
    } while (lstat(mm_buffer_text(name), &status) == 0);
}

void mm_screenshot_save(mm_desktop *desktop, mm_rect box) {
    mm_studio *studio = desktop->studio;
    mm_buffer name = {0};
    mm_buffer png = {0};
    mm_report report = {0};
    choose_name(studio->setup.title, &name);
    if (name.failed || !mm_canvas_photograph(desktop->canvas, &desktop->layout.screen, box, &png)) {
        mm_notifications_tell(&studio->notifications, "No screenshot: out of memory");
    } else if (mm_output_save(name.bytes, png.bytes, png.size, &report)) {
        mm_notifications_tell(&studio->notifications, "Saved %s", name.bytes);
    } else {
        const char *cause = mm_report_text(&report);
        mm_notifications_tell(&studio->notifications, "%.*s", (int)strcspn(cause, "\n"), cause);
    }
    mm_buffer_free(&report.text);
    mm_buffer_free(&png);
    mm_buffer_free(&name);
}
