/* mmplay: the viewer alone. It loads a world, and cannot build one. */
#include "cli/common/view.h"

static cli_status play(const cli_call *call) {
    cli_session session;
    cli_status status = cli_session_open(&session, call, cli_open_bytecode);
    if (status == CLI_OK) {
        status = cli_view(call, &session, (mm_reloader){0});
    }
    return cli_session_close(&session, status);
}

static const cli_command command = {
    .name = "mmplay",
    .operands = "FILE.mmb",
    .summary = "play an assembled program in a window",
    .details = "'mm asm' makes a .mmb, with its textures and meshes inside.\n"
               "F1 in the window lists the keys.\n",
    .shared = CLI_SHARES_WORLD,
    .options = cli_view_option_table,
    .defaults = &cli_view_defaults,
    .defaults_size = sizeof cli_view_defaults,
    .run = play,
};

int main(int argument_count, char **arguments) {
    return cli_main(&command, argument_count - 1, arguments + 1);
}
