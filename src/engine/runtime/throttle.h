#pragma once

// Makes the main thread slower, as a weaker processor would be.
namespace skiff::runtime::throttle {

// 1 is full speed.
void set_rate(double rate);
bool is_on();

// The main thread calls these around its work, and pay() also now and then within a long script.
void work_started();
// Sleeps for as long as the slower processor would still need.
void pay();

}  // namespace skiff::runtime::throttle
