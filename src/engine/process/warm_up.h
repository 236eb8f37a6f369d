#pragma once

namespace skiff::process {

// Does once, in the zygote, what most tabs would each do for themselves. No page can tell.
void warm_up();

}  // namespace skiff::process
