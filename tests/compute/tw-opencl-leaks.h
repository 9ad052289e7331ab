#pragma once

/* A test to run last: every buffer, queue, program and event has been released, or is kept for
 * reuse. LeakSanitizer cannot tell ours from the driver's own. */
void tw_test_opencl_leaks(void);
