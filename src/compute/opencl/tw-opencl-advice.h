#pragma once

#include <glib.h>

/* Fails with TW_ERROR_UNAVAILABLE, saying why OpenCL offers no device. The loader does not tell a
 * missing driver from one that could not start. */
gboolean tw_opencl_explain_absence(gboolean has_platform, GError **error);
