#include "bench/formats/tw-kernel-report.h"

#include "base/tw-number.h"
#include "report/tw-json.h"

#include <glib/gi18n.h>
#include <math.h>

#define STRIP_WIDTH 64

static const char bin_marks[TW_N_BIN_STATES] = {'.', 'X', '~', '_'};

static double if_timed(const TwKernelResult *result, double figure) {
  return result->times.runs ? figure : NAN;
}

/* A mark for each bin, or for the worst of several. NULL if there was no output. */
static char *draw_strip(const TwKernelResult *result) {
  guint width = MIN(result->n_cells, STRIP_WIDTH);
  TwBinState worst[STRIP_WIDTH] = {0};
  for (guint i = 0; i < result->n_cells; i++) {
    TwBinState *state = &worst[i * width / result->n_cells];
    *state = MAX(*state, result->cells[i].state);
  }
  char *strip = width ? g_malloc0(width + 1) : NULL;
  for (guint i = 0; i < width; i++)
    strip[i] = bin_marks[worst[i]];
  return strip;
}

static void add_result(JsonBuilder *builder, const TwKernelResult *result) {
  g_autofree char *strip = result->verdict == TW_VERDICT_RIGHT ? NULL : draw_strip(result);
  json_builder_begin_object(builder);
  tw_json_add_int(builder, "size", (gint64)result->size);
  tw_json_add_string(builder, "verdict", tw_verdict_names[result->verdict].name);
  tw_json_add_string(builder, "diagnosis", tw_diagnosis_names[result->diagnosis].name);
  tw_json_add_string(builder, "message", result->message);
  tw_json_add_reading(builder, "error", result->error);
  tw_json_add_reading(builder, "tolerance", tw_kernel_tolerance(result->size));
  tw_json_add_string(builder, "bins", strip);
  tw_json_add_reading(builder, "compute_s", if_timed(result, result->times.compute));
  tw_json_add_reading(builder, "upload_s", if_timed(result, result->times.upload));
  tw_json_add_reading(builder, "download_s", if_timed(result, result->times.download));
  const struct {
    const char *name;
    size_t count;
  } counts[] = {{"batch", result->batch},
                {"block", result->shape.block},
                {"launches", result->shape.launches}};
  for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
    if (counts[i].count)
      tw_json_add_int(builder, counts[i].name, (gint64)counts[i].count);
    else
      tw_json_add_reading(builder, counts[i].name, NAN);
  json_builder_end_object(builder);
}

GBytes *tw_kernel_report_to_json(const TwKernelReport *report) {
  g_autoptr(JsonBuilder) builder = tw_json_begin();
  tw_json_add_string(builder, "file", report->file->name);
  tw_json_add_string(builder, "device_id", report->device->id);
  tw_json_add_string(builder, "device", report->device->name);
  tw_json_begin_array(builder, "results");
  for (guint i = 0; i < report->results->len; i++)
    add_result(builder, report->results->pdata[i]);
  json_builder_end_array(builder);
  tw_json_add_strings(builder, "warnings", report->warnings);
  return tw_json_end(builder);
}

/* The first five cells are set to the right. */
static void append_row(GString *text, const char *const cells[6]) {
  static const int widths[] = {8, 10, 9, 11, 14};
  for (size_t i = 0; i < G_N_ELEMENTS(widths); i++)
    g_string_append_printf(text, "%*s%s", MAX(widths[i] - (int)g_utf8_strlen(cells[i], -1), 1), "",
                           cells[i]);
  g_string_append_printf(text, "  %s\n", cells[5]);
}

static void append_figures(GString *text, const TwKernelResult *result) {
  gboolean is_timed = result->times.runs > 0;
  g_autofree char *size = g_strdup_printf("%zu", result->size);
  g_autofree char *error = g_strdup_printf("%.1e", result->error);
  g_autofree char *batch = g_strdup_printf("%zu", result->batch);
  g_autofree char *call = tw_number_format_duration(result->times.compute);
  g_autofree char *each = tw_number_format_duration(result->times.compute / MAX(result->batch, 1));
  g_autofree char *verdict = tw_kernel_describe_verdict(result->verdict, result->diagnosis);
  append_row(text,
             (const char *[]){size, isfinite(result->error) ? error : "–", is_timed ? batch : "–",
                              is_timed ? call : "–", is_timed ? each : "–", verdict});
}

static void append_strip(GString *text, const TwKernelResult *result) {
  g_autofree char *strip = draw_strip(result);
  if (!strip)
    return;
  g_string_append_printf(text, "  %s0 |%s| %zu%s\n ", result->writes_before ? "! " : "", strip,
                         result->size - 1, result->writes_after ? " !" : "");
  for (TwBinState state = 0; state < TW_N_BIN_STATES; state++)
    if (strchr(strip, bin_marks[state]))
      g_string_append_printf(text, " %c %s ", bin_marks[state], _(tw_bin_state_names[state].label));
  if (result->writes_before || result->writes_after)
    g_string_append_printf(text, " ! %s ", _("Outside the buffer"));
  g_string_overwrite(text, text->len - 1, "\n");
}

GBytes *tw_kernel_report_to_text(const TwKernelReport *report) {
  GString *text = g_string_new(NULL);
  g_string_append_printf(text, "%s · %s (%s) · float32\n\n", report->file->name,
                         report->device->name, report->device->id);
  append_row(text, (const char *[]){"N", _("Error"), _("Batch"), _("Compute"), _("Per transform"),
                                    _("Verdict")});
  for (guint i = 0; i < report->results->len; i++)
    append_figures(text, report->results->pdata[i]);

  const char *last_message = "";
  for (guint i = 0; i < report->results->len; i++) {
    const TwKernelResult *result = report->results->pdata[i];
    if (result->verdict == TW_VERDICT_RIGHT || g_str_equal(result->message, last_message))
      continue;
    g_string_append_printf(text, "\nN = %zu\n%s\n", result->size, result->message);
    append_strip(text, result);
    last_message = result->message;
  }
  return g_string_free_to_bytes(text);
}
