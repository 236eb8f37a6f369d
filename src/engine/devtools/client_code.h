#pragma once

#include "engine/js/from_js.h"

// Compiles clients' scripts, from the code that the host keeps for them where it has some.
namespace skiff::devtools {

// What Runtime.callFunctionOn evaluates.
std::string as_expression(std::string_view function_declaration);

// Code that any process of this zygote can load; empty if the script does not compile. It runs nothing.
std::string make_client_code(std::string_view source);
// Keeps that for the command that follows.
void offer_client_code(std::string code);

Result<v8::Local<v8::Script>> compile_client_script(std::string_view source);

}  // namespace skiff::devtools
