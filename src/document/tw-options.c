#include "document/tw-options.h"

#include "base/tw-error.h"
#include "base/tw-number.h"
#include "base/tw-parallel.h"

#include <glib/gi18n.h>

enum {
  MAX_CHANNELS = 1024
};

typedef enum {
  KIND_CHOICE,
  KIND_REAL,
  KIND_TIME,
  KIND_DURATION,
  KIND_SIZE,
  KIND_THREADS,
  KIND_BACKEND,
  KIND_CHANNEL,
} Kind;

typedef struct {
  const char *name;
  const char *label; /* names the setting in messages */
  const char *placeholder, *help;
  TwOptionSet set;
  Kind kind;
  size_t offset;
  const TwName *choices;
  double min, max;
  char short_name;
} Option;

#define FIELD(member) .offset = offsetof(TwSettings, member)

static const Option options[] = {
    {"size", N_("Size N"), "N", N_("Samples in a frame, 1 to 16777216 (4096)"), TW_OPTIONS_WINDOW,
     KIND_SIZE, .short_name = 'N'},
    {"algorithm", N_("Algorithm"), N_("NAME"), N_("dft, radix2, radix4 or tuned (tuned)"),
     TW_OPTIONS_ANALYSIS, KIND_CHOICE, FIELD(algorithm), tw_algorithm_names, .short_name = 'a'},
    {"backend", N_("Backend"), N_("NAME"),
     N_("auto, cpu, cuda, opencl, or a device such as cuda:1 (auto)"), TW_OPTIONS_WINDOW,
     KIND_BACKEND, .short_name = 'b'},
    {"window", N_("Window"), N_("NAME"),
     N_("kaiser, rectangular, hann, hamming, blackman-harris or flat-top (kaiser)"),
     TW_OPTIONS_WINDOW, KIND_CHOICE, FIELD(window.kind), tw_window_names},
    {"beta", N_("Beta"), N_("BETA"), N_("The Kaiser window’s shape, 0 to 100 (12)"),
     TW_OPTIONS_WINDOW, KIND_REAL, FIELD(window.beta), .max = TW_MAX_BETA},
    {"overlap", N_("Overlap"), N_("PERCENT"), N_("How far frames overlap, 0 to 99.99 (75)"),
     TW_OPTIONS_ANALYSIS, KIND_REAL, FIELD(overlap), .max = TW_MAX_OVERLAP},
    {"start", N_("Start"), N_("TIME"), N_("Where the selection starts, in seconds or h:mm:ss (0)"),
     TW_OPTIONS_ANALYSIS, KIND_TIME, FIELD(start)},
    {"duration", N_("Duration"), N_("TIME"), N_("How long the selection is (to the end)"),
     TW_OPTIONS_ANALYSIS, KIND_DURATION, FIELD(duration)},
    {"channel", N_("Channel"), N_("CHANNEL"), N_("1, 2, …, mid, side or all (all)"),
     TW_OPTIONS_ANALYSIS, .kind = KIND_CHANNEL},
    {"average", N_("Average"), N_("NAME"), N_("mean or max of the frames (mean)"),
     TW_OPTIONS_SPECTRUM, KIND_CHOICE, FIELD(average), tw_average_names},
    {"scale", N_("Scale"), N_("NAME"), N_("dbfs for tones or dbfs/hz for noise (dbfs)"),
     TW_OPTIONS_ANALYSIS, KIND_CHOICE, FIELD(scale), tw_scale_names},
    {"smoothing", N_("Smoothing"), N_("OCTAVES"), N_("none, 1/3, 1/6 or 1/12 (none)"),
     TW_OPTIONS_SPECTRUM, KIND_CHOICE, FIELD(smoothing), tw_smoothing_names},
    {"threads", N_("Threads"), N_("COUNT"), N_("CPU threads (one a core)"), TW_OPTIONS_ANALYSIS,
     .kind = KIND_THREADS},
    {"frequency-axis", N_("Frequency axis"), N_("NAME"), N_("linear or log, in pictures (linear)"),
     TW_OPTIONS_VIEW, KIND_CHOICE, FIELD(view.spacing), tw_spacing_names},
    {"min-frequency", N_("Lowest frequency"), N_("HZ"), N_("The lowest frequency in pictures"),
     TW_OPTIONS_VIEW, KIND_REAL, FIELD(view.min_frequency), .max = 1e9},
    {"max-frequency", N_("Highest frequency"), N_("HZ"), N_("The highest frequency in pictures"),
     TW_OPTIONS_VIEW, KIND_REAL, FIELD(view.max_frequency), .max = 1e9},
    {"min-level", N_("Lowest level"), N_("DB"), N_("The lowest level in pictures (-140)"),
     TW_OPTIONS_VIEW, KIND_REAL, FIELD(view.min_level), .min = TW_SILENCE_DB,
     .max = -TW_SILENCE_DB},
    {"max-level", N_("Highest level"), N_("DB"), N_("The highest level in pictures (0)"),
     TW_OPTIONS_VIEW, KIND_REAL, FIELD(view.max_level), .min = TW_SILENCE_DB,
     .max = -TW_SILENCE_DB},
};

