#include "base/tw-error.h"

GQuark tw_error_quark(void) {
  return g_quark_from_static_string("tw-error");
}
