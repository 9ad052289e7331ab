#include "bench/tw-contender.h"

#include <glib/gi18n.h>

const TwBenchMethod tw_bench_methods[] = {
    {.id = "dft",
     .label = N_("Direct DFT"),
     .source = "dft.cl",
     .mark = TW_MARK_STAR,
     .algorithm = TW_ALGORITHM_DFT,
     .plan = tw_plan_new},
    {.id = "radix2",
     .label = N_("Radix-2"),
     .source = "radix2.cl",
     .mark = TW_MARK_TRIANGLE,
     .algorithm = TW_ALGORITHM_RADIX2,
     .plan = tw_plan_new},
    {.id = "radix4",
     .label = N_("Radix-4"),
     .source = "radix4.cl",
     .mark = TW_MARK_DIAMOND,
     .algorithm = TW_ALGORITHM_RADIX4,
     .plan = tw_plan_new},
    {.id = "tuned",
     .label = N_("Tuned"),
     .source = "block.cl",
     .mark = TW_MARK_CIRCLE,
     .algorithm = TW_ALGORITHM_TUNED,
     .plan = tw_plan_new},
    {0},
};

const TwBenchMethod *tw_bench_method_parse(const char *text, GError **error) {
  TwName names[G_N_ELEMENTS(tw_bench_methods)];
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
    names[i] = (TwName){.name = tw_bench_methods[i].id, .label = tw_bench_methods[i].label};
  int index = tw_names_parse(names, text, _("Algorithm"), error);
  return index < 0 ? NULL : &tw_bench_methods[index];
}

const TwBenchMethod *tw_bench_method_for_algorithm(TwAlgorithm algorithm) {
  return tw_bench_method_parse(tw_algorithm_names[algorithm].name, NULL);
}

const TwBenchMethod *tw_bench_method_for_kernel(const char *name) {
  static GMutex mutex;
  static GHashTable *methods; /* by name */
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
  if (!methods)
    methods = g_hash_table_new(g_str_hash, g_str_equal);
  if (!g_hash_table_contains(methods, name)) {
    TwBenchMethod method = {.id = TW_BENCH_KERNEL_ID,
                            .label = g_intern_string(name),
                            .is_kernel = TRUE,
                            .mark = TW_MARK_SQUARE,
                            .algorithm = TW_ALGORITHM_TUNED};
    g_hash_table_insert(methods, (gpointer)method.label, g_memdup2(&method, sizeof method));
  }
  return g_hash_table_lookup(methods, name);
}

const char *tw_bench_method_get_label(const TwBenchMethod *method) {
  return method->is_kernel ? method->label : _(method->label);
}

gboolean tw_contender_equal(const TwContender *a, const TwContender *b) {
  return a->method == b->method && g_str_equal(a->device->id, b->device->id);
}

char *tw_contender_describe(const TwContender *contender) {
  if (contender->device->is_peer)
    return g_strdup(contender->device->label);
  /* Translators: an algorithm and a backend, as in “Radix-2 on CUDA”. */
  return g_strdup_printf(_("%s on %s"), tw_bench_method_get_label(contender->method),
                         contender->device->label);
}

TwPlan *tw_contender_plan(const TwContender *contender, const TwPlanSpec *spec,
                          GCancellable *cancellable, GError **error) {
  TwPlanSpec own = *spec;
  own.algorithm = contender->method->algorithm;
  return contender->method->plan(contender->device->handle, &own, cancellable, error);
}
