#include "ui/tw-guide.h"

#include <adwaita.h>

#define RESOURCES "/org/twiddle/Twiddle/"

/* Only the Markdown that the guide uses: headings, paragraphs, numbered steps, tables, pictures,
 * links, code and emphasis. */

static char *to_markup(const char *markdown) {
  static const char *const rules[][2] = {
      {"\\[([^]]+)\\]\\(([^)#]+)[^)]*\\)", "\\1 (<tt>docs/\\2</tt>)"},
      {"`([^`]+)`", "<tt>\\1</tt>"},
      {"\\*\\*([^*]+)\\*\\*", "<b>\\1</b>"},
      {"\\*([^*]+)\\*", "<i>\\1</i>"},
      {"\\n *", " "},
  };
  char *text = g_markup_escape_text(markdown, -1);
  for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
    g_autoptr(GRegex) regex = g_regex_new(rules[i][0], 0, 0, NULL);
    g_autofree char *before = text;
    text = g_regex_replace(regex, before, -1, 0, rules[i][1], 0, NULL);
  }
  return text;
}

static GtkWidget *new_text(const char *markdown, const char *style) {
  g_autofree char *markup = to_markup(markdown);
  return g_object_new(GTK_TYPE_LABEL, "label", g_strstrip(markup), "use-markup", TRUE, "wrap", TRUE,
                      "xalign", 0.0, "yalign", 0.0, "css-classes", (const char *[]){style, NULL},
                      NULL);
}

static GtkWidget *new_table(const char *markdown) {
  GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 18, "row-spacing", 8, NULL);
  gtk_widget_add_css_class(grid, "card");
  g_auto(GStrv) lines = g_strsplit(markdown, "\n", -1);
  for (int row = 0; lines[row]; row++) {
    g_auto(GStrv) cells = g_strsplit(lines[row], "|", -1);
    for (guint column = 1; row != 1 && column + 1 < g_strv_length(cells); column++)
      gtk_grid_attach(GTK_GRID(grid), new_text(cells[column], row == 0 ? "heading" : "body"),
                      column, row, 1, 1);
  }
  return grid;
}

static GtkWidget *new_steps(const char *markdown) {
  GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 8, "row-spacing", 6, NULL);
  g_auto(GStrv) steps = g_regex_split_simple("^\\d\\. ", markdown, G_REGEX_MULTILINE, 0);
  for (int step = 1; steps[step]; step++) {
    g_autofree char *number = g_strdup_printf("%d.", step);
    gtk_grid_attach(GTK_GRID(grid), new_text(number, "heading"), 0, step, 1, 1);
    gtk_grid_attach(GTK_GRID(grid), new_text(steps[step], "body"), 1, step, 1, 1);
  }
  return grid;
}

/* "![words](file)". The file is built in too. */
static GtkWidget *new_picture(const char *markdown) {
  g_auto(GStrv) parts = g_strsplit_set(markdown, "[]()", -1);
  g_autofree char *path = g_strconcat(RESOURCES, parts[3], NULL);
  g_autoptr(GdkTexture) texture = gdk_texture_new_from_resource(path);
  return g_object_new(GTK_TYPE_PICTURE, "paintable", texture, "alternative-text", parts[1],
                      "content-fit", GTK_CONTENT_FIT_SCALE_DOWN, NULL);
}

static GtkWidget *new_block(const char *markdown) {
  size_t depth = strspn(markdown, "#");
  if (depth > 0)
    return new_text(markdown + depth, depth == 1 ? "title-1" : "title-3");
  if (g_str_has_prefix(markdown, "1. "))
    return new_steps(markdown);
  if (*markdown == '!')
    return new_picture(markdown);
  return *markdown == '|' ? new_table(markdown) : new_text(markdown, "body");
}

void tw_guide_show(GtkWindow *parent) {
  g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(RESOURCES "tw-guide.ui");
  g_autoptr(GBytes) guide = g_resources_lookup_data(RESOURCES "user-guide.md", 0, NULL);
  g_auto(GStrv) blocks = g_strsplit(g_bytes_get_data(guide, NULL), "\n\n", -1);
  for (char **block = blocks; *block; block++)
    gtk_box_append(GTK_BOX(gtk_builder_get_object(builder, "guide_text")), new_block(*block));
  GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "guide"));
  gtk_window_set_transient_for(window, parent);
  gtk_window_present(window);
}
