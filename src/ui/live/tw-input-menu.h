#pragma once

#include "live/tw-inputs.h"

#include <gio/gio.h>

/* Keeps `menu` filled with the inputs. Each item activates "live.input" with its id, and the
 * desktop's default with "". */
void tw_input_menu_follow(GMenu *menu, TwInputs *inputs);
