// The Runtime domain's methods that look at values and run no script of the client's.
#include <v8-profiler.h>

#include "base/strings.h"
#include "engine/devtools/evaluation.h"
#include "engine/devtools/object_properties.h"
#include "engine/devtools/stack_trace.h"
#include "engine/devtools/value_description.h"
#include "engine/js/from_js.h"

namespace skiff::devtools {
namespace {

Result<Json> describe_property(RemoteObjects& objects, const Property& property, const WrapOptions& options) {
  Json json{{"name", detail_string(property.key)},
            {"configurable", property.is_configurable},
            {"enumerable", property.is_enumerable},
            {"isOwn", property.is_own}};
  if (property.key->IsSymbol()) json.set("symbol", TRY(objects.wrap(property.key, options)));
  if (!property.value.IsEmpty())
    return json.set("value", TRY(objects.wrap(property.value, options)))
        .set("writable", property.is_writable);
  return json.set("get", TRY(objects.wrap(js::to_js(property.getter), options)))
      .set("set", TRY(objects.wrap(js::to_js(property.setter), options)));
}

js::Local to_array(const std::vector<Entry>& entries) {
  std::vector<js::Local> items;
  for (const auto& [key, value] : entries) {
    const v8::Local<v8::Object> item =
        v8::Object::New(js::isolate(), js::to_js(nullptr), nullptr, nullptr, 0);
    if (!key.IsEmpty()) js::define_property(item, "key", key);
    js::define_property(item, "value", value);
    items.emplace_back(item);
  }
  return js::to_js_array(items);
}

Result<Json> describe_internals(RemoteObjects& objects, v8::Local<v8::Object> object, WrapOptions options) {
  options.with_preview = false;
  auto slots = internal_slots(object);
  if (!object->IsProxy() && object->GetPrototypeV2()->IsObject())
    slots.emplace(slots.begin(), "[[Prototype]]", object->GetPrototypeV2());
  if (const auto entries = entries_of(object, SIZE_MAX))
    slots.emplace_back("[[Entries]]", to_array(*entries));
  Json list;
  if (const auto function = object.As<v8::Function>();
      object->IsFunction() && !object->IsProxy() && function->ScriptId() != v8::UnboundScript::kNoScriptId) {
    const Json place{{"scriptId", std::to_string(function->ScriptId())},
                     {"lineNumber", function->GetScriptLineNumber()},
                     {"columnNumber", function->GetScriptColumnNumber()}};
    list.push({{"name", "[[FunctionLocation]]"},
               {"value",
                {{"type", "object"},
                 {"subtype", "internal#location"},
                 {"value", place},
                 {"description", "Object"}}}});
  }
  for (const auto& [name, value] : slots)
    list.push({{"name", name}, {"value", TRY(objects.wrap(value, options))}});
  return list;
}

class InheritsFrom final : public v8::QueryObjectPredicate {
 public:
  explicit InheritsFrom(js::Local prototype) : prototype_(prototype) {}

  bool Filter(v8::Local<v8::Object> object) override {
    for (js::Local link = object; link->IsObject() && !link->IsProxy();)
      if ((link = link.As<v8::Object>()->GetPrototypeV2()) == prototype_) return true;
    return false;
  }

