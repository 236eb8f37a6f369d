#include "engine/web/css/cssom/style_sheet_list.h"

#include "engine/js/from_js.h"
#include "engine/js/promise.h"
#include "engine/web/css/style/invalidation.h"
#include "engine/web/css/style/rule_set.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/dom/tree_watcher.h"

namespace skiff::web {
namespace {

struct Adoptions final : js::Cell {
  uint64_t version = 0;
};

}  // namespace

StyleSheetList::StyleSheetList(Node& root) : root_(&root) {}
StyleSheetList::~StyleSheetList() = default;

void StyleSheetList::add(CSSStyleSheet& owned) {
  // Sheets nearly always come last.
  auto place = owned_.end();
  while (place != owned_.begin() && precedes(*owned.owner_node(), *(*(place - 1))->owner_node())) --place;
  owned_.emplace(place, &owned);
  did_change();
}

void StyleSheetList::remove(CSSStyleSheet& owned) {
  std::erase(owned_, &owned);
  did_change();
}

void StyleSheetList::did_change() {
  rules_.reset();
  css::invalidate_scope(*root_);
  for (TreeWatcher* watcher : TreeWatcher::all) watcher->style_sheets_changed(*root_);
}

void StyleSheetList::adopted_sheet_changed(Document& document) {
  ++document.supplement<Adoptions>().version;
  css::invalidate_scope(document);
}

const css::RuleSet& StyleSheetList::rules() {
  Document& document = root_->document();
  const css::ViewportSize viewport = css::viewport_of(document);
  const uint64_t version = adopted_.empty() ? 0 : document.supplement<Adoptions>().version;
  if (rules_ && rules_->viewport() == viewport && version == adoption_version_) return *rules_;

  adoption_version_ = version;
  std::vector<CSSStyleSheet*> sheets(owned_.begin(), owned_.end());
  sheets.insert(sheets.end(), adopted_.begin(), adopted_.end());
  rules_ = std::make_unique<css::RuleSet>(sheets, viewport);
  css::note_rules(document, *rules_);
  return *rules_;
}

Result<void> StyleSheetList::take_adopted(std::vector<CSSStyleSheet*> sheets) {
  for (const CSSStyleSheet* sheet : sheets)
    if (!sheet->is_constructed() || sheet->document() != &root_->document())
      return fail(DomError::NotAllowed, "Only sheets constructed in this document can be adopted.");
  for (CSSStyleSheet* sheet : sheets) sheet->mark_adopted();
  adopted_.assign(sheets.begin(), sheets.end());
  did_change();
  return {};
}

Result<void> StyleSheetList::adopt(const std::vector<CSSStyleSheet*>& sheets) {
  TRY(take_adopted(sheets));
  if (adopted_proxy_.empty()) return {};
  const auto array = adopted_proxy_.get().As<v8::Proxy>()->GetTarget().As<v8::Array>();
  array->Set(js::current_context(), js::to_js_name("length"), js::to_js(0)).IsJust();
  for (uint32_t i = 0; i < sheets.size(); ++i)
    array->CreateDataProperty(js::current_context(), i, js::to_js(sheets[i])).IsJust();
  return {};
}

// Every method that changes an array ends by setting an item or the length.
Result<js::Local> StyleSheetList::set_array_item(const v8::FunctionCallbackInfo<v8::Value>& trap) {
  const v8::Local<v8::Context> context = js::current_context();
  const auto array = trap[0].As<v8::Array>();
  if (trap[1]->IsString() && !trap[1]->ToArrayIndex(context).IsEmpty()) {
    const auto* sheet = js::unwrap_as<CSSStyleSheet>(trap[2]);
    if (!sheet) return fail(JsError::Type, "Failed to convert value to 'CSSStyleSheet'.");
    if (!sheet->is_constructed())
      return fail(DomError::NotAllowed, "Only constructed sheets can be adopted.");
  }
  if (array->Set(context, trap[1], trap[2]).IsNothing()) return fail(JsError::Pending, {});
  std::vector<CSSStyleSheet*> sheets;
  for (uint32_t i = 0; i < array->Length() && i <= adopted_.size() + 1; ++i)
    if (auto* sheet = js::unwrap_as<CSSStyleSheet>(TRY(js::checked(array->Get(context, i)))))
      sheets.push_back(sheet);
  TRY(take_adopted(std::move(sheets)));
  return js::to_js(true);
}

js::Local StyleSheetList::adopted_array() {
  if (!adopted_proxy_.empty()) return adopted_proxy_.get();
  const v8::Local<v8::Object> traps =
      v8::Object::New(js::isolate(), v8::Null(js::isolate()), nullptr, nullptr, 0);
  js::define_property(
      traps, "set",
      js::to_js(js::make_function([this](const auto& trap) { return set_array_item(trap); }, this)));
  adopted_proxy_.set(v8::Proxy::New(js::current_context(), js::to_js_array(adopted_), traps)
                         .FromMaybe(v8::Local<v8::Proxy>()));
  return adopted_proxy_.get();
}

void StyleSheetList::Trace(js::Visitor* visitor) const {
  js::trace(visitor, root_, owned_, adopted_, adopted_proxy_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
