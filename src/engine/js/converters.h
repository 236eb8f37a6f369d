#pragma once

#include <limits>

#include "engine/js/callback.h"
#include "engine/js/from_js.h"
#include "engine/js/interface_spec.h"
#include "engine/js/script_library.h"

// One struct per IDL type, for generated code. `convert` returns false when it has thrown, or when it has
// left a reason with mismatch() for the caller to throw with the member's name.
// https://webidl.spec.whatwg.org/#js-type-mapping
namespace skiff::js::idl {

bool mismatch(std::string reason);
bool mismatch_type(std::string_view type_name);
std::string take_mismatch();

// How unions and overloads tell their alternatives apart.
enum class Category : uint8_t {
  Undefined,
  Null,
  Exact,
  Function,
  Sequence,
  Dictionary,
  Object,
  Boolean,
  Number,
  String
};
struct Alternative {
  Category category;
  bool (*matches)(Local) = nullptr;
};
// The index of the alternative that takes the value, or -1.
int choose(Local value, std::span<const Alternative> alternatives);

struct Any {
  using Type = Local;
  static constexpr Alternative alternative{Category::Exact, [](Local) { return true; }};
  static bool convert(Local value, Type& out) {
    out = value;
    return true;
  }
};

struct Undefined {
  using Type = std::monostate;
  static constexpr Alternative alternative{Category::Undefined};
  static bool convert(Local, Type&) { return true; }
};

// A nullable interface that Skiff does not have.
struct OnlyNull {
  using Type = std::nullptr_t;
  static constexpr Alternative alternative{Category::Null};
  static bool convert(Local value, Type&) { return value->IsNullOrUndefined() || mismatch("is not null"); }
};

struct Object {
  using Type = v8::Local<v8::Object>;
  static constexpr Alternative alternative{Category::Object};
  static bool convert(Local value, Type& out);
};

struct Promise {
  using Type = Local;
  static bool convert(Local value, Type& out);
};

struct Boolean {
  using Type = bool;
  static constexpr Alternative alternative{Category::Boolean};
  static bool convert(Local value, Type& out) {
    out = value->BooleanValue(isolate());
    return true;
  }
};

enum class Range : uint8_t { Wrap, Clamp, Enforce };
bool convert_integer(Local value, Range range, double min, double max, uint64_t& bits);

template <class Int, Range Overflow = Range::Wrap>
struct Integer {
  using Type = Int;
  static constexpr Alternative alternative{Category::Number};
  static bool convert(Local value, Type& out) {
    uint64_t bits = 0;
    const bool converted =
        convert_integer(value, Overflow, static_cast<double>(std::numeric_limits<Int>::min()),
                        static_cast<double>(std::numeric_limits<Int>::max()), bits);
    out = static_cast<Int>(bits);
    return converted;
  }
};

bool convert_double(Local value, bool must_be_finite, double& out);

template <bool Finite>
struct Double {
  using Type = double;
  static constexpr Alternative alternative{Category::Number};
  static bool convert(Local value, Type& out) { return convert_double(value, Finite, out); }
};

enum class Text : uint8_t { Any, Scalars, Bytes };
bool convert_string(Local value, Text text, std::string& out);

template <Text Kind, bool NullIsEmpty = false>
struct String {
  using Type = std::string;
  static constexpr Alternative alternative{Category::String};
  static bool convert(Local value, Type& out) {
    return (NullIsEmpty && value->IsNull()) || convert_string(value, Kind, out);
  }
};

// `values` is the enum's name and then its values, each followed by a newline.
bool convert_enum(Local value, std::string_view values, std::string& out);

template <AtomLiteral Values>
struct Enum {
  using Type = std::string;
  static constexpr Alternative alternative{Category::String};
  static bool convert(Local value, Type& out) { return convert_enum(value, Values.text.data(), out); }
};

Wrappable* convert_interface(Local value, const InterfaceSpec& interface);

template <class T>
struct Interface {
  using Type = T*;
  static constexpr Alternative alternative{Category::Exact,
                                           [](Local value) { return unwrap_as<T>(value) != nullptr; }};
  static bool convert(Local value, Type& out) {
    out = static_cast<T*>(convert_interface(value, T::interface_spec));
    return out != nullptr;
  }
};

template <AtomLiteral File, AtomLiteral Name>
struct ScriptInterface {
  using Type = ScriptObject;
  static bool matches(Local value) { return is_script_object(File.text.data(), Name.text.data(), value); }
  static constexpr Alternative alternative{Category::Exact, matches};
  static bool convert(Local value, Type& out) {
    return matches(value) ? Object::convert(value, out.object) : mismatch_type(Name.text.data());
  }
};

// `Tests` are v8::Value's, such as IsArrayBufferView.
template <auto... Tests>
struct Buffer {
  using Type = BufferSource;
  static bool matches(Local value) { return (((*value)->*Tests)() || ...); }
  static constexpr Alternative alternative{Category::Exact, matches};
  static bool convert(Local value, Type& out) {
    return matches(value) ? Object::convert(value, out.object) : mismatch("is not the right kind of buffer");
  }
};

// Without an operation, the value must be a function.
bool convert_callback(Local value, const char* operation, Callback*& out);

struct Function {
  using Type = Callback*;
  static constexpr Alternative alternative{Category::Function};
  static bool convert(Local value, Type& out) { return convert_callback(value, nullptr, out); }
};

template <AtomLiteral Operation>
struct CallbackInterface {
  using Type = Callback*;
  static constexpr Alternative alternative{Category::Object};
  static bool convert(Local value, Type& out) { return convert_callback(value, Operation.text.data(), out); }
};

template <class T>
struct Dictionary {
  using Type = T;
  static constexpr Alternative alternative{Category::Dictionary};
  static bool convert(Local value, Type& out) { return T::convert(value, out); }
};

bool check_dictionary(Local value, std::string_view type_name);
// Reads undefined when `dictionary` is not an object.
bool read_member(Local dictionary, std::string_view name, Local& out);
bool mismatch_member(std::string_view name);
// An empty member that has no default is absent.
void write_member(v8::Local<v8::Object> dictionary, std::string_view name, Local value,
                  bool is_always_present);

// Pointers and handles can be empty by themselves.
template <class T>
using Optional =
    std::conditional_t<std::is_pointer_v<T> || std::is_null_pointer_v<T> || std::is_convertible_v<T, Local>,
                       T, std::optional<T>>;

// The value inside an Optional, made if need be.
template <class T>
T& engage(std::optional<T>& value) {
  return value.emplace();
}
template <class T>
T& engage(T& value) {
  return value;
}

template <class Inner>
struct Nullable {
  using Type = Optional<typename Inner::Type>;
  static bool convert(Local value, Type& out) {
    return value->IsNullOrUndefined() || Inner::convert(value, engage(out));
  }
};

// The handles that these pass on stay in the caller's scope, which keeps each item's object alive.
bool for_each_item(Local iterable, const std::function<bool(Local)>& take);
bool for_each_entry(Local record, const std::function<bool(Local, Local)>& take);

template <class Item>
struct Sequence {
  using Type = std::vector<typename Item::Type>;
  static constexpr Alternative alternative{Category::Sequence};
  static bool append(Local value, Type& out) {
    typename Item::Type item{};
    if (!Item::convert(value, item)) return false;
    out.push_back(std::move(item));
    return true;
  }
  static bool convert(Local value, Type& out) {
    return for_each_item(value, [&out](Local item) { return append(item, out); });
  }
};

template <class Key, class Item>
struct Record {
  using Type = std::vector<std::pair<std::string, typename Item::Type>>;
  static constexpr Alternative alternative{Category::Object};
  static bool convert(Local value, Type& out) {
    return for_each_entry(value, [&out](Local key, Local item) {
      auto& entry = out.emplace_back();
      return Key::convert(key, entry.first) && Item::convert(item, entry.second);
    });
  }
};

template <class... Types>
struct Union {
  using Type = std::variant<typename Types::Type...>;
  static bool convert(Local value, Type& out) {
    static constexpr std::array alternatives{Types::alternative...};
    const int chosen = choose(value, alternatives);
    return [&]<size_t... Index>(std::index_sequence<Index...>) {
      return ((chosen == Index && Types::convert(value, out.template emplace<Index>())) || ...);
    }(std::index_sequence_for<Types...>());
  }
};

}  // namespace skiff::js::idl
