#include "document/tw-options.h"

#include "base/tw-error.h"
#include "base/tw-number.h"
#include "base/tw-parallel.h"
#include "document/tw-microphone-file.h"

#include <glib/gi18n.h>
#include <math.h>

#define LOWEST_HZ 0.001
#define HIGHEST_HZ 1e9
#define LARGEST_CALIBRATION_DB 250.0
#define LONGEST_DELAY_S 3600.0
#define WHOLE "whole"
#define AUTO "auto"

enum {
  MAX_CHANNELS = 1024
};

typedef enum {
  KIND_CHOICE,
  KIND_REAL,
  KIND_OPEN_REAL, /* NAN while it is left open */
  KIND_LEVEL,     /* NAN stands for "auto" */
  KIND_TIME,
  KIND_DURATION,
  KIND_SIZE,
  KIND_THREADS,
  KIND_BACKEND,
  KIND_CHANNEL,
  KIND_CALIBRATION,
  KIND_UNIT,
  KIND_MICROPHONE,
} Kind;

typedef struct {
  const char *name;
  const char *label; /* names the setting in messages */
  const char *placeholder, *help;
  TwResults affects;
  Kind kind;
  size_t offset;
  const TwName *choices;
  double min, max;
  char short_name;
} Option;

#define FIELD(member) .offset = offsetof(TwSettings, member)

/* All that comes from transforming the user's frames. */
#define FRAMES (TW_RESULT_SPECTRUM | TW_RESULT_SPECTROGRAM | TW_RESULT_RESPONSE)
/* All that comes from the selection. */
#define SELECTION (FRAMES | TW_RESULT_MEASUREMENTS)
/* All that holds levels of the user's own unit. Peaks are kept in dBFS and scaled where shown. */
#define SCALED                                                                                     \
  (TW_RESULT_CURVE | TW_RESULT_SPECTROGRAM | TW_RESULT_LEVELS | TW_RESULT_BANDS |                  \
   TW_RESULT_DISTORTION)
#define BAND_LIMITED (TW_RESULT_PEAKS | TW_RESULT_LEVELS | TW_RESULT_BANDS | TW_RESULT_DISTORTION)

