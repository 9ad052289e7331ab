#include "cli-fixture.h"
#include "plot/tw-test-image.h"

static cairo_surface_t *draw(const char *options) {
  g_autofree char *line = g_strdup_printf("cli %s -o out.png", options);
  g_autofree char *path = fixture_path("out.png");
  g_assert_cmpint(run(line), ==, 0);
  cairo_surface_t *image = cairo_image_surface_create_from_png(path);
  g_assert_cmpint(cairo_surface_status(image), ==, CAIRO_STATUS_SUCCESS);
  return image;
}

static GString *load_output(const char *name) {
  g_autofree char *path = fixture_path(name);
  return load(path);
}

static void test_figure_options(void) {
  for (const char **command = (const char *[]){"spectrum", "bands", "response", NULL}; *command;
       command++) {
    g_autofree char *options = g_strconcat(
        *command, " tone.wav --width 400 --height 200 --dpi 192 --no-caption --theme dark", NULL);
    cairo_surface_t *image = draw(options);
    g_assert_cmpint(cairo_image_surface_get_width(image), ==, 800);
    g_assert_cmpint(cairo_image_surface_get_height(image), ==, 400);
    g_assert_cmphex(tw_test_get_pixel(image, 0, 0), ==, 0xff1e1e1e);
    cairo_surface_destroy(image);
    g_autoptr(GString) png = load_output("out.png");
    g_assert_cmpmem(png->str + find_text(png, "pHYs") + 4, 4, "\0\0\x1d\x87", 4); /* 7559 a metre */
  }
  assert_prints("cli spectrum tone.wav -N 8 --title x --dpi 300", "frequency_hz");
  g_assert_true(strstr(err, "--title") && strstr(err, "--dpi"));
  assert_fails("cli spectrum tone.wav -o x.png --dpi 0", 2, "Resolution");
  assert_fails("cli spectrum tone.wav -o x.png --theme blue", 2, "dark");
  assert_fails("cli spectrogram tone.wav -o x.png --width 9000 --dpi 2400", 2, "too large");
}

static void collect_text(GMarkupParseContext *context, const char *text, gsize length, gpointer all,
                         GError **error) {
  if (g_str_equal(g_markup_parse_context_get_element(context), "text"))
    g_string_append_printf(all, "%.*s\n", (int)length, text);
}

static void test_text_stays_text(void) {
  for (const char **command =
           (const char *[]){"spectrum tone.wav", "spectrogram tone.wav", "bands tone.wav",
                            "response tone.wav", "bench -N 16 -a tuned --backends cpu --repeats 3",
                            NULL};
       *command; command++) {
    g_autofree char *line = g_strconcat(
        "cli ", *command, " --title \"$(printf '<b>R&D</b> \"β\" \\001\\377')\" -o out.svg", NULL);
    g_assert_cmpint(run(line), ==, 0);
    g_autoptr(GString) svg = load_output("out.svg");
    g_autoptr(GString) texts = g_string_new(NULL);
    g_autoptr(GMarkupParseContext) parser =
        g_markup_parse_context_new(&(GMarkupParser){.text = collect_text}, 0, texts, NULL);
    g_assert_true(g_markup_parse_context_parse(parser, svg->str, (gssize)svg->len, NULL));
    g_assert_true(g_markup_parse_context_end_parse(parser, NULL));
    g_assert_true(g_str_has_prefix(texts->str, "<b>R&D</b> \"β\" \uFFFD\uFFFD\n"));
    g_assert_true(g_str_has_prefix(*command, "bench") || strstr(texts->str, "\nFrequency (Hz)\n"));
    g_assert_null(strstr(svg->str, "glyph"));
  }
  g_assert_cmpint(run("cli spectrum tone.wav -o out.pdf && grep -aq /ToUnicode out.pdf"), ==, 0);
}

/* The file is little more than one frame long, with a tone from 88 ms to its end at 105 ms. A frame
 * that is centred before 45 ms holds none of it. */
static void test_frames_at_their_own_times(void) {
  TwTestSignal signal = tw_test_signal_new(RATE, 1, 5040);
  for (int n = 4224; n < 5040; n++)
    signal.samples[n] = 0.5 * sin(2 * G_PI * 12000 * n / RATE);
  g_free(tw_test_signal_save(&signal, "tail.wav"));
  for (const char **method = (const char *[]){"plain", "reassigned", NULL}; *method; method++) {
    g_autofree char *options = g_strconcat(
        "spectrogram tail.wav --width 1050 --height 201 --colours grey --method ", *method, NULL);
    cairo_surface_t *image = draw(options);
    int left = 0; /* of the panel, which has ten columns to a millisecond */
    while ((tw_test_get_pixel(image, left, 20) & 255) > 20)
      left++;
    guint32 early = 0, late = 0;
    for (int y = 100; y < 118; y++) {
      for (int x = 0; x < 440; x++)
        early = MAX(early, tw_test_get_pixel(image, left + x, y) & 255);
      late = MAX(late, tw_test_get_pixel(image, left + 950, y) & 255);
    }
    g_assert_cmpuint(early, <, 10);
    g_assert_cmpuint(late, >, 100);
    cairo_surface_destroy(image);
  }
}

static void test_reassigned_array(void) {
  g_assert_cmpint(run("cli spectrogram tone.wav -N 256 -o plain.npy && cli spectrogram tone.wav -N "
                      "256 --method reassigned -o sharp.npy"),
                  ==, 0);
  g_autoptr(GString) plain = load_output("plain.npy");
  g_autoptr(GString) sharp = load_output("sharp.npy");
  gsize start = find_text(plain, "\n") + 1;
  g_assert_cmpmem(sharp->str, start, plain->str, start); /* the same shape */
  float column[129];
  memcpy(column, sharp->str + start + 100 * sizeof column, sizeof column);
  g_assert_cmpfloat_with_epsilon(column[8], -6.02, 0.01);
  g_assert_cmpfloat(MAX(column[7], column[9]), <, -80);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/pictures/figure-options", test_figure_options);
  g_test_add_func("/pictures/text-stays-text", test_text_stays_text);
  g_test_add_func("/pictures/frames-at-their-own-times", test_frames_at_their_own_times);
  g_test_add_func("/pictures/reassigned-array", test_reassigned_array);
  return cli_fixture_run(argv[1]);
}
