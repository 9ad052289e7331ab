#include "cli/tw-cli.h"

gboolean tw_command_bench(char **argv, GError **error) {
  return tw_fail(error, TW_ERROR_UNAVAILABLE, "This command is not written yet.");
}
