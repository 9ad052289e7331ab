#pragma once

#include "analysis/tw-test-signal.h"

#include <json-glib/json-glib.h>

/* What the last line printed. */
extern char *out, *err;

/* Runs a shell line in the test's folder, where `cli` is the program and tone.wav holds 1500 Hz at
 * −6.02 dBFS in one channel and 3000 Hz at −20 dBFS in the other. */
int run(const char *line);

void assert_prints(const char *line, const char *words);
void assert_fails(const char *line, int status, const char *words);
JsonNode *run_for_json(const char *line);
void assert_number(JsonNode *root, const char *path, double expected, double tolerance);

int cli_fixture_run(const char *program);
