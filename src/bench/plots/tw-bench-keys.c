#include "bench/plots/tw-bench-keys.h"

#include <glib/gi18n.h>

static void key_clear(gpointer data) {
  TwBenchKey *key = data;
  g_free(key->id);
  g_free(key->label);
}

static const TwBenchKey *find_device(const GArray *keys, const TwBenchReport *report,
                                     const TwBenchDevice *device) {
  for (guint i = 0; i < keys->len; i++) {
    const TwBenchKey *key = &g_array_index(keys, TwBenchKey, i);
    if (key->device && key->is_recorded == report->is_recorded &&
        g_str_equal(key->device->id, device->id))
      return key;
  }
  return NULL;
}

static void add(GArray *keys, const TwBenchView *view, TwBenchKey key) {
  if (view->toggled && g_strv_contains((const char *const *)view->toggled, key.id))
    key.is_shown = !key.is_shown;
  g_array_append_val(keys, key);
}

static TwBenchKey describe_device(const TwBenchReport *report, const TwBenchDevice *device) {
  char *label = device->is_peer && !report->is_recorded
                    ? g_strdup_printf(_("%s, reference"), device->label)
                    : tw_bench_report_qualify(report, device->label);
  return (TwBenchKey){.id = g_strconcat(report->is_recorded ? "recorded " : "", device->id, NULL),
                      .label = label,
                      .device = device,
                      .is_recorded = report->is_recorded,
                      .is_shown = TRUE};
}

static TwBenchKey describe_method(const TwBenchMethod *method, gboolean is_shown) {
  return (TwBenchKey){.id = g_strdup(method->is_kernel ? method->label : method->id),
                      .label = g_strdup(tw_bench_method_get_label(method)),
                      .method = method,
                      .is_shown = is_shown};
}

static void add_methods(GArray *keys, const TwBenchView *view, GPtrArray *methods) {
  const TwBenchReport *first = view->reports->pdata[0];
  gboolean shows_all = view->shows_every_method || first->sweep == TW_SWEEP_NONE;
  const TwBenchMethod *last = NULL;
  for (const TwBenchMethod *method = tw_bench_methods; method->id; method++)
    if (g_ptr_array_find(methods, method, NULL))
      last = method;
  for (const TwBenchMethod *method = tw_bench_methods; method->id; method++)
    if (g_ptr_array_find(methods, method, NULL))
      add(keys, view, describe_method(method, shows_all || method == last));
  for (guint i = 0; i < methods->len; i++)
    if (((const TwBenchMethod *)methods->pdata[i])->is_kernel)
      add(keys, view, describe_method(methods->pdata[i], TRUE));
}

GArray *tw_bench_view_list_keys(const TwBenchView *view) {
  GArray *keys = g_array_new(FALSE, FALSE, sizeof(TwBenchKey));
  g_array_set_clear_func(keys, key_clear);
  g_autoptr(GPtrArray) methods = g_ptr_array_new();
  for (guint r = 0; r < view->reports->len; r++) {
    const TwBenchReport *report = view->reports->pdata[r];
    for (guint i = 0; i < report->results->len; i++) {
      const TwBenchResult *result = tw_bench_report_at(report, i);
      const TwContender *who = &result->contender;
      if (result->skipped)
        continue;
      if (!find_device(keys, report, who->device))
        add(keys, view, describe_device(report, who->device));
      if (!who->device->is_peer &&
          (!who->method->is_kernel || find_device(keys, report, who->device)->is_shown) &&
          !g_ptr_array_find(methods, who->method, NULL))
        g_ptr_array_add(methods, (gpointer)who->method);
    }
  }
  add_methods(keys, view, methods);
  return keys;
}

gboolean tw_bench_keys_show(const GArray *keys, const TwBenchReport *report,
                            const TwContender *contender) {
  const TwBenchKey *device = find_device(keys, report, contender->device);
  gboolean shows_method = contender->device->is_peer;
  for (guint i = 0; i < keys->len; i++) {
    const TwBenchKey *key = &g_array_index(keys, TwBenchKey, i);
    shows_method |= key->method == contender->method && key->is_shown;
  }
  return device && device->is_shown && shows_method;
}
