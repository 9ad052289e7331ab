#include "learn/tw-example.h"

const TwComplex tw_example[TW_EXAMPLE_SIZE] = {
    {3.6F, 2.6F}, {2.9F, 6.3F}, {5.6F, 4.0F}, {4.8F, 9.1F},
    {3.3F, 0.4F}, {5.9F, 4.8F}, {5.0F, 2.6F}, {4.3F, 4.1F},
};
