#include "document/tw-microphone-file.h"

#include "base/tw-error.h"
#include "base/tw-number.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define HIGHEST_HZ 1e7
#define LARGEST_GAIN_DB 100.0
#define HIGHEST_KILOHERTZ 200.0 /* a table that ends under this is not in hertz */
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum {
  LARGEST_FILE = 16 << 20
};

typedef struct {
  const char *name;
  int line_number;
  gboolean has_heading; /* a line has named the columns, so the rows come next */
  guint n_columns;      /* of the first row; 0 until then */
  GArray *points;
} Table;

static GStrv split(const char *pattern, const char *line) {
  g_autoptr(GStrvBuilder) cells = g_strv_builder_new();
  g_auto(GStrv) parts = g_regex_split_simple(pattern, line, 0, 0);
  for (char **part = parts; *part; part++)
    if (**part)
      g_strv_builder_add(cells, *part);
  return g_strv_builder_end(cells);
}

/* A comma between two digits marks decimals, unless nothing else parts the columns. */
static GStrv split_row(const char *line) {
  g_auto(GStrv) cells = split("(?:[\\s;|\"]|(?<!\\d),|,(?!\\d))+", line);
  return g_strv_length(cells) == 1 ? split(",", cells[0]) : g_steal_pointer(&cells);
}

static gboolean parse_cell(const char *cell, double limit, double *value) {
  g_autofree char *pointed = g_strdelimit(g_strdup(cell), ",", '.');
  return tw_number_parse(pointed, "", -limit, limit, value, NULL);
}

static gboolean refuse(const Table *table, const char *line, const char *cause, GError **error) {
  /* Translators: a file's name, a line's number and text, and a sentence on what is wrong with it.
   */
  return tw_fail(error, TW_ERROR_FILE,
                 _("The microphone file “%s” has a fault in line %d, “%s”. %s"), table->name,
                 table->line_number, line, cause);
}

static gboolean add_point(Table *table, TwMicrophonePoint point, const char *line, GError **error) {
  const TwMicrophonePoint *points = (TwMicrophonePoint *)table->points->data;
  guint count = table->points->len;
  if (point.frequency == 0) /* has no place on a log axis, and the next row is held down to it */
    return TRUE;
  if (count > 0 && point.frequency == points[count - 1].frequency)
    return point.gain_db == points[count - 1].gain_db ||
           refuse(table, line, _("That frequency has come before, with another level."), error);
  if (count > 1 && (point.frequency > points[count - 1].frequency) !=
                       (points[1].frequency > points[0].frequency))
    return refuse(table, line,
                  _("The frequencies must be in order, and have no thousands separators."), error);
  g_array_append_val(table->points, point);
  return TRUE;
}

static gboolean add_line(Table *table, const char *line, GError **error) {
  g_auto(GStrv) cells = split_row(line);
  guint n_cells = g_strv_length(cells);
  if (n_cells == 0 || strchr("*#%'/", *cells[0]) || *line == ';')
    return TRUE;
  TwMicrophonePoint point = {0};
  double phase = 0;
  gboolean starts_with_number = parse_cell(cells[0], G_MAXDOUBLE, &point.frequency);
  gboolean is_row = starts_with_number && point.frequency >= 0 && point.frequency <= HIGHEST_HZ &&
                    (n_cells == 2 || n_cells == 3) &&
                    parse_cell(cells[1], LARGEST_GAIN_DB, &point.gain_db) &&
                    (n_cells == 2 || parse_cell(cells[2], G_MAXDOUBLE, &phase));
  gboolean is_quoted = *line == '"' && strchr(line + 1, '"') == strrchr(line, '"');
  gboolean has_digit = strpbrk(line, "0123456789") != NULL;
  gboolean may_be_title =
      !has_digit || is_quoted || (!table->has_heading && (!starts_with_number || n_cells == 1));
  if (!is_row && table->n_columns == 0 && may_be_title) {
    table->has_heading |= !has_digit && g_regex_match_simple("\\bk?hz\\b|^\\W*freq\\w*\\s*[,;\\t]",
                                                             line, G_REGEX_CASELESS, 0);
    return TRUE;
  }
  if (!is_row)
    return refuse(
        table, line,
        _("A row must be a frequency in Hz, a level from −100 to 100 dB and perhaps a phase. "
          "A comment starts with * or #."),
        error);
  if (table->n_columns != 0 && n_cells != table->n_columns)
    return refuse(table, line, _("It has another number of columns than the rows before it."),
                  error);
  table->n_columns = n_cells;
  return add_point(table, point, line, error);
}

static gboolean parse(Table *table, const char *bytes, size_t length, GError **error) {
  if (strlen(bytes) != length)
    return tw_fail(error, TW_ERROR_FILE,
                   _("The microphone file “%s” is not plain text. Save it as text in UTF-8."),
                   table->name);
  g_autofree char *valid = g_utf8_make_valid(
      bytes + (g_str_has_prefix(bytes, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0), -1);
  g_autofree char *text = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
  g_auto(GStrv) lines = g_regex_split_simple("\\r*\\n|\\r|\\x1a", text, 0, 0);
  for (char **line = lines; *line; line++) {
    table->line_number++;
    if (!add_line(table, g_strstrip(*line), error))
      return FALSE;
  }
  if (table->points->len < 2)
    return tw_fail(
        error, TW_ERROR_FILE,
        _("The microphone file “%s” holds no table. It needs two or more lines of Hz and dB."),
        table->name);
  g_array_sort(table->points, tw_number_compare); /* by its first member, the frequency */
  double highest =
      g_array_index(table->points, TwMicrophonePoint, table->points->len - 1).frequency;
  return highest > HIGHEST_KILOHERTZ || tw_fail(error, TW_ERROR_FILE,
                                                _("The microphone file “%s” ends at %g Hz. Are its "
                                                  "frequencies in kHz? They must be in Hz."),
                                                table->name, highest);
}

const TwMicrophone *tw_microphone_load(const char *path, GError **error) {
  static GSList *loaded; /* they are never freed, and this keeps them reachable */
  g_autofree char *name = g_filename_display_name(path);
  g_autofree char *bytes = NULL;
  g_autoptr(GError) cause = NULL;
  gsize length = 0;
  GStatBuf status;
  if (g_stat(path, &status) == 0 && status.st_size > LARGEST_FILE) {
    g_set_error(error, TW_ERROR, TW_ERROR_FILE, _("“%s” is too large to be a microphone file."),
                name);
    return NULL;
  }
  if (!g_file_get_contents(path, &bytes, &length, &cause)) {
    g_set_error(error, TW_ERROR, TW_ERROR_FILE, _("Could not read the microphone file: %s."),
                cause->message);
    return NULL;
  }
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(TwMicrophonePoint));
  if (!parse(&(Table){.name = name, .points = points}, bytes, length, error))
    return NULL;
  TwMicrophone *microphone = g_new(TwMicrophone, 1);
  *microphone = (TwMicrophone){g_canonicalize_filename(path, NULL), g_steal_pointer(&points)};
  loaded = g_slist_prepend(loaded, microphone);
  return microphone;
}
