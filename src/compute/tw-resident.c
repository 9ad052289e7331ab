#include "compute/tw-resident.h"

#include "compute/tw-backend.h"

gboolean tw_backend_can_keep(const TwBackend *backend) {
  return backend->keep != NULL;
}

gboolean tw_width_holds(TwWidth width, const float *samples, size_t count) {
  if (width == TW_WIDTH_FLOAT)
    return TRUE;
  float scale = tw_width_get_scale(width);
  int is_in_range = 1, is_whole = 1;
  for (size_t i = 0; i < count; i++)
    is_in_range &= (samples[i] >= -1) & (samples[i] < 1);
  for (size_t i = 0; is_in_range && i < count; i++)
    is_whole &= (float)(gint32)(samples[i] * scale) == samples[i] * scale;
  return is_in_range && is_whole;
}

TwResident *tw_resident_new(TwDevice *device, TwWidth width, size_t n_channels, size_t most_length,
                            GCancellable *cancellable, GError **error) {
  g_return_val_if_fail(tw_backend_can_keep(device->backend) && most_length > 0, NULL);
  TwResident resident = {
      .device = device, .width = width, .n_channels = n_channels, .length = most_length};
  return tw_device_open(device, error) && device->backend->keep(&resident, cancellable, error)
             ? g_memdup2(&resident, sizeof resident)
             : NULL;
}

void tw_resident_free(TwResident *resident) {
  resident->device->backend->free_resident(resident);
  g_free(resident);
}

gboolean tw_resident_write(const TwResidentSignal *to, const float *samples, size_t count,
                           GCancellable *cancellable, GError **error) {
  g_return_val_if_fail(to->first + count <= to->resident->length, FALSE);
  return to->resident->device->backend->write_resident(to, samples, count, cancellable, error);
}
