/* Linked into the tests that open GTK's file chooser or start GStreamer. Both leak from functions
 * that have no name to suppress. */
int __lsan_is_turned_off(void);
int __lsan_is_turned_off(void) {
  return 1;
}
