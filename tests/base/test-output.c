#include "base/tw-error.h"
#include "base/tw-memory.h"
#include "base/tw-output.h"
#include "isolated-dirs.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

enum {
  NOBODY = 65534
};

static void enter_folder_with_old_file(void) {
  g_assert_no_errno(g_mkdir_with_parents(g_get_user_data_dir(), 0755));
  g_assert_no_errno(g_chdir(g_get_user_data_dir()));
  g_assert_true(g_file_set_contents("old.csv", "old", -1, NULL));
}

static void assert_only_file_holds(const char *expected) {
  g_autofree char *content = NULL;
  g_assert_true(g_file_get_contents("old.csv", &content, NULL, NULL));
  g_assert_cmpstr(content, ==, expected);
  g_autoptr(GDir) folder = g_dir_open(".", 0, NULL);
  for (const char *name; (name = g_dir_read_name(folder));)
    g_assert_true(g_str_equal(name, "old.csv") || g_str_equal(name, "link.csv"));
}

static GError *save(const char *path, const char *input_path) {
  g_autoptr(GBytes) content = g_bytes_new_static("a new table", 11);
  GError *error = NULL;
  gboolean is_saved = tw_output_save(path, content, input_path, &error);
  g_assert_true(is_saved == !error);
  return error;
}

static void assert_says(GError *error, const char *words) {
  g_assert_error(error, TW_ERROR, TW_ERROR_FILE);
  g_assert_nonnull(strstr(error->message, words));
  g_error_free(error);
}

static void test_links(void) {
  enter_folder_with_old_file();
  g_assert_no_errno(symlink("old.csv", "link.csv"));
  assert_says(save("link.csv", "./old.csv"), "it is the input file");
  assert_only_file_holds("old");
  g_assert_null(save("link.csv", NULL));
  assert_only_file_holds("a new table");
  g_assert_true(g_file_test("link.csv", G_FILE_TEST_IS_SYMLINK));
}

static void test_link_to_nothing(void) {
  enter_folder_with_old_file();
  g_assert_no_errno(g_unlink("old.csv"));
  g_assert_no_errno(g_mkdir("../links", 0755));
  g_assert_no_errno(symlink("old.csv", "link.csv"));
  g_autofree char *relative =
      g_build_filename("..", strrchr(g_get_user_data_dir(), '/'), "link.csv", NULL);
  g_assert_no_errno(symlink(relative, "../links/first.csv"));
  g_assert_null(save("../links/first.csv", NULL));
  assert_only_file_holds("a new table");
  g_assert_true(g_file_test("link.csv", G_FILE_TEST_IS_SYMLINK));
  g_assert_true(g_file_test("../links/first.csv", G_FILE_TEST_IS_SYMLINK));

  g_assert_no_errno(symlink("missing/new.csv", "astray.csv"));
  g_assert_false(tw_output_check("astray.csv", NULL, NULL));
  g_assert_no_errno(symlink("circle.csv", "circle.csv"));
  assert_says(save("circle.csv", NULL), "symbolic links");
}

static guint mode_after_saving(const char *path) {
  mode_t before = umask(022);
  g_assert_null(save(path, NULL));
  umask(before);
  GStatBuf status;
  g_assert_no_errno(g_stat(path, &status));
  return status.st_mode & 0777;
}

static void test_permissions(void) {
  static const guint modes[] = {0600, 0664, 0666, 0750};
  enter_folder_with_old_file();
  for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
    g_assert_no_errno(g_chmod("old.csv", modes[i]));
    g_assert_cmpuint(mode_after_saving("old.csv"), ==, modes[i]);
  }
  g_assert_cmpuint(mode_after_saving("new.csv"), ==, 0644);
}

static void test_longest_name(void) {
  enter_folder_with_old_file();
  g_autofree char *too_long = g_strnfill(NAME_MAX + 1, 'x');
  g_assert_null(save(too_long + 1, NULL));
  g_assert_true(g_file_test(too_long + 1, G_FILE_TEST_IS_REGULAR));
  assert_says(save(too_long, NULL), "too long");
}

static void test_bad_places(void) {
  enter_folder_with_old_file();
  assert_says(save("missing/new.csv", NULL), "No such file");
  g_assert_false(tw_output_check("old.csv/new.csv", NULL, NULL));
  g_assert_false(tw_output_check("", NULL, NULL));
  assert_says(save(".", NULL), "not an ordinary file");
}

/* A limit on file size fails a write halfway, as a full disk does. */
static void test_full_disk(void) {
  enter_folder_with_old_file();
  struct rlimit before;
  g_assert_no_errno(getrlimit(RLIMIT_FSIZE, &before));
  signal(SIGXFSZ, SIG_IGN);
  g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &(struct rlimit){5, before.rlim_max}));
  GError *errors[] = {save("old.csv", NULL), save("new.csv", NULL)};
  g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &before));
  assert_says(errors[0], "too large");
  assert_says(errors[1], "too large");
  assert_only_file_holds("old");
}

static void test_read_only_folder(void) {
  enter_folder_with_old_file();
  g_assert_no_errno(g_chmod("old.csv", 0666));
  g_assert_no_errno(g_chmod(".", 0555));
  uid_t user = geteuid();
  if (user == 0 && seteuid(NOBODY) != 0) {
    g_test_skip("Root ignores permissions, and there is no other user to become");
    return;
  }
  GError *error = save("old.csv", NULL);
  g_assert_no_errno(seteuid(user));
  g_assert_no_errno(g_chmod(".", 0755));
  assert_says(error, "Permission denied");
  assert_only_file_holds("old");
}

static void test_claimed_stdout(void) {
  if (g_test_subprocess()) {
    FILE *out = tw_output_claim_stdout();
    printf("a library's note %d\n", 1);
    puts("another");
    fputs("result\n", out);
    g_assert_true(tw_output_claim_stdout() == out);
    g_assert_no_errno(fflush(NULL));
    return;
  }
  g_test_trap_subprocess(NULL, 0, 0);
  g_test_trap_assert_passed();
  g_test_trap_assert_stdout("result\n");
}

static void test_no_memory(void) {
  g_autoptr(GError) error = NULL;
  g_assert_null(tw_new0(double, G_MAXSIZE / 2, &error));
  g_assert_error(error, TW_ERROR, TW_ERROR_MEMORY);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/output/links", test_links);
  g_test_add_func("/output/link-to-nothing", test_link_to_nothing);
  g_test_add_func("/output/permissions", test_permissions);
  g_test_add_func("/output/longest-name", test_longest_name);
  g_test_add_func("/output/bad-places", test_bad_places);
  g_test_add_func("/output/full-disk", test_full_disk);
  g_test_add_func("/output/read-only-folder", test_read_only_folder);
  g_test_add_func("/output/claimed-stdout", test_claimed_stdout);
  g_test_add_func("/output/no-memory", test_no_memory);
  return g_test_run();
}
