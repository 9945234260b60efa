#include "cli/common/console.h"

#include "vm/base/clock.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    BAR_WIDTH = 24,
    USUAL_COLUMNS = 80
};

#define SECONDS_BEFORE_BAR 0.25
#define SECONDS_BETWEEN_BARS 0.1

/* A process has one terminal, so its state is the process's too. */
static struct {
    bool started;
    bool shown;
    double start_time;
    double next_time;
    uint64_t first;
} progress;

static bool is_terminal;
static int output_error;
static volatile sig_atomic_t caught_signal;

static void hide_bar(void) {
    if (progress.shown) {
        fputs("\r\033[K", stderr);
        progress.shown = false;
    }
}

static int terminal_columns(void) {
    struct winsize size = {0};
    const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return known ? size.ws_col : USUAL_COLUMNS;
}

static void show_bar(const char *label, uint64_t done, uint64_t total, double seconds_left) {
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, '.', BAR_WIDTH);
    memset(bar, '#', (size_t)((double)done / (double)total * BAR_WIDTH));
    const unsigned long long left = (unsigned long long)(seconds_left + 0.999);
    char line[256];
    snprintf(line, sizeof line, "[%s] %llu/%llu, %llu:%02llu left: %s", bar,
             (unsigned long long)done, (unsigned long long)total, left / 60, left % 60, label);
    /* A line that wrapped could not be drawn over. */
    fprintf(stderr, "\r%.*s\033[K", terminal_columns() - 1, line);
    progress.shown = true;
}

void cli_progress(const char *label, uint64_t done, uint64_t total) {
    if (!is_terminal || done >= total) {
        cli_progress_end();
        return;
    }
    const double now = mm_clock_seconds();
    if (!progress.started || done < progress.first) {
        progress.started = true;
        progress.start_time = now;
        progress.next_time = now + SECONDS_BEFORE_BAR;
        progress.first = done;
    }
    if (now >= progress.next_time && done > progress.first) {
        const double each = (now - progress.start_time) / (double)(done - progress.first);
        show_bar(label, done, total, each * (double)(total - done));
        progress.next_time = now + SECONDS_BETWEEN_BARS;
    }
}

void cli_progress_end(void) {
    hide_bar();
    progress.started = false;
}

bool cli_write(const char *text, size_t size) {
    if (output_error == 0 && fwrite(text, 1, size, stdout) != size) {
        output_error = errno;
    }
    return output_error == 0;
}

/* Flushing first keeps results and messages in order, where both go to one place. */
static void make_way(void) {
    if (fflush(stdout) != 0 && output_error == 0) {
        output_error = errno;
    }
    hide_bar();
}

void cli_print_report(mm_report *report) {
    const char *text = mm_report_text(report);
    if (*text != '\0') {
        make_way();
        fputs(text, stderr);
    }
    mm_report_clear(report);
}

void cli_blank_controls(mm_buffer *text) {
    for (size_t i = 0; i < text->size; i++) {
        if ((unsigned char)text->bytes[i] < ' ' && text->bytes[i] != '\n' &&
            text->bytes[i] != '\t') {
            text->bytes[i] = ' ';
        }
    }
}

void cli_print_line(const char *line, void *user) {
    (void)user;
    make_way();
    mm_buffer shown = {0};
    mm_buffer_append_text(&shown, line);
    cli_blank_controls(&shown);
    fprintf(stderr, "%s\n", mm_buffer_text(&shown));
    mm_buffer_free(&shown);
}

static void end_by_signal(int number) {
    signal(number, SIG_DFL);
    raise(number);
}

/* `timeout` and GNU parallel send a signal twice at once, which is not a user's impatience. */
static void note_signal(int number) {
    static double first_time;
    if (caught_signal == 0) {
        first_time = mm_clock_seconds();
        caught_signal = number;
    } else if (mm_clock_seconds() - first_time >= 1) {
        end_by_signal(number);
    }
}

static void handle_interrupts(void (*handler)(int)) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < MM_COUNT_OF(signals); i++) {
        struct sigaction before;
        /* What `nohup` has us ignore stays ignored. */
        if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(signals[i], &action, NULL);
        }
    }
}

void cli_catch_interrupts(void) {
    handle_interrupts(note_signal);
}

void cli_release_interrupts(void) {
    handle_interrupts(SIG_DFL);
    if (caught_signal != 0) {
        make_way();
        end_by_signal(caught_signal);
    }
}

bool cli_interrupted(void) {
    return caught_signal != 0;
}

void cli_console_open(void) {
    is_terminal = isatty(STDERR_FILENO);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool cli_console_close(void) {
    make_way();
    if (caught_signal != 0) {
        end_by_signal(caught_signal);
    }
    if (output_error == EPIPE || (output_error == 0 && !ferror(stdout))) {
        return true;
    }
    fprintf(stderr, "error: cannot write to standard output: %s\n",
            strerror(output_error != 0 ? output_error : EIO));
    return false;
}
