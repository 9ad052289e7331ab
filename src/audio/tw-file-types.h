#pragma once

/* What a file dialog should offer; each list ends with NULL. Opening goes by content alone. */

/* Without the dot, for gtk_file_filter_add_suffix(), which ignores case. */
extern const char *const tw_audio_extensions[];

/* For gtk_file_filter_add_mime_type(), which also finds audio under a wrong name. */
extern const char *const tw_audio_mime_types[];
