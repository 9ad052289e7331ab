#pragma once

#include "compute/cpu/tw-kernel.h"

/* Puts together the kernel for any spec, on the instruction set in use. It measures nothing. */
TwKernelNew tw_planner_build;
