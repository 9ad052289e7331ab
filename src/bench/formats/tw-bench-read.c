#include "bench/formats/tw-bench-file.h"

#include "base/tw-error.h"

#include <glib/gi18n.h>
#include <json-glib/json-glib.h>
#include <math.h>

#define MAX_FILE_BYTES ((size_t)8 << 20)
#define MAX_BRACKETS 8192 /* json-glib recurses on each, with no limit of its own before 1.10 */
#define MAX_DEVICES 32
#define MAX_TEXT_BYTES 8192
#define MAX_COUNT 0x1p53 /* that a double holds exactly */
#define SHORTEST_TIME_S 1e-12
#define LONGEST_TIME_S 1e7

/* Reading goes on past a fault, with harmless values; only the first fault is reported. */
typedef struct {
  const char *bad_key;
  guint bad_row; /* from 1; 0 outside the results */
  guint row;
  GHashTable *devices; /* by id */
} Reader;

static void reject(Reader *reader, const char *key) {
  if (!reader->bad_key) {
    reader->bad_key = key;
    reader->bad_row = reader->row;
  }
}

static JsonNode *find(JsonObject *object, const char *key, GType type) {
  JsonNode *node = object ? json_object_get_member(object, key) : NULL;
  return node && json_node_get_value_type(node) == type ? node : NULL;
}

static JsonNode *require(Reader *reader, JsonObject *object, const char *key, GType type) {
  JsonNode *node = find(object, key, type);
  if (!node)
    reject(reader, key);
  return node;
}

static gboolean is_null(JsonObject *object, const char *key) {
  return json_object_has_member(object, key) && json_object_get_null_member(object, key);
}

/* For a member that older files lack. */
static gboolean has(JsonObject *object, const char *key) {
  return json_object_has_member(object, key) && !is_null(object, key);
}

static JsonObject *read_object(Reader *reader, JsonObject *object, const char *key) {
  JsonNode *node = require(reader, object, key, JSON_TYPE_OBJECT);
  return node ? json_node_get_object(node) : NULL;
}

static const char *read_text(Reader *reader, JsonObject *object, const char *key) {
  JsonNode *node = find(object, key, G_TYPE_STRING);
  const char *text = node ? json_node_get_string(node) : NULL;
  if (text && strlen(text) <= MAX_TEXT_BYTES && g_utf8_validate(text, -1, NULL))
    return text;
  reject(reader, key);
  return "";
}

static gboolean read_flag(Reader *reader, JsonObject *object, const char *key) {
  JsonNode *node = require(reader, object, key, G_TYPE_BOOLEAN);
  return node && json_node_get_boolean(node);
}

static double read_number(Reader *reader, JsonObject *object, const char *key, double min,
                          double max) {
  JsonNode *node = find(object, key, G_TYPE_DOUBLE);
  if (!node)
    node = find(object, key, G_TYPE_INT64);
  double number = node ? json_node_get_double(node) : NAN;
  if (number >= min && number <= max)
    return number;
  reject(reader, key);
  return min;
}

static guint64 read_count(Reader *reader, JsonObject *object, const char *key, double min,
                          double max) {
  double number = read_number(reader, object, key, min, max);
  if (number != floor(number))
    reject(reader, key);
  return number;
}

static int read_choice(Reader *reader, JsonObject *object, const char *key, const TwName *names) {
  int choice = tw_names_parse(names, read_text(reader, object, key), key, NULL);
  if (choice < 0)
    reject(reader, key);
  return MAX(choice, 0);
}

static const TwBenchMethod *read_method(Reader *reader, JsonObject *row) {
  if (g_str_equal(read_text(reader, row, "algorithm"), TW_BENCH_KERNEL_ID))
    return tw_bench_method_for_kernel(read_text(reader, row, "kernel"));
  const TwBenchMethod *method = tw_bench_method_parse(read_text(reader, row, "algorithm"), NULL);
  if (!method)
    reject(reader, "algorithm");
  return method ? method : &tw_bench_methods[0];
}