 private:
  js::Local prototype_;
};

const v8::HeapGraphNode* follow(const v8::HeapGraphNode* node, std::string_view name) {
  for (int i = 0; node && i < node->GetChildrenCount(); ++i)
    if (const v8::HeapGraphEdge* edge = node->GetChild(i);
        edge->GetType() == v8::HeapGraphEdge::kInternal && detail_string(edge->GetName()) == name)
      return edge->GetToNode();
  return nullptr;
}

}  // namespace

Outcome get_properties(Session& session, const Command& command) {
  const Json& params = command.params;
  const HeldValue held = TRY(find_held(session, TRY(command.string("objectId"))));
  if (!held.value->IsObject()) return fail("Value with given id is not an object");
  const js::RealmScope scope(*held.context.realm);
  const v8::TryCatch caught(js::isolate());
  const WrapOptions options{held.context.id, held.group, false, params["generatePreview"].boolean()};
  const bool wants_only_accessors = params["accessorPropertiesOnly"].boolean();
  Json properties = Json::array();
  const auto add = [&](const Property& property) {
    if (wants_only_accessors && !property.value.IsEmpty()) return true;
    if (Result<Json> described = describe_property(*session.objects, property, options))
      properties.push(std::move(*described));
    return true;
  };
  list_properties(held.value.As<v8::Object>(),
                  params["ownProperties"].boolean() ? Listing::Own : Listing::WithInherited, add,
                  params["nonIndexedPropertiesOnly"].boolean() ? 0 : UINT32_MAX);
  Json reply = Json().set("result", std::move(properties));
  if (wants_only_accessors) return reply;
  Json internals = TRY(describe_internals(*session.objects, held.value.As<v8::Object>(), options));
  return internals.is_null() ? reply : reply.set("internalProperties", std::move(internals));
}

Outcome query_objects(Session& session, const Command& command) {
  const HeldValue held = TRY(find_held(session, TRY(command.string("prototypeObjectId"))));
  if (!held.value->IsObject()) return fail("Prototype should be instance of Object");
  const js::RealmScope scope(*held.context.realm);
  InheritsFrom predicate(held.value);
  std::vector<v8::Global<v8::Object>> found;
  js::isolate()->GetHeapProfiler()->QueryObjects(js::current_context(), &predicate, &found);
  v8::LocalVector<v8::Value> objects(js::isolate());
  for (const v8::Global<v8::Object>& object : found) objects.push_back(object.Get(js::isolate()));
  const std::string& group = command.params["objectGroup"].string();
  return Json{
      {"objects", TRY(session.objects->wrap(v8::Array::New(js::isolate(), objects.data(), objects.size()),
                                            {held.context.id, group.empty() ? held.group : group}))}};
}

Outcome get_exception_details(Session& session, const Command& command) {
  const HeldValue held = TRY(find_held(session, TRY(command.string("errorObjectId"))));
  if (!held.value->IsNativeError()) return fail("errorObjectId is not a JS error object");
  const js::RealmScope scope(*held.context.realm);
  return Json{
      {"exceptionDetails", session.objects->wrap_exception(
                               held.value, detail_string(held.value),
                               describe_throw(v8::Exception::CreateMessage(js::isolate(), held.value)),
                               {held.context.id, held.group})}};
}

// Only a heap snapshot shows the scopes in which scripts keep their `let`, `const` and `class` names.
Outcome get_lexical_names(Session& session, const Command& command) {
  const js::RealmScope scope(*TRY(context_of(session, command, "executionContextId"))->realm);
  const js::Local probe = TRY(js::checked(v8::Function::New(js::current_context(), nullptr)));
  v8::HeapProfiler& profiler = *js::isolate()->GetHeapProfiler();
  v8::HeapProfiler::HeapSnapshotOptions options;
  options.numerics_mode = v8::HeapProfiler::NumericsMode::kExposeNumericValues;
  const v8::HeapSnapshot* snapshot = profiler.TakeHeapSnapshot(options);
  const v8::HeapGraphNode* scopes =
      follow(follow(snapshot->GetNodeById(profiler.GetObjectId(probe)), "context"), "script_context_table");
  Json names = Json::array();
  for (int i = 0; scopes && i < scopes->GetChildrenCount(); ++i) {
    const v8::HeapGraphNode* script = scopes->GetChild(i)->GetToNode();
    for (int j = 0; j < script->GetChildrenCount(); ++j) {
      const v8::HeapGraphEdge* edge = script->GetChild(j);
      if (edge->GetType() != v8::HeapGraphEdge::kContextVariable) continue;
      if (const std::string name = detail_string(edge->GetName()); name != "this" && !name.starts_with('.'))
        names.push(name);
    }
  }
  const_cast<v8::HeapSnapshot*>(snapshot)->Delete();
  if (!scopes) return fail("The global scopes cannot be found");
  return Json().set("names", std::move(names));
}

Outcome get_heap_usage() {
  v8::HeapStatistics heap;
  js::isolate()->GetHeapStatistics(&heap);
  return Json{{"usedSize", heap.used_heap_size()},
              {"totalSize", heap.total_heap_size()},
              {"embedderHeapUsedSize",
               js::isolate()->GetCppHeap()->CollectStatistics(cppgc::HeapStatistics::kBrief).used_size_bytes},
              {"backingStorageSize", heap.external_memory()}};
}

}  // namespace skiff::devtools