/* In order from TW_CHANNEL_ALL downwards. */
static const TwName channel_words[] = {{"all", NULL}, {"mid", NULL}, {"side", NULL}, {0}};

/* NULL if there is none. */
static const Option *find(const char *name) {
  for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
    if (g_str_equal(name, options[i].name) || (name[0] == options[i].short_name && !name[1]))
      return &options[i];
  return NULL;
}

static gboolean parse_backend(TwSettings *settings, const char *text, GError **error) {
  static const TwName automatic[] = {{TW_BACKEND_AUTO, NULL}, {0}};
  if (tw_names_parse(automatic, text, "", NULL) == 0) {
    g_strlcpy(settings->backend, TW_BACKEND_AUTO, sizeof settings->backend);
    return TRUE;
  }
  guint index = 0;
  const TwBackend *backend = tw_device_parse_id(text, FALSE, &index, error);
  if (backend)
    g_snprintf(settings->backend, sizeof settings->backend, index ? "%s:%u" : "%s",
               tw_backend_get_name(backend), index);
  return backend != NULL;
}

static gboolean parse_channel(TwSettings *settings, const char *text, GError **error) {
  int word = tw_names_parse(channel_words, text, "", NULL);
  gint64 number = -word;
  if (word < 0 && !tw_number_parse_integer(text, "", 1, MAX_CHANNELS, &number, NULL)) {
    g_autofree char *shown = g_utf8_make_valid(text, -1);
    return tw_fail(error, TW_ERROR_USAGE,
                   _("Channel: “%s” is not a number from 1 to %d, nor mid, side or all."), shown,
                   MAX_CHANNELS);
  }
  settings->channel = (int)number;
  return TRUE;
}

static gboolean parse(const Option *option, TwSettings *settings, const char *text,
                      GError **error) {
  gpointer field = G_STRUCT_MEMBER_P(settings, option->offset);
  const char *label = _(option->label);
  gint64 number = 0;
  switch (option->kind) {
  case KIND_CHOICE:
    *(int *)field = tw_names_parse(option->choices, text, label, error);
    return *(int *)field >= 0;
  case KIND_REAL:
    return tw_number_parse(text, label, option->min, option->max, field, error);
  case KIND_TIME:
    return tw_number_parse_time(text, label, field, error);
  case KIND_DURATION:
    return tw_number_parse_time(text, label, field, error) &&
           (settings->duration > 0 ||
            tw_fail(error, TW_ERROR_USAGE, _("Duration: it must be more than 0 seconds.")));
  case KIND_SIZE:
    return tw_number_parse_integer(text, label, 1, TW_MAX_SIZE, &number, error) &&
           (settings->size = number);
  case KIND_THREADS:
    return tw_number_parse_integer(text, label, 1, TW_MAX_THREADS, &number, error) &&
           (settings->threads = number);
  case KIND_BACKEND:
    return parse_backend(settings, text, error);
  case KIND_CHANNEL:
    return parse_channel(settings, text, error);
  }
  g_assert_not_reached();
}