static TwBenchDevice *read_device(Reader *reader, JsonObject *row) {
  const char *id = read_text(reader, row, "device_id");
  const char *name = read_text(reader, row, "device");
  TwDeviceKind kind = *name ? read_choice(reader, row, "kind", tw_device_kind_names) : 0;
  gboolean is_peer = read_flag(reader, row, "peer");
  TwBenchDevice *device = g_hash_table_lookup(reader->devices, id);
  if (!device) {
    device = tw_bench_device_new(id, name, kind, is_peer);
    g_hash_table_insert(reader->devices, device->id, device);
  }
  if (!*id || g_hash_table_size(reader->devices) > MAX_DEVICES)
    reject(reader, "device_id");
  if (!g_str_equal(device->name, name) || device->kind != kind || device->is_peer != is_peer)
    reject(reader, "device");
  if (!g_str_equal(device->backend, read_text(reader, row, "backend")))
    reject(reader, "backend");
  return device;
}

static void read_why(Reader *reader, JsonObject *row, TwBenchResult *result) {
  if (has(row, "launches"))
    result->launches = read_count(reader, row, "launches", 1, G_MAXINT);
  if (has(row, "passes"))
    result->passes = read_count(reader, row, "passes", 1, G_MAXINT);
  if (has(row, "operations"))
    result->operations = read_number(reader, row, "operations", 0, 1e30);
  if (has(row, "limit_flops"))
    result->limits = (TwDeviceLimits){
        .bandwidth = read_number(reader, row, "limit_bytes_per_s", 1, 1e20),
        .flops = read_number(reader, row, "limit_flops", 1, 1e20),
        .launch = read_number(reader, row, "limit_launch_s", 0, 1),
    };
}

static void read_reason(Reader *reader, JsonObject *row, TwBenchResult *result) {
  TwBenchDevice *device = result->contender.device;
  result->skipped = g_strdup(read_text(reader, row, "skipped"));
  if (!*device->name && !device->missing)
    device->missing = g_strdup(result->skipped);
  if (!has(row, "verdict"))
    return;
  /* A later version may know more diagnoses. */
  int diagnosis =
      has(row, "diagnosis")
          ? tw_names_parse(tw_diagnosis_names, read_text(reader, row, "diagnosis"), "", NULL)
          : -1;
  result->fault = tw_kernel_result_new(result->work.size);
  tw_kernel_result_judge(result->fault, read_choice(reader, row, "verdict", tw_verdict_names),
                         diagnosis < 0 ? TW_DIAGNOSIS_NONE : diagnosis);
  tw_kernel_result_say(result->fault, "%s", result->skipped);
  if (result->fault->verdict == TW_VERDICT_RIGHT)
    reject(reader, "verdict");
}

static void read_figures(Reader *reader, JsonObject *row, TwBenchResult *result) {
  for (const TwBenchTimeField *field = tw_bench_time_fields; field->key; field++)
    G_STRUCT_MEMBER(double, result, field->offset) =
        read_number(reader, row, field->key, 0, LONGEST_TIME_S);
  /* These two are read only to check their range. */
  read_number(reader, row, "compute_s", SHORTEST_TIME_S, LONGEST_TIME_S);
  double total = tw_bench_result_time(result, TRUE);
  read_number(reader, row, "total_s", total * 0.99, total * 1.01);

  if (has(row, "resident_s")) {
    result->resident = read_number(reader, row, "resident_s", SHORTEST_TIME_S, LONGEST_TIME_S);
    result->uploaded = read_number(reader, row, "uploaded_s", SHORTEST_TIME_S, LONGEST_TIME_S);
  }
  result->bytes = read_count(reader, row, "input_bytes", 0, MAX_COUNT);
  result->runs = read_count(reader, row, "runs", 1, G_MAXINT);
  result->is_wrong = read_flag(reader, row, "wrong");
  gboolean may_lack_error = result->is_wrong || result->work.workload == TW_WORKLOAD_REDRAW ||
                            !tw_bench_device_transforms(result->contender.device);
  if (!may_lack_error || !is_null(row, "error"))
    result->error = read_number(reader, row, "error", 0, G_MAXDOUBLE);
  read_why(reader, row, result);
}

