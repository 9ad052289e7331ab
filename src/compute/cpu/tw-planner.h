#pragma once

#include "compute/cpu/tw-cpu-method.h"

/* Chooses and makes the method for any spec, on the instruction set in use. It measures nothing. */
TwCpuMethodNew tw_planner_build;
