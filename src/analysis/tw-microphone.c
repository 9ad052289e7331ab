#include "analysis/tw-microphone.h"

#include <math.h>

double tw_microphone_get_gain_db(const TwMicrophone *microphone, double frequency) {
  const TwMicrophonePoint *low = (TwMicrophonePoint *)microphone->points->data;
  const TwMicrophonePoint *high = low + microphone->points->len - 1;
  frequency = CLAMP(frequency, low->frequency, high->frequency);
  while (high - low > 1) {
    const TwMicrophonePoint *middle = low + (high - low) / 2;
    if (middle->frequency <= frequency)
      low = middle;
    else
      high = middle;
  }
  double share = log(frequency / low->frequency) / log(high->frequency / low->frequency);
  return low->gain_db + share * (high->gain_db - low->gain_db);
}