static TwBenchResult *read_result(Reader *reader, JsonObject *row, TwWorkload workload) {
  TwContender contender = {.device = read_device(reader, row)};
  contender.method = read_method(reader, row);
  if (read_choice(reader, row, "workload", tw_workload_names) != (int)workload)
    reject(reader, "workload");
  TwBenchCase work = {.workload = workload};
  work.size = read_count(reader, row, "size", 1, TW_MAX_SIZE);
  /* A redraw has as many frames as its audio gives. */
  work.batch = read_count(reader, row, "batch", 1,
                          workload == TW_WORKLOAD_REDRAW ? MAX_COUNT : TW_BENCH_MAX_POINTS);

  TwBenchResult *result = tw_bench_result_new(&contender, &work);
  if (json_object_has_member(row, "skipped"))
    read_reason(reader, row, result);
  else
    read_figures(reader, row, result);
  return result;
}

static void read_results(Reader *reader, JsonObject *root, TwBenchReport *report) {
  JsonNode *node = require(reader, root, "results", JSON_TYPE_ARRAY);
  JsonArray *rows = node ? json_node_get_array(node) : NULL;
  guint n_rows = rows ? json_array_get_length(rows) : 0;
  if (n_rows == 0)
    reject(reader, "results");
  while (reader->row < n_rows && !reader->bad_key) {
    JsonNode *row = json_array_get_element(rows, reader->row++);
    if (JSON_NODE_HOLDS_OBJECT(row))
      g_ptr_array_add(report->results,
                      read_result(reader, json_node_get_object(row), report->workload));
    else
      reject(reader, "results");
  }
}

/* A file need not have any. */
static GStrv read_warnings(JsonObject *root) {
  JsonNode *list = find(root, "warnings", JSON_TYPE_ARRAY);
  g_autoptr(GStrvBuilder) warnings = g_strv_builder_new();
  for (guint i = 0; list && i < json_array_get_length(json_node_get_array(list)); i++) {
    JsonNode *node = json_array_get_element(json_node_get_array(list), i);
    if (json_node_get_value_type(node) == G_TYPE_STRING &&
        g_utf8_validate(json_node_get_string(node), -1, NULL))
      g_strv_builder_add(warnings, json_node_get_string(node));
  }
  return g_strv_builder_end(warnings);
}

static void read_heading(Reader *reader, JsonObject *root, TwBenchReport *report) {
  read_count(reader, root, "version", 1, TW_BENCH_FORMAT_VERSION);
  report->program = g_strdup(read_text(reader, root, "program"));
  report->date = g_strdup(read_text(reader, root, "date"));
  g_autoptr(GDateTime) date = g_date_time_new_from_iso8601(report->date, NULL);
  if (!date)
    reject(reader, "date");

  JsonObject *machine = read_object(reader, root, "machine");
  report->machine.processor = g_strdup(read_text(reader, machine, "processor"));
  report->machine.system = g_strdup(read_text(reader, machine, "system"));
  report->machine.cores = read_count(reader, machine, "cores", 1, G_MAXINT);
  report->machine.memory = read_count(reader, machine, "memory_bytes", 0, MAX_COUNT);

  JsonObject *settings = read_object(reader, root, "settings");
  report->workload = read_choice(reader, settings, "workload", tw_workload_names);
  report->sweep = read_choice(reader, settings, "sweep", tw_sweep_names);
  report->threads = read_count(reader, settings, "threads", 1, G_MAXINT);
  report->overlap = read_number(reader, settings, "overlap", 0, 100);
  report->average = read_choice(reader, settings, "average", tw_average_names);
  report->audio = g_strdup(read_text(reader, settings, "audio"));
  report->warnings = read_warnings(root);
}

