#include "engine/js/snapshot.h"

#include "engine/js/cross_origin.h"
#include "engine/js/embedder.h"
#include "engine/js/global_object.h"
#include "engine/js/platform.h"
#include "engine/js/property_hooks.h"
#include "engine/js/templates.h"

namespace skiff::js {
namespace {

// The common interfaces and their ancestors, in the same order when saving and loading.
std::vector<const InterfaceSpec*> snapshotted_interfaces() {
  std::vector<const InterfaceSpec*> found;
  for (const InterfaceSpec* interface : embedder().interfaces()) {
    if (!embedder().is_common(*interface)) continue;
    for (const InterfaceSpec* link = interface; link; link = link->parent)
      if (std::ranges::find(found, link) == found.end()) found.push_back(link);
  }
  return found;
}

std::vector<intptr_t> collect_references() {
  ExternalReferences references;
  list_template_callbacks(references);
  list_property_callbacks(references);
  list_cross_origin_callbacks(references);
  list_global_callbacks(references);
  for (const ScriptSpec* script : embedder().scripts()) references.add(script);
  for (const InterfaceSpec* interface : embedder().interfaces()) references.add(interface);
  for (const InterfaceSpec* interface : snapshotted_interfaces())
    for (const MemberSpec& member : interface->members) references.add(&member, member.call, member.setter);
  references.addresses.push_back(0);
  return references.addresses;
}

}  // namespace

const intptr_t* external_references() {
  static const std::vector<intptr_t> references = collect_references();
  return references.data();
}

std::string make_snapshot(const InterfaceSpec& global) {
  const std::unique_ptr<v8::ArrayBuffer::Allocator> allocator(
      v8::ArrayBuffer::Allocator::NewDefaultAllocator());
  v8::Isolate::CreateParams params;
  params.array_buffer_allocator = allocator.get();
  params.external_references = external_references();
  v8::Isolate* isolate = v8::Isolate::Allocate();
  attach_isolate_to_this_thread(isolate);
  thread_heap.isolate = isolate;

  v8::StartupData blob{};
  {
    v8::SnapshotCreator creator(isolate, params);
    {
      const v8::HandleScope handles(isolate);
      start_templates(InWindow);
      creator.SetDefaultContext(v8::Context::New(isolate));
      const v8::Local<v8::Context> context = build_context(global, {});
      const v8::Context::Scope scope(context);
      for (const InterfaceSpec* interface : snapshotted_interfaces()) {
        build_interface_object(*interface, context);
        creator.AddData(interface_template(*interface));
      }
      creator.AddContext(context);
      forget_templates();
    }
    blob = creator.CreateBlob(v8::SnapshotCreator::FunctionCodeHandling::kKeep);
  }
  isolate->Dispose();
  std::string bytes(blob.data, blob.raw_size);
  delete[] blob.data;
  return bytes;
}

void adopt_snapshot_templates() {
  size_t index = 0;
  for (const InterfaceSpec* interface : snapshotted_interfaces())
    adopt_template(*interface,
                   isolate()->GetDataFromSnapshotOnce<v8::FunctionTemplate>(index++).ToLocalChecked());
}

}  // namespace skiff::js
