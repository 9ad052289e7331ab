#include "ui/tw-application.h"

#include "config.h"
#include "ui/tw-guide.h"

#include <glib/gi18n.h>
#include <malloc.h>

enum {
  KEPT_BYTES = 32 << 20
};

struct _TwApplication {
  AdwApplication parent;
};

G_DEFINE_FINAL_TYPE(TwApplication, tw_application, ADW_TYPE_APPLICATION)

static void show_about(GSimpleAction *action, GVariant *parameter, gpointer self) {
  adw_show_about_window(gtk_application_get_active_window(self), "application-name", "Twiddle",
                        "application-icon", TW_APP_ID, "version", TW_VERSION, "comments",
                        _("See spectra, compare CPU and GPU timings, and learn the DFT."),
                        "license-type", GTK_LICENSE_GPL_3_0, "translator-credits",
                        _("translator-credits"), NULL);
}

static void show_guide(GSimpleAction *action, GVariant *parameter, gpointer self) {
  tw_guide_show(gtk_application_get_active_window(self));
}

static void quit(GSimpleAction *action, GVariant *parameter, gpointer self) {
  g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(self));
  for (GList *window = windows; window; window = window->next)
    gtk_window_close(window->data);
}

static void startup(GApplication *application) {
  static const GActionEntry actions[] = {{.name = "about", .activate = show_about},
                                         {.name = "help", .activate = show_guide},
                                         {.name = "quit", .activate = quit}};
  static const char *const shortcuts[][2] = {
      {"app.help", "F1"},
      {"win.show-help-overlay", "<Control>question"},
      {"app.quit", "<Control>q"},
      {"window.close", "<Control>w"},
      {"win.open", "<Control>o"},
      {"win.export", "<Control>e"},
      {"win.page::analyse", "<Alt>1"},
      {"win.page::compare", "<Alt>2"},
      {"win.page::learn", "<Alt>3"},
      {"win.present", "F5"},
      {"live.listen", "<Control>m"},
      {"live.save", "<Control>s"},
      {"win.overlay", "<Control><Shift>o"},
  };
  G_APPLICATION_CLASS(tw_application_parent_class)->startup(application);
#ifdef __GLIBC__
  /* Each frame of a drag takes and frees a few megabytes. Handed back to the kernel every time,
   * they would cost more in page faults than the drawing does. */
  mallopt(M_MMAP_THRESHOLD, KEPT_BYTES / 4);
  mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
  mallopt(M_ARENA_MAX, 2); /* or each worker would keep its own */
#endif
  gtk_window_set_default_icon_name(TW_APP_ID);
  g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions),
                                  application);
  for (size_t i = 0; i < G_N_ELEMENTS(shortcuts); i++)
    gtk_application_set_accels_for_action(GTK_APPLICATION(application), shortcuts[i][0],
                                          (const char *[]){shortcuts[i][1], NULL});
}

static void tw_application_class_init(TwApplicationClass *klass) {
  G_APPLICATION_CLASS(klass)->startup = startup;
}

static void tw_application_init(TwApplication *self) {
}

TwApplication *tw_application_new(void) {
  /* Each start is a process of its own, with its own options, standard input and devices. */
  return g_object_new(TW_TYPE_APPLICATION, "application-id", TW_APP_ID, "flags",
                      G_APPLICATION_NON_UNIQUE, NULL);
}
