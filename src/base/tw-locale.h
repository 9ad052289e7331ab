#pragma once

/* Takes up the user's locale and our translations. Both programs call it first. */
void tw_locale_init(void);