gboolean tw_options_set(TwSettings *settings, const char *name, const char *text, GError **error) {
  TwSettings changed = *settings;
  if (!find(name))
    return tw_fail(error, TW_ERROR_USAGE, _("There is no setting “%s”."), name);
  if (!parse(find(name), &changed, text, error))
    return FALSE;
  *settings = changed;
  return TRUE;
}

static char *format_real(double value) {
  const char *brief = TW_ASCII("%.15g", value);
  return g_strdup(g_ascii_strtod(brief, NULL) == value ? brief : TW_ASCII("%.17g", value));
}

char *tw_options_get(const TwSettings *settings, const char *name) {
  const Option *option = find(name);
  gconstpointer field = G_STRUCT_MEMBER_P(settings, option->offset);
  switch (option->kind) {
  case KIND_CHOICE:
    return g_strdup(option->choices[*(const int *)field].name);
  case KIND_REAL:
  case KIND_TIME:
    return format_real(*(const double *)field);
  case KIND_DURATION:
    return settings->duration > 0 ? format_real(settings->duration) : g_strdup("");
  case KIND_SIZE:
    return g_strdup_printf("%zu", settings->size);
  case KIND_THREADS:
    return settings->threads ? g_strdup_printf("%u", settings->threads) : g_strdup("");
  case KIND_BACKEND:
    return g_strdup(settings->backend);
  case KIND_CHANNEL:
    return settings->channel > 0 ? g_strdup_printf("%d", settings->channel)
                                 : g_strdup(channel_words[-settings->channel].name);
  }
  g_assert_not_reached();
}

const char **tw_options_list(TwOptionSet sets) {
  const char **names = g_new0(const char *, G_N_ELEMENTS(options) + 1);
  for (size_t i = 0, count = 0; i < G_N_ELEMENTS(options); i++)
    if (options[i].set & sets)
      names[count++] = options[i].name;
  return names;
}

const TwName *tw_options_get_choices(const char *name) {
  return find(name)->choices;
}

static gboolean on_option(const char *flag, const char *text, gpointer settings, GError **error) {
  return tw_options_set(settings, flag + strspn(flag, "-"), text, error);
}

GOptionGroup *tw_options_new_group(TwSettings *settings, TwOptionSet sets) {
  GOptionGroup *group = g_option_group_new("analysis", "", "", settings, NULL);
  g_option_group_set_translation_domain(group, GETTEXT_PACKAGE);
  for (const Option *option = options; option < options + G_N_ELEMENTS(options); option++)
    if (option->set & sets)
      g_option_group_add_entries(
          group,
          (GOptionEntry[]){{option->name, option->short_name, G_OPTION_FLAG_FILENAME,
                            G_OPTION_ARG_CALLBACK, on_option, option->help, option->placeholder},
                           {0}});
  return group;
}

/* A name that is not UTF-8 cannot go on a clipboard as it is, so printf rebuilds its bytes. */
static char *quote_path(const char *path) {
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  if (g_utf8_validate(absolute, -1, NULL))
    return g_shell_quote(absolute);
  GString *word = g_string_new("\"$(printf '");
  for (const char *c = absolute; *c; c++)
    g_string_append_printf(word, g_ascii_isalnum(*c) || strchr("/._-", *c) ? "%c" : "\\%03o",
                           (guchar)*c);
  return g_string_free(g_string_append(word, "')\""), FALSE);
}

char *tw_options_format_command(const char *command, const char *path, const TwSettings *settings,
                                TwOptionSet sets) {
  g_autofree char *file = quote_path(path);
  GString *line = g_string_new(NULL);
  g_string_printf(line, "twiddle-cli %s %s", command, file);
  g_autofree const char **names = tw_options_list(sets);
  for (const char **name = names; *name; name++) {
    g_autofree char *value = tw_options_get(settings, *name);
    g_autofree char *usual = tw_options_get(&tw_default_settings, *name);
    if (!g_str_equal(value, usual))
      g_string_append_printf(line, " --%s=%s", *name, value);
  }
  return g_string_free(line, FALSE);
}
