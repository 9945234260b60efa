#include "render/film/ffmpeg.h"

#include "formats/files/output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LONGEST_LOG = 600
};

extern char **environ;

int mm_scratch_file(const char *name, mm_report *report) {
    const char *folder = getenv("TMPDIR");
    mm_buffer path = {0};
    mm_buffer_printf(&path, "%s/mm-XXXXXX", folder && *folder ? folder : "/tmp");
    const int file = path.failed ? -1 : mkstemp(path.bytes);
    if (file >= 0) {
        unlink(path.bytes);
    } else {
        mm_report_errno(report, name, "cannot make a temporary file in TMPDIR",
                        path.failed ? ENOMEM : errno);
    }
    mm_buffer_free(&path);
    return file;
}

void mm_ffmpeg_add_words(const char *words[MM_MOST_FFMPEG_WORDS], const char *const *more) {
    for (size_t i = 0; *more && i + 1 < MM_MOST_FFMPEG_WORDS; i++) {
        words[i] = words[i] ? words[i] : *more++;
    }
}

/* Gives 0 or an errno. */
static int spawn(mm_ffmpeg *ffmpeg, const char *const *words, int its_input) {
    /* Without -xerror, it can fail to write the end of a file and still exit with 0. */
    const char *all[MM_MOST_FFMPEG_WORDS] = {"ffmpeg", "-nostdin", "-xerror", "-y", "-v", "error"};
    mm_ffmpeg_add_words(all, words);
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) {
        return error;
    }
    if (posix_spawn_file_actions_adddup2(&actions, its_input, STDIN_FILENO) ||
        posix_spawn_file_actions_adddup2(&actions, ffmpeg->log, STDOUT_FILENO) ||
        posix_spawn_file_actions_adddup2(&actions, ffmpeg->log, STDERR_FILENO)) {
        error = ENOMEM;
    } else {
        error = posix_spawnp(&ffmpeg->process, all[0], &actions, NULL, (char *const *)all, environ);
    }
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/* A socket, unlike a pipe, can be written to with no risk of SIGPIPE. */
static int spawn_on_socket(mm_ffmpeg *ffmpeg, const char *const *words) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        return errno;
    }
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    const int error = spawn(ffmpeg, words, ends[1]);
    close(ends[1]);
    if (error) {
        close(ends[0]);
    }
    ffmpeg->input = ends[0];
    return error;
}

bool mm_ffmpeg_start(mm_ffmpeg *ffmpeg, const char *const *words, const char *name,
                     mm_report *report) {
    *ffmpeg = (mm_ffmpeg){.name = name, .log = mm_scratch_file(name, report)};
    if (ffmpeg->log < 0) {
        return false;
    }
    const int error = spawn_on_socket(ffmpeg, words);
    if (!error) {
        return true;
    }
    close(ffmpeg->log);
    if (error == ENOENT) {
        return mm_report_error(report, name,
                               "ffmpeg was not found on the PATH; install it for films, or "
                               "write numbered pictures, as in -o frame_%%04d.png");
    }
    return mm_report_errno(report, name, "cannot start ffmpeg", error);
}

bool mm_ffmpeg_feed(mm_ffmpeg *ffmpeg, const void *bytes, size_t size) {
    const char *next = bytes;
    while (size > 0 && !ffmpeg->hung_up) {
        const ssize_t sent = send(ffmpeg->input, next, size, MSG_NOSIGNAL);
        if (sent > 0) {
            next += sent;
            size -= (size_t)sent;
        } else if (errno != EINTR) {
            ffmpeg->hung_up = true;
        }
    }
    return !ffmpeg->hung_up;
}

/* Its status; -1 if that cannot be learnt. */
static int await(const mm_ffmpeg *ffmpeg) {
    close(ffmpeg->input);
    int status = -1;
    while (waitpid(ffmpeg->process, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

static void read_last_words(int log, char words[LONGEST_LOG]) {
    const off_t size = lseek(log, 0, SEEK_END);
    ssize_t count =
        pread(log, words, LONGEST_LOG - 1, size < LONGEST_LOG ? 0 : size - LONGEST_LOG + 1);
    while (count > 0 && words[count - 1] == '\n') {
        count--;
    }
    words[count > 0 ? count : 0] = '\0';
    for (char *end = strchr(words, '\n'); end; end = strchr(end, '\n')) {
        *end = ' ';
    }
}

static void report_failure(const mm_ffmpeg *ffmpeg, int status, mm_report *report) {
    char words[LONGEST_LOG];
    read_last_words(ffmpeg->log, words);
    const char *colon = words[0] ? ": " : "";
    if (status == 0 || status == -1) {
        mm_report_error(report, ffmpeg->name, "ffmpeg stopped early%s%s", colon, words);
    } else if (WIFSIGNALED(status)) {
        mm_report_error(report, ffmpeg->name, "ffmpeg was ended by signal %d%s%s", WTERMSIG(status),
                        colon, words);
    } else {
        mm_report_error(report, ffmpeg->name, "ffmpeg failed with status %d%s%s",
                        WEXITSTATUS(status), colon, words);
    }
}

bool mm_ffmpeg_end(mm_ffmpeg *ffmpeg, mm_report *report) {
    const int status = await(ffmpeg);
    const bool ok = status == 0 && !ffmpeg->hung_up;
    if (!ok) {
        report_failure(ffmpeg, status, report);
    }
    close(ffmpeg->log);
    return ok;
}

void mm_ffmpeg_stop(mm_ffmpeg *ffmpeg) {
    kill(ffmpeg->process, SIGKILL);
    await(ffmpeg);
    close(ffmpeg->log);
}

static void read_log(int log, mm_buffer *text) {
    char chunk[4096];
    for (ssize_t count;
         !text->failed && (count = pread(log, chunk, sizeof chunk, (off_t)text->size)) > 0;) {
        mm_buffer_append(text, chunk, (size_t)count);
    }
}

/* A row of the list reads " V....D libx264   libx264 H.264 ...". */
static bool lists_encoder(const char *list, const char *encoder) {
    for (const char *row = strstr(list, "\n V"); row; row = strstr(row + 1, "\n V")) {
        const char *flags = row + 2;
        const char *word = flags + strcspn(flags, " ");
        word += strspn(word, " ");
        if (strcspn(word, " \n") == strlen(encoder) &&
            strncmp(word, encoder, strlen(encoder)) == 0) {
            return true;
        }
    }
    return false;
}

const char *mm_ffmpeg_choose_encoder(const char *const *encoders, const char *name,
                                     mm_report *report) {
    mm_ffmpeg ffmpeg;
    if (!mm_ffmpeg_start(&ffmpeg, (const char *const[]){"-encoders", NULL}, name, report)) {
        return NULL;
    }
    mm_buffer list = {0};
    if (await(&ffmpeg) == 0) {
        read_log(ffmpeg.log, &list);
    }
    close(ffmpeg.log);
    /* One that gives no list is broken in some other way, which making the film will show. */
    const char *const *chosen = encoders;
    while (list.size > 0 && *chosen && !lists_encoder(list.bytes, *chosen)) {
        chosen++;
    }
    mm_buffer_free(&list);
    if (!*chosen) {
        mm_report_error(report, name,
                        "this ffmpeg was built without the encoder %s%s; install one that has it, "
                        "or write a .gif or numbered pictures",
                        encoders[0], encoders[1] ? ", or another for its format" : "");
    }
    return *chosen;
}