static gboolean is_too_large(const char *text, size_t length) {
  size_t n_brackets = 0;
  for (size_t i = 0; i < length; i++)
    n_brackets += text[i] == '[' || text[i] == '{';
  return length > MAX_FILE_BYTES || n_brackets > MAX_BRACKETS;
}

/* Whether this is a benchmark that this version can read, damaged or not. */
static gboolean recognise(JsonParser *parser, GBytes *json, const char *name, GError **error) {
  size_t length = 0;
  const char *text = g_bytes_get_data(json, &length);
  /* A file of another kind must not be called damaged, so that is ruled out first. Our CSV names
   * the format too, but starts with "#". */
  gboolean may_be_ours =
      length > 0 && *text != '#' && memmem(text, length, TW_BENCH_FORMAT, strlen(TW_BENCH_FORMAT));
  if (may_be_ours && is_too_large(text, length))
    return tw_fail(error, TW_ERROR_FILE,
                   _("“%s” is too large to show. Save a benchmark with fewer results."), name);
  if (may_be_ours && !json_parser_load_from_data(parser, text, length, NULL))
    return tw_fail(error, TW_ERROR_FILE,
                   _("“%s” is damaged or cut short: it is not valid JSON. Export it again."), name);

  JsonNode *root = may_be_ours ? json_parser_get_root(parser) : NULL;
  JsonObject *object = root && JSON_NODE_HOLDS_OBJECT(root) ? json_node_get_object(root) : NULL;
  JsonNode *format = find(object, "format", G_TYPE_STRING);
  if (!format || g_strcmp0(json_node_get_string(format), TW_BENCH_FORMAT) != 0)
    return tw_fail(error, TW_ERROR_FILE,
                   _("“%s” is not a Twiddle benchmark. Choose a JSON file exported from the "
                     "Compare page or by “twiddle-cli bench”."),
                   name);
  JsonNode *version = find(object, "version", G_TYPE_INT64);
  if (version && json_node_get_int(version) > TW_BENCH_FORMAT_VERSION)
    return tw_fail(error, TW_ERROR_FILE,
                   _("“%s” was saved by a newer Twiddle. Update Twiddle to open it."), name);
  return TRUE;
}

TwBenchReport *tw_bench_report_from_json(GBytes *json, const char *name, GError **error) {
  g_autoptr(JsonParser) parser = json_parser_new();
  if (!recognise(parser, json, name, error))
    return NULL;

  g_autoptr(GHashTable) devices =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)tw_bench_device_unref);
  Reader reader = {.devices = devices};
  JsonObject *root = json_node_get_object(json_parser_get_root(parser));
  g_autoptr(TwBenchReport) report = tw_bench_report_new();
  report->is_recorded = TRUE;
  read_heading(&reader, root, report);
  read_results(&reader, root, report);
  if (!reader.bad_key)
    return g_steal_pointer(&report);

  if (reader.bad_row)
    g_set_error(error, TW_ERROR, TW_ERROR_FILE,
                _("“%s” is damaged: “%s” is missing or wrong in result %u. Export it again."), name,
                reader.bad_key, reader.bad_row);
  else
    g_set_error(error, TW_ERROR, TW_ERROR_FILE,
                _("“%s” is damaged: “%s” is missing or wrong. Export it again."), name,
                reader.bad_key);
  return NULL;
}

TwBenchReport *tw_bench_report_load(GFile *file, GCancellable *cancellable, GError **error) {
  g_autoptr(GFileInputStream) stream = g_file_read(file, cancellable, error);
  g_autofree char *text = g_malloc(MAX_FILE_BYTES + 1);
  size_t length = 0;
  if (!stream || !g_input_stream_read_all(G_INPUT_STREAM(stream), text, MAX_FILE_BYTES + 1, &length,
                                          cancellable, error))
    return NULL;
  g_autoptr(GBytes) json = g_bytes_new_static(text, length);
  g_autofree char *basename = g_file_get_basename(file);
  g_autofree char *name = g_filename_display_name(basename);
  return tw_bench_report_from_json(json, name, error);
}
