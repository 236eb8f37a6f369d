#pragma once

// The page's clock is real time plus whatever the fast clock has skipped. It is one for the whole process.
namespace skiff::runtime {

double real_time_ms();
double page_time_ms();
// Processor time that has been used.
double thread_time_ms();
double process_time_ms();
// Milliseconds since 1970, as `Date` reads them.
double page_wall_time_ms();
void skip_page_time(double ms);

}  // namespace skiff::runtime
