#include "bench/formats/tw-bench-file.h"

#include "base/tw-number.h"
#include "bench/tw-bound.h"
#include "report/tw-json.h"

#include <math.h>

const TwBenchTimeField tw_bench_time_fields[] = {
    {"plan_s", offsetof(TwBenchResult, plan)},
    {"upload_s", offsetof(TwBenchResult, upload)},
    {"compute_s", offsetof(TwBenchResult, compute)},
    {"download_s", offsetof(TwBenchResult, download)},
    {"compute_q1_s", offsetof(TwBenchResult, compute_spread.low)},
    {"compute_q3_s", offsetof(TwBenchResult, compute_spread.high)},
    {"total_q1_s", offsetof(TwBenchResult, total_spread.low)},
    {"total_q3_s", offsetof(TwBenchResult, total_spread.high)},
    {"wall_s", offsetof(TwBenchResult, wall)},
    {"overlapped_s", offsetof(TwBenchResult, overlapped)},
    {"warm_up_s", offsetof(TwBenchResult, warm_up)},
    {NULL, 0},
};

static void set_figure(JsonObject *object, const char *key, double figure, gboolean exists) {
  if (exists && isfinite(figure))
    json_object_set_double_member(object, key, figure);
  else
    json_object_set_null_member(object, key);
}

static void set_text(JsonObject *object, const char *key, const char *text) {
  if (text)
    json_object_set_string_member(object, key, text);
  else
    json_object_set_null_member(object, key);
}

static void set_count(JsonObject *object, const char *key, guint count) {
  if (count)
    json_object_set_int_member(object, key, count);
  else
    json_object_set_null_member(object, key);
}

static void describe_why(JsonObject *row, const TwBenchResult *result) {
  const TwBenchMethod *method = result->contender.method;
  const TwKernelResult *fault = result->fault;
  const TwDeviceLimits *limits = &result->limits;
  set_count(row, "launches", result->launches);
  set_count(row, "passes", result->passes);
  set_figure(row, "operations", tw_bench_result_flops(result), !result->skipped);
  set_figure(row, "limit_bytes_per_s", limits->bandwidth, limits->flops > 0);
  set_figure(row, "limit_flops", limits->flops, limits->flops > 0);
  set_figure(row, "limit_launch_s", limits->launch, limits->flops > 0);
  set_text(row, "bound", tw_bound_names[tw_bound_find(result, TRUE)].name);
  set_text(row, "kernel", method->is_kernel ? method->label : NULL);
  set_text(row, "verdict",
           fault                                   ? tw_verdict_names[fault->verdict].name
           : method->is_kernel && !result->skipped ? tw_verdict_names[TW_VERDICT_RIGHT].name
                                                   : NULL);
  set_text(row, "diagnosis", fault ? tw_diagnosis_names[fault->diagnosis].name : NULL);
}

/* Every row has the same members in the same order, but only a skipped one has a reason, unless
 * `is_for_table`. */
static JsonObject *describe_result(const TwBenchResult *result, gboolean is_for_table) {
  const TwBenchDevice *device = result->contender.device;
  gboolean was_run = !result->skipped;
  JsonObject *row = json_object_new();
  json_object_set_string_member(row, "workload", tw_workload_names[result->work.workload].name);
  json_object_set_string_member(row, "algorithm", result->contender.method->id);
  json_object_set_string_member(row, "backend", device->backend);
  json_object_set_string_member(row, "device", device->name);
  json_object_set_string_member(row, "device_id", device->id);
  set_text(row, "kind", *device->name ? tw_device_kind_names[device->kind].name : NULL);
  json_object_set_boolean_member(row, "peer", device->is_peer);
  json_object_set_int_member(row, "size", result->work.size);
  json_object_set_int_member(row, "batch", result->work.batch);
  set_figure(row, "total_s", tw_bench_result_time(result, TRUE), was_run);
  for (const TwBenchTimeField *field = tw_bench_time_fields; field->key; field++)
    set_figure(row, field->key, G_STRUCT_MEMBER(double, result, field->offset), was_run);
  json_object_set_int_member(row, "input_bytes", was_run ? result->bytes : 0);
  json_object_set_int_member(row, "runs", result->runs);
  set_figure(row, "error", result->error, was_run);
  json_object_set_boolean_member(row, "wrong", was_run ? result->is_wrong : result->fault != NULL);
  if (!was_run || is_for_table)
    set_text(row, "skipped", result->skipped);
  set_figure(row, "resident_s", result->resident, result->resident > 0);
  set_figure(row, "uploaded_s", result->uploaded, result->uploaded > 0);
  describe_why(row, result);
  return row;
}

static JsonObject *describe_machine(const TwMachine *machine) {
  JsonObject *object = json_object_new();
  json_object_set_string_member(object, "processor", machine->processor);
  json_object_set_int_member(object, "cores", machine->cores);
  json_object_set_int_member(object, "memory_bytes", machine->memory);
  json_object_set_string_member(object, "system", machine->system);
  return object;
}

