#include "bench/kernel/tw-kernel-shape.h"

#include "base/tw-error.h"
#include "compute/tw-algorithm.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_DEPTH 32

/* In the order in which they are worked out. */
typedef enum {
  KEY_BLOCK,
  KEY_LAUNCHES,
  KEY_OPERATIONS,
  KEY_GRID,
  N_KEYS,
} Key;

static const struct {
  const char *name;
  double max;
} keys[N_KEYS] = {
    {"block", TW_KERNEL_MAX_BLOCK}, {"launches", 1024}, {"operations", 1e18}, {"grid", G_MAXINT32}};

/* Whatever cannot be read or is not known yet has the value NAN. */
typedef struct {
  const char *at;
  double size, batch, block;
  int depth;
} Formula;

static gboolean take(Formula *formula, const char *word) {
  formula->at += strspn(formula->at, " \t");
  gboolean is_there = g_str_has_prefix(formula->at, word);
  formula->at += is_there ? strlen(word) : 0;
  return is_there;
}

static double read_sum(Formula *formula);

/* A sum and the mark that ends it. */
static double read_until(Formula *formula, const char *mark) {
  double value = ++formula->depth <= MAX_DEPTH ? read_sum(formula) : NAN;
  formula->depth--;
  return take(formula, mark) ? value : NAN;
}

static double read_factor(Formula *formula) {
  if (take(formula, "("))
    return read_until(formula, ")");
  if (take(formula, "log2"))
    return take(formula, "(") ? ceil(log2(read_until(formula, ")"))) : NAN;
  gboolean is_min = take(formula, "min");
  if (is_min || take(formula, "max")) {
    double a = take(formula, "(") ? read_until(formula, ",") : NAN, b = read_until(formula, ")");
    return isnan(a + b) ? NAN : is_min ? MIN(a, b) : MAX(a, b);
  }
  if (take(formula, "N") || take(formula, "n"))
    return formula->size;
  if (take(formula, "batch"))
    return formula->batch;
  if (take(formula, "block"))
    return formula->block;
  if (!g_ascii_isdigit(*formula->at))
    return NAN;
  return (double)g_ascii_strtoull(formula->at, (char **)&formula->at, 10);
}

static double read_product(Formula *formula) {
  for (double value = read_factor(formula);;) {
    if (take(formula, "*"))
      value *= read_factor(formula);
    else if (take(formula, "/"))
      value = ceil(value / read_factor(formula));
    else
      return value;
  }
}

static double read_sum(Formula *formula) {
  for (double value = read_product(formula);;) {
    if (take(formula, "+"))
      value += read_product(formula);
    else if (take(formula, "-"))
      value -= read_product(formula);
    else
      return value;
  }
}

typedef struct {
  const char *formula; /* NULL if the file does not set it */
  guint line;
} Setting;

static gboolean find_settings(const char *name, char **lines, Setting settings[N_KEYS],
                              GError **error) {
  for (guint i = 0; lines[i]; i++) {
    Formula line = {.at = lines[i]};
    if (!take(&line, "//") || !(take(&line, "twiddle:") || take(&line, "Twiddle:")))
      continue;
    Key key = 0;
    while (key < N_KEYS && !take(&line, keys[key].name))
      key++;
    if (key == N_KEYS || !take(&line, "="))
      return tw_fail(error, TW_ERROR_USAGE,
                     _("%s:%u: Write block, grid, launches or operations, then = and a formula."),
                     name, i + 1);
    char *remark = strstr(line.at, "//") ?: strstr(line.at, "/*");
    if (remark)
      *remark = '\0';
    settings[key] = (Setting){.formula = line.at, .line = i + 1};
  }
  return TRUE;
}

static gboolean evaluate(const char *name, Key key, Setting setting, Formula formula, double *value,
                         GError **error) {
  formula.at = setting.formula;
  *value = read_until(&formula, "");
  if (isnan(*value) || *formula.at)
    return tw_fail(error, TW_ERROR_USAGE,
                   _("%s:%u: The formula cannot be read. Use whole numbers, N, + - * /, brackets, "
                     "log2, min and max; for the grid also batch and block."),
                   name, setting.line);
  return (*value >= 1 && *value <= keys[key].max) ||
         tw_fail(error, TW_ERROR_USAGE,
                 _("%s:%u: At N = %.0f “%s” comes to %.0f. It must be from 1 to %.0f."), name,
                 setting.line, formula.size, keys[key].name, *value, keys[key].max);
}

gboolean tw_kernel_shape_read(const TwKernelFile *file, size_t size, size_t batch, size_t block,
                              TwKernelShape *shape, GError **error) {
  g_auto(GStrv) lines = g_strsplit(file->text, "\n", -1);
  Setting settings[N_KEYS] = {0};
  if (!find_settings(file->name, lines, settings, error))
    return FALSE;
  if (block)
    settings[KEY_BLOCK].formula = NULL;

  double values[N_KEYS] = {
      [KEY_BLOCK] = block ?: MIN(size, TW_KERNEL_USUAL_BLOCK),
      [KEY_LAUNCHES] = 1,
      [KEY_OPERATIONS] = tw_algorithm_flops(TW_ALGORITHM_TUNED, size),
      [KEY_GRID] = batch,
  };
  for (Key key = 0; key < N_KEYS; key++) {
    Formula known = {.size = size,
                     .batch = key == KEY_GRID ? (double)batch : NAN,
                     .block = key == KEY_GRID ? values[KEY_BLOCK] : NAN};
    if (settings[key].formula &&
        !evaluate(file->name, key, settings[key], known, &values[key], error))
      return FALSE;
  }
  *shape = (TwKernelShape){.block = (size_t)values[KEY_BLOCK],
                           .grid = (size_t)values[KEY_GRID],
                           .launches = (size_t)values[KEY_LAUNCHES],
                           .takes_stage = settings[KEY_LAUNCHES].formula != NULL,
                           .operations = values[KEY_OPERATIONS]};
  return TRUE;
}
