#include "cli/common/console.h"

#include "vm/base/clock.h"

#include <errno.h>
#include <math.h>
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
#define SECONDS_BEFORE_LOG 10

/* A process has one terminal, so its state is the process's too. */
static bool bar_is_shown;

static bool is_terminal;     /* standard error is */
static bool shares_terminal; /* standard output is too */
static int output_error;
static volatile sig_atomic_t caught_signal;

static void hide_bar(void) {
    if (bar_is_shown) {
        fputs("\r\033[K", stderr);
        bar_is_shown = false;
    }
}

static int terminal_columns(void) {
    struct winsize size = {0};
    const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return known ? size.ws_col : USUAL_COLUMNS;
}

static void describe(const cli_meter *meter, double seconds_left, char *line, size_t size) {
    const unsigned long long left = (unsigned long long)fmin(ceil(seconds_left), 1e15);
    snprintf(line, size, "%zu/%zu, %llu:%02llu:%02llu left: %s", meter->done, meter->total,
             left / 3600, left / 60 % 60, left % 60, meter->label);
}

static void show_bar(const cli_meter *meter, const char *text) {
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, '.', BAR_WIDTH);
    memset(bar, '#', (size_t)((double)meter->done / (double)meter->total * BAR_WIDTH));
    /* A line that wrapped could not be drawn over. */
    const int room = terminal_columns() - (int)sizeof "[] " - BAR_WIDTH;
    fprintf(stderr, "\r[%s] %.*s\033[K", bar, room > 0 ? room : 0, text);
    bar_is_shown = true;
}

static void measure(cli_meter *meter, size_t done, size_t total) {
    const double now = mm_clock_seconds();
    if (done < meter->done || total != meter->total) {
        meter->first = done;
        meter->start_time = now;
        meter->next_time = now + (is_terminal ? SECONDS_BEFORE_BAR : SECONDS_BEFORE_LOG);
    }
    meter->done = done;
    meter->total = total;
    if (now < meter->next_time || done == meter->first) {
        return;
    }
    const double elapsed = now - meter->start_time;
    const double left = elapsed / (double)(done - meter->first) * (double)(total - done);
    char text[128];
    describe(meter, left, text, sizeof text);
    if (is_terminal) {
        show_bar(meter, text);
    } else if (left > SECONDS_BEFORE_LOG) {
        fprintf(stderr, "%s\n", text);
    }
    /* A log's lines come ever more rarely, so that it stays short. */
    meter->next_time = now + (is_terminal ? SECONDS_BETWEEN_BARS : elapsed);
}

static bool step(size_t done, size_t total, void *meter) {
    if (done < total) {
        measure(meter, done, total);
    } else if (total > 0) {
        hide_bar();
    }
    return !cli_interrupted();
}

mm_progress cli_progress(cli_meter *meter) {
    return (mm_progress){step, meter};
}

bool cli_write(const char *text, size_t size) {
    if (shares_terminal) {
        hide_bar();
    }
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
    shares_terminal = is_terminal && isatty(STDOUT_FILENO);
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