static const Option options[] = {
    {.name = "size",
     .short_name = 'N',
     .label = N_("Size N"),
     .placeholder = "N",
     .help = N_("Samples in a frame, 1 to 16777216, or whole (4096)"),
     .affects = FRAMES | TW_RESULT_WINDOW,
     .kind = KIND_SIZE},
    {.name = "algorithm",
     .short_name = 'a',
     .label = N_("Algorithm"),
     .placeholder = N_("NAME"),
     .help = N_("dft, radix2, radix4 or tuned (tuned)"),
     .affects = FRAMES,
     .kind = KIND_CHOICE,
     FIELD(algorithm),
     .choices = tw_algorithm_names},
    {.name = "backend",
     .short_name = 'b',
     .label = N_("Backend"),
     .placeholder = N_("NAME"),
     .help = N_("auto, cpu, cuda, opencl, or a device such as cuda:1 (auto)"),
     .affects = SELECTION | TW_RESULT_WINDOW,
     .kind = KIND_BACKEND},
    {.name = "window",
     .label = N_("Window"),
     .placeholder = N_("NAME"),
     .help = N_("kaiser, rectangular, hann, hamming, blackman-harris or flat-top (kaiser)"),
     .affects = FRAMES | TW_RESULT_WINDOW,
     .kind = KIND_CHOICE,
     FIELD(window.kind),
     .choices = tw_window_names},
    {.name = "beta",
     .label = N_("Beta"),
     .placeholder = N_("BETA"),
     .help = N_("The Kaiser window’s shape, 0 to 100 (12)"),
     .affects = FRAMES | TW_RESULT_WINDOW,
     .kind = KIND_REAL,
     FIELD(window.beta),
     .max = TW_MAX_BETA},
    {.name = "overlap",
     .label = N_("Overlap"),
     .placeholder = N_("PERCENT"),
     .help = N_("How far frames overlap, 0 to 99.99 (75)"),
     .affects = FRAMES,
     .kind = KIND_REAL,
     FIELD(overlap),
     .max = TW_MAX_OVERLAP},
    {.name = "start",
     .label = N_("Start"),
     .placeholder = N_("TIME"),
     .help = N_("Where the selection starts, in seconds or h:mm:ss (0)"),
     .affects = SELECTION,
     .kind = KIND_TIME,
     FIELD(start)},
    {.name = "duration",
     .label = N_("Duration"),
     .placeholder = N_("TIME"),
     .help = N_("How long the selection is (to the end)"),
     .affects = SELECTION,
     .kind = KIND_DURATION,
     FIELD(duration)},
    {.name = "channel",
     .label = N_("Channel"),
     .placeholder = N_("CHANNEL"),
     .help = N_("1, 2, …, mid, side or all (all)"),
     .affects = SELECTION | TW_RESULT_WAVEFORM,
     .kind = KIND_CHANNEL},
    {.name = "average",
     .label = N_("Average"),
     .placeholder = N_("NAME"),
     .help = N_("mean or max of the frames, or quiet to favour the pauses (mean)"),
     .affects = TW_RESULT_SPECTRUM,
     .kind = KIND_CHOICE,
     FIELD(average),
     .choices = tw_average_names},
    {.name = "scale",
     .label = N_("Scale"),
     .placeholder = N_("NAME"),
     .help = N_("dbfs for tones or dbfs/hz for noise (dbfs)"),
     .affects = TW_RESULT_CURVE | TW_RESULT_SPECTROGRAM,
     .kind = KIND_CHOICE,
     FIELD(scaling.scale),
     .choices = tw_scale_names},
    {.name = "smoothing",
     .label = N_("Smoothing"),
     .placeholder = N_("OCTAVES"),
     .help = N_("none, 1/3, 1/6 or 1/12 (none)"),
     .affects = TW_RESULT_CURVE | TW_RESULT_RESPONSE,
     .kind = KIND_CHOICE,
     FIELD(smoothing),
     .choices = tw_smoothing_names},
    {.name = "threads",
     .label = N_("Threads"),
     .placeholder = N_("COUNT"),
     .help = N_("CPU threads (one a core)"),
     .affects = SELECTION,
     .kind = KIND_THREADS},
    {.name = "weighting",
     .label = N_("Weighting"),
     .placeholder = N_("NAME"),
     .help = N_("z for none, a or c (z)"),
     .affects = SCALED & ~TW_RESULT_LEVELS,
     .kind = KIND_CHOICE,
     FIELD(scaling.weighting),
     .choices = tw_weighting_names},
    {.name = "calibration",
     .label = N_("Calibration"),
     .placeholder = N_("DB"),
     .help = N_("The level that a full-scale sine stands for"),
     .affects = SCALED,
     .kind = KIND_CALIBRATION,
     .min = -LARGEST_CALIBRATION_DB,
     .max = LARGEST_CALIBRATION_DB},
    {.name = "unit",
     .label = N_("Unit"),
     .placeholder = N_("TEXT"),
     .help = N_("The name of calibrated levels, such as “dB SPL”"),
     .affects = SCALED,
     .kind = KIND_UNIT},
    {.name = "microphone",
     .label = N_("Microphone"),
     .placeholder = N_("FILE"),
     .help = N_("A microphone’s response to subtract: lines of Hz and dB"),
     .affects = SCALED | TW_RESULT_RESPONSE,
     .kind = KIND_MICROPHONE},
    {.name = "low",
     .label = N_("Lower limit"),
     .placeholder = N_("HZ"),
     .help = N_("The lowest frequency to measure"),
     .affects = BAND_LIMITED,
     .kind = KIND_OPEN_REAL,
     FIELD(band.low),
     .max = HIGHEST_HZ},
    {.name = "high",
     .label = N_("Upper limit"),
     .placeholder = N_("HZ"),
     .help = N_("The highest frequency to measure"),
     .affects = BAND_LIMITED,
     .kind = KIND_OPEN_REAL,
     FIELD(band.high),
     .min = LOWEST_HZ,
     .max = HIGHEST_HZ},
    {.name = "fraction",
     .label = N_("Band width"),
     .placeholder = N_("COUNT"),
     .help = N_("Bands to an octave: 1, 3, 6, 12 or 24 (3)"),
     .affects = TW_RESULT_BANDS,
     .kind = KIND_CHOICE,
     FIELD(fraction),
     .choices = tw_fraction_names},
    {.name = "fundamental",
     .label = N_("Fundamental"),
     .placeholder = N_("HZ"),
     .help = N_("The tone whose distortion to measure (the strongest)"),
     .affects = TW_RESULT_DISTORTION,
     .kind = KIND_OPEN_REAL,
     FIELD(fundamental),
     .min = LOWEST_HZ,
     .max = HIGHEST_HZ},
    {.name = "delay",
     .label = N_("Delay"),
     .placeholder = N_("SECONDS"),
     .help = N_("How far a response lags its reference (found)"),
     .affects = TW_RESULT_RESPONSE,
     .kind = KIND_OPEN_REAL,
     FIELD(delay),
     .min = -LONGEST_DELAY_S,
     .max = LONGEST_DELAY_S},
    {.name = "frequency-axis",
     .label = N_("Frequency axis"),
     .placeholder = N_("NAME"),
     .help = N_("linear or log, in pictures (linear)"),
     .affects = TW_RESULT_PICTURE | TW_RESULT_SPECTROGRAM,
     .kind = KIND_CHOICE,
     FIELD(view.spacing),
     .choices = tw_spacing_names},
    {.name = "min-frequency",
     .label = N_("Lowest frequency"),
     .placeholder = N_("HZ"),
     .help = N_("The lowest frequency in pictures"),
     .affects = TW_RESULT_PICTURE | TW_RESULT_SPECTROGRAM,
     .kind = KIND_REAL,
     FIELD(view.min_frequency),
     .max = HIGHEST_HZ},
    {.name = "max-frequency",
     .label = N_("Highest frequency"),
     .placeholder = N_("HZ"),
     .help = N_("The highest frequency in pictures"),
     .affects = TW_RESULT_PICTURE | TW_RESULT_SPECTROGRAM,
     .kind = KIND_REAL,
     FIELD(view.max_frequency),
     .max = HIGHEST_HZ},
    {.name = "min-level",
     .label = N_("Lowest level"),
     .placeholder = N_("DB"),
     .help = N_("The lowest level in pictures, or auto to fit the data (-140)"),
     .affects = TW_RESULT_PICTURE,
     .kind = KIND_LEVEL,
     FIELD(view.min_level),
     .min = TW_SILENCE_DB,
     .max = -TW_SILENCE_DB},
    {.name = "max-level",
     .label = N_("Highest level"),
     .placeholder = N_("DB"),
     .help = N_("The highest level in pictures, or auto to fit the data (0)"),
     .affects = TW_RESULT_PICTURE,
     .kind = KIND_LEVEL,
     FIELD(view.max_level),
     .min = TW_SILENCE_DB,
     .max = -TW_SILENCE_DB},
    {.name = "method",
     .label = N_("Method"),
     .placeholder = N_("NAME"),
     .help = N_("plain, or reassigned for thinner lines (plain)"),
     .affects = TW_RESULT_SPECTROGRAM,
     .kind = KIND_CHOICE,
     FIELD(method),
     .choices = tw_method_names},
    {.name = "colours",
     .label = N_("Colours"),
     .placeholder = N_("NAME"),
     .help = N_("ember, ocean, ice, grey or ink (ember)"),
     .affects = TW_RESULT_COLOURS,
     .kind = KIND_CHOICE,
     FIELD(view.colours),
     .choices = tw_colours_names},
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

static gboolean is_blank(const char *text) {
  return text[strspn(text, " \t")] == '\0';
}

static gboolean parse_size(TwSettings *settings, const char *text, const char *label,
                           GError **error) {
  static const TwName words[] = {{WHOLE, NULL}, {0}};
  gint64 size = (gint64)settings->size;
  settings->is_whole = tw_names_parse(words, text, "", NULL) == 0;
  if (!settings->is_whole && !tw_number_parse_integer(text, label, 1, TW_MAX_SIZE, &size, error))
    return FALSE;
  settings->size = size;
  return TRUE;
}

static gboolean parse_level(const Option *option, double *level, const char *text, GError **error) {
  static const TwName words[] = {{AUTO, NULL}, {0}};
  *level = NAN;
  return tw_names_parse(words, text, "", NULL) == 0 ||
         tw_number_parse(text, _(option->label), option->min, option->max, level, error);
}

static gboolean parse_unit(TwScaling *scaling, const char *text, GError **error) {
  g_autofree char *unit = g_strstrip(g_utf8_make_valid(text, -1));
  if (strlen(unit) >= sizeof scaling->unit || g_regex_match_simple("\\p{Cc}", unit, 0, 0))
    return tw_fail(error, TW_ERROR_USAGE, _("Unit: it must be a short line, such as “dB SPL”."));
  g_strlcpy(scaling->unit, unit, sizeof scaling->unit);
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
  case KIND_OPEN_REAL:
    *(double *)field = NAN;
    return is_blank(text) || tw_number_parse(text, label, option->min, option->max, field, error);
  case KIND_LEVEL:
    return parse_level(option, field, text, error);
  case KIND_TIME:
    return tw_number_parse_time(text, label, field, error);
  case KIND_DURATION:
    return tw_number_parse_time(text, label, field, error) &&
           (settings->duration > 0 ||
            tw_fail(error, TW_ERROR_USAGE, _("Duration: it must be more than 0 seconds.")));
  case KIND_SIZE:
    return parse_size(settings, text, label, error);
  case KIND_THREADS:
    return tw_number_parse_integer(text, label, 1, TW_MAX_THREADS, &number, error) &&
           (settings->threads = number);
  case KIND_BACKEND:
    return parse_backend(settings, text, error);
  case KIND_CHANNEL:
    return parse_channel(settings, text, error);
  case KIND_CALIBRATION:
    settings->scaling.calibration_db = 0;
    settings->scaling.is_calibrated = !is_blank(text);
    return is_blank(text) || tw_number_parse(text, label, option->min, option->max,
                                             &settings->scaling.calibration_db, error);
  case KIND_UNIT:
    return parse_unit(&settings->scaling, text, error);
  case KIND_MICROPHONE:
    settings->scaling.microphone = *text ? tw_microphone_load(text, error) : NULL;
    return !*text || settings->scaling.microphone;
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
  case KIND_OPEN_REAL:
    return isnan(*(const double *)field) ? g_strdup("") : format_real(*(const double *)field);
  case KIND_LEVEL:
    return isnan(*(const double *)field) ? g_strdup(AUTO) : format_real(*(const double *)field);
  case KIND_CALIBRATION:
    return settings->scaling.is_calibrated ? format_real(settings->scaling.calibration_db)
                                           : g_strdup("");
  case KIND_UNIT:
    return g_strdup(settings->scaling.unit);
  case KIND_MICROPHONE:
    return g_strdup(settings->scaling.microphone ? settings->scaling.microphone->path : "");
  case KIND_DURATION:
    return settings->duration > 0 ? format_real(settings->duration) : g_strdup("");
  case KIND_SIZE:
    return settings->is_whole ? g_strdup(WHOLE) : g_strdup_printf("%zu", settings->size);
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

const char **tw_options_list(TwResults results) {
  const char **names = g_new0(const char *, G_N_ELEMENTS(options) + 1);
  for (size_t i = 0, count = 0; i < G_N_ELEMENTS(options); i++)
    if (options[i].affects & results)
      names[count++] = options[i].name;
  return names;
}

gboolean tw_options_is_used(const TwSettings *settings, const char *name, TwResults results) {
  if (g_str_equal(name, "beta") && settings->window.kind != TW_WINDOW_KAISER)
    return FALSE;
  if (g_str_equal(name, "unit") && !settings->scaling.is_calibrated)
    return FALSE;
  return (find(name)->affects & results) != 0;
}

TwResults tw_options_compare(const TwSettings *a, const TwSettings *b) {
  /* A microphone file may have been read again after an edit. */
  TwResults stale =
      a->scaling.microphone != b->scaling.microphone ? find("microphone")->affects : 0;
  for (const Option *option = options; option < options + G_N_ELEMENTS(options); option++) {
    g_autofree char *before = tw_options_get(a, option->name);
    g_autofree char *after = tw_options_get(b, option->name);
    if (!g_str_equal(before, after) && tw_options_is_used(b, option->name, TW_RESULT_ALL))
      stale |= option->affects;
  }
  return stale;
}

const TwName *tw_options_get_choices(const char *name) {
  return find(name)->choices;
}

TwResults tw_options_get_affected(const char *name) {
  return find(name)->affects;
}

typedef struct {
  TwSettings *settings;
  GPtrArray *given;
} Group;

static gboolean on_option(const char *flag, const char *text, gpointer data, GError **error) {
  const Group *group = data;
  const Option *option = find(flag + strspn(flag, "-"));
  if (group->given)
    g_ptr_array_add(group->given, (gpointer)option->name);
  return tw_options_set(group->settings, option->name, text, error);
}

GOptionGroup *tw_options_new_group(TwSettings *settings, TwResults results, GPtrArray *given) {
  GOptionGroup *group = g_option_group_new(
      "analysis", "", "", g_memdup2(&(Group){settings, given}, sizeof(Group)), g_free);
  g_option_group_set_translation_domain(group, GETTEXT_PACKAGE);
  for (const Option *option = options; option < options + G_N_ELEMENTS(options); option++)
    g_option_group_add_entries(
        group, (GOptionEntry[]){
                   {option->name, option->short_name,
                    G_OPTION_FLAG_FILENAME | (option->affects & results ? 0 : G_OPTION_FLAG_HIDDEN),
                    G_OPTION_ARG_CALLBACK, on_option, option->help, option->placeholder},
                   {0}});
  return group;
}

void tw_options_settle_window(TwSettings *settings, GPtrArray *given) {
  if (settings->is_whole && g_ptr_array_find_with_equal_func(given, "size", g_str_equal, NULL) &&
      !g_ptr_array_find_with_equal_func(given, "window", g_str_equal, NULL) &&
      !g_ptr_array_find_with_equal_func(given, "beta", g_str_equal, NULL))
    settings->window.kind = TW_WINDOW_RECTANGULAR;
}