static JsonObject *describe_settings(const TwBenchReport *report) {
  JsonObject *object = json_object_new();
  json_object_set_string_member(object, "workload", tw_workload_names[report->workload].name);
  json_object_set_string_member(object, "sweep", tw_sweep_names[report->sweep].name);
  json_object_set_int_member(object, "threads", report->threads);
  json_object_set_double_member(object, "overlap", report->overlap);
  json_object_set_string_member(object, "average", tw_average_names[report->average].name);
  json_object_set_string_member(object, "audio", report->audio);
  return object;
}

/* A reader of version 1 would call a file with other work or other algorithms damaged. */
static gboolean fits_version_1(const TwBenchReport *report) {
  static const char *const algorithms[] = {"dft", "radix2", "radix4", "tuned", NULL};
  for (guint i = 0; i < report->results->len; i++)
    if (!g_strv_contains(algorithms, tw_bench_report_at(report, i)->contender.method->id))
      return FALSE;
  return report->workload <= TW_WORKLOAD_SPECTRUM;
}

static JsonObject *describe_heading(const TwBenchReport *report) {
  JsonObject *object = json_object_new();
  json_object_set_string_member(object, "format", TW_BENCH_FORMAT);
  json_object_set_int_member(object, "version",
                             fits_version_1(report) ? 1 : TW_BENCH_FORMAT_VERSION);
  json_object_set_string_member(object, "program", report->program);
  json_object_set_string_member(object, "date", report->date);
  json_object_set_object_member(object, "machine", describe_machine(&report->machine));
  json_object_set_object_member(object, "settings", describe_settings(report));
  return object;
}

GBytes *tw_bench_report_to_json(const TwBenchReport *report) {
  JsonArray *rows = json_array_new();
  for (guint i = 0; i < report->results->len; i++)
    json_array_add_object_element(rows, describe_result(tw_bench_report_at(report, i), FALSE));
  g_autoptr(JsonObject) object = describe_heading(report);
  json_object_set_array_member(object, "results", rows);
  JsonArray *warnings = json_array_new();
  for (char **warning = report->warnings; *warning; warning++)
    json_array_add_string_element(warnings, *warning);
  json_object_set_array_member(object, "warnings", warnings);

  g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), object);
  return tw_json_format(root);
}

/* On one line, and never taken for a formula by a spreadsheet. Unlike tw_csv_quote() it always
 * quotes, as the released format does. */
static void append_text(GString *csv, const char *text) {
  g_string_append(csv, *text && strchr("=+-@", *text) ? "\"'" : "\"");
  for (const char *c = text; *c; c++) {
    if (*c == '"')
      g_string_append_c(csv, '"');
    g_string_append_c(csv, g_ascii_iscntrl(*c) ? ' ' : *c);
  }
  g_string_append_c(csv, '"');
}

static void append_cell(GString *csv, JsonNode *cell) {
  GType type = cell ? json_node_get_value_type(cell) : G_TYPE_INVALID;
  if (type == G_TYPE_STRING)
    append_text(csv, json_node_get_string(cell));
  else if (type == G_TYPE_BOOLEAN)
    g_string_append(csv, json_node_get_boolean(cell) ? "true" : "false");
  else if (type == G_TYPE_INT64)
    g_string_append_printf(csv, "%" G_GINT64_FORMAT, json_node_get_int(cell));
  else if (type == G_TYPE_DOUBLE)
    g_string_append(csv, TW_ASCII("%.6g", json_node_get_double(cell)));
}

static void append_comment(JsonObject *object, const char *key, JsonNode *value, gpointer csv) {
  if (JSON_NODE_HOLDS_OBJECT(value)) {
    json_object_foreach_member(json_node_get_object(value), append_comment, csv);
    return;
  }
  g_string_append_printf(csv, "# %s,", key);
  append_cell(csv, value);
  g_string_append_c(csv, '\n');
}

GBytes *tw_bench_report_to_csv(const TwBenchReport *report) {
  GString *csv = g_string_new(NULL);
  g_autoptr(JsonObject) heading = describe_heading(report);
  json_object_foreach_member(heading, append_comment, csv);
  for (char **warning = report->warnings; *warning; warning++) {
    append_text(g_string_append(csv, "# warning,"), *warning);
    g_string_append_c(csv, '\n');
  }

  for (guint i = 0; i < report->results->len; i++) {
    g_autoptr(JsonObject) row = describe_result(tw_bench_report_at(report, i), TRUE);
    g_autoptr(GList) keys = json_object_get_members(row);
    for (GList *key = keys; key && i == 0; key = key->next)
      g_string_append_printf(csv, "%s%c", (char *)key->data, key->next ? ',' : '\n');
    for (GList *key = keys; key; key = key->next) {
      append_cell(csv, json_object_get_member(row, key->data));
      g_string_append_c(csv, key->next ? ',' : '\n');
    }
  }
  return g_string_free_to_bytes(csv);
}
