#include "host/cli/commands.h"

int main(int count, char** arguments) { return skiff::cli::run({arguments + 1, arguments + count}); }
